#include <gridwright/search/regions.h>

namespace gridwright {

using Index = SearchMap::Index;

std::shared_ptr<const Regions> Regions::of(const SearchMap& map, Progress& progress) {
    return map.regions.get([&] {
        auto regions = std::make_shared<const Regions>(map, progress);
        return progress.cancelled() ? nullptr : regions;
    });
}

/// Union-find in one pass through memory. Until the second pass, a label is the index of an earlier cell, or its own.
Regions::Regions(const SearchMap& map, Progress& progress) : stride_(map.padded().width), labels_(map.padded().area()) {
    const auto root = [&](Index cell) {
        while (labels_[cell] != cell)
            cell = labels_[cell] = labels_[labels_[cell]];
        return cell;
    };
    const Rect bounds = map.bounds();
    for (int y = 0; y < bounds.height; ++y) {
        if (!progress.report(y, bounds.height)) return;
        for (Index cell = map.indexOf({0, y}), end = cell + bounds.width; cell < end; ++cell) {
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
    for (Index cell = 0; cell < std::ssize(labels_); ++cell)
        if (labels_[cell] != 0) labels_[cell] = labels_[cell] == cell ? ++count_ : labels_[labels_[cell]];
}

} // namespace gridwright
