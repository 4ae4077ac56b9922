// Reads what an agent is from the state: its name, its type's traits, its stats with their modifiers.
#pragma once

#include <gridwright/world/state/world_state.h>

namespace gridwright {

/// Its placement's name if it was placed singly, or else its type and its number, as in "guard 12".
std::string labelOf(const WorldState& state, AgentSlot slot);
const Traits& traitsOf(const WorldState& state, AgentSlot slot);
/// The side of the square of cells that an agent of this type covers: its size, rounded.
int footprintOf(const Traits& type);
int footprintOfSize(double size);
/// Its position, or for a wide agent that of the top left cell of its footprint.
Point anchorOf(const WorldState& state, AgentSlot slot);
/// The waypoints of its route, with the next one last. A straight line has only its end.
std::vector<Cell> waypointsOf(const Agents& agents, AgentSlot slot);
Colour colourOf(const WorldState& state, AgentSlot slot);
/// The agent's own value or else its type's, with its modifiers applied. Health starts at the maximum.
std::optional<double> statOf(const WorldState& state, AgentSlot slot, std::string_view name);
/// The value that the agent or its type sets, before modifiers.
std::optional<double> baseStatOf(const WorldState& state, AgentSlot slot, std::string_view name);
/// Empty if the agent lacks the stats component.
std::set<std::string> statNamesOf(const WorldState& state, AgentSlot slot);
std::string descriptionOf(const WorldState& state, AgentSlot slot);
std::string describeOrder(const WorldState& state, const Order& order);
/// The brain that it is running, if that is a chart.
std::optional<ChartRef> chartOf(const WorldState& state, AgentSlot slot);

} // namespace gridwright
