#include "widgets/importing/terrain_page.h"

#include "widgets/importing/choice_row.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/banner.h"
#include "widgets/kit/job.h"
#include "widgets/kit/table_model.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <gridwright/base/text.h>
#include <gridwright/io/levels/mapping.h>
#include <gridwright/io/lines.h>

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolBar>

#include <set>

namespace gridwright {

TerrainPage::TerrainPage(Terrains terrains)
    : terrains_(std::move(terrains)), question_(new Banner), fault_(makePlainLabel()) {
    question_->setObjectName("question");
    fault_->setObjectName("fault");
    fault_->hide();
    joinCandidates_ = makeAction(this, {tr("Use Bold Rows"), tr("Make walls of all that the file marks as walls")},
                                 [this] { assign(candidates(), firstBlocked()); });
    auto* column = new QVBoxLayout(this);
    column->addWidget(question_);
    column->addWidget(makePlainLabel(tr("Select rows to see their cells in orange, and give them a terrain. A double "
                                        "click makes a row wall. The rest is %1.")
                                         .arg(toQt(terrains_.front().name))));
    column->addWidget(buildTable(), 1);
    column->addWidget(buildTerrainButtons());
    column->addWidget(buildSelectorField());
    column->addWidget(fault_);
    setFocusProxy(table_);
}

TerrainPage::Rows TerrainPage::rowsFor(const levels::Level& level, const std::vector<MappingRule>& rules,
                                       const Terrains& terrains) {
    Rows rows;
    std::set<std::string> listed;
    for (const levels::Feature* feature : listFeatures(level)) {
        rows.features.push_back(*feature);
        listed.insert(feature->selector);
    }
    for (const MappingRule& written : rules.empty() ? level.fileRules : rules) {
        const auto resolved = rules.empty() ? std::vector{written} : resolveRules(level, {{written}});
        if (!resolved) rows.gone << toQt(written.selector);
        if (!resolved || written.selector == levels::noCells || !findTerrain(terrains, written.terrain)) continue;
        for (const auto& [selector, terrain] : *resolved) {
            rows.assigned[selector] = terrain;
            if (listed.insert(selector).second) rows.features.push_back({selector});
        }
    }
    return rows;
}

void TerrainPage::showLevel(std::shared_ptr<const levels::Level> level, const std::vector<MappingRule>& rules) {
    table_->clearSelection();
    rows_ = *waitForResult(
        window()->isVisible() ? window() : window()->parentWidget(), tr("Listing what the level holds…"),
        [&](Progress&) { return rowsFor(*level, rules, terrains_); }, OnCancel::NoButton);
    level_ = std::move(level);
    setErrorText(*fault_, {});
    table_->refresh();
    showQuestion();
    for (int row = 0; row < std::ssize(rows_.features); ++row)
        if (isCandidate(row) || terrainOf(row)) return table_->scrollTo(table_->model()->index(row, 0));
}

void TerrainPage::showQuestion() {
    constexpr qsizetype mostNamed = 6;
    const auto firstFew = [](const QStringList& all) { return all.mid(0, mostNamed); };
    QStringList sentences;
    if (!rows_.gone.isEmpty()) sentences << tr("This level has no %1.").arg(firstFew(rows_.gone).join(", "));
    const bool asks = awaitsAnswer();
    if (asks)
        sentences << tr("Which cells are the walls?") << firstFew(toQtList(level_->doubts));
    else if (!hasRules())
        sentences << tr("The file does not say which cells are walls.");
    question_->showMessage(sentences.join(' '), Banner::Kind::Note,
                           asks && !candidates().empty() ? joinCandidates_ : nullptr);
}

std::vector<MappingRule> TerrainPage::rules() const {
    std::vector<MappingRule> rules;
    for (const levels::Feature& row : rows_.features)
        if (const auto rule = rows_.assigned.find(row.selector); rule != rows_.assigned.end())
            rules.push_back({rule->first, rule->second});
    if (rules.empty()) rules.push_back({std::string(levels::noCells), terrains_.front().id});
    if (std::ranges::is_permutation(rules, level_->fileRules)) rules.clear();
    return rules;
}

std::vector<std::string> TerrainPage::selectedSelectors() const {
    std::vector<std::string> selectors;
    for (const QItemSelectionRange& range : table_->selectionModel()->selection())
        for (int row = range.top(); row <= range.bottom(); ++row)
            selectors.push_back(rows_.features[row].selector);
    return selectors;
}

QWidget* TerrainPage::buildTable() {
    const auto colourIcon = [](std::optional<Colour> colour) {
        return colour ? QVariant(swatch(QColor(*colour))) : QVariant();
    };
    const auto count = [this](int row) { return static_cast<qlonglong>(rows_.features[row].cells); };
    table_ = new DataTable(
        tr("Mapping"), [this] { return rows_.features.size(); },
        {{.title = tr("In the file"),
          .tip = tr("As the command line's --walls takes it. A row beats those above it."),
          .value = [this](int row) { return toQt(rows_.features[row].title()); },
          .icon = [=, this](int row) { return colourIcon(rows_.features[row].colour); }},
         {.title = tr("Count"),
          .tip = tr("How many tiles, pixels or shapes have it"),
          .value = count,
          .decimals = 0,
          .text = [=](int row) { return count(row) > 0 ? QLocale().toString(count(row)) : QString(); }},
         {.title = tr("Becomes"),
          .tip = tr("Double-click a row to make it wall, or to undo that"),
          .value =
              [this](int row) {
                  return terrainOf(row)                       ? toQt(terrainOf(row)->name)
                         : isCandidate(row) && awaitsAnswer() ? tr("wall?")
                                                              : QString();
              },
          .icon = [=, this](int row) { return terrainOf(row) ? colourIcon(terrainOf(row)->colour) : QVariant(); }}});
    table_->setRowData(Qt::FontRole, [this](int row) {
        QFont font = table_->font();
        font.setBold(isCandidate(row));
        return font;
    });
    table_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &TerrainPage::selectionChanged);
    connect(table_, &QTableView::doubleClicked, this, [this](const QModelIndex& index) {
        assign(selectedSelectors(), terrainOf(index.row()) ? nullptr : firstBlocked());
    });
    return table_;
}

QWidget* TerrainPage::buildTerrainButtons() {
    QList<QAction*> actions;
    for (const Terrain& terrain : terrains_) {
        const QString name = toQt(terrain.name);
        actions << makeAction(this, {plainLabel(name)}, [this, &terrain] { assign(selectedSelectors(), &terrain); });
        actions.back()->setIcon(swatch(QColor(terrain.colour)));
        actions.back()->setToolTip(plainToolTip(tr("Make the selected rows %1").arg(name)));
    }
    actions << makeAction(this, {tr("Ignore"), tr("Give the selected rows no terrain of their own")},
                          [this] { assign(selectedSelectors(), nullptr); });
    QToolBar* bar = makeChoiceRow(tr("Make"), actions);
    bar->setEnabled(false);
    connect(this, &TerrainPage::selectionChanged, bar, [this, bar] { bar->setEnabled(table_->selectedRow() >= 0); });
    return bar;
}

QWidget* TerrainPage::buildSelectorField() {
    typed_ = new QLineEdit;
    typed_->setAccessibleName(tr("Selector"));
    typed_->setPlaceholderText(tr("A selector, such as value=16-23"));
    typed_->setToolTip(tr("Finds a row, or adds one: name=NAME, tag=NAME, a range such as value=16-23 or "
                          "tile=rocks:4-9, and ! before any of them for the cells that it does not pick"));
    connect(typed_, &QLineEdit::returnPressed, this, &TerrainPage::addTypedSelector);
    connect(typed_, &QLineEdit::textEdited, fault_, &QWidget::hide);
    const auto makeButton = [this](const QString& text, const QString& tip, void (TerrainPage::*act)()) {
        auto* button = new QPushButton(text);
        button->setToolTip(tip);
        button->setAutoDefault(false);
        button->setEnabled(false);
        connect(button, &QPushButton::clicked, this, act);
        return button;
    };
    QPushButton* add = makeButton(tr("&Add"), tr("Add a row for this selector"), &TerrainPage::addTypedSelector);
    QPushButton* invert = makeButton(tr("In&vert"), tr("Add rows for the cells that the selected rows do not pick"),
                                     &TerrainPage::invertSelected);
    connect(typed_, &QLineEdit::textChanged, add, [add](const QString& text) { add->setEnabled(!text.isEmpty()); });
    connect(this, &TerrainPage::selectionChanged, invert,
            [=, this] { invert->setEnabled(table_->selectedRow() >= 0); });
    QWidget* row = stacked(Qt::Horizontal, {typed_, add, invert});
    row->layout()->setSpacing(6);
    return row;
}

const Terrain* TerrainPage::terrainOf(int row) const {
    const auto rule = rows_.assigned.find(rows_.features[row].selector);
    return rule == rows_.assigned.end() ? nullptr : findTerrain(terrains_, rule->second);
}

const Terrain* TerrainPage::firstBlocked() const {
    const auto wall = std::ranges::find_if(terrains_, &Terrain::blocked);
    return wall == terrains_.end() ? nullptr : &*wall;
}

/// Whether the row would have marked the walls, had there been no doubt.
bool TerrainPage::isCandidate(int row) const {
    const levels::Feature& feature = rows_.features[row];
    return feature.hasFileRule && (feature.cells > 0 || feature.selector.starts_with('!')) && !level_->doubts.empty();
}

std::vector<std::string> TerrainPage::candidates() const {
    std::vector<std::string> selectors;
    for (int row = 0; row < std::ssize(rows_.features); ++row)
        if (isCandidate(row)) selectors.push_back(rows_.features[row].selector);
    return selectors;
}

void TerrainPage::assign(const std::vector<std::string>& selectors, const Terrain* terrain) {
    for (const std::string& selector : selectors) {
        if (terrain)
            rows_.assigned[selector] = terrain->id;
        else
            rows_.assigned.erase(selector);
    }
    table_->refresh();
    emit rulesChanged();
}

void TerrainPage::addTypedSelector() {
    const std::string text = typed_->text().trimmed().toStdString();
    Mapping typed;
    for (const std::string_view selector : splitFields(text, ";"))
        typed.rules.push_back({std::string(trimmed(selector))});
    if (typed.rules.empty()) return;
    const auto rules = *waitForResult(
        this, tr("Looking for it…"), [&](Progress&) { return resolveRules(*level_, typed); }, OnCancel::NoButton);
    // The rest of the error lists the rows that the table has.
    if (!rules) return setErrorText(*fault_, sentence(rules.error().message).section(" Give --walls", 0, 0));
    std::vector<std::string> selectors;
    for (const MappingRule& rule : *rules)
        selectors.push_back(rule.selector);
    typed_->clear();
    fault_->hide();
    select(selectors);
}

void TerrainPage::invertSelected() {
    std::vector<std::string> selectors = selectedSelectors();
    for (std::string& selector : selectors)
        selector = selector.starts_with('!') ? selector.substr(1) : concat('!', selector);
    select(selectors);
}

void TerrainPage::select(const std::vector<std::string>& selectors) {
    std::set<std::string> wanted(selectors.begin(), selectors.end());
    std::set<std::string> missing = wanted;
    for (const levels::Feature& feature : rows_.features)
        missing.erase(feature.selector);
    for (const std::string& selector : missing)
        rows_.features.push_back({selector});
    table_->refresh();

    const QAbstractItemModel& model = *table_->model();
    QItemSelection selection;
    for (int row = 0; row < model.rowCount(); ++row) {
        if (!wanted.contains(rows_.features[row].selector)) continue;
        const bool continues = !selection.isEmpty() && selection.last().bottom() == row - 1;
        const int top = continues ? selection.takeLast().top() : row;
        selection.select(model.index(top, 0), model.index(row, model.columnCount() - 1));
    }
    if (selection.isEmpty()) return;
    table_->selectionModel()->setCurrentIndex(selection.first().topLeft(), QItemSelectionModel::NoUpdate);
    table_->selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    table_->scrollTo(selection.first().topLeft());
}

} // namespace gridwright
