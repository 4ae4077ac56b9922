#include <gridwright/io/levels/ldtk_definitions.h>

#include <gridwright/io/levels/wall_names.h>

#include <cmath>

namespace gridwright::levels::ldtk {
namespace {

ValueDefinitions readValueDefinitions(const JsonReader& layer) {
    std::map<double, std::string> groups;
    for (const JsonReader& group : listOf(layer, "intGridValuesGroups"))
        groups[group["uid"].number()] = nameOf(group);
    ValueDefinitions values;
    for (const JsonReader& value : listOf(layer, "intGridValues")) {
        const auto number = value.find("value");
        const auto group = value.find("groupUid");
        values[number ? number->integer(0, INT32_MAX) : std::ssize(values) + 1] = {
            nameOf(value), parseColour(nameOf(value, "color")),
            namesWalls(nameOf(value)) || (group && namesWalls(groups[group->number()]))};
    }
    return values;
}

TilesetDefinition readTilesetDefinition(const JsonReader& json) {
    TilesetDefinition tileset{nameOf(json), nameOf(json, "relPath"), pixelsOf(json, "tileGridSize")};
    for (const JsonReader& tag : listOf(json, "enumTags"))
        for (const JsonReader& tile : listOf(tag, "tileIds"))
            tileset.tags[static_cast<int>(tile.integer(0, INT32_MAX))].push_back(nameOf(tag, "enumValueId"));
    return tileset;
}

EntityDefinition readEntityDefinition(const JsonReader& json) {
    EntityDefinition entity{nameOf(json, "renderMode") == "Ellipse", nameOf(json, "tileRenderMode"),
                            static_cast<float>(std::clamp(numberOr(json, "tileOpacity", 1), 0.0, 1.0))};
    if (const auto borders = listOf(json, "nineSliceBorders"); borders.size() == entity.borders.size())
        for (std::size_t i = 0; i < borders.size(); ++i)
            entity.borders[i] = static_cast<int>(borders[i].integer(0, maxPixels));
    return entity;
}

} // namespace

std::vector<JsonReader> listOf(const JsonReader& json, std::string_view key) {
    const auto list = json.find(key);
    return list ? list->items() : std::vector<JsonReader>();
}

std::string nameOf(const JsonReader& json, std::string_view key) {
    const auto name = json.find(key);
    return name ? std::string(trimmed(name->text())) : std::string();
}

int pixelsOf(const JsonReader& json, std::string_view key) {
    const auto pixels = json.find(key);
    return pixels ? static_cast<int>(pixels->integer(-maxPixels, maxPixels)) : 0;
}

double numberOr(const JsonReader& json, std::string_view key, double otherwise) {
    const auto number = json.find(key);
    return number ? number->number() : otherwise;
}

Vec2 pairOf(const JsonReader& json) {
    const auto items = json.items();
    if (items.size() != 2) json.fail("expected two numbers");
    const Vec2 pair{items[0].number(), items[1].number()};
    if (std::max(std::abs(pair.x), std::abs(pair.y)) > maxPixels)
        json.fail(concat("expected numbers from ", -maxPixels, " to ", maxPixels));
    return pair;
}

Definitions::Definitions(const JsonReader& project) {
    const auto json = project.find("defs");
    if (!json) return;
    for (const JsonReader& layer : listOf(*json, "layers"))
        values[nameOf(layer)] = readValueDefinitions(layer);
    for (const JsonReader& tileset : listOf(*json, "tilesets"))
        tilesets[tileset["uid"].number()] = readTilesetDefinition(tileset);
    for (const JsonReader& entity : listOf(*json, "entities"))
        entities[nameOf(entity)] = readEntityDefinition(entity);
}

} // namespace gridwright::levels::ldtk
