// What the World workspace's views are about: agents of the run, and one authored item. Choosing is not an edit.
#pragma once

#include "widgets/document/live_run.h"

namespace gridwright {

/// None for the settings.
ItemRef referenceTo(WorldItem item);
/// Nothing unless it is in this world.
std::optional<WorldItem> findWorldItem(const World& world, ItemRef item);

class WorldSelection : public QObject {
    Q_OBJECT

public:
    explicit WorldSelection(Document& document);

    Document& document() const { return document_; }
    const World& world() const { return document_.scenario().world; }
    LiveRun& run() const { return run_; }

    /// In order of id. Some may be gone, or not yet born, at this point of the run.
    const std::vector<AgentId>& agents() const { return agents_; }
    /// The one that is inspected, or none.
    AgentId agent() const { return agents_.empty() ? AgentId() : agents_.front(); }
    bool holds(AgentId agent) const { return std::ranges::binary_search(agents_, agent); }
    void selectAgents(std::vector<AgentId> agents);
    /// Once the run has started, selects its first agent with a brain, or else its first.
    void selectFirstAgent();
    /// Until the session's agents are selected, the views keep what the session gave them, and do not follow the agent.
    bool isRestoring() const { return awaitedAgents_.has_value(); }

    const WorldItem& item() const { return item_; }
    void choose(WorldItem item);
    /// Chooses it, and has its editor come forward.
    void open(WorldItem item);
    /// What new agents are made of: the type that was last chosen, or else the first. None in a world without any.
    Id<AgentType> type() const;

    /// Gives the run an input. While it is paused, that takes one tick, so that the effect shows.
    void act(const std::vector<AgentInput>& inputs);

    /// Each pauses the world when any agent reaches that part of a chart.
    const std::vector<RunBreakpoint>& breakpoints() const { return run_.breakpoints().agents; }
    void toggleBreakpoint(const RunBreakpoint& breakpoint);
    /// The breakpoints hold only while the workspace is shown.
    void setActive(bool active);

    QJsonValue sessionState() const;
    void restoreSession(const QJsonValue& state);

signals:
    void agentsSelected();
    void itemChosen();
    void itemOpened();
    void acted();
    /// The agent that reached it is now the selection.
    void breakpointHit();

private:
    void restoreAgents(const QJsonArray& labels);
    void followDocument(Change change);
    void followRun();

    Document& document_;
    LiveRun& run_;
    std::vector<AgentId> agents_;
    std::optional<QJsonArray> awaitedAgents_; ///< The labels of those to select once the run has started.
    WorldItem item_;
    Id<AgentType> type_;
    std::uint64_t lastHit_ = 0; ///< The microstep of the breakpoint at which the run stands.
    bool active_ = false;
};

} // namespace gridwright
