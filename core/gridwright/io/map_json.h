// The "map" and "paths" sections of a scenario file.
#pragma once

#include <gridwright/grid/map.h>
#include <gridwright/io/json_reader.h>
#include <gridwright/scenario/paths.h>

namespace gridwright {

nlohmann::ordered_json mapToJson(const Map& map);
Map mapFromJson(const JsonReader& json);

nlohmann::ordered_json pathsToJson(const Paths& paths);
Paths pathsFromJson(const JsonReader& json, const Map& map);

} // namespace gridwright
