// The world over time: agents by state, any variable, and the time that each system takes. A click seeks.
#pragma once

#include "widgets/kit/plot.h"
#include "widgets/world/inspector/agent_docks.h"

class QComboBox;

namespace gridwright {

class WorldPlot : public AgentDock {
    Q_OBJECT

public:
    enum class Kind : std::uint8_t { States, Variable, Times };

    WorldPlot(WorldSelection& selection, Kind kind);

    const std::vector<Plot::Series>& series() const { return series_; }

protected:
    void refresh() override;

private:
    void readStates();
    void readVariable();
    void readTimes();
    void listVariables();

    Kind kind_;
    Plot* plot_;
    QComboBox* variables_ = nullptr;
    QString chosen_; ///< By the user, who would want it for the next agent too.
    std::vector<Plot::Series> series_;
};

} // namespace gridwright
