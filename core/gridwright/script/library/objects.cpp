// The global functions, Object's, and the methods that every value has.
#include <gridwright/script/library/native.h>

namespace gridwright::script {
namespace {

Value makeErrorOf(Call& call) {
    return call.machine.makeError(call.builtin.name, call.makeString(call[0].isUndefined() ? Text() : call.text(0)));
}

Value makeObjectOf(Call& call) {
    if (!call[0].isPrimitive()) return call[0];
    if (!call[0].isNullish()) throwTypeError("wrapping a number, string or boolean in an object is not supported");
    call.afford(sizeof(Object));
    return call.machine.heap.makeObject();
}

Value subjectOf(Call& call) {
    if (call[0].isNullish())
        throwTypeError("'Object." + std::string(call.builtin.name) + "' needs an object, not " +
                       display(call.heap(), call[0]));
    return call[0];
}

/// An array of what `describe` makes of each key.
template <typename Describe>
Value listMembers(Call& call, Describe describe) {
    std::vector<Value> list = ownKeys(call.machine, subjectOf(call));
    std::ranges::transform(list, list.begin(), describe);
    return call.makeArray(list);
}

Value values(Call& call) {
    return listMembers(call, [&](Value key) { return getMember(call.machine, call[0], key); });
}

Value entries(Call& call) {
    return listMembers(call, [&](Value key) {
        return call.makeArray(std::array{key, getMember(call.machine, call[0], key)});
    });
}

Value fromEntries(Call& call) {
    Machine& machine = call.machine;
    const Value object = machine.heap.makeObject();
    for (const Value entry : std::vector(machine.heap.object(toItems(machine, call[0])).items)) {
        call.spend(10);
        if (entry.isPrimitive()) throwTypeError("'Object.fromEntries' needs an array of [key, value] pairs");
        setMember(machine, object, getMember(machine, entry, numberOf(0)), getMember(machine, entry, numberOf(1)));
    }
    return object;
}

Value assign(Call& call) {
    const Value target = subjectOf(call);
    for (const Value source : call.arguments.subspan(1))
        copyMembers(call.machine, target, source);
    return target;
}

Value freeze(Call& call) {
    if (Heap::holdsObject(call[0])) call.machine.heap.object(call[0]).frozen = true;
    return call[0];
}

} // namespace

Group globals() {
    return {"",
            {{"Math"},
             {"JSON"},
             {"Object", makeObjectOf},
             {"Array", makeArrayOf},
             {"String", [](Call& call) { return call.makeString(call.arguments.empty() ? Text() : call.text(0)); }},
             {"Number", [](Call& call) { return Value::number(call.arguments.empty() ? 0 : call.number(0)); }},
             {"Boolean", [](Call& call) { return Value::boolean(call.heap().truthy(call[0])); }},
             {"Error", makeErrorOf},
             {"RangeError", makeErrorOf},
             {"ReferenceError", makeErrorOf},
             {"SyntaxError", makeErrorOf},
             {"TypeError", makeErrorOf},
             {"parseInt", parseIntOf},
             {"parseFloat", parseFloatOf},
             {"isNaN", [](Call& call) { return Value::boolean(std::isnan(call.number(0))); }},
             {"isFinite", [](Call& call) { return Value::boolean(std::isfinite(call.number(0))); }}},
            "arguments eval globalThis console setTimeout setInterval clearTimeout clearInterval require Date RegExp "
            "Map Set WeakMap WeakSet Promise Proxy Reflect Symbol BigInt Function Intl ArrayBuffer DataView Int8Array "
            "Uint8Array Int16Array Uint16Array Int32Array Uint32Array Float32Array Float64Array encodeURI decodeURI "
            "encodeURIComponent decodeURIComponent structuredClone",
            {{"undefined", Value()}, {"NaN", Value::number(notANumber)}, {"Infinity", Value::number(infinity)}}};
}

Group objectMembers() {
    return {
        "Object",
        {{"keys", [](Call& call) { return listMembers(call, std::identity()); }},
         {"values", values},
         {"entries", entries},
         {"fromEntries", fromEntries},
         {"assign", assign},
         {"freeze", freeze},
         {"hasOwn", [](Call& call) { return Value::boolean(hasOwnMember(call.machine, subjectOf(call), call[1])); }}},
        "create defineProperty defineProperties getOwnPropertyDescriptor getOwnPropertyDescriptors "
        "getOwnPropertyNames getOwnPropertySymbols getPrototypeOf setPrototypeOf groupBy is isExtensible isFrozen "
        "isSealed preventExtensions seal"};
}

Group commonMethods() {
    return {
        "",
        {{"toString", [](Call& call) { return call.makeString(call.toText(call.self)); }},
         {"valueOf", [](Call& call) { return call.self; }},
         {"hasOwnProperty", [](Call& call) { return Value::boolean(hasOwnMember(call.machine, call.self, call[0])); }}},
        "constructor __proto__ isPrototypeOf propertyIsEnumerable toLocaleString"};
}

} // namespace gridwright::script
