#include "app/files/writers.h"

#include "app/files/images.h"
#include <gridwright/io/levels/hex_tiles.h>
#include <gridwright/io/levels/tilesets.h>

#include <gridwright/base/text.h>

#include <QBuffer>
#include <QColor>
#include <QImage>
#include <QtEndian>

#include <sstream>

namespace gridwright {
namespace {

/// The tiles of an exported Tiled map, in pixels.
class Tiles {
public:
    explicit Tiles(Shape shape) {
        if (shape.hasDiagonals()) return;
        hexagons_ = {shape, {28, 32}, 16};
        if (!hexagons_->inRows()) std::swap(hexagons_->size.x, hexagons_->size.y);
    }

    const std::optional<levels::HexTiles>& hexagons() const { return hexagons_; }
    int width() const { return hexagons_ ? static_cast<int>(hexagons_->size.x) : squareSide; }
    int height() const { return hexagons_ ? static_cast<int>(hexagons_->size.y) : squareSide; }

    Cell centreOf(Cell cell) const {
        if (!hexagons_) return cell * squareSide + Cell{squareSide / 2, squareSide / 2};
        const auto [x, y] = hexagons_->centreOf(cell);
        return {static_cast<int>(x), static_cast<int>(y)};
    }

    QImage picture(Colour colour) const {
        QImage image(width(), height(), hexagons_ ? QImage::Format_ARGB32 : QImage::Format_RGB32);
        image.fill(QColor(colour));
        if (!hexagons_) return image;
        const levels::Vec2 corner = hexagons_->centreOf({}) - hexagons_->size / 2;
        for (int y = 0; y < height(); ++y)
            for (int x = 0; x < width(); ++x)
                if (hexagons_->cellAt(corner + levels::Vec2{x + 0.5, y + 0.5}) != Cell{}) image.setPixel(x, y, 0);
        return image;
    }

private:
    static constexpr int squareSide = 16;
    std::optional<levels::HexTiles> hexagons_;
};

QByteArray encodePng(QImage image) {
    // By default it is the screen's, and the same map would give other bytes on another.
    constexpr int dotsPerMeter = 3937;
    image.setDotsPerMeterX(dotsPerMeter);
    image.setDotsPerMeterY(dotsPerMeter);
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    image.save(&buffer, "png");
    return buffer.data();
}

/// XML cannot hold control characters, even escaped.
pugi::xml_node element(pugi::xml_node parent, const char* name,
                       std::initializer_list<std::pair<const char*, std::string>> attributes = {}) {
    pugi::xml_node node = parent.append_child(name);
    for (auto [key, value] : attributes) {
        std::ranges::replace_if(
            value, [](unsigned char c) { return c < ' '; }, ' ');
        node.append_attribute(key) = value.c_str();
    }
    return node;
}

void writeTile(pugi::xml_node tileset, std::uint32_t id, const Terrain& terrain, const Tiles& tiles) {
    const pugi::xml_node tile = element(tileset, "tile", {{"id", concat(id)}, {"type", terrain.name}});
    const pugi::xml_node properties = element(tile, "properties");
    element(properties, "property",
            {{"name", "collides"}, {"type", "bool"}, {"value", terrain.blocked() ? "true" : "false"}});
    for (const auto& [name, value] : {std::pair{levels::colourProperty, colourToString(terrain.colour)},
                                      {levels::costProperty, costToString(terrain.cost)},
                                      {levels::symbolProperty, std::string(1, static_cast<char>(terrain.id))}})
        element(properties, "property", {{"name", name}, {"value", value}});
    const QImage picture = tiles.picture(terrain.colour);
    const pugi::xml_node image = element(
        tile, "image", {{"format", "png"}, {"width", concat(tiles.width())}, {"height", concat(tiles.height())}});
    element(image, "data", {{"encoding", "base64"}}).text() = encodePng(picture).toBase64().constData();
}

/// As base64 with zlib.
QByteArray encodeTiles(const Grid& grid, const PerTerrain<std::uint32_t>& tiles) {
    constexpr int level = 3;      // Higher levels are much slower on tiles.
    constexpr int sizePrefix = 4; // qCompress puts this before the zlib stream.
    std::vector<std::uint32_t> values;
    values.reserve(grid.size().area());
    std::vector<TerrainId> row(grid.size().width);
    for (int y = 0; y < grid.size().height; ++y) {
        grid.readRow({0, y}, row);
        for (const TerrainId terrain : row)
            values.push_back(qToLittleEndian(tiles[terrain]));
    }
    const QByteArray packed = qCompress(reinterpret_cast<const uchar*>(values.data()), std::ssize(values) * 4, level);
    return packed.sliced(sizePrefix).toBase64();
}

/// With the first query's ends as "start" and "goal", which is how importing finds them.
Markers markersWithEnds(const Scenario& scenario) {
    Markers markers = *scenario.map.markers;
    const Query& query = scenario.paths.queries.front();
    for (const auto& [name, cell] : {std::pair{"start", query.start}, {"goal", query.goal}}) {
        if (!cell) continue;
        if (const Marker* own = scenario.map.findMarker(name))
            markers[own - scenario.map.markers->data()].cell = *cell;
        else
            markers.push_back({name, *cell});
    }
    return markers;
}

} // namespace

Export writeTmx(const Scenario& scenario) {
    const Map& map = scenario.map;
    const Markers markers = markersWithEnds(scenario);
    const std::string width = concat(map.grid.size().width);
    const std::string height = concat(map.grid.size().height);
    const Tiles tiles(map.shape);
    pugi::xml_document document;
    element(document.root(), "map",
            {{"version", "1.8"},
             {"orientation", tiles.hexagons() ? "hexagonal" : "orthogonal"},
             {"renderorder", "right-down"},
             {"width", width},
             {"height", height},
             {"tilewidth", concat(tiles.width())},
             {"tileheight", concat(tiles.height())},
             {"infinite", "0"},
             {"nextlayerid", "3"},
             {"nextobjectid", concat(markers.size() + 1)}});
    pugi::xml_node root = document.document_element();
    if (const auto& hexagons = tiles.hexagons()) {
        root.append_attribute("hexsidelength") = static_cast<int>(hexagons->side);
        root.append_attribute("staggeraxis") = hexagons->inRows() ? "y" : "x";
        root.append_attribute("staggerindex") = std::string(staggerNames[static_cast<int>(map.shape.stagger)]).c_str();
    }
    const pugi::xml_node tileset = element(root, "tileset",
                                           {{"firstgid", "1"},
                                            {"name", "Terrains"},
                                            {"tilewidth", concat(tiles.width())},
                                            {"tileheight", concat(tiles.height())},
                                            {"tilecount", concat(map.terrains.size())},
                                            {"columns", "0"}});
    PerTerrain<std::uint32_t> gids{};
    for (std::uint32_t id = 0; id < map.terrains.size(); ++id) {
        writeTile(tileset, id, map.terrains[id], tiles);
        gids[map.terrains[id].id] = id + 1;
    }
    const pugi::xml_node layer =
        element(root, "layer", {{"id", "1"}, {"name", "Terrain"}, {"width", width}, {"height", height}});
    element(layer, "data", {{"encoding", "base64"}, {"compression", "zlib"}}).text() =
        encodeTiles(map.grid, gids).constData();

    const pugi::xml_node objects = element(root, "objectgroup", {{"id", "2"}, {"name", "Markers"}});
    int id = 0;
    for (const auto& [name, cell] : markers)
        element(objects, "object",
                {{"id", concat(++id)},
                 {"name", name},
                 {"x", concat(tiles.centreOf(cell).x)},
                 {"y", concat(tiles.centreOf(cell).y)}})
            .append_child("point");

    std::ostringstream text;
    document.save(text, " ");
    Scenario rest = scenario;
    rest.map.markers = {};
    rest.map.shape = {};
    return {std::move(text).str(), lossesBeyondTheMap(rest)};
}

Export writePng(const Scenario& scenario) {
    const Map& map = scenario.map;
    Scenario rest = scenario;
    rest.map.shape = {};
    Export result{.losses = lossesOfBareCells(rest)};
    const Terrains plain = defaultTerrains();
    QList<QRgb> colours;
    PerTerrain<uchar> indices{};
    for (const Terrain& terrain : map.terrainsInUse()) {
        Colour colour = terrain.colour;
        if (const bool dark = brightnessOf(colour) < Mapping{}.threshold; dark != terrain.blocked())
            colour = (colour >> 1 & 0x7f7f7f) | (dark ? 0x808080 : 0); // Halfway to white or to black.
        indices[terrain.id] = static_cast<uchar>(colours.size());
        colours << QColor(colour).rgb();
        if (terrain != plain[0] && terrain != plain[1])
            result.losses.push_back(
                concat("the name and cost of ", terrain.name, ", which becomes the colour ", colourToString(colour)));
    }
    const Size size = map.grid.size();
    QImage image(size.width, size.height, QImage::Format_Indexed8);
    image.setColorTable(colours);
    noteShape(image, map.shape);
    for (int y = 0; y < size.height; ++y) {
        const std::span row(image.scanLine(y), size.width);
        map.grid.readRow({0, y}, row);
        std::ranges::transform(row, row.begin(), [&](TerrainId id) { return indices[id]; });
    }
    result.bytes = encodePng(std::move(image)).toStdString();
    return result;
}

bool isExportedPng(std::string_view bytes) {
    const QImage image = QImage::fromData(bytes, "png");
    return image.format() == QImage::Format_Indexed8 && encodePng(image).toStdString() == bytes;
}

} // namespace gridwright
