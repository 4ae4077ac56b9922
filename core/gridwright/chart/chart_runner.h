// One chart with a VM and a virtual clock of its own. It is a plain value, so a copy is a snapshot to go back to.
#pragma once

#include <gridwright/chart/runtime/isolated_host.h>

namespace gridwright {

/// For one thread at a time. A fault in the chart never fails a call: an observer is told, and `view().status` shows a
/// halt.
class ChartRunner {
public:
    /// Runs nothing yet: the first `run` enters the initial states. `seed` is that of Math.random.
    explicit ChartRunner(const Chart& chart, std::uint64_t seed = 0, const ChartOptions& options = {});

    /// Queues an event. `data` is a value of `vm()`.
    void post(std::string_view event, script::Value data = {}) { runtime_.post(context(), instance_, event, data); }
    /// Takes the events that are queued, as far as `step` says. No time passes.
    ChartProgress run(ChartStep step = ChartStep::Idle, ChartObserver* observer = nullptr);
    /// Posts an event, and runs until the chart is idle.
    ChartProgress send(std::string_view event, ChartObserver* observer = nullptr);
    /// Lets time pass, and runs the chart after each timer. A pause leaves the clock where it happened.
    ChartProgress wait(Duration duration, ChartObserver* observer = nullptr);

    /// The virtual time since it was made.
    Duration now() const { return clock_.now(); }
    /// A copy of the active states, queues, timers and variables.
    ChartView view() { return runtime_.view(context(), instance_); }
    /// Fails if the chart has no such variable, or if the expression does. The next `run` sees the change.
    Status setVariable(std::string_view name, std::string_view expression);
    Status setVariable(std::string_view name, script::Value value) {
        return runtime_.setVariable(context(), instance_, name, value);
    }
    /// A hash of the whole state, for comparing two runs.
    std::uint64_t hash() const;

    /// For making events' data, and for reading variables in `runtime().scope(instance())`.
    script::Vm& vm() { return vm_; }
    const ChartRuntime& runtime() const { return runtime_; }
    ChartInstance instance() const { return instance_; }

private:
    ChartContext context(ChartObserver* observer = nullptr) {
        host_.time = now();
        return {vm_, host_, clock_, observer};
    }

    script::Vm vm_;
    IsolatedHost host_;
    VirtualClock clock_;
    ChartRuntime runtime_;
    ChartInstance instance_;
};

} // namespace gridwright
