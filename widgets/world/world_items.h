// What the map and the docks both do with the world's authored items.
#pragma once

#include "widgets/document/run_view.h"
#include "widgets/kit/text.h"
#include "widgets/world/world_selection.h"

#include <gridwright/world/agents/agent_inspection.h>

#include <QColor>

namespace gridwright {

/// Its team's, or else its type's.
inline QColor colourOf(const World& world, const Prototype& prototype) {
    return {prototype.team > 0 ? teamColours[prototype.team - 1] : traitsOf(world, prototype.type).colour};
}

/// Chooses the placement or the spawner of the inspected agent, if it has one.
inline void chooseOrigin(WorldSelection& selection) {
    const auto agent = viewAgent(selection.run().simulation(), selection.agent());
    if (agent && agent->placement) selection.choose(agent->placement);
    if (agent && agent->spawner) selection.choose(agent->spawner);
}

/// If the chosen item is a placement, chooses the inspected agent's origin in its place.
inline void followInspectedAgent(WorldSelection& selection) {
    if (std::holds_alternative<Id<Placement>>(selection.item())) chooseOrigin(selection);
}

/// Calls `visit(item)` if the chosen item is a placement or a spawner, and tells whether it is.
template <typename Visit>
bool withChosenSource(const WorldSelection& selection, Visit visit) {
    const auto among = [&]<typename Item>(const std::vector<Item>& items) {
        const auto* id = std::get_if<Id<Item>>(&selection.item());
        const Item* item = id ? findById(items, *id) : nullptr;
        if (item) visit(*item);
        return item != nullptr;
    };
    return among(selection.world().placements) || among(selection.world().spawners);
}

/// Adds an item as one undo step, and chooses it. A prototype that has no type gets the current one, or a new one.
template <typename Item>
bool addWorldItem(WorldSelection& selection, Item item) {
    Batch batch;
    if constexpr (requires { item.prototype; }) {
        if (!item.prototype.type) item.prototype.type = selection.type();
        if (!item.prototype.type) {
            const AgentType first = newItem(selection.document().scenario(), selection.world().types);
            item.prototype.type = first.id;
            batch.edits.emplace_back(putItem(first));
        }
    }
    batch.edits.emplace_back(putItem(item));
    if (!selection.document().submit(WorldSelection::tr("Add %1").arg(toQt(titleOf(item))), std::move(batch)))
        return false;
    selection.choose(item.id);
    return true;
}

} // namespace gridwright
