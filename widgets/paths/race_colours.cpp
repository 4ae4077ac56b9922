#include "widgets/paths/race_colours.h"

#include <gridwright/scenario/paths.h>
#include <gridwright/search/algorithms.h>

#include <QVector3D>

#include <cmath>

namespace gridwright {
namespace {

/// Each is at least 25 in CIELAB from the others, from the default terrains, and from both themes' backgrounds.
constexpr std::array<QRgb, maxSearches> searchColours{0x0072b2, 0xd55e00, 0x009e73, 0x00b8ff, 0xe0a800, 0xf78ad0,
                                                      0x7a7a00, 0x7040e8, 0xb0105a, 0x40c020, 0x8a4a1c, 0xe020e0,
                                                      0xff5a6e, 0x00d8d0, 0x206a20, 0x8a5a9a};

QVector3D labOf(float red, float green, float blue) {
    const auto curve = [](float value) { return value > 0.008856F ? std::cbrt(value) : 7.787F * value + 0.1379F; };
    const float x = curve(0.4339F * red + 0.3762F * green + 0.1899F * blue);
    const float y = curve(0.2126F * red + 0.7152F * green + 0.0722F * blue);
    const float z = curve(0.0177F * red + 0.1095F * green + 0.8728F * blue);
    return {116 * y - 16, 500 * (x - y), 200 * (y - z)};
}

/// In CIELAB: with normal vision, with protanopia and with deuteranopia, which see red and green as one mixture.
std::array<QVector3D, 3> appearancesOf(const QColor& colour) {
    const auto linear = [](float value) { return std::pow(value, 2.2F); };
    const float red = linear(colour.redF());
    const float green = linear(colour.greenF());
    const float blue = linear(colour.blueF());
    const float protan = std::lerp(green, red, 0.11F);
    const float deutan = std::lerp(green, red, 0.29F);
    return {labOf(red, green, blue), labOf(protan, protan, blue), labOf(deutan, deutan, blue)};
}

/// How far it is from the most similar of them, for whoever finds them most alike.
float distanceFrom(const QList<QColor>& taken, const QColor& colour) {
    const auto own = appearancesOf(colour);
    float least = INFINITY;
    for (const QColor& other : taken) {
        const auto others = appearancesOf(other);
        for (std::size_t vision = 0; vision < own.size(); ++vision)
            least = std::min(least, own[vision].distanceToPoint(others[vision]));
    }
    return least;
}

} // namespace

QList<QColor> coloursOf(const std::vector<SearchOptions>& searches) {
    constexpr float clearlyDifferent = 20;
    QList<QColor> colours;
    for (const SearchOptions& search : searches) {
        const QColor own(searchColours[algorithmInfo(search.algorithm).colour]);
        colours << (distanceFrom(colours, own) >= clearlyDifferent ? own : colourUnlike(colours));
    }
    return colours;
}

QColor colourUnlike(const QList<QColor>& taken) {
    return std::ranges::max(searchColours, {}, [&](QRgb colour) { return distanceFrom(taken, colour); });
}

} // namespace gridwright
