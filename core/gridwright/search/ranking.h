// How a search picks its next cell, and what it calls the numbers that it picks by.
#pragma once

#include <cmath>
#include <cstdint>
#include <string_view>

namespace gridwright {

struct SearchRanking {
    enum class Order : std::uint8_t {
        LowestKey, ///< The latest to be added comes first among equals.
        BothEnds,  ///< Two such lists take turns: the start's, then the goal's.
        Stack,     ///< The key only chooses among the neighbours of the top cell.
        Recorded,  ///< Another solver's. Only its record tells.
    };

    Order order = Order::LowestKey;

    /// `h` is empty if the search has no estimate. `key` may be the same as `g` or `h`.
    std::string_view key = "f";
    std::string_view g = "g";
    std::string_view h = "h";
    std::string_view meaning = "g, the cost from the start, plus h, the estimate to the goal"; ///< Of the key.
    bool wholeKeys = false;

    double unit = 1;           ///< The search counts in whole multiples of this cost.
    std::int64_t bucket = 1;   ///< In units. Keys in one bucket count as equal.
    bool goalWinsTies = false; ///< The goal comes after exactly those cells whose own keys are lower.

    bool usesBuckets() const { return bucket > 1; }
    double bucketCost() const { return static_cast<double>(bucket) * unit; }

    /// The lowest key of the bucket that holds `value`. Half a unit keeps rounding from crossing an edge.
    double bucketOf(double value) const {
        return usesBuckets() ? std::floor((value + unit / 2) / bucketCost()) * bucketCost() : value;
    }
};

} // namespace gridwright
