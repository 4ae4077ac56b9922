// Stable identities for authored things, so that a rename or a reordering breaks no reference.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <vector>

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

/// The highest id that has been in use. It is no part of the content, so it never makes two values unequal.
struct HighestId {
    std::uint32_t value = 0;

    bool operator==(const HighestId& /*other*/) const { return true; }
};

/// Hands out ids for new things, above all that are taken. When none is left up there, it gives the lowest free ones.
template <typename Thing>
class IdSource {
public:
    /// `referredTo` may have the ids of things that are gone. A new thing must not take over the references to those.
    explicit IdSource(const std::vector<Thing>& things, std::vector<Id<Thing>> referredTo = {})
        : taken_(std::move(referredTo)) {
        for (const Thing& thing : things)
            taken_.push_back(thing.id);
        if (!taken_.empty()) last_ = std::ranges::max(taken_);
    }

    Id<Thing> next() {
        if (last_.value == UINT32_MAX) {
            std::ranges::sort(taken_);
            wrapped_ = true;
            last_ = {};
        }
        do
            ++last_.value;
        while (wrapped_ && std::ranges::binary_search(taken_, last_));
        return last_;
    }

private:
    std::vector<Id<Thing>> taken_;
    Id<Thing> last_;
    bool wrapped_ = false;
};

/// The id for one new thing: above those of `things`, and above `highest`.
template <typename Thing>
Id<Thing> unusedId(const std::vector<Thing>& things, HighestId highest = {}) {
    std::vector<Id<Thing>> taken{{highest.value}};
    const Id<Thing> id = IdSource<Thing>(things, taken).next();
    if (id.value > highest.value) return id;
    for (Id<Thing> free{highest.value + 1};; ++free.value) // A thing has the largest id that there is.
        if (!findById(things, free)) return free;
}

} // namespace gridwright
