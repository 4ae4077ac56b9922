// The directions in which an agent looks.
#pragma once

#include <gridwright/base/point.h>
#include <gridwright/base/portable_math.h>

#include <algorithm>
#include <array>
#include <numbers>
#include <vector>

namespace gridwright {

class Cone {
public:
    /// All round.
    Cone() = default;

    /// `facing` is a unit vector, and `degrees` is the whole width.
    Cone(Point facing, double degrees) : degrees_(degrees), facing_(facing) {
        if (isWhole()) return;
        const double half = degrees * std::numbers::pi / 360;
        const Point along = facing * static_cast<float>(portable::sin(half));
        const Point across = Point{-facing.y, facing.x} * static_cast<float>(portable::cos(half));
        normals_ = {along - across, along + across};
    }

    bool isWhole() const { return degrees_ >= 360; }

    /// One or two sectors of at most 180 degrees that make it up, each as the inward normals of its edges. Not for a
    /// whole one.
    std::vector<std::array<Point, 2>> convexParts() const {
        if (degrees_ <= 180) return {normals_};
        const Point across{-facing_.y, facing_.x};
        return {{normals_[0], across}, {normals_[1], across * -1}};
    }

    /// An offset from the eye. The edges and the eye itself are inside.
    bool contains(Point offset) const { return mayReach(offset, offset); }

    /// False only if no offset in the box is inside.
    bool mayReach(Point low, Point high) const {
        if (isWhole()) return true;
        const auto reaches = [&](Point normal) {
            constexpr float rounding = 0.003F;
            return std::max(low.x * normal.x, high.x * normal.x) + std::max(low.y * normal.y, high.y * normal.y) >=
                   -rounding;
        };
        return degrees_ > 180 ? reaches(normals_[0]) || reaches(normals_[1])
                              : reaches(normals_[0]) && reaches(normals_[1]) && reaches(facing_);
    }

private:
    double degrees_ = 360;
    Point facing_;
    std::array<Point, 2> normals_; ///< Of its edges. They point inwards.
};

} // namespace gridwright
