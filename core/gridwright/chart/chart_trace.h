// An observer for an editor: it records what a chart does, and pauses it at breakpoints.
#pragma once

#include <gridwright/base/random.h>
#include <gridwright/chart/runtime/chart_runtime.h>

namespace gridwright {

/// A host with no functions, so its charts reach nothing but their own data, the time and a seeded Math.random.
class IsolatedHost final : public script::Host {
public:
    explicit IsolatedHost(std::uint64_t seed = 0) : random_(seed) {}

    script::Value call(script::Vm& vm, int function, std::span<const script::Value> arguments) override;
    double random() override { return random_.unit(); }
    Duration now() const override { return time; }
    std::uint64_t state() const { return random_.state(); }

    Duration time{};

private:
    Random random_;
};

/// Whether each expression is truthy, for lamps and breakpoints. They run on a copy of the VM, and so change nothing.
std::vector<Result<bool>> testExpressions(const ChartRuntime& runtime, const script::Vm& vm, ChartInstance instance,
                                          const std::vector<std::string>& expressions, Duration now);

/// Whether each lamp is lit. One whose expression fails is not.
std::vector<bool> testLamps(const ChartRuntime& runtime, const script::Vm& vm, ChartInstance instance,
                            const std::vector<ChartLamp>& lamps, Duration now);

/// Pauses after the microstep that enters `state` or takes `transition`.
struct ChartBreakpoint {
    StateId state;
    TransitionId transition;
    std::string condition; ///< If it is not empty, it must hold then. One that fails to run also pauses.

    /// Whether the note is of entering its state or taking its transition.
    bool reachedBy(const ChartNote& note) const;
    /// Tests the condition, after that microstep.
    Result<bool> holds(const ChartRuntime& runtime, const script::Vm& vm, ChartInstance instance, Duration now) const;

    bool operator==(const ChartBreakpoint&) const = default;
};

/// Pass it to each call that runs the chart.
class ChartTrace final : public ChartObserver {
public:
    /// When there are this many notes, the older half is dropped.
    static constexpr std::size_t maxNotes = 20'000;

    void note(const ChartNote& note) override;
    bool shouldPause(const ChartRuntime& runtime, const ChartContext& context) override;

    std::vector<ChartBreakpoint> breakpoints;
    std::vector<ChartNote> notes;
    std::optional<ChartBreakpoint> hit; ///< The one that paused the latest microstep.

private:
    std::vector<std::pair<ChartBreakpoint, ChartInstance>> reached_;
};

/// A sentence for a log, such as `Closed → Open did not fire: key > 0 is false, with key = 0`.
std::string describeNote(const Chart& chart, const ChartNote& note);

} // namespace gridwright
