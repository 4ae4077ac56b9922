// Named moments of the run, to come back to.
#pragma once

#include "widgets/views/run_view.h"

class QLineEdit;

namespace gridwright {

class SnapshotsDock : public RunView {
    Q_OBJECT

public:
    explicit SnapshotsDock(Document& document);

protected:
    void refresh() override;

private:
    void take();
    void enableCommands();
    const std::string& selectedName() const { return frame().snapshots[table_->selectedRow()].name; }

    TableView* table_;
    QLineEdit* name_;
    QAction* restore_;
    QAction* remove_;
};

} // namespace gridwright
