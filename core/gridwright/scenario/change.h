// What an edit changed, so that each view refreshes only when it has to.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <utility>

namespace gridwright {

enum class Aspect : std::uint8_t {
    Notes,
    Cells,
    MapSize,
    TerrainTable,
    Rules,
    Shape,
    Barriers,
    LinkList,
    MarkerList,
    Paths,
    Schedule,
    Charts,
    World,
    Testing,
    Sources ///< The baseline or the libraries.
};

class Change {
public:
    Change() = default;
    Change(std::initializer_list<Aspect> aspects) {
        for (const Aspect aspect : aspects)
            aspects_ |= 1U << static_cast<unsigned>(aspect);
    }

    /// For when the whole scenario is replaced.
    static Change everything() {
        Change change;
        change.aspects_ = ~0U;
        return change;
    }

    bool empty() const { return aspects_ == 0; }
    bool touches(Aspect aspect) const { return touchesAny({aspect}); }
    bool touchesAny(Change other) const { return (aspects_ & other.aspects_) != 0; }
    bool touchesMap() const {
        return touchesAny({Aspect::Cells, Aspect::MapSize, Aspect::TerrainTable, Aspect::Rules, Aspect::Shape,
                           Aspect::Barriers, Aspect::LinkList});
    }

    Change& operator|=(Change other) {
        aspects_ |= other.aspects_;
        return *this;
    }

private:
    unsigned aspects_ = 0;
};

/// Swaps a part of the scenario with an edit's value for it, and gives `change` unless they were equal.
template <typename T>
Change swapPart(T& part, T& value, Change change) {
    if (part == value) return {};
    std::swap(part, value);
    return change;
}

} // namespace gridwright
