// Tells whether a picture's file is all there. Qt's readers make up the pixels that a file lacks, and report success.
#pragma once

#include <string_view>

namespace gridwright {

// Each takes bytes that begin as its format does, and is false if they stop before the picture's end.
bool isWholePng(std::string_view bytes);
bool isWholeBmp(std::string_view bytes);
bool isWholeJpeg(std::string_view bytes);
bool isWholeGif(std::string_view bytes);

/// For PBM, PGM and PPM. Qt notices a missing pixel, so this looks only for a last number that may have lost digits.
bool isWholeNetpbm(std::string_view bytes);

} // namespace gridwright
