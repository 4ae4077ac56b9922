#include <gridwright/search/lines.h>

#include <gridwright/base/text.h>

namespace gridwright {
namespace {

std::optional<double> linkOrLineCost(const SearchMap& map, Cell from, Cell to) {
    const LinkEnd* link = map.linkBetween(from, to);
    return link ? link->cost : lineCost(map, from, to);
}

template <typename IsLink>
std::vector<Cell> turnsAmong(const std::vector<Cell>& waypoints, Shape shape, IsLink isLink) {
    std::vector<Cell> turns;
    for (const Cell cell : waypoints) {
        if (turns.size() >= 2) {
            const Cell first = turns[turns.size() - 2];
            const Cell middle = turns.back();
            const Cell before = shape.toAxial(middle) - shape.toAxial(first);
            const Cell after = shape.toAxial(cell) - shape.toAxial(middle);
            if (before.x * after.y == before.y * after.x && directionOf(before) == directionOf(after) &&
                !isLink(first, middle) && !isLink(middle, cell) && !isLink(first, cell))
                turns.pop_back();
        }
        turns.push_back(cell);
    }
    return turns;
}

} // namespace

double costOfLines(const SearchMap& map, std::span<const Cell> corners) {
    double cost = 0;
    for (std::size_t i = 1; i < corners.size(); ++i)
        cost += *linkOrLineCost(map, corners[i - 1], corners[i]);
    return cost;
}

std::vector<Cell> turnsOf(const std::vector<Cell>& waypoints, const SearchMap& map) {
    return turnsAmong(waypoints, map.shape(), [&](Cell from, Cell to) { return map.linkBetween(from, to) != nullptr; });
}

std::vector<Cell> turnsOf(const std::vector<Cell>& waypoints) {
    return turnsAmong(waypoints, {}, [](Cell /*from*/, Cell /*to*/) { return false; });
}

Result<double> judgePath(const SearchMap& map, const std::vector<Cell>& waypoints, Cell start, Cell goal) {
    if (waypoints.empty()) return Error{"it has no path"};
    if (waypoints.front() != start || waypoints.back() != goal)
        return Error{
            concat("its path is for another query: ", toString(waypoints.front()), " to ", toString(waypoints.back()))};
    double total = 0;
    Cell from = start;
    for (const Cell to : waypoints) {
        const bool barred = map.shape().hasDiagonals() && map.rules().diagonal == Diagonal::Never && from.x != to.x &&
                            from.y != to.y && !map.linkBetween(from, to);
        const auto cost = map.isFree(to) && !barred ? linkOrLineCost(map, from, to) : std::nullopt;
        if (!cost) return Error{concat("its move from ", toString(from), " to ", toString(to), " is not legal here")};
        total += *cost;
        from = to;
    }
    return total;
}

std::vector<Cell> smoothed(const SearchMap& map, const std::vector<Cell>& waypoints) {
    std::vector<Cell> taut;
    std::vector<double> costs; // From the start.
    // Trying every cell of a long line would take quadratic time.
    for (const Cell cell : turnsOf(waypoints, map)) {
        double cost = taut.empty() ? 0 : costs.back() + *linkOrLineCost(map, taut.back(), cell);
        while (taut.size() >= 2) {
            const std::size_t anchor = taut.size() - 2;
            const auto direct = linkOrLineCost(map, taut[anchor], cell);
            if (!direct || taut[anchor] == cell || costs[anchor] + *direct > cost + 1e-9) break;
            cost = costs[anchor] + *direct;
            taut.pop_back();
            costs.pop_back();
        }
        taut.push_back(cell);
        costs.push_back(cost);
    }
    return taut;
}

} // namespace gridwright
