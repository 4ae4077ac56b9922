// Answers questions about a chart's tree in constant time. States and transitions are positions in the chart's vectors.
#pragma once

#include <gridwright/chart/model/chart.h>

#include <unordered_map>

namespace gridwright {

/// It is valid until the chart's states or transitions are added to, removed, renamed or reordered.
class ChartIndex {
public:
    static constexpr int none = -1;

    explicit ChartIndex(const Chart& chart);

    int size() const { return static_cast<int>(nodes_.size()); }
    int find(StateId id) const;
    /// Of the states that share a name, the first.
    int find(const std::string& name) const;
    /// Skips names that no state has.
    std::vector<int> find(const std::vector<std::string>& names) const;

    int parent(int state) const { return nodes_[state].parent; }
    int depth(int state) const { return nodes_[state].depth; }
    /// One past the state's last descendant.
    int end(int state) const { return nodes_[state].end; }
    bool isInside(int state, int ancestor) const { return ancestor < state && state < end(ancestor); }
    /// The deepest state that is, or contains, each of the two.
    int commonAncestor(int a, int b) const;
    /// Whether two states are alternatives, which are never active together.
    bool areExclusive(const Chart& chart, int a, int b) const;
    /// Including pseudo-states.
    const std::vector<int>& children(int state) const { return nodes_[state].children; }
    bool isAtomic(int state) const { return nodes_[state].atomic; }
    const std::vector<int>& transitionsFrom(int state) const { return nodes_[state].transitions; }
    /// Where a compound state starts: its `initial` states, or its `Initial` child, or its first child.
    const std::vector<int>& initial(int state) const { return nodes_[state].initial; }
    /// For a history with no transition, the states in which its parent starts. Otherwise none.
    std::vector<int> impliedDefault(const Chart& chart, int state) const;

private:
    struct Node {
        int parent = none;
        int depth = 0;
        int end = 0;
        bool atomic = true;
        std::vector<int> children;
        std::vector<int> transitions;
        std::vector<int> initial;
    };

    std::vector<int> findInitial(const Chart& chart, int state) const;

    std::vector<Node> nodes_;
    std::unordered_map<std::uint32_t, int> byId_;
    std::unordered_map<std::string, int> byName_;
};

} // namespace gridwright
