// Draws, moves and removes the links between cells.
#pragma once

#include "widgets/map/view/map_view.h"

namespace gridwright {

/// A link is dragged out, or made by a click on each end, so that the user can pan in between.
class LinkTool : public QObject, public MapTool {
    Q_OBJECT

public:
    explicit LinkTool(Document& document);

    /// For new links.
    double cost = 1;
    bool oneWay = false;

    /// Rings the ends of a link, by its place in the map's list, or with -1 of none.
    void highlight(int link);

    /// Forgets a first click.
    void cancel();

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release() override;
    void rightClick(const Pointer& pointer) override;
    bool awaitsClick() const override { return firstClick_.has_value(); }
    Qt::CursorShape cursor(const Pointer& pointer) const override;
    void draw(QPainter& painter, const Projection& projection, const Pointer* hover) const override;

    /// Esc cancels.
    bool eventFilter(QObject* watched, QEvent* event) override;

signals:
    void linkChosen(int link);
    void marksChanged();

private:
    struct End {
        int link = 0;
        Cell Link::*cell = &Link::to;
    };

    struct Drag {
        End held;
        Link link;
        Shared<Links> before; ///< A new link is one past its end.
        Document::Gesture gesture;
    };

    std::optional<End> endUnder(const Pointer& pointer) const;
    std::optional<End> grabbedBy(const Pointer& pointer) const;
    void moveHeldEnd(Cell cell);

    Document& document_;
    std::optional<Cell> firstClick_;
    std::optional<Drag> drag_;
    int highlighted_ = -1;
};

void removeLink(Document& document, int link);

} // namespace gridwright
