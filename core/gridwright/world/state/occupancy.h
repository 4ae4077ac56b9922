// Which cells solid agents hold, and whether a move would keep clear of them.
#pragma once

#include <gridwright/base/compiler.h>
#include <gridwright/base/zeroed_array.h>
#include <gridwright/grid/map.h>
#include <gridwright/world/state/agents.h>

namespace gridwright {

/// An agent holds the cells on which its step ends. Inside a link it holds both ends, and in a leap all that it passes
/// over. What is left of two agents' steps is always `clearance` apart, so they cannot meet, whatever their speeds.
class Occupancy {
public:
    /// Just over 0.7, and under the distance at which a diagonal step passes the cells beside it.
    static constexpr float clearance = 0.703F;

    /// Empties it. The agents must outlive its use.
    void reset(const Agents& agents, const Map& map);
    /// Remove an agent before its step changes, and add it again afterwards.
    void add(AgentSlot slot);
    void remove(AgentSlot slot);
    /// For a cell that is about to be asked about, with that many rows above and below.
    GRIDWRIGHT_INLINE void prefetch(Cell cell, int rows) const {
        for (int y = std::max(cell.y - rows, 0); y <= std::min(cell.y + rows, bounds_.height - 1); ++y)
            GRIDWRIGHT_PREFETCH(&at({std::min(cell.x, bounds_.width - 1), y}));
    }

    /// Whether two agents were added on one cell, as when walls leave them no room.
    bool hasOverlaps() const { return overlaps_; }

    std::optional<AgentSlot> holder(Cell cell) const {
        return bounds_.contains(cell) ? slotIn(at(cell).holder) : std::nullopt;
    }
    /// An agent besides `self` that holds a part of that footprint.
    std::optional<AgentSlot> holderUnder(Cell cell, int footprint, AgentSlot self) const;

    /// During the move system, the agent that waits to step onto a cell of the map.
    std::optional<AgentSlot> reserver(Cell cell) const { return slotIn(at(cell).reserver); }
    void reserve(Cell cell, AgentSlot slot);

    /// A footprint that goes from one cell to a neighbour, or stays on one.
    struct Sweep {
        Cell from;
        Cell to;
        int footprint = 1;
        Point start; ///< Its offset from the centre of `from`.
        Point end;   ///< Its offset from the centre of `to`, which it may have to fall back on.
    };
    /// An agent besides `self` that the sweep would come too close to.
    std::optional<AgentSlot> obstacle(const Sweep& sweep, AgentSlot self) const;
    /// Whether another agent holds a cell within a few of this one.
    bool hasCompany(Cell cell, AgentSlot self) const;

    /// Whether a solid agent could be put there.
    bool isVacant(Cell cell, int footprint) const;
    /// Whether an agent that has not been added can finish its step.
    bool fits(AgentSlot slot) const;

private:
    /// Slots plus 1.
    struct Claims {
        std::uint32_t holder;
        std::uint32_t reserver;
    };

    static std::optional<AgentSlot> slotIn(std::uint32_t claim) {
        return claim == 0 ? std::nullopt : std::optional(claim - 1);
    }
    const Claims& at(Cell cell) const { return claims_[cell.y * bounds_.width + cell.x]; }
    Claims& touch(Cell cell);
    bool isLong(AgentSlot slot) const;
    template <typename Visit>
    void forEachHeld(AgentSlot slot, Visit visit) const;
    template <typename Test>
    std::optional<AgentSlot> findNear(Cell from, Cell to, AgentSlot self, Test test) const;

    const Agents* agents_ = nullptr;
    Shape shape_;
    Rect bounds_;
    ZeroedArray<Claims> claims_;
    std::vector<int> touched_;
    bool overlaps_ = false;
};

/// Calls `visit(cell)` for each cell that a step or a leap passes after `from`, with `to` last.
template <typename Visit>
void forEachCellOfMove(Shape shape, Cell from, Cell to, Visit visit) {
    const Cell origin = shape.toAxial(from);
    const Cell offset = shape.toAxial(to) - origin;
    const int length = std::max(std::abs(offset.x), std::abs(offset.y));
    for (int step = 1; step <= length; ++step)
        visit(shape.fromAxial(origin + Cell{offset.x / length, offset.y / length} * step));
}

} // namespace gridwright
