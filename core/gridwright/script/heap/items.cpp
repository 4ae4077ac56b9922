#include <gridwright/script/heap/items.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace gridwright::script {
namespace {

/// The two ranges may overlap.
void moveValues(const Value* from, std::size_t count, Value* to) {
    if (count > 0 && from != to) std::memmove(to, from, count * sizeof(Value));
}

} // namespace

void Items::swap(Items& other) noexcept {
    std::swap(first_, other.first_);
    std::swap(size_, other.size_);
    std::swap(roomBefore_, other.roomBefore_);
    std::swap(roomFromFirst_, other.roomFromFirst_);
}

void Items::relocate(std::size_t before, std::size_t after) {
    Value* const old = first_ - roomBefore_;
    const std::size_t total = std::max(before + size_ + after, capacity());
    Value* const storage = total > capacity() ? static_cast<Value*>(::operator new(total * sizeof(Value))) : old;
    moveValues(first_, size_, storage + before);
    if (storage != old && old) ::operator delete(old);
    first_ = storage + before;
    roomBefore_ = static_cast<std::uint32_t>(before);
    roomFromFirst_ = static_cast<std::uint32_t>(total - before);
}

// Each keeps room at the other end too, or else adding to both ends in turn would move everything each time.
void Items::makeRoomBefore(std::size_t count) {
    if (count > roomBefore_) relocate(std::max<std::size_t>(count, size_), std::min(roomFromFirst_ - size_, size_));
}

void Items::makeRoomAfter(std::size_t count) {
    if (size_ + count > roomFromFirst_) relocate(std::min(roomBefore_, size_), std::max<std::size_t>(count, size_));
}

void Items::clear() {
    first_ -= roomBefore_;
    roomFromFirst_ += std::exchange(roomBefore_, 0);
    size_ = 0;
}

void Items::assign(std::span<const Value> items) {
    clear();
    makeRoomAfter(items.size());
    std::ranges::copy(items, first_);
    size_ = static_cast<std::uint32_t>(items.size());
}

void Items::resize(std::size_t size) {
    if (size > size_) {
        makeRoomAfter(size - size_);
        std::fill(end(), first_ + size, Value::empty());
    }
    size_ = static_cast<std::uint32_t>(size);
}

void Items::replace(std::size_t start, std::size_t count, std::span<const Value> added) {
    const std::size_t following = size_ - start - count;
    const std::ptrdiff_t growth = std::ssize(added) - static_cast<std::ptrdiff_t>(count);
    if (start < following) {
        if (growth > 0) makeRoomBefore(growth);
        moveValues(first_, start, first_ - growth);
        first_ -= growth;
        roomBefore_ -= growth;
        roomFromFirst_ += growth;
    } else {
        if (growth > 0) makeRoomAfter(growth);
        moveValues(first_ + start + count, following, first_ + start + added.size());
    }
    size_ += growth;
    std::ranges::copy(added, first_ + start);
}

} // namespace gridwright::script
