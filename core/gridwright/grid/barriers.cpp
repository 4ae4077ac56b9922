#include <gridwright/grid/barriers.h>

#include <gridwright/base/text.h>
#include <gridwright/grid/painting.h>

namespace gridwright {
namespace {

void setSide(Grid& sides, Cell cell, Cell beyond, bool on) {
    const Moves side = bit(directionOf(beyond - cell));
    const auto changed = static_cast<TerrainId>(on ? sides.at(cell) | side : sides.at(cell) & ~side);
    sides.writeRow(cell, {&changed, 1});
}

} // namespace

void Barriers::add(const Barrier& barrier) {
    const auto [from, to, oneWay, low] = barrier;
    cover({std::max(from.x, to.x) + 1, std::max(from.y, to.y) + 1});
    count_ += !between(from, to);
    setSide(barred_, from, to, true);
    if (oneWay) return;
    setSide(barred_, to, from, true);
    if (low) return;
    setSide(opaque_, from, to, true);
    setSide(opaque_, to, from, true);
}

void Barriers::remove(Cell a, Cell b) {
    if (!between(a, b)) return;
    --count_;
    for (Grid* sides : {&barred_, &opaque_}) {
        setSide(*sides, a, b, false);
        setSide(*sides, b, a, false);
    }
}

std::optional<Barrier> Barriers::between(Cell a, Cell b) const {
    if (directionOf(b - a) < East) std::swap(a, b);
    const int direction = directionOf(b - a);
    const bool forth = (barred(a) & bit(direction)) != 0;
    const bool back = (barred(b) & bit(opposite(direction))) != 0;
    if (forth && back) return Barrier{a, b, false, (opaque(a) & bit(direction)) == 0};
    if (forth || back) return forth ? Barrier{a, b, true} : Barrier{b, a, true};
    return std::nullopt;
}

std::vector<Barrier> Barriers::from(Rect area) const {
    std::vector<Barrier> found;
    area = area.intersected(barred_.bounds());
    for (int y = area.y; y < area.bottom(); ++y)
        for (Cell cell{area.x, y}; cell.x < area.right();)
            for (Moves sides : barred_.run(cell, area.right() - cell.x)) {
                while (sides != 0)
                    if (const auto barrier = between(cell, cell + steps[takeFirst(sides)]); barrier->from == cell)
                        found.push_back(*barrier);
                ++cell.x;
            }
    return found;
}

std::vector<Rect> Barriers::changesSince(const Barriers& earlier) const {
    if (barred_.size() != earlier.barred_.size()) {
        Barriers now = *this;
        Barriers then = earlier;
        now.cover(then.barred_.size());
        then.cover(now.barred_.size());
        return now.changesSince(then);
    }
    std::vector<Rect> changes;
    const auto inReadingOrder = [](Rect a, Rect b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); };
    std::ranges::set_union(barred_.changesSince(earlier.barred_), opaque_.changesSince(earlier.opaque_),
                           std::back_inserter(changes), inReadingOrder);
    return changes;
}

/// The sides double, so that adding barriers row by row takes linear time.
void Barriers::cover(Size size) {
    if (size.width <= barred_.size().width && size.height <= barred_.size().height) return;
    const auto doubled = [](int needed, int present) {
        return static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max({needed, present, Grid::chunkSide}))));
    };
    size = {doubled(size.width, barred_.size().width), doubled(size.height, barred_.size().height)};
    barred_ = cropped(barred_, Rect::at({}, size), 0);
    opaque_ = cropped(opaque_, Rect::at({}, size), 0);
}

Status checkBarrier(const Barrier& barrier, Shape shape, Rect bounds) {
    const auto refuse = [&](const std::string& fault) {
        return Error{concat("the barrier from ", toString(barrier.from), " to ", toString(barrier.to), ' ', fault)};
    };
    if (!bounds.contains(barrier.from) || !bounds.contains(barrier.to))
        return refuse(concat("is outside the ", toString(bounds.size()), " map"));
    if (!shape.shareSide(barrier.from, barrier.to))
        return refuse("is between cells that are not neighbours: they must share a side");
    return {};
}

Status checkBarrierCount(std::int64_t count) {
    if (count > maxBarriers) return Error{concat("a map has at most ", maxBarriers, " barriers, not ", count)};
    return {};
}

Status checkBarriers(const Barriers& barriers, Shape shape, Rect bounds) {
    if (auto checked = checkBarrierCount(barriers.count()); !checked) return checked;
    for (const Barrier& barrier : barriers.all())
        if (auto checked = checkBarrier(barrier, shape, bounds); !checked) return checked;
    return {};
}

} // namespace gridwright
