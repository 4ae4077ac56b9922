#include "widgets/world/inspector/agent_docks.h"

#include "widgets/charts/stepping/inspected_agent.h"
#include "widgets/document/field_rows.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/property_sheet.h"
#include "widgets/kit/text.h"

#include <gridwright/debug/input_text.h>
#include <gridwright/debug/run_inspection.h>
#include <gridwright/world/agents/agent_inspection.h>
#include <gridwright/world/charts/chart_inspection.h>

namespace gridwright {
namespace {

using namespace std::chrono_literals;

class AgentRows : public SheetRows {
public:
    AgentRows(WorldSelection& selection, const Simulation& simulation, const AgentView& view, QAction& openChart)
        : selection_(selection), simulation_(simulation), world_(simulation.world()), view_(view),
          openChart_(openChart) {
        addIdentity();
        addStats();
        addOrders();
        addBrain();
        addComponents();
        addModifiers();
        addAbilities();
    }

private:
    /// Gives the run the input that `make` builds from what was chosen.
    template <typename Make>
    auto inputSender(Make make) const {
        return [&selection = selection_, make](auto... chosen) { selection.act({make(chosen...)}); };
    }

    template <typename Item>
    void linkTo(const QString& name, Id<Item> id) {
        if (const Item* item = findById(itemsOf<Item>(world_), id))
            link(name, toQt(item->name), tr("Show it in its editor"),
                 [&selection = selection_, id] { selection.open(id); });
    }

    void addIdentity() {
        const std::size_t others = selection_.agents().size() - 1;
        heading(toQt(view_.label), others > 0 ? tr("and %L1 more").arg(others) : QString());
        linkTo(tr("Type"), view_.type);
        fact(tr("Description"), toQt(view_.description), tr("Its type's, with what its modifiers add"));
        linkTo(tr("Placed as"), view_.placement);
        linkTo(tr("Spawned by"), view_.spawner);
        if (view_.team > 0) fact(tr("Team"), QString::number(view_.team));
        if (view_.chart) fact(tr("State"), toQtList(viewChart(simulation_, *view_.chart).atomicNames).join(", "));
        if (view_.chart)
            link(tr("Chart"), tr("open in Machines"), openChart_.toolTip(), [&open = openChart_] { open.trigger(); });
        const Point place = toColumnAndRow(selection_.document().map().shape, view_.position);
        fact(tr("Position"), QString("%1, %2").arg(place.x, 0, 'f', 1).arg(place.y, 0, 'f', 1));
        if (isMovedByGame(simulation_, view_.id))
            fact(tr("Moved by"), tr("the game"), tr("The game sets its position and heading, and its orders wait"));
        if (view_.components.has(Component::Senses))
            fact(tr("Senses"),
                 view_.sensed == 0
                     ? tr("nobody")
                     : tr("%1, nearest %2").arg(view_.sensed).arg(toQt(agentLabel(simulation_, view_.nearestSensed))));
    }

    void addStats() {
        heading(tr("Stats"), view_.stats.empty() ? tr("none") : QString());
        for (const auto& [name, value] : view_.stats)
            number(toQt(name), value, tr("With its modifiers. What you type is the value before them"),
                   inputSender([agent = view_.id, stat = name](double typed) {
                       return SetStat{agent, stat, typed};
                   }))
                .text = QString::number(value, 'g', 6);
    }

    void addOrders() {
        SheetRow& queue = heading(tr("Queue"), view_.orders.empty() ? tr("empty") : QString());
        if (!view_.orders.empty()) {
            queue.clear = inputSender([agent = view_.id] { return GiveOrder{{agent}, {}, true}; });
            queue.clearTip = tr("Halt it, and empty its queue");
        }
        const QString first = isMovedByGame(simulation_, view_.id) ? tr("waiting") : tr("now");
        for (std::size_t index = 0; index < view_.orders.size(); ++index) {
            SheetRow& row = fact(index == 0 ? first : tr("then"), toQt(view_.orderTexts[index]));
            if (index > 0 || view_.orders[index].kind != OrderKind::Prompt) continue;
            row.clear = inputSender([agent = view_.id] { return ClosePrompt{agent}; });
            row.clearTip = tr("Close the prompt");
        }
        QStringList cells;
        for (const Cell cell : std::span(view_.path).first(std::min<std::size_t>(view_.path.size(), 100)))
            cells << toQt(toString(cell));
        if (view_.routing != Routing::None)
            fact(tr("Path"), view_.routing == Routing::Asked  ? tr("waiting for a search")
                             : view_.routing == Routing::Flow ? tr("its goal's shared flow field")
                                                              : cells.join("  "));
    }

    void addBrain() {
        heading(tr("Brain"));
        const auto brains = brainChoices(selection_.document().scenario());
        QStringList titles{tr("its type's")};
        QString running;
        for (const auto& [title, brain] : brains) {
            titles << title;
            if (brain == view_.brain) running = title;
        }
        choice(tr("Runs"), running, titles, tr("Another brain starts from its beginning"),
               inputSender([agent = view_.id, brains](int index) {
                   return SetBrain{agent, index == 0 ? std::nullopt : std::optional(brains[index - 1].second)};
               }));
        for (const ChartVariable& variable : view_.variables)
            fact(toQt(variable.name), toQt(variable.value), tr("A variable of its own"));
        heading(tr("Timers"), view_.timers.empty() ? tr("none") : tr("and suspended scripts"));
        for (const AgentTimer& timer : view_.timers) {
            const QString when = timer.paused ? tr("paused") : tr("in %1 s").arg(toSeconds(timer.remaining), 0, 'f', 2);
            if (const HostCall* action = awaitedAction(simulation_, timer.fiber))
                fact(tr("waits for"), toQt(describeCall(*action)), tr("The game has yet to finish this action"));
            else if (timer.line == 0)
                fact(toQt(timer.label), when);
            else
                fact(tr(timer.item.as<BlockProgram>() ? "at block %1" : "at line %1").arg(timer.line),
                     timer.paused ? tr("until its orders end") : when, tr("Suspended in %1").arg(toQt(timer.program)));
        }
    }

    void addComponents() {
        heading(tr("Components"));
        for (std::size_t index = 0; index < componentNames.size(); ++index) {
            const auto component = static_cast<Component>(index);
            check(toQt(componentNames[index]), view_.components.has(component),
                  tr("Add it to this agent, or remove it"), inputSender([agent = view_.id, component](bool present) {
                      return SetComponent{agent, component, present};
                  }));
        }
    }

    void addModifiers() {
        if (world_.modifiers.empty()) return;
        heading(tr("Modifiers"));
        for (const Id<Modifier> id : view_.modifiers) {
            const Modifier* applied = findById(world_.modifiers, id);
            if (!applied) continue;
            SheetRow& row = fact(tr("wears"), toQt(applied->name));
            row.clear = inputSender([agent = view_.id, id] { return SetModifier{agent, id, false}; });
            row.clearTip = tr("Take it off");
        }
        QStringList names;
        std::vector<Id<Modifier>> ids;
        for (const Modifier& modifier : world_.modifiers) {
            names << toQt(modifier.name);
            ids.push_back(modifier.id);
        }
        choice(tr("Put on"), tr("choose…"), names, tr("It stacks on those that are worn"),
               inputSender([agent = view_.id, ids](int index) {
                   return SetModifier{agent, ids[index], true};
               }))
            .inherited = true;
    }

    void addAbilities() {
        const std::vector<Id<Ability>> chain = traitsOf(world_, view_.type).abilities;
        if (chain.empty()) return;
        heading(tr("Abilities"));
        std::set<std::string> requests;
        for (const Id<Ability> id : chain) {
            const Ability& ability = *findById(world_.abilities, id);
            fact(toQt(ability.name), tr("costs %1").arg(ability.cost));
            requests.insert(ability.request.empty() ? "any" : ability.request);
        }
        for (const std::string& request : requests)
            link(tr("Request"), toQt(request), tr("Pass this request down the chain"),
                 inputSender([agent = view_.id, request] {
                     return UseAbility{agent, request};
                 }));
    }

    WorldSelection& selection_;
    const Simulation& simulation_;
    const World& world_;
    const AgentView& view_;
    QAction& openChart_;
};

} // namespace

InspectorDock::InspectorDock(WorldSelection& selection)
    : AgentDock(selection, 100ms), sheet_(new PropertySheet(tr("Inspector"), {})) {
    stackIn(this, Qt::Vertical, {sheet_});
    connect(sheet_, &PropertySheet::rejected, &document(), &Document::rejected);

    const InspectedAgent& agent = InspectedAgent::of(document());
    QAction* openChart = addCommand(
        {tr("Open Chart in Machines"),
         tr("Show the selected agent's own chart at full size, to watch, step and edit it"), "machines"},
        [this, &agent] { emit placeChosen({.item = agent.chart().chart, .title = agent.label().toStdString()}); });
    const auto enable = [openChart, &agent] { openChart->setEnabled(static_cast<bool>(agent.chart().chart)); };
    connect(&agent, &InspectedAgent::changed, this, enable);
    enable();
}

void InspectorDock::refresh() {
    SheetRows sheet;
    if (const auto view = viewAgent(shown(), selection().agent()))
        sheet.rows = AgentRows(selection(), shown(), *view, *commands().front()).rows;
    else
        sheet.fact(tr("Agent"), selection().agent() ? tr("not alive now") : tr("click one on the map"), noAgentHint())
            .inherited = true;
    const PoolView pool = projectilePool(shown());
    sheet.heading(tr("Projectile pool"));
    sheet.fact(tr("In flight"), QString("%L1").arg(pool.inUse));
    sheet.fact(tr("Objects"), tr("%L1 of at most %L2").arg(pool.objects).arg(shown().world().settings.maxProjectiles),
               tr("The pool makes another only when its free list is empty"));
    sheet_->setRows(std::move(sheet));
}

} // namespace gridwright
