// What the library's C++ functions are written with. They never run scripts, so no collection interrupts them.
#pragma once

#include <gridwright/script/library/library.h>
#include <gridwright/script/numbers.h>
#include <gridwright/script/runtime/iterators.h>
#include <gridwright/script/runtime/members.h>

namespace gridwright::script {

/// One call of a builtin: its arguments, converted on request, and ways to make its result within the limits.
class Call : public Converter {
public:
    /// What a native gives to have its `script` run in its place, with the same arguments.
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
    double integer(std::size_t i, double ifUndefined = 0);
    /// An integer, moved into [0, length].
    std::size_t clamped(std::size_t i, std::size_t length, double ifUndefined = 0);
    /// The same, but a negative one counts from the end.
    std::size_t relative(std::size_t i, std::size_t length, double ifUndefined = 0);
    /// The position that `at` takes, if there is one.
    std::optional<std::size_t> position(std::size_t length);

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
    [[gnu::always_inline]] bool fitsReceiver() const {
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
Group consoleMembers();
Group dateMembers();
Group commonMethods();
Group functionMethods();
Group errorMethods();
Group mapMethods();
Group setMethods();
Group dateMethods();
Group iteratorMethods();
Group arrayMethods();
Group stringMethods();
Group numberMethods();
/// Those that the compiler and the prelude call, and scripts cannot name.
Group internalFunctions();

// Functions that more than one group lists.
Value parseIntOf(Call& call);
Value parseFloatOf(Call& call);
Value makeArrayOf(Call& call);
Value makeDateOf(Call& call);
Value makeMapOf(Call& call);
Value makeSetOf(Call& call);
Value textOfSelf(Call& call);
/// Has the prelude do the work, if the first argument is a function.
Value withCallback(Call& call);
/// `keys`, `values` or `entries`.
template <Yield Wanted>
Value iterate(Call& call) {
    return makeIterator(call.machine, call.self, Wanted);
}

// sorting.cpp
Value sortItems(Call& call);
Value itemsToSort(Call& call);
Value storeSorted(Call& call);
Value discountMerging(Call& call);

} // namespace gridwright::script
