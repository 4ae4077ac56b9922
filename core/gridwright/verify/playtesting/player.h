// What a player can press in a scenario, and playing a list of such inputs.
#pragma once

#include <gridwright/world/probe.h>
#include <gridwright/world/recording.h>

namespace gridwright {

/// A key or, where there is no player agent, an event for a chart that runs on its own.
struct Control {
    std::string name;
    Id<Chart> chart; ///< None for a key.
    bool isArrow = false;
};

/// The arrows, and the keys that the scenario's code or charts mention, as in "key.space".
std::vector<Control> controlsOf(const Plan& plan);

struct Press {
    Tick tick = 0; ///< The one that applies it.
    std::uint16_t control = 0;
    bool down = true;
};

/// Inputs in order of time, and the tick at which the playing ends.
struct Attempt {
    std::vector<Press> presses;
    Tick end = 0;
};

class Player {
public:
    enum class Ending : std::uint8_t { None, Goal, Caught, Over, Fault };

    /// `never` may be null.
    Player(const PlanPtr& plan, script::ProgramPtr goal, script::ProgramPtr never);

    const std::vector<Control>& controls() const { return controls_; }
    /// After tick 0.
    const Simulation& start() const { return start_; }
    Duration step() const { return start_.schedule().loop.step(); }
    Tick ticksPlayed() const { return ticksPlayed_; }
    /// Why it gave `Fault`.
    const Error& fault() const { return fault_; }
    const std::string& scriptError() const { return scriptError_; }

    /// What the run has come to.
    Ending judge(const Simulation& run);
    /// Runs on to the tick `until`, with those of the presses that lie ahead. It stops early at any ending.
    Ending play(Simulation& run, std::span<const Press> presses, Tick until);

    Playthrough playthroughOf(const Attempt& attempt) const;

private:
    Input inputOf(Press press) const;

    std::vector<Control> controls_;
    script::ProgramPtr goal_;
    script::ProgramPtr never_;
    Simulation start_;
    Probe probe_;
    Tick ticksPlayed_ = 0;
    Error fault_;
    std::string scriptError_;
};

} // namespace gridwright
