#include <gridwright/verify/quoted_names.h>

namespace gridwright {

QuotedNames quotedNamesOf(const Scenario& scenario) {
    const World& world = scenario.world;
    QuotedNames names{{"event", {"arrived", "blocked", "entered", "heard", "hurt", "left", "lost", "seen", "touched"}}};
    const auto add = [&](const char* parameter, const auto& items, const std::string& prefix = {}) {
        std::vector<std::string>& list = names[parameter];
        for (const auto& item : items)
            list.push_back(prefix + item.name);
    };
    add("object", world.objects);
    add("route", world.routes);
    add("terrain", scenario.map.terrains);
    add("type", world.types);
    add("zone", world.zones);

    add("event", world.zones, "entered.");
    add("event", world.zones, "left.");
    add("event", world.objects, "touched.");
    add("event", world.types, "touched.");
    for (const HostFunction& function : scenario.schedule.functions)
        if (function.action) names["event"].push_back("done." + function.name);

    add("place", *scenario.map.markers);
    add("place", world.objects);
    add("place", world.routes);
    add("place", world.zones);
    std::vector<std::string>& agents = names["agent"];
    for (const Placement& placement : world.placements)
        if (placement.count == 1) agents.push_back(placement.name);
    std::ranges::copy(agents, std::back_inserter(names["place"]));

    std::vector<std::string>& doors = names["door"];
    for (const Gate& gate : world.gates)
        if (gate.door) doors.push_back(gate.name);
    for (auto& [parameter, list] : names)
        std::ranges::sort(list);
    return names;
}

} // namespace gridwright
