#include <gridwright/io/levels/paint_level.h>

#include <gridwright/io/levels/objects.h>

#include <set>

namespace gridwright::levels {
namespace {

/// What is painted for a swatch that does not simply fill its cell.
struct SwatchStamp {
    std::vector<std::pair<Cover, TerrainId>> covers;
    Moves closedSides = 0;
};

void stampBlock(Canvas& canvas, const Block& block, const std::vector<const SwatchStamp*>& stamps) {
    auto id = block.cells.begin();
    for (int y = 0; y < block.size.height; ++y)
        for (int x = 0; x < block.size.width; ++x) {
            const SwatchStamp* stamp = stamps[*id++];
            if (!stamp) continue;
            for (const auto& [cover, terrain] : stamp->covers)
                canvas.stamp(cover, block.origin + Cell{x, y}, terrain);
            canvas.closeSides(block.origin + Cell{x, y}, stamp->closedSides);
        }
}

void paintBlocks(Canvas& canvas, const Level& level, const Layer& layer, const RuleLookup& lookup,
                 const Terrains& terrains) {
    std::vector<TerrainId> table;
    std::map<SwatchId, SwatchStamp> stamps;
    for (const SwatchCount& count : layer.census) {
        const Swatch& swatch = level.swatches[count.swatch];
        auto [whole, shapes, sides] = lookup.terrainsOf(layer, swatch);
        const auto addCovers = [&](const std::vector<Shape>& parts, TerrainId terrain) {
            for (const Shape& part : parts)
                stamps[count.swatch].covers.emplace_back(canvas.stampOf(part), terrain);
        };
        if (whole != 0 && !swatch.extent.empty()) addCovers(swatch.extent, std::exchange(whole, 0));
        if (shapes != 0) addCovers(swatch.collisionShapes, shapes);
        if (sides != 0 && findTerrain(terrains, sides)->blocked())
            stamps[count.swatch].closedSides = swatch.closedSides;
        else if (whole == 0)
            whole = sides;
        if (whole == 0) continue;
        table.resize(level.swatches.size());
        table[count.swatch] = whole;
    }
    if (!table.empty())
        for (const Block& block : layer.blocks)
            canvas.paint(block, table);
    if (stamps.empty()) return;
    std::vector<const SwatchStamp*> bySwatch(level.swatches.size());
    for (const auto& [id, stamp] : stamps)
        bySwatch[id] = &stamp;
    for (const Block& block : layer.blocks)
        stampBlock(canvas, block, bySwatch);
}

/// Gives the terrain to the cells that are floor in `picked`.
Status paintUnpicked(Canvas& canvas, const Result<Canvas>& picked, TerrainId terrain) {
    if (!picked) return picked.error();
    std::ranges::transform(picked->cells(), canvas.cells(), canvas.cells().begin(),
                           [terrain](TerrainId mark, TerrainId cell) { return mark == floorTerrain ? terrain : cell; });
    return {};
}

} // namespace

int cellSideFor(const Level& level, std::vector<MappingRule> rules, int threshold) {
    std::set<int> sides;
    std::set<int> selected;
    for (const Layer& layer : level.layers)
        if (!layer.blocks.empty()) sides.insert(layer.blocks.front().side);
    if (sides.size() <= 1) return sides.empty() ? 1 : *sides.begin();
    for (MappingRule& rule : rules)
        if (rule.selector.starts_with('!')) rule.selector.erase(0, 1);
    const RuleLookup lookup(level, std::move(rules), threshold);
    for (const Layer& layer : level.layers)
        if (std::ranges::any_of(layer.census, [&](const SwatchCount& count) {
                return lookup.terrainsOf(layer, level.swatches[count.swatch]).whole != 0;
            }))
            selected.insert(layer.blocks.front().side);
    return *(selected.empty() ? sides : selected).begin();
}

Result<Canvas> paintLevel(const Level& level, const std::vector<MappingRule>& rules, const Terrains& terrains, int side,
                          int threshold, const std::vector<ObjectRule>& roles) {
    auto canvas = Canvas::over(level, side, terrains);
    if (!canvas) return canvas;
    const RuleLookup lookup(level, rules, threshold);
    if (const TerrainId terrain = lookup.terrainOfEmpty()) {
        const auto occupied = paintSwatches(level, side, [](const Swatch& swatch) { return !swatch.empty; });
        if (auto painted = paintUnpicked(*canvas, occupied, terrain); !painted) return painted.error();
    }
    // "!layer=road;!layer=bridge" means what is neither. A road, unlike a wall, makes cells of all that it picks.
    std::map<TerrainId, std::vector<MappingRule>> negated;
    for (const MappingRule& rule : rules)
        if (rule.selector.starts_with('!')) negated[rule.terrain].push_back({rule.selector.substr(1), roadTerrain});
    for (const auto& [terrain, spared] : negated) {
        const auto picked = paintLevel(level, spared, defaultTerrains(), side, threshold);
        if (auto painted = paintUnpicked(*canvas, picked, terrain); !painted) return painted.error();
    }
    for (const Layer& layer : level.layers) {
        paintBlocks(*canvas, level, layer, lookup, terrains);
        for (const Shape& shape : layer.shapes) {
            const TerrainId terrain = lookup.terrainOf(layer, shape, terrains);
            if (terrain != 0 && !(shape.object && roleOf(level.objects[*shape.object], roles)))
                canvas->paint(shape, terrain);
        }
        canvas->closeCrossings();
    }
    if (auto finished = canvas->finish(); !finished) return finished.error();
    return canvas;
}

Result<Canvas> paintSwatches(const Level& level, int side, const std::function<bool(const Swatch&)>& chosen) {
    auto canvas = Canvas::over(level, side, defaultTerrains());
    if (!canvas) return canvas;
    std::vector<TerrainId> table;
    table.reserve(level.swatches.size());
    for (const Swatch& swatch : level.swatches)
        table.push_back(chosen(swatch) ? wallTerrain : 0);
    for (const Layer& layer : level.layers)
        for (const Block& block : layer.blocks)
            canvas->paint(block, table);
    return canvas;
}

} // namespace gridwright::levels
