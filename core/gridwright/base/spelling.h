// Suggests the name that a user probably meant.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

namespace gridwright {

/// The insertions, deletions, changes and swaps of neighbours that turn one name into the other, ignoring letter case.
/// Gives `most + 1` if it takes more than `most`.
std::size_t editDistance(std::string_view a, std::string_view b, std::size_t most);

/// The first of the closest candidates, if it is close enough to be a slip: about one edit in three letters. One that
/// begins alike wins a tie, since `bag` and `Bag` are often a thing and its class.
template <typename Names>
std::optional<std::string> nearestName(std::string_view name, const Names& candidates) {
    std::optional<std::string> nearest;
    std::size_t most = std::min<std::size_t>((name.size() + 1) / 3, 4);
    const auto beginsAlike = [&](std::string_view other) { return other.starts_with(name.substr(0, 1)); };
    for (const auto& candidate : candidates) {
        const std::size_t distance = editDistance(name, candidate, most);
        const bool winsTie = !nearest || (beginsAlike(candidate) && !beginsAlike(*nearest));
        if (distance > most || (distance == most && !winsTie)) continue;
        nearest = candidate;
        most = distance;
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
