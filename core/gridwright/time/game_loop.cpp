#include <gridwright/time/game_loop.h>

#include <algorithm>
#include <utility>

namespace gridwright {

std::optional<LoopSample> GameLoop::runFrame(const LoopSettings& settings, const LoopLoad& load) {
    const Duration frameStart = host_.wallTime();
    accumulator_ += frameStart - std::exchange(lastFrame_, frameStart);

    Duration frameLength = load.shortestFrame;
    double blend = 1;
    switch (settings.policy) {
    case LoopPolicy::FixedFrameRate:
        frameLength = settings.step();
        accumulator_ = {};
        update(frameLength, load);
        break;
    case LoopPolicy::VariableStep:
        if (accumulator_ > Duration{}) update(std::min(std::exchange(accumulator_, {}), maxVariableStep), load);
        break;
    case LoopPolicy::FixedUpdates: catchUp(settings, load); break;
    case LoopPolicy::Interpolated: blend = catchUp(settings, load); break;
    }

    if (load.draw > Duration{}) host_.sleep(load.draw);
    host_.draw(blend);
    ++frames_;

    // Sleep always overshoots a little. Taking that off the next one keeps the rate true.
    const Duration frameEnd = frameStart + frameLength - std::exchange(overslept_, {});
    if (const Duration spare = frameEnd - host_.wallTime(); spare > Duration{}) {
        host_.sleep(spare);
        overslept_ = std::clamp(host_.wallTime() - frameEnd, Duration{}, frameLength);
    }
    return measure();
}

bool GameLoop::update(Duration step, const LoopLoad& load) {
    if (load.update > Duration{}) host_.sleep(load.update);
    simulated_ += step;
    ++updates_;
    return host_.update(step);
}

/// Returns the fraction of a step that is left over.
double GameLoop::catchUp(const LoopSettings& settings, const LoopLoad& load) {
    const Duration step = settings.step();
    for (int done = 0; accumulator_ >= step && done < settings.pace(settings.policy).maxSkips; ++done) {
        accumulator_ -= step;
        if (!update(step, load)) break;
    }
    // Drop the updates that `maxSkips` left undone, or else the game would race once the machine had recovered.
    accumulator_ %= step;
    return toSeconds(accumulator_) / toSeconds(step);
}

std::optional<LoopSample> GameLoop::measure() {
    const Duration elapsed = host_.wallTime() - start_;
    if (elapsed - lastSample_ < samplePeriod) return std::nullopt;
    const double seconds = toSeconds(elapsed - std::exchange(lastSample_, elapsed));
    return LoopSample{elapsed, std::exchange(updates_, 0) / seconds, std::exchange(frames_, 0) / seconds,
                      simulated_ - elapsed};
}

} // namespace gridwright
