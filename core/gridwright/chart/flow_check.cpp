#include <gridwright/chart/flow_check.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/chart_text.h>

#include <set>

namespace gridwright {
namespace {

using Kind = ChartFault::Kind;
constexpr int none = ChartIndex::none;

class FlowChecker {
public:
    FlowChecker(const Chart& chart, const ChartIndex& index, std::vector<ChartFault>& faults)
        : chart_(chart), index_(index), faults_(faults), reached_(index.size()), entered_(index.size()) {}

    void run() {
        findReachable();
        const std::vector<bool> leavable = findLeavable();
        for (int state = 1; state < index_.size(); ++state) {
            const std::string name = describeState(chart_.states[state]);
            const int above = index_.parent(state);
            if (!reached_[state] && reached_[above] && kind(state) != StateKind::Initial)
                report(Kind::Unreachable, state, none, concat(name, " can never be entered"));
            if (reached_[state] && kind(state) == StateKind::State && index_.isAtomic(state) && !leavable[state] &&
                index_.transitionsFrom(state).empty() && kind(above) != StateKind::Parallel)
                report(Kind::DeadEnd, state, none, concat(name, " is not final, but nothing leads out of it"));
            if (!isPseudoState(kind(state))) checkShadowing(state);
        }
        checkLoops();
    }

private:
    StateKind kind(int state) const { return chart_.states[state].kind; }

    void report(Kind what, int state, int transition, std::string message) {
        const ChartTransition* in = transition == none ? nullptr : &chart_.transitions[transition];
        faults_.push_back({what, std::move(message), chart_.states[state].id, in ? in->id : TransitionId{},
                           (in ? in->line : chart_.states[state].line).number});
    }

    void findReachable() {
        reached_[0] = true;
        for (std::vector<std::pair<int, std::vector<int>>> moves{{0, index_.initial(0)}}; !moves.empty();) {
            const int source = moves.back().first;
            const std::vector<int> targets = std::move(moves.back().second);
            moves.pop_back();
            const auto reach = [&](int state) {
                if (reached_[state]) return;
                reached_[state] = true;
                for (const int transition : index_.transitionsFrom(state))
                    moves.emplace_back(state, index_.find(chart_.transitions[transition].targets));
            };
            const auto enterRegions = [&](int parallel) {
                for (const int region : index_.children(parallel)) {
                    const auto inRegion = [&](int target) {
                        return target == region || index_.isInside(target, region);
                    };
                    if (!entered_[region] && !isPseudoState(kind(region)) && std::ranges::none_of(targets, inRegion))
                        moves.emplace_back(region, std::vector{region});
                }
            };
            for (const int target : targets) {
                const int top = index_.commonAncestor(source, target);
                for (int state = target; state != index_.parent(top); state = index_.parent(state)) {
                    reach(state);
                    if (kind(state) == StateKind::Parallel && (state != target || !entered_[state]))
                        enterRegions(state);
                }
                if (!entered_[target]) moves.emplace_back(target, index_.initial(target));
                entered_[target] = true;
            }
        }
    }

    /// Whether a transition of a state, of an ancestor or of a parallel region can exit it.
    std::vector<bool> findLeavable() const {
        std::vector<bool> leavable(index_.size());
        for (const ChartTransition& transition : chart_.transitions) {
            const int source = index_.find(transition.source);
            if (!transition.targets.empty()) leavable[source] = true;
            for (const int target : index_.find(transition.targets))
                for (int state = source; !index_.isInside(target, state); state = index_.parent(state))
                    if (kind(state) == StateKind::Parallel) leavable[state] = true;
        }
        for (int state = 1; state < index_.size(); ++state)
            if (leavable[index_.parent(state)]) leavable[state] = true;
        return leavable;
    }

    void checkShadowing(int state) {
        std::set<std::string_view> taken; // The stems that an earlier transition always takes.
        const auto covered = [&](std::string_view descriptor) {
            for (std::string_view stem = descriptorStem(descriptor); !stem.empty();) {
                if (taken.contains(stem)) return true;
                stem = stem.substr(0, stem.rfind('.') == std::string_view::npos ? 0 : stem.rfind('.'));
            }
            return taken.contains("");
        };
        bool passesThrough = false;
        auto stay = std::chrono::milliseconds::max();
        for (const int position : index_.transitionsFrom(state)) {
            const ChartTransition& transition = chart_.transitions[position];
            if (!transition.condition.empty() || transition.targets.empty() || !index_.isAtomic(state)) continue;
            stay = std::min(stay, transition.after.value_or(stay));
        }
        for (const int position : index_.transitionsFrom(state)) {
            const ChartTransition& transition = chart_.transitions[position];
            const bool shadowed = transition.eventless() ? passesThrough
                                  : transition.after     ? *transition.after > stay || taken.contains("")
                                                         : std::ranges::all_of(transition.events, covered);
            if (shadowed)
                report(Kind::Shadowed, state, position,
                       concat("the transition ",
                              transition.eventless() ? "without an event" : '"' + describeTrigger(transition) + '"',
                              " from ", describeState(chart_.states[state]),
                              " is never taken: another always comes first"));
            if (!transition.condition.empty()) continue;
            passesThrough |= transition.eventless();
            for (const std::string& descriptor : transition.events)
                taken.insert(descriptorStem(descriptor));
        }
    }

    /// The eventless transition that an atomic state takes at once whatever the data, or none.
    int certainTransition(int state) const {
        for (; state > 0; state = index_.parent(state))
            for (const int position : index_.transitionsFrom(state))
                if (const ChartTransition& transition = chart_.transitions[position]; transition.eventless())
                    return transition.condition.empty() ? position : none;
        return none;
    }

    /// The atomic state in which that transition certainly ends, or none.
    int certainSuccessor(int state) const {
        const int transition = certainTransition(state);
        if (transition == none) return none;
        if (chart_.transitions[transition].targets.empty()) return state;
        std::vector<int> next = index_.find(chart_.transitions[transition].targets);
        for (int steps = 0; !next.empty() && !isHistory(kind(next[0])) && steps <= 2 * maxChartDepth; ++steps) {
            const int at = next[0];
            if (kind(at) == StateKind::Initial && !index_.transitionsFrom(at).empty())
                next = index_.find(chart_.transitions[index_.transitionsFrom(at)[0]].targets);
            else if (index_.isAtomic(at))
                return at;
            else
                next = kind(at) == StateKind::Parallel ? index_.children(at) : index_.initial(at);
        }
        return none;
    }

    void checkLoops() {
        std::vector<int> walk(index_.size(), none);
        for (int start = 1; start < index_.size(); ++start) {
            if (!index_.isAtomic(start) || isPseudoState(kind(start))) continue;
            int state = start;
            for (; state != none && walk[state] == none; state = certainSuccessor(state))
                walk[state] = start;
            if (state == none || walk[state] != start) continue;
            std::vector<std::string> names{describeState(chart_.states[state])};
            for (int next = state; names.size() == 1 || next != state;) {
                next = certainSuccessor(next);
                names.push_back(describeState(chart_.states[next]));
            }
            const int transition = certainTransition(state);
            report(Kind::EventlessLoop, index_.find(chart_.transitions[transition].source), transition,
                   "transitions without an event or a condition go round for ever: " + joinWords(names, " → "));
        }
    }

    const Chart& chart_;
    const ChartIndex& index_;
    std::vector<ChartFault>& faults_;
    std::vector<bool> reached_;
    std::vector<bool> entered_; ///< As a target, which also enters its initial states.
};

} // namespace

void checkFlow(const Chart& chart, const ChartIndex& index, std::vector<ChartFault>& faults) {
    FlowChecker(chart, index, faults).run();
}

} // namespace gridwright
