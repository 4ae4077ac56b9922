// The part of the machine that makes functions and calls them.
#include <gridwright/script/runtime/machine.h>

#include <gridwright/base/text.h>
#include <gridwright/script/library/native.h>

namespace gridwright::script {

Value Machine::makeClosure(const Function& function, std::uint32_t program, std::uint32_t scope) {
    const Value closure = heap.makeObject(Value::Tag::Closure);
    Object& object = heap.object(closure);
    object.function = &function;
    object.program = program;
    object.scope = scope;
    for (const Capture& capture : function.captures)
        heap.append(object,
                    capture.fromLocal ? frame->base[capture.index] : heap.object(frame->base[-1]).items[capture.index]);
    return closure;
}

Value Machine::makeError(std::string_view type, Value message) {
    const Value error = heap.makeObject();
    Object& object = heap.object(error);
    object.errorType = static_cast<std::uint16_t>(findGlobalConstant(type)->index() + 1);
    heap.define(object, heap.intern(u"name"), Heap::stringOf(heap.intern(toUtf16(type)))).access = Access::Hidden;
    heap.define(object, heap.intern(u"message"), message).access = Access::Hidden;
    return error;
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
    sp = clearSlots(function, base, static_cast<int>(end - base));
    fuel -= function.slotCount / 16;
    if (function.hasRest) base[rest] = others;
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

void Machine::invoke(const Instruction& instruction, Value* result, Value* base) {
    const Value callee = base[-1];
    if (callee.is(Value::Tag::Closure)) {
        const Object& closure = heap.object(callee);
        return enter(*closure.function, closure.program, closure.scope, result, base);
    }
    if (callee.is(Value::Tag::HostFunction)) {
        *result = active->host->call(*active->vm, static_cast<int>(callee.index()), {base, sp});
    } else if (const Builtin* builtin = callee.is(Value::Tag::Builtin) ? &builtinOf(callee) : nullptr;
               builtin && !builtin->isNamespace()) {
        Call call(*this, *builtin, result == base - 2 ? *result : Value(), {base, sp});
        if (builtin->scripted) {
            call.checkCallback();
            return enter(preludeFunction(callee), 0, 0, result, base);
        }
        *result = builtin->native(call);
    } else {
        const std::string name = frame->program == 0 ? "" : frame->function->program->calleeName(instruction);
        throwTypeError((name.empty() ? display(heap, callee) : name) + " is not a function");
    }
    sp = result + 1;
}

} // namespace gridwright::script
