// What a run has done to its level: its doors and the objects that are gone. All of it only reads. `mapOf` has the
// terrain that scripts have painted, and `Simulation::result` how the game ended.
#pragma once

#include <gridwright/world/simulation.h>

namespace gridwright {

/// The map before any script painted on it. It is `mapOf` itself until one does.
const Map* authoredMapOf(const Simulation& simulation);

struct DoorView {
    Id<Gate> id;
    std::string name;
    DoorStatus status = DoorStatus::Shut;
    std::vector<Cell> cells;
};

/// The doors that have cells in the area, each with only those cells, in the order of the world's gates.
std::vector<DoorView> doorsIn(const Simulation& simulation, Rect area);

/// In order of id.
std::vector<Id<LevelObject>> removedObjects(const Simulation& simulation);

} // namespace gridwright
