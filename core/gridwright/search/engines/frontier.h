// What a best-first search knows about its nodes: the best cost and parent of each, and which are open.
#pragma once

#include <gridwright/base/zeroed_array.h>
#include <gridwright/search/common/trace.h>
#include <gridwright/search/engines/open_list.h>

namespace gridwright {

/// Like ||, but with no branch between the two, for conditions that cannot be predicted.
constexpr bool either(bool a, bool b) {
    return (int{a} | int{b}) != 0;
}

/// `List` is HeapList or BucketList. With buckets a node can be taken a little early, so the search has to open it
/// again if it finds a cheaper way. The goal is taken only when nothing open can beat it, so the answer is exact all
/// the same.
template <typename List>
class Frontier {
public:
    using Node = std::int32_t;
    static constexpr Node noGoal = -1;

    explicit Frontier(std::size_t nodes, List list = {}) : records_(nodes), open_(std::move(list)) {}

    /// Forgets every node without touching one: older stamps read as unseen.
    void reset(Distance firstKey, Node goal = noGoal) {
        goal_ = goal;
        goalKey_ = unreached;
        if (stamp_ >= UINT32_MAX - 2 * stampStep) {
            records_.clear();
            stamp_ = 0;
        }
        stamp_ += stampStep;
        open_.reset(firstKey);
    }

    /// For a goal that is not known at `reset`. It must not be open yet.
    void setGoal(Node goal) { goal_ = goal; }

    /// Fills in the members of a ranking that depend on the open list.
    SearchRanking withQueueOrder(SearchRanking ranking) const {
        ranking.bucket = open_.bucketWidth();
        ranking.goalWinsTies = true;
        return ranking;
    }

    bool isSeen(Node node) const { return records_[node].stamp >= stamp_; }
    bool isOpen(Node node) const { return records_[node].stamp - stamp_ < closedFlag; }
    bool isClosed(Node node) const { return records_[node].stamp >= stamp_ + closedFlag; }
    bool improves(Node node, Distance g) const { return either(!isSeen(node), g < records_[node].g); }

    Distance g(Node node) const { return records_[node].g; }
    Node parent(Node node) const { return records_[node].parent; }

    /// The direction in which a jump arrived.
    int arrival(Node node) const { return static_cast<int>(records_[node].stamp % closedFlag); }

    /// A start is its own parent.
    void open(Node node, Node parent, Distance g, Distance key, int arrival = 0) {
        records_[node] = {g, parent, stamp_ + arrival};
        if (node == goal_)
            goalKey_ = key;
        else
            open_.push({key, node});
    }

    /// Closes a node that is at the same cell as the start, so that it is never opened.
    void exclude(Node node) { records_[node] = {0, node, stamp_ + closedFlag}; }

    /// Of the open nodes. Only for a HeapList with no goal.
    std::optional<Distance> lowestKey() {
        while (!open_.empty() && isClosed(open_.top().node))
            open_.pop();
        return open_.empty() ? std::nullopt : std::optional(open_.top().key);
    }

    /// Closes the best open node and returns it. It skips the stale entries of nodes that were opened again.
    std::optional<Node> takeBest() {
        while (const auto entry = open_.pop(goalKey_)) {
            if (either(isClosed(entry->node), entry->key >= goalKey_)) continue;
            records_[entry->node].stamp += closedFlag;
            return entry->node;
        }
        return goalKey_ == unreached ? std::nullopt : std::optional(goal_);
    }

    /// Calls `visit` with the node and each of its parents.
    template <typename Visit>
    void forEachAncestor(Node node, Visit visit) const {
        for (visit(node); parent(node) != node; visit(node))
            node = parent(node);
    }

private:
    static constexpr Distance unreached = INT64_MAX;
    static constexpr std::uint32_t closedFlag = 8;
    static constexpr std::uint32_t stampStep = 2 * closedFlag;

    struct Record {
        Distance g;
        Node parent;
        std::uint32_t stamp; ///< The query's stamp, plus the direction of arrival, plus `closedFlag` if closed.
    };

    ZeroedArray<Record> records_;
    List open_;
    Node goal_ = noGoal;
    Distance goalKey_ = unreached;
    std::uint32_t stamp_ = 0;
};

} // namespace gridwright
