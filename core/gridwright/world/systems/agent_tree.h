// A k-d tree of the agents, for finding the nearest few in a crowd that is too dense for a uniform grid.
#pragma once

#include <gridwright/world/systems/world_systems.h>

namespace gridwright {

/// A node is split only when a search first opens it, so one clump in a large world costs little. Nodes are split
/// between cells for as long as they can be, so that one line of sight decides for all the agents on a cell.
class AgentTree {
public:
    struct Item {
        Point position;
        Cell cell;
        AgentSlot slot = 0;
        std::uint32_t kind = 0; ///< A position in `kinds`.
    };

    struct Node {
        std::uint32_t first = 0;
        std::uint32_t end = 0;
        std::uint32_t children = 0; ///< The first of two, or 0 until it is split.
        // What bounds its agents.
        Point low;
        Point high;
        Rect cells;
        AgentSlot lowestSlot = UINT32_MAX;
        float widest = 0;
        std::uint64_t kinds = 0; ///< The sum of their `bitOf`.

        bool isLeaf() const { return end - first <= 16; }
    };

    /// Holds the agents that are alive and detectable.
    AgentTree(const WorldState& state, const SearchMap& walls);

    /// The root is node 0.
    const Node& node(std::uint32_t index) const { return nodes_[index]; }
    /// Gives the first child of a node that is no leaf. It may move all the nodes.
    std::uint32_t split(std::uint32_t index);
    std::span<const Item> itemsOf(const Node& node) const {
        return {items_.data() + node.first, node.end - node.first};
    }

    /// One body for each pair of a type and a team that is there.
    std::span<const Body> kinds() const { return kinds_; }
    static std::uint64_t bitOf(std::size_t kind) { return std::uint64_t{1} << kind % 64; }

private:
    void addNode(std::uint32_t first, std::uint32_t end);

    std::vector<Item> items_;
    std::vector<Node> nodes_;
    std::vector<Body> kinds_;
    std::vector<float> sizes_; ///< Of each kind.
};

} // namespace gridwright
