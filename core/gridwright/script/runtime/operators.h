// The language's operators: on numbers, where the dispatcher inlines them, and on any values.
#pragma once

#include <gridwright/base/compiler.h>
#include <gridwright/base/portable_math.h>
#include <gridwright/script/runtime/machine.h>
#include <gridwright/script/text/numbers.h>

namespace gridwright::script {

/// For Add to ShiftUnsigned, and Increment to ToNumber, which ignore `b`.
GRIDWRIGHT_INLINE double calculate(Op op, double a, double b = 0) {
    switch (op) {
    case Op::Add: return a + b;
    case Op::Subtract: return a - b;
    case Op::Multiply: return a * b;
    case Op::Divide: return a / b;
    case Op::Modulo: return modulo(a, b);
    case Op::Power: return portable::pow(a, b);
    case Op::BitAnd: return toInt32(a) & toInt32(b);
    case Op::BitOr: return toInt32(a) | toInt32(b);
    case Op::BitXor: return toInt32(a) ^ toInt32(b);
    case Op::ShiftLeft: return toInt32(a) << (toInt32(b) & 31);
    case Op::ShiftRight: return toInt32(a) >> (toInt32(b) & 31);
    case Op::ShiftUnsigned: return static_cast<std::uint32_t>(toInt32(a)) >> (toInt32(b) & 31);
    case Op::Increment: return a + 1;
    case Op::Decrement: return a - 1;
    case Op::Negate: return -a;
    case Op::BitNot: return ~toInt32(a);
    default: return a;
    }
}

/// For Less to NotEqual.
GRIDWRIGHT_INLINE bool compareNumbers(Op op, double a, double b) {
    switch (op) {
    case Op::Less: return a < b;
    case Op::LessOrEqual: return a <= b;
    case Op::Greater: return a > b;
    case Op::GreaterOrEqual: return a >= b;
    case Op::Equal: return a == b;
    default: return a != b;
    }
}

/// For Add to ToNumber. Those with one operand ignore `b`.
Value applyOperator(Machine& machine, Op op, Value a, Value b);
/// Whether the operator has to convert an operand whose `valueOf` or `toString` may be a script's.
bool convertsInScript(Machine& machine, Op op, Value a, Value b);
/// As `+` does for strings. Adding to the end of a long one does not copy it.
Value concatenate(Machine& machine, Value a, Value b);

} // namespace gridwright::script
