#include <gridwright/io/levels/cover.h>

#include <cmath>

namespace gridwright::levels {
namespace {

/// How far from a side, in cells, something still lies on it.
constexpr double edgeReach = 0.25 + 1e-3;

/// Shapes are moved by this, so that no outline runs exactly through a centre. A box then holds the centres on its top
/// and its left, and not those on its bottom and its right.
constexpr Vec2 tieBreak{-2e-5, -0.7e-5};

/// The parallel lines on which one kind of step lies.
struct StepLines {
    Cell step;
    Cell across;      ///< From one line to the next.
    double slant = 0; ///< How far along the lines a side between cells moves from one to the next.

    /// How many of `step` and of `across` lead to the point.
    Vec2 measure(Vec2 point) const {
        const double area = step.x * across.y - step.y * across.x;
        return Vec2{point.x * across.y - point.y * across.x, point.y * step.x - point.x * step.y} / area;
    }
    Cell cellAt(int along, int line) const { return step * along + across * line; }
};

constexpr std::array<StepLines, 2> squareSteps{{{{1, 0}, {0, 1}}, {{0, 1}, {1, 0}}}};
constexpr std::array<StepLines, 2> squareDiagonals{{{{1, 1}, {0, 1}}, {{1, -1}, {0, 1}}}};
constexpr std::array<StepLines, 3> hexagonSteps{
    {{{1, 0}, {0, 1}, -0.5}, {{0, 1}, {1, 0}, -0.5}, {{1, -1}, {0, 1}, 0.5}}};

/// Where the outline meets one of the lines.
struct Meeting {
    int line;
    double along;
    bool parallel; ///< To the sides that the line crosses.

    std::pair<int, int> step() const { return {line, static_cast<int>(std::floor(along))}; }
};

class Coverer {
public:
    Coverer(Points points, bool filled, Rect clip) : points_(std::move(points)), clip_(clip.grown(1)) {
        for (Vec2& point : points_)
            point = point + tieBreak;
        if (filled) points_.push_back(points_.front());
        cover_.isLine = !filled;
    }

    Cover cover(bool hexagons) {
        if (!cover_.isLine) fill();
        const std::size_t filledRuns = inside_.size();
        for (const StepLines& lines : hexagons ? std::span<const StepLines>(hexagonSteps) : squareSteps)
            closeSteps(lines);
        const bool thin = cover_.isLine || !cover_.crossings.empty() || !cover_.sides.empty();
        addSpecks(filledRuns == 0 && !thin);
        if (!hexagons)
            for (const StepLines& lines : squareDiagonals)
                findDiagonals(lines, thin);
        cover_.runs.insert(cover_.runs.end(), inside_.begin(), inside_.end());
        return std::move(cover_);
    }

private:
    /// In order, and clamped to just outside the clip.
    std::vector<Meeting> meetingsWith(const StepLines& lines) const {
        const auto at = [&](int x, int y) { return lines.measure(toVec2({x, y})); };
        const Box reach = Box::around({at(clip_.x, clip_.y), at(clip_.right(), clip_.y), at(clip_.x, clip_.bottom()),
                                       at(clip_.right(), clip_.bottom())});
        const Vec2 end = reach.origin + reach.size;
        std::vector<Meeting> meetings;
        for (std::size_t i = 1; i < points_.size(); ++i) {
            Vec2 from = lines.measure(points_[i - 1]);
            Vec2 to = lines.measure(points_[i]);
            if (from.y > to.y) std::swap(from, to);
            const Vec2 run = to - from;
            const bool parallel = std::abs(run.x - lines.slant * run.y) <= 0.3 * run.y;
            const auto firstFrom = [&](double y) {
                return static_cast<int>(std::ceil(std::clamp(y, reach.origin.y, end.y)));
            };
            for (int line = firstFrom(from.y), last = firstFrom(to.y); line < last; ++line) {
                const double along = from.x + run.x * ((line - from.y) / run.y);
                meetings.push_back({line, std::clamp(along, reach.origin.x - 0.5, end.x + 0.5), parallel});
            }
        }
        std::ranges::sort(meetings, {}, [](const Meeting& meeting) { return std::pair(meeting.line, meeting.along); });
        return meetings;
    }

    void fill() {
        const std::vector<Meeting> meetings = meetingsWith(squareSteps[0]);
        for (std::size_t i = 1; i < meetings.size(); i += 2) {
            const int first = static_cast<int>(std::ceil(meetings[i - 1].along));
            const int end = static_cast<int>(std::ceil(meetings[i].along));
            if (first < end) inside_.push_back({{first, meetings[i].line}, end - first});
        }
    }

    bool holds(Cell cell) const {
        const auto after = std::ranges::upper_bound(inside_, std::pair(cell.y, cell.x), {}, [](const Cover::Run& run) {
            return std::pair(run.first.y, run.first.x);
        });
        if (after == inside_.begin()) return false;
        const Cover::Run& run = *std::prev(after);
        return run.first.y == cell.y && cell.x < run.first.x + run.length;
    }

    /// Calls `visit` with each step between two cells that it does not hold, and the meetings on that step.
    template <typename Visit>
    void forEachCrossedStep(const StepLines& lines, const std::vector<Meeting>& meetings, Visit visit) const {
        for (auto first = meetings.begin(); first != meetings.end();) {
            const auto [line, along] = first->step();
            const std::span on(first,
                               std::ranges::upper_bound(first, meetings.end(), first->step(), {}, &Meeting::step));
            first += std::ssize(on);
            Cover::Step step{lines.cellAt(along, line), lines.cellAt(along + 1, line)};
            if (holds(step.from) || holds(step.to)) continue;
            if (on.front().along + on.back().along > 2 * along + 1 - 1e-3) std::swap(step.from, step.to);
            visit(step, on);
        }
    }

    void closeSteps(const StepLines& lines) {
        const std::vector<Meeting> meetings = meetingsWith(lines);
        forEachCrossedStep(lines, meetings, [&](Cover::Step step, std::span<const Meeting> on) {
            const bool onEdge = std::ranges::all_of(on, [&](const Meeting& meeting) {
                return std::abs(meeting.along - std::floor(meeting.along) - 0.5) <= edgeReach &&
                       (meeting.parallel || !cover_.isLine);
            });
            // The tip of a thick shape is no reason to block a cell more.
            const auto isTipFrom = [&](int side) {
                const auto [line, along] = on.front().step();
                const auto holdsBeside = [&](int way) {
                    return holds(step.from + lines.across * way) || holds(step.to + lines.across * way);
                };
                return holdsBeside(side) && !holdsBeside(-side) &&
                       !std::ranges::binary_search(meetings, std::pair(line - side, along), {}, &Meeting::step);
            };
            if (onEdge || isTipFrom(1) || isTipFrom(-1))
                cover_.sides.push_back(step);
            else if (cover_.isLine)
                cover_.runs.push_back({step.from});
            else
                cover_.crossings.push_back(step);
        });
    }

    void findDiagonals(const StepLines& lines, bool thin) {
        forEachCrossedStep(lines, meetingsWith(lines), [&](Cover::Step step, std::span<const Meeting>) {
            // Whether a step may cut the corner of a thick shape is for the map's rules to say.
            if (thin || (holds({step.from.x, step.to.y}) && holds({step.to.x, step.from.y})))
                cover_.diagonals.push_back(step);
        });
    }

    /// A line covers the cells in whose middles it ends or turns. A shape that is too small to cover more covers the
    /// cell in whose middle it stands.
    void addSpecks(bool coversNothing) {
        if (!cover_.isLine && !coversNothing) return;
        for (const Vec2 point : cover_.isLine ? points_ : Points{Box::around(points_).centre()}) {
            const Vec2 centre{std::round(point.x), std::round(point.y)};
            const bool inMiddle =
                std::max(std::abs(point.x - centre.x), std::abs(point.y - centre.y)) < 0.5 - edgeReach;
            if (inMiddle && std::abs(centre.x) + std::abs(centre.y) < maxSourceCoordinate)
                cover_.runs.push_back({{static_cast<int>(centre.x), static_cast<int>(centre.y)}});
        }
    }

    Points points_; ///< A filled shape's first is also its last.
    Rect clip_;
    std::vector<Cover::Run> inside_; ///< The cells whose centres it holds, in reading order.
    Cover cover_;
};

} // namespace

std::int64_t Cover::weight() const {
    constexpr std::int64_t overhead = 16;
    std::int64_t cells =
        overhead * (std::ssize(runs) + std::ssize(crossings) + std::ssize(sides) + std::ssize(diagonals));
    for (const Run& run : runs)
        cells += run.length;
    return cells;
}

Cover coverOf(Points points, bool filled, bool hexagons, Rect clip) {
    return points.empty() ? Cover() : Coverer(std::move(points), filled, clip).cover(hexagons);
}

} // namespace gridwright::levels
