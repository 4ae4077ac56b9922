// An immutable value whose copies share it, for large parts of something that has to stay cheap to copy.
#pragma once

#include <memory>

namespace gridwright {

/// Reads as `T{}` until it is given a value. To change it, assign a changed copy.
template <typename T>
class Shared {
public:
    Shared() = default;
    Shared(T value) : value_(std::make_shared<const T>(std::move(value))) {}

    const T& operator*() const {
        static const T blank{};
        return value_ ? *value_ : blank;
    }
    const T* operator->() const { return &**this; }

    bool operator==(const Shared& other) const { return value_ == other.value_ || **this == *other; }

private:
    std::shared_ptr<const T> value_;
};

} // namespace gridwright
