#include <gridwright/search/pathfinder.h>

#include <gridwright/base/random.h>
#include <gridwright/grid/nearest_cell.h>
#include <gridwright/search/engines/draft.h>
#include <gridwright/search/engines/engine.h>
#include <gridwright/search/engines/jump_graph.h>
#include <gridwright/search/lines.h>
#include <gridwright/search/regions.h>

#include <numbers>

namespace gridwright {
namespace {

/// These take about as long as one instalment of preparing.
constexpr std::int64_t expansionsPerInstalment = 4096;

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

double costOfLines(const SearchMap& map, std::span<const Cell> corners) {
    double cost = 0;
    for (std::size_t i = 1; i < corners.size(); ++i)
        cost += *lineCost(map, corners[i - 1], corners[i]);
    return cost;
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
    if (path.anyAngle || map.leaps() || path.waypoints.empty()) return path.waypoints;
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
    followMap();
    work_ = INT64_MAX / 2;
    failedBefore_ = true;
    if (wantsRegions()) regions_ = Regions::of(map_, progress);
    if (wantsGraph()) JumpGraph::of(map_, progress);
    selectEngine(progress);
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
    Progress unwatched;
    begin(request, trace, unwatched);
}

Outcome Pathfinder::advance(std::int64_t budget) {
    Progress unwatched;
    if (result_.outcome == Outcome::Running && revision_ != map_.revision())
        begin(request_, trace_ && trace_->mapSize() == map_.bounds().size() ? trace_ : nullptr, unwatched);
    return advance(budget, unwatched);
}

void Pathfinder::begin(const PathRequest& request, Trace* trace, Progress& progress) {
    work_ += result_.expanded;
    followMap();
    request_ = request;
    result_.outcome = Outcome::Running;
    result_.reason = explain(Outcome::Running);
    result_.waypoints.assign(1, request.start);
    result_.anyAngle =
        options_.smooth || options_.algorithm == Algorithm::Theta || map_.mover().profile.gait == Gait::Straight;
    result_.cost = 0;
    result_.expanded = 0;
    stops_.clear();
    stops_.insert(stops_.end(), request.via.begin(), request.via.end());
    stops_.push_back(request.goal);
    leg_ = 0;
    shortened_ = false;
    trace_ = trace;

    if (const std::string_view reason = refusal(options_, map_); !reason.empty()) {
        finish(Outcome::Refused);
        result_.reason = reason;
        return;
    }
    const auto inside = [&](Cell cell) { return map_.bounds().contains(cell); };
    if (!inside(request.start) || !std::ranges::all_of(stops_, inside)) return finish(Outcome::OutsideMap);
    if (!map_.isFree(request.start)) return finish(Outcome::StartBlocked);
    payInstalments(1);
    if (!selectEngine(progress)) return finish(Outcome::Cancelled);
    beginLeg(progress);
}

Outcome Pathfinder::advance(std::int64_t budget, Progress& progress) {
    while (result_.outcome == Outcome::Running && budget > 0) {
        const std::int64_t before = result_.expanded;
        const Outcome outcome = engine_->advance(budget, result_.expanded);
        unpaid_ += result_.expanded - before;
        payInstalments(unpaid_ / expansionsPerInstalment);
        unpaid_ %= expansionsPerInstalment;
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

void Pathfinder::followMap() {
    if (std::exchange(revision_, map_.revision()) == map_.revision()) return;
    engine_.reset();
    work_ = 0;
    failedBefore_ = false;
    cluttered_.reset();
    regions_ = options_.algorithm == Algorithm::Auto ? map_.regions.peek() : nullptr;
    engineAlgorithm_ = Algorithm::Auto;
}

bool Pathfinder::wantsRegions() const {
    return options_.algorithm == Algorithm::Auto && failedBefore_ && !regions_ &&
           fitsAutoCap(map_, Regions::bytesPerCell);
}

/// Auto rents until it has paid the price of buying: it prepares once its queries have cost about as much.
bool Pathfinder::wantsGraph() const {
    return options_.algorithm == Algorithm::Auto && engineAlgorithm_ != Algorithm::JpsLandmarks &&
           work_ > 3 * map_.padded().area() && map_.uniform() && !map_.leaps() &&
           fitsAutoCap(map_, JumpGraph::bytesPerCell + Regions::bytesPerCell);
}

void Pathfinder::payInstalments(std::int64_t count) {
    for (; count > 0 && wantsRegions(); --count)
        regions_ = map_.regions.advance(map_);
    while (count > 0 && wantsGraph() && !map_.jumpGraph.advance(map_))
        --count;
}

Algorithm Pathfinder::choose() {
    if (options_.algorithm != Algorithm::Auto) return options_.algorithm;
    if (!map_.uniform() || map_.leaps()) return Algorithm::AStar;
    // Until the graph is ready, a search that needs none stands in. Another pathfinder, on any thread, may prepare it.
    if (engineAlgorithm_ == Algorithm::JpsLandmarks || map_.jumpGraph.peek()) return Algorithm::JpsLandmarks;

    if (!cluttered_) cluttered_ = isCluttered(map_);
    if (*cluttered_) return Algorithm::AStar;
    // Even the stop planes take a pass over the map, which is more than a short query costs.
    const std::int64_t cells = map_.padded().area();
    const std::int64_t reach = stops_.empty() ? 0 : manhattan(stops_.back() - result_.waypoints.front());
    const bool planesPay =
        engineAlgorithm_ == Algorithm::Jps || work_ + reach * reach / 4 > cells / 8 || map_.hasStopPlanes();
    return planesPay ? Algorithm::Jps : Algorithm::AStar;
}

bool Pathfinder::selectEngine(Progress& progress) {
    const Algorithm algorithm = choose();
    if (engine_ && algorithm == engineAlgorithm_) return true;
    engine_.reset();
    engineAlgorithm_ = algorithm;
    switch (algorithm) {
    case Algorithm::Recursive: engine_ = makeRecursive(map_); break;
    case Algorithm::Bidirectional: engine_ = makeBidirectional(map_); break;
    case Algorithm::Ida: engine_ = makeIda(map_, options_.budget); break;
    case Algorithm::Theta: engine_ = makeTheta(map_); break;
    case Algorithm::Jps: engine_ = makeJps(map_); break;
    case Algorithm::JpsLandmarks:
        if (auto graph = JumpGraph::of(map_, progress)) engine_ = makeJpsLandmarks(map_, std::move(graph));
        break;
    default: engine_ = makeRanked(map_, options_);
    }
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
        if (regions_ && regions_->at(from) != regions_->at(to)) return endLeg(Outcome::Unreachable, progress);
        return engine_->begin(from, to, trace_);
    }
    finish(shortened_ ? Outcome::Partial : Outcome::Found);
}

void Pathfinder::endLeg(Outcome outcome, Progress& progress) {
    if (outcome == Outcome::Found) {
        ++leg_;
        return beginLeg(progress);
    }
    failedBefore_ |= outcome == Outcome::Unreachable;
    if (!request_.partial || outcome == Outcome::BudgetExhausted) return finish(outcome);

    const Cell from = result_.waypoints.back();
    stops_.resize(leg_ + 1);
    shortened_ = true;
    if (map_.mover().profile.gait == Gait::Straight) {
        stops_.back() = *nearestCell(map_.bounds(), stops_.back(), [&](Cell cell) {
            return progress.cancelled() || (map_.isFree(cell) && lineCost(map_, from, cell));
        });
        if (progress.cancelled()) return finish(Outcome::Cancelled);
    } else {
        const auto regions = Regions::of(map_, progress);
        if (!regions) return finish(Outcome::Cancelled);
        stops_.back() = *nearestCell(map_.bounds(), stops_.back(),
                                     [&](Cell cell) { return regions->at(cell) == regions->at(from); });
    }
    beginLeg(progress);
}

void Pathfinder::finish(Outcome outcome) {
    result_.outcome = outcome;
    result_.reason = explain(outcome);
    if (outcome != Outcome::Found && outcome != Outcome::Partial) result_.waypoints.clear();
    result_.cost = result_.anyAngle ? costOfLines(map_, result_.waypoints) : costOfSteps(map_, result_.waypoints);
}

} // namespace gridwright
