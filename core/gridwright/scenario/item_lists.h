// What all lists of named things in a scenario share: unique ids and names.
#pragma once

#include <gridwright/base/text.h>
#include <gridwright/scenario/schedule.h>

#include <memory_resource>
#include <set>
#include <unordered_set>

namespace gridwright {

/// Checks the count, the ids and the names, and then each item with `check`.
template <typename Item, typename Check>
Status checkItems(const std::vector<Item>& items, Check check) {
    if (items.size() > Item::limit) return Error{concat("there can be at most ", Item::limit, " of: ", Item::kind)};
    // Long lists are checked at every edit, so an arena saves the sets one allocation per item.
    std::pmr::monotonic_buffer_resource arena;
    std::pmr::unordered_set<std::uint32_t> ids({0}, items.size(), &arena);
    std::pmr::unordered_set<std::string_view> names(items.size(), &arena);
    for (const Item& item : items) {
        const auto fault = [&item](const auto&... cause) { return Error{concat(titleOf(item), ": ", cause...)}; };
        if (!names.insert(item.name).second) return fault("another ", Item::kind, " has that name");
        if (!ids.insert(item.id.value).second) return fault("the id ", item.id.value, " is not free");
        if (const Status named = checkName(item.name); !named) return fault(named.error().message);
        if (const Status checked = check(item); !checked) return fault(checked.error().message);
    }
    return {};
}

template <typename Item>
Status checkItems(const std::vector<Item>& items) {
    return checkItems(items, [](const Item&) { return Status(); });
}

/// `stem`, or else "stem2", "stem3" and so on: the first that no item has.
template <typename Item>
std::string unusedItemName(const std::vector<Item>& items, const std::string& stem) {
    std::set<std::string_view> names;
    for (const Item& item : items)
        names.insert(item.name);
    std::string name = stem;
    for (int number = 2; names.contains(name); ++number)
        name = concat(stem, number);
    return name;
}

} // namespace gridwright
