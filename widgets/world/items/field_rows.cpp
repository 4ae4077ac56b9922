#include "widgets/world/items/field_rows.h"

#include "widgets/world/world_selection.h"

#include <QRegularExpression>

namespace gridwright {
namespace {

/// Takes pairs of whole numbers, whatever stands between them.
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

} // namespace

void FieldRows::offerRemoval(SheetRow& row, std::function<void()> remove) {
    row.clear = std::move(remove);
    row.clearTip = tr("Remove this");
}

void FieldRows::offerRevert(SheetRow& row, std::function<void()> revert) {
    row.clear = std::move(revert);
    row.clearIcon = "undo";
    row.clearTip = tr("Inherit this again");
}

void FieldRows::field(const QString& name, const QString& tip, const Lens<std::string>& text) {
    SheetRows::text(name, toQt(text.value), tip, [text](const QString& typed) {
        text.put(typed.toStdString());
        return Status();
    });
}

void FieldRows::field(const QString& name, const QString& tip, const Lens<double>& number) {
    SheetRows::number(name, number.value, tip, number.put);
}

void FieldRows::field(const QString& name, const QString& tip, const Lens<int>& whole) {
    text(name, QString::number(whole.value), tip, [whole](const QString& typed) -> Status {
        bool ok = false;
        const int value = typed.toInt(&ok);
        if (!ok) return Error{'\'' + typed.toStdString() + "' is not a whole number"};
        whole.put(value);
        return {};
    });
}

void FieldRows::field(const QString& name, const QString& tip, const Lens<bool>& flag) {
    check(name, flag.value, tip, flag.put);
}

void FieldRows::field(const QString& name, const QString& tip, const Lens<Colour>& colour) {
    rows.push_back({SheetRow::Kind::Swatch, name, QColor(colour.value).name(), tip, [colour](const QVariant& chosen) {
                        colour.put(chosen.value<QColor>().rgb() & RGB_MASK);
                        return Status();
                    }});
}

void FieldRows::field(const QString& name, const QString& tip, const Lens<Duration>& time) {
    text(name, toQt(formatDuration(time.value)), tip, [time](const QString& typed) -> Status {
        const Result<Duration> value = parseDuration((readNumber(typed) ? typed + 's' : typed).toStdString());
        if (!value) return value.error();
        time.put(*value);
        return {};
    });
}

void FieldRows::field(const QString& name, const QString& tip, const Lens<Rect>& area) {
    QString shown = toQt(toString(area.value.origin()));
    if (area.value.size().area() > 1)
        shown += " to " + toQt(toString(Cell{area.value.right() - 1, area.value.bottom() - 1}));
    text(name, shown, tip, [area](const QString& typed) -> Status {
        const auto corners = readCells(typed);
        if (!corners) return corners.error();
        if (corners->empty() || corners->size() > 2) return Error{"expected a cell, or two corners such as 2,2 to 9,5"};
        area.put(Rect::spanning(corners->front(), corners->back()));
        return {};
    });
}

void FieldRows::field(const QString& name, const QString& tip, const Lens<std::vector<Cell>>& cells) {
    QStringList shown;
    for (const Cell cell : cells.value)
        shown << toQt(toString(cell));
    text(name, shown.join("  "), tip, [cells](const QString& typed) -> Status {
        const auto read = readCells(typed);
        if (!read) return read.error();
        cells.put(*read);
        return {};
    });
}

void FieldRows::field(const QString& name, const QString& tip, const Lens<Brain>& brain) {
    pickAmong(name, tip, brain, brainChoices(scenario_));
}

void FieldRows::field(const QString& name, const QString& tip, const Lens<Components>& components) {
    heading(name);
    for (std::size_t index = 0; index < componentNames.size(); ++index) {
        const auto component = static_cast<Component>(index);
        check(toQt(componentNames[index]), components.value.has(component), tip,
              [=](bool present) { components.change([&](Components& edited) { edited.set(component, present); }); });
    }
}

void FieldRows::field(const QString& name, const QString& tip, const Lens<Senses>& senses) {
    heading(name).tip = tip;
    field(tr("Radius"), tr("How far it senses, in cells"), senses[&Senses::radius]);
    field(tr("Looks every"), tr("The time between two looks"), senses[&Senses::interval]);
    field(tr("Needs sight"), tr("Walls hide what is behind them"), senses[&Senses::needsSight]);
    field(tr("Enemies only"), tr("It notices only those of another team"), senses[&Senses::enemiesOnly]);
    pick(tr("Looks for"), tr("That type, and those that inherit from it"), senses[&Senses::looksFor],
         scenario_.world.types, tr("any type"));
}

void FieldRows::field(const QString& name, const QString& tip, const Lens<Id<Profile>>& profile) {
    pick(name, tip, profile, scenario_.paths.profiles, tr("the map's costs"));
}

void FieldRows::field(const QString& name, const QString& tip, const Lens<Id<ClockDefinition>>& clock) {
    pick(name, tip, clock, scenario_.schedule.clocks);
}

template <typename Item>
void FieldRows::sequence(const QString& name, const QString& tip, const Lens<std::vector<Id<Item>>>& ids,
                         const std::vector<Item>& items) {
    heading(name).tip = tip;
    for (std::size_t index = 0; index < ids.value.size(); ++index) {
        pick(QString("%1 %2").arg(toQt(Item::kind)).arg(index + 1), tip, ids.at(index), items);
        offerRemoval(rows.back(), [=] { ids.change([&](auto& edited) { edited.erase(edited.begin() + index); }); });
    }
    const Lens<Id<Item>> added{{}, [ids](Id<Item> id) { ids.change([&](auto& edited) { edited.push_back(id); }); }};
    pick(tr("Add %1").arg(toQt(Item::kind)), tip, added, items);
    rows.back().text = items.empty() ? tr("there are none yet") : tr("choose…");
    rows.back().inherited = true;
}

void FieldRows::field(const QString& name, const QString& tip, const Lens<std::vector<Id<Ability>>>& chain) {
    sequence(name, tip, chain, scenario_.world.abilities);
}

void FieldRows::field(const QString& name, const QString& tip, const Lens<std::vector<Id<Modifier>>>& worn) {
    sequence(name, tip, worn, scenario_.world.modifiers);
}

void FieldRows::stats(const Lens<Stats>& own, const Stats& inherited) {
    Stats all = own.value;
    all.insert(inherited.begin(), inherited.end());
    const auto set = [own](const std::string& name, double value) {
        own.change([&](Stats& edited) { edited[name] = value; });
    };
    for (const auto& stat : all) {
        const std::string name = stat.first;
        SheetRow& row = number(toQt(name), stat.second, tr("A stat, which scripts read with stat(name)"),
                               [=](double value) { set(name, value); });
        const auto erase = [=] { own.change([&](Stats& edited) { edited.erase(name); }); };
        row.inherited = !own.value.contains(name);
        if (!row.inherited) (inherited.contains(name) ? offerRevert : offerRemoval)(row, erase);
    }
    text(tr("Add stat"), tr("name = value"), tr("Type a name and a value, such as energy = 10"),
         [set](const QString& typed) -> Status {
             const Result<double> value = typed.contains('=') ? readNumber(typed.section('=', 1).trimmed()) : 0.0;
             if (!value) return value.error();
             set(typed.section('=', 0, 0).trimmed().toStdString(), *value);
             return {};
         })
        .inherited = true;
}

} // namespace gridwright
