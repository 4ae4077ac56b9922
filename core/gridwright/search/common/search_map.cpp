#include <gridwright/search/common/search_map.h>

#include <gridwright/base/compiler.h>
#include <gridwright/search/common/scan_bitmaps.h>

#include <cmath>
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

} // namespace

SearchMap::SearchMap(const Map& map, const Mover& mover) {
    update(map, mover);
}

void SearchMap::update(const Map& map, const Mover& mover) {
    PerTerrain<Cost> costs{};
    for (const Terrain& terrain : map.terrains)
        costs[terrain.id] = mover.profile.costOf(terrain);

    if (revision_ == 0 || map.grid.size() != grid_.size() || map.rules != rules_ || mover != mover_ ||
        costs != terrainCosts_) {
        grid_ = map.grid;
        rules_ = map.rules;
        mover_ = mover;
        terrainCosts_ = costs;
        rebuild();
    } else {
        const std::vector<Rect> changes = map.grid.changesSince(grid_);
        const Grid earlier = std::exchange(grid_, map.grid);
        if (changes.empty()) return;
        const auto bitmaps = scanBitmaps_.peek();
        for (const Rect change : changes) {
            const auto before = earlier.census(change);
            const auto after = grid_.census(change);
            for (std::size_t id = 0; id < before.size(); ++id)
                terrainCounts_[id] += after[id] - before[id];

            const int reach = mover_.size - 1;
            const Rect area = Rect{change.x - reach, change.y - reach, change.width + reach, change.height + reach};
            refreshRanks(area.intersected(bounds()));
            refreshMoves(area.grown(1).intersected(bounds()));
            if (bitmaps) bitmaps->refresh(*this, area.grown(1).intersected(bounds()));
        }
    }
    summariseCosts();
    regions.drop();
    jumpGraph.drop();
    ++revision_;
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
    for (std::size_t direction = 0; direction < steps.size(); ++direction)
        offsets_[direction] = steps[direction].y * padded_.width + steps[direction].x;
    ranks_.assign(padded_.area() + 2 * (padded_.width + 1), blockedRank);
    moves_.assign(padded_.area(), 0);
    refreshRanks(bounds());
    refreshMoves(bounds());
    scanBitmaps_.drop();
}

void SearchMap::refreshRanks(Rect area) {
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
        findMoves(ranks() + first, padded_.width, &moves_[first], area.width, rules_.diagonal);
    }
}

void SearchMap::summariseCosts() {
    Cost lowest = maxCost;
    Cost highest = 0;
    std::int64_t mostCells = 0;
    for (std::size_t id = 0; id < terrainCosts_.size(); ++id) {
        const Cost cost = terrainCosts_[id];
        if (cost == blockedCost || terrainCounts_[id] == 0) continue;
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
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    const SearchMap::Index stepX = map.offset(to.x < from.x ? West : East);
    const SearchMap::Index stepY = map.offset(to.y < from.y ? North : South);
    // Without diagonal steps a line may still pass a corner, where either pair of straight steps could.
    const Diagonal rule = std::max(map.rules().diagonal, Diagonal::NoCornerCutting);

    // Each step between cells counts for as far as it advances along the line.
    Distance sum = 0;
    int lead = down - across; // Negative if the line next leaves its cell at the side, and zero at the corner.
    for (SearchMap::Index here = map.indexOf(from), end = map.indexOf(to); here != end;) {
        if (lead == 0 && !allowsDiagonal(rule, map.isFree(here + stepX), map.isFree(here + stepY))) return std::nullopt;
        const bool sideways = lead <= 0;
        const bool upright = lead >= 0;
        const SearchMap::Index next = here + sideways * stepX + upright * stepY;
        if (!map.isFree(next)) return std::nullopt;
        sum += (sideways * across + upright * down) * map.weight(here, next);
        lead += 2 * (sideways * down - upright * across);
        here = next;
    }
    return static_cast<double>(sum) / (2 * unitCost * std::sqrt(across * across + down * down));
}

} // namespace gridwright
