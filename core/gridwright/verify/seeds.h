// A range of seeds, and running many runs on all cores.
#pragma once

#include <gridwright/base/progress.h>
#include <gridwright/base/result.h>

#include <cstdint>
#include <functional>

namespace gridwright {

/// The most runs of one sweep or test.
inline constexpr std::size_t maxRuns = 1'000'000;
inline constexpr int maxJobs = 1024;

/// Both ends are included.
struct Seeds {
    std::uint64_t first = 1;
    std::uint64_t last = 1;

    std::size_t count() const { return last - first + 1; }
};

/// Reads "1..200", or one seed.
Result<Seeds> parseSeeds(std::string_view text);

/// Calls `makeWorker` on each of `jobs` threads, or with 0 on one for each core, and hands the workers the numbers
/// below `count` in order. It hands out no more once `progress` is cancelled.
void runInParallel(std::size_t count, int jobs, Progress& progress,
                   const std::function<std::function<void(std::size_t)>()>& makeWorker);

} // namespace gridwright
