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

/// For each kind of thing, the highest id that has been in use. It is not content, so it never makes two values
/// unequal.
class HighestIds {
public:
    template <typename Thing>
    Id<Thing> of() const {
        const auto found = std::ranges::find(entries_, &tag<Thing>, &Entry::kind);
        return {found == entries_.end() ? 0 : found->highest};
    }

    /// It ignores a huge id that was typed into a file, which would leave no ids above it.
    template <typename Thing>
    void cover(Id<Thing> id) {
        if (id.value > INT32_MAX) return;
        const auto found = std::ranges::find(entries_, &tag<Thing>, &Entry::kind);
        if (found == entries_.end())
            entries_.push_back({&tag<Thing>, id.value});
        else
            found->highest = std::max(found->highest, id.value);
    }

    bool empty() const { return entries_.empty(); }
    bool operator==(const HighestIds& /*other*/) const { return true; }

private:
    /// Its address stands for the kind.
    template <typename Thing>
    static inline char tag = 0;

    struct Entry {
        const char* kind;
        std::uint32_t highest;
    };
    std::vector<Entry> entries_;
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

/// The id for one new thing: above those of `things`, and above the highest that has been in use.
template <typename Thing>
Id<Thing> unusedId(const std::vector<Thing>& things, const HighestIds& highest = {}) {
    const Id<Thing> used = highest.of<Thing>();
    if (const Id<Thing> id = IdSource<Thing>(things, {used}).next(); id > used) return id;
    for (Id<Thing> free{used.value + 1};; ++free.value) // A thing has the largest id that there is.
        if (!findById(things, free)) return free;
}

} // namespace gridwright
