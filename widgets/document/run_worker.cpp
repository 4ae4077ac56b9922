#include "widgets/document/run_worker.h"

#include "widgets/kit/job.h"

#include <algorithm>

namespace gridwright {
namespace {

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;

constexpr std::size_t keptLoopSamples = 120;
constexpr auto shortestReportGap = 8ms;
/// Copying a large simulation for the window may take at most 1 / copyShare of the worker's time.
constexpr int copyShare = 4;

template <typename Kind>
const Kind* as(const RunWorker::Command& request) {
    const auto* debug = std::get_if<DebugCommand>(&request);
    return debug ? std::get_if<Kind>(debug) : nullptr;
}

} // namespace

void RunWorker::send(std::uint64_t number, Command request) {
    const std::scoped_lock lock(mutex_);
    // Of several seeks or edits in a row, only the last matters.
    const bool seeks = as<command::Seek>(request);
    const bool edits = as<command::FollowEdit>(request);
    if (!commands_.empty() && ((seeks && as<command::Seek>(commands_.back().second)) ||
                               (edits && as<command::FollowEdit>(commands_.back().second))))
        commands_.pop_back();
    // The new command also makes the running one pointless, unless a queued command starts from where that ends.
    const bool supersedes = seeks || (edits && followingEdit_);
    const auto worksAnywhere = [](const auto& waiting) {
        return !std::holds_alternative<DebugCommand>(waiting.second) || as<command::SetBreakpoints>(waiting.second) ||
               as<command::Append>(waiting.second);
    };
    if (supersedes && progress_ && std::ranges::all_of(commands_, worksAnywhere)) progress_->cancel();
    commands_.emplace_back(number, std::move(request));
    wake_.notify_one();
}

void RunWorker::interrupt() {
    const std::scoped_lock lock(mutex_);
    if (progress_) progress_->cancel();
    if (!commands_.empty()) interrupted_ = commands_.back().first;
}

std::optional<RunWorker::Report> RunWorker::takeReport() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(ready_, std::nullopt);
}

std::optional<double> RunWorker::slowProgress() {
    const std::scoped_lock lock(mutex_);
    if (!busySince_ || Clock::now() < *busySince_ + 300ms || progress_->fraction() < 0) return std::nullopt;
    return progress_->fraction();
}

void RunWorker::abandon() {
    const std::scoped_lock lock(mutex_);
    abandoned_ = true;
    if (progress_) progress_->cancel();
    wake_.notify_one();
}

void RunWorker::run() {
    while (!abandoned_) {
        processCommands(Clock::now() + 1h);
        while (next_.playing && !abandoned_)
            play();
        if (debugger_ && !abandoned_) report(1);
    }
    debugger_.reset();
    setAside_.reset();
}

void RunWorker::processCommands(Clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    if (deadline > Clock::now()) wake_.wait_until(lock, deadline, [this] { return abandoned_ || !commands_.empty(); });
    while (!abandoned_ && !commands_.empty()) {
        auto [number, request] = std::move(commands_.front());
        commands_.pop_front();
        Progress& progress = progress_.emplace();
        if (number <= interrupted_) progress.cancel();
        followingEdit_ = as<command::FollowEdit>(request) != nullptr;
        busySince_ = Clock::now();
        lock.unlock();
        // A step that was cancelled has not failed, but entries that were refused are lost either way.
        if (const Status status = executeCommand(request, progress);
            !status && (!progress.cancelled() || as<command::Append>(request)))
            next_.errors.emplace(number, status.error());
        next_.done = number;
        changed_ = true;
        request = {}; // Freeing a large scenario under the lock would hold up the window.
        lock.lock();
        busySince_.reset();
    }
    looping_ = looping_ && next_.playing && !abandoned_;
}

Status RunWorker::executeCommand(const Command& request, Progress& progress) {
    if (const auto* play = std::get_if<Play>(&request)) {
        next_.playing = play->playing;
        if (play->playing) debugger_->beginPlaying();
        return {};
    }
    if (const auto* load = std::get_if<Load>(&request)) {
        loop_ = load->timeline->document().schedule.loop;
        debugger_.emplace(std::move(*load->timeline), load->replays);
        return {};
    }
    if (const auto* wanted = std::get_if<CopyTimeline>(&request)) {
        wanted->copy->set_value(debugger_->timeline());
        return {};
    }
    if (setAside_ && as<command::Append>(request)) return setAside_->execute(std::get<DebugCommand>(request), progress);
    if (const auto* settings = std::get_if<Configure>(&request)) {
        if (settings->speed != settings_.speed) looping_ = false;
        settings_ = *settings;
        return {};
    }
    if (const auto* detour = std::get_if<Detour>(&request)) {
        if (!detour->begins) {
            debugger_ = std::exchange(setAside_, std::nullopt);
            return {};
        }
        setAside_ = debugger_;
        return debugger_->execute(command::SetBreakpoints{}, progress);
    }
    if (const auto* edit = as<command::FollowEdit>(request)) {
        loop_ = edit->document.schedule.loop;
        if (!debugger_) {
            debugger_.emplace(edit->document);
            return {};
        }
    }
    Status status = debugger_->execute(std::get<DebugCommand>(request), progress);
    const bool advances = as<command::Step>(request) || as<command::Reset>(request);
    if (advances && !debugger_->timeline().current().betweenTicks()) next_.playing = false; // It met a breakpoint.
    return status;
}

void RunWorker::play() {
    std::vector<LoopSample>& samples = next_.frame.loopSamples;
    samples.clear();
    loopStart_ = Clock::now();
    looping_ = true;
    GameLoop loop(*this);
    while (looping_) {
        const LoopSettings settings = loop_; // A copy, as an edit may arrive within the frame.
        LoopLoad load = settings_.load;
        // Slow motion still draws smoothly. A variable step would shrink with its frame, so it is left alone.
        if (settings_.speed < 1 && settings.policy != LoopPolicy::VariableStep)
            load.shortestFrame = std::chrono::duration_cast<Duration>(load.shortestFrame * settings_.speed);
        if (const auto sample = loop.runFrame(settings, load)) samples.push_back(*sample);
        if (samples.size() > keptLoopSamples) samples.erase(samples.begin());
        processCommands({});
    }
}

Duration RunWorker::wallTime() {
    return std::chrono::duration_cast<Duration>(Seconds(Clock::now() - loopStart_) * settings_.speed);
}

void RunWorker::sleep(Duration duration) {
    const auto deadline =
        Clock::now() + std::chrono::duration_cast<Clock::duration>(Seconds(duration) / settings_.speed);
    while (looping_ && Clock::now() < deadline)
        processCommands(deadline);
}

bool RunWorker::update(Duration step) {
    processCommands({});
    if (!looping_) return false;
    changed_ = true;
    looping_ = next_.playing = debugger_->playTick(step);
    return looping_;
}

void RunWorker::draw(double blend) {
    if (looping_ && (changed_ || blend != next_.frame.blend) && Clock::now() >= nextReport_) report(blend);
}

void RunWorker::report(double blend) {
    const auto start = Clock::now();
    RunFrame& frame = next_.frame;
    if (std::exchange(changed_, false)) {
        const Timeline& timeline = debugger_->timeline();
        frame.simulation = shareLarge(std::make_unique<Simulation>(timeline.current()));
        frame.first = timeline.recording().first();
        frame.end = timeline.recording().end();
        frame.replaying = debugger_->replayEnd().has_value();
        frame.departure = timeline.departure();
        frame.unsaved = debugger_->unsaved();
        frame.verdicts = timeline.checks().verdicts();
        frame.overrides = debugger_->overrides();
        frame.pendingInputs.assign(timeline.pendingInputs().begin(), timeline.pendingInputs().end());
        frame.snapshots = timeline.snapshots();
        std::ranges::stable_sort(frame.snapshots, {}, &Timeline::SnapshotInfo::tick);
    }
    frame.blend = blend;
    nextReport_ = start + std::max<Clock::duration>(shortestReportGap, (Clock::now() - start) * copyShare);

    const std::scoped_lock lock(mutex_);
    if (abandoned_) return;
    // If the window has not taken the last report, this one replaces it, and needs no second notification.
    if (ready_)
        next_.errors.merge(ready_->errors);
    else
        notify_();
    ready_ = next_;
    next_.errors.clear();
}

} // namespace gridwright
