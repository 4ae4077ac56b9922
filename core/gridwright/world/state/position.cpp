#include <gridwright/world/state/position.h>

namespace gridwright {
namespace {

Point cellSizeOf(Shape shape) {
    Point half;
    for (const Point corner : shape.corners())
        half = {std::max(half.x, corner.x), std::max(half.y, corner.y)};
    return half * 2;
}

} // namespace

Point toColumnAndRow(Shape shape, Point position) {
    if (roundingOf(shape) == 0) return position;
    const Cell cell = shape.cellAt(position);
    const Point offset = position - shape.centreOf(cell);
    const Point size = cellSizeOf(shape);
    constexpr float most = 0.498F; // So that a point on a side still rounds to this cell.
    return centreOf(cell) +
           Point{std::clamp(offset.x / size.x, -most, most), std::clamp(offset.y / size.y, -most, most)};
}

Point fromColumnAndRow(Shape shape, Point place) {
    if (roundingOf(shape) == 0) return place;
    const Cell cell = cellAt(place);
    const Point share = place - centreOf(cell);
    const Point size = cellSizeOf(shape);
    Point offset{share.x * size.x, share.y * size.y};
    // The corners of the box round a hexagon lie in its neighbours.
    while (shape.cellAt(shape.centreOf(cell) + offset) != cell)
        offset = offset * 0.95F;
    return shape.centreOf(cell) + offset;
}

} // namespace gridwright
