// The encodings of a Tiled layer's cells.
#pragma once

#include "app/files/import/level.h"

namespace gridwright {

/// Decodes CSV, or base64 that may be compressed with zlib, gzip or zstd, into `block`. It stops as soon as there
/// is more than the block holds, so a small file cannot make it allocate or work without bound.
Status decodeTiles(std::string_view text, std::string_view encoding, std::string_view compression, Palette& palette,
                   Block& block);

/// As base64 with zlib.
std::string encodeTiles(const Grid& grid, const PerTerrain<std::uint32_t>& tiles);

} // namespace gridwright
