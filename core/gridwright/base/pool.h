// Reuses objects instead of allocating them. Acquiring and releasing are a pop and a push on a free list.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

namespace gridwright {

/// Objects lie in one array and are known by their slot, so a copy of the pool is a snapshot.
template <typename T>
class Pool {
public:
    using Slot = std::uint32_t;

    explicit Pool(std::size_t initial = 0, std::size_t maximum = UINT32_MAX) { configure(initial, maximum); }

    /// Grows the pool to `initial` objects. Lowering the maximum does not release objects that are in use.
    void configure(std::size_t initial, std::size_t maximum) {
        maximum_ = maximum;
        const std::size_t made = items_.size();
        items_.resize(std::max(made, std::min(initial, maximum)));
        used_.resize(items_.size());
        for (std::size_t slot = items_.size(); slot > made; --slot)
            free_.push_back(static_cast<Slot>(slot - 1));
    }

    /// The object is not reset. Returns nothing if the maximum number are already in use.
    std::optional<Slot> acquire() {
        if (size() >= maximum_) return std::nullopt;
        if (free_.empty()) configure(items_.size() + 1, maximum_);
        const Slot slot = free_.back();
        free_.pop_back();
        used_[slot] = true;
        return slot;
    }

    /// The slot must be in use.
    void release(Slot slot) {
        used_[slot] = false;
        free_.push_back(slot);
    }

    T& operator[](Slot slot) { return items_[slot]; }
    const T& operator[](Slot slot) const { return items_[slot]; }

    /// How many are in use.
    std::size_t size() const { return items_.size() - free_.size(); }
    /// How many were ever made. Every slot is below this.
    Slot made() const { return static_cast<Slot>(items_.size()); }

    /// Calls `visit(slot)` for each that is in use, in order. It may release that slot.
    template <typename Visit>
    void forEach(Visit visit) const {
        for (Slot slot = 0; slot < made(); ++slot)
            if (used_[slot]) visit(slot);
    }

    std::size_t memoryBytes() const { return items_.size() * (sizeof(T) + 1) + free_.size() * sizeof(Slot); }

private:
    friend struct Persistence;

    std::vector<T> items_;
    std::vector<std::uint8_t> used_;
    std::vector<Slot> free_;
    std::size_t maximum_ = 0;
};

} // namespace gridwright
