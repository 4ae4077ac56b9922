#include <gridwright/search/common/estimate.h>

namespace gridwright {
namespace {

constexpr Distance noOffer = INT64_MAX;

/// The budget of one query, whatever the number of links: the shortcuts and beacons that it may look at, and the
/// beacons that one floor may have.
constexpr std::int64_t mostEstimateWork = 250'000;
constexpr std::size_t mostBeacons = 256;

constexpr auto laterTask = [](const auto& a, const auto& b) {
    return std::pair(a.key, a.shortcut) > std::pair(b.key, b.shortcut);
};

} // namespace

SlicedTask LinkGraph::build(const SearchMap& map) {
    if (map.bounds().size().area() <= mostCellsToLabel)
        for (SlicedTask labelling = floors_.build(map, CellLabels::Joins::AnyMove); !labelling.advance();)
            co_yield {SlicedTask::sliceSize, labelling.fraction()};
    for (const bool backward : {false, true}) {
        for (const LinkEnd& link : (backward ? map.linksOut() : map.linksIn()).all()) {
            const Cell near = map.cellOf(link.cell);
            const Cell far = map.cellOf(link.other);
            if (floorOf(near) != floorOf(far) || link.distance < map.lowestWeight() * map.openLength(near, far))
                shortcuts_[backward].push_back({near, far, link.distance});
        }
        std::ranges::stable_sort(shortcuts_[backward], {}, [&](const Shortcut& link) { return floorOf(link.near); });
    }
}

Estimate::Estimate(const SearchMap& map, bool backward) : map_(map), weight_(map.lowestWeight()) {
    if (!map.hasLinks()) return;
    Progress unused;
    const auto graph = map.linkGraph.get(map, unused);
    shortcuts_ = graph->shortcuts(backward);
    if (shortcuts_.empty()) return;
    graph_ = graph;
    offers_.assign(shortcuts_.size(), noOffer);
    beacons_.resize(graph->floorCount());
    blocksAcross_ = map.bounds().width / blockSide + 1;
    blocks_.resize(static_cast<std::size_t>(blocksAcross_) * (map.bounds().height / blockSide + 1));
}

void Estimate::aim(Cell start, Cell goal) {
    goal_ = goal;
    if (!graph_) return;
    forget();
    const int startFloor = graph_->floorOf(start);
    Distance fromStart = noOffer;
    Distance costliest = 0;
    const auto light = [&](Beacon beacon) {
        addBeacon(beacon);
        costliest = beacon.cost;
        if (graph_->floorOf(beacon.cell) == startFloor) fromStart = std::min(fromStart, costVia(beacon, start));
    };
    light({goal, 0});
    while (!tasks_.empty()) {
        std::ranges::pop_heap(tasks_, laterTask);
        const Task task = tasks_.back();
        tasks_.pop_back();
        ceiling_ = task.key;
        // A search seldom strays to cells that seem much farther from the goal than its start is.
        if (work_ > mostEstimateWork || task.key - task.key / 3 > fromStart) return;
        if (task.step != 0) {
            runSweep(task);
        } else if (task.key == offers_[task.shortcut]) {
            const Cell entrance = shortcuts_[task.shortcut].far;
            const std::vector<Beacon>& rivals = beacons_[graph_->floorOf(entrance)];
            if (rivals.size() == mostBeacons) return;
            work_ += std::ssize(rivals);
            if (std::ranges::none_of(rivals, [&](const Beacon& rival) { return costVia(rival, entrance) <= task.key; }))
                light({entrance, task.key});
        }
    }
    // Only the floors that do not lead to the goal come up to this.
    ceiling_ = costliest + weight_ * straightLength * (map_.bounds().width + map_.bounds().height);
}

std::optional<Cell> Estimate::via(Cell cell) const {
    if (!graph_) return std::nullopt;
    const std::vector<Beacon>& beacons = beacons_[graph_->floorOf(cell)];
    const auto best = std::ranges::min_element(beacons, {}, [&](const Beacon& one) { return costVia(one, cell); });
    if (best == beacons.end() || best->cell == goal_ || costVia(*best, cell) > ceiling_) return std::nullopt;
    return best->cell;
}

void Estimate::forget() {
    for (const std::int32_t shortcut : offered_)
        offers_[shortcut] = noOffer;
    for (const int floor : litFloors_)
        beacons_[floor].clear();
    for (const std::int32_t block : usedBlocks_)
        blocks_[block] = 0;
    offered_.clear();
    litFloors_.clear();
    usedBlocks_.clear();
    tasks_.clear();
    listed_.clear();
    shortlists_.assign(1, {});
    work_ = 0;
}

void Estimate::push(const Task& task) {
    work_ += 8;
    tasks_.push_back(task);
    std::ranges::push_heap(tasks_, laterTask);
}

void Estimate::addBeacon(Beacon beacon) {
    const int floor = graph_->floorOf(beacon.cell);
    if (beacons_[floor].empty()) litFloors_.push_back(floor);
    beacons_[floor].push_back(beacon);

    const auto firstFrom = [&](int onFloor, int row) {
        const auto placeOf = [&](const auto& link) { return std::pair(graph_->floorOf(link.near), link.near.y); };
        const auto found = std::ranges::lower_bound(shortcuts_, std::pair(onFloor, row), {}, placeOf);
        return static_cast<std::int32_t>(found - shortcuts_.begin());
    };
    const std::int32_t middle = firstFrom(floor, beacon.cell.y);
    queueSweep({0, middle, 1, firstFrom(floor + 1, 0), beacon});
    queueSweep({0, middle - 1, -1, firstFrom(floor, 0) - 1, beacon});
}

/// A sweep waits until the search has come to the least that the rows between could cost, so most never go far.
void Estimate::queueSweep(Task sweep) {
    if (sweep.shortcut == sweep.end) return;
    const int rows = std::abs(shortcuts_[sweep.shortcut].near.y - sweep.beacon.cell.y);
    sweep.key = sweep.beacon.cost + weight_ * straightLength * rows;
    push(sweep);
}

void Estimate::runSweep(Task sweep) {
    constexpr int batch = 16;
    work_ += batch;
    for (int count = 0; count < batch && sweep.shortcut != sweep.end; ++count, sweep.shortcut += sweep.step) {
        const LinkGraph::Shortcut& link = shortcuts_[sweep.shortcut];
        const Distance cost = costVia(sweep.beacon, link.near) + link.distance;
        Distance& offer = offers_[sweep.shortcut];
        if (cost >= offer) continue;
        if (offer == noOffer) offered_.push_back(sweep.shortcut);
        offer = cost;
        push({cost, sweep.shortcut});
    }
    queueSweep(sweep);
}

Distance Estimate::byLinks(Cell cell) {
    const int floor = graph_->floorOf(cell);
    const std::int32_t block = cell.y / blockSide * blocksAcross_ + cell.x / blockSide;
    std::int32_t list = blocks_[block];
    while (list != 0 && shortlists_[list].floor != floor)
        list = shortlists_[list].next;
    if (list == 0) {
        usedBlocks_.push_back(block);
        list = blocks_[block] = shortlist(cell, floor, blocks_[block]);
    }
    Distance least = ceiling_;
    for (const Beacon& beacon : std::span(listed_).subspan(shortlists_[list].first, shortlists_[list].count))
        least = std::min(least, costVia(beacon, cell));
    return least == ceiling_ ? std::max(least, map_.estimate(cell, goal_)) : least;
}

/// Within a block, the cost by way of a beacon differs from that at the middle by no more than the way from there.
std::int32_t Estimate::shortlist(Cell cell, int floor, std::int32_t next) {
    constexpr int half = blockSide / 2;
    const Cell middle{cell.x / blockSide * blockSide + half, cell.y / blockSide * blockSide + half};
    const Distance slack = weight_ * std::max(map_.openLength(middle, middle - Cell{half, half}),
                                              map_.openLength(middle, middle + Cell{half, half}));
    const auto first = static_cast<std::int32_t>(listed_.size());
    Distance bar = ceiling_ + slack;
    for (const Beacon& beacon : beacons_[floor])
        if (const Distance cost = costVia(beacon, middle); cost <= bar) {
            bar = std::min(bar, cost + 2 * slack);
            listed_.push_back(beacon);
        }
    listed_.erase(std::remove_if(listed_.begin() + first, listed_.end(),
                                 [&](const Beacon& beacon) { return costVia(beacon, middle) > bar; }),
                  listed_.end());
    shortlists_.push_back({floor, first, static_cast<std::int32_t>(listed_.size()) - first, next});
    return static_cast<std::int32_t>(shortlists_.size()) - 1;
}

} // namespace gridwright
