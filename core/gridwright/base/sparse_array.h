// Large objects that only some slots have. A lookup reads one pointer, where a hash map would chase three.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace gridwright {

/// An object stays where it is until it is erased. A copy of the array has copies of the objects.
template <typename T>
class SparseArray {
public:
    using Slot = std::uint32_t;

    SparseArray() = default;
    SparseArray(const SparseArray& other) : items_(other.items_.size()) {
        other.forEach([&](Slot slot, const T& item) { items_[slot] = std::make_unique<T>(item); });
    }
    SparseArray(SparseArray&&) noexcept = default;
    SparseArray& operator=(const SparseArray& other) { return *this = SparseArray(other); }
    SparseArray& operator=(SparseArray&&) noexcept = default;
    ~SparseArray() = default;

    /// Null if the slot has none.
    T* find(Slot slot) { return slot < items_.size() ? items_[slot].get() : nullptr; }
    const T* find(Slot slot) const { return slot < items_.size() ? items_[slot].get() : nullptr; }

    /// Makes one if the slot has none.
    T& operator[](Slot slot) {
        if (slot >= items_.size()) items_.resize(slot + 1);
        if (!items_[slot]) items_[slot] = std::make_unique<T>();
        return *items_[slot];
    }

    void erase(Slot slot) {
        if (slot < items_.size()) items_[slot].reset();
    }

    /// Calls `visit(slot, item)` in order of slot.
    template <typename Visit>
    void forEach(Visit visit) const {
        for (Slot slot = 0; slot < items_.size(); ++slot)
            if (const T* item = items_[slot].get()) visit(slot, *item);
    }

    /// Without the objects.
    std::size_t memoryBytes() const { return items_.size() * sizeof(items_[0]); }

private:
    std::vector<std::unique_ptr<T>> items_;
};

} // namespace gridwright
