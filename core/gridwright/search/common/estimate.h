// The default heuristic: what the rest of a path would cost over open ground, by way of any links that help.
//
// For each query, Dijkstra's search runs over the links alone, outwards from the goal. A link's entrance from which
// the goal is cheaper than by walking becomes a beacon. A cell's estimate is the least, over the goal and the beacons
// on its floor, of the open way to one plus that one's cost. The search has a budget, and where it stops early no
// estimate exceeds the cost that it had come to. Either way the estimate is consistent.
#pragma once

#include <gridwright/search/common/cell_labels.h>

namespace gridwright {

/// What estimates need to know of a map with links, whatever the goal. A floor is a part of the map that steps and
/// leaps hold together.
class LinkGraph {
public:
    /// A larger map counts as one floor, since labelling it would hold up the first query after each edit.
    static constexpr std::int64_t mostCellsToLabel = 2048 * 2048;

    /// A link that leads to another floor, or is cheaper than the open way.
    struct Shortcut {
        Cell near; ///< The end that is nearer to the goal.
        Cell far;
        Distance distance;
    };

    explicit LinkGraph(const SearchMap& map) : floors_(map) {}
    SlicedTask build(const SearchMap& map);

    int floorOf(Cell cell) const { return floors_.count() == 0 ? 0 : floors_.at(cell); }
    int floorCount() const { return floors_.count() + 1; }

    /// Sorted by the floor of the near end, and then by its row.
    std::span<const Shortcut> shortcuts(bool backward) const { return shortcuts_[backward]; }

private:
    CellLabels floors_;
    std::array<std::vector<Shortcut>, 2> shortcuts_;
};

/// It keeps its memory for the next query, and must not be used after the map is updated.
class Estimate {
public:
    /// With `backward`, it estimates the cost from the goal to a cell, for a search that runs against the moves.
    explicit Estimate(const SearchMap& map, bool backward = false);

    /// Both cells are free. The start only tells it how far to look.
    void aim(Cell start, Cell goal);

    /// For a free cell.
    Distance operator()(Cell cell) { return graph_ ? byLinks(cell) : weight_ * map_.openLength(cell, goal_); }

    /// The entrance of the link by way of which a cell's estimate goes, if it does.
    std::optional<Cell> via(Cell cell) const;

private:
    static constexpr int blockSide = 8;

    struct Beacon {
        Cell cell;
        Distance cost;
    };

    /// The beacons of one floor that may be the best for some cell of a block.
    struct Shortlist {
        int floor;
        std::int32_t first; ///< In `listed_`.
        std::int32_t count;
        std::int32_t next; ///< That of another floor in the same block, or 0.
    };

    /// A shortcut that has been offered a cost, or a beacon's sweep up or down through the shortcuts of its floor.
    struct Task {
        Distance key;
        std::int32_t shortcut;
        std::int32_t step; ///< 1 or -1 for a sweep, and otherwise 0.
        std::int32_t end;
        Beacon beacon;
    };

    Distance costVia(const Beacon& beacon, Cell cell) const {
        return beacon.cost + weight_ * map_.openLength(cell, beacon.cell);
    }
    void forget();
    void push(const Task& task);
    void addBeacon(Beacon beacon);
    void queueSweep(Task sweep);
    void runSweep(Task sweep);
    Distance byLinks(Cell cell);
    std::int32_t shortlist(Cell cell, int floor, std::int32_t next);

    const SearchMap& map_;
    Distance weight_;
    Cell goal_;
    std::shared_ptr<const LinkGraph> graph_; ///< Null if no link can lower an estimate.
    std::span<const LinkGraph::Shortcut> shortcuts_;

    std::vector<Task> tasks_;
    std::vector<Distance> offers_; ///< By shortcut.
    std::vector<std::int32_t> offered_;
    std::vector<std::vector<Beacon>> beacons_; ///< By floor.
    std::vector<int> litFloors_;
    std::int64_t work_ = 0;
    Distance ceiling_ = 0;

    int blocksAcross_ = 0;
    std::vector<std::int32_t> blocks_; ///< Each one's first shortlist, or 0.
    std::vector<std::int32_t> usedBlocks_;
    std::vector<Shortlist> shortlists_;
    std::vector<Beacon> listed_;
};

} // namespace gridwright
