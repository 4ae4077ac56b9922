// A chart that can be put into any state that it has had, and take one step from there.
#pragma once

#include <gridwright/chart/chart_inputs.h>
#include <gridwright/chart/runtime/chart_packer.h>
#include <gridwright/scenario/scenario.h>
#include <gridwright/verify/exploring/timer_bounds.h>

namespace gridwright {

class ChartStepper final : private script::Host, private ChartTimers, private ChartObserver {
public:
    /// What the steps since this was last cleared have met.
    struct Met {
        std::vector<Error> errors;
        std::string halt;
        bool random = false;
        bool clock = false;
        std::vector<std::string> posted; ///< Messages that may come back to the chart as events.
        bool missingData = false;        ///< Code read the data of an event that was sent with none.
    };

    /// Starts the chart.
    ChartStepper(const Scenario& scenario, std::string name, const CompiledChartPtr& chart);

    /// The scenario's names that the chart uses, and does not have here.
    const std::vector<std::string>& lacking() const { return lacking_; }
    const ChartCoverage& reached() const { return reached_; }
    const ChartRuntime& runtime() const { return runtime_; }
    ChartInstance instance() const { return instance_; }
    script::Vm& vm() { return vm_; }
    /// Of all the timers that have been started.
    Duration shortestDelay() const { return shortestDelay_; }
    std::size_t textLength() const { return packer_.textLength(); }

    /// `order` has the positions of the state's delayed events, in the order in which their timers were started.
    void restore(std::string_view state, std::span<const std::int64_t> order);
    /// `id` is what `findEvent` gives for it.
    void send(const ChartInput& event, ChartEventId id);
    /// `timer` counts from 1, in that order.
    void runOut(int timer);

    /// Packs the state after a step, which must not have halted the chart, and fills in the two below.
    std::string_view pack();
    std::span<const std::int64_t> order() const { return order_; }
    /// For each running timer, its number before the step.
    std::span<const TimerBounds::Origin> timers() const { return origins_; }

    mutable Met met;

private:
    struct Timer {
        std::uint64_t serial = 0;
        std::uint32_t token = 0;
        TimerBounds::Origin origin;
    };

    ChartContext context() { return {vm_, *this, *this, this}; }

    script::Value call(script::Vm& vm, int function, std::span<const script::Value> arguments) override;
    double random() override;
    Duration now() const override;
    std::optional<TaskHandle> start(Duration delay, std::uint32_t token) override;
    void cancel(TaskHandle timer) override;
    Duration remaining(TaskHandle /*timer*/) const override { return {}; }
    void note(const ChartNote& note) override;

    std::string name_;
    script::Vm vm_;
    std::vector<std::string> lacking_;
    ChartRuntime runtime_;
    ChartInstance instance_;
    ChartPacker packer_;
    ChartCoverage reached_;
    Random random_;
    std::vector<Timer> running_; ///< In the order in which they were started.
    std::uint64_t lastSerial_ = 0;
    Duration shortestDelay_ = Duration::max();
    std::string bytes_;
    std::vector<std::int64_t> order_;
    std::vector<TimerBounds::Origin> origins_;
};

} // namespace gridwright
