// Strings, objects and captured variables. They refer to each other by index, so a heap copies as plain data.
#pragma once

#include <gridwright/base/compiler.h>
#include <gridwright/script/bytecode/bytecode.h>
#include <gridwright/script/heap/items.h>
#include <gridwright/script/heap/ordered_map.h>
#include <gridwright/script/heap/properties.h>

#include <span>
#include <utility>

namespace gridwright::script {

/// What an object holds besides its properties.
enum class ObjectKind : std::uint8_t {
    Plain,
    Error,    ///< `Error.prototype`. Whatever inherits from it is an error.
    Map,      ///< An OrderedMap.
    Set,      ///< An OrderedMap whose values are its keys.
    Date,     ///< One item: the milliseconds since 1970.
    Iterator, ///< The items that iterators.cpp describes.
};

/// An object, an array or a function. The 32-bit members fill the padding at the ends of `properties` and `items`.
struct Object {
    [[no_unique_address]] Properties properties;
    union {
        std::uint32_t program = 0; ///< A function's.
        std::uint32_t map;         ///< Where the entries of a Map or a Set are.
    };
    [[no_unique_address]] Items items; ///< An array's elements, or a function's boxes.
    std::uint32_t scope = 0;           ///< A function's globals.
    const Function* function = nullptr;
    Value prototype; ///< If undefined, the object inherits the library's methods for its type.
    ObjectKind kind = ObjectKind::Plain;
    bool frozen = false;

    bool isCollection() const { return kind == ObjectKind::Map || kind == ObjectKind::Set; }
};

/// Scope 0 holds the host's functions. It is never freed, and every chain of fallbacks ends there.
struct Globals : Properties {
    std::uint32_t fallback = 0;
};

/// What an object counts as, against the limits on memory and instructions. This size and those like it are written
/// out, because `sizeof` differs between platforms and a script must reach a limit at the same point on all of them.
inline constexpr std::size_t objectBytes = 72;

class Heap {
public:
    Heap();

    /// Views and references last until the next allocation.
    GRIDWRIGHT_INLINE TextView text(Value string) const { return text(string.index()); }
    GRIDWRIGHT_INLINE TextView text(Key key) const {
        return {strings_[strings_[key].owner].buffer.data(), strings_[key].length};
    }
    Object& object(std::uint32_t index) { return objects_[index]; }
    const Object& object(std::uint32_t index) const { return objects_[index]; }
    Object& object(Value value) { return object(value.index()); }
    const Object& object(Value value) const { return object(value.index()); }
    Globals& scope(std::uint32_t index) { return scopes_[index]; }
    const Globals& scope(std::uint32_t index) const { return scopes_[index]; }
    Value& box(Value value) { return boxes_[value.index()]; }
    Value box(Value value) const { return boxes_[value.index()]; }

    OrderedMap& entries(const Object& collection) { return maps_[collection.map]; }
    const OrderedMap& entries(const Object& collection) const { return maps_[collection.map]; }

    bool is(ObjectKind kind, Value value) const { return value.isObject() && object(value).kind == kind; }
    static bool holdsObject(Value value) {
        return value.tag() >= Value::Tag::Array && value.tag() <= Value::Tag::Closure;
    }
    static Value stringOf(Key key) { return {Value::Tag::String, key}; }

    GRIDWRIGHT_INLINE bool truthy(Value value) const {
        if (value.isBoolean()) return value.asBoolean();
        if (value.isNumber()) return value.asNumber() < 0 || value.asNumber() > 0;
        return value.isString() ? strings_[value.index()].length != 0 : !value.isNullish();
    }

    Value makeString(Text text);
    Value makeObject(Value::Tag tag = Value::Tag::Object);
    Value makeInstance(Value prototype);
    /// Turns a plain object into an empty Map or Set.
    void makeCollection(Object& object, ObjectKind kind);
    Value makeArray(std::span<const Value> items);
    Value makeBox(Value content);
    Value makeScope(std::uint32_t fallback);

    /// Whether extend() can add to this string without copying it, which makes `text += part` in a loop linear.
    bool extensible(Value string) const;
    Value extend(Value string, TextView more);

    Key intern(Value string);
    Key intern(TextView text);
    /// Gives noKey if there is none yet.
    Key findKey(TextView text) const;

    /// Adds or overwrites an own property.
    Property& define(Properties& properties, Key key, Value value);
    Property& define(Object& object, Key key, Value value) { return define(object.properties, key, value); }
    void resize(Object& array, std::size_t length);
    void append(Object& array, Value item) {
        array.items.append(item);
        bytes_ += sizeof(Value);
    }

    /// The enumerable properties, in JavaScript's order: indices ascending, then the rest as created.
    std::vector<Property> enumerable(const Object& object) const;

    /// Counts sizes and not capacities, so a copy of the heap gives the same figure.
    std::size_t bytes() const { return bytes_; }
    void count(std::size_t bytes) { bytes_ += bytes; }

    TextView hostName(Value function) const;

    /// Frees all that `roots` do not lead to.
    void collect(std::vector<Value> roots);

private:
    friend struct gridwright::Persistence;

    /// The first `length` units in the buffer of string `owner`, which is most often this one.
    struct String {
        Text buffer;
        std::uint32_t owner = 0;
        std::uint32_t length = 0;
        Key key = noKey;
        std::uint32_t hash = 0; ///< Only of a key.
    };

    /// For each cell of each pool, whether it is reached.
    struct Marks {
        std::vector<char> objects, scopes, boxes, maps, strings;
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
    Marks mark(std::vector<Value> roots) const;

    Pool<Object> objects_;
    Pool<Globals> scopes_;
    Pool<Value> boxes_;
    Pool<OrderedMap> maps_;
    Pool<String> strings_;
    std::vector<Key> keys_ = std::vector<Key>(64, noKey); ///< A hash table, which keeps no string alive.
    std::size_t keyCount_ = 0;
    std::size_t bytes_ = 0;
};

} // namespace gridwright::script
