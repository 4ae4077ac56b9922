#include <gridwright/world/state/area_index.h>

namespace gridwright {

AreaIndex::AreaIndex(std::vector<Item> items) : items_(std::move(items)), boxes_(items_.size()) {
    arrange(0, items_.size());
}

void AreaIndex::arrange(std::size_t first, std::size_t end) {
    if (first == end) return;
    const auto twiceCentre = [](const Item& item) {
        return item.area.origin() * 2 + Cell{item.area.width, item.area.height};
    };
    Rect box;
    Rect centres;
    for (std::size_t i = first; i < end; ++i) {
        box = box.united(items_[i].area);
        centres = centres.united(Rect::at(twiceCentre(items_[i]), {1, 1}));
    }
    const int Cell::*axis = centres.width >= centres.height ? &Cell::x : &Cell::y;
    const std::size_t middle = (first + end) / 2;
    // Ties go by number, so that the tree is the same with every standard library.
    std::ranges::nth_element(items_.begin() + first, items_.begin() + middle, items_.begin() + end, {},
                             [&](const Item& item) { return std::pair(twiceCentre(item).*axis, item.number); });
    boxes_[middle] = box;
    arrange(first, middle);
    arrange(middle + 1, end);
}

} // namespace gridwright
