// The properties of an object or the variables of a scope, in order of creation.
#pragma once

#include <gridwright/script/value.h>

#include <cstddef>
#include <memory>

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

    Property* find(Key key) const;
    /// The key must be new.
    Property& add(const Property& property);
    void remove(Property& property);
    /// A small allocation stays for the next use.
    void clear();

private:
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
