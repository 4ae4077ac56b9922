#include <gridwright/grid/strokes.h>

#include <gridwright/grid/painting.h>

#include <cmath>

namespace gridwright {
namespace {

/// How much of a side the pointer must follow before it joins the chain. More than half, so that the chain does not
/// flicker between two corners.
constexpr float sideTaken = 0.7F;

float dotProduct(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

} // namespace

float SideTrail::Edge::along(Point point) const {
    return dotProduct(point - from, to - from) / (to - from).squaredLength();
}

float SideTrail::Edge::aside(Point point) const {
    return std::abs(dotProduct(point - from, {from.y - to.y, to.x - from.x})) / (to - from).squaredLength();
}

SideTrail::SideTrail(Shape shape, Point start, Side pressed, Retracing retracing)
    : shape_(shape), start_(start), pressed_(pressed), retracing_(retracing), pointer_(start) {}

void SideTrail::moveTo(Point point) {
    if (exits_.empty()) {
        constexpr float slip = 0.4F;
        if ((point - start_).squaredLength() < slip * slip) return;
        arriveAt(firstCorner(point - start_));
    }
    const Point last = std::exchange(pointer_, point);
    const int samples = 1 + static_cast<int>(4 * std::sqrt((point - last).squaredLength()));
    for (int i = 1; i <= samples; ++i) {
        const Point sample = last + (point - last) * (static_cast<float>(i) / static_cast<float>(samples));
        for (Edge exit = exitTowards(sample); exit.along(sample) > sideTaken; exit = exitTowards(sample)) {
            if (retracing_ == Retracing::Shortens && goesBack(exit))
                chain_.pop_back();
            else
                chain_.push_back(exit.side);
            arriveAt(exit.to);
        }
    }
}

std::vector<Side> SideTrail::sides() const {
    std::vector<Side> sides = chain_;
    // A drag that ends on the middle of a side includes it.
    if (const Edge* exit = exits_.empty() ? nullptr : &exitTowards(pointer_);
        exit && exit->along(pointer_) > 0.4F && exit->aside(pointer_) < 0.25F && !goesBack(*exit))
        sides.push_back(exit->side);
    if (sides.empty()) return {pressed_};

    const auto distanceTo = [&](Cell cell) {
        return (shape_.centreOf(cell) - shape_.centreOf(pressed_.own)).squaredLength();
    };
    if (distanceTo(sides.front().beyond) < distanceTo(sides.front().own))
        for (Side& side : sides)
            std::swap(side.own, side.beyond);
    return sides;
}

/// The shape orders a side's ends by its cells, so `own` is on the same hand of every edge.
SideTrail::Edge SideTrail::edgeOf(Side side) const {
    const auto [from, to] = shape_.sideBetween(side.own, side.beyond);
    return {side, from, to};
}

/// The pressed side is part of the chain only if the drag sets off along it.
Point SideTrail::firstCorner(Point heading) const {
    Edge edge = edgeOf(pressed_);
    if (dotProduct(heading, edge.to - edge.from) < 0) std::swap(edge.from, edge.to);
    const bool follows = edge.along(edge.from + heading) > edge.aside(edge.from + heading);
    return edge.along(start_) < (follows ? sideTaken : 0.5F) ? edge.from : edge.to;
}

void SideTrail::arriveAt(Point corner) {
    exits_.clear();
    const Rect around = Rect::at(shape_.cellAt(corner), {1, 1}).grown(1);
    for (int y = around.y; y < around.bottom(); ++y)
        for (Cell cell{around.x, y}; cell.x < around.right(); ++cell.x)
            for (Moves left = shape_.sides(cell); left != 0;)
                if (const Edge edge = edgeOf({cell, cell + steps[takeFirst(left)]});
                    (edge.from - corner).squaredLength() < 0.04F)
                    exits_.push_back(edge);
}

const SideTrail::Edge& SideTrail::exitTowards(Point point) const {
    return *std::ranges::max_element(exits_, {}, [&](const Edge& exit) { return exit.along(point); });
}

bool SideTrail::goesBack(const Edge& edge) const {
    return !chain_.empty() && chain_.back() == Side{edge.side.beyond, edge.side.own};
}

void eraseLine(Map& map, Cell from, Cell to, int diameter) {
    paintLine(map.grid, from, to, diameter, map.ground(), map.shape);
    if (map.barriers.empty() && map.links->empty()) return;

    const Grid blank(map.grid.size(), TerrainId{0});
    Grid mask = blank;
    paintLine(mask, from, to, diameter, TerrainId{1}, map.shape);
    const Rect reach = Rect::spanning(from, to).grown(diameter);
    const auto covers = [&](Cell cell) { return mask.at(cell) != 0; };
    for (const Rect area : mask.changesSince(blank))
        for (const Barrier& barrier : map.barriers.from(area.intersected(reach)))
            if (covers(barrier.from) && covers(barrier.to)) map.barriers.remove(barrier.from, barrier.to);

    const auto touched = [&](const Link& link) { return covers(link.from) || covers(link.to); };
    if (std::ranges::none_of(*map.links, touched)) return;
    Links links = *map.links;
    std::erase_if(links, touched);
    map.links = std::move(links);
}

} // namespace gridwright
