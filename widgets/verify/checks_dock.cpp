#include "widgets/verify/checks_dock.h"

#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"
#include "widgets/verify/result_list.h"

#include <gridwright/verify/sweep.h>

#include <QLineEdit>
#include <QToolBar>

namespace gridwright {

ChecksDock::ChecksDock(Document& document)
    : RunView(document, std::chrono::milliseconds(200)),
      list_(makeResultList(
          tr("Checks"), [this] { return testing().checks.size() + testing().tests.size(); },
          [this](int row) {
              const Check* check = findById(testing().checks, itemAt(row).as<Check>());
              const KeptRun* test = findById(testing().tests, itemAt(row).as<KeptRun>());
              return toQt(check ? check->name : test ? test->name : "");
          },
          [this](int row) { return describeRow(row); },
          [this](int row) {
              const Verdict* verdict = verdictAt(row);
              return verdict ? verdictIcon(!verdict->failed) : icon(itemAt(row).as<Check>() ? "verify" : "snapshot");
          },
          tr("A check is a condition that must hold always, never or eventually. The run stops where one fails. "
             "Add one with +."))),
      sheet_(new PropertySheet(tr("Check"), {}, PropertySheet::Editors::Open)) {
    setContentsMargins(0, 1, 0, 0); // Wholly covered by opaque children, it would count as out of sight.
    addCommand({tr("Add &Check"), tr("Add a condition that every run must keep"), "add"}, [this] { add(); });
    remove_ = addCommand({tr("&Remove Check or Test"), tr("Remove the chosen check or kept run"), "remove"}, [this] {
        sheet_->dropTyping();
        if (chosen_.as<Check>())
            submit(tr("Remove a check"), removeItem(chosen_.as<Check>()));
        else
            submit(tr("Remove a test"), removeItem(chosen_.as<KeptRun>()));
    });
    stackIn(this, Qt::Vertical, {makeButtonRow(commands()), list_, sheet_}, 1);
    list_->setToolTip(tr("Click a check that has failed to go to that tick"));
    connect(list_, &TableView::rowSelected, this, [this](int row) { choose(itemAt(row)); });
    onRowChosen(*list_, [this](int row) {
        if (const Verdict* verdict = verdictAt(row)) run().pauseAt(verdict->tick);
    });
    connect(&document, &Document::changed, this, [this](Change change) {
        if (change.touches(Aspect::Testing)) followDocument();
    });
    followDocument();
}

ItemRef ChecksDock::itemAt(int row) const {
    const auto& [parameters, checks, tests] = testing();
    const auto position = static_cast<std::size_t>(row);
    if (position < checks.size()) return checks[position].id;
    return position - checks.size() < tests.size() ? ItemRef(tests[position - checks.size()].id) : ItemRef();
}

const Verdict* ChecksDock::verdictAt(int row) const {
    const auto found = std::ranges::find(frame().verdicts, itemAt(row).as<Check>(), &Verdict::check);
    return found == frame().verdicts.end() ? nullptr : &*found;
}

QString ChecksDock::describeRow(int row) const {
    if (const KeptRun* test = findById(testing().tests, itemAt(row).as<KeptRun>()))
        return test->source.empty() ? tr("a kept run") : tr("a kept run that must end with %1").arg(toQt(test->source));
    if (const Verdict* verdict = verdictAt(row)) {
        const QString when = tr("%1 s").arg(toSeconds(verdict->time), 0, 'f', 2);
        return verdict->failed ? tr("failed at %1: %2").arg(when, toQt(verdict->cause))
                               : tr("came true at %1").arg(when);
    }
    const Check* check = findById(testing().checks, itemAt(row).as<Check>());
    return check ? toQt(concat(checkRuleNames[static_cast<std::size_t>(check->rule)], ' ', check->source)) : QString();
}

bool ChecksDock::choose(ItemRef item) {
    if (!findById(testing().checks, item.as<Check>()) && !findById(testing().tests, item.as<KeptRun>())) return false;
    if (std::exchange(chosen_, item) != item) sheet_->dropTyping();
    followDocument();
    return true;
}

void ChecksDock::add() {
    finishTyping();
    Check check = newItem(scenario(), testing().checks);
    check.source = "lost()";
    if (!submit(tr("Add a check"), putItem(check)) || !choose(check.id)) return;
    bringForward();
    auto* name = static_cast<QLineEdit*>(sheet_->editor(0));
    name->setFocus();
    name->selectAll();
}

void ChecksDock::followDocument() {
    list_->refresh();
    int row = 0;
    while (itemAt(row) && itemAt(row) != chosen_)
        ++row;
    if (!itemAt(row)) {
        row = 0;
        sheet_->dropTyping();
    }
    chosen_ = itemAt(row);
    selectQuietly(*list_, chosen_ ? row : -1);
    const Check* check = findById(testing().checks, chosen_.as<Check>());
    const KeptRun* test = findById(testing().tests, chosen_.as<KeptRun>());
    sheet_->setRows(check ? rowsOf(*check) : test ? rowsOf(*test) : SheetRows());
    sheet_->setVisible(check || test);
    remove_->setEnabled(check || test);
}

template <typename Item>
Status ChecksDock::edit(const std::function<Status(Item&)>& change) {
    Testing trial = testing();
    Item* item = findById(itemsOf<Item>(trial), chosen_.as<Item>());
    if (!item) return {}; // The form lost the focus as its item went.
    if (Status changed = change(*item); !changed) return changed;
    // Checked here, so that the sheet shows a fault beneath the text that has it.
    if (Status valid = checkTesting(trial); !valid) return valid;
    submit(tr("Change %1").arg(toQt(titleOf(*item))), putItem(*item));
    return {};
}

SheetRows ChecksDock::rowsOf(const Check& check) {
    const auto text = [this](std::string Check::*member) {
        return [this, member](const QString& typed) {
            return edit<Check>([&](Check& edited) {
                edited.*member = typed.trimmed().toStdString();
                return member == &Check::source ? statusOf(compileCondition(edited.source)) : Status();
            });
        };
    };
    SheetRows rows;
    rows.text(tr("Name"), toQt(check.name), tr("What reports call it"), text(&Check::name));
    const QStringList rules{tr("Always"), tr("Never"), tr("Eventually")};
    rows.choice(tr("Rule"), rules[static_cast<int>(check.rule)], rules, tr("When the condition must be true"),
                [this](int rule) {
                    (void)edit<Check>([rule](Check& edited) {
                        edited.rule = static_cast<CheckRule>(rule);
                        if (edited.rule != CheckRule::Eventually) edited.within = {};
                        return Status();
                    });
                });
    rows.text(tr("Condition"), toQt(check.source),
              tr("An expression, such as lost(), In('Walk'), isIn('Ada', 'Chase') or score > 10"),
              text(&Check::source));
    if (check.rule != CheckRule::Eventually) return rows;
    const auto setTime = [this](const QString& typed) {
        return edit<Check>([&](Check& edited) -> Status {
            const auto seconds = typed.trimmed().isEmpty() ? 0.0 : parseSettingValue(typed.toStdString());
            if (!seconds || !fromSeconds(*seconds)) return Error{"expected a time, such as 30s"};
            edited.within = *fromSeconds(*seconds);
            return {};
        });
    };
    rows.text(tr("Within"), check.within == Duration{} ? "" : toQt(formatDuration(check.within)),
              tr("The time from the start by which it must have been true"), setTime)
        .placeholder = tr("by the end of the run");
    return rows;
}

SheetRows ChecksDock::rowsOf(const KeptRun& test) {
    const auto text = [this](std::string KeptRun::*member) {
        return [this, member](const QString& typed) {
            return edit<KeptRun>([&](KeptRun& edited) {
                edited.*member = typed.trimmed().toStdString();
                return edited.source.empty() ? Status() : statusOf(compileCondition(edited.source));
            });
        };
    };
    SheetRows rows;
    rows.text(tr("Name"), toQt(test.name), tr("What reports call it"), text(&KeptRun::name));
    rows.text(tr("Expect"), toQt(test.source), tr("An expression that must be true at the end of the run"),
              text(&KeptRun::source))
        .placeholder = tr("only that no check fails");
    const auto setValues = [this](const QString& typed) {
        return edit<KeptRun>([&](KeptRun& edited) -> Status {
            edited.settings.clear();
            for (const QString& part : typed.trimmed().split(',', Qt::SkipEmptyParts)) {
                const auto axis = parseSweepAxis(part.toStdString());
                if (!axis) return axis.error();
                edited.settings[axis->name] = axis->values.front();
            }
            return {};
        });
    };
    rows.text(tr("Values"), toQt(describeSettings(overridesOf(test).settings)),
              tr("What it has in place of the scenario's, as in level=2, guard.speed=3"), setValues)
        .placeholder = tr("the scenario's");
    return rows;
}

void ChecksDock::refresh() {
    list_->refresh();
}

} // namespace gridwright
