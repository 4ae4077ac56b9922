// What the pointer does to a chart, as edits in the scene's coordinates. Every state must already have a place.
#pragma once

#include <gridwright/chart/editing/chart_edit.h>

#include <QRectF>

namespace gridwright {

/// To the nearest point of the grid.
QPoint snapToGrid(QPointF point);

/// The top left corner of a state in the scene.
ChartPoint cornerOf(const Chart& chart, StateId state);

/// Adds a state of a fitting size round `centre`.
Result<StateId> addStateAt(Chart& chart, StateId parent, StateKind kind, QPointF centre);

/// The centre for a new child of `parent` that covers none of the others: next to `beside`, or else to the last child.
QPointF freePlace(const Chart& chart, StateId parent, StateId beside = {});

/// Moves the states with all that they hold. If a `parent` is given, they also go into it.
Status moveStates(Chart& chart, const std::vector<StateId>& states, QPoint by, StateId parent = {});

/// Drags one corner of a state to `point`. What the state holds stays where it is, and inside.
Status resizeState(Chart& chart, StateId state, Qt::Corner corner, QPoint point);

/// Pulls an arrow through `point`. On its own source or target, unless that holds other states, it lets the arrow go.
void bendArrow(Chart& chart, TransitionId transition, QPoint point);

/// Enlarges a state that is too small for its name and actions.
void fitText(Chart& chart, StateId state);

/// Waits for an event with an unused name, so that a new arrow does not fire by itself. From a pseudo-state, which may
/// not wait, it has none.
Result<TransitionId> connectStates(Chart& chart, StateId source, StateId target);

} // namespace gridwright
