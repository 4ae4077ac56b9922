#include "widgets/world/world_selection.h"

#include "widgets/charts/stepping/inspected_agent.h"
#include "widgets/document/session_json.h"

#include <gridwright/base/overloaded.h>
#include <gridwright/debug/run_inspection.h>

namespace gridwright {

ItemRef referenceTo(WorldItem item) {
    return std::visit(Overloaded{[](std::monostate) { return ItemRef(); }, [](auto id) { return ItemRef(id); }}, item);
}

std::optional<WorldItem> findWorldItem(const World& world, ItemRef item) {
    std::optional<WorldItem> found;
    forEachList(world, [&]<typename Item>(const std::vector<Item>& items) {
        if (item.as<Item>() && findById(items, item.as<Item>())) found = item.as<Item>();
    });
    return found;
}

WorldSelection::WorldSelection(Document& document, const QString& sessionKey)
    : document_(document), run_(LiveRun::of(document)) {
    connect(&document, &Document::changed, this, &WorldSelection::followDocument);
    connect(&run_, &LiveRun::advanced, this, &WorldSelection::followRun);
    connect(&document, &Document::replaced, this, [this] {
        type_ = {};
        awaitedAgents_.reset();
        selectAgents({});
        choose(type());
    });
    item_ = type();
    const InspectedAgent& inspected = InspectedAgent::of(document);
    if (inspected.id()) agents_ = {inspected.id()};
    connect(&inspected, &InspectedAgent::changed, this, [this, &inspected] {
        if (inspected.id() == agent()) return;
        selectAgents(inspected.id() ? std::vector{inspected.id()} : std::vector<AgentId>());
        followInspectedAgent(*this);
    });
    document.session().keep(sessionKey, *this);
}

void WorldSelection::selectAgents(std::vector<AgentId> agents) {
    std::ranges::sort(agents);
    agents.erase(std::unique(agents.begin(), agents.end()), agents.end());
    agents_ = std::move(agents);
    InspectedAgent::of(document_).choose(agent());
    emit agentsSelected();
}

void WorldSelection::selectFirstAgent() {
    run_.whenCaughtUp(this, [this] {
        const std::vector<AgentId> all = livingAgents(run_.simulation());
        const auto withBrain =
            std::ranges::find_if(all, [this](AgentId agent) { return brainOf(run_.simulation(), agent) != Brain(); });
        if (!all.empty() && agents_.empty()) selectAgents({withBrain != all.end() ? *withBrain : all.front()});
    });
}

void WorldSelection::choose(WorldItem item) {
    item_ = item;
    if (const auto* type = std::get_if<Id<AgentType>>(&item)) type_ = *type;
    emit itemChosen();
}

void WorldSelection::open(WorldItem item) {
    choose(item);
    emit itemOpened();
}

Id<AgentType> WorldSelection::type() const {
    if (findById(world().types, type_)) return type_;
    return world().types.empty() ? Id<AgentType>() : world().types.front().id;
}

void WorldSelection::act(const std::vector<AgentInput>& inputs) {
    run_.send(command::Act{{inputs.begin(), inputs.end()}, !run_.isPlaying()});
    emit acted();
}

void WorldSelection::toggleBreakpoint(const RunBreakpoint& breakpoint) {
    std::vector<RunBreakpoint> points = breakpoints();
    if (std::erase(points, breakpoint) == 0) points.push_back(breakpoint);
    run_.setBreakpoints(&Breakpoints::agents, std::move(points));
}

void WorldSelection::setActive(bool active) {
    active_ = active;
    run_.setBreakpoints(&Breakpoints::armed, active ? Breakpoints::Armed::Agents : Breakpoints::Armed::None);
}

QJsonValue WorldSelection::sessionState() const {
    QJsonArray labels;
    for (const AgentId agent : std::span(agents_).first(std::min(agents_.size(), Session::maxSelected)))
        labels << toQt(agentLabel(run_.simulation(), agent));
    return QJsonObject{{"type", itemToJson(document_.scenario(), type())},
                       {"item", itemToJson(document_.scenario(), referenceTo(item_))},
                       {"settings", item_ == WorldItem()},
                       {"agents", awaitedAgents_.value_or(labels)},
                       {"breakpoints", chartBreakpointsToJson(document_.scenario(), breakpoints())}};
}

void WorldSelection::restoreSession(const QJsonValue& state) {
    if (!state.isObject()) return;
    for (const char* key : {"type", "item"})
        if (const auto found = findWorldItem(world(), itemFromJson(document_.scenario(), state[key]))) choose(*found);
    if (state["settings"].toBool()) choose({});
    run_.setBreakpoints(&Breakpoints::agents, chartBreakpointsFromJson(document_.scenario(), state["breakpoints"]));
    awaitedAgents_ = state["agents"].toArray();
    run_.whenCaughtUp(this, [this] {
        if (awaitedAgents_) restoreAgents(*awaitedAgents_);
        awaitedAgents_.reset();
    });
}

/// Agents that spawn later in the run are not found.
void WorldSelection::restoreAgents(const QJsonArray& labels) {
    std::set<std::string> wanted;
    for (const QJsonValue label : labels)
        wanted.insert(label.toString().toStdString());
    std::vector<AgentId> found = livingAgents(run_.simulation());
    std::erase_if(found, [&](AgentId agent) { return !wanted.contains(agentLabel(run_.simulation(), agent)); });
    if (!found.empty() || wanted.empty()) selectAgents(std::move(found));
}

/// An edit takes effect in the next tick. A run that has not begun starts anew instead, so that it shows at once.
void WorldSelection::followDocument(Change change) {
    if (!active_ || !change.touches(Aspect::World) || change.touches(Aspect::Notes) || run_.isPlaying()) return;
    run_.send(command::ResetIfUnplayed{});
}

void WorldSelection::followRun() {
    const auto& pause = run_.simulation().chartPause();
    const bool hit = active_ && pause && pause->breakpoint;
    const std::uint64_t microstep = hit ? run_.simulation().microsteps() : 0;
    if (std::exchange(lastHit_, microstep) == microstep || !hit) return;
    if (pause->chart.agent) selectAgents({pause->chart.agent});
    emit breakpointHit();
}

} // namespace gridwright
