// The edits to the map, the queries and the notes. See edit.h for how they are applied.
#pragma once

#include <gridwright/grid/generators.h>
#include <gridwright/scenario/change.h>
#include <gridwright/scenario/scenario.h>

namespace gridwright {

class Edit;

/// Paint on a copy of the grid, then take `copy.patchSince(original)`.
struct PaintCells {
    GridPatch patch;
};

/// The queries come along, since they must lie within the new map.
struct ReplaceMap {
    Map map;
    Paths paths;
};

/// Terrains that cells still hold must stay in the table.
struct SetTerrains {
    Terrains terrains;
};

struct SetRules {
    Rules rules;
};

struct SetBarriers {
    Barriers barriers;
};

struct SetLinks {
    Shared<Links> links;
};

struct SetMarkers {
    Shared<Markers> markers;
};

struct SetBaseline {
    Shared<Baseline> baseline;
};

struct SetPaths {
    Paths paths;
};

/// Replaces the query that has the same id.
struct SetQuery {
    Query query;
};

struct SetNotes {
    std::string notes;
};

Result<Change> exchange(Scenario& scenario, PaintCells& edit);
Result<Change> exchange(Scenario& scenario, ReplaceMap& edit);
Result<Change> exchange(Scenario& scenario, SetTerrains& edit);
Result<Change> exchange(Scenario& scenario, SetRules& edit);
Result<Change> exchange(Scenario& scenario, SetBarriers& edit);
Result<Change> exchange(Scenario& scenario, SetLinks& edit);
Result<Change> exchange(Scenario& scenario, SetMarkers& edit);
Result<Change> exchange(Scenario& scenario, SetBaseline& edit);
Result<Change> exchange(Scenario& scenario, SetPaths& edit);
Result<Change> exchange(Scenario& scenario, SetQuery& edit);
Result<Change> exchange(Scenario& scenario, SetNotes& edit);

/// Crops or extends the map to `area`, whose size must pass `checkMapSize`. Markers, barriers and links outside it are
/// dropped, and so are the lengths that the queries expected.
ReplaceMap resizeMap(const Scenario& scenario, Rect area);

/// Adds to `edit` the moves that keep the world's items over the same terrain. `origin` is the cell of
/// the old map that becomes the new map's top left.
Edit withWorldInPlace(const Scenario& scenario, ReplaceMap edit, Cell origin);

/// Generates a map with the scenario's ground and its first blocked terrain. Stops that land in walls move aside.
/// The markers, barriers, links and source belonged to the old map, and are dropped.
ReplaceMap generateMap(const Scenario& scenario, Recipe recipe, Progress& progress);

/// Adds the terrains that `piece` uses and `terrains` lacks, and gives the piece's cells with that table's ids.
/// None takes the symbol of a gate whose terrain is missing.
Result<Grid> mergeTerrains(Terrains& terrains, const Map& piece, const World& world);

/// Takes a terrain other than the first out of the table, and turns its cells into the first.
ReplaceMap removeTerrain(const Scenario& scenario, TerrainId terrain);

} // namespace gridwright
