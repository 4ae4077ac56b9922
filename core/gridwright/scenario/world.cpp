#include <gridwright/scenario/world.h>

#include <gridwright/scenario/schedule_edits.h>
#include <gridwright/scenario/world_check.h>

#include <ranges>

namespace gridwright {

std::vector<const AgentType*> lineageOf(const World& world, Id<AgentType> id) {
    std::vector<const AgentType*> lineage;
    for (const AgentType* type = findById(world.types, id); type && lineage.size() <= maxLineage;
         type = findById(world.types, type->parent))
        lineage.push_back(type);
    return lineage;
}

Traits traitsOf(const World& world, Id<AgentType> id) {
    Traits traits;
    const auto inherit = [](auto& trait, const auto& own) {
        if (own) trait = *own;
    };
    const std::vector<const AgentType*> lineage = lineageOf(world, id);
    for (const AgentType* type : lineage | std::views::reverse) {
        traits.lineage.insert(traits.lineage.begin(), type->id);
        traits.name = type->name;
        inherit(traits.description, type->description);
        inherit(traits.colour, type->colour);
        inherit(traits.size, type->size);
        inherit(traits.speed, type->speed);
        inherit(traits.maxHealth, type->maxHealth);
        inherit(traits.profile, type->profile);
        inherit(traits.clock, type->clock);
        inherit(traits.solid, type->solid);
        inherit(traits.components, type->components);
        inherit(traits.brain, type->brain);
        inherit(traits.senses, type->senses);
        inherit(traits.abilities, type->abilities);
        for (const auto& [name, value] : type->stats)
            traits.stats[name] = value;
    }
    if (traits.description.empty()) traits.description = traits.name;
    traits.stats.emplace(speedStat, traits.speed);
    traits.stats.emplace(maxHealthStat, traits.maxHealth);
    return traits;
}

std::vector<std::pair<std::string, Brain>> brainUsers(const World& world) {
    std::vector<std::pair<std::string, Brain>> users;
    const auto add = [&users](const auto& item, const std::optional<Brain>& brain) {
        if (brain) users.emplace_back(titleOf(item), *brain);
    };
    for (const AgentType& type : world.types)
        add(type, type.brain);
    for (const Placement& placement : world.placements)
        add(placement, placement.prototype.brain);
    for (const Spawner& spawner : world.spawners)
        add(spawner, spawner.prototype.brain);
    return users;
}

} // namespace gridwright
