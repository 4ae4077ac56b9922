#include <gridwright/io/levels/tilesets.h>

#include <gridwright/base/text.h>
#include <gridwright/io/levels/mapping.h>
#include <gridwright/io/levels/tile_data.h>
#include <gridwright/io/levels/tiled_figure.h>
#include <gridwright/io/levels/wall_names.h>

#include <sstream>

namespace gridwright::levels {
namespace {

constexpr std::uint32_t flipsAcross = 0x8000'0000;
constexpr std::uint32_t flipsDown = 0x4000'0000;
constexpr std::uint32_t flipsDiagonally = 0x2000'0000; ///< A hexagon is turned by 60 degrees instead.
constexpr std::uint32_t turnsByAThird = 0x1000'0000;
constexpr std::uint32_t tileBits = 0x0fff'ffff;

std::optional<Terrain> exportedTerrainOf(pugi::xml_node tile) {
    const auto property = [&](const char* name) {
        const pugi::xml_node node = tile.child("properties").find_child_by_attribute("property", "name", name);
        return trimmed(node.attribute("value").as_string(node.text().get()));
    };
    const auto colour = parseColour(property(colourProperty));
    const auto cost = parseCost(std::string(property(costProperty)));
    if (property(symbolProperty).size() != 1 || !colour || !cost) return std::nullopt;
    return Terrain{static_cast<TerrainId>(property(symbolProperty)[0]), std::string(classOf(tile)), *colour, *cost};
}

/// From the pixels in which a tile's collision shapes are saved to those of its picture, measured from its bottom.
std::optional<Affine> isometricGridOf(pugi::xml_node tileset) {
    const pugi::xml_node grid = tileset.child("grid");
    if (trimmed(grid.attribute("orientation").value()) != "isometric") return std::nullopt;
    const Vec2 size = toVec2({wholeOf(grid, "width", 1), wholeOf(grid, "height", 1)});
    return chained(movingBy({0, -size.y}), isometricProjection(size, 1));
}

Moves closedSidesOf(const Properties& properties) {
    Moves sides = 0;
    for (const auto& [name, property] : properties)
        if (const auto side = sideNamedBy(name); side && flagOf(property) == true) sides |= bit(*side);
    return sides;
}

} // namespace

TiledImage::TiledImage(pugi::xml_node image, const std::string& folder)
    : size{wholeOf(image, "width", 0, 0), wholeOf(image, "height", 0, 0)} {
    if (const std::string source = image.attribute("source").value(); !source.empty())
        picture.path = pathFrom(folder, source);
    else
        picture.embedded = fromBase64(image.child("data").text().get());
    if (const auto colour = colourOf(image, "trans")) picture.transparent = colour->rgb;
}

std::optional<int> TiledImage::addTo(Level& level) const {
    if (!index_ && !picture.path.empty()) index_ = level.addPicture(picture.path, picture.transparent);
    if (!index_ && !picture.embedded.empty()) {
        index_ = static_cast<int>(level.art.pictures.size());
        level.art.pictures.push_back(picture);
    }
    return index_;
}

const Tile& Tileset::tile(std::uint32_t id) const {
    static const Tile plain;
    const auto found = tiles.find(id);
    return found == tiles.end() ? plain : found->second;
}

Vec2 Tileset::sizeOf(std::uint32_t id) const {
    const Size size = tile(id).part.empty() ? tileSize : tile(id).part.size();
    return toVec2({size.width, size.height});
}

std::optional<Sprite> Tileset::spriteOf(std::uint32_t id, Level& level) const {
    id = tile(id).firstFrame.value_or(id);
    if (const Tile& own = tile(id); own.image) {
        const auto picture = own.image->addTo(level);
        return picture ? std::optional(Sprite{*picture, own.part}) : std::nullopt;
    }
    const auto picture = image ? image->addTo(level) : std::nullopt;
    if (!picture) return std::nullopt;
    return Sprite{.picture = *picture, .part = Rect::at({}, tileSize), .inSheet = SheetIndex{id, margin, spacing}};
}

Affine TileRef::placementIn(const Box& box, const TileLayout& layout) const {
    const Vec2 own = tileset ? tileset->sizeOf(id) : Vec2{};
    if (own.x <= 0 || own.y <= 0) return movingBy(box.origin);
    Vec2 scale{box.size.x / own.x, box.size.y / own.y};
    if (tileset->keepsAspect) scale.x = scale.y = std::min(scale.x, scale.y);
    Vec2 centre = box.centre() + scalingBy(scale)(tileset->offset);
    Affine turn = scalingBy({gid & flipsAcross ? -1.0 : 1.0, gid & flipsDown ? -1.0 : 1.0});
    if (layout.orientation == TileLayout::Orientation::Hexagonal) {
        turn = chained(turningBy((gid & flipsDiagonally ? 60 : 0) + (gid & turnsByAThird ? 120 : 0)), turn);
    } else if (gid & flipsDiagonally) {
        turn = {turn.yAxis, turn.xAxis};
        centre = centre + Vec2{1, 1} * ((box.size.y - box.size.x) / 2);
    }
    turn.origin = centre;
    return chained(turn, chained(scalingBy(scale), movingBy(own / -2)));
}

Vec2 TileRef::anchor(const TileLayout& layout) const {
    std::string_view name = tileset ? tileset->alignment : std::string_view();
    if (name.empty() || name == "unspecified")
        name = layout.orientation == TileLayout::Orientation::Isometric ? "bottom" : "bottomleft";
    const auto fraction = [](bool low, bool high) { return low ? 0 : high ? 1 : 0.5; };
    return {fraction(name.ends_with("left"), name.ends_with("right")),
            fraction(name.starts_with("top"), name.starts_with("bottom"))};
}

TileRef TilesetList::find(std::uint32_t gid) const {
    const auto after = byFirstTile.upper_bound(gid & tileBits);
    if (after == byFirstTile.begin()) return {nullptr, gid & tileBits, gid};
    const auto& [first, tileset] = *std::prev(after);
    return {tileset, (gid & tileBits) - first, gid};
}

TilesetList TiledParts::tilesetsOf(pugi::xml_node owner, const std::string& folder) {
    TilesetList list;
    for (const pugi::xml_node node : owner.children("tileset")) {
        const std::string source = node.attribute("source").value();
        const std::string path = pathFrom(folder, source);
        std::ostringstream text;
        if (source.empty()) node.print(text, "", pugi::format_raw);
        const auto [entry, added] = tilesets_.try_emplace(path + text.str());
        Tileset& tileset = entry->second;
        list.byFirstTile[wholeOf(node, "firstgid", 1, 1)] = &tileset;
        if (!added) continue;
        tileset.name = path.substr(folderOf(path).size());
        TiledDocument file;
        if (source.empty())
            readTileset(node, folder, tileset);
        else
            loadPart(file, path, "tileset", [&] { readTileset(file.root(), folderOf(path), tileset); });
    }
    return list;
}

const TiledParts::Template& TiledParts::templateAt(const std::string& path) {
    const auto [entry, added] = templates_.try_emplace(path);
    Template& model = entry->second;
    if (added)
        loadPart(model.document, path, "template", [&] {
            model.tilesets = tilesetsOf(model.document.root(), folderOf(path));
            model.properties = properties.own(model.document.root().child("object"));
        });
    return model;
}

FeatureIds TiledParts::featuresOf(TileRef ref, std::string_view className, const Properties& inherited) {
    if (!ref.tileset) return featuresFor(className, inherited, level_);
    const Tileset& tileset = *ref.tileset;
    copies.spend(tileset.name.size() + tileset.className.size() + className.size());
    FeatureIds features{level_.feature("tileset=" + tileset.name),
                        level_.feature(concat("tile=", tileset.name, ':', ref.id))};
    if (tileset.tile(ref.id).carriesTerrain) {
        if (inherited.contains("collides") && flagOf(inherited.at("collides")) == true)
            features.push_back(level_.feature("property=collides"));
        return features;
    }
    const Properties all = properties.inheriting(inherited, tileset.properties);
    std::ranges::copy(featuresFor(className, all, level_), std::back_inserter(features));
    if (tileset.className != className)
        std::ranges::copy(featuresFor(tileset.className, {}, level_), std::back_inserter(features));
    return features;
}

std::vector<Shape> TiledParts::collisionShapesOf(TileRef ref, const Affine& toPlane) {
    std::vector<Shape> shapes;
    if (!ref.tileset) return shapes;
    for (const Shape& shape : ref.tileset->tile(ref.id).collisionShapes) {
        copies.spend(sizeof(Shape) + shape.points.size() * sizeof(Vec2));
        shapes.push_back({mapped(shape.points, toPlane), shape.filled});
    }
    return shapes;
}

Swatch TiledParts::describe(TileRef ref, const TileLayout& layout) {
    if ((ref.gid & tileBits) == 0) return {.empty = true};
    const int value = level_.feature(concat("value=", ref.gid & tileBits), ref.tileset == nullptr);
    if (!ref.tileset) return {{value}};
    const Tile& tile = ref.tileset->tile(ref.id);
    const Properties all = properties.withDefaults(tile.properties, tile.className);
    Swatch swatch{featuresOf(ref, tile.className, all)};

    const Vec2 own = ref.tileset->sizeOf(ref.id);
    const Vec2 size = ref.tileset->fillsCells ? layout.tile : own;
    const Affine placement = ref.placementIn({layout.foot - Vec2{0, size.y}, size}, layout);
    swatch.sprite = ref.tileset->spriteOf(ref.id, level_);
    if (swatch.sprite) swatch.sprite->placement = placement;

    const Affine toPlane = chained(inverseOf(linearPartOf(layout.toPixels)), placement);
    swatch.collisionShapes = collisionShapesOf(ref, toPlane);
    if (!swatch.collisionShapes.empty()) swatch.features.push_back(level_.feature(std::string(shapedTiles)));

    // In the other orientations, what stands out of a cell is the tile's height.
    if (layout.orientation == TileLayout::Orientation::Orthogonal && size.x >= layout.tile.x &&
        size.y >= layout.tile.y) {
        const Shape box{mapped(cornersOf({{}, own}), toPlane)};
        const Box covered = Box::around(box.points);
        const auto holdsOnlyItsCentre = [](double start, double length) {
            return start > -1 && start <= 0 && start + length > 0 && start + length <= 1;
        };
        if (!holdsOnlyItsCentre(covered.origin.x, covered.size.x) ||
            !holdsOnlyItsCentre(covered.origin.y, covered.size.y))
            swatch.extent = swatch.collisionShapes.empty() ? std::vector{box} : swatch.collisionShapes;
    }

    swatch.closedSides = closedSidesOf(properties.inheriting(all, ref.tileset->properties));
    if (swatch.closedSides != 0) {
        swatch.features.push_back(level_.feature(std::string(closedSides)));
        level_.addFileRule(std::string(closedSides));
    }
    swatch.features.push_back(value);
    return swatch;
}

void TiledParts::finish() {
    const auto dependsOnParts = [](const MappingRule& rule) { return kindOf(rule.selector) != "layer"; };
    const bool byShapes = level_.fileRules.empty() && level_.findFeature(std::string(shapedTiles));
    if (!leftOut_.empty() && (byShapes || std::ranges::any_of(level_.fileRules, dependsOnParts)))
        level_.doubts.push_back(
            concat("Some of them may be marked in what could not be read: ", listSome(leftOut_), '.'));
    useExportedTerrains();
}

void TiledParts::useExportedTerrains() {
    Terrains terrains;
    for (const auto& [selector, terrain] : exported_)
        if (!findTerrain(terrains, terrain.id)) terrains.push_back(terrain);
    if (!checkTerrains(terrains)) return;
    level_.terrains = terrains;
    for (const MappingRule& rule : level_.fileRules)
        if (!findTerrain(level_.terrains, rule.terrain)) level_.terrains.push_back(defaultTerrains()[1]);
    for (const auto& [selector, terrain] : exported_) {
        level_.addFileRule(selector, terrain);
        const int id = level_.feature(selector);
        level_.features[id].label = terrain.name;
    }
}

/// Without the file the map can still be opened.
void TiledParts::loadPart(TiledDocument& document, const std::string& path, const char* kind,
                          const std::function<void()>& read) {
    const std::string fullPath = level_.addPart(path);
    const auto text = folder_.read(fullPath);
    // The file is there and only its encoding is wrong, so leaving it out would give a wrong map.
    if (!text && text.error().line > 0) throw TiledError{{}, text.error().describe(fullPath)};
    if (const Status loaded = text ? document.load(*text, kind) : text.error(); !loaded) {
        level_.notes.push_back(concat(
            "A ", kind, " was left out, with any walls that it marks: ", loaded.error().describe(fullPath), '.'));
        leftOut_.push_back(path);
        return;
    }
    try {
        read();
    } catch (const TiledError& error) {
        throw TiledError{{}, document.errorAt(error.node, error.message).describe(fullPath)};
    }
}

void TiledParts::readTileset(pugi::xml_node node, const std::string& folder, Tileset& tileset) {
    tileset.name = node.attribute("name").value();
    tileset.className = trimmed(node.attribute("class").value());
    tileset.properties = properties.withDefaults(properties.own(node), tileset.className);
    tileset.alignment = node.attribute("objectalignment").value();
    tileset.tileSize = {wholeOf(node, "tilewidth", 0, 0), wholeOf(node, "tileheight", 0, 0)};
    tileset.margin = wholeOf(node, "margin", 0, 0);
    tileset.spacing = wholeOf(node, "spacing", 0, 0);
    tileset.offset = {numberOf(node.child("tileoffset"), "x", 0), numberOf(node.child("tileoffset"), "y", 0)};
    tileset.fillsCells = trimmed(node.attribute("tilerendersize").value()) == "grid";
    tileset.keepsAspect = trimmed(node.attribute("fillmode").value()) == "preserve-aspect-fit";
    if (node.child("image") && tileset.tileSize.area() > 0) {
        const TiledImage& image = tileset.image.emplace(node.child("image"), folder);
        if (!image.picture.path.empty()) level_.addPart(image.picture.path);
    }
    const std::optional<Affine> grid = isometricGridOf(node);
    for (const pugi::xml_node tile : node.children("tile"))
        readTile(tile, folder, grid, tileset);
}

void TiledParts::readTile(pugi::xml_node node, const std::string& folder, const std::optional<Affine>& grid,
                          Tileset& tileset) {
    const std::uint32_t id = node.attribute("id").as_uint();
    Tile& tile = tileset.tiles[id];
    const pugi::xml_node shapes = node.child("objectgroup");
    if (!classOf(node).empty()) tile.className = classOf(node);
    // Old JSON lists a tile twice, and before Tiled 1.1 its collision shapes' layer could hold its properties.
    tile.properties =
        properties.inheriting(properties.inheriting(properties.own(node), tile.properties), properties.own(shapes));
    if (node.child("image")) {
        const Size whole = tile.image.emplace(node.child("image"), folder).size;
        tile.part = {wholeOf(node, "x", 0, 0), wholeOf(node, "y", 0, 0), wholeOf(node, "width", 0, whole.width),
                     wholeOf(node, "height", 0, whole.height)};
    }
    if (const pugi::xml_node frame = node.child("animation").child("frame"))
        tile.firstFrame = frame.attribute("tileid").as_uint();
    const Affine toPixels = grid ? chained(movingBy({0, tileset.sizeOf(id).y}), *grid) : Affine();
    for (const pugi::xml_node object : shapes.children("object"))
        if (auto shape = figureOf(object).shape(placementOf(object, toPixels)))
            tile.collisionShapes.push_back(*std::move(shape));
    if (auto terrain = exportedTerrainOf(node)) {
        exported_.emplace_back(concat("tile=", tileset.name, ':', id), *std::move(terrain));
        tile.carriesTerrain = true;
    }
}

} // namespace gridwright::levels
