// What the world refers to elsewhere in its scenario. Such a thing may have been removed, and the reference then stays
// missing: no new thing may take it over. Give these ids to `unusedId`.
#pragma once

#include <gridwright/scenario/edit.h>

namespace gridwright {

std::vector<Id<Chart>> chartsReferredTo(const World& world);
std::vector<Id<ClockDefinition>> clocksReferredTo(const World& world);
std::vector<Id<Profile>> profilesReferredTo(const World& world);

/// A symbol that no terrain and no gate has. Nothing, if all are taken.
std::optional<TerrainId> unusedTerrainId(const Scenario& scenario);

/// Replaces one of the scenario's charts. A gate whose state is missing stays so, even if a new state has that id.
Edit replaceChart(const Scenario& scenario, Chart chart);

} // namespace gridwright
