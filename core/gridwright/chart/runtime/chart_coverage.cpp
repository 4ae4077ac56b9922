#include <gridwright/chart/runtime/chart_coverage.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/model/chart_text.h>

#include <set>

namespace gridwright {

void ChartCoverage::merge(const ChartCoverage& other) {
    std::ranges::transform(entered, other.entered, entered.begin(), std::bit_or());
    std::ranges::transform(taken, other.taken, taken.begin(), std::bit_or());
}

UnreachedParts ChartCoverage::unreached(const CompiledChart& chart) const {
    const chart_tables::Machine& machine = chart.machines.front();
    const auto counts = [&](std::size_t state) { return state > 0 && !isPseudoState(machine.states[state].kind); };
    UnreachedParts parts;
    for (std::size_t state = 0; state < entered.size(); ++state) {
        parts.stateCount += counts(state);
        if (counts(state) && !entered[state]) parts.states.push_back(machine.states[state].id);
    }
    for (std::size_t position = 0; position < taken.size(); ++position) {
        const chart_tables::Transition& transition = machine.transitions[position];
        if (!transition.id || !counts(transition.source)) continue;
        ++parts.transitionCount;
        if (!taken[position]) parts.transitions.push_back(transition.id);
    }
    return parts;
}

std::string describeReached(const UnreachedParts& parts) {
    return concat(parts.stateCount - parts.states.size(), " of ", parts.stateCount, " states and ",
                  parts.transitionCount - parts.transitions.size(), " of ", parts.transitionCount,
                  " transitions were reached");
}

std::vector<std::string> nameStates(const Chart& chart, const UnreachedParts& parts) {
    const std::set wanted(parts.states.begin(), parts.states.end());
    std::vector<std::string> names;
    for (const ChartState& state : chart.states)
        if (wanted.contains(state.id)) names.push_back(describeState(state));
    return names;
}

std::vector<std::string> nameTransitions(const Chart& chart, const UnreachedParts& parts) {
    const std::set wanted(parts.transitions.begin(), parts.transitions.end());
    std::map<StateId, const ChartState*> states;
    for (const ChartState& state : chart.states)
        states.emplace(state.id, &state);
    std::vector<std::string> names;
    for (const ChartTransition& transition : chart.transitions) {
        if (!wanted.contains(transition.id)) continue;
        std::string label = describeTrigger(transition);
        if (!transition.condition.empty()) label += concat(label.empty() ? "[" : " [", transition.condition, ']');
        names.push_back(concat(describeState(*states.at(transition.source)), transition.targets.empty() ? "" : " → ",
                               joinWords(transition.targets), label.empty() ? "" : " (" + label + ')'));
    }
    return names;
}

} // namespace gridwright
