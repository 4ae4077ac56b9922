// The standard library as the compiler and the machine see it: one immutable table that all VMs share.
#pragma once

#include <gridwright/script/bytecode.h>

namespace gridwright::script {

class Call;

/// What a method's `this` must be.
enum class Receiver { Anything, Array, String, Number };

struct Builtin {
    std::string_view name;
    Value (*native)(Call&) = nullptr;
    bool scripted = false; ///< The prelude defines it, because it calls back into scripts, which may wait.
    Receiver receiver = Receiver::Anything;

    /// Such as Math, which holds functions and is not one.
    bool isNamespace() const { return !native && !scripted; }
};

const Builtin& builtinOf(Value builtin);

/// Such as `undefined`, `Math` or `parseInt`.
std::optional<Value> findGlobalConstant(std::string_view name);
/// Whether JavaScript has this global and the language leaves it out.
bool isUnsupportedGlobal(std::string_view name);
bool isConstructor(Value value);

struct Member {
    Value value;            ///< Undefined if there is none.
    bool inherited = false; ///< It is a method that needs its `this`.
    std::string refusal;    ///< If JavaScript has it and the language leaves it out.
};

/// What the library provides under this name for values such as `target`.
Member findMember(Value target, TextView name);

/// The library functions that are written in the language itself.
const ProgramPtr& prelude();
const Function& preludeFunction(std::string_view name);
const Function& preludeFunction(Value builtin);

} // namespace gridwright::script
