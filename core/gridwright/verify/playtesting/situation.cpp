#include <gridwright/verify/playtesting/situation.h>

#include <gridwright/world/brains/brains.h>
#include <gridwright/world/brains/chart/running_charts.h>
#include <gridwright/world/state/agent_queries.h>

#include <ranges>

namespace gridwright {
namespace {

/// Small whole numbers count exactly, and others only by their size, or a timer would make every moment a new stage.
void addRoughly(Hasher& hasher, double number) {
    constexpr double mostExact = 16;
    const bool isExact = std::abs(number) <= mostExact && number == std::round(number);
    int size = 0;
    if (std::isfinite(number) && std::abs(number) >= 1) std::frexp(number, &size);
    hasher.add(isExact, isExact ? number + 0.0 : std::copysign(size, number));
}

void addRoughly(Hasher& hasher, const script::Vm& vm, script::Value value, int depth = 2) {
    constexpr std::size_t mostParts = 32;
    if (value.isNumber()) return addRoughly(hasher, value.asNumber());
    if (value.isBoolean()) return hasher.add(value.asBoolean());
    if (value.isString()) return hasher.add(std::string_view(vm.toText(value)).substr(0, mostParts));
    if (depth == 0) return;
    for (const script::Value item : vm.items(value, mostParts))
        addRoughly(hasher, vm, item, depth - 1);
    if (!value.isObject()) return;
    const std::vector<std::string> keys = vm.keys(value);
    if (keys.empty()) hasher.add(vm.display(value)); // A Map or a Set.
    for (const std::string& key : std::views::take(keys, mostParts))
        addRoughly(hasher, vm, vm.get(value, key), depth - 1);
}

void addRoughly(Hasher& hasher, const WorldState& state, const Variables& variables) {
    for (const auto& [name, value] : variables)
        if (!name.starts_with('_')) addRoughly(hasher, state.vm, value);
}

void addActiveStates(Hasher& hasher, const WorldState& state, ChartRef chart) {
    for (const StateId active : viewOf(state, chart).active)
        hasher.add(active.value);
}

std::uint64_t stageOf(const WorldState& state) {
    Hasher stage;
    for (const Id<LevelObject> object : state.triggers.removed)
        stage.add(object.value);
    state.ground.hash(stage);
    for (const std::string& name : state.vm.globalNames())
        addRoughly(stage, state.vm, *state.vm.global(name));
    for (const auto& [id, chart] : state.charts) {
        if (!chart.own) continue;
        addActiveStates(stage, state, {id});
        addRoughly(stage, state, state.globalsOf(chart.runtime.scope(chart.own).value_or(script::Scope{})));
    }
    addRoughly(stage, static_cast<double>(state.agents.living));
    state.agents.forEach([&](AgentSlot slot) {
        if (!state.agents.bodies[slot].player) return;
        if (const auto chart = chartOf(state, slot)) addActiveStates(stage, state, *chart);
        addRoughly(stage, state, brainVariables(state, slot));
        for (const auto& [name, value] : state.agents.extrasOf(slot).stats)
            addRoughly(stage, value);
    });
    return stage.digest();
}

std::optional<AgentSlot> firstPlayer(const Agents& agents) {
    for (AgentSlot slot = 0; slot < agents.bodies.made(); ++slot)
        if (agents.bodies[slot].alive && agents.bodies[slot].player) return slot;
    return std::nullopt;
}

} // namespace

Situation situationOf(const Simulation& run) {
    constexpr int blockSide = 4;
    const WorldState& state = stateOf(run);
    const Agents& agents = state.agents;
    const auto player = firstPlayer(agents);
    Hasher others;
    agents.forEach([&](AgentSlot slot) {
        if (slot == player) return;
        const Cell cell = agents.currentSteps[slot].to;
        others.add(cell.x / blockSide, cell.y / blockSide);
        if (const auto chart = chartOf(state, slot))
            others.add(state.charts.at(chart->chart).runtime.firstAtomicState(agents.brains[slot].instance));
    });
    return {stageOf(state), player ? std::optional(state.shape().cellAt(anchorOf(state, *player))) : std::nullopt,
            others.digest()};
}

unsigned heldArrows(const Simulation& run) {
    return stateOf(run).agents.heldKeys;
}

Tick ticksAMove(const Simulation& run) {
    const WorldState& state = stateOf(run);
    const auto player = firstPlayer(state.agents);
    const double speed = player ? state.agents.currentSteps[*player].speed : 0;
    const double seconds = speed > 0 ? std::min(1 / speed, 5.0) : 0.25;
    return std::max<Tick>(std::llround(seconds / toSeconds(run.schedule().loop.step())), 1);
}

} // namespace gridwright
