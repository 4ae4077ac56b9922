// Reads the maps of the Tiled editor, in XML or JSON.
#pragma once

#include "app/files/import/level.h"

namespace gridwright {

Status readTiled(std::string_view text, Level& level);

} // namespace gridwright
