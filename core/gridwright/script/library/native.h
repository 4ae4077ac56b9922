// What the library's C++ functions are written with. They never run scripts, so no collection interrupts them.
#pragma once

#include <gridwright/script/library/library.h>
#include <gridwright/script/numbers.h>
#include <gridwright/script/runtime/members.h>

namespace gridwright::script {

/// One call of a builtin: its arguments, converted on request, and ways to make its result within the limits.
class Call : public Converter {
public:
    /// Throws if `receiver` is not what the builtin works on.
    Call(Machine& running, const Builtin& called, Value receiver, std::span<const Value> given)
        : Converter(running.convert()), machine(running), builtin(called), self(receiver), arguments(given) {
        if (builtin.receiver != Receiver::Anything) checkReceiver();
    }

    Value operator[](std::size_t i) const { return i < arguments.size() ? arguments[i] : Value(); }
    double number(std::size_t i) { return (*this)[i].isNumber() ? (*this)[i].asNumber() : toNumber((*this)[i]); }
    Text text(std::size_t i) { return toText((*this)[i]); }

    /// Rounded towards zero, with 0 for NaN.
    double integer(std::size_t i, double ifUndefined = 0);
    /// An integer, moved into [0, length].
    std::size_t clamped(std::size_t i, std::size_t length, double ifUndefined = 0);
    /// The same, but a negative one counts from the end.
    std::size_t relative(std::size_t i, std::size_t length, double ifUndefined = 0);
    /// The position that `at` takes, if there is one.
    std::optional<std::size_t> position(std::size_t length);

    /// For a scripted builtin: throws unless it was given a function, and no `this` for that.
    void checkCallback() const;

    Value makeString(TextView units);
    Value makeArray(std::span<const Value> items);

    Machine& machine;
    const Builtin& builtin;
    const Value self;
    const std::span<const Value> arguments;

private:
    void checkReceiver() const;
};

inline Value numberOf(std::size_t count) {
    return Value::ordered(static_cast<double>(count));
}

/// The members of one global such as Math, or the methods of one type.
struct Group {
    std::string_view name;
    std::vector<Builtin> functions;
    /// Names that JavaScript has here and the language leaves out, with spaces between them.
    std::string_view unsupported;
    std::vector<std::pair<std::string_view, Value>> constants;
};

Group globals();
Group mathMembers();
Group jsonMembers();
Group objectMembers();
Group arrayMembers();
Group stringMembers();
Group numberMembers();
Group commonMethods();
Group arrayMethods();
Group stringMethods();
Group numberMethods();

// Functions that more than one group lists.
Value parseIntOf(Call& call);
Value parseFloatOf(Call& call);
Value makeArrayOf(Call& call);

} // namespace gridwright::script
