#include "widgets/map/view/sprites.h"

#include <QTransform>

#include <cmath>

namespace gridwright {
namespace {

using levels::Vec2;

QRgb paintedOver(QRgb under, QRgb over) {
    const unsigned left = 256 - qAlpha(over);
    return over + (((under & 0xff00ff) * left >> 8 & 0xff00ff) | ((under >> 8 & 0xff00ff) * left & 0xff00ff00));
}

QRgb multiplied(QRgb colour, QRgb tint) {
    QRgb product = 0;
    for (const int shift : {0, 8, 16, 24})
        product |= ((colour >> shift & 255) * ((tint >> shift & 255) + 1) >> 8) << shift;
    return product;
}

/// Each channel in sixteen bits, so that 256 colours can be added.
std::uint64_t widened(QRgb colour) {
    return (colour & 0xff00ff) | std::uint64_t{colour & 0xff00ff00} << 24;
}

QRgb narrowed(std::uint64_t wide) {
    return static_cast<QRgb>((wide & 0xff00ff) | (wide >> 24 & 0xff00ff00));
}

/// The most samples, as a power of two, that fall on different pixels of the picture along `step`.
int samplesAlong(Vec2 step, int most) {
    const double length = std::max(std::abs(step.x), std::abs(step.y));
    int samples = 1;
    while (samples < most && samples * 1.25 < length)
        samples *= 2;
    return samples;
}

} // namespace

QImage ArtPatch::image() const {
    return {reinterpret_cast<const uchar*>(pixels.data()), area.width, area.height,
            QImage::Format_ARGB32_Premultiplied};
}

ArtPatch ArtPatch::halved() const {
    const auto mean = [](QRgb a, QRgb b) { return (a | b) - ((a ^ b) >> 1 & 0x7f7f7f7f); };
    ArtPatch half({area.x / 2, area.y / 2, (area.width + 1) / 2, (area.height + 1) / 2});
    const std::ptrdiff_t pairs = area.width / 2;
    for (int y = half.area.y; y < half.area.bottom(); ++y) {
        const QRgb* upper = at({area.x, 2 * y});
        const QRgb* lower = at({area.x, std::min(2 * y + 1, area.bottom() - 1)});
        QRgb* row = half.at({half.area.x, y});
        for (std::ptrdiff_t x = 0; x < pairs; ++x)
            row[x] = mean(mean(upper[2 * x], upper[2 * x + 1]), mean(lower[2 * x], lower[2 * x + 1]));
        if (pairs < half.area.width) row[pairs] = mean(upper[2 * pairs], lower[2 * pairs]);
    }
    return half;
}

QRgb tintOf(Colour colour, float opacity) {
    const int alpha = opacity > 0 ? qRound(std::min(opacity, 1.0F) * 255) : 0;
    return qPremultiply(qRgba(qRed(colour), qGreen(colour), qBlue(colour), alpha));
}

ArtSprite::ArtSprite(const levels::Sprite& sprite, const QImage& image) : tint(tintOf(0xffffff, sprite.opacity)) {
    const Rect named = sprite.partOfPicture(image.width());
    const QRect wanted(named.x, named.y, named.width, named.height);
    const QRect found = sprite.part.empty() ? image.rect() : wanted & image.rect();
    const auto& [xAxis, yAxis, origin] = sprite.placement;
    QTransform placement(xAxis.x, xAxis.y, yAxis.x, yAxis.y, origin.x, origin.y);
    if (!sprite.part.empty()) placement.translate(1.0 * found.x() - wanted.x(), 1.0 * found.y() - wanted.y());
    box = placement.mapRect(QRectF({}, found.size()));
    if (found.isEmpty() || !std::isfinite(box.right() + box.bottom()) || !placement.isInvertible()) return;
    const QTransform back = QTransform(box.width(), 0, 0, box.height(), box.x(), box.y()) * placement.inverted();
    picture = &image;
    part = {found.x(), found.y(), found.width(), found.height()};
    fromBox = {{back.m11(), back.m12()}, {back.m21(), back.m22()}, {back.dx(), back.dy()}};
}

void paintSprite(ArtPatch& patch, const ArtSprite& sprite, Rect target, QRgb tint, int samples) {
    const Rect area = target.intersected(patch.area);
    if (area.empty()) return;
    const Vec2 across = sprite.fromBox.xAxis / target.width;
    const Vec2 down = sprite.fromBox.yAxis / target.height;
    const int columns = samplesAlong(across, samples);
    const int rows = samplesAlong(down, samples);
    const Vec2 column = across / columns;
    const Vec2 row = down / rows;
    const int divisor = std::countr_zero(static_cast<unsigned>(columns * rows));
    const std::ptrdiff_t stride = sprite.picture->width();
    const QRgb* source =
        reinterpret_cast<const QRgb*>(sprite.picture->constBits()) + sprite.part.y * stride + sprite.part.x;
    const Vec2 size{1.0 * sprite.part.width, 1.0 * sprite.part.height};
    const auto sample = [&](Vec2 place) -> QRgb {
        if (place.x < 0 || place.y < 0 || place.x >= size.x || place.y >= size.y) return 0;
        return source[static_cast<int>(place.y) * stride + static_cast<int>(place.x)];
    };
    const auto meanFrom = [&](Vec2 first) {
        std::uint64_t sum = 0;
        for (int j = 0; j < rows; ++j)
            for (int i = 0; i < columns; ++i)
                sum += widened(sample(first + row * j + column * i));
        return narrowed(sum >> divisor);
    };
    tint = multiplied(tint, sprite.tint);
    for (int y = area.y; y < area.bottom(); ++y) {
        Vec2 place = sprite.fromBox.origin + across * (area.x - target.x) + down * (y - target.y) + (column + row) / 2;
        for (QRgb& pixel : std::span(patch.at({area.x, y}), area.width)) {
            const QRgb colour = divisor == 0 ? sample(place) : meanFrom(place);
            pixel = paintedOver(pixel, tint == noTint ? colour : multiplied(colour, tint));
            place = place + across;
        }
    }
}

void paintPatch(ArtPatch& patch, const ArtPatch& stamp, Cell shift, QRgb tint) {
    const int left = std::max(stamp.area.x + shift.x, patch.area.x);
    const int width = std::min(stamp.area.right() + shift.x, patch.area.right()) - left;
    const int bottom = std::min(stamp.area.bottom() + shift.y, patch.area.bottom());
    for (int y = std::max(stamp.area.y + shift.y, patch.area.y); width > 0 && y < bottom; ++y) {
        QRgb* __restrict pixels = patch.at({left, y});
        const QRgb* __restrict colours = stamp.at(Cell{left, y} - shift);
        for (int x = 0; x < width; ++x)
            pixels[x] = paintedOver(pixels[x], tint == noTint ? colours[x] : multiplied(colours[x], tint));
    }
}

void paintDots(std::span<QRgb> pixels, const std::uint16_t* indices, const QRgb* colours, QRgb tint) {
    for (QRgb& pixel : pixels) {
        const QRgb colour = colours[*indices++];
        pixel = paintedOver(pixel, tint == noTint ? colour : multiplied(colour, tint));
    }
}

} // namespace gridwright
