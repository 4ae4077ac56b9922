#include <gridwright/io/section_json.h>

namespace gridwright {

using LoopPaces = decltype(LoopSettings::paces);

void fromJson(const JsonReader& json, LoopPaces& paces, const FieldContext& context) {
    for (const auto& [name, pace] : json.members()) {
        const auto policy = parseEnum<std::size_t>(loopPolicyNames, name);
        if (!policy) pace.fail(concat("a policy is ", listChoices(loopPolicyNames)));
        fromJson(pace, paces[*policy], context);
    }
}

OrderedJson toJson(const LoopPaces& paces, const FieldContext& context) {
    OrderedJson json;
    for (std::size_t policy = 0; policy < paces.size(); ++policy)
        if (paces[policy] != LoopPace{}) json[loopPolicyNames[policy]] = toJson(paces[policy], context);
    return json;
}

void fromJson(const JsonReader& json, std::vector<System>& systems, const FieldContext& /*context*/) {
    std::vector<System> order;
    for (const JsonReader& name : json.items())
        order.push_back(name.choice<System>(systemNames));
    systems = withMissingSystems(std::move(order));
    json.require(checkSystemOrder(systems));
}

OrderedJson toJson(const std::vector<System>& systems, const FieldContext& /*context*/) {
    OrderedJson json;
    for (const System system : systems)
        if (!systemInfo(system).needsAgents || movesAgentSystems(systems)) json.push_back(systemInfo(system).name);
    return json;
}

void readKeys(const JsonReader& json, ClockSettings& settings, const Scenario& scenario) {
    readKeys<ClockSettings>(json, settings, scenario);
    json.require(checkClockSettings(settings));
}

// Of the two built-in clocks, only the world clock's settings are saved.
JsonKeys keysOf(Of<std::vector<ClockDefinition>>) {
    return {"world_clock", "clocks"};
}

void readKeys(const JsonReader& json, std::vector<ClockDefinition>& clocks, const Scenario& scenario) {
    if (const auto world = json.find("world_clock")) readObject(*world, clocks[worldClock].settings, scenario);
    std::size_t clock = worldClock;
    if (const auto list = json.find("clocks"))
        for (const JsonReader& item : list->items())
            readObject(item, clocks[++clock], scenario); // `readSchedule` has made room for it.
    json.require(checkSchedule({.clocks = clocks}));     // Before the tasks look them up by name.
}

void writeKeys(OrderedJson& json, const std::vector<ClockDefinition>& clocks, const Scenario& scenario) {
    if (const ClockSettings& world = clocks[worldClock].settings; world != ClockSettings{})
        json["world_clock"] = writeObject(world, scenario);
    for (const ClockDefinition& clock : std::span(clocks).subspan(worldClock + 1))
        json["clocks"].push_back(writeObject(clock, scenario));
}

OrderedJson scheduleToJson(const Scenario& scenario) {
    return writeObject(scenario.schedule, scenario);
}

void readSchedule(const JsonReader& json, Scenario& scenario, std::vector<Id<ClockDefinition>> clocksReferredTo) {
    std::vector<ClockDefinition>& clocks = scenario.schedule.clocks;
    const auto blank = [](const JsonReader&) { return ClockDefinition(); };
    if (const auto list = json.find("clocks"))
        clocks = itemsFromJson(*list, blank, clocks, std::move(clocksReferredTo));
    readObject(json, scenario.schedule, scenario);
    json.require(checkSchedule(scenario.schedule));
}

} // namespace gridwright
