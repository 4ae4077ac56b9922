// The source of the world's brain scripts and abilities, with the line at which the selected agent waits.
#pragma once

#include "widgets/document/run_view.h"
#include "widgets/world/world_selection.h"

class QComboBox;

namespace gridwright {

class ScriptEditor;

class CodeDock : public RunView {
    Q_OBJECT

public:
    explicit CodeDock(WorldSelection& selection);

    /// In the source of the chosen item.
    void goTo(int line, int column);

protected:
    void refresh() override;

private:
    void followDocument();
    void display(WorldItem item);

    WorldSelection& selection_;
    std::vector<WorldItem> listed_;
    WorldItem item_;
    QComboBox* choices_;
    ScriptEditor* editor_;
};

} // namespace gridwright
