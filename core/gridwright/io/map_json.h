// The "map" and "paths" sections of a scenario file.
#pragma once

#include <gridwright/grid/map.h>
#include <gridwright/io/json_reader.h>
#include <gridwright/scenario/paths.h>

namespace gridwright {

/// Its last member, the rows, is left empty: as JSON values they would take three times their memory.
nlohmann::ordered_json mapToJson(const Map& map);
/// Fills in the rows of a scenario's text that ends with such a map.
std::string withRows(std::string_view text, const Grid& grid);
Map mapFromJson(const JsonReader& json);

nlohmann::ordered_json pathsToJson(const Paths& paths);
Paths pathsFromJson(const JsonReader& json, const Map& map);

} // namespace gridwright
