// A way of moving: its own cost for each terrain, and what it can do besides stepping.
#pragma once

#include <gridwright/base/id.h>
#include <gridwright/grid/terrain.h>

#include <map>

namespace gridwright {

enum class Gait : std::uint8_t {
    Walk,     ///< Steps to neighbouring cells.
    Fly,      ///< The same, but a terrain with no cost of its own here costs 1, walls too.
    Jump,     ///< Also leaps along a row or a column over a gap of cells that it cannot stand on.
    Straight, ///< Goes only along a clear line of sight.
};
inline constexpr std::array<std::string_view, 4> gaitNames{"walk", "fly", "jump", "straight"};

inline constexpr int maxGap = 64;

struct Profile {
    Id<Profile> id;
    std::string name = "walk";
    Gait gait = Gait::Walk;
    int gap = 2;                     ///< The longest that `Gait::Jump` clears: from 1 to `maxGap` cells.
    std::map<TerrainId, Cost> costs; ///< Where they differ from the map's.
    bool opensDoors = false;         ///< An agent that has it opens the doors in its way, unless they are locked.

    Cost costOf(const Terrain& terrain) const {
        const auto own = costs.find(terrain.id);
        return own != costs.end() ? own->second : gait == Gait::Fly ? unitCost : terrain.cost;
    }

    bool operator==(const Profile&) const = default;
};

/// Swim, fly, jump and straight. Walking at the map's own costs needs no profile.
inline std::vector<Profile> defaultProfiles() {
    return {{{1},
             "swim",
             Gait::Walk,
             2,
             {{waterTerrain, unitCost / 2}, {roadTerrain, 4 * unitCost}, {floorTerrain, 4 * unitCost}}},
            {{2}, "fly", Gait::Fly},
            {{3}, "jump", Gait::Jump},
            {{4}, "straight", Gait::Straight}};
}

} // namespace gridwright
