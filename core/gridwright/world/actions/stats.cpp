// Changes an agent's stats and modifiers, and passes requests down the chain of abilities that its energy pays for.
#include <gridwright/world/actions/agent_handle.h>
#include <gridwright/world/brains/script/fibers.h>

namespace gridwright {

void AgentHandle::setStat(std::string_view name, double value, std::string_view cause) {
    if (!body().alive || !body().components.has(Component::Stats)) return;
    if (name == healthStat) value = std::min(value, *statOf(state_, slot_, maxHealthStat));
    extras().stats[std::string(name)] = value;
    // Other stats, such as hunger, may change in every tick, and would flood the history.
    if (name == healthStat || name == speedStat)
        note(AgentEntryKind::Stat, cause, [&] { return concat(name, " = ", static_cast<float>(value)); });
    if (name == speedStat) refresh();
    if (name == healthStat && statOf(state_, slot_, healthStat) <= 0) kill("its health ran out");
}

void AgentHandle::changeStat(std::string_view name, double by, std::string_view cause) {
    double base = baseStatOf(state_, slot_, name).value_or(0);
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
        const Ability& ability = *findById(plan.world.abilities, link);
        if (!ability.request.empty() && ability.request != request) continue;
        const bool affords = ability.cost <= std::max(energy, 0.0);
        note(AgentEntryKind::Ability, {}, [&] {
            return concat(ability.name, affords ? " handles " : " passes on ", request, ": it costs ", ability.cost,
                          " of ", static_cast<float>(energy), " energy");
        });
        if (!affords) continue;
        if (ability.cost > 0) changeStat(energyStat, -ability.cost);
        if (const PlannedCode& code = *plan.findCode(link); code.program)
            startCoroutine(state_, slot_, state_.vm.function(state_.vm.load(code.program)), {&target, 1});
        else
            context_.report(code.error);
        return &ability;
    }
    note(AgentEntryKind::Ability, {}, [&] { return concat("no ability handles ", request); });
    return nullptr;
}

} // namespace gridwright
