// Strings, objects and captured variables. They refer to each other by index, so a heap copies as plain data.
#pragma once

#include <gridwright/script/bytecode.h>

#include <span>
#include <utility>

namespace gridwright::script {

/// The index of the one string that stands for all equal ones as a property's name.
using Key = std::uint32_t;
inline constexpr Key noKey = ~Key{0};

enum class Access : std::uint8_t {
    Open,
    Hidden,   ///< Writable, but not listed: an error's name and message.
    Constant, ///< A `const` global, which its script may declare again.
    Locked,   ///< Made read-only by the host.
};

struct Property {
    Key key = noKey; ///< None, once it is deleted.
    Access access = Access::Open;
    Value value;
};

/// Also an array, a function, or a scope of globals.
struct Object {
    std::vector<Property> properties; ///< In order of creation.
    std::vector<Value> items;         ///< An array's elements, a function's boxes, or a scope's fallback.
    std::vector<std::uint32_t> table; ///< Once properties are many: a hash table of their positions, plus one.
    const Function* function = nullptr;
    std::uint32_t program = 0; ///< A function's.
    std::uint32_t scope = 0;   ///< The object that holds a function's globals.
    std::uint32_t deleted = 0;
    std::uint16_t errorType = 0; ///< One more than the index of the builtin that made this error.
    bool frozen = false;

    const Property* find(Key key) const;
    Property* find(Key key) { return const_cast<Property*>(std::as_const(*this).find(key)); }
};

class Heap {
public:
    Heap() { makeObject(); }

    /// Views and references last until the next allocation.
    TextView text(Value string) const { return text(string.index()); }
    TextView text(Key key) const { return {strings_[strings_[key].owner].buffer.data(), strings_[key].length}; }
    Object& object(std::uint32_t index) { return objects_[index]; }
    const Object& object(std::uint32_t index) const { return objects_[index]; }
    Object& object(Value value) { return object(value.index()); }
    const Object& object(Value value) const { return object(value.index()); }
    Value& box(Value value) { return boxes_[value.index()]; }
    Value box(Value value) const { return boxes_[value.index()]; }

    static bool holdsObject(Value value) {
        return value.tag() >= Value::Tag::Array && value.tag() <= Value::Tag::Closure;
    }
    static Value stringOf(Key key) { return {Value::Tag::String, key}; }

    bool truthy(Value value) const {
        if (value.isBoolean()) return value.asBoolean();
        if (value.isNumber()) return value.asNumber() < 0 || value.asNumber() > 0;
        return value.isString() ? strings_[value.index()].length != 0 : !value.isNullish();
    }

    Value makeString(Text text);
    Value makeObject(Value::Tag tag = Value::Tag::Object);
    Value makeArray(std::span<const Value> items);
    Value makeBox(Value content);

    /// Whether extend() can add to this string without copying it, which makes `text += part` in a loop linear.
    bool extensible(Value string) const;
    Value extend(Value string, TextView more);

    Key intern(Value string);
    Key intern(TextView text);
    /// Gives noKey if there is none yet.
    Key findKey(TextView text) const;

    /// Adds or overwrites an own property.
    Property& define(Object& object, Key key, Value value);
    static void remove(Object& object, Property& property);
    void resize(Object& array, std::size_t length);
    void append(Object& array, Value item) {
        array.items.push_back(item);
        bytes_ += sizeof(Value);
    }

    /// The properties that scripts can list, in JavaScript's order: indices ascending, then the rest as created.
    std::vector<Property> listed(const Object& object) const;

    /// Counts sizes and not capacities, so a copy of the heap gives the same figure.
    std::size_t bytes() const { return bytes_; }
    void count(std::size_t bytes) { bytes_ += bytes; }

    /// The object whose properties are the host's functions. It is the first that the heap made, and never freed.
    static constexpr Value hostFunctions{Value::Tag::Object, 0};
    TextView hostName(Value function) const;

    /// Frees all that `roots` do not lead to.
    void collect(std::vector<Value> roots);

private:
    /// The first `length` units in the buffer of string `owner`, which is most often this one.
    struct String {
        Text buffer;
        std::uint32_t owner = 0;
        std::uint32_t length = 0;
        Key key = noKey;
        std::uint32_t hash = 0; ///< Only of a key.
    };

    template <typename Cell>
    struct Pool {
        std::vector<Cell> cells;
        std::vector<std::uint32_t> unused;

        Cell& operator[](std::uint32_t index) { return cells[index]; }
        const Cell& operator[](std::uint32_t index) const { return cells[index]; }
        std::uint32_t take();
        template <typename Keep, typename Drop>
        void sweep(const std::vector<char>& marks, Keep keep, Drop drop);
    };

    std::size_t keySlot(TextView text, std::uint32_t hash) const;
    void rebuildKeys(const std::vector<Key>& keys);

    Pool<Object> objects_;
    Pool<Value> boxes_;
    Pool<String> strings_;
    std::vector<Key> keys_ = std::vector<Key>(64, noKey); ///< A hash table, which keeps no string alive.
    std::size_t keyCount_ = 0;
    std::size_t bytes_ = 0;
};

} // namespace gridwright::script
