#include <gridwright/io/levels/tilesets.h>

#include <gridwright/base/text.h>
#include <gridwright/io/levels/wall_names.h>

namespace gridwright::levels {
namespace {

/// The four highest bits flip and rotate a tile.
constexpr std::uint32_t tileBits = 0x0fff'ffff;

std::string_view valueOf(pugi::xml_node property) {
    return trimmed(property.attribute("value").as_string(property.text().get()));
}

std::optional<Terrain> terrainOf(pugi::xml_node tile) {
    const auto property = [&](const char* name) {
        return valueOf(tile.child("properties").find_child_by_attribute("property", "name", name));
    };
    const auto colour = parseColour(property(colourProperty));
    const auto cost = parseCost(std::string(property(costProperty)));
    if (property(symbolProperty).size() != 1 || !colour || !cost) return std::nullopt;
    return Terrain{static_cast<TerrainId>(property(symbolProperty)[0]), std::string(classOf(tile)), *colour, *cost};
}

} // namespace

bool loadPart(TiledDocument& document, Level& level, const FileReader& read, const std::string& written,
              const char* kind) {
    const std::string path = level.addPart(written);
    const auto text = read(path);
    // The file is there and only its encoding is wrong, so leaving it out would give a wrong map.
    if (!text && text.error().line > 0) throw TiledError{{}, text.error().describe(path)};
    const Status loaded = text ? document.load(*text, kind) : text.error();
    if (!loaded)
        level.notes.push_back(
            concat("A ", kind, " was left out, with any walls that it marks: ", loaded.error().describe(path), '.'));
    return loaded.ok();
}

FeatureIds readProperties(pugi::xml_node node, Level& level) {
    FeatureIds features;
    for (const pugi::xml_node property : node.child("properties").children("property")) {
        const std::string_view name = trimmed(property.attribute("name").value());
        const std::string_view value = valueOf(property);
        if (name.starts_with("gridwright.")) continue;
        // Tiled had only strings at first, and many maps still say "true" or "1" with them.
        const bool yes = equalIgnoringCase(value, "true") || value == "1";
        const bool no = equalIgnoringCase(value, "false") || value == "0";
        const std::string plain = concat("property=", name);
        const std::string exact = concat(plain, '=', value);
        const bool wall = yes ? namesWalls(name) : no && namesFloor(name);
        features.push_back(level.feature(exact, !yes && value.size() <= 40));
        if (yes) features.push_back(level.feature(plain));
        if (no) level.feature(plain);
        if (wall) level.addFileRule(yes ? plain : exact);
    }
    return features;
}

Tilesets::Tilesets(pugi::xml_node map, Level& level, const FileReader& read) : level_(level) {
    for (const pugi::xml_node node : map.children("tileset")) {
        Tileset& tileset = byFirstTile_[wholeOf(node, "firstgid", 1, 1)];
        const std::string source = node.attribute("source").value();
        tileset.name = source.substr(source.find_last_of("/\\") + 1);
        if (source.empty())
            readTileset(node, tileset);
        else if (TiledDocument file; loadPart(file, level, read, source, "tileset"))
            readTileset(file.root(), tileset);
    }
    useExportedTerrains();
}

Swatch Tilesets::describe(std::uint32_t gid) const {
    const std::uint32_t tile = gid & tileBits;
    if (tile == 0) return {.empty = true};
    const auto* holder = holderOf(tile);
    Swatch swatch{{level_.feature(concat("value=", tile), holder == nullptr)}};
    if (!holder) return swatch;
    const auto& [first, tileset] = *holder;
    swatch.features.push_back(level_.feature("tileset=" + tileset.name));
    swatch.features.push_back(level_.feature(concat("tile=", tileset.name, ':', tile - first)));
    if (const auto own = tileset.tiles.find(tile - first); own != tileset.tiles.end())
        swatch.features.insert(swatch.features.end(), own->second.begin(), own->second.end());
    return swatch;
}

Vec2 Tilesets::anchorOf(std::uint32_t gid, bool isometric) const {
    const auto* holder = holderOf(gid & tileBits);
    std::string_view name = holder ? holder->second.alignment : std::string_view();
    if (name.empty() || name == "unspecified") name = isometric ? "bottom" : "bottomleft";
    const auto fraction = [](bool low, bool high) { return low ? 0 : high ? 1 : 0.5; };
    return {fraction(name.ends_with("left"), name.ends_with("right")),
            fraction(name.starts_with("top"), name.starts_with("bottom"))};
}

void Tilesets::readTileset(pugi::xml_node node, Tileset& tileset) {
    tileset.name = node.attribute("name").value();
    tileset.alignment = node.attribute("objectalignment").value();
    for (const pugi::xml_node tile : node.children("tile")) {
        const std::uint32_t id = tile.attribute("id").as_uint();
        if (auto terrain = terrainOf(tile)) {
            exported_.emplace_back(concat("tile=", tileset.name, ':', id), *std::move(terrain));
            if (exported_.back().second.blocked()) tileset.tiles[id] = {level_.feature("property=collides")};
            continue;
        }
        FeatureIds& features = tileset.tiles[id];
        std::ranges::copy(readProperties(tile, level_), std::back_inserter(features));
        if (!classOf(tile).empty()) features.push_back(level_.feature(concat("class=", classOf(tile))));
        if (tile.child("objectgroup").child("object")) {
            features.push_back(level_.feature("shaped"));
            level_.features[features.back()].label = "tiles with a collision shape";
        }
    }
}

void Tilesets::useExportedTerrains() {
    Terrains terrains;
    for (const auto& [selector, terrain] : exported_)
        if (!findTerrain(terrains, terrain.id)) terrains.push_back(terrain);
    if (!checkTerrains(terrains)) return;
    level_.terrains = terrains;
    for (const auto& [selector, terrain] : exported_) {
        level_.addFileRule(selector, terrain);
        const int id = level_.feature(selector);
        level_.features[id].label = terrain.name;
    }
}

const std::pair<const std::uint32_t, Tilesets::Tileset>* Tilesets::holderOf(std::uint32_t tile) const {
    const auto after = byFirstTile_.upper_bound(tile);
    return after == byFirstTile_.begin() ? nullptr : &*std::prev(after);
}

} // namespace gridwright::levels
