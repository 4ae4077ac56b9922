// A piece of a map as text, for the clipboard.
#pragma once

#include <gridwright/grid/map.h>

namespace gridwright {

/// A scenario file that holds just the piece, with its terrains, shape, barriers and links.
std::string writePiece(const Map& piece);

/// Takes a scenario file, or a grid typed as text.
Result<Map> readPiece(std::string_view text);

} // namespace gridwright
