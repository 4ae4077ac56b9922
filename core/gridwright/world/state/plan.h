// The immutable part of a simulation: the scenario with its source and charts compiled. All copies of a run share it.
#pragma once

#include <gridwright/chart/runtime/compiled_chart.h>
#include <gridwright/scenario/scenario.h>
#include <gridwright/world/agents/world_plan.h>

#include <map>
#include <memory>

namespace gridwright {

struct Plan;
using PlanPtr = std::shared_ptr<const Plan>;

/// Plans share one as long as the chart behaves alike.
struct PlannedChart {
    Chart chart; ///< Without its geometry and lamps, which the document has.
    CompiledChartPtr compiled;
    bool catchesErrors = false; ///< It has a transition for them, so they are not faults to report.
};
using PlannedCharts = std::map<Id<Chart>, std::shared_ptr<const PlannedChart>>;

struct Plan {
    Schedule schedule;
    PlannedCharts charts;
    PlannedWorldPtr world = std::make_shared<const PlannedWorld>(); ///< Never null.
    GroundPtr ground; ///< Null without agent types, so that painting then leaves a run alone.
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
PlanPtr makePlan(const Scenario& scenario, const Plan* previous = nullptr);

/// Whether runs of the two plans are alike.
bool samePlan(const Plan& a, const Plan& b);

/// `plan` with what cannot change in mid-run taken from `document`: the seed, all source, and the charts. It is the
/// same pointer if those are equal.
PlanPtr withCodeOf(const PlanPtr& plan, const Plan& document);

/// Looks items up by id without a search each time.
template <typename Definition>
std::map<Id<Definition>, std::size_t> positionsById(const std::vector<Definition>& items) {
    std::map<Id<Definition>, std::size_t> positions;
    for (const Definition& item : items)
        positions.emplace_hint(positions.end(), item.id, positions.size());
    return positions;
}

/// A program for each item. Those of items whose name and code have not changed are shared.
template <typename Item, typename Code = std::string>
std::vector<Compiled> compileList(const std::vector<Item>& items, const std::vector<Item>& oldItems,
                                  const std::vector<Compiled>& oldPrograms, Code Item::*code = &Item::source) {
    const auto positions = positionsById(oldItems);
    std::vector<Compiled> programs;
    programs.reserve(items.size());
    for (const Item& item : items) {
        const auto old = positions.find(item.id);
        const bool same = old != positions.end() && oldItems[old->second].name == item.name &&
                          oldItems[old->second].*code == item.*code;
        programs.push_back(same ? oldPrograms[old->second] : compileItem(item));
    }
    return programs;
}

/// Gives each item the code that it has in the document.
template <typename Item, typename Code = std::string>
void takeCode(std::vector<Item>& items, const std::vector<Item>& document, Code Item::*code = &Item::source) {
    const auto positions = positionsById(document);
    for (Item& item : items) {
        // The name must match too, since a new item may take the id of one that was removed.
        const auto found = positions.find(item.id);
        if (found != positions.end() && document[found->second].name == item.name)
            item.*code = document[found->second].*code;
    }
}

} // namespace gridwright
