// What a pointer's drag does to barriers and links: tracing the sides that it follows, and erasing what it covers.
#pragma once

#include <gridwright/grid/map.h>

namespace gridwright {

/// The side between two cells, as seen from `own`.
struct Side {
    Cell own;
    Cell beyond;

    bool operator==(const Side&) const = default;
};

/// Turns a drag into a chain of sides, each of which begins at the corner where the last one ended. A shaking hand
/// adds no spurs, and a fast one leaves no gaps.
class SideTrail {
public:
    /// What going back along the chain does to it.
    enum class Retracing : std::uint8_t { Shortens, Keeps };

    /// `pressed` is the side nearest to `start`, a point of the shape's plane. A click gives just that side.
    SideTrail(Shape shape, Point start, Side pressed, Retracing retracing);

    void moveTo(Point point);

    /// In order. Every `own` is on the same hand of the chain as the cell in which it began. They may be off the map.
    std::vector<Side> sides() const;

private:
    /// A side that is followed from one corner to the next.
    struct Edge {
        Side side;
        Point from;
        Point to;

        /// How far along it a point is, and how far aside, in lengths of a side.
        float along(Point point) const;
        float aside(Point point) const;
    };

    Edge edgeOf(Side side) const;
    Point firstCorner(Point heading) const;
    void arriveAt(Point corner);
    const Edge& exitTowards(Point point) const;
    bool goesBack(const Edge& edge) const;

    Shape shape_;
    Point start_;
    Side pressed_;
    Retracing retracing_;
    Point pointer_;
    std::vector<Side> chain_;
    std::vector<Edge> exits_; ///< From the chain's last corner. There are none until the click has become a drag.
};

/// Drags an eraser, as `paintLine` does a brush. It leaves ground, and removes the barriers that have both cells under
/// it and the links that have an end under it.
void eraseLine(Map& map, Cell from, Cell to, int diameter);

} // namespace gridwright
