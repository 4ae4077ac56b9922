#include "widgets/world/stage/world_stage.h"

#include "widgets/kit/actions.h"
#include "widgets/map/view/art_underlay.h"
#include "widgets/world/chosen_object.h"
#include "widgets/world/stage/world_legend.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QPainter>

#include <set>

namespace gridwright {

WorldStage::WorldStage(WorldSelection& selection, Camera& camera)
    : selection_(selection), camera_(camera), markers_(selection.document()), reach_(selection.document(), *this),
      ground_(selection), vision_(selection), objects_(selection), layer_(selection, picture_.links()),
      orderTool_(selection, layer_), agentTool_(selection, PlaceTool::Kind::Agents),
      spawnerTool_(selection, PlaceTool::Kind::Spawners), waypointTool_(selection), objectEditTool_(selection),
      zoneTool_(selection, AreaDrawTool::Kind::Zone), polygonTool_(selection, LineDrawTool::Kind::Polygon),
      routeTool_(selection, LineDrawTool::Kind::Route), objectTool_(selection, AreaDrawTool::Kind::Object),
      commands_(selection), view_(new MapView(selection.document(), picture_, camera)), controls_(selection, *view_),
      legend_(new WorldLegend), below_(new QGridLayout) {
    setUnderlay(nullptr, {});
    view_->installEventFilter(this);
    stackIn(this, Qt::Vertical, {view_});
    static_cast<QBoxLayout*>(layout())->addLayout(below_);
    below_->addWidget(legend_, 0, 0);
    below_->addWidget(reach_.limitBox(), 0, 1, Qt::AlignTop);
    below_->setColumnStretch(0, 1);
    setFocusProxy(view_);
    buildCommands();

    connect(&selection.run(), &LiveRun::frameChanged, this, &WorldStage::followRun);
    connect(&selection, &WorldSelection::agentsSelected, this, &WorldStage::showLegend);
    connect(&selection, &WorldSelection::itemChosen, this, &WorldStage::showLegend);
    connect(&selection.document(), &Document::changed, this, [this](Change change) {
        if (change.touches(Aspect::World)) {
            hideMarkersOfItems();
            hideArtOfItems();
        }
        showLegend();
    });
    connect(&selection.document(), &Document::changed, this, [this](Change change) {
        // An undo or a reload may take away what a draft was made from.
        if (ObjectTool* tool = currentObjectTool();
            tool && (tool == &objectEditTool_ || change.touchesAny({Aspect::MapSize, Aspect::Shape})))
            tool->cancel();
    });
    connect(&selection, &WorldSelection::itemOpened, this, &WorldStage::revealChosenObject);
    connect(&reach_, &ReachLayer::legendChanged, this, &WorldStage::showLegend);
    connect(&reach_, &ReachLayer::changed, view_, qOverload<>(&QWidget::update));
    connect(view_, &MapView::hovered, &reach_, [this] { reach_.follow(view_->hoveredCell()); });
    hideMarkersOfItems();
    hideArtOfItems();
    setTool(&orderTool_);
}

void WorldStage::setUnderlay(MapLayer* layer, QList<Legend::Entry> legend) {
    std::vector<MapLayer*> layers{&reach_, &ground_, &vision_, &objects_, &markers_, &layer_, &controls_};
    if (layer) layers.insert(layers.begin(), layer);
    view_->setLayers(std::move(layers));
    underlayLegend_ = std::move(legend);
    showLegend();
}

void WorldStage::addNotice(QWidget* notice) {
    below_->addWidget(notice, 0, 0, Qt::AlignRight | Qt::AlignBottom);
    legend_->setMinimumHeight(std::max(legend_->minimumHeight(), notice->sizeHint().height()));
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
    hideObjects_ =
        makeToggle(this, {tr("&Hide Zones and Objects"), tr("Hide the zones, routes and objects"), "hide-objects"},
                   [this](bool on) {
                       objects_.hidden = on;
                       showLegend();
                   });
    viewCommands_ = {
        option({tr("&Grid Cells"), tr("Show the cells of the uniform grid in which neighbours are found"), "buckets"},
               &WorldLayer::Options::buckets),
        option({tr("All &Paths"), tr("Show every agent's path, and not only those of the selected"), "paths"},
               &WorldLayer::Options::allRoutes),
        makeToggle(this, {tr("All &Cones"), tr("Show what every agent sees, and not only the selected"), "cone"},
                   [this](bool on) {
                       vision_.showsAll = on;
                       view_->update();
                   }),
        option({tr("Agent &Names"), tr("Show each agent's name and state beneath it"), "names"},
               &WorldLayer::Options::labels),
        follow_,
        hideObjects_};
    for (qsizetype index = 0; const char* name : {"cells", "all-paths", "all-cones", "names", "follow", "hide-objects"})
        viewCommands_[index++]->setObjectName(name);
}

void WorldStage::setTool(MapTool* tool) {
    if (ObjectTool* old = currentObjectTool(); old && old != tool) old->cancel();
    if (std::exchange(tool_, tool) != tool && currentObjectTool()) hideObjects_->setChecked(false);
    view_->setTool(tool);
    layer_.options.allPlaces = tool == &agentTool_ || tool == &waypointTool_;
    layer_.options.queues = tool != &waypointTool_; // They would be taken for waypoints.
    if (tool == &waypointTool_ && !withChosenOrigin(selection_, [](const auto&) {})) chooseOrigin(selection_);
    showLegend();
}

/// An import gives each named object a marker too, for searches. Here the object itself is drawn.
void WorldStage::hideMarkersOfItems() {
    std::unordered_set<std::string> names;
    const auto add = [&names](const auto& items) {
        for (const auto& item : items)
            if (!item.data.sourceId.empty()) names.insert(item.name);
    };
    const World& world = selection_.world();
    add(world.placements);
    add(world.zones);
    add(world.routes);
    add(world.objects);
    markers_.hide(std::move(names));
}

/// The run draws its own agents and doors, and what it has removed is gone.
void WorldStage::hideArtOfItems() {
    const World& world = selection_.world();
    SourceIds ids;
    for (const World* one :
         {&world, &selection_.document().scenario().baseline->world}) // The user may delete an agent.
        for (const Placement& placement : one->placements)
            ids.insert(placement.data.sourceId);
    std::set<Id<Zone>> doorways;
    for (const Gate& gate : world.gates)
        if (gate.door) doorways.insert(gate.zone);
    for (const Zone& zone : world.zones)
        if (doorways.contains(zone.id)) ids.insert(zone.data.sourceId);
    for (const LevelObject& object : world.objects)
        if (std::ranges::binary_search(removed_, object.id)) ids.insert(object.data.sourceId);
    view_->art().hide(std::move(ids));
}

void WorldStage::revealChosenObject() {
    withChosenObject(selection_, [this](const auto& item) {
        const Rect bounds = boundsOf(item);
        if (!bounds.empty() && bounds.intersected(view_->projection().visibleCells().grown(1)).empty())
            camera_.reveal(bounds);
    });
}

void WorldStage::followRun() {
    const LiveRun& run = selection_.run();
    const auto followed = agentDot(run.simulation(), selection_.agent(), static_cast<float>(run.frame().blend));
    if (followed && follow_->isChecked()) camera_.centreOn(Projection::mapPointOf(followed->position));
    if (auto removed = removedObjects(run.simulation()); removed != removed_) {
        removed_ = std::move(removed);
        hideArtOfItems();
    }
    view_->update();
}

bool WorldStage::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (ObjectTool* tool = currentObjectTool(); tool && passToObjectTool(*tool, *event)) return true;
    // Delete is not a shortcut, because with the other tools it erases cells.
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Delete &&
        tool_ == &orderTool_)
        commands_.removeAction()->trigger();
    return false;
}

bool WorldStage::passToObjectTool(ObjectTool& tool, QEvent& event) {
    if (event.type() == QEvent::MouseMove) {
        const auto& mouse = static_cast<QMouseEvent&>(event);
        const Projection projection = view_->projection();
        tool.drag({projection.cellAt(mouse.position()), mouse.position(), projection, mouse.modifiers()});
        view_->update();
    }
    if (event.type() != QEvent::KeyPress && event.type() != QEvent::ShortcutOverride) return false;
    const int key = static_cast<QKeyEvent&>(event).key();
    const bool cancels = key == Qt::Key_Escape && tool.isDrafting(); // Otherwise Escape pauses the world's clock.
    if (!cancels && key != Qt::Key_Delete && key != Qt::Key_Backspace) return false;
    event.accept();
    if (event.type() == QEvent::ShortcutOverride) return true;
    if (cancels)
        tool.cancel();
    else if (!static_cast<QKeyEvent&>(event).isAutoRepeat() && !objects_.hidden)
        tool.erase();
    view_->update();
    return true;
}

QString WorldStage::hint() const {
    if (const ObjectTool* tool = currentObjectTool()) return tool->hint();
    const World& world = selection_.world();
    if (const AgentType* type = findById(world.types, selection_.type()); type && tool_ == &agentTool_)
        return tr("A click places an agent of %1.").arg(toQt(titleOf(*type)));
    if (world.placements.empty() && world.spawners.empty())
        return tool_ == &agentTool_ ? tr("A click places an agent.")
                                    : tr("There are no agents yet. Choose Place Agents (A), or World > Add the Guard "
                                         "and the Thief.");
    if (tool_ != &waypointTool_) return {};
    QString text = tr("Click where an agent is placed, to give it waypoints.");
    withChosenOrigin(selection_,
                     [&](const auto& item) { text = tr("A click adds a waypoint to %1.").arg(toQt(titleOf(item))); });
    return text;
}

void WorldStage::showLegend() {
    if (!isVisible()) return;
    QList<Legend::Entry> marks = passageEntries(selection_.document().map(), picture_) + underlayLegend_;
    if (const auto entry = reach_.legend()) marks << *entry;
    legend_->describe(selection_,
                      {.buckets = layer_.options.buckets, .objects = !objects_.hidden, .markers = markers_.showsAny()},
                      marks, hint());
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
