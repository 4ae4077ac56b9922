// The Moving AI benchmark formats: .map for a grid, and .scen for queries with their optimal lengths.
#pragma once

#include <gridwright/io/export.h>

namespace gridwright {

Result<Map> readMovingAiMap(std::string_view text);
Export writeMovingAiMap(const Scenario& scenario);

struct ScenRow {
    int line = 0;
    Cell start;
    Cell goal;
    double length = 0;
};

struct Scen {
    std::string mapName; ///< As written: it may be bare, have a prefix, or be a path on someone else's machine.
    Size mapSize;
    std::vector<ScenRow> rows;
};

Result<Scen> readScen(std::string_view text);

/// The map with a query for each row. Refuses a map that the rows do not fit.
Result<Scenario> scenarioFromScen(const Scen& scen, Map map);

} // namespace gridwright
