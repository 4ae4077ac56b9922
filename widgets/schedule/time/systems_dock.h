// What decides a run besides its content: the order of the systems in a tick, and the seed.
#pragma once

#include "widgets/document/run_view.h"

class QDoubleSpinBox;

namespace gridwright {

class SystemsDock : public RunView {
    Q_OBJECT

public:
    explicit SystemsDock(Document& document);

protected:
    void refresh() override;

private:
    void moveSelected(int by);
    void enableCommands();

    DataTable* table_;
    QDoubleSpinBox* seed_;
    QAction* earlier_;
    QAction* later_;
};

} // namespace gridwright
