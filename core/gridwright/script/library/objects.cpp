// The global functions, those of Object and JSON, and the methods that every value has.
#include <gridwright/script/library/groups.h>

#include <gridwright/base/text.h>
#include <gridwright/script/runtime/converter.h>
#include <gridwright/script/runtime/prototypes.h>

namespace gridwright::script {
namespace {

Value constructError(Call& call) {
    Machine& machine = call.machine;
    call.spendOnAllocation(objectBytes);
    const Value error = call.constructs && call.self.isObject() ? call.self : makeError(machine, call.builtin.name, {});
    if (!call[0].isUndefined())
        defineMember(machine, error, Heap::stringOf(messageKey), call.makeString(call.text(0)), Access::Hidden);
    if (call[1].isPrimitive()) return error;
    const Value cause = Heap::stringOf(machine.heap.intern(u"cause"));
    if (hasMember(machine, call[1], cause))
        defineMember(machine, error, cause, getMember(machine, call[1], cause), Access::Hidden);
    return error;
}

Value errorText(Call& call) {
    if (!call.self.isObject()) return textOfSelf(call);
    Text text;
    call.appendObject(text, call.self);
    return call.makeString(text);
}

Value constructString(Call& call) {
    return call[0].isString() ? call[0] : call.makeString(call.arguments.empty() ? Text() : call.text(0));
}

Value constructObject(Call& call) {
    if (call.constructs) return call.self;
    if (!call[0].isPrimitive()) return call[0];
    if (!call[0].isNullish()) throwTypeError("wrapping a number, string or boolean in an object is not supported");
    call.spendOnAllocation(objectBytes);
    return call.machine.heap.makeObject();
}

Value objectArgument(Call& call) {
    if (call[0].isNullish())
        throwTypeError("'Object." + std::string(call.builtin.name) + "' needs an object, not " +
                       display(call.heap(), call[0]));
    return call[0];
}

/// An array of what `describe` makes of each key.
template <typename Describe>
Value listMembers(Call& call, Describe describe) {
    std::vector<Value> list = ownKeys(call.machine, objectArgument(call));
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
    for (const Value entry : Items(machine.heap.object(toItems(machine, call[0])).items)) {
        call.spend(10);
        if (entry.isPrimitive()) throwTypeError("'Object.fromEntries' needs an array of [key, value] pairs");
        const Value key = getMember(machine, entry, numberOf(0));
        setMember(machine, object, key, getMember(machine, entry, numberOf(1)));
    }
    return object;
}

Value assign(Call& call) {
    const Value target = objectArgument(call);
    for (const Value source : call.arguments.subspan(1))
        for (const Value key : ownKeys(call.machine, source))
            setMember(call.machine, target, key, getMember(call.machine, source, key));
    return target;
}

Value freeze(Call& call) {
    if (Heap::holdsObject(call[0])) call.machine.heap.object(call[0]).frozen = true;
    return call[0];
}

/// Takes a descriptor such as `{value: 1, writable: true}` or `{get() {}}`. What it leaves out stays as it was.
void defineFromDescriptor(Call& call, Value target, Value key, Value descriptor) {
    Machine& machine = call.machine;
    Heap& heap = machine.heap;
    if (!descriptor.isObject())
        throwTypeError("a property is described by an object, not " + display(heap, descriptor));
    const auto field = [&](TextView name, Value fallback) {
        const Value fieldKey = Heap::stringOf(heap.intern(name));
        return hasMember(machine, descriptor, fieldKey) ? getMember(machine, descriptor, fieldKey) : fallback;
    };
    const Property* const own = ownProperty(machine, target, key);
    const Property old = own ? *own : Property{.access = Access::HiddenReadOnly};
    const bool enumerable = heap.truthy(field(u"enumerable", Value::boolean(!old.hidden())));
    const Value value = field(u"value", Value::empty());
    const bool keepsPair = old.isAccessor() && value == Value::empty();
    const std::array pair{field(u"get", keepsPair ? heap.object(old.value).items[0] : Value()),
                          field(u"set", keepsPair ? heap.object(old.value).items[1] : Value())};
    for (const Value function : pair)
        if (!function.isFunction() && !function.isUndefined())
            throwTypeError("a getter or a setter must be a function, not " + display(heap, function));
    if (pair[0].isFunction() || pair[1].isFunction())
        return defineMember(machine, target, key, call.makeArray(pair),
                            enumerable ? Access::Accessor : Access::HiddenAccessor);
    const bool isWritable = heap.truthy(field(u"writable", Value::boolean(old.writable())));
    defineMember(machine, target, key,
                 value != Value::empty() ? value
                 : old.isAccessor()      ? Value()
                                         : old.value,
                 isWritable ? (enumerable ? Access::Writable : Access::Hidden)
                            : (enumerable ? Access::ReadOnly : Access::HiddenReadOnly));
}

Value defineAll(Call& call, Value target, Value descriptors) {
    for (const Value key : ownKeys(call.machine, descriptors))
        defineFromDescriptor(call, target, key, getMember(call.machine, descriptors, key));
    return target;
}

Value defineOne(Call& call) {
    defineFromDescriptor(call, objectArgument(call), call[1], call[2]);
    return call[0];
}

Value createObject(Call& call) {
    call.spendOnAllocation(4 * objectBytes);
    const Value object = call.machine.heap.makeObject();
    setPrototype(call.machine, object, call[0]);
    return defineAll(call, object, call[1]);
}

Value setPrototypeOf(Call& call) {
    setPrototype(call.machine, objectArgument(call), call[1]);
    return call[0];
}

/// Such as "[object Array]".
Value typeTag(Call& call) {
    const Value self = call.self;
    std::string type(self.isNull()                ? "null"
                     : self.isArray()             ? "array"
                     : isError(call.heap(), self) ? "error"
                                                  : typeName(self));
    for (const auto& [kind, name] :
         {std::pair(ObjectKind::Map, "map"), {ObjectKind::Set, "set"}, {ObjectKind::Date, "date"}})
        if (call.heap().is(kind, self)) type = name;
    type[0] = static_cast<char>(type[0] - 'a' + 'A');
    return call.makeString(toUtf16(concat("[object ", type, "]")));
}

Value stringifyJson(Call& call) {
    if (call[1].isFunction()) return Call::runScript;
    if (call[1].isArray()) throwTypeError("giving 'JSON.stringify' a list of keys is not supported");
    const Text indent =
        call[2].isString() ? call.text(2).substr(0, 10) : Text(call[2].isNumber() ? call.clamped(2, 10) : 0, ' ');
    const auto json = writeJson(call, call[0], indent);
    return json ? call.makeString(*json) : Value();
}

Value parseJson(Call& call) {
    if (call[1].isFunction()) throwTypeError("giving 'JSON.parse' a reviver is not supported");
    return readJson(call.machine.heap, call, call.text(0));
}

} // namespace

Group globals() {
    return {
        "",
        {{"Math"},
         {"JSON"},
         {"Object", constructObject},
         {"Array", constructArray},
         {"String", constructString, "toText"},
         {"Number", [](Call& call) { return Value::number(call.arguments.empty() ? 0 : call.number(0)); }, "toNumber"},
         {"Boolean", [](Call& call) { return Value::boolean(call.heap().truthy(call[0])); }},
         {"Error", constructError},
         {"RangeError", constructError},
         {"ReferenceError", constructError},
         {"SyntaxError", constructError},
         {"TypeError", constructError},
         {"parseInt", parseInt},
         {"parseFloat", parseFloat},
         {"isNaN", [](Call& call) { return Value::boolean(std::isnan(call.number(0))); }},
         {"isFinite", [](Call& call) { return Value::boolean(std::isfinite(call.number(0))); }}},
        "arguments eval globalThis setTimeout setInterval clearTimeout clearInterval require RegExp "
        "WeakMap WeakSet Promise Proxy Reflect Symbol BigInt Function Intl ArrayBuffer DataView Int8Array "
        "Uint8Array Int16Array Uint16Array Int32Array Uint32Array Float32Array Float64Array encodeURI decodeURI "
        "encodeURIComponent decodeURIComponent structuredClone",
        {{"undefined", Value()}, {"NaN", Value::number(notANumber)}, {"Infinity", Value::number(infinity)}}};
}

Group objectMembers() {
    return {"Object",
            {{"keys", [](Call& call) { return listMembers(call, std::identity()); }},
             {"values", values, "values"},
             {"entries", entries, "entries"},
             {"fromEntries", fromEntries},
             {"assign", assign, "assign"},
             {"create", createObject},
             {"defineProperty", defineOne},
             {"defineProperties", [](Call& call) { return defineAll(call, objectArgument(call), call[1]); }},
             {"getPrototypeOf", [](Call& call) { return prototypeOf(call.machine, objectArgument(call)); }},
             {"setPrototypeOf", setPrototypeOf},
             {"freeze", freeze},
             {"hasOwn",
              [](Call& call) { return Value::boolean(hasOwnMember(call.machine, objectArgument(call), call[1])); }}},
            "getOwnPropertyDescriptor getOwnPropertyDescriptors "
            "getOwnPropertyNames getOwnPropertySymbols groupBy is isExtensible isFrozen "
            "isSealed preventExtensions seal"};
}

Group jsonMembers() {
    return {"JSON", {{"stringify", stringifyJson, "stringify"}, {"parse", parseJson}}};
}

Group commonMethods() {
    return {
        "",
        {{"toString", typeTag},
         {"valueOf", [](Call& call) { return call.self; }},
         {"isPrototypeOf", [](Call& call) { return Value::boolean(inherits(call.machine, call[0], call.self)); }},
         {"hasOwnProperty", [](Call& call) { return Value::boolean(hasOwnMember(call.machine, call.self, call[0])); }}},
        "__proto__ propertyIsEnumerable toLocaleString"};
}

Group errorMethods() {
    return {"", {{"toString", errorText, "errorText"}}};
}

} // namespace gridwright::script
