// Carries out one call on one session. It keeps no state of its own.
// Its parts are in microsteps.cpp (the W3C algorithm), actions.cpp (code and data) and messaging.cpp (send and invoke).
#pragma once

#include <gridwright/chart/runtime/chart_runtime.h>
#include <gridwright/chart/runtime/state_sets.h>

namespace gridwright::chart_tables {

inline constexpr std::string_view scxmlProcessor = "http://www.w3.org/TR/scxml/#SCXMLEventProcessor";

/// What an action, a transition or entering a state counts towards ChartRuntime::maxWork.
inline constexpr int stepWork = 64;
/// What starting a piece of code counts, besides its instructions.
inline constexpr int codeWork = 16;

class Interpreter;

/// The host of a session's code. It implements `In`, logs what is printed, and forwards the rest to the outer host.
class SessionHost final : public script::Host {
public:
    SessionHost(script::Host& outer, const Machine& machine, const Word* active, Interpreter* interpreter = nullptr)
        : outer_(outer), machine_(machine), active_(active), interpreter_(interpreter) {}

    script::Value call(script::Vm& vm, int function, std::span<const script::Value> arguments) override;
    double random() override { return outer_.random(); }
    Duration now() const override { return outer_.now(); }
    void print(const std::string& line) override;

private:
    script::Host& outer_;
    const Machine& machine_;
    const Word* active_;
    Interpreter* interpreter_; ///< Null when an editor evaluates an expression, which logs nothing.
};

/// Why a run gave no value. A fiber that is left waiting is stopped, since a microstep cannot wait.
std::string describeFailure(script::Vm& vm, const script::Outcome& outcome);

class Interpreter {
public:
    Interpreter(Sessions& sessions, Scratch& scratch, const ChartContext& context, Session& session)
        : sessions_(sessions), scratch_(scratch), context_(context), vm_(context.vm), chart_(*sessions.chart),
          session_(session), machine_(sessions.machineOf(session)), active_(sessions.wordsOf(session)),
          host_(context.host, machine_, active_, this), traces_(context.observer && context.observer->traces),
          tracesStates_(traces_ || (context.observer && context.observer->tracesStates)),
          coverage_(context.observer && session.machine == 0 ? context.observer->coverage : nullptr) {}

    /// Takes a microstep that needs no external event. If there is none, starts the invocations and gives false.
    bool stepInternal();
    /// Takes the microstep, if any, that an event causes, and frees the event.
    void process(const Event& event);
    /// Queues an event and owns it from then on. It is dropped if the session is no longer running.
    void enqueue(const Event& event);
    /// Removes a delayed event from the session's list, and gives it.
    DelayedEvent takeDelayed(int slot);
    void halt(std::string reason);
    /// Frees the session and those that it invoked.
    void destroy();

    bool running() const { return session_.status <= ChartStatus::Waiting; }
    bool mayHaveInternalSteps() const { return session_.extras != none || !machine_.eventlessMask.empty(); }

private:
    friend SessionHost;
    using Chosen = Scratch::Chosen;

    Interpreter with(Session& other) { return {sessions_, scratch_, context_, other}; }
    SessionExtras& extras() { return sessions_.extrasOf(session_); }
    void note(ChartNote note);
    void noteState(ChartNote::Kind kind, int state);
    void noteTransition(ChartNote::Kind kind, int transition, int winner = none, const std::string& text = {});

    // The algorithm.
    void start();
    bool select(ChartEventId event);
    bool findListeners(ChartEventId event);
    int firstEnabled(int atomic, ChartEventId event);
    bool wasInherited(int transition, int atomic);
    void removeConflicts();
    void explainLosers(ChartEventId event, const std::vector<std::pair<int, int>>& picks);
    void microstep();
    void exitInside(int domain);
    void runExit(int state);
    void enter(std::span<const EntryStep> steps);
    void runEntry(int state);
    bool isComplete(int state) const;
    void finish();

    // Code and data. A function that returns nothing or false has already raised the error event.
    void allowGarbageCollection();
    void declareData();
    void bindData(int state);
    void bindEvent(const Event& event);
    std::optional<script::Value> evaluate(int code, std::span<const script::Value> arguments = {});
    std::optional<script::Value> evaluateLiteral(const Code& code);
    std::optional<std::string> evaluate(const Operand& operand);
    std::optional<script::Value> evaluate(const Payload& payload, bool withContent = true);
    bool store(int location, script::Value value) { return evaluate(location, {&value, 1}).has_value(); }
    bool holds(int condition);
    std::string describeCondition(int condition) const;
    bool fail(std::string_view element, int line, const std::string& reason,
              std::string_view error = "error.execution");
    bool runBlock(int block);
    bool perform(const Raise& raise);
    bool perform(const Evaluate& action);
    bool perform(const Log& log);
    bool perform(const If& choice);
    bool perform(const Foreach& loop);

    // Messaging.
    bool perform(const Send& send);
    bool perform(const Cancel& cancel);
    bool dispatch(const Send& send, Event& event);
    Session* findReceiver(std::string_view target);
    bool schedule(const Send& send, const Event& event, Session& receiver, Duration delay);
    int countDelayed();
    void dropDelayed(int slot);
    void setInvokeId(Event& event);
    void release(const Event& event);
    void stop(ChartStatus status);
    void startInvocations();
    void invoke(int state, int position);
    std::optional<int> findMachine(const Invoke& invoke);
    void cancelInvocations(int state);
    void finalizeAndForward(const Event& event);

    Sessions& sessions_;
    Scratch& scratch_;
    const ChartContext& context_;
    script::Vm& vm_;
    const CompiledChart& chart_;
    Session& session_;
    const Machine& machine_;
    Word* active_;
    SessionHost host_;
    bool traces_;
    bool tracesStates_;
    ChartCoverage* coverage_;
    bool matched_ = false;           ///< Whether any transition named the latest event, whatever its condition.
    const Event* sending_ = nullptr; ///< An error in a `<send>` carries its id.
};

/// The address by which other sessions reach one.
std::string addressOf(ChartInstance instance);

/// Makes `delayed` the newest of the sender's delayed events, in a slot that has just been acquired.
void addDelayed(Sessions& sessions, const script::Vm& vm, Session& sender, int slot, DelayedEvent delayed);

} // namespace gridwright::chart_tables
