// The exports of a map that need Qt to encode pictures: a PNG, and a Tiled map with its tiles embedded.
#pragma once

#include <gridwright/io/export.h>

namespace gridwright {

/// One file, with a tile for each terrain, and objects for all that stands on the map. It reads back as the same.
Export writeTmx(const Scenario& scenario);

/// A pixel a cell, in the terrains' colours, but dark exactly where a cell is blocked. Its text gives the shape.
Export writePng(const Scenario& scenario);

/// Whether `writePng` could have written it.
bool isExportedPng(std::string_view bytes);

} // namespace gridwright
