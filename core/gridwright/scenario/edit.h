// Every change to a scenario is one of these values.
#pragma once

#include <gridwright/scenario/chart_edits.h>
#include <gridwright/scenario/map_edits.h>
#include <gridwright/scenario/schedule_edits.h>
#include <gridwright/scenario/world_edits.h>

#include <variant>

namespace gridwright {

struct Batch;

/// Each alternative has an `exchange(scenario, edit)`. It validates the edit, swaps what the edit holds with what the
/// scenario holds, and so leaves the edit as its own inverse.
using Edit = std::variant<Batch, PaintCells, ReplaceMap, SetTerrains, SetRules, SetMarkers, SetPaths, SetQuery,
                          SetNotes, SetItem<ClockDefinition>, SetItem<TaskDefinition>, SetItem<ScriptDefinition>,
                          SetItem<EasingDefinition>, SetLoop, SetSeed, SetSystemOrder, SetSchedule, SetItem<Chart>,
                          SetItem<AgentType>, SetItem<Placement>, SetItem<Spawner>, SetItem<Modifier>, SetItem<Ability>,
                          SetItem<BrainScript>, SetItem<BlockProgram>, SetItem<Gate>, SetWorldSettings, SetWorld>;

/// Several edits that succeed or fail as one.
struct Batch {
    std::vector<Edit> edits;
};

Result<Change> exchange(Scenario& scenario, Batch& batch);

/// Applies `edit` and turns it into its inverse, so applying it again undoes it. On an error neither is changed.
Result<Change> applyEdit(Scenario& scenario, Edit& edit);

} // namespace gridwright
