// The World workspace's selection: agents of the run, and one item of the scenario. Choosing is not an edit.
#pragma once

#include "widgets/document/live_run.h"
#include "widgets/document/run_view.h"
#include "widgets/kit/text.h"

#include <gridwright/world/agents/agent_inspection.h>

#include <QColor>

namespace gridwright {

/// None for the settings.
ItemRef referenceTo(WorldItem item);
/// Nothing unless it is in this world.
std::optional<WorldItem> findWorldItem(const World& world, ItemRef item);

class WorldSelection : public QObject {
    Q_OBJECT

public:
    explicit WorldSelection(Document& document, const QString& sessionKey = "world");

    Document& document() const { return document_; }
    const World& world() const { return document_.scenario().world; }
    LiveRun& run() const { return run_; }

    /// In order of id. Some may be gone, or not yet born, at this point of the run.
    const std::vector<AgentId>& agents() const { return agents_; }
    /// The one that is inspected, or none.
    AgentId agent() const { return agents_.empty() ? AgentId() : agents_.front(); }
    bool isSelected(AgentId agent) const { return std::ranges::binary_search(agents_, agent); }
    void selectAgents(std::vector<AgentId> agents);
    /// Once the run has started, selects its first agent with a brain, or else its first.
    void selectFirstAgent();
    /// Until the session's agents are selected, the views keep what the session gave them, and do not follow the agent.
    bool isRestoring() const { return awaitedAgents_.has_value(); }

    const WorldItem& item() const { return item_; }
    void choose(WorldItem item);
    /// Chooses the item, and raises its editor.
    void open(WorldItem item);
    /// The type of new agents: the one that was last chosen, or else the first. None in a world without any.
    Id<AgentType> type() const;

    /// Gives the run an input. While it is paused, that takes one tick, so that the effect shows.
    void act(const std::vector<AgentInput>& inputs);

    /// Each pauses the world when any agent reaches that part of a chart.
    const std::vector<RunBreakpoint>& breakpoints() const { return run_.breakpoints().agents; }
    void toggleBreakpoint(const RunBreakpoint& breakpoint);
    /// The breakpoints are on only while the workspace is shown.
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

/// Its team's, or else its type's.
inline QColor colourOf(const World& world, const Prototype& prototype) {
    return {prototype.team > 0 ? teamColours[prototype.team - 1] : traitsOf(world, prototype.type).colour};
}

/// Chooses the placement or the spawner of the inspected agent, if it has one.
inline void chooseOrigin(WorldSelection& selection) {
    const auto agent = viewAgent(selection.run().simulation(), selection.agent());
    if (agent && agent->placement) selection.choose(agent->placement);
    if (agent && agent->spawner) selection.choose(agent->spawner);
}

/// If the chosen item is a placement, chooses the inspected agent's origin in its place.
inline void followInspectedAgent(WorldSelection& selection) {
    if (std::holds_alternative<Id<Placement>>(selection.item())) chooseOrigin(selection);
}

/// Calls `visit(item)` if the chosen item is a placement or a spawner, and tells whether it is.
template <typename Visit>
bool withChosenOrigin(const WorldSelection& selection, Visit visit) {
    const auto among = [&]<typename Item>(const std::vector<Item>& items) {
        const auto* id = std::get_if<Id<Item>>(&selection.item());
        const Item* item = id ? findById(items, *id) : nullptr;
        if (item) visit(*item);
        return item != nullptr;
    };
    return among(selection.world().placements) || among(selection.world().spawners);
}

/// Adds an item as one undo step, and chooses it. A prototype that has no type gets the current one, or a new one.
template <typename Item>
bool addWorldItem(WorldSelection& selection, Item item) {
    Batch batch;
    if constexpr (requires { item.prototype; }) {
        if (!item.prototype.type) item.prototype.type = selection.type();
        if (!item.prototype.type) {
            const AgentType first = newItem(selection.document().scenario(), selection.world().types);
            item.prototype.type = first.id;
            batch.edits.emplace_back(putItem(first));
        }
    }
    batch.edits.emplace_back(putItem(item));
    if (!selection.document().submit(tr("Add %1").arg(toQt(titleOf(item))), std::move(batch))) return false;
    selection.choose(item.id);
    return true;
}

} // namespace gridwright
