#include <gridwright/script/runtime/members.h>

#include <gridwright/base/text.h>
#include <gridwright/script/bytecode/builtins.h>
#include <gridwright/script/runtime/prototypes.h>
#include <gridwright/script/text/numbers.h>

namespace gridwright::script {
namespace {

/// A key as its target understands it: a position in an array or a string, or else a name.
struct Selector {
    std::optional<std::uint32_t> index;
    Key key = noKey;
};

Selector select(Machine& machine, Value target, Value key, std::string_view verb) {
    Heap& heap = machine.heap;
    if (target.isNullish())
        throwTypeError(concat("cannot ", verb, " property ", display(heap, key), " of ", display(heap, target)));
    const bool indexed = target.isArray() || target.isString();
    if (const double number = key.asNumber();
        indexed && number >= 0 && number < 0xffffffff && number == std::trunc(number))
        return {static_cast<std::uint32_t>(number)};
    const Key name = keyOf(machine, key);
    return {indexed ? textToIndex(heap.text(name)) : std::nullopt, name};
}

bool isLength(const Heap& heap, Value target, const Selector& selector) {
    return (target.isArray() || target.isString()) && heap.text(selector.key) == u"length";
}

std::size_t lengthOf(const Heap& heap, Value target) {
    return target.isString() ? heap.text(target).size() : target.isArray() ? heap.object(target).items.size() : 0;
}

/// Empty if there is none.
Value getOwn(Heap& heap, Value target, const Selector& selector) {
    if (const auto index = selector.index) {
        if (*index >= lengthOf(heap, target)) return Value::empty();
        return target.isArray() ? heap.object(target).items[*index]
                                : internedString(heap, heap.text(target).substr(*index, 1));
    }
    if (isLength(heap, target, selector)) return Value::number(static_cast<double>(lengthOf(heap, target)));
    const Property* own = Heap::holdsObject(target) ? heap.object(target).properties.find(selector.key) : nullptr;
    return own ? own->value : Value::empty();
}

/// What a function has without its being stored, or else Empty.
Value functionMember(Machine& machine, Value function, Key key) {
    Heap& heap = machine.heap;
    if (key == prototypeKey && (isConstructor(heap, function) || !methodsOf(function).empty()))
        return prototypeProperty(machine, function);
    if (key != nameKey || typeName(function) != "function") return Value::empty();
    const std::string name = functionName(heap, function);
    machine.convert().spendText(name.size());
    return heap.makeString(toUtf16(name == anonymous ? "" : name));
}

std::string quotedName(const Heap& heap, Key key) {
    return concat("'", toUtf8(spellingOf(heap.text(key)).substr(0, 100)), "'");
}

void refuseIfPrivate(const Heap& heap, Value target, Key key) {
    if (isPrivateName(heap.text(key)))
        throwTypeError(concat(display(heap, target), " has no private member ", quotedName(heap, key)));
}

Object& requireWritable(Heap& heap, Value target) {
    if (!Heap::holdsObject(target)) throwTypeError("cannot change the properties of " + display(heap, target));
    return writable(heap, target);
}

} // namespace

Object& writable(Heap& heap, Value target) {
    Object& object = heap.object(target);
    if (object.frozen)
        throwTypeError(target.isArray() ? "cannot change a frozen array" : "cannot change a frozen object");
    return object;
}

Key keyOf(Machine& machine, Value key) {
    if (!key.isString()) return machine.heap.intern(machine.convert().toText(key));
    // The charge is the same whether or not the key is known, since that depends on the collector.
    machine.convert().spendText(machine.heap.text(key).size());
    return machine.heap.intern(key);
}

MemberRead readMember(Machine& machine, Value target, Value key) {
    Heap& heap = machine.heap;
    const Selector selector = select(machine, target, key, "read");
    if (selector.index || isLength(heap, target, selector)) return {orUndefined(getOwn(heap, target, selector))};
    const auto [property, holder] = machine.convert().lookUp(target, selector.key);
    if (property && !property->isAccessor()) return {property->value};
    if (property) {
        const Value getter = heap.object(property->value).items[0];
        return {getter, getter.isFunction()};
    }
    refuseIfPrivate(heap, target, selector.key);
    if (target.isFunction())
        if (const Value own = functionMember(machine, target, selector.key); own != Value::empty()) return {own};
    if (holder.isNull()) return {};
    const Member member = findMember(holder, heap.text(selector.key));
    if (!member.refusal.empty()) throwTypeError(member.refusal);
    return {member.value};
}

Value writeMember(Machine& machine, Value target, Value key, Value value) {
    Heap& heap = machine.heap;
    const Selector selector = select(machine, target, key, "set");
    if (selector.index) {
        Object& array = requireWritable(heap, target);
        if (*selector.index >= array.items.size()) setLength(machine, target, *selector.index + 1.0);
        array.items[*selector.index] = value;
        return {};
    }
    if (isLength(heap, target, selector)) {
        requireWritable(heap, target);
        setLength(machine, target, machine.convert().toNumber(value));
        return {};
    }
    const auto [property, holder] = machine.convert().lookUp(target, selector.key);
    if (property && property->isAccessor()) {
        const Value setter = heap.object(property->value).items[1];
        if (!setter.isFunction()) throwTypeError(quotedName(heap, selector.key) + " has a getter and no setter");
        return setter;
    }
    if (property && !property->writable()) throwTypeError(quotedName(heap, selector.key) + " is read-only");
    if (property && holder == target) {
        // Freezing leaves private members free to change.
        if (!isPrivateName(heap.text(selector.key))) writable(heap, target);
        property->value = value;
        return {};
    }
    refuseIfPrivate(heap, target, selector.key);
    if (heap.text(selector.key) == u"__proto__") throwTypeError("'__proto__' is not supported");
    Object& object = requireWritable(heap, target);
    machine.convert().checkRoom(sizeof(Property));
    heap.define(object, selector.key, value).access =
        target.isFunction() && selector.key == prototypeKey ? Access::Hidden : Access::Writable;
    return {};
}

Value getMember(Machine& machine, Value target, Value key) {
    const auto [value, isGetter] = readMember(machine, target, key);
    if (isGetter) throwNeedsScript("the getter of " + display(machine.heap, key));
    return value;
}

void setMember(Machine& machine, Value target, Value key, Value value) {
    if (writeMember(machine, target, key, value).isFunction())
        throwNeedsScript("the setter of " + display(machine.heap, key));
}

void defineMember(Machine& machine, Value target, Value key, Value value, Access access) {
    Heap& heap = machine.heap;
    const Selector selector = select(machine, target, key, "set");
    if (selector.index || isLength(heap, target, selector))
        throwTypeError("defining an element or a length is not supported");
    machine.convert().checkRoom(sizeof(Property));
    heap.define(requireWritable(heap, target), selector.key, value).access = access;
}

void setLength(Machine& machine, Value array, double length) {
    if (length < 0 || length > 0xffffffff || length != std::trunc(length))
        throwRangeError(formatNumber(length) + " is not a valid length for an array");
    Object& object = writable(machine.heap, array);
    machine.convert().spendOnAllocation(std::max(0.0, length - static_cast<double>(object.items.size())) *
                                        sizeof(Value));
    machine.heap.resize(object, static_cast<std::size_t>(length));
}

void deleteMember(Machine& machine, Value target, Value key) {
    const Selector selector = select(machine, target, key, "delete");
    if (!target.is(Value::Tag::Builtin) && getOwn(machine.heap, target, selector) == Value::empty()) return;
    Object& object = requireWritable(machine.heap, target);
    if (selector.index)
        object.items[*selector.index] = Value::empty();
    else if (Property* property = object.properties.find(selector.key))
        object.properties.remove(*property);
    else
        throwTypeError("cannot delete the length of an array");
}

bool hasOwnMember(Machine& machine, Value target, Value key) {
    return getOwn(machine.heap, target, select(machine, target, key, "read")) != Value::empty();
}

const Property* ownProperty(Machine& machine, Value target, Value key) {
    const Key name = keyOf(machine, key);
    return Heap::holdsObject(target) ? machine.heap.object(target).properties.find(name) : nullptr;
}

bool hasMember(Machine& machine, Value target, Value key) {
    if (hasOwnMember(machine, target, key)) return true;
    const Key name = keyOf(machine, key);
    if (machine.convert().lookUp(target, name).property) return true;
    return !isPrivateName(machine.heap.text(name)) && !getMember(machine, target, key).isUndefined();
}

bool hasAccessors(Machine& machine, Value target) {
    return Heap::holdsObject(target) &&
           std::ranges::any_of(machine.heap.object(target).properties, &Property::isAccessor);
}

std::vector<Value> ownKeys(Machine& machine, Value target) {
    Heap& heap = machine.heap;
    Converter convert = machine.convert();
    std::vector<Value> keys;
    for (std::size_t i = 0; i < lengthOf(heap, target); ++i) {
        convert.spendOnAllocation(objectBytes);
        if (target.isString() || heap.object(target).items[i] != Value::empty())
            keys.push_back(heap.makeString(toUtf16(concat(i))));
    }
    if (!Heap::holdsObject(target)) return keys;
    convert.spend(4 * heap.object(target).properties.size());
    for (const Property& property : heap.enumerable(heap.object(target)))
        keys.push_back(Heap::stringOf(property.key));
    return keys;
}

std::vector<Value> enumerableKeys(Machine& machine, Value target) {
    const Heap& heap = machine.heap;
    std::vector<Value> keys = ownKeys(machine, target);
    if (!Heap::holdsObject(target)) return keys;
    for (Value holder = heap.object(target).prototype; Heap::holdsObject(holder);
         holder = heap.object(holder).prototype) {
        machine.convert().spend(1);
        for (const Value key : ownKeys(machine, holder))
            if (machine.convert().lookUp(target, keyOf(machine, key)).holder == holder) keys.push_back(key);
    }
    return keys;
}

} // namespace gridwright::script
