// Keeps doors in step with their charts and their doorways, and agents in step with the ground.
#pragma once

#include <gridwright/world/state/gates.h>

namespace gridwright {

/// The cell must be on the run's map, and the terrain in its table.
void paintCell(TickContext& context, Cell cell, TerrainId terrain, std::string_view cause = {});

/// Opens the door, or shuts it as soon as its doorway is clear. Sight and shots follow at once, and routes at the next
/// `settleGround`.
void operateDoor(TickContext& context, std::size_t gate, bool open, bool locked, std::string_view cause = {});

/// Opens and closes the gates of one chart, or of all.
void followCharts(TickContext& context, Id<Chart> chart = {});

/// Shuts the doors whose doorways have cleared, and has agents react to all that doors and scripts did to the ground.
void settleGround(TickContext& context);

/// Charges the running script for a new version of the ground.
void chargeForNewGround(WorldState& state);

/// Call it before a script asks what can be reached. The first to ask after a change pays for labelling the map's
/// regions, whatever the cache holds.
void chargeForRegions(WorldState& state);

/// Makes the searches and flow fields that are under way begin again, as they must on a new ground.
void restartSearches(WorldState& state);

} // namespace gridwright
