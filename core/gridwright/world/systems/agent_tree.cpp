#include <gridwright/world/systems/agent_tree.h>

namespace gridwright {

AgentTree::AgentTree(const WorldState& state, const SearchMap& walls) {
    constexpr std::size_t teams = maxTeam + 1;
    const Agents& agents = state.agents;
    std::vector<std::uint32_t> numbers(state.plan->world->types.size() * teams); // Each kind's position, plus 1.
    items_.reserve(agents.living);
    agents.forEach([&](AgentSlot slot) {
        const Body& body = agents.bodies[slot];
        if (!body.detectable) return;
        std::uint32_t& number = numbers[body.type * teams + body.team];
        if (number == 0) {
            kinds_.push_back(body);
            sizes_.push_back(static_cast<float>(traitsOf(state, slot).size));
            number = static_cast<std::uint32_t>(kinds_.size());
        }
        items_.push_back({agents.positions[slot], cellUnder(walls, agents.positions[slot]), slot, number - 1});
    });
    addNode(0, static_cast<std::uint32_t>(items_.size()));
}

void AgentTree::addNode(std::uint32_t first, std::uint32_t end) {
    Node node{.first = first, .end = end, .low = {INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY}};
    Cell least{maxMapSide, maxMapSide};
    Cell most;
    for (const Item& item : itemsOf(node)) {
        node.low = {std::min(node.low.x, item.position.x), std::min(node.low.y, item.position.y)};
        node.high = {std::max(node.high.x, item.position.x), std::max(node.high.y, item.position.y)};
        least = {std::min(least.x, item.cell.x), std::min(least.y, item.cell.y)};
        most = {std::max(most.x, item.cell.x), std::max(most.y, item.cell.y)};
        node.lowestSlot = std::min(node.lowestSlot, item.slot);
        node.widest = std::max(node.widest, sizes_[item.kind]);
        node.kinds |= bitOf(item.kind);
    }
    node.cells = Rect::spanning(least, most);
    nodes_.push_back(node);
}

std::uint32_t AgentTree::split(std::uint32_t index) {
    const Node node = nodes_[index];
    if (node.children != 0) return node.children;
    const std::span items(items_.data() + node.first, node.end - node.first);
    auto middle = items.begin() + std::ssize(items) / 2;
    if (node.cells.size().area() > 1) {
        const int Cell::*axis = node.cells.width >= node.cells.height ? &Cell::x : &Cell::y;
        const Cell centre = node.cells.origin() + Cell{node.cells.width / 2, node.cells.height / 2};
        middle = std::partition(items.begin(), items.end(),
                                [&](const Item& item) { return item.cell.*axis < centre.*axis; });
    } else {
        const Point extent = node.high - node.low;
        const float Point::*axis = extent.x >= extent.y ? &Point::x : &Point::y;
        std::ranges::nth_element(items, middle, {},
                                 [&](const Item& item) { return std::pair(item.position.*axis, item.slot); });
    }
    const std::uint32_t between = node.first + static_cast<std::uint32_t>(middle - items.begin());
    const auto children = nodes_[index].children = static_cast<std::uint32_t>(nodes_.size());
    addNode(node.first, between);
    addNode(between, node.end);
    return children;
}

} // namespace gridwright
