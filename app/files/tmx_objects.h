// Writes all that stands on a map as the object layers of a Tiled map, in the form that io/levels/objects.h reads.
#pragma once

#include "app/files/tmx_parts.h"

#include <gridwright/scenario/scenario.h>

namespace gridwright {

/// Adds the layers to `map`, and sets its next ids. Removes what they hold from `scenario`, and returns the losses that
/// no longer show in the rest of it.
std::vector<std::string> moveIntoObjectLayers(Scenario& scenario, pugi::xml_node map);

} // namespace gridwright
