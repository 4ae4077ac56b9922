#include <gridwright/chart/runtime/state_sets.h>

namespace gridwright::chart_tables {
namespace {

/// Keeping every plan would take memory in proportion to states times transitions.
constexpr std::size_t longestKeptPlan = 64;

} // namespace

void EntryPlanner::resolve(int target, std::vector<int>& states, int hops) {
    const State& pseudo = machine_.states[target];
    if (!isPseudoState(pseudo.kind)) {
        states.push_back(target);
        return;
    }
    failed_ |= !words_;
    if (failed_) return;
    const State& parent = machine_.states[pseudo.parent];
    const std::size_t before = states.size();
    if (isHistory(pseudo.kind)) {
        // A history's words always come after the whole active set, so this stays inside the instance.
        const Word* recorded = words_ + parent.historyWord - wordOf(pseudo.parent);
        for (int state = parent.end; (state = lastBetween(recorded, pseudo.parent, state)) != none;)
            if (pseudo.kind == StateKind::DeepHistory ? machine_.states[state].atomic
                                                      : machine_.states[state].parent == pseudo.parent)
                states.push_back(state);
    }
    if (states.size() == before && pseudo.start != none && hops < 2 * maxChartDepth &&
        defaultsUsed_.emplace(pseudo.parent, target).second)
        for (const int next : machine_.transitions[pseudo.start].targets)
            resolve(next, states, hops + 1);
    if (states.size() == before) states.push_back(parent.children.empty() ? pseudo.parent : parent.children[0]);
}

std::vector<int> EntryPlanner::resolve(const std::vector<int>& targets) {
    std::vector<int> states;
    for (const int target : targets)
        resolve(target, states, 0);
    std::ranges::sort(states);
    return states;
}

int EntryPlanner::domain(const Transition& transition) {
    const std::vector<int> targets = resolve(transition.targets);
    defaultsUsed_.clear();
    if (failed_ || targets.empty()) return none;
    int state = transition.internal ? transition.source : machine_.states[transition.source].parent;
    while (state > 0 && (machine_.states[state].kind == StateKind::Parallel ||
                         !machine_.isInside(targets.front(), state) || !machine_.isInside(targets.back(), state)))
        state = machine_.states[state].parent;
    return std::max(state, 0);
}

bool EntryPlanner::plan(const Transition& transition, int domain, std::vector<EntryStep>& steps) {
    domain_ = domain;
    descend(domain, resolve(transition.targets), steps);
    return !failed_;
}

void EntryPlanner::descend(int state, std::span<const int> targets, std::vector<EntryStep>& steps) {
    const State& here = machine_.states[state];
    failed_ |= !words_ && steps.size() > longestKeptPlan;
    if (failed_ || here.atomic) return;
    const auto inside = [&](std::span<const int> sorted) {
        return std::span(std::ranges::upper_bound(sorted, state), std::ranges::lower_bound(sorted, here.end));
    };
    targets = inside(targets);
    std::vector<int> defaults;
    if (targets.empty() && here.start != none) {
        const Transition& start = machine_.transitions[here.start];
        defaults = resolve(start.targets);
        targets = inside(defaults);
        if (start.id) steps.push_back({.transition = here.start});
    }
    for (auto used = defaultsUsed_.lower_bound({state, 0});
         state != domain_ && used != defaultsUsed_.end() && used->first == state; ++used)
        if (const int start = machine_.states[used->second].start; machine_.transitions[start].id)
            steps.push_back({.transition = start});
    std::span<const int> children = here.children;
    if (here.kind != StateKind::Parallel) {
        const auto after = targets.empty() ? children.begin() : std::ranges::upper_bound(children, targets[0]);
        children = children.subspan(std::max<std::ptrdiff_t>(after - children.begin() - 1, 0), 1);
    }
    for (const int child : children) {
        if (failed_) return;
        steps.push_back({.state = child});
        descend(child, targets, steps);
    }
}

} // namespace gridwright::chart_tables
