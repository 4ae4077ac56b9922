// Edits that crop, extend or replace the map, and take along all that stands on it.
#pragma once

#include <gridwright/scenario/edit.h>

namespace gridwright {

/// `edit`, with the agents, spawners and their waypoints kept on the same ground. `origin` is the old map's cell that
/// becomes the new one's top left.
Edit withWorldInPlace(const Scenario& scenario, ReplaceMap edit, Cell origin);

} // namespace gridwright
