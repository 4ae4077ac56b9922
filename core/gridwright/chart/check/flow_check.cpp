#include <gridwright/chart/check/flow_check.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/model/chart_text.h>

#include <set>

namespace gridwright {
namespace {

using Kind = Diagnostic::Kind;
constexpr int none = ChartIndex::none;

class FlowChecker {
public:
    FlowChecker(const Chart& chart, const ChartIndex& index, std::vector<Diagnostic>& faults)
        : chart_(chart), index_(index), faults_(faults), reached_(index.size()), entered_(index.size()),
          unstartedRegions_(index.size()) {}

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
        faults_.push_back(chartFault(what, std::move(message), chart_.states[state].id, in ? in->id : TransitionId{},
                                     (in ? in->line : chart_.states[state].line).number));
    }

    void findReachable() {
        for (int state = 1; state < index_.size(); ++state)
            if (kind(index_.parent(state)) == StateKind::Parallel && !isPseudoState(kind(state)))
                unstartedRegions_[index_.parent(state)].push_back(state);
        reached_[0] = true;
        pending_.emplace_back(0, index_.initial(0));
        while (!pending_.empty()) {
            auto [source, targets] = std::move(pending_.back());
            pending_.pop_back();
            std::ranges::sort(targets);
            follow(source, targets);
        }
    }

    void follow(int source, const std::vector<int>& targets) {
        std::set<int> parallels;
        for (const int target : targets) {
            const int top = index_.commonAncestor(source, target);
            for (int state = target; state != index_.parent(top); state = index_.parent(state)) {
                if (kind(state) == StateKind::Parallel) parallels.insert(state);
                if (reached_[state]) continue;
                reached_[state] = true;
                if (isHistory(kind(state))) pending_.emplace_back(state, index_.impliedDefault(chart_, state));
                for (const int transition : index_.transitionsFrom(state))
                    pending_.emplace_back(state, index_.find(chart_.transitions[transition].targets));
            }
            if (!entered_[target]) pending_.emplace_back(target, index_.initial(target));
            entered_[target] = true;
        }
        // A region that holds none of the targets starts in its initial state.
        for (const int parallel : parallels)
            std::erase_if(unstartedRegions_[parallel], [&](int region) {
                const auto first = std::ranges::lower_bound(targets, region);
                if (first != targets.end() && *first < index_.end(region)) return false;
                pending_.emplace_back(region, std::vector{region});
                return true;
            });
    }

    /// Whether a transition of a state, of an ancestor or of a parallel region can exit it.
    std::vector<bool> findLeavable() const {
        std::vector<bool> leavable(index_.size());
        for (const ChartTransition& transition : chart_.transitions) {
            const int source = index_.find(transition.source);
            if (!transition.targets.empty()) leavable[source] = true;
            for (const int target : index_.find(transition.targets))
                for (int state = source; !index_.isInside(target, state) || kind(state) == StateKind::Parallel;
                     state = index_.parent(state))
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
        bool alwaysLeaves = false;
        auto longestStay = std::chrono::milliseconds::max();
        for (const int position : index_.transitionsFrom(state)) {
            const ChartTransition& transition = chart_.transitions[position];
            if (!transition.condition.empty() || transition.targets.empty() || !index_.isAtomic(state)) continue;
            longestStay = std::min(longestStay, transition.after.value_or(longestStay));
        }
        for (const int position : index_.transitionsFrom(state)) {
            const ChartTransition& transition = chart_.transitions[position];
            const bool shadowed = transition.eventless() ? alwaysLeaves
                                  : transition.after     ? *transition.after > longestStay || taken.contains("")
                                                         : std::ranges::all_of(transition.events, covered);
            if (shadowed)
                report(Kind::Shadowed, state, position,
                       concat("the transition ",
                              transition.eventless() ? "without an event" : '"' + describeTrigger(transition) + '"',
                              " from ", describeState(chart_.states[state]),
                              " is never taken: another always comes first"));
            if (!transition.condition.empty()) continue;
            alwaysLeaves |= transition.eventless();
            for (const std::string& descriptor : transition.events)
                taken.insert(descriptorStem(descriptor));
        }
    }

    /// For each state, the eventless transition that it takes at once whatever the data, or none.
    std::vector<int> findCertainTransitions() const {
        std::vector<int> certain(index_.size(), none);
        for (int state = 1; state < index_.size(); ++state) {
            const std::vector<int>& own = index_.transitionsFrom(state);
            const auto first =
                std::ranges::find_if(own, [&](int position) { return chart_.transitions[position].eventless(); });
            if (first == own.end())
                certain[state] = certain[index_.parent(state)];
            else if (chart_.transitions[*first].condition.empty())
                certain[state] = *first;
        }
        return certain;
    }

    int firstTarget(int transition) const {
        for (const std::string& name : chart_.transitions[transition].targets)
            if (index_.find(name) != none) return index_.find(name);
        return none;
    }

    /// The atomic state in which a transition that `state` takes certainly ends, or none.
    int certainSuccessor(int state, int transition) const {
        if (transition == none) return none;
        if (chart_.transitions[transition].targets.empty()) return state;
        int at = firstTarget(transition);
        for (int steps = 0; at != none && !isHistory(kind(at)) && steps <= 2 * maxChartDepth; ++steps) {
            if (kind(at) == StateKind::Initial && !index_.transitionsFrom(at).empty())
                at = firstTarget(index_.transitionsFrom(at)[0]);
            else if (index_.isAtomic(at))
                return at;
            else
                at = kind(at) == StateKind::Parallel ? index_.children(at)[0] : index_.initial(at)[0];
        }
        return none;
    }

    void checkLoops() {
        constexpr std::size_t maxNames = 20;
        const std::vector<int> certain = findCertainTransitions();
        std::vector<int> visitedFrom(index_.size(), none);
        for (int start = 1; start < index_.size(); ++start) {
            if (!index_.isAtomic(start) || isPseudoState(kind(start))) continue;
            int state = start;
            for (; state != none && visitedFrom[state] == none; state = certainSuccessor(state, certain[state]))
                visitedFrom[state] = start;
            if (state == none || visitedFrom[state] != start) continue;
            std::vector<std::string> names{describeState(chart_.states[state])};
            for (int next = state; names.size() == 1 || next != state;) {
                next = certainSuccessor(next, certain[next]);
                if (names.size() <= maxNames)
                    names.push_back(names.size() < maxNames ? describeState(chart_.states[next]) : "…");
            }
            const int transition = certain[state];
            report(Kind::EventlessLoop, index_.find(chart_.transitions[transition].source), transition,
                   "transitions without an event or a condition go round for ever: " + joinWords(names, " → "));
        }
    }

    const Chart& chart_;
    const ChartIndex& index_;
    std::vector<Diagnostic>& faults_;
    std::vector<bool> reached_;
    std::vector<bool> entered_; ///< As a target, which also enters its initial states.
    /// For each parallel state, the regions that have not yet been entered through their initial state.
    std::vector<std::vector<int>> unstartedRegions_;
    /// Sources, with their targets, that are yet to be followed.
    std::vector<std::pair<int, std::vector<int>>> pending_;
};

} // namespace

void checkFlow(const Chart& chart, const ChartIndex& index, std::vector<Diagnostic>& faults) {
    FlowChecker(chart, index, faults).run();
}

} // namespace gridwright
