// The entries of a Map or a Set, in order of insertion.
#pragma once

#include <gridwright/script/value.h>

#include <cstddef>
#include <span>
#include <vector>

namespace gridwright {
struct Persistence;
}

namespace gridwright::script {

/// Keys are compared by their bits, so equal strings must be interned first.
class OrderedMap {
public:
    struct Entry {
        Value key; ///< Empty, once it is deleted.
        Value value;
        /// How many were added before it. An iterator holds one of these, so it keeps its place when entries move.
        std::uint64_t serial = 0;

        bool live() const { return key != Value::empty(); }
    };

    static constexpr std::size_t entryBytes = sizeof(Entry) + 2 * sizeof(std::uint32_t);

    std::size_t size() const { return size_; }
    /// Both hold deleted entries too.
    std::span<const Entry> entries() const { return std::span(entries_).subspan(firstLive_); }
    std::span<const Entry> entriesFrom(std::uint64_t serial) const;

    const Entry* find(Value key) const;
    /// Whether the key is new.
    bool set(Value key, Value value);
    /// Whether the key was there.
    bool remove(Value key);
    void clear();

    /// Replaces each key and each value. Keys that differ must still differ.
    template <typename Replace>
    void transform(Replace replace) {
        for (Entry& entry : entries_)
            entry = {replace(entry.key), replace(entry.value), entry.serial};
        rebuild();
    }

private:
    friend struct gridwright::Persistence;

    /// Where the key is in `slots_`, or else where it would go.
    std::size_t slotOf(Value key) const;
    /// Enters a new key in the table.
    void place(Value key, std::size_t position);
    /// Drops the deleted entries, and makes room for half as many again as are left.
    void rebuild();

    std::vector<Entry> entries_;
    std::vector<std::uint32_t> slots_; ///< A hash table, at most half full, of one more than each entry's position.
    std::size_t size_ = 0;
    std::size_t firstLive_ = 0; ///< So that taking the oldest entry again and again stays cheap.
    std::uint64_t added_ = 0;
};

} // namespace gridwright::script
