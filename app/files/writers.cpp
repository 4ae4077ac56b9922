#include "app/files/writers.h"

#include "app/files/images.h"
#include <gridwright/io/levels/tilesets.h>

#include <gridwright/base/text.h>

#include <QBuffer>
#include <QColor>
#include <QImage>
#include <QtEndian>

#include <sstream>

namespace gridwright {
namespace {

constexpr int tileSide = 16;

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

void writeTile(pugi::xml_node tileset, std::uint32_t id, const Terrain& terrain) {
    const pugi::xml_node tile = element(tileset, "tile", {{"id", concat(id)}, {"type", terrain.name}});
    const pugi::xml_node properties = element(tile, "properties");
    element(properties, "property",
            {{"name", "collides"}, {"type", "bool"}, {"value", terrain.blocked() ? "true" : "false"}});
    for (const auto& [name, value] : {std::pair{levels::colourProperty, colourToString(terrain.colour)},
                                      {levels::costProperty, costToString(terrain.cost)},
                                      {levels::symbolProperty, std::string(1, static_cast<char>(terrain.id))}})
        element(properties, "property", {{"name", name}, {"value", value}});
    QImage picture(tileSide, tileSide, QImage::Format_RGB32);
    picture.fill(QColor(terrain.colour));
    const pugi::xml_node image =
        element(tile, "image", {{"format", "png"}, {"width", concat(tileSide)}, {"height", concat(tileSide)}});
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
    const std::string side = concat(tileSide);
    pugi::xml_document document;
    element(document.root(), "map",
            {{"version", "1.8"},
             {"orientation", "orthogonal"},
             {"renderorder", "right-down"},
             {"width", width},
             {"height", height},
             {"tilewidth", side},
             {"tileheight", side},
             {"infinite", "0"},
             {"nextlayerid", "3"},
             {"nextobjectid", concat(markers.size() + 1)}});
    const pugi::xml_node root = document.document_element();
    const pugi::xml_node tileset = element(root, "tileset",
                                           {{"firstgid", "1"},
                                            {"name", "Terrains"},
                                            {"tilewidth", side},
                                            {"tileheight", side},
                                            {"tilecount", concat(map.terrains.size())},
                                            {"columns", "0"}});
    PerTerrain<std::uint32_t> gids{};
    for (std::uint32_t id = 0; id < map.terrains.size(); ++id) {
        writeTile(tileset, id, map.terrains[id]);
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
                 {"x", concat(cell.x * tileSide + tileSide / 2)},
                 {"y", concat(cell.y * tileSide + tileSide / 2)}})
            .append_child("point");

    std::ostringstream text;
    document.save(text, " ");
    Scenario rest = scenario;
    rest.map.markers = {};
    return {std::move(text).str(), lossesBeyondTheMap(rest)};
}

Export writePng(const Scenario& scenario) {
    const Map& map = scenario.map;
    Export result{.losses = lossesOfBareCells(scenario)};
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
