#include "widgets/kit/quantise.h"

#include <algorithm>
#include <climits>

namespace gridwright {
namespace {

/// The entries that flat colours have to leave for the edges of text.
constexpr std::size_t entriesForShades = 32;

int squaredColourDistance(QRgb a, QRgb b) {
    const int red = qRed(a) - qRed(b);
    const int green = qGreen(a) - qGreen(b);
    const int blue = qBlue(a) - qBlue(b);
    return red * red + green * green + blue * blue;
}

} // namespace

/// Farthest-first traversal: each entry goes to the colour whose pixels are worst served by the entries so far.
Quantised quantise(std::span<const ColourCount> colours, std::size_t limit) {
    Quantised result{.nearest = std::vector<std::uint8_t>(colours.size())};
    std::vector<int> errors(colours.size(), INT_MAX);
    const auto add = [&](QRgb entry) {
        for (std::size_t i = 0; i < colours.size(); ++i)
            if (const int error = squaredColourDistance(colours[i].colour, entry); error < errors[i]) {
                errors[i] = error;
                result.nearest[i] = static_cast<std::uint8_t>(result.palette.size());
            }
        result.palette.push_back(entry);
    };

    if (std::ranges::count_if(colours, &ColourCount::isFlat) + entriesForShades <= limit)
        for (const ColourCount& each : colours)
            if (each.isFlat) add(each.colour);
    while (result.palette.size() < limit) {
        const ColourCount* worst = nullptr;
        std::int64_t worstError = 0;
        for (std::size_t i = 0; i < colours.size(); ++i)
            if (const std::int64_t error = colours[i].pixels * errors[i]; error > worstError) {
                worstError = error;
                worst = &colours[i];
            }
        if (!worst) break;
        add(worst->colour);
    }
    return result;
}

} // namespace gridwright
