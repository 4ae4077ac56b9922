// The properties of an object or the variables of a scope, in order of creation.
#pragma once

#include <gridwright/script/value.h>

#include <array>
#include <cstddef>
#include <memory>
#include <string_view>

namespace gridwright::script {

/// A property's name: the heap index of its interned string.
using Key = std::uint32_t;
inline constexpr Key noKey = ~Key{0};

/// Names that every heap interns first, so that their keys are constants.
inline constexpr Key prototypeKey = 0, constructorKey = 1, toStringKey = 2, valueOfKey = 3, toJsonKey = 4, nameKey = 5,
                     messageKey = 6, callKey = 7;
inline constexpr std::array<std::u16string_view, 8> commonNames{u"prototype", u"constructor", u"toString", u"valueOf",
                                                                u"toJSON",    u"name",        u"message",  u"call"};

/// Hidden means not enumerable: Object.keys, `for...in` and JSON skip it.
enum class Access : std::uint32_t {
    Writable,
    Hidden,   ///< Writable: a class's methods, an error's message.
    Constant, ///< A `const` global, which its script may declare again.
    ReadOnly, ///< Made read-only by the host, or by Object.defineProperty.
    HiddenReadOnly,
    Accessor, ///< The value is an array of the getter and the setter.
    HiddenAccessor,
};

struct Property {
    Key key = noKey; ///< `noKey` once the property is deleted.
    Access access = Access::Writable;
    Value value;

    bool writable() const { return access <= Access::Hidden; }
    bool isAccessor() const { return access >= Access::Accessor; }
    bool hidden() const {
        return access == Access::Hidden || access == Access::HiddenReadOnly || access == Access::HiddenAccessor;
    }
    /// Whether it has this key and is `Writable`, in one comparison.
    bool isPlain(Key wanted) const { return (static_cast<std::uint64_t>(access) << 32 | key) == wanted; }
};

/// One allocation holds the entries and, once they are many, a hash table of their positions. Every agent may have
/// a scope, so a small one has to be small.
class Properties {
public:
    Properties() = default;
    Properties(const Properties& other);
    Properties(Properties&& other) noexcept { swap(other); }
    Properties& operator=(Properties other) noexcept {
        swap(other);
        return *this;
    }

    /// The range holds deleted entries too.
    Property* begin() const { return reinterpret_cast<Property*>(storage_.get()); }
    Property* end() const { return begin() + size_; }
    std::uint32_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    std::uint32_t liveCount() const { return size_ - deleted_; }

    Property* find(Key key) const {
        if (capacity_ > maxScanned) {
            const std::uint32_t slot = slotOf(key);
            return slot == 0 ? nullptr : begin() + slot - 1;
        }
        for (Property& property : *this)
            if (property.key == key) return &property;
        return nullptr;
    }
    /// The key must be new.
    Property& add(const Property& property);
    void remove(Property& property);
    /// A small allocation stays for the next use.
    void clear();

private:
    /// Up to this many, scanning beats hashing.
    static constexpr std::uint32_t maxScanned = 8;

    void swap(Properties& other) noexcept;
    void reallocate(std::uint32_t capacity);
    std::size_t storageBytes() const;
    /// The table's slot for the key: one more than its position, or else zero.
    std::uint32_t& slotOf(Key key) const;

    std::unique_ptr<std::byte[]> storage_;
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = 0; ///< A power of two.
    std::uint32_t deleted_ = 0;
};

} // namespace gridwright::script
