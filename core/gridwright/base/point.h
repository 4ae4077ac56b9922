// A place in the plane, or the offset between two.
#pragma once

namespace gridwright {

struct Point {
    float x = 0;
    float y = 0;

    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    Point operator*(float factor) const { return {x * factor, y * factor}; }
    float squaredLength() const { return x * x + y * y; }
    bool operator==(const Point&) const = default;
};

} // namespace gridwright
