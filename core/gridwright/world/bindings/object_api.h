// What scripts can read of a level's objects, zones and routes, and how they remove an object.
#pragma once

#include <gridwright/world/bindings/call.h>

namespace gridwright::api {

std::span<const Entry> objectEntries();

/// Reads a name, or what `object` gave.
std::string objectName(Call& call, Value value);

/// The cell that stands for the object, zone or route of that name, if there is one.
std::optional<Cell> placeOfObject(Call& call, Value name);

/// If the call's one argument is a route, makes its points the agent's waypoints.
void takeRouteArgument(Call& call, AgentSlot slot);

} // namespace gridwright::api
