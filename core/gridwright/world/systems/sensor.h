// Finds the agents that an agent can sense from where it stands.
#pragma once

#include <gridwright/world/systems/world_systems.h>

namespace gridwright {

/// Valid only until an agent moves.
class Sensor {
public:
    struct Sighting {
        float squared = 0; ///< Its distance, squared.
        AgentSlot slot = 0;

        auto operator<=>(const Sighting&) const = default;
    };

    explicit Sensor(WorldState& state);

    /// The other agents that `senses` detects, in no particular order. Valid until the next call.
    std::span<Sighting> around(const Body& watcher, Point eye, const Senses& senses);

private:
    const WorldState& state_;
    const SearchMap& walls_;
    const UniformGrid& grid_;
    float rounding_;
    // A line of sight stays within its length times this many rows and columns, plus the margin.
    float cellsPerUnit_;
    int margin_;
    std::vector<Sighting> found_;
};

} // namespace gridwright
