// Judges paths from the Map and the written rules alone, with Boost.Graph and none of the searches' own code.
#pragma once

#include <gridwright/base/random.h>
#include <gridwright/search/pathfinder.h>

namespace gridwright::testing {

class SearchOracle {
public:
    explicit SearchOracle(Map map, Mover mover = {}) : map_(std::move(map)), mover_(std::move(mover)) {}

    /// 0 where the mover cannot stand.
    double cellCost(Cell cell) const;

    /// Nothing for an illegal step or leap.
    std::optional<double> moveCost(Cell from, Cell to) const;

    /// Nothing if any move is illegal.
    std::optional<double> pathCost(const std::vector<Cell>& cells) const;

    /// Whether a line keeps out of walls and forbidden corners, by testing it against each cell's square.
    bool isClear(Cell from, Cell to) const;

    /// Boost's Dijkstra: the cost to each cell row by row, or infinity.
    std::vector<double> costsFrom(Cell start) const;

private:
    Map map_;
    Mover mover_;
};

/// Scattered walls, blocks, a maze, rooms or caves, with any rules, and with patches of other costs if `weighted`.
Map randomMap(Random& random, int largestSide, bool weighted);

Cell randomCell(Random& random, const Map& map);

/// Mostly a cell where the mover can stand.
Cell randomStop(Random& random, const Map& map, const Mover& mover);

/// The map of a text grid.
Map mapOf(std::string_view text);

} // namespace gridwright::testing
