#include <gridwright/world/bindings/probe_api.h>

#include <gridwright/base/spelling.h>
#include <gridwright/world/brains/brains.h>
#include <gridwright/world/brains/chart/running_charts.h>

#include <ranges>

namespace gridwright::api {
namespace {

constexpr int firstProbeFunction = 1500;
enum ProbeFunction : std::uint8_t { Won, Lost, InState, ReadVariable, CallAs };
constexpr auto probeFunctionTable = std::to_array<ScriptFunction>({
    {"won", "", "Whether the game has been won", CallEffect::Reads},
    {"lost", "", "Whether the game has been lost", CallEffect::Reads},
    {"In", "state", "Whether the state is active in a chart that runs on its own", CallEffect::Reads},
    {"variable", "target, name", "A variable of a chart, or of an agent's brain", CallEffect::Reads},
    {"actAs", "agent, fn", "What fn gives when it is called for that agent", CallEffect::Reads},
});

const auto& stateNamesOf(const RunningChart& chart) {
    return chart.runtime.chart().machines.front().stateByName;
}

// A mistyped state would make a check pass for ever, so these two refuse it.

Value isInOwnChart(Call& call) {
    const std::string name = call.name(call.at(0));
    std::vector<std::string_view> others;
    bool known = false;
    for (const auto& [id, chart] : call.state.charts) {
        if (chart.runtime.isActive(chart.own, name)) return Value::boolean(true);
        known |= chart.own && stateNamesOf(chart).contains(name);
    }
    if (known || call.error) return Value::boolean(false);
    for (const auto& [id, chart] : call.state.charts)
        if (chart.own) std::ranges::copy(std::views::keys(stateNamesOf(chart)), std::back_inserter(others));
    call.error =
        Error{concat("no chart that runs on its own has a state named '", name, '\'', didYouMean(name, others))};
    return {};
}

void requireKnownState(Call& call) {
    const auto chart = target(call);
    if (!chart || !chart->chart) return;
    const std::string name = call.name(call.at(1));
    const RunningChart& running = call.state.charts.at(chart->chart);
    const auto isOfBrain = [&](const auto& each) {
        return !each.second.own && stateNamesOf(each.second).contains(name);
    };
    // Agents of one list may have different brains.
    if (stateNamesOf(running).contains(name) || (chart->agent && std::ranges::any_of(call.state.charts, isOfBrain))) {
        if (!chart->agent && !running.own)
            call.error = Error{concat("only agents run the ", titleOf(running.planned->chart), ", so name an agent")};
        return;
    }
    call.error = Error{concat("the ", titleOf(running.planned->chart), " has no state named '", name, '\'',
                              didYouMean(name, std::views::keys(stateNamesOf(running))))};
}

} // namespace

std::span<const ScriptFunction> ProbeHost::functions() {
    return probeFunctionTable;
}

Value ProbeHost::carryOver(script::Vm& vm, Value value) {
    if (copied_ != Copied::Nothing) return value;
    if (value.isString()) return vm.string(context_.state().vm.toText(value));
    if (value.isPrimitive() || value.tag() >= Value::Tag::Builtin) return value;
    needs_ = std::max(needs_, Copied::Vm);
    return {};
}

Status ProbeHost::importNames(script::Vm& vm, script::Scope scope, const std::vector<std::string>& names) {
    const WorldState& state = context_.state();
    for (const std::string& name : names) {
        std::optional<Value> value;
        for (const auto& [id, chart] : state.charts) {
            const auto variables = chart.runtime.scope(chart.own);
            const auto own = variables ? state.vm.ownGlobal(name, *variables) : std::nullopt;
            if (own && value)
                return Error{concat("several charts have a variable '", name, "': write variable('",
                                    chart.planned->chart.name, "', '", name, "')")};
            if (own) value = own;
        }
        const auto* function = std::ranges::find(probeFunctionTable, name, &ScriptFunction::name);
        if (!value && function != probeFunctionTable.end() && !state.vm.ownGlobal(name))
            value = Value(Value::Tag::HostFunction, firstProbeFunction + (function - probeFunctionTable.begin()));
        if (!value) value = state.vm.global(name);
        if (value) vm.setGlobal(name, carryOver(vm, *value), scope, true);
    }
    return {};
}

Value ProbeHost::readVariable(Call& call) {
    const auto owner = target(call);
    const std::string name = call.name(call.at(1));
    if (!owner || call.error) return {};
    const Variables variables = owner->agent ? brainVariables(call.state, Agents::slotOf(owner->agent))
                                             : call.state.globalsOf(call.state.charts.at(owner->chart)
                                                                        .runtime.scope(instanceOf(call.state, *owner))
                                                                        .value_or(script::Scope{}));
    const auto found = std::ranges::find(variables, name, &Variables::value_type::first);
    if (found != variables.end()) return carryOver(call.vm, found->second);
    call.error = Error{concat("it has no variable named '", name, '\'', didYouMean(name, std::views::keys(variables)))};
    return {};
}

Value ProbeHost::callAs(Call& call) {
    const AgentId agent = call.agent(0);
    const Value function = call.function(1);
    if (call.error || !call.state.agents.findLiving(agent)) return {};
    const Caller outer = context_.caller();
    context_.enterFiber({.agent = agent});
    const script::Outcome outcome = call.vm.call(*this, function);
    context_.enterFiber(outer);
    if (!outcome.finished()) call.error = Error{call.vm.failure().message};
    return outcome.value;
}

Value ProbeHost::call(script::Vm& vm, int function, std::span<const Value> arguments) {
    constexpr std::int64_t callCost = 10; // In instructions.
    vm.charge(callCost);
    Call call{context_, context_.state(), vm, arguments};
    const auto& result = call.state.result;
    Value value;
    const auto answer = [&](const ScriptFunction& about) {
        return call.error ? vm.raise(describeFailure({about}, *call.error)) : value;
    };
    const int own = function == ChartRuntime::inFunction ? InState : function - firstProbeFunction;
    if (own >= 0 && own < std::ssize(probeFunctionTable)) {
        switch (static_cast<ProbeFunction>(own)) {
        case Won: value = Value::boolean(result && result->won); break;
        case Lost: value = Value::boolean(result && !result->won); break;
        case InState: value = isInOwnChart(call); break;
        case ReadVariable: value = readVariable(call); break;
        case CallAs: value = callAs(call); break;
        }
        return answer(probeFunctionTable[own]);
    }

    const Entry* entry = entryAt(function);
    if (!entry) return vm.raise("a function of the game cannot be called here, since it may change the run");
    if (entry->about.effect == CallEffect::Senses) needs_ = Copied::Run;
    if (!hasEnough()) return vm.raise("it needs a copy of the run");
    if (entry->about.effect < CallEffect::Reads)
        return vm.raise(concat(entry->about.name, "() cannot be called here, since it would change the run"));
    value = entry->run(call);
    if (!call.error && entry->about.name == "isIn" && !value.asBoolean()) requireKnownState(call);
    return answer(entry->about);
}

} // namespace gridwright::api
