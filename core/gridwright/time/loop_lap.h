// A few seconds of a bouncing ball under one loop policy, on a simulated clock, for comparing the policies.
#pragma once

#include <gridwright/time/game_loop.h>

#include <vector>

namespace gridwright {

struct LoopLap {
    static constexpr Duration length = 4 * oneSecond;
    /// What an update or a frame takes with no load.
    static constexpr Duration leastCost = std::chrono::milliseconds(3);

    struct Ball {
        double time = 0;   ///< The seconds that the game has simulated.
        double height = 1; ///< The floor is at 0.
    };

    /// An update and its result, or a frame and what it shows. The times are the wall clock's.
    struct Work {
        Duration start;
        Duration end;
        Ball ball;
    };

    std::vector<Work> updates;
    std::vector<Work> frames;
    double updateRate = 0; ///< A second of wall time, once the loop has settled.
    double frameRate = 0;

    /// The frame that is on the screen at that wall time. Before the first, the ball is at its start.
    Work frameAt(Duration wallTime) const;
    /// The game's time in that frame less the wall time when it appeared, in seconds.
    double driftAt(Duration wallTime) const;
};

/// Runs a `GameLoop` for `LoopLap::length`. Nothing sleeps, and equal arguments give equal laps.
LoopLap simulateLap(const LoopSettings& settings, LoopLoad load);

} // namespace gridwright
