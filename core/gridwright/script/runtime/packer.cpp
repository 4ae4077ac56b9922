#include <gridwright/script/packer.h>

#include <gridwright/script/runtime/iterators.h>
#include <gridwright/script/runtime/machine.h>

namespace gridwright::script {
namespace {

// A value begins with a code: its tag's position, or one of these.
constexpr std::uint64_t fixedCode = 12;  ///< A tag and an index that never change.
constexpr std::uint64_t doubleCode = 13; ///< The bits of a number.
constexpr std::uint64_t zeroCode = 14;   ///< From here on, the whole numbers.

constexpr std::uint64_t codeOf(Value::Tag tag) {
    return static_cast<std::uint64_t>(tag) - static_cast<std::uint64_t>(Value::Tag::Undefined);
}
static_assert(codeOf(Value::Tag::HostFunction) < fixedCode);

Value::Tag tagOfCode(std::uint64_t code) {
    return static_cast<Value::Tag>(static_cast<std::uint64_t>(Value::Tag::Undefined) + code);
}

bool isCell(Value::Tag tag) {
    return tag >= Value::Tag::Box && tag <= Value::Tag::Closure && tag != Value::Tag::String;
}

} // namespace

class Packer::Writer {
public:
    Writer(Packer& packer, std::string& bytes)
        : packer_(packer), machine_(packer.machine_), heap_(machine_.heap), bytes_(bytes) {}

    void add(Value value) {
        if (value.isNumber()) return addNumber(value);
        if (isCell(value.tag()) && isFixed(value)) {
            put(fixedCode, codeOf(value.tag()), value.index());
            return;
        }
        put(codeOf(value.tag()), value.isString()      ? keep(heap_.intern(value))
                                 : isCell(value.tag()) ? positionOf(value)
                                                       : value.index());
    }

    void addContents(Value cell) {
        if (cell.is(Value::Tag::Box)) return add(heap_.box(cell));
        if (cell.is(Value::Tag::Scope)) {
            add(heap_.scope(cell.index()));
            return add(Value(Value::Tag::Scope, heap_.scope(cell.index()).fallback));
        }
        const Object& object = heap_.object(cell);
        put(2 * static_cast<std::uint64_t>(object.kind) + object.frozen, object.items.size());
        if (object.kind == ObjectKind::Iterator)
            for (const Value item : iteratorStateForCopy(heap_, object))
                add(item);
        else
            for (const Value item : object.items)
                add(item);
        add(object.properties);
        add(object.prototype);
        if (object.isCollection()) add(heap_.entries(object));
        if (!cell.is(Value::Tag::Closure)) return;
        put(object.program, object.function - machine_.programs[object.program].program->functions.data());
        add(Value(Value::Tag::Scope, object.scope));
    }

private:
    void put(auto... numbers) { (packNumber(bytes_, static_cast<std::uint64_t>(numbers)), ...); }

    void addNumber(Value value) {
        const double number = value.asNumber();
        if (number >= 0 && number < 0x1p32 && Value::number(static_cast<std::uint32_t>(number)) == value)
            put(zeroCode + static_cast<std::uint64_t>(number));
        else
            put(doubleCode, std::bit_cast<std::uint64_t>(Value::number(number)));
    }

    void add(const Properties& properties) {
        put(properties.liveCount());
        for (const Property& property : properties) {
            if (property.key == noKey) continue;
            put(keep(property.key), property.access);
            add(property.value);
        }
    }

    void add(const OrderedMap& map) {
        put(map.size());
        for (const OrderedMap::Entry& entry : map.entries()) {
            if (!entry.live()) continue;
            add(entry.key);
            add(entry.value);
        }
    }

    bool isFixed(Value cell) const {
        if (cell.is(Value::Tag::Scope)) return cell.index() == 0 || cell.index() == machine_.indexOf({});
        return std::ranges::count(machine_.builtinPrototypes, cell, &std::pair<Value, Value>::second) > 0;
    }

    Key keep(Key string) {
        std::vector<bool>& kept = packer_.keptStrings_;
        if (string >= kept.size()) kept.resize(2 * std::size_t{string} + 1);
        if (kept[string]) return string;
        heap_.append(heap_.object(packer_.strings_), Heap::stringOf(string));
        packer_.textLength_ += heap_.text(string).size();
        kept[string] = true;
        return string;
    }

    std::size_t positionOf(Value cell) {
        constexpr std::size_t mostScanned = 32;
        std::vector<Value>& cells = packer_.cells_;
        const std::span scanned = std::span(cells).first(std::min(cells.size(), mostScanned));
        std::size_t position = std::ranges::find(scanned, cell) - scanned.begin();
        if (position == mostScanned)
            position = packer_.numbers_.try_emplace(std::bit_cast<std::uint64_t>(cell), cells.size()).first->second;
        if (position == cells.size()) cells.push_back(cell);
        return position;
    }

    Packer& packer_;
    Machine& machine_;
    Heap& heap_;
    std::string& bytes_;
};

/// Making a cell may move the others, so this holds no reference to one while it reads a value.
class Packer::Reader {
public:
    Reader(Packer& packer, std::string_view bytes)
        : cells_(packer.cells_), machine_(packer.machine_), heap_(machine_.heap), bytes_(bytes) {}

    Value value() {
        const std::uint64_t code = take();
        if (code >= zeroCode) return Value::ordered(static_cast<double>(code - zeroCode));
        if (code == doubleCode) return Value::number(std::bit_cast<double>(take()));
        const Value::Tag tag = tagOfCode(code == fixedCode ? take() : code);
        const auto index = static_cast<std::uint32_t>(take());
        if (code == fixedCode || !isCell(tag)) return {tag, index};
        if (index == cells_.size())
            cells_.push_back(tag == Value::Tag::Box     ? heap_.makeBox({})
                             : tag == Value::Tag::Scope ? heap_.makeScope(0)
                                                        : heap_.makeObject(tag));
        return cells_[index];
    }

    void fill(Value cell) {
        if (cell.is(Value::Tag::Box)) {
            const Value content = value();
            heap_.box(cell) = content;
        } else if (cell.is(Value::Tag::Scope)) {
            heap_.scope(cell.index()).clear();
            fillProperties([&]() -> Properties& { return heap_.scope(cell.index()); });
            const Value fallback = value();
            heap_.scope(cell.index()).fallback = fallback.index();
        } else {
            fillObject(cell);
        }
    }

private:
    std::uint64_t take() { return unpackNumber(bytes_); }

    void fillProperties(const auto& properties) {
        for (std::uint64_t left = take(); left > 0; --left) {
            const auto key = static_cast<Key>(take());
            const auto access = static_cast<Access>(take());
            const Value content = value();
            heap_.define(properties(), key, content).access = access;
        }
    }

    void fillObject(Value cell) {
        const auto object = [&]() -> Object& { return heap_.object(cell); };
        const std::uint64_t flags = take();
        object().kind = static_cast<ObjectKind>(flags / 2);
        object().frozen = flags % 2 == 1;
        for (std::uint64_t left = take(); left > 0; --left) {
            const Value item = value();
            heap_.append(object(), item);
        }
        fillProperties([&]() -> Properties& { return object().properties; });
        const Value prototype = value();
        object().prototype = prototype;
        if (object().isCollection()) {
            heap_.makeCollection(object(), object().kind);
            for (std::uint64_t left = take(); left > 0; --left) {
                const Value key = value();
                const Value content = value();
                heap_.entries(object()).set(key, content);
                heap_.count(OrderedMap::entryBytes);
            }
        }
        if (!cell.is(Value::Tag::Closure)) return;
        object().program = static_cast<std::uint32_t>(take());
        object().function = &machine_.programs[object().program].program->functions[take()];
        const Value scope = value();
        object().scope = scope.index();
    }

    std::vector<Value>& cells_;
    Machine& machine_;
    Heap& heap_;
    std::string_view bytes_;
};

Packer::Packer(Vm& vm) : machine_(*vm.machine_), strings_(vm.value(vm.retain(vm.array()))) {}

void Packer::pack(std::span<const Scope> scopes, std::span<const Value> values, std::string& bytes) {
    cells_.clear();
    if (!numbers_.empty()) numbers_.clear();
    Writer writer(*this, bytes);
    for (const Scope scope : scopes)
        writer.add(Value(Value::Tag::Scope, machine_.indexOf(scope)));
    for (const Value value : values)
        writer.add(value);
    for (std::size_t next = 0; next < cells_.size();)
        writer.addContents(cells_[next++]);
}

void Packer::unpack(std::string_view bytes, std::span<const Scope> scopes, std::span<Value> values) {
    cells_.clear();
    Reader reader(*this, bytes);
    for (const Scope scope : scopes) {
        cells_.emplace_back(Value::Tag::Scope, machine_.indexOf(scope));
        reader.value();
    }
    for (Value& value : values)
        value = reader.value();
    for (std::size_t next = 0; next < cells_.size();)
        reader.fill(cells_[next++]);
}

} // namespace gridwright::script
