#include <gridwright/chart/layout/arrow_router.h>

#include <gridwright/chart/layout/chart_layout.h>

#include <array>
#include <cmath>
#include <limits>
#include <queue>
#include <utility>

namespace gridwright {
namespace {

// `lineFlag` and `frameFlag` are shifted left by the axis: 0 for horizontal, and 1 for vertical.
constexpr std::uint8_t lineFlag = 1;
constexpr std::uint8_t frameFlag = 4;
constexpr std::uint8_t solidFlag = 16;
constexpr std::uint8_t nearFlag = 32;
constexpr std::uint8_t labelFlag = 64;
constexpr std::uint8_t triedFlag = 128; ///< Beside a route that left no room for its label.

constexpr int straightCost = 10;
constexpr int bendCost = 40;
constexpr int clearance = 3; ///< Between a label and its arrow.
constexpr int marginCells = 16;
constexpr int portReach = 80;
constexpr double maxCells = 2e6;
constexpr int totalBudget = 8'000'000;
constexpr std::array<ChartPoint, 4> directions{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// How far outside a box a point is; zero on the border, and negative inside.
int distanceOutside(ChartPoint point, ChartRect box) {
    const int across = std::max(box.x - point.x, point.x - box.right());
    const int down = std::max(box.y - point.y, point.y - box.bottom());
    return across > 0 && down > 0 ? across + down : std::max(across, down);
}

/// A port is where an arrow meets a box. This is the cost of one at `point`, moving along `axis`: least in the middle.
/// Nothing at a corner.
std::optional<int> portCost(ChartPoint point, ChartRect box, int axis) {
    const int length = axis == 0 ? box.height : box.width;
    const int offset = std::abs(2 * (axis == 0 ? point.y - box.y : point.x - box.x) - length);
    if (offset >= length) return std::nullopt;
    return 16 * offset / length + (length - offset <= 2 ? 20 : 0); // Corners are drawn round.
}

ChartPoint borderToward(ChartRect box, ChartPoint toward) {
    const ChartPoint centre = box.centre();
    const double across = toward.x - centre.x;
    const double down = toward.y - centre.y;
    const double scale = std::max({2 * std::abs(across) / box.width, 2 * std::abs(down) / box.height, 1e-9});
    return {centre.x + static_cast<int>(across / scale), centre.y + static_cast<int>(down / scale)};
}

} // namespace

/// A* from the border of one box to that of the other, in grid units.
struct ArrowRouter::Search {
    ArrowRouter& grid;
    ChartRect from;
    ChartRect to;
    int heuristicWeight; ///< The estimated cost of each step that remains.
    bool loop = from == to;
    int fromSide = !loop && from.contains(to) ? -1 : 1; ///< The sign of distanceOutside all along the route.
    int toSide = !loop && to.contains(from) ? -1 : 1;

    std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> open;

    void reach(ChartPoint point, int axis, int cost, int previous) {
        const int node = 2 * grid.cellAt(point) + axis;
        Visit& visit = grid.visits_[node];
        if (visit.search == grid.searchStamp_ && visit.cost <= cost) return;
        visit = {cost, previous, grid.searchStamp_};
        open.emplace(cost + heuristicWeight * std::abs(distanceOutside(point, to)), node);
    }

    void start() {
        const auto leave = [&](ChartPoint port, int axis) {
            const bool taken = (grid.flags_[grid.cellAt(port)] & (lineFlag << axis)) != 0;
            if (const auto cost = portCost(port, from, axis)) reach(port, axis, *cost + (taken ? 300 : 0), -1);
        };
        // Of a very long side, only the stretch that is nearest to the goal is worth trying.
        const ChartPoint near{std::clamp(to.centre().x, from.x, from.right()),
                              std::clamp(to.centre().y, from.y, from.bottom())};
        for (int y = std::max(from.y, near.y - portReach); y <= std::min(from.bottom(), near.y + portReach); ++y)
            for (const int x : {from.right(), from.x})
                leave({x, y}, 0);
        // A loop leaves by a side, and comes back by the top or the bottom.
        for (int x = std::max(from.x, near.x - portReach); x <= std::min(from.right(), near.x + portReach) && !loop;
             ++x)
            for (const int y : {from.bottom(), from.y})
                leave({x, y}, 1);
    }

    /// The node at which the route meets `to`, or -1.
    int run(int budget) {
        ++grid.searchStamp_;
        start();
        for (; !open.empty() && budget > 0; --budget, ++grid.expanded_) {
            const int node = open.top().second;
            open.pop();
            Visit& visit = grid.visits_[node];
            if (visit.cost < 0) continue;
            const int cost = std::exchange(visit.cost, -1);
            const ChartPoint here{node / 2 % grid.columns_, node / 2 / grid.columns_};
            if (visit.previous >= 0 && distanceOutside(here, to) == 0) return node;
            for (int direction = 0; direction < 4; ++direction) {
                const int axis = direction % 2;
                const ChartPoint next{here.x + directions[direction].x, here.y + directions[direction].y};
                if (next.x < 2 || next.y < 2 || next.x >= grid.columns_ - 2 || next.y >= grid.rows_ - 2) continue;
                const bool bends = axis != node % 2;
                if (bends && visit.previous < 0) continue;
                const int total = cost + (bends ? bendCost : 0);
                const int remaining = distanceOutside(next, to) * toSide;
                if (remaining > 0 && distanceOutside(next, from) * fromSide > 0) {
                    reach(next, axis, total + grid.stepCost(grid.cellAt(next), axis), node);
                } else if (const auto entryCost = portCost(next, to, axis);
                           remaining == 0 && entryCost && (!loop || axis == 1)) {
                    // An arrowhead needs a straight run, and a port of its own.
                    const bool taken = (grid.flags_[grid.cellAt(next)] & (lineFlag << axis)) != 0;
                    reach(next, axis, total + *entryCost + (bends ? 60 : 0) + (taken ? 300 : 0), node);
                }
            }
        }
        return -1;
    }
};

ArrowRouter::ArrowRouter(ChartRect extent, int arrows)
    : pitch_(chartGridPitch *
             (1 + static_cast<int>(std::sqrt((extent.width + 320.0) * (extent.height + 320.0) / maxCells) /
                                   chartGridPitch))),
      origin_{(extent.x / pitch_ - marginCells) * pitch_, (extent.y / pitch_ - marginCells) * pitch_},
      columns_(extent.width / pitch_ + 2 * marginCells + 2), rows_(extent.height / pitch_ + 2 * marginCells + 2),
      budget_(std::clamp(totalBudget / std::max(arrows, 1), 200, 200'000)),
      flags_(static_cast<std::size_t>(columns_) * rows_), visits_(2 * flags_.size()) {}

ChartRect ArrowRouter::toGrid(ChartRect box) const {
    const int left = std::clamp((box.x - origin_.x) / pitch_, 0, columns_ - 1);
    const int top = std::clamp((box.y - origin_.y) / pitch_, 0, rows_ - 1);
    return {left, top, std::clamp((box.right() - origin_.x + pitch_ - 1) / pitch_, left, columns_ - 1) - left,
            std::clamp((box.bottom() - origin_.y + pitch_ - 1) / pitch_, top, rows_ - 1) - top};
}

void ArrowRouter::mark(ChartRect points, std::uint8_t flag) {
    for (int y = points.y; y <= points.bottom(); ++y)
        for (int x = points.x; x <= points.right(); ++x)
            flags_[cellAt({x, y})] |= flag;
}

void ArrowRouter::addObstacle(ChartRect box) {
    mark(toGrid(box), solidFlag);
    mark(toGrid(box.grown(pitch_)), nearFlag);
}

void ArrowRouter::addFrame(ChartRect box) {
    const ChartRect points = toGrid(box);
    for (const int y : {points.y, points.bottom()})
        mark({points.x, y, points.width, 0}, frameFlag);
    for (const int x : {points.x, points.right()})
        mark({x, points.y, 0, points.height}, frameFlag << 1);
}

int ArrowRouter::stepCost(int cell, int axis) const {
    const int here = flags_[cell];
    const int aside = axis == 0 ? columns_ : 1;
    const int beside = flags_[cell - aside] | flags_[cell + aside];
    const auto penalty = [](int flags, int flag, int amount) { return (flags & flag) != 0 ? amount : 0; };
    constexpr int drawn = lineFlag | frameFlag;
    return straightCost + penalty(here, solidFlag, 400) + penalty(here, labelFlag, 120) + penalty(here, nearFlag, 10) +
           penalty(here, triedFlag, 30) + penalty(here, drawn << axis, 100) +
           penalty(here, lineFlag << (1 - axis), 30) + penalty(here, frameFlag << (1 - axis), 160) +
           penalty(beside, drawn << axis, 6) +
           penalty(flags_[cell - 2 * aside] | flags_[cell + 2 * aside], lineFlag << axis, 3);
}

std::vector<int> ArrowRouter::search(ChartRect from, ChartRect to) {
    int node = Search{*this, toGrid(from), toGrid(to), straightCost + 1}.run(budget_ / 8);
    // Proving a long route the best would visit much of the grid, so it settles for a good one.
    if (node < 0) node = Search{*this, toGrid(from), toGrid(to), 4 * straightCost}.run(budget_);
    std::vector<int> nodes;
    for (; node >= 0; node = visits_[node].previous)
        nodes.push_back(node);
    return nodes;
}

std::vector<ChartPoint> ArrowRouter::corners(const std::vector<int>& nodes, ChartRect from, ChartRect to) const {
    if (nodes.empty()) return straightRoute(from, to);
    std::vector<ChartPoint> points;
    int axis = -1;
    for (const int node : nodes)
        if (std::exchange(axis, node % 2) != node % 2 || node == nodes.back())
            points.push_back({origin_.x + node / 2 % columns_ * pitch_, origin_.y + node / 2 / columns_ * pitch_});
    std::ranges::reverse(points);
    // A box that is off the grid ends a little short of its grid line.
    const auto touch = [](ChartPoint& point, ChartRect box, int along) {
        if (along == 0)
            point.x = std::clamp(point.x, box.x, box.right());
        else
            point.y = std::clamp(point.y, box.y, box.bottom());
    };
    touch(points.front(), from, axis);
    touch(points.back(), to, nodes.front() % 2);
    return points;
}

void ArrowRouter::markLine(const std::vector<int>& nodes) {
    for (const int node : nodes)
        flags_[node / 2] |= lineFlag << (node % 2);
}

ArrowRouter::Route ArrowRouter::connectThrough(ChartRect from, ChartPoint bend, ChartRect to, ChartRect label) {
    // Both halves end on a small box round the bend, whose only ports are the middles of its sides.
    const ChartRect cell = toGrid({bend.x, bend.y, 0, 0});
    const ChartRect bendBox = ChartRect{origin_.x + cell.x * pitch_, origin_.y + cell.y * pitch_, 0, 0}.grown(pitch_);
    const ChartRect room = bendBox.grown(pitch_);
    if ((flags_[cellAt({cell.x, cell.y})] & nearFlag) != 0) return connect(from, to, label);
    for (const ChartRect end : {from, to})
        if (room.overlaps(end) && !end.contains(room)) return connect(from, to, label);

    const auto half = [&](ChartRect start, ChartRect end) {
        const std::vector<int> nodes = search(start, end);
        markLine(nodes);
        return corners(nodes, start, end);
    };
    std::vector<ChartPoint> points = half(from, bendBox);
    points.push_back(bendBox.centre());
    std::ranges::copy(half(bendBox, to), std::back_inserter(points));
    Route route = withLabel(std::move(points), label);
    if (label.width > 0) mark(toGrid(route.label.grown(-clearance)), labelFlag);
    return route;
}

ArrowRouter::Route ArrowRouter::connect(ChartRect from, ChartRect to, ChartRect label) {
    // Tries other routes to find room for the label, but only while there is budget to spare.
    const int attempts = expanded_ > totalBudget / 8 ? 1 : std::clamp(budget_ / 5000, 1, 4);
    constexpr int lane = 3;

    Route best;
    std::vector<int> bestNodes;
    std::vector<int> tried;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        const std::vector<int> nodes = search(from, to);
        std::vector<std::uint8_t> before(nodes.size());
        std::ranges::transform(nodes, before.begin(), [this](int node) { return flags_[node / 2]; });
        markLine(nodes);
        Route route = withLabel(corners(nodes, from, to), label);
        for (std::size_t i = 0; i < nodes.size(); ++i)
            flags_[nodes[i] / 2] = before[i];
        if (attempt == 0 || (!nodes.empty() && route.overlapCost < best.overlapCost)) {
            best = std::move(route);
            bestNodes = nodes;
        }
        if (best.overlapCost == 0 || nodes.empty() || attempt + 1 == attempts) break;
        for (const int node : nodes)
            for (int aside = -lane; aside <= lane; ++aside) {
                tried.push_back(std::clamp(node / 2 + aside * (node % 2 == 0 ? columns_ : 1), 0, columns_ * rows_ - 1));
                flags_[tried.back()] |= triedFlag;
            }
    }
    for (const int cell : tried)
        flags_[cell] &= ~triedFlag;
    markLine(bestNodes);
    if (label.width > 0) mark(toGrid(best.label.grown(-clearance)), labelFlag);
    return best;
}

int ArrowRouter::overlapCost(ChartRect box) const {
    // Two labels that touch would read as one, so a label's margin counts too.
    const ChartRect covered = toGrid(box.grown(1 - pitch_).united({box.centre().x, box.centre().y, 0, 0}));
    const ChartRect margin = toGrid(box.grown(clearance));
    int total = 0;
    for (int y = margin.y; y <= margin.bottom(); ++y)
        for (int x = margin.x; x <= margin.right(); ++x) {
            const int flags = flags_[cellAt({x, y})] & ~(nearFlag | triedFlag);
            if (flags != 0 && covered.contains({x, y, 0, 0}))
                total += (flags & (solidFlag | labelFlag)) != 0 ? 400 : 60;
            else if ((flags & labelFlag) != 0)
                total += 10;
        }
    return total;
}

ArrowRouter::Route ArrowRouter::withLabel(std::vector<ChartPoint> route, ChartRect size) const {
    if (size.width == 0) return {route, {route[0].x, route[0].y, 0, 0}};
    constexpr int furthest = 1200;
    const auto lengthOf = [&](std::size_t i) {
        return std::abs(route[i].x - route[i - 1].x) + std::abs(route[i].y - route[i - 1].y);
    };
    int length = 0;
    for (std::size_t i = 1; i < route.size(); ++i)
        length += lengthOf(i);
    const int ideal = std::min(length / 2, 150); // On a long arrow, a label is looked for near the source.

    ChartRect best{route[0].x, route[0].y, size.width, size.height};
    int lowest = std::numeric_limits<int>::max();
    const auto consider = [&](int x, int y, int cost) {
        if (cost >= lowest) return;
        const ChartRect box{x, y, size.width, size.height};
        cost += overlapCost(box);
        if (cost < lowest) best = box;
        lowest = std::min(lowest, cost);
    };
    int travelled = 0;
    for (std::size_t i = 1; i < route.size(); travelled += lengthOf(i++))
        for (int along = 5; along < lengthOf(i) && travelled + along < furthest; along += 5) {
            const double share = 1.0 * along / lengthOf(i);
            const int x = route[i - 1].x + static_cast<int>(share * (route[i].x - route[i - 1].x));
            const int y = route[i - 1].y + static_cast<int>(share * (route[i].y - route[i - 1].y));
            const int cost = std::abs(travelled + along - ideal) / 4;
            if (route[i].y == route[i - 1].y) {
                consider(x - size.width / 2, y - size.height - clearance, cost);
                consider(x - size.width / 2, y + clearance, cost + 1);
            } else {
                consider(x + 2 * clearance, y - size.height / 2, cost);
                consider(x - size.width - 2 * clearance, y - size.height / 2, cost + 1);
            }
            consider(x - size.width / 2, y - size.height / 2, cost + 20);
        }
    return {std::move(route), best, overlapCost(best)};
}

std::vector<ChartPoint> straightRoute(ChartRect from, ChartRect to) {
    if (from == to) {
        const int x = from.right();
        return {
            {x, from.y + 10}, {x + 20, from.y + 10}, {x + 20, from.y - 20}, {x - 10, from.y - 20}, {x - 10, from.y}};
    }
    if (from.contains(to)) return {{from.x, to.centre().y}, {to.x, to.centre().y}};
    if (to.contains(from)) return {{from.right(), from.centre().y}, {to.right(), from.centre().y}};
    return {borderToward(from, to.centre()), borderToward(to, from.centre())};
}

} // namespace gridwright
