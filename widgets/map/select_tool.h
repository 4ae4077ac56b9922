// Selects a rectangle of cells, with its barriers and links, to move, copy, paste over or delete.
#pragma once

#include "widgets/map/view/map_view.h"

#include <gridwright/grid/pieces.h>

namespace gridwright {

class SelectTool : public QObject, public MapTool {
    Q_OBJECT

public:
    SelectTool(Document& document, QWidget& owner);

    Rect selection() const { return area_.intersected(document_.map().grid.bounds()); }
    void select(Rect area);

    /// False if the user cancelled it.
    bool copy() const;
    void erase();

    /// Pastes cells from any Gridwright window, or a text grid, and leaves them selected.
    void paste(Cell origin);

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release() override;
    void rightClick(const Pointer& /*pointer*/) override { select({}); }
    Qt::CursorShape cursor(const Pointer& pointer) const override;
    void draw(QPainter& painter, const Projection& projection, const Pointer* hover) const override;

signals:
    void selectionChanged();
    void noted(const QString& text);

private:
    /// Cells that were just moved or pasted. They can move on without leaving a hole.
    struct Floating {
        Map beneath; ///< The map before they were first moved or pasted.
        std::function<Dropped(Map&, Cell origin)> put;
        Shape shape;
        Size size;
        Cell origin;
        std::int64_t barriers = 0; ///< In them and on the map together.

        Rect bounds() const { return Landing{shape, beneath.shape, origin}.boundsOf(size); }
    };

    /// Whether it would take longer than a frame to put down, so that a drag moves only its outline.
    bool isHeavy() const;
    void placeFloating(const QString& name);
    void noteDropped();

    Document& document_;
    QWidget& owner_;
    Rect area_;
    std::optional<Floating> floating_;
    Dropped dropped_;
    Cell pressed_;
    std::optional<Cell> grabbed_; ///< While moving: where the cells' origin was at the press.
    bool dragged_ = false;
    Document::Gesture gesture_ = Document::Gesture::None;
    Map before_;
};

} // namespace gridwright
