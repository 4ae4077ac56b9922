#include <gridwright/io/schedule_json.h>

#include <gridwright/io/json_items.h>

#include <nlohmann/json.hpp>

namespace gridwright {
namespace {

using Json = nlohmann::ordered_json;

Json loopToJson(const LoopSettings& loop) {
    Json json{{"policy", loopPolicyNames[static_cast<std::size_t>(loop.policy)]}, {"tick_rate", loop.tickRate}};
    for (std::size_t policy = 0; policy < loop.paces.size(); ++policy) {
        const LoopPace& pace = loop.paces[policy];
        if (pace == LoopPace{}) continue;
        Json& item = json["policies"][std::string(loopPolicyNames[policy])];
        if (pace.rate > 0) item["rate"] = pace.rate;
        if (pace.maxSkips != LoopPace{}.maxSkips) item["max_skips"] = pace.maxSkips;
    }
    return json;
}

LoopSettings loopFromJson(const JsonReader& json) {
    json.allowOnly({"policy", "tick_rate", "policies"});
    LoopSettings loop;
    if (const auto policy = json.find("policy")) loop.policy = policy->choice<LoopPolicy>(loopPolicyNames);
    if (const auto rate = json.find("tick_rate")) loop.tickRate = static_cast<int>(rate->integer(1, maxTickRate));
    const auto policies = json.find("policies");
    if (!policies) return loop;
    for (const auto& [name, item] : policies->members()) {
        const auto policy = parseEnum<LoopPolicy>(loopPolicyNames, name);
        if (!policy) item.fail(concat("a policy is ", listChoices(loopPolicyNames)));
        item.allowOnly({"rate", "max_skips"});
        LoopPace& pace = loop.pace(*policy);
        if (const auto rate = item.find("rate")) pace.rate = static_cast<int>(rate->integer(1, maxTickRate));
        if (const auto cap = item.find("max_skips")) pace.maxSkips = static_cast<int>(cap->integer(1, maxSkipsLimit));
    }
    return loop;
}

template <typename Definition>
Json identityToJson(const Definition& item) {
    return {{"id", item.id.value}, {"name", item.name}};
}

/// Appends a list whose items `read` fills in.
template <typename Definition, typename Read>
void readList(const JsonReader& json, std::string_view key, std::vector<Definition>& items, Read read,
              std::vector<Id<Definition>> referredTo = {}) {
    const auto list = json.find(key);
    if (!list) return;
    const auto readItem = [&](const JsonReader& source) {
        Definition item;
        read(source, item);
        item.name = source["name"].text();
        return item;
    };
    items = itemsFromJson(*list, readItem, std::move(items), std::move(referredTo));
}

void clockSettingsToJson(const ClockSettings& settings, Json& json) {
    json["scale"] = settings.scale;
    if (settings.paused) json["paused"] = true;
    if (settings.interval > Duration{}) json["interval"] = toSeconds(settings.interval);
}

ClockSettings clockSettingsFromJson(const JsonReader& json) {
    ClockSettings settings;
    if (const auto scale = json.find("scale")) settings.scale = scale->number();
    if (const auto paused = json.find("paused")) settings.paused = paused->boolean();
    if (const auto interval = json.find("interval")) settings.interval = timeFromJson(*interval);
    json.require(checkClockSettings(settings));
    return settings;
}

Json taskToJson(const TaskDefinition& task, const Schedule& schedule) {
    Json json = identityToJson(task);
    json["delay"] = toSeconds(task.delay);
    if (task.clock != worldClockId) json["clock"] = findById(schedule.clocks, task.clock)->name;
    if (task.loop) json["loop"] = true;
    if (task.paused) json["paused"] = true;
    json["source"] = linesToJson(task.source);
    return json;
}

void taskFromJson(const JsonReader& json, const Schedule& schedule, TaskDefinition& task) {
    json.allowOnly({"id", "name", "delay", "clock", "loop", "paused", "source"});
    task.delay = timeFromJson(json["delay"]);
    if (const auto name = json.find("clock")) {
        const auto clock = std::ranges::find(schedule.clocks, name->text(), &ClockDefinition::name);
        if (clock == schedule.clocks.end()) name->fail(concat("there is no clock named \"", name->text(), '"'));
        task.clock = clock->id;
    }
    if (const auto loop = json.find("loop")) task.loop = loop->boolean();
    if (const auto paused = json.find("paused")) task.paused = paused->boolean();
    if (const auto source = json.find("source")) task.source = linesFromJson(*source);
}

} // namespace

Json scheduleToJson(const Schedule& schedule) {
    Json json{{"seed", schedule.seed}, {"loop", loopToJson(schedule.loop)}};
    if (schedule.systems != defaultSystemOrder())
        for (const System system : schedule.systems)
            json["systems"].push_back(systemInfo(system).name);
    if (const ClockSettings& world = schedule.clocks[worldClock].settings; world != ClockSettings{})
        clockSettingsToJson(world, json["world_clock"]);
    for (const ClockDefinition& clock : std::span(schedule.clocks).subspan(worldClock + 1))
        clockSettingsToJson(clock.settings, json["clocks"].emplace_back(identityToJson(clock)));
    const auto writeSources = [&json](const char* key, const auto& items) {
        for (const auto& item : items)
            json[key].emplace_back(identityToJson(item))["source"] = linesToJson(item.source);
    };
    writeSources("easings", schedule.easings);
    writeSources("scripts", schedule.scripts);
    for (const TaskDefinition& task : schedule.tasks)
        json["tasks"].push_back(taskToJson(task, schedule));
    return json;
}

Schedule scheduleFromJson(const JsonReader& json, std::vector<Id<ClockDefinition>> clocksReferredTo) {
    json.allowOnly({"seed", "loop", "systems", "world_clock", "clocks", "easings", "scripts", "tasks"});
    Schedule schedule;
    if (const auto seed = json.find("seed")) schedule.seed = static_cast<std::uint64_t>(seed->integer(0, maxSeed));
    if (const auto loop = json.find("loop")) schedule.loop = loopFromJson(*loop);
    if (const auto systems = json.find("systems")) {
        std::vector<System> order;
        for (const JsonReader& name : systems->items())
            order.push_back(name.choice<System>(systemNames));
        schedule.systems = withMissingSystems(std::move(order));
        systems->require(checkSystemOrder(schedule.systems));
    }
    if (const auto world = json.find("world_clock")) {
        world->allowOnly({"scale", "paused", "interval"});
        schedule.clocks[worldClock].settings = clockSettingsFromJson(*world);
    }
    const auto readClock = [](const JsonReader& item, ClockDefinition& clock) {
        item.allowOnly({"id", "name", "scale", "paused", "interval"});
        clock.settings = clockSettingsFromJson(item);
    };
    readList(json, "clocks", schedule.clocks, readClock, std::move(clocksReferredTo));
    json.require(checkSchedule(schedule)); // Before each task looks through the clocks.
    const auto readSource = [](const JsonReader& item, auto& definition) {
        item.allowOnly({"id", "name", "source"});
        definition.source = linesFromJson(item["source"]);
    };
    readList(json, "easings", schedule.easings, readSource);
    readList(json, "scripts", schedule.scripts, readSource);
    readList(json, "tasks", schedule.tasks,
             [&](const JsonReader& item, TaskDefinition& task) { taskFromJson(item, schedule, task); });
    json.require(checkSchedule(schedule));
    return schedule;
}

} // namespace gridwright
