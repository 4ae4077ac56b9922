#include "widgets/paths/stops_tool.h"

#include <gridwright/search/common/search_map.h>

#include <QPainter>

namespace gridwright {
namespace {

/// Large enough to grab when zoomed out, and small enough to leave room for a cell's numbers when zoomed in.
double markerRadius(const Projection& projection) {
    return std::clamp(projection.zoom * 0.48, 8.0, std::max(12.0, projection.zoom * 0.16));
}

QList<QLineF> footprintOutline(const Projection& projection, Cell cell, int size) {
    const Rect around = Rect::at(cell, {1, 1}).grown(2 * size);
    if (around.intersected(projection.visibleCells()).empty()) return {};
    const auto indexOf = [&](Cell under) { return (under.y - around.y) * around.width + under.x - around.x; };
    std::vector<bool> covered(around.size().area());
    for (const Cell under : footprintOf(projection.shape, cell, size))
        covered[indexOf(under)] = true;
    return projection.outlineOf(around, [&](Cell under) -> bool { return covered[indexOf(under)]; });
}

} // namespace

void StopsTool::press(const Pointer& pointer) {
    query_ = document_.query();
    const bool mayGrab = pointer.modifiers == Qt::NoModifier && !(wrapped_ && wrapped_->awaitsClick());
    held_ = mayGrab ? stopUnder(pointer) : std::nullopt;
    gesture_ = document_.newGesture();
    editName_ = held_ ? QObject::tr("Move a stop") : QObject::tr("Place a stop");
    if (held_) {
        document_.submit(editName_, SetQuery{query_}, gesture_); // Changes nothing, but begins the gesture.
        clicked_ = pointer;
    } else if (const bool asks = pointer.modifiers == AskTool::modifiers; asks || wrapped_) {
        dragging_ = asks ? &asker_ : wrapped_;
        dragging_->press(pointer);
    } else if (document_.map().grid.bounds().contains(pointer.cell)) {
        held_ = place(query_, pointer);
        moveHeldStop(pointer.cell);
    }
}

void StopsTool::drag(const Pointer& pointer) {
    clicked_.reset();
    if (dragging_) dragging_->drag(pointer);
    if (held_ && document_.isLatest(gesture_)) moveHeldStop(document_.map().grid.bounds().clamp(pointer.cell));
}

void StopsTool::release() {
    held_.reset();
    if (const auto click = std::exchange(clicked_, std::nullopt); click && wrapped_ == &asker_) asker_.press(*click);
    if (MapTool* tool = std::exchange(dragging_, nullptr)) tool->release();
}

void StopsTool::rightClick(const Pointer& pointer) {
    Query query = document_.query();
    const int waypoint = stopUnder(pointer).value_or(-1) - query.start.has_value();
    if (waypoint >= 0 && waypoint < std::ssize(query.via)) {
        query.via.erase(query.via.begin() + waypoint);
        document_.submit(QObject::tr("Remove a waypoint"), SetQuery{query});
    } else if (wrapped_) {
        wrapped_->rightClick(pointer);
    }
}

Qt::CursorShape StopsTool::cursor(const Pointer& pointer) const {
    if (!held_ && !dragging_ && pointer.modifiers == AskTool::modifiers) return asker_.cursor(pointer);
    if (held_ || (!dragging_ && stopUnder(pointer))) return Qt::SizeAllCursor;
    return wrapped_ ? wrapped_->cursor(pointer) : Qt::PointingHandCursor;
}

void StopsTool::draw(QPainter& painter, const Projection& projection, const Pointer* hover) const {
    if (wrapped_) return wrapped_->draw(painter, projection, hover && !held_ && !stopUnder(*hover) ? hover : nullptr);
    painter.setPen(QPen(Qt::gray, 2));
    if (hover) drawOutline(painter, projection.polygonOf(hover->cell));
}

std::optional<int> StopsTool::stopUnder(const Pointer& pointer) const {
    std::optional<int> found;
    int index = 0;
    Query(document_.query()).forEachStop([&](Cell stop) {
        const double distance = QLineF(pointer.pixel, pointer.projection.centreOf(stop)).length();
        if (stop == pointer.cell || distance <= markerRadius(pointer.projection) - 1) found = index;
        ++index;
    });
    return found;
}

int StopsTool::place(Query& query, const Pointer& pointer) const {
    if (!query.start || pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        query.start = pointer.cell;
        return 0;
    }
    if (pointer.modifiers.testFlag(Qt::ControlModifier)) {
        query.via.push_back(pointer.cell);
        return static_cast<int>(query.via.size());
    }
    query.goal = pointer.cell;
    return static_cast<int>(query.via.size()) + 1;
}

void StopsTool::moveHeldStop(Cell cell) {
    Query moved = query_;
    int index = 0;
    moved.forEachStop([&](Cell& stop) {
        if (index++ == held_) stop = cell;
    });
    moved.expected.reset(); // That was the length between other cells.
    document_.submit(editName_, SetQuery{std::move(moved)}, gesture_);
}

void StopsLayer::draw(QPainter& painter, const Projection& projection) {
    const Query& query = document_.query();
    const double radius = markerRadius(projection);
    QFont font = painter.font();
    font.setBold(true);
    font.setPixelSize(static_cast<int>(radius * 1.25));
    painter.setFont(font);
    painter.setRenderHint(QPainter::Antialiasing);
    const auto mark = [&](Cell cell, const QString& label, bool dark) {
        const QColor ink = dark ? QColor(Qt::white) : QColor(0x15181d);
        if (query.agentSize > 1) {
            painter.setPen(QPen(QColor(0x15181d), 1.5, Qt::DashLine));
            painter.setBrush(Qt::NoBrush);
            painter.drawLines(footprintOutline(projection, cell, query.agentSize));
        }
        const QRectF disc(projection.centreOf(cell) - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
        painter.setPen(QPen(ink, 1.5));
        painter.setBrush(dark ? QColor(0x15181d) : QColor(Qt::white));
        painter.drawEllipse(disc);
        painter.drawText(disc, Qt::AlignCenter, label);
    };
    for (std::size_t i = 0; i < query.via.size(); ++i)
        mark(query.via[i], QString::number(i + 1), false);
    if (query.start) mark(*query.start, "S", false);
    if (query.goal) mark(*query.goal, "G", true);
}

} // namespace gridwright
