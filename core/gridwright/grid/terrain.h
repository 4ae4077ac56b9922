// The kinds of ground that cells are painted with.
#pragma once

#include <gridwright/base/result.h>

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace gridwright {

/// What a cell holds: the printable character that stands for its terrain in a saved row. It is also the terrain's
/// stable id, so renaming, reordering or removing terrains renumbers nothing.
using TerrainId = std::uint8_t;

/// A value for every possible id, for lookups in inner loops.
template <typename T>
using PerTerrain = std::array<T, 256>;

/// 0xRRGGBB.
using Colour = std::uint32_t;

/// The cost of crossing a cell, in hundredths, or `blockedCost`.
using Cost = std::int32_t;
inline constexpr Cost blockedCost = 0;
inline constexpr Cost unitCost = 100;
inline constexpr Cost maxCost = 1000 * unitCost;

struct Terrain {
    TerrainId id = '.';
    std::string name;
    Colour colour = 0;
    Cost cost = unitCost;

    bool blocked() const { return cost == blockedCost; }
    bool operator==(const Terrain&) const = default;
};

/// Never empty. The first terrain is the ground that the eraser paints and that new cells get.
using Terrains = std::vector<Terrain>;

inline constexpr TerrainId floorTerrain = '.';
inline constexpr TerrainId wallTerrain = '#';
inline constexpr TerrainId roadTerrain = '=';
inline constexpr TerrainId mudTerrain = 'm';
inline constexpr TerrainId waterTerrain = '~';

/// Floor, wall, road, mud and water.
Terrains defaultTerrains();

/// Null if it is not in the table.
const Terrain* findTerrain(const Terrains& terrains, TerrainId id);

/// An id for a new terrain, or nothing when the table is full.
std::optional<TerrainId> unusedTerrainId(const Terrains& terrains);

/// Refuses an empty table, a blank name, a symbol that is repeated or not allowed, and a cost out of range.
Status checkTerrains(const Terrains& terrains);

/// Turns 0.01 to 1000 into hundredths, and refuses anything else.
Result<Cost> costFromNumber(double number);

/// "2.5" or "blocked".
std::string costToString(Cost cost);

/// Also takes a decimal comma.
Result<Cost> parseCost(std::string text);

/// "#rrggbb".
std::string colourToString(Colour colour);
std::optional<Colour> parseColour(std::string_view text);

} // namespace gridwright
