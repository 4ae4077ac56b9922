#include "simulation_object.h"

#include <gridwright/world/agents/level_inspection.h>

using namespace gridwright;
using namespace gridwright::c;

namespace {

static_assert(GW_EVENT_ENDED == static_cast<int>(RunEvent::Kind::Ended));
static_assert(GW_DOOR_LOCKED == static_cast<int>(DoorStatus::Locked) && doorStatusNames.size() == 4);

gw_point toC(Point point) {
    return {point.x, point.y};
}

gw_terrain toC(const Terrain& terrain) {
    return {terrain.name.c_str(), static_cast<float>(terrain.cost) / unitCost, terrain.colour};
}

/// Painting replaces the run's map, but the authored one and its names stay.
const std::vector<Terrain>& lastingTerrains(SimulationObject& own) {
    const Map* authored = authoredMapOf(own.run.simulation());
    return (authored ? *authored : own.map()).terrains;
}

} // namespace

gw_status gw_simulation_get_info(gw_simulation simulation, gw_simulation_info* info) {
    return withSimulation(simulation, [&](SimulationObject& own) {
        const Simulation& run = own.run.simulation();
        const Size size = own.map().grid.size();
        *notNull(info, "info") = {.tick = run.tick(),
                                  .time = toSeconds(run.time()),
                                  .step = toSeconds(run.schedule().loop.step()),
                                  .agents = static_cast<std::uint32_t>(run.agentCount()),
                                  .width = size.width,
                                  .height = size.height,
                                  .result = run.result() ? run.result()->won ? GW_WON : GW_LOST : GW_PLAYING};
    });
}

gw_status gw_simulation_hash(gw_simulation simulation, uint64_t* hash) {
    return withSimulation(simulation,
                          [&](SimulationObject& own) { *notNull(hash, "hash") = own.run.simulation().hash(); });
}

gw_status gw_simulation_agents(gw_simulation simulation, const gw_agent_state** agents, size_t* count) {
    return withSimulation(simulation, [&](SimulationObject& own) {
        const ArrayOut out(agents, count, "agents");
        own.run.readAgents(own.agentStates);
        own.agents.clear();
        for (const AgentState& agent : own.agentStates)
            own.agents.push_back({agent.type.data(), agent.state.data(), toC(agent.position), toC(agent.heading),
                                  agent.id.value, agent.team, agent.health, agent.colour});
        out.set(own.agents);
    });
}

gw_status gw_simulation_find_agent(gw_simulation simulation, const char* name, gw_agent* agent) {
    return withSimulation(simulation, [&](SimulationObject& own) {
        const AgentId found = agentNamed(own.run.simulation(), notNull(name, "name"));
        if (!agentDot(own.run.simulation(), found))
            throw Fault{GW_BAD_ARGUMENT, concat("no living agent is named '", name, '\'')};
        *notNull(agent, "agent") = found.value;
    });
}

gw_status gw_simulation_terrain(gw_simulation simulation, const uint8_t** cells, const gw_terrain** terrains,
                                size_t* terrainCount) {
    return withSimulation(simulation, [&](SimulationObject& own) {
        notNull(cells, "cells");
        const ArrayOut out(terrains, terrainCount, "terrains");
        const Map& map = own.map();
        PerTerrain<std::uint8_t> positions{};
        own.terrains.clear();
        for (const Terrain& terrain : lastingTerrains(own)) {
            positions[terrain.id] = own.terrains.size();
            own.terrains.push_back(toC(terrain));
        }
        const Size size = map.grid.size();
        own.cells.resize(size.area());
        for (int y = 0; y < size.height; ++y)
            map.grid.readRow({0, y}, std::span(own.cells).subspan(y * size.width, size.width));
        for (std::uint8_t& cell : own.cells)
            cell = positions[cell];
        *cells = own.cells.data();
        out.set(own.terrains);
    });
}

gw_status gw_simulation_terrain_at(gw_simulation simulation, gw_cell cell, gw_terrain* terrain) {
    return withSimulation(simulation, [&](SimulationObject& own) {
        const Grid& grid = own.map().grid;
        const Cell place{cell.x, cell.y};
        require(grid.bounds().contains(place), "`cell` is off the map");
        *notNull(terrain, "terrain") = toC(*findTerrain(lastingTerrains(own), grid.at(place)));
    });
}

gw_status gw_simulation_doors(gw_simulation simulation, const gw_door** doors, size_t* count) {
    return withSimulation(simulation, [&](SimulationObject& own) {
        const ArrayOut out(doors, count, "doors");
        const Simulation& run = own.run.simulation();
        const std::vector<DoorView> views = doorsIn(run, own.map().grid.bounds());
        own.doorCells.clear();
        for (const DoorView& door : views)
            for (const Cell cell : door.cells)
                own.doorCells.push_back({cell.x, cell.y});
        own.doors.clear();
        const gw_cell* next = own.doorCells.data();
        for (const DoorView& door : views) {
            own.doors.push_back({findById(run.world().gates, door.id)->name.c_str(), next,
                                 static_cast<std::int32_t>(door.cells.size()),
                                 static_cast<gw_door_state>(door.status)});
            next += door.cells.size();
        }
        out.set(own.doors);
    });
}

gw_status gw_simulation_objects(gw_simulation simulation, const gw_object** objects, size_t* count) {
    return withSimulation(simulation, [&](SimulationObject& own) {
        const ArrayOut out(objects, count, "objects");
        const std::vector<Id<LevelObject>> removed = removedObjects(own.run.simulation());
        own.objects.clear();
        for (const LevelObject& object : own.run.simulation().world().objects)
            if (!std::ranges::binary_search(removed, object.id))
                own.objects.push_back({object.name.c_str(), {object.area.x, object.area.y}});
        out.set(own.objects);
    });
}

gw_status gw_simulation_get_variable(gw_simulation simulation, gw_agent agent, const char* chart, const char* name,
                                     const char** json) {
    return withSimulation(simulation, [&](SimulationObject& own) {
        notNull(json, "json");
        notNull(name, "name");
        own.text = valueOf(own.run.variable(own.owner(agent, chart), name));
        *json = own.text.c_str();
    });
}

gw_status gw_simulation_get_stat(gw_simulation simulation, gw_agent agent, const char* name, double* value) {
    return withSimulation(simulation, [&](SimulationObject& own) {
        *notNull(value, "value") = valueOf(own.run.stat({agent}, notNull(name, "name")));
    });
}

gw_status gw_simulation_events(gw_simulation simulation, const gw_event** events, size_t* count) {
    return withSimulation(simulation, [&](SimulationObject& own) {
        const ArrayOut out(events, count, "events");
        own.events.clear();
        for (const RunEvent& event : own.run.events())
            own.events.push_back({event.name.c_str(), event.text.c_str(), toC(event.position), event.agent.value,
                                  event.number, static_cast<gw_event_kind>(event.kind)});
        out.set(own.events);
    });
}

gw_status gw_simulation_actions(gw_simulation simulation, const gw_call** actions, size_t* count) {
    return withSimulation(simulation, [&](SimulationObject& own) {
        const ArrayOut out(actions, count, "actions");
        own.pendingActions = own.run.pendingActions();
        own.actions.clear();
        for (const HostCall& call : own.pendingActions)
            own.actions.push_back(callFor(call));
        out.set(own.actions);
    });
}
