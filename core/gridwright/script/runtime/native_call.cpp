#include <gridwright/script/runtime/native_call.h>

#include <gridwright/base/text.h>
#include <gridwright/script/runtime/members.h>

#include <cmath>

namespace gridwright::script {

void Call::refuseReceiver() const {
    throwTypeError(concat("the method '", builtin.name, "' cannot be called on ", display(heap(), self)));
}

Value Call::forward(Value function, Value receiver, std::span<const Value> given) {
    spend(1 + given.size());
    machine.layOutCall(result_, function, receiver, given);
    return forwarded;
}

Object& Call::instance() {
    if (!constructs || !heap().is(ObjectKind::Plain, self)) throwTypeError(concat("'", builtin.name, "' needs 'new'"));
    return machine.heap.object(self);
}

double Call::integer(std::size_t i, double ifUndefined) {
    if ((*this)[i].isUndefined()) return ifUndefined;
    const double value = number(i);
    return std::isnan(value) ? 0 : std::trunc(value);
}

std::size_t Call::clamped(std::size_t i, std::size_t length, double ifUndefined) {
    return static_cast<std::size_t>(std::clamp(integer(i, ifUndefined), 0.0, static_cast<double>(length)));
}

std::size_t Call::relative(std::size_t i, std::size_t length, double ifUndefined) {
    const double offset = integer(i, ifUndefined);
    const auto end = static_cast<double>(length);
    return static_cast<std::size_t>(std::clamp(offset < 0 ? end + offset : offset, 0.0, end));
}

std::optional<std::size_t> Call::position(std::size_t length) {
    const double offset = integer(0);
    const auto end = static_cast<double>(length);
    if (offset < -end || offset >= end) return std::nullopt;
    return static_cast<std::size_t>(offset < 0 ? end + offset : offset);
}

Value Call::makeString(TextView units) {
    spendOnAllocation(static_cast<double>(objectBytes + units.size() * sizeof(char16_t)));
    return units.size() <= 1 ? internedString(machine.heap, units) : machine.heap.makeString(Text(units));
}

Value Call::makeArray(std::span<const Value> items) {
    spendOnAllocation(static_cast<double>(objectBytes + items.size_bytes()));
    return machine.heap.makeArray(items);
}

} // namespace gridwright::script
