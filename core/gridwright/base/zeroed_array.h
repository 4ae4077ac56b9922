// A fixed array of zeros whose pages cost nothing until they are touched, which std::vector cannot offer.
#pragma once

#include <cstdlib>
#include <memory>
#include <new>
#include <type_traits>

namespace gridwright {

template <typename T>
    requires std::is_trivially_copyable_v<T>
class ZeroedArray {
public:
    explicit ZeroedArray(std::size_t size = 1) : size_(size), items_(static_cast<T*>(std::calloc(size, sizeof(T)))) {
        if (!items_) throw std::bad_alloc();
    }

    T& operator[](std::ptrdiff_t index) { return items_.get()[index]; }
    const T& operator[](std::ptrdiff_t index) const { return items_.get()[index]; }
    void clear() { *this = ZeroedArray(size_); }

private:
    struct Free {
        void operator()(T* items) const { std::free(items); }
    };

    std::size_t size_;
    std::unique_ptr<T, Free> items_;
};

} // namespace gridwright
