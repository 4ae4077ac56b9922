// The one agent that a document's workspaces inspect: World selects it, and Machines shows its chart.
#pragma once

#include "widgets/document/live_run.h"

namespace gridwright {

/// It remembers what it last saw of the agent, since a run knows nothing of one that is gone or not yet born.
class InspectedAgent : public QObject {
    Q_OBJECT

public:
    /// Made on first use, as a child of the document.
    static InspectedAgent& of(Document& document);

    AgentId id() const { return chart_.agent; }
    const QString& label() const { return label_; }
    /// Its instance of the last chart that it was seen to run. The chart is none if it has run none.
    ChartRef chart() const { return chart_; }
    /// Why that instance is not running at this moment, as a sentence. Empty if it is.
    QString describeAbsence() const;

    /// Takes a living agent, or none. The run's history records it from now on.
    void choose(AgentId agent);

signals:
    /// It is another agent, or runs another chart.
    void changed();

private:
    explicit InspectedAgent(Document& document);

    void observe();

    LiveRun& run_;
    ChartRef chart_;
    QString label_;
    Tick seenAlive_ = 0;
};

/// The living agents that run the chart as their brain, in the order of their slots.
std::vector<AgentId> agentsRunning(const Simulation& simulation, Id<Chart> chart);

} // namespace gridwright
