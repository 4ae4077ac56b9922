#include <gridwright/world/state/gates.h>

namespace gridwright {
namespace {

template <typename Visit>
void forEachUnopenedGate(const WorldState& state, Cell cell, Visit visit) {
    if (!hasGates(state) || !state.ground.current()->map.grid.bounds().contains(cell)) return;
    state.ground.forEachGateAt(cell, [&](std::uint32_t gate) {
        if (!isOpen(state, gate)) visit(gate);
    });
}

} // namespace

DoorStatus doorStatus(const WorldState& state, std::size_t door) {
    using enum DoorStatus;
    const GateState now = state.ground.gates()[door];
    if (now.stage != GateState::Stage::Shut) return now.stage == GateState::Stage::Open ? Open : Closing;
    return now.locked && !state.world().gates[door].chart ? Locked : Shut;
}

bool chartOpens(const WorldState& state, const Gate& gate) {
    const auto chart = state.charts.find(gate.chart);
    return chart != state.charts.end() && chart->second.runtime.isActive(chart->second.own, gate.openIn);
}

std::optional<std::size_t> gateAt(const WorldState& state, Cell cell) {
    std::optional<std::size_t> found;
    if (!hasGates(state) || !state.ground.current()->map.grid.bounds().contains(cell)) return found;
    state.ground.forEachGateAt(cell, [&](std::uint32_t gate) {
        if (!found || (isOpen(state, *found) && !isOpen(state, gate))) found = gate;
    });
    return found;
}

bool isGateClosed(const WorldState& state, Cell from, Cell cell) {
    bool closed = false;
    forEachUnopenedGate(state, cell, [&](std::uint32_t gate) { closed = closed || !state.ground.covers(gate, from); });
    return closed;
}

void openDoorFor(TickContext& context, AgentSlot slot, Cell cell) {
    WorldState& state = context.state();
    if (!state.ground.layout().openers.contains(traitsOf(state, slot).profile)) return;
    forEachUnopenedGate(state, cell, [&](std::uint32_t gate) {
        const bool leaving = state.ground.gates()[gate].stage == GateState::Stage::Closing &&
                             state.ground.covers(gate, state.shape().cellAt(state.agents.positions[slot]));
        if (state.ground.gates()[gate].locked || leaving) return;
        changeGate(context, gate, {GateState::Stage::Open}, labelOf(state, slot) + ", on its way");
        context.note(slot, AgentEntryKind::World, "it was in the way",
                     [&] { return "door '" + state.world().gates[gate].name + "' opened"; });
    });
}

void changeGate(TickContext& context, std::size_t gate, GateState next, std::string_view cause) {
    WorldState& state = context.state();
    const GateState before = state.ground.gates()[gate];
    if (before == next) return;
    state.ground.setGate(gate, next);
    const Gate& door = state.world().gates[gate];
    if (!door.door) return;
    context.tellHost([&] {
        const std::string_view status = doorStatusNames[static_cast<std::size_t>(doorStatus(state, gate))];
        return RunEvent{RunEvent::Kind::Door, {}, door.name, std::string(status)};
    });
    constexpr std::array stages{"shut", "opened", "closing"};
    std::string text = before.stage == next.stage ? "" : stages[static_cast<std::size_t>(next.stage)];
    if (before.locked != next.locked)
        text += std::string(text.empty() ? "" : " and ") + (next.locked ? "locked" : "unlocked");
    context.record("door '" + door.name + "' " + text, cause);
}

} // namespace gridwright
