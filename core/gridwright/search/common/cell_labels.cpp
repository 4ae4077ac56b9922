#include <gridwright/search/common/cell_labels.h>

namespace gridwright {

/// Union-find in one pass through memory. Until the second pass, a label is the index of an earlier cell, or its own.
SlicedTask CellLabels::build(const SearchMap& map, Joins joins) {
    const int height = map.bounds().height;
    labels_.reserve(static_cast<std::size_t>(height + 1) * stride_);
    for (int y = 0; y < height; ++y) {
        joinRow(map, y, joins);
        co_yield {stride_, static_cast<float>(y) / static_cast<float>(height)};
    }
    for (int y = 0; y < height; ++y) {
        numberRow(y);
        co_yield {stride_ / 4, 1};
    }
}

SlicedTask CellLabels::merge(std::span<const std::int32_t> merged) {
    count_ = std::ranges::max(merged);
    for (std::size_t first = 0; first < labels_.size(); first += stride_) {
        for (std::int32_t& label : std::span(labels_).subspan(first, stride_))
            label = merged[label];
        co_yield {stride_ / 4, 1};
    }
}

void CellLabels::joinRow(const SearchMap& map, int y, Joins joins) {
    using Index = SearchMap::Index;
    labels_.resize(static_cast<std::size_t>(y + 2) * stride_);
    const auto root = [&](Index cell) {
        while (labels_[cell] != cell)
            cell = labels_[cell] = labels_[labels_[cell]];
        return cell;
    };
    const bool anyMove = joins == Joins::AnyMove;
    const bool leaps = map.leaps();
    const bool oneWay = map.hasOneWayBarriers();
    for (Index cell = map.indexOf({0, y}), end = cell + map.bounds().width; cell < end; ++cell) {
        if (!map.isFree(cell)) continue;
        Moves joined = map.moves(cell);
        if (oneWay) joined = anyMove ? joined | map.movesInto(cell) : joined & map.movesInto(cell);
        // Most cells take the label of the one to their west, which saves a join.
        Index own = labels_[cell] = (joined & bit(West)) != 0 ? root(cell - 1) : cell;
        const auto join = [&](Index other, auto&&...) {
            if (other > cell || labels_[other] == own) return;
            other = root(other);
            own = labels_[std::max(own, other)] = std::min(own, other);
        };
        for (Moves earlier = joined & (bit(West) - 1); earlier != 0;)
            join(cell + map.offset(takeFirst(earlier)));
        if (!leaps) continue;
        if (anyMove || !oneWay) map.forEachLeap(cell, join);
        if (anyMove && oneWay) map.forEachLeapInto(cell, join);
    }
}

void CellLabels::numberRow(int y) {
    for (SearchMap::Index cell = (y + 1) * stride_, end = cell + stride_; cell < end; ++cell)
        if (labels_[cell] != 0) labels_[cell] = labels_[cell] == cell ? ++count_ : labels_[labels_[cell]];
}

} // namespace gridwright
