// Named moments of the run, to come back to.
#pragma once

#include "widgets/document/run_view.h"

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

    std::string selected_; ///< By name, since a new snapshot may go above it.
    DataTable* table_;
    QLineEdit* name_;
    QAction* restore_;
    QAction* remove_;
};

} // namespace gridwright
