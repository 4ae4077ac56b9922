// Jump point search, with nothing prepared beyond the scan bitmaps. The cells of a sweep are never queued: their
// scans run at once, and only the jump points that those find are opened.
#include <gridwright/search/common/scan_bitmaps.h>
#include <gridwright/search/engines/cell_policy.h>
#include <gridwright/search/engines/jump_rules.h>

namespace gridwright {
namespace {

class Jps : public CellPolicy<BucketList> {
public:
    explicit Jps(const SearchMap& searched)
        : CellPolicy(searched, BucketList(straightLength / 2)), rules_(searched.rules().diagonal),
          bitmaps_(searched.scanBitmaps()), diagonal_(searched.openDiagonal()),
          jumps_(std::size_t{4} * searched.padded().height + 8) {}

    SearchRanking ranking() const { return frontier.withQueueOrder({.unit = lengthUnit(map)}); }

    template <typename Observer>
    void begin(Cell from, Cell to, Observer observer) {
        openStart(from, to, openDistance(to - from, diagonal_), observer);
        for (const int direction : {North, West, East, South})
            goalPositions_[direction] = bitmaps_->position(direction, to);
    }

    template <typename Observer>
    void expand(Index node, Observer observer) {
        const Cell cell = cellOf(node);
        const Distance g = frontier.g(node);
        const Moves ways =
            frontier.parent(node) == node ? map.moves(node) : rules_.onward(map, node, frontier.arrival(node));
        Jump* end = jumps_.data();
        for (Moves scans = ways & ~rules_.sweeps(); scans != 0;) {
            const int direction = takeFirst(scans);
            end = scan(end, node, 0, direction, bitmaps_->position(direction, cell), observer);
        }
        for (Moves sweeps = ways & rules_.sweeps(); sweeps != 0;)
            end = sweep(end, node, cell, takeFirst(sweeps), observer);

        for (const Jump jump : std::span(jumps_.data(), end)) {
            const Distance nextG = g + jump.lengthAndArrival / 8;
            if (!frontier.improves(jump.target, nextG)) continue;
            const Cell next = cellOf(jump.target);
            const Distance h = openDistance(goal - next, diagonal_);
            observer.open({.cell = next, .parent = cell, .g = nextG, .h = h, .bend = rules_.bend(cell, next)},
                          frontier.isOpen(jump.target));
            frontier.open(jump.target, node, nextG, nextG + h, static_cast<int>(jump.lengthAndArrival % 8));
        }
    }

    void readPathBack(std::vector<Cell>& waypoints) const {
        waypoints.push_back(goal);
        frontier.forEachAncestor(goalIndex,
                                 [&](Index node) { rules_.appendJumpBack(waypoints, cellOf(node), waypoints.back()); });
    }

private:
    struct Jump {
        Index target;
        std::uint32_t lengthAndArrival;
    };

    /// These append to `jumps_` at `end`, and return the new end. A scan writes its stop in any case, and keeps it
    /// unless it is a wall: a branch there would be mispredicted all the time.
    template <typename Observer>
    Jump* scan(Jump* end, Index from, std::uint32_t length, int direction, ScanBitmaps::Position position,
               Observer observer) const {
        // A goal that is behind or on another line is, as an unsigned number, farther than any stop.
        const auto toGoal = static_cast<std::size_t>(goalPositions_[direction] - position);
        const int cells = static_cast<int>(std::min<std::size_t>(bitmaps_->scan(position), toGoal));
        const Index stop = from + cells * map.offset(direction);
        *end = {stop, (length + cells * straightLength) * 8 + direction};
        if constexpr (Observer::watching) {
            const bool wall = map.moves(stop) == 0;
            report(from, wall ? stop - map.offset(direction) : stop, wall, length != 0, observer);
        }
        return end + (map.moves(stop) != 0);
    }

    template <typename Observer>
    Jump* sweep(Jump* end, Index here, Cell cell, int direction, Observer observer) const {
        const Index offset = map.offset(direction);
        const std::uint32_t step = stepLength(direction);
        const auto [first, second] = rules_.branches(direction);
        auto firstPosition = bitmaps_->position(first, cell);
        auto secondPosition = bitmaps_->position(second, cell);
        const auto firstAdvance = bitmaps_->advance(first, steps[direction]);
        const auto secondAdvance = bitmaps_->advance(second, steps[direction]);
        std::uint32_t length = 0;
        do {
            here += offset;
            length += step;
            if (here == goalIndex || (rules_.cutsCorners() && rules_.forced(map, here, direction) != 0)) {
                *end = {here, length * 8 + direction};
                if constexpr (Observer::watching) report(map.indexOf(cell), here, false, false, observer);
                return end + 1;
            }
            end = scan(end, here, length, first, firstPosition += firstAdvance, observer);
            end = scan(end, here, length, second, secondPosition += secondAdvance, observer);
        } while (map.moves(here) & bit(direction));
        if constexpr (Observer::watching) report(map.indexOf(cell), here, true, false, observer);
        return end;
    }

    void report(Index from, Index to, bool wall, bool branch, Recorder recorder) const {
        using enum Trace::Scan::End;
        recorder.scan({cellOf(from), cellOf(to), wall ? Wall : to == goalIndex ? Goal : JumpPoint, branch});
    }

    JumpRules rules_;
    std::shared_ptr<const ScanBitmaps> bitmaps_;
    int diagonal_;
    std::vector<Jump> jumps_; ///< Room for two from each cell of both diagonals through a node.
    std::array<ScanBitmaps::Position, 8> goalPositions_{};
};

} // namespace

std::unique_ptr<Engine> makeJps(const EngineSetup& setup) {
    return makeBestFirst<Jps>(setup.map);
}

} // namespace gridwright
