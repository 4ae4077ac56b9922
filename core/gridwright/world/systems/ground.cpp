#include <gridwright/world/systems/ground.h>

#include <gridwright/world/actions/agent_handle.h>
#include <gridwright/world/systems/world_systems.h>

#include <ranges>

namespace gridwright {
namespace {

using Stage = GateState::Stage;

/// Whether the agent is on the door, or on a step into it or out of it.
bool isInDoorway(const WorldState& state, std::size_t gate, AgentSlot slot) {
    const Shape shape = state.shape();
    const CurrentStep& step = state.agents.currentSteps[slot];
    for (const Cell place : {step.from, step.to, shape.cellAt(anchorOf(state, slot))})
        for (const Cell cell : footprintOf(shape, place, state.agents.bodies[slot].footprint))
            if (state.ground.covers(gate, cell)) return true;
    return false;
}

bool isDoorwayClear(WorldState& state, std::size_t gate) {
    constexpr std::int64_t costOfAPatch = 10; // In instructions.
    constexpr std::int64_t costOfAnAgent = 2;
    int widest = 1;
    for (const Traits& type : state.plan->world->types)
        widest = std::max(widest, footprintOf(type));
    bool clear = true;
    for (const Rect patch : state.ground.layout().patches[gate]) {
        state.vm.charge(costOfAPatch);
        const auto [low, high] = state.shape().boxRound(patch);
        const float reach = std::sqrt((high - low).squaredLength()) / 2 + 2 * static_cast<float>(widest);
        gridOf(state).forEachWithin((low + high) * 0.5F, reach, [&](AgentSlot slot, float /*squared*/) {
            const Body& body = state.agents.bodies[slot];
            if (!body.alive || !body.detectable) return;
            state.vm.charge(costOfAnAgent);
            clear = clear && !isInDoorway(state, gate, slot);
        });
    }
    return clear;
}

void stampDoors(WorldState& state) {
    constexpr std::int64_t costOfACell = 10; // In instructions.
    const std::int64_t cells = state.ground.stampDoors();
    state.vm.charge(costOfACell * cells);
    if (cells > 0) chargeForNewGround(state);
}

/// Has those ask again whose routes a door that has opened could shorten.
void offerShortcuts(TickContext& context, std::span<const Rect> doors) {
    // Or a door that keeps opening and shutting could lure an agent to and fro for ever.
    constexpr int mostReplans = 32;
    WorldState& state = context.state();
    state.agents.forEach([&](AgentSlot slot) {
        AgentHandle agent(context, slot);
        if (agent.currentOrder().routing != Routing::Own || agent.currentOrder().replans >= mostReplans) return;
        const SearchMap& map = agent.navigator().map();
        const Cell start = agent.currentStep().to;
        Cell end = start;
        std::int64_t length = 0;
        for (const Cell waypoint : state.agents.extrasOf(slot).route | std::views::reverse)
            length += map.openLength(std::exchange(end, waypoint), waypoint);
        const auto couldHelp = [&](Rect door) {
            // Where costs differ, or links lead elsewhere, a longer way may be the cheaper one.
            return !map.uniform() || map.hasLinks() ||
                   map.openLength(start, door.clamp(start)) + map.openLength(door.clamp(end), end) < length;
        };
        if (agent.currentOrder().fallsShort || std::ranges::any_of(doors, couldHelp)) agent.replan("a door opened");
    });
}

} // namespace

void operateDoor(TickContext& context, std::size_t gate, bool open, bool locked, std::string_view cause) {
    WorldState& state = context.state();
    const bool held = !open && state.ground.gates()[gate].stage != Stage::Shut && !isDoorwayClear(state, gate);
    changeGate(context, gate, {open ? Stage::Open : held ? Stage::Closing : Stage::Shut, locked}, cause);
    stampDoors(state);
}

void paintCell(TickContext& context, Cell cell, TerrainId terrain, std::string_view cause) {
    WorldState& state = context.state();
    if (const Map& map = state.ground.current()->map; map.grid.at(cell) != terrain) {
        const std::string& name = findTerrain(map.terrains, terrain)->name;
        context.record(concat(toString(cell), " became ", name), cause);
        context.tellHost([&] { return RunEvent{RunEvent::Kind::Terrain, {}, name, {}, map.shape.centreOf(cell)}; });
    }
    chargeForNewGround(state);
    state.ground.paint(cell, terrain);
}

void followCharts(TickContext& context, Id<Chart> chart) {
    const WorldState& state = context.state();
    for (const std::uint32_t position : state.ground.layout().charted) {
        const Gate& gate = state.world().gates[position];
        if (chart && gate.chart != chart) continue;
        const bool open = chartOpens(state, gate);
        if (open == isOpen(state, position)) continue;
        const auto running = state.charts.find(gate.chart);
        operateDoor(context, position, open, true,
                    running == state.charts.end() ? "an edit" : titleOf(running->second.planned->chart));
    }
}

void chargeForNewGround(WorldState& state) {
    constexpr std::int64_t cellsAnInstruction = 2000; // It copies the map's table of chunks.
    state.vm.charge(state.ground.current()->map.grid.size().area() / cellsAnInstruction);
}

void chargeForRegions(WorldState& state) {
    constexpr std::int64_t cellsAnInstruction = 10;
    if (state.ground.takeStaleRegions())
        state.vm.charge(state.ground.current()->map.grid.size().area() / cellsAnInstruction);
}

void restartSearches(WorldState& state) {
    PathQueue& paths = state.agents.paths;
    paths.sawUnreachable = false;
    for (PathLane& lane : paths.lanes)
        lane.restarts += std::exchange(lane.search, {}).slices > 0;
    for (auto& [goal, flow] : paths.flows)
        flow = {.followers = flow.followers, .restarts = flow.restarts + 1};
}

void settleGround(TickContext& context) {
    WorldState& state = context.state();
    const std::vector<GateState>& gates = state.ground.gates();
    for (std::size_t gate = 0; gate < gates.size(); ++gate)
        if (gates[gate].stage == Stage::Closing)
            operateDoor(context, gate, false, gates[gate].locked, "its doorway cleared");
    stampDoors(state);
    const RunGround::Changes changes = state.ground.takeChanges();
    if (changes.area.empty()) return;
    restartSearches(state);
    // A step may not cut a wall's corner, and a line across hexagons can stray by a cell.
    reactToGround(context, {changes.area.grown(1)});
    if (!changes.opened.empty()) offerShortcuts(context, changes.opened);
    state.cache.agentsMoved();
}

} // namespace gridwright
