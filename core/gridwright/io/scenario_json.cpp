#include <gridwright/io/scenario_json.h>

#include <gridwright/io/libraries_json.h>
#include <gridwright/io/scxml.h>
#include <gridwright/io/section_json.h>
#include <gridwright/scenario/baseline.h>
#include <gridwright/scenario/item_lists.h>
#include <gridwright/scenario/references.h>

namespace gridwright {
namespace {

/// The ids that the world's items have under `key`, or in their brains. The world refers by id to what is missing.
template <typename Thing>
std::vector<Id<Thing>> idsInWorld(const JsonReader& file, const char* key) {
    std::vector<Id<Thing>> ids;
    const auto take = [&](const nlohmann::json& holder) {
        if (const auto id = holder.find(key); id != holder.end() && id->is_number_unsigned())
            ids.push_back({id->template get<std::uint32_t>()});
    };
    if (const auto world = file.find("world"))
        for (const nlohmann::json& list : world->json())
            for (const nlohmann::json& item : list) {
                take(item);
                if (item.contains("brain")) take(item["brain"]);
            }
    return ids;
}

std::vector<Chart> chartsFromJson(const JsonReader& json, std::vector<Id<Chart>> referredTo) {
    const auto readChart = [](const JsonReader& item) {
        item.allowOnly({"id", "scxml"});
        auto chart = readSavedScxml(linesFromJson(item["scxml"]));
        if (!chart) item["scxml"].fail(chart.error().describe("SCXML"));
        return *std::move(chart);
    };
    std::vector<Chart> charts = itemsFromJson<Chart>(json, readChart, {}, std::move(referredTo));
    json.require(checkItems(charts));
    return charts;
}

bool usesFormat2(const World& world) {
    bool uses = false;
    forEachValue(world, noField, [&uses]<typename T>(const T& value, const Field& /*field*/) {
        if constexpr (Described<T>) {
            [[maybe_unused]] static const T defaults{};
            forEachMember<T>([&](auto member, const Field& field) {
                uses = uses || (field.has(Field::Format2) && value.*member != defaults.*member);
            });
        }
    });
    return uses;
}

/// A file says no higher a version than it needs, so that earlier releases open it if they can.
int oldestFormatFor(const Scenario& scenario) {
    const Map& map = scenario.map;
    const bool plainMap =
        map.shape == Shape{} && map.barriers.empty() && map.links->empty() && map.source->mapping.objects.empty();
    const bool plainAgents = !usesFormat2(scenario.world) && !movesAgentSystems(scenario.schedule.systems) &&
                             std::ranges::none_of(scenario.paths.profiles, &Profile::opensDoors);
    return plainMap && plainAgents && scenario.schedule.functions.empty() && scenario.libraries->files.empty() &&
                   !scenario.baseline->map && scenario.testing == Testing{}
               ? 1
               : 2;
}

} // namespace

std::string writeScenario(const Scenario& scenario) {
    nlohmann::ordered_json json{{"gridwright", oldestFormatFor(scenario)}, {"workspace", scenario.workspace}};
    if (!scenario.notes.empty()) json["notes"] = scenario.notes;
    if (!scenario.libraries->files.empty()) json["libraries"] = librariesToJson(*scenario.libraries);
    if (scenario.paths != Paths{}) json["paths"] = pathsToJson(scenario);
    if (scenario.schedule != Schedule{}) json["schedule"] = scheduleToJson(scenario);
    for (const Chart& chart : scenario.charts)
        json["charts"].push_back({{"id", chart.id.value}, {"scxml", linesToJson(trimmed(writeScxml(chart)))}});
    if (scenario.world != World{}) json["world"] = worldToJson(scenario);
    writeTesting(json, scenario);
    if (scenario.baseline->map) json["baseline"] = baselineToJson(scenario);
    const bool hasMap = scenario.map != Scenario{}.map;
    if (hasMap) json["map"] = mapToJson(scenario);
    std::string text = json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
    if (hasMap) text = withLongLists(text, scenario.map);
    return text;
}

Result<Scenario> readScenario(std::string_view text) {
    Scenario scenario;
    const Status read = readJson(text, [&](const JsonReader& json) {
        if (!json.find("gridwright")) json.fail("not a Gridwright scenario: it has no \"gridwright\" version");
        if (const auto version = json["gridwright"].integer(1, INT32_MAX); version > scenarioFormatVersion)
            json.fail(concat("saved by a newer Gridwright, in format ", version, "; this one reads up to format ",
                             scenarioFormatVersion));
        json.allowOnly({"gridwright", "workspace", "notes", "libraries", "paths", "schedule", "charts", "world",
                        "parameters", "checks", "tests", "baseline", "map"});

        if (const auto workspace = json.find("workspace")) scenario.workspace = workspace->text();
        if (const auto notes = json.find("notes")) scenario.notes = notes->text();
        if (const auto libraries = json.find("libraries")) scenario.libraries = librariesFromJson(*libraries);
        if (const auto map = json.find("map")) readMap(*map, scenario);
        if (const auto paths = json.find("paths")) readPaths(*paths, scenario);
        if (const auto schedule = json.find("schedule"))
            readSchedule(*schedule, scenario, idsInWorld<ClockDefinition>(json, "clock"));
        if (const auto charts = json.find("charts"))
            scenario.charts = chartsFromJson(*charts, idsInWorld<Chart>(json, "chart"));
        if (const auto world = json.find("world")) readWorld(*world, scenario);
        readTesting(json, scenario);
        if (const auto baseline = json.find("baseline")) readBaseline(*baseline, scenario);
    });
    if (!read) return read.error();
    updateHighestIds(scenario);
    return scenario;
}

} // namespace gridwright
