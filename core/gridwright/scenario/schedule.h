// The authored part of time: clocks, tasks, scripts, easing formulas, and how a run is driven.
#pragma once

#include <gridwright/base/id.h>
#include <gridwright/scenario/systems.h>
#include <gridwright/time/clocks.h>
#include <gridwright/time/game_loop.h>

#include <string>
#include <vector>

namespace gridwright {

/// A time of its own for tasks and agents, which can be scaled and paused.
struct ClockDefinition {
    static constexpr std::string_view kind = "clock";
    static constexpr std::size_t limit = 64;

    Id<ClockDefinition> id;
    std::string name;
    ClockSettings settings;

    bool operator==(const ClockDefinition&) const = default;
};

inline constexpr Id<ClockDefinition> unscaledClockId{1};
inline constexpr Id<ClockDefinition> worldClockId{2};

/// Added to the run at its start. It fires once `delay` has passed on its clock, and if it loops, after each further
/// one.
struct TaskDefinition {
    static constexpr std::string_view kind = "task";
    static constexpr std::size_t limit = 100'000;

    Id<TaskDefinition> id;
    std::string name;
    Duration delay = oneSecond;
    std::string source; ///< The callback: statements, as in a function.
    Id<ClockDefinition> clock = worldClockId;
    bool loop = false;
    bool paused = false;

    bool operator==(const TaskDefinition&) const = default;
};

/// Runs once, when the simulation starts. All scripts and tasks share their globals.
struct ScriptDefinition {
    static constexpr std::string_view kind = "script";
    static constexpr std::size_t limit = 1000;

    Id<ScriptDefinition> id;
    std::string name;
    std::string source;

    bool operator==(const ScriptDefinition&) const = default;
};

/// A curve that `tween` and `ease` know by its name.
struct EasingDefinition {
    static constexpr std::string_view kind = "easing";
    static constexpr std::size_t limit = 1000;

    Id<EasingDefinition> id;
    std::string name;
    std::string source; ///< An expression in `u`.

    bool operator==(const EasingDefinition&) const = default;
};

/// The largest whole number that every JSON reader keeps.
inline constexpr std::uint64_t maxSeed = (std::uint64_t{1} << 53) - 1;
inline constexpr std::size_t maxNameBytes = 256;

/// Within each list, ids and names are unique.
struct Schedule {
    std::uint64_t seed = 1;
    LoopSettings loop;
    std::vector<System> systems = defaultSystemOrder();
    /// The first two are always there. The rest run under the second.
    std::vector<ClockDefinition> clocks{{unscaledClockId, "unscaled"}, {worldClockId, "world"}};
    std::vector<TaskDefinition> tasks;
    std::vector<ScriptDefinition> scripts;
    std::vector<EasingDefinition> easings;

    bool operator==(const Schedule&) const = default;
};

/// "task 'blink'": names the item in problems and errors, and its program in breakpoints.
template <typename Definition>
std::string titleOf(const Definition& item) {
    return std::string(Definition::kind) + " '" + item.name + '\'';
}

// Each says which limit is broken. A name is not blank, and has at most `maxNameBytes`.
Status checkName(std::string_view name);
Status checkClockSettings(const ClockSettings& settings);
Status checkLoop(const LoopSettings& loop);

/// Whether a simulation can be built from it. Source that does not compile is allowed, so that it can be saved.
Status checkSchedule(const Schedule& schedule);

} // namespace gridwright
