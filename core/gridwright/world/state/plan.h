// The immutable part of a simulation: the scenario with its source and charts compiled. All copies of a run share it.
#pragma once

#include <gridwright/base/diagnostic.h>
#include <gridwright/chart/runtime/compiled_chart.h>
#include <gridwright/scenario/object_index.h>
#include <gridwright/scenario/scenario.h>
#include <gridwright/world/state/input.h>
#include <gridwright/world/state/interests.h>

#include <map>
#include <set>

namespace gridwright {

/// The program that an item's source compiled to. If it is null, `error` says why.
struct PlannedCode {
    script::ProgramPtr program;
    Diagnostic error; ///< It has the item and its title in either case.

    ItemRef item() const { return error.item; }
};

PlannedCode compileCode(std::string_view source, const script::CompileOptions& options);

/// Successive plans share this until an edit changes the chart's behaviour.
struct PlannedChart {
    Chart chart; ///< Without its geometry and lamps, which the document has.
    CompiledChartPtr compiled;
    bool catchesErrors = false; ///< It has a transition for `error` events, so its errors are not logged.
    Interests interests;
};
using PlannedCharts = std::map<Id<Chart>, std::shared_ptr<const PlannedChart>>;

struct PlannedWorld {
    World world;
    ObjectIndex objects;
    std::vector<Traits> types;                                           ///< Matches the world's types, item for item.
    std::vector<PlannedCode> code;                                       ///< Of its brains and abilities.
    std::set<Id<Chart>> brainCharts;                                     ///< The charts that agents use as brains.
    std::vector<std::pair<Id<Placement>, std::uint32_t>> placementIndex; ///< Their positions, in order of id.

    const PlannedCode* findCode(ItemRef item) const;
    /// As `findById`, but without reading the whole list.
    const Placement* findPlacement(Id<Placement> id) const;
};
using PlannedWorldPtr = std::shared_ptr<const PlannedWorld>;

/// What agents walk on.
struct Ground {
    Map map;
    std::vector<Profile> profiles;

    bool operator==(const Ground&) const = default;
};
using GroundPtr = std::shared_ptr<const Ground>;

struct Plan {
    Schedule schedule;
    PlannedCharts charts;
    PlannedWorldPtr world = std::make_shared<const PlannedWorld>(); ///< Never null.
    GroundPtr ground; ///< Null without types or zones, so that painting does not affect such a run.
    std::vector<std::pair<std::string, double>> parameters; ///< Those that scripts read.
    std::vector<System> phases; ///< The schedule's systems, without those that have nothing to work on.
    // Each matches the schedule's list, item for item.
    std::vector<PlannedCode> tasks;
    std::vector<PlannedCode> scripts;
    std::vector<PlannedCode> easings;
    std::vector<PlannedCode> functions;
    std::map<std::string, std::size_t, std::less<>> taskByName;
    std::map<std::string, std::size_t, std::less<>> functionByName;
    /// The scenario without its schedule and its world. With it, a saved run can hold the whole document.
    Shared<Scenario> rest;
};

/// The position of the item with that id, which must be there.
template <typename Item>
std::size_t positionOf(const std::vector<Item>& items, Id<Item> id) {
    return static_cast<std::size_t>(findById(items, id) - items.data());
}

/// Looks items up by id without a search each time.
template <typename Item>
std::map<Id<Item>, std::size_t> positionsById(const std::vector<Item>& items) {
    std::map<Id<Item>, std::size_t> positions;
    for (const Item& item : items)
        positions.emplace_hint(positions.end(), item.id, positions.size());
    return positions;
}

} // namespace gridwright
