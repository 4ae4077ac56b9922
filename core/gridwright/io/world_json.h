// The "world" section of a scenario file.
#pragma once

#include <gridwright/io/json_reader.h>
#include <gridwright/scenario/scenario.h>

namespace gridwright {

nlohmann::ordered_json worldToJson(const Scenario& scenario);

/// Fills in `scenario.world`. The other sections must have been read, since it refers to their parts by name.
void readWorld(const JsonReader& json, Scenario& scenario);

} // namespace gridwright
