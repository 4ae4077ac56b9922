#include <gridwright/script/runtime/prototypes.h>

#include <gridwright/script/bytecode/builtins.h>
#include <gridwright/script/runtime/members.h>

namespace gridwright::script {
namespace {

Value builtinPrototype(Machine& machine, std::string_view name) {
    return prototypeProperty(machine, findBuiltin(name));
}

/// Builtins' prototypes are objects like any other, so a Map finds its methods as an instance of a class does.
Value makeBuiltinPrototype(Machine& machine, Value constructor) {
    Heap& heap = machine.heap;
    const std::string_view name = builtinOf(constructor).name;
    const Value parent = name == "Object"                             ? Value::null()
                         : name != "Error" && name.ends_with("Error") ? builtinPrototype(machine, "Error")
                                                                      : Value();
    const Value prototype = heap.makeInstance(parent);
    const auto add = [&](Key key, Value value, Access access = Access::Hidden) {
        heap.define(heap.object(prototype), key, value).access = access;
    };
    for (const Value method : methodsOf(constructor)) {
        const Key key = heap.intern(toUtf16(builtinOf(method).name));
        if (builtinOf(method).isGetter)
            add(key, heap.makeArray(std::array{method, Value()}), Access::HiddenAccessor);
        else
            add(key, method);
    }
    add(constructorKey, constructor);
    if (name.ends_with("Error")) {
        add(nameKey, heap.makeString(toUtf16(name)));
        add(messageKey, heap.makeString({}));
        heap.object(prototype).kind = ObjectKind::Error;
    }
    heap.object(prototype).frozen = true;
    return prototype;
}

Value addPrototype(Heap& heap, Value constructor, Value parent, Access access) {
    const Value prototype = heap.makeInstance(parent);
    heap.define(heap.object(prototype), constructorKey, constructor).access = Access::Hidden;
    heap.define(heap.object(constructor), prototypeKey, prototype).access = access;
    return prototype;
}

} // namespace

bool isConstructor(const Heap& heap, Value value) {
    return value.is(Value::Tag::Closure) ? heap.object(value).function->constructible : isBuiltinConstructor(value);
}

Value prototypeProperty(Machine& machine, Value constructor) {
    if (constructor.is(Value::Tag::Closure)) {
        const Property* const own = machine.heap.object(constructor).properties.find(prototypeKey);
        return own ? own->value : addPrototype(machine.heap, constructor, {}, Access::Hidden);
    }
    for (const auto& [owner, prototype] : machine.builtinPrototypes)
        if (owner == constructor) return prototype;
    const Value prototype = makeBuiltinPrototype(machine, constructor);
    machine.builtinPrototypes.emplace_back(constructor, prototype);
    return prototype;
}

Value prototypeFor(Machine& machine, Value constructor) {
    const Value prototype = prototypeProperty(machine, constructor);
    return Heap::holdsObject(prototype) ? prototype : Value();
}

Value prototypeOf(Machine& machine, Value target) {
    if (Heap::holdsObject(target) && !machine.heap.object(target).prototype.isUndefined())
        return machine.heap.object(target).prototype;
    static const Value object = findBuiltin("Object");
    static const Value array = findBuiltin("Array");
    return prototypeProperty(machine, target.isArray() ? array : object);
}

void setPrototype(Machine& machine, Value target, Value prototype) {
    Heap& heap = machine.heap;
    if (!prototype.isNull() && !prototype.isObject() && !(prototype.isFunction() && target.isFunction()) &&
        !prototype.is(Value::Tag::Closure))
        throwTypeError("a prototype must be an object or null, not " + display(heap, prototype));
    if (!target.isObject() && !target.is(Value::Tag::Closure))
        throwTypeError("changing the prototype of " + display(heap, target) + " is not supported");
    if (prototype == target || (!prototype.isNull() && inherits(machine, prototype, target)))
        throwTypeError("an object cannot inherit from itself");
    if (isConstructor(heap, target)) prototypeProperty(machine, target); // Or else it would inherit one.
    writable(heap, target).prototype = prototype;
}

bool inherits(Machine& machine, Value target, Value prototype) {
    while (!target.isPrimitive()) {
        machine.convert().spend(1);
        target = prototypeOf(machine, target);
        if (target == prototype) return true;
    }
    return false;
}

bool isInstance(Machine& machine, Value value, Value constructor) {
    if (typeName(constructor) != "function") throwTypeError("the right side of 'instanceof' is not a function");
    return isConstructor(machine.heap, constructor) &&
           inherits(machine, value, prototypeProperty(machine, constructor));
}

Value makeClass(Machine& machine, Value constructor, Value parent) {
    Heap& heap = machine.heap;
    if (parent == Value::empty()) return addPrototype(heap, constructor, {}, Access::HiddenReadOnly);
    if (!isConstructor(heap, parent) || parent == findBuiltin("Array"))
        throwTypeError("a class cannot extend " + display(heap, parent));
    heap.object(constructor).prototype = parent;
    return addPrototype(heap, constructor, prototypeFor(machine, parent), Access::HiddenReadOnly);
}

void defineMethod(Machine& machine, Value target, Value key, Value function, Op op, bool hidden) {
    Heap& heap = machine.heap;
    if (op == Op::AddMethod)
        return defineMember(machine, target, key, function, hidden ? Access::Hidden : Access::Writable);
    const Property* const old = ownProperty(machine, target, key);
    const Value pair = old && old->isAccessor() ? old->value : heap.makeArray(std::array<Value, 2>());
    heap.object(pair).items[op == Op::AddGetter ? 0 : 1] = function;
    defineMember(machine, target, key, pair, hidden ? Access::HiddenAccessor : Access::Accessor);
}

Value makeError(Machine& machine, std::string_view type, Value message) {
    const Value error = machine.heap.makeInstance(builtinPrototype(machine, type));
    if (message.isString())
        machine.heap.define(machine.heap.object(error), messageKey, message).access = Access::Hidden;
    return error;
}

} // namespace gridwright::script
