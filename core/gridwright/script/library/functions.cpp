// The methods of functions, and the functions that only the compiler and the prelude call.
#include <gridwright/script/library/groups.h>

#include <gridwright/base/text.h>
#include <gridwright/script/runtime/operators.h>

namespace gridwright::script {
namespace {

Value callWithThis(Call& call) {
    return call.forward(call.self, call[0], call.arguments.subspan(call.arguments.empty() ? 0 : 1));
}

Value applyWithThis(Call& call) {
    if (call[1].isNullish()) return call.forward(call.self, call[0], {});
    if (!call[1].isArray()) throwTypeError("'apply' needs an array of arguments, not " + display(call.heap(), call[1]));
    return call.forward(call.self, call[0], call.heap().object(call[1]).items);
}

/// `super.name`, given the parent's prototype, the key and `this`.
Value getSuper(Call& call) {
    const auto [value, isGetter] = readMember(call.machine, call[0], call[1]);
    return isGetter ? call.forward(value, call[2], {}) : value;
}

/// The setter that an object has or inherits for a key, or undefined.
Value findSetter(Call& call) {
    const Property* const property = call.lookUp(call[0], keyOf(call.machine, call[1])).property;
    return property && property->isAccessor() ? call.heap().object(property->value).items[1] : Value();
}

Value defineWritable(Call& call) {
    defineMember(call.machine, call[0], call[1], call[2]);
    return {};
}

/// For `{}` as a pattern, which reads no property that would fail in its place.
Value requireObject(Call& call) {
    if (call[0].isNullish()) throwTypeError("cannot take " + display(call.heap(), call[0]) + " apart");
    return {};
}

/// The most arguments that a function can see.
Value argumentsSeen(Call& call) {
    const Function* const function = call[0].is(Value::Tag::Closure) ? call.heap().object(call[0]).function : nullptr;
    return Value::number(function && !function->hasRest && function->argumentsSlot < 0 ? function->parameterCount
                                                                                       : infinity);
}

Value callOperator(Call& call) {
    const double op = call.number(0);
    requireSound(op >= static_cast<int>(Op::Add) && op <= static_cast<int>(Op::ToNumber));
    return applyOperator(call.machine, static_cast<Op>(op), call[1], call[2]);
}

} // namespace

Value withCallback(Call& call) {
    if (!call[0].isFunction())
        throwTypeError(concat("'", call.builtin.name, "' needs a function, not ", display(call.heap(), call[0])));
    return Call::runScript;
}

Value textOfSelf(Call& call) {
    return call.self.isString() ? call.self : call.makeString(call.toText(call.self));
}

Group functionMethods() {
    return {"the function property ",
            {{"call", callWithThis}, {"apply", applyWithThis}, {"bind", nullptr, "bind"}, {"toString", textOfSelf}},
            "length constructor"};
}

Group internalFunctions() {
    return {"",
            {{"Iterator"},
             {"getSuper", getSuper},
             {"setSuper", nullptr, "setSuper"},
             {"findSetter", findSetter},
             {"define", defineWritable},
             {"requireObject", requireObject},
             {"argumentsSeen", argumentsSeen},
             {"applyOperator", callOperator},
             {"toPrimitive", nullptr, "toPrimitive"},
             {"isIterable", [](Call& call) { return Value::boolean(isIterable(call.heap(), call[0])); }},
             {"isDate", [](Call& call) { return Value::boolean(call.heap().is(ObjectKind::Date, call[0])); }},
             {"entriesOf", [](Call& call) { return makeIterator(call.machine, call[0], Yield::Entries); }},
             {"itemsToSort", itemsToSort},
             {"storeSorted", storeSorted},
             {"fuel", [](Call& call) { return Value::number(static_cast<double>(call.machine.fuel)); }},
             {"discountMerging", discountMerging}}};
}

} // namespace gridwright::script
