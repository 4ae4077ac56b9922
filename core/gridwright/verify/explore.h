// Tries every order and timing of a chart's events, to prove that a condition never holds or find the shortest way to
// it.
#pragma once

#include <gridwright/base/progress.h>
#include <gridwright/chart/chart_inputs.h>
#include <gridwright/world/recording.h>

namespace gridwright {

struct ExploreOptions {
    static constexpr std::size_t largestLimit = 1'000'000'000;
    /// Past these the result is undecided too.
    static constexpr std::size_t maxBytes = std::size_t{1} << 30;
    static constexpr std::size_t maxTimers = 32;

    /// An expression. If it is empty, the scenario's `always` and `never` checks about this chart are tested.
    std::string never;
    /// By default, those that the chart takes and never sends itself.
    std::optional<std::vector<ChartInput>> events;
    std::size_t limit = 2'000'000; ///< Of states. Each timing of a state's timers counts.
    /// Whether a proof must hold for the scenario's run too, which has ticks, and in which only brains have an agent.
    bool forScenario = true;
};

/// Something that the chart can come to, and a shortest way there. Each event and each timer that runs out is one step.
struct Finding {
    enum class Kind : std::uint8_t { Counterexample, EndlessLoop, Error, DeadEnd };

    Kind kind = Kind::Counterexample;
    std::string text;
    std::vector<ChartInput> inputs;
};
inline constexpr std::array<std::string_view, 4> findingKindNames{"counterexample", "endless loop", "error",
                                                                  "dead end"};

struct Exploration {
    static constexpr std::size_t maxFindingsOfAKind = 10;

    /// Nothing if it is undecided, and then `doubts` says why.
    std::optional<bool> holds;
    std::vector<std::string> doubts;
    /// They differ in their active states, history, variables, invoked charts, or which timers run.
    std::size_t states = 0;
    std::size_t deadEnds = 0;      ///< States that are not final, have no timer, and that no event can change.
    std::vector<Finding> findings; ///< In order of kind, so a counterexample is first.
    /// If it holds, no run can reach these. Otherwise the search has not come to them.
    UnreachedParts unreached;
    std::size_t bytes = 0; ///< The memory that the states took.

    std::vector<std::string> conditions;
    std::vector<std::string> checksLeftOut;
    std::vector<std::string> events;
    std::vector<std::string> eventsLeftOut; ///< Those that the chart takes, and that were not sent to it.

    /// "Proved", "Refuted" or "Undecided", in a sentence.
    std::string describeVerdict() const;
    /// Sentences that say exactly what was tried.
    std::string describeScope() const;
};

/// Runs the chart alone, with the scenario's parameters. It fails if a condition has an error. If it is cancelled, the
/// result is undecided, and has what was found so far.
Result<Exploration> explore(const Scenario& scenario, const Chart& chart, const ExploreOptions& options,
                            Progress& progress);

/// The inputs as ticks of the scenario, in which the chart must run on its own.
Playthrough playthroughOf(const Scenario& scenario, Id<Chart> chart, std::span<const ChartInput> inputs);

} // namespace gridwright
