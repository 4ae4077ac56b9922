#include "handles.h"
#include "shared_map.h"

#include <gridwright/grid/from_costs.h>
#include <gridwright/io/scenario_json.h>

using namespace gridwright;
using namespace gridwright::c;

namespace {

using Maps = Handles<SharedMap>;

static_assert(GW_DIAGONAL_ALWAYS == static_cast<int>(Diagonal::Always) && diagonalNames.size() == 4);
static_assert(GW_STEP_ENTER == static_cast<int>(StepCost::Enter) && stepCostNames.size() == 2);

Rect areaOn(const SharedMap& map, gw_cell corner, std::int32_t width, std::int32_t height) {
    require(width >= 0 && height >= 0, "a width or a height cannot be negative");
    const Size size = map.size();
    if (corner.x < 0 || corner.y < 0 || width > size.width - corner.x || height > size.height - corner.y)
        throw Fault{GW_BAD_ARGUMENT,
                    concat(width == 1 && height == 1 ? "" : "some of the rectangle at ",
                           toString(Cell{corner.x, corner.y}), " is off the map, which is ", toString(size))};
    return {corner.x, corner.y, width, height};
}

} // namespace

gw_status gw_map_create(int32_t width, int32_t height, const float* costs, gw_diagonal diagonal, gw_step_cost stepCost,
                        gw_map* map) {
    return guarded([&] {
        notNull(map, "map");
        require(diagonal >= GW_DIAGONAL_NEVER && diagonal <= GW_DIAGONAL_ALWAYS, "`diagonal` is no gw_diagonal");
        require(stepCost == GW_STEP_MEAN || stepCost == GW_STEP_ENTER, "`step_cost` is no gw_step_cost");
        check(checkMapSize(width, height));
        const Rules rules{static_cast<Diagonal>(diagonal), static_cast<StepCost>(stepCost)};
        const auto costAt = [&](Cell cell) { return costs[cell.y * width + cell.x]; };
        Map made = costs ? valueOf(mapFromCosts({width, height}, costAt, rules))
                         : Map{Grid({width, height}), defaultTerrains(), rules};
        map->id = Maps::add(std::make_shared<SharedMap>(std::move(made)));
    });
}

gw_status gw_map_from_scenario(const char* text, size_t size, gw_map* map) {
    return guarded([&] {
        notNull(map, "map");
        map->id =
            Maps::add(std::make_shared<SharedMap>(valueOf(readScenario(bytesOf(text, size, "text")), GW_BAD_DATA).map));
    });
}

gw_status gw_map_destroy(gw_map map) {
    return guarded([&] { Maps::remove(map.id); });
}

gw_status gw_map_size(gw_map map, int32_t* width, int32_t* height) {
    return guarded([&] {
        const Size size = Maps::share(map.id)->size();
        notNull(height, "height");
        *notNull(width, "width") = size.width;
        *height = size.height;
    });
}

gw_status gw_map_get_cost(gw_map map, gw_cell cell, float* cost) {
    return guarded([&] {
        const auto own = Maps::share(map.id);
        *notNull(cost, "cost") = static_cast<float>(own->costAt(areaOn(*own, cell, 1, 1).origin())) / unitCost;
    });
}

gw_status gw_map_set_cost(gw_map map, gw_cell corner, int32_t width, int32_t height, float cost) {
    return guarded([&] {
        const auto own = Maps::share(map.id);
        const Rect area = areaOn(*own, corner, width, height);
        const double rounded = std::round(double{cost} * unitCost) / unitCost;
        check(own->setCost(area, cost == 0 ? blockedCost : valueOf(costFromNumber(rounded))));
    });
}

gw_status gw_map_to_scenario(gw_map map, const char** text) {
    return guarded([&] {
        const auto own = Maps::share(map.id);
        notNull(text, "text");
        *text = own->toScenario();
    });
}
