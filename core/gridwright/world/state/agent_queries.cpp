#include <gridwright/world/state/agent_queries.h>

#include <gridwright/base/text.h>

namespace gridwright {
namespace {

/// In the order in which they were put on. They count only while the agent has its stats component.
template <typename Visit>
void forEachModifier(const WorldState& state, AgentSlot slot, Visit visit) {
    if (!state.agents.bodies[slot].components.has(Component::Stats)) return;
    for (const Id<Modifier> id : state.agents.extrasOf(slot).modifiers)
        if (const Modifier* modifier = findById(state.world().modifiers, id)) visit(*modifier);
}

} // namespace

const Traits& traitsOf(const WorldState& state, AgentSlot slot) {
    return state.plan->world->types[state.agents.bodies[slot].type];
}

std::string labelOf(const WorldState& state, AgentSlot slot) {
    const Origin& origin = state.agents.origins[slot];
    const Placement* placement = state.plan->world->findPlacement(origin.placement);
    return placement && placement->count == 1 ? placement->name
                                              : concat(traitsOf(state, slot).name, ' ', origin.number);
}

int footprintOfSize(double size) {
    return std::max(1, static_cast<int>(std::round(size)));
}

int footprintOf(const Traits& type) {
    return footprintOfSize(type.size);
}

Point anchorOf(const WorldState& state, AgentSlot slot) {
    return state.agents.positions[slot] - middleOffset(state.shape(), state.agents.bodies[slot].footprint);
}

std::vector<Cell> waypointsOf(const Agents& agents, AgentSlot slot) {
    const AgentExtras& own = agents.extrasOf(slot);
    return {own.route.begin(), own.route.end() - std::max(own.line.steps - 1, 0)};
}

Colour colourOf(const WorldState& state, AgentSlot slot) {
    const int team = state.agents.bodies[slot].team;
    return team == 0 ? traitsOf(state, slot).colour : teamColours[team - 1];
}

std::optional<ChartRef> chartOf(const WorldState& state, AgentSlot slot) {
    const auto* chart = std::get_if<Id<Chart>>(&state.agents.brains[slot].running);
    return chart ? std::optional(ChartRef{*chart, state.agents.bodies[slot].id}) : std::nullopt;
}

std::optional<double> baseStatOf(const WorldState& state, AgentSlot slot, std::string_view name) {
    for (const Stats* stats : {&state.agents.extrasOf(slot).stats, &traitsOf(state, slot).stats})
        if (const auto found = stats->find(name); found != stats->end()) return found->second;
    return name == healthStat ? statOf(state, slot, maxHealthStat) : std::nullopt;
}

std::optional<double> statOf(const WorldState& state, AgentSlot slot, std::string_view name) {
    std::optional<double> value = baseStatOf(state, slot, name);
    forEachModifier(state, slot, [&](const Modifier& modifier) {
        if (const auto effect = modifier.effects.find(name); effect != modifier.effects.end())
            value = value.value_or(0) * effect->second.factor + effect->second.add;
    });
    return name == healthStat ? std::min(value, statOf(state, slot, maxHealthStat)) : value;
}

std::set<std::string> statNamesOf(const WorldState& state, AgentSlot slot) {
    if (!state.agents.bodies[slot].components.has(Component::Stats)) return {};
    std::set<std::string> names{std::string(healthStat)};
    const auto addKeys = [&names](const auto& map) {
        for (const auto& [name, value] : map)
            names.insert(name);
    };
    addKeys(traitsOf(state, slot).stats);
    addKeys(state.agents.extrasOf(slot).stats);
    forEachModifier(state, slot, [&](const Modifier& modifier) { addKeys(modifier.effects); });
    return names;
}

std::string descriptionOf(const WorldState& state, AgentSlot slot) {
    std::string text = traitsOf(state, slot).description;
    forEachModifier(state, slot, [&](const Modifier& modifier) {
        text += ", " + (modifier.description.empty() ? "with " + modifier.name : modifier.description);
    });
    return text;
}

std::string describeOrder(const WorldState& state, const Order& order) {
    switch (order.kind) {
    case OrderKind::None: return "halt";
    case OrderKind::MoveTo: return (order.nearest ? "move towards " : "move to ") + toString(order.cell);
    case OrderKind::Follow: {
        const auto target = state.agents.find(order.target);
        return "follow " + (target ? labelOf(state, *target) : "one that is gone");
    }
    case OrderKind::Wander: return order.amount > 0 ? concat("wander within ", order.amount) : "wander";
    case OrderKind::Step: return "step " + (order.cell == Cell{} ? "ahead" : toString(order.cell));
    case OrderKind::Wait: return concat("wait ", std::round(order.amount * 100) / 100, " s");
    case OrderKind::Prompt: return "prompt: " + order.text;
    }
    return {};
}

} // namespace gridwright
