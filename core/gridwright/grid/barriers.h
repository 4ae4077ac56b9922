// What stands on the sides between cells: thin walls, fences, ledges and one-way doors.
#pragma once

#include <gridwright/grid/grid.h>
#include <gridwright/grid/shape.h>

namespace gridwright {

/// Bars the step `from` to `to`, which share a side.
struct Barrier {
    Cell from;
    Cell to;
    bool oneWay = false; ///< The step back is allowed, and so are sight and shots.
    bool low = false;    ///< Sight and shots pass over it.

    bool operator==(const Barrier&) const = default;
};

/// A map's barriers. Like a `Grid`, it is cheap to copy, and to compare with an earlier copy.
class Barriers {
public:
    bool empty() const { return count_ == 0; }
    std::int64_t count() const { return count_; }

    /// The sides that cannot be crossed from this cell, and those that cannot be seen through. Any cell may be asked.
    Moves barred(Cell cell) const { return barred_.bounds().contains(cell) ? barred_.at(cell) : 0; }
    Moves opaque(Cell cell) const { return opaque_.bounds().contains(cell) ? opaque_.at(cell) : 0; }

    /// In these the two cells must be on the map, and one of the eight `steps` apart. `add` joins the barrier with any
    /// that is there, so two opposite one-way barriers make a low two-way one.
    void add(const Barrier& barrier);
    void remove(Cell a, Cell b);
    std::optional<Barrier> between(Cell a, Cell b) const;

    /// Those whose `from` is in `area`, in reading order. A two-way barrier goes from the earlier of its cells.
    std::vector<Barrier> from(Rect area) const;
    std::vector<Barrier> all() const { return from(barred_.bounds()); }

    /// Rectangles that cover every cell whose sides differ from `earlier`'s. They may reach past the map.
    std::vector<Rect> changesSince(const Barriers& earlier) const;

    bool operator==(const Barriers& other) const { return count_ == other.count_ && changesSince(other).empty(); }

private:
    void cover(Size size);

    /// Each cell holds `Moves`. They grow to cover the barriers, so that a map without any pays nothing.
    Grid barred_{{1, 1}, TerrainId{0}};
    Grid opaque_ = barred_;
    std::int64_t count_ = 0;
};

/// With the largest map and the most links, they still fit in a file that can be opened.
inline constexpr std::int64_t maxBarriers = 5'000'000;

Status checkBarrierCount(std::int64_t count);

/// Refuses a barrier with a cell outside `bounds`, or between cells that share no side.
Status checkBarrier(const Barrier& barrier, Shape shape, Rect bounds);
Status checkBarriers(const Barriers& barriers, Shape shape, Rect bounds);

} // namespace gridwright
