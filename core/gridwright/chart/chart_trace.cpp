#include <gridwright/chart/chart_trace.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/chart_markup.h>
#include <gridwright/chart/chart_text.h>

namespace gridwright {

script::Value IsolatedHost::call(script::Vm& vm, int /*function*/, std::span<const script::Value> /*arguments*/) {
    return vm.raise("that function cannot be called here");
}

std::vector<Result<bool>> testExpressions(const ChartRuntime& runtime, const script::Vm& vm, ChartInstance instance,
                                          const std::vector<std::string>& expressions, Duration now) {
    std::vector<Result<bool>> results;
    std::optional<script::Vm> copy;
    IsolatedHost host;
    host.time = now;
    const auto scope = runtime.scope(instance);
    for (const std::string& expression : expressions) {
        // A bare variable, which is what most lamps show, needs no copy.
        if (const auto variable = scope ? vm.global(expression, *scope) : std::nullopt) {
            results.emplace_back(vm.truthy(*variable));
            continue;
        }
        if (!copy) copy = vm;
        const auto value = runtime.evaluate(*copy, host, instance, expression);
        results.push_back(value ? Result<bool>(copy->truthy(*value)) : value.error());
    }
    return results;
}

std::vector<bool> testLamps(const ChartRuntime& runtime, const script::Vm& vm, ChartInstance instance,
                            const std::vector<ChartLamp>& lamps, Duration now) {
    std::vector<std::string> expressions(lamps.size());
    std::ranges::transform(lamps, expressions.begin(), &ChartLamp::expression);
    std::vector<bool> lit;
    for (const Result<bool>& result : testExpressions(runtime, vm, instance, expressions, now))
        lit.push_back(result && *result);
    return lit;
}

bool ChartBreakpoint::reachedBy(const ChartNote& note) const {
    return !note.invoked && ((note.kind == ChartNote::Kind::Entered && note.state == state) ||
                             (note.kind == ChartNote::Kind::Taken && transition && note.transition == transition));
}

Result<bool> ChartBreakpoint::holds(const ChartRuntime& runtime, const script::Vm& vm, ChartInstance instance,
                                    Duration now) const {
    return trimmed(condition).empty() ? Result<bool>(true)
                                      : testExpressions(runtime, vm, instance, {condition}, now)[0];
}

void ChartTrace::note(const ChartNote& note) {
    if (notes.size() >= maxNotes) notes.erase(notes.begin(), notes.begin() + maxNotes / 2);
    notes.push_back(note);
    for (const ChartBreakpoint& breakpoint : breakpoints)
        if (breakpoint.reachedBy(note)) reached_.emplace_back(breakpoint, note.instance);
}

bool ChartTrace::shouldPause(const ChartRuntime& runtime, const ChartContext& context) {
    hit.reset();
    for (const auto& [breakpoint, instance] : std::exchange(reached_, {})) {
        const Result<bool> holds = breakpoint.holds(runtime, context.vm, instance, context.host.now());
        if (!holds)
            notes.push_back({.kind = ChartNote::Kind::Error,
                             .instance = instance,
                             .text = "the breakpoint's condition: " + holds.error().message});
        if (!hit && (!holds || *holds)) hit = breakpoint;
    }
    return hit.has_value();
}

std::string describeNote(const Chart& chart, const ChartNote& note) {
    const auto arrow = [&](TransitionId id) -> std::string {
        const ChartTransition* transition = note.invoked ? nullptr : findById(chart.transitions, id);
        if (!transition) return "a transition of an invoked chart";
        const std::string source = describeState(*findById(chart.states, transition->source));
        return transition->targets.empty() ? "a transition inside " + source
                                           : concat(source, " → ", joinWords(transition->targets));
    };
    switch (note.kind) {
    case ChartNote::Kind::Log:
    case ChartNote::Kind::Halted: return note.text;
    case ChartNote::Kind::Error: return Error{note.text, note.line}.describe();
    case ChartNote::Kind::Event: return isTimerEvent(note.text) ? "a timer ran out" : "event " + note.text;
    case ChartNote::Kind::Exited: return "exited " + note.text;
    case ChartNote::Kind::Taken: return "took " + arrow(note.transition);
    case ChartNote::Kind::Entered: return "entered " + note.text;
    case ChartNote::Kind::NoMatch: return "no active state has a transition for " + note.text;
    case ChartNote::Kind::GuardFalse: return concat(arrow(note.transition), " did not fire: ", note.text);
    case ChartNote::Kind::Lost: return concat(arrow(note.transition), " did not fire: ", arrow(note.winner), " won");
    case ChartNote::Kind::Finished: return "finished in " + note.text;
    }
    return {};
}

} // namespace gridwright
