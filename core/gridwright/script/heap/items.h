// The elements of an array: a vector with room at both ends, so that a queue is as cheap as a stack.
#pragma once

#include <gridwright/script/value.h>

#include <cstddef>
#include <span>

namespace gridwright::script {

class Items {
public:
    Items() = default;
    Items(const Items& other) {
        if (!other.empty()) assign(other);
    }
    Items(Items&& other) noexcept { swap(other); }
    Items& operator=(Items other) noexcept {
        swap(other);
        return *this;
    }
    ~Items() {
        if (first_) ::operator delete(first_ - roomBefore_);
    }

    Value* begin() { return first_; }
    Value* end() { return first_ + size_; }
    const Value* begin() const { return first_; }
    const Value* end() const { return first_ + size_; }
    Value& operator[](std::size_t index) { return first_[index]; }
    const Value& operator[](std::size_t index) const { return first_[index]; }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    std::size_t capacity() const { return std::size_t{roomBefore_} + roomFromFirst_; }

    void append(Value item) {
        if (size_ == roomFromFirst_) makeRoomAfter(1);
        first_[size_++] = item;
    }
    void assign(std::span<const Value> items);
    /// New elements are holes.
    void resize(std::size_t size);
    /// Puts `added` in place of `count` elements from `start`. It moves those before or those after, whichever are
    /// fewer.
    void replace(std::size_t start, std::size_t count, std::span<const Value> added);
    /// Keeps the capacity.
    void clear();
    void shrinkToFit() { *this = Items(*this); }

private:
    void swap(Items& other) noexcept;
    void makeRoomBefore(std::size_t count);
    void makeRoomAfter(std::size_t count);
    /// Leaves at least this much room on each side.
    void relocate(std::size_t before, std::size_t after);

    Value* first_ = nullptr;
    std::uint32_t size_ = 0;
    std::uint32_t roomBefore_ = 0;
    std::uint32_t roomFromFirst_ = 0; ///< The capacity from `first_` on, including the elements.
};

} // namespace gridwright::script
