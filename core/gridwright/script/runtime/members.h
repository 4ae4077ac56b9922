// Reads, writes and lists the properties and elements of any value. A key may be any value too.
#pragma once

#include <gridwright/script/runtime/machine.h>

namespace gridwright::script {

struct MemberRead {
    Value value;
    bool isGetter = false; ///< The value is a function, to be called on the target.
};

MemberRead readMember(Machine& machine, Value target, Value key);
/// If the property has a setter, this writes nothing and returns the setter for the caller to call.
Value writeMember(Machine& machine, Value target, Value key, Value value);
/// The same two for native code, which cannot call a getter or a setter. If they meet one, they throw `needsScript`.
Value getMember(Machine& machine, Value target, Value key);
void setMember(Machine& machine, Value target, Value key, Value value);
/// Adds or replaces an own property, whatever it was and whatever the target inherits.
void defineMember(Machine& machine, Value target, Value key, Value value, Access access = Access::Writable);
void deleteMember(Machine& machine, Value target, Value key);

Key keyOf(Machine& machine, Value key);
/// Null if there is none, and for an element of an array.
const Property* ownProperty(Machine& machine, Value target, Value key);
bool hasOwnMember(Machine& machine, Value target, Value key);
/// Includes inherited members.
bool hasMember(Machine& machine, Value target, Value key);
/// Whether any own property has a getter or a setter.
bool hasAccessors(Machine& machine, Value target);

/// Strings, as Object.keys gives them.
std::vector<Value> ownKeys(Machine& machine, Value target);
/// With those that it inherits, as `for...in` gives them.
std::vector<Value> enumerableKeys(Machine& machine, Value target);

/// As assigning `length` does.
void setLength(Machine& machine, Value array, double length);
/// The object. Throws if it is frozen.
Object& writable(Heap& heap, Value target);

/// A string of one unit or a few, shared with its equals so that a loop over characters makes no garbage.
inline Value internedString(Heap& heap, TextView units) {
    return Heap::stringOf(heap.intern(units));
}

inline Value orUndefined(Value item) {
    return item == Value::empty() ? Value() : item;
}

} // namespace gridwright::script
