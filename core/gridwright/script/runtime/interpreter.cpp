// The instructions that allocate, convert, call out or fail. dispatch.cpp runs the rest, and the common cases.
#include <gridwright/script/runtime/machine.h>

#include <gridwright/script/bytecode/builtins.h>
#include <gridwright/script/runtime/iterators.h>
#include <gridwright/script/runtime/members.h>
#include <gridwright/script/runtime/operators.h>
#include <gridwright/script/runtime/prototypes.h>

namespace gridwright::script {

/// Making an object, and collecting it or finding room for it, takes about as long as this many instructions.
constexpr int constructionCost = 16;

std::optional<Outcome> Machine::stepSlowly() {
    const Instruction& instruction = *frame->pc++;
    const Op op = instruction.op;
    // A jump comes here only when the fiber has no instructions left.
    if (--fuel < 0) convert().spend(0);

    requireSound(op != Op::GetBoxed && op != Op::SetBoxed && op != Op::LeaveFinally); // Only a damaged one fails.
    if (op == Op::Call || op == Op::CallMethod) {
        Value* const base = sp - instruction.argument;
        invoke(instruction, base - (op == Op::Call ? 1 : 2), base);
    } else if (op == Op::Apply) {
        Value* const base = --sp;
        requireSound(base->isArray());
        convert().spend(heap.object(*base).items.size());
        push(heap.object(*base).items);
        invoke(instruction, base - 2, base);
    } else if (op <= Op::DefineConst) {
        stepVariable(instruction);
    } else if (op <= Op::Delete) {
        stepMember(instruction);
    } else if (op <= Op::MakeFunction) {
        stepConstruction(instruction);
    } else if (op == Op::Throw) {
        return unwind(sp[-1], currentSite());
    } else if (op == Op::Rethrow) {
        return unwind(sp[-2], sp[-1]);
    } else if (op <= Op::NextKey) {
        stepIteration(instruction);
    } else if (op == Op::TypeOf) {
        sp[-1] = Heap::stringOf(heap.intern(toUtf16(typeName(sp[-1]))));
    } else {
        stepOperator(instruction);
    }

    switch (std::exchange(active->request, Activation::Request::None)) {
    case Activation::Request::Suspend: return park(Outcome::State::Suspended);
    case Activation::Request::Raise: return unwind(makeError(*this, "Error", active->raised), currentSite());
    case Activation::Request::Stop: return Outcome{Outcome::State::Stopped, {}, active->fiber};
    default: return std::nullopt;
    }
}

void Machine::stepVariable(const Instruction& instruction) {
    const Op op = instruction.op;
    if (op == Op::Box) {
        frame->base[instruction.argument] = heap.makeBox(frame->base[instruction.argument]);
        return;
    }
    const Key key = frame->names[instruction.argument].key;
    const auto error = [&](std::string_view type, const char* problem) {
        return Thrown{type, toUtf8(heap.text(key)) + problem};
    };
    Globals& scope = heap.scope(frame->scope);
    if (op == Op::DeclareVar) {
        if (!scope.find(key)) heap.define(scope, key, {});
        return;
    }
    if (op == Op::DefineGlobal || op == Op::DefineConst) {
        if (const Property* old = scope.find(key); old && old->access == Access::ReadOnly)
            throw error("TypeError", " is read-only");
        heap.define(scope, key, *--sp).access = op == Op::DefineConst ? Access::Constant : Access::Writable;
        return;
    }
    if (op == Op::CheckDeclared && heap.text(key) == u"this") throw error("ReferenceError", " needs super() first");
    if (op == Op::RefuseAssignment) throw error("TypeError", " is a constant");
    const Property* global = op == Op::CheckDeclared ? nullptr : findGlobal(frame->scope, key);
    if (op == Op::CheckDeclared || (global && global->value == Value::empty()))
        throw error("ReferenceError", " is used before its declaration");
    if (global) throw error("TypeError", global->access == Access::Constant ? " is a constant" : " is read-only");
    if (op != Op::FindGlobal) throw error("ReferenceError", " is not defined");
    *sp++ = Value();
}

void Machine::stepMember(const Instruction& instruction) {
    const Op op = instruction.op;
    const bool writes = op == Op::SetProperty || op == Op::SetElement;
    const Value value = writes ? *--sp : Value();
    const bool named = infoOf(op).operand == Operand::Name;
    const Value key = named ? Heap::stringOf(frame->names[instruction.argument].key) : *--sp;
    const Value target = op == Op::GetMethod ? sp[-1] : *--sp;
    if (op == Op::Delete) {
        deleteMember(*this, target, key);
        *sp++ = Value::boolean(true);
    } else if (!writes) {
        const auto [found, isGetter] = readMember(*this, target, key);
        if (isGetter) return callMethod(sp, found, target);
        *sp++ = found;
    } else if (const Value setter = target == Value::empty() ? Value() : writeMember(*this, target, key, value);
               setter.isFunction()) {
        // As in callSetter, the instruction runs again on no target, to drop the setter's result.
        *sp++ = Value::empty();
        if (!named) *sp++ = key;
        --frame->pc;
        callMethod(sp, setter, target, {&value, 1});
    }
}

void Machine::stepConstruction(const Instruction& instruction) {
    convert().spendOnAllocation(objectBytes);
    if (const Op op = instruction.op;
        op == Op::MakeArray || op == Op::MakeObject || op == Op::MakeInstance || op == Op::MakeFunction)
        fuel -= constructionCost;
    if (instruction.op == Op::Append || instruction.op == Op::AppendAll) requireSound(sp[-2].isArray());
    if (instruction.op == Op::MakeClass) requireSound(sp[-2].is(Value::Tag::Closure));
    switch (instruction.op) {
    case Op::MakeArray:
        sp -= instruction.argument;
        *sp = heap.makeArray({sp, sp + instruction.argument});
        break;
    case Op::MakeObject: *sp = heap.makeObject(); break;
    case Op::MakeInstance: {
        const Value constructor = sp[-1];
        if (!isConstructor(heap, constructor))
            throwTypeError("'new' is not supported on " + display(heap, constructor));
        const Value prototype = prototypeFor(*this, constructor);
        // The call takes one as `this`, and the other stays.
        sp[-1] = sp[0] = heap.makeInstance(prototype);
        sp[1] = constructor;
        break;
    }
    case Op::MakeClass: sp[-1] = makeClass(*this, sp[-2], sp[-1]); break;
    case Op::AddMethod:
    case Op::AddGetter:
    case Op::AddSetter:
        defineMethod(*this, sp[-3], sp[-2], sp[-1], instruction.op, instruction.extra == Instruction::inClass);
        break;
    case Op::MakeFunction: {
        const Function& function = frame->function->program->functions[instruction.argument];
        fuel -= std::ssize(function.captures);
        *sp = makeClosure(function, frame->program, frame->scope);
        break;
    }
    case Op::Append: heap.append(heap.object(sp[-2]), sp[-1]); break;
    case Op::AppendAll: appendItems(*this, sp[-2], sp[-1]); break;
    case Op::AddProperty:
        if (const Key key = frame->names[instruction.argument].key; sp[-2].isObject() && !heap.object(sp[-2]).frozen)
            heap.define(heap.object(sp[-2]), key, sp[-1]).access = Access::Writable;
        else
            defineMember(*this, sp[-2], Heap::stringOf(key), sp[-1]); // A field may be added to any `this`.
        break;
    case Op::AddElement: defineMember(*this, sp[-3], sp[-2], sp[-1]); break;
    default:
        if (hasAccessors(*this, sp[-1])) return callPrelude(sp - 2, preludeFunction("spread"), {sp - 2, sp});
        for (const Value key : ownKeys(*this, sp[-1]))
            defineMember(*this, sp[-2], key, getMember(*this, sp[-1], key));
    }
    sp += infoOf(instruction.op).effect;
}

void Machine::stepIteration(const Instruction& instruction) {
    if (instruction.op == Op::ToKeys) {
        sp[-1] = heap.makeArray(enumerableKeys(*this, sp[-1]));
        return;
    }
    if (instruction.op == Op::ToItems) {
        sp[-1] = instruction.extra == Instruction::forLoop ? toLoopSource(*this, sp[-1])
                                                           : toItems(*this, sp[-1], instruction.argument);
        return;
    }
    Value* const state = frame->base + instruction.extra;
    Value found = Value::empty();
    if (instruction.op == Op::NextItem) {
        requireSound(heap.is(ObjectKind::Iterator, state[0]));
        found = nextItem(*this, state[0], instruction.constant.isBoolean() ? state + 1 : nullptr);
    } else {
        requireSound(state[0].isArray() && state[1].asNumber() >= 0 && state[1].asNumber() < 0x1p32);
        const std::span<const Value> keys = heap.object(state[0]).items;
        auto next = static_cast<std::size_t>(state[1].asNumber());
        while (next < keys.size() && !hasMember(*this, state[2], keys[next])) // The loop has deleted it.
            ++next;
        if (next < keys.size()) found = keys[next];
        state[1] = Value::number(static_cast<double>(next + 1));
    }
    if (found == Value::empty()) return;
    *sp++ = found;
    frame->pc = &instruction + instruction.argument;
}

void Machine::stepOperator(const Instruction& instruction) {
    const Op op = instruction.op;
    Value* const result = sp - (op <= Op::InstanceOf ? 2 : 1);
    const Value a = *result;
    const Value b = op <= Op::InstanceOf ? sp[-1] : Value();
    if ((!a.isPrimitive() || !b.isPrimitive()) && convertsInScript(*this, op, a, b)) {
        static const Function& operate = preludeFunction("operate");
        const Value textFirst = Value::boolean(instruction.extra == Instruction::inTemplate);
        const Value datesAreText = Value::boolean(op == Op::Add || op == Op::LooseEqual || op == Op::LooseNotEqual);
        return callPrelude(result, operate,
                           std::array{Value::number(static_cast<int>(op)), a, b, textFirst, datesAreText});
    }
    *result = applyOperator(*this, op, a, b);
    sp = result + 1;
}

} // namespace gridwright::script
