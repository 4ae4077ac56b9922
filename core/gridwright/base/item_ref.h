// Refers to an authored thing of any kind: a script, a chart, an agent type and so on.
#pragma once

#include <gridwright/base/id.h>

#include <string>
#include <string_view>

namespace gridwright {

/// It survives a rename. Any `Id` converts to one, if its thing has a `static constexpr std::string_view kind`.
struct ItemRef {
    ItemRef() = default;
    template <typename Thing>
    ItemRef(Id<Thing> of) : id(of.value), kind(of ? Thing::kind : std::string_view()) {}

    /// None, if it refers to another kind of thing.
    template <typename Thing>
    Id<Thing> as() const {
        return {kind == Thing::kind ? id : 0};
    }

    explicit operator bool() const { return id != 0; }
    auto operator<=>(const ItemRef&) const = default;

    std::uint32_t id = 0;
    std::string_view kind;
};

/// How messages name an item, as in "task 'blink'".
template <typename Item>
std::string titleOf(const Item& item) {
    return std::string(Item::kind) + " '" + item.name + '\'';
}

} // namespace gridwright
