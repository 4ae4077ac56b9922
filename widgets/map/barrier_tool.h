// Draws and erases barriers on the sides between cells.
#pragma once

#include "widgets/map/view/map_view.h"

#include <gridwright/grid/strokes.h>

namespace gridwright {

/// Each drag is one undo step, and is applied as it goes, so that the searches follow it.
class BarrierTool : public QObject, public MapTool {
    Q_OBJECT

public:
    enum class Kind : std::uint8_t { Wall, Low, OneWay };

    explicit BarrierTool(Document& document) : document_(document) {}

    Kind kind = Kind::Wall;

    /// A one-way barrier allows the step out of the cell that the pointer is in or, when flipped, the step into it.
    bool flipped = false;

    /// The arrow keys leave the pointer at a cell's centre, where no side is the nearest. This chooses the next one.
    void turn();

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release() override { stroke_.reset(); }
    void rightClick(const Pointer& pointer) override { begin(pointer, Qt::RightButton); }
    void draw(QPainter& painter, const Projection& projection, const Pointer* hover) const override;

    /// A view tells its tool only of moves to another cell, and of no right drags. This follows the rest.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Stroke {
        SideTrail trail;
        Qt::MouseButton button;
        bool erases;
        Barriers before;
        Document::Gesture gesture;
        std::vector<Side> submitted;
    };

    QPointF aimOf(const Pointer& pointer) const;
    Side sideUnder(const Pointer& pointer) const;
    bool isOnMap(Side side) const;
    Barrier barrierOn(Side side) const;
    void begin(const Pointer& pointer, Qt::MouseButton button);
    void submitStroke();

    Document& document_;
    std::size_t facing_ = 0; ///< Which side, clockwise.
    Side previewed_;
    std::optional<Stroke> stroke_;
};

} // namespace gridwright
