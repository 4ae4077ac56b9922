// What a builtin that is written in C++ is called with. It never runs scripts, so no collection interrupts it.
#pragma once

#include <gridwright/base/compiler.h>
#include <gridwright/script/bytecode/builtins.h>
#include <gridwright/script/runtime/machine.h>

#include <cmath>

namespace gridwright::script {

/// One call of a builtin: its arguments, converted on request, and ways to make its result within the limits.
class Call : public Converter {
public:
    /// A native function returns this to have the builtin's `script` run instead, with the same arguments.
    static constexpr Value runScript{Value::Tag::Empty, 1};
    static constexpr Value forwarded{Value::Tag::Empty, 2};

    /// The call lies from `result` to the top of the stack. Throws if its `this` is not what the builtin works on.
    Call(Machine& running, const Builtin& called, Value* result, Value* base, bool withNew)
        : Converter(running.convert()), machine(running), builtin(called), self(result == base - 2 ? *result : Value()),
          arguments(base, running.sp), constructs(withNew), result_(result) {
        if (!fitsReceiver()) refuseReceiver();
    }

    Value operator[](std::size_t i) const { return i < arguments.size() ? arguments[i] : Value(); }
    double number(std::size_t i) { return (*this)[i].isNumber() ? (*this)[i].asNumber() : toNumber((*this)[i]); }
    Text text(std::size_t i) { return toText((*this)[i]); }

    /// Rounded towards zero, with 0 for NaN.
    double integer(std::size_t i, double ifUndefined = 0) {
        if ((*this)[i].isUndefined()) return ifUndefined;
        const double value = number(i);
        return std::isnan(value) ? 0 : std::trunc(value);
    }
    /// An integer, moved into [0, length].
    std::size_t clamped(std::size_t i, std::size_t length, double ifUndefined = 0) {
        return static_cast<std::size_t>(std::clamp(integer(i, ifUndefined), 0.0, static_cast<double>(length)));
    }
    /// The same, but a negative one counts from the end.
    std::size_t relative(std::size_t i, std::size_t length, double ifUndefined = 0) {
        const double offset = integer(i, ifUndefined);
        const auto end = static_cast<double>(length);
        return static_cast<std::size_t>(std::clamp(offset < 0 ? end + offset : offset, 0.0, end));
    }
    /// The position that `at` takes, if there is one.
    std::optional<std::size_t> position(std::size_t length) {
        const double offset = integer(0);
        const auto end = static_cast<double>(length);
        if (offset < -end || offset >= end) return std::nullopt;
        return static_cast<std::size_t>(offset < 0 ? end + offset : offset);
    }

    /// `return call.forward(...)` makes that call in place of this one.
    Value forward(Value function, Value receiver, std::span<const Value> given);
    /// For a constructor: the new object that `new` or `super` gave it.
    Object& instance();

    Value makeString(TextView units);
    Value makeArray(std::span<const Value> items);

    Machine& machine;
    const Builtin& builtin;
    const Value self;
    const std::span<const Value> arguments;
    const bool constructs;

private:
    GRIDWRIGHT_INLINE bool fitsReceiver() const {
        const Receiver wanted = builtin.receiver;
        if (wanted == Receiver::Anything) return true;
        if (wanted == Receiver::Array) return self.isArray();
        if (wanted >= Receiver::Map) {
            constexpr std::array kinds{ObjectKind::Map, ObjectKind::Set, ObjectKind::Date, ObjectKind::Iterator};
            return heap().is(kinds[static_cast<int>(wanted) - static_cast<int>(Receiver::Map)], self);
        }
        return wanted == Receiver::String   ? self.isString()
               : wanted == Receiver::Number ? self.isNumber()
                                            : self.isFunction();
    }

    [[noreturn]] void refuseReceiver() const;

    Value* result_;
};

} // namespace gridwright::script
