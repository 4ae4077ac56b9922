// Inside the C library a fault is an exception. `guarded` turns it into a status before it reaches the caller.
#pragma once

#include <gridwright/base/result.h>
#include <gridwright/base/text.h>
#include <gridwright/gridwright.h>

#include <vector>

namespace gridwright::c {

struct Fault {
    gw_status status;
    std::string message;
};

/// Only in a catch block. Sets this thread's last error.
gw_status statusOfException() noexcept;

template <typename Body>
gw_status guarded(Body body) noexcept {
    try {
        body();
        return GW_OK;
    } catch (...) {
        return statusOfException();
    }
}

template <typename T>
T valueOf(Result<T> result, gw_status status = GW_BAD_ARGUMENT) {
    if (!result) throw Fault{status, result.error().describe()};
    return *std::move(result);
}

inline void check(Status status, gw_status otherwise = GW_BAD_ARGUMENT) {
    valueOf(std::move(status), otherwise);
}

inline void require(bool condition, const char* message) {
    if (!condition) throw Fault{GW_BAD_ARGUMENT, message};
}

/// `name` is the parameter's.
template <typename T>
T* notNull(T* pointer, const char* name) {
    if (!pointer) throw Fault{GW_BAD_ARGUMENT, concat('`', name, "` is NULL")};
    return pointer;
}

inline const char* orEmpty(const char* text) {
    return text ? text : "";
}

/// An empty array may have no address.
inline std::string_view bytesOf(const char* bytes, std::size_t size, const char* name) {
    return size == 0 ? std::string_view() : std::string_view(notNull(bytes, name), size);
}

/// The two parameters through which a function hands back an array.
template <typename Item>
class ArrayOut {
public:
    ArrayOut(const Item** items, std::size_t* count, const char* name)
        : items_(notNull(items, name)), count_(notNull(count, "count")) {}

    void set(const std::vector<Item>& items) const {
        *items_ = items.data();
        *count_ = items.size();
    }

private:
    const Item** items_;
    std::size_t* count_;
};

} // namespace gridwright::c
