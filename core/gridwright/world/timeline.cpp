#include <gridwright/world/timeline.h>

#include <gridwright/world/brains/chart/running_charts.h>
#include <gridwright/world/planner.h>

namespace gridwright {
namespace {

std::size_t bytesAfter(const Simulation& keyframe, const Simulation* previous) {
    const History none;
    const std::size_t bytes =
        stateOf(keyframe).memoryBytes() + keyframe.history().bytesSince(previous ? previous->history() : none);
    return bytes + bytes / 4; // For what the allocator adds.
}

bool isCancelled(const Progress* progress) {
    return progress && progress->cancelled();
}

} // namespace

Timeline::Timeline(const Scenario& scenario, std::size_t budget)
    : document_(makePlan(scenario)), recording_(document_), current_(document_), budget_(budget) {}

bool Timeline::advance(Until until, const Watch& watch, std::optional<Duration> step) {
    unreached_.reset();
    if (current_.betweenTicks()) {
        const Tick next = current_.tick() + 1;
        if (next > recording_.end()) {
            const bool behind = stateOf(current_).plan != document_;
            recording_.addTick(std::clamp(step.value_or(document_->schedule.loop.step()), Duration(1), maxStep),
                               behind ? std::optional(Revise{document_}) : std::nullopt);
        }
        current_.beginTick(recording_.step(next), recording_.inputs(next));
    }
    for (const AgentId agent : traced_)
        current_.trace(agent);
    const bool arrived = current_.advance(until, watch);
    if (current_.betweenTicks() && current_.tick() % spacing_ == 0) keepKeyframe();
    return arrived;
}

void Timeline::seek(Tick tick, Progress* progress) {
    unreached_.reset();
    tick = std::max<Tick>(tick, 0);
    const bool passed = current_.tick() > tick;
    if (const auto later = keyframes_.upper_bound(tick); later != keyframes_.begin()) {
        const auto& [nearestTick, nearest] = *std::prev(later);
        if (passed || nearestTick > lastWholeTick()) current_ = nearest;
    } else if (passed) {
        rewindToStart();
    }
    const Tick from = lastWholeTick();
    for (Tick done = 0; from + done < tick; ++done) {
        if (progress && !progress->report(static_cast<double>(done), static_cast<double>(tick - from))) break;
        advance();
    }
}

void Timeline::stepBack(Progress* progress) {
    if (current_.tick() == 0)
        rewindToStart();
    else
        seek(current_.tick() - 1, progress);
}

void Timeline::rewindToStart() {
    unreached_.reset();
    current_ = Simulation(recording_.origin());
}

void Timeline::reset() {
    recording_ = Recording(document_);
    ++branch_;
    dropKeyframes();
    rewindToStart();
}

void Timeline::seekMoment(Moment moment, Progress* progress) {
    if (moment.tick == 0)
        rewindToStart();
    else
        seek(moment.tick - 1, progress);
    if (!isCancelled(progress)) advance(Until::TickEnd, {.chartGoal = {.microstep = moment.microstep}});
}

bool Timeline::stepChart(ChartRef chart, ChartStride stride, Watch watch, Progress* progress) {
    watch.chartGoal = {.chart = chart, .stride = stride};
    const Duration start = current_.time();
    const auto mayStillMove = [&] {
        if (!current_.betweenTicks() || current_.tick() < recording_.end() || !pendingInputs().empty()) return true;
        if (current_.result()) return false;
        const Duration waited = current_.time() - start;
        if (hasTimers(stateOf(current_), chart)) return waited < std::chrono::hours(1);
        return !current_.idle() && waited < 10 * oneSecond;
    };
    while (mayStillMove() && !isCancelled(progress))
        if (!advance(Until::TickEnd, watch)) return true;
    return false;
}

void Timeline::stepChartBack(ChartRef chart, ChartStride stride, Progress* progress) {
    const ChartEntries& entries = current_.history().entriesOf(chart);
    std::optional<Moment> undone;
    for (std::size_t i = entries.size(); i-- > 0;) {
        const ChartEntry& entry = entries[i];
        if (entry.chart != chart) continue;
        if (undone && entry.moment.microstep < undone->microstep) return seekMoment(entry.moment, progress);
        const bool begins = stride == ChartStride::Microstep ||
                            (entry.note.external && (stride == ChartStride::Event || entry.byTimer));
        if (begins) undone = entry.moment;
    }
    if (undone && undone->tick > 0) return seek(undone->tick - 1, progress);
    rewindToStart();
}

void Timeline::trace(AgentId agent) {
    std::erase(traced_, agent);
    if (traced_.size() == maxTraced) traced_.erase(traced_.begin());
    traced_.push_back(agent);
    current_.trace(agent);
}

Timeline::Place Timeline::place() const {
    return {current_.tick(), current_.betweenTicks() ? std::nullopt : std::optional(current_.phasesDone()),
            current_.chartPause() ? current_.microsteps() : 0};
}

void Timeline::goTo(Place place, Progress* progress) {
    if (!place.phasesDone) return seek(place.tick, progress);
    if (place.microstep != 0) return seekMoment({place.tick, place.microstep}, progress);
    if (place.tick == 0) return rewindToStart();
    seek(place.tick - 1, progress);
    for (std::size_t done = 0; done < *place.phasesDone && !isCancelled(progress); ++done)
        advance(Until::PhaseEnd);
}

void Timeline::cutAfter(Tick tick) {
    if (tick == recording_.end()) return;
    recording_.cutAfter(tick);
    keyframes_.erase(keyframes_.upper_bound(tick), keyframes_.end());
    countKeyframeBytes();
    ++branch_;
}

Status Timeline::act(Input input) {
    Status status = checkInput(input);
    if (!status) return status;
    unreached_.reset();
    cutAfter(current_.tick());
    recording_.addInput(std::move(input));
    return {};
}

void Timeline::revise(const Scenario& document, Progress* progress) {
    const Place target = unreached_.value_or(place());
    bool replays = unreached_.has_value();
    if (PlanPtr plan = makePlan(document, *document_); !samePlan(*plan, *document_)) {
        if (!samePlan(*withCodeOf(document_, *plan), *plan)) cutAfter(target.tick);
        document_ = std::move(plan);
        if (recording_.takeCodeOf(*document_)) {
            ++branch_;
            dropKeyframes();
            rewindToStart();
            replays = true;
        }
    }
    if (!replays) return;
    goTo(target, progress);
    unreached_ = isCancelled(progress) ? std::optional(target) : std::nullopt;
}

Status Timeline::saveSnapshot(const std::string& name) {
    if (auto checked = checkName(name); !checked) return checked;
    if (snapshots_.size() == maxSnapshots && !snapshots_.contains(name))
        return Error{concat("a run keeps at most ", maxSnapshots, " snapshots")};
    Snapshot snapshot{current_, recording_, branch_};
    snapshot.recording.cutAfter(current_.tick());
    snapshots_.insert_or_assign(name, std::move(snapshot));
    return {};
}

Status Timeline::restoreSnapshot(const std::string& name) {
    const auto found = snapshots_.find(name);
    if (found == snapshots_.end()) return Error{concat("there is no snapshot named '", name, '\'')};
    Snapshot& snapshot = found->second;
    unreached_.reset();
    current_ = snapshot.simulation;
    if (snapshot.branch == branch_) return {};
    recording_ = snapshot.recording;
    snapshot.branch = ++branch_;
    dropKeyframes();
    return {};
}

std::vector<Timeline::SnapshotInfo> Timeline::snapshots() const {
    std::vector<SnapshotInfo> list;
    list.reserve(snapshots_.size());
    for (const auto& [name, snapshot] : snapshots_)
        list.push_back({name, snapshot.simulation.tick(), snapshot.simulation.time()});
    return list;
}

void Timeline::dropKeyframes() {
    keyframes_.clear();
    keyframeBytes_ = 0;
    spacing_ = closestSpacing;
}

void Timeline::keepKeyframe() {
    if (stateOf(current_).memoryBytes() > budget_) return;
    const auto [kept, isNew] = keyframes_.try_emplace(current_.tick(), current_);
    if (!isNew) return;
    keyframeBytes_ += bytesAfter(kept->second, kept == keyframes_.begin() ? nullptr : &std::prev(kept)->second);
    while (keyframeBytes_ > budget_) {
        // A wider spacing never removes tick 0, so if the last keyframe is too large it is dropped here.
        if (keyframes_.size() == 1)
            keyframes_.clear();
        else
            spacing_ *= 2;
        std::erase_if(keyframes_, [this](const auto& keyframe) { return keyframe.first % spacing_ != 0; });
        countKeyframeBytes();
    }
}

void Timeline::countKeyframeBytes() {
    keyframeBytes_ = 0;
    const Simulation* previous = nullptr;
    for (const auto& [tick, keyframe] : keyframes_)
        keyframeBytes_ += bytesAfter(keyframe, std::exchange(previous, &keyframe));
}

} // namespace gridwright
