#include <gridwright/io/levels/readers.h>

#include <gridwright/io/json_reader.h>
#include <gridwright/io/levels/mapping.h>
#include <gridwright/io/levels/tile_data.h>
#include <gridwright/io/levels/wall_names.h>

#include <nlohmann/json.hpp>

#include <map>

namespace gridwright::levels {
namespace {

constexpr std::string_view valuesKey = "intGridCsv";
constexpr int maxGridSize = 4096;
constexpr int maxPixels = maxMapSide * maxGridSize;

std::vector<JsonReader> listOf(const JsonReader& json, std::string_view key) {
    const auto list = json.find(key);
    return list ? list->items() : std::vector<JsonReader>();
}

std::string nameOf(const JsonReader& json, std::string_view key = "identifier") {
    const auto name = json.find(key);
    return name ? std::string(trimmed(name->text())) : std::string();
}

int pixelsOf(const std::optional<JsonReader>& json) {
    return json ? static_cast<int>(json->integer(-maxPixels, maxPixels)) : 0;
}

Vec2 pairOf(const JsonReader& json) {
    const auto items = json.items();
    if (items.size() != 2) json.fail("expected two numbers");
    return {items[0].number(), items[1].number()};
}

struct ValueDefinition {
    std::string name;
    std::optional<Colour> colour;
    bool wall = false;
};

using ValueDefinitions = std::map<std::uint32_t, ValueDefinition>;

/// By the name of the layer.
std::map<std::string, ValueDefinitions> readDefinitions(const JsonReader& project) {
    std::map<std::string, ValueDefinitions> layers;
    const auto definitions = project.find("defs");
    if (!definitions) return layers;
    for (const JsonReader& layer : listOf(*definitions, "layers")) {
        std::map<double, std::string> groups;
        for (const JsonReader& group : listOf(layer, "intGridValuesGroups"))
            groups[group["uid"].number()] = nameOf(group);
        ValueDefinitions& values = layers[nameOf(layer)];
        for (const JsonReader& value : listOf(layer, "intGridValues")) {
            const auto number = value.find("value");
            const auto group = value.find("groupUid");
            values[number ? number->integer(0, INT32_MAX) : std::ssize(values) + 1] = {
                nameOf(value), parseColour(nameOf(value, "color")),
                namesWalls(nameOf(value)) || (group && namesWalls(groups[group->number()]))};
        }
    }
    return layers;
}

class LevelReader {
public:
    LevelReader(const JsonReader& project, Level& level) : level_(level), definitions_(readDefinitions(project)) {}

    void read(const JsonReader& json) {
        level_.bounds = {0, 0, static_cast<int>(json["pxWid"].integer(1, maxPixels)),
                         static_cast<int>(json["pxHei"].integer(1, maxPixels))};
        auto layers = json["layerInstances"].items();
        std::ranges::reverse(layers); // The file lists the topmost first.
        for (const JsonReader& layer : layers)
            readLayer(layer);
        if (level_.layers.empty()) json.fail("the level has no IntGrid or tile layer to make a map of");
        const int empty = level_.feature(std::string(emptyCells));
        level_.features[empty].label = "nothing in any layer";
    }

private:
    void readLayer(const JsonReader& json) {
        const std::string name = nameOf(json, "__identifier");
        const std::string type = nameOf(json, "__type");
        const Cell offset{pixelsOf(json.find("__pxTotalOffsetX")), pixelsOf(json.find("__pxTotalOffsetY"))};
        const auto side = static_cast<int>(json["__gridSize"].integer(1, maxGridSize));
        for (const JsonReader& entity : listOf(json, "entityInstances")) {
            const Vec2 centre = (pairOf(entity["__grid"]) + Vec2{0.5, 0.5}) * side;
            level_.objects.push_back({nameOf(entity, "__identifier"), centre + toVec2(offset)});
        }
        const bool intGrid = equalIgnoringCase(type, "IntGrid");
        if (!intGrid && !equalIgnoringCase(type, "Tiles")) return;

        json.require(level_.addLayer({level_.feature("layer=" + name)}));
        Block& block = *json.require(
            level_.addBlock(offset, json["__cWid"].integer(0, INT32_MAX), json["__cHei"].integer(0, INT32_MAX), side));
        addWallRules(name);
        Palette palette(
            level_, [&](std::uint32_t value) { return intGrid ? describe(name, value) : Swatch{.empty = value == 0}; });
        if (const auto list = json.find(valuesKey); intGrid && list && list->isText())
            json.require(decodeTiles(list->text(), "csv", {}, palette, block));
        else
            json.require(palette.append(intGrid ? valuesOf(json, block.size) : tilesOf(json, block), block));
        json.require(checkFull(block));
    }

    static std::vector<std::uint32_t> valuesOf(const JsonReader& layer, Size size) {
        std::vector<std::uint32_t> values;
        if (const auto sparse = layer.find("intGrid"); sparse && !layer.find(valuesKey)) { // Before LDtk 0.8.
            values.resize(size.area());
            for (const JsonReader& cell : sparse->items())
                values[cell["coordId"].integer(0, size.area() - 1)] = cell["v"].integer(0, INT32_MAX) + 1;
            return values;
        }
        const JsonReader list = layer[valuesKey];
        for (const nlohmann::json& value : list.json()) {
            if (!value.is_number() || value < 0 || value > INT32_MAX)
                list.fail(concat("item ", values.size(), " is not a value from 0"));
            values.push_back(value.get<std::uint32_t>());
        }
        return values;
    }

    static std::vector<std::uint32_t> tilesOf(const JsonReader& layer, const Block& block) {
        std::vector<std::uint32_t> values(block.size.area());
        for (const JsonReader& tile : listOf(layer, "gridTiles")) {
            const Vec2 cell = pairOf(tile["px"]) / block.side;
            if (cell.x >= 0 && cell.y >= 0 && cell.x < block.size.width && cell.y < block.size.height)
                values[static_cast<int>(cell.y) * block.size.width + static_cast<int>(cell.x)] = 1;
        }
        return values;
    }

    Swatch describe(const std::string& layer, std::uint32_t value) {
        const ValueDefinition definition = value == 0 ? ValueDefinition{} : definitions_[layer][value];
        const int own = level_.feature(concat("value=", layer, ':', value));
        level_.features[own].label = definition.name;
        level_.features[own].colour = definition.colour;
        Swatch swatch{{own, level_.feature(concat("value=", value), false)}, value == 0};
        if (!definition.name.empty()) swatch.features.push_back(level_.feature("value=" + definition.name, false));
        return swatch;
    }

    /// A value's name is more exact than its layer's, as a collision layer may also hold water or ladders.
    void addWallRules(const std::string& layer) {
        const ValueDefinitions& values = definitions_[layer];
        const bool named = std::ranges::any_of(values, [](const auto& entry) { return entry.second.wall; });
        std::vector<std::uint32_t> walls;
        std::string others;
        for (const auto& [value, definition] : values) {
            describe(layer, value);
            if (named ? definition.wall : namesWalls(layer) && !namesPassage(definition.name))
                walls.push_back(value);
            else
                others += concat(others.empty() ? "" : ", ", definition.name.empty() ? concat(value) : definition.name);
        }
        if (!named && namesWalls(layer) && others.empty()) return level_.addFileRule("layer=" + layer);
        for (const std::uint32_t value : walls)
            level_.addFileRule(concat("value=", layer, ':', value));
        if (!walls.empty() && !others.empty())
            level_.notes.push_back(concat("The layer ", layer, " also has ", others, '.'));
    }

    Level& level_;
    std::map<std::string, ValueDefinitions> definitions_;
};

/// Fills in the level's name and `allNames`. In a project of several worlds a name is "world/level".
JsonReader chooseLevel(const JsonReader& project, Level& level) {
    std::vector<JsonReader> levels = project.find("layerInstances") ? std::vector{project} : listOf(project, "levels");
    for (const JsonReader& json : levels)
        level.allNames.push_back(nameOf(json));
    const auto worlds = listOf(project, "worlds");
    for (const JsonReader& world : worlds)
        for (const JsonReader& json : listOf(world, "levels")) {
            levels.push_back(json);
            level.allNames.push_back(worlds.size() > 1 ? concat(nameOf(world), '/', nameOf(json)) : nameOf(json));
        }
    if (levels.empty()) project.fail("not an LDtk project: it has no levels");

    const std::vector<std::string_view> names(level.allNames.begin(), level.allNames.end());
    auto chosen = level.name.empty() ? names.begin() : std::ranges::find(names, level.name);
    if (chosen == names.end())
        chosen = std::ranges::find_if(names, [&](std::string_view name) {
            return equalIgnoringCase(name, level.name) ||
                   equalIgnoringCase(name.substr(name.find('/') + 1), level.name);
        });
    if (chosen == names.end()) project.fail(concat("it has no level \"", level.name, "\", but ", listChoices(names)));
    if (level.name.empty() && names.size() > 1)
        level.notes.push_back(concat("This is ", *chosen, ", the first of ", names.size(), " levels."));
    level.name = *chosen;
    return levels[chosen - names.begin()];
}

} // namespace

Status readLdtk(std::string_view text, Level& level, const FileReader& read) {
    return readJson(withListsAsText(text, valuesKey), [&](const JsonReader& project) {
        const JsonReader chosen = chooseLevel(project, level);
        LevelReader reader(project, level);
        if (chosen.find("layerInstances")) return reader.read(chosen);
        const std::string path = level.addPart(chosen["externalRelPath"].text());
        const auto part = read(path);
        const auto readLevel = [&](const JsonReader& json) { reader.read(json); };
        const Status status = part ? readJson(withListsAsText(*part, valuesKey), readLevel) : part.error();
        if (!status) project.fail(status.error().describe(path));
    });
}

} // namespace gridwright::levels
