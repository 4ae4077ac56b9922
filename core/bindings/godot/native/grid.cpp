// A map and its pathfinder, for pathfinder.gd.
#include "binding.h"

#include <limits>

namespace gridwright::godot {
namespace {

struct Grid {
    static constexpr const char* className = "GridwrightNativeGrid";

    gw_map map{};
    gw_pathfinder pathfinder{};
    gw_cell origin{}; ///< What Godot calls the map's first cell.

    ~Grid() {
        if (pathfinder.id != 0) gw_pathfinder_destroy(pathfinder);
        if (map.id != 0) gw_map_destroy(map);
    }
    operator gw_pathfinder() const { return pathfinder; }

    gw_cell inMap(gw_cell cell) const { return {cell.x - origin.x, cell.y - origin.y}; }
    gw_status find(gw_cell from, gw_cell to, std::uint32_t flags, gw_path& path) const {
        return gw_pathfinder_find(pathfinder, inMap(from), inMap(to), flags, &path);
    }
};

gw_status createGrid(Grid& grid, gw_cell origin, std::int32_t width, std::span<const float> costs,
                     gw_diagonal diagonal) {
    grid.origin = origin;
    const auto height = static_cast<std::int32_t>(width > 0 ? costs.size() / width : 0);
    const gw_status status = gw_map_create(width, height, costs.data(), diagonal, GW_STEP_ENTER, &grid.map);
    return status == GW_OK ? gw_pathfinder_create(grid.map, nullptr, &grid.pathfinder) : status;
}

gw_status setCost(Grid& grid, gw_cell corner, gw_cell size, float cost) {
    return gw_map_set_cost(grid.map, grid.inMap(corner), size.x, size.y, cost);
}

Variant findCells(Grid& grid, gw_cell from, gw_cell to, std::uint32_t flags) {
    gw_path path{};
    if (grid.find(from, to, flags, path) != GW_OK) return {};
    return Variant::cells(std::span(path.cells, path.count), grid.origin);
}

Variant findPoints(Grid& grid, gw_cell from, gw_cell to, std::uint32_t flags) {
    gw_path path{};
    if (grid.find(from, to, flags, path) != GW_OK) return {};
    return Variant::array(std::span(path.cells, path.count), [&](gw_cell cell) {
        return gw_point{static_cast<float>(cell.x + grid.origin.x), static_cast<float>(cell.y + grid.origin.y)};
    });
}

Variant findCost(Grid& grid, gw_cell from, gw_cell to) {
    gw_path path{};
    if (grid.find(from, to, GW_FIND_COST_ONLY, path) != GW_OK) return {};
    return path.outcome == GW_PATH_FOUND ? path.cost : std::numeric_limits<double>::infinity();
}

} // namespace

const char* registerGrid() {
    Class<Grid> grid;
    grid.method<createGrid>("create");
    grid.method<setCost>("set_cost");
    grid.method<gw_pathfinder_prepare>("prepare");
    grid.method<findCells>("find_cells");
    grid.method<findPoints>("find_points");
    grid.method<findCost>("find_cost");
    return Grid::className;
}

} // namespace gridwright::godot
