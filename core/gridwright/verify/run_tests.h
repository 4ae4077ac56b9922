// Runs a scenario's checks over seeds, and replays its kept runs or a recording.
#pragma once

#include <gridwright/chart/runtime/chart_coverage.h>
#include <gridwright/scenario/settings.h>
#include <gridwright/verify/seeds.h>
#include <gridwright/world/timeline.h>

namespace gridwright {

struct TestOptions {
    static constexpr Duration usualLength = 60 * oneSecond;

    /// Of the runs that have no input. By default `usualLength`, or the longest time of a check if that is more.
    std::optional<Duration> length;
    std::optional<Seeds> seeds; ///< For those runs. By default, the scenario's.
    int jobs = 0;
};

struct TestResult {
    std::string name;
    bool passed = true;
    std::string message;
    /// The moment that matters: the failure, or where an `eventually` came true, or else the end. Of several seeds, it
    /// is in the first that failed.
    std::uint64_t seed = 0;
    Tick tick = 0;
    Duration time{};
    Id<KeptRun> keptRun; ///< None for a run with no input.
    std::vector<std::uint64_t> failedSeeds;
    std::shared_ptr<const Playthrough> played; ///< A kept run's inputs as they were replayed. Null if they were not.

    bool operator==(const TestResult&) const = default;
};

struct TestReport {
    std::vector<TestResult> results;
    std::map<Id<Chart>, UnreachedParts> unreached; ///< For every chart, over all the runs.
};

/// There is a result for each check and each kept run. One more, "no errors", is there if a script failed in a run with
/// no input, or if there is no check. `played` has the inputs of each kept run, as `playthroughsOf` reads them.
TestReport testScenario(const Scenario& scenario, std::span<const Result<Playthrough>> played,
                        const TestOptions& options, Progress& progress);

/// Replays every part of a recording. There is a result for its hashes and errors, and one for each check. The first
/// entry must be a `recorded::Start`. What is unreached is of the last part's charts, which are put in `charts`.
TestReport testRecording(std::vector<RecordingEntry> entries, std::vector<Chart>& charts, Progress& progress);

/// Replays the inputs with the test's seed. It fails on a script's error, a check, or what the test expects.
TestResult testKeptRun(const Scenario& scenario, const KeptRun& test, const Playthrough& played, Progress& progress);

/// An expression that is true of the run as it stands, for a kept run to expect. It may be empty.
std::string suggestExpectation(const Simulation& run);

} // namespace gridwright
