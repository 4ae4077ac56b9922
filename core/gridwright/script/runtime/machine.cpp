#include <gridwright/script/runtime/machine.h>

#include <gridwright/base/text.h>
#include <gridwright/script/bytecode/builtins.h>
#include <gridwright/script/debug.h>
#include <gridwright/script/runtime/prototypes.h>

namespace gridwright::script {
namespace {

using State = Outcome::State;

/// Room for this many values in each call, on average, at the full depth of calls.
constexpr std::size_t valuesPerCall = 64;
constexpr std::size_t spareValues = 32'768;
/// A C++ exception takes about as long as this many instructions.
constexpr int throwCost = 1'000;

bool isDebugging(const Host& host) {
    return host.debugger && (host.debugger->step != Step::None || !host.debugger->breakpoints.empty());
}

/// `rise` is how many calls have ended, less those begun, since the step started.
bool shouldPause(const Debugger& debugger, const Frame& frame, std::ptrdiff_t rise) {
    if (frame.program == 0) return false;
    const Program& program = *frame.function->program;
    const int line = program.sourceOf(frame.pc).startsLine;
    if (line != 0 && debugger.breakpoints.contains({program.item, line})) return true;
    switch (debugger.step) {
    case Step::Instruction: return true;
    case Step::Into: return line != 0;
    case Step::Over: return line != 0 && rise >= 0;
    case Step::Out: return rise > 0;
    default: return false;
    }
}

} // namespace

std::uint32_t Handles::add(Value value) {
    if (unused.empty()) {
        values.push_back(value);
        return static_cast<std::uint32_t>(values.size() - 1);
    }
    const std::uint32_t handle = unused.back();
    unused.pop_back();
    values[handle] = value;
    return handle;
}

void Handles::remove(std::uint32_t handle) {
    if (handle != 0 && std::exchange(values[handle], Value::empty()) != Value::empty()) unused.push_back(handle);
}

/// Makes a fiber the active one for a scope. At the end it charges the instructions used to the calling fiber, if any.
class Machine::Running {
public:
    Running(Machine& machine, Vm& vm, Host& host, FiberId fiber)
        : machine_(machine), outerFuel_(machine.fuel),
          activation_{&vm, &host, fiber, machine.active, machine.frame, machine.sp, nestingOf(machine)} {
        // The caller keeps an eighth, so that it can go on after starting a fiber that never ends.
        grant(machine.active ? outerFuel_ - outerFuel_ / 8 : machine.limits.instructions);
        machine.active = &activation_;
    }

    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;

    ~Running() {
        const std::int64_t used = granted_ - machine_.fuel;
        if (activation_.outer)
            machine_.fuel = outerFuel_ - used;
        else
            machine_.instructionsRun += used;
        machine_.active = activation_.outer;
        machine_.frame = activation_.below;
        machine_.sp = activation_.bottom;
    }

    void grant(std::int64_t instructions) { machine_.fuel = granted_ = instructions; }

private:
    static int nestingOf(const Machine& machine) { return machine.active ? machine.active->nesting + 1 : 0; }

    Machine& machine_;
    std::int64_t outerFuel_;
    std::int64_t granted_ = 0;
    Activation activation_;
};

Machine::Machine(const Limits& chosen) {
    limits = chosen;
    // The dispatcher counts instructions in bytes.
    limits.instructions = std::min(limits.instructions, std::int64_t{1} << 56);
    memoryCeiling = limits.memoryBytes;
    scopes.values[0] = heap.makeScope(0);
    for (const auto& [name, value] : replaceableGlobals())
        heap.define(heap.scope(0), heap.intern(name), value).access = Access::ReadOnly;
    load(prelude());
    collect();
}

std::uint32_t Machine::load(const ProgramPtr& program) {
    for (auto index = static_cast<std::uint32_t>(programIndices_.size()); index < programs.size(); ++index)
        programIndices_.emplace(programs[index].program.get(), index);
    const auto [entry, added] = programIndices_.try_emplace(program.get(), static_cast<std::uint32_t>(programs.size()));
    if (added) {
        programs.push_back({program});
        for (const Text& name : program->names)
            programs.back().names.push_back({heap.intern(name)});
    }
    return entry->second;
}

/// The memory is not cleared, so the system provides only the pages that are used.
void Machine::makeStacks() {
    const auto frames = static_cast<std::size_t>(std::max(limits.callDepth, 1)) + 1;
    const std::size_t values = frames * valuesPerCall + spareValues;
    stacks_ = std::make_unique_for_overwrite<std::byte[]>(frames * sizeof(Frame) + values * sizeof(Value));
    frame = firstFrame_ = reinterpret_cast<Frame*>(stacks_.get());
    lastFrame = frame + frames - 1;
    sp = stackStart_ = reinterpret_cast<Value*>(frame + frames);
    stackEnd = sp + values;
}

inline Outcome Machine::finish() {
    --fuel;
    return {State::Finished, sp[-1], active->fiber};
}

/// `start` lays out the fiber's frames, and says whether the debugger had paused it.
template <typename Start>
GRIDWRIGHT_INLINE Outcome Machine::activate(Vm& vm, Host& host, FiberId fiber, Start start) {
    if (!stacks_) [[unlikely]]
        makeStacks();
    Running running(*this, vm, host, fiber);
    try {
        if (active->nesting > limits.nesting)
            throw LimitReached{concat("scripts started one another more than ", limits.nesting, " levels deep")};
        const bool wasPaused = start(running);
        if (heap.bytes() > nextCollection) collect();
        if (!isDebugging(host)) [[likely]] {
            dispatch(*this);
            if (frame->pc->op == Op::Return) return finish();
        }
        return execute(wasPaused);
    } catch (const LimitReached& reached) {
        return fail(reached);
    }
}

GRIDWRIGHT_INLINE Outcome Machine::run(Vm& vm, Host& host, std::uint32_t program, Scope scope,
                                       std::span<const Value> arguments) {
    return activate(vm, host, ++lastFiber, [&](Running&) {
        const Function& function = programs[program].program->functions.front();
        Value* const base = sp + 1;
        const int count = std::min(static_cast<int>(arguments.size()), function.parameterCount);
        if (!hasRoomFor(function, frame, base)) throwTooDeep();
        base[-1] = Value();
        for (int i = 0; i < count; ++i)
            base[i] = arguments[i];
        sp = clearSlots(function, base, count);
        *++frame = {function.code, base, base - 1, &function, programs[program].names.data(), indexOf(scope), program};
        return false;
    });
}

inline Outcome Machine::call(Vm& vm, Host& host, Value function, std::span<const Value> arguments) {
    return activate(vm, host, ++lastFiber, [&](Running&) {
        startCall(function, arguments);
        return false;
    });
}

// These two are here so that they can inline the above. A chart's guard is so short that one more call is measurable.
Outcome Vm::run(Host& host, ProgramId program, Scope scope, std::span<const Value> arguments) {
    return machine_->run(*this, host, program.value, scope, arguments);
}

Outcome Vm::call(Host& host, Value function, std::span<const Value> arguments) {
    return machine_->call(*this, host, function, arguments);
}

Outcome Machine::resume(Vm& vm, Host& host, FiberId fiber, Value result) {
    auto entry = parked.extract(fiber);
    if (!entry) return {State::Stopped, {}, fiber};
    const ParkedFiber& saved = entry.mapped();
    return activate(vm, host, fiber, [&](Running& running) {
        active->resumedFrom = &entry;
        if (saved.calls.empty()) {
            startCall(saved.stack.front(), std::span(saved.stack).subspan(1));
            return false;
        }
        restore(saved);
        if (saved.pausedFuel)
            running.grant(*saved.pausedFuel);
        else
            sp[-1] = result;
        return saved.pausedFuel.has_value();
    });
}

void Machine::restore(const ParkedFiber& fiber) {
    Value* const bottom = sp;
    push(fiber.stack);
    for (const ParkedFiber::Call& saved : fiber.calls) {
        if (!hasRoomFor(*saved.function, frame, bottom + saved.base)) throwTooDeep();
        *++frame = {saved.function->code + saved.address, bottom + saved.base, bottom + saved.result, saved.function,
                    programs[saved.program].names.data(), saved.scope,         saved.program};
    }
}

Outcome Machine::park(State state) {
    ParkedFiber& fiber =
        active->resumedFrom ? parked.insert(std::move(*active->resumedFrom)).position->second : parked[active->fiber];
    fiber.calls.clear();
    fiber.stack.assign(active->bottom, sp);
    for (const Frame& each : std::span(active->below + 1, frame + 1))
        fiber.calls.push_back({each.function, static_cast<int>(each.pc - each.function->code),
                               static_cast<int>(each.base - active->bottom),
                               static_cast<int>(each.result - active->bottom), each.scope, each.program});
    fiber.pausedFuel = state == State::Paused ? std::optional(fuel) : std::nullopt;
    if (state != State::Paused && fiber.bytes() > fiber.countedBytes) {
        heap.count(fiber.bytes() - fiber.countedBytes);
        fiber.countedBytes = fiber.bytes();
    }
    return {state, {}, active->fiber};
}

Outcome Machine::execute(bool wasPaused) {
    const Host& host = *active->host;
    // Over and Out stop anywhere in a fresh fiber, unless a host function runs it.
    const Frame* const stepStart = wasPaused ? frame : active->outer ? active->below : lastFrame + 1;
    for (bool mayPause = !wasPaused;; mayPause = true) {
        if (!isDebugging(host))
            dispatch(*this);
        else if (mayPause && shouldPause(*host.debugger, *frame, stepStart - frame))
            return park(State::Paused);
        else if (dispatchOne(*this))
            continue;
        if (frame->pc->op == Op::Return) return finish();

        std::optional<Outcome> outcome;
        try {
            outcome = stepSlowly();
        } catch (const Thrown& thrown) {
            fuel -= throwCost;
            outcome = unwind(makeError(*this, thrown.type, heap.makeString(toUtf16(thrown.message))), currentSite());
        }
        if (outcome) return *outcome;
        if (heap.bytes() > nextCollection) enforceMemoryLimit();
    }
}

std::optional<Outcome> Machine::unwind(Value thrown, Value site) {
    for (; frame != active->below; --frame) {
        const Function& function = *frame->function;
        const auto address = frame->pc - function.code - 1;
        fuel -= std::ssize(function.handlers) / 4;
        for (const Handler& handler : function.handlers) {
            if (address < handler.from || address >= handler.to) continue;
            frame->pc = function.code + handler.target;
            sp = frame->base + function.slotCount;
            *sp++ = thrown;
            if (handler.isFinally) *sp++ = site;
            return std::nullopt;
        }
    }
    failure = failureAt(site, isError(heap, thrown) ? active->vm->toText(thrown) : "uncaught " + display(heap, thrown));
    return Outcome{State::Failed, {}, active->fiber};
}

Outcome Machine::fail(const LimitReached& reached) {
    failure = failureAt(currentSite(), reached.message);
    failure.kind = Diagnostic::Kind::Limit;
    if (reached.memory) {
        frame = active->below;
        sp = active->bottom;
        memoryCeiling = SIZE_MAX;
        collect();
    }
    return {State::Failed, {}, active->fiber};
}

Activation* Machine::findActive(FiberId fiber) const {
    Activation* activation = active;
    while (activation && activation->fiber != fiber)
        activation = activation->outer;
    return activation;
}

std::vector<FiberId> Machine::parkedIds() const {
    std::vector<FiberId> ids;
    ids.reserve(parked.size());
    for (const auto& [id, fiber] : parked)
        ids.push_back(id);
    std::ranges::sort(ids);
    return ids;
}

Value Machine::currentSite() const {
    for (const Frame* each = frame; each != firstFrame_; --each) {
        if (each->program == 0) continue;
        const auto address = std::max(each->pc - each->function->code - 1, std::ptrdiff_t{0}) + each->function->entry;
        return Value::number(each->program * 0x1p26 + static_cast<double>(address));
    }
    return {};
}

Diagnostic Machine::failureAt(Value site, std::string message) const {
    const bool inRange = site.asNumber() >= 0 && site.asNumber() < static_cast<double>(programs.size()) * 0x1p26;
    const auto packed = inRange ? static_cast<std::uint64_t>(site.asNumber()) : 0;
    const Program& program = *programs[packed >> 26].program;
    if (!inRange || (packed & ((1 << 26) - 1)) >= program.sources.size()) return {.message = std::move(message)};
    const Place place = program.sources[packed & ((1 << 26) - 1)].place;
    return {.message = std::move(message),
            .item = program.item,
            .title = program.name,
            .line = place.line,
            .column = place.column};
}

Property* Machine::findGlobal(std::uint32_t scope, Key key) {
    for (;; scope = heap.scope(scope).fallback)
        if (Property* own = heap.scope(scope).find(key); own || scope == 0) return own;
}

} // namespace gridwright::script
