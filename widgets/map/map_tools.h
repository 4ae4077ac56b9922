// The painting and selecting tools of a map canvas, with their actions.
#pragma once

#include "widgets/map/barrier_tool.h"
#include "widgets/map/link_tool.h"
#include "widgets/map/paint_tools.h"
#include "widgets/map/select_tool.h"

#include <deque>

class QActionGroup;

namespace gridwright {

class MapTools : public QObject {
    Q_OBJECT

public:
    /// `pasteTarget` gives the cell at which to paste.
    MapTools(Document& document, QWidget& owner, const std::function<Cell()>& pasteTarget);

    Brush& brush() { return brush_; }
    MapTool* current() const { return current_; }
    LinkTool& linkTool() { return linkTool_; }
    QAction* linkAction() const { return linkAction_; }

    /// Adds an action to the group of tools. Null stands for a mode that is handled elsewhere.
    QAction* addTool(const QString& text, const QString& tip, const QString& icon, Qt::Key key, MapTool* tool);
    void chooseBrush();

    QList<QAction*> toolActions() const;
    const QList<QAction*>& optionActions() const { return optionActions_; }
    const QList<QAction*>& editActions() const { return editActions_; }

    /// For a toolbar: the options of whichever tool is chosen.
    QWidget* optionsBox() const { return optionsBox_; }

signals:
    /// The tool, or something that it draws.
    void changed();

    /// What an edit could not keep.
    void noted(const QString& text);

private:
    QWidget* addBrushOptions();
    QWidget* addBarrierOptions(QAction* tool);
    QWidget* addLinkOptions();
    void buildOptions(QAction* barrier);

    /// While `action` is checked, `tool` sees the events that views do not hand to tools.
    void filterEvents(QAction* action, QObject* tool);

    Brush brush_;
    std::deque<PaintTool> paintTools_;
    SelectTool selectTool_;
    BarrierTool barrierTool_;
    LinkTool linkTool_;
    MapTool* current_ = nullptr;
    QActionGroup* group_;
    QAction* linkAction_;
    QWidget* optionsBox_ = nullptr;
    QList<QAction*> optionActions_;
    QList<QAction*> editActions_;
};

} // namespace gridwright
