// What a best-first search knows about its nodes: the best cost and parent of each, and which are open.
#pragma once

#include <gridwright/base/zeroed_array.h>
#include <gridwright/search/engines/open_list.h>

namespace gridwright {

class Frontier {
public:
    using Node = std::int32_t;

    Frontier(std::size_t nodes, Distance bucketWidth) : records_(nodes), open_(bucketWidth) {}

    /// For the cells of a map, with buckets so narrow that most hold one cell.
    explicit Frontier(const SearchMap& map)
        : Frontier(map.padded().area(), map.commonestWeight() * straightLength / 256) {}

    /// Forgets every node without touching one: older stamps read as unseen.
    void reset(Distance firstKey) {
        if (stamp_ >= UINT32_MAX - 2 * stampStep) {
            records_.clear();
            stamp_ = 0;
        }
        stamp_ += stampStep;
        open_.reset(firstKey);
    }

    bool isSeen(Node node) const { return records_[node].stamp >= stamp_; }
    bool isOpen(Node node) const { return records_[node].stamp - stamp_ < closedFlag; }
    bool isClosed(Node node) const { return records_[node].stamp >= stamp_ + closedFlag; }
    bool improves(Node node, Distance g) const { return !isSeen(node) | (g < records_[node].g); }

    Distance g(Node node) const { return records_[node].g; }
    Node parent(Node node) const { return records_[node].parent; }

    /// The direction in which a jump arrived.
    int arrival(Node node) const { return static_cast<int>(records_[node].stamp % closedFlag); }

    /// A start is its own parent.
    void open(Node node, Node parent, Distance g, Distance key, int arrival = 0) {
        records_[node] = {g, parent, stamp_ + arrival};
        open_.push(key, node);
    }

    /// The best open node's entry, or null. Entries that an improvement left behind are dropped on the way.
    const OpenList::Entry* best() {
        const OpenList::Entry* entry = open_.top();
        for (; entry && isClosed(entry->node); entry = open_.top())
            open_.pop();
        return entry;
    }

    /// Closes the best open node and returns it.
    std::optional<Node> takeBest() {
        const OpenList::Entry* entry = best();
        if (!entry) return std::nullopt;
        const Node node = entry->node;
        open_.pop();
        records_[node].stamp += closedFlag;
        return node;
    }

    /// Calls `visit` with the node and each of its parents.
    template <typename Visit>
    void forEachAncestor(Node node, Visit visit) const {
        for (visit(node); parent(node) != node; visit(node))
            node = parent(node);
    }

private:
    static constexpr std::uint32_t closedFlag = 8;
    static constexpr std::uint32_t stampStep = 2 * closedFlag;

    struct Record {
        Distance g;
        Node parent;
        std::uint32_t stamp; ///< The query's, plus the arrival, plus `closedFlag`.
    };

    ZeroedArray<Record> records_;
    OpenList open_;
    std::uint32_t stamp_ = 0;
};

} // namespace gridwright
