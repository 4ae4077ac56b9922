#include <gridwright/scenario/schedule_edits.h>

#include <gridwright/scenario/item_lists.h>

namespace gridwright {
namespace {

/// `alone` is a schedule that holds nothing but the new value, so that the check does not go through the tasks.
template <typename T>
Result<Change> exchangePart(T& part, T& value, const Schedule& alone) {
    if (const Status status = checkSchedule(alone); !status) return status.error();
    return swapPart(part, value, {Aspect::Schedule});
}

/// An edit to one task can spoil only that one, so it is checked with none but its namesakes.
Status checkAfterEdit(const Schedule& schedule, Id<TaskDefinition> edited) {
    const TaskDefinition* task = findById(schedule.tasks, edited);
    if (!task) return {};
    if (schedule.tasks.size() > TaskDefinition::limit) return checkSchedule(schedule);
    Schedule part{.clocks = schedule.clocks};
    for (const TaskDefinition& other : schedule.tasks)
        if (other.name == task->name) part.tasks.push_back(other);
    return checkSchedule(part);
}

template <typename Definition>
Status checkAfterEdit(const Schedule& schedule, Id<Definition> /*edited*/) {
    return checkSchedule(schedule);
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
    return exchangeListed(items, edit, Aspect::Schedule, [&] { return checkAfterEdit(scenario.schedule, edit.id); });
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
    return exchangePart(scenario.schedule.loop, edit.loop, {.loop = edit.loop});
}

Result<Change> exchange(Scenario& scenario, SetSeed& edit) {
    return exchangePart(scenario.schedule.seed, edit.seed, {.seed = edit.seed});
}

Result<Change> exchange(Scenario& scenario, SetSystemOrder& edit) {
    return exchangePart(scenario.schedule.systems, edit.systems, {.systems = edit.systems});
}

Result<Change> exchange(Scenario& scenario, SetSchedule& edit) {
    return exchangePart(scenario.schedule, edit.schedule, edit.schedule);
}

} // namespace gridwright
