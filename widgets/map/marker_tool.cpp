#include "widgets/map/marker_tool.h"

#include <QPainter>

#include <unordered_set>

namespace gridwright {
namespace {

std::string unusedName(const Markers& markers) {
    std::unordered_set<std::string_view> taken;
    for (const Marker& marker : markers)
        taken.insert(marker.name);
    for (std::size_t number = markers.size() + 1;; ++number)
        if (std::string name = MarkerTool::tr("marker %1").arg(number).toStdString(); !taken.contains(name))
            return name;
}

} // namespace

void MarkerTool::press(const Pointer& pointer) {
    const auto found = markerUnder(pointer);
    if (!found && !document_.map().grid.bounds().contains(pointer.cell)) return;
    markers_ = *document_.map().markers;
    held_ = found.value_or(static_cast<int>(markers_.size()));
    if (!found) markers_.push_back({unusedName(markers_), pointer.cell});
    editName_ = found ? tr("Move a marker") : tr("Place a marker");
    gesture_ = document_.newGesture();
    moveHeldMarker(markers_[held_].cell);
    emit markerChosen(held_);
}

void MarkerTool::drag(const Pointer& pointer) {
    if (document_.isLatest(gesture_)) moveHeldMarker(document_.map().grid.bounds().clamp(pointer.cell));
}

void MarkerTool::release() {
    gesture_ = Document::Gesture::None;
    markers_.clear();
}

void MarkerTool::rightClick(const Pointer& pointer) {
    if (const auto marker = markerUnder(pointer)) removeMarker(document_, *marker);
}

Qt::CursorShape MarkerTool::cursor(const Pointer& pointer) const {
    return markerUnder(pointer) ? Qt::SizeAllCursor : Qt::PointingHandCursor;
}

void MarkerTool::draw(QPainter& painter, const Projection& projection, const Pointer* hover) const {
    painter.setPen(QPen(Qt::gray, 2));
    if (hover) painter.drawPolygon(projection.polygonOf(hover->cell));
}

/// Zoomed out, a marker is drawn larger than its cell.
std::optional<int> MarkerTool::markerUnder(const Pointer& pointer) const {
    const Markers& markers = *document_.map().markers;
    const auto distance = [&](const Marker& marker) {
        return marker.cell == pointer.cell
                   ? 0
                   : (pointer.projection.centreOf(marker.cell) - pointer.pixel).manhattanLength();
    };
    const auto nearest = std::ranges::min_element(markers, {}, distance);
    if (nearest == markers.end() || distance(*nearest) > 5) return std::nullopt;
    return static_cast<int>(nearest - markers.begin());
}

void MarkerTool::moveHeldMarker(Cell cell) {
    markers_[held_].cell = cell;
    document_.submit(editName_, SetMarkers{markers_}, gesture_);
}

void removeMarker(Document& document, int marker) {
    Markers markers = *document.map().markers;
    markers.erase(markers.begin() + marker);
    document.submit(MarkerTool::tr("Remove a marker"), SetMarkers{std::move(markers)});
}

} // namespace gridwright
