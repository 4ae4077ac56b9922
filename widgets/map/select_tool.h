// Selects a rectangle of cells, to move, copy, paste over or delete.
#pragma once

#include "widgets/map/view/map_view.h"

namespace gridwright {

class SelectTool : public QObject, public MapTool {
    Q_OBJECT

public:
    explicit SelectTool(Document& document);

    Rect selection() const { return area_.intersected(document_.map().grid.bounds()); }
    void select(Rect area);
    void copy() const;
    void erase();

    /// Pastes cells from any Gridwright window, or a text grid, and leaves them selected.
    void paste(QWidget& owner, Cell origin);

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release() override;
    void rightClick(const Pointer& /*pointer*/) override { select({}); }
    Qt::CursorShape cursor(const Pointer& pointer) const override;
    void draw(QPainter& painter, const Projection& projection, const Pointer* hover) const override;

signals:
    void selectionChanged();

private:
    /// Cells that were just moved or pasted, and what they cover. They can move on without leaving a hole.
    struct Floating {
        Grid piece;
        Grid beneath;
    };

    void placeFloating(const QString& name, Terrains terrains, Cell origin);

    Document& document_;
    Rect area_;
    std::optional<Floating> floating_;
    Cell pressed_;
    std::optional<Cell> grabOffset_; ///< While moving: where in the selection it is held.
    bool dragged_ = false;
    Document::Gesture gesture_ = Document::Gesture::None;
    Grid before_;
};

} // namespace gridwright
