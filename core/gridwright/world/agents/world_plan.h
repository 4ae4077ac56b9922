// The immutable part of the world: its types with what they inherit, its source compiled, and the ground.
#pragma once

#include <gridwright/grid/map.h>
#include <gridwright/scenario/world.h>
#include <gridwright/world/brains/blocks/block_compiler.h>

#include <set>

namespace gridwright {

using Compiled = Result<script::ProgramPtr>;

struct PlannedWorld {
    World world;
    // Each matches the world's list, item for item. A program is named by `titleOf`.
    std::vector<Traits> types;
    std::vector<Compiled> scripts;
    std::vector<Compiled> abilities;
    std::vector<Compiled> programs;
    std::vector<std::vector<BlockPath>> programLines;
    std::set<Id<Chart>> brainCharts;                                     ///< These do not run on their own.
    std::vector<std::pair<Id<Placement>, std::uint32_t>> placementIndex; ///< Their positions, in order of id.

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

Compiled compileItem(const BrainScript& script);
Compiled compileItem(const Ability& ability);
Compiled compileItem(const BlockProgram& program);

/// It is `previous` itself if that has the same world, and else shares the programs that have not changed.
PlannedWorldPtr planWorld(const World& world, const PlannedWorldPtr& previous);

/// `plan` with the source and the blocks of `document`. It is the same pointer if those are equal.
PlannedWorldPtr withCodeOf(const PlannedWorldPtr& plan, const PlannedWorldPtr& document);

/// The position of the item with that id, which must be there.
template <typename Item>
std::size_t positionOf(const std::vector<Item>& items, Id<Item> id) {
    return static_cast<std::size_t>(findById(items, id) - items.data());
}

} // namespace gridwright
