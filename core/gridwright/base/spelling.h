// Suggests the name that a user probably meant.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

namespace gridwright {

/// The insertions, deletions, changes and swaps of neighbours that turn one name into the other, ignoring letter case.
/// Gives `limit + 1` if it takes more than `limit`.
std::size_t editDistance(std::string_view a, std::string_view b, std::size_t limit);

/// The closest candidate, if it could be a typo: about one edit in three letters. Ties go to one with the same first
/// letter, since `bag` and `Bag` are often an object and its class, and then to the earliest.
template <typename Names>
std::optional<std::string> nearestName(std::string_view name, const Names& candidates) {
    std::optional<std::string> nearest;
    std::size_t limit = std::min<std::size_t>((name.size() + 1) / 3, 4);
    const auto beginsAlike = [&](std::string_view other) { return other.starts_with(name.substr(0, 1)); };
    for (const auto& candidate : candidates) {
        const std::size_t distance = editDistance(name, candidate, limit);
        const bool winsTie = !nearest || (beginsAlike(candidate) && !beginsAlike(*nearest));
        if (distance > limit || (distance == limit && !winsTie)) continue;
        nearest = candidate;
        limit = distance;
    }
    return nearest;
}

/// For the end of a message: "; did you mean 'moveTo'?", or nothing.
template <typename Names>
std::string didYouMean(std::string_view name, const Names& candidates) {
    const auto nearest = nearestName(name, candidates);
    return nearest ? "; did you mean '" + *nearest + "'?" : "";
}

} // namespace gridwright
