#include <gridwright/chart/chart_runner.h>

namespace gridwright {

ChartRunner::ChartRunner(const Chart& chart, std::uint64_t seed, const ChartOptions& options)
    : host_(seed), runtime_(compileChart(chart), vm_, options), instance_(runtime_.create()) {}

ChartProgress ChartRunner::run(ChartStep step, ChartObserver* observer) {
    return runtime_.run(context(observer), instance_, step);
}

ChartProgress ChartRunner::send(std::string_view event, ChartObserver* observer) {
    post(event);
    return run(ChartStep::Idle, observer);
}

ChartProgress ChartRunner::wait(Duration duration, ChartObserver* observer) {
    const Duration end = now() + std::clamp(duration, Duration{}, maxDuration - now());
    ChartProgress progress = run(ChartStep::Idle, observer);
    while (progress != ChartProgress::Paused) {
        const auto token = clock_.fireNext(end);
        if (!token) break;
        runtime_.fire(context(), *token);
        progress = std::max(progress, run(ChartStep::Idle, observer));
    }
    if (progress != ChartProgress::Paused) clock_.moveTo(end);
    return progress;
}

Status ChartRunner::setVariable(std::string_view name, std::string_view expression) {
    return runtime_.setVariable(context(), instance_, name, expression);
}

std::uint64_t ChartRunner::hash() const {
    Hasher hasher;
    runtime_.hash(hasher);
    clock_.hash(hasher);
    hasher.add(vm_.hash(), host_.state());
    return hasher.digest();
}

} // namespace gridwright
