// The shapes that several sections of a scenario file share: text as lines, times, and lists of things with ids.
#pragma once

#include <gridwright/io/json_reader.h>
#include <gridwright/time/duration.h>

namespace gridwright {

/// Several lines are an array, so that the file can be read and diffed.
nlohmann::ordered_json linesToJson(std::string_view text);
std::string linesFromJson(const JsonReader& json);

/// Seconds, or text such as "250ms".
Duration timeFromJson(const JsonReader& json);

/// An array whose items `read` makes, after any built-in `items`. One that was typed without an id gets a free one,
/// which is not among those that the file refers to.
template <typename Item, typename Read>
std::vector<Item> itemsFromJson(const JsonReader& json, Read read, std::vector<Item> items = {},
                                std::vector<Id<Item>> referredTo = {}) {
    const std::vector<JsonReader> sources = json.items(Item::limit);
    items.reserve(sources.size());
    for (const JsonReader& source : sources) {
        items.push_back(read(source));
        if (const auto id = source.find("id")) items.back().id = id->template id<Item>();
    }
    IdSource<Item> ids(items, std::move(referredTo));
    for (Item& item : items)
        if (!item.id) item.id = ids.next();
    return items;
}

} // namespace gridwright
