// Times exploring against a loop over copies of a ChartRunner, a sweep's scaling and set-up, checks, and the
// playtester.
#include <support/core/charts.h>
#include <support/core/runs.h>

#include <gridwright/verify/explore.h>
#include <gridwright/verify/playtest.h>
#include <gridwright/verify/sweep.h>
#include <gridwright/world/timeline.h>

#include <benchmark/benchmark.h>

#include <deque>
#include <unordered_set>

using namespace gridwright;
using namespace gridwright::testing;

namespace {

void exploreRings(benchmark::State& state) {
    const Chart chart = parallelRings(static_cast<int>(state.range(0)), 7);
    Progress progress;
    for ([[maybe_unused]] auto turn : state) {
        const Exploration found = *explore({}, chart, {}, progress);
        state.counters["states"] = static_cast<double>(found.states);
        state.counters["bytes a state"] = static_cast<double>(found.bytes) / static_cast<double>(found.states);
    }
}
BENCHMARK(exploreRings)->Arg(5)->Arg(6)->Arg(7)->Unit(benchmark::kMillisecond);

void copyRunnersOverRings(benchmark::State& state) {
    const Chart chart = parallelRings(5, 7);
    for ([[maybe_unused]] auto turn : state) {
        std::deque<ChartRunner> open{ChartRunner(chart)};
        open.front().run();
        std::unordered_set<std::uint64_t> seen{open.front().hash()};
        for (; !open.empty(); open.pop_front())
            for (const char* event : {"e0", "e1", "e2", "e3", "e4"}) {
                ChartRunner next = open.front();
                next.send(event);
                if (seen.insert(next.hash()).second) open.push_back(std::move(next));
            }
        state.counters["states"] = static_cast<double>(seen.size());
    }
}
BENCHMARK(copyRunnersOverRings)->Unit(benchmark::kMillisecond);

/// The arguments are the jobs, and the seconds of each of 1,000 runs. With no seconds, only their set-up is left.
void sweepHeist(benchmark::State& state) {
    const Scenario heist = example("heist");
    const SweepOptions options{
        state.range(1) * oneSecond, Seeds{1, 1000}, {}, {"won()"}, static_cast<int>(state.range(0))};
    Progress progress;
    for ([[maybe_unused]] auto turn : state)
        benchmark::DoNotOptimize(sweep(heist, options, progress));
}
BENCHMARK(sweepHeist)->Args({1, 0})->Args({1, 10})->Args({2, 10})->UseRealTime()->Unit(benchmark::kMillisecond);

void tickWithCheck(benchmark::State& state, const std::string& never) {
    Scenario heist = example("heist");
    heist.testing.checks.assign(never.empty() ? 0 : 1, {{1}, "it", CheckRule::Never, never});
    Timeline timeline(heist, 0);
    for ([[maybe_unused]] auto turn : state)
        timeline.advance();
}
BENCHMARK_CAPTURE(tickWithCheck, none, "");
BENCHMARK_CAPTURE(tickWithCheck, reads, "isIn('Ada', 'Chase')");
BENCHMARK_CAPTURE(tickWithCheck, senses, "actAs('Ada', () => canSee('gold'))");

/// Each turn has another seed.
void playtestHeist(benchmark::State& state, const std::string& never) {
    const Scenario heist = example("heist");
    PlaytestOptions options{"won()", never};
    Progress progress;
    for ([[maybe_unused]] auto turn : state) {
        state.counters["found"] += playtest(heist, options, progress)->found ? 1 : 0;
        ++options.seed;
    }
}
BENCHMARK_CAPTURE(playtestHeist, anyWay, "")->Iterations(10)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(playtestHeist, unseen, "agents('guard').some(g => isIn(g, 'Chase'))")
    ->Iterations(10)
    ->Unit(benchmark::kSecond);

} // namespace

BENCHMARK_MAIN();
