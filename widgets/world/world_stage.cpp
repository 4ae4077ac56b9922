#include "widgets/world/world_stage.h"

#include "widgets/common/actions.h"
#include "widgets/views/world_items.h"

#include <QKeyEvent>
#include <QLabel>
#include <QPainter>

namespace gridwright {

WorldStage::WorldStage(WorldSelection& selection, Camera& camera)
    : selection_(selection), camera_(camera), markers_(selection.document()), layer_(selection),
      orderTool_(selection, layer_), agentTool_(selection, PlaceTool::Kind::Agents),
      spawnerTool_(selection, PlaceTool::Kind::Spawners), view_(new MapView(selection.document(), picture_, camera)),
      legend_(new QLabel) {
    view_->setLayers({&markers_, &layer_});
    view_->installEventFilter(this);
    legend_->setAccessibleName(tr("Legend"));
    legend_->setTextFormat(Qt::RichText);
    legend_->setWordWrap(true);
    legend_->setIndent(4);
    stackIn(this, Qt::Vertical, {view_, legend_});
    setFocusProxy(view_);
    buildCommands();

    connect(&selection.run(), &LiveRun::framed, this, &WorldStage::followRun);
    connect(&selection, &WorldSelection::agentsSelected, this, &WorldStage::enableCommands);
    connect(&selection, &WorldSelection::itemChosen, this, &WorldStage::showLegend);
    connect(&selection.document(), &Document::changed, this, &WorldStage::showLegend);
    setTool(&orderTool_);
}

void WorldStage::buildCommands() {
    const auto option = [this](const ActionSpec& spec, bool WorldLayer::Options::*member) {
        return makeToggle(this, spec, [this, member](bool on) {
            layer_.options.*member = on;
            showLegend();
        });
    };
    follow_ = makeToggle(this, {tr("F&ollow Agent"), tr("Keep the selected agent in the middle of the view"), "follow"},
                         [this](bool) { followRun(); });
    viewCommands_ = {
        option({tr("&Grid Cells"), tr("Show the cells of the uniform grid in which neighbours are found"), "buckets"},
               &WorldLayer::Options::buckets),
        option({tr("All &Paths"), tr("Show every agent's path, and not only those of the selected"), "paths"},
               &WorldLayer::Options::allRoutes),
        follow_};
    for (qsizetype index = 0; const char* name : {"cells", "all-paths", "follow"})
        viewCommands_[index++]->setObjectName(name);
    halt_ = makeAction(this, {tr("&Halt Agents"), tr("Empty the selected agents' queues"), "stop"}, [this] {
        selection_.act({GiveOrder{selection_.agents(), {}, true}});
    });
    remove_ = makeAction(this,
                         {tr("Remove Age&nts"),
                          tr("Remove the selected agents from the run, and from the scenario if placed singly (Del)"),
                          "remove"},
                         [this] { removeAgents(); });
    agentCommands_ = {halt_, remove_};
}

void WorldStage::setTool(MapTool* tool) {
    tool_ = tool;
    view_->setTool(tool);
    layer_.options.allPlaces = tool == &agentTool_;
    enableCommands();
}

void WorldStage::enableCommands() {
    halt_->setEnabled(!selection_.agents().empty());
    remove_->setEnabled(halt_->isEnabled());
    showLegend();
}

void WorldStage::removeAgents() {
    const Agents& agents = selection_.run().simulation().state().agents;
    World world = selection_.world();
    std::set<Id<Placement>> single;
    for (const Placement& placement : world.placements)
        if (placement.count == 1) single.insert(placement.id);
    std::set<Id<Placement>> unplaced;
    std::vector<AgentInput> removals;
    for (const AgentId agent : selection_.agents()) {
        const auto slot = agents.findLiving(agent);
        if (slot && single.contains(agents.origins[*slot].placement))
            unplaced.insert(agents.origins[*slot].placement);
        else if (slot)
            removals.emplace_back(RemoveAgent{agent});
    }
    if (std::erase_if(world.placements, [&](const Placement& placement) { return unplaced.contains(placement.id); }) >
        0)
        selection_.document().submit(tr("Remove agents"), SetWorld{std::move(world)});
    if (!removals.empty()) selection_.act(std::move(removals));
    selection_.selectAgents({});
}

void WorldStage::followRun() {
    const Agents& agents = selection_.run().simulation().state().agents;
    if (const auto slot = agents.findLiving(selection_.agent()); slot && follow_->isChecked()) {
        const Point before = agents.earlierPositions[*slot];
        const Point at =
            before + (agents.positions[*slot] - before) * static_cast<float>(selection_.run().frame().blend);
        camera_.centreOn({at.x + 0.5, at.y + 0.5});
    }
    view_->update();
}

bool WorldStage::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusOut && !std::exchange(heldKeys_, {}).empty())
        selection_.act({PlayerKey{"", false}});
    const bool isKey = event->type() == QEvent::KeyPress || event->type() == QEvent::KeyRelease;
    if (!isKey) return false;
    const auto& key = *static_cast<QKeyEvent*>(event);
    // It is no shortcut, since with other tools that key erases cells.
    if (key.type() == QEvent::KeyPress && key.key() == Qt::Key_Delete && tool_ == &orderTool_) remove_->trigger();
    return passKey(key);
}

/// Only while the world plays: the arrows otherwise move the pointer, and a stray key would cut off the future.
bool WorldStage::passKey(const QKeyEvent& event) {
    const int key = event.key();
    const bool drives = (key >= Qt::Key_Left && key <= Qt::Key_Down) || (key >= Qt::Key_A && key <= Qt::Key_Z) ||
                        (key >= Qt::Key_0 && key <= Qt::Key_9);
    if (!drives) return false;
    const std::string name = QKeySequence(key).toString().toLower().toStdString();
    if (event.isAutoRepeat() && heldKeys_.contains(name)) return true;
    const bool down = event.type() == QEvent::KeyPress;
    if (down) {
        if (event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier) || !selection_.run().isPlaying() ||
            std::ranges::none_of(selection_.world().placements, &Placement::player))
            return false;
        heldKeys_.insert(name);
    } else if (heldKeys_.erase(name) == 0) {
        return false;
    }
    selection_.act({PlayerKey{name, down}});
    return true;
}

void WorldStage::showLegend() {
    constexpr qsizetype mostKinds = 8;
    const World& world = selection_.world();
    QStringList parts;
    const auto key = [&parts](const QColor& colour, const QString& label, const QString& symbol) {
        const QString part = QString("<span style='color:%1'>%2</span>&nbsp;%3")
                                 .arg(colour.name(), symbol, label.left(40).toHtmlEscaped().replace(' ', "&nbsp;"));
        if (!parts.contains(part)) parts << part;
    };
    std::set<int> teams;
    std::set<Id<AgentType>> onlyInTeams;
    std::set<Id<AgentType>> alone;
    const auto note = [&](const auto& items) {
        for (const auto& item : items) {
            teams.insert(item.prototype.team);
            (item.prototype.team > 0 ? onlyInTeams : alone).insert(item.prototype.type);
        }
    };
    note(world.placements);
    note(world.spawners);
    for (const AgentType& type : world.types) {
        const bool isBase = std::ranges::count(world.types, type.id, &AgentType::parent) > 0;
        if (parts.size() < mostKinds && (alone.contains(type.id) || (!isBase && !onlyInTeams.contains(type.id))))
            key(QColor(traitsOf(world, type.id).colour), toQt(type.name), "●");
    }
    for (const int team : teams)
        if (team > 0) key(QColor(teamColours[team - 1]), tr("team %1").arg(team), "●");
    const QColor grey(Qt::gray);
    if (std::ranges::any_of(world.placements, &Placement::player)) key(grey, tr("player (arrow keys)"), "■");
    if (!world.spawners.empty()) key(grey, tr("spawner"), "▣");
    if (!world.gates.empty()) {
        key(QColor(WorldLayer::openColour), tr("open"), "■");
        key(QColor(WorldLayer::closedColour), tr("closed"), "■");
    }
    if (selection_.agent()) key(QColor(WorldLayer::selectedColour), tr("selected"), "○");
    if (layer_.options.buckets) key(QColor(WorldLayer::bucketColour), tr("grid cells"), "▦");
    if (const AgentType* type = findById(world.types, selection_.type()); type && layer_.options.allPlaces)
        parts << tr("A click places an agent of the type %1.").arg(toQt(type->name).toHtmlEscaped());
    if (world.placements.empty() && world.spawners.empty() && tool_ != &agentTool_)
        parts << tr("There are no agents yet. Choose Place Agents (A), and click the map.");
    legend_->setText(parts.join("&nbsp;&nbsp; "));
    view_->update();
}

void WorldStage::print(QPaintDevice& device) {
    QPainter painter(&device);
    painter.fillRect(rect(), palette().window());
    painter.setClipRect(view_->rect());
    view_->drawScene(painter);
    painter.setClipping(false);
    legend_->render(&painter, legend_->pos());
}

} // namespace gridwright
