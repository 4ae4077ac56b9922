// The parts of `checkScenario`.
#pragma once

#include <gridwright/script/name_check.h>
#include <gridwright/world/simulation.h>
#include <gridwright/world/state/plan.h>

namespace gridwright {

/// Finds references to removed items, charts that wait for what their agents cannot sense, and placements, spawners,
/// waypoints and gates that are in a wall or off the map.
std::vector<Diagnostic> worldWarnings(const Scenario& scenario, const PlannedWorld& plan);
/// Finds links with an end in a wall, and waypoints that barriers and links leave no way to.
void addMapWarnings(const Scenario& scenario, const PlannedWorld& plan, std::vector<Diagnostic>& problems);
/// Finds zones, routes and objects off the map, routes through walls, and references to nothing.
void addObjectWarnings(const Scenario& scenario, const PlannedWorld& plan, std::vector<Diagnostic>& problems);
/// Finds the places, doors, zones and so on that code names in quotes, and that the scenario lacks.
void addNameWarnings(const Scenario& scenario, const Plan& plan, std::vector<Diagnostic>& problems);

/// Fails for the first such name in the expression of a check, a measure or a goal, and for a state, a chart or a stat.
/// With a typo it might pass for ever. An expression that does not compile has no names.
Status checkQuotedNames(const Scenario& scenario, const Plan& plan, std::string_view expression);

/// Finds the checks and tests whose expressions do not compile, fail at the start of `run` or use unknown names, and
/// the parameters that set nothing. `shared` is null if the scripts' names are not known.
void addTestingProblems(const Scenario& scenario, const Simulation& run, const script::OuterNames* shared,
                        std::vector<Diagnostic>& problems);

} // namespace gridwright
