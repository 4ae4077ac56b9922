#include <gridwright/base/uniform_grid.h>

#include <cmath>
#include <numeric>

namespace gridwright {

void UniformGrid::build(std::span<const Point> points, float side) {
    items_.resize(points.size());
    if (points.empty()) return;
    Point low = points[0];
    Point high = low;
    for (const Point point : points) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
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
    for (std::size_t i = 0; i < points.size(); ++i)
        ++starts_[buckets_[i] = row(points[i].y) * columns_ + column(points[i].x)];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::uint32_t i = 0; i < points.size(); ++i)
        items_[--starts_[buckets_[i]]] = {points[i], i};
}

} // namespace gridwright
