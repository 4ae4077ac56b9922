// What jps-landmarks prepares: jump tables, the graph of jump points that they give, and landmark distances.
//
// A node is any cell that is a jump point in some direction, and every jump stops at every node. So the jumps from a
// goal end at nodes that a search from the start also reaches at their true cost, and distances are needed only there.
#pragma once

#include <gridwright/search/engines/jump_rules.h>

#include <span>

namespace gridwright {

class JumpGraph {
public:
    using Node = std::int32_t;
    static constexpr Node noNode = -1;

    struct Edge {
        Node target;
        std::uint32_t length : 29;
        std::uint32_t arrival : 3;
    };

    /// Distances from eight landmarks. Capping them keeps the estimate consistent on the longest paths.
    struct alignas(32) Distances {
        std::array<std::int32_t, 8> from;
    };
    static constexpr int maxDistanceBlocks = 4;

    /// An upper bound on the memory that the graph and a search on it take for each cell of the map.
    static constexpr std::int64_t bytesPerCell = 100;

    /// It is empty until it is built. `SearchMap::jumpGraph` builds and shares one.
    explicit JumpGraph(const SearchMap& map) : rules_(map.rules().diagonal) {}
    SlicedTask build(const SearchMap& map);

    const JumpRules& rules() const { return rules_; }
    int nodeCount() const { return static_cast<int>(points_.size()); }
    std::size_t bytes() const;

    Cell cellOf(Node node) const { return {points_[node].x, points_[node].y}; }
    std::int32_t componentOf(Node node) const { return components_[node]; }

    std::span<const Distances> distances(Node node) const {
        return {&distances_[static_cast<std::size_t>(node) * blocks_], blocks_};
    }

    /// Calls `visit(edge)` for the jumps that a search makes after it arrives at a node.
    template <typename Visit>
    void forEachEdge(Node node, int arrival, Visit visit) const {
        forEachEdgeIn(node, points_[node].onward[arrival], visit);
    }

    /// Calls `visit(edge)` for each node that is one jump from a free cell, or for the cell alone if it is a node.
    template <typename Visit>
    void forEachEntry(const SearchMap& map, SearchMap::Index cell, Visit visit) const {
        if (nodes_[cell] != noNode) return visit(Edge{nodes_[cell], 0, 0});
        for (Moves ways = map.moves(cell); ways != 0;)
            jump(map, cell, takeFirst(ways), visit);
    }

    template <typename Visit>
    void forEachEdgeIn(Node node, Moves ways, Visit visit) const {
        const std::uint32_t* firstEdges = &firstEdges_[static_cast<std::size_t>(node) * 8];
        while (ways != 0) {
            const int direction = takeFirst(ways);
            for (std::uint32_t edge = firstEdges[direction]; edge != firstEdges[direction + 1]; ++edge)
                visit(edges_[edge]);
        }
    }

private:
    struct Point {
        std::int16_t x;
        std::int16_t y;
        std::array<std::uint8_t, 8> onward; ///< By arrival, and only the ways that have edges.
    };

    /// By direction, the steps to the next node, or for a sweep to the next cell whose branches find one. 0 if none.
    using Jumps = std::array<std::uint16_t, 8>;

    template <typename Visit>
    void jump(const SearchMap& map, SearchMap::Index cell, int direction, Visit visit) const {
        std::uint32_t length = 0;
        while (const int cells = jumps_[cell][direction]) {
            cell += cells * map.offset(direction);
            length += cells * stepLength(direction);
            if (nodes_[cell] != noNode) return visit(Edge{nodes_[cell], length, static_cast<std::uint32_t>(direction)});
            for (const std::uint8_t branch : rules_.branches(direction))
                if (const int along = jumps_[cell][branch])
                    visit(Edge{nodes_[cell + along * map.offset(branch)], length + along * straightLength, branch});
        }
    }

    SlicedTask findNodes(const SearchMap& map);
    SlicedTask fillJumps(const SearchMap& map);
    SlicedTask findEdges(const SearchMap& map);
    SlicedTask labelComponents(const SearchMap& map);
    SlicedTask placeLandmarks(const SearchMap& map);
    void addCells(const SearchMap& map, int count);
    void fillJumpsOfRow(const SearchMap& map, int row, bool sweeping, bool rising);
    void addEdges(const SearchMap& map, Node node);

    JumpRules rules_;
    std::vector<Node> nodes_;
    std::vector<Jumps> jumps_;
    std::vector<Point> points_;
    std::vector<std::uint32_t> firstEdges_; ///< By node and direction.
    std::vector<Edge> edges_;
    std::vector<std::int32_t> components_;
    std::vector<Node> landmarks_; ///< The latest of each component.
    std::size_t blocks_ = 1;
    std::vector<Distances> distances_;
};

} // namespace gridwright
