// Chooses the few colours that stand for a picture's many.
#pragma once

#include <QRgb>

#include <cstdint>
#include <span>
#include <vector>

namespace gridwright {

struct ColourCount {
    QRgb colour;
    std::int64_t pixels = 0;
    bool isFlat = false; ///< It fills an area, and is not only a shade at the edge of a letter.
};

struct Quantised {
    std::vector<QRgb> palette;
    std::vector<std::uint8_t> nearest; ///< For each of the colours, its place in the palette.
};

/// The palette has at most `limit` colours, up to 256. They are the picture's own and never averages, so nothing
/// changes if all of them fit. Otherwise the flat ones stay exact, unless they alone would nearly fill it.
Quantised quantise(std::span<const ColourCount> colours, std::size_t limit);

} // namespace gridwright
