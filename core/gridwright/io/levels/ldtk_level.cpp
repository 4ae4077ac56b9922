#include <gridwright/io/levels/ldtk_level.h>

#include <gridwright/io/levels/mapping.h>
#include <gridwright/io/levels/tile_data.h>
#include <gridwright/io/levels/wall_names.h>

#include <nlohmann/json.hpp>

#include <cmath>

namespace gridwright::levels::ldtk {
namespace {

std::vector<std::uint32_t> listedValues(const JsonReader& layer, Size size) {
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

/// A point counts the cells of its entity's layer, whose first has its corner at `origin`.
PropertyValue fieldValueOf(const JsonReader& json, Vec2 origin, int side) {
    if (json.isText()) return json.text();
    if (json.json().is_boolean()) return json.boolean();
    if (!json.json().is_object()) return json.number();
    if (const auto other = json.find("entityIid")) return ObjectReference{other->text()};
    if (json.find("tilesetUid"))
        return concat(pixelsOf(json, "x"), ',', pixelsOf(json, "y"), ',', pixelsOf(json, "w"), ',',
                      pixelsOf(json, "h"));
    const auto centre = [&](const char* key, double start) {
        return static_cast<int>(start + json[key].integer(-maxMapSide, maxMapSide) * side) + side / 2;
    };
    return Cell{centre("cx", origin.x), centre("cy", origin.y)};
}

/// Fields and items that are null are left out.
Properties fieldsOf(const JsonReader& entity, Vec2 origin, int side) {
    Properties properties;
    for (const JsonReader& field : listOf(entity, "fieldInstances")) {
        const auto value = field.find("__value");
        if (!value) continue;
        Property& property = properties[nameOf(field, "__identifier")];
        if (!value->json().is_array()) {
            property = fieldValueOf(*value, origin, side);
            continue;
        }
        auto& list = property.emplace<std::vector<PropertyValue>>();
        for (const JsonReader& item : value->items())
            if (!item.json().is_null()) list.push_back(fieldValueOf(item, origin, side));
    }
    return properties;
}

} // namespace

LevelReader::LevelReader(const JsonReader& project, Level& level)
    : level_(level), definitions_(project), art_(level, definitions_, project.find("layerInstances") ? "../" : ""),
      tiles_(level, [this](std::uint32_t stack) { return stacks_[stack]; }) {}

Rect LevelReader::read(const JsonReader& json, Cell origin) {
    const Rect area = Rect::at(origin, {static_cast<int>(json["pxWid"].integer(1, maxPixels)),
                                        static_cast<int>(json["pxHei"].integer(1, maxPixels))});
    LayerArt background;
    art_.addBackground(json, area, background);
    if (level_.layers.empty()) json.require(level_.addLayer({}));
    std::ranges::copy(background.sprites, std::back_inserter(level_.layers.front().art.sprites));

    auto layers = json["layerInstances"].items();
    std::ranges::reverse(layers); // The file lists the topmost first.
    for (const JsonReader& layer : layers)
        readLayer(layer, origin + Cell{pixelsOf(layer, "__pxTotalOffsetX"), pixelsOf(layer, "__pxTotalOffsetY")});
    return area;
}

Status LevelReader::finish() {
    if (layers_.empty()) return Error{"the level has no layer to make a map of"};
    for (const auto& [name, layer] : layers_)
        addEntityRules(name, layer);
    art_.finish(level_.layers.front().art);
    const int empty = level_.feature(std::string(emptyCells));
    level_.features[empty].label = "nothing in any layer";
    if (std::ranges::any_of(level_.layers, [](const Layer& layer) { return !layer.blocks.empty(); })) return {};

    // With entities alone, one empty cell says how large the cells are.
    const auto block = level_.addBlock(level_.bounds.origin(), 1, 1, gridSize_);
    return block ? tiles_.append(std::array{0U}, **block) : block.error();
}

LevelReader::NamedLayer& LevelReader::layerFor(const JsonReader& json) {
    const std::string name = nameOf(json, "__identifier");
    const auto [entry, added] = layers_.try_emplace(name, NamedLayer{level_.layers.size()});
    if (!added) return entry->second;
    const std::string type = nameOf(json, "__type");
    // What rules drew only repeats another layer, so it is not offered.
    json.require(level_.addLayer(equalIgnoringCase(type, "AutoLayer") ? FeatureIds()
                                                                      : FeatureIds{level_.feature("layer=" + name)}));
    level_.layers.back().name = name;
    level_.layers.back().art.opacity = static_cast<float>(std::clamp(numberOr(json, "__opacity", 1), 0.0, 1.0));
    if (equalIgnoringCase(type, "IntGrid"))
        entry->second.values.emplace(level_, [this, name](std::uint32_t value) { return describeValue(name, value); });
    if (entry->second.values || equalIgnoringCase(type, "Tiles")) addValueRules(name);
    return entry->second;
}

void LevelReader::readLayer(const JsonReader& json, Cell origin) {
    const auto side = static_cast<int>(json["__gridSize"].integer(1, maxGridSize));
    gridSize_ = gridSize_ == 0 ? side : std::min(gridSize_, side);
    NamedLayer& named = layerFor(json);
    Layer& layer = level_.layers[named.index];
    const std::size_t spritesBefore = layer.art.sprites.size();

    if (named.values) layer.blocks.push_back(readValues(json, origin, *named.values));
    if (equalIgnoringCase(nameOf(json, "__type"), "Tiles"))
        layer.blocks.push_back(readTiles(json, origin, true));
    else if (!definitions_.tilesets[numberOr(json, "__tilesetDefUid", -1)].tags.empty())
        layer.blocks.push_back(readTiles(json, origin, false));
    art_.addTiles(json, toVec2(origin), layer.art);
    for (const JsonReader& entity : listOf(json, "entityInstances"))
        readEntity(entity, toVec2(origin), side, named);
    if (const auto visible = json.find("visible"); visible && !visible->boolean())
        layer.art.sprites.resize(spritesBefore);
}

/// The level checks the limits, but adds to its last layer, so the block is taken back from there.
Block LevelReader::newBlock(const JsonReader& layer, Cell origin) {
    Block block = std::move(*layer.require(level_.addBlock(origin, layer["__cWid"].integer(0, INT32_MAX),
                                                           layer["__cHei"].integer(0, INT32_MAX),
                                                           static_cast<int>(layer["__gridSize"].number()))));
    level_.layers.back().blocks.pop_back();
    return block;
}

Block LevelReader::readValues(const JsonReader& layer, Cell origin, Palette& palette) {
    Block block = newBlock(layer, origin);
    if (const auto list = layer.find(valuesKey); list && list->isText())
        layer.require(decodeTiles(list->text(), "csv", {}, palette, block));
    else
        layer.require(palette.append(listedValues(layer, block.size), block));
    layer.require(checkFull(block));
    return block;
}

Block LevelReader::readTiles(const JsonReader& layer, Cell origin, bool placedByHand) {
    Block block = newBlock(layer, origin);
    const TilesetDefinition& tileset = definitions_.tilesets[numberOr(layer, "__tilesetDefUid", -1)];
    std::vector<std::uint32_t> stacks(block.size.area());
    for (const JsonReader& tile : listOf(layer, placedByHand ? "gridTiles" : "autoLayerTiles")) {
        // A rule may nudge its tiles by a few pixels, so a tile belongs to the nearest cell.
        const Vec2 cell = pairOf(tile["px"]) / block.side + Vec2{0.5, 0.5};
        if (cell.x < 0 || cell.y < 0 || cell.x >= block.size.width || cell.y >= block.size.height) continue;
        const auto id = tile.find("t");
        std::uint32_t& stack = stacks[static_cast<int>(cell.y) * block.size.width + static_cast<int>(cell.x)];
        stack = stackOf(stack, tileset, id ? static_cast<int>(id->integer(-1, INT32_MAX)) : -1, placedByHand);
    }
    layer.require(tiles_.append(stacks, block));
    return block;
}

/// Tiles that rules made count only by their tags, and leave a cell empty.
std::uint32_t LevelReader::stackOf(std::uint32_t below, const TilesetDefinition& tileset, int tile, bool placedByHand) {
    const auto tags = tileset.tags.find(tile);
    if (!placedByHand && tags == tileset.tags.end()) return below;
    const auto [entry, added] = stackNumbers_.try_emplace({below, &tileset, tile, placedByHand}, below);
    if (!added) return entry->second;

    Swatch swatch{stacks_[below].features, !placedByHand};
    const auto add = [&swatch](int feature) {
        if (std::ranges::count(swatch.features, feature) == 0) swatch.features.push_back(feature);
    };
    if (tags != tileset.tags.end())
        for (const std::string& tag : tags->second)
            add(namedFeature("tag", tag));
    constexpr std::size_t deepest = 64; // Each stack copies the one below, so their cost grows as the depth squared.
    if (placedByHand && !tileset.name.empty() && swatch.features.size() < deepest) {
        add(level_.feature("tileset=" + tileset.name));
        add(level_.feature(concat("tile=", tileset.name, ':', tile)));
    }
    if (swatch.features == stacks_[below].features && swatch.empty == stacks_[below].empty) return below;
    stacks_.push_back(std::move(swatch));
    return entry->second = static_cast<std::uint32_t>(stacks_.size() - 1);
}

void LevelReader::readEntity(const JsonReader& json, Vec2 origin, int side, NamedLayer& named) {
    const std::string name = nameOf(json, "__identifier");
    const Vec2 cell = pairOf(json["__grid"]) * side;
    const auto pair = [&](const char* key, Vec2 otherwise) { return json.find(key) ? pairOf(json[key]) : otherwise; };
    const auto length = [&](const char* key) { return json.find(key) ? std::max(0, pixelsOf(json, key)) : side; };
    const Vec2 size = toVec2({length("width"), length("height")});
    const Vec2 pivot = pair("__pivot", {});
    const Vec2 corner = origin + pair("px", cell) - Vec2{size.x * pivot.x, size.y * pivot.y};

    Object object{name, origin + cell + Vec2{0.5, 0.5} * side, Object::Kind::Entity};
    if (definitions_.entities[name].ellipse && std::max(size.x, size.y) >= 2 * side)
        object.kind = Object::Kind::Ellipse;
    object.points = {corner, corner + Vec2{size.x, 0}, corner + size, corner + Vec2{0, size.y}};
    object.data = {name, fieldsOf(json, origin, side), nameOf(json, "iid")};
    if (object.data.sourceId.empty()) // Before LDtk 1.0.
        object.data.sourceId = concat(name, '@', origin.x + cell.x, ',', origin.y + cell.y);

    object.features = {namedFeature("class", name), level_.feature("name=" + name, false)};
    for (const JsonReader& tag : listOf(json, "__tags"))
        object.features.push_back(namedFeature("tag", tag.text()));
    for (const auto& [field, value] : object.data.properties)
        if (value == Property(PropertyValue(true))) object.features.push_back(namedFeature("property", field));
    std::ranges::sort(object.features);
    object.features.erase(std::ranges::unique(object.features).begin(), object.features.end());
    named.entities.try_emplace(name, object.features);

    Layer& layer = level_.layers[named.index];
    const std::size_t firstSprite = layer.art.sprites.size();
    layer.shapes.push_back({.points = object.points, .features = object.features, .object = level_.objects.size()});
    art_.addEntity(json, {corner, size}, pivot, layer.art);
    for (Sprite& sprite : std::span(layer.art.sprites).subspan(firstSprite))
        sprite.object = static_cast<int>(level_.objects.size());
    level_.objects.push_back(std::move(object));
}

Swatch LevelReader::describeValue(const std::string& layer, std::uint32_t value) {
    const ValueDefinition definition = value == 0 ? ValueDefinition{} : definitions_.values[layer][value];
    const int own = level_.feature(concat("value=", layer, ':', value));
    level_.features[own].label = definition.name;
    level_.features[own].colour = definition.colour;
    Swatch swatch{{own, level_.feature(concat("value=", value), false)}, value == 0};
    if (!definition.name.empty()) swatch.features.push_back(level_.feature("value=" + definition.name, false));
    return swatch;
}

int LevelReader::namedFeature(std::string_view kind, const std::string& name) {
    const std::string selector = concat(kind, '=', name);
    if (!level_.findFeature(selector) && namesWalls(name)) level_.addFileRule(selector);
    return level_.feature(selector);
}

/// A value's name is more exact than its layer's, as a collision layer may also hold water or ladders.
void LevelReader::addValueRules(const std::string& layer) {
    const ValueDefinitions& values = definitions_.values[layer];
    const bool named = std::ranges::any_of(values, [](const auto& entry) { return entry.second.wall; });
    std::vector<std::uint32_t> walls;
    std::string others;
    for (const auto& [value, definition] : values) {
        describeValue(layer, value);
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

/// So is an entity's: a spawn point may well share the layer of the walls.
void LevelReader::addEntityRules(const std::string& name, const NamedLayer& layer) {
    if (!namesWalls(name)) return;
    const auto isWall = [this](const auto& entity) {
        return std::ranges::any_of(entity.second, [this](int id) { return level_.features[id].hasFileRule; });
    };
    const bool named = std::ranges::any_of(layer.entities, isWall);
    std::vector<std::string> walls;
    std::vector<std::string> others;
    for (const auto& entity : layer.entities)
        if (!isWall(entity)) (named || namesPassage(entity.first) ? others : walls).push_back(entity.first);
    for (const std::string& wall : walls)
        level_.addFileRule("class=" + wall);
    if (walls.size() > 1)
        level_.doubts.push_back(
            concat("The layer ", name, " has entities that may not be walls: ", listSome(walls), '.'));
    if (!others.empty()) level_.notes.push_back(concat("The layer ", name, " also has ", listSome(others), '.'));
}

} // namespace gridwright::levels::ldtk
