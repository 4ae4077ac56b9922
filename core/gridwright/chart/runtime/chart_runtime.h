// Runs any number of instances of one compiled chart, by the W3C algorithm. A copy, made together with copies of the
// VM and the timers, is a snapshot.
#pragma once

#include <gridwright/chart/runtime/chart_coverage.h>
#include <gridwright/chart/runtime/chart_note.h>
#include <gridwright/chart/runtime/chart_timers.h>
#include <gridwright/chart/runtime/chart_view.h>
#include <gridwright/chart/runtime/sessions.h>

#include <functional>

namespace gridwright {

class ChartRuntime;
struct ChartContext;

/// Is told what a chart does. It is not part of the chart's state, and cannot change a result.
class ChartObserver {
public:
    virtual ~ChartObserver() = default;

    virtual void note(const ChartNote& note) = 0;
    /// Called after each microstep while `traces` is set. A run that pauses goes on with the next call of
    /// ChartRuntime::run.
    virtual bool shouldPause(const ChartRuntime& /*runtime*/, const ChartContext& /*context*/) { return false; }

    bool traces = true;        ///< If false, it gets only `Log`, `Error` and `Halted` notes, which is much cheaper.
    bool tracesStates = false; ///< Without `traces`, it also gets `Entered` and `Exited` notes.
    ChartCoverage* coverage = nullptr; ///< If given, what the chart reaches is marked there.
};

/// What a runtime works with. It is passed to each call and never kept, but the VM and timers must be the same ones.
struct ChartContext {
    script::Vm& vm;
    script::Host& host; ///< For the functions that the owner has declared, and for Math.random.
    ChartTimers& timers;
    ChartObserver* observer = nullptr;
};

struct ChartOptions {
    /// Where code finds the names that its chart does not declare, besides the host's functions.
    std::optional<script::Scope> outerScope;
    /// Sets `_event` even if the chart never reads it, for the conditions of breakpoints.
    bool bindsEvent = false;
    /// If given, code that reads `_event.data` calls this host function when an event from outside brought no data.
    std::optional<int> missingDataFunction;
};

namespace chart_tables {

/// Buffers and counters that calls reuse to avoid allocating. They carry nothing from one call to the next.
struct Scratch {
    struct Chosen {
        int transition;
        int domain;
    };

    std::vector<Chosen> chosen;
    std::vector<int> inherited;           ///< The chosen transitions of the ancestors of the state that is choosing.
    std::vector<int> listeners;           ///< The active states that have a trigger for the event.
    std::vector<ChartInstance> toDestroy; ///< Passed to `destroy` during a run, and destroyed after it.
    std::int64_t iterations = 0;
    std::int64_t work = 0;
    bool running = false;
};

} // namespace chart_tables

/// For one thread at a time, like its VM. A host function that a chart calls may use `create`, `post`, `destroy` and
/// the const members. Inside a host function, `send` only posts. A call with an instance that is gone does nothing.
class ChartRuntime {
public:
    /// The number of the host function `In`. A host gets it only if a script outside any chart calls that.
    static constexpr int inFunction = 1000;
    /// A chart that exceeds one of these three limits without becoming idle is halted.
    static constexpr int maxMicrosteps = 100'000;
    static constexpr int maxIterations = 10'000'000;
    /// In instructions of the VM. Looking at a transition counts as one, and an action or entering a state as more.
    static constexpr int maxWork = 300'000'000;
    /// A chart that has more events queued, or more timers pending, is halted.
    static constexpr int maxQueuedEvents = 100'000;
    static constexpr int maxPendingTimers = 10'000; ///< Or twice its states, if that is more.
    /// How many charts may run under one instance, counting those that it invokes. An `<invoke>` past this raises an
    /// error.
    static constexpr int maxFamilySize = 200;

    /// Loads the chart's code into `vm`.
    ChartRuntime(CompiledChartPtr chart, script::Vm& vm, const ChartOptions& options = {});

    const CompiledChart& chart() const { return *sessions_.chart; }

    /// Makes an instance. Its first `run` enters the initial states.
    ChartInstance create() { return sessions_.create(0); }
    /// Frees its variables, timers and invoked charts, without running exit actions.
    void destroy(const ChartContext& context, ChartInstance instance);

    /// Adds to the external queue.
    void post(const ChartContext& context, ChartInstance instance, std::string_view event, script::Value data = {});
    /// Queues a delayed event whose time has come. Gives the instance that should now be run.
    ChartInstance fire(const ChartContext& context, std::uint32_t token);
    /// Also runs the charts that it has invoked. Bad code is no failure of the call: it raises `error.execution`.
    ChartProgress run(const ChartContext& context, ChartInstance instance, ChartStep step = ChartStep::Idle,
                      ChartEffort* carried = nullptr);
    /// Like `post` and then `run`, but quicker. Get the event's id from CompiledChart::findEvent.
    ChartProgress send(const ChartContext& context, ChartInstance instance, ChartEventId event);

    ChartStatus status(ChartInstance instance) const;
    /// A state that holds others is active while one of those is.
    bool isActive(ChartInstance instance, std::string_view state) const;
    bool isActive(ChartInstance instance, StateId state) const;
    /// Whether it, or a chart that it has invoked, has a delayed event on its way.
    bool hasTimers(ChartInstance instance) const;
    /// The first of its active atomic states, as a position in the chart's states. 0, the root, if there is none.
    int firstAtomicState(ChartInstance instance) const;
    /// It copies a lot, so it is for editors and logs: in a game's tick, use `isActive`.
    ChartView view(const ChartContext& context, ChartInstance instance) const {
        return view(context.vm, instance, [&](TaskHandle timer) { return context.timers.remaining(timer); });
    }
    ChartView view(const script::Vm& vm, ChartInstance instance,
                   const std::function<Duration(TaskHandle)>& remaining) const;
    /// Where its variables are, for Vm::global. Nothing before it starts, or if the chart has no code.
    std::optional<script::Scope> scope(ChartInstance instance) const;

    /// Runs an expression as the chart's own code runs, with `In`. To be sure of changing nothing, pass a copy of the
    /// VM.
    Result<script::Value> evaluate(script::Vm& vm, script::Host& host, ChartInstance instance,
                                   std::string_view expression) const;
    /// Assigns the value of an expression. The next run looks at the eventless transitions again.
    Status setVariable(const ChartContext& context, ChartInstance instance, std::string_view name,
                       std::string_view expression);
    Status setVariable(const ChartContext& context, ChartInstance instance, std::string_view name, script::Value value);

    /// The VM has a hash of its own, which covers the variables.
    void hash(Hasher& hasher) const { sessions_.hash(hasher); }
    /// An estimate, without the variables.
    std::size_t memoryBytes() const;

private:
    friend struct Persistence;
    friend class ChartPacker;

    chart_tables::Sessions sessions_;
    chart_tables::Scratch scratch_;
};

} // namespace gridwright
