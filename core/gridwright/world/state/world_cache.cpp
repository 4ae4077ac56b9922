#include <gridwright/world/state/world_cache.h>

#include <gridwright/base/random.h>
#include <gridwright/grid/nearest_cell.h>
#include <gridwright/search/flow_search.h>
#include <gridwright/search/lines.h>
#include <gridwright/search/regions.h>
#include <gridwright/world/state/listener_grids.h>
#include <gridwright/world/state/occupancy.h>

namespace gridwright {
namespace {

/// What makes A*'s estimate somewhat higher than the cost of ordinary ground, so that it heads straight for its goal.
double hurriedWeightOn(const SearchMap& map) {
    constexpr int samples = 256;
    constexpr double excess = 1.25;
    Random random;
    Distance sum = map.lowestWeight();
    int count = 1;
    for (int sample = 0; sample < samples; ++sample) {
        const SearchMap::Index cell =
            map.indexOf({random.below(map.bounds().width), random.below(map.bounds().height)});
        if (!map.isFree(cell)) continue;
        sum += map.weight(cell, cell);
        ++count;
    }
    return std::min(excess * static_cast<double>(sum) / static_cast<double>(count * map.lowestWeight()),
                    maxHeuristicWeight);
}

} // namespace

Navigator::Navigator(GroundPtr ground, Id<Profile> profile, int footprint)
    : ground_(std::move(ground)), profile_(profile), footprint_(footprint), map_(ground_->map, mover()) {}

Navigator::~Navigator() = default;

Mover Navigator::mover() const {
    const Profile* profile = findById(ground_->profiles, profile_);
    return {profile ? *profile : Profile{}, footprint_};
}

void Navigator::update(const GroundPtr& ground) {
    if (ground == ground_) return;
    ground_ = ground;
    map_.update(ground_->map, mover());
    for (Searcher& searcher : searchers_) {
        searcher.exact.reset();
        searcher.hurried.reset();
        searcher.search.reset();
    }
    fields_.clear();
}

std::optional<Navigator::Move> Navigator::moveBetween(Cell from, Cell to) const {
    if (map_.mover().profile.gait == Gait::Straight) {
        const auto cost = from != to && map_.isFree(from) && map_.isFree(to) ? lineCost(map_, from, to) : std::nullopt;
        return cost ? std::optional(Move{static_cast<float>(*cost)}) : std::nullopt;
    }
    const auto move = map_.moveBetween(from, to);
    if (!move) return std::nullopt;
    return Move{static_cast<float>(move->distance) / static_cast<float>(distancePerCost), move->isLink()};
}

Cell Navigator::toward(Cell from, Cell waypoint) const {
    const Gait gait = map_.mover().profile.gait;
    const bool oneMove = gait == Gait::Straight || gait == Gait::Jump || map_.linkBetween(from, waypoint);
    return oneMove ? waypoint : from + steps[directionOf(waypoint - from)];
}

std::optional<Cell> Navigator::nearestFree(Cell cell, int reach, Cell preferred) const {
    if (map_.isFree(cell)) return cell;
    const Rect area = Rect::at(cell, {1, 1}).grown(reach);
    const Shape shape = map_.shape();
    if (shape == Shape{} && !map_.hasBarriers())
        return nearestCell(area, cell, [&](Cell other) { return map_.isFree(other); });

    std::vector<bool> seen(area.size().area());
    const auto isNew = [&](Cell other) {
        if (!area.contains(other) || !map_.bounds().contains(other)) return false;
        auto mark = seen[(other.y - area.y) * area.width + other.x - area.x];
        if (mark) return false;
        mark = true;
        return true;
    };
    for (std::vector<Cell> ring{cell}; !ring.empty();) {
        std::optional<Cell> best;
        for (const Cell inner : std::exchange(ring, {}))
            for (Moves open = shape.sides(inner) & ~map_.barred(map_.indexOf(inner)); open != 0;) {
                const Cell outer = inner + steps[takeFirst(open)];
                if (!isNew(outer)) continue;
                ring.push_back(outer);
                if (map_.isFree(outer) &&
                    (!best || map_.squaredLength(outer, preferred) < map_.squaredLength(*best, preferred)))
                    best = outer;
            }
        if (best) return best;
    }
    return std::nullopt;
}

bool Navigator::reaches(Cell from, Cell to) const {
    if (!map_.isFree(from) || !map_.isFree(to)) return false;
    if (map_.mover().profile.gait == Gait::Straight) return lineCost(map_, from, to).has_value();
    Progress unused;
    return Regions::of(map_, unused)->reaches(from, to);
}

Cell Navigator::placingOver(Cell from, Cell goal) const {
    const Shape shape = map_.shape();
    if (footprint_ == 1) return goal;
    if (covers(shape, from, footprint_, goal)) return from;
    std::vector<Cell> placings;
    for (int y = 0; y < footprint_; ++y)
        for (int x = 0; x < footprint_; ++x)
            if (const Cell cell = shape.fromAxial(shape.toAxial(goal) - Cell{x, y}); map_.isFree(cell))
                placings.push_back(cell);
    // In the open each leads to the others, so the regions need no labels.
    if (placings.empty() || std::cmp_equal(placings.size(), footprint_ * footprint_)) return goal;
    const auto reached = std::ranges::find_if(placings, [&](Cell cell) { return reaches(from, cell); });
    return reached == placings.end() ? placings.front() : *reached;
}

Cell Navigator::nearestReachable(Cell from, Cell goal) const {
    if (!map_.isFree(from) || reaches(from, goal)) return goal;
    const auto nearest = [&](auto accepts) {
        return *nearestCell(map_.bounds(), map_.bounds().clamp(goal), accepts, map_.shape());
    };
    if (map_.mover().profile.gait == Gait::Straight) return nearest([&](Cell cell) { return reaches(from, cell); });
    Progress unused;
    const auto regions = Regions::of(map_, unused);
    const std::vector<bool> reached = regions->reachedFrom(from);
    return nearest([&](Cell cell) { return reached[regions->at(cell)]; });
}

/// The choice depends only on the map, and never on cached data, so that a copy of the run finds the same paths.
Pathfinder& Navigator::pathfinderOf(Searcher& searcher, bool hurried) {
    const bool jumps = refusal({Algorithm::Jps}, map_).empty();
    if (jumps || !hurried)
        return searcher.exact ? *searcher.exact
                              : searcher.exact.emplace(map_, SearchOptions{jumps ? Algorithm::Jps : Algorithm::AStar});
    if (!searcher.hurried)
        searcher.hurried.emplace(map_, SearchOptions{.algorithm = Algorithm::AStar, .weight = hurriedWeightOn(map_)});
    return *searcher.hurried;
}

const PathResult& Navigator::advance(std::size_t lane, PendingSearch& search) {
    Searcher& searcher = searchers_[lane];
    Pathfinder& pathfinder = pathfinderOf(searcher, search.hurried);
    if (searcher.search != search) {
        pathfinder.begin({search.start, search.end});
        for (std::int64_t slice = 0; slice < search.slices; ++slice)
            pathfinder.advance(sliceSteps);
    }
    pathfinder.advance(sliceSteps);
    ++search.slices;
    searcher.search = search;
    return pathfinder.result();
}

FlowSearch& Navigator::field(const Destination& goal, const PathQueue& paths) {
    const std::int64_t reached = paths.flows.at(goal).reached;
    std::unique_ptr<FlowSearch>& field = fields_[goal];
    if (!field || field->reached() > reached) {
        std::erase_if(fields_, [&](const auto& other) { return !paths.flows.contains(other.first); });
        field = std::make_unique<FlowSearch>(map_, std::array{goal.cell()});
    }
    field->spreadTo(reached);
    return *field;
}

WorldCache::WorldCache() = default;
WorldCache::WorldCache(const WorldCache& /*other*/) {}
WorldCache::~WorldCache() = default;

Navigator& WorldCache::navigator(const GroundPtr& ground, Id<Profile> profile, int footprint) {
    Navigator& navigator = navigators_.try_emplace({profile, footprint}, ground, profile, footprint).first->second;
    navigator.update(ground);
    return navigator;
}

const UniformGrid& WorldCache::grid(const Agents& agents) {
    if (!std::exchange(gridIsFresh_, true)) grid_.build(agents.positions, bucketSide);
    return grid_;
}

const ListenerGrids& WorldCache::listeners(const Agents& agents, std::span<const Traits> types) {
    if (!std::exchange(listenersAreFresh_, true)) listeners_ = std::make_unique<ListenerGrids>(agents, types);
    return *listeners_;
}

Occupancy& WorldCache::occupancy(const Agents& agents, const Map& map) {
    if (!occupancy_) occupancy_ = std::make_unique<Occupancy>();
    if (std::exchange(occupancyIsFresh_, true)) return *occupancy_;
    occupancy_->reset(agents, map);
    agents.forEach([&](AgentSlot slot) {
        if (!agents.bodies[slot].solid) return;
        occupancy_->prefetch(agents.currentSteps[std::min(slot + 8, agents.bodies.made() - 1)].to, 0);
        occupancy_->add(slot);
    });
    return *occupancy_;
}

void WorldCache::agentLeaves(const Agents& agents, AgentSlot slot) {
    if (!occupancyIsFresh_ || !agents.bodies[slot].solid) return;
    occupancy_->remove(slot);
    occupancyIsFresh_ = !occupancy_->hasOverlaps(); // The agent may have hidden another.
}

void WorldCache::agentAppears(const Agents& agents, AgentSlot slot) {
    if (agents.bodies[slot].detectable) gridIsFresh_ = listenersAreFresh_ = false;
    if (occupancyIsFresh_ && agents.bodies[slot].solid) occupancy_->add(slot);
}

} // namespace gridwright
