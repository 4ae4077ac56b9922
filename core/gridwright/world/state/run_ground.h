// The ground as a run has it: the plan's, with what scripts have painted, and with its gates and doors.
#pragma once

#include <gridwright/base/hash.h>
#include <gridwright/scenario/zones.h>
#include <gridwright/world/state/area_index.h>
#include <gridwright/world/state/plan.h>

namespace gridwright {

struct GateState {
    enum class Stage : std::uint8_t {
        Shut,
        Open,
        Closing, ///< A door that lets nobody in, and shuts once its doorway is clear.
    };

    Stage stage = Stage::Shut;
    bool locked = false; ///< No agent can open it. That holds for every gate that has a chart.

    bool operator==(const GateState&) const = default;
};

/// Where a world's gates are. A gate is known by its position in the world's list.
struct GateLayout {
    std::map<TerrainId, std::vector<std::uint32_t>> onTerrain;
    AreaIndex onZones;
    std::vector<std::optional<ZoneCells>> zones; ///< For each gate.
    std::vector<bool> doors;                     ///< For each gate, whether it is a door.
    std::vector<std::vector<Rect>> patches;      ///< For each door, areas of the map that hold all of its cells.
    std::vector<std::uint32_t> charted;          ///< The gates that have a chart.
    std::set<Id<Profile>> openers;               ///< The profiles that open doors. Empty if there are no doors.
    bool hasDoors = false;
};

class RunGround {
public:
    /// Stands for a shut door in `walking` and `opening`. No map's terrain can have this symbol.
    static constexpr TerrainId doorTerrain = 1;

    // All three are null without agent types or zones, and are the plan's own until a door or a script makes them
    // differ.
    const GroundPtr& current() const { return current_; } ///< With the scripts' terrain.
    const GroundPtr& walking() const { return walking_; } ///< Also with a wall for each shut door.
    /// With a wall only for each shut door that is locked. Without a profile that opens doors, it is `walking`.
    const GroundPtr& opening() const { return layout_->openers.empty() ? walking_ : opening_; }

    const GateLayout& layout() const { return *layout_; }
    const std::vector<GateState>& gates() const { return gates_; }

    /// Calls `visit(gate)` for each gate and door on a cell of the map.
    template <typename Visit>
    void forEachGateAt(Cell cell, Visit visit) const {
        const GateLayout& layout = *layout_;
        if (const auto found = layout.onTerrain.find(current_->map.grid.at(cell)); found != layout.onTerrain.end())
            for (const std::uint32_t gate : found->second)
                visit(gate);
        layout.onZones.forEachIn(Rect::at(cell, {1, 1}), [&](std::uint32_t gate) {
            if (layout.zones[gate]->contains(cell)) visit(gate);
        });
    }
    /// Any cell may be asked.
    bool covers(std::size_t gate, Cell cell) const;

    /// Follows an edit. Painted cells stay, and so does the state of each door whose settings are the same.
    void revise(const Plan& before, const Plan& plan);
    /// The cell must be on the map, and the terrain in its table.
    void paint(Cell cell, TerrainId terrain);

    /// `walking` and `opening` follow at the next `stampDoors`.
    void setGate(std::size_t gate, GateState state);
    /// Gives the number of cells that it went over.
    std::int64_t stampDoors();

    /// What `paint` and `stampDoors` have changed since this was last taken.
    struct Changes {
        Rect area;
        std::vector<Rect> opened; ///< Where a door has stopped being a wall to someone.
    };
    Changes takeChanges() { return std::exchange(changes_, {}); }

    /// Whether `walking` or `opening` has changed in the run since this was last asked.
    bool takeStaleRegions() { return std::exchange(staleRegions_, false); }

    void hash(Hasher& hasher) const;
    std::size_t memoryBytes() const;

private:
    friend struct Persistence;

    void reviseGates(const World& before, const World& world);
    GroundPtr repainted(const GroundPtr& planned);
    std::vector<Rect> paintedAreas() const;
    /// `base` with the cells of `areas` made anew from `current`.
    GroundPtr stamped(const GroundPtr& base, std::span<const Rect> areas, bool onlyLocked) const;
    void stamp(std::span<const Rect> areas);
    /// Makes a door's patches hold a cell that was painted with its terrain.
    void cover(std::size_t gate, Cell cell);

    GroundPtr current_;
    GroundPtr walking_;
    GroundPtr opening_;
    Grid painted_{{1, 1}, TerrainId{0}}; ///< 0 where no script has painted.
    Shared<GateLayout> layout_;
    std::vector<GateState> gates_;
    std::vector<Rect> unstamped_;
    Changes changes_;
    bool staleRegions_ = false;
};

} // namespace gridwright
