// Map, Set, and the iterators that they and arrays give.
#include <gridwright/script/library/groups.h>

namespace gridwright::script {
namespace {

/// Finding a key, and adding one, in instructions.
constexpr std::size_t findKeyCost = 2;
constexpr std::size_t addKeyCost = 4;

OrderedMap& mapOf(Call& call) {
    return call.machine.heap.entries(call.heap().object(call.self));
}

/// Makes equal keys have equal bits, as OrderedMap needs.
Value canonicalKey(Call& call, Value key) {
    call.spend(findKeyCost);
    if (key.isString()) return Heap::stringOf(keyOf(call.machine, key));
    return key.isNumber() ? Value::number(key.asNumber() + 0.0) : key; // Adding turns -0 into 0.
}

void putEntry(Call& call, Value key, Value value) {
    call.checkRoom(OrderedMap::entryBytes);
    if (!mapOf(call).set(key, value)) return;
    call.machine.heap.count(OrderedMap::entryBytes);
    call.spend(addKeyCost);
}

void putMember(Call& call, Value member) {
    const Value key = canonicalKey(call, member);
    putEntry(call, key, key);
}

/// Makes `this` an empty collection, and gives what is to go into it.
std::vector<Value> startCollection(Call& call, ObjectKind kind) {
    call.machine.heap.makeCollection(call.instance(), kind);
    if (call[0].isNullish()) return {};
    const Items& items = call.heap().object(toItems(call.machine, call[0])).items;
    return {items.begin(), items.end()};
}

Value getEntry(Call& call) {
    const OrderedMap::Entry* const entry = mapOf(call).find(canonicalKey(call, call[0]));
    return entry ? entry->value : Value();
}

Value setEntry(Call& call) {
    putEntry(call, canonicalKey(call, call[0]), call[1]);
    return call.self;
}

Value addMember(Call& call) {
    putMember(call, call[0]);
    return call.self;
}

Value clearEntries(Call& call) {
    mapOf(call).clear();
    return {};
}

Value nextResult(Call& call) {
    Heap& heap = call.machine.heap;
    const Value item = nextItem(call.machine, call.self);
    call.spend(16);
    const Value result = heap.makeObject();
    heap.define(heap.object(result), heap.intern(u"value"), orUndefined(item));
    heap.define(heap.object(result), heap.intern(u"done"), Value::boolean(item == Value::empty()));
    return result;
}

Group collectionMethods(std::vector<Builtin> own) {
    own.insert(
        own.end(),
        {{"has", [](Call& call) { return Value::boolean(mapOf(call).find(canonicalKey(call, call[0])) != nullptr); }},
         {"delete", [](Call& call) { return Value::boolean(mapOf(call).remove(canonicalKey(call, call[0]))); }},
         {"clear", clearEntries},
         {"size", [](Call& call) { return numberOf(mapOf(call).size()); }, {}, true},
         {"forEach", withCallback, "forEachEntry"},
         {"keys", iterate<Yield::Keys>},
         {"values", iterate<Yield::Values>},
         {"entries", iterate<Yield::Entries>}});
    return {"", std::move(own)};
}

} // namespace

Value constructMap(Call& call) {
    for (const Value entry : startCollection(call, ObjectKind::Map)) {
        if (entry.isPrimitive())
            throwTypeError("'new Map' needs [key, value] pairs, not " + display(call.heap(), entry));
        const Value key = canonicalKey(call, getMember(call.machine, entry, numberOf(0)));
        putEntry(call, key, getMember(call.machine, entry, numberOf(1)));
    }
    return call.self;
}

Value constructSet(Call& call) {
    for (const Value member : startCollection(call, ObjectKind::Set))
        putMember(call, orUndefined(member));
    return call.self;
}

Group mapMethods() {
    return collectionMethods({{"get", getEntry}, {"set", setEntry}});
}

Group setMethods() {
    return collectionMethods({{"add", addMember}});
}

Group iteratorMethods() {
    return {"", {{"next", nextResult}}};
}

} // namespace gridwright::script
