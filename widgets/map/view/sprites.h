// Paints parts of pictures into plain arrays. For the smallest tiles Qt's painter takes fifty times as long.
#pragma once

#include <gridwright/io/levels/art.h>

#include <QImage>

#include <span>

namespace gridwright {

/// The premultiplied pixels of a rectangle.
struct ArtPatch {
    Rect area;
    std::vector<QRgb> pixels;

    ArtPatch() = default;
    explicit ArtPatch(Rect covered, QRgb colour = 0) : area(covered), pixels(covered.size().area(), colour) {}

    QRgb* at(Cell pixel) { return pixels.data() + offsetOf(pixel); }
    const QRgb* at(Cell pixel) const { return pixels.data() + offsetOf(pixel); }

    /// It shares the pixels.
    QImage image() const;

    /// Each pixel is the mean of four. The area's x and y must be even.
    ArtPatch halved() const;

private:
    std::ptrdiff_t offsetOf(Cell pixel) const {
        return static_cast<std::ptrdiff_t>(pixel.y - area.y) * area.width + (pixel.x - area.x);
    }
};

/// A tint is a premultiplied colour that multiplies another, so it holds an opacity too.
inline constexpr QRgb noTint = 0xffffffff;
QRgb tintOf(Colour colour, float opacity);

/// A sprite with its picture, ready to be painted at any size.
struct ArtSprite {
    const QImage* picture = nullptr; ///< Premultiplied. Null if there is nothing to paint.
    Rect part;
    QRectF box;             ///< Round it, in the level's pixels.
    levels::Affine fromBox; ///< From that box as a unit square, to the part's pixels.
    QRgb tint = noTint;

    ArtSprite() = default;
    ArtSprite(const levels::Sprite& sprite, const QImage& image);
};

/// Stretches the sprite's box over `target`. A pixel is the mean of up to `samples` by `samples`, at most 16 by 16.
void paintSprite(ArtPatch& patch, const ArtSprite& sprite, Rect target, QRgb tint, int samples);

void paintPatch(ArtPatch& patch, const ArtPatch& stamp, Cell shift, QRgb tint = noTint);

/// Paints `colours[indices[i]]` over each of `pixels`.
void paintDots(std::span<QRgb> pixels, const std::uint16_t* indices, const QRgb* colours, QRgb tint);

} // namespace gridwright
