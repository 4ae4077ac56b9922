#include <gridwright/script/runtime/operators.h>

#include <gridwright/script/library/library.h>
#include <gridwright/script/runtime/members.h>

namespace gridwright::script {
namespace {

Value concatenate(Machine& machine, Value a, Value b) {
    Converter convert = machine.convert();
    if (a.isString() && machine.heap.extensible(a)) {
        const Text more = convert.toText(b);
        convert.checkRoom(static_cast<double>((machine.heap.text(a).size() + more.size()) * sizeof(char16_t)));
        return machine.heap.extend(a, more);
    }
    Text text = convert.toText(a);
    convert.appendValue(text, b);
    return machine.heap.makeString(std::move(text));
}

bool isInstance(const Heap& heap, Value value, Value type) {
    if (typeName(type) != "function") throwTypeError("the right side of 'instanceof' is not a function");
    if (!type.is(Value::Tag::Builtin)) return value.isObject() && heap.object(value).items == std::vector{type};
    const std::string_view name = builtinOf(type).name;
    if (name == "Object") return !value.isPrimitive();
    if (name == "Array") return value.isArray();
    const int errorType = value.isObject() ? heap.object(value).errorType : 0;
    return errorType != 0 && (name == "Error" || errorType == static_cast<int>(type.index()) + 1);
}

} // namespace

Value applyBinary(Machine& machine, Op op, Value a, Value b) {
    Converter convert = machine.convert();
    switch (op) {
    case Op::Equal:
    case Op::NotEqual: return Value::boolean(convert.strictlyEqual(a, b) == (op == Op::Equal));
    case Op::LooseEqual:
    case Op::LooseNotEqual: return Value::boolean(convert.looselyEqual(a, b) == (op == Op::LooseEqual));
    case Op::In:
        if (b.isPrimitive()) throwTypeError("'in' cannot search " + display(machine.heap, b));
        return Value::boolean(hasMember(machine, b, a));
    case Op::InstanceOf: return Value::boolean(isInstance(machine.heap, a, b));
    default: break;
    }
    if (op >= Op::Less) {
        const std::partial_ordering order = convert.compare(a, b);
        return Value::boolean(order != std::partial_ordering::unordered && holds(op,
                                                                                 std::is_lt(order)   ? -1
                                                                                 : std::is_gt(order) ? 1
                                                                                                     : 0,
                                                                                 0));
    }
    if (op == Op::Add && (Converter::textual(a) || Converter::textual(b))) return concatenate(machine, a, b);
    const double left = convert.toNumber(a);
    return Value::number(calculate(op, left, convert.toNumber(b)));
}

} // namespace gridwright::script
