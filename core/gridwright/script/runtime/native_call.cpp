#include <gridwright/script/runtime/native_call.h>

#include <gridwright/base/text.h>
#include <gridwright/script/runtime/members.h>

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

Value Call::makeString(TextView units) {
    spendOnAllocation(static_cast<double>(objectBytes + units.size() * sizeof(char16_t)));
    return units.size() <= 1 ? internedString(machine.heap, units) : machine.heap.makeString(Text(units));
}

Value Call::makeArray(std::span<const Value> items) {
    spendOnAllocation(static_cast<double>(objectBytes + items.size_bytes()));
    return machine.heap.makeArray(items);
}

} // namespace gridwright::script
