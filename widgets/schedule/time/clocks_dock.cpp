#include "widgets/schedule/time/time_docks.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <gridwright/debug/run_inspection.h>
#include <gridwright/scenario/references.h>

#include <QToolBar>

namespace gridwright {
namespace {

using namespace std::chrono_literals;

Result<Duration> readInterval(const QString& typed) {
    const QString text = typed.trimmed().replace(',', '.');
    if (text.isEmpty()) return Duration{};
    return parseDuration((text.back().isDigit() ? text + 's' : text).toStdString());
}

} // namespace

ClocksDock::ClocksDock(Document& document)
    : RunView(document, 100ms),
      table_(makeTable(tr("Clocks"), [this] { return definitions().clocks.size(); }, columns(), {})) {
    addCommand({tr("Add C&lock"), tr("Add a clock under the world clock"), "add"}, [this] {
        const ClockDefinition clock = newItem(scenario(), definitions().clocks);
        if (!submit(tr("Add a clock"), putItem(clock))) return;
        refreshTables();
        table_->selectRow(table_->model()->rowCount() - 1);
    });
    remove_ = addCommand({tr("Remove Cloc&k"), tr("Remove the selected clock"), "remove"}, [this] {
        submit(tr("Remove a clock"), removeItem(definitions().clocks[table_->selectedRow()].id));
    });
    pauseClock_ = addCommand(
        {tr("Pause &This Clock"), tr("Pause the selected clock, in the scenario as well as in the run"), "pause"},
        [this] {
            change(table_->selectedRow(), tr("Pause or resume a clock"), [](ClockDefinition& clock) {
                clock.settings.paused = !clock.settings.paused;
                return Status();
            });
        });
    pauseClock_->setCheckable(true);
    pauseWorld_ =
        makeAction(this,
                   {tr("Pause &World"), tr("Pause or resume the world clock. Unscaled time goes on."), "pause-world",
                    Qt::Key_Escape},
                   [this] {
                       run().act(ControlClock{definitions().clocks[worldClock].name, {}, pauseWorld_->isChecked()});
                   });
    pauseWorld_->setCheckable(true);
    pauseWorld_->setAutoRepeat(false);
    stackIn(this, Qt::Vertical, {table_, makeButtonRow(commands())});

    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ClocksDock::enableCommands);
    connect(&document, &Document::changed, this, &ClocksDock::enableCommands);
    connect(&run(), &LiveRun::advanced, this, &ClocksDock::showWorldPause);
    showWorldPause();
    enableCommands();
}

std::vector<TableModel::Column> ClocksDock::columns() {
    const auto at = [this](int row) -> const ClockDefinition& { return definitions().clocks[row]; };
    const auto clocks = [this]() -> const Clocks& { return shown().scheduler().clocks(); };
    return {
        {.title = tr("Clock"),
         .tip = tr("Double-click to rename one of your own"),
         .value = [at](int row) { return toQt(at(row).name); },
         .icon =
             [=, this](int row) {
                 const auto index = indexInRun(row);
                 return index && clocks().settings(*index).paused ? QVariant(icon("pause")) : QVariant();
             },
         .edit =
             [this](int row, const QVariant& name) {
                 change(row, tr("Rename a clock"), [&](ClockDefinition& clock) {
                     clock.name = name.toString().toStdString();
                     return Status();
                 });
             }},
        {.title = tr("Scale"),
         .tip = tr("Its speed, as a share of its parent's. Double-click to change it. An arrow leads to the run's "
                   "own, if that differs."),
         .value = [at](int row) { return QString::number(at(row).settings.scale); },
         .decimals = 2,
         .text =
             [=, this](int row) {
                 const double scale = at(row).settings.scale;
                 const double actual = indexInRun(row) ? clocks().settings(*indexInRun(row)).scale : scale;
                 return actual == scale ? QString::number(scale) : QString("%1 → %2").arg(scale).arg(actual);
             },
         .edit =
             [this](int row, const QVariant& text) {
                 change(row, tr("Scale a clock"), [&](ClockDefinition& clock) {
                     bool read = false;
                     clock.settings.scale = text.toString().replace(',', '.').toDouble(&read);
                     return read ? Status() : Error{"write a scale as a number, such as 0.5"};
                 });
             }},
        {.title = tr("Interval"),
         .tip =
             tr("If set, the clock moves only in whole steps of this long. Double-click to type one, such as 250ms."),
         .value =
             [at](int row) {
                 const Duration interval = at(row).settings.interval;
                 return interval > Duration{} ? toQt(formatDuration(interval)) : QString("");
             },
         .edit =
             [this](int row, const QVariant& text) {
                 change(row, tr("Change a clock's interval"), [&](ClockDefinition& clock) -> Status {
                     const auto interval = readInterval(text.toString());
                     if (!interval) return interval.error();
                     clock.settings.interval = *interval;
                     return {};
                 });
             }},
        {tr("Time"), tr("In seconds, on this clock"),
         [=, this](int row) { return indexInRun(row) ? toSeconds(clocks().now(*indexInRun(row))) : QVariant(); }, 2}};
}

std::optional<ClockIndex> ClocksDock::indexInRun(int row) const {
    return findClock(shown(), definitions().clocks[row].id);
}

void ClocksDock::change(int row, const QString& name, const std::function<Status(ClockDefinition&)>& modify) {
    ClockDefinition clock = definitions().clocks[row];
    if (const Status modified = modify(clock))
        submit(name, putItem(std::move(clock)));
    else
        emit document().rejected(sentence(modified.error().message));
}

void ClocksDock::enableCommands() {
    const int row = table_->selectedRow() < std::ssize(definitions().clocks) ? table_->selectedRow() : -1;
    remove_->setEnabled(row > worldClock);
    pauseClock_->setEnabled(row >= worldClock);
    pauseClock_->setChecked(row >= 0 && definitions().clocks[row].settings.paused);
}

void ClocksDock::showWorldPause() {
    pauseWorld_->setEnabled(!run().isReplaying()); // A stray Esc must not cut off the rest of a recording.
    if (!run().isBusy()) pauseWorld_->setChecked(run().isWorldPaused());
}

} // namespace gridwright
