#include <gridwright/world/bindings/script_api.h>

#include <gridwright/base/dice.h>
#include <gridwright/world/actions/agent_handle.h>
#include <gridwright/world/actions/messages.h>
#include <gridwright/world/bindings/host_api.h>
#include <gridwright/world/bindings/object_api.h>
#include <gridwright/world/brains/chart/running_charts.h>
#include <gridwright/world/state/curve.h>

namespace gridwright {
namespace {

using namespace api;

Value wait(Call& call) {
    call.park(JobKind::Wait, {call.seconds(0), call.clock(call.at(1))});
    return {};
}

Value nextTick(Call& call) {
    call.park(JobKind::NextTick, {{}, call.clock(call.at(0)), true});
    return {};
}

Value start(Call& call) {
    const Value function = call.function(0);
    const ClockIndex clock = call.clock(call.at(1));
    if (call.error || !allowWork(call.context)) return {};
    const script::FiberId fiber = call.vm.spawn(function);
    const work::Resume begin{fiber, {.clock = clock, .agent = call.context.caller().agent}};
    const Value id = Value::number(static_cast<double>(fiber));
    if (call.context.inChart()) {
        call.state.defer(begin);
        return id;
    }
    call.state.work.emplace_back(begin);
    return awaitWork(call.context, id);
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
    const TaskHandle task = call.schedule({JobKind::Callback}, function, {delay, call.clock(call.at(2)), Loop});
    // Loops that add loops would keep the scheduler full for ever.
    if (Loop && call.outOfRoom) call.state.scheduler.cancel(call.context.caller().task);
    return idOf(task);
}

Value addNamedTask(Call& call) {
    std::string name = call.name(call.at(0));
    if (call.error) return {};
    if (const auto live = findLiveTask(call.state, name)) return idOf(live->handle);
    if (call.arguments.size() == 1) {
        call.expect(call.take(controlTask(call.state, {TaskAction::Add, name})), "the name of a task", call.at(0));
        return call.error ? Value() : idOf(findTask(call.state, name)->handle);
    }
    TaskOptions options{call.seconds(1), call.context.caller().clock};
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
    const TaskHandle task = call.context.caller().task;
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
        call.take(call.state.bus.subscribe(name, {callback, call.context.caller().clock, call.context.caller().agent}));
    if (call.error) call.vm.release(callback);
    if (const auto slot = call.state.agents.find(call.context.caller().agent); slot && !call.error)
        call.state.agents.extras[*slot].subscriptions.push_back(id);
    return Value::number(static_cast<double>(id));
}

Value off(Call& call) {
    const auto listener = call.state.bus.unsubscribe(call.id(0));
    if (listener) call.vm.release(listener->callback);
    if (const auto slot = listener ? call.state.agents.find(listener->agent) : std::nullopt)
        std::erase(call.state.agents.extras[*slot].subscriptions, call.id(0));
    return Value::boolean(listener.has_value());
}

template <Delivery How>
Value send(Call& call) {
    std::string name = call.name(call.at(0));
    if (call.error || (How == Delivery::Post && !allowWork(call.context))) return {};
    if (How == Delivery::Post && call.context.inChart()) {
        call.state.defer(Bus::Message{std::move(name), call.vm.retain(call.at(1))});
        return {};
    }
    const auto sendIt = [&] { return sendMessage(call.context, How, {std::move(name), call.vm.retain(call.at(1))}); };
    if (How == Delivery::Enqueue)
        call.takeRoom(sendIt);
    else
        call.take(sendIt());
    return How == Delivery::Post && !call.error ? awaitWork(call.context, {}) : Value();
}

Value deliver(Call& call) {
    const std::string name = call.name(call.at(0));
    if (call.context.inChart()) call.error = Error{"code in a chart cannot wait for listeners: use start()"};
    if (call.error || !allowWork(call.context)) return {};
    return awaitWork(call.context, Value::number(static_cast<double>(deliverCached(call.state, name))));
}

Value tell(Call& call) {
    const auto chart = target(call);
    const std::string name = call.name(call.at(1));
    if (!chart || call.error || !allowWork(call.context)) return {};
    if (chart->agent)
        AgentHandle(call.context, Agents::slotOf(chart->agent)).tell(name, call.at(2));
    else
        call.take(postEvent(call.context, *chart, name, call.at(2)));
    return {};
}

Value isIn(Call& call) {
    const auto chart = target(call);
    const std::string state = call.name(call.at(1));
    return Value::boolean(chart && !call.error && isActive(call.state, *chart, state));
}

Value log(Call& call) {
    // So that a runaway script is stopped before its output fills memory.
    constexpr std::int64_t lineCost = 200;
    constexpr std::size_t maxLineBytes = std::size_t{16} << 20;
    call.vm.charge(lineCost);
    std::string line;
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        const std::string part = concat(i > 0 ? " " : "", call.vm.toText(call.arguments[i]));
        call.vm.charge(std::ssize(part));
        if (line.size() + part.size() > maxLineBytes) {
            call.error = Error{concat("a line may have at most ", maxLineBytes >> 20, " MiB")};
            return {};
        }
        line += part;
    }
    call.context.print(line);
    return {};
}

Value random(Call& call) {
    return Value::number(call.context.random());
}

Value randomSeries(Call& call) {
    constexpr double most = 100'000;
    constexpr std::int64_t seedingCost = 1000;
    const double seed = call.number(0);
    const double count = call.number(1);
    const auto kind =
        call.at(2).isUndefined() ? DiceKind::SplitMix : parseEnum<DiceKind>(diceKindNames, call.name(call.at(2)));
    call.expect(seed >= 0 && seed <= 0x1p53, "a seed from 0 to 2^53", call.at(0));
    call.expect(count >= 0 && count <= most, "a count from 0 to 100000", call.at(1));
    call.expect(kind.has_value(), listChoices(diceKindNames), call.at(2));
    if (call.error) return {};
    Dice dice(*kind, static_cast<std::uint64_t>(seed));
    std::vector<Value> numbers(static_cast<std::size_t>(count));
    for (Value& number : numbers)
        number = Value::number(dice.unit());
    call.vm.charge(seedingCost + std::ssize(numbers));
    return call.vm.array(numbers);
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

constexpr auto scriptEntries = std::to_array<Entry>({
    {{"wait", "seconds, clock?", "Suspends the caller"}, wait},
    {{"nextTick", "clock?", "Suspends the caller until the clock next moves"}, nextTick},
    {{"start", "fn, clock?", "Runs a coroutine up to its first wait, and gives its id"}, start},
    {{"stop", "id", "Ends a coroutine"}, stop},
    {{"now", "clock?", "The time in seconds", CallEffect::Reads}, now},
    {{"deltaTime", "clock?", "How far the clock moved in this tick", CallEffect::Reads}, deltaTime},
    {{"after", "seconds, fn, clock?", "Adds a task that fires once, and gives its id"}, timer<false>},
    {{"every", "seconds, fn, clock?", "Adds a task that loops, and gives its id"}, timer<true>},
    {{"addTask", "name, seconds?, fn?, options?", "Adds a named task, unless it is there"}, addNamedTask},
    {{"cancel", "task", "Cancels a task or a tween, by id or name"}, control<TaskAction::Cancel>},
    {{"pause", "task", "Holds a task's remaining time"}, control<TaskAction::Pause>},
    {{"resume", "task", "Lets a paused task go on"}, control<TaskAction::Resume>},
    {{"reset", "task", "Starts a task's delay again"}, control<TaskAction::Reset>},
    {{"remaining", "task", "The seconds until a task fires", CallEffect::Reads}, remaining},
    {{"thisTask", "", "The id of the task whose callback is running"}, thisTask},
    {{"scaleClock", "clock, scale", "Sets a clock's speed", CallEffect::Command}, scaleClock},
    {{"pauseClock", "clock", "Stops a clock", CallEffect::Command}, pauseClock<true>},
    {{"resumeClock", "clock", "Lets a paused clock go on", CallEffect::Command}, pauseClock<false>},
    {{"on", "name, fn", "Subscribes to a message, and gives an id"}, on},
    {{"off", "id", "Unsubscribes"}, off},
    {{"post", "name, data?", "Dispatches a message at once", CallEffect::Command}, send<Delivery::Post>},
    {{"enqueue", "name, data?", "Dispatches a message in the next tick", CallEffect::Command}, send<Delivery::Enqueue>},
    {{"cache", "name, data?", "Keeps a message until it is asked for", CallEffect::Command}, send<Delivery::Cache>},
    {{"deliver", "name", "Dispatches the cached messages of that name, and gives their count"}, deliver},
    {{"tell", "target, name, data?", "Sends an event to one chart or agent", CallEffect::Command}, tell},
    {{"isIn", "target, state", "Whether a state of a chart or an agent is active", CallEffect::Reads}, isIn},
    {{"log", "...values", "Writes a line to the log", CallEffect::Command}, log},
    {{"random", "", "A seeded number from 0 up to 1"}, random},
    {{"randomSeries", "seed, count, generator?", "Numbers from 0 up to 1, from a stream of their own"}, randomSeries},
    {{"ease", "easing, u, amplitude?", "Shapes u with an easing curve", CallEffect::Reads}, easeValue},
    {{"tween", "from, to, seconds, easing, fn, clock?", "Calls fn with the eased value in each tick"}, tween},
});

/// In the order of their numbers in the VM.
const std::vector<Entry>& allEntries() {
    static const auto all = [] {
        std::vector<Entry> joined;
        for (const auto table : {std::span<const Entry>(scriptEntries), agentEntries(), objectEntries(), gameEntries()})
            std::ranges::copy(table, std::back_inserter(joined));
        return joined;
    }();
    return all;
}

} // namespace

std::optional<ChartRef> api::target(Call& call) {
    const AgentId agent = call.agent(0);
    if (!agent && call.at(0).isString()) return call.take(findChart(call.state, call.name(call.at(0))));
    const auto slot = call.state.agents.findLiving(agent);
    return slot ? std::optional(chartOf(call.state, *slot).value_or(ChartRef{{}, agent})) : std::nullopt;
}

const Entry* api::entryAt(int function) {
    return function < std::ssize(allEntries()) ? &allEntries()[static_cast<std::size_t>(function)] : nullptr;
}

std::string api::describeFailure(const Entry& entry, const Error& error) {
    return concat(entry.about.name, '(', entry.about.parameters, "): ", error.describe());
}

std::vector<ScriptFunction> scriptFunctions() {
    std::vector<ScriptFunction> functions(allEntries().size());
    std::ranges::transform(allEntries(), functions.begin(), &Entry::about);
    return functions;
}

void declareScriptApi(script::Vm& vm) {
    int number = 0;
    for (const ScriptFunction& function : scriptFunctions())
        vm.declareFunction(function.name, number++);
}

Value callScriptApi(TickContext& context, int function, std::span<const Value> arguments) {
    if (function == ChartRuntime::inFunction)
        return context.state().vm.raise("In() works only in a chart: elsewhere, use isIn(target, state)");
    Call call{context, context.state(), context.state().vm, arguments};
    if (function >= HostState::firstFunction) return callHost(call, function - HostState::firstFunction);
    const Entry& entry = allEntries()[static_cast<std::size_t>(function)];
    const Value result = entry.run(call);
    if (!call.error) return result;
    std::string message = describeFailure(entry, *call.error);
    if (!call.outOfRoom) return call.vm.raise(message);
    stopCaller(context, Diagnostic::Kind::Other, std::move(message));
    return {};
}

} // namespace gridwright
