#include "widgets/document/field_rows.h"

#include "widgets/kit/text.h"

#include <gridwright/scenario/field_walk.h>
#include <gridwright/scenario/object_edits.h>
#include <gridwright/scenario/property_text.h>
#include <gridwright/scenario/reference_scope.h>

#include <QRegularExpression>

namespace gridwright {
namespace {

/// Reads pairs of whole numbers, separated by spaces, punctuation or "to".
Result<std::vector<Cell>> readCells(const QString& text) {
    static const QRegularExpression separators("(?:[\\s,;()]|to)+");
    const QStringList numbers = text.split(separators, Qt::SkipEmptyParts);
    std::vector<Cell> cells;
    for (qsizetype i = 0; i < numbers.size(); i += 2) {
        const std::string pair = numbers.mid(i, 2).join(',').toStdString();
        const std::optional<Cell> cell = parseCell(pair);
        if (!cell || !Rect{0, 0, maxMapSide, maxMapSide}.contains(*cell))
            return Error{'\'' + pair + "' is not a cell such as 4,12"};
        cells.push_back(*cell);
    }
    return cells;
}

Result<Rect> readArea(const QString& text) {
    const auto corners = readCells(text);
    if (!corners) return corners.error();
    if (corners->empty() || corners->size() > 2) return Error{"expected a cell, or two corners such as 2,2 to 9,5"};
    return Rect::spanning(corners->front(), corners->back());
}

Result<int> readWholeNumber(const QString& text) {
    bool ok = false;
    const int value = text.toInt(&ok);
    if (!ok) return Error{'\'' + text.toStdString() + "' is not a whole number"};
    return value;
}

/// A number without a unit is in seconds. It may have a decimal comma.
Result<Duration> readTime(const QString& typed) {
    const QString text = QString(typed).replace(',', '.');
    return parseDuration((readNumber(text) ? text + 's' : text).toStdString());
}

/// Whether the field has any effect, given the rest of the item.
bool fieldApplies(const Gate& gate, std::string_view key) {
    if (key == "open" || key == "locked") return gate.door && !gate.chart;
    return key != "terrain" || !gate.zone;
}
bool fieldApplies(const Prototype& prototype, std::string_view key) {
    return key != "waypoints" || !prototype.route;
}
bool fieldApplies(const auto& /*other*/, std::string_view /*key*/) {
    return true;
}

/// The edit for an item in which one row has changed, with whatever has to change along with that.
template <typename Item>
Result<Edit> editForRow(const Scenario& scenario, Item edited) {
    if constexpr (std::same_as<Item, Zone>) {
        if (const Zone* old = findById(scenario.world.zones, edited.id)) {
            const Rect area = std::exchange(edited.area, old->area);
            const Outline outline = std::exchange(edited.outline, old->outline);
            edited = withOutline(withBounds(edited, area, scenario.map.shape), outline, scenario.map.shape);
        }
    }
    if constexpr (requires { edited.data; })
        return putKeepingReferences(scenario.world, std::move(edited));
    else
        return Edit(putItem(std::move(edited)));
}

/// A copy of a part of an item, with a function that stores a new value for that part.
template <typename T>
struct Lens {
    T value;
    std::function<Status(const T&)> put;

    template <typename Part, typename Whole>
    Lens<Part> operator[](Part Whole::*member) const {
        return {value.*member, [whole = *this, member](const Part& part) {
                    return whole.change([&](T& edited) { edited.*member = part; });
                }};
    }

    /// An element of a vector or a map.
    template <typename Key>
    auto at(const Key& key) const {
        using Part = std::remove_cvref_t<decltype(value.at(key))>;
        return Lens<Part>{value.at(key), [whole = *this, key](const Part& part) {
                              return whole.change([&](T& edited) { edited[key] = part; });
                          }};
    }

    template <typename Modify>
    Status change(Modify modify) const {
        T edited = value;
        modify(edited);
        return put(edited);
    }
};

class FieldRows : public SheetRows {
public:
    /// Source code and blocks get a link that calls `openEditor`, or without it no row.
    explicit FieldRows(const Scenario& scenario, std::function<void()> openEditor = {})
        : scenario_(scenario), openEditor_(std::move(openEditor)) {}

    /// Rows that have no heading come first, or they would seem to belong to the heading above them.
    template <Described Struct>
    void addFields(const Lens<Struct>& whole) {
        const Traits inherited = inheritedBy(whole.value);
        std::vector<SheetRow> sections;
        std::string_view group;
        for (const bool last : {false, true})
            forEachMember<Struct>([&](auto member, const Field& field) {
                if (field.has(Field::OwnId) || field.has(Field::Hidden) || field.has(Field::ShownLast) != last) return;
                if (!fieldApplies(whole.value, field.key)) return;
                const std::size_t first = rows.size();
                const bool grouped = !field.group.label.empty();
                if (std::exchange(group, field.group.label) != field.group.label && grouped) heading(toQt(group));
                add(whole[member], {field, toQt(field.label), toQt(field.help), {scenario_, whole.value}, inherited});
                const auto own = rows.begin() + static_cast<std::ptrdiff_t>(first);
                const auto headed =
                    grouped ? own : std::ranges::find(own, rows.end(), SheetRow::Kind::Heading, &SheetRow::kind);
                std::move(headed, rows.end(), std::back_inserter(sections));
                rows.erase(headed, rows.end());
            });
        std::ranges::move(sections, std::back_inserter(rows));
    }

private:
    /// The field that is getting its rows.
    struct Context {
        const Field& field;
        QString label;
        QString help;
        ReferenceScope scope;
        const Traits& inherited; ///< The values of the fields that are left unset.
    };
    template <typename Key>
    using Options = std::vector<std::pair<QString, Key>>;

    Traits inheritedBy(const AgentType& type) const {
        Traits traits = traitsOf(scenario_.world, type.parent);
        traits.description = traitsOf(scenario_.world, type.id).description; // By default it is the type's own name.
        std::erase_if(traits.stats,
                      [](const auto& stat) { return stat.first == speedStat || stat.first == maxHealthStat; });
        return traits;
    }
    Traits inheritedBy(const Prototype& prototype) const { return traitsOf(scenario_.world, prototype.type); }
    Traits inheritedBy(const auto& /*other*/) const { return {}; }

    // The rows that suit each type of value.
    void add(const Lens<std::string>& text, const Context& at) {
        if (at.field.has(Field::Code)) return addEditorLink(at);
        addParsed(
            text, at, toQt(text.value), +[](const QString& typed) { return Result(typed.toStdString()); });
    }

    void add(const Lens<double>& number, const Context& at) {
        addParsed(number, at, numberText(number.value), readNumber);
    }

    /// A number whose zero has a name, such as a team, is chosen from a list.
    void add(const Lens<int>& whole, const Context& at) {
        if (at.field.none.empty()) return addParsed(whole, at, QString::number(whole.value), readWholeNumber);
        Options<int> options{{toQt(at.field.none), 0}};
        for (int number = 1; number <= at.field.range->high; ++number)
            options.emplace_back(QString::number(number), number);
        pick(at.label, at.help, whole, options);
    }

    void add(const Lens<bool>& flag, const Context& at) { check(at.label, flag.value, at.help, flag.put); }

    void add(const Lens<Colour>& colour, const Context& at) {
        rows.push_back(
            {SheetRow::Kind::Swatch, at.label, QColor(colour.value).name(), at.help,
             [colour](const QVariant& chosen) { return colour.put(chosen.value<QColor>().rgb() & RGB_MASK); }});
    }

    void add(const Lens<TerrainId>& terrain, const Context& at) {
        pick(at.label, at.help, terrain, optionsAmong(std::span(scenario_.map.terrains), at.field));
    }

    void add(const Lens<Duration>& time, const Context& at) {
        addParsed(time, at, toQt(formatDuration(time.value)), readTime);
    }

    void add(const Lens<Rect>& area, const Context& at) {
        QString shown = toQt(toString(area.value.origin()));
        if (area.value.size().area() > 1)
            shown += " to " + toQt(toString(Cell{area.value.right() - 1, area.value.bottom() - 1}));
        addParsed(area, at, shown, readArea);
    }

    void add(const Lens<std::vector<Cell>>& cells, const Context& at) {
        QStringList shown;
        for (const Cell cell : cells.value)
            shown << toQt(toString(cell));
        addParsed(cells, at, shown.join("  "), readCells);
    }

    // A zone's corners are edited on the map.
    static void add(const Lens<std::vector<Point>>& /*corners*/, const Context& /*at*/) {}

    /// A row for each property, and a row that adds one.
    void add(const Lens<Properties>& properties, const Context& at) {
        constexpr qsizetype longestTyped = 32'767; // A line edit would cut off the rest.
        const QString forms = tr("Text, a number, true or false, a cell such as 4,3, a reference such as @gate, or a "
                                 "list such as [1; 2]. Put text in double quotes if it looks like one of the others");
        const auto shared = std::make_shared<const Lens<Properties>>(properties); // Or each row would hold a copy.
        const auto set = [shared](const std::string& name, const QString& typed) -> Status {
            const Result<Property> value = parseProperty(typed.toStdString());
            if (!value) return value.error();
            return shared->change([&](Properties& edited) { edited.insert_or_assign(name, *value); });
        };
        addHeading(at);
        for (const auto& entry : properties.value) {
            const std::string name = entry.first;
            const QString shown = toQt(formatProperty(entry.second));
            SheetRow& row =
                shown.size() > longestTyped
                    ? fact(toQt(name), shown.left(200) + "…", tr("It is too long to edit here"))
                    : text(toQt(name), shown, forms, [=](const QString& typed) { return set(name, typed); });
            offerRemoval(row, [=] { return shared->change([&](Properties& edited) { edited.erase(name); }); });
        }
        text(tr("Add property"), tr("name = value"), forms, [set](const QString& typed) -> Status {
            const std::string name = typed.section('=', 0, 0).trimmed().toStdString();
            if (const Status named = checkName(name); !named) return named.error();
            return set(name, typed.section('=', 1));
        }).inherited = true;
    }

    void add(const Lens<std::vector<CodeBlock>>& /*blocks*/, const Context& at) { addEditorLink(at); }

    void add(const Lens<Brain>& brain, const Context& at) { pick(at.label, at.help, brain, brainChoices(scenario_)); }

    void add(const Lens<Components>& components, const Context& at) {
        addHeading(at);
        for (std::size_t index = 0; index < componentNames.size(); ++index) {
            const auto component = static_cast<Component>(index);
            check(toQt(componentNames[index]), components.value.has(component), at.help, [=](bool present) {
                return components.change([&](Components& edited) { edited.set(component, present); });
            });
        }
    }

    /// A row for each stat, and a row that adds one. Inherited stats are shown faint.
    void add(const Lens<Stats>& own, const Context& at) {
        const Stats& inherited = at.inherited.stats;
        Stats all = own.value;
        all.insert(inherited.begin(), inherited.end());
        const auto set = [own](const std::string& name, double value) {
            return own.change([&](Stats& edited) { edited[name] = value; });
        };
        addHeading(at);
        for (const auto& stat : all) {
            const std::string name = stat.first;
            SheetRow& row = number(toQt(name), stat.second, at.help, [=](double value) { return set(name, value); });
            const auto erase = [=] { return own.change([&](Stats& edited) { edited.erase(name); }); };
            row.inherited = !own.value.contains(name);
            if (row.inherited) continue;
            if (inherited.contains(name))
                offerRevert(row, erase);
            else
                offerRemoval(row, erase);
        }
        text(tr("Add stat"), tr("name = value"), tr("Type a name and a value, such as energy = 10"),
             [set](const QString& typed) {
                 const Result<double> value = typed.contains('=') ? readNumber(typed.section('=', 1).trimmed()) : 0.0;
                 return value ? set(typed.section('=', 0, 0).trimmed().toStdString(), *value) : value.error();
             })
            .inherited = true;
    }

    void add(const Lens<StatEffects>& effects, const Context& at) {
        text(toQt(at.field.addText), tr("a stat's name"), at.help, [effects](const QString& name) {
            return effects.change([&](StatEffects& edited) { edited.try_emplace(name.toStdString()); });
        }).inherited = true;
        for (const auto& entry : effects.value) {
            const std::string name = entry.first;
            offerRemoval(heading(toQt(name)),
                         [=] { return effects.change([&](StatEffects& edited) { edited.erase(name); }); });
            addFields(effects.at(name));
        }
    }

    template <typename Enum>
        requires std::is_enum_v<Enum>
    void add(const Lens<Enum>& chosen, const Context& at) {
        Options<Enum> options;
        for (const std::string_view name : at.field.choices)
            options.emplace_back(toQt(name), static_cast<Enum>(options.size()));
        pick(at.label, at.help, chosen, options);
    }

    template <Described Struct>
    void add(const Lens<Struct>& part, const Context& at) {
        addHeading(at);
        addFields(part);
    }

    /// An unset field shows the inherited value. Once it is set, its first row has a button that unsets it.
    template <typename T>
    void add(const Lens<std::optional<T>>& own, const Context& at) {
        const std::size_t first = rows.size();
        const auto trait = findMember<T, ResolvedType>(at.field.key);
        add(Lens<T>{own.value.value_or(trait ? at.inherited.*trait : T{}), own.put}, at);
        if (own.value) return offerRevert(rows[first], [own] { return own.put(std::nullopt); });
        for (SheetRow& row : std::span(rows).subspan(first))
            row.inherited = true;
        if (rows[first].kind == SheetRow::Kind::Heading) rows[first].text = tr("inherited");
    }

    template <typename Item>
    void add(const Lens<Id<Item>>& chosen, const Context& at) {
        std::span<const Item> items = at.scope.items<Item>();
        if constexpr (std::same_as<Item, ChartState>) {
            if (items.empty()) return; // The chart is missing.
            items = items.subspan(1);  // Its root cannot be chosen.
        }
        pick(at.label, at.help, chosen, optionsAmong(items, at.field));
    }

    template <typename Item>
    void add(const Lens<std::vector<Id<Item>>>& ids, const Context& at) {
        const auto options = optionsAmong(at.scope.items<Item>(), at.field);
        addHeading(at);
        for (std::size_t index = 0; index < ids.value.size(); ++index)
            offerRemoval(pick(QString("%1 %2").arg(toQt(Item::kind)).arg(index + 1), at.help, ids.at(index), options),
                         ids, index);
        const Lens<Id<Item>> added{{},
                                   [ids](Id<Item> id) { return ids.change([&](auto& list) { list.push_back(id); }); }};
        SheetRow& row = pick(tr("Add %1").arg(toQt(Item::kind)), at.help, added, options);
        row.text = options.empty() ? tr("there are none yet") : tr("choose…");
        row.inherited = true;
    }

    template <Described Struct>
    void add(const Lens<std::vector<Struct>>& table, const Context& at) {
        link(at.label, toQt(at.field.addText), at.help,
             [table] { return table.change([](auto& list) { list.emplace_back(); }); });
        for (std::size_t index = 0; index < table.value.size(); ++index) {
            offerRemoval(heading(QString("%1 %2").arg(toQt(at.field.noun)).arg(index + 1)), table, index);
            addFields(table.at(index));
        }
    }

    template <typename Item>
    static Options<decltype(Item::id)> optionsAmong(std::span<const Item> items, const Field& field) {
        Options<decltype(Item::id)> options;
        if (!field.none.empty()) options.emplace_back().first = toQt(field.none);
        for (const Item& item : items)
            options.emplace_back(toQt(item.name), item.id);
        return options;
    }

    template <typename Key>
    SheetRow& pick(const QString& label, const QString& help, const Lens<Key>& chosen, const Options<Key>& options) {
        QStringList names;
        QString current = tr("(none)");
        for (const auto& [name, key] : options) {
            names << name;
            if (key == chosen.value) current = name;
        }
        return choice(label, current, names, help, [=](int index) { return chosen.put(options[index].second); });
    }

    /// A row whose text `parse` turns into a value.
    template <typename T>
    void addParsed(const Lens<T>& lens, const Context& at, const QString& shown, Result<T> (*parse)(const QString&)) {
        text(at.label, shown, at.help, [put = lens.put, parse](const QString& typed) {
            const Result<T> value = parse(typed);
            return value ? put(*value) : value.error();
        });
    }

    void addHeading(const Context& at) {
        if (!at.label.isEmpty()) heading(at.label).tip = at.help;
    }

    void addEditorLink(const Context& at) {
        if (openEditor_) link(at.label, tr("Edit…"), tr("Show it in its editor"), openEditor_);
    }

    static void offerRemoval(SheetRow& row, std::function<void()> remove) {
        row.clear = std::move(remove);
        row.clearTip = tr("Remove this");
    }

    static void offerRevert(SheetRow& row, std::function<void()> revert) {
        row.clear = std::move(revert);
        row.clearIcon = "undo";
        row.clearTip = tr("Inherit this again");
    }

    template <typename T>
    static void offerRemoval(SheetRow& row, const Lens<std::vector<T>>& list, std::size_t index) {
        offerRemoval(row, [=] { return list.change([&](auto& edited) { edited.erase(edited.begin() + index); }); });
    }

    const Scenario& scenario_;
    std::function<void()> openEditor_;
};

} // namespace

std::vector<std::pair<QString, Brain>> brainChoices(const Scenario& scenario) {
    std::vector<std::pair<QString, Brain>> choices{{tr("none"), Brain()}};
    const ReferenceScope scope(scenario);
    const auto offer = [&choices](const auto& items) {
        for (const auto& item : items)
            choices.emplace_back(toQt(titleOf(item)), item.id);
    };
    [&]<typename... Item>(const std::variant<std::monostate, Id<Item>...>&) {
        (offer(scope.items<Item>()), ...);
    }(Brain());
    return choices;
}

SheetRows worldItemRows(Document& document, WorldItem chosen, std::function<void()> openEditor) {
    const World& world = document.scenario().world;
    FieldRows rows(document.scenario(), std::move(openEditor));
    const auto putSettings = [&document](const WorldSettings& edited) {
        document.submit(tr("Change the world's settings"), SetWorldSettings{edited});
        return Status();
    };
    const auto put = [&document](const auto& edited) -> Status {
        Result<Edit> edit = editForRow(document.scenario(), edited);
        if (!edit) return edit.error();
        document.submit(tr("Change %1").arg(toQt(titleOf(edited))), *std::move(edit));
        return {};
    };
    if (chosen == WorldItem()) rows.addFields(Lens<WorldSettings>{world.settings, putSettings});
    forEachList(world, [&]<typename Item>(const std::vector<Item>& items) {
        const auto* id = std::get_if<Id<Item>>(&chosen);
        if (const Item* item = id ? findById(items, *id) : nullptr) rows.addFields(Lens<Item>{*item, put});
    });
    return {std::move(rows.rows)};
}

SheetRows taskRows(const Scenario& scenario, TaskDefinition task, std::function<Status(const TaskDefinition&)> put) {
    task.source.clear(); // Or each row would hold a copy.
    FieldRows rows(scenario);
    rows.addFields(Lens<TaskDefinition>{std::move(task), std::move(put)});
    return {std::move(rows.rows)};
}

SheetRows hostFunctionRows(const Scenario& scenario, HostFunction function,
                           std::function<Status(const HostFunction&)> put) {
    FieldRows rows(scenario);
    rows.addFields(Lens<HostFunction>{std::move(function), std::move(put)});
    return {std::move(rows.rows)};
}

} // namespace gridwright
