// The virtual machine: plain state that can be copied between any two calls, with its fibers in mid-run.
#pragma once

#include <gridwright/base/diagnostic.h>
#include <gridwright/base/id.h>
#include <gridwright/script/program.h>
#include <gridwright/script/value.h>
#include <gridwright/time/duration.h>

#include <span>

namespace gridwright {
struct Persistence;
}

namespace gridwright::script {

class Machine;
class Vm;
struct Debugger;
struct FiberView;

// Handles are plain numbers, and stay valid in a copy of the Vm. None depends on the collector, so they may be hashed.
using ProgramId = Id<Program>;
using Root = Id<struct RootTag>;
/// A set of globals. The default, `Scope{}`, is the shared one, which always exists.
using Scope = Id<struct ScopeTag>;
/// From 1, and never reused.
using FiberId = std::uint64_t;

struct Limits {
    /// The most that a fiber may run between two waits. A script that a host function runs counts against the calling
    /// fiber, and may use 7/8 of what that has left.
    std::int64_t instructions = 10'000'000;
    int callDepth = 2'000;                            ///< Calls in progress.
    int nesting = 32;                                 ///< How deep scripts may start scripts through host functions.
    std::size_t memoryBytes = std::size_t{128} << 20; ///< Of all values and waiting fibers.
};

struct Outcome {
    enum class State {
        Finished,  ///< `value` is the result.
        Suspended, ///< A host function asked for it. Resume or stop `fiber`.
        Paused,    ///< The debugger asked for it. Resume or stop `fiber`.
        Stopped,   ///< Vm::stop ended it, or there was no such fiber to resume.
        Failed,    ///< Vm::failure says why.
    };

    State state = State::Finished;
    Value value;
    FiberId fiber = 0;

    bool finished() const { return state == State::Finished; }
    bool failed() const { return state == State::Failed; }
};

/// What scripts reach outside the VM. It is passed to each call and never kept.
class Host {
public:
    virtual ~Host() = default;

    /// Runs the function that Vm::declareFunction gave this number. It may use all of `vm`, except to copy it.
    /// `arguments` stay valid throughout.
    virtual Value call(Vm& vm, int function, std::span<const Value> arguments) = 0;

    /// For Math.random: in [0, 1).
    virtual double random() = 0;
    /// For Date: the simulated time since the run began.
    virtual Duration now() const { return {}; }
    /// Takes a line from console.log and its like.
    virtual void print(const std::string& /*line*/) {}

    const Debugger* debugger = nullptr;
};

/// Garbage is collected only inside run, call, resume and collect. A Value that the host holds across one of those
/// must be reachable from a global, a root or the arguments. For one thread at a time.
class Vm {
public:
    explicit Vm(const Limits& limits = {});
    Vm(const Vm& other);
    Vm(Vm&& other) noexcept;
    Vm& operator=(const Vm& other);
    Vm& operator=(Vm&& other) noexcept;
    ~Vm();

    // Running. Each run or call is a new fiber, which costs nothing unless it suspends.

    /// Keeps the program for the life of the VM. Loading it again gives the same id.
    ProgramId load(const ProgramPtr& program);
    /// Runs its top level, until that ends, fails or is suspended. `arguments` are for `CompileOptions::parameters`.
    Outcome run(Host& host, ProgramId program, Scope scope = {}, std::span<const Value> arguments = {});
    /// The same for a function. Calling anything else gives a Failed outcome.
    Outcome call(Host& host, Value function, std::span<const Value> arguments = {});
    /// The program as a function that can be kept, called or spawned.
    Value function(ProgramId program, Scope scope = {});
    /// A fiber that makes the call when it is first resumed.
    FiberId spawn(Value function, std::span<const Value> arguments = {});
    /// `result` is what the host function that suspended the fiber returns.
    Outcome resume(Host& host, FiberId fiber, Value result = {});
    /// Ends a fiber without running its `finally` blocks. A running fiber ends when its host function returns.
    bool stop(FiberId fiber);
    bool alive(FiberId fiber) const;
    /// The fibers that can be resumed, oldest first.
    std::vector<FiberId> fibers() const;
    /// The cause of the latest Failed outcome: what the fiber threw and did not catch, or a limit.
    const Diagnostic& failure() const;

    // Host functions. All but the first are for use inside Host::call.

    /// Every scope sees the name, unless it declares its own.
    void declareFunction(std::string_view name, int function);
    FiberId currentFiber() const;
    /// The program and the place of the call, with an empty message.
    Diagnostic callSite() const;
    /// `return vm.suspend();` parks the calling fiber.
    Value suspend();
    /// `return vm.raise("...");` throws an Error, which the script may catch.
    Value raise(std::string_view message);
    /// `return vm.forward(function);` has that function take the call over, with the same arguments.
    Value forward(Value function);
    /// Counts the host's work against the calling fiber's limit, or with no fiber running only in `instructionsRun`.
    void charge(std::int64_t instructions);

    // Globals.

    /// With a fallback, a name that the scope lacks is read and assigned there.
    Scope createScope(std::optional<Scope> fallback = std::nullopt);
    void releaseScope(Scope scope);
    /// Declares or overwrites the scope's own variable. With `readOnly`, only the host can change it.
    void setGlobal(std::string_view name, Value value, Scope scope = {}, bool readOnly = false);
    /// Nothing if it is not declared.
    std::optional<Value> global(std::string_view name, Scope scope = {}) const;
    /// Nothing unless the scope itself declares it.
    std::optional<Value> ownGlobal(std::string_view name, Scope scope = {}) const;
    /// The scope's own, in order of declaration.
    std::vector<std::string> globalNames(Scope scope = {}) const;

    // Values. Text is UTF-8.

    Value string(std::string_view text);
    Value array(std::span<const Value> items = {});
    Value object();
    /// Sets an own property of an object, even a frozen one.
    void set(Value object, std::string_view key, Value value);
    /// Makes reading the property call `getter`.
    void setGetter(Value object, std::string_view key, Value getter);
    /// A property that an object has or inherits, or undefined. A getter is not called, and gives undefined too.
    Value get(Value object, std::string_view key) const;
    /// As Object.keys, without the indices of an array.
    std::vector<std::string> keys(Value object) const;
    /// The first `most` elements of an array; none for anything else.
    std::vector<Value> items(Value array, std::size_t most = SIZE_MAX) const;
    /// As Object.freeze: one level deep.
    void freeze(Value value);
    /// Copies arrays, objects, Maps, Sets and Dates, keeping cycles and sharing among them. The copies are not frozen,
    /// and belong to the same classes.
    Value deepCopy(Value value);

    // As `Boolean(value)` and `Number(value)`.
    bool truthy(Value value) const;
    double toNumber(Value value) const;
    /// As `String(value)`, or as display() where that would throw.
    std::string toText(Value value) const;
    /// A short line for a person, such as `{name: "Ada", items: [1, 2]}`.
    std::string display(Value value) const;
    /// As JSON.stringify, but "null" for undefined and functions.
    Result<std::string> toJson(Value value) const;
    /// The same for an observer: the running fiber is not charged for it.
    Result<std::string> peekJson(Value value) const;
    /// As JSON.parse. An error names the character.
    Result<Value> fromJson(std::string_view json);

    /// Keeps a value alive until it is released.
    Root retain(Value value);
    Value value(Root root) const;
    void release(Root root);

    // Looking inside.

    /// Hashes all that scripts can still reach. Garbage, and where things lie in the heap, do not count.
    std::uint64_t hash() const;
    /// An estimate, with the garbage that is not yet collected.
    std::size_t memoryBytes() const;
    void collect();
    /// The total since the VM was made, including what builtins and hosts charged.
    std::int64_t instructionsRun() const;
    /// A suspended or paused fiber, with up to `maxGlobals` of its globals. FiberView is in debug.h.
    FiberView inspect(FiberId fiber, std::size_t maxGlobals = SIZE_MAX) const;

private:
    friend struct gridwright::Persistence;
    friend class Packer;

    std::unique_ptr<Machine> machine_;
};

/// Whether `Vm::fromJson` would take the text.
Status checkJson(std::string_view json);

/// The host for code that must not reach the game, such as an easing formula. Every host function throws `refusal`.
class SealedHost : public Host {
public:
    explicit SealedHost(const char* refusal) : refusal_(refusal) {}

    Value call(Vm& vm, int /*function*/, std::span<const Value> /*arguments*/) override { return vm.raise(refusal_); }
    /// A constant, so that a formula gives the same curve in a plot as in a tween.
    double random() override { return 0.5; }
    Duration now() const override { return time; }

    Duration time{};

private:
    const char* refusal_;
};

} // namespace gridwright::script
