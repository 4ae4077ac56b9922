// The part of the machine that walks its data: to collect garbage, to hash it and to copy it.
#include <gridwright/script/runtime/machine.h>

#include <gridwright/base/hash.h>

#include <unordered_map>

namespace gridwright::script {
namespace {

/// Small, because every copy of the VM copies its garbage too.
constexpr std::size_t minGrowth = std::size_t{128} << 10;
constexpr std::size_t bytesPerRoot = 2 * sizeof(Value);

/// Numbers objects in the order in which it meets them, so where they lie in the heap does not matter.
class StateHasher {
public:
    explicit StateHasher(const Heap& heap) : heap_(heap) {}

    Hasher hasher;

    void add(Value value) {
        if (value.isNumber()) return hasher.add(value.asNumber());
        hasher.add(value.tag());
        if (value.isString()) return hasher.add(digestOf(value.index()));
        const bool isBox = value.is(Value::Tag::Box);
        const bool isScope = value.is(Value::Tag::Scope) && value.index() != 0;
        if (!isBox && !isScope && !Heap::holdsObject(value)) return hasher.add(value.index());
        std::uint64_t& number = entryOf(isBox ? boxNumbers_ : isScope ? scopeNumbers_ : objectNumbers_, value.index());
        if (number == 0) {
            visited_.push_back(value);
            number = visited_.size();
        }
        hasher.add(number);
    }

    void add(std::span<const Value> values) {
        hasher.add(values.size());
        for (const Value value : values)
            add(value);
    }

    void add(const Function& function, std::uint32_t scope) {
        hasher.add(function.program->digest, function.entry);
        add(Value(Value::Tag::Scope, scope));
    }

    std::uint64_t finish() {
        for (std::size_t next = 0; next < visited_.size();) {
            const Value value = visited_[next++];
            if (value.is(Value::Tag::Box)) {
                add(heap_.box(value));
            } else if (value.is(Value::Tag::Scope)) {
                addProperties(heap_.scope(value.index()));
                add(Value(Value::Tag::Scope, heap_.scope(value.index()).fallback));
            } else {
                addContents(heap_.object(value));
            }
        }
        return hasher.digest();
    }

private:
    static constexpr std::size_t blockUnits = 128;

    static std::uint64_t& entryOf(std::vector<std::uint64_t>& table, std::uint32_t index) {
        if (index >= table.size()) table.resize(2 * std::size_t{index} + 1);
        return table[index];
    }

    std::uint64_t digestOf(Key string) {
        std::uint64_t& digest = entryOf(stringDigests_, string);
        if (digest != 0) return digest;
        const TextView text = heap_.text(string);
        const std::size_t whole = text.size() / blockUnits;
        const Hasher start = whole == 0 ? Hasher() : afterBlocks(text, whole);
        return digest = withUnits(start, text.substr(whole * blockUnits)).digest();
    }

    static Hasher withUnits(Hasher start, TextView units) {
        for (const char16_t unit : units)
            start.add(unit);
        return start;
    }

    /// The strings that `+=` makes are all prefixes of one buffer. Caching each block's hash reads that buffer only
    /// once.
    Hasher afterBlocks(TextView text, std::size_t count) {
        std::vector<Hasher>& known = blocks_.try_emplace(text.data(), 1).first->second;
        while (known.size() <= count)
            known.push_back(withUnits(known.back(), text.substr((known.size() - 1) * blockUnits, blockUnits)));
        return known[count];
    }

    void addProperties(const Properties& properties) {
        hasher.add(properties.liveCount());
        for (const Property& property : properties) {
            if (property.key == noKey) continue;
            hasher.add(digestOf(property.key), property.access);
            add(property.value);
        }
    }

    void addEntries(const OrderedMap& map) {
        hasher.add(map.size());
        for (const OrderedMap::Entry& entry : map.entries()) {
            if (!entry.live()) continue;
            add(entry.key);
            add(entry.value);
        }
    }

    void addContents(const Object& object) {
        add(object.items);
        addProperties(object.properties);
        hasher.add(object.frozen, object.kind);
        if (!object.prototype.isUndefined()) add(object.prototype);
        if (object.isCollection()) addEntries(heap_.entries(object));
        if (object.function) add(*object.function, object.scope);
    }

    const Heap& heap_;
    std::vector<Value> visited_;
    std::vector<std::uint64_t> objectNumbers_;
    std::vector<std::uint64_t> boxNumbers_;
    std::vector<std::uint64_t> scopeNumbers_;
    std::vector<std::uint64_t> stringDigests_;
    std::unordered_map<const char16_t*, std::vector<Hasher>> blocks_;
};

} // namespace

void Machine::collect() {
    std::vector<Value> reached(stackStart_, sp);
    for (const Frame* each = frame; each != firstFrame_; --each)
        reached.emplace_back(Value::Tag::Scope, each->scope);
    for (const Activation* each = active; each; each = each->outer)
        reached.push_back(each->raised);
    const std::size_t running = reached.size();
    for (const Handles* handles : {&roots, &scopes})
        reached.insert(reached.end(), handles->values.begin(), handles->values.end());
    for (const LoadedProgram& loaded : programs)
        for (const Name& name : loaded.names)
            reached.push_back(Heap::stringOf(name.key));
    for (const auto& [constructor, prototype] : builtinPrototypes)
        reached.push_back(prototype);
    // Each root costs time in every collection, so roots delay the next collection just as live data does.
    const std::size_t rootBytes = (reached.size() - running + programs.size()) * bytesPerRoot;
    std::size_t fiberBytes = 0;
    for (auto& [id, fiber] : parked) {
        reached.insert(reached.end(), fiber.stack.begin(), fiber.stack.end());
        for (const ParkedFiber::Call& saved : fiber.calls)
            reached.emplace_back(Value::Tag::Scope, saved.scope);
        fiberBytes += fiber.countedBytes = fiber.bytes();
    }
    heap.collect(std::move(reached));
    heap.count(fiberBytes);

    const std::size_t live = heap.bytes();
    const std::size_t limit = limits.memoryBytes;
    // What a stopped fiber left in globals stays, so the others need some room above it.
    memoryCeiling = std::min(memoryCeiling, std::clamp(live + limit / 8, limit, limit + limit / 2));
    nextCollection = std::min(live + std::max(live + rootBytes, minGrowth), std::max(memoryCeiling, live + limit / 16));
}

void Machine::enforceMemoryLimit() {
    collect();
    if (heap.bytes() > memoryCeiling) throwMemoryLimit(limits);
}

std::uint64_t Machine::hash() const {
    StateHasher state(heap);
    state.add(scopes.values);
    state.add(roots.values);
    state.hasher.add(lastFiber);
    for (const FiberId id : parkedIds()) {
        const ParkedFiber& fiber = parked.at(id);
        state.hasher.add(id);
        state.add(fiber.stack);
        for (const ParkedFiber::Call& saved : fiber.calls) {
            state.add(*saved.function, saved.scope);
            state.hasher.add(saved.address);
        }
    }
    return state.finish();
}

Value Machine::deepCopy(Value value) {
    std::unordered_map<std::uint32_t, Value> copies;
    std::vector<std::pair<Value, Value>> pending;
    const auto copyOf = [&](Value original) {
        if (!original.isArray() && !original.isObject()) return original;
        const auto [entry, added] = copies.try_emplace(original.index());
        if (added) pending.emplace_back(original, entry->second = heap.makeObject(original.tag()));
        return entry->second;
    };
    const Value result = copyOf(value);
    while (!pending.empty()) {
        const auto [from, to] = pending.back();
        pending.pop_back();
        const Object original = heap.object(from); // Making objects moves those that exist.
        heap.object(to).prototype = original.prototype;
        heap.object(to).kind = original.kind;
        if (original.isCollection()) {
            heap.makeCollection(heap.object(to), original.kind);
            OrderedMap map = heap.entries(original);
            map.transform(copyOf);
            heap.count(map.size() * OrderedMap::entryBytes);
            heap.entries(heap.object(to)) = std::move(map);
        }
        for (const Value item : original.items) {
            const Value copy = copyOf(item);
            heap.append(heap.object(to), copy);
        }
        for (const Property& property : original.properties) {
            if (property.key == noKey) continue;
            const Value copy = copyOf(property.value);
            heap.define(heap.object(to), property.key, copy).access = property.access;
        }
    }
    return result;
}

} // namespace gridwright::script
