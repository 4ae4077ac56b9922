// Runs scripts on a simulation's state. It lives for one call of Simulation::advance, and holds no state of its own.
#pragma once

#include <gridwright/base/progress.h>
#include <gridwright/script/debug.h>
#include <gridwright/world/state/world_state.h>

#include <functional>

namespace gridwright {

class SoundService;

/// Who looks on while a simulation advances. None of it changes a result.
struct Watch {
    const script::Debugger* debugger = nullptr; ///< Breakpoints and stepping in scripts.
    std::function<void(const LogEntry&)> onLog; ///< Gets each line, message and error, whole, each time.
    std::vector<RunBreakpoint> chartBreakpoints;
    ChartGoal chartGoal;           ///< The Timeline sets it.
    SoundService* sound = nullptr; ///< In place of the one that the scenario names.
    Progress* progress = nullptr;  ///< For work that spans many ticks to pass on. One tick is never cut short.
};

/// For a fiber between two waits, and for a cascade: a fiber with all that it posts and starts.
inline constexpr std::int64_t maxFiberInstructions = 20'000'000;
inline constexpr std::int64_t maxCascadeInstructions = 40'000'000;
inline constexpr std::size_t maxWorkDepth = 1000;

class ScriptRunner final : public script::Host {
public:
    ScriptRunner(WorldState& state, const Watch& watch);

    WorldState& state() { return state_; }
    const Watch& watch() const { return watch_; }

    /// Does what is on the work stack, and then what was deferred, unless the tick's budget puts the rest off. False
    /// when it stopped at a breakpoint.
    bool finishWork();

    // Each of these begins a piece of work, and `finishWork` does the rest.
    void runProgram(const Compiled& program, const std::string& title);
    void fire(const Firing& firing);
    void apply(const Input& input);
    /// Makes `plan` the run's, and brings its tasks, charts and agents in line.
    Status adopt(const PlanPtr& plan);
    /// Takes over the payload.
    Status send(Delivery delivery, Bus::Message message);
    /// Gives how many messages there are to deliver.
    std::size_t deliver(const std::string& name);

    void log(LogKind kind, std::string subject, std::string text);
    void report(const Error& error, const std::string& title = {});
    /// Reports the plan's tasks that do not compile, apart from those that were in the `known` one.
    void reportFaultyTasks(const Plan& plan, const Plan& known = {});

    // For the script API.
    const Context& context() const { return context_; }
    /// Whether the calling code is a chart's, which cannot be parked.
    bool inChart() const { return inChart_; }
    /// Makes the API act for a chart, until the next fiber runs. False if the tick drops the rest of its work.
    bool enterChart(const Context& context);
    /// Parks the calling fiber under the work that was just added, and gives it `result` once that is done.
    script::Value awaitWork(script::Value result);
    /// Whether the calling fiber may add work. If not, it has been stopped as a runaway.
    bool allowWork();
    /// Ends the calling fiber with an error at its line, which it cannot catch. A runaway's source is cancelled too.
    void stopCaller(std::string message, bool runaway);

    script::Value call(script::Vm& vm, int function, std::span<const script::Value> arguments) override;
    double random() override { return state_.random.unit(); }
    Duration now() const override { return state_.scheduler.now(context_.clock); }
    void print(const std::string& line) override { log(LogKind::Log, {}, line); }

private:
    template <typename Run>
    void enter(const Context& context, Run run);
    void callBack(script::Root callback, const Context& context, std::span<const script::Value> arguments = {});
    void resume(work::Resume item);
    bool allowCallback();
    void resumeIfAllowed(work::Resume item);
    void account();
    bool standsAtBreakpoint() const;
    void doDeferred();
    void serveListener();
    void deliverNext();
    void stepTween(const Firing& firing);
    void fail(const script::Failure& failure);
    Status sendByHand(const SendMessage& message);
    void record(LogEntry entry);

    WorldState& state_;
    const Watch& watch_;
    Context context_;
    bool inChart_ = false;
    std::size_t steppingDepth_ = SIZE_MAX; ///< Stepping over a line does not stop in work that lies deeper.
    script::Debugger breakpointsOnly_;
};

/// The name of the program that RunCode makes.
inline constexpr std::string_view consoleTitle = "console";

Compiled compileInput(const RunCode& code);

/// Finds what is wrong with an input whatever the state, so that the user can be told at once.
Status checkInput(const Input& input);

} // namespace gridwright
