#include <gridwright/scenario/systems.h>

#include <gridwright/base/text.h>

#include <algorithm>

namespace gridwright {

const SystemInfo& systemInfo(System system) {
    using enum System;
    // Whatever runs scripts needs the merge, or a task that it adds could fire in the same tick.
    static const std::array<SystemInfo, systemNames.size()> systems{{
        {systemNames[0], "Applies what the user did since the last tick", {}},
        {systemNames[1], "Moves every clock on", {Inputs}},
        {systemNames[2], "Moves new tasks from the front buffer to the back buffer", {Inputs}},
        {systemNames[3], "Runs the tasks that are due", {Clocks, Merge}},
        {systemNames[4], "Dispatches the messages that were queued before this tick", {Clocks, Merge}},
        {systemNames[5], "Frees the finished and cancelled tasks", {Fire}},
        {systemNames[6], "Lets the spawners clone their prototypes", {Clocks, Merge}, true},
        {systemNames[7], "Serves the agents' path requests, and spreads flow fields", {Clocks, Merge}, true},
        {systemNames[8], "Moves the agents by their orders", {Clocks, Merge}, true},
        {systemNames[9], "Lets the agents with senses look round", {Clocks, Merge}, true},
        {systemNames[10], "Flies projectiles, and ages particles", {Clocks, Merge}, true},
    }};
    return systems[static_cast<std::size_t>(system)];
}

std::vector<System> defaultSystemOrder() {
    return withMissingSystems({});
}

Status checkSystemOrder(std::span<const System> order) {
    for (const System system : defaultSystemOrder())
        if (std::ranges::count(order, system) != 1)
            return Error{concat("the order of systems must have '", systemInfo(system).name, "' exactly once")};
    for (auto system = order.begin(); system != order.end(); ++system)
        for (const System need : systemInfo(*system).needs)
            if (std::find(order.begin(), system, need) == system)
                return Error{concat('\'', systemInfo(*system).name, "' cannot run before '", systemInfo(need).name,
                                    "', which it needs")};
    return {};
}

std::vector<System> withMissingSystems(std::vector<System> order) {
    auto place = order.begin();
    for (std::size_t index = 0; index < systemNames.size(); ++index) {
        const auto system = static_cast<System>(index);
        const auto found = std::ranges::find(order, system);
        place = found == order.end() ? order.insert(place, system) + 1 : std::max(place, found + 1);
    }
    return order;
}

bool movesAgentSystems(std::span<const System> order) {
    std::vector<System> others(order.begin(), order.end());
    std::erase_if(others, [](System system) { return systemInfo(system).needsAgents; });
    return !std::ranges::equal(withMissingSystems(others), order);
}

} // namespace gridwright
