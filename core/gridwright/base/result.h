// How the core reports bad input: as a value, with the place and the cause.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace gridwright {

struct Error {
    std::string message;
    int line = 0;   ///< From 1, or 0 when the cause has no place in a text.
    int column = 0; ///< From 1, or 0 when unknown.

    /// Gives "source:line:column: message", without the parts that are unknown.
    std::string describe(std::string source = {}) const;

    bool operator==(const Error&) const = default;
};

/// A value, or the reason why there is none.
template <typename T = std::monostate>
class [[nodiscard]] Result {
public:
    Result() : value_(std::in_place) {}
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : error_(std::move(error)) {}

    bool ok() const { return value_.has_value(); }
    explicit operator bool() const { return ok(); }

    T& operator*() & { return value_.value(); }
    const T& operator*() const& { return value_.value(); }
    T operator*() && { return std::move(value_).value(); }
    T* operator->() { return &value_.value(); }
    const T* operator->() const { return &value_.value(); }

    const Error& error() const { return error_; }

private:
    // A std::variant would take longer to compile, and there is a Result of nearly every type.
    std::optional<T> value_;
    Error error_;
};

/// Success (`return {};`) or an error.
using Status = Result<>;

Status statusOf(const auto& result) {
    return result ? Status() : result.error();
}

} // namespace gridwright
