#include <gridwright/scenario/reframing.h>

namespace gridwright {

Edit withWorldInPlace(const Scenario& scenario, ReplaceMap edit, Cell origin) {
    const Rect bounds = edit.map.grid.bounds();
    const auto moved = [&](Cell cell) { return bounds.clamp(cell - origin); };
    const auto move = [&](auto& thing) {
        const Rect area = thing.area;
        thing.area = Rect::spanning(moved(area.origin()), moved({area.right() - 1, area.bottom() - 1}));
        for (Cell& waypoint : thing.prototype.waypoints)
            waypoint = moved(waypoint);
    };
    World world = scenario.world;
    std::ranges::for_each(world.placements, move);
    std::ranges::for_each(world.spawners, move);
    return Batch{{std::move(edit), SetWorld{std::move(world)}}};
}

} // namespace gridwright
