// Jump point search, with nothing prepared beyond the stop planes. The cells of a sweep are never queued: their
// scans run at once, and only the jump points that those find are opened.
#include <gridwright/search/engines/cell_policy.h>
#include <gridwright/search/engines/jump_rules.h>
#include <gridwright/search/engines/stop_planes.h>

namespace gridwright {
namespace {

class Jps : public CellPolicy<BucketList> {
public:
    explicit Jps(const SearchMap& searched)
        : CellPolicy(searched, BucketList(straightLength / 2)), rules_(searched.rules().diagonal),
          planes_(searched.stopPlanes()), diagonal_(searched.openDiagonal()) {}

    double scale() const { return uniformScale(map); }

    template <typename Observer>
    void begin(Cell from, Cell to, Observer observer) {
        seed(from, to, openDistance(to - from, diagonal_), observer);
        for (const int direction : {North, West, East, South})
            goalPositions_[direction] = planes_->position(direction, to);
    }

    template <typename Observer>
    void expand(Index node, Observer observer) {
        const Point point{node, cellOf(node), frontier.g(node)};
        const Moves ways =
            frontier.parent(node) == node ? map.moves(node) : rules_.onward(map, node, frontier.arrival(node));
        for (Moves scans = ways & ~rules_.sweeps(); scans != 0;) {
            const int direction = takeFirst(scans);
            scan(node, point, direction, planes_->position(direction, point.cell), observer);
        }
        for (Moves sweeps = ways & rules_.sweeps(); sweeps != 0;)
            sweep(point, takeFirst(sweeps), observer);
    }

    void readPathBack(std::vector<Cell>& waypoints) const {
        waypoints.push_back(goal);
        frontier.forEachAncestor(goalIndex,
                                 [&](Index node) { rules_.appendJumpBack(waypoints, cellOf(node), waypoints.back()); });
    }

private:
    struct Point {
        Index index;
        Cell cell;
        Distance g;
    };

    template <typename Observer>
    void reach(Index parent, const Point& point, int direction, Observer observer) {
        if (!frontier.improves(point.index, point.g)) return;
        const Distance h = openDistance(goal - point.cell, diagonal_);
        if constexpr (Observer::watching)
            observer.open(point.cell, cellOf(parent), point.g, h, frontier.isOpen(point.index));
        frontier.open(point.index, parent, point.g, point.g + h, direction);
    }

    template <typename Observer>
    void scan(Index parent, const Point& from, int direction, StopPlanes::Position position, Observer observer) {
        // A goal that is behind or on another line is, as an unsigned number, farther than any stop.
        const auto toGoal = static_cast<std::size_t>(goalPositions_[direction] - position);
        const int cells = static_cast<int>(std::min<std::size_t>(planes_->scan(position), toGoal));
        const Index end = from.index + cells * map.offset(direction);
        if (map.moves(end) != 0)
            reach(parent, {end, from.cell + steps[direction] * cells, from.g + cells * straightLength}, direction,
                  observer);
    }

    template <typename Observer>
    void sweep(Point point, int direction, Observer observer) {
        const Index parent = point.index;
        const Cell step = steps[direction];
        const int length = stepLength(direction);
        const auto [first, second] = rules_.branches(direction);
        auto firstPosition = planes_->position(first, point.cell);
        auto secondPosition = planes_->position(second, point.cell);
        const auto firstAdvance = planes_->advance(first, step);
        const auto secondAdvance = planes_->advance(second, step);
        do {
            point = {point.index + map.offset(direction), point.cell + step, point.g + length};
            if (point.index == goalIndex || (rules_.cutsCorners() && rules_.forced(map, point.index, direction) != 0))
                return reach(parent, point, direction, observer);
            scan(parent, point, first, firstPosition += firstAdvance, observer);
            scan(parent, point, second, secondPosition += secondAdvance, observer);
        } while (map.moves(point.index) & bit(direction));
    }

    JumpRules rules_;
    std::shared_ptr<const StopPlanes> planes_;
    int diagonal_;
    std::array<StopPlanes::Position, 8> goalPositions_{};
};

} // namespace

std::unique_ptr<Engine> makeJps(const SearchMap& map) {
    return makeBestFirst<Jps>(map);
}

} // namespace gridwright
