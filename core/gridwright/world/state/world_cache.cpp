#include <gridwright/world/state/world_cache.h>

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

std::optional<float> Navigator::lengthOf(Cell from, Cell to) const {
    if (from == to || !map_.isFree(from) || !map_.isFree(to)) return std::nullopt;
    if (map_.mover().profile.gait == Gait::Straight) return lineCost(map_, from, to);
    const Cell offset = to - from;
    const SearchMap::Index start = map_.indexOf(from);
    const int direction = directionOf(offset);
    int length = offset == steps[direction] && (map_.moves(start) & bit(direction)) != 0 ? stepLength(direction) : 0;
    map_.forEachLeap(start, [&](SearchMap::Index /*end*/, Cell leap, int leapLength) {
        if (leap == offset) length = leapLength;
    });
    if (length == 0) return std::nullopt;
    return static_cast<float>(length * map_.weight(start, map_.indexOf(to))) / static_cast<float>(distancePerCost);
}

Cell Navigator::toward(Cell from, Cell waypoint) const {
    const Gait gait = map_.mover().profile.gait;
    return gait == Gait::Straight || gait == Gait::Jump ? waypoint : from + steps[directionOf(waypoint - from)];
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
