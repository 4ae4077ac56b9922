#include "app/files/import/tiled.h"

#include "app/files/import/mapping.h"
#include "app/files/import/tile_data.h"
#include "app/files/import/tilesets.h"
#include "app/files/import/wall_names.h"

#include <gridwright/base/text.h>
#include <gridwright/io/lines.h>

#include <QTransform>

#include <cmath>
#include <numbers>

namespace gridwright {
namespace {

constexpr int maxGroupDepth = 40;

/// What a layer takes from the groups round it.
struct Nesting {
    int depth = 0;
    std::string path;
    QPointF offset; ///< In pixels.
    FeatureIds features;
};

QPolygonF pointsOf(pugi::xml_node node) {
    QPolygonF points;
    for (const std::string_view pair : splitFields(node.attribute("points").value(), " ")) {
        const std::size_t comma = pair.find(',');
        const auto x = parseNumber<double>(pair.substr(0, comma));
        const auto y = parseNumber<double>(pair.substr(comma + 1));
        if (!x || !y || !(std::abs(*x) + std::abs(*y) <= maxSourceCoordinate))
            throw TiledFault{node, concat("a ", node.name(), " has the point \"", pair, "\", which is not x,y")};
        points << QPointF(*x, *y);
    }
    return points;
}

QPolygonF outlineOf(const QRectF& box, bool ellipse) {
    if (!ellipse) return QList{box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()};
    constexpr int corners = 48;
    QPolygonF points;
    for (int i = 0; i < corners; ++i) {
        const double angle = 2 * std::numbers::pi * i / corners;
        points << box.center() + QPointF(std::cos(angle) * box.width(), std::sin(angle) * box.height()) / 2;
    }
    return points;
}

class MapReader {
public:
    MapReader(pugi::xml_node map, Level& level)
        : map_(map), level_(level), tilesets_(map, level),
          palette_(level, [this](std::uint32_t gid) { return tilesets_.describe(gid); }) {}

    void read() {
        const std::string_view orientation = trimmed(map_.attribute("orientation").as_string("orthogonal"));
        isometric_ = equalIgnoringCase(orientation, "isometric");
        if (!isometric_ && !equalIgnoringCase(orientation, "orthogonal") && !equalIgnoringCase(orientation, "oblique"))
            throw TiledFault{map_, concat(orientation, " maps cannot be opened, since their cells do not form a square "
                                                       "grid; orthogonal and isometric maps can")};
        // On an isometric map, objects are measured in tile heights along both axes.
        tile_.setHeight(wholeOf(map_, "tileheight", 1));
        tile_.setWidth(isometric_ ? tile_.height() : wholeOf(map_, "tilewidth", 1));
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
        if (!result) throw TiledFault{node, result.error().message};
        return *std::move(result);
    }

    void readLayers(pugi::xml_node group, const Nesting& outer) {
        if (outer.depth > maxGroupDepth) throw TiledFault{group, concat("groups nest over ", maxGroupDepth, " deep")};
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
            } catch (TiledFault& fault) {
                fault.message = concat("layer \"", nesting.path, "\": ", fault.message);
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
        if (!isometric_) nesting.offset += {numberOf(node, "offsetx", 0), numberOf(node, "offsety", 0)};
        const bool repeated = level_.findFeature("layer=" + name).has_value();
        add(level_.feature("layer=" + name));
        add(level_.feature("layer=" + nesting.path, repeated));
        std::ranges::for_each(readProperties(node, level_), add);
        if (namesWalls(name)) level_.state("layer=" + name);
        return nesting;
    }

    void readTiles(pugi::xml_node layer, QPointF offset) {
        const pugi::xml_node data = layer.child("data");
        const auto tiles = [](double pixels, double side) {
            return static_cast<int>(std::clamp<double>(std::round(pixels / side), -maxMapSide, maxMapSide));
        };
        const Cell shift{tiles(offset.x(), tile_.width()), tiles(offset.y(), tile_.height())};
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
        if (added) loadPart(entry->second, level_, file, "template");
        const pugi::xml_node model = entry->second.root().child("object");
        for (const pugi::xml_attribute attribute : model.attributes())
            if (!object.attribute(attribute.name())) object.append_copy(attribute);
        for (const char* shape : {"ellipse", "polygon", "polyline", "text"})
            if (!object.child(shape)) object.append_copy(model.child(shape));
    }

    void readObject(pugi::xml_node object, QPointF offset) {
        applyTemplate(object);
        QRectF box(0, 0, numberOf(object, "width", 0), numberOf(object, "height", 0));
        if (const std::uint32_t gid = object.attribute("gid").as_uint()) {
            const QPointF anchor = tilesets_.anchorOf(gid, isometric_);
            if (box.isEmpty() || isometric_) box.setSize(tile_);
            // An upright picture on an isometric map stands on the cell that is just above its foot.
            box.translate(-box.width() * (isometric_ ? anchor.y() : anchor.x()), -box.height() * anchor.y());
        }
        const pugi::xml_node line = object.child("polyline");
        const pugi::xml_node corners = line ? line : object.child("polygon");
        Shape shape{corners ? pointsOf(corners) : outlineOf(box, !object.child("ellipse").empty()), !line};
        if (shape.points.isEmpty()) return;

        QTransform placing;
        placing.translate(offset.x() + numberOf(object, "x", 0), offset.y() + numberOf(object, "y", 0));
        shape.points = placing.rotate(numberOf(object, "rotation", 0)).map(shape.points);
        for (QPointF& point : shape.points)
            point = {point.x() / tile_.width(), point.y() / tile_.height()};

        if (const std::string_view name = trimmed(object.attribute("name").value()); !name.empty())
            level_.places.push_back({std::string(name), line ? shape.points[0] : shape.points.boundingRect().center()});
        if (object.child("text")) return;
        if (!classOf(object).empty()) shape.features.push_back(level_.feature(concat("class=", classOf(object))));
        level_.layers.back().shapes.push_back(std::move(shape));
    }

    pugi::xml_node map_;
    Level& level_;
    Tilesets tilesets_;
    Palette palette_;
    std::map<std::string, TiledDocument> templates_;
    bool isometric_ = false;
    bool infinite_ = false;
    QSizeF tile_;
    Rect extent_; ///< Of an infinite map's tiles so far.
};

} // namespace

Status readTiled(std::string_view text, Level& level) {
    TiledDocument document;
    if (auto loaded = document.load(text, "map"); !loaded) return loaded;
    try {
        MapReader(document.root(), level).read();
        return {};
    } catch (const TiledFault& fault) {
        return document.errorAt(fault.node, fault.message);
    }
}

} // namespace gridwright
