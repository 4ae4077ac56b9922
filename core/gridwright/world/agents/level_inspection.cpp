#include <gridwright/world/agents/level_inspection.h>

#include <gridwright/world/state/gates.h>

namespace gridwright {

const Map* authoredMapOf(const Simulation& simulation) {
    const GroundPtr& ground = stateOf(simulation).plan->ground;
    return ground ? &ground->map : nullptr;
}

std::vector<DoorView> doorsIn(const Simulation& simulation, Rect area) {
    const WorldState& state = stateOf(simulation);
    const RunGround& ground = state.ground;
    std::vector<DoorView> doors;
    if (!ground.current()) return doors;
    area = area.intersected(ground.current()->map.grid.bounds());
    for (std::size_t position = 0; position < ground.gates().size(); ++position) {
        const Gate& gate = state.world().gates[position];
        if (!gate.door) continue;
        const auto& zone = ground.layout().zones[position];
        std::vector<Cell> cells;
        for (const Rect patch : zone ? std::vector{zone->area()} : ground.layout().patches[position]) {
            const Rect part = patch.intersected(area);
            for (int y = part.y; y < part.bottom(); ++y)
                for (Cell cell{part.x, y}; cell.x < part.right(); ++cell.x)
                    if (ground.covers(position, cell)) cells.push_back(cell);
        }
        if (!cells.empty()) doors.push_back({gate.id, gate.name, doorStatus(state, position), std::move(cells)});
    }
    return doors;
}

std::vector<Id<LevelObject>> removedObjects(const Simulation& simulation) {
    const auto& removed = stateOf(simulation).triggers.removed;
    return {removed.begin(), removed.end()};
}

} // namespace gridwright
