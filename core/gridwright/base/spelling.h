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

/// The first of the closest candidates, if it is close enough to be a slip: about one edit in three letters.
template <typename Names>
std::optional<std::string> nearestName(std::string_view name, const Names& candidates) {
    std::optional<std::string> nearest;
    std::size_t best = std::min<std::size_t>((name.size() + 1) / 3, 4) + 1;
    for (const auto& candidate : candidates) {
        const std::size_t distance = editDistance(name, candidate, best - 1);
        if (distance >= best) continue;
        nearest = candidate;
        if (distance == 0) break;
        best = distance;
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
