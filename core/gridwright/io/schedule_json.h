// The "schedule" section of a scenario file.
#pragma once

#include <gridwright/io/json_reader.h>
#include <gridwright/scenario/schedule.h>

namespace gridwright {

nlohmann::ordered_json scheduleToJson(const Schedule& schedule);
/// A clock that was typed without an id gets none of `clocksReferredTo`.
Schedule scheduleFromJson(const JsonReader& json, std::vector<Id<ClockDefinition>> clocksReferredTo = {});

} // namespace gridwright
