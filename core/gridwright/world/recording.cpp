#include <gridwright/world/recording.h>

#include <gridwright/world/planner.h>
#include <gridwright/world/simulation.h>
#include <gridwright/world/state/host_queries.h>

namespace gridwright {

recorded::Start startOf(const Simulation& run) {
    const WorldState& state = stateOf(run);
    return {state.plan, hasBegun(state) ? std::make_shared<const Simulation>(run) : nullptr};
}

Tick ticksBetweenHashes(const Simulation& simulation) {
    constexpr std::size_t bytesATick = std::size_t{16} << 10;
    constexpr std::size_t free = std::size_t{256} << 10;
    constexpr Tick most = 600;
    const std::size_t bytes = stateOf(simulation).memoryBytes();
    return std::min(1 + static_cast<Tick>((std::max(bytes, free) - free) / bytesATick), most);
}

Recording::Recording(recorded::Start start) : start_(std::move(start)) {
    if (start_.state) first_ = end_ = start_.state->tick();
    if (first_ > 0) runs_.push_back({1, {}, std::max(start_.state->time() / first_, Duration(1))});
}

Simulation Recording::start() const {
    if (start_.state) return *start_.state;
    Simulation simulation(start_.plan);
    simulation.supplyAnswers(answers(0));
    return simulation;
}

void Recording::extendTo(Tick last, Duration step) {
    if (end_ == first_ || runs_.back().step != step) runs_.push_back({end_ + 1, timeAt(end_), step});
    end_ = last;
}

void Recording::add(recorded::Ticks ticks) {
    if (ticks.last > end_) extendTo(ticks.last, ticks.step);
    if (!ticks.inputs.empty()) inputs_[ticks.last] = std::move(ticks.inputs);
    if (!ticks.answers.empty()) answers_[ticks.last] = std::move(ticks.answers);
    if (ticks.hash) hashes_[ticks.last] = *ticks.hash;
}

void Recording::addTick(Duration step, std::optional<Revise> revision) {
    extendTo(end_ + 1, step);
    if (revision) inputs_[end_].insert(inputs_[end_].begin(), *std::move(revision));
}

void Recording::cutAfter(Tick tick) {
    end_ = tick;
    runs_.erase(std::ranges::upper_bound(runs_, tick, {}, &Run::first), runs_.end());
    const auto cut = [tick](auto&... byTick) { (byTick.erase(byTick.upper_bound(tick), byTick.end()), ...); };
    cut(inputs_, answers_, hashes_);
}

std::span<const Input> Recording::inputs(Tick tick) const {
    const auto found = inputs_.find(tick);
    return found == inputs_.end() ? std::span<const Input>() : found->second;
}

std::span<const HostAnswer> Recording::answers(Tick tick) const {
    const auto found = answers_.find(tick);
    return found == answers_.end() ? std::span<const HostAnswer>() : found->second;
}

const Recording::Run& Recording::runOf(Tick tick) const {
    return *std::prev(std::ranges::upper_bound(runs_, tick, {}, &Run::first));
}

Duration Recording::timeAt(Tick tick) const {
    if (tick == 0) return {};
    if (tick == first_) return start_.state->time();
    const Run& run = runOf(tick);
    return run.start + (tick - run.first + 1) * run.step;
}

Tick Recording::tickAt(Duration time) const {
    const auto later = std::ranges::lower_bound(runs_, time, {}, &Run::start);
    if (later == runs_.begin()) return first_;
    const Run& run = *std::prev(later);
    return std::clamp(run.first + (time - run.start - Duration(1)) / run.step, first_, end_);
}

bool Recording::editsCharts() const {
    for (const auto& [tick, given] : inputs_)
        for (const Input& input : given)
            if (const auto* revision = std::get_if<Revise>(&input);
                revision && revision->plan->charts != start_.plan->charts)
                return true;
    return false;
}

Playthrough Recording::playthrough(Tick last) const {
    std::set<Tick> ends{last};
    for (const Run& run : runs_)
        if (run.first > 1) ends.insert(run.first - 1);
    for (const auto& [tick, given] : inputs_)
        ends.insert(tick);
    for (const auto& [tick, given] : answers_)
        ends.insert(tick);
    Playthrough played;
    for (const Tick tick : std::ranges::subrange(ends.begin(), ends.upper_bound(last))) {
        recorded::Ticks ticks{
            tick, tick > 0 ? step(tick) : Duration{}, {}, {answers(tick).begin(), answers(tick).end()}};
        std::ranges::copy_if(inputs(tick), std::back_inserter(ticks.inputs),
                             [](const Input& input) { return !std::holds_alternative<Revise>(input); });
        played.push_back(std::move(ticks));
    }
    return played;
}

std::optional<Recording> Recording::withCodeOf(const Plan& document) const {
    std::optional<Recording> copy;
    const auto recode = [&](const PlanPtr& plan, auto placeInCopy) {
        PlanPtr recoded = gridwright::withCodeOf(plan, document);
        if (recoded == plan) return;
        if (!copy) copy = *this;
        placeInCopy() = std::move(recoded);
    };
    recode(start_.plan, [&]() -> PlanPtr& { return copy->start_.plan; });
    for (const auto& tick : inputs_)
        for (std::size_t i = 0; i < tick.second.size(); ++i)
            if (const auto* revision = std::get_if<Revise>(&tick.second[i]))
                recode(revision->plan,
                       [&]() -> PlanPtr& { return std::get<Revise>(copy->inputs_[tick.first][i]).plan; });
    return copy;
}

bool Recording::replayInto(const Recorder& recorder, Tick last, const std::function<PlanPtr(const PlanPtr&)>& dress,
                           Progress* progress) const {
    constexpr Tick quietTicks = 60; // A stretch in which nothing is done to the run gets a line this often.
    recorder(recorded::Start{dress(start_.plan), start_.state});
    Simulation run = start();
    Tick hashed = first_;
    Tick nextHash = 0;
    for (Tick tick = startsMidRun() ? first_ + 1 : 0; tick <= last; ++tick) {
        if (progress && !progress->report(static_cast<double>(tick - first_), static_cast<double>(last - first_ + 1)))
            return false;
        recorded::Ticks entry{tick,
                              tick > 0 ? step(tick) : Duration{},
                              {inputs(tick).begin(), inputs(tick).end()},
                              {answers(tick).begin(), answers(tick).end()}};
        if (tick > 0) {
            run.beginTick(entry.step, entry.inputs);
            run.supplyAnswers(entry.answers);
        }
        run.advance();
        const bool endsStretch = tick == 0 || tick == last || step(tick + 1) != entry.step;
        if (!endsStretch && entry.inputs.empty() && entry.answers.empty() &&
            tick < std::max(hashed + quietTicks, nextHash))
            continue;
        if (tick >= nextHash || tick == last) {
            entry.hash = run.hash();
            hashed = tick;
            nextHash = tick + ticksBetweenHashes(run);
        }
        for (Input& input : entry.inputs)
            if (auto* revision = std::get_if<Revise>(&input)) revision->plan = dress(revision->plan);
        recorder(entry);
    }
    return true;
}

} // namespace gridwright
