#include <gridwright/script/runtime/heap.h>

#include <gridwright/script/numbers.h>

#include <algorithm>

namespace gridwright::script {
namespace {

/// Up to this many, scanning an object's properties beats hashing.
constexpr std::size_t fewProperties = 8;
constexpr std::size_t propertyBytes = sizeof(Property) + 2 * sizeof(std::uint32_t);

std::uint32_t hashOf(TextView text) {
    return static_cast<std::uint32_t>(std::hash<TextView>()(text));
}

std::size_t homeOf(Key key, const std::vector<std::uint32_t>& table) {
    return (key * std::uint64_t{0x9e3779b97f4a7c15} >> 32) & (table.size() - 1);
}

void enterInTable(Object& object, std::size_t position) {
    std::size_t slot = homeOf(object.properties[position].key, object.table);
    while (object.table[slot] != 0)
        slot = (slot + 1) & (object.table.size() - 1);
    object.table[slot] = static_cast<std::uint32_t>(position + 1);
}

void rebuildTable(Object& object) {
    const std::size_t count = object.properties.size();
    object.table.assign(count > fewProperties ? std::bit_ceil(2 * count + 1) : 0, 0);
    for (std::size_t i = 0; i < count && !object.table.empty(); ++i)
        if (object.properties[i].key != noKey) enterInTable(object, i);
}

/// A small buffer stays for the cell's next use, which saves most calls to the allocator.
template <typename Buffer>
void recycle(Buffer& buffer) {
    if (buffer.capacity() * sizeof(buffer[0]) > 128) Buffer().swap(buffer);
    buffer.clear();
}

} // namespace

const Property* Object::find(Key key) const {
    if (table.empty()) {
        for (const Property& property : properties)
            if (property.key == key) return &property;
        return nullptr;
    }
    for (std::size_t slot = homeOf(key, table); table[slot] != 0; slot = (slot + 1) & (table.size() - 1))
        if (properties[table[slot] - 1].key == key) return &properties[table[slot] - 1];
    return nullptr;
}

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

Value Heap::makeString(Text text) {
    const std::uint32_t index = strings_.take();
    const auto length = static_cast<std::uint32_t>(text.size());
    strings_[index] = {std::move(text), index, length};
    bytes_ += sizeof(String) + length * sizeof(char16_t);
    return stringOf(index);
}

Value Heap::makeObject(Value::Tag tag) {
    bytes_ += sizeof(Object);
    return {tag, objects_.take()};
}

Value Heap::makeArray(std::span<const Value> items) {
    const Value array = makeObject(Value::Tag::Array);
    object(array).items.assign(items.begin(), items.end());
    bytes_ += items.size_bytes();
    return array;
}

Value Heap::makeBox(Value content) {
    const std::uint32_t index = boxes_.take();
    boxes_[index] = content;
    bytes_ += 2 * sizeof(Value);
    return {Value::Tag::Box, index};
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
    bytes_ += sizeof(String) + more.size() * sizeof(char16_t);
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

Property& Heap::define(Object& object, Key key, Value value) {
    if (Property* existing = object.find(key)) {
        existing->value = value;
        return *existing;
    }
    if (object.properties.empty()) object.properties.reserve(4);
    object.properties.push_back({key, Access::Open, value});
    bytes_ += propertyBytes;
    if (const std::size_t count = object.properties.size(); count > fewProperties)
        2 * count > object.table.size() ? rebuildTable(object) : enterInTable(object, count - 1);
    return object.properties.back();
}

void Heap::remove(Object& object, Property& property) {
    property = {};
    if (2 * ++object.deleted <= object.properties.size()) return;
    std::erase_if(object.properties, [](const Property& each) { return each.key == noKey; });
    object.deleted = 0;
    rebuildTable(object);
}

void Heap::resize(Object& array, std::size_t length) {
    if (length > array.items.size()) bytes_ += (length - array.items.size()) * sizeof(Value);
    array.items.resize(length, Value::empty());
}

std::vector<Property> Heap::listed(const Object& object) const {
    std::vector<Property> indices;
    std::vector<Property> names;
    for (const Property& property : object.properties)
        if (property.key != noKey && property.access != Access::Hidden)
            (textToIndex(text(property.key)) ? indices : names).push_back(property);
    std::ranges::sort(indices, {},
                      [this](const Property& each) { return std::pair(text(each.key).size(), text(each.key)); });
    names.insert(names.begin(), indices.begin(), indices.end());
    return names;
}

TextView Heap::hostName(Value function) const {
    const std::vector<Property>& functions = object(hostFunctions).properties;
    const auto found = std::ranges::find(functions, function, &Property::value);
    return found == functions.end() ? TextView() : text(found->key);
}

void Heap::collect(std::vector<Value> roots) {
    std::vector<char> objectMarks(objects_.cells.size());
    std::vector<char> boxMarks(boxes_.cells.size());
    std::vector<char> stringMarks(strings_.cells.size());
    std::vector<Value>& pending = roots;
    const auto reach = [&](Value value) {
        if (value.tag() >= Value::Tag::Box && value.tag() <= Value::Tag::Closure) pending.push_back(value);
    };
    reach(hostFunctions);
    while (!pending.empty()) {
        const Value value = pending.back();
        const std::uint32_t index = value.index();
        pending.pop_back();
        if (value.isString() && !std::exchange(stringMarks[index], 1)) {
            if (strings_[index].owner != index) reach(stringOf(strings_[index].owner));
            if (strings_[index].key != noKey) reach(stringOf(strings_[index].key));
        } else if (value.is(Value::Tag::Box) && !std::exchange(boxMarks[index], 1)) {
            reach(boxes_[index]);
        } else if (holdsObject(value) && !std::exchange(objectMarks[index], 1)) {
            const Object& reached = objects_[index];
            std::ranges::for_each(reached.items, reach);
            for (const Property& property : reached.properties) {
                if (property.key != noKey && !stringMarks[property.key]) reach(stringOf(property.key));
                reach(property.value);
            }
            if (reached.function) reach({Value::Tag::Object, reached.scope});
        }
    }

    bytes_ = 0;
    objects_.sweep(
        objectMarks,
        [this](Object& kept, std::uint32_t) {
            if (kept.items.capacity() > 4 * kept.items.size() + 64) kept.items.shrink_to_fit();
            bytes_ += sizeof(Object) + kept.items.size() * sizeof(Value) + kept.properties.size() * propertyBytes;
        },
        [](Object& dropped) {
            recycle(dropped.properties);
            recycle(dropped.items);
            dropped = {std::move(dropped.properties), std::move(dropped.items)};
        });
    boxes_.sweep(
        boxMarks, [this](Value, std::uint32_t) { bytes_ += 2 * sizeof(Value); }, [](Value) {});
    std::vector<Key> keys;
    strings_.sweep(
        stringMarks,
        [&](const String& kept, std::uint32_t index) {
            bytes_ += sizeof(String) + kept.buffer.size() * sizeof(char16_t);
            if (kept.key == index) keys.push_back(index);
        },
        [](String& dropped) { Text().swap(dropped.buffer); });
    rebuildKeys(keys);
}

} // namespace gridwright::script
