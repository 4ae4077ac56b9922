// The instructions that allocate, convert, call out or fail. dispatch.cpp runs the rest, and the common cases.
#include <gridwright/script/runtime/machine.h>

#include <gridwright/script/runtime/members.h>
#include <gridwright/script/runtime/operators.h>

namespace gridwright::script {

/// Making an object, and collecting it or finding room for it, takes about as long as this many instructions.
constexpr int constructionCost = 16;

std::optional<Outcome> Machine::stepSlowly() {
    const Instruction& instruction = *frame->pc++;
    const Op op = instruction.op;
    // A jump comes here only when the fiber has no instructions left.
    if (--fuel < 0) convert().spend(0);

    if (op == Op::Call || op == Op::CallMethod) {
        Value* const base = sp - instruction.argument;
        invoke(instruction, base - (op == Op::Call ? 1 : 2), base);
    } else if (op == Op::Apply) {
        Value* const base = --sp;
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
    } else if (op <= Op::InstanceOf) {
        sp[-2] = applyBinary(*this, op, sp[-2], sp[-1]);
        --sp;
    } else if (op == Op::TypeOf) {
        sp[-1] = Heap::stringOf(heap.intern(toUtf16(typeName(sp[-1]))));
    } else {
        sp[-1] = Value::number(calculate(op, convert().toNumber(sp[-1])));
    }

    switch (std::exchange(active->request, Activation::Request::None)) {
    case Activation::Request::Suspend: return park(Outcome::State::Suspended);
    case Activation::Request::Raise: return unwind(makeError("Error", active->raised), currentSite());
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
        if (const Property* old = scope.find(key); old && old->access == Access::Locked)
            throw error("TypeError", " is read-only");
        heap.define(scope, key, *--sp).access = op == Op::DefineConst ? Access::Constant : Access::Open;
        return;
    }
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
    if (writes) return setMember(*this, target, key, value);
    if (op == Op::Delete) deleteMember(*this, target, key);
    const Value result = op == Op::Delete ? Value::boolean(true) : getMember(*this, target, key);
    *sp++ = result;
}

void Machine::stepConstruction(const Instruction& instruction) {
    convert().afford(sizeof(Object));
    if (const Op op = instruction.op;
        op == Op::MakeArray || op == Op::MakeObject || op == Op::MakeInstance || op == Op::MakeFunction)
        fuel -= constructionCost;
    switch (instruction.op) {
    case Op::MakeArray:
        sp -= instruction.argument;
        *sp = heap.makeArray({sp, sp + instruction.argument});
        break;
    case Op::MakeObject: *sp = heap.makeObject(); break;
    case Op::MakeInstance: {
        const Value maker = sp[-1];
        if (!maker.is(Value::Tag::Closure) || !heap.object(maker).function->constructible)
            throwTypeError("'new' is not supported on " + display(heap, maker));
        // The call takes one as `this`, and the other stays.
        sp[-1] = sp[0] = heap.makeObject();
        sp[1] = maker;
        heap.append(heap.object(sp[0]), maker);
        break;
    }
    case Op::ChooseInstance:
        if (!sp[-1].isPrimitive()) sp[-2] = sp[-1];
        break;
    case Op::MakeFunction: {
        const Function& function = frame->function->program->functions[instruction.argument];
        fuel -= std::ssize(function.captures);
        *sp = makeClosure(function, frame->program, frame->scope);
        break;
    }
    case Op::Append: heap.append(heap.object(sp[-2]), sp[-1]); break;
    case Op::AppendAll: appendItems(*this, sp[-2], sp[-1]); break;
    case Op::AddProperty: heap.define(heap.object(sp[-2]), frame->names[instruction.argument].key, sp[-1]); break;
    case Op::AddElement: setMember(*this, sp[-3], sp[-2], sp[-1]); break;
    default: copyMembers(*this, sp[-2], sp[-1]);
    }
    sp += infoOf(instruction.op).effect;
}

void Machine::stepIteration(const Instruction& instruction) {
    if (instruction.op != Op::NextKey) {
        sp[-1] = instruction.op == Op::ToItems ? toItems(*this, sp[-1]) : heap.makeArray(ownKeys(*this, sp[-1]));
        return;
    }
    Value* const state = frame->base + instruction.extra;
    const std::vector<Value>& keys = heap.object(state[0]).items;
    for (auto next = static_cast<std::size_t>(state[1].asNumber()); next < keys.size(); ++next) {
        if (!hasOwnMember(*this, state[2], keys[next])) continue; // The loop has deleted it.
        state[1] = Value::number(static_cast<double>(next + 1));
        *sp++ = keys[next];
        frame->pc = &instruction + instruction.argument;
        return;
    }
}

} // namespace gridwright::script
