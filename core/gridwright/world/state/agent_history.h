// What the history keeps of agents, sounds and systems.
#pragma once

#include <gridwright/base/uniform_grid.h>
#include <gridwright/chart/model/chart.h>
#include <gridwright/scenario/systems.h>
#include <gridwright/time/duration.h>
#include <gridwright/world/state/ids.h>

namespace gridwright {

enum class AgentEntryKind : std::uint8_t { Life, Transition, Message, Order, Path, Stat, Ability };
inline constexpr std::array<std::string_view, 7> agentEntryKindNames{"life", "transition", "message", "order",
                                                                     "path", "stat",       "ability"};

struct AgentEntry {
    Moment moment;
    Duration time{}; ///< Unscaled.
    AgentId agent;
    AgentEntryKind kind = AgentEntryKind::Life;
    std::string text;
    std::string cause;            ///< In the history itself, empty for the agent's own chart.
    std::size_t brainEntries = 0; ///< `History::brains.total()` at the time, by which the two lists are merged.

    bool operator==(const AgentEntry&) const = default;
};

/// Counts of the agents, for the plots. One is taken every `interval` ticks.
struct Census {
    static constexpr Tick interval = 15;

    /// How many agents have this as their first active atomic state.
    struct StateCount {
        Id<Chart> chart;
        StateId state;
        std::uint32_t agents = 0;
    };

    /// A stat or a variable of a traced agent.
    struct Reading {
        AgentId agent;
        std::uint32_t name = 0; ///< Its hash.
        float value = 0;
    };

    Tick tick = 0;
    Duration time{}; ///< Unscaled.
    std::uint32_t agents = 0;
    std::uint32_t projectiles = 0;
    std::uint32_t projectilesMade = 0; ///< The objects in the pool.
    std::vector<StateCount> states;
    std::vector<Reading> readings;
};

struct Sound {
    std::string name;
    Point position;
    AgentId agent;
    Duration time{}; ///< Unscaled.
};

/// The wall time of one tick's systems, with all the scripts and charts that each set off. A replay measures anew.
struct SystemTimes {
    Tick tick = 0;
    /// In the order of `systemNames`.
    std::array<float, systemNames.size()> microseconds{};
};

} // namespace gridwright
