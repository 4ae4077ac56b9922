#include <gridwright/world/systems/gate_bars.h>

#include <gridwright/world/state/gates.h>
#include <gridwright/world/state/occupancy.h>

namespace gridwright {
namespace {

bool isClosedTo(const WorldState& state, const SearchMap& map, Cell from, Cell place) {
    return anyCellUnder(map.shape(), place, map.mover().size, [&](Cell cell) {
        const auto isOpenFrom = [&](Cell own) { return !isGateClosed(state, own, cell); };
        return !anyCellUnder(map.shape(), from, map.mover().size, isOpenFrom);
    });
}

} // namespace

GateBar gateBarOf(const WorldState& state, const SearchMap& map, Cell from, Cell to) {
    if (!hasGates(state)) return GateBar::None;
    if (isClosedTo(state, map, from, to)) return GateBar::Ahead;
    if (map.linkBetween(from, to)) return GateBar::None;
    if (map.leaps()) {
        bool closed = false;
        forEachCellOfMove(map.shape(), from, to, [&](Cell cell) {
            // A shut door is a wall, and so can be leapt over.
            const auto gate = gateAt(state, cell);
            closed = closed || (gate && !state.ground.layout().doors[*gate] && isClosedTo(state, map, from, cell));
        });
        if (closed) return GateBar::Ahead;
    }
    if (!map.shape().hasDiagonals() || from.x == to.x || from.y == to.y) return GateBar::None;
    const auto [one, other] = cornersOf(from, to);
    const bool oneClosed = isClosedTo(state, map, from, one);
    const bool otherClosed = isClosedTo(state, map, from, other);
    const bool allowed =
        (!oneClosed && !otherClosed) ||
        allowsDiagonal(map.rules().diagonal, map.isFree(one) && !oneClosed, map.isFree(other) && !otherClosed);
    return allowed ? GateBar::None : GateBar::Corner;
}

void openDoorsOnTheWay(TickContext& context, AgentSlot slot, const SearchMap& map, Cell from, Cell to) {
    const auto open = [&](Cell place) {
        forEachCellUnder(map.shape(), place, map.mover().size, [&](Cell cell) { openDoorFor(context, slot, cell); });
    };
    open(to);
    for (const Cell corner : cornersOf(from, to))
        if (gateBarOf(context.state(), map, from, to) == GateBar::Corner) open(corner);
}

} // namespace gridwright
