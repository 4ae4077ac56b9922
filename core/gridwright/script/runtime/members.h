// Reads, writes and lists the properties and elements of any value. A key may be any value too.
#pragma once

#include <gridwright/script/runtime/machine.h>

namespace gridwright::script {

struct Reading {
    Value value;
    bool isGetter = false; ///< The value is a function, to be called on the target.
};

Reading readMember(Machine& machine, Value target, Value key);
/// Gives a setter, if that is still to be called on the target.
Value writeMember(Machine& machine, Value target, Value key, Value value);
/// The same two for native code, which cannot call a getter or a setter. If they meet one, they throw `needsScript`.
Value getMember(Machine& machine, Value target, Value key);
void setMember(Machine& machine, Value target, Value key, Value value);
/// Adds or replaces an own property, whatever it was and whatever the target inherits.
void defineMember(Machine& machine, Value target, Value key, Value value, Access access = Access::Open);
void deleteMember(Machine& machine, Value target, Value key);

Key keyOf(Machine& machine, Value key);
/// Null for an element too.
const Property* ownProperty(Machine& machine, Value target, Value key);
bool hasOwnMember(Machine& machine, Value target, Value key);
/// With what it inherits.
bool hasMember(Machine& machine, Value target, Value key);
/// Among its own properties.
bool hasAccessors(Machine& machine, Value target);

/// Strings, as Object.keys gives them.
std::vector<Value> ownKeys(Machine& machine, Value target);
/// With those that it inherits, as `for...in` gives them.
std::vector<Value> listedKeys(Machine& machine, Value target);

/// As assigning `length` does.
void setLength(Machine& machine, Value array, double length);
/// The object, unless it is frozen.
Object& writable(Heap& heap, Value target);

/// A string of one unit or a few, shared with its equals so that a loop over characters makes no garbage.
inline Value character(Heap& heap, TextView units) {
    return Heap::stringOf(heap.intern(units));
}

inline Value orUndefined(Value item) {
    return item == Value::empty() ? Value() : item;
}

} // namespace gridwright::script
