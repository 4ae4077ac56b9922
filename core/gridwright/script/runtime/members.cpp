#include <gridwright/script/runtime/members.h>

#include <gridwright/base/text.h>
#include <gridwright/script/library/library.h>
#include <gridwright/script/numbers.h>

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
    // The charge is the same whether or not the key is known, since that depends on the collector.
    if (key.isString()) machine.convert().spendText(heap.text(key).size());
    const Key name = key.isString() ? heap.intern(key) : heap.intern(machine.convert().toText(key));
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
                                : character(heap, heap.text(target).substr(*index, 1));
    }
    if (isLength(heap, target, selector)) return Value::number(static_cast<double>(lengthOf(heap, target)));
    const Property* own = Heap::holdsObject(target) ? heap.object(target).properties.find(selector.key) : nullptr;
    return own ? own->value : Value::empty();
}

Object& changeable(Heap& heap, Value target) {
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

Value getMember(Machine& machine, Value target, Value key) {
    const Selector selector = select(machine, target, key, "read");
    const Value own = getOwn(machine.heap, target, selector);
    if (own != Value::empty() || selector.index) return orUndefined(own);
    const Member member = findMember(target, machine.heap.text(selector.key));
    if (!member.refusal.empty()) throwTypeError(member.refusal);
    return member.value;
}

void setMember(Machine& machine, Value target, Value key, Value value) {
    Heap& heap = machine.heap;
    const Selector selector = select(machine, target, key, "set");
    Object& object = changeable(heap, target);
    if (selector.index) {
        if (*selector.index >= object.items.size()) setLength(machine, target, *selector.index + 1.0);
        object.items[*selector.index] = value;
    } else if (isLength(heap, target, selector)) {
        setLength(machine, target, machine.convert().toNumber(value));
    } else if (const TextView name = heap.text(selector.key);
               name == u"__proto__" || (target.isFunction() && name == u"prototype")) {
        throwTypeError("'" + toUtf8(name) + "' is not supported");
    } else {
        machine.convert().checkRoom(sizeof(Property));
        heap.define(object, selector.key, value);
    }
}

void setLength(Machine& machine, Value array, double length) {
    if (length < 0 || length > 0xffffffff || length != std::trunc(length))
        throwRangeError(formatNumber(length) + " is not a valid length for an array");
    Object& object = writable(machine.heap, array);
    machine.convert().afford(std::max(0.0, length - static_cast<double>(object.items.size())) * sizeof(Value));
    machine.heap.resize(object, static_cast<std::size_t>(length));
}

void deleteMember(Machine& machine, Value target, Value key) {
    const Selector selector = select(machine, target, key, "delete");
    if (!target.is(Value::Tag::Builtin) && getOwn(machine.heap, target, selector) == Value::empty()) return;
    Object& object = changeable(machine.heap, target);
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

bool hasMember(Machine& machine, Value target, Value key) {
    return hasOwnMember(machine, target, key) || !getMember(machine, target, key).isUndefined();
}

std::vector<Value> ownKeys(Machine& machine, Value target) {
    Heap& heap = machine.heap;
    Converter convert = machine.convert();
    std::vector<Value> keys;
    for (std::size_t i = 0; i < lengthOf(heap, target); ++i) {
        convert.afford(sizeof(Object));
        if (target.isString() || heap.object(target).items[i] != Value::empty())
            keys.push_back(heap.makeString(toUtf16(concat(i))));
    }
    if (!Heap::holdsObject(target)) return keys;
    convert.spend(4 * heap.object(target).properties.size());
    for (const Property& property : heap.listed(heap.object(target)))
        keys.push_back(Heap::stringOf(property.key));
    return keys;
}

void copyMembers(Machine& machine, Value target, Value source) {
    for (const Value key : ownKeys(machine, source))
        setMember(machine, target, key, getMember(machine, source, key));
}

Value toItems(Machine& machine, Value iterable) {
    Heap& heap = machine.heap;
    if (iterable.isArray()) return iterable;
    if (!iterable.isString())
        throwTypeError(display(heap, iterable) + " is not an array or a string, so it cannot be iterated");
    const Text text = machine.convert().toText(iterable);
    machine.convert().spend(4 * text.size());
    machine.convert().checkRoom(static_cast<double>(text.size() * sizeof(Value)));
    const Value characters = heap.makeArray({});
    for (std::size_t i = 0; i < text.size(); i += unitsAt(text, i))
        heap.append(heap.object(characters), character(heap, TextView(text).substr(i, unitsAt(text, i))));
    return characters;
}

void appendItems(Machine& machine, Value array, Value iterable) {
    Heap& heap = machine.heap;
    const std::vector<Value>& items = heap.object(toItems(machine, iterable)).items;
    machine.convert().afford(static_cast<double>(items.size() * sizeof(Value)));
    for (const Value item : items)
        heap.append(heap.object(array), orUndefined(item));
}

} // namespace gridwright::script
