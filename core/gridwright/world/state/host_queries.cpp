#include <gridwright/world/state/host_queries.h>

#include <gridwright/base/spelling.h>
#include <gridwright/world/state/agent_queries.h>

namespace gridwright {
namespace {

template <typename Item>
Error noneNamed(std::string_view what, const std::string& name, const std::vector<Item>& items) {
    std::vector<std::string> names;
    std::ranges::transform(items, std::back_inserter(names), &Item::name);
    return {concat("there is no ", what, " named '", name, '\'', didYouMean(name, names))};
}

} // namespace

std::string describeCall(const HostCall& call) {
    const std::string_view array = call.arguments;
    return concat(call.function, '(', array.size() < 2 ? "" : array.substr(1, array.size() - 2), ')');
}

Status checkCaughtUp(const WorldState& state) {
    if (!state.budget.putsOff()) return {};
    return Error{"the last tick put off work that did not fit in it: try again after a later one"};
}

Result<script::Value> valueFromHost(script::Vm& vm, const std::string& json) {
    return trimmed(json).empty() ? script::Value() : vm.fromJson(json);
}

Result<TerrainId> findTerrainFor(const Map* map, const SetTerrain& input) {
    if (!map) return Error{"a run has a map only if the scenario has a type of agent or a zone"};
    const auto terrain = std::ranges::find(map->terrains, input.terrain, &Terrain::name);
    if (terrain == map->terrains.end()) return noneNamed("terrain", input.terrain, map->terrains);
    if (!map->grid.bounds().contains(input.cell)) return Error{concat(toString(input.cell), " is off the map")};
    return terrain->id;
}

Result<std::size_t> findDoorFor(const World& world, const SetDoor& input) {
    const auto door = std::ranges::find(world.gates, input.door, &Gate::name);
    if (door == world.gates.end()) return noneNamed("door", input.door, world.gates);
    if (!door->door) return Error{concat("the ", titleOf(*door), " is not a door")};
    if (door->chart) return Error{concat("the ", titleOf(*door), " follows a chart, so tell that chart")};
    return static_cast<std::size_t>(door - world.gates.begin());
}

Result<FoundVariable> findVariable(const WorldState& state, VariableOwner owner, const std::string& name) {
    FoundVariable found{.chart = owner};
    std::optional<script::Scope> scope = script::Scope{};
    std::string whose = "the scripts have";
    if (owner.agent) {
        const auto slot = state.agents.findLiving(owner.agent);
        if (!slot) return Error{"that agent is gone"};
        const BrainState& brain = state.agents.brains[*slot];
        found.chart = chartOf(state, *slot).value_or(ChartRef());
        scope = found.chart.chart ? state.charts.at(found.chart.chart).runtime.scope(brain.instance)
                : brain.scope     ? std::optional(brain.scope)
                                  : std::nullopt;
        whose = labelOf(state, *slot) + " has";
    } else if (owner.chart) {
        const auto running = state.charts.find(owner.chart);
        if (running == state.charts.end() || !running->second.own) return Error{"that chart does not run on its own"};
        scope = running->second.runtime.scope(running->second.own);
        whose = concat("the ", titleOf(running->second.planned->chart), " has");
    }
    const auto value = scope ? state.vm.ownGlobal(name, *scope) : std::nullopt;
    if (!value)
        return Error{concat(whose, " no variable '", name, '\'',
                            scope ? didYouMean(name, state.vm.globalNames(*scope)) : std::string())};
    found.scope = *scope;
    found.value = *value;
    return found;
}

} // namespace gridwright
