#include <gridwright/world/runner.h>

#include <gridwright/base/overloaded.h>
#include <gridwright/world/curve.h>
#include <gridwright/world/script_api.h>
#include <gridwright/world/tasks.h>

namespace gridwright {

using script::Outcome;
using script::Value;

namespace {

// What the simulation spends on a script's behalf, in instructions.
constexpr std::int64_t callCost = 20;
constexpr std::int64_t workCost = 200;

Result<Value> payloadOf(const SendMessage& message, script::Vm& vm) {
    if (trimmed(message.json).empty()) return Value();
    return vm.fromJson(message.json);
}

} // namespace

Compiled compileInput(const RunCode& code) {
    return script::compile(code.source, {std::string(consoleTitle)});
}

Status checkInput(const Input& input) {
    const auto statusOf = [](const auto& result) { return result ? Status() : result.error(); };
    if (const auto* code = std::get_if<RunCode>(&input)) return statusOf(compileInput(*code));
    if (const auto* clock = std::get_if<ControlClock>(&input)) return checkClockSettings({clock->scale.value_or(1)});
    const auto* message = std::get_if<SendMessage>(&input);
    if (!message) return {};
    if (auto name = checkName(message->name); !name) return name;
    script::Vm vm;
    return statusOf(payloadOf(*message, vm));
}

Runner::Runner(WorldState& state, const Watch& watch) : state_(state), watch_(watch) {
    const script::Debugger* stepping = watch.debugger;
    if (state.atBreakpoint && stepping &&
        (stepping->step == script::Step::Over || stepping->step == script::Step::Out)) {
        steppingDepth_ = state.work.size() - 1;
        breakpointsOnly_.breakpoints = stepping->breakpoints;
    }
    state.atBreakpoint = false;
}

Value Runner::call(script::Vm& vm, int function, std::span<const Value> arguments) {
    vm.charge(callCost);
    return callScriptApi(*this, function, arguments);
}

template <typename Run>
void Runner::enter(const Context& context, Run run) {
    context_ = context;
    debugger = state_.work.size() > steppingDepth_ ? &breakpointsOnly_ : watch_.debugger;
    const Outcome outcome = run();
    if (outcome.failed()) fail(state_.vm.failure());
    if (outcome.state == Outcome::State::Paused) {
        state_.work.emplace_back(work::Resume{outcome.fiber, context});
        state_.atBreakpoint = true;
    }
}

void Runner::fail(const script::Failure& failure) {
    report(failure.error, failure.program);
    if (!failure.limit) return;
    // It would only run away again.
    state_.scheduler.cancel(context_.task);
    if (const auto listener = state_.bus.unsubscribe(context_.subscription)) state_.vm.release(listener->callback);
}

bool Runner::allowCallback() {
    if (state_.vm.instructionsRun() - state_.tickStart <= maxTickInstructions) return true;
    report(
        {concat("the tick has run ", maxTickInstructions, " instructions, so the rest of its callbacks are dropped")});
    return false;
}

void Runner::callBack(script::Root callback, const Context& context, std::span<const Value> arguments) {
    if (allowCallback()) enter(context, [&] { return state_.vm.call(*this, state_.vm.value(callback), arguments); });
}

void Runner::resume(work::Resume item) {
    enter(item.context, [&] { return state_.vm.resume(*this, item.fiber, item.result); });
}

void Runner::runProgram(const Compiled& program, const std::string& title) {
    if (!program) return report(program.error(), title);
    enter({}, [&] { return state_.vm.run(*this, state_.vm.load(*program)); });
}

bool Runner::finishWork() {
    while (!state_.atBreakpoint && !state_.work.empty()) {
        if (const auto* item = std::get_if<work::Resume>(&state_.work.back())) {
            const work::Resume next = *item;
            state_.work.pop_back();
            resume(next);
        } else if (std::holds_alternative<work::Dispatch>(state_.work.back())) {
            serveListener();
        } else {
            deliverNext();
        }
    }
    if (state_.atBreakpoint) return false;
    state_.cascadeStart = state_.vm.instructionsRun();
    return true;
}

bool Runner::allowWork() {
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

void Runner::stopCaller(std::string message, bool runaway) {
    script::Failure failure = state_.vm.callSite();
    failure.error.message = std::move(message);
    failure.limit = runaway;
    fail(failure);
    state_.vm.stop(state_.vm.currentFiber());
}

Value Runner::awaitWork(Value result) {
    state_.work.insert(state_.work.end() - 1, work::Resume{state_.vm.currentFiber(), context_, result});
    return state_.vm.suspend();
}

void Runner::fire(const Firing& firing) {
    Job& job = state_.jobs[firing.payload];
    if (!job.name.empty())
        state_.history.firings.add({state_.tick, state_.scheduler.clocks().now(unscaledClock), job.name});
    if (job.kind == JobKind::Callback) return callBack(job.callback, {firing.clock, firing.handle});
    if (job.kind == JobKind::Tween) return stepTween(firing);

    state_.scheduler.cancel(firing.handle); // A nextTick is a loop, since only that is due at the end of a tick.
    if (!allowCallback()) return;           // The sweep ends the coroutine.
    if (const auto sleeper = state_.sleepers.extract(std::exchange(job.fiber, 0)))
        resume({sleeper.key(), sleeper.mapped().context});
}

void Runner::stepTween(const Firing& firing) {
    Tween& tween = state_.tweens.at(firing.payload);
    tween.elapsed += state_.scheduler.clocks().step(firing.clock);
    const bool last = tween.elapsed >= tween.length;
    const double u = last ? 1 : toSeconds(tween.elapsed) / toSeconds(tween.length);
    const auto curve = findCurve(*state_.plan, tween.easing);
    const auto shaped = curve ? shape(*curve, u, state_.vm) : curve.error();
    if (last || !shaped) state_.scheduler.cancel(firing.handle);
    if (!shaped) return report(shaped.error(), titleOf(EasingDefinition{{}, tween.easing}));
    callBack(state_.jobs[firing.payload].callback, {firing.clock, firing.handle},
             std::array{Value::number(blend(tween.from, tween.to, *shaped)), Value::number(u)});
}

Status Runner::send(Delivery delivery, Bus::Message message) {
    Bus& bus = state_.bus;
    Status status = delivery == Delivery::Post      ? bus.post(message)
                    : delivery == Delivery::Enqueue ? bus.enqueue(message)
                                                    : bus.cache(message);
    if (!status) {
        state_.vm.release(message.payload);
        return status;
    }
    if (delivery == Delivery::Post) state_.work.emplace_back(work::Dispatch{});
    constexpr std::array kinds{LogKind::Posted, LogKind::Queued, LogKind::Cached};
    const Value payload = state_.vm.value(message.payload);
    log(kinds[static_cast<std::size_t>(delivery)], std::move(message.name),
        payload.isUndefined() ? "" : state_.vm.display(payload));
    return {};
}

void Runner::serveListener() {
    const script::Root payload = state_.bus.dispatches().back().message.payload;
    const auto delivery = state_.bus.nextDelivery();
    if (!delivery) {
        state_.vm.release(payload);
        state_.work.pop_back();
        return;
    }
    callBack(delivery->listener.callback, {delivery->listener.clock, {}, state_.bus.dispatches().back().served},
             std::array{state_.vm.value(payload), state_.vm.string(delivery->message.name)});
}

std::size_t Runner::deliver(const std::string& name) {
    // Counted now, so that what a listener caches again waits for the next request.
    const std::size_t count = state_.bus.cached().count(name);
    state_.work.emplace_back(work::Deliver{name, count});
    return count;
}

void Runner::deliverNext() {
    auto& item = std::get<work::Deliver>(state_.work.back());
    auto message = item.left-- > 0 ? state_.bus.takeCached(item.name) : std::nullopt;
    if (!message) return state_.work.pop_back();
    if (const Status sent = send(Delivery::Post, *std::move(message)); !sent) report(sent.error());
}

Status Runner::sendByHand(const SendMessage& message) {
    const auto payload = payloadOf(message, state_.vm);
    if (!payload) return payload.error();
    return send(message.delivery, {message.name, state_.vm.retain(*payload)});
}

void Runner::apply(const Input& input) {
    const Status status = std::visit(Overloaded{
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
                                         [this](const Revise& revision) {
                                             reportFaultyTasks(*revision.plan, *state_.plan);
                                             return adoptPlan(state_, revision.plan);
                                         },
                                     },
                                     input);
    if (!status) report(status.error());
}

void Runner::reportFaultyTasks(const Plan& plan, const Plan& known) {
    for (std::size_t i = 0; i < plan.tasks.size(); ++i) {
        const TaskDefinition& task = plan.schedule.tasks[i];
        if (!plan.tasks[i] && !known.taskByName.contains(task.name)) report(plan.tasks[i].error(), titleOf(task));
    }
}

void Runner::log(LogKind kind, std::string subject, std::string text) {
    record({.kind = kind, .subject = std::move(subject), .text = std::move(text)});
}

void Runner::report(const Error& error, const std::string& title) {
    record(
        {.kind = LogKind::Error, .subject = title, .text = error.message, .line = error.line, .column = error.column});
}

void Runner::record(LogEntry entry) {
    entry.tick = state_.tick;
    entry.time = state_.scheduler.clocks().now(unscaledClock);
    // A cascade that unwinds would say the same thing thousands of times.
    if (!state_.history.errors.empty() && state_.history.errors.back() == entry) return;
    if (watch_.onLog) watch_.onLog(entry);
    state_.history.addToLog(std::move(entry));
}

} // namespace gridwright
