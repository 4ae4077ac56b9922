// A script value in one word: a number, a constant, or the index of something in one Vm's heap.
#pragma once

#include <bit>
#include <cstdint>

namespace gridwright::script {

/// NaN boxing: anything but a number is stored as a NaN, so arithmetic checks types only when its result is NaN.
/// Strings, arrays, objects and functions have meaning only in the Vm that made them, and in its copies.
class Value {
public:
    enum class Tag : std::uint32_t {
        Undefined = 0xfff90000,
        Null,
        Boolean,
        Empty, ///< A hole in an array, or a variable before its declaration. Never seen by scripts or hosts.
        Box,   ///< A captured variable. Never seen by scripts or hosts.
        Scope, ///< A set of globals. Never seen by scripts or hosts.
        String,
        Array,
        Object,
        Closure,
        Builtin,
        HostFunction,
    };

    constexpr Value() : Value(Tag::Undefined, 0) {}
    constexpr Value(Tag tag, std::uint32_t index) : bits_(static_cast<std::uint64_t>(tag) << 32 | index) {}

    static constexpr Value null() { return {Tag::Null, 0}; }
    static constexpr Value empty() { return {Tag::Empty, 0}; }
    static constexpr Value boolean(bool truth) { return {Tag::Boolean, truth}; }
    static constexpr Value number(double amount) { return amount == amount ? ordered(amount) : Value(nanBits); }
    /// Quicker than `number`, for an amount that is known not to be NaN.
    static constexpr Value ordered(double amount) { return Value(std::bit_cast<std::uint64_t>(amount)); }

    constexpr bool is(Tag wanted) const { return tag() == wanted; }
    constexpr bool isUndefined() const { return is(Tag::Undefined); }
    constexpr bool isNull() const { return is(Tag::Null); }
    constexpr bool isNullish() const { return isUndefined() || isNull(); }
    constexpr bool isBoolean() const { return is(Tag::Boolean); }
    constexpr bool isNumber() const { return tag() < Tag::Undefined; }
    constexpr bool isString() const { return is(Tag::String); }
    constexpr bool isArray() const { return is(Tag::Array); }
    /// Not an array, a function or null.
    constexpr bool isObject() const { return is(Tag::Object); }
    constexpr bool isFunction() const { return tag() >= Tag::Closure; }
    constexpr bool isPrimitive() const { return tag() <= Tag::String; }

    /// NaN unless isNumber().
    constexpr double asNumber() const { return std::bit_cast<double>(bits_); }
    constexpr bool asBoolean() const { return index() != 0; }

    constexpr Tag tag() const { return static_cast<Tag>(bits_ >> 32); }
    constexpr std::uint32_t index() const { return static_cast<std::uint32_t>(bits_); }

    /// Compares the bits. This is not `===`: two strings with the same text may have different indices.
    constexpr bool operator==(const Value&) const = default;

private:
    static constexpr std::uint64_t nanBits = 0x7ff8000000000000;

    explicit constexpr Value(std::uint64_t bits) : bits_(bits) {}

    std::uint64_t bits_;
};

} // namespace gridwright::script
