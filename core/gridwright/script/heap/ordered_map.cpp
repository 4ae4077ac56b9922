#include <gridwright/script/heap/ordered_map.h>

#include <gridwright/base/hash.h>

#include <algorithm>

namespace gridwright::script {

/// Most keys are consecutive whole numbers or heap indices, which never collide if they serve as their own hashes. So
/// that is the first probe. After a collision it uses double hashing.
inline std::size_t OrderedMap::slotOf(Value key) const {
    // Adding 2^52 + 2^51 moves a number's whole part into its lowest bits.
    const std::uint64_t first = key.isNumber() ? std::bit_cast<std::uint64_t>(key.asNumber() + 0x1.8p52) : key.index();
    const std::size_t mask = slots_.size() - 1;
    const auto fits = [&](std::size_t slot) { return slots_[slot] == 0 || entries_[slots_[slot] - 1].key == key; };
    if (fits(first & mask)) return first & mask;
    const std::uint64_t mixed = mixBits(std::bit_cast<std::uint64_t>(key));
    for (std::uint64_t probe = mixed;; probe += mixed >> 32 | 1)
        if (fits(probe & mask)) return probe & mask;
}

void OrderedMap::place(Value key, std::size_t position) {
    slots_[slotOf(key)] = static_cast<std::uint32_t>(position + 1);
    ++size_;
}

void OrderedMap::rebuild() {
    std::erase_if(entries_, [](const Entry& entry) { return !entry.live(); });
    if (entries_.capacity() > 4 * size_ + 16) entries_.shrink_to_fit();
    firstLive_ = 0;
    slots_ = std::vector<std::uint32_t>(std::bit_ceil(std::max<std::size_t>(3 * size_, 8)));
    for (std::uint32_t position = 0; position < size_; ++position)
        slots_[slotOf(entries_[position].key)] = position + 1;
}

std::span<const OrderedMap::Entry> OrderedMap::entriesFrom(std::uint64_t serial) const {
    const std::span<const Entry> all = entries();
    if (all.empty() || serial <= all.front().serial) return all;
    // Serials are consecutive unless entries have been dropped, so try the direct position before searching.
    const std::size_t most = std::min<std::uint64_t>(serial - all.front().serial, all.size());
    if (all[most - 1].serial < serial) return all.subspan(most);
    return {std::ranges::lower_bound(all, serial, {}, &Entry::serial), all.end()};
}

const OrderedMap::Entry* OrderedMap::find(Value key) const {
    const std::uint32_t number = size_ == 0 ? 0 : slots_[slotOf(key)];
    return number == 0 ? nullptr : &entries_[number - 1];
}

bool OrderedMap::set(Value key, Value value) {
    if (2 * entries_.size() >= slots_.size()) rebuild();
    std::uint32_t& number = slots_[slotOf(key)];
    if (number != 0) {
        entries_[number - 1].value = value;
        return false;
    }
    entries_.push_back({key, value, added_++});
    number = static_cast<std::uint32_t>(entries_.size());
    ++size_;
    return true;
}

bool OrderedMap::remove(Value key) {
    const Entry* const entry = find(key);
    if (!entry) return false;
    entries_[entry - entries_.data()] = {Value::empty(), {}, entry->serial};
    while (firstLive_ < entries_.size() && !entries_[firstLive_].live())
        ++firstLive_;
    if (4 * --size_ + 16 < entries_.size()) rebuild();
    return true;
}

void OrderedMap::clear() {
    entries_ = std::vector<Entry>();
    slots_ = std::vector<std::uint32_t>();
    size_ = firstLive_ = 0;
}

} // namespace gridwright::script
