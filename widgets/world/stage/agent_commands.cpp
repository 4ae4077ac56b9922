#include "widgets/world/stage/agent_commands.h"

#include "widgets/kit/actions.h"

#include <gridwright/debug/run_inspection.h>

namespace gridwright {

AgentCommands::AgentCommands(WorldSelection& selection)
    : selection_(selection),
      halt_(makeAction(this, {tr("&Halt Agents"), tr("Empty the selected agents' queues"), "stop"},
                       [this] {
                           selection_.act({GiveOrder{selection_.agents(), {}, true}});
                       })),
      remove_(makeAction(this,
                         {tr("Remove Age&nts"),
                          tr("Remove the selected agents from the run, and from the scenario if placed singly (Del)"),
                          "remove"},
                         [this] { remove(); })) {
    actions_ = {
        makeAction(this, {tr("Select Ne&xt Agent"), tr("Inspect the next agent"), "", Qt::CTRL | Qt::Key_BracketRight},
                   [this] { selectNext(1); }),
        makeAction(this,
                   {tr("Select Pre&vious Agent"), tr("Inspect the agent before"), "", Qt::CTRL | Qt::Key_BracketLeft},
                   [this] { selectNext(-1); }),
        makeAction(this, {tr("Se&lect All Agents"), tr("Select every living agent")},
                   [this] { selection_.selectAgents(livingAgents(simulation())); }),
        halt_, remove_};

    connect(&selection, &WorldSelection::agentsSelected, this, &AgentCommands::followSelection);
    connect(&selection.run(), &LiveRun::advanced, this, &AgentCommands::selectPlaced);
    connect(&selection, &WorldSelection::itemChosen, this, [this] {
        const auto* chosen = std::get_if<Id<Placement>>(&selection_.item());
        if (!chosen) return;
        placed_ = *chosen;
        selectPlaced();
    });
    followSelection();
}

void AgentCommands::selectNext(int direction) {
    std::vector<AgentId> ids = livingAgents(simulation());
    if (ids.empty()) return;
    if (direction < 0) std::ranges::reverse(ids);
    const auto position = std::ranges::find(ids, selection_.agent()) - ids.begin();
    selection_.selectAgents({ids[position + 1 < std::ssize(ids) ? position + 1 : 0]});
    followInspectedAgent(selection_);
}

void AgentCommands::remove() {
    std::vector<Id<Placement>> unplaced;
    std::vector<AgentInput> removals;
    for (const AgentId agent : selection_.agents()) {
        if (const Id<Placement> placement = ownPlacementOf(simulation(), agent))
            unplaced.push_back(placement);
        else if (agentDot(simulation(), agent))
            removals.emplace_back(RemoveAgent{agent});
    }
    selection_.selectAgents({});
    if (!unplaced.empty()) {
        std::ranges::sort(unplaced);
        World world = selection_.world();
        std::erase_if(world.placements,
                      [&](const Placement& placement) { return std::ranges::binary_search(unplaced, placement.id); });
        selection_.document().submit(tr("Remove agents"), SetWorld{std::move(world)});
    }
    if (!removals.empty()) selection_.act(removals);
}

void AgentCommands::followSelection() {
    halt_->setEnabled(!selection_.agents().empty());
    remove_->setEnabled(halt_->isEnabled());
    placed_ = selection_.agents().size() == 1 ? ownPlacementOf(simulation(), selection_.agent()) : Id<Placement>();
}

/// An agent gets another id each time that it is placed.
void AgentCommands::selectPlaced() {
    const AgentId agent = agentPlacedBy(simulation(), placed_);
    if (agent && agent != selection_.agent()) selection_.selectAgents({agent});
}

} // namespace gridwright
