// What a game's calls ask of the state. The same faults are given when an input is taken and when it is applied.
#pragma once

#include <gridwright/world/state/world_state.h>

namespace gridwright {

/// Whether tick 0 has run.
inline bool hasBegun(const WorldState& state) {
    return state.tick > 0 || state.progress.ended;
}

/// Work that was put off cannot be saved.
Status checkCaughtUp(const WorldState& state);

/// A blank text is undefined.
Result<script::Value> valueFromHost(script::Vm& vm, const std::string& json);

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
