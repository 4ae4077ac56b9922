#include <gridwright/world/recording.h>

#include <gridwright/world/planner.h>

namespace gridwright {

void Recording::addTick(Duration step, std::optional<Revise> revision) {
    if (runs_.empty() || runs_.back().step != step) runs_.push_back({end_ + 1, timeAt(end_), step});
    ++end_;
    if (revision) inputs_[end_].insert(inputs_[end_].begin(), *std::move(revision));
}

void Recording::cutAfter(Tick tick) {
    end_ = tick;
    std::erase_if(runs_, [tick](const Run& run) { return run.first > tick; });
    inputs_.erase(inputs_.upper_bound(tick), inputs_.end());
}

std::span<const Input> Recording::inputs(Tick tick) const {
    const auto found = inputs_.find(tick);
    return found == inputs_.end() ? std::span<const Input>() : found->second;
}

const Recording::Run& Recording::runOf(Tick tick) const {
    return *std::prev(std::ranges::upper_bound(runs_, tick, {}, &Run::first));
}

Duration Recording::timeAt(Tick tick) const {
    if (tick == 0) return {};
    const Run& run = runOf(tick);
    return run.start + (tick - run.first + 1) * run.step;
}

Tick Recording::tickAt(Duration time) const {
    const auto later = std::ranges::lower_bound(runs_, time, {}, &Run::start);
    if (later == runs_.begin()) return 0;
    const Run& run = *std::prev(later);
    return std::min(end_, run.first + (time - run.start - Duration(1)) / run.step);
}

bool Recording::takeCodeOf(const Plan& document) {
    bool changed = false;
    const auto recode = [&](PlanPtr& plan) {
        PlanPtr recoded = withCodeOf(plan, document);
        changed |= recoded != plan;
        plan = std::move(recoded);
    };
    recode(origin_);
    for (auto& [tick, inputs] : inputs_)
        for (Input& input : inputs)
            if (auto* revision = std::get_if<Revise>(&input)) recode(revision->plan);
    return changed;
}

} // namespace gridwright
