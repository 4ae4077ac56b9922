#include <gridwright/search/regions.h>

namespace gridwright {

using Index = SearchMap::Index;

std::shared_ptr<const Regions> Regions::of(const SearchMap& map, Progress& progress) {
    return map.regions.get(map, progress);
}

Regions::Regions(const SearchMap& map, Progress& progress) : Regions(map) {
    build(map).finish(progress);
}

/// Union-find in one pass through memory. Until the second pass, a label is the index of an earlier cell, or its own.
SlicedTask Regions::build(const SearchMap& map) {
    const int height = map.bounds().height;
    labels_.reserve(static_cast<std::size_t>(height + 1) * stride_);
    for (int y = 0; y < height; ++y) {
        joinRow(map, y);
        co_yield {stride_, static_cast<float>(y) / static_cast<float>(height)};
    }
    for (int y = 0; y < height; ++y) {
        numberRow(y);
        co_yield {stride_ / 4, 1};
    }
}

void Regions::joinRow(const SearchMap& map, int y) {
    labels_.resize(static_cast<std::size_t>(y + 2) * stride_);
    const auto root = [&](Index cell) {
        while (labels_[cell] != cell)
            cell = labels_[cell] = labels_[labels_[cell]];
        return cell;
    };
    for (Index cell = map.indexOf({0, y}), end = cell + map.bounds().width; cell < end; ++cell) {
        if (!map.isFree(cell)) continue;
        Index own = labels_[cell] = cell;
        const auto join = [&](Index other, auto&&...) {
            if (other > cell || labels_[other] == own) return;
            other = root(other);
            own = labels_[std::max(own, other)] = std::min(own, other);
        };
        for (Moves earlier = map.moves(cell) & (bit(East) - 1); earlier != 0;)
            join(cell + map.offset(takeFirst(earlier)));
        map.forEachLeap(cell, join);
    }
}

void Regions::numberRow(int y) {
    for (Index cell = (y + 1) * stride_, end = cell + stride_; cell < end; ++cell)
        if (labels_[cell] != 0) labels_[cell] = labels_[cell] == cell ? ++count_ : labels_[labels_[cell]];
}

} // namespace gridwright
