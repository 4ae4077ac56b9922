// Edits the selected chart with the pointer and the arrow keys: selects, adds, moves, nests, resizes, connects and
// renames in place.
#pragma once

#include "widgets/charts/editing/in_place_editor.h"
#include "widgets/charts/view/chart_canvas.h"
#include "widgets/charts/view/chart_selection.h"

#include <gridwright/chart/editing/arranging.h>

namespace gridwright {

inline ChartPoint snapToGrid(QPointF point) {
    return snapToGrid(point.x(), point.y());
}

/// It also keeps the canvas showing the selection.
class EditTool : public QObject, public ChartTool {
    Q_OBJECT

public:
    struct Mode {
        std::optional<StateKind> adds; ///< A click adds such a state, and the mode ends.
        bool connects = false;         ///< A drag from anywhere in a state makes a transition.
    };

    EditTool(ChartSelection& selection, ChartCanvas& canvas);
    ~EditTool() override { canvas_.setTool(nullptr); }

    void setMode(Mode mode) { mode_ = mode; }

    /// Lets the user type over a state's name or a transition's trigger.
    void editText(ChartPart part) { textEditor_.open(part); }

    /// Adds a state centred on a point, selects it, and lets the user type its name.
    void add(StateKind kind, StateId parent, ChartPoint centre);

    void press(const ChartPointer& pointer) override;
    void drag(const ChartPointer& pointer) override;
    void release(const ChartPointer& pointer) override;
    void cancel() override;
    void escape() override;
    void doubleClick(const ChartPointer& pointer) override;
    bool arrowKey(QPoint direction, const QKeyEvent& event) override;
    void returnKey() override { emit confirmed(mode_); }
    Qt::CursorShape cursor(QPointF point) const override;
    void draw(QPainter& painter, std::optional<QPointF> hover) const override;

signals:
    void modeEnded();
    /// Return was pressed on the canvas.
    void confirmed(gridwright::EditTool::Mode mode);

private:
    enum class Drag : std::uint8_t { None, Band, Move, Resize, Bend, Connect, MoveSource, MoveTarget };

    /// A small mark that starts a drag.
    struct Handle {
        QPointF point;
        Drag drag = Drag::None;
        ChartPart part;
        StateCorner corner;
    };

    std::vector<Handle> handles(std::optional<QPointF> hover) const;
    std::optional<Handle> handleAt(QPointF point) const;
    void pressPart(const ChartPointer& pointer);

    /// The state that the moved ones would go into, or none if they keep their parents.
    StateId newParent() const;
    bool rearranges() const {
        return grabbed_.drag == Drag::Move || grabbed_.drag == Drag::Resize || grabbed_.drag == Drag::Bend;
    }
    ChartPoint shift() const;
    Status rearrange(Chart& chart) const;
    QRectF outline() const;
    void selectBand();
    void selectToward(QPoint direction, bool extends);
    void finishConnecting(StateId source);
    void finishReconnecting(Drag end, TransitionId transition);
    void showChart();

    ChartSelection& selection_;
    ChartCanvas& canvas_;
    Mode mode_;

    Handle grabbed_;
    std::shared_ptr<const ChartScene> startScene_; ///< As it was when the drag began.
    QPointF point_;
    bool dragged_ = false;
    bool extends_ = false; ///< The drag adds to the selection.
    bool previewing_ = false;

    InPlaceEditor textEditor_;
    Document::Gesture keyGesture_ = Document::Gesture::None; ///< A held key makes one undo step.
    StateId lastSelected_;                                   ///< Where the next Ctrl+arrow starts from.
};

} // namespace gridwright
