#include <gridwright/search/common/search_map.h>

#include <gridwright/base/compiler.h>
#include <gridwright/search/common/line_walk.h>
#include <gridwright/search/common/scan_bitmaps.h>

#include <cmath>
#include <numbers>
#include <tuple>
#include <utility>

namespace gridwright {
namespace {

/// Written with masks and no branches, so that the compiler can vectorise it.
void findMoves(const std::uint8_t* GRIDWRIGHT_RESTRICT ranks, std::ptrdiff_t stride,
               std::uint8_t* GRIDWRIGHT_RESTRICT moves, int count, Diagonal rule) {
    using Mask = std::uint8_t;
    const Mask withTwoSides = allowsDiagonal(rule, true, true) ? 0xff : 0;
    const Mask withOneSide = allowsDiagonal(rule, true, false) ? 0xff : 0;
    const Mask withNoSide = allowsDiagonal(rule, false, false) ? 0xff : 0;
    for (std::ptrdiff_t x = 0; x < count; ++x) {
        const auto free = [&](int right, int down) -> Mask {
            return ranks[x + right + down * stride] == SearchMap::blockedRank ? 0 : 0xff;
        };
        const auto corner = [&](int right, int down) -> Mask {
            const Mask a = free(right, 0);
            const Mask b = free(0, down);
            return free(right, down) & ((a & b & withTwoSides) | ((a | b) & withOneSide) | withNoSide);
        };
        moves[x] = free(0, 0) &
                   ((free(0, -1) & bit(North)) | (free(-1, 0) & bit(West)) | (free(1, 0) & bit(East)) |
                    (free(0, 1) & bit(South)) | (corner(-1, -1) & bit(NorthWest)) | (corner(1, -1) & bit(NorthEast)) |
                    (corner(-1, 1) & bit(SouthWest)) | (corner(1, 1) & bit(SouthEast)));
    }
}

void raiseTo(std::uint8_t* GRIDWRIGHT_RESTRICT ranks, const std::uint8_t* GRIDWRIGHT_RESTRICT others, int count) {
    for (int x = 0; x < count; ++x)
        ranks[x] = std::max(ranks[x], others[x]);
}

struct BarredSides {
    Moves operator()(SearchMap::Index cell) const { return map.barred(cell); }

    const SearchMap& map;
};

/// Each step between cells counts for as far as it advances along the line.
template <typename Closed>
GRIDWRIGHT_NOINLINE std::optional<double> costOverSquares(const SearchMap& map, Cell from, Cell to, Closed closed) {
    Distance sum = 0;
    const auto add = [&](auto here, auto next, int advance) { sum += advance * map.weight(here, next); };
    if (!walkSquares(map, from, to, closed, add)) return std::nullopt;
    const auto [x, y] = to - from;
    return static_cast<double>(sum) / (2 * unitCost * std::sqrt(x * x + y * y));
}

/// Whether a line over hexagons sets off along a side that has no cell beyond it. It then follows the map's edge.
bool runsAlongEdge(const SearchMap& map, Cell from, Cell to) {
    const Shape shape = map.shape();
    const Cell line = shape.toAxial(to) - shape.toAxial(from);
    const std::span<const Cell> sides = axialSides(shape);
    const auto leaves = [&](Cell step) { return !map.bounds().contains(shape.fromAxial(shape.toAxial(from) + step)); };
    for (std::size_t side = 0; side < sides.size(); ++side) {
        const Cell next = sides[(side + 1) % sides.size()];
        const Cell corner = sides[side] + next;
        if (corner * shape.sidesBetween(from, to) == line * 2) return leaves(sides[side]) || leaves(next);
    }
    return false;
}

/// The mean of the lines on either side, whose advances are doubled. Along the map's edge there is only one.
GRIDWRIGHT_NOINLINE std::optional<double> costOverHexagons(const SearchMap& map, Cell from, Cell to) {
    Distance sum = 0;
    const auto add = [&](auto here, auto next, int advance) { sum += advance * map.weight(here, next); };
    int lines = 0;
    for (const int nudge : {1, -1}) {
        if (walkHexagons(map, from, to, nudge, BarredSides{map}, add))
            ++lines;
        else if (!runsAlongEdge(map, from, to))
            return std::nullopt;
    }
    if (lines == 0) return std::nullopt;
    return static_cast<double>(sum) / (lines * 2 * 2 * unitCost * std::sqrt(map.squaredLength(from, to)));
}

} // namespace

SearchMap::SearchMap(const Map& map, const Mover& mover) {
    update(map, mover);
}

void SearchMap::update(const Map& map, const Mover& mover) {
    PerTerrain<Cost> costs{};
    for (const Terrain& terrain : map.terrains)
        costs[terrain.id] = mover.profile.costOf(terrain);

    static const Barriers noBarriers;
    const Barriers& barriers = mover.profile.gait == Gait::Fly ? noBarriers : map.barriers;
    const Shared<Links> links = mover.profile.gait == Gait::Straight ? Shared<Links>() : map.links;
    const bool linksChanged = std::exchange(links_, links) != links;

    if (revision_ == 0 || map.grid.size() != grid_.size() || map.rules != rules_ || map.shape != shape_ ||
        mover != mover_ || costs != terrainCosts_) {
        grid_ = map.grid;
        rules_ = map.rules;
        shape_ = map.shape;
        barriers_ = barriers;
        mover_ = mover;
        terrainCosts_ = costs;
        rebuild();
    } else {
        const std::vector<Rect> changes = map.grid.changesSince(grid_);
        const Grid earlier = std::exchange(grid_, map.grid);
        std::vector<Rect> fenced;
        if (hasBarriers() || !barriers.empty()) fenced = barriers.changesSince(std::exchange(barriers_, barriers));
        if (changes.empty() && fenced.empty() && !linksChanged) return;
        for (const Rect change : fenced)
            refreshSides(change.intersected(bounds()));
        for (const Rect change : fenced)
            refresh(change.intersected(bounds()));
        for (const Rect change : changes) {
            const auto before = earlier.census(change);
            const auto after = grid_.census(change);
            for (std::size_t id = 0; id < before.size(); ++id)
                terrainCounts_[id] += after[id] - before[id];
            refresh(change);
        }
        if (linksChanged) sortLinks();
    }
    summariseCosts();
    fileLinks();
    regions.drop();
    jumpGraph.drop();
    landmarks.drop();
    linkGraph.drop();
    ++revision_;
}

std::optional<SearchMap::Move> SearchMap::moveBetween(Cell from, Cell to) const {
    if (const LinkEnd* link = linkBetween(from, to)) return Move{Move::Kind::Link, link->distance, link->cost};
    return from != to && isFree(from) && isFree(to) ? stepOrLeap(from, to) : std::nullopt;
}

std::optional<SearchMap::Move> SearchMap::stepOrLeap(Cell from, Cell to) const {
    const Index start = indexOf(from);
    const Index end = indexOf(to);
    std::optional<Move> move;
    const auto take = [&](Move::Kind kind, int length) {
        const double cells = length == diagonalLength ? std::numbers::sqrt2 : length / double{straightLength};
        move = {kind, length * weight(start, end), cells * static_cast<double>(weight(start, end)) / (2 * unitCost)};
    };
    const int direction = directionOf(to - from);
    if (to - from == steps[direction] && (moves(start) & bit(direction)) != 0)
        take(Move::Kind::Step, stepLength(direction));
    forEachLeap(start, [&](Index landing, Cell /*offset*/, int length) {
        if (landing == end) take(Move::Kind::Leap, length);
    });
    return move;
}

std::pair<Cell, int> SearchMap::leapOver(Cell origin, int direction, bool inward) const {
    Cell before = origin;
    Cell here = origin + steps[direction];
    for (int cells = 1; cells <= mover_.profile.gap + 1 && bounds().contains(here); ++cells) {
        if (hasBarriers() &&
            (barred(indexOf(inward ? here : before)) & bit(directionOf(inward ? before - here : here - before))) != 0)
            break;
        if (isFree(indexOf(here))) return {here, cells == 1 ? 0 : cells};
        before = std::exchange(here,
                               shape_.hasDiagonals() ? here + steps[direction] : shape_.translated(here, before, here));
    }
    return {};
}

Moves SearchMap::gatherMovesInto(Index index) const {
    Moves into = 0;
    for (int direction = 0; direction < 8; ++direction)
        into |= (moves(index + offset(direction)) >> opposite(direction) & 1) << direction;
    return into;
}

std::shared_ptr<const ScanBitmaps> SearchMap::scanBitmaps() const {
    Progress unused;
    return scanBitmaps_.get(*this, unused);
}

void SearchMap::rebuild() {
    std::vector<Cost> ascending(terrainCosts_.begin(), terrainCosts_.end());
    std::erase(ascending, blockedCost);
    std::ranges::sort(ascending);
    rankCosts_ = {};
    std::ranges::copy(ascending, rankCosts_.begin());
    for (std::size_t id = 0; id < terrainCosts_.size(); ++id)
        terrainRanks_[id] = terrainCosts_[id] == blockedCost
                                ? blockedRank
                                : std::ranges::lower_bound(ascending, terrainCosts_[id]) - ascending.begin();
    terrainCounts_ = grid_.census(bounds());

    padded_ = {(grid_.size().width + 9) / 8 * 8, (grid_.size().height + 9) / 8 * 8};
    diagonalStep_ = shape_.hasDiagonals() ? diagonalLength : straightLength;
    for (int direction = 0; direction < 8; ++direction) {
        offsets_[direction] = steps[direction].y * padded_.width + steps[direction].x;
        stepLengths_[direction] = stepLength(direction);
    }
    ranks_.assign(padded_.area() + 2 * (padded_.width + 1), blockedRank);
    moves_.assign(padded_.area(), 0);
    sides_.clear();
    barredSides_ = 0;
    scanBitmaps_.drop();
    if (hasBarriers()) refreshSides(bounds());
    refresh(bounds());
    sortLinks();
}

/// Redoes the places from which the mover covers a changed cell, and their neighbours' moves.
void SearchMap::refresh(Rect change) {
    if (change.empty()) return;
    const int reach = (mover_.size - 1) * (shape_.hasDiagonals() ? 1 : 2); // A rhombus leans.
    const Rect area = Rect{change.x - reach, change.y - reach, change.width + reach, change.height + reach};
    refreshRanks(area.intersected(bounds()));
    refreshMoves(area.grown(1).intersected(bounds()));
    if (const auto bitmaps = scanBitmaps_.peek()) bitmaps->refresh(*this, area.grown(1).intersected(bounds()));
}

void SearchMap::refreshSides(Rect area) {
    sides_.resize(padded_.area());
    for (int y = area.y; y < area.bottom(); ++y)
        for (Cell cell{area.x, y}; cell.x < area.right(); ++cell.x) {
            Sides& sides = sides_[indexOf(cell)];
            const auto own = static_cast<std::uint8_t>(barriers_.barred(cell));
            if (own == 0 && sides.own == 0) continue;
            barredSides_ += std::popcount(own) - std::popcount(sides.own);
            sides = {own, own, static_cast<std::uint8_t>(barriers_.opaque(cell))};
        }
}

void SearchMap::refreshRanks(Rect area) {
    if (mover_.size == 1 || (shape_.hasDiagonals() && sides_.empty())) return refreshSquares(area);
    constexpr int side = 128;
    for (int y = area.y; y < area.bottom(); y += side)
        for (int x = area.x; x < area.right(); x += side)
            refreshFootprints(Rect{x, y, side, side}.intersected(area));
}

void SearchMap::refreshSquares(Rect area) {
    const int reach = mover_.size - 1;
    const Rect covered = Rect{area.x, area.y, area.width + reach, area.height + reach}.intersected(bounds());
    const auto row = [&](int y) { return &ranks_[padded_.width + 1 + indexOf({area.x, y})]; };
    std::vector<std::uint8_t> cells(area.width + reach);
    std::vector<std::uint8_t> widened(area.width);
    for (int y = area.y; y < area.bottom() + reach; ++y) {
        std::ranges::fill(cells, blockedRank);
        if (y < covered.bottom()) {
            grid_.readRow({area.x, y}, std::span(cells).first(covered.width));
            for (std::uint8_t& cell : std::span(cells).first(covered.width))
                cell = terrainRanks_[cell];
        }
        // The highest rank under the mover, first along this row, then into each row whose square reaches it.
        std::copy_n(cells.begin(), area.width, widened.begin());
        for (int x = 1; x <= reach; ++x)
            raiseTo(widened.data(), &cells[x], area.width);
        if (y < area.bottom()) std::ranges::copy(widened, row(y));
        for (int above = std::max(area.y, y - reach); above < std::min(y, area.bottom()); ++above)
            raiseTo(row(above), widened.data(), area.width);
    }
}

void SearchMap::refreshMoves(Rect area) {
    for (int y = area.y; y < area.bottom(); ++y) {
        const Index first = indexOf({area.x, y});
        findMoves(ranks() + first, padded_.width, &moves_[first], area.width,
                  shape_.hasDiagonals() ? rules_.diagonal : Diagonal::Always);
        if (!shape_.hasDiagonals())
            for (int x = 0; x < area.width; ++x)
                moves_[first + x] &= shape_.sides({area.x + x, y});
        if (!hasBarriers()) continue;
        const auto closed = [&](Index cell) -> Moves { return sides_[cell].barred; };
        for (Index cell = first; cell < first + area.width; ++cell) {
            moves_[cell] &= ~closed(cell);
            const Moves near = closed(cell) | closed(cell - 1) | closed(cell + 1) | closed(cell - padded_.width) |
                               closed(cell + padded_.width);
            if (near == 0 || !shape_.hasDiagonals()) continue;
            for (Moves corners = moves_[cell] & ~straightMoves; corners != 0;) {
                const int corner = takeFirst(corners);
                const Cell step = steps[corner];
                if (!passesCorner(*this, cell, directionOf({step.x, 0}), directionOf({0, step.y}), closed))
                    moves_[cell] &= ~bit(corner);
            }
        }
    }
}

void SearchMap::sortLinks() {
    auto& [out, in] = sortedLinks_ = {};
    for (const Link& link : *links_) {
        if (!checkLink(link, bounds())) continue;
        const LinkEnd forth{indexOf(link.from), indexOf(link.to), std::llround(link.cost * distancePerCost), link.cost};
        const LinkEnd back{forth.other, forth.cell, forth.distance, forth.cost};
        out.push_back(forth);
        in.push_back(back);
        if (link.oneWay) continue;
        out.push_back(back);
        in.push_back(forth);
    }
    for (std::vector<LinkEnd>& ends : sortedLinks_) {
        std::ranges::sort(ends, {}, [](const LinkEnd& end) { return std::tie(end.cell, end.other, end.cost); });
        const auto pairOf = [](const LinkEnd& end) { return std::pair(end.cell, end.other); };
        ends.erase(std::ranges::unique(ends, {}, pairOf).begin(), ends.end());
    }
}

void SearchMap::fileLinks() {
    leastWeight_ = lowestWeight();
    for (const bool inward : {false, true}) {
        std::vector<LinkEnd> usable;
        for (const LinkEnd& link : sortedLinks_[inward]) {
            if (!isFree(link.cell) || !isFree(link.other)) continue;
            const Cell from = cellOf(inward ? link.other : link.cell);
            const Cell to = cellOf(inward ? link.cell : link.other);
            if (const auto move = stepOrLeap(from, to); move && move->distance <= link.distance) continue;
            usable.push_back(link);
            leastWeight_ = std::min(leastWeight_, link.distance / openLength(from, to));
        }
        (inward ? linksIn_ : linksOut_) = LinkTable(std::move(usable), padded_.area());
    }
}

void SearchMap::summariseCosts() {
    Cost lowest = maxCost;
    Cost highest = 0;
    std::int64_t mostCells = 0;
    passableCells_ = 0;
    for (std::size_t id = 0; id < terrainCosts_.size(); ++id) {
        const Cost cost = terrainCosts_[id];
        if (cost == blockedCost || terrainCounts_[id] == 0) continue;
        passableCells_ += terrainCounts_[id];
        lowest = std::min(lowest, cost);
        highest = std::max(highest, cost);
        if (terrainCounts_[id] > mostCells) commonest_ = cost;
        mostCells = std::max(mostCells, terrainCounts_[id]);
    }
    cheapest_ = lowest;
    uniform_ = highest <= lowest;
}

std::optional<double> lineCost(const SearchMap& map, Cell from, Cell to) {
    if (from == to) return 0;
    if (!map.shape().hasDiagonals()) return costOverHexagons(map, from, to);
    return map.hasBarriers() ? costOverSquares(map, from, to, BarredSides{map})
                             : costOverSquares(map, from, to, noClosedSides);
}

} // namespace gridwright
