#include <gridwright/script/runtime/iterators.h>

#include <gridwright/script/bytecode/builtins.h>
#include <gridwright/script/runtime/members.h>
#include <gridwright/script/runtime/prototypes.h>

namespace gridwright::script {
namespace {

/// An iterator's items. The source is undefined once it has ended, and the cursor is an index or an entry's serial.
enum IteratorItem { SourceItem, CursorItem, YieldItem };

/// Making an iterator or an entry's array, in instructions.
constexpr std::size_t smallObjectCost = 8;

bool canBeIterated(const Heap& heap, Value source) {
    return source.isArray() || (source.isObject() && heap.object(source).isCollection());
}

std::optional<OrderedMap::Entry> entryFrom(Machine& machine, Value source, std::uint64_t cursor) {
    if (source.isUndefined()) return std::nullopt;
    const Object& object = machine.heap.object(source);
    if (source.isArray()) {
        if (cursor >= object.items.size()) return std::nullopt;
        return OrderedMap::Entry{Value::ordered(static_cast<double>(cursor)), orUndefined(object.items[cursor]),
                                 cursor};
    }
    for (const OrderedMap::Entry& entry : machine.heap.entries(object).entriesFrom(cursor)) {
        machine.convert().spend(1);
        if (entry.live()) return entry;
    }
    return std::nullopt;
}

Value charactersOf(Machine& machine, Value string) {
    Heap& heap = machine.heap;
    const Text text = machine.convert().toText(string);
    machine.convert().spend(4 * text.size());
    machine.convert().checkRoom(static_cast<double>(text.size() * sizeof(Value)));
    const Value characters = heap.makeArray({});
    for (std::size_t i = 0; i < text.size(); i += unitsAt(text, i))
        heap.append(heap.object(characters), internedString(heap, TextView(text).substr(i, unitsAt(text, i))));
    return characters;
}

} // namespace

Value makeIterator(Machine& machine, Value source, Yield yield) {
    static const Value type = findBuiltin("Iterator");
    requireSound(canBeIterated(machine.heap, source));
    machine.convert().spend(smallObjectCost);
    const Value iterator = machine.heap.makeInstance(prototypeProperty(machine, type));
    Object& object = machine.heap.object(iterator);
    object.kind = ObjectKind::Iterator;
    for (const Value item : {source, Value::number(0), Value::number(static_cast<int>(yield))})
        machine.heap.append(object, item);
    return iterator;
}

Value nextItem(Machine& machine, Value iterator, Value* spare) {
    Heap& heap = machine.heap;
    Items& state = heap.object(iterator).items;
    const auto entry = entryFrom(machine, state[SourceItem], static_cast<std::int64_t>(state[CursorItem].asNumber()));
    if (!entry) {
        state[SourceItem] = Value();
        return Value::empty();
    }
    state[CursorItem] = Value::ordered(static_cast<double>(static_cast<std::int64_t>(entry->serial) + 1));
    const auto yield = static_cast<Yield>(state[YieldItem].asNumber());
    if (yield != Yield::Entries) return yield == Yield::Keys ? entry->key : entry->value;
    if (spare && spare->isArray() && heap.object(*spare).items.size() == 2) {
        heap.object(*spare).items[0] = entry->key;
        heap.object(*spare).items[1] = entry->value;
        return *spare;
    }
    machine.convert().spend(smallObjectCost);
    const Value pair = heap.makeArray(std::array{entry->key, entry->value});
    if (spare) *spare = pair;
    return pair;
}

bool isIteratorState(const Heap& heap, std::span<const Value> items) {
    const auto isUpTo = [&](IteratorItem item, double most) {
        return items[item].asNumber() >= 0 && items[item].asNumber() <= most;
    };
    return items.size() == 3 && (items[SourceItem].isUndefined() || canBeIterated(heap, items[SourceItem])) &&
           isUpTo(CursorItem, 0x1p53) && isUpTo(YieldItem, static_cast<int>(Yield::Entries));
}

std::array<Value, 3> iteratorStateForCopy(const Heap& heap, const Object& iterator) {
    std::array state{iterator.items[SourceItem], iterator.items[CursorItem], iterator.items[YieldItem]};
    if (!state[SourceItem].isObject()) return state;
    const auto isPassed = [&](const OrderedMap::Entry& entry) {
        return entry.live() && static_cast<double>(entry.serial) < state[CursorItem].asNumber();
    };
    const auto passed = std::ranges::count_if(heap.entries(heap.object(state[SourceItem])).entries(), isPassed);
    state[CursorItem] = Value::ordered(static_cast<double>(passed));
    return state;
}

bool isIterable(const Heap& heap, Value value) {
    return value.isArray() || value.isString() || heap.is(ObjectKind::Iterator, value) ||
           (value.isObject() && heap.object(value).isCollection());
}

Value toLoopSource(Machine& machine, Value iterable) {
    const Heap& heap = machine.heap;
    if (!isIterable(heap, iterable))
        throwTypeError(display(heap, iterable) +
                       " is not an array, a string, a Map or a Set, so it cannot be iterated");
    if (iterable.isString()) return charactersOf(machine, iterable);
    if (!heap.object(iterable).isCollection()) return iterable;
    return makeIterator(machine, iterable, heap.is(ObjectKind::Map, iterable) ? Yield::Entries : Yield::Values);
}

Value toItems(Machine& machine, Value iterable, std::size_t most) {
    Heap& heap = machine.heap;
    const Value source = toLoopSource(machine, iterable);
    if (source.isArray()) return source;
    const Value items = heap.makeArray({});
    for (std::size_t count = 0; count < most; ++count) {
        const Value item = nextItem(machine, source);
        if (item == Value::empty()) break;
        machine.convert().spendOnAllocation(objectBytes);
        heap.append(heap.object(items), item);
    }
    return items;
}

void appendItems(Machine& machine, Value array, Value iterable) {
    Heap& heap = machine.heap;
    const Items& items = heap.object(toItems(machine, iterable)).items;
    machine.convert().spendOnAllocation(static_cast<double>(items.size() * sizeof(Value)));
    for (const Value item : items)
        heap.append(heap.object(array), orUndefined(item));
}

} // namespace gridwright::script
