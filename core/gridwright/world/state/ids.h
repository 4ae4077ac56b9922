// Ids for the things in a run, and for moments in it. They stay valid across copies, seeks and replays.
#pragma once

#include <gridwright/base/id.h>

namespace gridwright {

struct Chart;

/// Tick 0 is the start, in which the scripts run and no time passes.
using Tick = std::int64_t;

/// Never given to another agent of the same run. Scripts see its value.
using AgentId = Id<struct Agent>;

/// A running chart: an agent's instance of it or, with no agent, the one that runs on its own.
struct ChartRef {
    Id<Chart> chart;
    AgentId agent;

    bool operator==(const ChartRef&) const = default;
};

struct Moment {
    Tick tick = 0;
    std::uint64_t microstep = 0; ///< Counted from 1, over all charts of the run. 0 stands for the end of the tick.

    bool operator==(const Moment&) const = default;
};

} // namespace gridwright
