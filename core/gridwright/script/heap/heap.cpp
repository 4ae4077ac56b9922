#include <gridwright/script/heap/heap.h>

#include <gridwright/script/text/numbers.h>

#include <algorithm>

namespace gridwright::script {
namespace {

constexpr std::size_t stringBytes = 48;
constexpr std::size_t scopeBytes = 24;
constexpr std::size_t mapBytes = 72;
constexpr std::size_t propertyBytes = sizeof(Property) + 2 * sizeof(std::uint32_t);

std::uint32_t hashOf(TextView text) {
    return static_cast<std::uint32_t>(std::hash<TextView>()(text));
}

} // namespace

template <typename Cell>
std::uint32_t Heap::Pool<Cell>::take() {
    if (unused.empty()) {
        cells.emplace_back();
        return static_cast<std::uint32_t>(cells.size() - 1);
    }
    const std::uint32_t index = unused.back();
    unused.pop_back();
    return index;
}

/// The lowest cells are reused first, so that after a peak the end of the pool empties and can go.
template <typename Cell>
template <typename Keep, typename Drop>
void Heap::Pool<Cell>::sweep(const std::vector<char>& marks, Keep keep, Drop drop) {
    const auto used = static_cast<std::size_t>(std::find(marks.rbegin(), marks.rend(), 1).base() - marks.begin());
    if (cells.size() > 4 * used + 32'768) {
        cells.resize(used);
        cells.shrink_to_fit();
    }
    unused.clear();
    for (auto index = static_cast<std::uint32_t>(cells.size()); index-- > 0;) {
        if (marks[index]) {
            keep(cells[index], index);
        } else {
            drop(cells[index]);
            unused.push_back(index);
        }
    }
}

Heap::Heap() {
    makeScope(0);
    for (const TextView name : commonNames)
        intern(name);
}

Value Heap::makeString(Text text) {
    const std::uint32_t index = strings_.take();
    const auto length = static_cast<std::uint32_t>(text.size());
    strings_[index] = {std::move(text), index, length};
    bytes_ += stringBytes + length * sizeof(char16_t);
    return stringOf(index);
}

Value Heap::makeObject(Value::Tag tag) {
    bytes_ += objectBytes;
    return {tag, objects_.take()};
}

Value Heap::makeInstance(Value prototype) {
    const Value instance = makeObject();
    object(instance).prototype = prototype;
    return instance;
}

void Heap::makeCollection(Object& object, ObjectKind kind) {
    object.kind = kind;
    object.map = maps_.take();
    bytes_ += mapBytes;
}

Value Heap::makeArray(std::span<const Value> items) {
    const Value array = makeObject(Value::Tag::Array);
    object(array).items.assign(items);
    bytes_ += items.size_bytes();
    return array;
}

Value Heap::makeBox(Value content) {
    const std::uint32_t index = boxes_.take();
    boxes_[index] = content;
    bytes_ += 2 * sizeof(Value);
    return {Value::Tag::Box, index};
}

Value Heap::makeScope(std::uint32_t fallback) {
    const std::uint32_t index = scopes_.take();
    scopes_[index].fallback = fallback;
    bytes_ += scopeBytes;
    return {Value::Tag::Scope, index};
}

bool Heap::extensible(Value string) const {
    const String& start = strings_[string.index()];
    return start.length >= 128 && start.length == strings_[start.owner].buffer.size();
}

Value Heap::extend(Value string, TextView more) {
    const std::uint32_t owner = strings_[string.index()].owner;
    const auto length = static_cast<std::uint32_t>(strings_[owner].buffer.append(more).size());
    const std::uint32_t index = strings_.take();
    strings_[index] = {{}, owner, length};
    bytes_ += stringBytes + more.size() * sizeof(char16_t);
    return stringOf(index);
}

std::size_t Heap::keySlot(TextView wanted, std::uint32_t hash) const {
    std::size_t slot = hash & (keys_.size() - 1);
    while (keys_[slot] != noKey && (strings_[keys_[slot]].hash != hash || text(keys_[slot]) != wanted))
        slot = (slot + 1) & (keys_.size() - 1);
    return slot;
}

void Heap::rebuildKeys(const std::vector<Key>& keys) {
    keys_.assign(std::bit_ceil(3 * keys.size() + 64), noKey);
    keyCount_ = keys.size();
    for (const Key key : keys)
        keys_[keySlot(text(key), strings_[key].hash)] = key;
}

Key Heap::findKey(TextView wanted) const {
    return keys_[keySlot(wanted, hashOf(wanted))];
}

Key Heap::intern(Value string) {
    String& cell = strings_[string.index()];
    if (cell.key != noKey) return cell.key;
    cell.hash = hashOf(text(string));
    Key& slot = keys_[keySlot(text(string), cell.hash)];
    if (slot != noKey) return cell.key = slot;
    slot = cell.key = string.index();
    if (2 * ++keyCount_ > keys_.size()) {
        std::vector<Key> keys = std::move(keys_);
        std::erase(keys, noKey);
        rebuildKeys(keys);
    }
    return cell.key;
}

Key Heap::intern(TextView wanted) {
    const Key key = findKey(wanted);
    return key != noKey ? key : intern(makeString(Text(wanted)));
}

Property& Heap::define(Properties& properties, Key key, Value value) {
    if (Property* existing = properties.find(key)) {
        existing->value = value;
        return *existing;
    }
    bytes_ += propertyBytes;
    return properties.add({key, Access::Writable, value});
}

void Heap::resize(Object& array, std::size_t length) {
    if (length > array.items.size()) bytes_ += (length - array.items.size()) * sizeof(Value);
    array.items.resize(length);
}

std::vector<Property> Heap::enumerable(const Object& object) const {
    std::vector<Property> indices;
    std::vector<Property> names;
    for (const Property& property : object.properties)
        if (property.key != noKey && !property.hidden() && !isPrivateName(text(property.key)))
            (textToIndex(text(property.key)) ? indices : names).push_back(property);
    std::ranges::sort(indices, {},
                      [this](const Property& each) { return std::pair(text(each.key).size(), text(each.key)); });
    names.insert(names.begin(), indices.begin(), indices.end());
    return names;
}

TextView Heap::hostName(Value function) const {
    const Properties& functions = scope(0);
    const Property* const found = std::ranges::find(functions, function, &Property::value);
    return found == functions.end() ? TextView() : text(found->key);
}

Heap::Marks Heap::mark(std::vector<Value> roots) const {
    Marks marks{std::vector<char>(objects_.cells.size()), std::vector<char>(scopes_.cells.size()),
                std::vector<char>(boxes_.cells.size()), std::vector<char>(maps_.cells.size()),
                std::vector<char>(strings_.cells.size())};
    std::vector<Value>& pending = roots;
    const auto reach = [&](Value value) {
        if (value.tag() >= Value::Tag::Box && value.tag() <= Value::Tag::Closure) pending.push_back(value);
    };
    const auto reachAll = [&](const Properties& properties) {
        for (const Property& property : properties) {
            if (property.key != noKey && !marks.strings[property.key]) reach(stringOf(property.key));
            reach(property.value);
        }
    };
    reach({Value::Tag::Scope, 0});
    std::fill_n(marks.strings.begin(), commonNames.size(), 1);
    while (!pending.empty()) {
        const Value value = pending.back();
        const std::uint32_t index = value.index();
        pending.pop_back();
        if (value.isString() && !std::exchange(marks.strings[index], 1)) {
            if (strings_[index].owner != index) reach(stringOf(strings_[index].owner));
            if (strings_[index].key != noKey) reach(stringOf(strings_[index].key));
        } else if (value.is(Value::Tag::Box) && !std::exchange(marks.boxes[index], 1)) {
            reach(boxes_[index]);
        } else if (holdsObject(value) && !std::exchange(marks.objects[index], 1)) {
            const Object& reached = objects_[index];
            std::ranges::for_each(reached.items, reach);
            reachAll(reached.properties);
            if (reached.function) reach({Value::Tag::Scope, reached.scope});
            reach(reached.prototype);
            if (!reached.isCollection()) continue;
            marks.maps[reached.map] = 1;
            for (const OrderedMap::Entry& entry : entries(reached).entries()) {
                reach(entry.key);
                reach(entry.value);
            }
        } else if (value.is(Value::Tag::Scope) && !std::exchange(marks.scopes[index], 1)) {
            reachAll(scopes_[index]);
            reach({Value::Tag::Scope, scopes_[index].fallback});
        }
    }
    return marks;
}

void Heap::collect(std::vector<Value> roots) {
    const Marks marks = mark(std::move(roots));
    bytes_ = 0;
    objects_.sweep(
        marks.objects,
        [this](Object& kept, std::uint32_t) {
            if (kept.items.capacity() > 4 * kept.items.size() + 64) kept.items.shrinkToFit();
            bytes_ += objectBytes + kept.items.size() * sizeof(Value) + kept.properties.size() * propertyBytes;
        },
        [](Object& dropped) {
            // Small buffers stay for the cell's next use, which saves most calls to the allocator.
            dropped.properties.clear();
            dropped.items.clear();
            if (dropped.items.capacity() > 16) dropped.items.shrinkToFit();
            dropped.function = nullptr;
            dropped.prototype = {};
            dropped.kind = ObjectKind::Plain;
            dropped.frozen = false;
        });
    scopes_.sweep(
        marks.scopes,
        [this](const Globals& kept, std::uint32_t) { bytes_ += scopeBytes + kept.size() * propertyBytes; },
        [](Globals& dropped) { dropped.clear(); });
    boxes_.sweep(
        marks.boxes, [this](Value, std::uint32_t) { bytes_ += 2 * sizeof(Value); }, [](Value) {});
    maps_.sweep(
        marks.maps,
        [this](const OrderedMap& kept, std::uint32_t) { bytes_ += mapBytes + kept.size() * OrderedMap::entryBytes; },
        [](OrderedMap& dropped) { dropped = {}; });
    std::vector<Key> keys;
    strings_.sweep(
        marks.strings,
        [&](const String& kept, std::uint32_t index) {
            bytes_ += stringBytes + kept.buffer.size() * sizeof(char16_t);
            if (kept.key == index) keys.push_back(index);
        },
        [](String& dropped) { Text().swap(dropped.buffer); });
    rebuildKeys(keys);
}

} // namespace gridwright::script
