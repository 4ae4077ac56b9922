// The part of the machine that makes functions and calls them.
#include <gridwright/script/runtime/machine.h>

#include <gridwright/base/text.h>
#include <gridwright/script/runtime/members.h>
#include <gridwright/script/runtime/native_call.h>

#include <cstring>

namespace gridwright::script {
namespace {

/// What it costs, in instructions, when a native function throws so that the prelude can take over.
constexpr std::size_t retryCost = 200;

Value runNative(Call& call) {
    if (!call.builtin.native) return Call::runScript;
    try {
        return call.builtin.native(call);
    } catch (const Thrown& thrown) {
        if (!thrown.needsScript || call.builtin.script.empty()) throw;
        call.spend(retryCost);
        return Call::runScript;
    }
}

} // namespace

void Call::refuseReceiver() const {
    throwTypeError(concat("the method '", builtin.name, "' cannot be called on ", display(heap(), self)));
}

Value Call::forward(Value function, Value receiver, std::span<const Value> given) {
    spend(1 + given.size());
    machine.layOutCall(result_, function, receiver, given);
    return forwarded;
}

Object& Call::instance() {
    if (!constructs || !heap().is(ObjectKind::Plain, self)) throwTypeError(concat("'", builtin.name, "' needs 'new'"));
    return machine.heap.object(self);
}

Value Call::makeString(TextView units) {
    spendOnAllocation(static_cast<double>(objectBytes + units.size() * sizeof(char16_t)));
    return units.size() <= 1 ? internedString(machine.heap, units) : machine.heap.makeString(Text(units));
}

Value Call::makeArray(std::span<const Value> items) {
    spendOnAllocation(static_cast<double>(objectBytes + items.size_bytes()));
    return machine.heap.makeArray(items);
}

Value Machine::makeClosure(const Function& function, std::uint32_t program, std::uint32_t scope) {
    const Value closure = heap.makeObject(Value::Tag::Closure);
    Object& object = heap.object(closure);
    object.function = &function;
    object.program = program;
    object.scope = scope;
    for (const Capture& capture : function.captures) {
        const Value box =
            capture.fromLocal ? frame->base[capture.index] : heap.object(frame->base[-1]).items[capture.index];
        requireSound(box.is(Value::Tag::Box));
        heap.append(object, box);
    }
    return closure;
}

void Machine::throwTooDeep() const {
    throw LimitReached{frame == lastFrame
                           ? concat("functions call one another more than ", limits.callDepth, " levels deep")
                           : "the stack is full: calls hold too many values"};
}

void Machine::push(std::span<const Value> values) {
    if (std::ssize(values) > stackEnd - sp) throwTooDeep();
    for (const Value value : values)
        *sp++ = value;
}

/// The arguments lie from `base` to the top of the stack.
void Machine::enter(const Function& function, std::uint32_t program, std::uint32_t scope, Value* result, Value* base) {
    if (!hasRoomFor(function, frame, base)) throwTooDeep();
    const Value* const end = std::exchange(sp, base);
    const int rest = function.parameterCount - 1;
    const Value others = function.hasRest ? heap.makeArray({std::min<const Value*>(base + rest, end), end}) : Value();
    const Value all = function.argumentsSlot >= 0 ? heap.makeArray({base, end}) : Value();
    sp = clearSlots(function, base, static_cast<int>(end - base));
    fuel -= function.slotCount / 16;
    if (function.hasRest) base[rest] = others;
    if (function.argumentsSlot >= 0) base[function.argumentsSlot] = all;
    *++frame = {function.code, base, result, &function, programs[program].names.data(), scope, program};
}

/// A fiber always starts in bytecode, so the prelude makes the call if the function has none.
void Machine::startCall(Value function, std::span<const Value> arguments) {
    Value* const result = sp;
    const bool direct = function.is(Value::Tag::Closure);
    if (!direct) push(std::array{Value()});
    push({&function, 1});
    push(arguments);
    if (!direct) return enter(preludeFunction("invoke"), 0, 0, result, result + 1);
    const Object& closure = heap.object(function);
    enter(*closure.function, closure.program, closure.scope, result, result + 1);
}

void Machine::layOutCall(Value* result, Value function, Value self, std::span<const Value> arguments) {
    if (std::ssize(arguments) + 2 > stackEnd - result) throwTooDeep();
    // The arguments may lie on the stack already, or be an array with holes.
    if (!arguments.empty()) std::memmove(result + 2, arguments.data(), arguments.size_bytes());
    result[0] = self;
    result[1] = function;
    sp = result + 2 + arguments.size();
    std::replace(result + 2, sp, Value::empty(), Value());
}

void Machine::callMethod(Value* result, Value function, Value self, std::span<const Value> arguments) {
    layOutCall(result, function, self, arguments);
    invoke({}, result, result + 2);
}

void Machine::callPrelude(Value* result, const Function& function, std::span<const Value> arguments) {
    layOutCall(result, {}, {}, arguments);
    enter(function, 0, 0, result, result + 2);
}

void Machine::invoke(const Instruction& instruction, Value* result, Value* base) {
    Value callee = base[-1];
    bool constructs = instruction.extra == Instruction::constructs;
    for (; callee.is(Value::Tag::Builtin); callee = base[-1]) {
        const Builtin& builtin = builtinOf(callee);
        if (builtin.isNamespace()) break;
        Call call(*this, builtin, result, base, constructs);
        const Value value = runNative(call);
        if (value == Call::runScript) return enter(preludeFunction(callee), 0, 0, result, base);
        if (value != Call::forwarded) {
            *result = value;
            sp = result + 1;
            return;
        }
        base = result + 2;
        constructs = false;
    }
    if (callee.is(Value::Tag::Closure)) {
        const Object& closure = heap.object(callee);
        if (closure.function->isClass && !constructs) throwTypeError(display(heap, callee) + " needs 'new'");
        return enter(*closure.function, closure.program, closure.scope, result, base);
    }
    if (!callee.is(Value::Tag::HostFunction)) {
        const std::string name = frame->program == 0 ? "" : frame->function->program->calleeName(instruction);
        throwTypeError((name.empty() ? display(heap, callee) : name) + " is not a function");
    }
    const Value value = active->host->call(*active->vm, static_cast<int>(callee.index()), {base, sp});
    if (active->request == Activation::Request::Forward) [[unlikely]] {
        active->request = Activation::Request::None;
        base[-1] = value;
        return invoke({}, result, base);
    }
    *result = value;
    sp = result + 1;
}

} // namespace gridwright::script
