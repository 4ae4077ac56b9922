#include <gridwright/scenario/schedule.h>

#include <gridwright/scenario/item_lists.h>
#include <gridwright/time/easing.h>

namespace gridwright {
namespace {

Status checkDuration(Duration duration, std::string_view what) {
    if (duration >= Duration{} && duration <= maxDuration) return {};
    return Error{concat(what, " must be from 0s to ", formatDuration(maxDuration))};
}

Status checkItem(const ClockDefinition& clock, const Schedule& /*schedule*/) {
    return checkClockSettings(clock.settings);
}

Status checkItem(const TaskDefinition& task, const Schedule& schedule) {
    if (!findById(schedule.clocks, task.clock)) return Error{"it needs its clock"};
    return checkDuration(task.delay, "the delay");
}

Status checkItem(const ScriptDefinition& /*script*/, const Schedule& /*schedule*/) {
    return {};
}

Status checkItem(const EasingDefinition& easing, const Schedule& /*schedule*/) {
    if (parseEnum<Easing>(easingNames, easing.name)) return Error{"a built-in easing has that name"};
    return {};
}

template <typename Definition>
Status checkList(const std::vector<Definition>& items, const Schedule& schedule) {
    return checkItems(items, [&](const Definition& item) { return checkItem(item, schedule); });
}

Status checkBuiltInClocks(const std::vector<ClockDefinition>& clocks) {
    const auto builtIn = Schedule{}.clocks;
    if (clocks.size() < builtIn.size() || clocks[worldClock].id != worldClockId ||
        clocks[worldClock].name != builtIn[worldClock].name || clocks[unscaledClock] != builtIn[unscaledClock])
        return Error{"the clocks 'unscaled' and 'world' cannot be renamed or removed, and 'unscaled' has no settings"};
    return {};
}

} // namespace

Status checkName(std::string_view name) {
    if (trimmed(name).empty()) return Error{"the name is empty"};
    if (name.size() > maxNameBytes) return Error{concat("a name may have at most ", maxNameBytes, " bytes")};
    return {};
}

Status checkClockSettings(const ClockSettings& settings) {
    if (settings.scale >= 0 && settings.scale <= maxClockScale) return checkDuration(settings.interval, "the interval");
    return Error{concat("the scale must be from 0 to ", maxClockScale)};
}

Status checkLoop(const LoopSettings& loop) {
    const Error badRate{concat("a rate must be from 1 to ", maxTickRate, " a second")};
    if (loop.tickRate < 1 || loop.tickRate > maxTickRate) return badRate;
    for (const LoopPace& pace : loop.paces) {
        if (pace.rate < 0 || pace.rate > maxTickRate) return badRate;
        if (pace.maxSkips < 1 || pace.maxSkips > maxSkipsLimit)
            return Error{concat("the cap on skipped frames must be from 1 to ", maxSkipsLimit)};
    }
    return {};
}

Status checkSchedule(const Schedule& schedule) {
    if (schedule.seed > maxSeed) return Error{concat("the seed must be from 0 to ", maxSeed)};
    for (const Status& status :
         {checkLoop(schedule.loop), checkSystemOrder(schedule.systems), checkBuiltInClocks(schedule.clocks),
          checkList(schedule.clocks, schedule), checkList(schedule.tasks, schedule),
          checkList(schedule.scripts, schedule), checkList(schedule.easings, schedule)})
        if (!status) return status;
    return {};
}

} // namespace gridwright
