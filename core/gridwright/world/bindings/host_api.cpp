#include <gridwright/world/bindings/host_api.h>

#include <gridwright/script/text/unicode.h>

namespace gridwright::api {
namespace {

/// A chart cannot wait, so a coroutine makes the call, and tells the chart when it has ended.
Value startActionForChart(Call& call, std::size_t function) {
    if (!allowWork(call.context)) return {};
    const Value action(Value::Tag::HostFunction, static_cast<std::uint32_t>(HostState::firstFunction + function));
    const script::FiberId fiber = call.vm.spawn(action, call.arguments);
    const Caller& caller = call.context.caller();
    call.state.defer(work::Resume{fiber,
                                  {.clock = caller.clock,
                                   .agent = caller.agent,
                                   .chart = call.context.runningChart(),
                                   .action = static_cast<std::uint32_t>(function)}});
    return Value::number(static_cast<double>(fiber));
}

std::optional<HostAnswer> takeRecorded(HostState& host, const std::string& function) {
    const auto found = host.recorded.find(function);
    if (found == host.recorded.end()) return std::nullopt;
    HostAnswer answer = std::move(found->second.front());
    found->second.pop_front();
    if (found->second.empty()) host.recorded.erase(found);
    return answer;
}

HostAnswer askGame(HostLink& game, const HostCall& request) {
    const Result<std::string> result = game.functions.find(request.function)->second(request);
    return game.answers.emplace_back(
        HostAnswer{request.function, script::wellFormed(result ? *result : result.error().message), !result});
}

Value runStandIn(Call& call, const PlannedCode& code) {
    if (!code.program) return call.vm.raise(code.error.describe());
    return call.vm.forward(call.vm.function(call.vm.load(code.program)));
}

} // namespace

Value callHost(Call& call, std::size_t function) {
    constexpr std::int64_t cost = 200; // In instructions.
    HostState& host = call.state.host;
    const std::string& name = host.functions[function];
    const auto fail = [&](const auto&... cause) { return call.vm.raise(concat(name, "(): ", cause...)); };
    const Plan& plan = *call.state.plan;
    const auto declared = plan.functionByName.find(name);
    if (declared == plan.functionByName.end()) return fail("the scenario no longer declares it");
    const bool isAction = plan.schedule.functions[declared->second].action;
    if (isAction && call.context.inChart()) return startActionForChart(call, function);

    // The stand-in refuses the same arguments as the game, so that the editor finds the fault.
    call.vm.charge(cost);
    Result<std::string> arguments = call.vm.toJson(call.vm.array(call.arguments));
    if (!arguments) return fail(arguments.error().message);
    HostLink* game = call.context.watch().host;
    const bool recorded = host.recorded.contains(name);
    if (!recorded && !(game && game->functions.contains(name)))
        return runStandIn(call, plan.functions[declared->second]);

    HostCall request{name, *std::move(arguments), call.context.caller().agent};
    if (isAction) {
        if (call.state.scheduler.size() == Scheduler::maxTasks) return fail("the scheduler is full");
        request.action = host.lastAction = {host.lastAction.value + 1};
    }
    const HostAnswer answer = recorded ? *takeRecorded(host, name) : askGame(*game, request);
    if (answer.failed) return fail(answer.text);
    if (isAction) {
        const TaskHandle alarm = call.park(JobKind::Action, {.clock = call.context.caller().clock, .paused = true});
        if (call.error) return fail(call.error->message);
        call.state.jobs[call.state.scheduler.find(alarm)->payload].token = request.action.value;
        host.actions.emplace(request.action, PendingAction{request, alarm});
        return {};
    }
    if (trimmed(answer.text).empty()) return {};
    const Result<Value> result = call.vm.fromJson(answer.text);
    return result ? *result : fail("the game's answer is not JSON: ", result.error().message);
}

} // namespace gridwright::api
