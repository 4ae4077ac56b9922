#include <gridwright/base/uniform_grid.h>

#include <gridwright/base/compiler.h>

#include <cmath>
#include <numeric>

namespace gridwright {
namespace {

/// Takes four points at a time, since each comparison would otherwise wait for the one before.
std::pair<Point, Point> cornersRound(std::span<const Point> points) {
    constexpr std::size_t lanes = 4;
    std::array<std::pair<Point, Point>, lanes> boxes;
    boxes.fill({points[0], points[0]});
    const auto widen = [](std::pair<Point, Point>& box, Point point) {
        box = {{std::min(box.first.x, point.x), std::min(box.first.y, point.y)},
               {std::max(box.second.x, point.x), std::max(box.second.y, point.y)}};
    };
    for (; points.size() >= lanes; points = points.subspan(lanes)) {
        GRIDWRIGHT_UNROLL(4)
        for (std::size_t lane = 0; lane < lanes; ++lane)
            widen(boxes[lane], points[lane]);
    }
    std::pair<Point, Point> all = boxes[0];
    for (const Point point : points)
        widen(all, point);
    for (const auto& [low, high] : boxes) {
        widen(all, low);
        widen(all, high);
    }
    return all;
}

} // namespace

void UniformGrid::build(std::span<const Point> points, float side) {
    items_.resize(points.size());
    if (points.empty()) return;
    const auto [low, high] = cornersRound(points);
    const auto maxBuckets = static_cast<float>(2 * points.size() + 256);
    const Point extent = high - low;
    side = std::max({side, std::sqrt(extent.x * extent.y / maxBuckets), extent.x / maxBuckets, extent.y / maxBuckets});
    origin_ = {std::floor(low.x / side) * side, std::floor(low.y / side) * side};
    bucketsPerUnit_ = 1 / side;
    columns_ = static_cast<int>((high.x - origin_.x) * bucketsPerUnit_) + 1;
    rows_ = static_cast<int>((high.y - origin_.y) * bucketsPerUnit_) + 1;

    // Each bucket's end counts down to its start as the items go in.
    starts_.assign(columns_ * rows_ + 1, 0);
    buckets_.resize(points.size());
    // No point lies outside the buckets, so this needs less care than `row` and `column` do.
    std::ranges::transform(points, buckets_.begin(),
                           [origin = origin_, scale = bucketsPerUnit_, columns = columns_](Point point) {
                               const Point place = (point - origin) * scale;
                               return static_cast<int>(place.y) * columns + static_cast<int>(place.x);
                           });
    for (const std::uint32_t bucket : buckets_)
        ++starts_[bucket];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::uint32_t& bucket : buckets_) // From here on it is the item's place.
        bucket = --starts_[bucket];
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        GRIDWRIGHT_PREFETCH(&items_[buckets_[std::min<std::size_t>(i + 16, points.size() - 1)]]);
        items_[buckets_[i]] = {points[i], i};
    }
}

} // namespace gridwright
