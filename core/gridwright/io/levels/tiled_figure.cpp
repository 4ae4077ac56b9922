#include <gridwright/io/levels/tiled_figure.h>

#include <gridwright/base/text.h>
#include <gridwright/io/lines.h>

#include <cmath>

namespace gridwright::levels {
namespace {

Points savedPointsOf(pugi::xml_node node) {
    Points points;
    for (const std::string_view pair : splitFields(node.attribute("points").value(), " ")) {
        const std::size_t comma = pair.find(',');
        const auto x = parseNumber<double>(pair.substr(0, comma));
        const auto y = parseNumber<double>(pair.substr(comma + 1));
        if (comma == std::string_view::npos || !x || !y || !(std::abs(*x) + std::abs(*y) <= maxSourceCoordinate))
            throw TiledError{node, concat("a ", node.name(), " has the point \"", pair, "\", which is not x,y")};
        points.push_back({*x, *y});
    }
    return points;
}

/// The box with each corner cut to a quarter of an ellipse.
Points roundedOutline(const Box& box, Vec2 radii) {
    constexpr int stepsInAQuarter = 16;
    const Points centres = cornersOf({box.origin + radii, box.size - radii * 2});
    Points points;
    for (int corner = 0; corner < 4; ++corner)
        for (int step = 0; step <= stepsInAQuarter; ++step) {
            const Vec2 unit = turningBy(180 + 90 * corner + 90.0 * step / stepsInAQuarter).xAxis;
            points.push_back(centres[corner] + Vec2{unit.x * radii.x, unit.y * radii.y});
        }
    return points;
}

} // namespace

std::optional<Shape> Figure::shape(const Affine& placement) const {
    using enum Object::Kind;
    if (kind == Point || kind == Text) return std::nullopt;
    if (kind != Ellipse && kind != Capsule) return Shape{mapped(points, placement), kind != Polyline};
    const Box box = Box::around(points);
    const double narrow = std::min(box.size.x, box.size.y);
    return Shape{mapped(roundedOutline(box, (kind == Ellipse ? box.size : Vec2{narrow, narrow}) / 2), placement)};
}

Figure figureOf(pugi::xml_node object) {
    using enum Object::Kind;
    const pugi::xml_node line = object.child("polyline");
    if (const pugi::xml_node corners = line ? line : object.child("polygon")) {
        Points points = savedPointsOf(corners);
        if (points.size() > 1) return {line ? Polyline : Polygon, std::move(points)};
        return {Point, Points(4, points.empty() ? Vec2{} : points[0])};
    }
    const Vec2 size{numberOf(object, "width", 0), numberOf(object, "height", 0)};
    // Before Tiled had points, a rectangle with no size stood for one.
    if (object.child("point") || (size.x == 0 && size.y == 0)) return {Point, Points(4)};
    return {object.child("text")      ? Text
            : object.child("ellipse") ? Ellipse
            : object.child("capsule") ? Capsule
                                      : Rectangle,
            cornersOf({{}, size})};
}

Affine placementOf(pugi::xml_node object, const Affine& objectToPixels) {
    Affine placement = chained(turningBy(numberOf(object, "rotation", 0)), linearPartOf(objectToPixels));
    placement.origin = objectToPixels({numberOf(object, "x", 0), numberOf(object, "y", 0)});
    return placement;
}

Points cornersOf(const Box& box) {
    const auto [corner, size] = box;
    return {corner, corner + Vec2{size.x, 0}, corner + size, corner + Vec2{0, size.y}};
}

} // namespace gridwright::levels
