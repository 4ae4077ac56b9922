// A map as one mover sees it, flattened for searching.
#pragma once

#include <gridwright/grid/map.h>
#include <gridwright/grid/profile.h>
#include <gridwright/search/common/directions.h>
#include <gridwright/search/common/lazy.h>

namespace gridwright {

class JumpGraph;
class Regions;
class ScanBitmaps;

/// A length times a weight. 64 bits hold the costliest path on the largest map.
using Distance = std::int64_t;

/// The `Distance` of one straight step over terrain of cost 1.
inline constexpr double distancePerCost = 2.0 * unitCost * straightLength;

inline constexpr int maxAgentSize = 32;

/// Who moves. By default, something of one cell that walks at the map's costs.
struct Mover {
    Profile profile;

    /// From 1 to `maxAgentSize`. It covers a square from its cell to the right and down, and pays for the costliest
    /// cell there.
    int size = 1;

    bool operator==(const Mover&) const = default;
};

/// Any number of threads may search one of these, as long as none updates it meanwhile.
class SearchMap {
public:
    /// A place in the flat arrays. A blocked border surrounds the map, so that no search checks bounds.
    using Index = std::int32_t;

    /// Takes a pass over the map, and 2 bytes a cell. It keeps no reference to either argument.
    explicit SearchMap(const Map& map, const Mover& mover = {});

    /// Redoes only the chunks that changed, and drops the prepared data that is now stale. A new size, rule, cost or
    /// mover rebuilds everything.
    void update(const Map& map, const Mover& mover = {});

    /// Grows with each update that changes anything.
    std::uint64_t revision() const { return revision_; }

    Rect bounds() const { return grid_.bounds(); }
    Rules rules() const { return rules_; }
    const Mover& mover() const { return mover_; }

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

    /// The legal steps from a cell: none from a blocked one. A step is legal both ways or neither.
    Moves moves(Index index) const { return moves_[index]; }

    /// What a step's length is multiplied by, in two-hundredths.
    Distance weight(Index from, Index to) const {
        return costAt(rules_.stepCost == StepCost::Mean ? from : to) + costAt(to);
    }
    Distance lowestWeight() const { return Distance{2} * cheapest_; }
    Distance commonestWeight() const { return Distance{2} * commonest_; }

    /// Whether all free cells cost the same.
    bool uniform() const { return uniform_; }
    bool leaps() const { return mover_.profile.gait == Gait::Jump; }

    /// What to give `openDistance` for the best estimate that is never too high.
    int openDiagonal() const { return rules_.diagonal == Diagonal::Never ? 2 * straightLength : diagonalLength; }

    /// Calls `visit(to, offset, length)` for each leap from a free cell.
    template <typename Visit>
    void forEachLeap(Index from, Visit visit) const {
        if (!leaps()) return;
        const Cell origin = cellOf(from);
        for (Moves barred = straightMoves & ~moves(from); barred != 0;) {
            const int direction = takeFirst(barred);
            for (int cells = 2; cells <= mover_.profile.gap + 1; ++cells) {
                if (!isFree(origin + steps[direction] * cells)) continue;
                visit(from + offset(direction) * cells, steps[direction] * cells, straightLength * cells);
                break;
            }
        }
    }

    /// Calls `visit(to, offset, length)` for each step and each leap.
    template <typename Visit>
    void forEachMove(Index from, Visit visit) const {
        for (Moves legal = moves(from); legal != 0;) {
            const int direction = takeFirst(legal);
            visit(from + offset(direction), steps[direction], stepLength(direction));
        }
        forEachLeap(from, visit);
    }

    /// Built at the first call. From then on `update` keeps them current.
    std::shared_ptr<const ScanBitmaps> scanBitmaps() const;
    bool hasScanBitmaps() const { return scanBitmaps_.peek() != nullptr; }

    /// Dropped by each update.
    Lazy<const Regions> regions;
    Lazy<const JumpGraph> jumpGraph;

private:
    void rebuild();
    void refreshRanks(Rect area);
    void refreshMoves(Rect area);
    void summariseCosts();

    Grid grid_;
    Rules rules_;
    Mover mover_;
    PerTerrain<Cost> terrainCosts_{};
    PerTerrain<std::int64_t> terrainCounts_{};
    PerTerrain<std::uint8_t> terrainRanks_{};
    PerTerrain<Cost> rankCosts_{};
    Cost cheapest_ = unitCost;
    Cost commonest_ = unitCost;
    bool uniform_ = true;
    std::uint64_t revision_ = 0;

    Size padded_;
    std::array<Index, 8> offsets_{};
    std::vector<std::uint8_t> ranks_;
    std::vector<std::uint8_t> moves_;
    Lazy<ScanBitmaps> scanBitmaps_;
};

/// The cost of going straight from a free cell to any other on the map, or nothing if the line touches a blocked cell
/// or passes a corner that the rules forbid. Along a row, a column or a diagonal it equals the cost of the steps.
std::optional<double> lineCost(const SearchMap& map, Cell from, Cell to);

} // namespace gridwright
