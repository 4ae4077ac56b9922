// Finds right-angled routes between boxes, and places for their labels, that keep clear of what is already drawn.
#pragma once

#include <gridwright/chart/model/chart.h>

namespace gridwright {

/// Runs A* on a grid. What is already drawn raises a step's cost but never blocks it, so a crowded scene has routes
/// too.
class ArrowRouter {
public:
    struct Route {
        std::vector<ChartPoint> points;
        ChartRect label;
        int overlapCost = 0; ///< 0 if the label covers nothing.
    };

    /// `arrows` is how many will be routed, since they share one budget of expanded nodes.
    ArrowRouter(ChartRect extent, int arrows);

    /// Something that arrows avoid: an atomic state, or text.
    void addObstacle(ChartRect box);
    /// The border of a state that holds others, which arrows may cross but should not follow.
    void addFrame(ChartRect box);

    /// From the border of one box to that of the other, with room for a label of this size. Either box may hold the
    /// other, or be the same.
    Route connect(ChartRect from, ChartRect to, ChartRect label);
    /// The same, through a point in the extent. One that is too close to an obstacle or to either border is ignored.
    Route connectThrough(ChartRect from, ChartPoint bend, ChartRect to, ChartRect label);

private:
    /// What a search knows of a node, which is a grid point together with the axis along which it was reached.
    struct Visit {
        int cost = 0;
        int previous = -1;
        std::uint32_t search = 0;
    };
    struct Search;

    /// The grid lines on or just outside a box.
    ChartRect toGrid(ChartRect box) const;
    int cellAt(ChartPoint point) const { return point.y * columns_ + point.x; }
    void mark(ChartRect points, std::uint8_t flag);
    void markLine(const std::vector<int>& nodes);
    int stepCost(int cell, int axis) const;
    int overlapCost(ChartRect box) const;
    /// The nodes of a route, from its end. Empty if none was found.
    std::vector<int> search(ChartRect from, ChartRect to);
    std::vector<ChartPoint> corners(const std::vector<int>& nodes, ChartRect from, ChartRect to) const;
    Route withLabel(std::vector<ChartPoint> route, ChartRect size) const;

    int pitch_;
    ChartPoint origin_;
    int columns_;
    int rows_;
    int budget_;
    std::int64_t expanded_ = 0; ///< Nodes, in all searches so far.
    std::vector<std::uint8_t> flags_;
    std::vector<Visit> visits_;
    std::uint32_t searchStamp_ = 0;
};

/// One line between two boxes' borders, or a small loop if they are the same.
std::vector<ChartPoint> straightRoute(ChartRect from, ChartRect to);

} // namespace gridwright
