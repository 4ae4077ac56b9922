#include <gridwright/world/systems/route.h>

#include <gridwright/search/common/line_walk.h>
#include <gridwright/world/state/gates.h>
#include <gridwright/world/state/heading.h>
#include <gridwright/world/state/occupancy.h>

namespace gridwright {
namespace {

/// The fewest neighbouring cells that keep closest to the line between two centres.
class DigitalLine {
public:
    DigitalLine(Shape shape, Cell from, Cell to)
        : shape_(shape), from_(from),
          way_(shape.hasDiagonals() ? centreOf(to - from) : vectorOf(shape, shape.toAxial(to) - shape.toAxial(from))),
          steps_(shape.hasDiagonals() ? std::max(std::abs(to.x - from.x), std::abs(to.y - from.y))
                                      : shape.sidesBetween(from, to)) {}

    int steps() const { return steps_; }
    Cell at(int step) const {
        const Point offset = way_ * (static_cast<float>(step) / static_cast<float>(steps_));
        if (shape_.hasDiagonals()) return from_ + cellAt(offset);
        return shape_.translated(from_, {}, shape_.cellAt(shape_.centreOf({}) + offset));
    }

private:
    Shape shape_;
    Cell from_;
    Point way_;
    int steps_;
};

/// Every cell that a legal line passes through, after its first.
std::vector<Cell> cellsCrossed(const SearchMap& map, Cell from, Cell to) {
    std::vector<Cell> cells;
    const auto barred = [&](SearchMap::Index cell) { return map.barred(cell); };
    const auto add = [&](auto /*here*/, SearchMap::Index next, int /*advance*/) { cells.push_back(map.cellOf(next)); };
    if (map.shape().hasDiagonals()) {
        walkSquares(map, from, to, barred, add);
    } else if (!walkHexagons(map, from, to, 1, barred, add)) { // Along the map's edge, one side is off the map.
        cells.clear();
        walkHexagons(map, from, to, -1, barred, add);
    }
    return cells;
}

} // namespace

void setRoute(AgentExtras& own, const SearchMap& map, std::span<const Cell> waypoints) {
    own.line = {};
    if (map.mover().profile.gait != Gait::Straight) return own.route.assign(waypoints.rbegin(), waypoints.rend() - 1);
    own.route = cellsCrossed(map, waypoints.front(), waypoints.back());
    std::ranges::reverse(own.route);
    own.line = {waypoints.front(), waypoints.back(), static_cast<int>(own.route.size())};
}

void spliceRoute(AgentExtras& own, std::size_t left, std::span<const Cell> cells) {
    own.route.resize(left);
    own.route.insert(own.route.end(), cells.begin(), cells.end());
    own.line = {};
}

bool headStraightFor(AgentExtras& own, const SearchMap& map, Cell from, Cell to) {
    constexpr int most = 16;
    const DigitalLine line(map.shape(), from, to);
    std::array<Cell, most> cells;
    const int count = std::min(line.steps(), most);
    for (int step = 1; step <= count; ++step) {
        cells[count - step] = line.at(step);
        if (!isStep(map, std::exchange(from, cells[count - step]), cells[count - step])) return false;
    }
    spliceRoute(own, 0, std::span(cells).first(count));
    return true;
}

Point offsetToLine(Shape shape, const RouteLine& line, Cell cell) {
    const Point way = shape.centreOf(line.to) - shape.centreOf(line.from);
    const float aside = cross(way, shape.centreOf(cell) - shape.centreOf(line.from)) / way.squaredLength();
    const Point offset{way.y * aside, -way.x * aside};
    return offset.squaredLength() <= roundingOf(shape) * roundingOf(shape) ? Point{} : offset;
}

bool RouteSmoother::isPlainCell(Cell cell) const {
    const auto isGate = [&](Cell under) { return gateAt(state_, under).has_value(); };
    return map_.ranks()[map_.indexOf(cell)] == rank_ &&
           !(hasGates_ && anyCellUnder(map_.shape(), cell, map_.mover().size, isGate));
}

bool RouteSmoother::isPlainStep(Cell from, Cell to) const {
    return isStep(map_, from, to) && isPlainCell(to) && !map_.linkBetween(from, to);
}

bool RouteSmoother::isOpen(Cell from, Cell to) const {
    if (!isPlainStep(from, to)) return false;
    const Shape shape = map_.shape();
    if (shape.hasDiagonals() && (from.x == to.x || from.y == to.y)) return true;
    if (shape.hasDiagonals() && map_.rules().diagonal == Diagonal::NoCornerCutting) // Both ways round are then legal.
        return isPlainCell({from.x, to.y}) && isPlainCell({to.x, from.y});
    const auto isOpenBy = [&](Cell side) { return isPlainStep(from, side) && isPlainStep(side, to); };
    if (shape.hasDiagonals()) return isOpenBy({from.x, to.y}) && isOpenBy({to.x, from.y});
    const Cell heading = shape.toAxial(to) - shape.toAxial(from);
    return isOpenBy(ahead(shape, from, turnedBy(shape, heading, 1))) &&
           isOpenBy(ahead(shape, from, turnedBy(shape, heading, -1)));
}

bool RouteSmoother::isOpenLine(Cell from, Cell to) const {
    constexpr int nearby = 4; // Farther on, one that is moving will have gone.
    const DigitalLine line(map_.shape(), from, to);
    for (int step = 1; step <= line.steps(); ++step) {
        const Cell next = line.at(step);
        if (!isOpen(std::exchange(from, next), next)) return false;
        const auto other = occupancy_ ? occupancy_->holderUnder(next, map_.mover().size, slot_) : std::nullopt;
        if (other && (step <= nearby || state_.agents.currentSteps[*other].progress >= 1)) return false;
    }
    return line.steps() > 0;
}

/// The stretch that a line replaces is all of one cost, so the line is never the costlier way.
int RouteSmoother::straighten(AgentExtras& own, const FlowSearch* field, int reach) const {
    if (map_.shape().hasDiagonals() && map_.rules().diagonal == Diagonal::Never) return 0;
    const Cell here = state_.agents.currentSteps[slot_].to;
    RouteCursor cursor(navigator_, here, own.route, field);
    std::array<Cell, longestLine + 1> cells;
    std::array<std::size_t, longestLine + 1> left;
    cells[0] = here;
    int known = 0;
    const auto lookAhead = [&](int count) {
        while (known < std::min(count, reach)) {
            if (!cursor.advance() || !isPlainStep(cells[known], cursor.cell())) {
                reach = known;
                break;
            }
            cells[++known] = cursor.cell();
            left[known] = cursor.left();
        }
        return known;
    };
    // Ever longer lines until one fails, and then a rough bisection. That keeps the work in step with the line's
    // length.
    int good = 1;
    int bad = 0;
    while (bad == 0 ? lookAhead(4 * good) > good : bad - good > 1 + good / 8) {
        const int tried = bad == 0 ? known : (good + bad) / 2;
        (isOpenLine(here, cells[tried]) ? good : bad) = tried;
    }
    if (good == 1) return 0;
    const DigitalLine line(map_.shape(), here, cells[good]);
    own.route.resize(left[good]);
    for (int step = line.steps(); step > 0; --step)
        own.route.push_back(line.at(step));
    own.line = {here, cells[good], line.steps()};
    int saved = -map_.openLength(here, cells[good]);
    for (int step = 0; step < good; ++step)
        saved += map_.openLength(cells[step], cells[step + 1]);
    return saved;
}

} // namespace gridwright
