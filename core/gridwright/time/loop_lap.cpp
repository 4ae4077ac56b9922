#include <gridwright/time/loop_lap.h>

#include <gridwright/time/easing.h>

#include <algorithm>

namespace gridwright {
namespace {

class BallGame : public LoopHost {
public:
    explicit BallGame(const LoopLoad& load) : load_(load) {}

    LoopLap lap;

    Duration wallTime() override { return now_; }
    void sleep(Duration duration) override { now_ += duration; }

    /// Euler's method, which adds more energy the longer its step is.
    bool update(Duration step) override {
        constexpr double gravity = 8;
        constexpr double restitution = 0.92;
        const double seconds = toSeconds(step);
        previous_ = ball_;
        ball_ = {ball_.time + seconds, std::max(ball_.height + speed_ * seconds, 0.0)};
        speed_ = ball_.height == 0 && speed_ < 0 ? -restitution * speed_ : speed_ - gravity * seconds;
        lap.updates.push_back({now_ - load_.update, now_, ball_});
        return true;
    }

    void draw(double u) override {
        const LoopLap::Ball shown{blend(previous_.time, ball_.time, u), blend(previous_.height, ball_.height, u)};
        lap.frames.push_back({now_ - load_.draw, now_, shown});
    }

private:
    LoopLoad load_;
    Duration now_{};
    LoopLap::Ball previous_;
    LoopLap::Ball ball_;
    double speed_ = 0;
};

} // namespace

LoopLap::Work LoopLap::frameAt(Duration wallTime) const {
    const auto later = std::ranges::upper_bound(frames, wallTime, {}, &Work::end);
    return later == frames.begin() ? Work{} : *std::prev(later);
}

double LoopLap::driftAt(Duration wallTime) const {
    const Work frame = frameAt(wallTime);
    return frame.ball.time - toSeconds(frame.end);
}

LoopLap simulateLap(const LoopSettings& settings, LoopLoad load) {
    load.update += LoopLap::leastCost;
    load.draw += LoopLap::leastCost;
    BallGame game(load);
    GameLoop loop(game);
    const auto runUntil = [&](Duration wallTime) {
        while (game.wallTime() < wallTime)
            loop.runFrame(settings, load);
    };
    // The rates are taken over the laps that would follow, as the first frames are not typical and a lap has few.
    runUntil(LoopLap::length);
    LoopLap lap = game.lap;
    const Duration from = game.wallTime();
    runUntil(from + 4 * LoopLap::length);
    const double seconds = toSeconds(game.wallTime() - from);
    lap.updateRate = static_cast<double>(game.lap.updates.size() - lap.updates.size()) / seconds;
    lap.frameRate = static_cast<double>(game.lap.frames.size() - lap.frames.size()) / seconds;
    return lap;
}

} // namespace gridwright
