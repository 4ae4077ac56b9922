// Reads pictures as maps: plain ones, and the occupancy grids of ROS.
#pragma once

#include "app/files/import/level.h"

namespace gridwright {

/// Reads the picture at `level.path`. Errors name the file.
Status readImage(Level& level);

/// Reads the YAML of a ROS map, and the picture that it names.
Status readRosMap(std::string_view text, Level& level);

/// From 0 to 255, as the eye sees it.
int brightnessOf(Colour colour);

} // namespace gridwright
