#include <gridwright/world/runner.h>

#include <gridwright/base/overloaded.h>
#include <gridwright/world/actions/agent_handle.h>
#include <gridwright/world/bindings/script_api.h>
#include <gridwright/world/brains/chart/running_charts.h>
#include <gridwright/world/state/curve.h>
#include <gridwright/world/state/tasks.h>
#include <gridwright/world/systems/revision.h>

namespace gridwright {

using script::Value;

namespace {

// What the simulation spends on a script's behalf, in instructions.
constexpr std::int64_t apiCallCost = 10;
constexpr std::int64_t listenerCost = 20;
constexpr std::int64_t messageCost = 40;
constexpr std::int64_t workCost = 200;

/// More work than this is not put off.
constexpr std::size_t maxDeferred = std::size_t{4} * maxAgents;

/// Of a SendMessage or a SendEvent.
Result<Value> payloadOf(const auto& message, script::Vm& vm) {
    if (trimmed(message.json).empty()) return Value();
    return vm.fromJson(message.json);
}

Status statusOf(const auto& result) {
    return result ? Status() : result.error();
}

Status checkMessage(const auto& message) {
    if (auto name = checkName(message.name); !name) return name;
    script::Vm vm;
    return statusOf(payloadOf(message, vm));
}

} // namespace

Compiled compileInput(const RunCode& code) {
    return script::compile(code.source, {std::string(consoleTitle)});
}

Status checkInput(const Input& input) {
    return std::visit(Overloaded{
                          [](const RunCode& code) { return statusOf(compileInput(code)); },
                          [](const ControlClock& clock) { return checkClockSettings({clock.scale.value_or(1)}); },
                          [](const SendMessage& message) { return checkMessage(message); },
                          [](const SendEvent& event) { return checkMessage(event); },
                          [](const SetChartVariable& change) {
                              return statusOf(
                                  script::compile(change.expression, {.kind = script::SourceKind::Expression}));
                          },
                          [](const AgentInput& act) { return checkAgentInput(act); },
                          [](const auto&) { return Status(); },
                      },
                      input);
}

ScriptRunner::ScriptRunner(WorldState& state, const Watch& watch) : state_(state), watch_(watch) {
    const script::Debugger* stepping = watch.debugger;
    if (state.atBreakpoint && stepping &&
        (stepping->step == script::Step::Over || stepping->step == script::Step::Out)) {
        steppingDepth_ = state.work.size() - 1;
        breakpointsOnly_.breakpoints = stepping->breakpoints;
    }
    state.atBreakpoint = false;
    state.chartPause.reset();
}

Value ScriptRunner::call(script::Vm& vm, int function, std::span<const Value> arguments) {
    vm.charge(apiCallCost);
    return callScriptApi(*this, function, arguments);
}

template <typename Run>
void ScriptRunner::enter(const Context& context, Run run) {
    context_ = context;
    inChart_ = false;
    debugger = state_.work.size() > steppingDepth_ ? &breakpointsOnly_ : watch_.debugger;
    const script::Outcome outcome = run();
    if (outcome.failed()) fail(state_.vm.failure());
    if (outcome.state == script::Outcome::State::Paused) {
        state_.work.emplace_back(work::Resume{outcome.fiber, context, {}, true});
        state_.atBreakpoint = true;
    }
}

void ScriptRunner::fail(const script::Failure& failure) {
    report(failure.error, failure.program);
    if (!failure.limit) return;
    state_.budget.countRunaway();
    // It would only run away again.
    state_.scheduler.cancel(context_.task);
    if (const auto listener = state_.bus.unsubscribe(context_.subscription)) state_.vm.release(listener->callback);
}

bool ScriptRunner::allowCallback() {
    if (!state_.budget.drops()) return true;
    static const Error spent{concat("the tick has run ", TickBudget::maxInstructions,
                                    " instructions and cannot catch up, so the rest of its callbacks are dropped")};
    report(spent);
    return false;
}

bool ScriptRunner::enterChart(const Context& context) {
    context_ = context;
    inChart_ = true;
    return allowCallback();
}

void ScriptRunner::callBack(script::Root callback, const Context& context, std::span<const Value> arguments) {
    if (allowCallback()) enter(context, [&] { return state_.vm.call(*this, state_.vm.value(callback), arguments); });
}

void ScriptRunner::resume(work::Resume item) {
    enter(item.context, [&] { return state_.vm.resume(*this, item.fiber, item.result); });
}

/// A fiber gets its own limit anew after each `post` or `start`, so only the tick's bounds a deep stack of them.
void ScriptRunner::resumeIfAllowed(work::Resume item) {
    if (item.paused || allowCallback())
        resume(item);
    else
        state_.vm.stop(item.fiber);
}

void ScriptRunner::runProgram(const Compiled& program, const std::string& title) {
    if (!program) return report(program.error(), title);
    if (allowCallback()) enter({}, [&] { return state_.vm.run(*this, state_.vm.load(*program)); });
}

bool ScriptRunner::finishWork() {
    while (!state_.atBreakpoint && !state_.chartPause) {
        if (!standsAtBreakpoint()) account();
        if (state_.budget.putsOff()) return true;
        if (state_.work.empty() && state_.deferred.empty()) {
            state_.cascadeStart = state_.vm.instructionsRun();
            return true;
        }
        if (state_.work.empty()) {
            doDeferred();
        } else if (const auto* item = std::get_if<work::Resume>(&state_.work.back())) {
            const work::Resume next = *item;
            state_.work.pop_back();
            resumeIfAllowed(next);
        } else if (std::holds_alternative<work::Dispatch>(state_.work.back())) {
            serveListener();
        } else {
            deliverNext();
        }
    }
    return false;
}

/// Books what the last piece of work ran, to the tick and to what it deferred.
void ScriptRunner::account() {
    const std::int64_t run = state_.vm.instructionsRun();
    state_.budget.update(run, !state_.overflows.empty() || state_.deferred.size() > maxDeferred);
    for (auto item = state_.deferred.rbegin(); item != state_.deferred.rend() && !item->instructions; ++item)
        item->instructions = run - state_.cascadeStart;
}

/// Whether the next piece of work goes on with one that a debugger stopped. A stop must change no result.
bool ScriptRunner::standsAtBreakpoint() const {
    if (!state_.work.empty()) {
        const auto* fiber = std::get_if<work::Resume>(&state_.work.back());
        return fiber && fiber->paused;
    }
    const auto* chart = state_.deferred.empty() ? nullptr : std::get_if<work::RunChart>(&state_.deferred.front().job);
    return chart && chart->effort.microsteps > 0;
}

void ScriptRunner::doDeferred() {
    auto& [next, instructions] = state_.deferred.front();
    if (!standsAtBreakpoint()) state_.cascadeStart = state_.vm.instructionsRun() - *instructions;
    if (auto* chart = std::get_if<work::RunChart>(&next)) {
        if (!runChart(*this, *chart)) return;
    } else if (auto* message = std::get_if<Bus::Message>(&next)) {
        if (const Status sent = send(Delivery::Post, std::move(*message)); !sent) report(sent.error());
    } else if (const auto* settle = std::get_if<work::Settle>(&next)) {
        if (const auto slot = state_.agents.find(settle->agent)) AgentHandle(*this, *slot).settle();
    } else if (const auto* notice = std::get_if<work::Notify>(&next)) {
        if (const auto slot = state_.agents.findLiving(notice->agent))
            AgentHandle(*this, *slot).startHandlers(notice->event, notice->data);
    } else {
        const work::Resume& begin = std::get<work::Resume>(next);
        const bool orphaned = begin.context.agent && !state_.agents.findLiving(begin.context.agent);
        if (orphaned)
            state_.vm.stop(begin.fiber);
        else
            state_.work.emplace_back(begin);
    }
    state_.deferred.pop_front();
}

bool ScriptRunner::allowWork() {
    script::Vm& vm = state_.vm;
    vm.charge(workCost);
    // The fiber at the bottom gets less, so that it is stopped and not a listener that it keeps busy.
    const std::int64_t limit = maxCascadeInstructions + (state_.work.empty() ? 0 : maxCascadeInstructions / 4);
    const bool tooDeep = state_.work.size() >= maxWorkDepth;
    if (!tooDeep && vm.instructionsRun() - state_.cascadeStart <= limit) return true;
    stopCaller(tooDeep ? concat("coroutines and messages are nested more than ", maxWorkDepth, " deep")
                       : concat("the script and all that it set off ran more than ", maxCascadeInstructions,
                                " instructions in one tick"),
               true);
    return false;
}

void ScriptRunner::stopCaller(std::string message, bool runaway) {
    script::Failure failure = state_.vm.callSite();
    failure.error.message = std::move(message);
    failure.limit = runaway;
    fail(failure);
    state_.vm.stop(state_.vm.currentFiber());
}

Value ScriptRunner::awaitWork(Value result) {
    state_.work.insert(state_.work.end() - 1, work::Resume{state_.vm.currentFiber(), context_, result});
    return state_.vm.suspend();
}

void ScriptRunner::fire(const Firing& firing) {
    TaskJob& job = state_.jobs[firing.payload];
    if (!job.name.empty())
        state_.history.firings.add({state_.tick, state_.scheduler.clocks().now(unscaledClock), job.name});
    if (firing.skips)
        report({concat(job.name.empty() ? "a loop" : concat("the loop '", job.name, '\''),
                       " skipped firings: a tick holds at most ", Scheduler::maxFiringsPerTick, " of one loop, and ",
                       Scheduler::maxRepeatsPerTick, " repeats of all")});
    if (job.kind == JobKind::Callback) return callBack(job.callback, {firing.clock, firing.handle, 0, job.owner.agent});
    if (job.kind == JobKind::ChartTimer) return fireChartTimer(*this, job.owner, job.token);
    if (job.kind == JobKind::Tween) return stepTween(firing);

    state_.scheduler.cancel(firing.handle); // A nextTick is a loop, since only that is due at the end of a tick.
    if (!allowCallback()) return;           // The sweep ends the coroutine.
    if (const auto sleeper = state_.sleepers.extract(std::exchange(job.fiber, 0)))
        resume({sleeper.key(), sleeper.mapped().context, sleeper.mapped().result});
}

void ScriptRunner::stepTween(const Firing& firing) {
    Tween& tween = state_.tweens.at(firing.payload);
    tween.elapsed += state_.scheduler.clocks().step(firing.clock);
    const bool last = tween.elapsed >= tween.length;
    const double u = last ? 1 : toSeconds(tween.elapsed) / toSeconds(tween.length);
    if (!allowCallback()) return;
    const std::int64_t before = state_.vm.instructionsRun();
    const auto curve = findCurve(*state_.plan, tween.easing);
    const auto shaped = curve ? shape(*curve, u, state_.vm) : curve.error();
    if (last || !shaped) state_.scheduler.cancel(firing.handle);
    if (!shaped) {
        if (state_.vm.instructionsRun() - before >= maxFiberInstructions) state_.budget.countRunaway();
        return report(shaped.error(), titleOf(EasingDefinition{{}, tween.easing}));
    }
    const TaskJob& job = state_.jobs[firing.payload];
    callBack(job.callback, {firing.clock, firing.handle, 0, job.owner.agent},
             std::array{Value::number(blend(tween.from, tween.to, *shaped)), Value::number(u)});
}

Status ScriptRunner::send(Delivery delivery, Bus::Message message) {
    state_.vm.charge(messageCost);
    Bus& bus = state_.bus;
    Status status = delivery == Delivery::Post      ? bus.post(message)
                    : delivery == Delivery::Enqueue ? bus.enqueue(message)
                                                    : bus.cache(message);
    if (!status) {
        state_.vm.release(message.payload);
        return status;
    }
    constexpr std::array kinds{LogKind::Posted, LogKind::Queued, LogKind::Cached};
    const Value payload = state_.vm.value(message.payload);
    if (delivery == Delivery::Post) {
        state_.work.emplace_back(work::Dispatch{});
        broadcastToCharts(*this, message.name, payload);
    }
    log(kinds[static_cast<std::size_t>(delivery)], std::move(message.name),
        payload.isUndefined() ? "" : state_.vm.display(payload));
    return {};
}

void ScriptRunner::serveListener() {
    const script::Root payload = state_.bus.dispatches().back().message.payload;
    const auto delivery = state_.bus.nextDelivery();
    if (!delivery || !allowCallback()) {
        if (delivery) state_.bus.closeDispatch();
        state_.vm.release(payload);
        state_.work.pop_back();
        return;
    }
    state_.vm.charge(listenerCost);
    callBack(delivery->listener.callback,
             {delivery->listener.clock, {}, state_.bus.dispatches().back().served, delivery->listener.agent},
             std::array{state_.vm.value(payload), state_.vm.string(delivery->message.name)});
}

std::size_t ScriptRunner::deliver(const std::string& name) {
    // Counted now, so that what a listener caches again waits for the next request.
    const std::size_t count = state_.bus.cached().count(name);
    state_.work.emplace_back(work::Deliver{name, count});
    return count;
}

void ScriptRunner::deliverNext() {
    auto& item = std::get<work::Deliver>(state_.work.back());
    auto message = item.left-- > 0 ? state_.bus.takeCached(item.name) : std::nullopt;
    if (!message) return state_.work.pop_back();
    if (const Status sent = send(Delivery::Post, *std::move(message)); !sent) report(sent.error());
}

Status ScriptRunner::sendByHand(const SendMessage& message) {
    const auto payload = payloadOf(message, state_.vm);
    if (!payload) return payload.error();
    return send(message.delivery, {message.name, state_.vm.retain(*payload)});
}

void ScriptRunner::apply(const Input& input) {
    const Status status =
        std::visit(Overloaded{
                       [this](const SendMessage& message) { return sendByHand(message); },
                       [this](const ControlClock& control) { return controlClock(state_, control); },
                       [this](const DeliverCached& request) {
                           deliver(request.name);
                           return Status();
                       },
                       [this](const ControlTask& control) {
                           const auto changed = controlTask(state_, control);
                           return changed ? Status() : changed.error();
                       },
                       [this](const RunCode& code) {
                           runProgram(compileInput(code), std::string(consoleTitle));
                           return Status();
                       },
                       [this](const SendEvent& event) -> Status {
                           const auto data = payloadOf(event, state_.vm);
                           return data ? postEvent(*this, event.chart, event.name, *data) : data.error();
                       },
                       [this](const SetChartVariable& change) { return setChartVariable(*this, change); },
                       [this](const AgentInput& act) { return applyAgentInput(*this, act); },
                       [this](const Revise& revision) {
                           reportFaultyTasks(*revision.plan, *state_.plan);
                           return adopt(revision.plan);
                       },
                   },
                   input);
    if (!status) report(status.error());
}

Status ScriptRunner::adopt(const PlanPtr& plan) {
    if (Status room = checkRoomForClocks(state_, *plan); !room) return room;
    const PlanPtr before = state_.plan;
    retireAgents(*this, *plan);
    Status status = adoptPlan(state_, plan);
    adoptCharts(*this);
    adoptWorld(*this, *before);
    return status;
}

void ScriptRunner::reportFaultyTasks(const Plan& plan, const Plan& known) {
    for (std::size_t i = 0; i < plan.tasks.size(); ++i) {
        const TaskDefinition& task = plan.schedule.tasks[i];
        if (!plan.tasks[i] && !known.taskByName.contains(task.name)) report(plan.tasks[i].error(), titleOf(task));
    }
}

void ScriptRunner::log(LogKind kind, std::string subject, std::string text) {
    record({.kind = kind, .subject = std::move(subject), .text = std::move(text)});
}

void ScriptRunner::report(const Error& error, const std::string& title) {
    record(
        {.kind = LogKind::Error, .subject = title, .text = error.message, .line = error.line, .column = error.column});
}

void ScriptRunner::record(LogEntry entry) {
    entry.tick = state_.tick;
    entry.time = state_.scheduler.clocks().now(unscaledClock);
    if (watch_.onLog) watch_.onLog(entry);
    state_.history.addToLog(std::move(entry));
}

} // namespace gridwright
