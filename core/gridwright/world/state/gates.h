// What movement needs to know of gates and doors. A gate is known by its position in the world's list.
#pragma once

#include <gridwright/world/state/tick_context.h>

namespace gridwright {

/// What a mover routes on. It has the scripts' terrain, and its shut doors are walls, but for the unlocked ones if the
/// profile opens doors. Null without agent types.
inline const GroundPtr& groundFor(const WorldState& state, Id<Profile> profile) {
    return state.ground.layout().openers.contains(profile) ? state.ground.opening() : state.ground.walking();
}

inline bool hasGates(const WorldState& state) {
    return !state.ground.gates().empty();
}

inline bool isOpen(const WorldState& state, std::size_t gate) {
    return state.ground.gates()[gate].stage == GateState::Stage::Open;
}

DoorStatus doorStatus(const WorldState& state, std::size_t door);

/// Whether the gate's chart is in its open state.
bool chartOpens(const WorldState& state, const Gate& gate);

/// A gate or a door on the cell, which may be off the map. One that is not open comes first.
std::optional<std::size_t> gateAt(const WorldState& state, Cell cell);

/// Whether an agent that stands on `from` has to wait before it covers `cell`: a gate or a door there is not open, and
/// is not one that the agent is already on. Call `openDoorFor` first.
bool isGateClosed(const WorldState& state, Cell from, Cell cell);

/// Opens the unlocked doors on the cell, if the agent's profile opens doors. `groundFor` changes only after the
/// running system has ended, so a navigator stays valid.
void openDoorFor(TickContext& context, AgentSlot slot, Cell cell);

/// Gives a gate its state, and adds any change to a door to the history.
void changeGate(TickContext& context, std::size_t gate, GateState next, std::string_view cause = {});

} // namespace gridwright
