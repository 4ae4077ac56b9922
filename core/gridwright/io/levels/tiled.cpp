#include <gridwright/io/levels/readers.h>

#include <gridwright/base/portable_math.h>
#include <gridwright/base/text.h>
#include <gridwright/io/levels/hex_tiles.h>
#include <gridwright/io/levels/mapping.h>
#include <gridwright/io/levels/tile_data.h>
#include <gridwright/io/levels/tilesets.h>
#include <gridwright/io/levels/wall_names.h>
#include <gridwright/io/lines.h>

#include <cmath>
#include <numbers>

namespace gridwright::levels {
namespace {

constexpr int maxGroupDepth = 40;

/// What a layer inherits from the groups that hold it.
struct Nesting {
    int depth = 0;
    std::string path;
    Vec2 offset; ///< In pixels.
    FeatureIds features;
};

Points pointsOf(pugi::xml_node node) {
    Points points;
    for (const std::string_view pair : splitFields(node.attribute("points").value(), " ")) {
        const std::size_t comma = pair.find(',');
        const auto x = parseNumber<double>(pair.substr(0, comma));
        const auto y = parseNumber<double>(pair.substr(comma + 1));
        if (!x || !y || !(std::abs(*x) + std::abs(*y) <= maxSourceCoordinate))
            throw TiledError{node, concat("a ", node.name(), " has the point \"", pair, "\", which is not x,y")};
        points.push_back({*x, *y});
    }
    return points;
}

/// The unit vector at that angle. Right angles give exact zeros, so that a turned rectangle keeps its cells.
Vec2 directionOf(double degrees) {
    const double radians = degrees * (std::numbers::pi / 180);
    const auto snap = [](double value) { return std::abs(value) <= 1e-12 ? 0 : value; };
    return {snap(portable::cos(radians)), snap(portable::sin(radians))};
}

Points outlineOf(const Box& box, bool ellipse) {
    const auto [corner, size] = box;
    if (!ellipse) return {corner, corner + Vec2{size.x, 0}, corner + size, corner + Vec2{0, size.y}};
    constexpr int corners = 48;
    Points points;
    for (int i = 0; i < corners; ++i) {
        const double angle = 2 * std::numbers::pi * i / corners;
        points.push_back(box.centre() + Vec2{portable::cos(angle) * size.x, portable::sin(angle) * size.y} / 2);
    }
    return points;
}

class MapReader {
public:
    MapReader(pugi::xml_node map, Level& level, const FileReader& reader)
        : map_(map), level_(level), readFile_(reader), tilesets_(map, level, reader),
          palette_(level, [this](std::uint32_t gid) { return tilesets_.describe(gid); }) {}

    void read() {
        const std::string_view orientation = trimmed(map_.attribute("orientation").as_string("orthogonal"));
        isometric_ = equalIgnoringCase(orientation, "isometric");
        const bool hexagonal = equalIgnoringCase(orientation, "hexagonal");
        if (!isometric_ && !hexagonal && !equalIgnoringCase(orientation, "orthogonal") &&
            !equalIgnoringCase(orientation, "oblique"))
            throw TiledError{
                map_, concat(orientation, " maps cannot be opened; orthogonal, isometric and hexagonal maps can")};
        // On an isometric map, objects are measured in tile heights along both axes.
        tile_.y = wholeOf(map_, "tileheight", 1);
        tile_.x = isometric_ ? tile_.y : wholeOf(map_, "tilewidth", 1);
        if (hexagonal) readHexagons();
        infinite_ = map_.attribute("infinite").as_bool();
        const int least = infinite_ ? 0 : 1;
        level_.bounds = {0, 0, wholeOf(map_, "width", least), wholeOf(map_, "height", least)};
        if (!infinite_) require(map_, checkMapSize(level_.bounds.width, level_.bounds.height));

        readLayers(map_, {});
        if (infinite_ && !extent_.empty()) level_.bounds = extent_;
        require(map_, checkMapSize(level_.bounds.width, level_.bounds.height));
        const int empty = level_.feature(std::string(emptyCells));
        level_.features[empty].label = "no tile in any layer";
    }

private:
    template <typename T>
    static T require(pugi::xml_node node, Result<T> result) {
        if (!result) throw TiledError{node, result.error().message};
        return *std::move(result);
    }

    void readHexagons() {
        const auto choice = [&](const char* name, const std::array<std::string_view, 2>& names) {
            const std::string_view text = trimmed(map_.attribute(name).value());
            if (const auto index = text.empty() ? 0 : parseEnum<int>(names, text)) return *index;
            throw TiledError{map_, concat("the map's ", name, " must be ", listChoices(names), ", not \"", text, '"')};
        };
        using Kind = gridwright::Shape::Kind;
        level_.cellShape = {choice("staggeraxis", {"y", "x"}) == 0 ? Kind::HexRows : Kind::HexColumns,
                            static_cast<gridwright::Shape::Stagger>(choice("staggerindex", staggerNames))};
        hexagons_ = HexTiles{level_.cellShape, tile_, static_cast<double>(wholeOf(map_, "hexsidelength", 0, 0))};
        tile_ = hexagons_->pitch();
    }

    /// The middle of the tile that a point is in, both measured in tiles.
    Vec2 onItsTile(Vec2 point) const {
        if (!hexagons_) return point;
        return toVec2(hexagons_->cellAt({point.x * tile_.x, point.y * tile_.y})) + Vec2{0.5, 0.5};
    }

    void readLayers(pugi::xml_node group, const Nesting& outer) {
        if (outer.depth > maxGroupDepth) throw TiledError{group, concat("groups nest over ", maxGroupDepth, " deep")};
        for (const pugi::xml_node node : group.children()) {
            const std::string_view kind = node.name();
            if (kind != "group" && kind != "layer" && kind != "objectgroup") continue;
            const Nesting nesting = enter(node, outer);
            if (kind == "group") {
                readLayers(node, nesting);
                continue;
            }
            require(node, level_.addLayer(nesting.features));
            try {
                if (kind == "layer") readTiles(node, nesting.offset);
                for (const pugi::xml_node object : node.children("object"))
                    readObject(object, nesting.offset);
            } catch (TiledError& error) {
                error.message = concat("layer \"", nesting.path, "\": ", error.message);
                throw;
            }
        }
    }

    Nesting enter(pugi::xml_node node, Nesting nesting) {
        const std::string name(trimmed(node.attribute("name").value()));
        const auto add = [&](int id) {
            if (std::ranges::count(nesting.features, id) == 0) nesting.features.push_back(id);
        };
        nesting.path += nesting.depth++ == 0 ? name : '/' + name;
        // An isometric layer's offset is how high it is drawn, and not where it stands.
        if (!isometric_)
            nesting.offset = nesting.offset + Vec2{numberOf(node, "offsetx", 0), numberOf(node, "offsety", 0)};
        const bool repeated = level_.findFeature("layer=" + name).has_value();
        add(level_.feature("layer=" + name));
        add(level_.feature("layer=" + nesting.path, repeated));
        std::ranges::for_each(readProperties(node, level_), add);
        if (namesWalls(name)) level_.addFileRule("layer=" + name);
        return nesting;
    }

    void readTiles(pugi::xml_node layer, Vec2 offset) {
        const pugi::xml_node data = layer.child("data");
        const auto tiles = [](double pixels, double side) {
            return static_cast<int>(std::clamp<double>(std::round(pixels / side), -maxMapSide, maxMapSide));
        };
        const Cell shift{tiles(offset.x, tile_.x), tiles(offset.y, tile_.y)};
        for (const pugi::xml_node chunk : data.children("chunk")) {
            const Cell origin{wholeOf(chunk, "x", -maxSourceCoordinate), wholeOf(chunk, "y", -maxSourceCoordinate)};
            readBlock(chunk, data, Rect::at(origin + shift, {wholeOf(chunk, "width", 1), wholeOf(chunk, "height", 1)}));
        }
        if (data.child("chunk") || (trimmed(data.text().get()).empty() && !data.child("tile"))) return;
        const Size size{wholeOf(layer, "width", 1, level_.bounds.width),
                        wholeOf(layer, "height", 1, level_.bounds.height)};
        readBlock(data, data, Rect::at(shift, size));
    }

    void readBlock(pugi::xml_node node, pugi::xml_node data, Rect area) {
        Block& block = *require(node, level_.addBlock(area.origin(), area.width, area.height));
        if (const std::string_view encoding = trimmed(data.attribute("encoding").value()); !encoding.empty()) {
            const std::string_view compression = trimmed(data.attribute("compression").value());
            require(node, decodeTiles(node.text().get(), encoding, compression, palette_, block));
        } else {
            std::vector<std::uint32_t> gids;
            for (const pugi::xml_node tile : node.children("tile"))
                gids.push_back(tile.attribute("gid").as_uint());
            require(node, palette_.append(gids, block));
        }
        require(node, checkFull(block));
        if (infinite_) extend(block);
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

    /// Gives the object whatever it lacks and its template has.
    void applyTemplate(pugi::xml_node object) {
        const std::string file = object.attribute("template").value();
        if (file.empty()) return;
        const auto [entry, added] = templates_.try_emplace(file);
        if (added) loadPart(entry->second, level_, readFile_, file, "template");
        const pugi::xml_node model = entry->second.root().child("object");
        for (const pugi::xml_attribute attribute : model.attributes())
            if (!object.attribute(attribute.name())) object.append_copy(attribute);
        for (const char* shape : {"ellipse", "polygon", "polyline", "text"})
            if (!object.child(shape)) object.append_copy(model.child(shape));
    }

    void readObject(pugi::xml_node object, Vec2 offset) {
        applyTemplate(object);
        Box box{.size = {numberOf(object, "width", 0), numberOf(object, "height", 0)}};
        if (const std::uint32_t gid = object.attribute("gid").as_uint()) {
            const Vec2 anchor = tilesets_.anchorOf(gid, isometric_);
            if (box.size.x <= 0 || box.size.y <= 0 || isometric_) box.size = tile_;
            // An upright picture on an isometric map stands on the cell that is just above its foot.
            box.origin = {-box.size.x * (isometric_ ? anchor.y : anchor.x), -box.size.y * anchor.y};
        }
        const pugi::xml_node line = object.child("polyline");
        const pugi::xml_node corners = line ? line : object.child("polygon");
        Shape shape{corners ? pointsOf(corners) : outlineOf(box, !object.child("ellipse").empty()), !line};
        if (shape.points.empty()) return;

        const Vec2 position = offset + Vec2{numberOf(object, "x", 0), numberOf(object, "y", 0)};
        const Vec2 xAxis = directionOf(numberOf(object, "rotation", 0));
        for (Vec2& point : shape.points) {
            const Vec2 placed = xAxis * point.x + Vec2{-xAxis.y, xAxis.x} * point.y + position;
            point = {placed.x / tile_.x, placed.y / tile_.y};
        }

        if (const std::string_view name = trimmed(object.attribute("name").value()); !name.empty())
            level_.objects.push_back(
                {std::string(name), onItsTile(line ? shape.points[0] : Box::around(shape.points).centre())});
        if (object.child("text")) return;
        if (!classOf(object).empty()) shape.features.push_back(level_.feature(concat("class=", classOf(object))));
        level_.layers.back().shapes.push_back(std::move(shape));
    }

    pugi::xml_node map_;
    Level& level_;
    const FileReader& readFile_;
    Tilesets tilesets_;
    Palette palette_;
    std::map<std::string, TiledDocument> templates_;
    bool isometric_ = false;
    bool infinite_ = false;
    std::optional<HexTiles> hexagons_;
    Vec2 tile_;   ///< The pixels from one column and one row to the next.
    Rect extent_; ///< Of an infinite map's tiles so far.
};

} // namespace

Status readTiled(std::string_view text, Level& level, const FileReader& read) {
    TiledDocument document;
    if (auto loaded = document.load(text, "map"); !loaded) return loaded;
    try {
        MapReader(document.root(), level, read).read();
        return {};
    } catch (const TiledError& error) {
        return document.errorAt(error.node, error.message);
    }
}

} // namespace gridwright::levels
