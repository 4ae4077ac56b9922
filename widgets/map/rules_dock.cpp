#include "widgets/map/map_docks.h"

#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QRadioButton>
#include <QToolButton>
#include <QVBoxLayout>

namespace gridwright {
namespace {

constexpr int cellPixels = 10;
constexpr QSize pictureSize(7 * cellPixels, 2 * cellPixels);

/// A diagonal step past no wall, one and two: an arrow where the rule allows it, and a cross where it does not.
QIcon iconOf(Diagonal rule) {
    constexpr int sharpness = 4;
    QPixmap picture(pictureSize * sharpness);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(cellPixels * sharpness, cellPixels * sharpness);
    const Terrains terrains = defaultTerrains();
    for (int walls = 0; walls <= 2; ++walls, painter.translate(2.5, 0)) {
        painter.fillRect(QRectF(0, 0, 2, 2), QColor(terrains[0].colour));
        if (walls >= 1) painter.fillRect(QRectF(0, 0, 1, 1), QColor(terrains[1].colour));
        if (walls == 2) painter.fillRect(QRectF(1, 1, 1, 1), QColor(terrains[1].colour));
        painter.setPen(QPen(Qt::gray, 0.06));
        painter.drawRect(QRectF(0.03, 0.03, 1.94, 1.94));
        const bool allowed = allowsDiagonal(rule, walls < 1, walls < 2);
        painter.setPen(QPen(seriesColour(allowed ? 0 : 1), 0.22, Qt::SolidLine, Qt::RoundCap));
        painter.drawLines(allowed ? QList<QLineF>{{0.4, 1.6, 1.6, 0.4}, {1.6, 0.4, 1.15, 0.4}, {1.6, 0.4, 1.6, 0.85}}
                                  : QList<QLineF>{{0.6, 0.6, 1.4, 1.4}, {0.6, 1.4, 1.4, 0.6}});
    }
    painter.end();
    return picture;
}

} // namespace

RulesDock::RulesDock(Document& document)
    : document_(document), diagonals_(new QButtonGroup(this)),
      noDiagonals_(makePlainLabel(tr("Hexagons have no diagonal steps."))), stepCost_(new QComboBox) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 4, 4, 4);
    column->setSpacing(2);
    column->addWidget(noDiagonals_);
    const std::array tips{tr("No diagonal steps"), tr("A diagonal step needs both cells beside it to be free"),
                          tr("A diagonal step needs at least one of the cells beside it to be free"),
                          tr("A diagonal step may pass between two walls")};
    for (int rule = 0; rule < std::ssize(diagonalNames); ++rule) {
        auto* button = new QRadioButton(toQt(diagonalNames[rule]));
        button->setIcon(iconOf(static_cast<Diagonal>(rule)));
        button->setIconSize(pictureSize);
        button->setToolTip(tips[rule]);
        diagonals_->addButton(button, rule);
        column->addWidget(button);
    }
    stepCost_->addItems({tr("mean of both cells"), tr("cell entered")});
    stepCost_->setToolTip(tr("What a step's length is multiplied by"));
    stepCost_->setAccessibleName(tr("Step cost"));

    const auto submit = [this] {
        document_.submit(tr("Change the rules"), SetRules{{static_cast<Diagonal>(diagonals_->checkedId()),
                                                           static_cast<StepCost>(stepCost_->currentIndex())}});
    };
    connect(diagonals_, &QButtonGroup::idClicked, this, submit);
    connect(stepCost_, &QComboBox::activated, this, submit);

    auto* presetButton = new QToolButton;
    presetButton->setText(tr("Preset"));
    presetButton->setToolTip(tr("Take over another tool's rules"));
    presetButton->setPopupMode(QToolButton::InstantPopup);
    presetButton->setMenu(new QMenu(presetButton));
    for (const RulesPreset& preset : rulesPresets) {
        const QString name = tr("Use %1's Rules").arg(toQt(preset.name));
        presets_ << makeAction(this, {name, tr("Move as %1 does").arg(toQt(preset.name))},
                               [this, name, preset] { document_.submit(name, SetRules{preset.rules}); });
    }
    presetButton->menu()->addActions(presets_);
    column->addWidget(stacked(Qt::Horizontal, {stepCost_, presetButton}));
    column->addStretch();

    connect(&document, &Document::changed, this, &RulesDock::refresh);
    refresh();
}

void RulesDock::refresh() {
    const Rules rules = document_.map().rules;
    diagonals_->button(static_cast<int>(rules.diagonal))->setChecked(true);
    const bool hasDiagonals = document_.map().shape.hasDiagonals();
    for (QAbstractButton* button : diagonals_->buttons())
        button->setEnabled(hasDiagonals);
    noDiagonals_->setVisible(!hasDiagonals);
    stepCost_->setCurrentIndex(static_cast<int>(rules.stepCost));
}

} // namespace gridwright
