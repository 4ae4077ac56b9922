#include <gridwright/world/brains/chart/running_charts.h>

#include <gridwright/base/text.h>
#include <gridwright/world/state/tasks.h>

namespace gridwright {
namespace {

/// One call into a running chart: its timers are the scheduler's tasks, and its notes go to the history.
class ChartCall final : public ChartTimers, public ChartObserver {
public:
    /// The chart must be running.
    ChartCall(TickContext& context, ChartRef ref)
        : context_(context), state_(context.state()), ref_(ref), chart_(state_.charts.at(ref.chart)),
          instance_(instanceOf(state_, ref)) {
        if (ref.agent) {
            const Body& body = state_.agents.bodies[Agents::slotOf(ref.agent)];
            clock_ = body.clock;
            recorded_ = body.traced;
        }
        const Watch& watch = context.watch();
        tracesStates = watch.host != nullptr;
        if (watch.coverage && watch.coverage->contains(ref.chart)) coverage = &watch.coverage->at(ref.chart);
        traces = recorded_ || stepped() || watch.chartGoal.microstep != 0 ||
                 std::ranges::any_of(watch.chartBreakpoints, [this](const auto& point) { return concerns(point); });
    }

    ChartRuntime& runtime() { return chart_.runtime; }
    ChartInstance instance() const { return instance_; }
    ChartContext chartContext() { return {state_.vm, context_, *this, this}; }
    bool enter() {
        context_.enterChart({.clock = clock_, .agent = ref_.agent}, ref_.chart);
        return context_.allowCallback();
    }

    bool run(work::RunChart& item) {
        if (!enter()) return true;
        item_ = &item;
        microstepsBefore_ = state_.microsteps - item.effort.microsteps;
        const ChartStride stride = context_.watch().chartGoal.stride;
        const bool oneEvent =
            stepped() && (stride == ChartStride::Event || (stride == ChartStride::Timer && item.byTimer));
        const bool wasHalted = halted();
        const ChartProgress progress =
            runtime().run(chartContext(), instance_, oneEvent ? ChartStep::Event : ChartStep::Idle, &item.effort);
        state_.microsteps = microsteps();
        // A loop may run no code at all, and a crowd of such charts must still use the tick's budget up.
        if (halted() && !wasHalted) {
            state_.vm.charge(maxFiberInstructions);
            // A chart that halted quickly delays the run only briefly, so it does not count towards dropping other
            // work.
            if (item.effort.work > maxCascadeInstructions) state_.budget.countRunaway();
        }
        if (oneEvent && progress == ChartProgress::Ran) state_.chartPause = {ref_};
        return !state_.chartPause;
    }

    std::optional<TaskHandle> start(Duration delay, std::uint32_t token) override {
        const auto task =
            addTask(state_, {.kind = JobKind::ChartTimer, .owner = ref_, .token = token}, {delay, clock_});
        return task ? std::optional(*task) : std::nullopt;
    }
    void cancel(TaskHandle timer) override { state_.scheduler.cancel(timer); }
    Duration remaining(TaskHandle timer) const override { return ScheduledTimers(state_.scheduler).remaining(timer); }

    void note(const ChartNote& note) override {
        using enum ChartNote::Kind;
        if (note.kind == Log) context_.print(note.text);
        if ((note.kind == Entered || note.kind == Exited) && !note.invoked)
            context_.tellHost([&] {
                return RunEvent{note.kind == Entered ? RunEvent::Kind::Entered : RunEvent::Kind::Exited, ref_.agent,
                                note.text, chart_.planned->chart.name};
            });
        if (note.kind == Halted || (note.kind == Error && !chart_.planned->catchesErrors))
            context_.report(errorIn(chart_.planned->chart, {note.text, note.line}));
        for (const RunBreakpoint& breakpoint : context_.watch().chartBreakpoints)
            if (concerns(breakpoint) && breakpoint.at.reachedBy(note)) reached_.push_back(&breakpoint);
        if (recorded_)
            state_.history.addChartEntry(
                {{state_.tick, microsteps() + 1}, state_.time(), ref_, note, item_ && item_->byTimer});
    }

    bool shouldPause(const ChartRuntime& runtime, const ChartContext& /*context*/) override {
        for (const RunBreakpoint* breakpoint : std::exchange(reached_, {})) {
            const Result<bool> holds = breakpoint->at.holds(runtime, state_.vm, instance_, context_.now());
            if (holds && !*holds) continue;
            state_.chartPause = {ref_, *breakpoint, holds ? "" : holds.error().message};
            return true;
        }
        const ChartGoal& goal = context_.watch().chartGoal;
        if (goal.microstep == microsteps() || (stepped() && goal.stride == ChartStride::Microstep))
            state_.chartPause = {ref_};
        return state_.chartPause.has_value();
    }

private:
    bool halted() const { return chart_.runtime.status(instance_) == ChartStatus::Halted; }
    bool stepped() const { return context_.watch().chartGoal.chart == ref_; }
    bool concerns(const RunBreakpoint& point) const {
        return point.chart == ref_ || point.chart == ChartRef{ref_.chart};
    }
    /// The microsteps that the whole run has completed.
    std::uint64_t microsteps() const {
        return item_ ? microstepsBefore_ + item_->effort.microsteps : state_.microsteps;
    }

    TickContext& context_;
    WorldState& state_;
    ChartRef ref_;
    RunningChart& chart_;
    ChartInstance instance_;
    ClockIndex clock_ = worldClock;
    bool recorded_ = true;
    const work::RunChart* item_ = nullptr;
    std::uint64_t microstepsBefore_ = 0;
    std::vector<const RunBreakpoint*> reached_;
};

const Error notRunning{"that chart is not running"};

} // namespace

void reviseCharts(TickContext& context) {
    WorldState& state = context.state();
    const PlannedCharts& planned = state.plan->charts;
    std::erase_if(state.charts, [&](const auto& running) {
        const auto same = planned.find(running.first);
        if (same != planned.end() && same->second == running.second.planned) return false;
        destroyInstance(context, {running.first});
        return true;
    });
    for (const auto& [id, chart] : planned) {
        const bool alone = !state.plan->world->brainCharts.contains(id);
        // A chart on its own always binds `_event`, so that setting a breakpoint does not change the state. An agent's
        // chart binds it only if its code reads it, to save time.
        if (!state.charts.contains(id))
            state.charts.emplace(id, RunningChart{chart, {chart->compiled, state.vm, {script::Scope{}, alone}}});
        RunningChart& running = state.charts.at(id);
        if (alone == static_cast<bool>(running.own)) continue;
        destroyInstance(context, {id});
        running.own = alone ? running.runtime.create() : ChartInstance();
        if (alone) state.defer(work::RunChart{{id}});
    }
}

bool runChart(TickContext& context, work::RunChart& item) {
    const bool dead = item.chart.agent && !context.state().agents.findLiving(item.chart.agent);
    return (dead && item.effort.microsteps == 0) || !instanceOf(context.state(), item.chart) ||
           ChartCall(context, item.chart).run(item);
}

Status postEvent(TickContext& context, ChartRef chart, std::string_view name, script::Value data) {
    WorldState& state = context.state();
    if (!instanceOf(state, chart)) return notRunning;
    ChartCall call(context, chart);
    call.runtime().post(call.chartContext(), call.instance(), name, data);
    // A chart that has not started yet already has a run queued.
    if (call.runtime().status(call.instance()) != ChartStatus::Created) state.defer(work::RunChart{chart});
    return {};
}

void broadcastToCharts(TickContext& context, std::string_view name, script::Value data) {
    constexpr std::size_t maxWaiting = 1'000'000;
    WorldState& state = context.state();
    for (const auto& [id, chart] : state.charts) {
        if (!mentions(state, id, name)) continue;
        // A crowd in which each agent posts to all would fill the memory long before any other limit stopped it.
        if (state.deferred.size() > maxWaiting)
            return context.report(
                Error{concat("the message '", name, "' reaches no chart, since ", maxWaiting, " events are waiting")});
        if (state.vm.currentFiber() != 0) state.vm.charge(state.agents.bodies.made());
        if (chart.own) (void)postEvent(context, {id}, name, data);
        const Brain brain = id;
        state.agents.forEach([&](AgentSlot slot) {
            if (state.agents.brains[slot].running != brain) return;
            context.note(slot, AgentEntryKind::Message, "a posted message", [&] { return std::string(name); });
            (void)postEvent(context, {std::get<Id<Chart>>(brain), state.agents.bodies[slot].id}, name, data);
        });
    }
}

void fireChartTimer(TickContext& context, ChartRef chart, std::uint32_t token) {
    if (!instanceOf(context.state(), chart)) return;
    ChartCall call(context, chart);
    if (call.runtime().fire(call.chartContext(), token)) context.state().defer(work::RunChart{chart, true});
}

Status setChartVariable(TickContext& context, const SetChartVariable& change) {
    if (!instanceOf(context.state(), change.chart)) return notRunning;
    ChartCall call(context, change.chart);
    if (!call.enter()) return {};
    context.state().defer(work::RunChart{change.chart});
    return call.runtime().setVariable(call.chartContext(), call.instance(), change.name, change.expression);
}

Status setChartVariable(TickContext& context, ChartRef chart, std::string_view name, script::Value value) {
    ChartCall call(context, chart);
    context.state().defer(work::RunChart{chart});
    return call.runtime().setVariable(call.chartContext(), call.instance(), name, value);
}

void destroyInstance(TickContext& context, ChartRef chart) {
    if (!instanceOf(context.state(), chart)) return;
    ChartCall call(context, chart);
    call.runtime().destroy(call.chartContext(), call.instance());
}

Result<ChartRef> findChart(const WorldState& state, std::string_view name) {
    for (const auto& [id, chart] : state.charts)
        if (chart.planned->chart.name == name) return ChartRef{id};
    return Error{concat("there is no chart named '", name, '\'')};
}

bool mentions(const WorldState& state, Id<Chart> chart, std::string_view event) {
    return state.charts.at(chart).runtime.chart().findEvent(event) != chart_tables::unknownEvent;
}

ChartInstance instanceOf(const WorldState& state, ChartRef chart) {
    if (chart.agent) {
        const auto slot = state.agents.find(chart.agent);
        return slot && chartOf(state, *slot) == chart ? state.agents.brains[*slot].instance : ChartInstance();
    }
    const auto running = state.charts.find(chart.chart);
    return running == state.charts.end() ? ChartInstance() : running->second.own;
}

ChartView viewOf(const WorldState& state, ChartRef chart) {
    const ChartInstance instance = instanceOf(state, chart);
    if (!instance) return {};
    return state.charts.at(chart.chart).runtime.view(state.vm, instance, [&](TaskHandle timer) {
        return state.scheduler.find(timer).value_or(TaskInfo{}).remaining;
    });
}

bool isActive(const WorldState& state, ChartRef chart, std::string_view stateName) {
    const ChartInstance instance = instanceOf(state, chart);
    return instance && state.charts.at(chart.chart).runtime.isActive(instance, stateName);
}

bool hasTimers(const WorldState& state, ChartRef chart) {
    const ChartInstance instance = instanceOf(state, chart);
    return instance && state.charts.at(chart.chart).runtime.hasTimers(instance);
}

} // namespace gridwright
