// The "schedule" section of a scenario file.
#pragma once

#include <gridwright/io/json_reader.h>
#include <gridwright/scenario/schedule.h>

namespace gridwright {

nlohmann::ordered_json scheduleToJson(const Schedule& schedule);
Schedule scheduleFromJson(const JsonReader& json);

} // namespace gridwright
