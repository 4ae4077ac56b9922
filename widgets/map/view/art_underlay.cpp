#include "widgets/map/view/art_underlay.h"

#include <gridwright/grid/pieces.h>

#include <cmath>
#include <cstring>

namespace gridwright {
namespace {

constexpr int artSquareBits = 7;
constexpr int artSquareSide = 1 << artSquareBits;
constexpr double zoomForOutlines = 7;

/// Blends each pixel towards the art by the alphas of both. It works on halves of pixels, which baseline x86-64 can
/// multiply eight at a time.
void showArtThrough(QRgb* pixels, const QRgb* art, int count) {
    std::array<std::uint32_t, artSquareSide> amounts;
    for (int x = 0; x < count; ++x) {
        const std::uint32_t product = static_cast<std::uint16_t>(qAlpha(pixels[x]) * qAlpha(art[x]));
        const std::uint32_t amount = (product + (product >> 7) + 128) >> 8;
        amounts[x] = amount | amount << 16;
    }
    const auto half = [](const std::uint32_t* whole, int index) {
        std::uint16_t value = 0;
        std::memcpy(&value, reinterpret_cast<const char*>(whole) + sizeof value * index, sizeof value);
        return value;
    };
    std::array<std::uint16_t, std::size_t{2} * artSquareSide> mixed;
    for (int i = 0; i < 2 * count; ++i) {
        const std::uint16_t amount = half(amounts.data(), i);
        const std::uint16_t rest = 256 - amount;
        const std::uint16_t low = (half(pixels, i) & 255) * rest + (half(art, i) & 255) * amount;
        const std::uint16_t high = (half(pixels, i) >> 8) * rest + (half(art, i) >> 8) * amount;
        mixed[i] = low >> 8 | (high & 0xff00);
    }
    std::memcpy(pixels, mixed.data(), sizeof(QRgb) * count);
    for (int x = 0; x < count; ++x)
        pixels[x] |= 0xff000000;
}

/// The pixels just inside one of a cell's sides, from the middle of that side.
std::vector<Cell> pixelsInside(QLineF side, QPointF centre, int width) {
    const QPointF inwards = (centre - side.center()) / QLineF(centre, side.center()).length();
    const auto length = static_cast<int>(std::ceil(std::max(std::abs(side.dx()), std::abs(side.dy()))));
    std::vector<Cell> pixels;
    for (int depth = 0; depth < width; ++depth)
        for (int along = 0; along < length; ++along) {
            const QPointF point = side.pointAt((along + 0.5) / length) + inwards * (depth + 0.5) - side.center();
            pixels.push_back(
                {static_cast<int>(std::floor(point.x() + 0.01)), static_cast<int>(std::floor(point.y() + 0.01))});
        }
    return pixels;
}

} // namespace

bool ArtUnderlay::update(const ShownArt& shown, const Map& map, const Baseline& baseline) {
    if (shown.blend >= ShownArt::plainTerrain || !shown.fits(map)) {
        if (shown_.art) hidden_ = std::exchange(*this, {}).hidden_;
        return false;
    }
    const QTransform toUnits = *shown.art->unitsOf(map, shown.unitsPerCell);
    if (shown.art != shown_.art) stamps_ = {};
    if (shown.art != shown_.art || toUnits != toUnits_) squares_.clear();
    followPainting(map, baseline);
    shown_ = shown;
    map_ = map;
    toUnits_ = toUnits;
    return true;
}

void ArtUnderlay::hide(SourceIds objects) {
    if (objects == hidden_) return;
    hidden_ = std::move(objects);
    squares_.clear();
}

void ArtUnderlay::followPainting(const Map& map, const Baseline& baseline) {
    if (!baseline.map) {
        imported_.reset();
        return painted_.clear();
    }
    const Grid& imported = baseline.map->grid;
    const Rect area = Rect::at(map.source->origin - baseline.origin, map.grid.size());
    const bool same = imported_ == imported && area_ == area;
    if (!same) unpainted_ = area == imported.bounds() ? imported : copyPiece(*baseline.map, area).grid;
    if (!same || map.grid != map_.grid) painted_ = map.grid.changesSince(unpainted_);
    imported_ = imported;
    area_ = area;
}

void ArtUnderlay::letThrough(Raster& tinted) const {
    // By a plain pixel's top byte, which is how much it stands out from the ground.
    std::array<std::uint8_t, 256> byProminence{};
    const double cover = 1.0 * shown_.blend / ShownArt::plainTerrain;
    for (int prominence = 0; prominence < 256; ++prominence)
        byProminence[prominence] =
            255 - qRound(254 * std::lerp(cover * cover, cover, std::min(prominence / 32.0, 1.0)));
    // By how far the layers moved its colour, out of 256.
    static const auto byTint = [] {
        constexpr int halving = 48;
        std::array<std::uint16_t, 3 * 255 + 1> left{};
        for (int distance = 0; distance < std::ssize(left); ++distance)
            left[distance] = 256 * halving / (halving + distance);
        return left;
    }();
    const auto faded = [](unsigned through, unsigned left) { return std::max(1U, through * left >> 8); };

    const QRgb* plain = plain_.data();
    for (QRgb& pixel : tinted.pixels) {
        const QRgb before = *plain++;
        unsigned through = byProminence[before >> 24];
        if (pixel != before)
            through =
                faded(through, byTint[std::abs(qRed(pixel) - qRed(before)) + std::abs(qGreen(pixel) - qGreen(before)) +
                                      std::abs(qBlue(pixel) - qBlue(before))]);
        pixel = (pixel & RGB_MASK) | through << 24;
    }
    for (const Rect area : painted_)
        tinted.forEachIn(area, [&](Cell cell, QRgb& pixel) {
            if (area.contains(cell) && map_.grid.at(cell) != unpainted_.at(cell))
                pixel = (pixel & RGB_MASK) | faded(pixel >> 24, 40) << 24;
        });
    tinted.translucent = true;
}

void ArtUnderlay::draw(const Projection& projection, QImage& frame) {
    const double zoom = projection.zoom * frame.devicePixelRatio();
    if (std::exchange(zoom_, zoom) != zoom) squares_.clear();
    const QPoint origin = (projection.origin * frame.devicePixelRatio()).toPoint();
    const QRectF box = Projection{.zoom = zoom, .shape = map_.shape}.rectOf(map_.grid.bounds());
    const QRect onMap = box.toAlignedRect();
    const Rect inSight{-origin.x(), -origin.y(), frame.width(), frame.height()};
    const Rect squares =
        blocksOver(artSquareBits, inSight.intersected({onMap.x(), onMap.y(), onMap.width(), onMap.height()}));
    std::erase_if(squares_, [&](const auto& entry) {
        return !squares.grown(1).contains({entry.first.second, entry.first.first});
    });

    auto* pixels = reinterpret_cast<QRgb*>(frame.bits());
    for (int row = squares.y; row < squares.bottom(); ++row)
        for (int column = squares.x; column < squares.right(); ++column) {
            const Rect square = Rect::at(Cell{column, row} * artSquareSide, {artSquareSide, artSquareSide});
            QImage& art = squares_[{row, column}];
            if (art.isNull())
                art =
                    shown_.art->draw({artSquareSide, artSquareSide},
                                     QTransform(1 / zoom, 0, 0, 1 / zoom, square.x / zoom, square.y / zoom) * toUnits_,
                                     stamps_, hidden_);
            const Rect area = square.intersected(inSight);
            for (int y = area.y; y < area.bottom(); ++y)
                showArtThrough(pixels + std::ptrdiff_t{y - inSight.y} * inSight.width + (area.x - inSight.x),
                               reinterpret_cast<const QRgb*>(art.constScanLine(y - square.y)) + (area.x - square.x),
                               area.width);
        }
    // The rest is the background, which has no alpha yet.
    const Rect done = Rect::at(squares.origin() * artSquareSide - inSight.origin(),
                               {squares.width * artSquareSide, squares.height * artSquareSide})
                          .intersected(Rect::at({}, inSight.size()));
    const auto makeOpaque = [](QRgb* from, QRgb* to) {
        std::for_each(from, to, [](QRgb& pixel) { pixel |= 0xff000000; });
    };
    for (int y = 0; y < inSight.height; ++y, pixels += inSight.width) {
        const bool crosses = done.contains({done.x, y});
        makeOpaque(pixels, pixels + (crosses ? done.x : inSight.width));
        if (crosses) makeOpaque(pixels + done.right(), pixels + inSight.width);
    }
    if (projection.zoom >= zoomForOutlines && shown_.blend > 0) outlineTerrains(projection, frame);
}

/// Where two terrains meet, each has an edge of its own colour. A tint alone is lost on art that is as dark as a wall.
void ArtUnderlay::outlineTerrains(const Projection& projection, QImage& frame) const {
    const double ratio = frame.devicePixelRatio();
    const Projection device{projection.origin * ratio, projection.zoom * ratio, frame.size(), projection.shape};
    PerTerrain<QRgb> colours{};
    for (const Terrain& terrain : map_.terrains)
        colours[terrain.id] = terrain.colour;
    const unsigned strength = std::min(5 * shown_.blend, 220);

    struct Edge {
        QPointF middle;                          ///< From the cell's centre.
        std::array<std::vector<Cell>, 2> pixels; ///< From the middle, in the cell and beyond it.
    };
    std::array<Edge, std::size_t{2} * 8> edges; // By whether the cell is shifted, and then by its side.
    auto* pixels = reinterpret_cast<QRgb*>(frame.bits());
    const Rect room{0, 0, frame.width(), frame.height()};
    const auto outline = [&](Cell cell, int direction) {
        const std::array both{cell, cell + steps[direction]};
        Edge& edge = edges[device.shape.isShifted(cell) * 8 + direction];
        if (edge.pixels[0].empty()) {
            const QLineF side = device.sideBetween(both[0], both[1]);
            edge = {side.center() - device.centreOf(cell),
                    {pixelsInside(side, device.centreOf(both[0]), qRound(ratio)),
                     pixelsInside(side, device.centreOf(both[1]), qRound(ratio))}};
        }
        const QPoint middle = (device.centreOf(cell) + edge.middle).toPoint();
        for (const int half : {0, 1}) {
            const QRgb colour = colours[map_.grid.at(both[half])];
            for (const Cell offset : edge.pixels[half])
                if (const Cell place = Cell{middle.x(), middle.y()} + offset; room.contains(place)) {
                    QRgb& pixel = pixels[place.y * room.width + place.x];
                    pixel = 0xff000000 | blend(pixel, colour, strength);
                }
        }
    };
    const Rect cells = projection.visibleCells().grown(1).intersected(map_.grid.bounds());
    for (int y = cells.y; y < cells.bottom(); ++y)
        for (Cell cell{cells.x, y}; cell.x < cells.right(); ++cell.x)
            for (int direction = East; direction <= SouthEast; ++direction)
                if (const Cell beyond = cell + steps[direction]; (device.shape.sides(cell) & bit(direction)) != 0 &&
                                                                 cells.contains(beyond) &&
                                                                 map_.grid.at(beyond) != map_.grid.at(cell))
                    outline(cell, direction);
}

} // namespace gridwright
