#include "widgets/world/stage/agent_tools.h"

#include "widgets/kit/theme.h"
#include "widgets/world/world_selection.h"

#include <QPainter>

namespace gridwright {
namespace {

/// A new crowd has an agent for every so many cells.
constexpr int cellsPerAgent = 4;

void drawRubberBand(QPainter& painter, const QPolygonF& outline) {
    painter.setPen(QColor(WorldLayer::selectedColour));
    painter.setBrush(withAlpha(WorldLayer::selectedColour, 40));
    drawOutline(painter, outline);
}

const std::vector<Cell>& shownWaypoints(const World& world, const Prototype& prototype) {
    const Route* route = prototype.route ? findById(world.routes, prototype.route) : nullptr;
    return route ? route->points : prototype.waypoints;
}

bool extendsSelection(const Pointer& pointer) {
    return pointer.modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
}

} // namespace

void OrderTool::press(const Pointer& pointer) {
    pressed_ = latest_ = pointer;
}

void OrderTool::release() {
    if (isBox()) {
        std::vector<AgentId> agents = extendsSelection(*pressed_) ? selection_.agents() : std::vector<AgentId>();
        for (const AgentDot& dot : agentDots(selection_.run().simulation(), box()))
            agents.push_back(dot.id);
        selection_.selectAgents(std::move(agents));
    } else if (pressed_) {
        click(*pressed_);
    }
    pressed_.reset();
}

void OrderTool::click(const Pointer& pointer) {
    // In a replay a click only selects, so that one that misses its agent does not cut off the rest of the recording.
    const bool mayAct = !selection_.run().isReplaying();
    if (const AgentId speaker = layer_.promptAt(pointer.pixel); speaker && mayAct)
        return selection_.act({ClosePrompt{speaker}});
    const auto reach = static_cast<float>(std::max(0.7, 7 / pointer.projection.zoom));
    const AgentId hit = agentAt(selection_.run().simulation(), pointer.projection.pointAt(pointer.pixel), reach);
    if (!hit) return mayAct ? send(pointer.cell, false) : void();
    std::vector<AgentId> agents = extendsSelection(pointer) ? selection_.agents() : std::vector<AgentId>();
    if (std::erase(agents, hit) == 0) agents.push_back(hit);
    selection_.selectAgents(std::move(agents));
    if (!extendsSelection(pointer)) followInspectedAgent(selection_);
}

void OrderTool::send(Cell cell, bool atOnce) {
    if (!selection_.document().map().grid.bounds().contains(cell)) return selection_.selectAgents({});
    if (selection_.agent()) selection_.act({GiveOrder{selection_.agents(), {OrderKind::MoveTo, cell}, atOnce}});
}

void OrderTool::draw(QPainter& painter, const Projection& projection, const Pointer* /*hover*/) const {
    if (isBox()) drawRubberBand(painter, projection.outlineOf(box()));
}

template <typename Visit>
bool PlaceTool::withItemAt(Cell cell, Visit visit) const {
    const auto among = [&]<typename Item>(const std::vector<Item>& items) {
        const Item* smallest = nullptr;
        for (const Item& item : items)
            if (item.area.contains(cell) && (!smallest || item.area.size().area() <= smallest->area.size().area()))
                smallest = &item;
        if (smallest) visit(Item(*smallest));
        return smallest != nullptr;
    };
    return kind_ == Kind::Agents ? among(selection_.world().placements) : among(selection_.world().spawners);
}

void PlaceTool::press(const Pointer& pointer) {
    if (!bounds().contains(pointer.cell)) return;
    from_ = to_ = pointer.cell;
    grabbed_.reset();
    if (extendsSelection(pointer)) return;
    withItemAt(pointer.cell, [this](const auto& item) {
        grabbed_ = item.area;
        selection_.open(item.id);
    });
}

Rect PlaceTool::dragged() const {
    if (!grabbed_) return Rect::spanning(*from_, bounds().clamp(to_));
    const Rect origins{0, 0, std::max(1, bounds().width - grabbed_->width + 1),
                       std::max(1, bounds().height - grabbed_->height + 1)};
    return Rect::at(origins.clamp(grabbed_->origin() + to_ - *from_), grabbed_->size());
}

void PlaceTool::release() {
    if (!from_) return;
    const Rect area = dragged();
    const Cell from = *std::exchange(from_, std::nullopt);
    if (grabbed_) {
        if (from == to_) return;
        withItemAt(from, [&](auto item) {
            item.area = area;
            selection_.document().submit(WorldSelection::tr("Move %1").arg(toQt(titleOf(item))), putItem(item));
        });
    } else if (kind_ == Kind::Spawners) {
        Spawner spawner = newItem(selection_.document().scenario(), selection_.world().spawners);
        spawner.area = area;
        addWorldItem(selection_, spawner);
    } else {
        Placement placement = newItem(selection_.document().scenario(), selection_.world().placements);
        placement.area = area;
        placement.count = static_cast<int>(std::clamp<std::int64_t>(area.size().area() / cellsPerAgent, 1, 10'000));
        addWorldItem(selection_, placement);
    }
}

void PlaceTool::rightClick(const Pointer& pointer) {
    withItemAt(pointer.cell, [this](const auto& item) {
        selection_.document().submit(WorldSelection::tr("Remove %1").arg(toQt(titleOf(item))), removeItem(item.id));
    });
}

Qt::CursorShape PlaceTool::cursor(const Pointer& pointer) const {
    return !extendsSelection(pointer) && withItemAt(pointer.cell, [](const auto&) {}) ? Qt::SizeAllCursor
                                                                                      : Qt::CrossCursor;
}

void PlaceTool::draw(QPainter& painter, const Projection& projection, const Pointer* hover) const {
    if (from_)
        drawRubberBand(painter, projection.outlineOf(dragged()));
    else if (hover && bounds().contains(hover->cell))
        drawRubberBand(painter, projection.polygonOf(hover->cell));
}

Cell WaypointTool::targetCell(const Pointer& pointer) const {
    Cell aimed = pointer.cell;
    double nearest = 10; // Pixels.
    withChosenOrigin(selection_, [&](const auto& item) {
        for (const Cell cell : shownWaypoints(selection_.world(), item.prototype))
            if (const double distance = (pointer.projection.centreOf(cell) - pointer.pixel).manhattanLength();
                distance < nearest) {
                nearest = distance;
                aimed = cell;
            }
    });
    return aimed;
}

void WaypointTool::change(const std::function<void(std::vector<Cell>&)>& modify) {
    const auto submit = [this](const auto& item) {
        selection_.document().submit(WorldSelection::tr("Change the waypoints of %1").arg(toQt(titleOf(item))),
                                     putItem(item));
    };
    withChosenOrigin(selection_, [&](auto item) {
        if (!item.prototype.route) {
            modify(item.prototype.waypoints);
            return submit(item);
        }
        Route route = *findById(selection_.world().routes, item.prototype.route);
        modify(route.points);
        submit(route);
    });
}

/// A press on another agent's or spawner's cell chooses that one.
void WaypointTool::press(const Pointer& pointer) {
    if (!selection_.document().map().grid.bounds().contains(pointer.cell)) return;
    const auto chooseAmong = [&](const auto& items) {
        const Rect cell = Rect::at(pointer.cell, {1, 1});
        const auto found = std::ranges::find_if(items, [&](const auto& item) { return item.area == cell; });
        if (found == items.end() || selection_.item() == WorldItem(found->id)) return false;
        selection_.open(found->id);
        return true;
    };
    if (!extendsSelection(pointer) &&
        (chooseAmong(selection_.world().placements) || chooseAmong(selection_.world().spawners)))
        return;
    grabbed_ = targetCell(pointer);
    from_ = to_ = pointer.cell;
}

void WaypointTool::release() {
    if (!grabbed_) return;
    const Cell cell = *std::exchange(grabbed_, std::nullopt);
    const Cell to = selection_.document().map().grid.bounds().clamp(to_);
    change([&](std::vector<Cell>& waypoints) {
        if (const auto grabbed = std::ranges::find(waypoints, cell); grabbed != waypoints.end() && from_ != to)
            *grabbed = to;
        else
            waypoints.push_back(to);
    });
}

void WaypointTool::rightClick(const Pointer& pointer) {
    change([&](std::vector<Cell>& waypoints) { std::erase(waypoints, targetCell(pointer)); });
}

void WaypointTool::draw(QPainter& painter, const Projection& projection, const Pointer* hover) const {
    withChosenOrigin(selection_, [&](const auto& item) {
        QPolygonF stops;
        for (const Cell cell : shownWaypoints(selection_.world(), item.prototype))
            stops << projection.centreOf(cell);
        drawStops(painter, projection.rectOf(item.area).center(), stops, colourOf(selection_.world(), item.prototype));
    });
    if (hover) drawRubberBand(painter, projection.polygonOf(hover->cell));
}

} // namespace gridwright
