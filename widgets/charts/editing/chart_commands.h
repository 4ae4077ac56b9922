// The menu entries and shortcuts that edit the selected chart, and those that move the view of it.
#pragma once

#include "widgets/charts/editing/edit_tool.h"
#include "widgets/charts/editing/state_commands.h"

class QAction;

namespace gridwright {

class ChartCommands : public QObject {
    Q_OBJECT

public:
    ChartCommands(ChartSelection& selection, ChartCanvas& canvas);

    /// One of them is checked.
    const QList<QAction*>& tools() const { return tools_; }
    /// The clipboard, and the selection.
    const QList<QAction*>& editing() const { return editing_; }
    /// Adding, connecting and finding states.
    const QList<QAction*>& drawing() const { return states_.actions(); }
    /// Renaming, making initial, unbending and laying out.
    const QList<QAction*>& parts() const { return parts_; }
    const QList<QAction*>& viewing() const { return viewing_; }
    QAction* layOutAction() const { return layOut_; }
    QAction* fitAction() const { return fit_; }

    /// Shows these for a right click, once what is under the pointer is selected.
    void setContextActions(const QList<QAction*>& actions);

private:
    void buildTools();
    void buildEditing();
    void buildParts();
    void buildViewing();

    /// False if it was cancelled.
    bool copy();
    void paste();
    void remove(const QString& name);
    void askToRenameEvent();
    void layOut();

    ChartSelection& selection_;
    ChartCanvas& canvas_;
    EditTool tool_;
    StateCommands states_;
    QList<QAction*> tools_;
    QList<QAction*> editing_;
    QList<QAction*> parts_;
    QList<QAction*> viewing_;
    QAction* layOut_ = nullptr;
    QAction* fit_ = nullptr;
    std::optional<QPointF> menuPoint_;
};

} // namespace gridwright
