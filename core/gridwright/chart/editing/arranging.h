// The edits that a canvas makes to a chart, in scene coordinates. Every state must already have its bounds.
#pragma once

#include <gridwright/chart/editing/chart_edit.h>
#include <gridwright/chart/layout/chart_layout.h>

namespace gridwright {

/// The nearest point of the grid.
ChartPoint snapToGrid(double x, double y);

/// Adds a state of the usual size for its kind, centred near `centre` and on the grid.
Result<StateId> addStateAt(Chart& chart, StateId parent, StateKind kind, ChartPoint centre);

/// The centre for a new child of `parent` that covers none of the others: next to `beside`, or else to the last child.
ChartPoint findFreeSpot(const Chart& chart, StateId parent, StateId beside = {});

/// Moves the states with all that they hold. If a `parent` is given, they also become its children.
Status moveStates(Chart& chart, const std::vector<StateId>& states, ChartPoint by, StateId parent = {});

/// Moves the states to a free spot in `parent`, and makes them its children.
Status moveStatesInto(Chart& chart, const std::vector<StateId>& states, StateId parent);

struct StateCorner {
    bool right = false;
    bool bottom = false;
};

/// Drags one corner of a state to `point`. Its children stay where they are, and it stays large enough to hold them.
Status resizeState(Chart& chart, StateId state, StateCorner corner, ChartPoint point);

/// Makes an arrow pass through `point`. A point on its own source or target, if that is atomic, removes the bend.
void bendArrow(Chart& chart, TransitionId transition, ChartPoint point);

/// Makes a transition start at `source`, and keeps its targets.
Status moveArrowTail(Chart& chart, TransitionId transition, StateId source);

/// Points the arrow whose head is at `head` at `target`. The transition keeps any other targets that it has.
Status moveArrowHead(Chart& chart, TransitionId transition, ChartPoint head, StateId target);

/// Enlarges a state that is too small for its name and actions.
void fitText(Chart& chart, StateId state, const ChartFont& font);

/// Adds a transition that waits for an event with an unused name, so that a new arrow does not fire by itself.
/// A pseudo-state may not wait, so its transition gets no event.
Result<TransitionId> connectStates(Chart& chart, StateId source, StateId target);

} // namespace gridwright
