// Finds the points near a place without looking at the others, by sorting them into square buckets.
#pragma once

#include <gridwright/base/point.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace gridwright {

/// Rebuild it whenever the points have moved. A counting sort does that in two passes, and leaves each row of
/// buckets contiguous, so a query reads a few short runs of memory.
class UniformGrid {
public:
    /// Buckets are at least `side` wide, and wider where that would make many more buckets than points.
    void build(std::span<const Point> points, float side);

    /// Calls `visit(index, squaredDistance)` for each point within `radius`, in no particular order.
    template <typename Visit>
    void forEachWithin(Point centre, float radius, Visit visit) const {
        if (items_.empty()) return;
        const float reach = radius * 1.0001F + 0.01F; // So that rounding never drops a bucket.
        const int left = column(centre.x - reach);
        const int right = column(centre.x + reach);
        // Whether a point is within the radius cannot be predicted, so a batch is sifted without a branch.
        std::array<Hit, 32> hits;
        std::size_t count = 0;
        const auto visitHits = [&] {
            for (const Hit hit : std::span(hits).first(std::exchange(count, 0)))
                visit(hit.index, hit.squared);
        };
        for (int y = row(centre.y - reach), last = row(centre.y + reach); y <= last; ++y)
            for (std::uint32_t i = starts_[y * columns_ + left], end = starts_[y * columns_ + right + 1]; i < end;
                 ++i) {
                const float squared = (items_[i].point - centre).squaredLength();
                hits[count] = {items_[i].index, squared};
                count += squared <= radius * radius;
                if (count == hits.size()) visitHits();
            }
        visitHits();
    }

    /// About how many points `forEachWithin` would measure.
    std::size_t countNear(Point centre, float radius) const {
        std::size_t count = 0;
        for (int y = row(centre.y - radius), last = row(centre.y + radius); !items_.empty() && y <= last; ++y)
            count += starts_[y * columns_ + column(centre.x + radius) + 1] -
                     starts_[y * columns_ + column(centre.x - radius)];
        return count;
    }

    /// The top left corner of the first bucket, and the width of each.
    Point origin() const { return origin_; }
    float side() const { return 1 / bucketsPerUnit_; }

private:
    struct Item {
        Point point;
        std::uint32_t index;
    };

    struct Hit {
        std::uint32_t index;
        float squared;
    };

    int bucketAlong(float offset, int count) const {
        return static_cast<int>(std::clamp(offset * bucketsPerUnit_, 0.0F, static_cast<float>(count - 1)));
    }
    int column(float x) const { return bucketAlong(x - origin_.x, columns_); }
    int row(float y) const { return bucketAlong(y - origin_.y, rows_); }

    Point origin_;
    float bucketsPerUnit_ = 1;
    int columns_ = 1;
    int rows_ = 1;
    std::vector<std::uint32_t> starts_; ///< Where each bucket's items begin.
    std::vector<std::uint32_t> buckets_;
    std::vector<Item> items_;
};

} // namespace gridwright
