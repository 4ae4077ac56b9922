// The clocks: their settings in the scenario, and their time in the run.
#pragma once

#include "widgets/document/run_view.h"

namespace gridwright {

class ClocksDock : public RunView {
    Q_OBJECT

public:
    explicit ClocksDock(Document& document);

    QAction* pauseWorldAction() const { return pauseWorld_; }

private:
    std::vector<TableModel::Column> columns();
    /// Its place in the run, once that has taken it up.
    std::optional<ClockIndex> running(int row) const;
    void change(int row, const QString& name, const std::function<Status(ClockDefinition&)>& modify);
    void enableCommands();
    void showWorldPause();

    DataTable* table_;
    QAction* remove_;
    QAction* hold_;
    QAction* pauseWorld_;
};

} // namespace gridwright
