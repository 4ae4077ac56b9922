// The gallery's measured comparisons: several ways to do one job, over a range of sizes.
#pragma once

#include <gridwright/base/progress.h>
#include <gridwright/base/result.h>
#include <gridwright/base/stopwatch.h>

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace gridwright {

/// One variant at one size.
struct Trial {
    std::string_view variant;
    std::uint64_t digest = 0;   ///< A hash of what it computed. All variants must agree.
    std::vector<double> values; ///< One for each of the experiment's quantities.
};

struct TrialTimer {
    const Progress& progress;
    TimeSource processorTime;

    /// The least time of a few runs, in seconds times `scale`. `work` returns the digest of its result.
    Trial time(std::string_view variant, double scale, const std::function<std::uint64_t()>& work) const;
};

struct Quantity {
    std::string_view unit;
    std::string_view label;
};

struct Experiment {
    std::string_view name; ///< The name of its entry in the gallery.
    std::string_view method;
    std::string_view sizeLabel;
    std::vector<int> sizes;
    std::vector<Quantity> quantities;
    std::vector<Trial> (*measure)(int size, const TrialTimer& timer) = nullptr;
    bool logarithmic = true; ///< Sizes and values span orders of magnitude.
};

struct Measurement {
    std::string_view variant;
    int size = 0;
    double value = 0;
    std::string_view unit;
};

/// Each experiment's measurement at one size.
namespace trials {
std::vector<Trial> flyweight(int soldiers, const TrialTimer& timer);
std::vector<Trial> gameLoop(int drawMilliseconds, const TrialTimer& timer);
std::vector<Trial> dirtyFlag(int side, const TrialTimer& timer);
std::vector<Trial> objectPool(int alive, const TrialTimer& timer);
std::vector<Trial> spatialPartition(int soldiers, const TrialTimer& timer);
std::vector<Trial> dataLocality(int count, const TrialTimer& timer);
} // namespace trials

std::span<const Experiment> experiments();
const Experiment* findExperiment(std::string_view name);

/// Gives `onSize` the measurements of each size as they come. It is an error if the variants' results differ.
Status runExperiment(const Experiment& experiment, Progress& progress, TimeSource processorTime,
                     const std::function<void(const std::vector<Measurement>&)>& onSize);

} // namespace gridwright
