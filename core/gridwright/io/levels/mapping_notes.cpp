#include <gridwright/io/levels/mapping_notes.h>

#include <gridwright/base/text.h>
#include <gridwright/io/levels/loose_tiles.h>
#include <gridwright/io/levels/paint_level.h>
#include <gridwright/io/levels/wall_names.h>

#include <set>

namespace gridwright::levels {
namespace {

/// What the rules made of the things that have each feature.
struct RuleUse {
    std::vector<bool> passedOver; ///< By feature: something has it, and no rule picked that thing.
    std::set<int> usedLayers;     ///< The features of the layers in which a rule picked a tile or a value.
    std::set<int> hiddenLayers;   ///< The features of the hidden tile layers among those.
    bool largeTiles = false;      ///< A rule picked a tile that covers other cells than its own.
};

RuleUse useOf(const Level& level, const RuleLookup& lookup, const Terrains& terrains) {
    RuleUse use{std::vector<bool>(level.features.size())};
    const auto passOver = [&](const FeatureIds& features) {
        for (const int id : features)
            use.passedOver[id] = true;
    };
    for (const Layer& layer : level.layers) {
        bool used = false;
        for (const SwatchCount& count : layer.census) {
            const Swatch& swatch = level.swatches[count.swatch];
            const auto [whole, shapes, sides] = lookup.terrainsOf(layer, swatch);
            use.largeTiles = use.largeTiles || (whole != 0 && !swatch.extent.empty());
            if (whole != 0 || shapes != 0 || sides != 0) {
                used = true;
                continue;
            }
            passOver(swatch.features);
            if (swatch.empty) continue;
            passOver(layer.features);
            if (!layer.art.visible && !layer.features.empty()) use.hiddenLayers.insert(layer.features.back());
        }
        if (used) use.usedLayers.insert(layer.features.begin(), layer.features.end());
        for (const Shape& shape : layer.shapes) {
            if (shape.onlySharesLayer || lookup.terrainOf(layer, shape, terrains) != 0) continue;
            passOver(layer.features);
            if (shape.filled) passOver(shape.features); // A line's speed is that of whoever follows it.
        }
    }
    return use;
}

/// The selector by which to name a feature that may bear on movement.
std::optional<std::string> movementSelectorOf(const Feature& feature) {
    const std::string_view kind = kindOf(feature.selector);
    const std::string_view argument = argumentOf(feature.selector);
    if (!feature.listed) return std::nullopt;
    if (feature.hasFileRule || kind == shapedTiles) return feature.title();
    if (kind == "property") {
        const std::string_view name = kindOf(argument);
        const std::string_view value = argumentOf(argument);
        const bool isWord = value.find(' ') == std::string_view::npos; // And no line of script or dialogue.
        const bool describes = isWord && (namesWalls(value) || (namesKind(name) && bearsOnMovement(value)));
        const bool bears = limitsEntry(name, value) ||
                           (flagNamedBy(value) != false && !namesFloor(name) && (bearsOnMovement(name) || describes));
        return bears ? std::optional(feature.selector) : std::nullopt;
    }
    const bool named = kind == "layer" || kind == "class" || kind == "tag" || kind == "name";
    return bearsOnMovement(named ? argument : feature.label) ? std::optional(feature.title()) : std::nullopt;
}

/// How many free cells have no tile, where the level has art apart from its walls.
std::int64_t freeCellsWithoutTiles(const Level& level, const Canvas& canvas, int side, TerrainId ground) {
    if (!level.findFeature(std::string(emptyCells))) return 0;
    std::set<FeatureIds> tiled;
    for (const Layer& layer : level.layers)
        for (const SwatchCount& count : layer.census)
            if (level.swatches[count.swatch].sprite) tiled.insert(layer.features);
    if (tiled.size() < 2) return 0;
    const auto tiles = paintSwatches(level, side, [](const Swatch& swatch) { return !swatch.empty; });
    std::int64_t count = 0;
    for (std::size_t i = 0; tiles && i < canvas.cells().size(); ++i)
        count += canvas.cells()[i] == ground && tiles->cells()[i] == floorTerrain;
    return count;
}

} // namespace

std::vector<std::string> notesOnMapping(const Level& level, const Mapping& mapping,
                                        const std::vector<MappingRule>& rules, const Terrains& terrains,
                                        const Canvas& canvas, int side) {
    std::vector<std::string> walls;
    std::vector<MappingRule> used;
    for (const MappingRule& rule : rules) {
        const auto id = level.findFeature(rule.selector);
        const bool absent = id && level.features[*id].cells == 0 && !argumentOf(rule.selector).empty() &&
                            !rule.selector.starts_with('!');
        if (rule.selector != noCells && !absent && findTerrain(terrains, rule.terrain)->blocked())
            walls.push_back(id ? level.features[*id].title() : rule.selector);
        used.push_back({rule.selector.substr(rule.selector.starts_with('!') ? 1 : 0), rule.terrain});
    }
    std::vector<std::string> notes{concat("Walls", mapping.rules.empty() ? " (from the file): " : ": ",
                                          walls.empty() ? "none" : listSome(walls), '.')};
    const RuleLookup lookup(level, used, mapping.threshold);
    const RuleUse use = useOf(level, lookup, terrains);
    std::vector<std::string> unused;
    std::set<std::string> loose;
    for (const LooseTiles& tiles : findLooseTiles(level, lookup, terrains, canvas, mapping.objects))
        if (loose.insert(tiles.selector()).second) unused.push_back(tiles.selector() + " (large tile objects)");
    for (int id = 0; id < std::ssize(level.features); ++id) {
        const Feature& feature = level.features[id];
        if (!use.passedOver[id] || loose.contains(feature.selector)) continue;
        if (auto selector = movementSelectorOf(feature))
            unused.push_back((use.usedLayers.contains(id) ? "the rest of " : "") + *selector);
        else if (use.hiddenLayers.contains(id))
            unused.push_back(feature.selector + " (hidden)");
    }
    if (!unused.empty()) notes.push_back(concat("Not used, though it may bear on movement: ", listSome(unused), '.'));
    if (use.largeTiles)
        notes.emplace_back(
            "Tiles that are large or offset cover the cells on which they, or their collision shapes, are drawn.");
    if (lookup.terrainOfEmpty() == 0)
        if (const std::int64_t bare = freeCellsWithoutTiles(level, canvas, side, terrains.front().id))
            notes.push_back(concat("Cells with no tile in any layer are free: ", bare, " of them. The selector ",
                                   emptyCells, " picks those."));
    notes.insert(notes.end(), level.notes.begin(), level.notes.end());
    return notes;
}

} // namespace gridwright::levels
