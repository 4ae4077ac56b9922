// A 64-bit digest of state that is the same on every platform, for comparing runs. Not cryptographic.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace gridwright {

/// SplitMix64's finaliser: a bijection in which every input bit affects every output bit.
constexpr std::uint64_t mixBits(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

/// 2^64 divided by the golden ratio. It is odd, so adding it again and again visits every value.
inline constexpr std::uint64_t goldenStep = 0x9e3779b97f4a7c15;

class Hasher {
public:
    template <typename T>
        requires std::integral<T> || std::is_enum_v<T>
    void add(T value) {
        digest_ = mixBits(digest_ + goldenStep + static_cast<std::uint64_t>(value));
    }

    /// Platforms disagree on whether a char has a sign.
    void add(char value) = delete;

    /// Processors disagree on the sign of a NaN, so all NaNs count as one.
    void add(double value) { add(value == value ? std::bit_cast<std::uint64_t>(value) : ~std::uint64_t{0}); }

    void add(std::string_view text) {
        add(text.size());
        for (const char byte : text)
            add(static_cast<unsigned char>(byte));
    }

    /// Adds the values in order.
    template <typename... Values>
        requires(sizeof...(Values) > 1)
    void add(const Values&... values) {
        (add(values), ...);
    }

    std::uint64_t digest() const { return digest_; }

private:
    std::uint64_t digest_ = 0;
};

} // namespace gridwright
