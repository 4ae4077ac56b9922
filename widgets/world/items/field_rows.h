// Rows for the kinds of value that the world's items are made of.
#pragma once

#include "widgets/kit/property_sheet.h"
#include "widgets/kit/text.h"

#include <gridwright/scenario/scenario.h>

namespace gridwright {

/// A part of an item, and the way to store another value for it.
template <typename T>
struct Lens {
    T value;
    std::function<void(const T&)> put;

    template <typename Part, typename Whole>
    Lens<Part> operator[](Part Whole::*member) const {
        const auto putPart = [whole = *this, member](const Part& part) {
            whole.change([&](T& edited) { edited.*member = part; });
        };
        return {value.*member, putPart};
    }

    /// An element of a vector or a map.
    template <typename Key>
    auto at(const Key& key) const {
        using Part = std::remove_cvref_t<decltype(value.at(key))>;
        return Lens<Part>{value.at(key), [whole = *this, key](const Part& part) {
                              whole.change([&](T& edited) { edited[key] = part; });
                          }};
    }

    template <typename Modify>
    void change(Modify modify) const {
        T edited = value;
        modify(edited);
        put(edited);
    }
};

class FieldRows : public SheetRows {
public:
    explicit FieldRows(const Scenario& scenario) : scenario_(scenario) {}

    // The row that suits the value's type.
    void field(const QString& name, const QString& tip, const Lens<std::string>& text);
    void field(const QString& name, const QString& tip, const Lens<double>& number);
    void field(const QString& name, const QString& tip, const Lens<int>& whole);
    void field(const QString& name, const QString& tip, const Lens<bool>& flag);
    void field(const QString& name, const QString& tip, const Lens<Colour>& colour);
    void field(const QString& name, const QString& tip, const Lens<Duration>& time);
    void field(const QString& name, const QString& tip, const Lens<Rect>& area);
    void field(const QString& name, const QString& tip, const Lens<std::vector<Cell>>& cells);
    void field(const QString& name, const QString& tip, const Lens<Brain>& brain);
    void field(const QString& name, const QString& tip, const Lens<Components>& components);
    void field(const QString& name, const QString& tip, const Lens<Senses>& senses);
    void field(const QString& name, const QString& tip, const Lens<Id<Profile>>& profile);
    void field(const QString& name, const QString& tip, const Lens<Id<ClockDefinition>>& clock);
    void field(const QString& name, const QString& tip, const Lens<std::vector<Id<Ability>>>& chain);
    void field(const QString& name, const QString& tip, const Lens<std::vector<Id<Modifier>>>& worn);

    /// A row for each, and one that adds another. Those of `inherited` that are not among `own` are shown faint.
    void stats(const Lens<Stats>& own, const Stats& inherited = {});

    /// The rows of a value that is `inherited` until it is edited. The first then has a button that undoes that.
    template <typename T>
    void overridable(const QString& name, const QString& tip, const Lens<std::optional<T>>& own, const T& inherited) {
        const std::size_t first = rows.size();
        field(name, tip, Lens<T>{own.value.value_or(inherited), own.put});
        if (own.value) return offerRevert(rows[first], [own] { own.put(std::nullopt); });
        for (std::size_t row = first; row < rows.size(); ++row)
            rows[row].inherited = true;
        if (rows[first].kind == SheetRow::Kind::Heading) rows[first].text = PropertySheet::tr("inherited");
    }

    /// One of `items`, by its name. `none` names the empty id, if that may be chosen.
    template <typename Key, typename Items>
    void pick(const QString& name, const QString& tip, const Lens<Key>& chosen, const Items& items,
              const QString& none = {}) {
        std::vector<std::pair<QString, Key>> options;
        if (!none.isEmpty()) options.emplace_back(none, Key());
        for (const auto& item : items)
            options.emplace_back(toQt(item.name), item.id);
        pickAmong(name, tip, chosen, options);
    }

    template <typename Key>
    void pickAmong(const QString& name, const QString& tip, const Lens<Key>& chosen,
                   const std::vector<std::pair<QString, Key>>& options) {
        QStringList names;
        QString current = PropertySheet::tr("(none)");
        for (const auto& [label, key] : options) {
            names << label;
            if (key == chosen.value) current = label;
        }
        choice(name, current, names, tip, [chosen, options](int index) { chosen.put(options[index].second); });
    }

    static void offerRemoval(SheetRow& row, std::function<void()> remove);

private:
    static void offerRevert(SheetRow& row, std::function<void()> revert);

    template <typename Item>
    void sequence(const QString& name, const QString& tip, const Lens<std::vector<Id<Item>>>& ids,
                  const std::vector<Item>& items);

    const Scenario& scenario_;
};

} // namespace gridwright
