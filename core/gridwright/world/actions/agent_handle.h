// One agent of a run, with all that can be done to it. It holds no state, so make one where it is needed.
#pragma once

#include <gridwright/world/runner.h>

namespace gridwright {

// These only read, so an inspector can use them too.

/// Its placement's name if it was placed singly, or else its type and its number, as in "guard 12".
std::string labelOf(const WorldState& state, AgentSlot slot);
const Traits& traitsOf(const WorldState& state, AgentSlot slot);
Colour colourOf(const WorldState& state, AgentSlot slot);
/// Its own value or else its type's, passed through its modifiers. Health starts at the maximum.
std::optional<double> statOf(const WorldState& state, AgentSlot slot, std::string_view name);
/// None without its stats component.
std::set<std::string> statNamesOf(const WorldState& state, AgentSlot slot);
std::string descriptionOf(const WorldState& state, AgentSlot slot);
std::string describeOrder(const WorldState& state, const Order& order);
/// The brain that it is running, if that is a chart.
std::optional<ChartRef> chartOf(const WorldState& state, AgentSlot slot);

/// No script runs inside any of these: what they set off is deferred. A `cause` is for the history, and where it is
/// left out the cause is the calling code, or the user. Its parts are in lifecycle.cpp, orders.cpp and stats.cpp.
class AgentHandle {
public:
    AgentHandle(ScriptRunner& runner, AgentSlot slot)
        : runner_(runner), state_(runner.state()), agents_(state_.agents), slot_(slot) {}

    /// Clones the prototype onto a free cell of the area, or else onto the nearest one.
    static Result<AgentHandle> spawn(ScriptRunner& runner, const Prototype& prototype, Rect area,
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
        if (body().traced) record(kind, text(), cause);
    }

    // Life.
    void kill(std::string_view cause = {});
    void setComponent(Component component, bool present);
    void setBrain(std::optional<Brain> brain);
    /// Takes up what it keeps a copy of, after its type, stats, modifiers or components have changed.
    void refresh();
    /// Frees it if it has died, and else starts the brain that it should have. Only where no script is running.
    void settle();
    /// Also ends its tasks, coroutines and subscriptions. Only where no script is running.
    void stopBrain();
    /// Gives an event to its chart and to its `when` handlers.
    void tell(std::string_view name, script::Value data, std::string_view cause = {});
    /// Gives it only to its `when` handlers.
    void startHandlers(std::string_view name, script::Value data);
    /// Starts a coroutine on its behalf.
    script::FiberId startCoroutine(script::Value function, std::span<const script::Value> arguments = {});

    // Orders.
    Status give(const Order& order, bool replace, std::string_view cause = {});
    /// Orders one round of its waypoints, which succeeds if it reaches any of them.
    Status patrol(std::string_view cause = {});
    /// Ends the order that is under way, and begins the next. With a `failure`, it has not succeeded.
    void finishOrder(std::string_view failure = {});
    /// Asks for a route to the current's cell.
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
    void record(AgentEntryKind kind, std::string text, std::string_view cause) const;
    std::string callingCode() const;
    void startBrain(const Brain& brain);
    void begin(const Order& order);
    void wakeWaiters();

    ScriptRunner& runner_;
    WorldState& state_;
    Agents& agents_;
    AgentSlot slot_;
};

} // namespace gridwright
