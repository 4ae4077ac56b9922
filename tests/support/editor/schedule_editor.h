// The editor in its Schedule workspace.
#pragma once

#include "support/editor/editor.h"

#include "widgets/document/live_run.h"

#include <QTableView>

namespace gridwright::testing {

class ScheduleEditor : public Editor {
public:
    /// Opens an example by its name, or else a scenario whose "schedule" has these JSON members.
    ScheduleEditor(const Home& home, const QString& exampleOrMembers);

    LiveRun& run() { return LiveRun::of(document()); }
    const Schedule& schedule() { return document().scenario().schedule; }

    /// Waits until the views show all that was asked for.
    void settle();
    void pressAndSettle(QKeyCombination key, int times = 1);
    void raiseDock(const QString& name);
    bool isInFront(const QString& dock);

    /// Types over the text of the field with this accessible name. A newline is Return.
    void type(const QString& field, const QString& text);

    QTableView* table(const QString& name);
    /// The texts of one column, joined by "|".
    QString column(const QString& table, int column = 0);
};

} // namespace gridwright::testing
