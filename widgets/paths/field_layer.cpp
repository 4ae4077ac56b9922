#include "widgets/paths/field_layer.h"

#include "widgets/kit/theme.h"

#include <QPainter>

namespace gridwright {
namespace {

constexpr int maxShownClearance = 10;
constexpr unsigned fieldTint = 170;

/// From yellow to blue, with lightness falling all the way, so that it reads without hue. `share` is from 0 to 1.
QRgb ramp(double share) {
    return blend(0xfbe96a, 0x27508f, static_cast<unsigned>(256 * std::clamp(share, 0.0, 1.0)));
}

} // namespace

FieldLayer::FieldLayer(const Document& document) : document_(document) {
    connect(&document, &Document::querySelected, this, &FieldLayer::compute);
    connect(&document, &Document::changed, this, [this](Change change) {
        if (change.touchesAny({Aspect::MapSize, Aspect::Shape})) fields_.reset();
        if (change.touchesMap() || change.touches(Aspect::Paths)) compute();
    });
}

void FieldLayer::setOverlay(Overlay overlay) {
    kind_ = overlay <= Overlay::Flow ? overlay : Overlay::None;
    fields_.reset();
    job_.cancel();
    compute();
    emit changed();
}

void FieldLayer::compute() {
    if (kind_ == Overlay::None) return;
    const Paths& paths = document_.scenario().paths;
    Mover mover = paths.moverOf(document_.query());
    if (kind_ == Overlay::Clearance) mover.size = 1;
    std::vector<Cell> goals;
    for (const Query& query : paths.queries)
        if (query.goal) goals.push_back(*query.goal);

    job_.start(
        [this, kind = kind_, level = document_.map(), mover, goals](Progress& progress, const Job::Deliver& deliver) {
            const SearchMap map(level, mover);
            auto fields = std::make_unique<Fields>();
            if (kind == Overlay::Regions) fields->regions.emplace(map, progress);
            if (kind == Overlay::Clearance) fields->clearances = clearances(map);
            if (kind == Overlay::Flow) fields->flow.emplace(map, goals, progress);
            deliver([this, done = shareLarge(std::move(fields))] {
                fields_ = done;
                emit changed();
            });
        });
}

QList<std::pair<QColor, QString>> FieldLayer::legend() const {
    if (kind_ == Overlay::None) return {};
    if (!fields_) return {{Qt::gray, tr("working…")}};
    if (const auto& regions = fields_->regions)
        return {{seriesColour(1), tr("regions: %1, a colour each").arg(regions->count()) +
                                      (regions->hasOneWayMoves() ? tr("; some lead one way to others") : QString())}};
    if (fields_->flow)
        return {{ramp(0), tr("at a goal")},
                {ramp(1), tr("%1 from the nearest").arg(fields_->flow->largestDistance(), 0, 'f', 1)}};
    return {{ramp(0), tr("room for 1")}, {ramp(1), tr("for %1 or more").arg(maxShownClearance)}};
}

void FieldLayer::tint(Raster& raster, const Projection& /*projection*/) {
    if (!fields_) return;
    if (const auto& regions = fields_->regions) {
        std::array<QRgb, 11> colours{};
        for (std::size_t i = 0; i < colours.size(); ++i)
            colours[i] = seriesColour(static_cast<int>(i)).rgb();
        raster.forEach([&](Cell cell, QRgb& pixel) {
            if (const int region = regions->at(cell)) pixel = blend(pixel, colours[region % colours.size()], fieldTint);
        });
    } else if (const auto& flow = fields_->flow) {
        raster.forEach([&, scale = 1 / std::max(flow->largestDistance(), 0.01)](Cell cell, QRgb& pixel) {
            if (const auto distance = flow->distance(cell)) pixel = blend(pixel, ramp(*distance * scale), fieldTint);
        });
    } else {
        raster.forEach([&](Cell cell, QRgb& pixel) {
            if (const int room = clearanceAt(cell))
                pixel = blend(pixel, ramp((room - 1.0) / (maxShownClearance - 1)), fieldTint);
        });
    }
}

void FieldLayer::draw(QPainter& painter, const Projection& projection) {
    if (!fields_ || fields_->regions || projection.zoom < (fields_->flow ? 12 : 24)) return;
    const Rect cells = projection.visibleCells().intersected(document_.map().grid.bounds());
    QList<QLineF> arrows;
    painter.setPen(QPen(QColor(0x22262e), 0));
    for (int y = cells.y; y < cells.bottom(); ++y)
        for (Cell cell{cells.x, y}; cell.x < cells.right(); ++cell.x) {
            if (!fields_->flow) {
                if (const int room = clearanceAt(cell))
                    painter.drawText(projection.squareIn(cell), Qt::AlignCenter, QString::number(room));
            } else if (const Cell next = fields_->flow->next(cell); next != cell) {
                const QLineF way(projection.centreOf(cell), projection.centreOf(next));
                const QPointF half = (way.p2() - way.p1()) * (0.3 * projection.zoom / way.length());
                const QPointF tip = projection.centreOf(cell) + half;
                const QPointF barb(half.y() / 2, -half.x() / 2);
                arrows << QLineF(tip, tip - 2 * half) << QLineF(tip, tip - 0.8 * half + barb)
                       << QLineF(tip, tip - 0.8 * half - barb);
            }
        }
    painter.drawLines(arrows);
}

QStringList FieldLayer::describe(Cell cell) {
    if (!fields_) return {};
    if (fields_->regions)
        return fields_->regions->at(cell) == 0 ? QStringList()
                                               : QStringList(tr("region %1").arg(fields_->regions->at(cell)));
    if (!fields_->flow) return {tr("clearance %1").arg(clearanceAt(cell))};
    const auto distance = fields_->flow->distance(cell);
    return {distance ? tr("%1 from the nearest goal").arg(*distance, 0, 'f', 2) : tr("no way to a goal")};
}

} // namespace gridwright
