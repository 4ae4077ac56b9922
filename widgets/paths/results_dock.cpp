#include "widgets/paths/search_docks.h"

#include "widgets/kit/form_dialog.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"
#include "widgets/paths/race_colours.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace gridwright {
namespace {

QString noteOn(const Runner& runner) {
    QStringList notes;
    if (runner.route && !runner.route->reason.empty()) {
        const Outcome outcome = runner.route->outcome;
        const bool noPath = outcome >= Outcome::OutsideMap && outcome <= Outcome::NoLineOfSight;
        notes << (noPath ? tr("no path: ") : QString()) + toQt(runner.route->reason);
    }
    if (runner.trace && runner.trace->truncated())
        notes << tr("the trace holds its first %1 steps").arg(runner.trace->lastStep());
    if (notes.isEmpty() && !runner.remark.isEmpty()) notes << runner.remark;
    return notes.join("; ");
}

std::optional<SearchOptions> askOptions(QWidget* parent, SearchOptions options) {
    FormDialog dialog(parent, tr("Search Options"));
    QStringList titles;
    for (std::size_t i = 0; i < algorithmNames.size(); ++i)
        titles << toQt(algorithmInfo(static_cast<Algorithm>(i)).title);
    QComboBox* algorithm = dialog.addChoice(tr("&Algorithm"), titles, static_cast<int>(options.algorithm));
    QComboBox* heuristic =
        dialog.addChoice(tr("&Heuristic"), toQtList(heuristicTitles), static_cast<int>(options.heuristic));
    heuristic->setToolTip(tr("The default never overestimates, so A* stays exact"));
    auto* weight = dialog.add(tr("&Weight"), new QDoubleSpinBox);
    weight->setRange(0, maxHeuristicWeight);
    weight->setSingleStep(0.1);
    weight->setValue(options.weight);
    QSpinBox* budget = dialog.addNumber(tr("&Budget"), 1, maxIdaBudget, static_cast<int>(options.budget));
    budget->setToolTip(tr("The expansions after which IDA* gives up"));
    auto* smooth = dialog.add({}, new QCheckBox(tr("&Smooth the path")));
    smooth->setChecked(options.smooth);
    dialog.setValidator([&] {
        options.algorithm = static_cast<Algorithm>(algorithm->currentIndex());
        const AlgorithmInfo& info = algorithmInfo(options.algorithm);
        dialog.setFieldEnabled(heuristic, info.takes(AlgorithmInfo::Heuristic));
        dialog.setFieldEnabled(weight, info.takes(AlgorithmInfo::Weight));
        dialog.setFieldEnabled(budget, info.takes(AlgorithmInfo::Budget));
        return Status();
    });
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    return SearchOptions{options.algorithm, static_cast<Heuristic>(heuristic->currentIndex()), weight->value(),
                         budget->value(), smooth->isChecked()};
}

} // namespace

ResultsDock::ResultsDock(Document& document, Race& race) : document_(document), race_(race) {
    table_ = new DataTable(
        tr("Searches"), [this] { return race_.runners().size(); }, columns(), tr("Add a search with the + button."),
        static_cast<int>(columns().size()) - 1);
    table_->setRowData(Qt::ToolTipRole,
                       [this](int row) { return sentence(noteOn(race_.runners()[row]).toStdString()); });
    table_->setRowData(Qt::ForegroundRole, [this](int row) -> QVariant {
        const Runner& runner = race_.runners()[row];
        if (runner.stale) return palette().placeholderText();
        return runner.route->outcome == Outcome::Found ? QVariant() : QBrush(problemColour());
    });
    connect(table_, &TableView::rowSelected, &race, &Race::setFocus);

    options_ = makeAction(this, {tr("Search &Options…"), tr("Change the selected search"), "options"},
                          [this] { editOptions(); });
    remove_ = makeAction(this, {tr("Re&move Search"), tr("Take the selected search out of the race"), "remove"},
                         [this] { removeFocused(); });
    stop_ = makeAction(this, {tr("&Cancel Searching"), tr("Cancel the searches that are still running"), "stop"},
                       [this] { race_.cancel(); });
    QAction* again = makeAction(this, {tr("Search A&gain"), tr("Run and time the searches again"), "restart"},
                                [this] { race_.restart(); });
    for (QAction* command : {makeAddMenu()->menuAction(), options_, remove_, stop_, again})
        addCommand(command);
    connect(table_, &TableView::doubleClicked, options_, &QAction::trigger);

    QToolBar* buttons = makeButtonRow(commands());
    buttons->setOrientation(Qt::Vertical);
    static_cast<QToolButton*>(buttons->widgetForAction(commands().front()))->setPopupMode(QToolButton::InstantPopup);
    stackIn(this, Qt::Horizontal, {buttons, table_}, 1);
    connect(&race, &Race::runnersChanged, this, &ResultsDock::refresh);
    connect(&race.job(), &Job::busyChanged, this, &ResultsDock::refresh);
    refresh();
}

std::vector<TableModel::Column> ResultsDock::columns() const {
    const auto at = [this](int row) -> const Runner& { return race_.runners()[row]; };
    const auto ofPath = [=](auto value) {
        return [=](int row) {
            return at(row).route && !at(row).route->turns.empty() && at(row).route->outcome != Outcome::Refused
                       ? QVariant(value(*at(row).route))
                       : QVariant();
        };
    };
    const auto excess = ofPath([this](const PathSummary& route) -> QVariant {
        const auto percent = race_.excessOf(route);
        return percent ? QVariant(*percent) : QVariant();
    });
    const auto time = [=](int row) { return at(row).seconds ? formatSeconds(*at(row).seconds) : QString(); };
    const auto ran = [=](int row) { return at(row).route && at(row).route->expanded > 0; };
    return {
        {.title = tr("Search"),
         .value = [=](int row) { return at(row).name; },
         .icon = [=](int row) { return swatch(at(row).colour); }},
        {tr("Cost"), tr("The path's cost"), ofPath([](const PathSummary& route) { return route.cost; }), 2},
        {tr("Excess"), tr("How much the path costs over the optimum"), excess, 1,
         [=](int row) {
             return excess(row).isValid() ? QString::number(excess(row).toDouble(), 'f', 1) + '%' : QString();
         }},
        {tr("Steps"), tr("The path's moves"), ofPath([](const PathSummary& route) { return qint64{route.steps}; }), 0},
        {tr("Expanded"), tr("The cells that the search expanded"),
         [=](int row) { return at(row).route ? QVariant(qint64{at(row).route->expanded}) : QVariant(); }, 0},
        {tr("Peak"), tr("The most cells on the stack or the open list at once"),
         [=](int row) { return ran(row) && at(row).trace ? QVariant(qint64{at(row).trace->peakOpen()}) : QVariant(); },
         0},
        {tr("Time"), tr("Measured in a run with no trace"), time, 0, time},
        {.title = tr("Note"), .value = [=, this](int row) {
             if (!document_.query().request()) return tr("place the start and the goal");
             return at(row).route ? noteOn(at(row)) : tr("searching…");
         }}};
}

QMenu* ResultsDock::makeAddMenu() {
    auto* menu = new QMenu(tr("&Add Search"), this);
    menu->setIcon(icon("add"));
    menu->setToolTipsVisible(true);
    menu->menuAction()->setToolTip(tr("Add a search to the race"));
    for (std::size_t i = 0; i < algorithmNames.size(); ++i) {
        const SearchOptions search{static_cast<Algorithm>(i)};
        QAction* action =
            makeAction(this, {toQt(titleOf(search)), toQt(algorithmInfo(search.algorithm).summary)}, [this, search] {
                changeSearches(tr("Add %1").arg(toQt(titleOf(search))),
                               [&](auto& searches) { searches.push_back(search); });
                race_.setFocus(static_cast<int>(document_.scenario().paths.searches.size()) - 1);
            });
        action->setIcon(swatch(coloursOf({search}).front()));
        menu->addAction(action);
    }
    return menu;
}

void ResultsDock::refresh() {
    const QSignalBlocker blocker(table_);
    table_->refresh();
    const int focus = race_.focus();
    if (focus >= 0 && table_->selectedRow() != focus) table_->selectRow(focus);
    remove_->setEnabled(focus >= 0);
    options_->setEnabled(focus >= 0 && race_.runners()[focus].options);
    stop_->setEnabled(race_.job().isBusy());
}

void ResultsDock::changeSearches(const QString& name, const std::function<void(std::vector<SearchOptions>&)>& modify) {
    Paths paths = document_.scenario().paths;
    modify(paths.searches);
    document_.submit(name, SetPaths{std::move(paths)});
}

void ResultsDock::editOptions() {
    const int focus = race_.focus();
    if (const auto options = askOptions(this, *race_.runners()[focus].options))
        changeSearches(tr("Change a search"), [&](auto& searches) { searches[focus] = *options; });
}

void ResultsDock::removeFocused() {
    const int focus = race_.focus();
    if (!race_.runners()[focus].options) return race_.removeImported(focus);
    changeSearches(tr("Remove %1").arg(race_.runners()[focus].name),
                   [&](auto& searches) { searches.erase(searches.begin() + focus); });
}

} // namespace gridwright
