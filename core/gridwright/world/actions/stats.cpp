// An agent's stats, the modifiers that wrap them, and the chain of abilities that its energy pays for.
#include <gridwright/world/actions/agent_handle.h>

namespace gridwright {
namespace {

std::optional<double> baseStat(const WorldState& state, AgentSlot slot, std::string_view name) {
    for (const Stats* stats : {&state.agents.extrasOf(slot).stats, &traitsOf(state, slot).stats})
        if (const auto found = stats->find(name); found != stats->end()) return found->second;
    return name == healthStat ? statOf(state, slot, maxHealthStat) : std::nullopt;
}

/// In the order in which they were put on. They count only while the agent has its stats component.
template <typename Visit>
void forEachModifier(const WorldState& state, AgentSlot slot, Visit visit) {
    if (!state.agents.bodies[slot].components.has(Component::Stats)) return;
    for (const Id<Modifier> id : state.agents.extrasOf(slot).modifiers)
        if (const Modifier* modifier = findById(state.world().modifiers, id)) visit(*modifier);
}

} // namespace

std::optional<double> statOf(const WorldState& state, AgentSlot slot, std::string_view name) {
    std::optional<double> value = baseStat(state, slot, name);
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

void AgentHandle::setStat(std::string_view name, double value, std::string_view cause) {
    if (!body().alive || !body().components.has(Component::Stats)) return;
    if (name == healthStat) value = std::min(value, *statOf(state_, slot_, maxHealthStat));
    extras().stats[std::string(name)] = value;
    // Others, such as hunger, may change in every tick, and would drown the history.
    if (name == healthStat || name == speedStat)
        note(AgentEntryKind::Stat, cause, [&] { return concat(name, " = ", static_cast<float>(value)); });
    if (name == speedStat) refresh();
    if (name == healthStat && statOf(state_, slot_, healthStat) <= 0) kill("its health ran out");
}

void AgentHandle::changeStat(std::string_view name, double by, std::string_view cause) {
    double base = baseStat(state_, slot_, name).value_or(0);
    if (name == healthStat) base = std::min(base, *statOf(state_, slot_, maxHealthStat));
    setStat(name, base + by, cause);
}

void AgentHandle::hurt(double amount, std::string_view cause) {
    if (!body().components.has(Component::Stats)) return;
    changeStat(healthStat, -amount, cause);
    tell("hurt", script::Value::number(amount), cause);
}

Result<bool> AgentHandle::setModifier(Id<Modifier> id, bool worn) {
    const Modifier* modifier = findById(state_.world().modifiers, id);
    if (!modifier) return Error{"there is no such modifier"};
    std::vector<Id<Modifier>>& stack = extras().modifiers;
    const auto last = std::find(stack.rbegin(), stack.rend(), id);
    if (!worn && last == stack.rend()) return false;
    if (worn && stack.size() >= maxModifiersWorn)
        return Error{concat("an agent wears at most ", maxModifiersWorn, " modifiers")};
    if (worn)
        stack.push_back(id);
    else
        stack.erase(std::next(last).base());
    note(AgentEntryKind::Stat, {}, [&] { return concat(worn ? "put on " : "took off ", modifier->name); });
    refresh();
    return true;
}

const Ability* AgentHandle::use(std::string_view request, script::Value target) {
    if (!body().alive || !body().components.has(Component::Abilities)) return nullptr;
    const PlannedWorld& plan = *state_.plan->world;
    const double energy = body().components.has(Component::Stats) ? statOf(state_, slot_, energyStat).value_or(0) : 0;
    for (const Id<Ability> link : traits().abilities) {
        const std::size_t position = positionOf(plan.world.abilities, link);
        const Ability& ability = plan.world.abilities[position];
        if (!ability.request.empty() && ability.request != request) continue;
        const bool affords = ability.cost <= std::max(energy, 0.0);
        note(AgentEntryKind::Ability, {}, [&] {
            return concat(ability.name, affords ? " handles " : " passes on ", request, ": it costs ", ability.cost,
                          " of ", static_cast<float>(energy), " energy");
        });
        if (!affords) continue;
        if (ability.cost > 0) changeStat(energyStat, -ability.cost);
        if (const Compiled& program = plan.abilities[position])
            startCoroutine(state_.vm.function(state_.vm.load(*program)), {&target, 1});
        else
            runner_.report(program.error(), titleOf(ability));
        return &ability;
    }
    note(AgentEntryKind::Ability, {}, [&] { return concat("no ability handles ", request); });
    return nullptr;
}

} // namespace gridwright
