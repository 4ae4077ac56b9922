// The map's tools that draw and edit zones, routes and objects. Each shows a draft, and makes one edit when it is done.
#pragma once

#include "widgets/world/stage/object_layer.h"

namespace gridwright {

/// Its `drag` is also called within a cell, and with no button down.
class ObjectTool : public MapTool {
public:
    explicit ObjectTool(WorldSelection& selection) : selection_(selection) {}

    /// Whether there is a draft, which `cancel` would drop.
    virtual bool isDrafting() const = 0;
    virtual void cancel() = 0;
    /// What Delete does: by default, it removes the chosen zone, route or object.
    virtual void erase();
    /// What a click would do.
    virtual QString hint() const = 0;

protected:
    WorldSelection& selection() const { return selection_; }
    const Map& map() const { return selection_.document().map(); }
    /// The nearest corner of a cell on the map, or with Ctrl the very point.
    Point cornerAt(const Pointer& pointer) const;

    /// In pixels: how near the pointer has to be to a line or a handle.
    static constexpr double reach = 6;
    static void drawHandle(QPainter& painter, QPointF centre, bool filled);

private:
    WorldSelection& selection_;
};

/// Drags out a rectangular zone, or an object.
class AreaDrawTool : public ObjectTool {
public:
    enum class Kind : std::uint8_t { Zone, Object };

    AreaDrawTool(WorldSelection& selection, Kind kind) : ObjectTool(selection), kind_(kind) {}

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override { to_ = map().grid.bounds().clamp(pointer.cell); }
    void release() override;
    void draw(QPainter& painter, const Projection& projection, const Pointer* hover) const override;
    bool isDrafting() const override { return from_.has_value(); }
    void cancel() override { from_.reset(); }
    QString hint() const override;

private:
    Kind kind_;
    std::optional<Cell> from_;
    Cell to_;
};

/// Clicks out a polygon zone, or a route.
class LineDrawTool : public ObjectTool {
public:
    enum class Kind : std::uint8_t { Polygon, Route };

    LineDrawTool(WorldSelection& selection, Kind kind) : ObjectTool(selection), kind_(kind) {}

    void press(const Pointer& pointer) override;
    void rightClick(const Pointer& /*pointer*/) override { finish(); }
    bool awaitsClick() const override { return isDrafting(); }
    void draw(QPainter& painter, const Projection& projection, const Pointer* hover) const override;
    bool isDrafting() const override { return !points_.empty(); }
    void cancel() override { points_.clear(); }
    /// Takes back the last point, if there is a draft.
    void erase() override;
    QString hint() const override;

private:
    Point pointAt(const Pointer& pointer) const;
    void finish();

    Kind kind_;
    std::vector<Point> points_; ///< In the plane of the map.
};

/// Selects, moves and resizes any of them, and drags, inserts and removes corners and points.
class ObjectEditTool : public ObjectTool {
public:
    using ObjectTool::ObjectTool;

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release() override;
    void rightClick(const Pointer& pointer) override;
    Qt::CursorShape cursor(const Pointer& pointer) const override;
    void draw(QPainter& painter, const Projection& projection, const Pointer* hover) const override;
    bool isDrafting() const override { return drag_.has_value(); }
    void cancel() override;
    /// Removes the corner or point that was last pressed, or else the whole item.
    void erase() override;
    QString hint() const override;

private:
    using Item = std::variant<Zone, Route, LevelObject>;

    struct Handle {
        enum class Kind : std::uint8_t {
            Body,
            Vertex,   ///< A polygon's corner, or a route's point.
            Midpoint, ///< Dragging it inserts a vertex.
            Side,     ///< Or a corner of the item's box.
        };
        Kind kind = Kind::Body;
        QPointF pixel;
        std::size_t vertex = 0;
        Cell side; ///< Each coordinate is -1, 0 or 1.
    };

    struct Drag {
        Item original;
        Item draft;
        Handle handle;
        Pointer pressed;
        bool moved = false;
    };

    std::optional<Item> chosen() const;
    /// Those that are in sight.
    static std::vector<Handle> handlesOf(const Item& item, const Projection& projection);
    std::optional<Handle> handleAt(const Pointer& pointer) const;
    /// An object, or else a route, or else the smallest zone.
    std::optional<WorldItem> itemAt(const Pointer& pointer) const;
    Item dragged(const Pointer& pointer) const;
    void removeVertex(std::size_t vertex);
    void submit(const QString& name, const Item& item);

    std::optional<Drag> drag_;
    std::optional<std::pair<WorldItem, std::size_t>> vertex_; ///< The one that was last pressed.
};

} // namespace gridwright
