// Assembles a world in C++, a step at a time, for a game that has no scenario file.
#pragma once

#include <gridwright/scenario/world.h>

namespace gridwright {

/// `type` begins a new type, and the calls after it describe that type. The builder assigns the ids, and `build`
/// reports the first mistake.
class WorldBuilder {
public:
    WorldBuilder& type(std::string name);

    /// `parent` names a type that was added earlier.
    WorldBuilder& inherits(std::string_view parent);
    WorldBuilder& colour(Colour colour);
    WorldBuilder& speed(double cellsASecond);
    WorldBuilder& maxHealth(double health);
    WorldBuilder& stat(const std::string& name, double value);
    /// The source of its brain.
    WorldBuilder& script(std::string source);

    /// Adds one agent of the type, or a crowd that is scattered over an area.
    WorldBuilder& place(std::string name, Cell cell) { return place(std::move(name), Rect::at(cell, {1, 1}), 1); }
    WorldBuilder& place(std::string name, Rect area, int count);

    /// Makes a modifier, and puts it on what was last placed.
    WorldBuilder& carrying(std::string item, const std::string& stat, StatEffect effect);

    /// The world, or the first fault in a step or from `checkWorld`.
    Result<World> build() const;

private:
    /// The last of the items. If there is none, it records the mistake and returns `spare`.
    template <typename Item>
    Item& latest(std::vector<Item>& items, Item& spare);
    AgentType& latestType() { return latest(world_.types, spareType_); }

    World world_;
    AgentType spareType_;
    std::optional<Error> fault_; ///< The first.
};

} // namespace gridwright
