// The inside of a Vm: its state, the stack on which fibers run, and the loop that runs them.
#pragma once

#include <gridwright/base/compiler.h>
#include <gridwright/script/runtime/converter.h>

#include <algorithm>
#include <unordered_map>

namespace gridwright::script {

/// One of a program's names in this VM.
struct Name {
    Key key = noKey;
    std::uint32_t hint = 0; ///< An inline cache: the position at which this property was last found.
};

struct LoadedProgram {
    ProgramPtr program;
    std::vector<Name> names;
};

/// A call in progress. The stack holds [this] callee, then from `base` the slots, then the operands.
struct Frame {
    const Instruction* pc; ///< The next instruction.
    Value* base;
    Value* result; ///< Where the call's values start: at `this` for a method, otherwise at the callee.
    const Function* function;
    Name* names;
    std::uint32_t scope;
    std::uint32_t program;
};

/// A fiber that is not running, with offsets in place of its pointers into the stack.
struct ParkedFiber {
    struct Call {
        const Function* function;
        int address;
        int base;
        int result;
        std::uint32_t scope;
        std::uint32_t program;
    };

    std::vector<Value> stack; ///< With no calls yet: a function and its arguments.
    std::vector<Call> calls;
    std::optional<std::int64_t> pausedFuel; ///< If the debugger parked it: the instructions that it had left.
    std::size_t countedBytes = 0;           ///< How much of `bytes()` the heap's total already includes.

    /// The same on every platform, as `objectBytes` is.
    std::size_t bytes() const { return 72 + stack.size() * sizeof(Value) + calls.size() * 32; }
};

/// Its order is not fixed: `Machine::parkedIds` gives one that is.
using ParkedFibers = std::unordered_map<FiberId, ParkedFiber>;

/// Values that the host keeps by number. The reuse of numbers depends on the host's calls alone, never on the
/// collector.
struct Handles {
    std::vector<Value> values{Value()};
    std::vector<std::uint32_t> unused;

    std::uint32_t add(Value value);
    void remove(std::uint32_t handle);
};

/// All that a copy of a Vm copies.
struct MachineState {
    Limits limits;
    Heap heap;
    std::vector<LoadedProgram> programs; ///< The first is the prelude.

    /// Each builtin constructor that has been used, and its `prototype`.
    std::vector<std::pair<Value, Value>> builtinPrototypes;

    Handles roots;
    Handles scopes;
    ParkedFibers parked;
    FiberId lastFiber = 0;
    std::int64_t instructionsRun = 0;
    std::size_t nextCollection = 0;
    std::size_t memoryCeiling = 0; ///< The limit, or more while a stopped fiber's data fills that.
    Diagnostic failure;
};

/// A fiber that is running. Those that host functions run lie above their callers on the one stack.
struct Activation {
    enum class Request : std::uint8_t { None, Suspend, Raise, Stop, Forward };

    Vm* vm;
    Host* host;
    FiberId fiber;
    Activation* outer;
    Frame* below; ///< The frame under this fiber's first.
    Value* bottom;
    int nesting;
    Request request = Request::None;
    Value raised;
    ParkedFibers::node_type* resumedFrom = nullptr;
};

class Machine : public MachineState {
public:
    explicit Machine(const Limits& chosen);
    explicit Machine(const MachineState& state) : MachineState(state) {}

    // machine.cpp: starting, parking and ending fibers.
    std::uint32_t load(const ProgramPtr& program);
    Outcome run(Vm& vm, Host& host, std::uint32_t program, Scope scope, std::span<const Value> arguments);
    Outcome call(Vm& vm, Host& host, Value function, std::span<const Value> arguments);
    Outcome resume(Vm& vm, Host& host, FiberId fiber, Value result);
    Activation* findActive(FiberId fiber) const;
    /// Oldest first.
    std::vector<FiberId> parkedIds() const;
    /// The innermost instruction in progress outside the prelude, packed into a number so that it can go on the stack.
    Value currentSite() const;
    Diagnostic failureAt(Value site, std::string message) const;

    // memory.cpp
    void collect();
    std::uint64_t hash() const;
    Value deepCopy(Value value);

    // calls.cpp
    Value makeClosure(const Function& function, std::uint32_t program, std::uint32_t scope);
    /// Writes `this`, the callee and the arguments at `result`, and makes them the top of the stack.
    void layOutCall(Value* result, Value function, Value self, std::span<const Value> arguments);

    Converter convert() { return {heap, limits, fuel}; }

    std::uint32_t indexOf(Scope scope) const { return scopes.values[scope.value].index(); }

    /// A global as the scope sees it, or null.
    Property* findGlobal(std::uint32_t scope, Key key);

    GRIDWRIGHT_INLINE bool hasRoomFor(const Function& function, const Frame* top, const Value* base) const {
        return top < lastFrame && function.frameSize <= stackEnd - base;
    }

    /// Lays out a call whose `count` arguments start at `base`, and gives the new top of the stack.
    GRIDWRIGHT_INLINE static Value* clearSlots(const Function& function, Value* base, int count) {
        for (int slot = std::min(count, function.parameterCount); slot < function.slotCount; ++slot)
            base[slot] = Value();
        return base + function.slotCount;
    }

    // The registers. They have meaning only while a fiber runs, so a copy starts without them.
    Frame* frame = nullptr;
    Value* sp = nullptr;
    std::int64_t fuel = 0; ///< The instructions that the running fiber has left.
    Activation* active = nullptr;
    Frame* lastFrame = nullptr;
    Value* stackEnd = nullptr;

private:
    class Running;

    // machine.cpp
    void makeStacks();
    template <typename Start>
    Outcome activate(Vm& vm, Host& host, FiberId fiber, Start start);
    Outcome execute(bool wasPaused);
    Outcome finish();
    void restore(const ParkedFiber& fiber);
    Outcome park(Outcome::State state);
    /// Continues at the nearest handler, or else gives the fiber's failure.
    std::optional<Outcome> unwind(Value thrown, Value site);
    Outcome fail(const LimitReached& reached);

    // memory.cpp
    void enforceMemoryLimit();

    // calls.cpp
    void push(std::span<const Value> values);
    void enter(const Function& function, std::uint32_t program, std::uint32_t scope, Value* result, Value* base);
    void startCall(Value function, std::span<const Value> arguments);
    void invoke(const Instruction& instruction, Value* result, Value* base);
    /// These two start a call in the middle of an instruction. Its value will lie at `result`, as the top of the stack.
    void callMethod(Value* result, Value function, Value self, std::span<const Value> arguments = {});
    void callPrelude(Value* result, const Function& function, std::span<const Value> arguments);
    [[noreturn]] void throwTooDeep() const;

    // interpreter.cpp: the slow path, for whatever dispatch.cpp does not handle.
    std::optional<Outcome> stepSlowly();
    void stepVariable(const Instruction& instruction);
    void stepMember(const Instruction& instruction);
    void stepConstruction(const Instruction& instruction);
    void stepIteration(const Instruction& instruction);
    void stepOperator(const Instruction& instruction);

    /// An index of `programs`. Most copies of a VM never load a program, so `load` rebuilds it and copying skips it.
    std::unordered_map<const Program*, std::uint32_t> programIndices_;
    std::unique_ptr<std::byte[]> stacks_;
    Frame* firstFrame_ = nullptr;
    Value* stackStart_ = nullptr;
};

/// Runs the current fiber until an instruction needs Machine::stepSlowly, or would return from its first frame.
void dispatch(Machine& machine);
/// Runs one instruction in the same way, and says whether it could.
bool dispatchOne(Machine& machine);

} // namespace gridwright::script
