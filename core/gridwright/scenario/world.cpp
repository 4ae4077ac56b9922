#include <gridwright/scenario/world.h>

#include <gridwright/scenario/field_walk.h>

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
    const std::vector<const AgentType*> lineage = lineageOf(world, id);
    for (const AgentType* type : lineage | std::views::reverse) {
        traits.lineage.insert(traits.lineage.begin(), type->id);
        forEachField(*type, [&traits]<typename T>(const T& own, const Field& field) {
            if constexpr (isInstanceOf<T, std::optional>) {
                if (own) traits.*findMember<typename T::value_type, ResolvedType>(field.key) = *own;
            } else if constexpr (isInstanceOf<T, std::map>) {
                for (const auto& [name, value] : own)
                    (traits.*findMember<T, ResolvedType>(field.key))[name] = value;
            } else {
                traits.*findMember<T, ResolvedType>(field.key) = own;
            }
        });
    }
    if (traits.description.empty()) traits.description = traits.name;
    traits.stats.emplace(speedStat, traits.speed);
    traits.stats.emplace(maxHealthStat, traits.maxHealth);
    return traits;
}

} // namespace gridwright
