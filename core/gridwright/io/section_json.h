// The sections of a scenario file. Each `read` fills in its part of the scenario, and needs those above it to be read.
#pragma once

#include <gridwright/io/json_fields.h>

namespace gridwright {

/// It lacks the barriers and the links, and its last member, the rows, is left empty: as JSON values they would take
/// several times their memory.
OrderedJson mapToJson(const Scenario& scenario);
/// Fills those in, one a line, in a scenario's text that ends with such a map.
std::string withLongLists(std::string_view text, const Map& map);
void readMap(const JsonReader& json, Scenario& scenario);

// Parts of a map, as keys of an object. Its pieces are its markers, barriers and links, and reading adds to those.
void writeShape(OrderedJson& json, Shape shape);
void readShape(const JsonReader& json, Shape& shape);
void writePieces(OrderedJson& json, const Map& map, const Scenario& scenario);
void readPieces(const JsonReader& json, Map& map, const Scenario& scenario);

OrderedJson pathsToJson(const Scenario& scenario);
void readPaths(const JsonReader& json, Scenario& scenario);

OrderedJson scheduleToJson(const Scenario& scenario);
/// A clock that was typed without an id gets none of `clocksReferredTo`.
void readSchedule(const JsonReader& json, Scenario& scenario, std::vector<Id<ClockDefinition>> clocksReferredTo);

OrderedJson worldToJson(const Scenario& scenario);
void readWorld(const JsonReader& json, Scenario& scenario);

/// Its lists are keys of the scenario itself.
void writeTesting(OrderedJson& json, const Scenario& scenario);
void readTesting(const JsonReader& json, Scenario& scenario);

/// The scenario must have one.
OrderedJson baselineToJson(const Scenario& scenario);
/// Leaves the scenario without one if the file has been edited by hand where it matters.
void readBaseline(const JsonReader& json, Scenario& scenario);

} // namespace gridwright
