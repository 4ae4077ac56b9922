// Judges paths from the Map and the written rules alone, with Boost.Graph and none of the searches' own code.
#pragma once

#include <gridwright/base/random.h>
#include <gridwright/search/pathfinder.h>

#include <complex>
#include <set>

namespace gridwright::testing {

class SearchOracle {
public:
    explicit SearchOracle(Map map, Mover mover = {});

    /// 0 where the mover cannot stand.
    double cellCost(Cell cell) const;

    /// The cheapest step, leap or link. Nothing if none is legal.
    std::optional<double> moveCost(Cell from, Cell to) const;

    /// Whether that move is a link.
    bool isLink(Cell from, Cell to) const;

    /// Between the centres of two cells.
    double distance(Cell from, Cell to) const { return std::abs(centreOf(to) - centreOf(from)); }

    /// Whether the cells share a side.
    bool touch(Cell a, Cell b) const { return std::abs(distance(a, b) - 1) < 1e-9; }

    /// The fewest sides that must be crossed.
    int sidesBetween(Cell a, Cell b) const;

    /// Nothing if any move is illegal.
    std::optional<double> pathCost(const std::vector<Cell>& cells) const;

    /// Whether a line keeps out of walls, barriers and forbidden corners.
    bool isClear(Cell from, Cell to) const;
    bool isInSight(Cell from, Cell to) const;

    /// Boost's Dijkstra: the cost to each cell row by row, or infinity.
    std::vector<double> costsFrom(Cell start) const { return costs(start, false); }
    std::vector<double> costsTo(Cell goal) const { return costs(goal, true); }

private:
    using Place = std::complex<double>;
    using Pair = std::array<int, 4>;

    static Pair pairOf(Cell from, Cell to) { return {from.x, from.y, to.x, to.y}; }
    bool isHexagonal() const { return map_.shape.kind != Shape::Kind::Square; }
    Place centreOf(Cell cell) const;
    Cell cellAt(Place place) const;
    std::vector<Cell> bodyAt(Cell cell) const;
    double standingCost(Cell cell) const;
    bool isBarred(Cell from, Cell to) const;
    std::optional<double> groundCost(Cell from, Cell to) const;
    std::vector<Cell> cellsAlong(Cell from, Cell to, double nudge) const;
    bool missesWalls(Cell from, Cell to) const;
    bool passes(Cell from, Cell to, bool looking) const;
    std::vector<double> costs(Cell source, bool reversed) const;

    Map map_;
    Mover mover_;
    std::set<Pair> barred_;
    std::set<Pair> opaque_;
    std::map<Pair, double> links_;
    mutable std::vector<double> cellCosts_; ///< Negative until it is asked for.
};

/// Scattered walls, blocks, a maze, rooms or caves, with any rules, and with patches of other costs if `weighted`.
Map randomMap(Random& random, int largestSide, bool weighted);

/// The same map with any shape, and mostly with barriers and links of every kind.
Map withFeatures(Random& random, Map map);

/// Adds or removes a few barriers and links.
void editFeatures(Random& random, Map& map);

Cell randomCell(Random& random, const Map& map);

/// Mostly a cell where the mover can stand.
Cell randomStop(Random& random, const Map& map, const Mover& mover);

/// The map of a text grid.
Map mapOf(std::string_view text);

} // namespace gridwright::testing
