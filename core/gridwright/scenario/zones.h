// Which cells a zone holds.
#pragma once

#include <gridwright/scenario/level_objects.h>

namespace gridwright {

/// The corners of the zone's edge, as `Zone::corners` places them. A curve is given as many short sides.
std::vector<Point> edgeOf(const Zone& zone, Shape shape);

/// The point in the plane of the map from which a zone with that area measures its corners.
Point originOfCorners(Rect area, Shape shape);

/// The same corners as `edgeOf`, in the plane of the map.
std::vector<Point> edgeOnMap(const Zone& zone, Shape shape);

/// A zone made ready to be asked about many cells.
class ZoneCells {
public:
    ZoneCells(const Zone& zone, Shape shape);

    Rect area() const { return area_; }

    /// An upright rectangle holds its whole area, and so does a zone that is one cell wide or high. Any other holds the
    /// cells whose centres are inside its edge.
    bool contains(Cell cell) const;

    /// Its cells within `part`, a row at a time. Of those columns and rows it takes every `stride`th, from the first.
    /// This is much quicker than asking about each.
    std::vector<Cell> cellsIn(Rect part, Cell stride = {1, 1}) const;

    /// How many sides a question has to go through.
    std::size_t sides() const { return edge_.size(); }

private:
    Rect area_;
    Shape shape_;
    std::vector<Point> edge_; ///< Empty if it holds its whole area.
};

} // namespace gridwright
