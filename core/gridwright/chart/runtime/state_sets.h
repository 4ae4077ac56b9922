// Sets of states as bits, and the parts of the W3C algorithm that decide what a transition exits and enters.
#pragma once

#include <gridwright/chart/runtime/compiled_chart.h>

#include <bit>
#include <set>
#include <span>

namespace gridwright::chart_tables {

inline Word bitOf(int state) {
    return Word{1} << (static_cast<unsigned>(state) % wordBits);
}

inline int wordOf(int state) {
    return static_cast<int>(static_cast<unsigned>(state) / wordBits);
}

inline bool contains(const Word* set, int state) {
    return (set[wordOf(state)] & bitOf(state)) != 0;
}

/// The last member that is after `low` and before `high`, or none.
inline int lastBetween(const Word* set, int low, int high) {
    Word mask = bitOf(high - 1) | (bitOf(high - 1) - 1);
    for (int word = wordOf(high - 1); word >= wordOf(low); --word, mask = ~Word{0})
        if (const Word bits = set[word] & mask) {
            const int state = word * wordBits + wordBits - 1 - std::countl_zero(bits);
            return state > low ? state : none;
        }
    return none;
}

/// How many words of a set hold a state and its descendants.
inline int wordsSpanned(const Machine& machine, int state) {
    return wordOf(machine.states[state].end - 1) - wordOf(state) + 1;
}

/// Works out which states a transition enters. The compiler stores the plans that do not depend on history.
class EntryPlanner {
public:
    /// `words` are a session's active set and history. If they are null, a plan that needs history fails, and so does a
    /// long one.
    EntryPlanner(const Machine& machine, const Word* words) : machine_(machine), words_(words) {}

    /// The state inside which the transition happens, or none.
    int domain(const Transition& transition);

    /// Appends what the transition enters, in order. False if that failed.
    bool plan(const Transition& transition, int domain, std::vector<EntryStep>& steps);

private:
    /// Replaces pseudo-states with what they stand for, and sorts.
    std::vector<int> resolve(const std::vector<int>& targets);
    /// `hops` is how many pseudo-states have led here.
    void resolve(int target, std::vector<int>& states, int hops);
    void descend(int state, std::span<const int> targets, std::vector<EntryStep>& steps);

    const Machine& machine_;
    const Word* words_;
    /// Pairs of a parent and its history state that had nothing recorded.
    std::set<std::pair<int, int>> defaultsUsed_;
    int domain_ = none;
    bool failed_ = false;
};

} // namespace gridwright::chart_tables
