#include "support/core/search_oracle.h"

#include <gridwright/grid/generators.h>
#include <gridwright/io/text_grid.h>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>

namespace gridwright::testing {
namespace {

const double hexagonPitch = std::sqrt(3.0) / 2;

void addRandomBarriers(Random& random, Map& map, int count, double oneWayShare) {
    for (; count > 0; --count) {
        Cell from = randomCell(random, map);
        const Cell step = steps[random.below(8)];
        const Cell along = step.x == 0 ? Cell{1, 0} : Cell{0, 1};
        const bool oneWay = random.chance(oneWayShare);
        const bool low = !oneWay && random.chance(0.3);
        for (int length = random.chance(0.8) ? 1 : random.between(2, 30); length > 0; --length, from = from + along)
            if (const Barrier barrier{from, from + step, oneWay, low};
                checkBarrier(barrier, map.shape, map.grid.bounds()))
                map.barriers.add(barrier);
    }
}

void addRandomLinks(Random& random, Map& map, int count) {
    Links links = *map.links;
    for (; count > 0; --count) {
        const Cell from = randomCell(random, map);
        const Cell to =
            random.chance(0.3) ? from + steps[random.below(8)] * random.between(1, 3) : randomCell(random, map);
        const double cost =
            std::array{0.0, 0.005, 0.5, 1.0, 2.0, random.between(1, 4000) / 100.0, maxLinkCost}[random.below(7)];
        if (const Link link{from, to, cost, random.chance(0.4)}; checkLink(link, map.grid.bounds()))
            links.push_back(link);
    }
    map.links = std::move(links);
}

} // namespace

SearchOracle::SearchOracle(Map map, Mover mover)
    : map_(std::move(map)), mover_(std::move(mover)), cellCosts_(map_.grid.size().area(), -1) {
    if (mover_.profile.gait != Gait::Fly)
        for (const auto& [from, to, oneWay, low] : map_.barriers.all()) {
            barred_.insert(pairOf(from, to));
            if (!oneWay) barred_.insert(pairOf(to, from));
            if (!oneWay && !low) opaque_.insert({pairOf(from, to), pairOf(to, from)});
        }
    const auto join = [&](Cell from, Cell to, double cost) {
        double& known = links_.try_emplace(pairOf(from, to), cost).first->second;
        known = std::min(known, cost);
    };
    if (mover_.profile.gait != Gait::Straight)
        for (const auto& [from, to, cost, oneWay] : *map_.links) {
            join(from, to, cost);
            if (!oneWay) join(to, from, cost);
        }
}

SearchOracle::Place SearchOracle::centreOf(Cell cell) const {
    const auto shift = [&](int line) {
        return (line % 2 != 0) == (map_.shape.stagger == Shape::Stagger::Odd) ? 0.5 : 0;
    };
    if (map_.shape.kind == Shape::Kind::HexRows) return {cell.x + shift(cell.y), cell.y * hexagonPitch};
    if (map_.shape.kind == Shape::Kind::HexColumns) return {cell.x * hexagonPitch, cell.y + shift(cell.x)};
    return {static_cast<double>(cell.x), static_cast<double>(cell.y)};
}

/// `place` is a centre.
Cell SearchOracle::cellAt(Place place) const {
    const auto lineAt = [](double at, bool close) {
        return static_cast<int>(close ? std::round(at / hexagonPitch) : std::floor(at + 0.25));
    };
    return {lineAt(place.real(), map_.shape.kind == Shape::Kind::HexColumns),
            lineAt(place.imag(), map_.shape.kind == Shape::Kind::HexRows)};
}

int SearchOracle::sidesBetween(Cell a, Cell b) const {
    if (!isHexagonal()) return manhattan(b - a);
    const Place offset = centreOf(b) - centreOf(a);
    const bool rows = map_.shape.kind == Shape::Kind::HexRows;
    const double lines = std::abs(rows ? offset.imag() : offset.real()) / hexagonPitch;
    return static_cast<int>(
        std::lround(lines + std::max(0.0, std::abs(rows ? offset.real() : offset.imag()) - lines / 2)));
}

std::vector<Cell> SearchOracle::bodyAt(Cell cell) const {
    const Place across = map_.shape.kind == Shape::Kind::HexColumns ? Place{hexagonPitch, 0.5} : Place{1, 0};
    const Place down = map_.shape.kind == Shape::Kind::HexRows ? Place{0.5, hexagonPitch} : Place{0, 1};
    std::vector<Cell> body;
    for (int y = 0; y < mover_.size; ++y)
        for (int x = 0; x < mover_.size; ++x)
            body.push_back(cellAt(centreOf(cell) + across * static_cast<double>(x) + down * static_cast<double>(y)));
    return body;
}

double SearchOracle::cellCost(Cell cell) const {
    if (!map_.grid.bounds().contains(cell)) return 0;
    double& cost = cellCosts_[cell.y * map_.grid.size().width + cell.x];
    if (cost < 0) cost = standingCost(cell);
    return cost;
}

double SearchOracle::standingCost(Cell cell) const {
    const std::vector<Cell> body = bodyAt(cell);
    double highest = 0;
    for (const Cell part : body) {
        if (!map_.grid.bounds().contains(part)) return 0;
        const Cost cost = mover_.profile.costOf(map_.terrainAt(part));
        const auto isFenced = [&](Cell other) {
            return barred_.contains(pairOf(part, other)) && barred_.contains(pairOf(other, part));
        };
        if (cost == blockedCost || (!barred_.empty() && std::ranges::any_of(body, isFenced))) return 0;
        highest = std::max(highest, cost / 100.0);
    }
    return highest;
}

/// For cells that share a side.
bool SearchOracle::isBarred(Cell from, Cell to) const {
    const auto isOpen = [&](Cell a, Cell b) { return !barred_.contains(pairOf(a, b)); };
    return !barred_.empty() && !std::ranges::equal(bodyAt(from), bodyAt(to), isOpen);
}

std::optional<double> SearchOracle::groundCost(Cell from, Cell to) const {
    const Cell move = to - from;
    const double length = distance(from, to);
    const int cells = sidesBetween(from, to);
    if (!isHexagonal() && std::abs(move.x) == 1 && std::abs(move.y) == 1) {
        constexpr std::array sidesNeeded{3, 2, 1, 0};
        int freeSides = 0;
        int clearRoutes = 0;
        for (const Cell corner : {Cell{from.x, to.y}, Cell{to.x, from.y}}) {
            freeSides += cellCost(corner) != 0;
            clearRoutes += !isBarred(from, corner) && !isBarred(corner, to);
        }
        if (freeSides < sidesNeeded[static_cast<int>(map_.rules.diagonal)] ||
            clearRoutes < (map_.rules.diagonal == Diagonal::NoCornerCutting ? 2 : 1))
            return std::nullopt;
    } else {
        const int gap = mover_.profile.gait == Gait::Jump ? mover_.profile.gap : 0;
        if (cells - 1 > gap || std::abs(length - cells) > 1e-9) return std::nullopt;
        Cell here = from;
        for (int i = 1; i <= cells; ++i) {
            const Cell next =
                cellAt(centreOf(from) + (centreOf(to) - centreOf(from)) * (static_cast<double>(i) / cells));
            if (isBarred(here, next) || (i < cells && cellCost(next) != 0)) return std::nullopt;
            here = next;
        }
    }
    return length * (map_.rules.stepCost == StepCost::Enter ? cellCost(to) : (cellCost(from) + cellCost(to)) / 2);
}

bool SearchOracle::isLink(Cell from, Cell to) const {
    const auto link = links_.find(pairOf(from, to));
    return link != links_.end() && cellCost(from) != 0 && cellCost(to) != 0 &&
           link->second < groundCost(from, to).value_or(INFINITY) - 1e-9;
}

std::optional<double> SearchOracle::moveCost(Cell from, Cell to) const {
    if (from == to || cellCost(from) == 0 || cellCost(to) == 0) return std::nullopt;
    return isLink(from, to) ? links_.at(pairOf(from, to)) : groundCost(from, to);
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

/// A line a hair to one side of that between the centres. It leaves each cell by the first bisector that it meets.
std::vector<Cell> SearchOracle::cellsAlong(Cell from, Cell to, double nudge) const {
    const Place line = centreOf(to) - centreOf(from);
    const Place origin = centreOf(from) + line * Place{0, nudge * 1e-8};
    const auto dot = [](Place a, Place b) { return (a * std::conj(b)).real(); };
    std::vector<Cell> cells{from};
    while (cells.back() != to) {
        const Cell here = cells.back();
        const auto whenCrossed = [&](Cell step) -> double {
            const Place out = centreOf(here + step) - centreOf(here);
            if (!touch(here, here + step) || dot(line, out) < 1e-9) return INFINITY;
            return (0.5 + dot(centreOf(here) - origin, out)) / dot(line, out);
        };
        cells.push_back(here + std::ranges::min(steps, {}, whenCrossed));
    }
    return cells;
}

bool SearchOracle::passes(Cell from, Cell to, bool looking) const {
    if (!isHexagonal() && !missesWalls(from, to)) return false;
    if (!isHexagonal() && barred_.empty()) return true;
    const auto isOpen = [&](const std::vector<Cell>& cells, std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i)
            if ((looking ? opaque_.contains(pairOf(cells[i], cells[i + 1])) : isBarred(cells[i], cells[i + 1])) ||
                (isHexagonal() && cellCost(cells[i + 1]) == 0))
                return false;
        return true;
    };
    const std::vector<Cell> left = cellsAlong(from, to, -1);
    const std::vector<Cell> right = cellsAlong(from, to, 1);
    const auto isOnMap = [&](Cell cell) { return map_.grid.bounds().contains(cell); };
    if (isHexagonal())
        return isOpen(left, 0, left.size() - 1) + isOpen(right, 0, right.size() - 1) >=
               (looking ? 1 : std::ranges::all_of(left, isOnMap) + std::ranges::all_of(right, isOnMap));
    for (std::size_t i = 0; i + 1 < left.size();) {
        const std::size_t next = i + (left[i + 1] == right[i + 1] ? 1 : 2); // They part only round a corner.
        if (isOpen(left, i, next) + isOpen(right, i, next) < (map_.rules.diagonal <= Diagonal::NoCornerCutting ? 2 : 1))
            return false;
        i = next;
    }
    return true;
}

bool SearchOracle::isClear(Cell from, Cell to) const {
    return passes(from, to, false);
}

bool SearchOracle::isInSight(Cell from, Cell to) const {
    return passes(from, to, true);
}

/// Tests the line against each cell's square.
bool SearchOracle::missesWalls(Cell from, Cell to) const {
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

std::vector<double> SearchOracle::costs(Cell source, bool reversed) const {
    const Size size = map_.grid.size();
    const auto vertex = [&](Cell cell) { return static_cast<std::size_t>(cell.y) * size.width + cell.x; };
    boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                          boost::property<boost::edge_weight_t, double>>
        graph(size.area());
    const auto add = [&](Cell from, Cell to, double cost) {
        boost::add_edge(vertex(reversed ? to : from), vertex(reversed ? from : to), cost, graph);
    };
    for (const auto& [ends, cost] : links_)
        if (const Cell from{ends[0], ends[1]}, to{ends[2], ends[3]}; cellCost(from) != 0 && cellCost(to) != 0)
            add(from, to, cost);
    const int reach = mover_.profile.gait == Gait::Jump ? mover_.profile.gap + 1 : 1;
    for (int i = 0; i < size.area(); ++i) {
        const Cell from{i % size.width, i / size.width};
        for (int y = from.y - reach; y <= from.y + reach; ++y)
            for (int x = from.x - reach; x <= from.x + reach; ++x)
                if (const auto cost = moveCost(from, {x, y})) add(from, {x, y}, *cost);
    }
    std::vector<double> found(size.area(), INFINITY);
    if (cellCost(source) != 0)
        boost::dijkstra_shortest_paths_no_color_map(graph, vertex(source),
                                                    boost::distance_map(found.data()).distance_inf(double{INFINITY}));
    return found;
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

Map withFeatures(Random& random, Map map) {
    map.shape = {static_cast<Shape::Kind>(std::max(0, random.between(-1, 2))),
                 static_cast<Shape::Stagger>(random.below(2))};
    const auto cells = static_cast<int>(map.grid.size().area());
    if (random.chance(0.7)) {
        const int count = random.between(1, 1 + cells / (random.chance(0.5) ? 2 : 20));
        addRandomBarriers(random, map, count, std::array{0.0, 0.5, 1.0}[random.below(3)]);
    }
    if (random.chance(0.7)) addRandomLinks(random, map, random.between(1, random.chance(0.7) ? 8 : 1 + cells / 3));
    return map;
}

void editFeatures(Random& random, Map& map) {
    const double share = std::array{0.0, 0.1, 1.0}[random.below(3)];
    for (const Barrier& barrier : map.barriers.all())
        if (random.chance(share)) map.barriers.remove(barrier.from, barrier.to);
    addRandomBarriers(random, map, random.below(4), 0.5);
    if (random.chance(0.2)) map.links = {};
    if (random.chance(0.5)) addRandomLinks(random, map, 2);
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
