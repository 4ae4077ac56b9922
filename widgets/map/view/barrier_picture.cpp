#include "widgets/map/view/barrier_picture.h"

#include "widgets/kit/text.h"
#include "widgets/map/view/raster.h"

#include <QPainter>

#include <cmath>

namespace gridwright {
namespace {

constexpr double sideForForms = 5;

BarrierForm formOf(const Barrier& barrier) {
    return barrier.oneWay ? BarrierForm::OneWay : barrier.low ? BarrierForm::Low : BarrierForm::Wall;
}

/// One barrier, drawn once and copied to each side that has its like. The painter would take a hundred times as long.
class BarrierStamp {
public:
    BarrierStamp(QLineF side, BarrierForm form, QRgb ground, double zoom, const QImage& frame, bool overArt) {
        const double width = std::clamp(std::round(zoom / 7), 1.0, 8 * frame.devicePixelRatio());
        reach_ = static_cast<int>(side.length() / 2 + 2 * width + 2);
        QImage image(2 * reach_, 2 * reach_, QImage::Format_ARGB32);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        const double middle = reach_ + std::fmod(width, 2) / 2; // An upright line then fills whole pixels.
        side.translate(QPointF(middle, middle) - side.center());
        if (overArt && side.length() >= sideForForms) {
            const double end = width / 2 / side.length(); // It stops short of the barriers that it meets.
            painter.setPen(QPen(QColor(ground), width + 2 * frame.devicePixelRatio(), Qt::SolidLine, Qt::FlatCap));
            painter.drawLine(side.pointAt(end), side.pointAt(1 - end));
        }
        drawBarrier(painter, side, form, ground, width);
        painter.end();
        for (int y = 0; y < image.height(); ++y) {
            const auto* line = reinterpret_cast<const QRgb*>(image.constScanLine(y));
            for (int x = 0; x < image.width(); ++x)
                if (qAlpha(line[x]) > 16)
                    dots_.push_back({{x - reach_, y - reach_}, (y - reach_) * frame.width() + x - reach_, line[x]});
        }
    }

    void put(QRgb* pixels, Rect frame, Cell centre) const {
        const bool whole = frame.grown(-reach_).contains(centre);
        const std::ptrdiff_t middle = centre.y * frame.width + centre.x;
        for (const Dot& dot : dots_) {
            if (!whole && !frame.contains(centre + dot.place)) continue;
            QRgb& pixel = pixels[middle + dot.offset];
            pixel = qAlpha(dot.colour) == 255 ? dot.colour : 0xff000000 | blend(pixel, dot.colour, qAlpha(dot.colour));
        }
    }

private:
    struct Dot {
        Cell place;
        int offset;
        QRgb colour;
    };

    int reach_;
    std::vector<Dot> dots_;
};

} // namespace

QString nameOf(BarrierForm form) {
    return std::array{tr("thin wall"), tr("low wall"), tr("one-way step")}[static_cast<int>(form)];
}

QRgb colourOf(BarrierForm form, QRgb ground) {
    constexpr std::array<QRgb, 3> onLight{0x22262e, 0x8a5a19, 0x454c59};
    constexpr std::array<QRgb, 3> onDark{0xf2f4f7, 0xf0b860, 0xc4c9d2};
    return (qGray(ground) < 110 ? onDark : onLight)[static_cast<int>(form)];
}

void drawBarrier(QPainter& painter, QLineF side, BarrierForm form, QRgb ground, double width) {
    const QColor colour(colourOf(form, ground));
    painter.setRenderHint(QPainter::Antialiasing);
    if (form == BarrierForm::Wall || side.length() < sideForForms) {
        const bool upright = std::abs(side.dx() * side.dy()) < 0.01;
        painter.setPen(QPen(colour, width, Qt::SolidLine, upright ? Qt::SquareCap : Qt::RoundCap));
        return painter.drawLine(side);
    }
    if (form == BarrierForm::Low) {
        const int dashes = side.length() < 14 ? 2 : 3;
        painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::FlatCap));
        for (int dash = 0; dash < dashes; ++dash)
            painter.drawLine(side.pointAt((dash + 0.22) / dashes), side.pointAt((dash + 0.78) / dashes));
        return;
    }
    painter.setPen(QPen(colour, std::max(1.0, width - 2), Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(side);
    const QPointF half = (side.p2() - side.p1()) * std::min(0.3, 2.2 * width / side.length());
    const QPointF ahead(half.y(), -half.x());
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QList<QPointF>{side.center() - half, side.center() + half, side.center() + 1.2 * ahead});
}

QStringList describeBarriers(const Map& map, Cell cell) {
    QStringList lines;
    for (Moves left = map.barriers.empty() ? 0 : map.shape.sides(cell); left != 0;) {
        const Cell beyond = cell + steps[takeFirst(left)];
        const auto barrier = map.grid.bounds().contains(beyond) ? map.barriers.between(cell, beyond) : std::nullopt;
        if (!barrier) continue;
        const QString pattern = !barrier->oneWay        ? tr("%1 towards %2")
                                : barrier->from == cell ? tr("%1 from %2")
                                                        : tr("%1 to %2");
        lines << pattern.arg(nameOf(formOf(*barrier)), toQt(toString(beyond)));
    }
    return lines;
}

std::vector<Rect> BarrierPicture::update(const Map& map) {
    if (sides_.size() != map.grid.size()) {
        sides_ = Grid(map.grid.size(), TerrainId{0});
        census_ = {map.grid.size().area()};
        barriers_ = {};
    }
    ground_ = map.terrains.front().colour;
    std::vector<Rect> changes = map.barriers.changesSince(barriers_);
    barriers_ = map.barriers;
    std::vector<TerrainId> row;
    for (Rect& change : changes) {
        // A one-way barrier is held by one cell, and shown by the earlier of the two.
        change = change.grown(1).intersected(sides_.bounds());
        row.resize(change.width);
        for (int y = change.y; y < change.bottom(); ++y) {
            sides_.readRow({change.x, y}, row);
            for (int x = 0; x < change.width; ++x) {
                --census_[row[x]];
                row[x] = formsAround({change.x + x, y});
                ++census_[row[x]];
            }
            sides_.writeRow({change.x, y}, row);
        }
    }
    std::erase_if(changes, [](Rect change) { return change.empty(); });
    return changes;
}

TerrainId BarrierPicture::formsAround(Cell cell) const {
    const Moves barred = barriers_.barred(cell);
    const Moves opaque = barred == 0 ? 0 : barriers_.opaque(cell);
    unsigned forms = 0;
    for (int direction = East; direction <= SouthEast; ++direction) {
        const bool forth = (barred & bit(direction)) != 0;
        const bool back = (barriers_.barred(cell + steps[direction]) & bit(opposite(direction))) != 0;
        const BarrierForm form = formOf({.oneWay = forth != back, .low = (opaque & bit(direction)) == 0});
        if (forth || back) forms |= (static_cast<unsigned>(form) + 1) << 2 * (direction - East);
    }
    return static_cast<TerrainId>(forms);
}

QList<BarrierForm> BarrierPicture::forms() const {
    std::array<bool, 4> present{};
    for (unsigned forms = 0; forms < census_.size(); ++forms)
        for (unsigned left = census_[forms] > 0 ? forms : 0; left != 0; left >>= 2)
            present[left & 3] = true;
    QList<BarrierForm> found;
    for (int form = 0; form < 3; ++form)
        if (present[form + 1]) found << static_cast<BarrierForm>(form);
    return found;
}

void BarrierPicture::shade(Cell start, int count, QRgb* pixels) const {
    if (barriers_.empty()) return;
    const QRgb ink = colourOf(BarrierForm::Wall, ground_);
    for (const int end = start.x + count; start.x < end;) {
        const auto run = sides_.run(start, end - start.x);
        // The top byte makes the cell prominent, so that a wall outlasts the shrinking of the picture.
        for (std::size_t x = 0; x < run.size(); ++x)
            pixels[x] = run[x] == 0 ? pixels[x] : 0x80000000 | blend(pixels[x], ink, 144);
        pixels += run.size();
        start.x += static_cast<int>(run.size());
    }
}

void BarrierPicture::draw(const Projection& projection, QImage& frame, bool overArt) const {
    const double ratio = frame.devicePixelRatio();
    const Projection device{projection.origin * ratio, projection.zoom * ratio, frame.size(), projection.shape};
    if (barriers_.empty() || device.zoom < zoomForLines) return;

    struct Placed {
        BarrierStamp stamp;
        QPointF fromCentre;
    };
    // By whether the cell is shifted, then the side, the form, and whether the step from the cell is barred.
    std::array<std::optional<Placed>, std::size_t{2} * 4 * 4 * 2> stamps;
    auto* pixels = reinterpret_cast<QRgb*>(frame.bits());
    const Rect room{0, 0, frame.width(), frame.height()};
    const auto put = [&](Cell cell, int direction, unsigned code) {
        const auto form = static_cast<BarrierForm>(code - 1);
        const bool inward = form == BarrierForm::OneWay && (barriers_.barred(cell) & bit(direction)) != 0;
        auto& placed = stamps[((device.shape.isShifted(cell) * 4 + direction - East) * 4 + code) * 2 + inward];
        if (!placed) {
            const Cell beyond = cell + steps[direction];
            const QLineF side = inward ? device.sideBetween(beyond, cell) : device.sideBetween(cell, beyond);
            placed = {{side, form, ground_, device.zoom, frame, overArt}, side.center() - device.centreOf(cell)};
        }
        const QPoint middle = (device.centreOf(cell) + placed->fromCentre).toPoint();
        placed->stamp.put(pixels, room, {middle.x(), middle.y()});
    };
    const Rect cells = projection.visibleCells().grown(1).intersected(sides_.bounds());
    for (int y = cells.y; y < cells.bottom(); ++y)
        for (Cell cell{cells.x, y}; cell.x < cells.right();)
            for (unsigned forms : sides_.run(cell, cells.right() - cell.x)) {
                while (forms != 0) {
                    const int side = std::countr_zero(forms) / 2;
                    put(cell, East + side, forms >> 2 * side & 3);
                    forms &= ~(3U << 2 * side);
                }
                ++cell.x;
            }
}

} // namespace gridwright
