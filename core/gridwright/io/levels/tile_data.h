// The encodings of a layer's cells.
#pragma once

#include <gridwright/io/levels/level.h>

namespace gridwright::levels {

/// Skips every character that is not a digit of base64, such as line ends and padding.
std::string fromBase64(std::string_view text);

/// Decodes CSV, or base64 that may be compressed with zlib, gzip or zstd, into `block`. It stops as soon as there
/// is more than the block holds, so a small file cannot make it allocate or work without bound.
Status decodeTiles(std::string_view text, std::string_view encoding, std::string_view compression, Palette& palette,
                   Block& block);

/// Turns each `"name": [1, 2]` into `"name": "1, 2"`, to be decoded as CSV. As a JSON value each cell would take 16
/// bytes, and most of the time. A list that holds anything but whole numbers stays as it is.
std::string withListsAsText(std::string_view json, std::string_view name);

} // namespace gridwright::levels
