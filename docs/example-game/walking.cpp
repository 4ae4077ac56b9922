#include "walking.h"

#include <gridwright/world/agents/agent_inspection.h>
#include <gridwright/world/agents/level_inspection.h>

#include <cmath>

using namespace gridwright;

namespace {

constexpr float halfWidth = 0.25F;
constexpr float longestStride = 0.05F; // Short strides end close to a wall, and never jump one.

bool canEnter(const Simulation& simulation, Cell from, Cell to, std::string& bumpedDoor) {
    const Map& map = *mapOf(simulation);
    if (from == to) return true;
    if (!map.grid.bounds().contains(to) || map.terrainAt(to).blocked()) return false;
    if (const auto barrier = map.barriers.between(from, to); barrier && (!barrier->oneWay || barrier->from == from))
        return false;
    for (const DoorView& door : doorsIn(simulation, Rect::spanning(to, to))) {
        if (door.status == DoorStatus::Shut) bumpedDoor = door.name;
        if (door.status != DoorStatus::Open) return false;
    }
    return true;
}

} // namespace

Walk walk(const Simulation& simulation, Point from, Point heading, float distance) {
    const Shape shape = mapOf(simulation)->shape;
    const int strides = static_cast<int>(distance / longestStride) + 1;
    const Point stride = heading * (distance / static_cast<float>(strides) / std::sqrt(heading.squaredLength()));

    Walk result{from};
    const auto tryMove = [&](Point move) {
        for (const Point corner : {Point{-1, -1}, Point{1, -1}, Point{1, 1}, Point{-1, 1}}) {
            const Point at = result.end + corner * halfWidth;
            if (!canEnter(simulation, shape.cellAt(at), shape.cellAt(at + move), result.bumpedDoor)) return;
        }
        result.end = result.end + move;
    };
    for (int i = 0; i < strides; ++i) {
        tryMove({stride.x, 0});
        tryMove({0, stride.y});
    }
    return result;
}
