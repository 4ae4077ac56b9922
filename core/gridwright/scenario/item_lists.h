// What all lists of named things in a scenario share: unique ids and names, and the edit that puts or removes one.
#pragma once

#include <gridwright/base/text.h>
#include <gridwright/scenario/schedule_edits.h>

#include <memory_resource>
#include <set>
#include <unordered_set>

namespace gridwright {

/// Checks the count, the ids and the names, and then each item with `check`.
template <typename Item, typename Check>
Status checkItems(const std::vector<Item>& items, Check check) {
    if (items.size() > Item::limit) return Error{concat("there can be at most ", Item::limit, " of: ", Item::kind)};
    // The longest lists are checked at each edit, so the sets are spared an allocation an item.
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

/// Swaps the edit's item with the list's, where either may be missing. False if that changed nothing.
template <typename Item>
bool swapItem(std::vector<Item>& items, SetItem<Item>& edit) {
    auto place = std::ranges::find(items, edit.id, &Item::id);
    std::optional<Item> old;
    if (place != items.end()) {
        if (*place == edit.item) return false;
        old = std::move(*place);
        edit.position = static_cast<std::size_t>(items.erase(place) - items.begin());
    }
    place = items.begin() + static_cast<std::ptrdiff_t>(std::min(edit.position, items.size()));
    if (edit.item) items.insert(place, *std::move(edit.item));
    edit.item = std::move(old);
    return true;
}

/// Applies the edit, and takes it back if `check` then refuses the scenario.
template <typename Item, typename Check>
Result<Change> exchangeListed(std::vector<Item>& items, SetItem<Item>& edit, Aspect aspect, Check check) {
    if (edit.item ? edit.item->id != edit.id : !findById(items, edit.id))
        return Error{concat("that ", Item::kind, " no longer exists")};
    if (!swapItem(items, edit)) return Change();
    const Status status = check();
    if (status) return Change{aspect};
    swapItem(items, edit);
    return status.error();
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
