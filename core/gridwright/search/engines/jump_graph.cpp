#include <gridwright/search/engines/jump_graph.h>

#include <gridwright/search/engines/frontier.h>

namespace gridwright {
namespace {

using Index = SearchMap::Index;

/// Following one node's edges takes about as long as this many visits to a cell.
constexpr int nodeWork = 16;

} // namespace

/// The arrays are reserved first and filled slice by slice, since even zeroing a large one would delay a query.
SlicedTask JumpGraph::build(const SearchMap& map) {
    static constexpr std::array stages{&JumpGraph::findNodes, &JumpGraph::fillJumps, &JumpGraph::findEdges,
                                       &JumpGraph::labelComponents, &JumpGraph::placeLandmarks};
    for (const auto stage : stages)
        for (SlicedTask work = (this->*stage)(map); !work.advance();)
            co_yield {SlicedTask::sliceSize, work.fraction()};
}

std::size_t JumpGraph::bytes() const {
    const auto size = [](const auto& items) { return items.capacity() * sizeof(items[0]); };
    return size(nodes_) + size(jumps_) + size(points_) + size(firstEdges_) + size(edges_) + size(components_) +
           size(landmarks_) + size(distances_);
}

SlicedTask JumpGraph::findNodes(const SearchMap& map) {
    const Size padded = map.padded();
    nodes_.reserve(padded.area());
    jumps_.reserve(padded.area());
    for (int row = 0; row < padded.height; ++row) {
        addCells(map, padded.width);
        co_yield {std::int64_t{2} * padded.width};
    }
    points_.shrink_to_fit();
}

void JumpGraph::addCells(const SearchMap& map, int count) {
    const auto first = static_cast<Index>(nodes_.size());
    nodes_.resize(first + count, noNode);
    jumps_.resize(first + count);
    for (Index cell = first; cell < first + count; ++cell) {
        if (!rules_.isJumpPoint(map, cell)) continue;
        nodes_[cell] = nodeCount();
        const Cell at = map.cellOf(cell);
        points_.push_back({static_cast<std::int16_t>(at.x), static_cast<std::int16_t>(at.y)});
    }
}

/// A cell's entry follows from its neighbour's, so each pass runs against its directions. Sweeps need the scans.
SlicedTask JumpGraph::fillJumps(const SearchMap& map) {
    const Size padded = map.padded();
    for (int pass = 0; pass < 4; ++pass)
        for (int i = 0; i < padded.height; ++i) {
            const bool rising = pass % 2 == 0;
            fillJumpsOfRow(map, rising ? i : padded.height - 1 - i, pass >= 2, rising);
            co_yield {padded.width};
        }
}

void JumpGraph::fillJumpsOfRow(const SearchMap& map, int row, bool sweeping, bool rising) {
    constexpr Moves backwards = bit(NorthWest) | bit(North) | bit(NorthEast) | bit(West);
    const Moves ways = (sweeping ? rules_.sweeps() : ~rules_.sweeps()) & (rising ? backwards : ~backwards);
    const int width = map.padded().width;
    for (int i = 0; i < width; ++i) {
        const Index cell = row * width + (rising ? i : width - 1 - i);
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

SlicedTask JumpGraph::findEdges(const SearchMap& map) {
    // Each block of distances costs eight searches of the whole graph, so denser graphs get fewer.
    blocks_ = std::clamp<std::size_t>(map.padded().area() / (4 * points_.size() + 1), 1, maxDistanceBlocks);
    distances_.reserve(points_.size() * blocks_);
    firstEdges_.reserve(points_.size() * 8 + 1);
    for (Node node = 0; node < nodeCount(); ++node) {
        addEdges(map, node);
        distances_.resize(distances_.size() + blocks_);
        co_yield {std::int64_t{4} * nodeWork};
    }
    firstEdges_.push_back(static_cast<std::uint32_t>(edges_.size()));
    edges_.shrink_to_fit();
}

void JumpGraph::addEdges(const SearchMap& map, Node node) {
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

/// The first node of each component becomes its first landmark.
SlicedTask JumpGraph::labelComponents(const SearchMap& /*map*/) {
    components_.assign(points_.size(), -1);
    std::vector<Node> pending;
    const auto label = [&](Edge edge) {
        if (components_[edge.target] >= 0) return;
        components_[edge.target] = static_cast<std::int32_t>(landmarks_.size());
        pending.push_back(edge.target);
    };
    for (Node first = 0; first < nodeCount(); ++first) {
        if (components_[first] >= 0) continue;
        for (label({first}); !pending.empty();) {
            const Node node = pending.back();
            pending.pop_back();
            std::for_each(edges_.data() + firstEdges_[node * std::size_t{8}],
                          edges_.data() + firstEdges_[node * std::size_t{8} + 8], label);
            co_yield {nodeWork};
        }
        landmarks_.push_back(first);
    }
}

/// Each landmark is the node farthest from those before it. Every component has its own, in the same slots.
SlicedTask JumpGraph::placeLandmarks(const SearchMap& /*map*/) {
    std::vector<Distance> nearest(points_.size(), INT64_MAX);
    Frontier frontier(points_.size() + 1, BucketList(straightLength));

    // Each of these does a batch of nodes. Outside the coroutine's own body, their variables can stay in registers.
    constexpr int batch = 256;
    const auto search = [&] {
        for (int i = 0; i < batch; ++i) {
            const auto node = frontier.takeBest();
            if (!node) return false;
            const Distance g = frontier.g(*node);
            forEachEdgeIn(*node, g == 0 ? allMoves : points_[*node].onward[frontier.arrival(*node)], [&](Edge edge) {
                if (frontier.improves(edge.target, g + edge.length))
                    frontier.open(edge.target, *node, g + edge.length, g + edge.length, edge.arrival);
            });
        }
        return true;
    };
    const auto record = [&](int slot, Node first) {
        for (Node node = first; node < std::min(first + batch, nodeCount()); ++node) {
            distances_[node * blocks_ + slot / 8].from[slot % 8] =
                static_cast<std::int32_t>(std::min<Distance>(frontier.g(node), INT32_MAX));
            nearest[node] = std::min(nearest[node], frontier.g(node));
            if (Node& farthest = landmarks_[components_[node]]; nearest[node] > nearest[farthest]) farthest = node;
        }
    };

    const int slots = static_cast<int>(blocks_) * 8;
    for (int slot = 0; slot < slots; ++slot) {
        const float fraction = static_cast<float>(slot) / static_cast<float>(slots);
        frontier.reset(0);
        for (const Node landmark : landmarks_) {
            frontier.open(landmark, landmark, 0, 0);
            nearest[landmark] = 0;
        }
        while (search())
            co_yield {std::int64_t{batch} * nodeWork, fraction};
        for (Node first = 0; first < nodeCount(); first += batch) {
            record(slot, first);
            co_yield {batch, fraction};
        }
    }
}

} // namespace gridwright
