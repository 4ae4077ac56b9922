#include <gridwright/script/runtime/converter.h>

#include <gridwright/base/text.h>
#include <gridwright/script/bytecode/builtins.h>
#include <gridwright/script/text/dates.h>
#include <gridwright/script/text/numbers.h>

#include <algorithm>
#include <charconv>

namespace gridwright::script {
namespace {

/// Turning a number into text, or text into a number, takes about as long as this many instructions.
constexpr std::size_t numberCost = 20;
constexpr std::size_t dateCost = 100;

void appendNumber(Text& text, double number) {
    // Counters and coordinates are most of what is written.
    if (number >= 0 && number < 0x1p31 && static_cast<std::int32_t>(number) == number) {
        std::array<char, 10> digits{};
        const char* const end =
            std::to_chars(digits.data(), digits.data() + digits.size(), static_cast<std::int32_t>(number)).ptr;
        for (const char digit : std::string_view(digits.data(), end))
            text += static_cast<char16_t>(digit);
        return;
    }
    for (const char digit : formatNumber(number))
        text += static_cast<char16_t>(digit);
}

} // namespace

void throwTypeError(std::string message) {
    throw Thrown{"TypeError", std::move(message)};
}

void throwRangeError(std::string message) {
    throw Thrown{"RangeError", std::move(message)};
}

void throwNeedsScript(const std::string& function) {
    throw Thrown{"TypeError", function + " cannot be called from here; call it yourself", true};
}

void throwMemoryLimit(const Limits& limits) {
    throw LimitReached{
        concat("scripts may use at most ", static_cast<double>(limits.memoryBytes) / (1 << 20), " MiB of memory"),
        true};
}

void Converter::throwInstructionLimit() const {
    throw LimitReached{concat("the script reached the limit of ", limits_.instructions, " instructions in one tick")};
}

double Converter::toNumber(Value value) {
    if (value.isNumber()) return value.asNumber();
    if (!convertsToText(value)) return value.isUndefined() ? notANumber : value.index();
    if (overrides(value, valueOfKey)) throwNeedsScript("an object's own valueOf");
    if (heap_.is(ObjectKind::Date, value)) return heap_.object(value).items[0].asNumber();
    Text storage;
    const TextView text = view(value, storage);
    spend(numberCost + text.size());
    return textToNumber(text);
}

TextView Converter::view(Value value, Text& storage) {
    if (value.isString()) return heap_.text(value);
    appendValue(storage, value);
    return storage;
}

Text Converter::toText(Value value) {
    Text text;
    appendValue(text, value);
    return text;
}

void Converter::append(Text& text, TextView more) {
    checkRoom(static_cast<double>((text.size() + more.size()) * sizeof(char16_t)));
    spendText(more.size());
    text += more;
}

void Converter::appendValue(Text& text, Value value) {
    using enum Value::Tag;
    if (Heap::holdsObject(value) && overrides(value, toStringKey)) throwNeedsScript("an object's own toString");
    switch (value.tag()) {
    case Undefined: return append(text, u"undefined");
    case Null: return append(text, u"null");
    case Boolean: return append(text, value.asBoolean() ? u"true" : u"false");
    case String: return append(text, heap_.text(value));
    case Array: return appendJoined(text, value, u",");
    case Object: return appendObject(text, value);
    case Closure: return append(text, heap_.object(value).function->text);
    case Builtin:
    case HostFunction:
        if (typeName(value) == "object") return append(text, toUtf16(concat("[object ", builtinOf(value).name, "]")));
        return append(text, u"function () { [native code] }");
    default: spend(numberCost); appendNumber(text, value.asNumber());
    }
}

void Converter::enter(Value container) {
    if (open_.size() >= maxDataNesting)
        throwRangeError(concat("this value is nested more than ", maxDataNesting, " levels deep"));
    spend(1 + open_.size() / 4);
    open_.push_back(container);
}

void Converter::appendJoined(Text& text, Value array, TextView separator) {
    if (std::ranges::find(open_, array) != open_.end()) return;
    enter(array);
    const Items& items = heap_.object(array).items;
    spend(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (i > 0) append(text, separator);
        if (!items[i].isNullish() && items[i] != Value::empty()) appendValue(text, items[i]);
    }
    open_.pop_back();
}

void Converter::appendObject(Text& text, Value value) {
    switch (const Object& object = heap_.object(value); object.kind) {
    case ObjectKind::Map: return append(text, u"[object Map]");
    case ObjectKind::Set: return append(text, u"[object Set]");
    case ObjectKind::Date: spend(dateCost); return append(text, toUtf16(formatDate(object.items[0].asNumber())));
    default: break;
    }
    if (!isError(heap_, value)) return append(text, u"[object Object]");
    enter(value);
    const auto part = [&](Key key, TextView fallback) {
        const Property* property = lookUp(value, key).property;
        if (property && property->isAccessor()) throwNeedsScript("the getter of an error's name or message");
        return property && !property->value.isUndefined() ? toText(property->value) : Text(fallback);
    };
    const Text name = part(nameKey, u"Error");
    const Text message = part(messageKey, u"");
    append(text, name + (name.empty() || message.empty() ? u"" : u": ") + message);
    open_.pop_back();
}

Converter::Lookup Converter::lookUp(Value target, Key key) {
    while (Heap::holdsObject(target)) {
        const Object& object = heap_.object(target);
        if (Property* const property = object.properties.find(key)) return {property, target};
        if (object.prototype.isUndefined()) break;
        spend(1);
        target = object.prototype;
    }
    return {nullptr, target};
}

bool Converter::overrides(Value target, Key key) {
    const Property* const property = lookUp(target, key).property;
    return property && property->value.isFunction() && !property->value.is(Value::Tag::Builtin);
}

bool Converter::strictlyEqual(Value a, Value b) {
    if (a.isNumber()) return a.asNumber() == b.asNumber();
    if (a == b || !a.isString() || !b.isString()) return a == b;
    if (heap_.text(a).size() != heap_.text(b).size()) return false;
    spendText(heap_.text(a).size());
    return heap_.text(a) == heap_.text(b);
}

bool Converter::looselyEqual(Value a, Value b) {
    if (a.isNullish() || b.isNullish()) return a.isNullish() && b.isNullish();
    if (a.tag() == b.tag() || (!a.isPrimitive() && !b.isPrimitive())) return strictlyEqual(a, b);
    return std::is_eq(compare(a, b));
}

std::partial_ordering Converter::compare(Value a, Value b) {
    if (!convertsToText(a) || !convertsToText(b)) {
        const double first = toNumber(a);
        return first <=> toNumber(b);
    }
    std::array<Text, 2> storage;
    const TextView left = view(a, storage[0]);
    const TextView right = view(b, storage[1]);
    spend(std::min(left.size(), right.size()) / 4);
    return left <=> right;
}

bool isError(const Heap& heap, Value value) {
    // Callers have no budget, so the search is kept short.
    for (std::size_t depth = 0; value.isObject() && depth < 64; ++depth, value = heap.object(value).prototype)
        if (heap.object(value).kind == ObjectKind::Error) return true;
    return false;
}

std::string functionName(const Heap& heap, Value function) {
    if (function.is(Value::Tag::Closure)) return heap.object(function).function->name;
    return function.is(Value::Tag::Builtin) ? std::string(builtinOf(function).name) : toUtf8(heap.hostName(function));
}

std::string_view typeName(Value value) {
    if (value.isNumber()) return "number";
    if (value.isString()) return "string";
    if (value.isBoolean()) return "boolean";
    if (value.isUndefined()) return "undefined";
    if (value.is(Value::Tag::Builtin) && builtinOf(value).isNamespace()) return "object";
    return value.isFunction() ? "function" : "object";
}

} // namespace gridwright::script
