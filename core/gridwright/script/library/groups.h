// The parts of the standard library. Each file of this folder defines some, and builtins.cpp joins them into one table.
#pragma once

#include <gridwright/script/runtime/iterators.h>
#include <gridwright/script/runtime/members.h>
#include <gridwright/script/runtime/native_call.h>
#include <gridwright/script/text/numbers.h>

namespace gridwright::script {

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
Value parseInt(Call& call);
Value parseFloat(Call& call);
Value constructArray(Call& call);
Value constructDate(Call& call);
Value constructMap(Call& call);
Value constructSet(Call& call);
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
