#include <gridwright/io/levels/loose_tiles.h>

#include <gridwright/io/levels/objects.h>

namespace gridwright::levels {

std::vector<LooseTiles> findLooseTiles(const Level& level, const RuleLookup& lookup, const Terrains& terrains,
                                       const Canvas& canvas, const std::vector<ObjectRule>& roles) {
    // Only Tiled has such objects, and there a cell of the canvas is one of the level's units.
    const auto isFree = [&](Vec2 position) {
        const Cell cell = level.bounds.clamp(level.cellAt(position)) - level.bounds.origin();
        const auto index = static_cast<std::size_t>(cell.y) * level.bounds.width + cell.x;
        return !findTerrain(terrains, canvas.cells()[index])->blocked();
    };
    const auto standsFree = [&](const Object& object) {
        const Box box = Box::around(object.points);
        return isFree(box.centre()) && isFree({box.centre().x, box.origin.y + box.size.y - 0.5});
    };
    std::vector<LooseTiles> found;
    for (const Layer& layer : level.layers) {
        LooseTiles loose{&layer};
        for (const Shape& shape : layer.shapes) {
            if (!shape.object) continue;
            const Object& object = level.objects[*shape.object];
            if (lookup.terrainOf(layer, shape, terrains) != 0)
                loose.besidePicked = loose.besidePicked || object.kind == Object::Kind::Tile;
            else if (object.mayBlock && !shape.onlySharesLayer && standsFree(object) && !roleOf(object, roles))
                loose.shapes.push_back(&shape);
        }
        if (!loose.shapes.empty()) found.push_back(std::move(loose));
    }
    return found;
}

} // namespace gridwright::levels
