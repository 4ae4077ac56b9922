#include <gridwright/world/state/tick_context.h>

#include <gridwright/base/text.h>

namespace gridwright {

TickContext::TickContext(WorldState& state, const Watch& watch, Bindings bindings)
    : state_(state), watch_(watch), bindings_(bindings) {
    const script::Debugger* stepping = watch.debugger;
    if (state.atBreakpoint && stepping &&
        (stepping->step == script::Step::Over || stepping->step == script::Step::Out)) {
        steppingDepth_ = state.work.size() - 1;
        breakpointsOnly_.breakpoints = stepping->breakpoints;
    }
    state.atBreakpoint = false;
    state.chartPause.reset();
}

script::Value TickContext::call(script::Vm& vm, int function, std::span<const script::Value> arguments) {
    constexpr std::int64_t callCost = 10; // In instructions.
    vm.charge(callCost);
    return bindings_(*this, function, arguments);
}

void TickContext::enterFiber(const Caller& caller) {
    caller_ = caller;
    chart_ = {};
    debugger = state_.work.size() > steppingDepth_ ? &breakpointsOnly_ : watch_.debugger;
}

void TickContext::enterChart(const Caller& caller, Id<Chart> chart) {
    caller_ = caller;
    chart_ = chart;
}

bool TickContext::allowCallback() {
    if (!state_.budget.drops()) return true;
    static const Error spent{concat("the tick has run ", TickBudget::maxInstructions,
                                    " instructions and cannot catch up, so the rest of its callbacks are dropped")};
    report(spent);
    return false;
}

void TickContext::log(LogKind kind, std::string subject, std::string text) {
    addLogEntry({.kind = kind, .subject = std::move(subject), .text = std::move(text)});
}

void TickContext::print(const std::string& line) {
    tellHost([&] { return RunEvent{.kind = RunEvent::Kind::Log, .agent = caller_.agent, .text = line}; });
    log(LogKind::Log, {}, line);
}

std::string TickContext::jsonForHost(script::Value data) const {
    if (data.isUndefined()) return {};
    Result<std::string> json = state_.vm.peekJson(data);
    return json ? *std::move(json) : "";
}

void TickContext::report(const Diagnostic& error) {
    addLogEntry({.kind = LogKind::Error,
                 .subject = error.title,
                 .text = error.message,
                 .line = error.line,
                 .column = error.column,
                 .item = error.item});
}

void TickContext::passOn(const LogEntry& entry) const {
    if (watch_.onLog) watch_.onLog(entry);
    if (entry.kind == LogKind::Error)
        tellHost([&] { return RunEvent{.kind = RunEvent::Kind::Error, .text = entry.describe()}; });
}

void TickContext::addLogEntry(LogEntry entry) {
    entry.tick = state_.tick;
    entry.time = state_.time();
    passOn(entry);
    state_.history.addToLog(std::move(entry));
}

void TickContext::addAgentEntry(AgentSlot slot, AgentEntryKind kind, std::string text, std::string_view cause) {
    state_.history.addAgentEntry({{state_.tick},
                                  state_.time(),
                                  state_.agents.bodies[slot].id,
                                  kind,
                                  std::move(text),
                                  cause.empty() ? describeRunningCode(slot) : std::string(cause),
                                  state_.history.brains.total()});
}

void TickContext::record(std::string change, std::string_view cause) {
    if (const auto slot = cause.empty() ? state_.agents.find(caller_.agent) : std::nullopt)
        note(*slot, AgentEntryKind::World, {}, [&] { return change; });
    log(LogKind::World, std::move(change), cause.empty() ? describeRunningCode() : std::string(cause));
}

/// Empty if the code is the agent's own chart, because the chart's notes give a better cause.
std::string TickContext::describeRunningCode(std::optional<AgentSlot> own) const {
    if (state_.vm.currentFiber() == 0) return "the user";
    const auto agent = state_.agents.find(caller_.agent);
    const std::string who = agent && agent != own ? labelOf(state_, *agent) + ", in " : "";
    if (inChart()) return agent && agent == own ? "" : who + titleOf(state_.charts.at(chart_).planned->chart);
    const Diagnostic site = state_.vm.callSite();
    return concat(who, site.title, site.item.as<BlockProgram>() ? ", block " : ":", site.line);
}

} // namespace gridwright
