// Array, and those methods of arrays that take no callback. The others are in the prelude.
#include <gridwright/script/library/groups.h>

#include <gridwright/base/text.h>

namespace gridwright::script {
namespace {

const Items& itemsOf(const Call& call) {
    return call.heap().object(call.self).items;
}

/// Puts `added` in place of `count` items from `start`, and gives the new length.
Value replaceItems(Call& call, std::size_t start, std::size_t count, std::span<const Value> added) {
    Items& items = writable(call.machine.heap, call.self).items;
    call.spendOnAllocation(static_cast<double>(added.size_bytes()));
    // Only the shorter side moves, and moving memory is quick.
    if (added.size() != count) call.spendBytes(std::min(start, items.size() - start - count) * sizeof(Value) / 16);
    call.machine.heap.count(added.size_bytes());
    items.replace(start, count, added);
    return numberOf(items.size());
}

Value push(Call& call) {
    Object& array = writable(call.machine.heap, call.self);
    call.checkRoom(sizeof(Value));
    for (const Value item : call.arguments)
        call.machine.heap.append(array, item);
    return numberOf(array.items.size());
}

Value takeItem(Call& call, bool last) {
    const Items& items = writable(call.machine.heap, call.self).items;
    if (items.empty()) return {};
    const std::size_t index = last ? items.size() - 1 : 0;
    const Value item = items[index];
    replaceItems(call, index, 1, {});
    return orUndefined(item);
}

Value sliceArray(Call& call) {
    const std::span<const Value> items = itemsOf(call);
    const std::size_t start = call.relative(0, items.size());
    const std::size_t end = std::max(start, call.relative(1, items.size(), infinity));
    return call.makeArray(items.subspan(start, end - start));
}

Value splice(Call& call) {
    const std::span<const Value> items = itemsOf(call);
    const std::size_t start = call.relative(0, items.size());
    const std::size_t count = call.clamped(1, items.size() - start, call.arguments.size() == 1 ? infinity : 0);
    const Value removed = call.makeArray(items.subspan(start, count));
    replaceItems(call, start, count, call.arguments.subspan(std::min<std::size_t>(2, call.arguments.size())));
    return removed;
}

Value concatArrays(Call& call) {
    const Value result = call.makeArray(itemsOf(call));
    Heap& heap = call.machine.heap;
    for (const Value& argument : call.arguments) {
        const auto more =
            argument.isArray() ? std::span<const Value>(heap.object(argument).items) : std::span(&argument, 1);
        call.spendOnAllocation(static_cast<double>(more.size_bytes()));
        for (const Value item : more)
            heap.append(heap.object(result), item);
    }
    return result;
}

void flattenInto(Call& call, Value result, Value array, double levels, std::size_t depth) {
    if (depth > maxDataNesting)
        throwRangeError(concat("this array is nested more than ", maxDataNesting, " levels deep"));
    Heap& heap = call.machine.heap;
    const Items& items = heap.object(array).items;
    call.spend(1 + items.size());
    call.checkRoom(static_cast<double>(items.size() * sizeof(Value)));
    for (const Value item : items) {
        if (item.isArray() && levels > 0)
            flattenInto(call, result, item, levels - 1, depth + 1);
        else if (item != Value::empty())
            heap.append(heap.object(result), item);
    }
}

Value flat(Call& call) {
    const Value result = call.makeArray({});
    flattenInto(call, result, call.self, call.integer(0, 1), 0);
    return result;
}

/// The first index from `start`, in steps of `step`, whose item matches; or -1.
template <typename Matches>
std::ptrdiff_t search(Call& call, std::ptrdiff_t start, std::ptrdiff_t step, Matches matches) {
    const Items& items = itemsOf(call);
    for (std::ptrdiff_t i = start; i >= 0 && i < std::ssize(items); i += step) {
        call.spend(1);
        if (matches(items[i])) return i;
    }
    return -1;
}

std::ptrdiff_t searchStart(Call& call) {
    return static_cast<std::ptrdiff_t>(call.relative(1, itemsOf(call).size()));
}

Value indexFrom(Call& call, std::ptrdiff_t start, std::ptrdiff_t step) {
    const auto index = search(call, start, step, [&](Value item) { return call.strictlyEqual(item, call[0]); });
    return Value::number(static_cast<double>(index));
}

Value lastIndexOfItem(Call& call) {
    const auto length = static_cast<double>(itemsOf(call).size());
    const double offset = call.arguments.size() > 1 ? call.integer(1) : infinity;
    return indexFrom(
        call, static_cast<std::ptrdiff_t>(std::clamp(offset < 0 ? length + offset : offset, -1.0, length - 1)), -1);
}

/// Unlike indexOf, it finds NaN, and takes a hole for undefined.
Value includes(Call& call) {
    const auto matches = [&](Value item) { return orUndefined(item) == call[0] || call.strictlyEqual(item, call[0]); };
    return Value::boolean(search(call, searchStart(call), 1, matches) >= 0);
}

Value join(Call& call) {
    Text text;
    call.appendJoined(text, call.self, call[0].isUndefined() ? u"," : call.text(0));
    return call.makeString(text);
}

Value reverse(Call& call) {
    call.spendBytes(itemsOf(call).size() * sizeof(Value));
    std::ranges::reverse(writable(call.machine.heap, call.self).items);
    return call.self;
}

Value fill(Call& call) {
    const std::span<Value> items = writable(call.machine.heap, call.self).items;
    const std::size_t start = call.relative(1, items.size());
    const std::span range = items.subspan(start, std::max(start, call.relative(2, items.size(), infinity)) - start);
    call.spendBytes(range.size_bytes());
    std::ranges::fill(range, call[0]);
    return call.self;
}

Value itemAt(Call& call) {
    const auto index = call.position(itemsOf(call).size());
    return index ? orUndefined(itemsOf(call)[*index]) : Value();
}

} // namespace

Value constructArray(Call& call) {
    if (call.arguments.size() != 1 || !call[0].isNumber()) return call.makeArray(call.arguments);
    const Value array = call.makeArray({});
    setLength(call.machine, array, call.number(0));
    return array;
}

Group arrayMembers() {
    return {"Array",
            {{"isArray", [](Call& call) { return Value::boolean(call[0].isArray()); }},
             {"of", [](Call& call) { return call.makeArray(call.arguments); }},
             {"from", nullptr, "from"}},
            "fromAsync"};
}

Group arrayMethods() {
    Group group{"the array method ",
                {{"push", push},
                 {"pop", [](Call& call) { return takeItem(call, true); }},
                 {"shift", [](Call& call) { return takeItem(call, false); }},
                 {"unshift", [](Call& call) { return replaceItems(call, 0, 0, call.arguments); }},
                 {"slice", sliceArray},
                 {"splice", splice},
                 {"concat", concatArrays},
                 {"flat", flat},
                 {"indexOf", [](Call& call) { return indexFrom(call, searchStart(call), 1); }},
                 {"lastIndexOf", lastIndexOfItem},
                 {"includes", includes},
                 {"join", join, "join"},
                 {"toString", textOfSelf, "arrayText"},
                 {"sort", sortItems, "sort"},
                 {"keys", iterate<Yield::Keys>},
                 {"values", iterate<Yield::Values>},
                 {"entries", iterate<Yield::Entries>},
                 {"reverse", reverse},
                 {"fill", fill},
                 {"at", itemAt}},
                "copyWithin findLast findLastIndex toReversed toSorted toSpliced with"};
    for (const std::string_view name :
         {"forEach", "map", "flatMap", "filter", "some", "every", "find", "findIndex", "reduce", "reduceRight"})
        group.functions.push_back({name, withCallback, name});
    return group;
}

} // namespace gridwright::script
