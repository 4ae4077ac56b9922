// Classes, constructors, and the chains of prototypes through which objects inherit.
#pragma once

#include <gridwright/script/runtime/machine.h>

namespace gridwright::script {

/// Whether `new` takes it.
bool isConstructor(const Heap& heap, Value value);
/// The `prototype` of a constructor. That of a plain function or a builtin is made when it is first wanted.
Value prototypeProperty(Machine& machine, Value constructor);
/// What the objects that a constructor makes inherit from.
Value prototypeFor(Machine& machine, Value constructor);
/// As Object.getPrototypeOf and Object.setPrototypeOf.
Value prototypeOf(Machine& machine, Value target);
void setPrototype(Machine& machine, Value target, Value prototype);
bool inherits(Machine& machine, Value target, Value prototype);
bool isInstance(Machine& machine, Value value, Value constructor);

/// Gives the class's new `prototype`. `parent` is Empty if it extends nothing.
Value makeClass(Machine& machine, Value constructor, Value parent);
/// `op` is AddMethod, AddGetter or AddSetter.
void defineMethod(Machine& machine, Value target, Value key, Value function, Op op, bool hidden);

/// `type` names a builtin, such as "TypeError".
Value makeError(Machine& machine, std::string_view type, Value message);

} // namespace gridwright::script
