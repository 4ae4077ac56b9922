// A handle through which code acts on one agent. It holds no state, so make one where it is needed.
#pragma once

#include <gridwright/world/state/gates.h>

namespace gridwright {

/// No member runs a script: any that it triggers is deferred. `cause` is the reason that the agent's history shows. It
/// defaults to the calling code, or else the user. The members are defined in lifecycle.cpp, orders.cpp, placing.cpp
/// and stats.cpp.
class AgentHandle {
public:
    AgentHandle(TickContext& context, AgentSlot slot)
        : context_(context), state_(context.state()), agents_(state_.agents), slot_(slot) {}

    /// Clones the prototype onto a free cell of the area, or else onto the nearest one. A solid agent takes a cell
    /// that no other holds.
    static Result<AgentHandle> spawn(TickContext& context, const Prototype& prototype, Rect area,
                                     std::string_view cause = {}, std::uint32_t tag = 0);

    AgentSlot slot() const { return slot_; }
    AgentId id() const { return body().id; }
    Body& body() const { return agents_.bodies[slot_]; }
    CurrentOrder& currentOrder() const { return agents_.currentOrders[slot_]; }
    CurrentStep& currentStep() const { return agents_.currentSteps[slot_]; }
    Point position() const { return agents_.positions[slot_]; }
    AgentExtras& extras() const { return agents_.extras[slot_]; }
    const Traits& traits() const { return traitsOf(state_, slot_); }
    TrafficState& traffic() const { return agents_.trafficOf(slot_); }
    Navigator& navigator() const {
        return state_.cache.navigator(groundFor(state_, traits().profile), traits().profile, body().footprint);
    }

    /// Adds to the history if the agent is traced. Only then is `text` called.
    template <typename Text>
    void note(AgentEntryKind kind, std::string_view cause, Text text) const {
        context_.note(slot_, kind, cause, text);
    }

    // Life.
    void kill(std::string_view cause = {});
    void setComponent(Component component, bool present);
    void setBrain(std::optional<Brain> brain);
    /// Updates its cached clock, solidity, footprint and speed. Call it after its type, stats, modifiers or components
    /// change.
    void refresh();
    /// Frees the agent if it has died, and otherwise starts the brain that it should have. No script may be running.
    void sync();
    /// Sends an event to the agent's chart and to its `when` handlers.
    void tell(std::string_view name, script::Value data, std::string_view cause = {});
    /// Sends an event only to the `when` handlers.
    void startHandlers(std::string_view name, script::Value data);

    /// Puts it on the cell, or on the nearest one that has room for it. Its orders go on from there.
    Status teleport(Cell cell, std::string_view cause = {});
    /// Puts it where the game says, and leaves its moving to the game. With a `heading` of zero it does not turn.
    void setPose(Point position, Point heading);
    /// Takes its moving back from the game.
    Status release();
    /// Turns it to a direction in the plane, at its turn rate.
    void face(Point direction);

    // Orders.
    Status give(const Order& order, bool replace, std::string_view cause = {});
    /// Orders one round of its waypoints, which succeeds if it reaches any of them.
    Status patrol(std::string_view cause = {});
    /// Whether its move has come to its end: its footprint covers the goal, or it can get no nearer.
    bool isAtGoal() const {
        const Cell here = currentStep().to;
        return here == currentOrder().cell ||
               (body().footprint > 1 && currentOrder().kind == OrderKind::MoveTo &&
                covers(state_.shape(), here, body().footprint, agents_.extrasOf(slot_).givenGoal));
    }
    /// Ends the current order and begins the next. Pass a `failure` to say why the order failed.
    void finishOrder(std::string_view failure = {});
    /// Asks for a route to the current order's cell.
    void requestRoute(std::string_view cause);
    /// The same after the ground has changed. A move that has had to do so too often fails.
    void replan(std::string_view cause);
    /// Whether its order could be served by a flow field.
    bool mayJoinFlow() const;
    void joinFlow();
    void dropRoute();
    Destination destination() const {
        return {traits().profile, currentOrder().cell.x, currentOrder().cell.y, body().footprint};
    }
    void say(std::string text, Duration length);

    // Stats.
    void setStat(std::string_view name, double value, std::string_view cause = {});
    void changeStat(std::string_view name, double by, std::string_view cause = {});
    void hurt(double amount, std::string_view cause = {});
    /// Returns whether anything changed.
    Result<bool> setModifier(Id<Modifier> modifier, bool worn);
    /// Passes the request down the agent's chain of abilities. Returns the ability that handles it, or null.
    const Ability* use(std::string_view request, script::Value target);

private:
    bool strugglesWith(const Order& order) const;
    void begin(const Order& order);
    void wakeWaiters();

    TickContext& context_;
    WorldState& state_;
    Agents& agents_;
    AgentSlot slot_;
};

} // namespace gridwright
