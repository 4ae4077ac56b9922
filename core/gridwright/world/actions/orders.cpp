// An agent's command queue, which runs one order at a time, and the route that an order needs.
#include <gridwright/world/actions/agent_handle.h>

namespace gridwright {

Status AgentHandle::give(const Order& order, bool replace, std::string_view cause) {
    if (!body().alive) return {};
    if (!replace && agents_.extrasOf(slot_).orders.size() >= maxOrders)
        return Error{concat("an agent's queue holds at most ", maxOrders, " orders")};
    note(AgentEntryKind::Order, cause, [&] { return describeOrder(state_, order); });
    AgentExtras* own = agents_.extras.find(slot_);
    if (own) own->patrol = Patrol::None;
    if (replace && currentOrder().kind != OrderKind::None) {
        if (own) own->orders.clear();
        currentOrder().succeeded = false;
        wakeWaiters();
    }
    if (replace && strugglesWith(order)) return {};
    if (replace || currentOrder().kind == OrderKind::None)
        begin(order);
    else if (order.kind != OrderKind::None)
        extras().orders.push_back(order);
    return {};
}

/// Whether the order is the one under way, and others or a gate have held that up. To begin it again would renew the
/// agent's patience and forget its way round, so that it might never end.
bool AgentHandle::strugglesWith(const Order& order) const {
    const CurrentOrder& now = currentOrder();
    if (slot_ >= agents_.traffic.size() || order.kind != now.kind || order.nearest != now.nearest) return false;
    const bool same = order.kind == OrderKind::MoveTo
                          ? order.cell == agents_.extrasOf(slot_).givenGoal
                          : order.kind == OrderKind::Follow && order.target == now.target && order.amount == now.amount;
    const TrafficState& own = traffic();
    return same && (own.waited > 0 || own.reroutes > 0 || own.otherWays > 0);
}

Status AgentHandle::patrol(std::string_view cause) {
    constexpr float pause = 1; // Before an empty patrol fails, or a brain that tries again on `blocked` would spin.
    Status status;
    const std::vector<Cell>& waypoints = agents_.extrasOf(slot_).waypoints;
    if (waypoints.empty()) status = give({.kind = OrderKind::Wait, .amount = pause}, true, cause);
    for (std::size_t i = 0; i < waypoints.size() && status; ++i)
        status = give({OrderKind::MoveTo, waypoints[i]}, i == 0, cause);
    extras().patrol = waypoints.empty() ? Patrol::Empty : Patrol::Begun;
    return status;
}

void AgentHandle::begin(const Order& order) {
    dropRoute();
    CurrentOrder& now = currentOrder();
    if (body().solid || slot_ < agents_.traffic.size()) traffic() = {.since = state_.tick};
    if (now.kind == OrderKind::Prompt) say({}, {});
    now.kind = order.kind;
    now.cell = order.kind == OrderKind::Wander ? currentStep().to : order.cell;
    now.target = order.target;
    now.amount = order.amount;
    now.nearest = order.nearest;
    now.replans = 0;
    if (AgentExtras* own = agents_.extras.find(slot_)) own->flowChanges = 0;
    if (order.kind == OrderKind::MoveTo) extras().givenGoal = order.cell;
    if (order.kind == OrderKind::MoveTo) requestRoute("the order");
    if (order.kind == OrderKind::Prompt) say(order.text, maxDuration);
}

void AgentHandle::finishOrder(std::string_view failure) {
    const OrderKind ended = currentOrder().kind;
    const Cell goal = currentOrder().cell;
    if (agents_.extrasOf(slot_).patrol == Patrol::Empty) failure = "it has no waypoints to patrol";
    currentOrder().succeeded = failure.empty();
    if (!failure.empty()) tell("blocked", {}, failure);
    AgentExtras* own = agents_.extras.find(slot_);
    if (own && own->patrol == Patrol::Begun && failure.empty()) own->patrol = Patrol::ReachedOne;
    if (own && !own->orders.empty()) {
        const Order next = std::move(own->orders.front());
        own->orders.erase(own->orders.begin());
        return begin(next);
    }
    if (own && std::exchange(own->patrol, Patrol::None) == Patrol::ReachedOne) currentOrder().succeeded = true;
    begin({});
    if (body().solid && ended == OrderKind::MoveTo && failure.empty()) traffic().restsFor = goal;
    wakeWaiters();
    if (currentOrder().succeeded && ended == OrderKind::MoveTo) tell("arrived", {}, "its last order is done");
}

void AgentHandle::wakeWaiters() {
    AgentExtras* own = agents_.extras.find(slot_);
    if (!own) return;
    for (const TaskHandle alarm : std::exchange(own->waiters, {}))
        if (state_.scheduler.resume(alarm))
            if (const auto sleeper = state_.sleepers.find(state_.jobs[state_.scheduler.find(alarm)->payload].fiber);
                sleeper != state_.sleepers.end())
                sleeper->second.result = script::Value::boolean(currentOrder().succeeded);
}

void AgentHandle::requestRoute(std::string_view cause) {
    dropRoute();
    PathQueue& paths = agents_.paths;
    CurrentOrder& current = currentOrder();
    if (current.kind == OrderKind::MoveTo) current.cell = extras().givenGoal;
    note(AgentEntryKind::Path, cause, [&] { return "asked for a path to " + toString(current.cell); });
    if (paths.flows.contains(destination()) && mayJoinFlow()) return joinFlow();
    current.routing = Routing::Asked;
    // An agent that asks again keeps its place, unless that is in a slow lane and its goal is new.
    if (current.pathLane == 1 || (current.pathLane > 1 && extras().slowGoal == current.cell)) return;
    current.pathLane = 1;
    paths.add(0, id(), destination());
}

void AgentHandle::replan(std::string_view cause) {
    constexpr int most = 100;
    CurrentOrder& current = currentOrder();
    if (current.kind == OrderKind::None) return dropRoute();
    if (current.kind == OrderKind::MoveTo && ++current.replans > most) return finishOrder("its way keeps closing");
    requestRoute(cause);
}

/// A field follows every change to the ground, so doors that take turns could lure its followers to and fro for ever.
bool AgentHandle::mayJoinFlow() const {
    constexpr int mostChanges = 100;
    return currentOrder().kind == OrderKind::MoveTo && !currentOrder().nearest &&
           agents_.extrasOf(slot_).flowChanges < mostChanges &&
           (body().footprint == 1 || navigator().map().isFree(currentOrder().cell));
}

void AgentHandle::joinFlow() {
    note(AgentEntryKind::Path, "many share the goal",
         [&] { return "follows the flow field to " + toString(currentOrder().cell); });
    currentOrder().routing = Routing::Flow;
    ++agents_.paths.flows[destination()].followers;
}

void AgentHandle::dropRoute() {
    const Routing routing = std::exchange(currentOrder().routing, Routing::None);
    if (routing != Routing::Own && routing != Routing::Flow) return;
    currentOrder().fallsShort = false;
    if (body().solid) traffic().gathering = false;
    if (AgentExtras* own = agents_.extras.find(slot_)) {
        own->route.clear();
        own->line = {};
    }
    auto& flows = agents_.paths.flows;
    if (routing == Routing::Flow && --flows[destination()].followers == 0) flows.erase(destination());
}

void AgentHandle::say(std::string text, Duration length) {
    if (!text.empty()) context_.tellHost([&] { return RunEvent{RunEvent::Kind::Speech, id(), {}, text}; });
    shortenText(text);
    extras().speech = std::move(text);
    extras().speechEnds = state_.time() + length;
}

} // namespace gridwright
