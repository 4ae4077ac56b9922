// Which ways a jump point search goes on, under each diagonal rule.
//
// Of all equal paths it follows only the one that makes its sweeping moves first. Sweeps are the diagonals or, with no
// diagonal steps, north and south. From each cell of a sweep two straight scans branch off. Any other turn is needed
// only where a wall forces it: at a jump point.
#pragma once

#include <gridwright/search/common/search_map.h>

namespace gridwright {

class JumpRules {
public:
    explicit JumpRules(Diagonal rule);

    Moves sweeps() const { return sweeps_; }
    const std::array<std::uint8_t, 2>& branches(int sweep) const { return branches_[sweep]; }

    /// Whether a sweep can pass a wall's corner, and so meet jump points of its own.
    bool cutsCorners() const { return cutsCorners_; }

    /// The turns that walls force on a search that arrives at a free cell in `direction`.
    Moves forced(const SearchMap& map, SearchMap::Index cell, int direction) const {
        // Where corners are cut, a wall beside the cell forces the turn. Elsewhere one beside the cell before does.
        const Moves open = map.moves(cutsCorners_ ? cell : cell - map.offset(direction));
        const Turns& turns = turns_[direction];
        return map.moves(cell) &
               (((open & turns.walls[0]) == 0) * turns.moves[0] | ((open & turns.walls[1]) == 0) * turns.moves[1]);
    }

    /// Calls `visit(neighbour, wall)` for each turn that `forced` gives.
    template <typename Visit>
    void forEachForced(const SearchMap& map, Cell cell, int direction, Visit visit) const {
        const Turns& turns = turns_[direction];
        const Cell beside = cutsCorners_ ? cell : cell - steps[direction];
        for (const int side : {0, 1})
            for (Moves ways = forced(map, map.indexOf(cell), direction) & turns.moves[side]; ways != 0;)
                visit(cell + steps[takeFirst(ways)], beside + steps[std::countr_zero(turns.walls[side])]);
    }

    /// For any direction of arrival.
    bool isJumpPoint(const SearchMap& map, SearchMap::Index cell) const {
        if (map.moves(cell) == allMoves) return false;
        Moves turns = 0;
        for (Moves behind = map.moves(cell); behind != 0;)
            turns |= forced(map, cell, 7 - takeFirst(behind));
        return turns != 0;
    }

    Moves onward(const SearchMap& map, SearchMap::Index cell, int direction) const {
        return (map.moves(cell) & natural_[direction]) | forced(map, cell, direction);
    }

    /// Where a jump from one cell to another turns from its sweep to its scan.
    Cell bend(Cell from, Cell to) const {
        const Cell offset = to - from;
        if (sweeps_ & bit(North)) return {from.x, to.y};
        const int diagonal = std::min(std::abs(offset.x), std::abs(offset.y));
        return from + Cell{offset.x < 0 ? -diagonal : diagonal, offset.y < 0 ? -diagonal : diagonal};
    }

    /// Extends `waypoints`, which end at `to`, back along the jump that led there.
    void appendJumpBack(std::vector<Cell>& waypoints, Cell from, Cell to) const {
        if (const Cell corner = bend(from, to); corner != from && corner != to) waypoints.push_back(corner);
        if (from != to) waypoints.push_back(from);
    }

private:
    /// For each side: the step that a wall bars, and the turns which that forces.
    struct Turns {
        std::array<std::uint8_t, 2> walls{};
        std::array<std::uint8_t, 2> moves{};
    };

    bool cutsCorners_;
    Moves sweeps_;
    std::array<std::array<std::uint8_t, 2>, 8> branches_{};
    std::array<std::uint8_t, 8> natural_{};
    std::array<Turns, 8> turns_{};
};

} // namespace gridwright
