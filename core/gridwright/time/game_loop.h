// The policies that turn wall time into ticks and frames. The wall clock is injected, so they can be tested.
#pragma once

#include <gridwright/time/duration.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace gridwright {

enum class LoopPolicy : std::uint8_t {
    FixedFrameRate, ///< One update, one frame, and sleep for the rest. Anything slow slows the game.
    VariableStep,   ///< One update a frame, as long as the last frame took.
    FixedUpdates,   ///< As many fixed updates as wall time asks for, up to a cap, and then a frame.
    Interpolated,   ///< The same, and the frame is drawn between the last two updates.
};

inline constexpr std::array<std::string_view, 4> loopPolicyNames{"fixed-frame-rate", "variable-step", "fixed-updates",
                                                                 "interpolated"};

inline constexpr int maxTickRate = 10'000;
inline constexpr int maxSkipsLimit = 1000;

/// The settings that each policy has for itself.
struct LoopPace {
    int rate = 0;     ///< Updates per second, or 0 for the tick rate.
    int maxSkips = 5; ///< The most updates before a frame must be drawn. Only the last two policies use it.

    bool operator==(const LoopPace&) const = default;
};

/// Rates are per second, from 1 to `maxTickRate`.
struct LoopSettings {
    LoopPolicy policy = LoopPolicy::Interpolated;
    int tickRate = 60;
    std::array<LoopPace, loopPolicyNames.size()> paces{}; ///< By policy.

    LoopPace& pace(LoopPolicy of) { return paces[static_cast<std::size_t>(of)]; }
    const LoopPace& pace(LoopPolicy of) const { return paces[static_cast<std::size_t>(of)]; }

    /// The length of a tick under the chosen policy, and of a tick that is stepped by hand.
    Duration step() const { return stepAtRate(pace(policy).rate > 0 ? pace(policy).rate : tickRate); }

    bool operator==(const LoopSettings&) const = default;
};

/// What a loop drives, and its wall clock.
class LoopHost {
public:
    virtual ~LoopHost() = default;

    /// From any fixed moment. It never goes back.
    virtual Duration wallTime() = 0;
    virtual void sleep(Duration duration) = 0;

    /// Runs one tick. Return false, as at a breakpoint, to skip the frame's remaining updates.
    virtual bool update(Duration step) = 0;

    /// `blend` is how far to draw from the update before the last (0) towards the last (1).
    virtual void draw(double blend) = 0;
};

/// Simulates a slower machine, to show how each policy copes.
struct LoopLoad {
    Duration update{};                       ///< Slept in each update, to fake a slow one.
    Duration draw{};                         ///< Likewise for each frame.
    Duration shortestFrame = stepAtRate(60); ///< Stands in for a display's refresh. A fixed frame rate ignores it.
};

/// The rates are per second of wall time, over the last `GameLoop::samplePeriod`.
struct LoopSample {
    Duration wallTime; ///< Since the loop started.
    double updateRate;
    double frameRate;
    Duration drift; ///< Simulated time less wall time: negative when the game has fallen behind.
};

/// Make a new one whenever play starts, so that a pause does not count as lateness.
class GameLoop {
public:
    /// A variable step is never longer, so that a stall does not become one huge step.
    static constexpr Duration maxVariableStep = oneSecond / 4;
    static constexpr Duration samplePeriod = oneSecond / 2;

    explicit GameLoop(LoopHost& host) : host_(host), start_(host.wallTime()), lastFrame_(start_) {}

    /// Updates, draws and sleeps once. Gives a measurement after each `samplePeriod`.
    std::optional<LoopSample> runFrame(const LoopSettings& settings, const LoopLoad& load = {});

private:
    bool update(Duration step, const LoopLoad& load);
    double catchUp(const LoopSettings& settings, const LoopLoad& load);
    std::optional<LoopSample> measure();

    LoopHost& host_;
    Duration start_;
    Duration lastFrame_;
    Duration overslept_{};
    Duration accumulator_{}; ///< Wall time that no update has covered yet.
    Duration simulated_{};

    Duration lastSample_{};
    int updates_ = 0;
    int frames_ = 0;
};

} // namespace gridwright
