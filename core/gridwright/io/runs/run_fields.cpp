// A run as a whole, its ground, and its calls to the game.
#include <gridwright/io/runs/persistence.h>

namespace gridwright {

constexpr auto savedNames(Of<GateState::Stage>) {
    return namesInOrder("shut", "open", "closing");
}

void describe(Archive& archive, GameResult& result) {
    archive("won", result.won);
    archive("message", result.message);
    archive("cause", result.cause);
    archive("tick", result.tick, 0, archive.state->tick);
    archive("time", result.time);
}

void describe(Archive& archive, PendingAction& action) {
    archive("function", action.call.function);
    archive("arguments", action.call.arguments);
    archive("agent", action.call.agent);
    archive("action", action.call.action);
    archive("alarm", action.alarm);
    archive("standing_in", action.standingIn);
}

void describe(Archive& archive, GateState& gate) {
    archive("stage", gate.stage);
    archive("locked", gate.locked);
}

namespace {

/// Cells in a row that have one terrain.
struct CellRun {
    Cell first;
    int length = 0;
    TerrainId terrain = 0;
};

void describe(Archive& archive, CellRun& run) {
    archive("at", run.first);
    archive("length", run.length, 1, Grid::chunkSide);
    archive("terrain", run.terrain);
}

/// The cells of those areas for which `wanted(terrain)` holds.
template <typename Wanted>
std::vector<CellRun> cellRunsOf(const Grid& grid, std::span<const Rect> areas, Wanted wanted) {
    std::vector<CellRun> runs;
    for (const Rect area : areas)
        for (int y = area.y; y < area.bottom(); ++y)
            for (Cell cell{area.x, y}; cell.x < area.right(); ++cell.x) {
                const TerrainId terrain = grid.at(cell);
                if (!wanted(terrain)) continue;
                const bool goesOn = !runs.empty() && runs.back().first + Cell{runs.back().length, 0} == cell &&
                                    runs.back().terrain == terrain && runs.back().length < Grid::chunkSide;
                if (!goesOn) runs.push_back({cell, 0, terrain});
                ++runs.back().length;
            }
    return runs;
}

void requireOnMap(const Archive& archive, std::span<const Rect> areas, Rect bounds) {
    for (const Rect area : areas)
        archive.require(area.empty() || area.intersected(bounds) == area, "an area is off the map");
}

void paintRuns(const Archive& archive, Grid& grid, const std::vector<CellRun>& runs) {
    for (const CellRun& run : runs) {
        requireOnMap(archive, std::array{Rect::at(run.first, {run.length, 1})}, grid.bounds());
        for (int i = 0; i < run.length; ++i)
            grid.set(run.first + Cell{i, 0}, run.terrain);
    }
}

} // namespace

void Persistence::describeGround(Archive& archive, WorldState& state) {
    RunGround& ground = state.ground;
    const Plan& plan = *state.plan;
    const Rect bounds = plan.ground ? plan.ground->map.grid.bounds() : Rect{};
    const auto painted = archive.pass(
        "painted", cellRunsOf(ground.painted_, ground.paintedAreas(), [](TerrainId id) { return id != 0; }));
    archive("gates", ground.gates_);
    archive.require(ground.gates_.size() == state.world().gates.size(), "the gates do not match the scenario's");
    // A door that an agent opened in the tick's last system is still a wall until the next one begins.
    const auto stillShut =
        archive.pass("still_shut", ground.unstamped_.empty()
                                       ? std::vector<CellRun>()
                                       : cellRunsOf(ground.walking_->map.grid, ground.unstamped_,
                                                    [](TerrainId id) { return id == RunGround::doorTerrain; }));
    auto patches = archive.pass("door_areas", ground.layout_->patches);
    if (archive.reading()) {
        if (plan.ground) ground.painted_ = Grid(bounds.size(), TerrainId{0});
        paintRuns(archive, ground.painted_, painted);
        // From the same world, which keeps the gates' states, and another ground, which lays everything out anew.
        ground.revise(Plan{.world = plan.world, .ground = std::make_shared<const Ground>(Ground{{Grid({1, 1})}})},
                      plan);
        archive.require(patches.size() == ground.gates_.size(), "the doors' areas do not match the scenario's gates");
        for (const std::vector<Rect>& areas : patches)
            requireOnMap(archive, areas, bounds);
        GateLayout layout = *ground.layout_;
        for (std::size_t gate = 0; gate < layout.doors.size(); ++gate)
            if (layout.doors[gate]) layout.patches[gate] = std::move(patches[gate]);
        ground.layout_ = std::move(layout);
    }
    if (archive.reading() && !stillShut.empty()) {
        const auto isDoor = [](const CellRun& run) { return run.terrain == RunGround::doorTerrain; };
        archive.require(ground.layout_->hasDoors && std::ranges::all_of(stillShut, isDoor), "there is no such door");
        Ground walking = *ground.walking_;
        paintRuns(archive, walking.map.grid, stillShut);
        ground.walking_ = std::make_shared<const Ground>(std::move(walking));
    }
    archive("unstamped", ground.unstamped_);
    archive("changed", ground.changes_.area);
    archive("opened", ground.changes_.opened);
    archive("stale_regions", ground.staleRegions_);
    requireOnMap(archive, ground.unstamped_, bounds);
    requireOnMap(archive, ground.changes_.opened, bounds);
    requireOnMap(archive, std::array{ground.changes_.area}, bounds);
}

void Persistence::describeRun(Archive& archive, WorldState& state) {
    constexpr std::int64_t largestCount = std::int64_t{1} << 60;
    archive.state = &state;
    archive("tick", state.tick, 0, largestCount);
    archive("step", state.step, Duration{}, maxStep);
    archive("random", state.random.state_);
    archive("microsteps", state.microsteps);
    archive("cascade_start", state.cascadeStart, -largestCount, largestCount);
    archive("waiting", state.budget.waiting_);
    archive("overflows", state.overflows);
    archive("result", state.result);

    archive.within("game", [&] {
        archive("functions", state.host.functions);
        archive.require(state.host.functions.size() <= 100 * HostFunction::limit, "there are too many functions");
        archive("actions", state.host.actions);
        archive("last_action", state.host.lastAction);
    });
    // In this order, each part can be checked against those before it.
    archive.within("scripts", [&] { archive.reading() ? readVm(archive, state) : writeVm(archive, state); });
    describeClocks(archive, state);
    describeTasks(archive, state);
    archive.within("messages", [&] { describeBus(archive, state.bus); });
    describeCharts(archive, state);
    archive.within("ground", [&] { describeGround(archive, state); });
    describeAgents(archive, state);
    archive.state = nullptr;
}

void Persistence::writeRun(Archive& archive, Simulation run) {
    describeRun(archive, *run.state_);
}

Simulation Persistence::readRun(Archive& archive, const PlanPtr& plan) {
    // A run of nothing has the VM that any run starts with, and no agents to place.
    Simulation run(std::make_shared<const Plan>());
    WorldState& state = *run.state_;
    state.plan = plan;
    state.progress = {.ended = true};
    state.start = {.done = true, .scriptsRun = plan->scripts.size()};
    describeRun(archive, state);
    return run;
}

} // namespace gridwright
