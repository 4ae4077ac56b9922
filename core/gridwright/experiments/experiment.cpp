#include <gridwright/experiments/experiment.h>

#include <gridwright/base/text.h>

#include <algorithm>
#include <cmath>

namespace gridwright {

Trial TrialTimer::time(std::string_view variant, double scale, const std::function<std::uint64_t()>& work) const {
    constexpr int maxRuns = 7;
    constexpr double enoughSeconds = 0.05;
    Trial trial{variant, 0, {INFINITY}};
    const Stopwatch all(processorTime);
    for (int run = 0; run < maxRuns && all.seconds() < enoughSeconds && !progress.cancelled(); ++run) {
        const Stopwatch one(processorTime);
        trial.digest = work();
        trial.values[0] = std::min(trial.values[0], one.seconds() * scale);
    }
    return trial;
}

std::span<const Experiment> experiments() {
    static const std::vector<Experiment> all{
        {"flyweight",
         "A run of soldiers in four ranks, against the same run with a copy of its rank's data for each. Bytes are "
         "counted from the containers, without the allocator's overhead. All give the same ranks' data.",
         "soldiers",
         {1, 4, 10, 100, 1000, 10'000, 100'000},
         {{"bytes", "bytes an agent"}},
         trials::flyweight},
        {"game-loop",
         "Each policy drives a simulation at 60 ticks a second for a second of real time, while drawing is made "
         "slow. The cap is five updates a frame. All fire the same timers at the same simulated times. Lines that "
         "agree hide each other.",
         "ms to draw a frame",
         {2, 10, 20, 40, 80, 120, 160},
         {{"ms/s", "drift (ms a second)"}, {"fps", "frames a second"}},
         trials::gameLoop,
         false},
        {"dirty-flag",
         "32 cells of a square map are painted, and the map that searches read is needed after every eighth. All "
         "give the same legal moves.",
         "cells a side",
         {16, 64, 128, 256, 512, 1024, 2048},
         {{"us", "µs an edit"}},
         trials::dirtyFlag},
        {"object-pool",
         "A random shot ends and a new one is fired, again and again. All carry the same shots.",
         "shots alive",
         {4, 15, 60, 250, 1000, 4000, 16'000},
         {{"ns", "ns a shot"}},
         trials::objectPool},
        {"spatial-partition",
         "Each structure is built anew and finds the soldiers within two cells of each, with a soldier to every four "
         "cells. All give the same pairs.",
         "soldiers",
         {4, 10, 30, 100, 300, 1000, 3000, 10'000},
         {{"ns", "ns a soldier"}},
         trials::spatialPartition},
        {"data-locality",
         "Every agent moves on along its step. The scattered components are in random order, as after many births "
         "and deaths. All give the same positions.",
         "agents",
         {100, 1000, 10'000, 30'000, 100'000, 300'000},
         {{"ns", "ns an agent"}},
         trials::dataLocality},
    };
    return all;
}

const Experiment* findExperiment(std::string_view name) {
    const auto found = std::ranges::find(experiments(), name, &Experiment::name);
    return found == experiments().end() ? nullptr : &*found;
}

Status runExperiment(const Experiment& experiment, Progress& progress, TimeSource processorTime,
                     const std::function<void(const std::vector<Measurement>&)>& onSize) {
    const auto count = static_cast<double>(experiment.sizes.size());
    double done = 0;
    for (const int size : experiment.sizes) {
        const std::vector<Trial> results = experiment.measure(size, {progress, processorTime});
        if (!progress.report(++done, count)) return Error{"cancelled"};
        std::vector<Measurement> measurements;
        for (const Trial& trial : results) {
            if (trial.digest != results.front().digest)
                return Error{concat("at ", size, ' ', experiment.sizeLabel, ", \"", trial.variant,
                                    "\" gives another result than \"", results.front().variant, '"')};
            for (std::size_t i = 0; i < trial.values.size(); ++i)
                measurements.push_back({trial.variant, size, trial.values[i], experiment.quantities[i].unit});
        }
        onSize(measurements);
    }
    return {};
}

} // namespace gridwright
