// What the map and the docks both do with the world's authored items.
#pragma once

#include "widgets/common/text.h"
#include "widgets/document/world_selection.h"
#include "widgets/views/run_view.h"

#include <QColor>

namespace gridwright {

/// Its team's, or else its type's.
inline QColor colourOf(const World& world, const Prototype& prototype) {
    return {prototype.team > 0 ? teamColours[prototype.team - 1] : traitsOf(world, prototype.type).colour};
}

/// Adds an item as one undo step, and chooses it. A prototype that has no type gets the current one, or a new one.
template <typename Item>
bool addWorldItem(WorldSelection& selection, Item item) {
    Batch batch;
    if constexpr (requires { item.prototype; }) {
        if (!item.prototype.type) item.prototype.type = selection.type();
        if (!item.prototype.type) {
            const AgentType first = newItem(selection.world().types);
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
