// What a run has done to its level: its doors and the objects that are gone. All of it only reads. `mapOf` has the
// terrain that scripts have painted, and `Simulation::result` how the game ended.
#pragma once

#include <gridwright/world/simulation.h>

namespace gridwright {

/// A door, or a plain gate on a zone. `Scenery::gates` has the plain gates on a terrain.
struct DoorView {
    enum class State : std::uint8_t {
        Open,
        Closing, ///< It shuts once its doorway is clear.
        Shut,
        Locked, ///< Shut too.
    };

    Id<Gate> id;
    std::string name;
    bool door = true; ///< False for a plain gate, which is only ever open or shut.
    State state = State::Shut;
    std::vector<Cell> cells;
};

/// Those that have cells in the area, each with only those cells, in the order of the world's gates.
std::vector<DoorView> doorsIn(const Simulation& simulation, Rect area);

/// In order of id.
std::vector<Id<LevelObject>> removedObjects(const Simulation& simulation);

} // namespace gridwright
