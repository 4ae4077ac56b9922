#include <gridwright/search/engines/jump_graph.h>

#include <gridwright/search/engines/frontier.h>

namespace gridwright {

using Index = SearchMap::Index;

std::shared_ptr<const JumpGraph> JumpGraph::of(const SearchMap& map, Progress& progress) {
    return map.jumpGraph.get([&] {
        auto graph = std::make_shared<const JumpGraph>(map, progress);
        return progress.cancelled() ? nullptr : graph;
    });
}

JumpGraph::JumpGraph(const SearchMap& map, Progress& progress) : rules_(map.rules().diagonal) {
    for (const auto stage : {&JumpGraph::findNodes, &JumpGraph::fillJumps, &JumpGraph::findEdges})
        if (!progress.cancelled()) (this->*stage)(map);
    if (!progress.cancelled()) placeLandmarks(map, progress);
}

std::size_t JumpGraph::bytes() const {
    const auto size = [](const auto& items) { return items.capacity() * sizeof(items[0]); };
    return size(nodes_) + size(jumps_) + size(points_) + size(firstEdges_) + size(edges_) + size(components_) +
           size(distances_);
}

void JumpGraph::findNodes(const SearchMap& map) {
    nodes_.assign(map.padded().area(), noNode);
    for (Index cell = 0; cell < std::ssize(nodes_); ++cell) {
        if (!rules_.isJumpPoint(map, cell)) continue;
        nodes_[cell] = nodeCount();
        const Cell at = map.cellOf(cell);
        points_.push_back({static_cast<std::int16_t>(at.x), static_cast<std::int16_t>(at.y)});
    }
    points_.shrink_to_fit();
}

void JumpGraph::fillJumps(const SearchMap& map) {
    jumps_.resize(nodes_.size());
    // A cell's entry follows from its neighbour's, so each pass runs against its directions. Sweeps need the scans.
    const auto cells = static_cast<Index>(nodes_.size());
    constexpr Moves backwards = bit(NorthWest) | bit(North) | bit(NorthEast) | bit(West);
    for (const bool sweeping : {false, true})
        for (const bool rising : {true, false}) {
            const Moves ways = (sweeping ? rules_.sweeps() : ~rules_.sweeps()) & (rising ? backwards : ~backwards);
            for (Index i = 0; i < cells; ++i) {
                const Index cell = rising ? i : cells - 1 - i;
                for (Moves legal = map.moves(cell) & ways; legal != 0;) {
                    const int direction = takeFirst(legal);
                    const Index next = cell + map.offset(direction);
                    const Jumps& beyond = jumps_[next];
                    const auto [first, second] = rules_.branches(direction);
                    const bool stop = either(nodes_[next] != noNode, sweeping && (beyond[first] | beyond[second]) != 0);
                    jumps_[cell][direction] = stop ? 1 : beyond[direction] + (beyond[direction] != 0);
                }
            }
        }
}

void JumpGraph::findEdges(const SearchMap& map) {
    firstEdges_.reserve(points_.size() * 8 + 1);
    for (Node node = 0; node < nodeCount(); ++node) {
        const Index cell = map.indexOf(cellOf(node));
        Moves useful = 0;
        for (int direction = 0; direction < 8; ++direction) {
            firstEdges_.push_back(static_cast<std::uint32_t>(edges_.size()));
            jump(map, cell, direction, [&](Edge edge) { edges_.push_back(edge); });
            useful |= Moves{edges_.size() != firstEdges_.back()} << direction;
        }
        for (int arrival = 0; arrival < 8; ++arrival)
            points_[node].onward[arrival] = rules_.onward(map, cell, arrival) & useful;
    }
    firstEdges_.push_back(static_cast<std::uint32_t>(edges_.size()));
    edges_.shrink_to_fit();
}

/// Returns a node of each component.
std::vector<JumpGraph::Node> JumpGraph::labelComponents() {
    components_.assign(points_.size(), -1);
    std::vector<Node> firsts;
    std::vector<Node> pending;
    for (Node first = 0; first < nodeCount(); ++first) {
        if (components_[first] >= 0) continue;
        const auto label = [&](Edge edge) {
            if (components_[edge.target] >= 0) return;
            components_[edge.target] = static_cast<std::int32_t>(firsts.size());
            pending.push_back(edge.target);
        };
        for (label({first}); !pending.empty();) {
            const Node node = pending.back();
            pending.pop_back();
            std::for_each(edges_.data() + firstEdges_[node * std::size_t{8}],
                          edges_.data() + firstEdges_[node * std::size_t{8} + 8], label);
        }
        firsts.push_back(first);
    }
    return firsts;
}

/// Each landmark is the node farthest from those before it. Every component has its own, in the same slots.
void JumpGraph::placeLandmarks(const SearchMap& map, Progress& progress) {
    std::vector<Node> landmarks = labelComponents();
    // Each block costs eight searches of the whole graph, so denser graphs get fewer.
    blocks_ = std::clamp<std::size_t>(map.padded().area() / (4 * points_.size() + 1), 1, maxDistanceBlocks);
    distances_.resize(points_.size() * blocks_);
    std::vector<Distance> nearest(points_.size(), INT64_MAX);
    Frontier frontier(points_.size() + 1, BucketList(straightLength));

    const int slots = static_cast<int>(blocks_) * 8;
    for (int slot = 0; slot < slots && progress.report(slot, slots); ++slot) {
        frontier.reset(0);
        for (const Node landmark : landmarks)
            frontier.open(landmark, landmark, 0, 0);
        while (const auto node = frontier.takeBest()) {
            const Distance g = frontier.g(*node);
            forEachEdgeIn(*node, g == 0 ? allMoves : points_[*node].onward[frontier.arrival(*node)], [&](Edge edge) {
                if (frontier.improves(edge.target, g + edge.length))
                    frontier.open(edge.target, *node, g + edge.length, g + edge.length, edge.arrival);
            });
        }
        for (Node node = 0; node < nodeCount(); ++node) {
            distances_[node * blocks_ + slot / 8].from[slot % 8] =
                static_cast<std::int32_t>(std::min<Distance>(frontier.g(node), INT32_MAX));
            nearest[node] = std::min(nearest[node], frontier.g(node));
        }
        for (Node node = 0; node < nodeCount(); ++node)
            if (Node& farthest = landmarks[components_[node]]; nearest[node] > nearest[farthest]) farthest = node;
    }
}

} // namespace gridwright
