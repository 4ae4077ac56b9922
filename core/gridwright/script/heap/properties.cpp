#include <gridwright/script/heap/properties.h>

#include <gridwright/base/hash.h>

#include <algorithm>
#include <utility>

namespace gridwright::script {

Properties::Properties(const Properties& other) {
    if (other.empty()) return;
    size_ = other.size_;
    capacity_ = other.capacity_;
    deleted_ = other.deleted_;
    storage_ = std::make_unique_for_overwrite<std::byte[]>(storageBytes());
    std::copy_n(other.storage_.get(), storageBytes(), storage_.get());
}

void Properties::swap(Properties& other) noexcept {
    std::swap(storage_, other.storage_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    std::swap(deleted_, other.deleted_);
}

std::size_t Properties::storageBytes() const {
    return capacity_ * (sizeof(Property) + (capacity_ > maxScanned ? 2 * sizeof(std::uint32_t) : 0));
}

std::uint32_t& Properties::slotOf(Key key) const {
    auto* const table = reinterpret_cast<std::uint32_t*>(begin() + capacity_);
    for (std::size_t probe = key * goldenStep >> 32;; ++probe) {
        std::uint32_t& slot = table[probe & (2 * capacity_ - 1)];
        if (slot == 0 || begin()[slot - 1].key == key) return slot;
    }
}

/// Also drops the deleted entries.
void Properties::reallocate(std::uint32_t capacity) {
    const Properties old = std::exchange(*this, {});
    capacity_ = capacity;
    storage_ = std::make_unique<std::byte[]>(storageBytes());
    for (const Property& property : old)
        if (property.key != noKey) add(property);
}

Property& Properties::add(const Property& property) {
    if (size_ == capacity_) reallocate(capacity_ == 0 ? 1 : std::max(4U, 2 * capacity_));
    if (capacity_ > maxScanned) slotOf(property.key) = size_ + 1;
    return begin()[size_++] = property;
}

void Properties::remove(Property& property) {
    property = {};
    if (2 * ++deleted_ > size_) reallocate(std::bit_ceil(2 * liveCount()));
}

void Properties::clear() {
    if (capacity_ > maxScanned) *this = {};
    size_ = deleted_ = 0;
}

} // namespace gridwright::script
