// The inner loop. Each handler ends in its own indirect jump, which processors predict far better than one switch.
#include <gridwright/script/runtime/steps.h>

#include <gridwright/base/compiler.h>
#include <gridwright/script/bytecode/fusion.h>

namespace gridwright::script {
namespace {

constexpr int lengthOf(Source source) {
    return source == Source::Stack ? 0 : 1;
}

/// NaN for anything but a number. `depth` is its place on the stack, if that is where it is.
template <Source From>
GRIDWRIGHT_INLINE double read(const Registers& r, int offset, int depth) {
    if constexpr (From == Source::Stack) return r.sp[-depth].asNumber();
    if constexpr (From == Source::Local) return r.base[r.pc[offset].argument].asNumber();
    if constexpr (From == Source::Constant) return r.pc[offset].constant.asNumber();
    const Property* const property = r.global(offset);
    return property ? property->value.asNumber() : notANumber;
}

/// Ends a run whose operator is at `offset`, and which takes `count` values from the stack.
template <Target To>
GRIDWRIGHT_INLINE bool write(Registers& r, double result, int offset, int count) {
    if (std::isnan(result)) [[unlikely]]
        return false;
    if constexpr (To == Target::Stack) {
        r.pc += offset;
        return r.replace(count, Value::ordered(result));
    } else if constexpr (To == Target::Local) {
        r.base[r.pc[offset + 1].argument] = Value::ordered(result);
    } else {
        Value* const place = r.assignableGlobal(offset + 1);
        if (!place) [[unlikely]]
            return false;
        *place = Value::ordered(result);
    }
    r.sp -= count;
    return r.next(offset + 2);
}

template <Fusion Run>
GRIDWRIGHT_INLINE bool binary(Registers& r) {
    constexpr int offset = lengthOf(Run.left) + lengthOf(Run.right);
    constexpr int count = 2 - offset;
    const double a = read<Run.left>(r, 0, count);
    const double b = read<Run.right>(r, lengthOf(Run.left), 1);
    if constexpr (Run.target < Target::JumpIfFalse) {
        return write<Run.target>(r, calculate(Run.op, a, b), offset, count);
    } else {
        if (std::isunordered(a, b)) [[unlikely]]
            return false;
        return r.jumpIf(compareNumbers(Run.op, a, b) == (Run.target == Target::JumpIfTrue), offset + 1, count);
    }
}

template <Op Change, Source From, Target To>
GRIDWRIGHT_INLINE bool update(Registers& r) {
    return write<To>(r, calculate(Change, read<From>(r, 0, 0)), 1, 0);
}

constexpr bool isFusion(std::size_t handler) {
    return handler >= FusionTable::firstHandler && handler - FusionTable::firstHandler < fusions.size;
}

/// Whether the single instructions may succeed where this handler has failed.
constexpr bool hasFallback(std::size_t handler) {
    return isFusion(handler) && fusions.entries[handler - FusionTable::firstHandler].shape != Fusion::Shape::Pair;
}

/// If it fails, `pc` is at the first instruction that has not run.
template <std::size_t Handler>
GRIDWRIGHT_INLINE bool handle(Registers& r) {
    if constexpr (Handler < FusionTable::firstHandler) {
        return step(r, Is<static_cast<Op>(Handler)>());
    } else if constexpr (isFusion(Handler)) {
        constexpr Fusion run = fusions.entries[Handler - FusionTable::firstHandler];
        if constexpr (run.shape == Fusion::Shape::Pair)
            return step(r, Is<run.op>()) && step(r, Is<run.second>());
        else if constexpr (run.shape == Fusion::Shape::Update)
            return update<run.op, run.left, run.target>(r);
        else if constexpr (run.shape == Fusion::Shape::Loop)
            return update<Op::Increment, Source::Local, Target::Local>(r) && binary<run>(r);
        else
            return binary<run>(r);
    }
    return false;
}

template <std::size_t... Handlers>
constexpr auto handlerFunctions(std::index_sequence<Handlers...>) {
    return std::array{+[](Registers& r) { return handle<Handlers>(r); }...};
}

} // namespace

GRIDWRIGHT_NOINLINE Property* findAndCache(const Properties& properties, Name& name) {
    Property* const property = properties.find(name.key);
    if (property) name.hint = static_cast<std::uint32_t>(property - properties.begin());
    return property;
}

GRIDWRIGHT_NOINLINE const Property* findInherited(const Heap& heap, Value target, Name& name) {
    // A longer chain is left to the slow step, which charges for its length.
    constexpr int longestChain = 8;
    for (int depth = 0; depth < longestChain && Heap::holdsObject(target); ++depth) {
        const Object& object = heap.object(target);
        if (const Property* hinted = Registers::cachedProperty(object.properties, name)) return hinted;
        if (const Property* found = object.properties.find(name.key)) {
            name.hint = static_cast<std::uint32_t>(found - object.properties.begin());
            return found;
        }
        target = object.prototype;
    }
    return nullptr;
}

GRIDWRIGHT_NOINLINE Property* findGlobalAndCache(Machine& machine, std::uint32_t scope, Name& name) {
    Property* const own = findAndCache(machine.heap.scope(scope), name);
    return own ? own : machine.findGlobal(machine.heap.scope(scope).fallback, name.key);
}

GRIDWRIGHT_NOINLINE double compareShortStrings(const Heap& heap, Value a, Value b) {
    if (!a.isString() || !b.isString() || std::min(heap.text(a).size(), heap.text(b).size()) >= 16) return notANumber;
    return heap.text(a).compare(heap.text(b));
}

bool dispatchOne(Machine& machine) {
    static constexpr auto steps = handlerFunctions(std::make_index_sequence<opInfos.size()>());
    Registers r(machine);
    const bool done = steps[static_cast<std::size_t>(r.pc->op)](r);
    r.save();
    return done;
}

// Labels cannot come from templates, so these macros write one for each value of a byte.
// clang-format off
#define SIXTEEN(EACH, high)                                                                                            \
    EACH(high##0) EACH(high##1) EACH(high##2) EACH(high##3) EACH(high##4) EACH(high##5) EACH(high##6) EACH(high##7)    \
    EACH(high##8) EACH(high##9) EACH(high##a) EACH(high##b) EACH(high##c) EACH(high##d) EACH(high##e) EACH(high##f)
#define EVERY_BYTE(EACH)                                                                                               \
    SIXTEEN(EACH, 0x0) SIXTEEN(EACH, 0x1) SIXTEEN(EACH, 0x2) SIXTEEN(EACH, 0x3) SIXTEEN(EACH, 0x4) SIXTEEN(EACH, 0x5)  \
    SIXTEEN(EACH, 0x6) SIXTEEN(EACH, 0x7) SIXTEEN(EACH, 0x8) SIXTEEN(EACH, 0x9) SIXTEEN(EACH, 0xa) SIXTEEN(EACH, 0xb)  \
    SIXTEEN(EACH, 0xc) SIXTEEN(EACH, 0xd) SIXTEEN(EACH, 0xe) SIXTEEN(EACH, 0xf)
#define ADDRESS(number) GRIDWRIGHT_LABEL_ADDRESS(handler##number),
#define HANDLER(number)                                                                                                \
    handler##number:                                                                                                   \
    if (handle<number>(r)) [[likely]] GRIDWRIGHT_GOTO(handlers[r.pc->handler]);                                        \
    if constexpr (hasFallback(number)) goto unfused; else goto done;

// NOLINTNEXTLINE(readability-function-size): computed jumps cannot leave a function, so it holds all 256 handlers.
void dispatch(Machine& machine) {
#ifdef GRIDWRIGHT_GOTO
    static const std::array<void*, 256> handlers{EVERY_BYTE(ADDRESS)};
    Registers r(machine);
    GRIDWRIGHT_GOTO(handlers[r.pc->handler]);
    EVERY_BYTE(HANDLER)
unfused:
    GRIDWRIGHT_GOTO(handlers[static_cast<std::size_t>(r.pc->op)]);
done:
#else
    static constexpr auto handlers = handlerFunctions(std::make_index_sequence<256>());
    Registers r(machine);
    for (bool goesOn = true; goesOn;) {
        const std::size_t handler = r.pc->handler;
        goesOn = handlers[handler](r) || (hasFallback(handler) && handlers[static_cast<std::size_t>(r.pc->op)](r));
    }
#endif
    r.save();
}
// clang-format on

} // namespace gridwright::script
