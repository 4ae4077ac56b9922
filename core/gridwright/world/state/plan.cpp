#include <gridwright/world/state/plan.h>

#include <gridwright/chart/model/arrow_bend.h>

namespace gridwright {
namespace {

/// Fills in the programs of a plan that has only its authored parts.
PlanPtr compiled(Plan plan, const Plan* previous) {
    const Plan none;
    const Plan& old = previous ? *previous : none;
    const Schedule& schedule = plan.schedule;
    plan.tasks = compileList(schedule.tasks, old.schedule.tasks, old.tasks);
    plan.scripts = compileList(schedule.scripts, old.schedule.scripts, old.scripts);
    plan.easings = compileList(schedule.easings, old.schedule.easings, old.easings);
    for (const TaskDefinition& task : schedule.tasks)
        plan.taskByName.emplace(task.name, plan.taskByName.size());
    return std::make_shared<const Plan>(std::move(plan));
}

std::shared_ptr<const PlannedChart> planChart(Chart chart, const Plan* previous) {
    chart.lamps.clear();
    for (ChartState& state : chart.states)
        state.bounds.reset();
    for (ChartTransition& transition : chart.transitions)
        setBend(transition, std::nullopt);
    if (previous && previous->charts.contains(chart.id) && previous->charts.at(chart.id)->chart == chart)
        return previous->charts.at(chart.id);
    PlannedChart planned{.compiled = compileChart(chart)};
    for (const ChartTransition& transition : chart.transitions)
        for (const std::string& descriptor : transition.events)
            planned.catchesErrors |= matchesEvent("error", descriptorStem(descriptor));
    planned.chart = std::move(chart);
    return std::make_shared<const PlannedChart>(std::move(planned));
}

Schedule withCodeOf(Schedule schedule, const Schedule& document) {
    schedule.seed = document.seed;
    schedule.scripts = document.scripts;
    schedule.easings = document.easings;
    takeCode(schedule.tasks, document.tasks);
    return schedule;
}

} // namespace

Compiled compileItem(const TaskDefinition& task) {
    return script::compile(task.source, {titleOf(task), script::SourceKind::Body});
}

Compiled compileItem(const ScriptDefinition& script) {
    return script::compile(script.source, {titleOf(script), script::SourceKind::Script});
}

Compiled compileItem(const EasingDefinition& easing) {
    return script::compile(easing.source, {titleOf(easing), script::SourceKind::Expression, {"u"}});
}

PlanPtr makePlan(Schedule schedule, const Plan* previous) {
    return compiled({.schedule = std::move(schedule)}, previous);
}

PlanPtr makePlan(const Scenario& scenario, const Plan* previous) {
    Plan plan{.schedule = scenario.schedule, .world = planWorld(scenario.world, previous ? previous->world : nullptr)};
    if (!scenario.world.types.empty()) {
        plan.ground = std::make_shared<const Ground>(Ground{scenario.map, scenario.paths.profiles});
        if (previous && previous->ground && *previous->ground == *plan.ground) plan.ground = previous->ground;
    }
    for (const Chart& chart : scenario.charts)
        plan.charts[chart.id] = planChart(chart, previous);
    return compiled(std::move(plan), previous);
}

bool samePlan(const Plan& a, const Plan& b) {
    return a.schedule == b.schedule && a.charts == b.charts && a.ground == b.ground &&
           (a.world == b.world || a.world->world == b.world->world);
}

PlanPtr withCodeOf(const PlanPtr& plan, const Plan& document) {
    Plan recoded{withCodeOf(plan->schedule, document.schedule), document.charts,
                 withCodeOf(plan->world, document.world), plan->ground};
    return samePlan(recoded, *plan) ? plan : compiled(std::move(recoded), &document);
}

} // namespace gridwright
