// Which cells and which sides between cells a shape covers.
//
// It works in axial coordinates with cells' centres at whole numbers, so that squares and hexagons are alike.
#pragma once

#include <gridwright/io/levels/level.h>

namespace gridwright::levels {

struct Cover {
    struct Run {
        Cell first;
        int length = 1; ///< Along x.
    };
    /// A step that the shape lies across, nearer to `from`.
    struct Step {
        Cell from;
        Cell to;
    };

    std::vector<Run> runs;
    std::vector<Step>
        crossings;           ///< Where a filled shape takes up the nearer cell, unless a wall stops the step anyway.
    std::vector<Step> sides; ///< Where it lies along the edge between two cells, and takes up neither.
    /// Between squares. Its cells and sides stop most of these, but not a squeeze between two corners.
    std::vector<Step> diagonals;
    bool isLine = false;

    /// How long it takes to paint, in cells.
    std::int64_t weight() const;
};

/// A shape covers the cells whose centres it holds. Wherever else it lies across a step, it covers that side if it
/// keeps within a quarter of a cell of it, and otherwise the nearer cell. So nothing that is thin leaks. What lies
/// outside `clip` may be left out.
Cover coverOf(Points points, bool filled, bool hexagons, Rect clip);

} // namespace gridwright::levels
