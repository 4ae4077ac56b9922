// Whether closed gates and doors bar a move.
#pragma once

#include <gridwright/world/state/tick_context.h>

namespace gridwright {

enum class GateBar : std::uint8_t {
    None,
    Corner, ///< A diagonal step would cut the corner of one.
    Ahead,  ///< The move would end on one, or leap over one.
};

/// `map` is the mover's. A gate that the mover is already on does not bar it.
GateBar gateBarOf(const WorldState& state, const SearchMap& map, Cell from, Cell to);

/// Opens the doors that bar the move, if the agent can.
void openDoorsOnTheWay(TickContext& context, AgentSlot slot, const SearchMap& map, Cell from, Cell to);

/// The two cells that a diagonal step passes between.
inline std::array<Cell, 2> cornersOf(Cell from, Cell to) {
    return {{{from.x, to.y}, {to.x, from.y}}};
}

} // namespace gridwright
