// What a tick hands to all that it runs: the state, the watch, the log, and on whose behalf code is running.
#pragma once

#include <gridwright/script/debug.h>
#include <gridwright/world/state/agent_queries.h>

namespace gridwright {

/// Instruction limits for a fiber between two waits, and for a cascade: a fiber with all that it posts and starts.
inline constexpr std::int64_t maxFiberInstructions = 20'000'000;
inline constexpr std::int64_t maxCascadeInstructions = 40'000'000;

/// It lives for one call of `Simulation::advance`. As the scripts' host, it passes their calls on to the bindings.
class TickContext final : public script::Host {
public:
    using Bindings = script::Value (*)(TickContext& context, int function, std::span<const script::Value> arguments);

    TickContext(WorldState& state, const Watch& watch, Bindings bindings);

    WorldState& state() { return state_; }
    const Watch& watch() const { return watch_; }

    const Caller& caller() const { return caller_; }
    /// Whether the running code is a chart's, which cannot wait.
    bool inChart() const { return static_cast<bool>(chart_); }
    Id<Chart> runningChart() const { return chart_; }
    // Call one of these before running code.
    void enterFiber(const Caller& caller);
    void enterChart(const Caller& caller, Id<Chart> chart);
    /// False, with an error in the log, once the tick drops the rest of its work.
    bool allowCallback();

    void log(LogKind kind, std::string subject, std::string text);
    /// Hands an entry of the log to the watch.
    void passOn(const LogEntry& entry) const;
    void report(const Diagnostic& error);
    void report(const Error& error) {
        report(Diagnostic{.message = error.message, .line = error.line, .column = error.column});
    }

    /// Adds to the agent's history if it is traced. Only then is `text` called. With no `cause`, the cause is the
    /// running code, or else the user.
    template <typename Text>
    void note(AgentSlot slot, AgentEntryKind kind, std::string_view cause, Text text) {
        if (state_.agents.bodies[slot].traced) addAgentEntry(slot, kind, text(), cause);
    }

    /// Gives a hosting game the event. Only then is `event` called.
    template <typename Event>
    void tellHost(Event event) const {
        if (watch_.host) watch_.host->events.push_back(event());
    }
    /// The data of a message or an event, for the game. It is empty if there is none, or if JSON cannot hold it.
    std::string jsonForHost(script::Value data) const;

    /// Adds a change to the world to the log. With no `cause`, the cause is the running code, and the agent for which
    /// that runs has the change in its history too.
    void record(std::string change, std::string_view cause = {});
    /// The running code as a cause, as in "Ada, in brain script 'guard':4". It leaves out the agent in `own`.
    std::string describeRunningCode(std::optional<AgentSlot> own = std::nullopt) const;

    script::Value call(script::Vm& vm, int function, std::span<const script::Value> arguments) override;
    double random() override { return state_.random.unit(); }
    Duration now() const override { return state_.scheduler.now(caller_.clock); }
    void print(const std::string& line) override;

private:
    void addLogEntry(LogEntry entry);
    void addAgentEntry(AgentSlot slot, AgentEntryKind kind, std::string text, std::string_view cause);

    WorldState& state_;
    const Watch& watch_;
    Bindings bindings_;
    Caller caller_;
    Id<Chart> chart_;                      ///< The one whose code is running.
    std::size_t steppingDepth_ = SIZE_MAX; ///< Stepping over a line does not stop in work that lies deeper.
    script::Debugger breakpointsOnly_;
};

} // namespace gridwright
