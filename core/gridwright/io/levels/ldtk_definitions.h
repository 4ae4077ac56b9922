// What an LDtk project says of its layers, tilesets and entities, apart from any one level.
#pragma once

#include <gridwright/io/json_reader.h>
#include <gridwright/io/levels/level.h>

#include <map>

namespace gridwright::levels::ldtk {

inline constexpr int maxGridSize = 4096;
inline constexpr int maxPixels = maxMapSide * maxGridSize;

// LDtk leaves a member out, or makes it null, when it has nothing to say. These then give an empty value.
std::vector<JsonReader> listOf(const JsonReader& json, std::string_view key);
std::string nameOf(const JsonReader& json, std::string_view key = "identifier");
int pixelsOf(const JsonReader& json, std::string_view key);
double numberOr(const JsonReader& json, std::string_view key, double otherwise);

/// An array of two numbers.
Vec2 pairOf(const JsonReader& json);

struct ValueDefinition {
    std::string name;
    std::optional<Colour> colour;
    bool wall = false;
};

/// Those of one IntGrid layer.
using ValueDefinitions = std::map<std::uint32_t, ValueDefinition>;

struct TilesetDefinition {
    std::string name;
    std::string path; ///< Empty for the icons that are built into LDtk.
    int side = 0;
    std::map<int, std::vector<std::string>> tags; ///< By tile.
};

struct EntityDefinition {
    bool ellipse = false;
    std::string tileMode; ///< How its tile fills its box, such as "FitInside".
    float tileOpacity = 1;
    std::array<int, 4> borders{}; ///< Of a tile in nine slices: top, right, bottom and left.
};

/// A separate level file has none, so each map gives an empty definition for what it lacks.
struct Definitions {
    explicit Definitions(const JsonReader& project);

    std::map<std::string, ValueDefinitions> values;   ///< By the name of the layer.
    std::map<double, TilesetDefinition> tilesets;     ///< By uid.
    std::map<std::string, EntityDefinition> entities; ///< By name.
};

} // namespace gridwright::levels::ldtk
