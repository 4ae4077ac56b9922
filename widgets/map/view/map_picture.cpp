#include "widgets/map/view/map_picture.h"

#include <cmath>

namespace gridwright {
namespace {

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

} // namespace

void MapPicture::update(const Map& map) {
    const PerTerrain<QRgb> colours = coloursOf(map.terrains);
    if (colours != colours_ || map.grid.size() != grid_.size()) levels_.clear();
    const std::vector<Rect> changes = levels_.empty() ? std::vector<Rect>() : map.grid.changesSince(grid_);
    grid_ = map.grid;
    colours_ = colours;
    for (int level = 1; level <= std::ssize(levels_); ++level)
        for (const Rect change : changes)
            shrink(level, change);
}

void MapPicture::compose(Raster& raster, const Projection& projection, double pixelRatio) {
    raster.level = std::max(0, static_cast<int>(std::ceil(-std::log2(projection.zoom * pixelRatio))));
    while (std::ssize(levels_) < raster.level) {
        const int level = static_cast<int>(levels_.size()) + 1;
        const Size size = sizeAt(level, grid_.size());
        levels_.push_back({size, std::vector<QRgb>(size.area())});
        shrink(level, grid_.bounds());
    }
    raster.blocks = blocksOver(raster.level, projection.visibleCells().intersected(grid_.bounds()));
    raster.pixels.resize(raster.blocks.size().area());
    for (int y = raster.blocks.y; y < raster.blocks.bottom(); ++y)
        readRow(raster.level, {raster.blocks.x, y}, raster.blocks.width, raster.row(y));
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

void MapPicture::readRow(int level, Cell start, int count, QRgb* pixels) const {
    if (level > 0) {
        const Level& source = levels_[level - 1];
        std::copy_n(&source.pixels[start.y * source.size.width + start.x], count, pixels);
        return;
    }
    for (const int end = start.x + count; start.x < end;) {
        const auto cells = grid_.run(start, end - start.x);
        pixels = std::ranges::transform(cells, pixels, [this](TerrainId terrain) { return colours_[terrain]; }).out;
        start.x += static_cast<int>(cells.size());
    }
}

void magnify(Raster& raster, Size mapSize, const Projection& projection, QRgb background, QImage& frame) {
    constexpr QRgb opaque = 0xff000000;
    const auto gridLine = [](QRgb colour) { return opaque | blend(colour, 0x707070, 44); };
    const double ratio = frame.devicePixelRatio();
    const bool gridded = projection.zoom >= 7;
    const auto columns = blocksAlong(frame.width(), projection.origin.x() * ratio, projection.zoom * ratio,
                                     mapSize.width, raster.level, raster.blocks.x, raster.blocks.width);
    const auto rows = blocksAlong(frame.height(), projection.origin.y() * ratio, projection.zoom * ratio,
                                  mapSize.height, raster.level, raster.blocks.y, raster.blocks.height);
    const auto left = std::ranges::find_if(columns, [](int block) { return block >= 0; }) - columns.begin();
    const auto right = std::find(columns.begin() + left, columns.end(), -1) - columns.begin();

    // Each row of blocks is enlarged once, and copied to all of its lines.
    std::vector<QRgb> line(frame.width(), opaque | background);
    for (int y = 0; y < frame.height(); ++y) {
        const bool first = y == 0 || rows[y] != rows[y - 1];
        if (first && rows[y] < 0) std::ranges::fill(line, opaque | background);
        if (first && rows[y] >= 0) {
            const QRgb* blocks = raster.row(raster.blocks.y + rows[y]);
            for (auto x = left; x < right; ++x)
                line[x] = opaque | blocks[columns[x]];
            for (auto x = left + 1; gridded && x < right; ++x)
                if (columns[x] != columns[x - 1]) line[x] = gridLine(line[x]);
        }
        auto* target = reinterpret_cast<QRgb*>(frame.scanLine(y));
        std::ranges::copy(line, target);
        if (gridded && first && y > 0 && rows[y] > 0)
            std::transform(target + left, target + right, target + left, gridLine);
    }
}

QImage thumbnail(const Map& map, QSize size, QRgb background) {
    Camera camera;
    camera.setViewSize(size);
    camera.setMap(map.grid.size(), map.shape);
    MapPicture picture;
    picture.update(map);
    Raster raster;
    picture.compose(raster, camera.projection(), 1);
    QImage image(size, QImage::Format_RGB32);
    magnify(raster, map.grid.size(), camera.projection(), background, image);
    return image;
}

} // namespace gridwright
