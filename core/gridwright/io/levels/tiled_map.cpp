#include <gridwright/io/levels/tiled_map.h>

#include <gridwright/base/text.h>
#include <gridwright/io/levels/mapping.h>
#include <gridwright/io/levels/readers.h>
#include <gridwright/io/levels/tile_data.h>
#include <gridwright/io/levels/tiled_figure.h>
#include <gridwright/io/levels/wall_names.h>

#include <cmath>
#include <unordered_set>

namespace gridwright::levels {
namespace {

constexpr int maxGroupDepth = 40;
constexpr int maxImageRepeats = 128; ///< Along each axis.

/// What a layer inherits from the groups that hold it.
struct Nesting {
    int depth = 0;
    std::string path;
    LayerArt art; ///< With its whole offset.
    FeatureIds features;
};

template <typename T>
T requireAt(pugi::xml_node node, Result<T> result) {
    if (!result) throw TiledError{node, result.error().message};
    return *std::move(result);
}

Colour tintedBy(Colour colour, Colour tint) {
    Colour product = 0;
    for (const int shift : {0, 8, 16})
        product |= ((colour >> shift & 0xff) * (tint >> shift & 0xff) + 127) / 255 << shift;
    return product;
}

class MapLayersReader {
public:
    MapLayersReader(const TiledMap& map, TiledParts& parts, Palette& palette, Level& level)
        : map_(map), parts_(parts), palette_(palette), level_(level) {}

    /// Gives the columns and rows that the map covers.
    Rect read(pugi::xml_node map) {
        infinite_ = map.attribute("infinite").as_bool();
        const int least = infinite_ ? 0 : 1;
        size_ = {wholeOf(map, "width", least), wholeOf(map, "height", least)};
        if (!infinite_) requireAt(map, checkMapSize(size_.width, size_.height));
        readLayers(map, {});
        const Rect area = infinite_ && !extent_.empty() ? extent_ : Rect::at({}, size_);
        requireAt(map, checkMapSize(area.width, area.height));
        for (const Repeat& repeat : repeats_)
            repeatImage(repeat, map_.layout.cellsOf(area));
        return area;
    }

private:
    /// An image layer that repeats along an axis.
    struct Repeat {
        std::size_t layer;
        Vec2 period; ///< Zero along an axis on which it does not.
    };

    void readLayers(pugi::xml_node group, const Nesting& outer) {
        if (outer.depth > maxGroupDepth) throw TiledError{group, concat("groups nest over ", maxGroupDepth, " deep")};
        for (const pugi::xml_node node : group.children()) {
            const std::string_view kind = node.name();
            if (kind != "group" && kind != "layer" && kind != "objectgroup" && kind != "imagelayer") continue;
            Nesting nesting = enter(node, outer);
            parts_.copies.spend(outer.path.size() + outer.features.size() * sizeof(Feature));
            if (kind != "imagelayer") addFeatures(node, nesting);
            if (kind == "group") {
                readLayers(node, nesting);
                continue;
            }
            requireAt(node, level_.addLayer(nesting.features));
            const Vec2 offset = std::exchange(nesting.art.offset, {});
            level_.layers.back().art = nesting.art;
            level_.layers.back().name = nesting.path;
            try {
                if (kind == "layer") readTiles(node, offset);
                if (kind == "imagelayer") readImage(node, offset);
                if (node.child("object")) readObjectLayer(node, offset, map_, parts_, level_);
            } catch (TiledError& error) {
                error.message = concat("layer \"", nesting.path, "\": ", error.message);
                throw;
            }
        }
    }

    static Nesting enter(pugi::xml_node node, Nesting nesting) {
        nesting.path += concat(nesting.depth++ == 0 ? "" : "/", trimmed(node.attribute("name").value()));
        LayerArt& art = nesting.art;
        art.offset = art.offset + Vec2{numberOf(node, "offsetx", 0), numberOf(node, "offsety", 0)};
        art.visible = art.visible && isVisible(node);
        art.opacity *= opacityOf(node);
        if (const auto tint = colourOf(node, "tintcolor")) {
            art.tint = tintedBy(art.tint, tint->rgb);
            art.opacity *= tint->opacity;
        }
        return nesting;
    }

    void addFeatures(pugi::xml_node node, Nesting& nesting) {
        const std::string name(trimmed(node.attribute("name").value()));
        std::unordered_set<int> known(nesting.features.begin(), nesting.features.end());
        const auto add = [&](int id) {
            if (known.insert(id).second) nesting.features.push_back(id);
        };
        const bool repeated = level_.findFeature("layer=" + name).has_value();
        add(level_.feature("layer=" + name));
        add(level_.feature("layer=" + nesting.path, repeated));
        // In JSON, a layer's "type" is its kind.
        const std::string_view className = trimmed(node.attribute("class").value());
        const Properties properties = parts_.properties.withDefaults(parts_.properties.own(node), className);
        std::ranges::for_each(featuresFor(className, properties, level_), add);
        if (namesWalls(name) && solidityFlagOf(properties) != false) level_.addFileRule("layer=" + name);
    }

    void readImage(pugi::xml_node layer, Vec2 offset) {
        if (namesWalls(layer.attribute("name").value()))
            level_.doubts.push_back(
                concat("The layer ", level_.layers.back().name, " is a picture, from which no walls are read."));
        const TiledImage image(layer.child("image"), map_.folder);
        const auto picture = image.addTo(level_);
        if (!picture) return;
        // Before Tiled 0.15 its place was its x and y.
        if (!layer.attribute("offsetx")) offset = offset + Vec2{numberOf(layer, "x", 0), numberOf(layer, "y", 0)};
        level_.layers.back().art.sprites.push_back({*picture, {}, movingBy(map_.pixelShift + offset)});
        const Cell period{layer.attribute("repeatx").as_bool() ? image.size.width : 0,
                          layer.attribute("repeaty").as_bool() ? image.size.height : 0};
        if (period != Cell{}) repeats_.push_back({level_.layers.size() - 1, toVec2(period)});
    }

    void repeatImage(const Repeat& repeat, Rect cells) {
        const Point pitch = map_.layout.shape.pitch();
        const Rect around = Rect::at(cells.origin() + map_.shift, cells.size()).grown(1);
        const Box covered =
            Box::around(mapped(cornersOf({toVec2(around.origin()), toVec2({around.width, around.height})}),
                               chained(level_.art.toPixels, scalingBy({pitch.x, pitch.y}))));
        const auto starts = [](double first, double period, double from, double length) {
            std::vector<double> all{period == 0 ? first : first + std::floor((from - first) / period) * period};
            while (period > 0 && all.back() + period < from + length && all.size() < maxImageRepeats)
                all.push_back(all.back() + period);
            return all;
        };
        std::vector<Sprite>& sprites = level_.layers[repeat.layer].art.sprites;
        const Sprite first = std::exchange(sprites, {}).front();
        const auto rows = starts(first.placement.origin.y, repeat.period.y, covered.origin.y, covered.size.y);
        const auto columns = starts(first.placement.origin.x, repeat.period.x, covered.origin.x, covered.size.x);
        parts_.copies.spend(rows.size() * columns.size() * sizeof(Sprite));
        for (const double y : rows)
            for (const double x : columns)
                sprites.push_back({first.picture, {}, movingBy({x, y})});
    }

    void readTiles(pugi::xml_node layer, Vec2 offset) {
        const pugi::xml_node data = layer.child("data");
        const Cell shift = map_.layout.cellsIn(offset);
        const Vec2 moved = level_.centreOf(shift) - level_.centreOf({});
        level_.layers.back().art.offset = offset - linearPartOf(level_.art.toPixels)(moved);
        for (const pugi::xml_node chunk : data.children("chunk")) {
            const Cell origin{wholeOf(chunk, "x", -maxSourceCoordinate), wholeOf(chunk, "y", -maxSourceCoordinate)};
            readBlock(chunk, data, Rect::at(origin + shift, {wholeOf(chunk, "width", 1), wholeOf(chunk, "height", 1)}));
        }
        if (data.child("chunk") || (trimmed(data.text().get()).empty() && !data.child("tile"))) return;
        const Size size{wholeOf(layer, "width", 1, size_.width), wholeOf(layer, "height", 1, size_.height)};
        readBlock(data, data, Rect::at(shift, size));
    }

    void readBlock(pugi::xml_node node, pugi::xml_node data, Rect area) {
        Block& block = *requireAt(node, level_.addBlock(area.origin(), area.width, area.height));
        if (const std::string_view encoding = trimmed(data.attribute("encoding").value()); !encoding.empty()) {
            const std::string_view compression = trimmed(data.attribute("compression").value());
            requireAt(node, decodeTiles(node.text().get(), encoding, compression, palette_, block));
        } else {
            std::vector<std::uint32_t> gids;
            for (const pugi::xml_node tile : node.children("tile"))
                gids.push_back(tile.attribute("gid").as_uint());
            requireAt(node, palette_.append(gids, block));
        }
        requireAt(node, checkFull(block));
        if (infinite_) extend(block);
        if (map_.layout.orientation == TileLayout::Orientation::Staggered) turnLastBlock(node);
        Block& placed = level_.layers.back().blocks.back();
        placed.origin = placed.origin + map_.shift;
    }

    /// Replaces a block of staggered diamonds with the square grid that they form.
    void turnLastBlock(pugi::xml_node node) {
        std::vector<Block>& blocks = level_.layers.back().blocks;
        const Block saved = std::move(blocks.back());
        blocks.pop_back();
        const Rect area = map_.layout.cellsOf(Rect::at(saved.origin, saved.size));
        Block& turned = *requireAt(node, level_.addBlock(area.origin(), area.width, area.height));
        constexpr std::array<std::uint32_t, 1> noTile{};
        requireAt(node, palette_.append(noTile, turned));
        const SwatchId empty = turned.cells.front();
        turned.cells.resize(area.size().area(), empty);
        auto id = saved.cells.begin();
        for (int y = 0; y < saved.size.height; ++y)
            for (int x = 0; x < saved.size.width; ++x) {
                const Cell cell = map_.layout.cellOf(saved.origin + Cell{x, y}) - area.origin();
                turned.cells[std::size_t{1} * cell.y * area.width + cell.x] = *id++;
            }
    }

    /// As in Tiled, an infinite map covers the squares of 16 that hold a tile, whatever chunks it was saved in.
    void extend(const Block& block) {
        constexpr int square = 16;
        const auto holdsTile = [this](SwatchId id) { return !level_.swatches[id].empty; };
        const auto add = [&](std::ptrdiff_t x, int y) {
            const Cell cell = block.origin + Cell{static_cast<int>(x), y};
            extent_ = extent_.united({cell.x & -square, cell.y & -square, square, square});
        };
        for (int y = 0; y < block.size.height; ++y) {
            const auto row = std::span(block.cells).subspan(std::size_t{1} * y * block.size.width, block.size.width);
            const auto first = std::ranges::find_if(row, holdsTile);
            if (first == row.end()) continue;
            add(first - row.begin(), y);
            add(row.rend() - std::find_if(row.rbegin(), row.rend(), holdsTile) - 1, y);
        }
    }

    const TiledMap& map_;
    TiledParts& parts_;
    Palette& palette_;
    Level& level_;
    Size size_;
    bool infinite_ = false;
    Rect extent_; ///< Of an infinite map's tiles so far.
    std::vector<Repeat> repeats_;
};

/// The level's cells for these columns and rows of a map, as one rectangle, or as one for each row of turned diamonds.
std::vector<Rect> areasOf(Rect saved, const TiledMap& map) {
    const Rect cells = map.layout.cellsOf(saved);
    std::vector<Rect> areas{cells};
    if (map.layout.orientation == TileLayout::Orientation::Staggered) {
        areas.assign(cells.height, {});
        const auto add = [&](Cell tile) {
            const Cell cell = map.layout.cellOf(saved.clamp(tile));
            areas[cell.y - cells.y] = areas[cell.y - cells.y].united(Rect::at(cell, {1, 1}));
        };
        // Each row begins and ends on the rim.
        for (int x = saved.x; x < saved.right(); ++x)
            for (const int y : {saved.y, saved.bottom()})
                add({x, y});
        for (int y = saved.y; y < saved.bottom(); ++y)
            for (const int x : {saved.x, saved.right()})
                add({x, y});
    }
    for (Rect& area : areas)
        area = Rect::at(area.origin() + map.shift, area.size());
    return areas;
}

} // namespace

Status TiledReader::read(std::string_view text, const std::string& path, Vec2 position) {
    TiledDocument document;
    if (auto loaded = document.load(text, "map"); !loaded) return loaded;
    try {
        const pugi::xml_node node = document.root();
        const TiledMap map = place(node, path, position);
        const Rect saved = MapLayersReader(map, parts_, paletteFor(map), level_).read(node);
        Rect whole;
        for (const Rect area : areasOf(saved, map)) {
            whole = whole.united(area);
            level_.areas.push_back(area);
            level_.bounds = level_.bounds.united(area);
        }
        if (!path.empty()) level_.maps.emplace_back(path, whole);
        requireAt(node, checkMapSize(level_.bounds.width, level_.bounds.height));
        return {};
    } catch (const TiledError& error) {
        return document.errorAt(error.node, error.message);
    }
}

void TiledReader::finish() {
    parts_.finish();
    if (level_.areas.size() == 1) level_.areas.clear();
    const auto label = [&](std::string_view selector, const char* text) {
        if (const auto id = level_.findFeature(std::string(selector))) level_.features[*id].label = text;
    };
    level_.feature(std::string(emptyCells));
    label(emptyCells, "no tile in any layer");
    label(shapedTiles, "the collision shapes of tiles");
    label(closedSides, "the sides by which tiles cannot be entered");
    if (first_->orientation == TileLayout::Orientation::Staggered)
        level_.notes.emplace_back("Its staggered diamonds are turned into a square grid, so that each has its true "
                                  "neighbours. The cells outside them are blocked.");
    if (!snapped_.empty()) level_.notes.push_back(concat("Moved to the nearest whole cell: ", listSome(snapped_), '.'));
}

TiledMap TiledReader::place(pugi::xml_node node, const std::string& path, Vec2 position) {
    TiledMap map{.layout = TileLayout(node), .folder = folderOf(path), .idPrefix = path.empty() ? "" : path + ':'};
    const TileLayout& layout = map.layout;
    if (!first_) {
        first_ = layout;
        level_.cellShape = layout.shape;
        level_.art.toPixels = layout.toPixels;
        if (const auto background = colourOf(node, "backgroundcolor")) level_.art.background = background->rgb;
        // Tiled heeds the order only where cells are rectangles.
        const std::string_view order = trimmed(node.attribute("renderorder").value());
        const bool ordered = !layout.hasDiamonds() && layout.shape.hasDiagonals();
        level_.art.drawsLeftwards = ordered && order.starts_with("left");
        level_.art.drawsUpwards = ordered && order.ends_with("up");
        // The first map of a world sets the grid, wherever it lies.
        const Vec2 centre = level_.centreOf({});
        const Vec2 corner = layout.toPixels(centre) + position;
        Cell nearest = level_.cellAt(inverseOf(layout.toPixels)(corner));
        if (!layout.shape.hasDiagonals()) nearest = {nearest.x & ~1, nearest.y & ~1};
        level_.art.toPixels.origin = layout.toPixels.origin + corner - layout.toPixels(level_.centreOf(nearest));
    }
    const Vec2 drift = layout.toPixels({1, 1}) - layout.toPixels({}) - first_->toPixels({1, 1}) + first_->toPixels({});
    if (layout.orientation != first_->orientation || layout.tile.x != first_->tile.x ||
        layout.tile.y != first_->tile.y || std::abs(drift.x) + std::abs(drift.y) > 1e-6)
        throw TiledError{node, "its orientation or its tile size differs from that of the world's first map"};

    const Vec2 ownCentre = layout.toPixels(level_.centreOf({}));
    map.shift = level_.cellAt(inverseOf(level_.art.toPixels)(ownCentre + position));
    map.pixelShift = level_.art.toPixels(level_.centreOf(map.shift)) - ownCentre;
    if (level_.cellShape.seenFrom(map.shift) != layout.shape)
        throw TiledError{node, "its hexagons do not line up with those of the world's first map"};
    if (const Vec2 moved = map.pixelShift - position; std::abs(moved.x) + std::abs(moved.y) > 0.5)
        snapped_.push_back(path);
    map.tilesets = parts_.tilesetsOf(node, map.folder);
    return map;
}

Palette& TiledReader::paletteFor(const TiledMap& map) {
    const auto describe = [this, tilesets = map.tilesets](std::uint32_t gid) {
        return parts_.describe(tilesets.find(gid), *first_);
    };
    return palettes_.try_emplace(map.tilesets.byFirstTile, level_, describe).first->second;
}

Status readTiled(std::string_view text, Level& level, const LevelFolder& folder) {
    TiledReader reader(level, folder);
    if (auto read = reader.read(text); !read) return read;
    reader.finish();
    return {};
}

} // namespace gridwright::levels
