// Five ways to find the pairs of soldiers that are within reach of each other.
#include <gridwright/experiments/experiment.h>

#include <gridwright/base/random.h>
#include <gridwright/base/uniform_grid.h>

#include <cmath>

namespace gridwright::trials {
namespace {

constexpr float reach = 2;
constexpr float safeReach = reach + 0.01F; // So that rounding never drops a branch.
constexpr std::size_t leafSize = 12;

struct Soldier {
    Point at;
    std::uint32_t number;
};
using Soldiers = std::span<Soldier>;

bool inReach(Point a, Point b) {
    return (a - b).squaredLength() <= reach * reach;
}

/// A sum, so that the order in which pairs are found does not count.
struct Pairs {
    std::uint64_t digest = 0;

    void add(std::uint32_t a, std::uint32_t b) {
        if (a < b) digest += mixBits(std::uint64_t{a} << 32 | b);
    }
    void addNear(const Soldier& soldier, std::span<const Soldier> others) {
        for (const Soldier& other : others)
            if (inReach(soldier.at, other.at)) add(soldier.number, other.number);
    }
};

std::vector<Soldier> numbered(std::span<const Point> points) {
    std::vector<Soldier> soldiers(points.size());
    for (std::uint32_t i = 0; i < points.size(); ++i)
        soldiers[i] = {points[i], i};
    return soldiers;
}

std::uint64_t allPairs(std::span<const Point> points) {
    Pairs pairs;
    for (std::uint32_t a = 0; a < points.size(); ++a)
        for (std::uint32_t b = a + 1; b < points.size(); ++b)
            if (inReach(points[a], points[b])) pairs.add(a, b);
    return pairs.digest;
}

std::uint64_t byGrid(std::span<const Point> points) {
    UniformGrid grid;
    grid.build(points, reach);
    Pairs pairs;
    for (std::uint32_t a = 0; a < points.size(); ++a)
        grid.forEachWithin(points[a], reach, [&](std::uint32_t b, float /*squared*/) { pairs.add(a, b); });
    return pairs.digest;
}

/// Cuts a square into quarters until each holds few soldiers.
class Quadtree {
public:
    explicit Quadtree(Soldiers soldiers) : nodes_{{soldiers}} {
        float side = 0;
        for (const Soldier& soldier : soldiers)
            side = std::max({side, soldier.at.x, soldier.at.y});
        split(0, {side / 2, side / 2}, side / 2);
    }

    void addNear(const Soldier& soldier, Pairs& pairs, std::size_t index = 0) const {
        const Node& node = nodes_[index];
        if (node.children == 0) return pairs.addNear(soldier, node.soldiers);
        const Point offset = soldier.at - node.centre;
        for (int below = offset.y > safeReach; below <= (offset.y >= -safeReach); ++below)
            for (int right = offset.x > safeReach; right <= (offset.x >= -safeReach); ++right)
                addNear(soldier, pairs, node.children + (2 * below + right));
    }

private:
    struct Node {
        Soldiers soldiers;
        Point centre;
        std::size_t children = 0; ///< The first of four, or 0 in a leaf.
    };

    static std::array<Soldiers, 2> halves(Soldiers soldiers, float Point::*axis, Point centre) {
        const auto cut = std::partition(soldiers.begin(), soldiers.end(),
                                        [&](const Soldier& soldier) { return soldier.at.*axis < centre.*axis; });
        return {Soldiers(soldiers.begin(), cut), Soldiers(cut, soldiers.end())};
    }

    void split(std::size_t index, Point centre, float half) {
        const Soldiers soldiers = nodes_[index].soldiers;
        if (soldiers.size() <= leafSize || half < reach / 8) return;
        const std::size_t children = nodes_.size();
        nodes_[index] = {soldiers, centre, children};
        for (const Soldiers row : halves(soldiers, &Point::y, centre))
            for (const Soldiers quarter : halves(row, &Point::x, centre))
                nodes_.push_back({quarter});
        for (int child = 0; child < 4; ++child)
            split(children + child, centre + Point{child % 2 == 0 ? -half : half, child < 2 ? -half : half} * 0.5F,
                  half / 2);
    }

    std::vector<Node> nodes_;
};

/// A k-d tree cuts across each axis in turn.
struct AxisCut {
    AxisCut() = default;
    AxisCut(Soldiers /*soldiers*/, int depth) : axis(depth % 2 == 0 ? &Point::x : &Point::y) {}
    float along(Point point) const { return point.*axis; }

    float Point::*axis = nullptr;
};

/// A BSP tree cuts at any angle: here, across the way from one soldier to the farthest from it.
struct FreeCut {
    FreeCut() = default;
    FreeCut(Soldiers soldiers, int /*depth*/) {
        const auto away = [&](const Soldier& soldier) { return (soldier.at - soldiers[0].at).squaredLength(); };
        const Point way = std::ranges::max(soldiers, {}, away).at - soldiers[0].at;
        if (way.squaredLength() > 0) normal = way * (1 / std::sqrt(way.squaredLength()));
    }
    float along(Point point) const { return point.x * normal.x + point.y * normal.y; }

    Point normal{1, 0};
};

/// Halves the soldiers again and again, at the median along a `Cut`.
template <typename Cut>
class BinaryTree {
public:
    explicit BinaryTree(Soldiers soldiers) : nodes_{{soldiers}} { split(0, 0); }

    void addNear(const Soldier& soldier, Pairs& pairs, std::size_t index = 0) const {
        const Node& node = nodes_[index];
        if (node.children == 0) return pairs.addNear(soldier, node.soldiers);
        const float offset = node.cut.along(soldier.at) - node.median;
        if (offset <= safeReach) addNear(soldier, pairs, node.children);
        if (offset >= -safeReach) addNear(soldier, pairs, node.children + 1);
    }

private:
    struct Node {
        Soldiers soldiers;
        Cut cut;
        float median = 0;
        std::size_t children = 0; ///< The first of two, or 0 in a leaf.
    };

    void split(std::size_t index, int depth) {
        const Soldiers soldiers = nodes_[index].soldiers;
        if (soldiers.size() <= leafSize) return;
        const Cut cut(soldiers, depth);
        const auto middle = soldiers.begin() + std::ssize(soldiers) / 2;
        std::ranges::nth_element(soldiers, middle, {}, [&](const Soldier& soldier) { return cut.along(soldier.at); });
        const std::size_t children = nodes_.size();
        nodes_[index] = {soldiers, cut, cut.along(middle->at), children};
        nodes_.push_back({Soldiers(soldiers.begin(), middle)});
        nodes_.push_back({Soldiers(middle, soldiers.end())});
        split(children, depth + 1);
        split(children + 1, depth + 1);
    }

    std::vector<Node> nodes_;
};

template <typename Tree>
std::uint64_t byTree(std::span<const Point> points) {
    std::vector<Soldier> soldiers = numbered(points);
    const Tree tree(soldiers);
    Pairs pairs;
    for (const Soldier& soldier : soldiers)
        tree.addNear(soldier, pairs);
    return pairs.digest;
}

} // namespace

std::vector<Trial> spatialPartition(int soldiers, const TrialTimer& timer) {
    // With few soldiers, run many different battles: one is too quick to time, and the branch predictor would learn it.
    const int battles = std::max(1, 10'000 / soldiers);
    const double side = 2 * std::sqrt(soldiers);
    Random random;
    std::vector<Point> points(static_cast<std::size_t>(battles * soldiers));
    for (Point& point : points)
        point = {static_cast<float>(random.unit() * side), static_cast<float>(random.unit() * side)};

    const auto trial = [&](std::string_view variant, std::uint64_t (*find)(std::span<const Point>)) {
        return timer.time(variant, 1e9 / static_cast<double>(points.size()), [&] {
            Hasher hasher;
            for (int battle = 0; battle < battles; ++battle)
                hasher.add(find(std::span(points).subspan(battle * soldiers, soldiers)));
            return hasher.digest();
        });
    };
    return {trial("grid (engine)", byGrid), trial("all pairs", allPairs), trial("quadtree", byTree<Quadtree>),
            trial("k-d tree", byTree<BinaryTree<AxisCut>>), trial("BSP", byTree<BinaryTree<FreeCut>>)};
}

} // namespace gridwright::trials
