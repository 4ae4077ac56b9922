// Measures how long an action keeps the window from answering.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>

namespace gridwright::testing {

/// Times `action`, which has to return only once its result is shown. The counter `hold_ms` is the longest that the
/// event loop stood still by the clock, and `busy_ms` the most processor time that the GUI thread spent between two
/// turns.
void measureHold(benchmark::State& state, const std::function<void()>& action);

/// Makes a benchmark run once, by the clock: `BENCHMARK(name)->Apply(once)`.
void once(benchmark::internal::Benchmark* benchmark);

/// The most memory that the process has held since `forgetPeak`.
double peakMegabytes();
void forgetPeak();

} // namespace gridwright::testing
