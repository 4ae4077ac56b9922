// Finds the rectangles at a place without looking at the others, by a tree of bounding boxes.
#pragma once

#include <gridwright/grid/geometry.h>

#include <vector>

namespace gridwright {

class AreaIndex {
public:
    struct Item {
        Rect area;
        std::uint32_t number = 0;
    };

    AreaIndex() = default;
    explicit AreaIndex(std::vector<Item> items);

    bool empty() const { return items_.empty(); }

    /// Calls `visit(number)` for each item that shares a cell with `area`, in no particular order. Gives the number of
    /// boxes that it looked at.
    template <typename Visit>
    std::size_t forEachIn(Rect area, Visit visit) const {
        return search(0, items_.size(), area, visit);
    }

private:
    static bool overlap(Rect a, Rect b) {
        return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom();
    }

    template <typename Visit>
    std::size_t search(std::size_t first, std::size_t end, Rect area, Visit& visit) const {
        if (first == end) return 0;
        const std::size_t middle = (first + end) / 2;
        if (!overlap(boxes_[middle], area)) return 1;
        if (overlap(items_[middle].area, area)) visit(items_[middle].number);
        const std::size_t looked = search(first, middle, area, visit);
        return 1 + looked + search(middle + 1, end, area, visit);
    }

    void arrange(std::size_t first, std::size_t end);

    // The middle of a range is the root of that range's tree, and has the box round all of its items.
    std::vector<Item> items_;
    std::vector<Rect> boxes_;
};

} // namespace gridwright
