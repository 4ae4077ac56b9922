// The authored document: a plain value that holds everything a .gridwright file does.
#pragma once

#include <gridwright/chart/model/chart.h>
#include <gridwright/grid/map.h>
#include <gridwright/scenario/paths.h>
#include <gridwright/scenario/schedule.h>
#include <gridwright/scenario/testing.h>
#include <gridwright/scenario/world.h>

namespace gridwright {

struct Baseline;
struct Libraries;

struct Scenario {
    std::string workspace = "paths"; ///< Where the editor shows it first.
    std::string notes;               ///< What it is, and what to try.
    Map map{Grid({48, 32})};
    Paths paths;
    Schedule schedule;
    std::vector<Chart> charts; ///< Their ids and names are unique, and no name is empty.
    World world;
    Testing testing;
    HighestIds highestIds;       ///< The highest ids in use since the file was read. See `unusedId`.
    Shared<Baseline> baseline;   ///< See baseline.h.
    Shared<Libraries> libraries; ///< See libraries.h.

    bool operator==(const Scenario& other) const;
};

} // namespace gridwright
