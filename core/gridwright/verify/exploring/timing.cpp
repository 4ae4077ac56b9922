#include <gridwright/verify/exploring/timing.h>

namespace gridwright {
namespace {

/// time[later] >= time[earlier] + gap, and strictly so if `strict`.
struct Precedence {
    std::size_t earlier;
    std::size_t later;
    Duration gap{};
    bool strict = false;
};

std::vector<Precedence> precedencesOf(std::span<const TimedStep> path) {
    std::vector<Precedence> all;
    for (std::size_t step = 1; step < path.size(); ++step) {
        all.push_back({step - 1, step});
        const int due = path[step].timerDue;
        int number = 0;
        for (const auto& [startedIn, delay] : path[step - 1].timers) {
            ++number;
            all.push_back({step, startedIn, -delay, due == 0 || number < due});
            if (number == due) all.push_back({startedIn, step, delay});
        }
    }
    for (const auto& [startedIn, delay] : path.back().timers)
        all.push_back({path.size() - 1, startedIn, -delay, true});
    return all;
}

/// The method of Bellman and Ford. It gives up on gaps that would take many passes to settle or to rule out.
std::optional<std::vector<Duration>> earliestTimes(std::size_t steps, std::span<const Precedence> all,
                                                   Duration margin) {
    constexpr int mostPasses = 1000;
    std::vector<Duration> times(steps);
    for (int pass = 0; pass < mostPasses && times.front() == Duration{}; ++pass) {
        bool settled = true;
        for (const auto& [earlier, later, gap, strict] : all) {
            const Duration least = times[earlier] + gap + (strict ? margin : Duration{});
            settled &= times[later] >= least;
            times[later] = std::max(times[later], least);
        }
        if (settled) return times;
    }
    return std::nullopt;
}

} // namespace

std::optional<std::vector<Duration>> chooseTimes(std::span<const TimedStep> path) {
    const std::vector<Precedence> all = precedencesOf(path);
    // Each is a whole number both of microseconds, as a wait is written, and of a Duration's units.
    for (const int microseconds : {100'000, 10'000, 1000, 100, 5})
        if (auto times = earliestTimes(path.size(), all, oneSecond * microseconds / 1'000'000)) return times;
    return std::nullopt;
}

} // namespace gridwright
