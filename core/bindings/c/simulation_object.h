// What a gw_simulation stands for.
#pragma once

#include "handles.h"

#include <gridwright/world/agents/agent_inspection.h>
#include <gridwright/world/hosted_run.h>

namespace gridwright::c {

struct SimulationObject : Exclusive {
    static constexpr std::string_view kind = "simulation";

    explicit SimulationObject(HostedRun first) : run(std::move(first)) {}

    /// The run, unless an exception has left it in the middle of a change.
    HostedRun& intact() {
        if (damaged) throw Fault{GW_FAILED, "an earlier call stopped half way: restore or destroy the simulation"};
        return run;
    }

    /// Does something that would leave the run damaged if it threw.
    template <typename Change>
    Status change(Change apply) {
        try {
            return apply(run);
        } catch (...) {
            damaged = true;
            throw;
        }
    }

    /// The map of the run or, in a run that needs none, of its scenario.
    const Map& map() {
        if (const Map* current = mapOf(run.simulation())) return *current;
        if (!unusedMap) unusedMap = run.simulation().scenario().map;
        return *unusedMap;
    }

    /// An agent's brain, or else the named chart, or else the scripts.
    VariableOwner owner(gw_agent agent, const char* chart) const {
        if (agent != 0) return {.agent = {agent}};
        return *orEmpty(chart) == '\0' ? VariableOwner() : valueOf(run.findChart(chart));
    }

    HostedRun run;
    bool damaged = false;
    std::optional<Map> unusedMap;

    // What calls have handed back.
    std::vector<AgentState> agentStates;
    std::vector<gw_agent_state> agents;
    std::vector<std::uint8_t> cells;
    std::vector<gw_terrain> terrains;
    std::vector<gw_cell> doorCells;
    std::vector<gw_door> doors;
    std::vector<gw_object> objects;
    std::vector<gw_event> events;
    std::vector<HostCall> pendingActions;
    std::vector<gw_call> actions;
    std::string text;
    std::string save;
};

using Simulations = Handles<SimulationObject>;

/// Runs the body of a function that the game's callbacks may call too.
template <typename Body>
gw_status withSimulation(gw_simulation simulation, Body body) noexcept {
    return guarded([&] {
        const Simulations::Lease own(simulation.id, InCallback::Allowed);
        own->intact();
        body(*own);
    });
}

inline gw_call callFor(const HostCall& call) {
    return {call.function.c_str(), call.arguments.c_str(), call.agent.value, call.action.value};
}

} // namespace gridwright::c
