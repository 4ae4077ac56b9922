// A chart compiled to immutable tables, which any number of instances and threads may share.
#pragma once

#include <gridwright/chart/model/chart.h>
#include <gridwright/script/program.h>

#include <map>

namespace gridwright {

/// A position in `CompiledChart::events`. Names that share a prefix are adjacent, so a descriptor matches a range.
using ChartEventId = std::uint32_t;

namespace chart_tables {

inline constexpr int none = -1;
inline constexpr ChartEventId noEvent = 0;      ///< What eventless transitions wait for.
inline constexpr ChartEventId unknownEvent = 1; ///< Matches only "*".

using Word = std::uint64_t;
inline constexpr int wordBits = 64;

/// An expression, a script or a literal. Other tables refer to it by its index in `CompiledChart::codes`.
struct Code {
    enum class Kind { Program, Text, Document, Fault };

    Kind kind = Kind::Program;
    script::ProgramPtr program;
    std::string text;   ///< JSON or plain text, or why a Fault cannot run.
    Markup document;    ///< XML, which scripts see as a small DOM.
    int machine = none; ///< If the document is a chart.
    std::string element;
    int line = 0;
};

/// An attribute that is either written out or computed, such as `event` and `eventexpr`.
struct Operand {
    std::string text;
    int code = none;
};

struct Parameter {
    std::string name;
    int value = none;
    int location = none; ///< Stores into the variable that `value` reads, for an empty `<finalize>`.
};

struct Payload {
    std::vector<Parameter> parameters;
    int content = none;
};

struct Raise {
    ChartEventId event = unknownEvent;
};

/// A script, or an assignment. The result goes to `location`, if there is one.
struct Evaluate {
    int code = none;
    int location = none;
};

struct Log {
    std::string label;
    int code = none;
};

struct If {
    std::vector<std::pair<int, int>> branches; ///< A condition, or none, and a block.
};

struct Foreach {
    int array = none;
    std::string item;
    std::string index;
    int block = 0;
};

struct Send {
    Operand event;
    Operand target;
    Operand type;
    Operand delay;
    int id = none; ///< In `sendIds`.
    int idLocation = none;
    Payload payload;
    ChartEventId knownEvent = unknownEvent;
    std::optional<std::chrono::milliseconds> knownDelay;
    int line = 0;
};

struct Cancel {
    Operand id;
};

using Action = std::variant<Raise, Evaluate, Log, If, Foreach, Send, Cancel>;

struct Invoke {
    Operand type;
    Operand source;
    std::string id;
    int idLocation = none;
    bool autoforward = false;
    Payload payload;
    int finalize = none; ///< A block.
    int line = 0;
};

struct Data {
    std::string name;
    int value = none;
};

/// One step of entering: it enters `state`, or else runs the actions of an initial or a history transition.
struct EntryStep {
    int state = none;
    int transition = none;
};

/// A transition waits for the `count` event ids from `first`.
struct Trigger {
    ChartEventId first = 0;
    ChartEventId count = 0;
    int transition = 0;

    bool matches(ChartEventId event) const { return event - first < count; }
};

struct Transition {
    int source = 0;
    int condition = none;
    int block = 0;
    int domain = none; ///< Its active descendants are exited. None without targets, or if history decides.
    bool internal = false;
    std::vector<int> targets;
    std::vector<EntryStep> entry; ///< Empty if it depends on history, or is too long to keep.
    TransitionId id;
};

struct State {
    int parent = none;
    int end = 0;                ///< One past its last descendant.
    int triggerAncestor = none; ///< The nearest ancestor that has triggers.
    StateKind kind = StateKind::State;
    bool atomic = true;
    bool trivial = true; ///< Entering and exiting only change its bit.
    std::vector<Trigger> triggers;
    std::vector<int> children; ///< Without the pseudo-states.
    int start = none;          ///< The transition by which a compound state starts, or a history's default.
    int historyWord = none;    ///< The first of the session's words that record its history.
    std::vector<int> onEntry;
    std::vector<int> onExit;
    std::vector<Data> data;
    std::vector<Invoke> invokes;
    Payload doneData;
    ChartEventId doneEvent = unknownEvent;
    StateId id;
    std::string name;
};

/// The states that have a trigger for one range of events.
struct ListenerGroup {
    ChartEventId first = 0;
    ChartEventId end = 0;
    int enclosing = none; ///< The nearest earlier group whose range also contains `first`.
    std::vector<int> states;
};

/// The tables of one `<scxml>` element. States are in document order, with the root first.
struct Machine {
    std::vector<State> states;
    std::vector<Transition> transitions;
    std::map<std::string, int, std::less<>> stateByName;
    std::vector<Word> atomicMask;
    std::vector<Word> eventlessMask; ///< The states that have an eventless transition. Empty if there is none.
    std::vector<ListenerGroup> listenerGroups; ///< In the order of their ranges. Only in a large chart.
    int maskWords = 1;    ///< The words of a set of states. An instance's first words are the active set.
    int boundWord = none; ///< With late binding, the first word of the set of states whose data is bound.
    int totalWords = 1;
    int scripts = 0; ///< A block.
    bool hasCode = false;
    std::string name;
    std::string path; ///< Of the file that it is written in. Empty for the main one.

    /// A large chart finds its triggers and timers through indexes. For a small one, a linear scan is quicker.
    bool isLarge() const { return maskWords > 4; }
    bool isInside(int state, int ancestor) const { return ancestor < state && state < states[ancestor].end; }
};

} // namespace chart_tables

struct CompiledChart {
    std::vector<chart_tables::Machine> machines; ///< The chart itself, and then those that it may invoke.
    std::map<std::string, int, std::less<>> machineByPath;
    std::vector<chart_tables::Code> codes;
    std::vector<std::vector<chart_tables::Action>> blocks; ///< The first is empty.
    std::vector<std::string> events;
    std::vector<std::string> sendIds;
    script::ProgramPtr domMethods; ///< Gives an XML value its methods. Null if the chart has no such value.
    // `_event` and the session's variables cost time or memory, so they are set only if the code mentions them.
    bool readsEvent = false;
    bool readsSession = false;

    /// The id of the name, or else of its longest prefix that the chart knows, which matches the same descriptors.
    ChartEventId findEvent(std::string_view name) const;
};

using CompiledChartPtr = std::shared_ptr<const CompiledChart>;

/// A chart with faults compiles too. A missing target is left out, and bad code raises `error.execution` when it runs.
CompiledChartPtr compileChart(const Chart& chart);

} // namespace gridwright
