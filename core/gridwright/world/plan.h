// The immutable part of a simulation: the schedule with its source compiled. All copies of a run share it.
#pragma once

#include <gridwright/scenario/schedule.h>
#include <gridwright/script/program.h>

#include <map>
#include <memory>

namespace gridwright {

struct Plan;
using PlanPtr = std::shared_ptr<const Plan>;
using Compiled = Result<script::ProgramPtr>;

struct Plan {
    Schedule schedule;
    // Each matches the schedule's list, item for item. A program is named by `titleOf`.
    std::vector<Compiled> tasks;
    std::vector<Compiled> scripts;
    std::vector<Compiled> easings;
    std::map<std::string, std::size_t, std::less<>> taskByName;
};

Compiled compileItem(const TaskDefinition& task);
Compiled compileItem(const ScriptDefinition& script);
Compiled compileItem(const EasingDefinition& easing);

/// `schedule` must pass `checkSchedule`. Programs that have not changed since `previous` are shared with it.
PlanPtr makePlan(Schedule schedule, const Plan* previous = nullptr);

/// `schedule` with what cannot change in mid-run taken from `document`: the seed, and all source.
Schedule withCodeOf(Schedule schedule, const Schedule& document);

/// Looks items up by id without a search each time.
template <typename Definition>
std::map<Id<Definition>, std::size_t> positionsById(const std::vector<Definition>& items) {
    std::map<Id<Definition>, std::size_t> positions;
    for (const Definition& item : items)
        positions.emplace_hint(positions.end(), item.id, positions.size());
    return positions;
}

} // namespace gridwright
