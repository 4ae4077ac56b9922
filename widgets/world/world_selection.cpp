#include "widgets/world/world_selection.h"

#include "widgets/document/session_json.h"
#include "widgets/kit/text.h"

#include <gridwright/world/agents/agent_inspection.h>

namespace gridwright {
namespace {

Watch watching(Watch watch, const std::vector<RunBreakpoint>& breakpoints) {
    watch.chartBreakpoints = breakpoints;
    return watch;
}

} // namespace

std::string titleIn(const World& world, WorldItem item) {
    std::string title;
    forEachList(world, [&]<typename Item>(const std::vector<Item>& items) {
        const auto* id = std::get_if<Id<Item>>(&item);
        if (const Item* found = id ? findById(items, *id) : nullptr) title = titleOf(*found);
    });
    return title;
}

std::optional<WorldItem> findTitled(const World& world, const std::string& title) {
    std::optional<WorldItem> found;
    forEachList(world, [&](const auto& items) {
        for (const auto& item : items)
            if (title.starts_with(item.kind) && titleOf(item) == title) found = item.id;
    });
    return found;
}

WorldSelection::WorldSelection(Document& document) : document_(document), run_(LiveRun::of(document)) {
    connect(&document, &Document::changed, this, &WorldSelection::followDocument);
    connect(&run_, &LiveRun::advanced, this, &WorldSelection::followRun);
    connect(&document, &Document::replaced, this, [this] {
        type_ = {};
        awaitedAgents_.reset();
        breakpoints_.clear();
        sendControls();
        selectAgents({});
        choose(type());
    });
    item_ = type();
    document.session().keep("world", *this);
}

void WorldSelection::selectAgents(std::vector<AgentId> agents) {
    std::ranges::sort(agents);
    agents.erase(std::unique(agents.begin(), agents.end()), agents.end());
    agents_ = std::move(agents);
    if (agent())
        run_.perform([traced = agent()](Timeline& timeline, const Watch&) {
            timeline.trace(traced);
            return Status();
        });
    emit agentsSelected();
}

void WorldSelection::selectFirstAgent() {
    run_.perform([](Timeline&, const Watch&) { return Status(); }, this,
                 [this](const Status&) {
                     const Agents& all = run_.simulation().state().agents;
                     AgentId first;
                     AgentId thinker;
                     all.forEach([&](AgentSlot slot) {
                         if (!first) first = all.bodies[slot].id;
                         if (!thinker && all.brains[slot].running != Brain()) thinker = all.bodies[slot].id;
                     });
                     if (first && agents_.empty()) selectAgents({thinker ? thinker : first});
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

bool WorldSelection::openTitled(const std::string& title) {
    const auto found = findTitled(world(), title);
    if (found) open(*found);
    return found.has_value();
}

Id<AgentType> WorldSelection::type() const {
    if (findById(world().types, type_)) return type_;
    return world().types.empty() ? Id<AgentType>() : world().types.front().id;
}

void WorldSelection::act(std::vector<AgentInput> inputs) {
    run_.perform([inputs = std::move(inputs), paused = !run_.isPlaying(),
                  breakpoints = breakpoints_](Timeline& timeline, const Watch& watch) {
        // The release of a key that is held here lies in the future, which is about to be cut off.
        if (timeline.current().tick() < timeline.recording().end() && timeline.current().state().agents.heldKeys != 0)
            (void)timeline.act(AgentInput(PlayerKey{"", false}));
        for (const AgentInput& input : inputs)
            if (Status status = timeline.act(input); !status) return status;
        while (paused && !timeline.pendingInputs().empty())
            if (!timeline.advance(Until::TickEnd, watching(watch, breakpoints))) break;
        return Status();
    });
    emit acted();
}

void WorldSelection::toggleBreakpoint(const RunBreakpoint& breakpoint) {
    if (std::erase(breakpoints_, breakpoint) == 0) breakpoints_.push_back(breakpoint);
    sendControls();
}

void WorldSelection::setActive(bool active) {
    active_ = active;
    if (!active) run_.setControls({});
    sendControls();
}

QJsonValue WorldSelection::sessionState() const {
    QJsonArray labels;
    for (const AgentId agent : std::span(agents_).first(std::min(agents_.size(), Session::maxSelected)))
        labels << toQt(agentLabel(run_.simulation(), agent));
    return QJsonObject{{"type", toQt(titleIn(world(), type()))},
                       {"item", toQt(titleIn(world(), item_))},
                       {"settings", item_ == WorldItem()},
                       {"agents", awaitedAgents_.value_or(labels)},
                       {"breakpoints", chartBreakpointsToJson(document_.scenario(), breakpoints_)}};
}

void WorldSelection::restoreSession(const QJsonValue& state) {
    if (!state.isObject()) return;
    for (const char* key : {"type", "item"})
        if (const auto found = findTitled(world(), state[key].toString().toStdString())) choose(*found);
    if (state["settings"].toBool()) choose({});
    breakpoints_ = chartBreakpointsFromJson(document_.scenario(), state["breakpoints"]);
    sendControls();
    awaitedAgents_ = state["agents"].toArray();
    run_.perform([](Timeline&, const Watch&) { return Status(); }, this,
                 [this](const Status&) {
                     if (awaitedAgents_) restoreAgents(*awaitedAgents_);
                     awaitedAgents_.reset();
                 });
}

/// Those that are born later in the run are not found.
void WorldSelection::restoreAgents(const QJsonArray& labels) {
    std::set<std::string> wanted;
    for (const QJsonValue label : labels)
        wanted.insert(label.toString().toStdString());
    const Agents& all = run_.simulation().state().agents;
    std::vector<AgentId> found;
    all.forEach([&](AgentSlot slot) {
        const AgentId agent = all.bodies[slot].id;
        if (wanted.contains(agentLabel(run_.simulation(), agent))) found.push_back(agent);
    });
    if (!found.empty() || wanted.empty()) selectAgents(std::move(found));
}

void WorldSelection::sendControls() {
    if (active_)
        run_.setControls({.play =
                              [stops = breakpoints_](Timeline& timeline, const Watch& watch, Duration step) {
                                  return timeline.advance(Until::TickEnd, watching(watch, stops), step);
                              },
                          .step =
                              [stops = breakpoints_](Timeline& timeline, const Watch& watch) {
                                  timeline.advance(Until::TickEnd, watching(watch, stops));
                              }});
    emit breakpointsChanged();
}

/// An edit takes effect in the next tick. A run that has not begun starts anew instead, so that it shows at once.
void WorldSelection::followDocument(Change change) {
    if (!active_ || !change.touches(Aspect::World) || change.touches(Aspect::Notes) || run_.isPlaying()) return;
    run_.perform([](Timeline& timeline, const Watch&) {
        if (timeline.recording().end() > 0 || !timeline.pendingInputs().empty()) return Status();
        timeline.reset();
        timeline.advance();
        return Status();
    });
}

void WorldSelection::followRun() {
    const auto& pause = run_.simulation().chartPause();
    const bool hit = active_ && pause && pause->breakpoint;
    const std::uint64_t microstep = hit ? run_.simulation().state().microsteps : 0;
    if (std::exchange(lastHit_, microstep) == microstep || !hit) return;
    if (pause->chart.agent) selectAgents({pause->chart.agent});
    emit breakpointHit();
}

} // namespace gridwright
