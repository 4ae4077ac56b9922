// A map as one mover sees it, flattened for searching.
#pragma once

#include <gridwright/grid/map.h>
#include <gridwright/grid/nearest_cell.h>
#include <gridwright/grid/profile.h>
#include <gridwright/search/common/directions.h>
#include <gridwright/search/common/lazy.h>
#include <gridwright/search/common/link_table.h>

namespace gridwright {

class CellLandmarks;
class JumpGraph;
class LinkGraph;
class Regions;
class ScanBitmaps;

inline constexpr int maxAgentSize = 32;

/// Who moves. By default, something of one cell that walks at the map's costs. One that flies passes over barriers, and
/// one that goes straight takes no links.
struct Mover {
    Profile profile;

    /// From 1 to `maxAgentSize`. It covers `footprintOf` its cell, and pays for the costliest cell there. It cannot
    /// stand astride a two-way barrier. It can over a one-way one, but none of its cells may cross that the wrong way.
    int size = 1;

    bool operator==(const Mover&) const = default;
};

/// The cells under a mover: `size` each way from `cell`, along the two axial directions. That is a square to the right
/// and down, or a rhombus of hexagons. Some may be off the map.
std::vector<Cell> footprintOf(Shape shape, Cell cell, int size);

/// Whether a two-way barrier lies between two of the cells under a mover of size 2.
bool isAstride(const Barriers& barriers, Shape shape, Cell cell);

/// Any number of threads may search one of these, as long as none updates it meanwhile.
class SearchMap {
public:
    /// A place in the flat arrays. A blocked border surrounds the map, so that no search checks bounds.
    using Index = std::int32_t;

    /// Takes a pass over the map, and 2 bytes a cell, or 5 with barriers. It keeps no reference to either argument.
    explicit SearchMap(const Map& map, const Mover& mover = {});

    /// Redoes only the chunks that changed, and drops the prepared data that is now stale. A new size, shape, rule,
    /// cost or mover rebuilds everything.
    void update(const Map& map, const Mover& mover = {});

    /// Grows with each update that changes anything.
    std::uint64_t revision() const { return revision_; }

    Rect bounds() const { return grid_.bounds(); }
    Rules rules() const { return rules_; }
    Shape shape() const { return shape_; }
    const Mover& mover() const { return mover_; }

    /// Those that this mover must obey, or can use.
    const Barriers& barriers() const { return barriers_; }
    bool hasBarriers() const { return !barriers_.empty(); }
    bool hasOneWayBarriers() const { return barredSides_ != 2 * barriers_.count(); }
    bool hasLinks() const { return !linksOut_.all().empty(); }

    /// Whether it has square cells, and no barriers or links.
    bool isPlain() const { return shape_.hasDiagonals() && !hasBarriers() && !hasLinks(); }

    /// The flat arrays' width and height: multiples of 8.
    Size padded() const { return padded_; }
    Index indexOf(Cell cell) const { return (cell.y + 1) * padded_.width + cell.x + 1; }
    Cell cellOf(Index index) const { return {index % padded_.width - 1, index / padded_.width - 1}; }
    Index offset(int direction) const { return offsets_[direction]; }

    /// A cell's index in the mover's sorted costs, or `blockedRank`. A row before and after the array may be read too.
    static constexpr std::uint8_t blockedRank = 0x80;
    const std::uint8_t* ranks() const { return ranks_.data() + padded_.width + 1; }

    /// Whether the mover can stand there. A cell off the map is not free.
    bool isFree(Index index) const { return ranks()[index] != blockedRank; }
    bool isFree(Cell cell) const { return bounds().contains(cell) && isFree(indexOf(cell)); }
    Cost costAt(Index index) const { return rankCosts_[ranks()[index]]; }

    /// The legal steps from a cell: none from a blocked one.
    Moves moves(Index index) const { return moves_[index]; }
    /// The same for all cells, by index.
    const std::uint8_t* moves() const { return moves_.data(); }

    /// The directions of the neighbours that can step to a cell of the map.
    Moves movesInto(Index index) const { return hasOneWayBarriers() ? gatherMovesInto(index) : moves(index); }

    /// The sides that barriers keep the mover from crossing, and those that they keep sight from crossing.
    Moves barred(Index index) const { return sides_.empty() ? 0 : sides_[index].barred; }
    Moves opaque(Index index) const { return sides_.empty() ? 0 : sides_[index].opaque; }

    int stepLength(int direction) const { return isDiagonal(direction) ? diagonalStep_ : straightLength; }

    /// The links whose ends are both free. Of several moves from one cell to another only the cheapest counts, so a
    /// link that is no cheaper than a step or a leap between the same cells is left out.
    const LinkTable& linksOut() const { return linksOut_; }
    const LinkTable& linksIn() const { return linksIn_; }

    /// Null if there is none. Any cells will do. Two waypoints in a row are the ends of a link exactly when this finds
    /// one: no path has a line or a run of steps between such a pair.
    const LinkEnd* linkBetween(Cell from, Cell to) const {
        return hasLinks() && isFree(from) && isFree(to) ? linksOut_.find(indexOf(from), indexOf(to)) : nullptr;
    }

    struct Move {
        enum class Kind : std::uint8_t { Step, Leap, Link };

        Kind kind;
        Distance distance;
        double cost; ///< With the true square root of 2, or as the link gives it.

        bool isLink() const { return kind == Kind::Link; }
    };

    /// The cheapest single move from one cell to another, if there is one. Any cells will do.
    std::optional<Move> moveBetween(Cell from, Cell to) const;

    /// What a step's length is multiplied by, in two-hundredths.
    Distance weight(Index from, Index to) const {
        return costAt(rules_.stepCost == StepCost::Mean ? from : to) + costAt(to);
    }
    Distance lowestWeight() const { return Distance{2} * cheapest_; }
    Distance commonestWeight() const { return Distance{2} * commonest_; }

    /// How many cells have a terrain that the mover can cross.
    std::int64_t passableCells() const { return passableCells_; }

    /// Whether all free cells cost the same.
    bool uniform() const { return uniform_; }
    bool leaps() const { return mover_.profile.gait == Gait::Jump; }

    /// What to give `openDistance` for the best estimate between squares that is never too high.
    int openDiagonal() const { return rules_.diagonal == Diagonal::Never ? 2 * straightLength : diagonalLength; }

    /// The length of the shortest way by steps over open ground.
    int openLength(Cell from, Cell to) const {
        return shape_.hasDiagonals() ? openDistance(to - from, openDiagonal())
                                     : straightLength * shape_.sidesBetween(from, to);
    }

    /// The square of the distance between two centres, in straight steps.
    int squaredLength(Cell from, Cell to) const { return squaredDistance(from, to, shape_); }

    /// Never more than any path costs. One cheap link makes it weak everywhere, so searches use an `Estimate`.
    Distance estimate(Cell from, Cell to) const { return leastWeight_ * openLength(from, to); }

    /// Whether some link is cheaper than the way between its ends over open ground.
    bool hasShortcuts() const { return leastWeight_ < lowestWeight(); }

    /// Calls `visit(to, offset, length)` for each leap from a free cell. A leap goes straight across sides, over cells
    /// that the mover cannot stand on, and not through a barrier.
    template <typename Visit>
    void forEachLeap(Index from, Visit visit) const {
        if (leaps()) forEachGap(from, false, visit);
    }

    /// The same for each leap that lands on it, with the cell that it leaps from and the offset to that.
    template <typename Visit>
    void forEachLeapInto(Index to, Visit visit) const {
        if (leaps()) forEachGap(to, true, visit);
    }

    /// Calls `visit(to, offset, distance)` for each step, then each leap, then each link: once for each cell.
    template <typename Visit>
    void forEachMove(Index from, Visit visit) const {
        forEachNeighbour<false>(from, visit);
    }

    /// The same for each move that ends on a cell, with the cell that it comes from and the offset to that.
    template <typename Visit>
    void forEachMoveInto(Index to, Visit visit) const {
        forEachNeighbour<true>(to, visit);
    }

    /// Built at the first call. From then on `update` keeps them current.
    std::shared_ptr<const ScanBitmaps> scanBitmaps() const;
    bool hasScanBitmaps() const { return scanBitmaps_.peek() != nullptr; }

    /// Dropped by each update.
    Lazy<const Regions> regions;
    Lazy<const JumpGraph> jumpGraph;
    Lazy<const CellLandmarks> landmarks;
    Lazy<const LinkGraph> linkGraph;

private:
    struct Sides {
        std::uint8_t own = 0;    ///< Those barred from this cell alone.
        std::uint8_t barred = 0; ///< Those barred from any cell under the mover.
        std::uint8_t opaque = 0;
    };

    template <typename Visit>
    void forEachGap(Index index, bool inward, Visit visit) const {
        const Cell origin = cellOf(index);
        for (Moves closed = shape_.sides(origin) & ~moves(index); closed != 0;) {
            const int direction = takeFirst(closed);
            if (const auto [end, cells] = leapOver(origin, direction, inward); cells != 0)
                visit(indexOf(end), end - origin, straightLength * cells);
        }
    }

    template <bool Inward, typename Visit>
    void forEachNeighbour(Index index, Visit visit) const {
        const LinkTable& links = Inward ? linksIn_ : linksOut_;
        const bool linked = links.has(index);
        const auto walk = [&](Index other, Cell offset, int length) {
            if (linked && links.find(index, other)) [[unlikely]]
                return;
            visit(other, offset, length * (Inward ? weight(other, index) : weight(index, other)));
        };
        for (Moves legal = Inward ? movesInto(index) : moves(index); legal != 0;) {
            const int direction = takeFirst(legal);
            walk(index + offset(direction), steps[direction], stepLengths_[direction]);
        }
        if (leaps()) forEachGap(index, Inward, walk);
        if (linked) [[unlikely]]
            for (const LinkEnd& link : links.at(index))
                visit(link.other, cellOf(link.other) - cellOf(index), link.distance);
    }

    /// The far end of a leap, and how many cells away it is, or 0 if there is no leap.
    std::pair<Cell, int> leapOver(Cell origin, int direction, bool inward) const;
    std::optional<Move> stepOrLeap(Cell from, Cell to) const;
    Moves gatherMovesInto(Index index) const;

    void rebuild();
    void refresh(Rect change);
    void refreshSides(Rect area);
    void refreshRanks(Rect area);
    void refreshSquares(Rect area);
    void refreshFootprints(Rect tile);
    void refreshMoves(Rect area);
    void summariseCosts();
    void sortLinks();
    void fileLinks();

    Grid grid_;
    Rules rules_;
    Shape shape_;
    Barriers barriers_;
    Shared<Links> links_;
    Mover mover_;
    PerTerrain<Cost> terrainCosts_{};
    PerTerrain<std::int64_t> terrainCounts_{};
    PerTerrain<std::uint8_t> terrainRanks_{};
    PerTerrain<Cost> rankCosts_{};
    Cost cheapest_ = unitCost;
    Cost commonest_ = unitCost;
    bool uniform_ = true;
    Distance leastWeight_ = 0; ///< The lowest weight, or less if a link covers ground more cheaply.
    std::int64_t passableCells_ = 0;
    std::int64_t barredSides_ = 0;
    std::uint64_t revision_ = 0;

    Size padded_;
    std::array<Index, 8> offsets_{};
    std::vector<std::uint8_t> ranks_;
    std::vector<std::uint8_t> moves_;
    std::vector<Sides> sides_; ///< Empty until there is a barrier.
    std::array<int, 8> stepLengths_{};
    int diagonalStep_ = diagonalLength;
    std::array<std::vector<LinkEnd>, 2> sortedLinks_; ///< Out and in, whether or not the mover can use them.
    LinkTable linksOut_;
    LinkTable linksIn_;
    Lazy<ScanBitmaps> scanBitmaps_;
};

/// The cost of going straight from a free cell to any other on the map, or nothing if the line touches a blocked cell,
/// crosses a barrier or passes a corner that the rules forbid. Along a run of equal steps it equals their cost. It
/// knows nothing of links. For sight, see sight.h.
std::optional<double> lineCost(const SearchMap& map, Cell from, Cell to);

} // namespace gridwright
