// Finds the agents that an agent can sense from where it stands.
#pragma once

#include <gridwright/world/systems/agent_tree.h>
#include <gridwright/world/systems/cone.h>

namespace gridwright {

/// Whether the senses care for an agent of that type and team.
inline bool looksFor(const WorldState& state, const Body& watcher, const Senses& senses, const Body& other) {
    return (!senses.enemiesOnly || (other.team != 0 && other.team != watcher.team)) &&
           (!senses.looksFor || state.plan->world->types[other.type].isA(senses.looksFor));
}

Cone coneOf(const WorldState& state, AgentSlot slot);

/// Valid only until an agent moves. Each result is in no particular order, and valid until the next call.
class Sensor {
public:
    struct Sighting {
        float squared = 0; ///< Its distance, squared.
        AgentSlot slot = 0;

        auto operator<=>(const Sighting&) const = default;
    };

    Sensor(const WorldState& state, const SearchMap& walls, const UniformGrid& grid);
    /// Uses the run's own cache.
    explicit Sensor(WorldState& state) : Sensor(state, walls(state), gridOf(state)) {}

    /// All the other agents that `senses` detects, in any direction.
    std::span<Sighting> around(const Body& watcher, Point eye, const Senses& senses);
    /// The nearest `maxNoticed` that the watcher's own senses detect.
    std::span<Sighting> look(const Body& watcher, Point eye);
    /// The nearest `maxNoticed` that it touches.
    std::span<Sighting> touching(const Body& watcher, Point eye);

    /// What `look` finds, nearest first.
    std::vector<AgentId> inView(AgentSlot watcher);

    /// The agents and the tree's nodes that it has looked at.
    std::uint64_t examined() const { return examined_; }

private:
    struct Query {
        const Body& watcher;
        Point eye;
        const Senses& senses;
        Cone cone;
        bool byTouch = false;    ///< It reaches less far than the radius, by the sizes of both agents.
        std::uint64_t kinds = 0; ///< Those of the tree that it looks for.
    };

    float radiusOf(const Query& query) const { return static_cast<float>(query.senses.radius) + rounding_; }
    float touchRange(const Body& watcher, double otherSize, bool bothSolid) const;
    /// No agent up to that wide touches the watcher from further away.
    float squaredTouchBound(const Body& watcher, double widest) const;
    bool touches(const Query& query, Sighting other) const;
    /// Leaves out the line of sight.
    bool admits(const Query& query, Sighting other) const;

    std::span<Sighting> nearest(Query query);
    void scanGrid(const Query& query, std::size_t most);
    bool hasNoWallsNear(const Query& query) const;
    /// Keeps `found_` as a heap. `inView` says that the node's cell is known to be in sight.
    void searchTree(const Query& query, std::uint32_t index, bool inView);
    Sighting boundOf(const Query& query, std::uint32_t index) const;
    bool beatsWorst(Sighting other) const { return found_.size() < maxNoticed || other < found_.front(); }

    const WorldState& state_;
    const SearchMap& walls_;
    const UniformGrid& grid_;
    float rounding_;
    // A line of sight stays within its length times this many rows and columns, plus the margin.
    float cellsPerUnit_;
    int margin_;
    std::vector<Sighting> found_;
    std::optional<double> widestType_;
    std::optional<AgentTree> tree_;
    std::uint64_t examined_ = 0;
    std::size_t scannedInCrowds_ = 0;
};

} // namespace gridwright
