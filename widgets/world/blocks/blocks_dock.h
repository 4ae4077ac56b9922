// Edits the world's block programs, and highlights the blocks that an agent is running.
#pragma once

#include "widgets/document/run_view.h"
#include "widgets/world/world_selection.h"

class QComboBox;
class QDoubleSpinBox;

namespace gridwright {

class BlockCanvas;

class BlocksDock : public RunView {
    Q_OBJECT

public:
    explicit BlocksDock(WorldSelection& selection);

    /// Selects the block of that number in the chosen program.
    void goTo(int block);

protected:
    void refresh() override;

private:
    void followDocument();
    void display(Id<BlockProgram> program);
    void store(const QString& name, BlockProgram program);

    WorldSelection& selection_;
    Id<BlockProgram> program_;
    QComboBox* choices_;
    QDoubleSpinBox* delay_;
    BlockCanvas* canvas_;
};

} // namespace gridwright
