#include "support/core/chart_trace.h"

namespace gridwright::testing {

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

} // namespace gridwright::testing
