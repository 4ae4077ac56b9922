// Which cells a zone holds.
#pragma once

#include <gridwright/scenario/level_objects.h>

namespace gridwright {

/// The corners of the zone's edge, as `Zone::corners` places them. A curve is given as many short sides.
std::vector<Point> edgeOf(const Zone& zone, Shape shape);

/// A zone made ready to be asked about many cells.
class ZoneCells {
public:
    ZoneCells(const Zone& zone, Shape shape);

    Rect area() const { return area_; }

    /// An upright rectangle holds its whole area, and so does a zone that is one cell wide or high. Any other holds the
    /// cells whose centres are inside its edge.
    bool contains(Cell cell) const;

private:
    Rect area_;
    Shape shape_;
    std::vector<Point> edge_; ///< Empty if it holds its whole area.
};

} // namespace gridwright
