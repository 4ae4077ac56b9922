#include <gridwright/world/systems/sensor.h>

#include <gridwright/base/compiler.h>

#include <cstring>

namespace gridwright {
namespace {

/// With more agents near an eye than this, a search of the tree is quicker than a scan of the grid.
constexpr std::size_t denseCrowd = 4 * maxNoticed;

/// Reads eight cells at a time, so a wall just to the right of the area may also make it return false.
bool isOpenGround(const SearchMap& map, Rect area) {
    constexpr std::uint64_t blocked = SearchMap::blockedRank * 0x0101010101010101U;
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); x += 8) {
            std::uint64_t ranks = 0;
            std::memcpy(&ranks, map.ranks() + map.indexOf({x, y}), sizeof(ranks));
            if ((ranks & blocked) != 0) return false;
        }
    return true;
}

} // namespace

Cone coneOf(const WorldState& state, AgentSlot slot) {
    return {headingOf(state.agents, slot), traitsOf(state, slot).senses.angle};
}

Sensor::Sensor(const WorldState& state, const SearchMap& walls, const UniformGrid& grid)
    : state_(state), walls_(walls), grid_(grid), rounding_(roundingOf(state.shape())),
      cellsPerUnit_(1 / std::min(state.shape().pitch().x, state.shape().pitch().y)),
      margin_(state.shape().hasDiagonals() ? 1 : 3) {}

std::span<Sensor::Sighting> Sensor::around(const Body& watcher, Point eye, const Senses& senses) {
    scanGrid({watcher, eye, senses}, SIZE_MAX);
    return found_;
}

std::span<Sensor::Sighting> Sensor::look(const Body& watcher, Point eye) {
    const Senses& senses = state_.plan->world->types[watcher.type].senses;
    return nearest({watcher, eye, senses, senses.angle < 360 ? coneOf(state_, Agents::slotOf(watcher.id)) : Cone()});
}

std::vector<AgentId> Sensor::inView(AgentSlot watcher) {
    const Agents& agents = state_.agents;
    std::ranges::sort(look(agents.bodies[watcher], agents.positions[watcher]));
    std::vector<AgentId> ids;
    ids.reserve(found_.size());
    for (const Sighting other : found_)
        ids.push_back(agents.bodies[other.slot].id);
    return ids;
}

std::span<Sensor::Sighting> Sensor::touching(const Body& watcher, Point eye) {
    if (!widestType_) widestType_ = std::ranges::max_element(state_.plan->world->types, {}, &Traits::size)->size;
    const Senses touch{.radius = std::sqrt(squaredTouchBound(watcher, *widestType_)) + 0.01};
    return nearest({.watcher = watcher, .eye = eye, .senses = touch, .byTouch = true});
}

/// Two solid agents never overlap, so they touch when the cells that they take up do.
float Sensor::touchRange(const Body& watcher, double otherSize, bool bothSolid) const {
    constexpr double slack = 0.01;
    const double size = state_.plan->world->types[watcher.type].size;
    const double widths = bothSolid ? watcher.footprint + footprintOfSize(otherSize) : size + otherSize;
    return static_cast<float>(widths / 2 + slack);
}

float Sensor::squaredTouchBound(const Body& watcher, double widest) const {
    const float round = touchRange(watcher, widest, false);
    const float square = watcher.solid ? touchRange(watcher, widest, true) : 0;
    return std::max(round * round, 2 * square * square);
}

bool Sensor::touches(const Query& query, Sighting other) const {
    const bool bothSolid = query.watcher.solid && state_.agents.bodies[other.slot].solid;
    const float range = touchRange(query.watcher, traitsOf(state_, other.slot).size, bothSolid);
    if (!bothSolid || !walls_.shape().hasDiagonals()) return other.squared <= range * range;
    const Point offset = state_.agents.positions[other.slot] - query.eye; // Squares also touch at their corners.
    return std::max(std::abs(offset.x), std::abs(offset.y)) <= range;
}

bool Sensor::admits(const Query& query, Sighting other) const {
    const Body& body = state_.agents.bodies[other.slot];
    if (!body.alive || !body.detectable || body.id == query.watcher.id) return false;
    if (query.byTouch) return touches(query, other);
    return looksFor(state_, query.watcher, query.senses, body) &&
           (query.cone.isWhole() || query.cone.contains(state_.agents.positions[other.slot] - query.eye));
}

/// The grid and the tree give the same agents. The tree is built once scanning crowds has cost about as much as that.
std::span<Sensor::Sighting> Sensor::nearest(Query query) {
    const bool treePays = scannedInCrowds_ > 4 * state_.agents.living;
    if (!treePays || grid_.countNear(query.eye, radiusOf(query)) <= denseCrowd) {
        scanGrid(query, maxNoticed);
        return found_;
    }
    if (!tree_) tree_.emplace(state_, walls_);
    for (std::size_t kind = 0; kind < tree_->kinds().size(); ++kind)
        if (looksFor(state_, query.watcher, query.senses, tree_->kinds()[kind])) query.kinds |= AgentTree::bitOf(kind);
    found_.clear();
    searchTree(query, 0, !query.senses.needsSight);
    return found_;
}

bool Sensor::hasNoWallsNear(const Query& query) const {
    const int reach = static_cast<int>(radiusOf(query) * cellsPerUnit_) + margin_;
    // With few to look at, their lines of sight are quicker.
    return 4 * std::ssize(found_) > reach && !walls_.hasBarriers() &&
           isOpenGround(walls_,
                        Rect::at(cellUnder(walls_, query.eye), {1, 1}).grown(reach).intersected(walls_.bounds()));
}

void Sensor::scanGrid(const Query& query, std::size_t most) {
    const Agents& agents = state_.agents;
    found_.clear();
    grid_.forEachWithin(query.eye, radiusOf(query), [&](AgentSlot slot, float squared) {
        GRIDWRIGHT_PREFETCH(&agents.bodies[slot]); // Neighbours on the map are far apart in memory.
        found_.push_back({squared, slot});
    });
    examined_ += found_.size();
    // A bucket may be crowded although few of its agents are within a short radius.
    const std::size_t measured =
        query.senses.radius < WorldCache::bucketSide ? grid_.countNear(query.eye, radiusOf(query)) : found_.size();
    if (measured > denseCrowd) scannedInCrowds_ += measured;
    std::erase_if(found_, [&](Sighting other) { return !admits(query, other); });
    if (query.senses.needsSight && !hasNoWallsNear(query))
        std::erase_if(found_,
                      [&](Sighting other) { return !inSight(walls_, query.eye, agents.positions[other.slot]); });
    if (found_.size() <= most) return;
    std::ranges::nth_element(found_, found_.begin() + static_cast<std::ptrdiff_t>(most));
    found_.resize(most);
}

/// No agent of the node comes before this.
Sensor::Sighting Sensor::boundOf(const Query& query, std::uint32_t index) const {
    const AgentTree::Node& node = tree_->node(index);
    const Point nearest{std::min(std::max(query.eye.x, node.low.x), node.high.x),
                        std::min(std::max(query.eye.y, node.low.y), node.high.y)};
    return {(nearest - query.eye).squaredLength(), node.lowestSlot};
}

void Sensor::searchTree(const Query& query, std::uint32_t index, bool inView) {
    const AgentTree::Node& node = tree_->node(index);
    const Sighting bound = boundOf(query, index);
    const float range =
        query.byTouch ? squaredTouchBound(query.watcher, node.widest) : radiusOf(query) * radiusOf(query);
    ++examined_;
    if (bound.squared > range || !beatsWorst(bound) || (node.kinds & query.kinds) == 0 ||
        !query.cone.mayReach(node.low - query.eye, node.high - query.eye))
        return;
    if (!inView && node.cells.size().area() == 1) {
        if (!inSight(walls_, cellUnder(walls_, query.eye), node.cells.origin())) return;
        inView = true;
    }
    if (!node.isLeaf()) {
        const std::uint32_t first = tree_->split(index);
        const std::uint32_t nearer = boundOf(query, first + 1) < boundOf(query, first) ? 1 : 0;
        searchTree(query, first + nearer, inView);
        return searchTree(query, first + 1 - nearer, inView);
    }
    examined_ += node.end - node.first;
    for (const AgentTree::Item& item : tree_->itemsOf(node)) {
        const Sighting other{(item.position - query.eye).squaredLength(), item.slot};
        if (other.squared > range || !beatsWorst(other) || !admits(query, other) ||
            !(inView || inSight(walls_, cellUnder(walls_, query.eye), item.cell)))
            continue;
        if (found_.size() == maxNoticed) {
            std::ranges::pop_heap(found_);
            found_.pop_back();
        }
        found_.push_back(other);
        std::ranges::push_heap(found_);
    }
}

} // namespace gridwright
