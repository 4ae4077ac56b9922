// Searches the player's inputs for a way to a goal, by going back to snapshots of the run that were new.
#pragma once

#include <gridwright/base/progress.h>
#include <gridwright/world/recording.h>

namespace gridwright {

struct PlaytestOptions {
    std::string goal; ///< An expression.
    std::string
        never; ///< An expression that must not hold on the way. It may be empty. Losing the game ends a way too.
    Duration budget = 60 * oneSecond;      ///< Real time for the search. Shortening what it found takes a little more.
    Duration longestRun = 600 * oneSecond; ///< Simulated time.
    std::uint64_t seed = 1;                ///< For the search's own choices. The same seed finds the same way.
    std::size_t maxTries = SIZE_MAX;       ///< A limit that does not depend on the machine's speed.
};

/// What the tries came to on one cell, as the first player agent stood on it.
struct CellReport {
    Cell cell;
    std::int64_t visits = 0;
    std::int64_t caught = 0; ///< How often the game was lost here, or what must never happen did.
    /// A player who came here could stay alive, but was not seen to get back to the start or on to the goal.
    bool stuck = false;
    Playthrough example; ///< A way to be caught here or, failing that, stuck. Only the worst cells have one.
};

struct Playtest {
    /// If not, that is no proof that there is no way.
    bool found = false;
    bool endsAtStart = false; ///< The game is over, or what must never happen holds, before any input.
    bool stopped = false;     ///< It was cancelled, so `way` may have spare inputs.
    Playthrough way;
    std::size_t inputs = 0;            ///< In `way`. Without any one of them, it does not reach the goal by its end.
    std::size_t firstInputs = 0;       ///< In the way as it was found.
    std::vector<std::string> controls; ///< The keys or events that it used.
    std::size_t tries = 0;
    std::size_t situations = 0; ///< The distinct ones that it kept.
    Tick ticksPlayed = 0;
    std::vector<CellReport> cells; ///< Those that were visited. The most often caught are first, and then the stuck.
    std::string scriptError;       ///< The first that a try met.

    Tick ticks() const { return way.empty() ? 0 : way.back().last; }
    /// In a sentence or two.
    std::string describe(Duration step) const;
};

/// It fails if an expression has an error. If it is cancelled, it gives what it has.
Result<Playtest> playtest(const Scenario& scenario, const PlaytestOptions& options, Progress& progress);

} // namespace gridwright
