// Reads a table of values as a map, as spreadsheets, NumPy, pandas and people save one.
#pragma once

#include "app/files/import/level.h"

namespace gridwright {

Status readTable(std::string_view text, Level& level);

/// Whether a .txt file is a table of numbers, and so no text grid: those have no 0 or 1 outside a title.
bool isNumberTable(std::string_view text);

} // namespace gridwright
