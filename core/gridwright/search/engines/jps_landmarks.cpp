// A* over the prepared graph of jump points, guided by the triangle inequality through its landmarks.
#include <gridwright/base/compiler.h>
#include <gridwright/search/engines/best_first.h>
#include <gridwright/search/engines/frontier.h>
#include <gridwright/search/engines/jump_graph.h>

namespace gridwright {
namespace {

using Node = JumpGraph::Node;
using Edge = JumpGraph::Edge;
using Distances = JumpGraph::Distances;

// Baseline x86-64 has no vector instructions for the loops of these two functions. There is always one block or more.
GRIDWRIGHT_WIDE_VECTORS std::int32_t largestDifference(std::span<const Distances> a, const Distances* b) {
    Distances largest; // Starting from zeros would make the processor wait for that store.
    GRIDWRIGHT_UNROLL(1)
    for (std::size_t i = 0; i < largest.from.size(); ++i)
        largest.from[i] = std::abs(a[0].from[i] - b[0].from[i]);
    // The constant bound lets the compiler unroll this loop.
    for (std::size_t block = 1; block < JumpGraph::maxDistanceBlocks && block < a.size(); ++block) {
        GRIDWRIGHT_UNROLL(1)
        for (std::size_t i = 0; i < largest.from.size(); ++i)
            largest.from[i] = std::max(largest.from[i], std::abs(a[block].from[i] - b[block].from[i]));
    }
    std::int32_t result = 0;
    GRIDWRIGHT_UNROLL(1)
    for (const std::int32_t difference : largest.from)
        result = std::max(result, difference);
    return result;
}

/// Lowers each of `lowest` to the distance by way of a node that is `extra` away.
GRIDWRIGHT_WIDE_VECTORS void lowerTo(Distances* GRIDWRIGHT_RESTRICT lowest, std::span<const Distances> node,
                                     std::int32_t extra) {
    for (std::size_t block = 0; block < node.size(); ++block) {
        auto& low = lowest[block].from;
        GRIDWRIGHT_UNROLL(1)
        for (std::size_t i = 0; i < low.size(); ++i)
            low[i] = std::min(node[block].from[i], low[i] - extra) + extra; // In this order nothing overflows.
    }
}

class JpsLandmarks {
public:
    JpsLandmarks(const SearchMap& map, std::shared_ptr<const JumpGraph> graph)
        : map_(map), graph_(std::move(graph)), start_(graph_->nodeCount()), offGraphGoal_(start_ + 1),
          frontier_(offGraphGoal_ + 1, BucketList(straightLength / 4)), exitLengths_(offGraphGoal_ + 1, noExit),
          diagonal_(map.openDiagonal()) {}

    SearchRanking ranking() const {
        return frontier_.withQueueOrder(
            {.meaning =
                 "g, the cost from the start, plus h, the highest of the landmarks' and the open estimate to the goal",
             .unit = lengthUnit(map_)});
    }

    template <typename Observer>
    void begin(Cell start, Cell goal, Observer observer) {
        startCell_ = start;
        goalCell_ = goal;
        goal_ = offGraphGoal_;
        const Distance h = openDistance(goal - start, diagonal_);
        frontier_.reset(h, goal_);
        frontier_.open(start_, start_, 0, h);
        observer.open({start, start, 0, h}, false);
    }

    std::optional<Node> takeBest() { return frontier_.takeBest(); }
    Cell cellOf(Node node) const {
        return node < start_ ? graph_->cellOf(node) : node == start_ ? startCell_ : goalCell_;
    }
    bool isGoal(Node node) const { return node == goal_; }

    template <typename Observer>
    void expand(Node node, Observer observer) {
        if (node == start_) [[unlikely]]
            return enterGraph(observer);
        const Distance g = frontier_.g(node);
        graph_->forEachEdge(node, frontier_.arrival(node), [&](Edge edge) { follow(node, g, edge, observer); });
        if (exitLengths_[node] != noExit) reachGoal(node, g + exitLengths_[node], observer);
    }

    void readPathBack(std::vector<Cell>& waypoints) const {
        const JumpRules& rules = graph_->rules();
        const Node last = goal_ == offGraphGoal_ ? frontier_.parent(goal_) : goal_;
        waypoints.push_back(goalCell_);
        for (const Cell cell : {exitBend(last), cellOf(last)})
            if (cell != waypoints.back()) waypoints.push_back(cell);
        frontier_.forEachAncestor(last,
                                  [&](Node node) { rules.appendJumpBack(waypoints, cellOf(node), waypoints.back()); });
    }

private:
    static constexpr std::int32_t noExit = -1;

    /// A jump to a goal that is off the graph is found from the goal's side, so its sweep is at that end.
    Cell exitBend(Node from) const { return graph_->rules().bend(goalCell_, cellOf(from)); }

    template <typename Observer>
    void enterGraph(Observer observer) {
        if (const Cell bend = exitBend(start_); isClear(goalCell_, bend) && isClear(bend, startCell_))
            return reachGoal(start_, openDistance(goalCell_ - startCell_, diagonal_), observer);

        findExits();
        if (exits_.empty()) return;
        // If the goal is a node of the graph, that node becomes the goal. Otherwise its cell would have two parents.
        if (exitLengths_[exits_.front()] == 0) {
            goal_ = exits_.front();
            frontier_.setGoal(goal_);
        }
        const std::int32_t component = graph_->componentOf(exits_.front());
        graph_->forEachEntry(map_, map_.indexOf(startCell_), [&](Edge entry) {
            if (graph_->componentOf(entry.target) != component) return;
            if (entry.length != 0) return follow(start_, 0, entry, observer);
            // The start is a node itself, from which every way is open.
            frontier_.exclude(entry.target);
            graph_->forEachEdgeIn(entry.target, allMoves, [&](Edge edge) { follow(start_, 0, edge, observer); });
            if (exitLengths_[entry.target] != noExit) reachGoal(start_, exitLengths_[entry.target], observer);
        });
    }

    /// Marks the nodes that are one jump from the goal, and takes the goal's landmark distances from theirs.
    void findExits() {
        for (const Node exit : exits_)
            exitLengths_[exit] = noExit;
        exits_.clear();
        for (Distances& block : goalDistances_)
            block.from.fill(INT32_MAX);
        graph_->forEachEntry(map_, map_.indexOf(goalCell_), [&](Edge edge) {
            exits_.push_back(edge.target);
            exitLengths_[edge.target] = edge.length;
            lowerTo(goalDistances_.data(), graph_->distances(edge.target), edge.length);
        });
    }

    bool isClear(Cell from, Cell to) const {
        if (from == to) return true;
        const int direction = directionOf(to - from);
        const Index end = map_.indexOf(to);
        Index cell = map_.indexOf(from);
        while (cell != end && (map_.moves(cell) & bit(direction)) != 0)
            cell += map_.offset(direction);
        return cell == end;
    }

    template <typename Observer>
    void follow(Node parent, Distance parentG, Edge edge, Observer observer) {
        const Distance g = parentG + edge.length;
        if constexpr (Observer::watching)
            report(parent, edge.target, graph_->rules().bend(cellOf(parent), cellOf(edge.target)), observer);
        if (!frontier_.improves(edge.target, g)) return;
        const Cell cell = graph_->cellOf(edge.target);
        const Distance h = std::max(openDistance(goalCell_ - cell, diagonal_),
                                    largestDifference(graph_->distances(edge.target), goalDistances_.data()));
        if constexpr (Observer::watching) {
            const Cell from = cellOf(parent);
            observer.open({.cell = cell, .parent = from, .g = g, .h = h, .bend = graph_->rules().bend(from, cell)},
                          frontier_.isOpen(edge.target));
        }
        frontier_.open(edge.target, parent, g, g + h, edge.arrival);
    }

    template <typename Observer>
    void reachGoal(Node parent, Distance g, Observer observer) {
        if constexpr (Observer::watching) report(parent, goal_, exitBend(parent), observer);
        if (!frontier_.improves(goal_, g)) return;
        if constexpr (Observer::watching)
            observer.open({.cell = goalCell_, .parent = cellOf(parent), .g = g, .h = 0, .bend = exitBend(parent)},
                          frontier_.isOpen(goal_));
        frontier_.open(goal_, parent, g, g);
    }

    void report(Node from, Node to, Cell bend, Recorder recorder) const {
        using enum Trace::Scan::End;
        recorder.scan({.from = cellOf(from), .to = cellOf(to), .end = to == goal_ ? Goal : JumpPoint, .bend = bend});
    }

    const SearchMap& map_;
    std::shared_ptr<const JumpGraph> graph_;
    Node start_; ///< Two more nodes, which stand for the query's ends.
    Node offGraphGoal_;
    Node goal_ = offGraphGoal_;
    Frontier<BucketList> frontier_;
    std::vector<std::int32_t> exitLengths_;
    std::vector<Node> exits_;
    std::array<Distances, JumpGraph::maxDistanceBlocks> goalDistances_{};
    int diagonal_;
    Cell startCell_;
    Cell goalCell_;
};

} // namespace

std::unique_ptr<Engine> makeJpsLandmarks(const EngineSetup& setup) {
    auto graph = setup.map.jumpGraph.get(setup.map, setup.progress);
    return graph ? makeBestFirst<JpsLandmarks>(setup.map, std::move(graph)) : nullptr;
}

} // namespace gridwright
