#include <gridwright/world/brains/chart/chart_brain.h>

#include <gridwright/chart/model/chart_markup.h>
#include <gridwright/world/brains/chart/running_charts.h>

namespace gridwright::brain_kind {

bool start(TickContext& context, AgentSlot slot, Id<Chart> id) {
    WorldState& state = context.state();
    if (!state.charts.contains(id)) return false;
    state.agents.brains[slot].instance = state.charts.at(id).runtime.create();
    state.perceptions.listen(slot, state.charts.at(id).planned->interests);
    state.defer(work::RunChart{{id, state.agents.bodies[slot].id}});
    return true;
}

void stop(TickContext& context, AgentSlot slot, Id<Chart> id) {
    destroyInstance(context, {id, context.state().agents.bodies[slot].id});
}

bool isUnchanged(Id<Chart> id, const Plan& before, const Plan& after) {
    return after.charts.contains(id) && after.charts.at(id) == before.charts.at(id);
}

Variables variables(const WorldState& state, AgentSlot slot, Id<Chart> id) {
    const auto scope = state.charts.at(id).runtime.scope(state.agents.brains[slot].instance);
    return state.globalsOf(scope.value_or(script::Scope{}));
}

void inspect(const WorldState& state, AgentSlot slot, Id<Chart> id, AgentView& view) {
    view.chart = {id, state.agents.bodies[slot].id};
    ChartView chart = viewOf(state, *view.chart);
    view.variables = std::move(chart.variables);
    auto position = view.timers.begin();
    for (const PendingChartTimer& timer : chart.timers)
        position = view.timers.insert(position,
                                      {isTimerEvent(timer.event) ? "after" : "event " + timer.event, timer.remaining}) +
                   1;
}

} // namespace gridwright::brain_kind
