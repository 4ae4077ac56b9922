// Reads, writes and lists the properties and elements of any value. A key may be any value too.
#pragma once

#include <gridwright/script/runtime/machine.h>

namespace gridwright::script {

Value getMember(Machine& machine, Value target, Value key);
void setMember(Machine& machine, Value target, Value key, Value value);
void deleteMember(Machine& machine, Value target, Value key);
bool hasOwnMember(Machine& machine, Value target, Value key);
/// With the built-in methods.
bool hasMember(Machine& machine, Value target, Value key);

/// Strings, as Object.keys gives them.
std::vector<Value> ownKeys(Machine& machine, Value target);
/// As Object.assign does for one source.
void copyMembers(Machine& machine, Value target, Value source);

/// The array itself, or a new one of a string's characters. Nothing else can be iterated.
Value toItems(Machine& machine, Value iterable);
/// Appends the items, with undefined for each hole.
void appendItems(Machine& machine, Value array, Value iterable);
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
