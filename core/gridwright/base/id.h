// Stable identities for authored things, so that a rename or a reordering breaks no reference.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>

namespace gridwright {

/// `Thing` only tells the kinds of id apart. Zero means none.
template <typename Thing>
struct Id {
    std::uint32_t value = 0;

    explicit operator bool() const { return value != 0; }
    auto operator<=>(const Id&) const = default;
};

/// The element of `things` whose `id` member matches, or null.
template <typename Things, typename Thing>
auto* findById(Things& things, Id<Thing> id) {
    const auto found = std::ranges::find(things, id, &Thing::id);
    return found == things.end() ? nullptr : &*found;
}

/// An id that no element of `things` has.
template <typename Things>
auto unusedId(const Things& things) {
    Id<typename Things::value_type> highest;
    for (const auto& thing : things)
        highest = std::max(highest, thing.id);
    return decltype(highest){highest.value + 1};
}

} // namespace gridwright
