#include <gridwright/verify/exploring/conditions.h>

#include <gridwright/base/spelling.h>
#include <gridwright/chart/runtime/isolated_host.h>
#include <gridwright/scenario/sources.h>
#include <gridwright/script/compiler/lexer.h>
#include <gridwright/verify/exploring/chart_alone.h>
#include <gridwright/world/probe.h>

#include <ranges>

namespace gridwright {
namespace {

/// A condition gets these as its parameters, so that the chart's own code does not see them.
enum ConditionFunction : std::uint8_t { IsIn, Variable, EventField };
constexpr std::array<std::string_view, 2> conditionFunctions{"isIn", "variable"};

class ConditionHost final : public script::SealedHost {
public:
    ConditionHost(const ChartRuntime& runtime, ChartInstance instance, const std::string& chartName,
                  const script::NameSet& statesElsewhere)
        : SealedHost("that function cannot be called here"), runtime_(runtime), instance_(instance), name_(chartName),
          statesElsewhere_(statesElsewhere) {}

    script::Value call(script::Vm& vm, int function, std::span<const script::Value> arguments) override {
        const auto text = [&](std::size_t i) {
            return vm.toText(i < arguments.size() ? arguments[i] : script::Value());
        };
        if (function == EventField) return vm.raise("it is tested between events, so it cannot read _event");
        if (function == ChartRuntime::inFunction) {
            needsRun |= statesElsewhere_.contains(text(0));
            return isActive(vm, text(0));
        }
        if (function != IsIn && function != Variable) return SealedHost::call(vm, function, arguments);
        if (text(0) != name_)
            return vm.raise(concat("only the chart '", name_, "' is explored, and not '", text(0), '\''));
        if (function == IsIn) return isActive(vm, text(1));
        const auto scope = runtime_.scope(instance_);
        const auto value = scope ? vm.ownGlobal(text(1), *scope) : std::nullopt;
        return value ? *value : vm.raise(concat("the chart has no variable named '", text(1), '\''));
    }

    double random() override {
        needsRun = true;
        return 0;
    }
    Duration now() const override {
        needsRun = true;
        return {};
    }

    mutable bool needsRun = false;

private:
    script::Value isActive(script::Vm& vm, const std::string& state) const {
        if (runtime_.isActive(instance_, state)) return script::Value::boolean(true);
        const auto& states = runtime_.chart().machines.front().stateByName;
        if (states.contains(state)) return script::Value::boolean(false);
        return vm.raise(
            concat("the chart has no state named '", state, '\'', didYouMean(state, std::views::keys(states))));
    }

    const ChartRuntime& runtime_;
    ChartInstance instance_;
    const std::string& name_;
    const script::NameSet& statesElsewhere_;
};

/// What a check may mention that the chart does not have when it is alone.
struct Elsewhere {
    script::NameSet names;
    script::NameSet quoted;
    script::NameSet states;

    Elsewhere(const Scenario& scenario, const Chart& chart, const CompiledChart& compiled) {
        names = scenarioNames(scenario);
        for (const ScriptFunction& function : probeFunctions())
            names.emplace(function.name);
        names.emplace("Date");
        for (const std::string& own : variablesOf(compiled))
            names.erase(own);
        for (const Placement& placement : scenario.world.placements)
            quoted.insert(placement.name);
        for (const Chart& other : scenario.charts) {
            if (other.id == chart.id) continue;
            quoted.insert(other.name);
            if (isBrain(scenario, other.id)) continue;
            names.merge(variablesOf(*compileChart(other)));
            // In() is true if any chart has that state active, so a name that two charts share depends on both.
            for (const ChartState& state : other.states)
                states.insert(state.name);
        }
        quoted.insert(states.begin(), states.end());
        for (const char* own : {"In", "isIn", "variable"})
            names.erase(own);
        for (const Parameter& parameter : scenario.testing.parameters)
            names.erase(parameter.name);
        quoted.erase(chart.name);
    }

    bool isMentionedBy(const script::Program& program) const {
        return std::ranges::any_of(script::globalsRead(program),
                                   [&](const auto& name) { return names.contains(name); }) ||
               std::ranges::any_of(namedTargets(program), [&](const auto& name) { return quoted.contains(name); });
    }

    /// The strings that are the first argument of In, isIn or variable.
    static std::vector<std::string> namedTargets(const script::Program& program) {
        const std::vector<script::Token> tokens = script::tokenize(script::toUtf16(script::programSource(program)));
        std::vector<std::string> targets;
        for (std::size_t i = 2; i < tokens.size(); ++i) {
            const std::string& callee = tokens[i - 2].spelling;
            if (tokens[i].kind == script::Token::Kind::String && tokens[i - 1].is("(") &&
                (callee == "In" || std::ranges::count(conditionFunctions, callee) > 0))
                targets.push_back(script::toUtf8(tokens[i].text));
        }
        return targets;
    }
};

} // namespace

Result<ChartConditions> ChartConditions::of(const Scenario& scenario, const Chart& chart, const CompiledChart& compiled,
                                            const std::string& never) {
    ChartConditions result;
    result.chartName_ = chart.name;
    script::CompileOptions options;
    const script::NameSet own = variablesOf(compiled);
    for (const std::string_view function : conditionFunctions)
        options.parameters.push_back(concat(own.contains(function) ? "unused_" : "", function));
    const auto add = [&](std::string description, const Check& check, const Elsewhere* elsewhere) -> Status {
        const auto program = compileCondition(check.source, options);
        if (!program) return Error{concat(description, ": ", program.error().message)};
        if (std::ranges::count(script::globalsRead(**program), "_event") > 0)
            return Error{description + ": it is tested between events, so it cannot read _event"};
        if (elsewhere && (check.rule == CheckRule::Eventually || isBrain(scenario, chart.id) ||
                          elsewhere->isMentionedBy(**program))) {
            result.leftOut_.push_back(titleOf(check));
            return {};
        }
        result.conditions_.push_back({std::move(description), *program, check.rule == CheckRule::Always});
        return {};
    };
    if (!never.empty()) {
        const Status added = add(concat("\"never ", never, '"'), {.source = never}, nullptr);
        return added ? Result(std::move(result)) : added.error();
    }
    if (scenario.testing.checks.empty()) return result;
    const Elsewhere elsewhere(scenario, chart, compiled);
    result.areChecks_ = true;
    result.statesElsewhere_ = elsewhere.states;
    for (const Check& check : scenario.testing.checks) {
        const std::string_view rule = checkRuleNames[static_cast<std::size_t>(check.rule)];
        if (const Status added = add(concat(titleOf(check), " (", rule, ' ', check.source, ')'), check, &elsewhere);
            !added)
            return added.error();
    }
    return result;
}

std::vector<std::string> ChartConditions::describe() const {
    std::vector<std::string> descriptions(conditions_.size());
    std::ranges::transform(conditions_, descriptions.begin(), &Condition::description);
    return descriptions;
}

std::string_view ChartConditions::source(std::size_t position) const {
    return script::programSource(*conditions_[position].program);
}

Result<ChartConditions::Outcome> ChartConditions::test(std::size_t position, const ChartRuntime& runtime,
                                                       script::Vm& vm, ChartInstance instance) const {
    constexpr std::array functions{script::Value(script::Value::Tag::HostFunction, IsIn),
                                   script::Value(script::Value::Tag::HostFunction, Variable)};
    const auto& [description, program, always] = conditions_[position];
    const auto scope = runtime.scope(instance);
    if (scope && runtime.chart().readsEvent) { // The condition may call one of the chart's functions.
        const script::Value event = vm.object();
        for (const char* field : {"name", "type", "sendid", "origin", "origintype", "invokeid", "data"})
            vm.setGetter(event, field, {script::Value::Tag::HostFunction, EventField});
        vm.setGlobal("_event", event, *scope, true);
    }
    ConditionHost host(runtime, instance, chartName_, statesElsewhere_);
    const script::Outcome outcome = vm.run(host, vm.load(program), scope.value_or(script::Scope{}), functions);
    if (host.needsRun && areChecks_) return Outcome::NeedsRun;
    if (host.needsRun) return Error{description + ": it cannot use the time or random numbers"};
    if (!outcome.finished()) return Error{concat(description, ": ", vm.failure().message)};
    if (outcome.value.isFunction()) return Error{description + ": it gives a function, and not true or false"};
    return vm.truthy(outcome.value) == always ? Outcome::Kept : Outcome::Broken;
}

} // namespace gridwright
