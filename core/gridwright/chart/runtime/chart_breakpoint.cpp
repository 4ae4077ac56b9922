#include <gridwright/chart/runtime/chart_breakpoint.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/runtime/isolated_host.h>

namespace gridwright {

bool ChartBreakpoint::reachedBy(const ChartNote& note) const {
    return !note.invoked && ((note.kind == ChartNote::Kind::Entered && note.state == state) ||
                             (note.kind == ChartNote::Kind::Taken && transition && note.transition == transition));
}

Result<bool> ChartBreakpoint::holds(const ChartRuntime& runtime, const script::Vm& vm, ChartInstance instance,
                                    Duration now) const {
    return trimmed(condition).empty() ? Result<bool>(true)
                                      : testExpressions(runtime, vm, instance, {condition}, now)[0];
}

} // namespace gridwright
