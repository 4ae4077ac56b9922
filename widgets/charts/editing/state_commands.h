// The commands that find, add, connect and nest states by name or by the selection, and so need no pointer.
#pragma once

#include "widgets/charts/editing/edit_tool.h"

class QAction;

namespace gridwright {

class StateCommands : public QObject {
    Q_OBJECT

public:
    StateCommands(ChartSelection& selection, ChartCanvas& canvas, EditTool& tool);

    const QList<QAction*>& actions() const { return actions_; }

private:
    void confirm(EditTool::Mode mode);
    /// Next to the selected state, or else in it.
    void add(StateKind kind, bool inside);
    void addTransition();
    void moveInto();
    void find();
    /// Through the states, each followed by its transitions, in the order of the file.
    void selectNext(int direction);

    ChartSelection& selection_;
    ChartCanvas& canvas_;
    EditTool& tool_;
    QList<QAction*> actions_;
};

} // namespace gridwright
