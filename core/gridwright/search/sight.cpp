#include <gridwright/search/sight.h>

#include <gridwright/search/common/line_walk.h>

#include <cmath>
#include <map>

namespace gridwright {
namespace {

/// Whether one line is clear. Over hexagons it is a hair to the side that `nudge` gives.
bool isLineClear(const SearchMap& map, Cell from, Cell to, int nudge) {
    const auto ignore = [](auto... /*step*/) {};
    const auto opaque = [&](SearchMap::Index cell) { return map.opaque(cell); };
    if (!map.shape().hasDiagonals()) return walkHexagons(map, from, to, nudge, opaque, ignore);
    if (map.hasBarriers()) return walkSquares(map, from, to, opaque, ignore);
    return walkSquares(map, from, to, noClosedSides, ignore);
}

/// Casts shadows through the wedge between two neighbouring steps, a ring of cells at a time. The cell that is x of the
/// first step and y of the second from the eye is in ring x + y, and its slope is y / (x + y).
///
/// Slopes are quotients of small integers, so equal ones are equal doubles. A ray on the very edge of a shadow touches
/// a corner, where the rules are subtle, so those are walked as in `inSight`.
class ShadowCaster {
public:
    ShadowCaster(const SearchMap& map, Cell eye, double radius, std::vector<Cell>& seen)
        : map_(map), shape_(map.shape()), eye_(eye), radius_(radius), seen_(seen) {}

    void cast(Cell first, Cell second) {
        first_ = first;
        second_ = second;
        lit_ = {{0, 1}};
        rays_.clear();
        for (ring_ = 1; !lit_.empty() && ring_ <= 1.5 * radius_; ++ring_) {
            for (const Slopes beam : std::exchange(lit_, {}))
                narrow(beam);
            std::erase_if(lit_, [&](Slopes beam) { return !reveal(beam); });
        }
    }

private:
    struct Slopes {
        double low;
        double high;
    };

    /// How far a ray has been walked, and whether the line on each side of it is clear so far.
    struct Ray {
        Cell end;
        bool right;
        bool left;
    };

    /// A side that does not face away from the eye: the step across it, and its ends in sixths of a step.
    struct Side {
        Cell step;
        Cell low;
        Cell high;
    };

    /// From the lowest slopes to the highest.
    std::span<const Side> nearSides() const {
        static constexpr std::array<Side, 2> square{{{{0, -1}, {3, -3}, {-3, -3}}, {{-1, 0}, {-3, -3}, {-3, 3}}}};
        static constexpr std::array<Side, 4> hexagon{{{{1, -1}, {4, -2}, {2, -4}},
                                                      {{0, -1}, {2, -4}, {-2, -2}},
                                                      {{-1, 0}, {-2, -2}, {-4, 2}},
                                                      {{-1, 1}, {-4, 2}, {-2, 4}}}};
        if (shape_.hasDiagonals()) return square;
        return hexagon;
    }

    Cell cellAt(Cell place) const {
        return shape_.fromAxial(shape_.toAxial(eye_) + first_ * place.x + second_ * place.y);
    }

    /// Keeps the parts of a beam that pass this ring. A shadow leaves its edges lit.
    void narrow(Slopes beam) {
        shadows_.clear();
        const int last = std::min(ring_, static_cast<int>(beam.high * ring_) + 1);
        for (int y = std::max(0, static_cast<int>(beam.low * ring_) - 1); y <= last; ++y)
            addShadows({ring_ - y, y});
        std::ranges::sort(shadows_, {}, &Slopes::low);
        for (const Slopes shadow : shadows_) {
            if (shadow.low >= beam.high) break;
            if (shadow.low >= beam.low) lit_.push_back({beam.low, shadow.low});
            beam.low = std::max(beam.low, shadow.high);
        }
        if (beam.low <= beam.high) lit_.push_back(beam);
    }

    void addShadows(Cell place) {
        const Cell cell = cellAt(place);
        const bool free = map_.isFree(cell);
        const Moves opaque = free ? map_.opaque(map_.indexOf(cell)) : allMoves;
        if (opaque == 0) return;
        const auto slopeOf = [&](Cell corner) {
            return static_cast<double>(6 * place.y + corner.y) / std::max(1, 6 * ring_ + corner.x + corner.y);
        };
        Slopes whole{INFINITY, -INFINITY};
        for (const Side& side : nearSides()) {
            if ((opaque & bit(directionOf(cellAt(place + side.step) - cell))) == 0) continue;
            const auto [low, high] = std::minmax({slopeOf(side.low), slopeOf(side.high)});
            whole = {std::min(whole.low, low), std::max(whole.high, high)};
            if (free && low < high) shadows_.push_back({low, high});
        }
        if (!free) shadows_.push_back(whole);
    }

    /// As `inSight`, but it goes on from the ray's last cell, or a corridor would take quadratic time.
    bool extendRay(double slope, Cell cell) {
        Ray& ray = rays_.try_emplace(slope, Ray{eye_, true, !shape_.hasDiagonals()}).first->second;
        ray = {cell, ray.right && isLineClear(map_, ray.end, cell, 1),
               ray.left && isLineClear(map_, ray.end, cell, -1)};
        return ray.right || ray.left;
    }

    /// Lists this ring's cells whose centres are in the beam. False if it is a single ray, and has been stopped.
    bool reveal(Slopes beam) {
        const int last = std::min(ring_, static_cast<int>(beam.high * ring_) + 1);
        for (int y = static_cast<int>(beam.low * ring_); y <= last; ++y) {
            const double slope = static_cast<double>(y) / ring_;
            if (slope < beam.low || slope > beam.high) continue;
            const Cell cell = cellAt({ring_ - y, y});
            const bool onEdge = slope == beam.low || slope == beam.high;
            if (onEdge && !(map_.isFree(cell) && extendRay(slope, cell))) {
                if (beam.low == beam.high) return false;
            } else if (y < ring_ && map_.squaredLength(eye_, cell) <= radius_ * radius_) {
                seen_.push_back(cell); // The last cell of a ring is the first of the next wedge's.
            }
        }
        return true;
    }

    const SearchMap& map_;
    Shape shape_;
    Cell eye_;
    double radius_;
    std::vector<Cell>& seen_;
    Cell first_;
    Cell second_;
    int ring_ = 0;
    std::vector<Slopes> lit_;
    std::vector<Slopes> shadows_;
    std::map<double, Ray> rays_; ///< By slope.
};

} // namespace

bool inSight(const SearchMap& map, Cell from, Cell to) {
    if (!map.bounds().contains(from) || !map.bounds().contains(to)) return false;
    return isLineClear(map, from, to, 1) || (!map.shape().hasDiagonals() && isLineClear(map, from, to, -1));
}

std::vector<Cell> fieldOfView(const SearchMap& map, Cell eye, std::optional<double> radius) {
    if (!map.bounds().contains(eye)) return {};
    std::vector<Cell> seen{eye};
    ShadowCaster caster(map, eye, std::min(radius.value_or(INFINITY), 2.0 * maxMapSide), seen);
    const std::span<const Cell> sides = axialSides(map.shape());
    for (std::size_t side = 0; side < sides.size(); ++side)
        caster.cast(sides[side], sides[(side + 1) % sides.size()]);
    return seen;
}

} // namespace gridwright
