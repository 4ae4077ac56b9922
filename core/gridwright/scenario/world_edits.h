// The edits to the world. Make one with `putItem` or `removeItem`. What is in use cannot be removed.
#pragma once

#include <gridwright/scenario/schedule_edits.h>

namespace gridwright {

struct SetWorldSettings {
    WorldSettings settings;
};

/// For many changes at once: every edit reads the whole world, so a Batch of thousands is slow.
struct SetWorld {
    World world;
};

Result<Change> exchange(Scenario& scenario, SetItem<AgentType>& edit);
Result<Change> exchange(Scenario& scenario, SetItem<Placement>& edit);
Result<Change> exchange(Scenario& scenario, SetItem<Spawner>& edit);
Result<Change> exchange(Scenario& scenario, SetItem<Modifier>& edit);
Result<Change> exchange(Scenario& scenario, SetItem<Ability>& edit);
Result<Change> exchange(Scenario& scenario, SetItem<BrainScript>& edit);
Result<Change> exchange(Scenario& scenario, SetItem<BlockProgram>& edit);
Result<Change> exchange(Scenario& scenario, SetItem<Gate>& edit);
Result<Change> exchange(Scenario& scenario, SetWorldSettings& edit);
Result<Change> exchange(Scenario& scenario, SetWorld& edit);

} // namespace gridwright
