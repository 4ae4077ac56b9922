// Merges one item field by field, and its stats and properties key by key.
#pragma once

#include <gridwright/scenario/field_walk.h>
#include <gridwright/scenario/merge_steps.h>

#include <set>

namespace gridwright::merging {

/// All of a zone's form. Its parts make sense only together.
struct ZoneForm {
    Rect area;
    Outline outline;
    std::vector<Point> corners;

    bool operator==(const ZoneForm&) const = default;
};

class FieldMerger {
public:
    /// `whole` has the item's key, title and places.
    FieldMerger(Merge& merge, MergeConflict whole) : merge_(merge), whole_(std::move(whole)) {}

    /// `base` is null if the item has no earlier version.
    template <typename T>
    void merge(const T* base, T& mine, const T& source, const std::string& name = {}) {
        if (mine == source || (base && *base == source)) return;
        if (base && *base == mine)
            mine = source;
        else
            mergeParts(base, mine, source, name);
    }

private:
    /// For what both sides have changed. A value that has no parts is a conflict.
    template <typename T>
    void mergeParts(const T* base, T& mine, const T& source, const std::string& name) {
        if constexpr (std::same_as<T, Marker>) {
            mergeMember(base, mine, source, &T::name, "name");
            mergeMember(base, mine, source, &T::cell, "place");
        } else if constexpr (std::same_as<T, Link>) {
            mergeMember(base, mine, source, &T::from, "start");
            mergeMember(base, mine, source, &T::to, "end");
            mergeMember(base, mine, source, &T::cost, "cost");
            mergeMember(base, mine, source, &T::oneWay, "one way");
        } else if constexpr (std::same_as<T, Zone>) {
            mergeZone(base, mine, source);
        } else if constexpr (Described<T>) {
            forEachMember<T>([&](auto member, const Field& field) {
                mergeMember(base, mine, source, member, std::string(field.key.empty() ? "place" : field.key));
            });
        } else if constexpr (isInstanceOf<T, std::map>) {
            mergeKeys(base, mine, source);
        } else if (merge_.takesSource({concat(whole_.key, ' ', name, ' ', textOf(mine)),
                                       concat(whole_.subject, ": ", name), textOf(mine), textOf(source),
                                       whole_.places})) {
            mine = source;
        }
    }

    template <typename Item, typename T>
    void mergeMember(const Item* base, Item& mine, const Item& source, T Item::*member, const std::string& name) {
        merge(base ? &(base->*member) : nullptr, mine.*member, source.*member, name);
    }

    void mergeZone(const Zone* base, Zone& mine, const Zone& source) {
        const auto formOf = [](const Zone& zone) { return ZoneForm{zone.area, zone.outline, zone.corners}; };
        const ZoneForm before = formOf(base ? *base : mine);
        ZoneForm form = formOf(mine);
        merge(base ? &before : nullptr, form, formOf(source), "place");
        mine.area = form.area;
        mine.outline = form.outline;
        mine.corners = std::move(form.corners);
        mergeMember(base, mine, source, &Zone::name, "name");
        mergeMember(base, mine, source, &Zone::data, {});
    }

    template <typename Named>
    void mergeKeys(const Named* base, Named& mine, const Named& source) {
        using Value = std::optional<typename Named::mapped_type>;
        std::set<std::string> names;
        for (const Named* side : {static_cast<const Named*>(&mine), &source})
            for (const auto& entry : *side)
                names.insert(entry.first);
        for (const std::string& name : names) {
            const auto valueIn = [&](const Named& side) {
                return side.contains(name) ? Value(side.at(name)) : Value();
            };
            const Value before = base ? valueIn(*base) : Value();
            Value value = valueIn(mine);
            merge(&before, value, valueIn(source), name);
            if (value)
                mine[name] = *value;
            else
                mine.erase(name);
        }
    }

    template <typename T>
    std::string textOf(const T& value) const {
        if constexpr (std::same_as<T, bool>) {
            return value ? "yes" : "no";
        } else if constexpr (std::is_arithmetic_v<T> || std::same_as<T, std::string>) {
            return concat(value);
        } else if constexpr (std::same_as<T, Cell>) {
            return toString(value);
        } else if constexpr (std::same_as<T, Rect>) {
            return placeText(value);
        } else if constexpr (std::same_as<T, ZoneForm>) {
            return concat(outlineNames[static_cast<int>(value.outline)], " at ", placeText(value.area));
        } else if constexpr (std::same_as<T, ObjectReference>) {
            return value.name;
        } else if constexpr (isInstanceOf<T, std::optional>) {
            return value ? textOf(*value) : "none";
        } else if constexpr (isInstanceOf<T, std::variant>) {
            return std::visit([this](const auto& alternative) { return this->textOf(alternative); }, value);
        } else if constexpr (isInstanceOf<T, std::vector>) {
            std::string text;
            for (const auto& element : value)
                text += concat(text.empty() ? "" : "  ", textOf(element));
            return text.empty() ? "none" : text;
        } else if constexpr (isInstanceOf<T, Id>) {
            return nameOf(value);
        } else {
            return "changed";
        }
    }

    template <typename Item>
    std::string nameOf(Id<Item> id) const {
        if constexpr (HasListOf<World, Item>)
            for (const World* world : {&merge_.mine.world, &merge_.source.world})
                if (const Item* item = findById(itemsOf<Item>(*world), id)) return item->name;
        return id ? "changed" : "none";
    }

    Merge& merge_;
    MergeConflict whole_;
};

} // namespace gridwright::merging
