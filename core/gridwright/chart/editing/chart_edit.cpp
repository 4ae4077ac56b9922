#include <gridwright/chart/editing/chart_edit.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/layout/chart_layout.h>
#include <gridwright/chart/model/chart_index.h>
#include <gridwright/chart/model/chart_markup.h>

#include <map>
#include <set>
#include <utility>

namespace gridwright {
namespace {

Error noSuchState() {
    return {"the chart has no such state"};
}

Error noSuchTransition() {
    return {"the chart has no such transition"};
}

/// Puts states and transitions back in document order. Siblings keep the order that they have.
void restoreOrder(Chart& chart) {
    std::map<StateId, std::vector<ChartState*>> children;
    for (ChartState& state : chart.states)
        children[state.parent].push_back(&state);
    std::vector<ChartState> ordered;
    ordered.reserve(chart.states.size());
    for (std::vector<ChartState*> pending{chart.states.data()}; !pending.empty();) {
        ordered.push_back(std::move(*pending.back()));
        pending.pop_back();
        const auto& below = children[ordered.back().id];
        pending.insert(pending.end(), below.rbegin(), below.rend());
    }
    chart.states = std::move(ordered);
    const ChartIndex index(chart);
    std::ranges::stable_sort(chart.transitions, {}, [&](const ChartTransition& t) { return index.find(t.source); });
}

/// SCXML lets a state go without an id, but then nothing can point at it.
const std::string& ensureName(Chart& chart, ChartState& state) {
    if (state.name.empty()) state.name = StateNamer(chart).next("State");
    return state.name;
}

Status checkNesting(StateKind parent, StateKind child) {
    if (canContain(parent, child)) return {};
    return Error{concat('<', elementName(child), "> cannot stand in <", elementName(parent), '>')};
}

/// Whether `count` more states, nested `levels` deep, can go under `parent`.
Status checkRoom(const ChartIndex& index, int parent, int count, int levels) {
    if (index.size() - 1 + count > maxChartStates)
        return Error{concat("a chart holds at most ", maxChartStates, " states")};
    if (index.depth(parent) + levels > maxChartDepth)
        return Error{concat("states nest at most ", maxChartDepth, " deep")};
    return {};
}

int levelsUnder(const ChartIndex& index, int state) {
    int deepest = 0;
    for (int i = state; i < index.end(state); ++i)
        deepest = std::max(deepest, index.depth(i) - index.depth(state));
    return deepest;
}

/// Drops the `initial` names that an edit has left outside their state.
void pruneInitials(Chart& chart) {
    const ChartIndex index(chart);
    for (int i = 0; i < index.size(); ++i)
        std::erase_if(chart.states[i].initial, [&](const std::string& name) {
            return index.find(name) != ChartIndex::none && !index.isInside(index.find(name), i);
        });
}

/// Which states are among `states`, or inside one.
std::vector<bool> markSubtrees(const ChartIndex& index, const std::vector<StateId>& states) {
    std::vector<bool> marked(index.size());
    for (const StateId id : states)
        if (const int state = index.find(id); state > 0)
            std::fill(marked.begin() + state, marked.begin() + index.end(state), true);
    return marked;
}

/// Checks a transition's ends, and adds the target's name to it.
Status connect(Chart& chart, ChartTransition& transition, StateId target) {
    const ChartState* from = findById(chart.states, transition.source);
    ChartState* to = findById(chart.states, target);
    if (!from || (target && !to)) return noSuchState();
    if (from->kind == StateKind::Root || from->kind == StateKind::Final)
        return Error{concat("no transition can leave <", elementName(from->kind), '>')};
    if (!to) return {};
    if (to->kind == StateKind::Root || to->kind == StateKind::Initial)
        return Error{concat("no transition can lead to <", elementName(to->kind), '>')};
    if (chart.stateNamed(ensureName(chart, *to)) != to)
        return Error{concat("two states are called \"", to->name, "\": rename one first")};
    transition.targets.push_back(to->name);
    return {};
}

} // namespace

Result<StateId> addState(Chart& chart, StateId parent, StateKind kind, std::string name,
                         std::optional<ChartRect> bounds) {
    const ChartIndex index(chart);
    const int above = index.find(parent);
    if (above == ChartIndex::none) return noSuchState();
    if (name.empty() && kind != StateKind::Initial) {
        std::string stem(elementName(kind));
        stem[0] += 'A' - 'a';
        name = StateNamer(chart).next(stem);
    }
    for (const Status& status : {checkNesting(chart.states[above].kind, kind), checkRoom(index, above, 1, 1),
                                 name.empty() ? Status{} : checkStateName(chart, name)})
        if (!status) return status.error();
    const StateId id = unusedId(chart.states, chart.highestIds);
    chart.states.insert(chart.states.begin() + index.end(above),
                        {.id = id, .parent = parent, .kind = kind, .name = std::move(name), .bounds = bounds});
    growAncestors(chart, {id});
    return id;
}

Status placeState(Chart& chart, StateId state, ChartRect bounds) {
    ChartState* found = findById(chart.states, state);
    if (!found || found->kind == StateKind::Root) return noSuchState();
    if (bounds.width <= 0 || bounds.height <= 0) return Error{"a state needs a width and a height"};
    if (constexpr int limit = maxChartCoordinate / 2; !ChartRect{}.grown(limit).contains(bounds))
        return Error{concat("a state must stay within ", limit, " pixels of its parent's corner")};
    found->bounds = bounds;
    growAncestors(chart, {state});
    return {};
}

Status nestStates(Chart& chart, const std::vector<NestedState>& states, StateId parent) {
    const ChartIndex index(chart);
    const int above = index.find(parent);
    for (const NestedState& nested : states) {
        const int moved = index.find(nested.state);
        if (moved <= 0 || above == ChartIndex::none) return noSuchState();
        if (above == moved || index.isInside(above, moved)) return Error{"a state cannot go inside itself"};
        for (const Status& status : {checkNesting(chart.states[above].kind, chart.states[moved].kind),
                                     checkRoom(index, above, 0, levelsUnder(index, moved) + 1)})
            if (!status) return status;
    }
    std::set<StateId> moved;
    for (const auto& [id, bounds] : states) {
        ChartState& state = chart.states[index.find(id)];
        state.parent = parent;
        state.bounds = bounds;
        moved.insert(id);
    }
    std::ranges::stable_partition(chart.states, [&](const ChartState& state) { return !moved.contains(state.id); });
    restoreOrder(chart);
    pruneInitials(chart);
    growAncestors(chart, {moved.begin(), moved.end()});
    return {};
}

Status setStateKind(Chart& chart, StateId state, StateKind kind) {
    const ChartIndex index(chart);
    const int position = index.find(state);
    if (position <= 0) return noSuchState();
    if (Status status = checkNesting(chart.states[index.parent(position)].kind, kind); !status) return status;
    for (const int child : index.children(position))
        if (Status status = checkNesting(kind, chart.states[child].kind); !status) return status;
    if (kind == StateKind::Final && !index.transitionsFrom(position).empty())
        return Error{"no transition can leave <final>"};
    chart.states[position].kind = kind;
    if (kind != StateKind::State) chart.states[position].initial.clear();
    return {};
}

Status makeInitial(Chart& chart, StateId state) {
    const ChartIndex index(chart);
    const int position = index.find(state);
    if (position <= 0 || chart.states[position].kind == StateKind::Initial) return noSuchState();
    const int above = index.parent(position);
    if (chart.states[above].kind == StateKind::Parallel) return Error{"a parallel state starts in all its regions"};
    std::vector<std::string>* names = &chart.states[above].initial;
    for (const int start : index.initial(above))
        if (chart.states[start].kind == StateKind::Initial && !index.transitionsFrom(start).empty())
            names = &chart.transitions[index.transitionsFrom(start)[0]].targets;
    *names = {ensureName(chart, chart.states[position])};
    return {};
}

void removeStates(Chart& chart, const std::vector<StateId>& states) {
    const ChartIndex index(chart);
    const std::vector<bool> removed = markSubtrees(index, states);
    const auto isRemoved = [&](const auto& key) { return index.find(key) > 0 && removed[index.find(key)]; };
    std::erase_if(chart.transitions, [&](const ChartTransition& transition) {
        return isRemoved(transition.source) ||
               (!transition.targets.empty() && std::ranges::all_of(transition.targets, isRemoved));
    });
    std::erase_if(chart.states, [&](const ChartState& state) { return isRemoved(state.id); });
    for (ChartTransition& transition : chart.transitions)
        std::erase_if(transition.targets, isRemoved);
    for (ChartState& state : chart.states)
        std::erase_if(state.initial, isRemoved);
}

Result<TransitionId> addTransition(Chart& chart, ChartTransition transition, StateId target) {
    if (const Status status = connect(chart, transition, target); !status) return status.error();
    const TransitionId id = transition.id = unusedId(chart.transitions, chart.highestIds);
    chart.transitions.push_back(std::move(transition));
    restoreOrder(chart);
    return id;
}

Status reconnectTransition(Chart& chart, TransitionId transition, StateId source, StateId target) {
    ChartTransition* found = findById(chart.transitions, transition);
    if (!found) return noSuchTransition();
    ChartTransition ends{.source = source};
    if (Status status = connect(chart, ends, target); !status) return status;
    found->targets = std::move(ends.targets);
    if (std::exchange(found->source, source) != source) {
        setBend(*found, std::nullopt);
        std::rotate(found, found + 1, chart.transitions.data() + chart.transitions.size());
        restoreOrder(chart);
    }
    return {};
}

Status setTransitionPriority(Chart& chart, TransitionId transition, int priority) {
    auto& all = chart.transitions;
    const auto found = std::ranges::find(all, transition, &ChartTransition::id);
    if (found == all.end()) return noSuchTransition();
    const int first = std::ranges::find(all, found->source, &ChartTransition::source) - all.begin();
    const int count = std::ranges::count(all, found->source, &ChartTransition::source);
    ChartTransition moved = std::move(*found);
    all.erase(found);
    all.insert(all.begin() + first + std::clamp(priority, 0, count - 1), std::move(moved));
    return {};
}

Chart copyStates(const Chart& chart, const std::vector<StateId>& states) {
    const ChartIndex index(chart);
    const std::vector<bool> copied = markSubtrees(index, states);
    const std::vector<ChartRect> scene = sceneBounds(chart);
    Chart copy{.files = chart.files};
    copy.states[0].id = chart.root().id;
    copy.states[0].attributes = chart.root().attributes; // They declare other tools' prefixes.
    for (int i = 1; i < index.size(); ++i) {
        if (!copied[i]) continue;
        ChartState& state = copy.states.emplace_back(chart.states[i]);
        if (!copied[index.parent(i)]) {
            state.parent = chart.root().id;
            if (state.bounds) state.bounds = scene[i];
        }
        for (const int transition : index.transitionsFrom(i))
            if (std::ranges::all_of(index.find(chart.transitions[transition].targets),
                                    [&](int to) { return copied[to]; }))
                copy.transitions.push_back(chart.transitions[transition]);
    }
    return copy;
}

Result<std::vector<StateId>> pasteStates(Chart& chart, Chart copy, StateId parent, ChartPoint at) {
    const ChartIndex index(chart);
    const ChartIndex copyIndex(copy);
    const int above = index.find(parent);
    if (above == ChartIndex::none) return noSuchState();
    if (const Status room = checkRoom(index, above, copyIndex.size() - 1, levelsUnder(copyIndex, 0)); !room)
        return room.error();
    std::optional<ChartRect> extent;
    for (const int top : copyIndex.children(0)) {
        if (const Status status = checkNesting(chart.states[above].kind, copy.states[top].kind); !status)
            return status.error();
        if (const auto& bounds = copy.states[top].bounds) extent = bounds->united(extent.value_or(*bounds));
    }

    StateNamer namer(chart);
    namer.avoid(copy);
    StateRenames renames;
    for (ChartState& state : copy.states) {
        if (index.find(state.name) == ChartIndex::none) continue;
        const std::string name = namer.next(state.name);
        renames.emplace(std::exchange(state.name, name), name);
    }
    renameReferences(copy, renames);

    const auto newId = [first = unusedId(chart.states, chart.highestIds).value](int position) {
        return StateId{first + position - 1};
    };
    TransitionId nextTransition = unusedId(chart.transitions, chart.highestIds);
    std::vector<StateId> tops;
    for (int i = 1; i < copyIndex.size(); ++i) {
        ChartState& state = chart.states.emplace_back(std::move(copy.states[i]));
        state.id = newId(i);
        state.parent = copyIndex.depth(i) == 1 ? parent : newId(copyIndex.parent(i));
        if (state.parent == parent) tops.push_back(state.id);
        if (state.parent == parent && state.bounds) state.bounds = state.bounds->moved(at - extent->topLeft());
        for (const int position : copyIndex.transitionsFrom(i)) {
            ChartTransition& transition = chart.transitions.emplace_back(std::move(copy.transitions[position]));
            transition.id = {nextTransition.value++};
            transition.source = state.id;
        }
    }
    for (const auto& [name, value] : copy.root().attributes.items)
        if (name.starts_with("xmlns:") && !chart.root().attributes.has(name))
            chart.states[0].attributes.set(name, value);
    for (ChartFile& file : copy.files)
        if (!chart.file(file.path)) chart.files.push_back(std::move(file));
    restoreOrder(chart);
    growAncestors(chart, tops);
    return tops;
}

} // namespace gridwright
