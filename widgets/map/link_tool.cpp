#include "widgets/map/link_tool.h"

#include "widgets/kit/theme.h"
#include "widgets/map/tool_marks.h"

#include <QKeyEvent>

namespace gridwright {

LinkTool::LinkTool(Document& document) : document_(document) {
    connect(&document, &Document::changed, this, [this](Change change) {
        if (change.touches(Aspect::MapSize)) cancel();
    });
}

void LinkTool::highlight(int link) {
    if (std::exchange(highlighted_, link) != link) emit marksChanged();
}

void LinkTool::cancel() {
    if (std::exchange(firstClick_, std::nullopt)) emit marksChanged();
}

void LinkTool::press(const Pointer& pointer) {
    const Shared<Links> links = document_.map().links;
    if (const auto end = grabbedBy(pointer)) {
        drag_ = Drag{*end, (*links)[end->link], links, document_.newGesture()};
        return moveHeldEnd(drag_->link.*end->cell); // Changes nothing, but begins the gesture.
    }
    if (!document_.map().grid.bounds().contains(pointer.cell) || firstClick_ == pointer.cell) return cancel();
    const Link link{firstClick_.value_or(pointer.cell), pointer.cell, cost, oneWay};
    drag_ = Drag{{static_cast<int>(links->size())}, link, links, document_.newGesture()};
    firstClick_ = link.from;
    moveHeldEnd(pointer.cell);
}

void LinkTool::drag(const Pointer& pointer) {
    if (drag_ && document_.isLatest(drag_->gesture)) moveHeldEnd(document_.map().grid.bounds().clamp(pointer.cell));
}

void LinkTool::release() {
    const auto ended = std::exchange(drag_, std::nullopt);
    if (ended && document_.isLatest(ended->gesture) && ended->held.link < std::ssize(*document_.map().links))
        emit linkChosen(ended->held.link);
}

void LinkTool::rightClick(const Pointer& pointer) {
    if (firstClick_) return cancel();
    if (const auto end = endUnder(pointer)) removeLink(document_, end->link);
}

Qt::CursorShape LinkTool::cursor(const Pointer& pointer) const {
    return grabbedBy(pointer) ? Qt::SizeAllCursor : Qt::CrossCursor;
}

void LinkTool::draw(QPainter& painter, const Projection& projection, const Pointer* hover) const {
    const QPen pen(seriesColour(0), 2);
    const auto ring = [&](Cell cell) { // Zoomed out, it is larger than its cell.
        return sidesOf(projection.polygonOf(cell, std::min(0.0, projection.zoom / 2 - 6)));
    };
    if (const Links& links = *document_.map().links; highlighted_ >= 0 && highlighted_ < std::ssize(links) && !drag_)
        drawToolMark(painter, ring(links[highlighted_].from) + ring(links[highlighted_].to), pen);
    if (firstClick_) drawToolMark(painter, ring(*firstClick_), pen);
    if (!hover) return;
    drawToolMark(painter, sidesOf(projection.polygonOf(hover->cell)), QPen(Qt::black, 1));
    if (!firstClick_ || firstClick_ == hover->cell) return;

    // The first end may be far out of sight, and a line takes time even there.
    QLineF back(projection.centreOf(hover->cell), projection.centreOf(*firstClick_));
    back.setLength(std::min(back.length(), projection.viewSize.width() + projection.viewSize.height()));
    const QLineF line(back.p2(), back.p1());
    drawToolMark(painter, oneWay ? arrowAlong(line, 10) : QList{line}, pen);
}

bool LinkTool::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape) return false;
    if (qobject_cast<MapView*>(watched)) cancel();
    return false;
}

/// Of several in one cell, the highlighted link's, or else the newest. Zoomed out, one that is a few pixels away will
/// do.
std::optional<LinkTool::End> LinkTool::endUnder(const Pointer& pointer) const {
    constexpr double reach = 5;
    const Links& links = *document_.map().links;
    const Rect around = Rect::at(pointer.cell, {1, 1}).grown(static_cast<int>(reach / pointer.projection.zoom));
    std::optional<End> found;
    double nearest = reach;
    for (int link = 0; link < std::ssize(links); ++link)
        for (Cell Link::*end : {&Link::from, &Link::to}) {
            const Cell cell = links[link].*end;
            if (!around.contains(cell)) continue;
            if (cell == pointer.cell && link == highlighted_) return End{link, end};
            const double distance =
                cell == pointer.cell ? 0 : QLineF(pointer.projection.centreOf(cell), pointer.pixel).length();
            if (distance > nearest) continue;
            nearest = distance;
            found = End{link, end};
        }
    return found;
}

/// With Shift a press begins a new link, so that one cell can have several.
std::optional<LinkTool::End> LinkTool::grabbedBy(const Pointer& pointer) const {
    return firstClick_ || pointer.modifiers.testFlag(Qt::ShiftModifier) ? std::nullopt : endUnder(pointer);
}

/// While the two ends are in one cell, the links are as they were before the drag.
void LinkTool::moveHeldEnd(Cell cell) {
    auto& [held, link, before, gesture] = *drag_;
    const bool isNew = held.link == std::ssize(*before);
    link.*held.cell = cell;
    Shared<Links> after = before;
    if (link.from != link.to) {
        firstClick_.reset();
        Links links = *before;
        (isNew ? links.emplace_back() : links[held.link]) = link;
        after = std::move(links);
    }
    document_.submit(isNew ? tr("Add a link") : tr("Move a link's end"), SetLinks{std::move(after)}, gesture);
}

void removeLink(Document& document, int link) {
    Links links = *document.map().links;
    links.erase(links.begin() + link);
    document.submit(LinkTool::tr("Remove a link"), SetLinks{std::move(links)});
}

} // namespace gridwright
