#include <gridwright/io/levels/mapping.h>

#include <gridwright/base/text.h>
#include <gridwright/io/levels/mapping_notes.h>
#include <gridwright/io/levels/objects.h>
#include <gridwright/io/levels/paint_level.h>
#include <gridwright/io/lines.h>

namespace gridwright::levels {
namespace {

std::string candidates(const Level& level) {
    constexpr int mostOfAKind = 20;
    std::string text = "Give --walls one of these, or several joined by \";\":";
    std::unordered_map<std::string_view, int> shown;
    for (const Feature* feature : listFeatures(level)) {
        const std::string_view kind = kindOf(feature->selector);
        const bool always = kind == "layer" || (feature->hasFileRule && kind != "name");
        const int count = always ? 0 : ++shown[kind];
        const int most = kind == "tile" || kind == "colour" ? 5 : mostOfAKind;
        if (count == most + 1) text += concat("\n  ", kind, "=...");
        if (count <= most)
            text += concat("\n  ", feature->title(), feature->cells > 0 ? concat(": ", feature->cells) : "");
    }
    return concat(text, "\n  ", noCells);
}

Error askForWalls(const Level& level) {
    if (level.doubts.empty()) return {"the file does not say which cells are walls. " + candidates(level)};
    constexpr std::size_t mostDoubts = 4;
    std::string text = "it is not clear which cells are walls: ";
    const std::size_t first = text.size();
    for (const std::string& doubt : std::span(level.doubts).first(std::min(level.doubts.size(), mostDoubts)))
        text += doubt + ' ';
    text[first] = lowerAscii(text.substr(first, 1)).front();
    return {text + candidates(level)};
}

/// The selectors of a list such as "value=1,2", unless something has the comma in its name.
std::vector<std::string> selectorsListedIn(const Level& level, const std::string& written) {
    const std::size_t start = written.rfind('=', written.find(',')) + 1;
    if (start == 0 || spellingOf(level, written)) return {written};
    std::vector<std::string> selectors;
    const std::string_view kind = std::string_view(written).substr(0, start);
    std::string_view scope; // The layer or the tileset of "value=Ground:1,2" holds for the rest.
    for (const std::string_view item : splitFields(std::string_view(written).substr(start), ",")) {
        const std::size_t colon = item.rfind(':');
        const bool scoped = colon != std::string_view::npos;
        selectors.push_back(concat(kind, scoped ? std::string_view() : scope, item));
        if (scoped && (equalIgnoringCase(kind, "value=") || equalIgnoringCase(kind, "tile=")))
            scope = item.substr(0, colon + 1);
    }
    return selectors.empty() ? std::vector{written} : selectors;
}

/// Whether any cell or shape is picked. What the file itself marks as walls counts even where this level has none.
bool picksSomething(const Level& level, const std::vector<Pick>& picks) {
    return std::ranges::any_of(picks, [&](const Pick& pick) {
        const Feature& feature = level.features[pick.feature];
        const bool uncounted = feature.selector.find('=') == std::string::npos;
        return feature.cells > 0 || feature.hasFileRule || uncounted;
    });
}

/// Adds the terrains that the rules need to the table.
Status addTerrainsOf(const std::vector<MappingRule>& rules, const Level& level, Terrains& terrains) {
    const Terrains stock = defaultTerrains();
    for (const MappingRule& rule : rules) {
        if (findTerrain(terrains, rule.terrain)) continue;
        const Terrain* terrain = findTerrain(level.terrains, rule.terrain);
        if (!terrain) terrain = findTerrain(stock, rule.terrain);
        if (!terrain) return Error{concat("there is no terrain '", static_cast<char>(rule.terrain), "'")};
        terrains.push_back(*terrain);
    }
    return {};
}

/// The table's first blocked terrain, which is added if there is none.
Result<TerrainId> blockedTerrainOf(Terrains& terrains) {
    if (const auto found = std::ranges::find_if(terrains, &Terrain::blocked); found != terrains.end()) return found->id;
    const auto id = findTerrain(terrains, wallTerrain) ? unusedTerrainId(terrains) : wallTerrain;
    if (!id) return Error{"what lies outside its maps needs a blocked terrain, and the table is full"};
    terrains.push_back(defaultTerrains()[1]);
    return terrains.back().id = *id;
}

} // namespace

std::vector<const Feature*> listFeatures(const Level& level) {
    static constexpr std::array<std::string_view, 16> kinds{
        darkCells,   lightCells, "cells",     "layer", "tileset", "class",  "tag",  shapedTiles,
        closedSides, "property", "!property", "name",  "value",   "colour", "tile", emptyCells};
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
        if (level.fileRules.empty()) return askForWalls(level);
        return level.fileRules;
    }
    std::vector<MappingRule> rules;
    for (const auto& [written, terrain] : mapping.rules) {
        const std::string sign = written.starts_with('!') ? "!" : "";
        for (std::string& selector : selectorsListedIn(level, std::string(trimmed(written.substr(sign.size()))))) {
            // Tiled writes 0 where there is nothing, also in the layers that only decorate.
            if (selector == "value=0" && !level.findFeature(selector) && level.findFeature(std::string(emptyCells)))
                selector = emptyCells;
            const std::vector<Pick> picks = picksOf(level, selector);
            if (selector != noCells && !picksSomething(level, picks))
                return Error{concat(picks.empty() ? "the file has no \"" : "no cell or shape has \"", selector, "\". ",
                                    candidates(level))};
            rules.push_back({sign + spellingOf(level, selector).value_or(selector), terrain});
        }
    }
    return rules;
}

std::vector<WorldMap> worldMapsOf(const Level& level, int units) {
    const Cell origin{level.bounds.x / units, level.bounds.y / units};
    std::vector<WorldMap> maps;
    maps.reserve(level.maps.size());
    for (const auto& [name, area] : level.maps) {
        const Cell offset = area.origin() - level.bounds.origin();
        maps.push_back({name, origin + Cell{offset.x / units, offset.y / units}, (area.width + units - 1) / units,
                        (area.height + units - 1) / units});
    }
    return maps;
}

Result<ImportedMap> applyMapping(const Level& level, const Mapping& mapping, Terrains terrains, const World& earlier) {
    const auto rules = resolveRules(level, mapping);
    if (!rules) return rules.error();
    if (!level.cellShape.hasDiagonals() && mapping.cellSize > 1)
        return Error{"its cells are hexagons, which cannot be joined into larger ones: the cell size must be 1"};
    if (auto added = addTerrainsOf(*rules, level, terrains); !added) return added.error();
    const auto outside = level.areas.empty() ? TerrainId{0} : blockedTerrainOf(terrains);
    if (!outside) return outside.error();

    const int side = cellSideFor(level, *rules, mapping.threshold);
    auto canvas = paintLevel(level, *rules, terrains, side, mapping.threshold, mapping.objects);
    if (!canvas) return canvas.error();
    if (*outside != 0) canvas->paintOutside(level.areas, *outside);
    auto barriers = canvas->toBarriers(mapping);
    if (!barriers) return barriers.error();

    ImportedMap result{{canvas->toGrid(mapping), terrains},
                       notesOnMapping(level, mapping, *rules, terrains, *canvas, side)};
    result.map.shape = level.cellShape.seenFrom(level.bounds.origin());
    result.map.barriers = *std::move(barriers);
    const int units = side * mapping.cellSize;
    if (auto brought = bringObjects(level, mapping, units, result, earlier); !brought) return brought.error();
    MapSource source{level.path, level.parts, mapping, {level.bounds.x / units, level.bounds.y / units}};
    if (!mapping.rules.empty()) source.mapping.rules = *rules;
    source.mapping.level = level.name;
    source.maps = worldMapsOf(level, units);
    result.map.source = std::move(source);
    return result;
}

} // namespace gridwright::levels
