// The authored part of time: clocks, tasks, scripts, easing formulas, and how a run is driven.
#pragma once

#include <gridwright/base/item_ref.h>
#include <gridwright/scenario/field.h>
#include <gridwright/scenario/systems.h>
#include <gridwright/time/clocks.h>
#include <gridwright/time/game_loop.h>

#include <string>
#include <vector>

namespace gridwright {

constexpr void describeFields(Of<ClockSettings>, auto field) {
    field(&ClockSettings::scale, "scale", Field::Range{0, maxClockScale}, Field::AlwaysSaved);
    field(&ClockSettings::paused, "paused");
    field(&ClockSettings::interval, "interval");
}

constexpr void describeFields(Of<LoopPace>, auto field) {
    field(&LoopPace::rate, "rate", Field::Range{1, maxTickRate}, Field::RangeOnRead);
    field(&LoopPace::maxSkips, "max_skips", Field::Range{1, maxSkipsLimit}, Field::RangeOnRead);
}

constexpr void describeFields(Of<LoopSettings>, auto field) {
    field(&LoopSettings::policy, "policy", Field::Choices{loopPolicyNames}, Field::AlwaysSaved);
    field(&LoopSettings::tickRate, "tick_rate", Field::Range{1, maxTickRate}, Field::RangeOnRead, Field::AlwaysSaved);
    field(&LoopSettings::paces, "policies");
}

/// A separate timeline for tasks and agents, which can be scaled and paused.
struct ClockDefinition {
    static constexpr std::string_view kind = "clock";
    static constexpr std::size_t limit = 64;

    Id<ClockDefinition> id;
    std::string name;
    ClockSettings settings;

    bool operator==(const ClockDefinition&) const = default;
};

constexpr void describeFields(Of<ClockDefinition>, auto field) {
    describeIdAndName<ClockDefinition>(field);
    field(&ClockDefinition::settings, "");
}

inline constexpr Id<ClockDefinition> unscaledClockId{1};
inline constexpr Id<ClockDefinition> worldClockId{2};

/// A task that the run adds at its start. It fires once `delay` has passed on its clock. A looping task fires again
/// after each further `delay`.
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

constexpr void describeFields(Of<TaskDefinition>, auto field) {
    describeIdAndName<TaskDefinition>(field, "Task name", "Scripts can pause, resume or cancel the task by this name");
    field(&TaskDefinition::delay, "delay", "Delay", "The time until it fires. A loop of 0 fires in every tick.",
          Field::Required);
    field(&TaskDefinition::clock, "clock", "Clock", "The clock on which the delay counts", Field::ByName);
    field(&TaskDefinition::loop, "loop", "Loop", "Fire again after each delay");
    field(&TaskDefinition::paused, "paused", "Paused", "Start paused, until something resumes it");
    field(&TaskDefinition::source, "source", Field::Code, Field::AlwaysSaved);
}

/// Runs once, when the simulation starts. All scripts and tasks share their globals.
struct ScriptDefinition {
    static constexpr std::string_view kind = "script";
    static constexpr std::size_t limit = 1000;

    Id<ScriptDefinition> id;
    std::string name;
    std::string source;

    bool operator==(const ScriptDefinition&) const = default;
};

constexpr void describeFields(Of<ScriptDefinition>, auto field) {
    describeIdAndName<ScriptDefinition>(field);
    field(&ScriptDefinition::source, "source", Field::Code, Field::Required);
}

/// A curve that `tween` and `ease` know by its name.
struct EasingDefinition {
    static constexpr std::string_view kind = "easing";
    static constexpr std::size_t limit = 1000;

    Id<EasingDefinition> id;
    std::string name;
    std::string source; ///< An expression in `u`.

    bool operator==(const EasingDefinition&) const = default;
};

constexpr void describeFields(Of<EasingDefinition>, auto field) {
    describeIdAndName<EasingDefinition>(field);
    field(&EasingDefinition::source, "source", Field::Code, Field::Required);
}

/// One of the game's own functions, which scripts and charts call by its name.
struct HostFunction {
    static constexpr std::string_view kind = "game function";
    static constexpr std::size_t limit = 1000;

    Id<HostFunction> id;
    std::string name;
    std::string parameters; ///< Names, with commas between them.
    bool action = false;
    std::string source; ///< The stand-in, which runs where no game provides the function.

    std::vector<std::string> parameterNames() const;
    bool operator==(const HostFunction&) const = default;
};

constexpr void describeFields(Of<HostFunction>, auto field) {
    describeIdAndName<HostFunction>(field, "Name", "What scripts, charts and the game call it");
    field(&HostFunction::parameters, "parameters", "Parameters",
          "The names that the stand-in sees, such as: item, count");
    field(&HostFunction::action, "action", "Finishes later",
          "A script waits for its result, and a chart gets the event done.NAME");
    field(&HostFunction::source, "source", "Stand-in", Field::Code, Field::AlwaysSaved);
}

/// The largest whole number that every JSON reader keeps.
inline constexpr std::uint64_t maxSeed = (std::uint64_t{1} << 53) - 1;
inline constexpr std::size_t maxNameBytes = 256;

/// Within each list, ids and names are unique.
struct Schedule {
    std::uint64_t seed = 1;
    LoopSettings loop;
    std::vector<System> systems = defaultSystemOrder();
    /// "unscaled" and "world" always come first. The user's clocks follow, and run on world time.
    std::vector<ClockDefinition> clocks{{unscaledClockId, "unscaled"}, {worldClockId, "world"}};
    std::vector<TaskDefinition> tasks;
    std::vector<ScriptDefinition> scripts;
    std::vector<EasingDefinition> easings;
    std::vector<HostFunction> functions;

    bool operator==(const Schedule&) const = default;
};

constexpr void describeFields(Of<Schedule>, auto field) {
    field(&Schedule::seed, "seed", Field::Range{0, maxSeed}, Field::RangeOnRead, Field::AlwaysSaved);
    field(&Schedule::loop, "loop", Field::AlwaysSaved);
    field(&Schedule::systems, "systems");
    field(&Schedule::clocks, "");
    field(&Schedule::easings, "easings");
    field(&Schedule::functions, "functions");
    field(&Schedule::scripts, "scripts");
    field(&Schedule::tasks, "tasks");
}

// Each error says which limit is broken. A name must not be blank, or longer than `maxNameBytes`.
Status checkName(std::string_view name);
Status checkClockSettings(const ClockSettings& settings);

/// Whether a simulation can be built from it. Source that does not compile is allowed, so that it can be saved.
Status checkSchedule(const Schedule& schedule);

} // namespace gridwright
