// Finds places that agents cannot use: in a wall, off the map, or at a marker that does not exist.
#pragma once

#include <gridwright/verify/check.h>
#include <gridwright/world/state/plan.h>

namespace gridwright {

/// Adds warnings for placements, spawners, waypoints, gates, and the names that code gives as places.
void checkPlaces(const Scenario& scenario, const Plan& plan, std::vector<Diagnostic>& problems);

} // namespace gridwright
