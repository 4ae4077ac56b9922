#include <gridwright/search/pathfinder.h>

#include <gridwright/base/random.h>
#include <gridwright/grid/nearest_cell.h>
#include <gridwright/search/engines/cell_landmarks.h>
#include <gridwright/search/engines/engine.h>
#include <gridwright/search/engines/jump_graph.h>
#include <gridwright/search/lines.h>
#include <gridwright/search/regions.h>

#include <numbers>

namespace gridwright {
namespace {

/// This many expansions take about as long as one slice of preparing.
constexpr std::int64_t expansionsPerSlice = 4096;

/// Sums whole numbers for the straight and the diagonal steps, so that no rounding builds up.
double costOfSteps(const SearchMap& map, std::span<const Cell> waypoints) {
    Distance straight = 0;
    Distance diagonal = 0;
    for (std::size_t i = 1; i < waypoints.size(); ++i) {
        const int across = std::abs(waypoints[i].x - waypoints[i - 1].x);
        const int down = std::abs(waypoints[i].y - waypoints[i - 1].y);
        const Distance weight =
            map.uniform() ? map.lowestWeight() : map.weight(map.indexOf(waypoints[i - 1]), map.indexOf(waypoints[i]));
        straight += weight * std::abs(across - down);
        diagonal += weight * std::min(across, down);
    }
    return (static_cast<double>(straight) + std::numbers::sqrt2 * static_cast<double>(diagonal)) / (2 * unitCost);
}

double costOfMoves(const SearchMap& map, std::span<const Cell> waypoints) {
    double cost = 0;
    for (std::size_t i = 1; i < waypoints.size(); ++i)
        cost += map.moveBetween(waypoints[i - 1], waypoints[i])->cost;
    return cost;
}

bool suitsJumps(const SearchMap& map) {
    return map.uniform() && !map.leaps() && map.isPlain();
}

/// Whether the map is open ground strewn with small walls. There nearly every jump is one step, and A* is faster.
bool isCluttered(const SearchMap& map) {
    const JumpRules rules(map.rules().diagonal);
    Random random;
    int free = 0;
    int moves = 0;
    int jumpPoints = 0;
    for (int sample = 0; sample < 512; ++sample) {
        const Index cell = map.indexOf({random.below(map.bounds().width), random.below(map.bounds().height)});
        free += map.isFree(cell);
        moves += std::popcount(map.moves(cell) & straightMoves);
        jumpPoints += rules.isJumpPoint(map, cell);
    }
    return 5 * jumpPoints > free && 10 * moves > 29 * free; // Corridors have fewer moves, and jumps run along them.
}

bool fitsAutoCap(const SearchMap& map, std::int64_t bytesPerCell) {
    return map.padded().area() * bytesPerCell <= Pathfinder::autoMemoryCap;
}

} // namespace

std::vector<Cell> cellsOf(const PathResult& path, const SearchMap& map) {
    if (path.anyAngle || map.leaps() || !map.isPlain() || path.waypoints.empty()) return path.waypoints;
    std::vector<Cell> cells{path.waypoints.front()};
    for (const Cell waypoint : path.waypoints)
        while (cells.back() != waypoint)
            cells.push_back(cells.back() + steps[directionOf(waypoint - cells.back())]);
    return cells;
}

Pathfinder::Pathfinder(const SearchMap& map, SearchOptions options) : map_(map), options_(options) {
    if (options.algorithm == Algorithm::Auto) options_ = {.smooth = options.smooth};
}

Pathfinder::Pathfinder(Pathfinder&& other) noexcept = default;
Pathfinder::~Pathfinder() = default;

void Pathfinder::prepare(Progress& progress) {
    if (!refusal(options_, map_).empty()) return;
    syncWithMap();
    totalExpanded_ = INT64_MAX / 2;
    sawUnreachable_ = true;
    if (shouldLabelRegions()) regions_ = Regions::of(map_, progress);
    if (shouldPrepareGraph()) map_.jumpGraph.get(map_, progress);
    if (shouldPrepareLandmarks()) map_.landmarks.get(map_, progress);
    if (!engine_ || result_.outcome != Outcome::Running) selectEngine(progress); // A query under way keeps its engine.
}

const PathResult& Pathfinder::find(const PathRequest& request, Trace* trace) {
    begin(request, trace);
    advance(INT64_MAX);
    return result_;
}

const PathResult& Pathfinder::find(const PathRequest& request, Progress& progress, Trace* trace) {
    constexpr std::int64_t slice = 1024;
    begin(request, trace, progress);
    while (advance(slice, progress) == Outcome::Running)
        if (progress.cancelled()) finish(Outcome::Cancelled);
    return result_;
}

void Pathfinder::begin(const PathRequest& request, Trace* trace) {
    Progress unused;
    begin(request, trace, unused);
}

Outcome Pathfinder::advance(std::int64_t budget) {
    Progress unused;
    if (result_.outcome == Outcome::Running && revision_ != map_.revision())
        begin(request_, trace_ && trace_->mapSize() == map_.bounds().size() ? trace_ : nullptr, unused);
    return advance(budget, unused);
}

void Pathfinder::begin(const PathRequest& request, Trace* trace, Progress& progress) {
    totalExpanded_ += result_.expanded;
    syncWithMap();
    request_ = request;
    result_.outcome = Outcome::Running;
    result_.reason = explain(Outcome::Running);
    result_.waypoints.assign(1, request.start);
    result_.anyAngle = options_.smooth || algorithmInfo(options_.algorithm).path == AlgorithmInfo::Path::AnyAngle ||
                       map_.mover().profile.gait == Gait::Straight;
    result_.cost = 0;
    result_.expanded = 0;
    stops_.clear();
    stops_.insert(stops_.end(), request.via.begin(), request.via.end());
    stops_.push_back(request.goal);
    leg_ = 0;
    partial_ = false;
    trace_ = trace;

    if (!refusal_.empty()) {
        finish(Outcome::Refused);
        result_.reason = refusal_;
        return;
    }
    const auto inside = [&](Cell cell) { return map_.bounds().contains(cell); };
    if (!inside(request.start) || !std::ranges::all_of(stops_, inside)) return finish(Outcome::OutsideMap);
    if (!map_.isFree(request.start)) return finish(Outcome::StartBlocked);
    prepareSlices(1);
    if (!selectEngine(progress)) return finish(Outcome::Cancelled);
    beginLeg(progress);
}

Outcome Pathfinder::advance(std::int64_t budget, Progress& progress) {
    while (result_.outcome == Outcome::Running && budget > 0) {
        const std::int64_t before = result_.expanded;
        const Outcome outcome = engine_->advance(budget, result_.expanded);
        expansionsSinceSlice_ += result_.expanded - before;
        prepareSlices(expansionsSinceSlice_ / expansionsPerSlice);
        expansionsSinceSlice_ %= expansionsPerSlice;
        if (outcome == Outcome::Running) break;
        budget -= result_.expanded - before;
        if (outcome == Outcome::Found) {
            auto& waypoints = result_.waypoints;
            waypoints.pop_back();
            const std::ptrdiff_t first = std::ssize(waypoints);
            engine_->readPathBack(waypoints);
            std::reverse(waypoints.begin() + first, waypoints.end());
            if (options_.smooth) { // A leg at a time, so that the path keeps its stops.
                const auto taut = smoothed(map_, {waypoints.begin() + first, waypoints.end()});
                waypoints.resize(first);
                waypoints.insert(waypoints.end(), taut.begin(), taut.end());
            }
        }
        endLeg(outcome, progress);
    }
    return result_.outcome;
}

void Pathfinder::syncWithMap() {
    if (std::exchange(revision_, map_.revision()) == map_.revision()) return;
    refusal_ = refusal(options_, map_);
    engine_.reset();
    totalExpanded_ = 0;
    sawUnreachable_ = false;
    cluttered_.reset();
    regions_ = options_.algorithm == Algorithm::Auto ? map_.regions.peek() : nullptr;
    engineAlgorithm_ = Algorithm::Auto;
    engineHasLandmarks_ = false;
}

bool Pathfinder::shouldLabelRegions() const {
    return options_.algorithm == Algorithm::Auto && sawUnreachable_ && !regions_ &&
           fitsAutoCap(map_, Regions::bytesPerCell);
}

/// Auto prepares the graph once its queries have cost about as much as preparing it would.
bool Pathfinder::shouldPrepareGraph() const {
    return options_.algorithm == Algorithm::Auto && engineAlgorithm_ != Algorithm::JpsLandmarks &&
           totalExpanded_ > 3 * map_.padded().area() && suitsJumps(map_) &&
           fitsAutoCap(map_, JumpGraph::bytesPerCell + Regions::bytesPerCell);
}

/// The same for weighted terrain, where each slot of the landmarks costs a search of the whole map.
bool Pathfinder::shouldPrepareLandmarks() const {
    return options_.algorithm == Algorithm::Auto && !engineHasLandmarks_ &&
           totalExpanded_ > CellLandmarks::slotCount * map_.passableCells() + map_.padded().area() && !map_.uniform() &&
           !map_.leaps() && !map_.hasLinks() && fitsAutoCap(map_, CellLandmarks::bytesPerCell + Regions::bytesPerCell);
}

void Pathfinder::prepareSlices(std::int64_t count) {
    for (; count > 0 && shouldLabelRegions(); --count)
        regions_ = map_.regions.advance(map_);
    while (count > 0 && shouldPrepareGraph() && !map_.jumpGraph.advance(map_))
        --count;
    while (count > 0 && shouldPrepareLandmarks() && !map_.landmarks.advance(map_))
        --count;
}

Algorithm Pathfinder::choose() {
    if (options_.algorithm != Algorithm::Auto) return options_.algorithm;
    if (!suitsJumps(map_)) return Algorithm::AStar;
    // The graph may have been prepared by another pathfinder, on any thread.
    if (engineAlgorithm_ == Algorithm::JpsLandmarks || map_.jumpGraph.peek()) return Algorithm::JpsLandmarks;

    if (!cluttered_) cluttered_ = isCluttered(map_);
    if (*cluttered_) return Algorithm::AStar;
    // Even jps needs a pass over the map for its bitmaps, which costs more than a short query.
    const std::int64_t cells = map_.padded().area();
    const std::int64_t reach = stops_.empty() ? 0 : manhattan(stops_.back() - result_.waypoints.front());
    const bool bitmapsPay =
        engineAlgorithm_ == Algorithm::Jps || totalExpanded_ + reach * reach / 4 > cells / 8 || map_.hasScanBitmaps();
    return bitmapsPay ? Algorithm::Jps : Algorithm::AStar;
}

bool Pathfinder::selectEngine(Progress& progress) {
    const Algorithm algorithm = choose();
    // A trace is explained as plain A*, so a traced query goes without the landmarks.
    const bool mayUseLandmarks = options_.algorithm == Algorithm::Auto && algorithm == Algorithm::AStar && !trace_;
    const bool withLandmarks = mayUseLandmarks && (engineHasLandmarks_ || map_.landmarks.peek());
    if (engine_ && algorithm == engineAlgorithm_ && withLandmarks == engineHasLandmarks_) return true;
    engine_.reset();
    engineAlgorithm_ = algorithm;
    engineHasLandmarks_ = withLandmarks;
    const EngineSetup setup{map_, options_, progress};
    engine_ = withLandmarks ? makeLandmarkAStar(setup) : algorithmInfo(algorithm).makeEngine(setup);
    return engine_ != nullptr;
}

void Pathfinder::beginLeg(Progress& progress) {
    for (; leg_ < stops_.size(); ++leg_) {
        const Cell from = result_.waypoints.back();
        const Cell to = stops_[leg_];
        if (!map_.isFree(to))
            return endLeg(leg_ + 1 == stops_.size() ? Outcome::GoalBlocked : Outcome::WaypointBlocked, progress);
        if (from == to) continue;
        if (map_.mover().profile.gait == Gait::Straight) {
            if (!lineCost(map_, from, to)) return endLeg(Outcome::NoLineOfSight, progress);
            result_.waypoints.push_back(to);
            continue;
        }
        if (regions_ && !regions_->reaches(from, to)) return endLeg(Outcome::Unreachable, progress);
        return engine_->begin(from, to, trace_);
    }
    finish(partial_ ? Outcome::Partial : Outcome::Found);
}

void Pathfinder::endLeg(Outcome outcome, Progress& progress) {
    if (outcome == Outcome::Found) {
        ++leg_;
        return beginLeg(progress);
    }
    sawUnreachable_ |= outcome == Outcome::Unreachable;
    if (!request_.partial || outcome == Outcome::BudgetExhausted) return finish(outcome);

    const Cell from = result_.waypoints.back();
    stops_.resize(leg_ + 1);
    partial_ = true;
    const auto makeDoWith = [&](auto accepts) {
        stops_.back() = *nearestCell(map_.bounds(), stops_.back(), accepts, map_.shape());
    };
    if (map_.mover().profile.gait == Gait::Straight) {
        makeDoWith(
            [&](Cell cell) { return progress.cancelled() || (map_.isFree(cell) && lineCost(map_, from, cell)); });
        if (progress.cancelled()) return finish(Outcome::Cancelled);
    } else {
        const auto regions = Regions::of(map_, progress);
        if (!regions) return finish(Outcome::Cancelled);
        const std::vector<bool> reached = regions->reachedFrom(from);
        makeDoWith([&](Cell cell) { return reached[regions->at(cell)]; });
    }
    beginLeg(progress);
}

void Pathfinder::finish(Outcome outcome) {
    result_.outcome = outcome;
    result_.reason = explain(outcome);
    if (outcome != Outcome::Found && outcome != Outcome::Partial) result_.waypoints.clear();
    result_.cost = result_.anyAngle ? costOfLines(map_, result_.waypoints)
                   : map_.isPlain() ? costOfSteps(map_, result_.waypoints)
                                    : costOfMoves(map_, result_.waypoints);
}

} // namespace gridwright
