#include "support/core/search_oracle.h"

#include <gridwright/grid/generators.h>
#include <gridwright/io/text_grid.h>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>

namespace gridwright::testing {

double SearchOracle::cellCost(Cell cell) const {
    double highest = 0;
    for (int y = cell.y; y < cell.y + mover_.size; ++y)
        for (int x = cell.x; x < cell.x + mover_.size; ++x) {
            if (!map_.grid.bounds().contains({x, y})) return 0;
            const Cost cost = mover_.profile.costOf(map_.terrainAt({x, y}));
            if (cost == blockedCost) return 0;
            highest = std::max(highest, cost / 100.0);
        }
    return highest;
}

std::optional<double> SearchOracle::moveCost(Cell from, Cell to) const {
    const Cell move = to - from;
    const int cells = std::max(std::abs(move.x), std::abs(move.y));
    const bool diagonal = move.x != 0 && move.y != 0;
    if (cells == 0 || cellCost(from) == 0 || cellCost(to) == 0) return std::nullopt;
    if (cells > 1) {
        if (diagonal || mover_.profile.gait != Gait::Jump || cells - 1 > mover_.profile.gap) return std::nullopt;
        for (int i = 1; i < cells; ++i)
            if (cellCost(from + Cell{move.x / cells, move.y / cells} * i) != 0) return std::nullopt;
    } else if (diagonal) {
        constexpr std::array sidesNeeded{3, 2, 1, 0};
        const int freeSides = (cellCost({from.x, to.y}) != 0) + (cellCost({to.x, from.y}) != 0);
        if (freeSides < sidesNeeded[static_cast<int>(map_.rules.diagonal)]) return std::nullopt;
    }
    const double cost = map_.rules.stepCost == StepCost::Enter ? cellCost(to) : (cellCost(from) + cellCost(to)) / 2;
    return std::hypot(move.x, move.y) * cost;
}

std::optional<double> SearchOracle::pathCost(const std::vector<Cell>& cells) const {
    double total = 0;
    for (std::size_t i = 1; i < cells.size(); ++i) {
        const auto cost = moveCost(cells[i - 1], cells[i]);
        if (!cost) return std::nullopt;
        total += *cost;
    }
    return total;
}

bool SearchOracle::isClear(Cell from, Cell to) const {
    const Cell line = to - from;
    const int reach = std::abs(line.x) + std::abs(line.y);
    const Rect box = Rect::spanning(from, to);
    for (int y = box.y; y < box.bottom(); ++y)
        for (int x = box.x; x < box.right(); ++x) {
            if (cellCost({x, y}) != 0) continue;
            // Twice the centre's distance from the line, in the units in which the square's corner is at `reach`.
            const int side = 2 * ((x - from.x) * line.y - (y - from.y) * line.x);
            if (std::abs(side) < reach) return false;
            if (std::abs(side) > reach || map_.rules.diagonal == Diagonal::Always) continue;
            const Cell across = Cell{line.y > 0 ? -1 : 1, line.x > 0 ? 1 : -1} * (side > 0 ? 1 : -1);
            if (map_.rules.diagonal != Diagonal::OneCorner || cellCost(Cell{x, y} + across) == 0) return false;
        }
    return true;
}

std::vector<double> SearchOracle::costsFrom(Cell start) const {
    const Size size = map_.grid.size();
    const auto vertex = [&](Cell cell) { return static_cast<std::size_t>(cell.y) * size.width + cell.x; };
    boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                          boost::property<boost::edge_weight_t, double>>
        graph(size.area());
    const int reach = mover_.profile.gait == Gait::Jump ? mover_.profile.gap + 1 : 1;
    for (int i = 0; i < size.area(); ++i) {
        const Cell from{i % size.width, i / size.width};
        for (int y = from.y - reach; y <= from.y + reach; ++y)
            for (int x = from.x - reach; x <= from.x + reach; ++x)
                if (const auto cost = moveCost(from, {x, y}))
                    boost::add_edge(vertex(from), vertex({x, y}), *cost, graph);
    }
    std::vector<double> costs(size.area(), INFINITY);
    if (cellCost(start) != 0)
        boost::dijkstra_shortest_paths_no_color_map(graph, vertex(start),
                                                    boost::distance_map(costs.data()).distance_inf(double{INFINITY}));
    return costs;
}

Map randomMap(Random& random, int largestSide, bool weighted) {
    const auto generator = static_cast<Generator>(std::max(0, random.between(-3, 3)));
    Map map{generate({generator,
                      {random.between(1, largestSide), random.between(1, largestSide)},
                      random.next(),
                      generator == Generator::Caves ? 0.42 : random.unit() * random.unit() * 0.6,
                      random.between(1, 6)})};
    map.rules = {static_cast<Diagonal>(random.below(4)), static_cast<StepCost>(random.below(2))};
    const auto anyCost = [&] { return random.between(1, random.chance(0.2) ? maxCost : 400); };
    for (Terrain& terrain : map.terrains)
        if (!terrain.blocked() && random.chance(0.5)) terrain.cost = anyCost();
    for (int patches = random.below(20); patches > 0; --patches)
        map.grid.fill(Rect::at(randomCell(random, map), {random.between(1, 8), random.between(1, 8)}),
                      map.terrains[random.below(weighted ? 5 : 2)].id);
    return map;
}

Cell randomCell(Random& random, const Map& map) {
    return {random.below(map.grid.size().width), random.below(map.grid.size().height)};
}

Cell randomStop(Random& random, const Map& map, const Mover& mover) {
    const SearchOracle oracle(map, mover);
    Cell cell = randomCell(random, map);
    for (int tries = 0; tries < 4 && oracle.cellCost(cell) == 0; ++tries)
        cell = randomCell(random, map);
    return cell;
}

Map mapOf(std::string_view text) {
    return readTextGrid(text)->map;
}

} // namespace gridwright::testing
