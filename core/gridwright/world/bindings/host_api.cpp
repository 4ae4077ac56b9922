#include <gridwright/world/bindings/host_api.h>

#include <gridwright/script/text/unicode.h>
#include <gridwright/world/state/host_queries.h>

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

/// There must be one.
HostAnswer takeRecorded(HostState& host, const std::string& function) {
    const auto found = host.recorded.find(function);
    HostAnswer answer = std::move(found->second.front());
    found->second.pop_front();
    if (found->second.empty()) host.recorded.erase(found);
    return answer;
}

/// A call that has failed already is not passed on, but gets an answer too, so that a replay runs no stand-in for it.
HostAnswer askGame(HostLink& game, const HostCall& request, const std::optional<Error>& failure) {
    const Result<std::string> result = failure ? *failure : game.functions.find(request.function)->second(request);
    return game.answers.emplace_back(HostAnswer{
        request.function, script::wellFormed(result ? *result : result.error().message), !result, request.action});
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
    TaskHandle alarm;
    if (isAction) {
        request.action = host.lastAction = {host.lastAction.value + 1};
        alarm = call.park(JobKind::Action, {.clock = call.context.caller().clock, .paused = true});
    }
    const HostAnswer answer = recorded ? takeRecorded(host, name) : askGame(*game, request, call.error);
    if (isAction) request.action = host.lastAction = std::max(request.action, answer.action);
    if (const auto slot = call.state.agents.findLiving(request.agent))
        call.context.note(*slot, AgentEntryKind::Message, "the game", [&] {
            const std::string given = trimmed(answer.text).empty() ? "undefined" : answer.text;
            return describeCall(request) + (answer.failed ? " failed: " + given
                                            : isAction    ? " began"
                                                          : " gave " + given);
        });
    if (call.error) return fail(call.error->message);
    if (isAction) {
        TaskJob& job = call.state.jobs[call.state.scheduler.find(alarm)->payload];
        if (!answer.failed) {
            job.token = request.action.value;
            host.actions.emplace(request.action, PendingAction{request, alarm});
            return {};
        }
        call.state.sleepers.erase(std::exchange(job.fiber, 0));
        call.state.scheduler.cancel(alarm);
    }
    if (answer.failed) return fail(answer.text);
    const Result<Value> result = valueFromHost(call.vm, answer.text);
    return result ? *result : fail("the game's answer is not JSON: ", result.error().message);
}

} // namespace gridwright::api
