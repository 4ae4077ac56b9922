#include <gridwright/world/timeline.h>

#include <gridwright/base/overloaded.h>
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

bool waitsForGame(const WorldState& state) {
    bool waits = std::ranges::any_of(state.host.actions, [](const auto& action) { return !action.second.standingIn; });
    state.agents.forEach([&](AgentSlot slot) { waits |= state.agents.bodies[slot].hosted; });
    return waits && !state.result;
}

bool isCancelled(const Progress* progress) {
    return progress && progress->cancelled();
}

} // namespace

Timeline::Timeline(const Scenario& scenario, std::size_t budget)
    : Timeline(recorded::Start{makePlan(scenario)}, budget) {}

Timeline::Timeline(const recorded::Start& start, std::size_t budget)
    : document_(start.plan), recording_(start), current_(recording_.start()), latest_(document_),
      appendedTo_(recording_.end()), isFromGame_(recording_.startsMidRun()), checks_(latest_->rest->testing.checks),
      budget_(budget) {}

Scenario Timeline::document() const {
    return scenarioOf(*latest_);
}

Status Timeline::append(RecordingEntry entry) {
    if (!appendedTo_) return Error{"the run has been changed here, so it no longer follows its recording"};
    const auto goBackTo = [this](Tick tick) {
        cutAfter(tick);
        recording_.cutAfter(tick); // With any inputs that wait.
        if (current_.tick() > tick) seek(tick);
    };
    const Overloaded take{
        [&](recorded::Start& start) {
            bookmarkEnd(concat("before a load, at tick ", *appendedTo_));
            document_ = latest_ = start.plan;
            replaceRecording(Recording(std::move(start)));
            rewindToStart();
        },
        [&](recorded::Ticks& ticks) {
            goBackTo(*appendedTo_);
            for (const Input& input : ticks.inputs)
                if (const auto* revision = std::get_if<Revise>(&input)) document_ = latest_ = revision->plan;
            const bool isStart = ticks.last == 0;
            recording_.add(std::move(ticks));
            if (!isStart) return;
            checks_.forgetAfter(-1);
            dropKeyframes();
            rewindToStart();
        },
        [&](const recorded::Rewind& rewind) {
            // A bookmark on ticks that are taken back keeps a copy of the recording.
            const auto isTakenBack = [&](const auto& mark) {
                return !mark.second.branch && mark.second.tick > rewind.tick;
            };
            if (std::ranges::any_of(snapshots_, isTakenBack) && ++rolledBackBranches_ > maxRolledBackBranches)
                std::erase_if(snapshots_, isTakenBack);
            goBackTo(rewind.tick);
        },
        [&](const recorded::Bookmark& mark) {
            goBackTo(*appendedTo_);
            snapshots_.emplace(unusedSnapshotName(mark.name), Snapshot{mark.tick, recording_.timeAt(mark.tick)});
        }};
    std::visit(take, entry);
    if (const Tick reached = lastWholeTick(); followChecks() && reached >= 0) seek(reached);
    isFromGame_ = true;
    appendedTo_ = recording_.end();
    return {};
}

void Timeline::bookmarkEnd(const std::string& name) {
    const Tick end = appendedTo_.value_or(0);
    const auto marksEnd = [end](const auto& other) { return !other.second.branch && other.second.tick == end; };
    if (end > recording_.first() && std::ranges::none_of(snapshots_, marksEnd))
        snapshots_.emplace(unusedSnapshotName(name), Snapshot{end, recording_.timeAt(end)});
}

bool Timeline::record(const Recorder& recorder, Progress* progress) const {
    const auto dress = [this](const PlanPtr& plan) { return samePlan(*plan, *latest_) ? latest_ : plan; };
    const auto write = [&](const Recording* branch, Tick last) {
        if (!(branch ? *branch : recording_).replayInto(recorder, last, dress, progress)) return false;
        for (const auto& [name, snapshot] : snapshots_)
            if (snapshot.branch.get() == branch) recorder(recorded::Bookmark{name, snapshot.tick});
        return true;
    };
    std::set<const Recording*> written;
    for (const auto& [name, snapshot] : snapshots_) {
        const Recording* branch = snapshot.branch.get();
        if (!branch || !written.insert(branch).second) continue;
        Tick last = 0;
        for (const auto& [otherName, other] : snapshots_)
            if (other.branch.get() == branch) last = std::max(last, other.tick);
        if (!write(branch, last)) return false;
    }
    return write(nullptr, recording_.end());
}

std::string Timeline::Departure::describe() const {
    std::string text = concat("the replay departs from its recording at tick ", tick);
    if (!lastAgreed || *lastAgreed + 1 == tick) return text;
    return concat(text, " or before; they last agree at tick ", *lastAgreed);
}

bool Timeline::followChecks() {
    if (latest_->rest->testing.checks == checks_.checks()) return false;
    checks_ = CheckMonitor(latest_->rest->testing.checks);
    dropKeyframes();
    rewindToStart();
    return true;
}

void Timeline::compareHash() {
    const auto& hashes = recording_.hashes();
    const auto found = hashes.find(current_.tick());
    if (found == hashes.end() || (departure_ && departure_->tick <= found->first) || found->second == current_.hash())
        return;
    departure_ = {found->first, found == hashes.begin() ? std::nullopt : std::optional(std::prev(found)->first)};
}

bool Timeline::advance(Until until, const Watch& watch, std::optional<Duration> step) {
    unreached_.reset();
    if (current_.betweenTicks()) {
        const Tick next = current_.tick() + 1;
        if (next > recording_.end()) {
            if (isFromGame_ && waitsForGame(stateOf(current_))) recording_.addInput(DetachGame{});
            const bool behind = stateOf(current_).plan != document_;
            recording_.addTick(std::clamp(step.value_or(document_->schedule.loop.step()), Duration(1), maxStep),
                               behind ? std::optional(Revise{document_}) : std::nullopt);
        }
        current_.beginTick(recording_.step(next), recording_.inputs(next));
        current_.supplyAnswers(recording_.answers(next));
    }
    for (const AgentId agent : traced_)
        current_.trace(agent);
    const bool arrived = current_.advance(until, watch);
    if (current_.betweenTicks()) compareHash();
    if (current_.betweenTicks()) checks_.judge(current_);
    if (current_.betweenTicks() && current_.tick() % spacing_ == 0) keepKeyframe();
    return arrived;
}

void Timeline::seek(Tick tick, Progress* progress) {
    unreached_.reset();
    tick = std::max(tick, recording_.first());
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
    if (current_.tick() == recording_.first())
        rewindToStart();
    else
        seek(current_.tick() - 1, progress);
}

void Timeline::rewindToStart() {
    unreached_.reset();
    current_ = recording_.start();
}

void Timeline::reset() {
    replaceRecording(Recording({document_}));
    isFromGame_ = false;
    rewindToStart();
}

void Timeline::reset(const Playthrough& played) {
    reset();
    for (const recorded::Ticks& ticks : played)
        recording_.add(ticks);
    rewindToStart(); // Tick 0 may have answers now.
}

void Timeline::replaceRecording(Recording recording) {
    branchAfter(-1);
    recording_ = std::move(recording);
    dropKeyframes();
}

void Timeline::branchAfter(Tick tick) {
    std::shared_ptr<const Recording> branch;
    for (auto& [name, snapshot] : snapshots_) {
        if (snapshot.branch || snapshot.tick <= tick) continue;
        if (!branch) branch = std::make_shared<const Recording>(recording_);
        snapshot.branch = branch;
    }
    checks_.forgetAfter(tick);
    if (appendedTo_ > tick) appendedTo_.reset();
    if (departure_ && departure_->tick > tick) departure_.reset();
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
    branchAfter(tick);
    recording_.cutAfter(tick);
    if (keyframes_.upper_bound(tick) == keyframes_.end()) return;
    keyframes_.erase(keyframes_.upper_bound(tick), keyframes_.end());
    countKeyframeBytes();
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
    latest_ = makePlan(document, *document_);
    if (!samePlan(*latest_, *document_)) {
        const bool restarts = !recording_.startsMidRun();
        if (!restarts || !samePlan(*withCodeOf(document_, *latest_), *latest_)) cutAfter(target.tick);
        document_ = latest_;
        if (auto recoded = restarts ? recording_.withCodeOf(*document_) : std::nullopt) {
            // A bookmark is only a tick, so it holds for the new code too.
            std::map<std::string, Snapshot> bookmarks;
            for (const auto& [name, snapshot] : snapshots_)
                if (!snapshot.simulation && !snapshot.branch) bookmarks.emplace(name, snapshot);
            std::erase_if(snapshots_, [&](const auto& snapshot) { return bookmarks.contains(snapshot.first); });
            replaceRecording(*std::move(recoded));
            snapshots_.merge(bookmarks);
            rewindToStart();
            replays = true;
        }
    }
    if (!followChecks() && !replays) return;
    goTo(target, progress);
    unreached_ = isCancelled(progress) ? std::optional(target) : std::nullopt;
}

Status Timeline::saveSnapshot(const std::string& name) {
    if (auto checked = checkName(name); !checked) return checked;
    const auto isTaken = [&](const auto& other) { return other.second.simulation && other.first != name; };
    if (static_cast<std::size_t>(std::ranges::count_if(snapshots_, isTaken)) == maxSnapshots)
        return Error{concat("a run keeps at most ", maxSnapshots, " snapshots")};
    snapshots_.insert_or_assign(name, Snapshot{current_.tick(), current_.time(), current_});
    return {};
}

std::string Timeline::unusedSnapshotName(const std::string& wanted) const {
    std::string name = wanted;
    for (int number = 2; snapshots_.contains(name); ++number)
        name = concat(wanted, " (", number, ')');
    return name;
}

Status Timeline::restoreSnapshot(const std::string& name, Progress* progress) {
    const auto found = snapshots_.find(name);
    if (found == snapshots_.end()) return Error{concat("there is no snapshot named '", name, '\'')};
    Snapshot& snapshot = found->second;
    unreached_.reset();
    if (snapshot.branch) {
        bookmarkEnd("end of the recording");
        Recording own = *snapshot.branch;
        own.cutAfter(snapshot.tick);
        replaceRecording(std::move(own));
        snapshot.branch.reset();
        if (!snapshot.simulation) rewindToStart();
    }
    if (snapshot.simulation && checks_.hasYetToSee(snapshot.tick - 1)) {
        rewindToStart();
        seek(snapshot.tick - 1, progress);
    }
    if (snapshot.simulation && !isCancelled(progress)) {
        current_ = *snapshot.simulation;
        if (current_.betweenTicks()) checks_.judge(current_);
    }
    if (!snapshot.simulation) seek(snapshot.tick, progress);
    return {};
}

std::vector<Timeline::SnapshotInfo> Timeline::snapshots() const {
    std::vector<SnapshotInfo> list;
    list.reserve(snapshots_.size());
    for (const auto& [name, snapshot] : snapshots_)
        list.push_back({name, snapshot.tick, snapshot.time, snapshot.branch != nullptr});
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
