#include "widgets/map/view/map_picture.h"

#include "widgets/map/view/art_underlay.h"

#include <gridwright/base/compiler.h>

#include <QPainter>

#include <cmath>

namespace gridwright {
namespace {

constexpr QRgb opaque = 0xff000000;
constexpr QRgb gridColour = 0x707070;
constexpr unsigned gridTint = 44;
constexpr double zoomForGrid = 7;
constexpr double zoomForHexagonGrid = 10;
/// With fewer device pixels a cell, a hexagon cannot be told from a rectangle.
constexpr double zoomForHexagons = 2;

/// The top byte is how much the colour stands out from the ground, so the larger number is the more prominent colour.
PerTerrain<QRgb> coloursOf(const Terrains& terrains) {
    const Colour ground = terrains.front().colour;
    PerTerrain<QRgb> colours{};
    for (const Terrain& terrain : terrains) {
        const Colour own = terrain.colour;
        const int contrast = std::abs(qRed(own) - qRed(ground)) + std::abs(qGreen(own) - qGreen(ground)) +
                             std::abs(qBlue(own) - qBlue(ground));
        colours[terrain.id] = own | static_cast<QRgb>(contrast / 3) << 24;
    }
    return colours;
}

/// The alpha of a translucent raster is blended too.
QRgb blendWithAlpha(QRgb under, QRgb over, unsigned amount) {
    const unsigned redBlue = ((under & 0xff00ff) * (256 - amount) + (over & 0xff00ff) * amount) >> 8;
    const unsigned alphaGreen = (under >> 8 & 0xff00ff) * (256 - amount) + (over >> 8 & 0xff00ff) * amount;
    return (redBlue & 0xff00ff) | (alphaGreen & 0xff00ff00);
}

QRgb average(QRgb a, QRgb b) {
    return (a & b) + ((a ^ b) >> 1 & 0x7f7f7f7f);
}

/// Halfway between the mean of four pixels and the most prominent of them. A mean alone would fade thin walls away.
void halve(const QRgb* __restrict upper, const QRgb* __restrict lower, QRgb* __restrict halved, std::ptrdiff_t count) {
    for (std::ptrdiff_t x = 0; x < count; ++x) {
        const QRgb a = upper[2 * x];
        const QRgb b = upper[2 * x + 1];
        const QRgb c = lower[2 * x];
        const QRgb d = lower[2 * x + 1];
        halved[x] = average(average(average(a, b), average(c, d)), std::max(std::max(a, b), std::max(c, d)));
    }
}

Size sizeAt(int level, Size cells) {
    return {((cells.width - 1) >> level) + 1, ((cells.height - 1) >> level) + 1};
}

/// For each device pixel along one axis, the block that it shows counting from `firstBlock`, or -1 off the map.
std::vector<int> blocksAlong(int pixels, double origin, double zoom, int cells, int level, int firstBlock,
                             int blockCount) {
    std::vector<int> blocks(pixels);
    for (int pixel = 0; pixel < pixels; ++pixel) {
        const double cell = (pixel + 0.5 - origin) / zoom;
        const bool onMap = cell >= 0 && cell < cells && blockCount > 0;
        blocks[pixel] = onMap ? std::clamp((static_cast<int>(cell) >> level) - firstBlock, 0, blockCount - 1) : -1;
    }
    return blocks;
}

void magnifyBlocks(Raster& raster, Size mapSize, const Projection& projection, QRgb background, QImage& frame) {
    const QRgb alpha = raster.translucent ? 0 : opaque;
    const QRgb outside = alpha | (background & ~opaque);
    const auto gridLine = [alpha](QRgb colour) { return alpha | blendWithAlpha(colour, gridColour, gridTint); };
    const double ratio = frame.devicePixelRatio();
    const bool gridded = projection.zoom >= zoomForGrid;
    const Point pitch = projection.shape.pitch();
    const QPointF corner = projection.pixelOf(pitch * -0.5F) * ratio;
    const auto columns = blocksAlong(frame.width(), corner.x(), projection.zoom * ratio * pitch.x, mapSize.width,
                                     raster.level, raster.blocks.x, raster.blocks.width);
    const auto rows = blocksAlong(frame.height(), corner.y(), projection.zoom * ratio * pitch.y, mapSize.height,
                                  raster.level, raster.blocks.y, raster.blocks.height);
    const auto left = std::ranges::find_if(columns, [](int block) { return block >= 0; }) - columns.begin();
    const auto right = std::find(columns.begin() + left, columns.end(), -1) - columns.begin();

    // Each row of blocks is enlarged once, and copied to all of its lines.
    std::vector<QRgb> line(frame.width(), outside);
    for (int y = 0; y < frame.height(); ++y) {
        const bool first = y == 0 || rows[y] != rows[y - 1];
        if (first && rows[y] < 0) std::ranges::fill(line, outside);
        if (first && rows[y] >= 0) {
            const QRgb* blocks = raster.row(raster.blocks.y + rows[y]);
            for (auto x = left; x < right; ++x)
                line[x] = alpha | blocks[columns[x]];
            for (auto x = left + 1; gridded && x < right; ++x)
                if (columns[x] != columns[x - 1]) line[x] = gridLine(line[x]);
        }
        auto* target = reinterpret_cast<QRgb*>(frame.scanLine(y));
        std::ranges::copy(line, target);
        if (gridded && first && y > 0 && rows[y] > 0)
            std::transform(target + left, target + right, target + left, gridLine);
    }
}

/// Hexagons lie in lines, which are rows or columns, and two lines meet in a zigzag. So a table for each axis tells a
/// pixel's cell with one comparison. Lengths are in 256ths of a pixel, at right angles to the zigzag's sides.
class HexagonSampler {
public:
    /// A pixel's place along a line, for the lines with even and with odd numbers.
    struct Along {
        std::array<int, 2> offset; ///< Of its cell in `colours_`.
        std::array<int, 2> zigzag; ///< How far that cell reaches towards the next line.
        std::array<bool, 2> first; ///< Whether it is the cell's first pixel.
    };
    /// A pixel's place between the middle of a line and that of the next.
    struct Across {
        std::array<int, 2> offset; ///< Of the even and the odd one of the two.
        int parity;                ///< Of the first.
        int depth;
    };

    HexagonSampler(Raster& raster, const Projection& projection, QRgb background, const QImage& frame)
        : gridded_(projection.zoom >= zoomForHexagonGrid), alpha_(raster.translucent ? 0 : opaque) {
        // A border of background, which alone has no alpha.
        const Rect cells = raster.blocks.grown(1);
        colours_.assign(cells.size().area(), background & ~opaque);
        for (int y = 0; y < raster.blocks.height; ++y)
            std::transform(raster.row(raster.blocks.y + y), raster.row(raster.blocks.y + y + 1),
                           colours_.begin() + (y + 1) * cells.width + 1,
                           [this](QRgb colour) { return alpha_ | colour; });

        struct Axis {
            int pixels;
            double centre; ///< Of cell 0, unless that is shifted.
            int first;
            int count;
            int stride;

            int offsetOf(int cell) const { return std::clamp(cell - first, 0, count - 1) * stride; }
        };
        const double zoom = projection.zoom * frame.devicePixelRatio();
        const QPointF centre = projection.pixelOf({}) * frame.devicePixelRatio();
        Axis lengthwise{frame.width(), centre.x(), cells.x, cells.width, 1};
        Axis crosswise{frame.height(), centre.y(), cells.y, cells.height, cells.width};
        if (projection.shape.kind == Shape::Kind::HexColumns) std::swap(lengthwise, crosswise);
        const double pitch = std::min(projection.shape.pitch().x, projection.shape.pitch().y);

        along.resize(lengthwise.pixels);
        for (const int parity : {0, 1}) {
            const double shift = projection.shape.isShifted({parity, parity}) ? 0.5 : 0;
            for (int pixel = 0; pixel < lengthwise.pixels; ++pixel) {
                const double place = (pixel + 0.5 - lengthwise.centre) / zoom - shift;
                const double cell = std::floor(place + 0.5);
                along[pixel].offset[parity] = lengthwise.offsetOf(static_cast<int>(cell));
                along[pixel].zigzag[parity] = static_cast<int>(128 * zoom * (1 - std::abs(place - cell)));
                along[pixel].first[parity] = gridded_ && (place + 0.5 - cell) * zoom < 1;
            }
        }
        for (int pixel = 0; pixel < crosswise.pixels; ++pixel) {
            const double place = (pixel + 0.5 - crosswise.centre) / zoom;
            const auto line = static_cast<int>(std::floor(place / pitch));
            across.push_back({{crosswise.offsetOf(line + (line & 1)), crosswise.offsetOf(line + 1 - (line & 1))},
                              line & 1,
                              static_cast<int>(256 * zoom * pitch * (place - line * pitch))});
        }
    }

    GRIDWRIGHT_INLINE QRgb colourAt(const Along& u, const Across& v) const {
        const int past = v.depth - u.zigzag[v.parity];
        const int own = v.parity ^ (past >= 0);
        const QRgb colour = colours_[u.offset[own] + v.offset[own]];
        if (gridded_ && std::abs(past) < 256) {
            const QRgb other = colours_[u.offset[1 - own] + v.offset[1 - own]];
            const QRgb mixed = blendWithAlpha(colour, other, std::max(0, 128 - std::abs(past)));
            const unsigned line = qAlpha(colour | other) == 0 ? 0 : gridTint * (256 - std::abs(past)) / 192;
            return alpha_ | blendWithAlpha(mixed, gridColour, line);
        }
        return alpha_ | (u.first[own] && qAlpha(colour) > 0 ? blendWithAlpha(colour, gridColour, gridTint) : colour);
    }

    std::vector<Along> along;
    std::vector<Across> across;

private:
    bool gridded_;
    QRgb alpha_;
    std::vector<QRgb> colours_;
};

/// Most lines of pixels differ from the one above only where they cross the zigzag, so the rest is copied.
void magnifyHexagons(Raster& raster, const Projection& projection, QRgb background, QImage& frame) {
    const HexagonSampler sampler(raster, projection, background, frame);
    const bool rows = projection.shape.kind == Shape::Kind::HexRows;
    // For each parity, the pixels of a line in the order in which the zigzag passes them.
    std::array<std::vector<std::pair<int, int>>, 2> passed;
    for (const int parity : {0, 1}) {
        for (int x = 0; x < frame.width(); ++x)
            if (rows || sampler.across[x].parity == parity)
                passed[parity].emplace_back(rows ? sampler.along[x].zigzag[parity] : sampler.across[x].depth, x);
        std::ranges::sort(passed[parity]);
    }
    for (int y = 0; y < frame.height(); ++y) {
        auto* line = reinterpret_cast<QRgb*>(frame.scanLine(y));
        const auto redoBetween = [&](int parity, int a, int b) {
            auto next = std::ranges::lower_bound(passed[parity], std::pair(std::min(a, b) - 256, 0));
            for (; next != passed[parity].end() && next->first <= std::max(a, b) + 256; ++next)
                line[next->second] =
                    sampler.colourAt(sampler.along[rows ? next->second : y], sampler.across[rows ? y : next->second]);
        };
        const bool sameCells = y > 0 && (rows ? sampler.across[y].parity == sampler.across[y - 1].parity
                                              : sampler.along[y].offset == sampler.along[y - 1].offset &&
                                                    sampler.along[y].first == sampler.along[y - 1].first);
        if (!sameCells || projection.zoom < zoomForGrid) {
            if (rows)
                std::ranges::transform(sampler.along, line,
                                       [&, v = sampler.across[y]](const auto& u) { return sampler.colourAt(u, v); });
            else
                std::ranges::transform(sampler.across, line,
                                       [&, u = sampler.along[y]](const auto& v) { return sampler.colourAt(u, v); });
            continue;
        }
        std::copy_n(line - frame.width(), frame.width(), line);
        if (rows)
            redoBetween(sampler.across[y].parity, sampler.across[y - 1].depth, sampler.across[y].depth);
        else
            for (const int parity : {0, 1})
                redoBetween(parity, sampler.along[y - 1].zigzag[parity], sampler.along[y].zigzag[parity]);
    }
}

} // namespace

void MapPicture::update(const Map& map) {
    const PerTerrain<QRgb> colours = coloursOf(map.terrains);
    if (colours != colours_ || map.grid.size() != grid_.size()) levels_.clear();
    std::vector<Rect> changes = barriers_.update(map);
    if (!levels_.empty()) std::ranges::copy(map.grid.changesSince(grid_), std::back_inserter(changes));
    links_.update(map);
    grid_ = map.grid;
    colours_ = colours;
    for (int level = 1; level <= std::ssize(levels_); ++level)
        for (const Rect change : changes)
            shrink(level, change);
}

void MapPicture::compose(Raster& raster, const Projection& projection, double pixelRatio) {
    const double zoom = projection.zoom * pixelRatio;
    const Point pitch = projection.shape.pitch();
    raster.level = std::max(0, static_cast<int>(std::ceil(-std::log2(zoom * std::min(pitch.x, pitch.y)))));
    while (std::ssize(levels_) < raster.level) {
        const int level = static_cast<int>(levels_.size()) + 1;
        const Size size = sizeAt(level, grid_.size());
        levels_.push_back({size, std::vector<QRgb>(size.area())});
        shrink(level, grid_.bounds());
    }
    raster.blocks = blocksOver(raster.level, projection.visibleCells().intersected(grid_.bounds()));
    raster.translucent = false;
    raster.pixels.resize(raster.blocks.size().area());
    for (int y = raster.blocks.y; y < raster.blocks.bottom(); ++y)
        readRow(raster.level, {raster.blocks.x, y}, raster.blocks.width, raster.row(y),
                zoom < BarrierPicture::zoomForLines);
}

void MapPicture::shrink(int level, Rect cells) {
    Level& target = levels_[level - 1];
    const Rect blocks = blocksOver(level, cells);
    const Size finer = sizeAt(level - 1, grid_.size());
    const int count = std::min(2 * blocks.width, finer.width - 2 * blocks.x);
    std::array<std::vector<QRgb>, 2> rows;
    for (int y = blocks.y; y < blocks.bottom(); ++y) {
        for (const int half : {0, 1}) {
            std::vector<QRgb>& row = rows[half];
            row.resize(std::size_t{2} * blocks.width);
            readRow(level - 1, {2 * blocks.x, std::min(2 * y + half, finer.height - 1)}, count, row.data());
            row.back() = row[count - 1]; // An odd last column or row counts twice.
        }
        halve(rows[0].data(), rows[1].data(), &target.pixels[y * target.size.width + blocks.x], blocks.width);
    }
}

void MapPicture::readRow(int level, Cell start, int count, QRgb* pixels, bool shaded) const {
    if (level > 0) {
        const Level& source = levels_[level - 1];
        std::copy_n(&source.pixels[start.y * source.size.width + start.x], count, pixels);
        return;
    }
    for (const int end = start.x + count; start.x < end;) {
        const auto cells = grid_.run(start, end - start.x);
        std::ranges::transform(cells, pixels, [this](TerrainId terrain) { return colours_[terrain]; });
        if (shaded) barriers_.shade(start, static_cast<int>(cells.size()), pixels);
        pixels += cells.size();
        start.x += static_cast<int>(cells.size());
    }
}

void MapPicture::magnify(Raster& raster, const Projection& projection, QRgb background, QImage& frame,
                         ArtUnderlay* art) const {
    if (art) art->letThrough(raster);
    if (projection.shape.hasDiagonals() || projection.zoom * frame.devicePixelRatio() < zoomForHexagons)
        magnifyBlocks(raster, grid_.size(), projection, background, frame);
    else
        magnifyHexagons(raster, projection, background, frame);
    if (art) art->draw(projection, frame);
    barriers_.draw(projection, frame, art != nullptr);
}

QImage thumbnail(const Map& map, QSize size, QRgb background, const std::shared_ptr<const LevelArt>& art, int blend) {
    Camera camera;
    camera.setViewSize(size);
    camera.setMap(map.grid.size(), map.shape);
    MapPicture picture;
    picture.update(map);
    Raster raster;
    picture.compose(raster, camera.projection(), 1);
    ArtUnderlay underlay;
    const bool showsArt = art && underlay.update({art, art->unitsPerCell(map), blend}, map);
    if (showsArt) underlay.remember(raster);
    QImage image(size, QImage::Format_RGB32);
    picture.links().tint(raster, camera.projection());
    picture.magnify(raster, camera.projection(), background, image, showsArt ? &underlay : nullptr);
    QPainter painter(&image);
    picture.links().draw(painter, camera.projection());
    painter.end();
    return image;
}

} // namespace gridwright
