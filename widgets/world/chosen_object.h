// The chosen zone, route or object, and removing an item.
#pragma once

#include "widgets/world/world_selection.h"

#include <gridwright/scenario/object_edits.h>

namespace gridwright {

/// A zone, a route or an object.
template <typename Item>
concept DrawnItem = requires(const Item& item) { boundsOf(item); };

/// Calls `visit(item)` if the chosen item is a zone, a route or an object, and tells whether it is.
template <typename Visit>
bool withChosenObject(const WorldSelection& selection, Visit visit) {
    const auto among = [&]<typename Item>(const std::vector<Item>& items) {
        const auto* id = std::get_if<Id<Item>>(&selection.item());
        const Item* item = id ? findById(items, *id) : nullptr;
        if (item) visit(*item);
        return item != nullptr;
    };
    const World& world = selection.world();
    return among(world.zones) || among(world.routes) || among(world.objects);
}

/// As near to `offset` away as keeps it on the map, or no further off the map than it is.
inline Rect movedWithin(Rect area, Cell offset, Rect map) {
    const Rect room = map.united(area);
    const Rect origins = Rect::at(room.origin(), {room.width - area.width + 1, room.height - area.height + 1});
    return Rect::at(origins.clamp(area.origin() + offset), area.size());
}

/// Removes it as one undo step, or else says what uses it.
template <typename Item>
bool removeWorldItem(Document& document, const Item& item) {
    if constexpr (requires { checkUnused(document.scenario().world, item); })
        if (const Status unused = checkUnused(document.scenario().world, item); !unused) {
            emit document.rejected(sentence(unused.error().message));
            return false;
        }
    return document.submit(tr("Remove %1").arg(toQt(titleOf(item))), removeItem(item.id));
}

} // namespace gridwright
