#include <gridwright/world/check_monitor.h>

#include <gridwright/base/text.h>
#include <gridwright/scenario/sources.h>

namespace gridwright {

CheckMonitor::CheckMonitor(std::vector<Check> checks) : checks_(std::move(checks)), decided_(checks_.size()) {
    for (const Check& check : checks_)
        programs_.push_back(compileCondition(check.source, compileOptionsOf(check)));
}

bool CheckMonitor::failsAt(Tick tick) const {
    return std::ranges::any_of(verdicts_, [=](const Verdict& one) { return one.failed && one.tick == tick; });
}

void CheckMonitor::judge(const Simulation& run) {
    if (!hasYetToSee(run.tick())) return;
    if (std::exchange(judged_, run.tick()) < 0) sawStart_ = run.tick() == 0;
    if (!run.hasStarted()) return;
    for (std::size_t position = 0; position < checks_.size(); ++position)
        if (auto verdict = decided_[position] ? std::nullopt : verdictOn(position, run)) {
            verdicts_.push_back(*std::move(verdict));
            decided_[position] = true;
        }
}

std::optional<Verdict> CheckMonitor::verdictOn(std::size_t position, const Simulation& run) {
    const Check& check = checks_[position];
    const auto failure = [&](const auto&... cause) {
        return Verdict{check.id, true, run.tick(), run.time(), concat(cause...)};
    };
    const auto& program = programs_[position];
    const Result<bool> holds = program ? probe_.holds(*program, run) : program.error();
    if (!holds) return failure("its expression has an error: ", holds.error().message);
    if (check.rule == CheckRule::Always && !*holds) return failure(check.source, " is false");
    if (check.rule == CheckRule::Never && *holds) return failure(check.source, " is true");
    if (check.rule != CheckRule::Eventually) return std::nullopt;
    if (*holds) return Verdict{check.id, false, run.tick(), run.time()};
    if (!sawStart_) return std::nullopt; // It may have been true before the save that this run began from.
    if (run.result()) return failure("the game ended, and ", check.source, " was never true");
    if (check.within == Duration{} || run.time() < check.within) return std::nullopt;
    return failure(check.source, " was not true within ", formatDuration(check.within));
}

void CheckMonitor::forgetAfter(Tick tick) {
    judged_ = std::min(judged_, tick);
    for (; !verdicts_.empty() && verdicts_.back().tick > tick; verdicts_.pop_back())
        decided_[findById(checks_, verdicts_.back().check) - checks_.data()] = false;
}

} // namespace gridwright
