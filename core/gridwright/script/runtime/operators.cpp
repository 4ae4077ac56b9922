#include <gridwright/script/runtime/operators.h>

#include <gridwright/script/runtime/members.h>
#include <gridwright/script/runtime/prototypes.h>

namespace gridwright::script {

Value concatenate(Machine& machine, Value a, Value b) {
    Heap& heap = machine.heap;
    if (a.isString() && b.isString() && (heap.text(a).empty() || heap.text(b).empty()))
        return heap.text(a).empty() ? b : a;
    Converter convert = machine.convert();
    if (a.isString() && heap.extensible(a)) {
        const Text more = convert.toText(b);
        convert.checkRoom(static_cast<double>((heap.text(a).size() + more.size()) * sizeof(char16_t)));
        return heap.extend(a, more);
    }
    Text text = convert.toText(a);
    convert.appendValue(text, b);
    return heap.makeString(std::move(text));
}

bool convertsInScript(Machine& machine, Op op, Value a, Value b) {
    if (op == Op::Equal || op == Op::NotEqual || op == Op::In || op == Op::InstanceOf) return false;
    if ((op == Op::LooseEqual || op == Op::LooseNotEqual) &&
        (a.isPrimitive() == b.isPrimitive() || a.isNullish() || b.isNullish()))
        return false;
    Converter convert = machine.convert();
    const auto mayBeScripted = [&](Value value) {
        return value.isArray() ||
               (op >= Op::LooseEqual && op <= Op::LooseNotEqual && machine.heap.is(ObjectKind::Date, value)) ||
               convert.overrides(value, toStringKey) || convert.overrides(value, valueOfKey);
    };
    return mayBeScripted(a) || mayBeScripted(b);
}

Value applyOperator(Machine& machine, Op op, Value a, Value b) {
    Converter convert = machine.convert();
    switch (op) {
    case Op::Equal:
    case Op::NotEqual: return Value::boolean(convert.strictlyEqual(a, b) == (op == Op::Equal));
    case Op::LooseEqual:
    case Op::LooseNotEqual: return Value::boolean(convert.looselyEqual(a, b) == (op == Op::LooseEqual));
    case Op::In:
        if (b.isPrimitive()) throwTypeError("'in' cannot search " + display(machine.heap, b));
        return Value::boolean(hasMember(machine, b, a));
    case Op::InstanceOf: return Value::boolean(isInstance(machine, a, b));
    default: break;
    }
    if (op >= Op::Increment) return Value::number(calculate(op, convert.toNumber(a)));
    if (op >= Op::Less) {
        for (Value* operand : {&a, &b})
            if (machine.heap.is(ObjectKind::Date, *operand)) *operand = machine.heap.object(*operand).items[0];
        const std::partial_ordering order = convert.compare(a, b);
        const int sign = std::is_gt(order) - std::is_lt(order);
        return Value::boolean(order != std::partial_ordering::unordered && compareNumbers(op, sign, 0));
    }
    if (op == Op::Add && (Converter::convertsToText(a) || Converter::convertsToText(b)))
        return concatenate(machine, a, b);
    const double left = convert.toNumber(a);
    return Value::number(calculate(op, left, convert.toNumber(b)));
}

} // namespace gridwright::script
