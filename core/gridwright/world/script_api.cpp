#include <gridwright/world/script_api.h>

#include <gridwright/world/charts/chart_system.h>
#include <gridwright/world/curve.h>
#include <gridwright/world/runner.h>
#include <gridwright/world/tasks.h>

#include <cmath>

namespace gridwright {
namespace {

using script::Value;

// A task's id is its slot and the low bits of its serial, in the 53 bits that a number holds.
constexpr std::uint64_t serialRange = std::uint64_t{1} << 32;
static_assert(Scheduler::maxTasks * serialRange <= std::uint64_t{1} << 53);

Value idOf(TaskHandle task) {
    return Value::number(static_cast<double>(task.slot * serialRange + task.serial % serialRange));
}

/// One call. Reading an argument of the wrong kind gives a harmless value and sets `error`.
struct Call {
    ScriptRunner& runner;
    WorldState& state;
    script::Vm& vm;
    std::span<const Value> arguments;
    std::optional<Error> error;
    bool outOfRoom = false;

    Value at(std::size_t index) const { return index < arguments.size() ? arguments[index] : Value(); }

    bool expect(bool satisfied, std::string_view what, Value value) {
        if (!satisfied && !error) error = Error{concat("expected ", what, ", not ", vm.display(value))};
        return satisfied;
    }

    template <typename T>
    T take(Result<T> result) {
        if (result) return *std::move(result);
        if (!error) error = result.error();
        return {};
    }

    /// Runs `add`, which fails only for lack of room, unless the call has failed already. A line that found no room is
    /// refused through the next tick too. That ends a callback that adds two of itself, which would refill the room.
    template <typename Add>
    auto takeRoom(Add add) {
        const auto line = [this] {
            script::Failure site = vm.callSite();
            return std::pair(std::move(site.program), site.error.line);
        };
        using Added = decltype(take(add()));
        if (error) return Added{};
        const bool refused = !state.overflows.empty() && state.overflows.contains(line());
        const Added added = take(refused ? Error{"this line has added more than there is room for"} : add());
        outOfRoom = error.has_value();
        if (outOfRoom && !refused) state.overflows[line()] = state.tick;
        return added;
    }

    /// `callback` is undefined for a job that has none.
    TaskHandle schedule(TaskJob job, Value callback, const TaskOptions& options) {
        return takeRoom([&] {
            if (!callback.isUndefined()) job.callback = vm.retain(callback);
            job.owner.agent = runner.context().agent;
            return addTask(state, std::move(job), options);
        });
    }

    double number(std::size_t index) {
        return expect(std::isfinite(at(index).asNumber()), "a number", at(index)) ? at(index).asNumber() : 0;
    }

    /// A negative time counts as none, as `wait(deadline - now())` needs.
    Duration seconds(std::size_t index) {
        const auto duration = fromSeconds(std::max(at(index).asNumber(), 0.0));
        return expect(duration.has_value(), "a number of seconds, up to a billion", at(index)) ? *duration : Duration{};
    }

    std::string name(Value value) {
        std::string text = expect(value.isString(), "a name", value) ? vm.toText(value) : "";
        take(checkName(text));
        return text;
    }

    Value function(std::size_t index) {
        expect(at(index).isFunction(), "a function", at(index));
        return at(index);
    }

    /// The caller's own, unless one is named.
    ClockIndex clock(Value value) {
        return value.isUndefined() ? runner.context().clock : take(state.findClock(name(value)));
    }

    /// Zero, which names nothing, for null and undefined too: as in JavaScript, cancelling those does nothing.
    std::uint64_t id(std::size_t index) {
        const double id = at(index).asNumber();
        expect(at(index).isNumber() || at(index).isNullish(), "an id", at(index));
        return id >= 1 && id <= 0x1p53 && id == std::floor(id) ? static_cast<std::uint64_t>(id) : 0;
    }

    TaskReference task(std::size_t index) {
        if (at(index).isString()) return name(at(index));
        const std::uint64_t number = id(index);
        const auto found = state.scheduler.atSlot(static_cast<std::uint32_t>(number / serialRange));
        return found && found->handle.serial % serialRange == number % serialRange ? found->handle : TaskHandle{};
    }
};

Value sleep(Call& call, JobKind kind, const TaskOptions& options) {
    if (call.runner.inChart()) call.error = Error{"code in a chart cannot wait: use a delayed event, or start()"};
    const script::FiberId fiber = call.vm.currentFiber();
    const TaskHandle alarm = call.schedule({kind, {}, fiber}, {}, options);
    if (call.error) return {};
    call.state.sleepers[fiber] = {call.runner.context(), alarm};
    return call.vm.suspend();
}

Value wait(Call& call) {
    return sleep(call, JobKind::Wait, {call.seconds(0), call.clock(call.at(1))});
}

Value nextTick(Call& call) {
    return sleep(call, JobKind::NextTick, {{}, call.clock(call.at(0)), true});
}

Value start(Call& call) {
    const Value function = call.function(0);
    const ClockIndex clock = call.clock(call.at(1));
    if (call.error || !call.runner.allowWork()) return {};
    const script::FiberId fiber = call.vm.spawn(function);
    const work::Resume begin{fiber, {.clock = clock, .agent = call.runner.context().agent}};
    const Value id = Value::number(static_cast<double>(fiber));
    if (call.runner.inChart()) {
        call.state.deferred.emplace_back(begin);
        return id;
    }
    call.state.work.emplace_back(begin);
    return call.runner.awaitWork(id);
}

Value stop(Call& call) {
    return Value::boolean(stopCoroutine(call.state, call.id(0)));
}

Value now(Call& call) {
    return Value::number(toSeconds(call.state.scheduler.now(call.clock(call.at(0)))));
}

Value deltaTime(Call& call) {
    return Value::number(toSeconds(call.state.scheduler.clocks().step(call.clock(call.at(0)))));
}

template <bool Loop>
Value timer(Call& call) {
    const Duration delay = call.seconds(0);
    const Value function = call.function(1);
    return idOf(call.schedule({JobKind::Callback}, function, {delay, call.clock(call.at(2)), Loop}));
}

Value addNamedTask(Call& call) {
    std::string name = call.name(call.at(0));
    if (call.error) return {};
    if (const auto live = findLiveTask(call.state, name)) return idOf(live->handle);
    if (call.arguments.size() == 1) {
        call.expect(call.take(controlTask(call.state, {TaskAction::Add, name})), "the name of a task", call.at(0));
        return call.error ? Value() : idOf(findTask(call.state, name)->handle);
    }
    TaskOptions options{call.seconds(1), call.runner.context().clock};
    const Value function = call.function(2);
    if (const Value given = call.at(3); !given.isUndefined() && call.expect(given.isObject(), "options", given)) {
        for (const std::string& key : call.vm.keys(given))
            call.expect(key == "loop" || key == "paused" || key == "clock", "loop, paused or clock",
                        call.vm.string(key));
        options.clock = call.clock(call.vm.get(given, "clock"));
        options.loop = call.vm.truthy(call.vm.get(given, "loop"));
        options.paused = call.vm.truthy(call.vm.get(given, "paused"));
    }
    return idOf(call.schedule({JobKind::Callback, {}, 0, std::move(name)}, function, options));
}

template <TaskAction Action>
Value control(Call& call) {
    return Value::boolean(call.take(controlTask(call.state, {Action, call.task(0)})));
}

Value remaining(Call& call) {
    const auto task = findLiveTask(call.state, call.task(0));
    return task ? Value::number(toSeconds(task->remaining)) : Value();
}

Value thisTask(Call& call) {
    const TaskHandle task = call.runner.context().task;
    return task.serial != 0 ? idOf(task) : Value();
}

Value changeClock(Call& call, std::optional<double> scale, std::optional<bool> paused) {
    const ControlClock change{call.name(call.at(0)), scale, paused};
    if (!call.error) call.take(controlClock(call.state, change));
    return {};
}

Value scaleClock(Call& call) {
    return changeClock(call, call.number(1), std::nullopt);
}

template <bool Paused>
Value pauseClock(Call& call) {
    return changeClock(call, std::nullopt, Paused);
}

Value on(Call& call) {
    const std::string name = call.name(call.at(0));
    const Value function = call.function(1);
    if (call.error) return {};
    const script::Root callback = call.vm.retain(function);
    const SubscriptionId id =
        call.take(call.state.bus.subscribe(name, {callback, call.runner.context().clock, call.runner.context().agent}));
    if (call.error) call.vm.release(callback);
    return Value::number(static_cast<double>(id));
}

Value off(Call& call) {
    const auto listener = call.state.bus.unsubscribe(call.id(0));
    if (listener) call.vm.release(listener->callback);
    return Value::boolean(listener.has_value());
}

template <Delivery How>
Value send(Call& call) {
    std::string name = call.name(call.at(0));
    if (call.error || (How == Delivery::Post && !call.runner.allowWork())) return {};
    if (How == Delivery::Post && call.runner.inChart()) {
        call.state.deferred.emplace_back(Bus::Message{std::move(name), call.vm.retain(call.at(1))});
        return {};
    }
    const auto sendIt = [&] { return call.runner.send(How, {std::move(name), call.vm.retain(call.at(1))}); };
    if (How == Delivery::Enqueue)
        call.takeRoom(sendIt);
    else
        call.take(sendIt());
    return How == Delivery::Post && !call.error ? call.runner.awaitWork({}) : Value();
}

Value deliver(Call& call) {
    const std::string name = call.name(call.at(0));
    if (call.runner.inChart()) call.error = Error{"code in a chart cannot wait for listeners: use start()"};
    if (call.error || !call.runner.allowWork()) return {};
    return call.runner.awaitWork(Value::number(static_cast<double>(call.runner.deliver(name))));
}

Value tell(Call& call) {
    const ChartRef chart = call.take(findChart(call.state, call.name(call.at(0))));
    const std::string name = call.name(call.at(1));
    if (!call.error && call.runner.allowWork()) call.take(postEvent(call.runner, chart, name, call.at(2)));
    return {};
}

Value isIn(Call& call) {
    const ChartRef chart = call.take(findChart(call.state, call.name(call.at(0))));
    const std::string state = call.name(call.at(1));
    return Value::boolean(!call.error && isActive(call.state, chart, state));
}

Value log(Call& call) {
    std::string line;
    for (std::size_t i = 0; i < call.arguments.size(); ++i)
        line += (i > 0 ? " " : "") + call.vm.toText(call.arguments[i]);
    constexpr std::size_t lineCost = 200; // So that a runaway script is stopped before its output fills memory.
    call.vm.charge(static_cast<std::int64_t>(lineCost + line.size()));
    call.runner.log(LogKind::Log, {}, std::move(line));
    return {};
}

Value random(Call& call) {
    return Value::number(call.runner.random());
}

Value easeValue(Call& call) {
    const Curve curve = call.take(findCurve(*call.state.plan, call.name(call.at(0))));
    const double u = call.number(1);
    if (call.error) return {};
    if (const auto* builtIn = std::get_if<Easing>(&curve); builtIn && call.arguments.size() > 2)
        return Value::number(ease(*builtIn, u, call.number(2)));
    return Value::number(call.take(shape(curve, u, call.vm)));
}

Value tween(Call& call) {
    Tween tween{call.number(0), call.number(1), call.seconds(2), call.name(call.at(3))};
    call.take(findCurve(*call.state.plan, tween.easing));
    const Value function = call.function(4);
    const ClockIndex clock = call.clock(call.at(5));
    const TaskHandle task = call.schedule({JobKind::Tween}, function, {{}, clock, true});
    if (call.error) return {};
    const Scheduler& scheduler = call.state.scheduler;
    tween.elapsed = scheduler.clocks().now(clock) - scheduler.now(clock);
    call.state.tweens[scheduler.find(task)->payload] = std::move(tween);
    return idOf(task);
}

struct Entry {
    ScriptFunction about;
    Value (*run)(Call&);
};

constexpr auto entries = std::to_array<Entry>({
    {{"wait", "seconds, clock?", "Suspends the caller"}, wait},
    {{"nextTick", "clock?", "Suspends the caller until the clock next moves"}, nextTick},
    {{"start", "fn, clock?", "Runs a coroutine up to its first wait, and gives its id"}, start},
    {{"stop", "id", "Ends a coroutine"}, stop},
    {{"now", "clock?", "The time in seconds"}, now},
    {{"deltaTime", "clock?", "How far the clock moved in this tick"}, deltaTime},
    {{"after", "seconds, fn, clock?", "Adds a task that fires once, and gives its id"}, timer<false>},
    {{"every", "seconds, fn, clock?", "Adds a task that loops, and gives its id"}, timer<true>},
    {{"addTask", "name, seconds?, fn?, options?", "Adds a named task, unless it is there"}, addNamedTask},
    {{"cancel", "task", "Cancels a task or a tween, by id or name"}, control<TaskAction::Cancel>},
    {{"pause", "task", "Holds a task's remaining time"}, control<TaskAction::Pause>},
    {{"resume", "task", "Lets a paused task go on"}, control<TaskAction::Resume>},
    {{"reset", "task", "Starts a task's delay again"}, control<TaskAction::Reset>},
    {{"remaining", "task", "The seconds until a task fires"}, remaining},
    {{"thisTask", "", "The id of the task whose callback is running"}, thisTask},
    {{"scaleClock", "clock, scale", "Sets a clock's speed"}, scaleClock},
    {{"pauseClock", "clock", "Stops a clock"}, pauseClock<true>},
    {{"resumeClock", "clock", "Lets a paused clock go on"}, pauseClock<false>},
    {{"on", "name, fn", "Subscribes to a message, and gives an id"}, on},
    {{"off", "id", "Unsubscribes"}, off},
    {{"post", "name, data?", "Dispatches a message at once"}, send<Delivery::Post>},
    {{"enqueue", "name, data?", "Dispatches a message in the next tick"}, send<Delivery::Enqueue>},
    {{"cache", "name, data?", "Keeps a message until it is asked for"}, send<Delivery::Cache>},
    {{"deliver", "name", "Dispatches the cached messages of that name, and gives their count"}, deliver},
    {{"tell", "target, name, data?", "Sends an event to one chart or agent"}, tell},
    {{"isIn", "target, state", "Whether a state of a chart or an agent is active"}, isIn},
    {{"log", "...values", "Writes a line to the log"}, log},
    {{"random", "", "A seeded number from 0 up to 1"}, random},
    {{"ease", "easing, u, amplitude?", "Shapes u with an easing curve"}, easeValue},
    {{"tween", "from, to, seconds, easing, fn, clock?", "Calls fn with the eased value in each tick"}, tween},
});

} // namespace

std::vector<ScriptFunction> scriptFunctions() {
    std::vector<ScriptFunction> functions(entries.size());
    std::ranges::transform(entries, functions.begin(), &Entry::about);
    return functions;
}

void declareScriptApi(script::Vm& vm) {
    for (std::size_t number = 0; number < entries.size(); ++number)
        vm.declareFunction(entries[number].about.name, static_cast<int>(number));
}

Value callScriptApi(ScriptRunner& runner, int function, std::span<const Value> arguments) {
    if (function == ChartRuntime::inFunction)
        return runner.state().vm.raise("In() works only in a chart: elsewhere, use isIn(target, state)");
    const auto& [about, run] = entries[static_cast<std::size_t>(function)];
    Call call{runner, runner.state(), runner.state().vm, arguments};
    const Value result = run(call);
    if (!call.error) return result;
    std::string message = concat(about.name, '(', about.parameters, "): ", call.error->describe());
    if (!call.outOfRoom) return call.vm.raise(message);
    runner.stopCaller(std::move(message), false);
    return {};
}

} // namespace gridwright
