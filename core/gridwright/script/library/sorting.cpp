// The native parts of sorting. With a comparison function the merging is in the prelude, since that function may wait.
#include <gridwright/script/library/groups.h>

#include <cmath>

namespace gridwright::script {
namespace {

/// Merging one item counts as this many instructions, together with its comparison. A sort takes n log n of these
/// steps, so at their full price a fiber could not sort what it can easily make.
constexpr double mergeStepCost = 1;
/// The largest refund for one step. Whatever a slow comparison takes beyond this is charged in full.
constexpr double mergeStepDiscount = 72;

std::vector<Value> definedItems(Call& call, Value array) {
    const Items& all = writable(call.machine.heap, array).items;
    call.spendOnAllocation(static_cast<double>(all.size() * sizeof(Value)));
    std::vector<Value> items;
    std::ranges::copy_if(all, std::back_inserter(items), [](Value item) { return !orUndefined(item).isUndefined(); });
    return items;
}

/// Undefined items go last, and holes after them.
void storeInOrder(Call& call, Value array, std::span<const Value> sorted) {
    Object& object = writable(call.machine.heap, array);
    const std::size_t present = sorted.size() + std::ranges::count(object.items, Value());
    call.spendOnAllocation(static_cast<double>(std::max(present, object.items.size()) * sizeof(Value)));
    if (present > object.items.size()) call.machine.heap.resize(object, present); // A comparison has shortened it.
    Value* const undefined = std::ranges::copy(sorted, object.items.begin()).out;
    std::fill(undefined, object.items.begin() + present, Value());
    std::fill(object.items.begin() + present, object.items.end(), Value::empty());
}

} // namespace

Value sortItems(Call& call) {
    if (!call[0].isUndefined()) return withCallback(call);
    std::vector<Value> items = definedItems(call, call.self);
    std::vector<Text> storage(items.size());
    std::vector<std::pair<TextView, Value>> keyed(items.size());
    std::size_t units = 0;
    std::size_t storedUnits = 0;
    for (std::size_t i = 0; i < items.size(); ++i) {
        keyed[i] = {call.view(items[i], storage[i]), items[i]};
        units += keyed[i].first.size();
        storedUnits += storage[i].size();
        call.checkRoom(static_cast<double>(storedUnits * sizeof(char16_t)));
    }
    // Paid beforehand, since the number of comparisons depends on the C++ library.
    call.spend((items.size() + units / 32) * std::bit_width(items.size()));
    std::ranges::stable_sort(keyed, {}, &std::pair<TextView, Value>::first);
    std::ranges::transform(keyed, items.begin(), &std::pair<TextView, Value>::second);
    storeInOrder(call, call.self, items);
    return call.self;
}

Value itemsToSort(Call& call) {
    requireSound(call[0].isArray());
    return call.makeArray(definedItems(call, call[0]));
}

Value storeSorted(Call& call) {
    requireSound(call[0].isArray() && call[1].isArray());
    storeInOrder(call, call[0], call.heap().object(call[1]).items);
    return call[0];
}

/// Refunds fuel. The arguments are the fuel before some steps of merging, and the number of those steps.
Value discountMerging(Call& call) {
    const double used = call.number(0) - static_cast<double>(call.machine.fuel);
    const double steps = call.number(1);
    requireSound(std::isfinite(used) && steps >= 0 && steps <= 256);
    call.machine.fuel +=
        static_cast<std::int64_t>(std::clamp(used - steps * mergeStepCost, 0.0, steps * mergeStepDiscount));
    return {};
}

} // namespace gridwright::script
