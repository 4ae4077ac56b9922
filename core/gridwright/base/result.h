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
    Result() = default;
    Result(T value) : state_(std::in_place_index<0>, std::move(value)) {}
    Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

    bool ok() const { return state_.index() == 0; }
    explicit operator bool() const { return ok(); }

    T& operator*() & { return std::get<0>(state_); }
    const T& operator*() const& { return std::get<0>(state_); }
    T operator*() && { return std::get<0>(std::move(state_)); }
    T* operator->() { return &std::get<0>(state_); }
    const T* operator->() const { return &std::get<0>(state_); }

    const Error& error() const { return std::get<1>(state_); }

private:
    std::variant<T, Error> state_;
};

/// Success (`return {};`) or an error.
using Status = Result<>;

} // namespace gridwright
