#include <gridwright/world/planner.h>

#include <gridwright/chart/model/chart.h>
#include <gridwright/scenario/sources.h>
#include <gridwright/world/brains/brains.h>

namespace gridwright {
namespace {

template <typename Item>
PlannedCode planCode(const Item& item) {
    if constexpr (requires { item.source; })
        return compileCode(item.source, compileOptionsOf(item));
    else
        return brain_kind::compile(item);
}

/// Appends each item's program to `planned`. If an item's name and code have not changed, its program is reused from
/// `oldCode`, which is parallel to `oldItems`.
template <typename Item, typename Code = std::string>
void planList(std::vector<PlannedCode>& planned, const std::vector<Item>& items, const std::vector<Item>& oldItems,
              std::span<const PlannedCode> oldCode, Code Item::*code = &Item::source) {
    const auto positions = positionsById(oldItems);
    planned.reserve(planned.size() + items.size());
    for (const Item& item : items) {
        const auto old = positions.find(item.id);
        const bool same = old != positions.end() && oldItems[old->second].name == item.name &&
                          oldItems[old->second].*code == item.*code;
        planned.push_back(same ? oldCode[old->second] : planCode(item));
    }
}

/// Gives each item the code that it has in the document.
template <typename Item, typename Code = std::string>
void takeCode(std::vector<Item>& items, const std::vector<Item>& document, Code Item::*code = &Item::source) {
    const auto positions = positionsById(document);
    for (Item& item : items) {
        // The name must match too, since a file that was changed elsewhere may give the id to another item.
        const auto found = positions.find(item.id);
        if (found != positions.end() && document[found->second].name == item.name)
            item.*code = document[found->second].*code;
    }
}

/// Fills in what follows from the plan's schedule.
PlanPtr finishPlan(Plan plan, const Plan& old) {
    const Schedule& schedule = plan.schedule;
    planList(plan.tasks, schedule.tasks, old.schedule.tasks, old.tasks);
    planList(plan.scripts, schedule.scripts, old.schedule.scripts, old.scripts);
    planList(plan.easings, schedule.easings, old.schedule.easings, old.easings);
    for (const HostFunction& function : schedule.functions) {
        const auto known = old.functionByName.find(function.name);
        const bool same = known != old.functionByName.end() && old.schedule.functions[known->second] == function;
        plan.functionByName.emplace(function.name, plan.functions.size());
        plan.functions.push_back(same ? old.functions[known->second] : planCode(function));
    }
    for (const TaskDefinition& task : schedule.tasks)
        plan.taskByName.emplace(task.name, plan.taskByName.size());
    for (const System system : withMissingSystems(schedule.systems))
        if (plan.ground || !systemInfo(system).needsAgents) plan.phases.push_back(system);
    return std::make_shared<const Plan>(std::move(plan));
}

std::shared_ptr<const PlannedChart> planChart(Chart chart, const Plan& previous) {
    chart.lamps.clear();
    for (ChartState& state : chart.states)
        state.bounds.reset();
    for (ChartTransition& transition : chart.transitions)
        setBend(transition, std::nullopt);
    if (previous.charts.contains(chart.id) && previous.charts.at(chart.id)->chart == chart)
        return previous.charts.at(chart.id);
    PlannedChart planned{.compiled = compileChart(chart)};
    for (const ChartTransition& transition : chart.transitions)
        for (const std::string& descriptor : transition.events)
            planned.catchesErrors |= matchesEvent("error", descriptorStem(descriptor));
    for (const std::string& event : planned.compiled->events)
        if (!event.empty()) planned.interests.add(Interests::of(event));
    planned.chart = std::move(chart);
    return std::make_shared<const PlannedChart>(std::move(planned));
}

PlannedWorldPtr planWorld(const World& world, const PlannedWorldPtr& previous) {
    if (previous->world == world) return previous;
    PlannedWorld plan{.world = world};
    plan.objects = ObjectIndex(plan.world);
    std::span oldCode(previous->code);
    forEachCodeList([&](auto list, auto code) {
        planList(plan.code, world.*list, previous->world.*list, oldCode, code);
        oldCode = oldCode.subspan((previous->world.*list).size());
    });
    for (const AgentType& type : world.types)
        plan.types.push_back(traitsOf(world, type.id));
    forEachBrainUser(world, [&](const auto& /*user*/, const Brain& brain) {
        if (const auto* chart = std::get_if<Id<Chart>>(&brain)) plan.brainCharts.insert(*chart);
    });
    for (const Placement& placement : world.placements)
        plan.placementIndex.emplace_back(placement.id, plan.placementIndex.size());
    std::ranges::sort(plan.placementIndex);
    return std::make_shared<const PlannedWorld>(std::move(plan));
}

PlannedWorldPtr withCodeOf(const PlannedWorldPtr& plan, const PlannedWorldPtr& document) {
    std::optional<World> recoded; // Copied only if it has to be, since the placements may be many.
    forEachCodeList([&](auto list, auto code) {
        auto items = plan->world.*list;
        takeCode(items, document->world.*list, code);
        if (items == plan->world.*list) return;
        if (!recoded) recoded = plan->world;
        (*recoded).*list = std::move(items);
    });
    return recoded ? planWorld(*recoded, document) : plan;
}

} // namespace

PlanPtr makePlan(const Scenario& scenario, const Plan& previous) {
    Plan plan{.schedule = scenario.schedule, .world = planWorld(scenario.world, previous.world)};
    if (!scenario.world.types.empty() || !scenario.world.zones.empty()) {
        plan.ground = std::make_shared<const Ground>(Ground{scenario.map, scenario.paths.profiles});
        if (previous.ground && *previous.ground == *plan.ground) plan.ground = previous.ground;
    }
    for (const Chart& chart : scenario.charts)
        plan.charts[chart.id] = planChart(chart, previous);
    for (const Parameter& parameter : scenario.testing.parameters)
        if (!parameter.isOfType()) plan.parameters.emplace_back(parameter.name, parameter.value);
    plan.rest = Scenario{.workspace = scenario.workspace,
                         .notes = scenario.notes,
                         .map = scenario.map,
                         .paths = scenario.paths,
                         .charts = scenario.charts,
                         .testing = scenario.testing,
                         .highestIds = scenario.highestIds,
                         .baseline = scenario.baseline,
                         .libraries = scenario.libraries};
    return finishPlan(std::move(plan), previous);
}

Scenario scenarioOf(const Plan& plan) {
    Scenario scenario = *plan.rest;
    scenario.schedule = plan.schedule;
    scenario.world = plan.world->world;
    return scenario;
}

bool samePlan(const Plan& a, const Plan& b) {
    return a.schedule == b.schedule && a.charts == b.charts && a.ground == b.ground && a.parameters == b.parameters &&
           (a.world == b.world || a.world->world == b.world->world);
}

PlanPtr withSeed(const Plan& plan, std::uint64_t seed) {
    auto seeded = std::make_shared<Plan>(plan);
    seeded->schedule.seed = seed;
    return seeded;
}

PlanPtr withCodeOf(const PlanPtr& plan, const Plan& document) {
    Plan recoded{plan->schedule, document.charts, withCodeOf(plan->world, document.world), plan->ground,
                 document.parameters};
    recoded.schedule.seed = document.schedule.seed;
    recoded.schedule.scripts = document.schedule.scripts;
    recoded.schedule.easings = document.schedule.easings;
    recoded.schedule.functions = document.schedule.functions;
    takeCode(recoded.schedule.tasks, document.schedule.tasks);
    if (samePlan(recoded, *plan)) return plan;
    Scenario rest = *plan->rest;
    rest.charts = document.rest->charts;
    rest.testing = document.rest->testing;
    recoded.rest = std::move(rest);
    return finishPlan(std::move(recoded), document);
}

} // namespace gridwright
