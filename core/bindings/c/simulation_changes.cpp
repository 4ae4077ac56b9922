// Each change to a simulation is an `Input`, which the run checks.
#include "simulation_object.h"

using namespace gridwright;
using namespace gridwright::c;

namespace {

template <typename MakeInput>
gw_status act(gw_simulation simulation, MakeInput makeInput) {
    return withSimulation(simulation, [&](SimulationObject& own) { check(own.run.act(makeInput(own))); });
}

/// The run logs an input for an agent that is gone as an error, but zero was never one.
AgentId someAgent(gw_agent agent) {
    require(agent != 0, "there is no agent 0");
    return {agent};
}

} // namespace

gw_status gw_simulation_set_pose(gw_simulation simulation, gw_agent agent, gw_point position, gw_point heading) {
    return act(simulation, [&](auto&) {
        return SetPose{someAgent(agent), {position.x, position.y}, {heading.x, heading.y}};
    });
}

gw_status gw_simulation_release(gw_simulation simulation, gw_agent agent) {
    return act(simulation, [&](auto&) { return ReleaseAgent{someAgent(agent)}; });
}

gw_status gw_simulation_move_to(gw_simulation simulation, gw_agent agent, gw_cell cell) {
    return act(simulation, [&](auto&) {
        return GiveOrder{{someAgent(agent)}, {OrderKind::MoveTo, {cell.x, cell.y}}, true};
    });
}

gw_status gw_simulation_key(gw_simulation simulation, const char* key, int32_t down) {
    return act(simulation, [&](auto&) { return PlayerKey{notNull(key, "key"), down != 0}; });
}

gw_status gw_simulation_post(gw_simulation simulation, const char* name, const char* json) {
    return act(simulation, [&](auto&) { return SendMessage{notNull(name, "name"), orEmpty(json)}; });
}

gw_status gw_simulation_tell(gw_simulation simulation, gw_agent agent, const char* chart, const char* event,
                             const char* json) {
    return act(simulation, [&](SimulationObject& own) -> Input {
        notNull(event, "event");
        if (agent != 0) return TellAgent{{agent}, event, orEmpty(json)};
        require(chart != nullptr, "name an agent or a chart");
        return SendEvent{valueOf(own.run.findChart(chart)), event, orEmpty(json)};
    });
}

gw_status gw_simulation_sound(gw_simulation simulation, const char* name, gw_point position, gw_agent agent) {
    return act(simulation, [&](auto&) { return MakeSound{notNull(name, "name"), {position.x, position.y}, {agent}}; });
}

gw_status gw_simulation_set_terrain(gw_simulation simulation, gw_cell cell, const char* terrain) {
    return act(simulation, [&](auto&) { return SetTerrain{{cell.x, cell.y}, notNull(terrain, "terrain")}; });
}

gw_status gw_simulation_set_door(gw_simulation simulation, const char* door, gw_door_state state) {
    return act(simulation, [&](auto&) {
        require(state >= GW_DOOR_OPEN && state <= GW_DOOR_LOCKED, "`state` is no gw_door_state");
        return SetDoor{notNull(door, "door"), static_cast<DoorStatus>(state)};
    });
}

gw_status gw_simulation_spawn(gw_simulation simulation, const char* type, gw_cell cell, uint32_t tag) {
    return act(simulation, [&](SimulationObject& own) {
        return SpawnAgent{valueOf(own.run.findType(notNull(type, "type"))), {cell.x, cell.y}, tag};
    });
}

gw_status gw_simulation_remove(gw_simulation simulation, gw_agent agent) {
    return act(simulation, [&](auto&) { return RemoveAgent{someAgent(agent)}; });
}

gw_status gw_simulation_set_variable(gw_simulation simulation, gw_agent agent, const char* chart, const char* name,
                                     const char* json) {
    return act(simulation, [&](SimulationObject& own) {
        return SetVariable{own.owner(agent, chart), notNull(name, "name"), orEmpty(json)};
    });
}

gw_status gw_simulation_set_stat(gw_simulation simulation, gw_agent agent, const char* name, double value) {
    return act(simulation, [&](auto&) { return SetStat{someAgent(agent), notNull(name, "name"), value}; });
}

gw_status gw_simulation_finish_action(gw_simulation simulation, uint32_t action, const char* json) {
    return act(simulation, [&](auto&) { return FinishAction{{action}, orEmpty(json)}; });
}
