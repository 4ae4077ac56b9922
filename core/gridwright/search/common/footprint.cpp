// What a wide mover has under its whole body, where that is more than the cells of a plain square.
#include <gridwright/search/common/line_walk.h>

namespace gridwright {
namespace {

/// Sides are named by their steps in axial coordinates here, so that they mean the same for every cell of a body.
struct Underfoot {
    std::uint8_t rank = SearchMap::blockedRank;
    std::uint8_t barred = 0;

    void add(Underfoot other) {
        rank = std::max(rank, other.rank);
        barred |= other.barred;
    }
};

int axialDirection(Shape shape, Cell cell, int direction) {
    return directionOf(shape.toAxial(cell + steps[direction]) - shape.toAxial(cell));
}

} // namespace

std::vector<Cell> footprintOf(Shape shape, Cell cell, int size) {
    std::vector<Cell> cells;
    for (int y = 0; y < size; ++y)
        for (int x = 0; x < size; ++x)
            cells.push_back(shape.fromAxial(shape.toAxial(cell) + Cell{x, y}));
    return cells;
}

bool isAstride(const Barriers& barriers, Shape shape, Cell cell) {
    if (barriers.empty()) return false;
    const auto at = [&](int x, int y) { return shape.fromAxial(shape.toAxial(cell) + Cell{x, y}); };
    const auto parted = [&](Cell a, Cell b) {
        const int direction = directionOf(b - a);
        return (barriers.barred(a) & shape.sides(a) & bit(direction)) != 0 &&
               (barriers.barred(b) & bit(opposite(direction))) != 0;
    };
    const Cell right = at(1, 0);
    const Cell below = at(0, 1);
    const Cell far = at(1, 1);
    return parted(cell, right) || parted(cell, below) || parted(right, below) || parted(right, far) ||
           parted(below, far);
}

/// A body is the union of the bodies of size 2 within it, and those hold every side between two of its cells.
void SearchMap::refreshFootprints(Rect tile) {
    const Cell first = shape_.toAxial(tile.origin());
    const Cell last = shape_.toAxial({tile.right() - 1, tile.bottom() - 1});
    const Rect anchors = Rect::spanning(first, last)
                             .united(Rect::spanning(shape_.toAxial({tile.right() - 1, tile.y}),
                                                    shape_.toAxial({tile.x, tile.bottom() - 1})));
    const Rect box{anchors.x, anchors.y, anchors.width + mover_.size, anchors.height + mover_.size};
    const auto cellAt = [&](int index) {
        return shape_.fromAxial(box.origin() + Cell{index % box.width, index / box.width});
    };
    std::vector<Underfoot> under(box.size().area());
    for (int index = 0; index < std::ssize(under); ++index) {
        const Cell cell = cellAt(index);
        if (!bounds().contains(cell)) continue;
        under[index].rank = terrainRanks_[grid_.at(cell)];
        for (Moves barred = barriers_.barred(cell) & shape_.sides(cell); barred != 0;)
            under[index].barred |= bit(axialDirection(shape_, cell, takeFirst(barred)));
    }
    const auto grow = [&] {
        for (const int stride : {1, box.width})
            for (int index = 0; index + stride < std::ssize(under); ++index)
                under[index].add(under[index + stride]);
    };
    grow();
    for (int index = 0; index < std::ssize(under); ++index)
        if (under[index].barred != 0 && isAstride(barriers_, shape_, cellAt(index))) under[index].rank = blockedRank;
    for (int size = 2; size < mover_.size; ++size)
        grow();

    for (int y = tile.y; y < tile.bottom(); ++y)
        for (Cell cell{tile.x, y}; cell.x < tile.right(); ++cell.x) {
            const Cell place = shape_.toAxial(cell) - box.origin();
            const Underfoot body = under[place.y * box.width + place.x];
            ranks_[padded_.width + 1 + indexOf(cell)] = body.rank;
            if (sides_.empty()) continue;
            std::uint8_t& barred = sides_[indexOf(cell)].barred = 0;
            for (Moves sides = body.barred == 0 ? 0 : shape_.sides(cell); sides != 0;)
                if (const int side = takeFirst(sides); (body.barred & bit(axialDirection(shape_, cell, side))) != 0)
                    barred |= bit(side);
        }
}

} // namespace gridwright
