// The Moving AI benchmark formats: .map for a grid, and .scen for queries with their optimal lengths.
#pragma once

#include <gridwright/io/export.h>
#include <gridwright/search/benchmark.h>

namespace gridwright {

/// The readers take UTF-8 with any line ends, and their errors give the line.
Result<Map> readMovingAiMap(std::string_view text);

/// Each terrain becomes floor or wall, unless it is one of the format's own.
Export writeMovingAiMap(const Scenario& scenario);

/// The rows of a .scen file, which are all for one map.
struct Scen {
    std::string mapName; ///< As written: it may be bare, have a prefix, or be a path on someone else's machine.
    Size mapSize;
    std::vector<BenchmarkQuery> queries;
    std::vector<int> lines; ///< Of each query.
};

Result<Scen> readScen(std::string_view text);

/// The map with all the queries. Refuses a map that they do not fit.
Result<Scenario> scenarioFromScen(const Scen& scen, Map map);

} // namespace gridwright
