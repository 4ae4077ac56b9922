#include "widgets/importing/import_dialog.h"

#include "widgets/importing/import_preview.h"
#include "widgets/importing/objects_page.h"
#include "widgets/importing/terrain_page.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/file_dialogs.h"
#include "widgets/kit/text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScreen>
#include <QSpinBox>
#include <QSplitter>
#include <QTabWidget>

namespace gridwright {
namespace {

Terrains withTerrainsOf(const levels::Level& level, Terrains terrains) {
    for (const Terrain& terrain : level.terrains)
        if (!findTerrain(terrains, terrain.id)) terrains.push_back(terrain);
    return terrains;
}

QString summaryOfCells(const TrialImport& trial) {
    const Map& map = trial.imported.map;
    const std::int64_t barriers = map.barriers.count();
    const QString cells = tr("%1 cells, %L2 blocked").arg(toQt(toString(map.grid.size()))).arg(trial.blockedCells);
    if (barriers == 0) return cells + '.';
    return cells + (barriers == 1 ? tr(", 1 barrier.") : tr(", %L1 barriers.").arg(barriers));
}

} // namespace

ImportDialog::ImportDialog(QWidget* parent, std::shared_ptr<const Level> level, Mapping mapping, Terrains terrains,
                           ReadLevel readLevel, ReadPictureFile readPicture, const std::vector<AgentType>& agentTypes)
    : QDialog(parent), level_(std::move(level)), options_(std::move(mapping)),
      terrains_(withTerrainsOf(*level_, std::move(terrains))), readLevel_(std::move(readLevel)), pages_(new QTabWidget),
      terrainPage_(new TerrainPage(terrains_)), preview_(new ImportPreview(std::move(readPicture))),
      summary_(makePlainLabel()), notes_(new QPlainTextEdit) {
    setWindowTitle(tr("Import %1").arg(QFileInfo(toQt(level_->path)).fileName()));
    QStringList typeNames;
    for (const AgentType& type : agentTypes)
        typeNames << toQt(type.name);
    objectsPage_ = new ObjectsPage(options_.objects, typeNames);
    pages_->addTab(terrainPage_, tr("T&errain"));
    pages_->addTab(objectsPage_, tr("&Objects"));
    pages_->setTabToolTip(0, tr("Which cells are walls, or another terrain"));
    pages_->setTabToolTip(1, tr("Which objects are agents, doors or links"));
    summary_->setObjectName("summary");
    summary_->setMinimumWidth(1);
    notes_->setAccessibleName(tr("Notes"));
    notes_->setReadOnly(true);
    notes_->setTabChangesFocus(true);
    notes_->setFixedHeight(4 * fontMetrics().lineSpacing() + 14);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    import_ = buttons->button(QDialogButtonBox::Ok);
    import_->setText(tr("&Import"));
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    QWidget* result = stacked(Qt::Vertical, {preview_, summary_, notes_});
    result->layout()->setSpacing(4);
    auto* halves = new QSplitter;
    halves->addWidget(pages_);
    halves->addWidget(result);
    halves->setChildrenCollapsible(false);
    halves->setHandleWidth(8);
    halves->setStretchFactor(1, 1);
    const int pageWidth = std::clamp(pages_->sizeHint().width(), 470, 560); // For a row of more terrains.
    halves->setSizes({pageWidth, 1120 - pageWidth});
    auto* column = new QVBoxLayout(this);
    column->addWidget(halves, 1);
    column->addWidget(stacked(Qt::Horizontal, {buildOptions(), buttons}));
    resize(QSize(1150, 680).boundedTo(screen()->availableSize() - QSize(20, 50)));

    showLevel(options_.rules);
    connect(terrainPage_, &TerrainPage::rulesChanged, this, &ImportDialog::startTrial);
    connect(objectsPage_, &ObjectsPage::rulesChanged, this, &ImportDialog::startTrial);
    connect(terrainPage_, &TerrainPage::selectionChanged, this, &ImportDialog::highlightSelection);
    connect(objectsPage_, &ObjectsPage::selectionChanged, this, &ImportDialog::highlightSelection);
    connect(pages_, &QTabWidget::currentChanged, this, &ImportDialog::highlightSelection);
    connect(objectsPage_, &ObjectsPage::objectChosen, preview_, &ImportPreview::reveal);
    terrainPage_->setFocus();
}

/// Closing does not wait for a large level's trial.
ImportDialog::~ImportDialog() {
    trialJob_.abandon();
    maskJob_.abandon();
}

void ImportDialog::showGoneClasses(const std::vector<std::string>& names) {
    QLabel* note = makePlainLabel(tr("The level no longer has %1. Where its objects have a new class, the rule has "
                                     "passed to that. Check what they become.")
                                      .arg(toQt(levels::listSome(names))));
    note->setObjectName("gone classes");
    qobject_cast<QBoxLayout*>(objectsPage_->layout())->insertWidget(0, note);
    pages_->setCurrentWidget(objectsPage_);
}

Mapping ImportDialog::mapping() const {
    Mapping mapping = options_;
    mapping.level = level_->name;
    mapping.rules = terrainPage_->rules();
    mapping.objects = objectsPage_->rules();
    return mapping;
}

/// Return ends what is being typed on a page, and does not also import.
void ImportDialog::keyPressEvent(QKeyEvent* event) {
    const QWidget* focused = focusWidget();
    const bool typing = pages_->isAncestorOf(focused) && focused->testAttribute(Qt::WA_InputMethodEnabled);
    if (!typing || (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)) QDialog::keyPressEvent(event);
}

QWidget* ImportDialog::buildOptions() {
    auto* options = new QWidget;
    auto* row = new QHBoxLayout(options);
    row->setContentsMargins({});
    const auto addField = [&](const QString& text, QWidget* field) {
        auto* label = new QLabel(text);
        label->setBuddy(field);
        field->setObjectName(QString(text).remove('&'));
        row->addWidget(label);
        row->addWidget(field);
        row->addSpacing(12);
    };
    const auto addNumber = [&](const QString& label, int& value, int highest, const QString& tip) {
        QSpinBox* box = makeSpinBox(1, highest, value, tip);
        addField(label, box);
        connect(box, &QSpinBox::valueChanged, this, [this, &value](int changed) {
            value = changed;
            startTrial();
        });
        return box;
    };
    if (level_->allNames.size() > 1) addField(tr("&Level"), buildLevelChoice());
    if (level_->findFeature(std::string(levels::darkCells)))
        addNumber(tr("&Threshold"), options_.threshold, 255, tr("A pixel is dark when its brightness is below this"));
    const QSpinBox* size = addNumber(tr("Cell &size"), options_.cellSize, maxCellSize,
                                     tr("How many pixels or tiles make the side of a cell"));
    auto* thin = new QCheckBox(tr("&Keep thin walls"));
    thin->setToolTip(tr("Block a cell when any of it is wall, not only when half is"));
    thin->setChecked(options_.thinWalls);
    thin->setEnabled(options_.cellSize > 1);
    row->addWidget(thin);
    row->addStretch();
    connect(size, &QSpinBox::valueChanged, thin, [thin](int cells) { thin->setEnabled(cells > 1); });
    connect(thin, &QCheckBox::toggled, this, [this](bool on) {
        options_.thinWalls = on;
        startTrial();
    });
    return options;
}

QWidget* ImportDialog::buildLevelChoice() {
    auto* choice = new QComboBox;
    choice->setToolTip(tr("One of the file's levels, or a whole world as one map"));
    choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    choice->setMinimumContentsLength(22);
    for (const std::string& name : level_->allNames)
        choice->addItem(toQt(name), toQt(name));
    if (!level_->worldNames.empty()) choice->insertSeparator(choice->count());
    for (const std::string& name : level_->worldNames)
        choice->addItem(tr("%1 (as one map)").arg(toQt(name)), toQt(name));
    const auto showCurrent = [this, choice] { choice->setCurrentIndex(choice->findData(toQt(level_->name))); };
    showCurrent();
    connect(choice, &QComboBox::currentIndexChanged, this, [=, this] {
        if (!chooseLevel(choice->currentData().toString().toStdString())) showCurrent();
    });
    return choice;
}

bool ImportDialog::chooseLevel(const std::string& name) {
    if (name == level_->name) return true;
    const QString path = toQt(level_->path);
    auto level = waitForRead(this, path, [path, name, read = readLevel_] { return read(path, name); });
    if (!level) return false;
    trialJob_.cancel();
    maskJob_.cancel();
    side_.reset();
    const std::vector<MappingRule> kept = terrainPage_->hasRules() ? terrainPage_->rules() : std::vector<MappingRule>();
    level_ = shareLarge(std::make_unique<Level>(*std::move(level)));
    showLevel(kept);
    return true;
}

void ImportDialog::showLevel(const std::vector<MappingRule>& rules) {
    terrainPage_->showLevel(level_, rules);
    objectsPage_->showLevel(level_);
    // Pictures and tables have none, and a page that could never fill would only puzzle.
    pages_->setTabVisible(1, objectsPage_->hasClasses() || level_->findFeature(std::string(levels::emptyCells)));
    startTrial();
}

void ImportDialog::startTrial() {
    const bool awaitsAnswer = terrainPage_->awaitsAnswer();
    import_->setEnabled(!awaitsAnswer);
    import_->setToolTip(awaitsAnswer ? tr("First give a row a terrain, to say which cells are the walls")
                                     : tr("Make the map as it is shown"));
    summary_->setPalette({});
    if (!side_) summary_->setText(tr("Making the map…"));
    trialJob_.start(
        [this, level = level_, mapping = mapping(), terrains = terrains_](Progress&, const Job::Deliver& deliver) {
            auto trial = tryImport(*level, mapping, terrains);
            if (!trial) return deliver([this, error = trial.error()] { showFailure(error); });
            deliver([this, made = std::make_shared<TrialImport>(*std::move(trial))] { showTrial(*made); });
        });
}

void ImportDialog::showTrial(TrialImport& trial) {
    side_ = trial.side;
    const std::string objects = levels::noteOnObjects(trial.imported);
    std::erase(trial.imported.notes, objects);
    summary_->setText(summaryOfCells(trial) + ' ' + toQt(objects));
    notes_->setPlainText(toQtList(trial.imported.notes).join('\n'));
    objectsPage_->showOutcomes(shareLarge(std::make_unique<std::vector<ObjectOutcome>>(std::move(trial.outcomes))));
    preview_->showMap(level_, {.map = std::move(trial.imported.map), .world = std::move(trial.imported.world)},
                      trial.side * options_.cellSize);
    highlightSelection();
}

void ImportDialog::showFailure(const Error& error) {
    setErrorText(*summary_, sentence(error.message).section('\n', 0, 0));
    notes_->clear();
    import_->setEnabled(false);
}

void ImportDialog::highlightSelection() {
    maskJob_.cancel();
    if (pages_->currentWidget() == objectsPage_) return preview_->highlightAreas(objectsPage_->selectedAreas());
    std::vector<std::string> selectors = terrainPage_->selectedSelectors();
    if (selectors.empty() || !side_) return preview_->highlightCells({});
    maskJob_.start([this, level = level_, options = options_, side = *side_,
                    selectors = std::move(selectors)](Progress&, const Job::Deliver& deliver) {
        deliver([this, mask = maskOf(*level, options, side, selectors)] { preview_->highlightCells(mask); });
    });
}

} // namespace gridwright
