#include <gridwright/verify/kept_runs.h>

#include <gridwright/base/spelling.h>
#include <gridwright/scenario/settings.h>
#include <gridwright/scenario/sources.h>
#include <gridwright/verify/exploring/chart_alone.h>
#include <gridwright/world/agents/agent_inspection.h>
#include <gridwright/world/planner.h>

namespace gridwright {
namespace {

using AgentVisit = std::function<void(AgentId&)>;

template <typename T>
void visitAgentsIn(T& input, const AgentVisit& visit) {
    if constexpr (requires { input.valueless_by_exception(); }) {
        std::visit([&](auto& kind) { visitAgentsIn(kind, visit); }, input);
    } else if constexpr (std::same_as<T, GiveOrder>) {
        std::ranges::for_each(input.agents, visit);
        visit(input.order.target);
    } else if constexpr (requires { visit(input.agent); }) {
        visit(input.agent);
    } else if constexpr (requires { visit(input.chart.agent); }) {
        visit(input.chart.agent);
    } else if constexpr (requires { visit(input.owner.agent); }) {
        visit(input.owner.agent);
    }
}

void forEachAgentNamed(Playthrough& played, const AgentVisit& visit) {
    for (recorded::Ticks& ticks : played)
        for (Input& input : ticks.inputs)
            visitAgentsIn(input, visit);
}

Simulation startedRun(const PlanPtr& plan) {
    Simulation run(plan);
    run.runTick();
    return run;
}

Status checkEventIsTaken(const Plan& plan, const SendEvent& event) {
    const auto found = plan.charts.find(event.chart.chart);
    if (found == plan.charts.end()) return Error{concat("it sends '", event.name, "' to a chart that is gone")};
    const CompiledChart& chart = *found->second->compiled;
    if (mayTake(chart, event.name)) return {};
    return Error{concat("it sends '", event.name, "', which the ", titleOf(found->second->chart), " does not take",
                        didYouMean(event.name, eventsOf(chart).inputs))};
}

} // namespace

void tieKeptRun(KeptRun& test, const Scenario& scenario, const PlanPtr& origin, Playthrough played) {
    test.seed = origin->schedule.seed;
    for (const auto& [name, value] : settingsToMatch(scenario, scenarioOf(*origin)))
        test.settings[name] = value;
    std::set<AgentId> named;
    forEachAgentNamed(played, [&](AgentId agent) { named.insert(agent); });
    named.erase(AgentId());
    if (named.empty()) return;
    const Simulation run = startedRun(origin);
    for (const Placement& placement : run.world().placements)
        if (const AgentId agent = agentNamed(run, placement.name); named.contains(agent))
            test.agents[placement.name] = agent.value;
}

Result<Playthrough> fitKeptRun(const KeptRun& test, const PlanPtr& plan, Playthrough played) {
    for (const recorded::Ticks& ticks : played)
        for (const Input& input : ticks.inputs)
            if (const auto* event = std::get_if<SendEvent>(&input))
                if (const Status taken = checkEventIsTaken(*plan, *event); !taken) return taken.error();
    if (test.agents.empty()) return played;
    const Simulation run = startedRun(plan);
    std::map<double, AgentId> renumbered;
    for (const auto& [name, number] : test.agents) {
        renumbered[number] = agentNamed(run, name);
        if (!renumbered[number]) return Error{concat("its inputs are for '", name, "', and no agent has that name")};
    }
    forEachAgentNamed(played, [&](AgentId& agent) {
        if (const auto found = renumbered.find(agent.value); found != renumbered.end()) agent = found->second;
    });
    return played;
}

} // namespace gridwright
