#include "app/files/writers.h"

#include "app/files/images.h"
#include "app/files/tmx_objects.h"

#include <gridwright/base/text.h>
#include <gridwright/io/levels/tilesets.h>

#include <QBuffer>
#include <QColor>
#include <QFileInfo>
#include <QImage>
#include <QImageReader>
#include <QtEndian>

#include <sstream>

namespace gridwright {
namespace {

QImage tilePicture(const TmxTiles& tiles, Colour colour) {
    const auto& hexagons = tiles.hexagons();
    QImage image(tiles.width(), tiles.height(), hexagons ? QImage::Format_ARGB32 : QImage::Format_RGB32);
    image.fill(QColor(colour));
    if (!hexagons) return image;
    const levels::Vec2 corner = hexagons->centreOf({}) - hexagons->size / 2;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            if (hexagons->cellAt(corner + levels::Vec2{x + 0.5, y + 0.5}) != Cell{}) image.setPixel(x, y, 0);
    return image;
}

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

void writeTile(pugi::xml_node tileset, std::uint32_t id, const Terrain& terrain, const TmxTiles& tiles) {
    const pugi::xml_node tile = addElement(tileset, "tile", {{"id", concat(id)}, {"type", terrain.name}});
    const pugi::xml_node properties = addElement(tile, "properties");
    addElement(properties, "property",
               {{"name", "collides"}, {"type", "bool"}, {"value", terrain.blocked() ? "true" : "false"}});
    for (const auto& [name, value] : {std::pair{levels::colourProperty, colourToString(terrain.colour)},
                                      {levels::costProperty, costToString(terrain.cost)},
                                      {levels::symbolProperty, std::string(1, static_cast<char>(terrain.id))}})
        addElement(properties, "property", {{"name", name}, {"value", value}});
    const QImage picture = tilePicture(tiles, terrain.colour);
    const pugi::xml_node image = addElement(
        tile, "image", {{"format", "png"}, {"width", concat(tiles.width())}, {"height", concat(tiles.height())}});
    addElement(image, "data", {{"encoding", "base64"}}).text() = encodePng(picture).toBase64().constData();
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

/// A scenario holds no art of its own, so this goes by the files that it was imported from.
bool hasArt(const MapSource& source) {
    const auto isPicture = [suffixes = QImageReader::supportedImageFormats()](const std::string& path) {
        return suffixes.contains(QFileInfo(QString::fromStdString(path)).suffix().toLower().toUtf8());
    };
    return isPicture(source.path) || std::ranges::any_of(source.parts, isPicture);
}

} // namespace

Export writeTmx(const Scenario& scenario) {
    const Map& map = scenario.map;
    const std::string width = concat(map.grid.size().width);
    const std::string height = concat(map.grid.size().height);
    const TmxTiles tiles(map.shape);
    pugi::xml_document document;
    addElement(document.root(), "map",
               {{"version", "1.8"},
                {"orientation", tiles.hexagons() ? "hexagonal" : "orthogonal"},
                {"renderorder", "right-down"},
                {"width", width},
                {"height", height},
                {"tilewidth", concat(tiles.width())},
                {"tileheight", concat(tiles.height())},
                {"infinite", "0"},
                {"nextlayerid", ""},
                {"nextobjectid", ""}});
    pugi::xml_node root = document.document_element();
    if (const auto& hexagons = tiles.hexagons()) {
        root.append_attribute("hexsidelength") = static_cast<int>(hexagons->side);
        root.append_attribute("staggeraxis") = hexagons->inRows() ? "y" : "x";
        root.append_attribute("staggerindex") = std::string(staggerNames[static_cast<int>(map.shape.stagger)]).c_str();
    }
    const pugi::xml_node tileset = addElement(root, "tileset",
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
        addElement(root, "layer", {{"id", "1"}, {"name", "Terrain"}, {"width", width}, {"height", height}});
    addElement(layer, "data", {{"encoding", "base64"}, {"compression", "zlib"}}).text() =
        encodeTiles(map.grid, gids).constData();

    Scenario rest = scenario;
    rest.map.markers = markersWithEnds(scenario);
    const std::vector<std::string> withinItems = moveIntoObjectLayers(rest, root);
    rest.map.shape = {};

    std::ostringstream text;
    document.save(text, " ");
    Export result{std::move(text).str(), lossesBeyondTheMap(rest)};
    result.losses.insert(result.losses.begin(), withinItems.begin(), withinItems.end());
    if (hasArt(*map.source)) result.losses.emplace_back("the level's art");
    return result;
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
