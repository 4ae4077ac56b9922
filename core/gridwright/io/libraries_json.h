// The "libraries" of a scenario file.
#pragma once

#include <gridwright/io/json_reader.h>
#include <gridwright/scenario/libraries.h>

namespace gridwright {

nlohmann::ordered_json librariesToJson(const Libraries& libraries);
Libraries librariesFromJson(const JsonReader& json);

} // namespace gridwright
