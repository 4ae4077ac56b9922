#include <gridwright/world/agents/vision.h>

#include <gridwright/world/agents/agent_inspection.h>
#include <gridwright/world/systems/sensor.h>

#include <ranges>

namespace gridwright {
namespace {

/// A place relative to the centre of the eye's cell. Doubles let two cells agree on where a line cuts their common
/// side.
struct Vertex {
    double x = 0;
    double y = 0;
};

struct HalfPlane {
    Point normal; ///< It points inwards.
    double offset = 0;

    double depthOf(Vertex vertex) const { return normal.x * vertex.x + normal.y * vertex.y - offset; }
};

/// A sector of at most 180 degrees, or a whole disc.
class ConvexSector {
public:
    ConvexSector(Point eye, double radius, std::span<const Point> edges) : eye_(eye), radius_(radius) {
        for (const Point normal : edges)
            planes_.push_back(through(normal, 0));
        edges_ = planes_.size();
        for (const Point normal : rimNormals())
            planes_.push_back(through(normal, radius));
    }

    bool holds(std::span<const Vertex> polygon) const {
        return std::ranges::all_of(planesFor(polygon),
                                   [&](const HalfPlane& plane) { return isInside(polygon, plane); });
    }

    /// Sutherland and Hodgman's clipping.
    std::vector<Vertex> clip(std::vector<Vertex> polygon) const {
        for (const HalfPlane& plane : planesFor(polygon)) {
            if (isInside(polygon, plane)) continue;
            const std::vector<Vertex> whole = std::exchange(polygon, {});
            for (Vertex from = whole.back(); const Vertex to : whole) {
                const double before = plane.depthOf(from);
                const double after = plane.depthOf(to);
                if ((before < 0) != (after < 0)) {
                    const double share = before / (before - after);
                    polygon.push_back({from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share});
                }
                if (after >= 0) polygon.push_back(to);
                from = to;
            }
        }
        return polygon;
    }

private:
    static constexpr int rimSides = 96;

    static const std::array<Point, rimSides>& rimNormals() {
        static const auto normals = [] {
            std::array<Point, rimSides> all;
            for (int side = 0; side < rimSides; ++side) {
                const double angle = 2 * std::numbers::pi * side / rimSides;
                all[side] = {static_cast<float>(portable::cos(angle)), static_cast<float>(portable::sin(angle))};
            }
            return all;
        }();
        return normals;
    }

    static bool isInside(std::span<const Vertex> polygon, const HalfPlane& plane) {
        return std::ranges::all_of(polygon, [&](Vertex vertex) { return plane.depthOf(vertex) >= 0; });
    }

    HalfPlane through(Point normal, double behindTheEye) const {
        return {normal, HalfPlane{normal}.depthOf({eye_.x, eye_.y}) - behindTheEye};
    }

    /// Leaves out the rim for a polygon that is within the radius.
    std::span<const HalfPlane> planesFor(std::span<const Vertex> polygon) const {
        const bool within = std::ranges::all_of(polygon, [&](Vertex vertex) {
            return (vertex.x - eye_.x) * (vertex.x - eye_.x) + (vertex.y - eye_.y) * (vertex.y - eye_.y) <
                   radius_ * radius_;
        });
        return std::span(planes_).first(within ? edges_ : planes_.size());
    }

    Point eye_;
    double radius_;
    std::vector<HalfPlane> planes_; ///< The edges, and then the rim.
    std::size_t edges_ = 0;
};

std::vector<ConvexSector> sectorsOf(const Cone& cone, Point eye, double radius) {
    if (cone.isWhole()) return {ConvexSector(eye, radius, {})};
    std::vector<ConvexSector> sectors;
    for (const auto& edges : cone.convexParts())
        sectors.emplace_back(eye, radius, edges);
    return sectors;
}

/// The outline of polygons that meet side to side. A side that two of them share cancels out.
class OutlineTracer {
public:
    void addSide(Vertex from, Vertex to) {
        const Key start = keyOf(from);
        const Key end = keyOf(to);
        if (start == end) return;
        if (const auto back = sides_.find({end, start}); back != sides_.end())
            sides_.erase(back);
        else
            sides_.emplace(start, end);
    }

    void addPolygon(std::span<const Vertex> polygon) {
        for (std::size_t i = 0; i < polygon.size(); ++i)
            addSide(polygon[i], polygon[(i + 1) % polygon.size()]);
    }

    /// As many sides leave a corner as reach it, so each walk ends where it began.
    std::vector<std::vector<Point>> takeRings(Point origin) {
        std::vector<std::vector<Point>> rings;
        while (!sides_.empty()) {
            std::vector<Point>& ring = rings.emplace_back();
            const Key start = sides_.begin()->first;
            Key corner = start;
            do {
                ring.push_back(origin + Point{static_cast<float>(corner.first), static_cast<float>(corner.second)} *
                                            (1.0F / scale));
                corner = sides_.extract(sides_.lower_bound({corner, {INT32_MIN, INT32_MIN}})).value().second;
            } while (corner != start);
        }
        return rings;
    }

private:
    using Key = std::pair<std::int32_t, std::int32_t>;
    static constexpr float scale = 4096;

    static Key keyOf(Vertex vertex) {
        return {static_cast<std::int32_t>(std::round(vertex.x * scale)),
                static_cast<std::int32_t>(std::round(vertex.y * scale))};
    }

    std::multiset<std::pair<Key, Key>> sides_;
};

/// Gives cells' corners from the centre of the eye's cell, with a corner the same from each cell that has it.
class CornerLattice {
public:
    CornerLattice(Shape shape, Cell eye) : shape_(shape), origin_(shape.centreOf(eye)) {
        const auto unitOf = [](float pitch) { return pitch == 1 ? 0.5 : std::numbers::sqrt3 / 6; };
        unit_ = {unitOf(shape.pitch().x), unitOf(shape.pitch().y)};
    }

    std::vector<Vertex> cornersOf(Cell cell) const {
        std::vector<Vertex> corners;
        corners.reserve(shape_.corners().size());
        for (const Point corner : shape_.corners()) {
            const Point rough = shape_.centreOf(cell) - origin_ + corner;
            corners.push_back({std::round(rough.x / unit_.x) * unit_.x, std::round(rough.y / unit_.y) * unit_.y});
        }
        return corners;
    }

private:
    Shape shape_;
    Point origin_;
    Vertex unit_;
};

std::vector<std::vector<Point>> traceOutline(Shape shape, Cell eye, std::span<const Cell> cells,
                                             std::span<const ConvexSector> sectors) {
    Rect box;
    for (const Cell cell : cells)
        box = box.united(Rect::at(cell, {1, 1}).grown(1));
    std::vector<bool> whole(box.size().area());
    const auto isWhole = [&](Cell cell) { return whole[(cell.y - box.y) * box.width + cell.x - box.x]; };
    const CornerLattice lattice(shape, eye);
    OutlineTracer tracer;
    for (const Cell cell : cells) {
        const std::vector<Vertex> corners = lattice.cornersOf(cell);
        if (std::ranges::any_of(sectors, [&](const ConvexSector& sector) { return sector.holds(corners); }))
            isWhole(cell) = true;
        else
            for (const ConvexSector& sector : sectors)
                tracer.addPolygon(sector.clip(corners));
    }
    // Most sides lie between two whole cells, and need not be added only to cancel out.
    const std::span<const Point> offsets = shape.corners();
    for (const Cell cell : cells)
        for (std::size_t side = 0; isWhole(cell) && side < offsets.size(); ++side) {
            const std::size_t next = (side + 1) % offsets.size();
            if (isWhole(shape.cellAt(shape.centreOf(cell) + offsets[side] + offsets[next]))) continue;
            const std::vector<Vertex> corners = lattice.cornersOf(cell);
            tracer.addSide(corners[side], corners[next]);
        }
    return tracer.takeRings(shape.centreOf(eye));
}

std::vector<Cell> cellsWithin(const SearchMap& map, Cell eye, double radius) {
    const Rect box = Rect::at(eye, {1, 1}).grown(static_cast<int>(1.2 * radius) + 1).intersected(map.bounds());
    std::vector<Cell> cells;
    for (int y = box.y; y < box.bottom(); ++y)
        for (Cell cell{box.x, y}; cell.x < box.right(); ++cell.x)
            if (map.squaredLength(eye, cell) <= radius * radius) cells.push_back(cell);
    return cells;
}

std::optional<AgentSlot> findWatcher(const WorldState& state, AgentId watcher) {
    const auto slot = state.agents.findLiving(watcher);
    return slot && state.agents.bodies[*slot].components.has(Component::Senses) ? slot : std::nullopt;
}

} // namespace

std::vector<KnownPosition> knownPositions(const Simulation& simulation, AgentId watcher) {
    const WorldState& state = stateOf(simulation);
    const auto slot = findWatcher(state, watcher);
    std::vector<KnownPosition> known;
    if (!slot) return known;
    if (const Sightings* own = state.perceptions.sightings.find(*slot)) {
        for (const LastSeen& other : own->inView)
            known.push_back({other.agent, other.position, true});
        for (const LastSeen& other : own->lost | std::views::reverse)
            known.push_back({other.agent, other.position, false});
    } else if (const Awareness& awareness = state.perceptions[*slot]; awareness.nearest.agent) {
        known.push_back({awareness.nearest.agent, awareness.nearest.position, awareness.count > 0});
    }
    return known;
}

const SearchMap& Vision::wallsOf(const Simulation& simulation) {
    const GroundPtr& ground = stateOf(simulation).ground.walking();
    if (!walls_)
        walls_.emplace(ground->map);
    else if (ground != ground_)
        walls_->update(ground->map);
    ground_ = ground;
    return *walls_;
}

std::vector<std::vector<Point>> Vision::outlineOf(const Simulation& simulation, AgentId watcher, float blend) {
    constexpr double offCentre = 1.5; // The eye and what it sees may each be in a corner of its cell.
    const WorldState& state = stateOf(simulation);
    const auto slot = findWatcher(state, watcher);
    if (!slot) return {};
    const SearchMap& map = wallsOf(simulation);
    const Senses& senses = traitsOf(state, *slot).senses;
    const Point eye = agentDot(simulation, watcher, blend)->position;
    const Cell cell = map.bounds().clamp(cellUnder(map, eye));
    const double reach = senses.radius + offCentre;
    const std::vector<Cell> cells = senses.needsSight ? fieldOfView(map, cell, reach) : cellsWithin(map, cell, reach);
    return traceOutline(map.shape(), cell, cells,
                        sectorsOf(coneOf(state, *slot), eye - map.shape().centreOf(cell), senses.radius));
}

std::vector<AgentId> Vision::agentsInView(const Simulation& simulation, AgentId watcher) {
    const WorldState& state = stateOf(simulation);
    const Agents& agents = state.agents;
    const auto slot = findWatcher(state, watcher);
    if (!slot) return {};
    UniformGrid grid;
    grid.build(agents.positions, WorldCache::bucketSide);
    return Sensor(state, wallsOf(simulation), grid).inView(*slot);
}

} // namespace gridwright
