// One agent of a run, with all that can be done to it. It holds no state, so make one where it is needed.
#pragma once

#include <gridwright/world/state/tick_context.h>

namespace gridwright {

/// No script runs inside any of these: what they set off is deferred. A `cause` is for the history, and where it is
/// left out the cause is the calling code, or the user. Its parts are in lifecycle.cpp, orders.cpp and stats.cpp.
class AgentHandle {
public:
    AgentHandle(TickContext& context, AgentSlot slot)
        : context_(context), state_(context.state()), agents_(state_.agents), slot_(slot) {}

    /// Clones the prototype onto a free cell of the area, or else onto the nearest one.
    static Result<AgentHandle> spawn(TickContext& context, const Prototype& prototype, Rect area,
                                     std::string_view cause = {});

    AgentSlot slot() const { return slot_; }
    AgentId id() const { return body().id; }
    Body& body() const { return agents_.bodies[slot_]; }
    CurrentOrder& currentOrder() const { return agents_.currentOrders[slot_]; }
    CurrentStep& currentStep() const { return agents_.currentSteps[slot_]; }
    Point position() const { return agents_.positions[slot_]; }
    AgentExtras& extras() const { return agents_.extras[slot_]; }
    const Traits& traits() const { return traitsOf(state_, slot_); }
    Navigator& navigator() const { return state_.cache.navigator(state_.plan->ground, traits().profile); }

    /// Adds to the history if the agent is traced. Only then is `text` called.
    template <typename Text>
    void note(AgentEntryKind kind, std::string_view cause, Text text) const {
        context_.note(slot_, kind, cause, text);
    }

    // Life.
    void kill(std::string_view cause = {});
    void setComponent(Component component, bool present);
    void setBrain(std::optional<Brain> brain);
    /// Updates its cached clock, solidity and speed. Call it after its type, stats, modifiers or components change.
    void refresh();
    /// Frees it if it has died, and else starts the brain that it should have. No script may be running.
    void sync();
    /// Gives an event to its chart and to its `when` handlers.
    void tell(std::string_view name, script::Value data, std::string_view cause = {});
    /// Gives it only to its `when` handlers.
    void startHandlers(std::string_view name, script::Value data);

    // Orders.
    Status give(const Order& order, bool replace, std::string_view cause = {});
    /// Orders one round of its waypoints, which succeeds if it reaches any of them.
    Status patrol(std::string_view cause = {});
    /// Ends the order that is under way, and begins the next. With a `failure`, it has not succeeded.
    void finishOrder(std::string_view failure = {});
    /// Asks for a route to the current order's cell.
    void requestRoute(std::string_view cause);
    void joinFlow();
    void dropRoute();
    Destination destination() const { return {traits().profile, currentOrder().cell.x, currentOrder().cell.y}; }
    void say(std::string text, Duration length);

    // Stats.
    void setStat(std::string_view name, double value, std::string_view cause = {});
    void changeStat(std::string_view name, double by, std::string_view cause = {});
    void hurt(double amount, std::string_view cause = {});
    /// Gives whether anything changed.
    Result<bool> setModifier(Id<Modifier> modifier, bool worn);
    /// Passes the request down its chain of abilities, and gives the one that handles it, or null.
    const Ability* use(std::string_view request, script::Value target);

private:
    void begin(const Order& order);
    void wakeWaiters();

    TickContext& context_;
    WorldState& state_;
    Agents& agents_;
    AgentSlot slot_;
};

} // namespace gridwright
