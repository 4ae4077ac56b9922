// Tests a scenario's checks after each tick of a run, and keeps what each came to.
#pragma once

#include <gridwright/world/probe.h>

namespace gridwright {

/// The first tick at which a check failed, or at which an `eventually` came true.
struct Verdict {
    Id<Check> check;
    bool failed = false;
    Tick tick = 0;
    Duration time{};
    std::string cause; ///< Of a failure, as in "lost() is true".

    bool operator==(const Verdict&) const = default;
};

class CheckMonitor {
public:
    explicit CheckMonitor(std::vector<Check> checks);

    const std::vector<Check>& checks() const { return checks_; }
    /// In order of time, with at most one for a check. An expression that has an error fails its check.
    const std::vector<Verdict>& verdicts() const { return verdicts_; }
    bool failsAt(Tick tick) const;
    /// Whether it has checks, and has not been shown the run up to that tick.
    bool hasYetToSee(Tick tick) const { return !checks_.empty() && judged_ < tick; }

    /// Call it after each tick. It passes over ticks that it has seen.
    void judge(const Simulation& run);
    /// For when the run will go another way after that tick.
    void forgetAfter(Tick tick);

private:
    std::optional<Verdict> verdictOn(std::size_t position, const Simulation& run);

    std::vector<Check> checks_;
    std::vector<Result<script::ProgramPtr>> programs_;
    std::vector<bool> decided_;
    std::vector<Verdict> verdicts_;
    Tick judged_ = -1;
    bool sawStart_ = false;
    Probe probe_;
};

} // namespace gridwright
