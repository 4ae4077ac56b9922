// Another tool's map as it was read, before its contents are given terrains. Every reader fills one in, and mapping.h
// turns it into a Map.
//
// Positions are in the level's units: tiles, or pixels in LDtk. On hexagons a position that need not be whole is in the
// plane of `Level::cellShape`, moved so that cell 0,0 has its centre at 0.5,0.5, as a square's does.
#pragma once

#include <gridwright/grid/map.h>
#include <gridwright/io/levels/art.h>
#include <gridwright/scenario/level_objects.h>

#include <functional>
#include <unordered_map>
#include <unordered_set>

namespace gridwright::levels {

inline Vec2 toVec2(Cell cell) {
    return {static_cast<double>(cell.x), static_cast<double>(cell.y)};
}

using Points = std::vector<Vec2>;

struct Box {
    Vec2 origin; ///< The top left corner.
    Vec2 size;

    /// `points` must not be empty.
    static Box around(const Points& points);
    Vec2 centre() const { return origin + size / 2; }
};

/// Something that cells can be selected by: a layer, a property, a tile, a value or a colour.
struct Feature {
    std::string selector;   ///< As --walls takes it.
    std::string label;      ///< What the file calls it, if the selector does not say.
    std::int64_t cells = 0; ///< How many cells or shapes have it.
    bool listed = true;     ///< False for a second spelling of a feature, which lists leave out.
    std::optional<Colour> colour;
    bool hasFileRule = false; ///< It has a rule in `Level::fileRules`.

    std::string title() const { return label.empty() ? selector : selector + " (" + label + ')'; }
};

/// Indices in `Level::features`.
using FeatureIds = std::vector<int>;

/// An outline or a line. A rule that selects it gives its terrain to the cells that it covers.
struct Shape {
    Points points;
    bool filled = true;
    FeatureIds features;
    bool onlySharesLayer = false;      ///< It is a spawn or a zone, so a rule for its layer does not make it a wall.
    std::optional<std::size_t> object; ///< Whose it is, in `Level::objects`.
};

/// One of the distinct tiles, values or colours that cells hold.
struct Swatch {
    FeatureIds features;
    bool empty = false; ///< It stands for no tile.
    std::int64_t cells = 0;
    std::optional<int> brightness; ///< Of a pixel, from 0 to 255.
    std::optional<Sprite> sprite;  ///< Placed from the centre of the cell that holds it.

    /// What a tile covers, if not just its cell: its box, or its collision shapes. They are placed as `sprite` is.
    std::vector<Shape> extent;
    std::vector<Shape> collisionShapes; ///< What the selector `shaped` picks of it.
    Moves closedSides = 0;              ///< The sides by which it cannot be entered, which the selector `sides` picks.
};

/// An index in `Level::swatches`.
using SwatchId = std::uint16_t;
inline constexpr std::size_t maxSwatches = 65'536;

/// Mapping visits every swatch once for each layer, so the layers are limited too.
inline constexpr std::size_t maxLayers = 4096;

/// Over all the layers, at two bytes each.
inline constexpr std::int64_t maxLevelCells = 500'000'000;

/// A rectangle of a layer's cells.
struct Block {
    Cell origin;
    Size size;
    int side = 1; ///< Of a cell.
    std::vector<SwatchId> cells;
};

struct SwatchCount {
    SwatchId swatch = 0;
    std::int64_t cells = 0;
};

struct Layer {
    FeatureIds features; ///< Its shapes and its non-empty cells inherit these.
    std::vector<Block> blocks;
    std::vector<Shape> shapes; ///< Of its objects or entities. A point has none.
    LayerArt art;
    std::string name;                ///< For messages. If it is empty they use its first feature.
    std::vector<SwatchCount> census; ///< The swatches in its blocks. `Level::finish` counts them.
};

/// A Tiled object or an LDtk entity, with all that it inherits.
struct Object {
    enum class Kind : std::uint8_t {
        Marker,
        Point,
        Tile,
        Entity,
        Text,
        Rectangle,
        Ellipse,
        Capsule,
        Polygon,
        Polyline
    };

    std::string name; ///< If it has one, it also becomes a marker. Of the kind `Marker`, it becomes nothing else.
    Vec2 anchor;      ///< Where its marker goes: its centre, a polyline's start, or the middle of an entity's cell.
    Kind kind = Kind::Marker;
    /// A polygon's or a polyline's points, or else the corners of its box, clockwise from its own top left.
    Points points;
    double rotation = 0; ///< In degrees, clockwise. `points` are already turned.
    /// A `Cell` among its properties is in the level's units, and an `ObjectReference` has the other's `sourceId`.
    ObjectData data;
    /// Its own and those of its layer that apply to it. By these a rule may make it a wall.
    FeatureIds features;
    std::string layerName; ///< Only if it has neither a name nor a class, as rules then know it by this.
    bool mayBlock = false; ///< It is a large tile, and no flag or name says whether it is solid.
};

class Level {
public:
    Level(std::string file, std::string wanted) : path(std::move(file)), name(std::move(wanted)) {}

    std::string path;
    std::string name;                  ///< Which level this is, in a file that holds several.
    std::vector<std::string> allNames; ///< The names of all the levels in such a file.
    /// The names that choose several of them as one map.
    std::vector<std::string> worldNames;

    Rect bounds;
    std::vector<Rect> areas; ///< The maps of a world. If there are any, all that lies outside them is blocked.
    std::vector<std::pair<std::string, Rect>> maps; ///< The name of each map of a world, and the box round it.
    gridwright::Shape cellShape;
    std::vector<Layer> layers; ///< From the bottom up.
    std::vector<Swatch> swatches;
    std::vector<Feature> features;
    std::vector<Object> objects;
    Art art;

    std::vector<MappingRule> fileRules; ///< The walls and terrains that the file itself marks, if any.
    /// Sentences that say why `fileRules` may be wrong. With any, the user is asked. `finish` adds those that hold for
    /// every format, such as two layers that are versions of the same walls.
    std::vector<std::string> doubts;
    Terrains terrains = defaultTerrains();

    std::vector<std::string> parts; ///< The files that it refers to, relative to its folder.
    std::vector<std::string> notes; ///< Sentences that the user should see.

    /// Between the cells of a level whose units are tiles, and positions that need not be whole.
    Vec2 centreOf(Cell cell) const;
    Cell cellAt(Vec2 position) const;

    /// Finds or adds a feature.
    int feature(const std::string& selector, bool listed = true);
    std::optional<int> findFeature(const std::string& selector) const;

    /// Adds to `fileRules`, and to `terrains` if need be.
    void addFileRule(const std::string& selector, const Terrain& terrain = defaultTerrains()[1]);

    /// Adds a file that the level names to `parts`, and returns the path to read it by.
    std::string addPart(std::string written);

    /// Empties `parts`, so that they can be added again by other paths.
    std::vector<std::string> takeParts();

    /// Finds or adds a picture file that the level names, also among `parts`. Gives its index in `Art::pictures`.
    int addPicture(const std::string& written, std::optional<Colour> transparent = {});

    /// Adds a layer on top, unless that would pass the limit.
    Status addLayer(FeatureIds inherited);

    /// Adds a block with room for its cells to the last layer, unless that would pass a limit.
    Result<Block*> addBlock(Cell origin, std::int64_t width, std::int64_t height, int side = 1);

    /// Call once all is read. Counts the cells of each swatch and feature, and refuses a `name` that chose nothing.
    /// With any `doubts` it then empties `fileRules`, whose features keep `hasFileRule`.
    Status finish();

private:
    std::unordered_map<std::string, int> featureIds_;
    std::map<std::pair<std::string, std::optional<Colour>>, int> pictureIds_;
    std::unordered_set<std::string> knownParts_;
    std::int64_t cellCount_ = 0;
};

/// Gives each distinct number in a file a swatch, which `describe` makes when the number first appears.
class Palette {
public:
    Palette(Level& level, std::function<Swatch(std::uint32_t)> describe);

    /// Refuses more values than the block has room for, and more swatches than the limit.
    Status append(std::span<const std::uint32_t> values, Block& block);

private:
    static constexpr int recentBits = 12;
    struct Recent {
        std::uint64_t value = ~std::uint64_t{0};
        SwatchId id = 0;
    };

    Level& level_;
    std::function<Swatch(std::uint32_t)> describe_;
    std::unordered_map<std::uint32_t, SwatchId> ids_;
    std::vector<Recent> recent_; ///< A direct-mapped cache in front of `ids_`, which is too slow for every cell.
};

/// With its last slash, or empty if the path has none.
std::string folderOf(const std::string& path);

/// A path that is written in a file of `folder`, with its backslashes turned.
std::string pathFrom(const std::string& folder, std::string written);

/// Without "." and "folder/..", so that two spellings of one path are equal.
std::string plainPath(const std::string& written);

/// Lists the first few of many, for a note.
std::string listSome(const std::vector<std::string>& names);

/// Refuses a block that was given too few cells.
Status checkFull(const Block& block);

} // namespace gridwright::levels
