#include <gridwright/world/probe.h>

#include <gridwright/script/name_check.h>
#include <gridwright/world/bindings/probe_api.h>

namespace gridwright {
namespace {

using api::ProbeHost;

/// Nothing if the host turned out to need more copied.
std::optional<Result<Observation>> evaluateProbe(ProbeHost& host, script::Vm& vm, const script::ProgramPtr& program) {
    const script::Scope scope = vm.createScope();
    const Status imported = host.importNames(vm, scope, script::globalsRead(*program));
    const script::Outcome outcome =
        imported && host.hasEnough() ? vm.run(host, vm.load(program), scope) : script::Outcome();
    vm.releaseScope(scope);
    if (!host.hasEnough()) return std::nullopt;
    if (!imported) return imported.error();
    if (!outcome.finished()) return vm.failure().error();
    if (host.drewRandom()) return Error{"it cannot use random numbers"};

    const script::Value value = outcome.value;
    if (value.isFunction()) return Error{"it gives a function: call that, as in won()"};
    if (value.isNullish()) return Observation();
    if (value.isBoolean()) return Observation(value.asBoolean());
    if (value.isNumber()) return Observation(value.asNumber());
    return Observation(value.isString() ? vm.toText(value) : vm.display(value));
}

} // namespace

std::string toString(const Observation& value) {
    return std::visit(Overloaded{[](std::monostate) { return std::string(); },
                                 [](bool truth) { return std::string(truth ? "true" : "false"); },
                                 [](const auto& other) { return concat(other); }},
                      value);
}

Result<script::ProgramPtr> compileCondition(std::string_view source, script::CompileOptions options) {
    if (trimmed(source).empty()) return Error{"the expression is empty"};
    options.kind = script::SourceKind::Expression;
    auto program = script::compile(source, options);
    if (!program) return program;
    const script::NameSet assigned = script::globalsAssigned(**program);
    for (const script::GlobalUse& use : script::globalUses(**program))
        if (assigned.contains(use.name))
            return Error{concat("it assigns to '", use.name, "': to compare, write =="), use.line, use.column};
    return program;
}

std::span<const ScriptFunction> probeFunctions() {
    return ProbeHost::functions();
}

Result<Observation> Probe::read(const script::ProgramPtr& expression, const Simulation& run) {
    if (!vm_) vm_.emplace();
    // The functions that it lets through on the run itself only read, but share their code with those that do not.
    auto& state = const_cast<WorldState&>(stateOf(run));
    ProbeHost direct(state, ProbeHost::Copied::Nothing);
    if (auto value = evaluateProbe(direct, *vm_, expression)) return *std::move(value);
    if (direct.needs() == ProbeHost::Copied::Vm) {
        script::Vm vm = state.vm;
        ProbeHost host(state, ProbeHost::Copied::Vm);
        if (auto value = evaluateProbe(host, vm, expression)) return *std::move(value);
    }
    const auto copy = std::make_unique<WorldState>(state);
    ProbeHost host(*copy, ProbeHost::Copied::Run);
    return *evaluateProbe(host, copy->vm, expression);
}

Result<bool> Probe::holds(const script::ProgramPtr& expression, const Simulation& run) {
    const auto value = read(expression, run);
    if (!value) return value.error();
    return std::visit(Overloaded{[](std::monostate) { return false; }, [](bool truth) { return truth; },
                                 [](double number) { return number < 0 || number > 0; },
                                 [](const std::string& text) { return !text.empty(); }},
                      *value);
}

} // namespace gridwright
