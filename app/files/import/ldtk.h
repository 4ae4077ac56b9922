// Reads the projects and the separate level files of the LDtk editor.
#pragma once

#include "app/files/import/level.h"

namespace gridwright {

/// Reads the level that `level.name` names, or the first.
Status readLdtk(std::string_view text, Level& level);

} // namespace gridwright
