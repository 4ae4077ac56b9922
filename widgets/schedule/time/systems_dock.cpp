#include "widgets/schedule/time/time_docks.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"

#include <QDoubleSpinBox>
#include <QToolBar>

namespace gridwright {

using namespace std::chrono_literals;

SystemsDock::SystemsDock(Document& document) : RunView(document, 500ms), seed_(new QDoubleSpinBox) {
    const auto at = [this](int row) -> const SystemInfo& { return systemInfo(definitions().systems[row]); };
    table_ = makeTable(
        tr("Systems"), [this] { return definitions().systems.size(); },
        {{tr("System"), tr("In the order in which they run in a tick"), [at](int row) { return toQt(at(row).name); }},
         {tr("Needs"), tr("These must run before it"),
          [at](int row) {
              QStringList names;
              for (const System need : at(row).needs)
                  names << toQt(systemInfo(need).name);
              return names.join(", ");
          }}},
        {}, 1);
    table_->setRowData(Qt::ToolTipRole, [at](int row) { return toQt(at(row).job); });
    earlier_ = addCommand({tr("Run System &Earlier"), tr("Move the selected system up"), "earlier"},
                          [this] { moveSelected(-1); });
    later_ = addCommand({tr("Run System L&ater"), tr("Move the selected system down"), "later"},
                        [this] { moveSelected(1); });

    describeField(seed_, tr("Seed"), tr("Decides every random number of the run"));
    seed_->setDecimals(0); // A double holds every seed, and an int does not.
    seed_->setMaximum(static_cast<double>(maxSeed));
    seed_->setPrefix(tr("seed "));
    seed_->setKeyboardTracking(false);
    connect(seed_, &QDoubleSpinBox::valueChanged, this,
            [this](double seed) { submit(tr("Change the seed"), SetSeed{static_cast<std::uint64_t>(seed)}); });
    stackIn(this, Qt::Vertical, {table_, stacked(Qt::Horizontal, {makeButtonRow(commands()), seed_})});
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &SystemsDock::enableCommands);
    enableCommands();
}

void SystemsDock::refresh() {
    refreshTables();
    const QSignalBlocker blocker(seed_);
    if (const auto seed = static_cast<double>(definitions().seed); seed != seed_->value()) seed_->setValue(seed);
}

void SystemsDock::moveSelected(int by) {
    std::vector<System> order = definitions().systems;
    const int row = table_->selectedRow();
    std::swap(order[row], order[row + by]);
    if (submit(tr("Reorder the systems"), SetSystemOrder{std::move(order)})) table_->selectRow(row + by);
}

void SystemsDock::enableCommands() {
    const int row = table_->selectedRow();
    earlier_->setEnabled(row > 0);
    later_->setEnabled(row >= 0 && row + 1 < std::ssize(definitions().systems));
}

} // namespace gridwright
