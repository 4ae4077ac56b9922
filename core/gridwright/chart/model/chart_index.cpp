#include <gridwright/chart/model/chart_index.h>

namespace gridwright {

ChartIndex::ChartIndex(const Chart& chart) : nodes_(chart.states.size()) {
    for (int i = 0; i < size(); ++i) {
        const ChartState& state = chart.states[i];
        nodes_[i].end = i + 1;
        if (i > 0) {
            const int above = std::max(find(state.parent), 0);
            nodes_[i].parent = above;
            nodes_[i].depth = depth(above) + 1;
            nodes_[above].children.push_back(i);
            nodes_[above].atomic &= isPseudoState(state.kind);
        }
        byId_.emplace(state.id.value, i);
        if (!state.name.empty()) byName_.emplace(state.name, i);
    }
    for (int i = size() - 1; i > 0; --i)
        nodes_[parent(i)].end = std::max(end(parent(i)), end(i));
    for (int i = 0; i < std::ssize(chart.transitions); ++i)
        if (const int source = find(chart.transitions[i].source); source != none)
            nodes_[source].transitions.push_back(i);
    for (int i = 0; i < size(); ++i)
        if (!isAtomic(i) && chart.states[i].kind != StateKind::Parallel) nodes_[i].initial = findInitial(chart, i);
}

std::vector<int> ChartIndex::findInitial(const Chart& chart, int state) const {
    std::vector<int> named = find(chart.states[state].initial);
    std::erase_if(named, [&](int target) { return !isInside(target, state); });
    if (!named.empty()) return named;
    const auto& all = children(state);
    auto first = std::ranges::find(all, StateKind::Initial, [&](int child) { return chart.states[child].kind; });
    if (first == all.end())
        first = std::ranges::find_if(all, [&](int child) { return !isPseudoState(chart.states[child].kind); });
    return {*first};
}

std::vector<int> ChartIndex::impliedDefault(const Chart& chart, int state) const {
    if (!isHistory(chart.states[state].kind) || !transitionsFrom(state).empty()) return {};
    const int above = parent(state);
    std::vector<int> starts = initial(above);
    if (starts.empty()) return {};
    if (chart.states[starts[0]].kind == StateKind::Initial && !transitionsFrom(starts[0]).empty())
        starts = find(chart.transitions[transitionsFrom(starts[0])[0]].targets);
    // The parent may start in this very history.
    const auto isPseudo = [&](int other) { return isPseudoState(chart.states[other].kind); };
    std::erase_if(starts,
                  [&](int start) { return !isInside(start, above) || (parent(start) == above && isPseudo(start)); });
    if (starts.empty()) starts.push_back(*std::ranges::find_if_not(children(above), isPseudo));
    return starts;
}

int ChartIndex::find(StateId id) const {
    const auto found = byId_.find(id.value);
    return found == byId_.end() ? none : found->second;
}

int ChartIndex::find(const std::string& name) const {
    const auto found = byName_.find(name);
    return found == byName_.end() ? none : found->second;
}

std::vector<int> ChartIndex::find(const std::vector<std::string>& names) const {
    std::vector<int> states;
    for (const std::string& name : names)
        if (const int state = find(name); state != none) states.push_back(state);
    return states;
}

int ChartIndex::commonAncestor(int a, int b) const {
    while (a != b && !isInside(b, a))
        a = parent(a);
    return a;
}

bool ChartIndex::areExclusive(const Chart& chart, int a, int b) const {
    const int top = commonAncestor(a, b);
    return top != a && top != b && chart.states[top].kind != StateKind::Parallel;
}

} // namespace gridwright
