// The nodes that an exploration has reached, in the order in which it reached them, each with the step that led to it.
#pragma once

#include <gridwright/verify/exploring/state_table.h>
#include <gridwright/verify/exploring/timer_bounds.h>

namespace gridwright {

/// In a node that rests, no timer is due, so events may come and time may pass. In any other, a timer must run out
/// first.
class SearchTree {
public:
    using NodeId = std::uint32_t;
    static constexpr NodeId none = UINT32_MAX;

    struct Edge {
        NodeId from = none;
        std::int32_t step = 0; ///< The position of an event, or minus the number of a timer.
    };

    enum class Added : std::uint8_t {
        Nothing, ///< An earlier node covers it.
        Node,
        State, ///< It is also the first of its state to rest.
    };

    /// `order` has a number for each timer. Only nodes that have the same one can cover each other.
    Added add(Edge edge, std::string_view state, std::span<const std::int64_t> order, const TimerBounds& bounds,
              bool rests);

    NodeId size() const { return static_cast<NodeId>(nodes_.size()); }
    std::size_t restingStates() const { return restingStates_; }
    /// How many times it has compared bounds.
    std::size_t comparisons() const { return comparisons_; }
    std::size_t memoryBytes() const;

    // Views are valid until the next `add`.
    std::string_view stateOf(NodeId node) const { return states_[nodes_[node].state]; }
    std::span<const std::int64_t> orderOf(NodeId node) const;
    TimerBounds boundsOf(NodeId node) const;
    bool rests(NodeId node) const { return nodes_[node].timing == none || timings_[nodes_[node].timing].rests; }
    Edge edgeTo(NodeId node) const { return nodes_[node].edge; }
    /// From the start, and ending with `last`, unless that is the start itself.
    std::vector<Edge> pathTo(Edge last) const;

private:
    struct Node {
        Edge edge;
        std::uint32_t state = 0;
        std::uint32_t timing = none;
    };

    struct Timing {
        std::uint32_t first = 0;    ///< In `numbers_`, where its order is followed by its bounds.
        std::uint32_t older = none; ///< Another of the same state, which this one does not cover.
        std::uint16_t timers = 0;
        bool rests = false;
    };

    std::span<const std::int64_t> orderIn(const Timing& timing) const;
    std::span<const std::int64_t> cellsIn(const Timing& timing) const;

    StateTable states_;
    std::vector<Node> nodes_;
    std::vector<Timing> timings_;
    std::vector<std::int64_t> numbers_;
    std::vector<std::uint32_t> newestTiming_; ///< By state. It ends with the last that has timers.
    std::size_t restingStates_ = 0;
    std::size_t comparisons_ = 0;
};

} // namespace gridwright
