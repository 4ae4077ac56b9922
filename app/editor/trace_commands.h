// Takes a race's traces out to files, and brings other solvers' in.
#pragma once

#include "app/editor/workspace.h"
#include "widgets/paths/race.h"

namespace gridwright {

class TraceCommands : public QObject {
    Q_OBJECT

public:
    TraceCommands(Document& document, Race& race, Workspace& workspace);

    const QList<QAction*>& exports() const { return exports_; }
    QAction* importAction() const { return import_; }

private:
    void importTrace();
    void exportTrace();
    void exportFrames();

    Document& document_;
    Race& race_;
    Workspace& workspace_;
    QAction* import_;
    QList<QAction*> exports_;
};

} // namespace gridwright
