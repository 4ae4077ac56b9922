// What the last import gave. The user's own changes are what differs from it.
#pragma once

#include <gridwright/grid/map.h>
#include <gridwright/scenario/world.h>

namespace gridwright {

/// Make one with `baselineOf`. Its cells count from its own top left, which a resize of the map does not move.
struct Baseline {
    /// None if nothing was imported, or if the scenario's file has no true record of it. Its cells hold the scenario's
    /// symbols, and its own table of terrains means nothing.
    std::optional<Map> map;
    Cell origin; ///< The source's own coordinates of that map's cell 0,0.
    World world; ///< An item has the id of the scenario's item that came from it, even if that has been removed.

    bool operator==(const Baseline&) const = default;
};

/// Keeps only what a source can give, in a fixed order. Of the types that is the names of those that agents have.
Baseline baselineOf(const Map& map, World world);

/// The zones, routes, objects and agents that came from a source, the gates on those zones, and all the types.
World importedPart(const World& world);

/// Whether the map, or an item that came with it, differs from the baseline. False if there is none.
bool changedSinceImport(const Map& map, const World& world, const Baseline& baseline);

/// The order of a baseline's markers and links.
bool comesBefore(const Marker& a, const Marker& b);
bool comesBefore(const Link& a, const Link& b);

/// Keeps new items from taking the ids of the baseline's.
void reserveIds(const Baseline& baseline, HighestIds& highest);

/// Calls `visit(&World::list)` for each list that a source can add to. Items refer only to those of earlier lists.
void forEachImportedList(auto visit) {
    visit(&World::types);
    visit(&World::zones);
    visit(&World::routes);
    visit(&World::objects);
    visit(&World::gates);
    visit(&World::placements);
}

} // namespace gridwright
