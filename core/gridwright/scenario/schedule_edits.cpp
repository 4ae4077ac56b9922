#include <gridwright/scenario/schedule_edits.h>

#include <gridwright/scenario/item_lists.h>

namespace gridwright {
namespace {

/// `swap` is its own inverse, so a second call takes back what the check refuses.
template <typename Swap>
Result<Change> checked(const Scenario& scenario, Swap swap) {
    const Change change = swap();
    const Status status = checkSchedule(scenario.schedule);
    if (status) return change;
    swap();
    return status.error();
}

template <typename T>
Result<Change> exchangePart(const Scenario& scenario, T& part, T& value) {
    return checked(scenario, [&] { return swapPart(part, value, {Aspect::Schedule}); });
}

template <typename Definition>
bool differOnlyInSource(Definition item, const Definition& other) {
    if constexpr (requires { item.source; }) item.source = other.source;
    return item == other;
}

template <typename Definition>
Result<Change> exchangeItem(const Scenario& scenario, std::vector<Definition>& items, SetItem<Definition>& edit) {
    // Any source is valid, so a keystroke need not pay for a check of the whole schedule.
    if (Definition* old = findById(items, edit.id); old && edit.item && differOnlyInSource(*old, *edit.item))
        return swapPart(*old, *edit.item, {Aspect::Schedule});
    return exchangeListed(items, edit, Aspect::Schedule, [&] { return checkSchedule(scenario.schedule); });
}

} // namespace

Result<Change> exchange(Scenario& scenario, SetItem<ClockDefinition>& edit) {
    return exchangeItem(scenario, scenario.schedule.clocks, edit);
}

Result<Change> exchange(Scenario& scenario, SetItem<TaskDefinition>& edit) {
    return exchangeItem(scenario, scenario.schedule.tasks, edit);
}

Result<Change> exchange(Scenario& scenario, SetItem<ScriptDefinition>& edit) {
    return exchangeItem(scenario, scenario.schedule.scripts, edit);
}

Result<Change> exchange(Scenario& scenario, SetItem<EasingDefinition>& edit) {
    return exchangeItem(scenario, scenario.schedule.easings, edit);
}

Result<Change> exchange(Scenario& scenario, SetLoop& edit) {
    return exchangePart(scenario, scenario.schedule.loop, edit.loop);
}

Result<Change> exchange(Scenario& scenario, SetSeed& edit) {
    return exchangePart(scenario, scenario.schedule.seed, edit.seed);
}

Result<Change> exchange(Scenario& scenario, SetSystemOrder& edit) {
    return exchangePart(scenario, scenario.schedule.systems, edit.systems);
}

Result<Change> exchange(Scenario& scenario, SetSchedule& edit) {
    return exchangePart(scenario, scenario.schedule, edit.schedule);
}

} // namespace gridwright
