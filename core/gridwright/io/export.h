// What every export gives: the bytes, and what its format could not hold.
#pragma once

#include <gridwright/scenario/scenario.h>

namespace gridwright {

struct Export {
    std::string bytes;
    std::vector<std::string> losses; ///< Each completes "The format cannot hold ...".
};

/// The parts of `scenario` that no format for maps alone can hold, other than its terrains and first query.
std::vector<std::string> lossesBeyondTheMap(const Scenario& scenario);

/// The same for a format that holds only cells, and so loses the start and the goal too.
std::vector<std::string> lossesOfBareCells(const Scenario& scenario);

/// The kinds of content that `scenario` has and a blank one lacks, such as "a map" and "tasks".
std::vector<std::string_view> kindsOfContent(const Scenario& scenario);

/// A line for each row, with each cell as its entry in `letters`.
std::string rowsAsLines(const Grid& grid, const PerTerrain<char>& letters);

/// Each cell as its terrain's position in the table, from 0.
Export writeCsv(const Scenario& scenario);

} // namespace gridwright
