#include "widgets/map/import_dialog.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/file_dialogs.h"
#include "widgets/kit/table_model.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"
#include "widgets/map/view/map_picture.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QEvent>
#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QSpinBox>
#include <QToolBar>

namespace gridwright {
namespace {

/// Tints the cells that `selectors` pick, since a tile's number says nothing of where it is.
void highlightSelected(QImage& picture, const levels::Level& level, Mapping mapping,
                       const std::vector<std::string>& selectors) {
    mapping.rules.clear();
    for (const std::string& selector : selectors)
        mapping.rules.push_back({selector});
    const Terrains mask{{floorTerrain, "other", 0x000000}, {wallTerrain, "picked", 0xffffff, blockedCost}};
    const auto picked = applyMapping(level, mapping, mask);
    if (!picked) return;
    QImage tint(picture.size(), QImage::Format_RGB32);
    tint.fill(QColor(0xe69f00));
    tint.setAlphaChannel(thumbnail(picked->map, picture.size(), 0).convertToFormat(QImage::Format_Grayscale8));
    QPainter painter(&picture);
    painter.setOpacity(0.5);
    painter.drawImage(0, 0, tint);
}

} // namespace

ImportDialog::ImportDialog(QWidget* parent, std::shared_ptr<const Level> level, Mapping mapping, Terrains terrains,
                           ReadLevel readLevel)
    : QDialog(parent), level_(std::move(level)), options_(std::move(mapping)), terrains_(std::move(terrains)),
      readLevel_(std::move(readLevel)), hint_(makePlainLabel()), preview_(new QLabel), summary_(makePlainLabel()) {
    setWindowTitle(tr("Import %1").arg(QFileInfo(toQt(level_->path)).fileName()));
    for (const Terrain& terrain : level_->terrains)
        if (!findTerrain(terrains_, terrain.id)) terrains_.push_back(terrain);
    preview_->setObjectName("preview");
    preview_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    preview_->setMinimumSize(240, 200);
    preview_->installEventFilter(this);
    summary_->setObjectName("summary");
    summary_->setFixedHeight(3 * fontMetrics().lineSpacing());
    summary_->setAlignment(Qt::AlignTop);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("&Import"));
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* grid = new QGridLayout(this);
    grid->addWidget(hint_, 0, 0, 1, 2);
    grid->addWidget(buildTable(), 1, 0);
    grid->addWidget(buildTerrainButtons(), 2, 0);
    grid->addWidget(buildOptions(), 3, 0);
    grid->addWidget(preview_, 1, 1, 3, 1);
    grid->addWidget(summary_, 4, 1);
    grid->addWidget(buttons, 5, 0, 1, 2);
    grid->setColumnMinimumWidth(0, 440);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(1, 1);
    resize(980, 600);
    table_->setFocus();
    showMapping(options_);
}

Mapping ImportDialog::mapping() const {
    Mapping mapping = options_;
    mapping.level = level_->name;
    mapping.rules.clear();
    for (const levels::Feature& row : rows_)
        if (const auto rule = assigned_.find(row.selector); rule != assigned_.end())
            mapping.rules.push_back({rule->first, rule->second});
    if (mapping.rules.empty()) mapping.rules.push_back({std::string(levels::noCells), terrains_.front().id});
    if (std::ranges::is_permutation(mapping.rules, level_->fileRules)) mapping.rules.clear();
    return mapping;
}

bool ImportDialog::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize) refreshPreview();
    return QDialog::eventFilter(watched, event);
}

QWidget* ImportDialog::buildOptions() {
    auto* options = new QWidget;
    auto* form = new QFormLayout(options);
    form->setContentsMargins({});
    const auto addNumber = [&](const QString& label, int& value, int highest, const QString& tip) {
        QSpinBox* box = makeSpinBox(1, highest, value, tip);
        box->setObjectName(QString(label).remove('&'));
        form->addRow(label, box);
        connect(box, &QSpinBox::valueChanged, this, [this, &value](int changed) {
            value = changed;
            refreshPreview();
        });
        return box;
    };
    if (level_->allNames.size() > 1) {
        auto* levels = new QComboBox;
        levels->setObjectName("Level");
        levels->addItems(toQtList(level_->allNames));
        levels->setCurrentText(toQt(level_->name));
        form->addRow(tr("&Level"), levels);
        connect(levels, &QComboBox::currentTextChanged, this, [this, levels](const QString& name) {
            if (!chooseLevel(name.toStdString())) levels->setCurrentText(toQt(level_->name));
        });
    }
    if (level_->findFeature(std::string(levels::darkCells)))
        addNumber(tr("&Threshold"), options_.threshold, 255, tr("A pixel is dark when its brightness is below this"));
    const QSpinBox* size = addNumber(tr("Cell &size"), options_.cellSize, maxCellSize,
                                     tr("How many pixels or tiles make the side of a cell"));
    auto* thin = new QCheckBox(tr("&Keep thin walls"));
    thin->setToolTip(tr("Block a cell when any of it is wall, not only when half is"));
    thin->setChecked(options_.thinWalls);
    thin->setEnabled(options_.cellSize > 1);
    form->addRow(QString(), thin);
    connect(size, &QSpinBox::valueChanged, thin, [thin](int cells) { thin->setEnabled(cells > 1); });
    connect(thin, &QCheckBox::toggled, this, [this](bool on) {
        options_.thinWalls = on;
        refreshPreview();
    });
    return options;
}

QWidget* ImportDialog::buildTable() {
    const auto colourIcon = [](std::optional<Colour> colour) {
        return colour ? QVariant(swatch(QColor(*colour))) : QVariant();
    };
    table_ = new DataTable(
        tr("Mapping"), [this] { return rows_.size(); },
        {{.title = tr("In the file"),
          .tip = tr("As the command line's --walls takes it. A row beats those above it."),
          .value = [this](int row) { return toQt(rows_[row].title()); },
          .icon = [=, this](int row) { return colourIcon(rows_[row].colour); }},
         {.title = tr("Count"),
          .tip = tr("How many tiles, pixels or shapes have it"),
          .value = [this](int row) { return static_cast<qlonglong>(rows_[row].cells); },
          .decimals = 0,
          .text = [this](int row) { return rows_[row].cells > 0 ? QLocale().toString(rows_[row].cells) : QString(); }},
         {.title = tr("Becomes"),
          .tip = tr("Double-click a row to make it wall, or to undo that"),
          .value = [this](int row) { return terrainOf(row) ? toQt(terrainOf(row)->name) : QString(); },
          .icon = [=, this](int row) { return terrainOf(row) ? colourIcon(terrainOf(row)->colour) : QVariant(); }}});
    table_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ImportDialog::refreshPreview);
    connect(table_, &QTableView::doubleClicked, this, [this](const QModelIndex& index) {
        const auto wall = std::ranges::find_if(terrains_, &Terrain::blocked);
        assign(terrainOf(index.row()) || wall == terrains_.end() ? nullptr : &*wall);
    });
    return table_;
}

QWidget* ImportDialog::buildTerrainButtons() {
    QList<QAction*> actions;
    for (const Terrain& terrain : terrains_) {
        const QString name = toQt(terrain.name);
        actions << makeAction(this, {plainLabel(name)}, [this, &terrain] { assign(&terrain); });
        actions.back()->setIcon(swatch(QColor(terrain.colour)));
        actions.back()->setToolTip(plainToolTip(tr("Make the selected rows %1").arg(name)));
    }
    actions << makeAction(this, {tr("Ignore"), tr("Give the selected rows no terrain of their own")},
                          [this] { assign(nullptr); });
    QToolBar* bar = makeButtonRow(actions);
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    for (QAction* action : actions)
        bar->widgetForAction(action)->setFocusPolicy(Qt::TabFocus);
    bar->insertWidget(actions.front(), new QLabel(tr("Make")));
    bar->setEnabled(false);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, bar,
            [this, bar] { bar->setEnabled(table_->selectedRow() >= 0); });
    return bar;
}

void ImportDialog::showMapping(const Mapping& mapping) {
    table_->clearSelection();
    rows_.clear();
    assigned_.clear();
    for (const levels::Feature* feature : listFeatures(*level_))
        rows_.push_back(*feature);
    QStringList gone;
    for (const MappingRule& written : mapping.rules.empty() ? level_->fileRules : mapping.rules) {
        const auto rules = resolveRules(*level_, {{written}});
        if (!rules) gone << toQt(written.selector);
        if (!rules || written.selector == levels::noCells || !findTerrain(terrains_, written.terrain)) continue;
        for (const auto& [selector, terrain] : *rules) {
            assigned_[selector] = terrain;
            if (std::ranges::count(rows_, selector, &levels::Feature::selector) == 0) rows_.push_back({selector});
        }
    }
    const QString how = tr("Select rows to see their cells in orange, and give them a terrain. A double click makes "
                           "a row wall. The rest is %1.")
                            .arg(toQt(terrains_.front().name));
    const QString why = !gone.isEmpty()     ? tr("The file no longer has %1. ").arg(gone.join(", "))
                        : assigned_.empty() ? tr("The file does not say which cells are walls. ")
                                            : QString();
    hint_->setText(why + how);
    table_->refresh();
    refreshPreview();
}

bool ImportDialog::chooseLevel(const std::string& name) {
    if (name == level_->name) return true;
    const QString path = toQt(level_->path);
    auto level = waitForRead(this, path, [path, name, read = readLevel_] { return read(path, name); });
    if (!level) return false;
    const Mapping kept = mapping();
    level_ = shareLarge(std::make_unique<Level>(*std::move(level)));
    showMapping(kept);
    return true;
}

std::vector<std::string> ImportDialog::selectedSelectors() const {
    std::vector<std::string> selectors;
    for (const QItemSelectionRange& range : table_->selectionModel()->selection())
        for (int row = range.top(); row <= range.bottom(); ++row)
            selectors.push_back(rows_[row].selector);
    return selectors;
}

const Terrain* ImportDialog::terrainOf(int row) const {
    const auto rule = assigned_.find(rows_[row].selector);
    return rule == assigned_.end() ? nullptr : findTerrain(terrains_, rule->second);
}

void ImportDialog::assign(const Terrain* terrain) {
    for (const std::string& selector : selectedSelectors()) {
        if (terrain)
            assigned_[selector] = terrain->id;
        else
            assigned_.erase(selector);
    }
    table_->refresh();
    refreshPreview();
}

void ImportDialog::refreshPreview() {
    job_.start([this, level = level_, mapping = mapping(), picked = selectedSelectors(), ratio = devicePixelRatio(),
                size = preview_->size(),
                background = palette().dark().color().rgb()](Progress& progress, const Job::Deliver& deliver) {
        const auto imported = applyMapping(*level, mapping, terrains_);
        if (!imported) return deliver([this, error = imported.error()] { summary_->setText(sentence(error.message)); });
        if (progress.cancelled()) return;
        const Map& map = imported->map;
        QImage picture = thumbnail(map, size * ratio, background);
        if (!picked.empty() && !progress.cancelled()) highlightSelected(picture, *level, mapping, picked);
        picture.setDevicePixelRatio(ratio);
        const QString text = tr("%1 cells, %L2 blocked. Markers: %L3.\n")
                                 .arg(toQt(toString(map.grid.size())))
                                 .arg(map.blockedCells())
                                 .arg(map.markers->size()) +
                             toQtList(imported->notes).join(' ');
        deliver([this, picture, text] {
            preview_->setPixmap(QPixmap::fromImage(picture));
            summary_->setText(text);
            summary_->setToolTip(plainToolTip(text));
        });
    });
}

} // namespace gridwright
