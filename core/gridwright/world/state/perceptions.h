// What a run's agents have noticed.
#pragma once

#include <gridwright/world/state/agents.h>
#include <gridwright/world/state/interests.h>

namespace gridwright {

/// A look notices only this many agents, nearest first, so that its cost does not grow with a crowd.
inline constexpr std::size_t maxNoticed = 64;

/// Where an agent was when it was last seen.
struct LastSeen {
    AgentId agent;
    Point position;
};

/// What every agent has.
struct Awareness {
    float due = 0;          ///< Seconds until it next looks.
    LastSeen nearest;       ///< Of the latest look that noticed anyone.
    std::uint8_t count = 0; ///< How many the last look noticed.
    Interests interests;    ///< What its brain waits for.

    AgentId sensed() const { return count > 0 ? nearest.agent : AgentId(); }
};

/// What an agent has if its brain waits for `seen` or `lost`.
struct Sightings {
    std::vector<LastSeen> inView; ///< Nearest first.
    std::vector<LastSeen> lost;   ///< The last `maxNoticed`, with the latest last.
};

class Perceptions {
public:
    Awareness& operator[](AgentSlot slot) { return bySlot_[slot]; }
    const Awareness& operator[](AgentSlot slot) const { return bySlot_[slot]; }

    /// Gives a new agent an empty record.
    void add(AgentSlot slot, float due);
    /// For an agent that has lost its senses.
    void forget(AgentSlot slot);

    void listen(AgentSlot slot, Interests interests);
    /// For a brain that stops, so that the next one is told of all that is in view.
    void stopListening(AgentSlot slot);
    bool anyoneWaitsFor(Interest interest) const { return listeners_[static_cast<std::size_t>(interest)] > 0; }

    std::optional<Point> lastKnown(AgentSlot watcher, AgentId agent) const;

    void hash(Hasher& hasher, const Agents& agents) const;
    std::size_t memoryBytes() const;

    SparseArray<Sightings> sightings;
    SparseArray<std::vector<AgentId>> contacts; ///< Whom it touches, in order of id, if its brain waits for that.

private:
    friend struct Persistence;

    void setInterests(AgentSlot slot, Interests interests);

    std::vector<Awareness> bySlot_;
    std::array<std::uint32_t, 4> listeners_{}; ///< For each `Interest`.
};

} // namespace gridwright
