// Writes a map for other tools: as a Tiled map, a picture or a table.
#pragma once

#include <gridwright/io/export.h>

namespace gridwright {

/// One file, with a tile for each terrain and an object for each marker. Reading it back gives the same map.
Export writeTmx(const Scenario& scenario);

/// A pixel a cell, in the terrains' colours, but dark exactly where a cell is blocked.
Export writePng(const Scenario& scenario);

/// Whether `writePng` could have written it.
bool isExportedPng(std::string_view bytes);

/// Each cell as its terrain's position in the table, from 0.
Export writeCsv(const Scenario& scenario);

} // namespace gridwright
