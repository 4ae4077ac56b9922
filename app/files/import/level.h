// Another tool's map as it was read, before anything in it has been called a wall. Every importer makes one, and
// mapping.h turns it into a map.
#pragma once

#include <gridwright/grid/map.h>

#include <QPolygonF>
#include <QString>

#include <functional>
#include <unordered_map>

namespace gridwright {

/// Something that cells can be selected by: a layer, a property, a tile, a value or a colour.
struct Feature {
    std::string selector;   ///< As --walls takes it.
    std::string label;      ///< What the file calls it, if the selector does not say.
    std::int64_t cells = 0; ///< How many cells or shapes have it.
    bool listed = true;     ///< False for another spelling of one that is.
    std::optional<Colour> colour;
    bool stated = false; ///< It has a rule in `Level::stated`.

    std::string title() const { return label.empty() ? selector : selector + " (" + label + ')'; }
};

/// Indices in `Level::features`.
using FeatureIds = std::vector<int>;

/// One of the distinct tiles, values or colours that cells hold.
struct Swatch {
    FeatureIds features;
    bool empty = false; ///< It is the absence of a tile.
    std::int64_t cells = 0;
    std::optional<int> brightness; ///< Of a pixel, from 0 to 255.
};

/// An index in `Level::swatches`.
using SwatchId = std::uint16_t;
inline constexpr std::size_t maxSwatches = 65'536;

/// Mapping takes a pass over the swatches for each.
inline constexpr std::size_t maxLayers = 4096;

/// Over all the layers, at two bytes each.
inline constexpr std::int64_t maxLevelCells = 500'000'000;

/// A rectangle of a layer's cells. Places are in the level's units, which are tiles, or pixels where layers differ.
struct Block {
    Cell origin;
    Size size;
    int side = 1; ///< Of a cell.
    std::vector<SwatchId> cells;
};

struct Shape {
    QPolygonF points;
    bool filled = true;
    FeatureIds features;
};

struct Layer {
    FeatureIds features; ///< What every shape, and every cell that holds something, has by being in it.
    std::vector<Block> blocks;
    std::vector<Shape> shapes;
};

struct Place {
    std::string name;
    QPointF point;
};

class Level {
public:
    Rect bounds;
    std::vector<Layer> layers; ///< From the bottom up.
    std::vector<Swatch> swatches;
    std::vector<Feature> features;
    std::vector<Place> places;

    std::vector<MappingRule> stated; ///< What the file itself says of its cells. Empty when it says nothing.
    Terrains terrains = defaultTerrains();

    std::string name;                 ///< Where the file holds several levels, this one's...
    std::vector<std::string> choices; ///< ...and those of all.
    QString path;
    std::vector<std::string> parts; ///< The files that it refers to, from its folder.
    std::vector<std::string> notes; ///< Sentences that the user should see.

    /// Finds or adds a feature.
    int feature(const std::string& selector, bool listed = true);
    std::optional<int> findFeature(const std::string& selector) const;

    /// Adds to `stated`, and to `terrains` if need be.
    void state(const std::string& selector, const Terrain& terrain = defaultTerrains()[1]);

    /// The path of a file that the one at `from` names, which is noted in `parts`.
    QString refer(const QString& from, std::string_view written);

    /// Adds one on top, unless that would pass the limit.
    Status addLayer(FeatureIds inherited);

    /// Adds a block with room for its cells to the last layer, unless that would pass a limit.
    Result<Block*> addBlock(Cell origin, std::int64_t width, std::int64_t height, int side = 1);

    /// Counts the cells of each swatch and feature, once all is read.
    void count();

private:
    std::unordered_map<std::string, int> featureIds_;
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

/// Refuses a block that was given too few cells.
Status checkFull(const Block& block);

} // namespace gridwright
