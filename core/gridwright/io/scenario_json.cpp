#include <gridwright/io/scenario_json.h>

#include <gridwright/io/map_json.h>
#include <gridwright/io/schedule_json.h>

#include <nlohmann/json.hpp>

namespace gridwright {

std::string writeScenario(const Scenario& scenario) {
    nlohmann::ordered_json json{{"gridwright", scenarioFormatVersion}, {"workspace", scenario.workspace}};
    if (!scenario.notes.empty()) json["notes"] = scenario.notes;
    if (scenario.paths != Paths{}) json["paths"] = pathsToJson(scenario.paths);
    if (scenario.schedule != Schedule{}) json["schedule"] = scheduleToJson(scenario.schedule);
    // The map is last: it is the longest, and an ordered object copies its members when it grows.
    json["map"] = mapToJson(scenario.map);
    return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

Result<Scenario> readScenario(std::string_view text) {
    Scenario scenario;
    const Status read = readJson(text, [&](const JsonReader& json) {
        if (!json.find("gridwright")) json.fail("not a Gridwright scenario: it has no \"gridwright\" version");
        if (const auto version = json["gridwright"].integer(1, INT32_MAX); version > scenarioFormatVersion)
            json.fail(concat("saved by a newer Gridwright, in format ", version, "; this one reads up to format ",
                             scenarioFormatVersion));
        json.allowOnly({"gridwright", "workspace", "notes", "paths", "schedule", "map"});

        if (const auto workspace = json.find("workspace")) scenario.workspace = workspace->text();
        if (const auto notes = json.find("notes")) scenario.notes = notes->text();
        if (const auto map = json.find("map")) scenario.map = mapFromJson(*map);
        if (const auto paths = json.find("paths")) scenario.paths = pathsFromJson(*paths, scenario.map);
        if (const auto schedule = json.find("schedule")) scenario.schedule = scheduleFromJson(*schedule);
    });
    if (!read) return read.error();
    return scenario;
}

} // namespace gridwright
