// The common case of each instruction, for the dispatcher to inline. A step that gives false has changed nothing,
// and leaves the instruction to Machine::stepSlowly. None allocates or throws. All must be inlined, or else the
// compiler keeps `Registers` in memory.
#pragma once

#include <gridwright/base/compiler.h>
#include <gridwright/script/bytecode/builtins.h>
#include <gridwright/script/runtime/members.h>
#include <gridwright/script/runtime/operators.h>

namespace gridwright::script {

/// Looks the name up, and remembers where it was.
Property* findAndCache(const Properties& properties, Name& name);
/// The same along a short chain of prototypes.
const Property* findInherited(const Heap& heap, Value target, Name& name);
Property* findGlobalAndCache(Machine& machine, std::uint32_t scope, Name& name);
/// Negative, zero or positive, as strcmp. NaN unless both are strings and one is short enough to compare for free.
double compareShortStrings(const Heap& heap, Value a, Value b);

struct Registers {
    Machine& machine;
    Frame* frame;
    const Instruction* pc;
    Value* sp;
    Value* base;
    /// The address that `pc` would reach by running straight on until no instructions are left. A jump moves both
    /// alike, so instructions are counted exactly, at no cost between jumps.
    std::int64_t deadline;

    static std::int64_t addressOf(const Instruction* instruction) {
        return reinterpret_cast<std::intptr_t>(instruction);
    }
    static constexpr std::int64_t width = sizeof(Instruction);

    GRIDWRIGHT_INLINE explicit Registers(Machine& running)
        : machine(running), frame(running.frame), pc(frame->pc), sp(running.sp), base(frame->base),
          deadline(addressOf(pc) + running.fuel * width) {}

    GRIDWRIGHT_INLINE void save() const {
        frame->pc = pc;
        machine.frame = frame;
        machine.sp = sp;
        machine.fuel = (deadline - addressOf(pc)) >> std::countr_zero(sizeof(Instruction));
    }

    GRIDWRIGHT_INLINE bool exhaustedAt(const Instruction* instruction) const {
        return deadline <= addressOf(instruction);
    }

    GRIDWRIGHT_INLINE bool next(int count = 1) {
        pc += count;
        return true;
    }

    GRIDWRIGHT_INLINE bool push(Value value) {
        *sp++ = value;
        return next();
    }

    /// Ends an instruction by putting one value in place of `count`.
    GRIDWRIGHT_INLINE bool replace(int count, Value value) {
        sp -= count;
        return push(value);
    }

    GRIDWRIGHT_INLINE bool popInto(Value& place) {
        place = *--sp;
        return next();
    }

    GRIDWRIGHT_INLINE bool goTo(const Instruction* target) {
        deadline += addressOf(target) - addressOf(pc + 1);
        pc = target;
        return true;
    }

    /// Ends the jump at `pc[offset]`, after dropping `count` values.
    GRIDWRIGHT_INLINE bool jumpIf(bool taken, int offset, int count) {
        if (taken && exhaustedAt(pc + offset)) [[unlikely]]
            return false;
        sp -= count;
        pc += offset;
        if (!taken) return next();
        const std::int64_t distance = pc->argument;
        deadline += (distance - 1) * width;
        pc += distance;
        return true;
    }

    GRIDWRIGHT_INLINE Heap& heap() const { return machine.heap; }
    GRIDWRIGHT_INLINE Value& local() const { return base[pc->argument]; }
    GRIDWRIGHT_INLINE Name& name(int offset = 0) const { return frame->names[pc[offset].argument]; }
    GRIDWRIGHT_INLINE Value& captured() const { return heap().box(heap().object(base[-1]).items[pc->argument]); }

    GRIDWRIGHT_INLINE static Property* cachedProperty(const Properties& properties, const Name& wanted) {
        if (wanted.hint >= properties.size() || properties.begin()[wanted.hint].key != wanted.key) [[unlikely]]
            return nullptr;
        return properties.begin() + wanted.hint;
    }

    GRIDWRIGHT_INLINE Property* global(int offset = 0) const {
        if (Property* property = cachedProperty(heap().scope(frame->scope), name(offset))) [[likely]]
            return property;
        return findGlobalAndCache(machine, frame->scope, name(offset));
    }

    GRIDWRIGHT_INLINE Value* assignableGlobal(int offset = 0) const {
        Property* const property = global(offset);
        return property && property->access == Access::Writable && property->value != Value::empty() ? &property->value
                                                                                                     : nullptr;
    }

    /// A plain own property, if the inline cache has its position.
    GRIDWRIGHT_INLINE Property* cachedOwnProperty(Value target) const {
        if (!target.isObject()) return nullptr;
        const Properties& properties = heap().object(target).properties;
        const Name& wanted = name();
        if (wanted.hint >= properties.size() || !properties.begin()[wanted.hint].isPlain(wanted.key)) [[unlikely]]
            return nullptr;
        return properties.begin() + wanted.hint;
    }

    GRIDWRIGHT_INLINE bool canEnter(Value callee, const Value* calleeBase) const {
        if (!callee.is(Value::Tag::Closure)) return false;
        const Function& function = *heap().object(callee).function;
        return function.quickToEnter && machine.hasRoomFor(function, frame, calleeBase) && !exhaustedAt(pc);
    }

    /// Starts a call whose `count` arguments lie from `calleeBase`, over `below` more of its values.
    GRIDWRIGHT_INLINE bool enter(Value* calleeBase, int count, int below, const Instruction* returnTo) {
        const Object& closure = heap().object(calleeBase[-1]);
        const Function& function = *closure.function;
        frame->pc = returnTo;
        Frame& entered = *++frame;
        entered.base = base = calleeBase;
        entered.result = calleeBase - below;
        entered.function = &function;
        entered.names = machine.programs[closure.program].names.data();
        entered.scope = closure.scope;
        entered.program = closure.program;
        sp = Machine::clearSlots(function, calleeBase, count);
        return goTo(function.code);
    }

    /// An element that exists, if `key` is a whole number.
    GRIDWRIGHT_INLINE Value* element(Value target, Value key) const {
        const double number = key.asNumber();
        const bool inRange = number >= 0 && number < 0x1p31;
        if (!target.isArray() || !inRange) return nullptr;
        Items& items = heap().object(target).items;
        const auto index = static_cast<std::int32_t>(number);
        return index == number && static_cast<std::size_t>(index) < items.size() ? &items[index] : nullptr;
    }
};

template <Op Wanted>
using Is = std::integral_constant<Op, Wanted>;

GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::Push>) {
    return r.push(r.pc->constant);
}
GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::PushString>) {
    return r.push(Heap::stringOf(r.name().key));
}
GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::PushThis>) {
    return r.push(r.frame->result == r.base - 2 ? r.base[-2] : Value());
}
GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::PushCallee>) {
    return r.push(r.base[-1]);
}
GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::Copy>) {
    return r.push(r.sp[-1 - r.pc->argument]);
}
GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::GetLocal>) {
    return r.push(r.local());
}
GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::SetLocal>) {
    return r.popInto(r.local());
}
GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::GetBoxed>) {
    return r.local().is(Value::Tag::Box) && r.push(r.heap().box(r.local()));
}
GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::SetBoxed>) {
    return r.local().is(Value::Tag::Box) && r.popInto(r.heap().box(r.local()));
}
GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::GetCaptured>) {
    return r.push(r.captured());
}
GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::SetCaptured>) {
    return r.popInto(r.captured());
}
GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::CheckDeclared>) {
    return !r.sp[-1].is(Value::Tag::Empty) && r.next();
}
GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::IsNullish>) {
    return r.replace(1, Value::boolean(r.sp[-1].isNullish()));
}
GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::Not>) {
    return r.replace(1, Value::boolean(!r.heap().truthy(r.sp[-1])));
}
GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::Jump>) {
    return r.jumpIf(true, 0, 0);
}
GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::JumpIfFalse>) {
    return r.jumpIf(!r.heap().truthy(r.sp[-1]), 0, 1);
}
GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::JumpIfTrue>) {
    return r.jumpIf(r.heap().truthy(r.sp[-1]), 0, 1);
}

GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::Pop>) {
    --r.sp;
    return r.next();
}

GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::Sink>) {
    for (int depth = 1; depth <= r.pc->argument; ++depth)
        std::swap(r.sp[-depth], r.sp[-depth - 1]);
    return r.next();
}

GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::GetGlobal>) {
    const Property* const property = r.global();
    return property && property->value != Value::empty() && r.push(property->value);
}

GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::FindGlobal>) {
    return step(r, Is<Op::GetGlobal>());
}

GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::SetGlobal>) {
    Value* const place = r.assignableGlobal();
    return place && r.popInto(*place);
}

GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::GetProperty>) {
    if (const Property* property = r.cachedOwnProperty(r.sp[-1])) [[likely]]
        return r.replace(1, property->value);
    const Property* const property = findInherited(r.heap(), r.sp[-1], r.name());
    if (!property || !property->isAccessor()) return property && r.replace(1, property->value);
    const Value getter = r.heap().object(property->value).items[0];
    if (!r.canEnter(getter, r.sp + 1)) return false;
    *r.sp = getter;
    return r.enter(r.sp + 1, 0, 2, r.pc + 1);
}

GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::GetLength>) {
    const Value target = r.sp[-1];
    if (!target.isArray() && !target.isString()) return false;
    const auto length =
        target.isArray() ? std::ssize(r.heap().object(target).items) : std::ssize(r.heap().text(target));
    return r.replace(1, Value::ordered(static_cast<double>(length)));
}

GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::GetMethod>) {
    const Value target = r.sp[-1];
    if (target.isArray())
        return r.pc->constant.isFunction() && r.heap().object(target).properties.empty() && r.push(r.pc->constant);
    if (target.isString()) return r.pc->extra != 0 && r.push({Value::Tag::Builtin, r.pc->extra - 1U});
    const Property* const property = findInherited(r.heap(), target, r.name());
    if (property) return !property->isAccessor() && r.push(property->value);
    return r.name().key == callKey && target.is(Value::Tag::Closure) &&
           r.heap().object(target).prototype.isUndefined() && r.push(callBuiltin);
}

/// A call leaves a result on the stack, and an assignment must not. So the setter returns to this same instruction,
/// with Empty in place of the target, and that second run only drops the result.
GRIDWRIGHT_INLINE bool callSetter(Registers& r) {
    const Value target = r.sp[-2];
    if (target == Value::empty()) {
        r.sp -= 2;
        return r.next();
    }
    const Property* const property = findInherited(r.heap(), target, r.name());
    if (!property || !property->isAccessor()) return false;
    const Value setter = r.heap().object(property->value).items[1];
    if (!r.canEnter(setter, r.sp + 2)) return false;
    r.sp[1] = r.sp[-1];
    r.sp[0] = setter;
    r.sp[-1] = target;
    r.sp[-2] = Value::empty();
    return r.enter(r.sp + 1, 1, 2, r.pc);
}

GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::SetProperty>) {
    Property* property = r.cachedOwnProperty(r.sp[-2]);
    if (!property) [[unlikely]] {
        if (r.sp[-2].isObject()) property = findAndCache(r.heap().object(r.sp[-2]).properties, r.name());
        if (!property || !property->writable()) return callSetter(r);
    }
    if (r.heap().object(r.sp[-2]).frozen) return false;
    property->value = r.sp[-1];
    r.sp -= 2;
    return r.next();
}

GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::GetElement>) {
    const Value* const element = r.element(r.sp[-2], r.sp[-1]);
    return element && *element != Value::empty() && r.replace(2, *element);
}

GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::SetElement>) {
    Value* const element = r.element(r.sp[-3], r.sp[-2]);
    if (!element || r.heap().object(r.sp[-3]).frozen) return false;
    *element = r.sp[-1];
    r.sp -= 3;
    return r.next();
}

/// `below` is how many of the call's values lie under its arguments.
GRIDWRIGHT_INLINE bool callClosure(Registers& r, int below) {
    const int count = r.pc->argument;
    Value* const base = r.sp - count;
    if (!r.canEnter(base[-1], base)) [[unlikely]]
        return false;
    return r.enter(base, count, below, r.pc + 1);
}

GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::Call>) {
    return callClosure(r, 1);
}
GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::CallMethod>) {
    if (callClosure(r, 2)) [[likely]]
        return true;
    // `f.call(self, ...)` becomes a call of the method `f` on `self`.
    const int count = r.pc->argument;
    Value* const base = r.sp - count;
    if (base[-1] != callBuiltin || count == 0 || !r.canEnter(base[-2], base)) return false;
    base[-1] = base[-2];
    base[-2] = base[0];
    for (int i = 1; i < count; ++i)
        base[i - 1] = base[i];
    return r.enter(base, count - 1, 2, r.pc + 1);
}

GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::Return>) {
    if (r.frame - 1 == r.machine.active->below) return false;
    Value* const result = r.frame->result;
    *result = r.sp[-1];
    r.sp = result + 1;
    r.base = (--r.frame)->base;
    return r.goTo(r.frame->pc);
}

GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::EnterFinally>) {
    if (r.exhaustedAt(r.pc)) return false;
    r.base[r.pc->extra] = Value::ordered(static_cast<double>(r.pc + 1 - r.frame->function->code));
    return r.jumpIf(true, 0, 0);
}

GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::LeaveFinally>) {
    const Function& function = *r.frame->function;
    const double address = r.local().asNumber();
    const Instruction* const back =
        address >= 1 && address < function.size ? function.code + static_cast<int>(address) : nullptr;
    // See `requireSound`. Going back costs fuel, or a damaged fiber could do so for ever.
    return back && back[-1].op == Op::EnterFinally && back[-1].extra == r.pc->argument && !r.exhaustedAt(r.pc) &&
           r.goTo(back);
}

GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::ToItems>) {
    return r.sp[-1].isArray() && r.next();
}

GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::ChooseInstance>) {
    return r.replace(2, r.sp[r.sp[-1].isPrimitive() ? -2 : -1]);
}

GRIDWRIGHT_INLINE bool step(Registers& r, Is<Op::NextItem>) {
    Value* const state = r.base + r.pc->extra;
    if (!state[0].isArray()) return false;
    const Items& items = r.heap().object(state[0]).items;
    const double position = state[1].asNumber();
    const bool hasMore = position >= 0 && position < static_cast<double>(std::ssize(items));
    if (!hasMore) return r.next();
    const auto next = static_cast<std::int64_t>(position);
    if (r.exhaustedAt(r.pc)) return false;
    state[1] = Value::ordered(static_cast<double>(next + 1));
    *r.sp++ = orUndefined(items[next]);
    return r.jumpIf(true, 0, 0);
}

/// Decides `==` or `===` unless it takes a conversion or a long comparison.
GRIDWRIGHT_INLINE bool testEquality(Registers& r, bool loose, bool wanted) {
    const Value a = r.sp[-2];
    const Value b = r.sp[-1];
    bool equal = a == b;
    if (a.isNumber() && b.isNumber()) {
        equal = a.asNumber() == b.asNumber();
    } else if (a.isString() && b.isString()) {
        // Comparing longer ones costs instructions.
        if (r.heap().text(a).size() >= 16) return false;
        equal = r.heap().text(a) == r.heap().text(b);
    } else if (loose && a.tag() != b.tag()) {
        if (!a.isNullish() && !b.isNullish()) return false;
        equal = a.isNullish() && b.isNullish();
    }
    return r.replace(2, Value::boolean(equal == wanted));
}

template <Op Any>
GRIDWRIGHT_INLINE bool step(Registers& r, Is<Any>) {
    if constexpr (Any >= Op::Add && Any <= Op::GreaterOrEqual) {
        const double a = r.sp[-2].asNumber();
        const double b = r.sp[-1].asNumber();
        if constexpr (Any >= Op::Less) {
            if (!std::isunordered(a, b)) [[likely]]
                return r.replace(2, Value::boolean(compareNumbers(Any, a, b)));
            const double order = compareShortStrings(r.heap(), r.sp[-2], r.sp[-1]);
            return !std::isnan(order) && r.replace(2, Value::boolean(compareNumbers(Any, order, 0)));
        }
        if (Any >= Op::Power && std::isunordered(a, b)) return false;
        const double result = calculate(Any, a, b);
        return !std::isnan(result) && r.replace(2, Value::ordered(result));
    } else if constexpr (Any >= Op::Equal && Any <= Op::LooseNotEqual) {
        return testEquality(r, Any >= Op::LooseEqual, Any == Op::Equal || Any == Op::LooseEqual);
    } else if constexpr (Any >= Op::Increment && Any <= Op::ToNumber) {
        const double a = r.sp[-1].asNumber();
        return !std::isnan(a) && r.replace(1, Value::ordered(calculate(Any, a)));
    }
    return false;
}

} // namespace gridwright::script
