// The operations that an editor needs on a chart. Each keeps the chart's order, and changes nothing if it fails.
// Fields that nothing refers to (conditions, actions, lamps, a transition's trigger) are simply assigned.
#pragma once

#include <gridwright/base/result.h>
#include <gridwright/chart/editing/chart_names.h>
#include <gridwright/chart/model/chart.h>

namespace gridwright {

/// Adds a last child. An empty name gives an unused one, such as "State2". `bounds` count from the parent's corner.
Result<StateId> addState(Chart& chart, StateId parent, StateKind kind = StateKind::State, std::string name = {},
                         std::optional<ChartRect> bounds = {});

/// Moves or resizes a state, with all that it holds. Its ancestors grow to keep it inside.
Status placeState(Chart& chart, StateId state, ChartRect bounds);

struct NestedState {
    StateId state;
    std::optional<ChartRect> bounds; ///< From the new parent's corner.
};
/// Makes the states the last children of `parent`.
Status nestStates(Chart& chart, const std::vector<NestedState>& states, StateId parent);
Status setStateKind(Chart& chart, StateId state, StateKind kind);

/// Makes a state the one that its parent starts in.
Status makeInitial(Chart& chart, StateId state);

/// Removes the states, their descendants, and the transitions that are left without a source or a target.
void removeStates(Chart& chart, const std::vector<StateId>& states);

/// Gives `transition` an id, and the lowest priority in its source. A `target` is added to the ones that it has.
Result<TransitionId> addTransition(Chart& chart, ChartTransition transition, StateId target = {});

/// Moves a transition's ends. With no target, it only runs its actions.
Status reconnectTransition(Chart& chart, TransitionId transition, StateId source, StateId target);

/// Moves a transition among those of its source, where 0 is tried first.
Status setTransitionPriority(Chart& chart, TransitionId transition, int priority);

/// A chart of the states, their descendants and the transitions among them. Its SCXML suits the clipboard.
Chart copyStates(const Chart& chart, const std::vector<StateId>& states);

/// Adds a copy under `parent` with its top left corner at `at`, renaming states whose names are taken.
/// Gives the new children of `parent`.
Result<std::vector<StateId>> pasteStates(Chart& chart, Chart copy, StateId parent, ChartPoint at);

} // namespace gridwright
