#include <gridwright/world/state/world_cache.h>

#include <gridwright/grid/nearest_cell.h>
#include <gridwright/search/flow_search.h>
#include <gridwright/search/lines.h>

namespace gridwright {

Navigator::Navigator(GroundPtr ground, Id<Profile> profile)
    : ground_(std::move(ground)), profile_(profile), map_(ground_->map, mover()) {}

Navigator::~Navigator() = default;

Mover Navigator::mover() const {
    const Profile* profile = findById(ground_->profiles, profile_);
    return profile ? Mover{*profile} : Mover{};
}

void Navigator::update(const GroundPtr& ground) {
    if (ground == ground_) return;
    ground_ = ground;
    map_.update(ground_->map, mover());
    pathfinder_.reset();
    search_.reset();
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

std::int64_t Navigator::advance(PendingSearch& search) {
    // The choice depends only on the map, and never on cached data, so that a copy of the run finds the same paths.
    if (!pathfinder_)
        pathfinder_.emplace(map_,
                            SearchOptions{refusal({Algorithm::Jps}, map_).empty() ? Algorithm::Jps : Algorithm::AStar});
    if (search_ != search) {
        pathfinder_->begin({search.start, search.goal.cell()});
        for (std::int64_t slice = 0; slice < search.slices; ++slice)
            pathfinder_->advance(sliceSteps);
    }
    const std::int64_t before = result().expanded;
    pathfinder_->advance(sliceSteps);
    ++search.slices;
    search_ = search;
    return result().expanded - before;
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

Navigator& WorldCache::navigator(const GroundPtr& ground, Id<Profile> profile) {
    Navigator& navigator = navigators_.try_emplace(profile, ground, profile).first->second;
    navigator.update(ground);
    return navigator;
}

const UniformGrid& WorldCache::grid(const Agents& agents) {
    if (!std::exchange(gridIsFresh_, true)) grid_.build(agents.positions, bucketSide);
    return grid_;
}

} // namespace gridwright
