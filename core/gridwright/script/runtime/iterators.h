// Goes through whatever `for...of`, `...` and array patterns take: arrays, strings, Maps, Sets and their iterators.
#pragma once

#include <gridwright/script/runtime/machine.h>

namespace gridwright::script {

enum class Yield { Keys, Values, Entries };

/// `source` is an array, a Map or a Set. The iterator sees what changes in it meanwhile.
Value makeIterator(Machine& machine, Value source, Yield yield);
/// Returns Empty at the end. A loop such as `for (const [k, v] of map)` passes `spare`, to reuse one array for each
/// entry.
Value nextItem(Machine& machine, Value iterator, Value* spare = nullptr);

/// Whether an iterator could have these items.
bool isIteratorState(const Heap& heap, std::span<const Value> items);

/// An iterator's items, for a copy whose Map or Set has been filled anew with only its live entries.
std::array<Value, 3> iteratorStateForCopy(const Heap& heap, const Object& iterator);

bool isIterable(const Heap& heap, Value value);
/// An array or an iterator.
Value toLoopSource(Machine& machine, Value iterable);
/// The array itself, or else a new one. It need not go on past `most` items.
Value toItems(Machine& machine, Value iterable, std::size_t most = SIZE_MAX);
/// Appends the items, with undefined for each hole.
void appendItems(Machine& machine, Value array, Value iterable);

} // namespace gridwright::script
