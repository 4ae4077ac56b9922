#include <gridwright/io/levels/mapping.h>

#include <gridwright/base/text.h>
#include <gridwright/io/levels/canvas.h>
#include <gridwright/io/levels/objects.h>
#include <gridwright/io/lines.h>

#include <set>

namespace gridwright::levels {
namespace {

/// The part of a selector before its "=".
std::string_view kindOf(std::string_view selector) {
    return selector.substr(0, selector.find('='));
}

std::string candidates(const Level& level) {
    constexpr int mostOfAKind = 20;
    std::string text = "Give --walls one of these, or several joined by \";\":";
    std::unordered_map<std::string_view, int> shown;
    for (const Feature* feature : listFeatures(level)) {
        const std::string_view kind = kindOf(feature->selector);
        const int count = ++shown[kind];
        const int most = kind == "tile" || kind == "colour" ? 5 : mostOfAKind;
        if (count == most + 1 && kind != "layer") text += concat("\n  ", kind, "=...");
        if (count > most && kind != "layer") continue;
        text += concat("\n  ", feature->title(), feature->cells > 0 ? concat(": ", feature->cells) : "");
    }
    return concat(text, "\n  ", noCells);
}

std::optional<std::string> spelling(const Level& level, const std::string& selector) {
    if (level.findFeature(selector)) return selector;
    for (const Feature& feature : level.features)
        if (equalIgnoringCase(feature.selector, selector)) return feature.selector;
    return std::nullopt;
}

/// A layer that is not there is a mistake, but a level may well have no cell of some value.
bool mayBeAbsent(const Level& level, std::string_view selector) {
    const std::string_view kind = kindOf(selector);
    if (kind == "value" && !parseNumber<double>(selector.substr(selector.find_last_of("=:") + 1))) return false;
    return (kind == "value" || kind == "tile" || kind == "colour") &&
           std::ranges::any_of(level.features, [&](const Feature& other) { return kindOf(other.selector) == kind; });
}

/// Finds the rule that applies to a cell or a shape.
class RuleLookup {
public:
    RuleLookup(const Level& level, const std::vector<MappingRule>& rules, int threshold)
        : rules_(rules), ranks_(level.features.size()), threshold_(threshold) {
        for (int i = 0; i < std::ssize(rules); ++i)
            if (const auto id = level.findFeature(rules[i].selector)) ranks_[*id] = i + 1;
        const auto rankOf = [&](std::string_view selector) {
            const auto id = level.findFeature(std::string(selector));
            return id ? ranks_[*id] : 0;
        };
        dark_ = rankOf(darkCells);
        light_ = rankOf(lightCells);
        empty_ = rankOf(emptyCells);
    }

    /// Zero when no rule applies.
    TerrainId terrainOf(const FeatureIds& inherited, const FeatureIds& features,
                        std::optional<int> brightness = {}) const {
        int rank = !brightness ? 0 : *brightness < threshold_ ? dark_ : light_;
        for (const FeatureIds* ids : {&inherited, &features})
            for (const int id : *ids)
                rank = std::max(rank, ranks_[id]);
        return terrainOf(rank);
    }

    std::vector<TerrainId> table(const Layer& layer, const std::vector<Swatch>& swatches) const {
        std::vector<TerrainId> terrains;
        terrains.reserve(swatches.size());
        for (const Swatch& swatch : swatches)
            terrains.push_back(
                terrainOf(swatch.empty ? FeatureIds() : layer.features, swatch.features, swatch.brightness));
        return terrains;
    }

    TerrainId terrainOfEmpty() const { return terrainOf(empty_); }

private:
    TerrainId terrainOf(int rank) const { return rank == 0 ? 0 : rules_[rank - 1].terrain; }

    const std::vector<MappingRule>& rules_;
    std::vector<int> ranks_; ///< By feature: the number of the last rule that selects it, from 1.
    int threshold_;
    int dark_ = 0;
    int light_ = 0;
    int empty_ = 0;
};

/// Where layers have cells of different sizes, the map takes the finest among those that matter.
int cellSide(const Level& level, const RuleLookup& lookup) {
    std::set<int> sides;
    std::set<int> selected;
    for (const Layer& layer : level.layers)
        if (!layer.blocks.empty()) sides.insert(layer.blocks.front().side);
    if (sides.size() <= 1) return sides.empty() ? 1 : *sides.begin();
    for (const Layer& layer : level.layers) {
        const auto table = lookup.table(layer, level.swatches);
        for (const Block& block : layer.blocks)
            if (std::ranges::any_of(block.cells, [&](SwatchId id) { return table[id] != 0; }))
                selected.insert(block.side);
    }
    return *(selected.empty() ? sides : selected).begin();
}

void paint(Canvas& canvas, const Level& level, const RuleLookup& lookup, TerrainId ground) {
    if (lookup.terrainOfEmpty() != 0) {
        std::vector<TerrainId> occupied;
        occupied.reserve(level.swatches.size());
        for (const Swatch& swatch : level.swatches)
            occupied.push_back(swatch.empty ? 0 : ground);
        canvas.fill(lookup.terrainOfEmpty());
        for (const Layer& layer : level.layers)
            for (const Block& block : layer.blocks)
                canvas.paint(block, occupied);
    }
    for (const Layer& layer : level.layers) {
        const auto table = layer.blocks.empty() ? std::vector<TerrainId>() : lookup.table(layer, level.swatches);
        if (std::ranges::any_of(table, std::identity()))
            for (const Block& block : layer.blocks)
                canvas.paint(block, table);
        for (const Shape& shape : layer.shapes)
            if (const TerrainId terrain = lookup.terrainOf(layer.features, shape.features))
                canvas.paint(shape, terrain);
    }
}

std::vector<std::string> notesOn(const Level& level, const std::vector<MappingRule>& rules, const Terrains& terrains,
                                 bool fromFile) {
    std::vector<std::string> walls;
    std::vector<std::string> absent;
    for (const MappingRule& rule : rules) {
        const auto id = level.findFeature(rule.selector);
        if (!id && rule.selector != noCells) absent.push_back(rule.selector);
        if (!id || !findTerrain(terrains, rule.terrain)->blocked()) continue;
        walls.push_back(level.features[*id].title());
    }
    std::vector<std::string> notes{
        concat("Walls", fromFile ? " (from the file): " : ": ", walls.empty() ? "none" : listSome(walls), '.')};
    if (!absent.empty()) notes.push_back(concat("No cell has ", listSome(absent), '.'));
    notes.insert(notes.end(), level.notes.begin(), level.notes.end());
    return notes;
}

} // namespace

std::vector<const Feature*> listFeatures(const Level& level) {
    static constexpr std::array<std::string_view, 12> kinds{darkCells, lightCells, "cells",  "layer",
                                                            "tileset", "class",    "shaped", "property",
                                                            "value",   "colour",   "tile",   emptyCells};
    const auto order = [](const Feature* feature) {
        const std::string_view kind = kindOf(feature->selector);
        return std::pair(std::ranges::find(kinds, kind), kind == "layer" ? 0 : -feature->cells);
    };
    std::vector<const Feature*> listed;
    for (const Feature& feature : level.features)
        if (feature.listed) listed.push_back(&feature);
    std::ranges::stable_sort(listed, {}, order);
    return listed;
}

Result<std::vector<MappingRule>> resolveRules(const Level& level, const Mapping& mapping) {
    if (mapping.rules.empty()) {
        if (!level.fileRules.empty()) return level.fileRules;
        return Error{"the file does not say which cells are walls. " + candidates(level)};
    }
    std::vector<MappingRule> rules;
    for (const auto& [written, terrain] : mapping.rules) {
        std::vector<std::string> selectors{written};
        const std::string_view kind = kindOf(written);
        if (const auto items = splitFields(std::string_view(written).substr(kind.size()), "=,");
            items.size() > 1 && !spelling(level, written)) {
            selectors.clear();
            for (const std::string_view item : items)
                selectors.push_back(concat(kind, '=', item));
        }
        for (std::string& selector : selectors) {
            // Tiled writes 0 where there is nothing, also in the layers that only decorate.
            if (selector == "value=0" && !level.findFeature(selector) && level.findFeature(std::string(emptyCells)))
                selector = emptyCells;
            const auto spelled = spelling(level, selector);
            if (!spelled && selector != noCells && !mayBeAbsent(level, selector))
                return Error{concat("the file has no \"", selector, "\". ", candidates(level))};
            rules.push_back({spelled.value_or(selector), terrain});
        }
    }
    return rules;
}

Result<ImportedMap> applyMapping(const Level& level, const Mapping& mapping, Terrains terrains) {
    const auto rules = resolveRules(level, mapping);
    if (!rules) return rules.error();
    if (!level.cellShape.hasDiagonals() && mapping.cellSize > 1)
        return Error{"its cells are hexagons, which cannot be joined into larger ones: the cell size must be 1"};
    const Terrains stock = defaultTerrains();
    for (const MappingRule& rule : *rules) {
        if (findTerrain(terrains, rule.terrain)) continue;
        const Terrain* terrain = findTerrain(level.terrains, rule.terrain);
        if (!terrain) terrain = findTerrain(stock, rule.terrain);
        if (!terrain) return Error{concat("there is no terrain '", static_cast<char>(rule.terrain), "'")};
        terrains.push_back(*terrain);
    }

    const RuleLookup lookup(level, *rules, mapping.threshold);
    const int side = cellSide(level, lookup);
    auto canvas = Canvas::over(level.bounds, side, terrains.front().id);
    if (!canvas) return canvas.error();
    paint(*canvas, level, lookup, terrains.front().id);

    ImportedMap result{{canvas->toGrid(mapping, terrains), terrains},
                       notesOn(level, *rules, terrains, mapping.rules.empty())};
    result.map.shape = level.cellShape.seenFrom(level.bounds.origin());
    const int units = side * mapping.cellSize;
    if (auto brought = bringObjects(level, mapping, units, result); !brought) return brought.error();
    MapSource source{level.path, level.parts, mapping, {level.bounds.x / units, level.bounds.y / units}};
    if (!mapping.rules.empty()) source.mapping.rules = *rules;
    source.mapping.level = level.name;
    result.map.source = std::move(source);
    return result;
}

} // namespace gridwright::levels
