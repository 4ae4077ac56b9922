// Finds the houses and trees that a Tiled level has as tile objects, and that no rule makes walls.
#pragma once

#include <gridwright/io/levels/canvas.h>
#include <gridwright/io/levels/selectors.h>

namespace gridwright::levels {

struct LooseTiles {
    const Layer* layer = nullptr;
    std::vector<const Shape*> shapes;
    bool besidePicked = false; ///< A rule picks others of the layer, so the file does tell them apart.

    std::string selector() const { return "layer=" + layer->name; }
};

/// By layer, the objects with `mayBlock` that neither `lookup` nor `roles` pick, and whose middle and foot are both
/// free on `canvas`. Where either is blocked, the walls were drawn with that object in mind.
std::vector<LooseTiles> findLooseTiles(const Level& level, const RuleLookup& lookup, const Terrains& terrains,
                                       const Canvas& canvas, const std::vector<ObjectRule>& roles = {});

} // namespace gridwright::levels
