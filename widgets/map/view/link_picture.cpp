#include "widgets/map/view/link_picture.h"

#include "widgets/kit/text.h"

#include <QPainter>

#include <cmath>

namespace gridwright {
namespace {

// More curves than this say nothing, and smooth shapes are slow.
constexpr std::size_t maxCurves = 80;
constexpr std::size_t maxWideCurves = 12;
constexpr std::size_t maxRings = 400;
constexpr double zoomForCosts = 18;

/// The same for both directions, but for its two lowest bits: they allow going from the earlier cell, and to it.
std::uint64_t keyOfLink(Cell from, Cell to, bool oneWay) {
    const std::uint64_t a = from.y * maxMapSide + from.x;
    const std::uint64_t b = to.y * maxMapSide + to.x;
    return std::min(a, b) << 32 | std::max(a, b) << 2 | (!oneWay ? 3 : a < b ? 1 : 2);
}

void drawLinkEnd(QPainter& painter, QPointF centre, double radius) {
    painter.setPen(QPen(QColor(linkColour), std::clamp(radius / 2.5, 1.0, 2.5)));
    painter.setBrush(Qt::white);
    painter.drawEllipse(centre, radius, radius);
}

/// It points at `tip.p1()` from the side of `tip.p2()`, and stops `gap` short.
void drawLinkArrow(QPainter& painter, QLineF tip, double gap, double length) {
    const QPointF back = (tip.p2() - tip.p1()) / tip.length();
    const QPointF across = QPointF(back.y(), -back.x()) * length * 0.42;
    const QPointF base = tip.p1() + back * (gap + length);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(linkColour));
    painter.drawPolygon(QList<QPointF>{tip.p1() + back * gap, base + across, base - across});
}

/// At the middle of the curve or, if that is out of sight, beside an end.
void drawLinkCost(QPainter& painter, const Projection& projection, const QPolygonF& curve, const Link& link) {
    const QRectF view({}, projection.viewSize);
    // Off the middle, so that two opposite one-way links do not hide each other's costs.
    QPointF place = curve[link.oneWay ? curve.size() * 3 / 8 : curve.size() / 2];
    // Beside the curve, or a path that takes the link would hide it.
    QLineF inwards(curve[curve.size() / 2], (curve.first() + curve.last()) / 2);
    inwards.setLength(painter.fontMetrics().height());
    place += inwards.p2() - inwards.p1();
    if (!view.contains(place)) {
        QLineF lead = view.contains(curve.first()) ? QLineF(curve.first(), curve[1])
                                                   : QLineF(curve.last(), curve[curve.size() - 2]);
        lead.setLength(projection.zoom / 2 + 2 * painter.fontMetrics().height());
        place = lead.p2();
    }
    const QString text = QString::number(link.cost, 'g', 7);
    QRectF box({}, painter.fontMetrics().size(0, text) + QSize(8, 0));
    box.moveCenter(place);
    painter.setPen(QColor(linkColour));
    painter.setBrush(Qt::white);
    painter.drawRoundedRect(box, 4, 4);
    painter.setPen(QColor(linkColour).darker(170));
    painter.drawText(box, Qt::AlignCenter, text);
}

/// The links that `wanted` picks, or none if they are more than `limit`.
template <typename Wanted>
std::vector<Link> fewLinks(const Links& links, std::size_t limit, Wanted wanted) {
    std::vector<Link> found;
    for (const Link& link : links) {
        if (!wanted(link)) continue;
        if (found.size() == limit) return {};
        found.push_back(link);
    }
    return found;
}

} // namespace

QPolygonF hopBetween(QPointF from, QPointF to) {
    constexpr int pieces = 32;
    const QPointF run = to - from;
    const bool rightwards = std::abs(run.x()) > 0.01 ? run.x() > 0 : run.y() > 0;
    const QPointF bow = QPointF(run.y(), -run.x()) * (rightwards ? 0.5 : -0.5);
    QPolygonF curve;
    for (int piece = 0; piece <= pieces; ++piece) {
        const double share = static_cast<double>(piece) / pieces;
        curve << from + run * share + bow * share * (1 - share);
    }
    return curve;
}

void drawLinkSample(QPainter& painter, const QRectF& box) {
    const double radius = box.width() / 6;
    const QRectF ends = box.adjusted(radius + 1, radius + 1, -radius - 1, -radius - 1);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(linkColour), 1.3));
    painter.drawPolyline(hopBetween(ends.bottomLeft(), ends.topRight()));
    drawLinkEnd(painter, ends.bottomLeft(), radius);
    drawLinkEnd(painter, ends.topRight(), radius);
}

void LinkPicture::update(const Map& map) {
    if (&*links_ == &*map.links) return;
    links_ = map.links;
    sorted_.clear();
}

bool LinkPicture::joins(Cell from, Cell to) const {
    if (sorted_.size() != links_->size()) {
        for (const Link& link : *links_)
            sorted_.push_back(keyOfLink(link.from, link.to, link.oneWay));
        std::ranges::sort(sorted_);
    }
    return std::ranges::binary_search(sorted_, keyOfLink(from, to, true)) ||
           std::ranges::binary_search(sorted_, keyOfLink(from, to, false));
}

bool LinkPicture::isCrowded(Rect visible) const {
    std::size_t ends = 0;
    return std::ranges::any_of(*links_, [&](const Link& link) {
        return (ends += visible.contains(link.from) + visible.contains(link.to)) > maxRings;
    });
}

void LinkPicture::tint(Raster& raster, const Projection& projection) const {
    if (!isCrowded(projection.visibleCells())) return;
    for (const Link& link : *links_)
        for (const Cell end : {link.from, link.to})
            if (const Cell block = raster.blockOf(end); raster.blocks.contains(block)) {
                QRgb& pixel = raster.row(block.y)[block.x - raster.blocks.x];
                pixel = blend(pixel, linkColour, 128);
            }
}

void LinkPicture::draw(QPainter& painter, const Projection& projection, std::optional<Cell> pointedAt) const {
    if (links_->empty()) return;
    const Rect visible = projection.visibleCells();
    const auto endsInSight = [&](const Link& link) { return visible.contains(link.from) || visible.contains(link.to); };
    const auto isPointedAt = [&](const Link& link) { return link.from == pointedAt || link.to == pointedAt; };
    std::vector<Link> curved = fewLinks(*links_, maxCurves, [&](const Link& link) {
        const Rect box = Rect::spanning(link.from, link.to);
        return !box.grown(std::max(box.width, box.height) / 6 + 1).intersected(visible).empty();
    });
    if (curved.empty()) curved = fewLinks(*links_, maxCurves, endsInSight);
    if (curved.empty() && pointedAt) curved = fewLinks(*links_, maxCurves, isPointedAt);

    const double radius = std::clamp(projection.zoom * 0.24, 2.0, 9.0);
    const double width = std::clamp(projection.zoom / 12, 1.0, 2.0);
    const auto curveOf = [&](const Link& link) {
        return hopBetween(projection.centreOf(link.from), projection.centreOf(link.to));
    };
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Link& link : curved) {
        const QPolygonF curve = curveOf(link);
        painter.setPen(QPen(QColor(linkColour), curved.size() <= maxWideCurves ? width : 0));
        painter.drawPolyline(curve);
        const double length = std::min(4 + radius, QLineF(curve.first(), curve.last()).length() / 4);
        drawLinkArrow(painter, {curve.last(), curve[curve.size() - 2]}, radius, length);
        if (!link.oneWay) drawLinkArrow(painter, {curve.first(), curve[1]}, radius, length);
    }
    for (const Link& link : isCrowded(visible) ? std::as_const(curved) : *links_)
        for (const Cell end : {link.from, link.to})
            if (visible.contains(end)) drawLinkEnd(painter, projection.centreOf(end), radius);
    for (const Link& link : curved)
        if (projection.zoom >= zoomForCosts) drawLinkCost(painter, projection, curveOf(link), link);
    painter.restore();
}

QStringList describeLinks(const Links& links, Cell cell) {
    QStringList lines;
    for (const Link& link : links) {
        if ((link.from != cell && link.to != cell) || lines.size() == 8) continue;
        const QString pattern = !link.oneWay        ? tr("link with %1, cost %2")
                                : link.from == cell ? tr("one-way link to %1, cost %2")
                                                    : tr("one-way link from %1, cost %2");
        lines << pattern.arg(toQt(toString(link.from == cell ? link.to : link.from))).arg(link.cost, 0, 'g', 7);
    }
    return lines;
}

} // namespace gridwright
