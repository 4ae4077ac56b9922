// The map's tools for agents: one selects and orders those of the run, and the others place those of the scenario
// and their waypoints.
#pragma once

#include "widgets/world/stage/world_layer.h"

namespace gridwright {

class OrderTool : public MapTool {
public:
    OrderTool(WorldSelection& selection, const WorldLayer& layer) : selection_(selection), layer_(layer) {}

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override { latest_ = pointer; }
    void release() override;
    void rightClick(const Pointer& pointer) override { send(pointer.cell, true); }
    Qt::CursorShape cursor(const Pointer& /*pointer*/) const override { return Qt::ArrowCursor; }
    void draw(QPainter& painter, const Projection& projection, const Pointer* hover) const override;

private:
    bool isBox() const { return pressed_ && (latest_.pixel - pressed_->pixel).manhattanLength() > 6; }
    Rect box() const { return Rect::spanning(pressed_->cell, latest_.cell); }
    void click(const Pointer& pointer);
    void send(Cell cell, bool atOnce);

    WorldSelection& selection_;
    const WorldLayer& layer_;
    std::optional<Pointer> pressed_;
    Pointer latest_;
};

/// Makes, moves and removes placements, or else spawners.
class PlaceTool : public MapTool {
public:
    enum class Kind : std::uint8_t { Agents, Spawners };

    PlaceTool(WorldSelection& selection, Kind kind) : selection_(selection), kind_(kind) {}

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override { to_ = pointer.cell; }
    void release() override;
    void rightClick(const Pointer& pointer) override;
    Qt::CursorShape cursor(const Pointer& pointer) const override;
    void draw(QPainter& painter, const Projection& projection, const Pointer* hover) const override;

private:
    /// Calls `visit(item)` for the smallest of this tool's kind that covers the cell, and tells whether there is one.
    template <typename Visit>
    bool withItemAt(Cell cell, Visit visit) const;
    Rect bounds() const { return selection_.document().map().grid.bounds(); }
    /// The new area, or where the grabbed one has been dragged.
    Rect dragged() const;

    WorldSelection& selection_;
    Kind kind_;
    std::optional<Cell> from_;
    Cell to_;
    std::optional<Rect> grabbed_;
};

/// Adds, moves and removes the waypoints of the chosen placement or spawner, or the points of its route.
class WaypointTool : public MapTool {
public:
    explicit WaypointTool(WorldSelection& selection) : selection_(selection) {}

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override { to_ = pointer.cell; }
    void release() override;
    void rightClick(const Pointer& pointer) override;
    void draw(QPainter& painter, const Projection& projection, const Pointer* hover) const override;

private:
    /// The waypoint whose marker is under the pointer, or else the pointer's cell.
    Cell targetCell(const Pointer& pointer) const;
    void change(const std::function<void(std::vector<Cell>&)>& modify);

    WorldSelection& selection_;
    std::optional<Cell> grabbed_;
    Cell from_;
    Cell to_;
};

} // namespace gridwright
