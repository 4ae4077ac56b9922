// The docks that inspect the selected agent, the charts that agents run, and the world over time.
#pragma once

#include "widgets/document/run_view.h"
#include "widgets/kit/plot.h"
#include "widgets/world/world_selection.h"

class QComboBox;

namespace gridwright {

class ChartCanvas;
class HistoryFilter;
class PropertySheet;

/// A view that is also refreshed when the selection changes.
class AgentDock : public RunView {
    Q_OBJECT

public:
    AgentDock(WorldSelection& selection, std::chrono::milliseconds gap);

protected:
    WorldSelection& selection() const { return selection_; }
    /// Why there is no agent to show.
    QString noAgentHint() const;

private:
    WorldSelection& selection_;
};

/// The selected agent's stats, orders, brain and components. What is changed here is an input to the run, and not an
/// edit.
class InspectorDock : public AgentDock {
    Q_OBJECT

public:
    explicit InspectorDock(WorldSelection& selection);

signals:
    /// The user wants to see the agent's chart in Machines.
    void placeChosen(const gridwright::Diagnostic& place);

protected:
    void refresh() override;

private:
    PropertySheet* sheet_;
};

/// The agent's transitions, messages, orders and path requests, each with its cause. A click seeks there.
/// Its command is the menu that filters them by kind.
class AgentHistoryDock : public AgentDock {
    Q_OBJECT

public:
    explicit AgentHistoryDock(WorldSelection& selection);

protected:
    void refresh() override;

private:
    /// After a rewind the later entries stay, so that the user can go back and forth among them.
    std::vector<AgentEntry> all_;
    std::vector<AgentEntry> entries_; ///< Those that the filter shows.
    std::size_t pastCount_ = 0;       ///< Of `entries_`.
    Tick readAtTick_ = 0;             ///< How far the run had gone when they were read.
    DataTable* table_;
    HistoryFilter* filter_;
    QLabel* hidden_;
};

/// The selected agent's running chart. A double click sets a breakpoint.
class AgentChartDock : public AgentDock {
    Q_OBJECT

public:
    explicit AgentChartDock(WorldSelection& selection);

protected:
    void refresh() override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    ChartCanvas* canvas_;
    Chart chart_;
};

/// The states of the charts that agents run, each with a box that makes it pause the world.
class StateBreakpointsDock : public AgentDock {
    Q_OBJECT

public:
    explicit StateBreakpointsDock(WorldSelection& selection);

protected:
    void refresh() override;

private:
    PropertySheet* sheet_;
};

/// The world over time: agents by state, any variable, and the time that each system takes. A click seeks.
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
    QString chosen_; ///< The user's choice, which is kept when another agent is selected.
    std::vector<Plot::Series> series_;
};

} // namespace gridwright
