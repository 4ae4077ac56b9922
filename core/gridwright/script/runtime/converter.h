// JavaScript's conversions and comparisons, and the budget that pays for work on long strings and arrays.
#pragma once

#include <gridwright/script/heap/heap.h>
#include <gridwright/script/vm.h>

namespace gridwright::script {

// Inside the VM, C++ exceptions carry these to the fiber's loop. None leaves a Vm function.

/// Becomes an error object, which the script may catch.
struct Thrown {
    std::string_view type;
    std::string message;
    /// Native code met a function that it cannot call. A builtin that is also in the prelude then starts again there.
    bool needsScript = false;
};

/// Ends the fiber.
struct LimitReached {
    std::string message;
    bool memory = false;
};

/// For what the compiler guarantees, and only a damaged save game can break. It stops the script.
inline void requireSound(bool satisfied) {
    if (!satisfied) [[unlikely]]
        throw LimitReached{"the saved state of this script is damaged"};
}

[[noreturn]] void throwTypeError(std::string message);
[[noreturn]] void throwRangeError(std::string message);
/// `function` is such as "an object's own toString".
[[noreturn]] void throwNeedsScript(const std::string& function);
[[noreturn]] void throwMemoryLimit(const Limits& limits);

/// How deep arrays and objects may nest when they are turned into text or read from JSON.
inline constexpr std::size_t maxDataNesting = 500;

/// Reads the heap and never changes it.
class Converter {
public:
    Converter(const Heap& heap, const Limits& limits, std::int64_t& fuel) : heap_(heap), limits_(limits), fuel_(fuel) {}

    const Heap& heap() const { return heap_; }

    void spend(std::size_t instructions) {
        fuel_ -= static_cast<std::int64_t>(instructions);
        if (fuel_ < 0) throwInstructionLimit();
    }
    /// For copying, scanning or comparing memory in bulk.
    void spendBytes(std::size_t bytes) { spend(bytes / 32); }
    void spendText(std::size_t units) { spendBytes(units * sizeof(char16_t)); }
    /// Call this before allocating. The size is a double, because a script may ask for any number.
    /// The heap also holds garbage, so only a collection can enforce the limit closely. This bounds the overshoot.
    void checkRoom(double bytes) const {
        if (!(bytes <= 0x1p31)) throwMemoryLimit(limits_);
        const auto whole = static_cast<std::size_t>(static_cast<std::int64_t>(bytes));
        if (whole > limits_.memoryBytes || (whole + heap_.bytes()) / 2 > limits_.memoryBytes) throwMemoryLimit(limits_);
    }
    void spendOnAllocation(double bytes) {
        checkRoom(bytes);
        spendBytes(static_cast<std::size_t>(bytes));
    }

    double toNumber(Value value);
    /// A string's own text, or else `storage` after filling it.
    TextView view(Value value, Text& storage);
    Text toText(Value value);
    /// Appends within the limits.
    void append(Text& text, TextView more);
    void appendValue(Text& text, Value value);
    void appendJoined(Text& text, Value array, TextView separator);

    bool strictlyEqual(Value a, Value b);
    bool looselyEqual(Value a, Value b);
    /// For `<`, `<=`, `>` and `>=`.
    std::partial_ordering compare(Value a, Value b);

    /// Whether `+` and `<` treat the value as text: all objects turn into strings.
    static bool convertsToText(Value value) { return value.tag() >= Value::Tag::String; }

    struct Lookup {
        Property* property = nullptr;
        /// The object that has the property. If none does, this is the end of the chain: null, or a value whose
        /// built-in members the caller should search next.
        Value holder;
    };

    /// Searches the target's properties, and then its prototypes'.
    Lookup lookUp(Value target, Key key);
    /// Whether it has or inherits a function of this name that is not the library's.
    bool overrides(Value target, Key key);
    /// "[object Object]", or the text of an error or a Date.
    void appendObject(Text& text, Value value);

private:
    [[noreturn]] void throwInstructionLimit() const;
    void enter(Value container);

    const Heap& heap_;
    const Limits& limits_;
    std::int64_t& fuel_;
    std::vector<Value> open_; ///< The arrays and errors that are being written.
};

/// What `typeof` gives.
std::string_view typeName(Value value);

bool isError(const Heap& heap, Value value);
std::string functionName(const Heap& heap, Value function);

/// Never fails, and stays short however large the value is.
std::string display(const Heap& heap, Value value);

// json.cpp
/// Gives nothing for undefined and functions. With no `indent`, all is on one line.
std::optional<Text> writeJson(Converter& convert, Value value, TextView indent);
Value readJson(Heap& heap, Converter& convert, TextView json);

/// As a JSON string.
Text quoted(TextView text);

} // namespace gridwright::script
