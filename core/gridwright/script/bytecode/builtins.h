// The standard library as the compiler and the machine see it: one immutable table that all VMs share. Bytecode names
// a builtin by its index there. library/ fills the table, and nothing includes that folder.
#pragma once

#include <gridwright/script/bytecode/bytecode.h>

#include <span>

namespace gridwright::script {

class Call;

/// What a method's `this` must be.
enum class Receiver { Anything, Array, String, Number, Function, Map, Set, Date, Iterator };

struct Builtin {
    std::string_view name;
    Value (*native)(Call&) = nullptr;
    /// The name of a prelude function that takes over when the work has to call a script, which native code cannot do.
    std::string_view script;
    bool isGetter = false;
    bool isConstructor = false;
    Receiver receiver = Receiver::Anything;

    /// Such as Math, which holds functions and is not one.
    bool isNamespace() const { return !native && script.empty(); }
};

/// `Function.prototype.call`. It is the first builtin, so that the dispatcher can recognise it by a constant.
inline constexpr Value callBuiltin{Value::Tag::Builtin, 0};

const Builtin& builtinOf(Value builtin);
/// By index, a name that is the builtin's alone and that later releases keep, as in "Math.floor" or "Array#map".
const std::vector<std::string>& builtinPaths();
bool isBuiltinConstructor(Value value);
/// The methods of a builtin's `prototype`, in a fixed order. None for any other value.
std::span<const Value> methodsOf(Value constructor);

/// Such as `undefined`, `Math` or `parseInt`: the compiler puts these in place of their names.
std::optional<Value> findGlobalConstant(std::string_view name);
/// Such as `Map` and `console`: every scope sees these, unless it declares its own.
std::span<const std::pair<Text, Value>> replaceableGlobals();
bool isReplaceableGlobal(std::string_view name);
/// The names of both kinds, sorted.
const std::vector<std::string>& builtinGlobalNames();
/// Whether JavaScript has this global and the language leaves it out.
bool isUnsupportedGlobal(std::string_view name);
/// A global of either kind, or one that only the compiler and the prelude can name. It must exist.
Value findBuiltin(std::string_view name);

struct Member {
    Value value;            ///< Undefined if there is none.
    bool inherited = false; ///< It is a method that needs its `this`.
    std::string refusal;    ///< The error message, if JavaScript has this member and the language leaves it out.
};

/// What the library provides under this name for values such as `target`.
Member findMember(Value target, TextView name);

/// The library functions that are written in the language itself.
const ProgramPtr& prelude();
const Function& preludeFunction(std::string_view name);
const Function& preludeFunction(Value builtin);

} // namespace gridwright::script
