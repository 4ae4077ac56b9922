// A reference to either a state or a transition of a chart.
#pragma once

#include <gridwright/chart/model/chart.h>

#include <set>

namespace gridwright {

/// At most one of the two is set.
struct ChartPart {
    ChartPart() = default;
    ChartPart(StateId id) : state(id) {}
    ChartPart(TransitionId id) : transition(id) {}
    /// Diagnostics and chart notes give a transition together with its source state. Only the transition is kept.
    ChartPart(StateId source, TransitionId id) : state(id ? StateId{} : source), transition(id) {}

    explicit operator bool() const { return state || transition; }
    auto operator<=>(const ChartPart&) const = default;

    StateId state;
    TransitionId transition;
};

using ChartParts = std::set<ChartPart>;

} // namespace gridwright
