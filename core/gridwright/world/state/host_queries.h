// Finds what a game's inputs name. The same faults are given when an input is taken and when it is applied.
#pragma once

#include <gridwright/world/state/world_state.h>

namespace gridwright {

/// `map` is null in a run that has none.
Result<TerrainId> findTerrainFor(const Map* map, const SetTerrain& input);
/// Its position among the world's gates.
Result<std::size_t> findDoorFor(const World& world, const SetDoor& input);

struct FoundVariable {
    ChartRef chart; ///< None for a script's variable.
    script::Scope scope;
    script::Value value;
};
Result<FoundVariable> findVariable(const WorldState& state, VariableOwner owner, const std::string& name);

} // namespace gridwright
