#include "widgets/map/view/level_art.h"

#include "widgets/kit/text.h"

#include <gridwright/io/levels/mapping.h>

#include <QPainter>

#include <cmath>
#include <set>

namespace gridwright {
namespace {

/// These keep pixels within an int, and the time of a frame within bounds.
constexpr double maxArtStep = 4096;
constexpr double maxArtSteps = 65'536;
constexpr double maxTileReach = 256;
constexpr double maxOverdraw = 500;

constexpr std::int64_t maxOverviewPixels = 4096 * 4096;
constexpr std::int64_t maxStampPixels = 256 * 256;
constexpr std::size_t maxStampsPixels = 8 << 20;

int nearestPixel(double place) {
    constexpr double limit = 1 << 29;
    return static_cast<int>(std::clamp(place, -limit, limit) + (limit + 0.501)) - static_cast<int>(limit);
}

/// Each side is rounded by itself, so boxes that meet still do.
Rect pixelsOf(const QRectF& box, QPointF scale) {
    const Cell first{nearestPixel(box.left() * scale.x()), nearestPixel(box.top() * scale.y())};
    return {first.x, first.y, nearestPixel(box.right() * scale.x()) - first.x,
            nearestPixel(box.bottom() * scale.y()) - first.y};
}

QRectF boxOfPixels(Rect pixels, QPointF scale = {1, 1}) {
    return {pixels.x / scale.x(), pixels.y / scale.y(), pixels.width / scale.x(), pixels.height / scale.y()};
}

double areaOfBox(const QRectF& box) {
    return box.width() * box.height();
}

std::set<int> gridSidesOf(const levels::Level& level) {
    std::set<int> sides;
    for (const levels::Layer& layer : level.layers)
        if (!layer.blocks.empty()) sides.insert(layer.blocks.front().side);
    return sides.empty() ? std::set{1} : sides;
}

/// Where two shrunk diamonds or hexagons each cover half a pixel, painting one over the other covers only three
/// quarters.
void closeSeams(QImage& image) {
    for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(image.bits()), image.sizeInBytes() / sizeof(QRgb)))
        pixel = (pixel & RGB_MASK) | static_cast<QRgb>(std::min(255, qAlpha(pixel) * 3 / 2)) << 24;
}

} // namespace

void LevelArt::BoxIndex::add(const QRectF& box) {
    if (boxes_.size() % groupSize == 0) groups_.push_back(box);
    groups_.back() |= box;
    boxes_.push_back(box);
}

template <typename Visit>
void LevelArt::BoxIndex::forEachIn(const QRectF& area, Visit visit) const {
    const auto touches = [&](const QRectF& box) {
        return box.left() < area.right() && area.left() < box.right() && box.top() < area.bottom() &&
               area.top() < box.bottom();
    };
    for (std::size_t group = 0; group < groups_.size(); ++group) {
        const std::size_t end = touches(groups_[group]) ? std::min((group + 1) * groupSize, boxes_.size()) : 0;
        for (std::size_t index = group * groupSize; index < end; ++index)
            if (touches(boxes_[index])) visit(index);
    }
}

LevelArt::LevelArt(std::shared_ptr<const levels::Level> level, const ReadPictureFile& read, Progress& progress)
    : level_(std::move(level)) {
    if (level_->art.pictures.empty() || level_->bounds.empty()) return;
    if (!measure()) {
        notes_ << tr("The art is not shown, because the level or its tiles are too large.");
        return;
    }
    loadPictures(read, progress);
    // A background would hide the plain cells that stand in for a missing picture.
    if (level_->art.background && notes_.isEmpty()) background_ = tintOf(*level_->art.background, 1);
    const double painted = placeSwatches() + placeLayers();
    if (painted == 0) return;
    if (painted > maxOverdraw * std::max(areaOfBox({{}, size_}), 1e6)) {
        notes_ << tr("The art is not shown, because it covers the level more than %1 times.").arg(maxOverdraw);
        return;
    }
    makeDots();
    makeOverviews(progress);
}

QPointF LevelArt::centreOf(Cell cell) const {
    const levels::Vec2 centre = level_->centreOf(cell);
    return {centre.x, centre.y};
}

bool LevelArt::measure() {
    const auto& [xAxis, yAxis, origin] = level_->art.toPixels;
    toPixels_ = QTransform(xAxis.x, xAxis.y, yAxis.x, yAxis.y, origin.x, origin.y);
    const Rect bounds = level_->bounds;
    const bool square = level_->cellShape.hasDiagonals();
    const double margin = square ? 0.5 : 1;
    const QRectF centres(centreOf(bounds.origin()), centreOf({bounds.right() - 1, bounds.bottom() - 1}));
    const QRectF box = toPixels_.mapRect(centres.adjusted(-margin, -margin, margin, margin));
    corner_ = {std::floor(box.left() + 0.001), std::floor(box.top() + 0.001)};
    size_ = {box.right() - corner_.x(), box.bottom() - corner_.y()};
    toPixels_ *= QTransform::fromTranslate(-corner_.x(), -corner_.y());

    const levels::Vec2 across = xAxis * level_->cellShape.pitch().x;
    const levels::Vec2 down = yAxis * level_->cellShape.pitch().y;
    step_ = QPointF(std::max(std::abs(across.x), std::abs(down.x)), std::max(std::abs(across.y), std::abs(down.y))) *
            *gridSidesOf(*level_).begin();
    rectangular_ = square && xAxis.x > 0 && xAxis.y == 0 && yAxis.x == 0 && yAxis.y > 0;
    const double longest = std::max(step_.x(), step_.y());
    const bool fits = toPixels_.isInvertible() && longest <= maxArtStep && size_.width() <= maxArtSteps * step_.x() &&
                      size_.height() <= maxArtSteps * step_.y();
    while (fits && (1 << finest_) < longest - 0.001)
        ++finest_;
    return fits;
}

void LevelArt::loadPictures(const ReadPictureFile& read, Progress& progress) {
    std::set<int> used;
    for (const levels::Swatch& swatch : level_->swatches)
        if (swatch.sprite) used.insert(swatch.sprite->picture);
    for (const levels::Layer& layer : level_->layers)
        for (const levels::Sprite& sprite : layer.art.sprites)
            if (layer.art.visible) used.insert(sprite.picture);
    pictures_.resize(level_->art.pictures.size());
    qint64 room = maxArtBytes;
    for (const int index : used) {
        if (progress.cancelled()) return;
        if (auto picture = loadArtPicture(level_->art.pictures[index], read, room))
            pictures_[index] = *std::move(picture);
        else
            notes_ << toQt(picture.error().message) + '.';
        room -= pictures_[index].sizeInBytes();
    }
    notes_.removeDuplicates(); // A file is loaded once for each transparent colour.
}

/// This and `placeLayers` give how many pixels the sprites cover.
double LevelArt::placeSwatches() {
    const QPointF first = toPixels_.map(centreOf(level_->bounds.origin()));
    const QPointF farthest = step_ * maxTileReach;
    const QRectF allowed(first - farthest, first + farthest);
    double painted = 0;
    bool leftOut = false;
    for (const levels::Swatch& swatch : level_->swatches) {
        ArtSprite& sprite = swatches_.emplace_back();
        if (swatch.sprite) sprite = {*swatch.sprite, pictures_[swatch.sprite->picture]};
        sprite.box.translate(first);
        const bool drawn = sprite.picture && allowed.contains(sprite.box);
        drawn_.push_back(drawn);
        leftOut = leftOut || (sprite.picture && !drawn);
        if (!drawn) continue;
        reach_ |= sprite.box;
        painted += areaOfBox(sprite.box) * static_cast<double>(swatch.cells);
    }
    if (leftOut) notes_ << tr("Tiles that reach more than %1 cells from their own are left out.").arg(maxTileReach);
    return painted;
}

double LevelArt::placeLayers() {
    const QRectF whole({}, size_);
    double painted = 0;
    for (const levels::Layer& source : level_->layers) {
        const QRgb tint = tintOf(source.art.tint, source.art.opacity);
        if (!source.art.visible || tint == 0) continue;
        Layer& layer = layers_.emplace_back(Layer{&source, tint});
        for (const levels::Block& block : source.blocks)
            layer.blocks.add(boxOfPixels(Rect::at(block.origin, block.size)));
        for (const levels::Sprite& written : source.art.sprites) {
            ArtSprite sprite(written, pictures_[written.picture]);
            sprite.box.translate(-corner_);
            if (!sprite.picture || !sprite.box.intersects(whole)) continue;
            layer.sprites.push_back(sprite);
            layer.spriteBoxes.add(sprite.box);
            layer.spriteObjects.push_back(written.object);
            painted += areaOfBox(sprite.box & whole);
        }
    }
    return painted;
}

void LevelArt::makeDots() {
    if (!rectangular_) return;
    dots_.resize(swatches_.size());
    large_ = drawn_;
    for (std::size_t id = 0; id < swatches_.size(); ++id) {
        ArtPatch dot({0, 0, 1, 1});
        if (!drawn_[id] || pixelsOf(swatches_[id].box, scaleAt(0)) != dot.area) continue;
        paintSprite(dot, swatches_[id], dot.area, noTint, 16);
        dots_[id] = dot.pixels.front();
        large_[id] = false;
    }
    if (std::ranges::none_of(large_, std::identity())) large_.clear();
}

void LevelArt::makeOverviews(Progress& progress) {
    constexpr int side = 256;
    int detail = -1;
    while (boundsAt(detail).size().area() > maxOverviewPixels)
        --detail;
    ArtPatch overview(boundsAt(detail));
    Stamps stamps;
    const Rect whole = boundsAt(0);
    for (int y = 0; y < whole.height; y += side)
        for (int x = 0; x < whole.width; x += side) {
            if (progress.cancelled()) return;
            ArtPatch patch = paint(whole.intersected({x, y, side, side}), 0, stamps, {});
            for (int finer = 0; finer > detail; --finer)
                patch = patch.halved();
            paintPatch(overview, patch, {});
        }
    overviews_.push_back({detail, std::move(overview)});
    while (overviews_.back().patch.pixels.size() > 1)
        overviews_.push_back({--detail, overviews_.back().patch.halved()});
}

int LevelArt::unitsPerCell(const Map& map) const {
    const Mapping& mapping = map.source->mapping;
    const std::set<int> sides = gridSidesOf(*level_);
    if (sides.size() > 1) // The mapping chooses among them, and the map may have been resized since.
        if (const auto imported = applyMapping(*level_, mapping, map.terrains))
            for (const int side : sides)
                if ((level_->bounds.width - 1) / (side * mapping.cellSize) < imported->map.grid.size().width)
                    return side * mapping.cellSize;
    return *sides.begin() * mapping.cellSize;
}

std::optional<QTransform> LevelArt::unitsOf(const Map& map, int unitsPerCell) const {
    // The level need not begin at a multiple of the cell size.
    const auto unitOf = [&](int cell, int start) { return 1.0 * cell * unitsPerCell + start % unitsPerCell; };
    const Cell origin = map.source->origin;
    if (map.shape != level_->cellShape.seenFrom(origin)) return std::nullopt;
    if (map.shape.hasDiagonals())
        return QTransform(unitsPerCell, 0, 0, unitsPerCell, unitOf(origin.x, level_->bounds.x),
                          unitOf(origin.y, level_->bounds.y));
    const Point first = map.shape.centreOf({});
    const QPointF shift = centreOf(origin) - QPointF(first.x + 0.5, first.y + 0.5);
    return QTransform::fromTranslate(shift.x(), shift.y());
}

QPointF LevelArt::scaleAt(int detail) const {
    if (detail > 0 && detail == finest_) return {1, 1};
    return QPointF(1 / step_.x(), 1 / step_.y()) * std::exp2(detail);
}

Rect LevelArt::boundsAt(int detail) const {
    const QPointF scale = scaleAt(detail);
    const auto count = [](double pixels) { return std::max(1, static_cast<int>(std::ceil(pixels - 0.001))); };
    return {0, 0, count(size_.width() * scale.x()), count(size_.height() * scale.y())};
}

QImage LevelArt::draw(QSize size, const QTransform& toUnits, Stamps& stamps, const SourceIds& hidden) const {
    QImage image(size, QImage::Format_ARGB32_Premultiplied);
    image.fill(0);
    const QTransform toOwn = toUnits * toPixels_;
    // The coarsest detail that has nearly as many pixels as the image.
    const double enlarged = 1 / std::sqrt(std::abs(toOwn.determinant()));
    const int wanted = nearestPixel(std::ceil(std::log2(0.9 * enlarged * std::sqrt(step_.x() * step_.y()))));
    int detail = enlarged > 0.9 ? finest_ : std::min(wanted, finest_);
    if (detail < 0 && !empty()) detail = std::clamp(detail, overviews_.back().detail, overviews_.front().detail);

    const QPointF scale = scaleAt(detail);
    const Rect area = pixelsOf(toOwn.mapRect(QRectF({}, size)), scale).grown(2).intersected(boundsAt(detail));
    if (!area.empty() && !empty()) {
        const ArtPatch patch = paint(area, detail, stamps, hidden);
        QPainter painter(&image);
        painter.setRenderHint(QPainter::SmoothPixmapTransform, enlarged < 1.99); // Pixel art stays sharp.
        painter.setTransform(QTransform(1 / scale.x(), 0, 0, 1 / scale.y(), area.x / scale.x(), area.y / scale.y()) *
                             toOwn.inverted());
        painter.drawImage(0, 0, patch.image());
    }
    image.convertTo(QImage::Format_ARGB32);
    if (!rectangular_ && detail < finest_) closeSeams(image);
    return image;
}

ArtPatch LevelArt::paint(Rect area, int detail, Stamps& stamps, const SourceIds& hidden) const {
    ArtPatch patch(area, detail < 0 ? 0 : background_);
    if (detail < 0) {
        paintPatch(patch, overviews_[overviews_.front().detail - detail].patch, {});
        return patch;
    }
    if (stamps.detail != detail || stamps.bySwatch.empty() || stamps.pixels > maxStampsPixels)
        stamps = {detail, std::vector<std::optional<ArtPatch>>(swatches_.size())};
    const QPointF scale = scaleAt(detail);
    for (const Layer& layer : layers_) {
        if (!reach_.isEmpty()) paintCells(patch, layer, detail, stamps);
        layer.spriteBoxes.forEachIn(boxOfPixels(area, scale), [&](std::size_t index) {
            const int object = layer.spriteObjects[index];
            if (object >= 0 && hidden.contains(level_->objects[object].data.sourceId)) return;
            const Rect target = pixelsOf(layer.sprites[index].box, scale);
            paintSprite(patch, layer.sprites[index], target, layer.tint, target.size().area() <= 64 ? 4 : 2);
        });
    }
    return patch;
}

void LevelArt::paintCells(ArtPatch& patch, const Layer& layer, int detail, Stamps& stamps) const {
    const QPointF scale = scaleAt(detail);
    const levels::Vec2 offset = layer.source->art.offset;
    const Cell moved{nearestPixel(offset.x * scale.x()), nearestPixel(offset.y * scale.y())};
    const Cell first = level_->bounds.origin();
    const Point pitch = level_->cellShape.pitch();
    // Takes the way from the first cell's centre to another's, in units, to the same in the patch's pixels.
    const QTransform apart = QTransform(toPixels_.m11(), toPixels_.m12(), toPixels_.m21(), toPixels_.m22(), 0, 0) *
                             QTransform::fromScale(scale.x(), scale.y());
    const Rect reach = pixelsOf(reach_, scale);
    const Rect shifts{patch.area.x - moved.x - reach.right(), patch.area.y - moved.y - reach.bottom(),
                      patch.area.width + reach.width, patch.area.height + reach.height};
    Rect cells = pixelsOf(apart.inverted().mapRect(boxOfPixels(shifts)), {1 / pitch.x, 1 / pitch.y}).grown(2);
    cells = Rect::at(cells.origin() + first, cells.size());

    struct Placed {
        std::pair<int, int> order;
        Cell shift;
        levels::SwatchId id;
    };
    std::vector<Placed> placed;
    const bool dotted = detail == 0 && rectangular_;
    const bool ordered = detail > 1 || detail == finest_; // Below that, nobody can tell which tile is in front.
    const std::vector<std::uint8_t>& stamped = dotted ? large_ : drawn_;
    const QPointF firstCentre = centreOf(first);
    const auto place = [&](Cell cell, levels::SwatchId id) {
        const QPointF way = centreOf(cell) - firstCentre;
        const Cell shift{nearestPixel(way.x() * apart.m11() + way.y() * apart.m21()),
                         nearestPixel(way.x() * apart.m12() + way.y() * apart.m22())};
        if (!shifts.contains(shift)) return;
        if (!ordered) return paintCell(patch, id, shift + moved, layer.tint, stamps);
        const levels::Art& art = level_->art;
        placed.push_back({{art.drawsUpwards ? -shift.y : shift.y, art.drawsLeftwards ? -shift.x : shift.x}, shift, id});
    };
    layer.blocks.forEachIn(boxOfPixels(cells), [&](std::size_t index) {
        const levels::Block& block = layer.source->blocks[index];
        if (block.side != 1) return; // Such cells hold values. LDtk's tiles are sprites of their layer.
        const auto idsFrom = [&](Cell cell) {
            return &block.cells[static_cast<std::size_t>(cell.y - block.origin.y) * block.size.width + cell.x -
                                block.origin.x];
        };
        const Rect held = cells.intersected(Rect::at(block.origin, block.size));
        const Rect dots = held.intersected(Rect::at(patch.area.origin() - moved + first, patch.area.size()));
        for (Cell cell = dots.origin(); dotted && !dots.empty() && cell.y < dots.bottom(); ++cell.y)
            paintDots({patch.at(cell - first + moved), static_cast<std::size_t>(dots.width)}, idsFrom(cell),
                      dots_.data(), layer.tint);
        for (int y = held.y; !stamped.empty() && y < held.bottom(); ++y) {
            const levels::SwatchId* ids = idsFrom({held.x, y});
            for (int x = 0; x < held.width; ++x)
                if (stamped[ids[x]]) place({held.x + x, y}, ids[x]);
        }
    });
    if (!std::ranges::is_sorted(placed, {}, &Placed::order)) std::ranges::sort(placed, {}, &Placed::order);
    for (const Placed& tile : placed)
        paintCell(patch, tile.id, tile.shift + moved, layer.tint, stamps);
}

void LevelArt::paintCell(ArtPatch& patch, levels::SwatchId id, Cell shift, QRgb tint, Stamps& stamps) const {
    std::optional<ArtPatch>& stamp = stamps.bySwatch[id];
    if (!stamp) {
        const Rect target = pixelsOf(swatches_[id].box, scaleAt(stamps.detail));
        if (target.size().area() > maxStampPixels || stamps.pixels > maxStampsPixels)
            return paintSprite(patch, swatches_[id], Rect::at(target.origin() + shift, target.size()), tint, 2);
        paintSprite(stamp.emplace(target), swatches_[id], target, noTint, 16);
        stamps.pixels += stamp->pixels.size();
    }
    paintPatch(patch, *stamp, shift, tint);
}

} // namespace gridwright
