#include "widgets/importing/merge_dialog.h"

#include "widgets/importing/import_preview.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/table_model.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"
#include "widgets/map/tool_marks.h"
#include "widgets/map/view/document_art.h"
#include "widgets/world/stage/object_layer.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPainterPath>
#include <QPushButton>
#include <QStyleOptionButton>

namespace gridwright {
namespace {

constexpr QRgb conflictColour = 0xffe69f00;
constexpr int mineColumn = 1;

/// Such as "Moved a; b; c; d; e; and 3 more.", or nothing if there are no phrases.
QString sentenceOfSome(const QString& pattern, const std::vector<std::string>& phrases, const char* separator,
                       std::size_t most) {
    if (phrases.empty()) return {};
    QStringList shown = toQtList(std::span(phrases).first(std::min(most, phrases.size())));
    if (phrases.size() > most) shown << tr("and %1 more").arg(phrases.size() - most);
    return pattern.arg(shown.join(separator)) + ' ';
}

QIcon radioIcon(const QWidget& widget, bool checked) {
    const int side = widget.style()->pixelMetric(QStyle::PM_ExclusiveIndicatorWidth) + 2;
    QPixmap picture(QSize(side, side) * widget.devicePixelRatio());
    picture.setDevicePixelRatio(widget.devicePixelRatio());
    picture.fill(Qt::transparent);
    QStyleOptionButton option;
    option.palette = widget.palette();
    option.rect = QRect(1, 1, side - 2, side - 2);
    option.state = QStyle::State_Enabled | (checked ? QStyle::State_On : QStyle::State_Off);
    QPainter painter(&picture);
    widget.style()->drawPrimitive(QStyle::PE_IndicatorRadioButton, &option, &painter);
    painter.end();
    QIcon radio(picture);
    radio.addPixmap(picture, QIcon::Selected);
    return radio;
}

} // namespace

QString describeMerge(const MergedImport& merged, ImportKind kind) {
    QString text;
    if (merged.shift != Cell{})
        text += tr("The level has moved by %1, and your work with it. ").arg(toQt(toString(merged.shift)));
    text += sentenceOfSome(tr("These maps have moved, and your work on them too: %1."), merged.movedMaps, "; ", 5);
    if (kind != ImportKind::Another) {
        text += merged.changed.empty() ? tr("Changed: nothing. ")
                                       : sentenceOfSome(tr("Changed: %1."), merged.changed, ", ", SIZE_MAX);
        text += sentenceOfSome(tr("Kept as you have them: %1."), merged.kept, ", ", SIZE_MAX);
    }
    text += sentenceOfSome(tr("Moved out of walls or on to the map: %1."), merged.moved, "; ", 5);
    text += sentenceOfSome(tr("Not kept: %1."), merged.lost, "; ", 12);
    return text.trimmed();
}

MergeDialog::MergeDialog(QWidget* parent, const QString& sourceName, std::shared_ptr<const MergedImport> merged,
                         MergeWith mergeWith)
    : QDialog(parent), merged_(std::move(merged)), mergeWith_(std::move(mergeWith)), table_(buildTable()),
      summary_(makePlainLabel()) {
    setWindowTitle(tr("Re-import Conflicts"));
    const QString reason =
        merged_->hadBaseline
            ? tr("Your work and the changes to %1 disagree in these places. Choose a side for each.")
            : tr("This scenario has no record of its last import, so your changes cannot be told from those to %1. "
                 "Choose a side for each difference. Later re-imports ask only about conflicts.");
    view_.setAccessibleName(tr("Preview"));
    view_.setLayers({this});
    view_.setMinimumSize(240, 160);
    summary_->setObjectName("summary");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    apply_ = buttons->addButton(tr("&Re-import"), QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* middle = new QHBoxLayout;
    middle->addWidget(stacked(Qt::Vertical, {table_, buildChoiceButtons()}), 3);
    middle->addWidget(&view_, 2);
    auto* column = new QVBoxLayout(this);
    column->addWidget(makePlainLabel(reason.arg(sourceName)));
    column->addLayout(middle, 1);
    column->addWidget(summary_);
    column->addWidget(buttons);
    apply_->setDefault(true);
    resize(1060, 420);
    showMerged();
    table_->setFocus();
}

MergeDialog::~MergeDialog() {
    job_.abandon();
    artJob_.abandon();
}

void MergeDialog::loadArt(std::shared_ptr<const levels::Level> level, ReadPictureFile readPicture) {
    if (!level || level->art.pictures.empty()) return;
    artJob_.start([this, level = std::move(level), read = std::move(readPicture),
                   merged = merged_](Progress& progress, const Job::Deliver& deliver) {
        const auto art = shareLarge(std::make_unique<LevelArt>(level, read, progress));
        deliver(
            [this, art, units = art->unitsPerCell(merged->canvas)] { DocumentArt::of(preview_).setArt(art, units); });
    });
}

DataTable* MergeDialog::buildTable() {
    const auto sideColumn = [this](const QString& title, const QString& tip, MergeSide side) {
        const auto text = [this, side](int row) {
            constexpr int mostCharacters = 30; // A route may have thousands of points.
            const MergeConflict& conflict = merged_->conflicts[row];
            return fontMetrics().elidedText(toQt(side == MergeSide::Mine ? conflict.mine : conflict.source),
                                            Qt::ElideRight, mostCharacters * fontMetrics().averageCharWidth());
        };
        const auto radio = [this, side, on = radioIcon(*this, true), off = radioIcon(*this, false)](int row) {
            return choices_.sideOf(merged_->conflicts[row]) == side ? on : off;
        };
        return TableModel::Column{.title = title, .tip = tip, .value = text, .icon = radio};
    };
    auto* table = new DataTable(
        tr("Conflicts"), [this] { return merged_->conflicts.size(); },
        {{tr("Conflict"), tr("What cannot be both ways"),
          [this](int row) { return toQt(merged_->conflicts[row].subject); }},
         sideColumn(tr("Mine"), tr("Click to keep what you have"), MergeSide::Mine),
         sideColumn(tr("The source's"), tr("Click to take the source's change"), MergeSide::Source)},
        tr("No conflicts are left."));
    table->setRowData(Qt::ToolTipRole, [this](int row) {
        const MergeConflict& conflict = merged_->conflicts[row];
        constexpr int longest = 500;
        return tr("%1\nMine: %2\nThe source's: %3")
            .arg(toQt(conflict.subject), toQt(conflict.mine).left(longest), toQt(conflict.source).left(longest));
    });
    table->setRowData(Qt::AccessibleDescriptionRole, [this](int row) {
        return choices_.sideOf(merged_->conflicts[row]) == MergeSide::Mine ? tr("Mine is chosen")
                                                                           : tr("The source's is chosen");
    });
    connect(table, &TableView::clicked, this, [this](const QModelIndex& index) {
        if (index.column() >= mineColumn)
            choose(index.row(), index.column() == mineColumn ? MergeSide::Mine : MergeSide::Source);
    });
    connect(table, &TableView::rowSelected, this, &MergeDialog::revealSelected);
    return table;
}

QWidget* MergeDialog::buildChoiceButtons() {
    const auto button = [this](const QString& text, const QString& tip, MergeSide side, bool all) {
        auto* made = new QPushButton(text);
        made->setToolTip(tip);
        made->setAutoDefault(false);
        connect(made, &QPushButton::clicked, this, [=, this] {
            if (!all) return choose(table_->selectedRow(), side);
            choices_ = {side};
            mergeAgain();
        });
        return made;
    };
    return stacked(
        Qt::Horizontal,
        {button(tr("Keep &Mine"), tr("Keep what you have, in the selected row"), MergeSide::Mine, false),
         button(tr("Take the &Source's"), tr("Take the source's change, in the selected row"), MergeSide::Source,
                false),
         new QWidget, button(tr("&All Mine"), tr("Keep what you have, in every row"), MergeSide::Mine, true),
         button(tr("All &the Source's"), tr("Take the source's change, in every row"), MergeSide::Source, true)},
        2);
}

const MergeConflict* MergeDialog::selected() const {
    const int row = table_->selectedRow();
    return row >= 0 && row < std::ssize(merged_->conflicts) ? &merged_->conflicts[row] : nullptr;
}

void MergeDialog::choose(int row, MergeSide side) {
    if (row < 0 || choices_.sideOf(merged_->conflicts[row]) == side) return;
    choices_.byKey[merged_->conflicts[row].key] = side;
    mergeAgain();
}

void MergeDialog::mergeAgain() {
    table_->refresh();
    apply_->setEnabled(false); // A choice may raise another conflict, which the user should see first.
    job_.start([this, mergeWith = mergeWith_, choices = choices_](Progress&, const Job::Deliver& deliver) {
        auto merged = mergeWith(choices);
        if (!merged) return deliver([this, error = merged.error()] { summary_->setText(sentence(error.message)); });
        deliver([this, result = shareLarge(std::make_unique<MergedImport>(*std::move(merged)))] {
            merged_ = result;
            showMerged();
        });
    });
}

void MergeDialog::showMerged() {
    const QJsonValue camera = camera_.sessionState();
    preview_.replace({.map = merged_->canvas, .world = merged_->world});
    camera_.restoreSession(camera);
    table_->refresh();
    if (!selected()) table_->selectRow(0);
    summary_->setText(describeMerge(*merged_, ImportKind::Again));
    apply_->setEnabled(true);
    view_.update();
}

void MergeDialog::revealSelected() {
    if (const MergeConflict* conflict = selected(); conflict && !conflict->places.empty()) {
        constexpr double legibleZoom = 4;
        Rect bounds = conflict->places.front();
        for (const Rect place : conflict->places)
            bounds = bounds.united(place);
        if (camera_.zoom() < legibleZoom && view_.isVisible()) camera_.setZoom(legibleZoom);
        camera_.reveal(bounds);
    }
    view_.update();
}

void MergeDialog::draw(QPainter& painter, const Projection& projection) {
    constexpr int mostPlaces = 20'000;
    constexpr int mostOutlined = 300;
    painter.save();
    drawLevelObjects(merged_->world, painter, projection);
    drawPreviewAgents(merged_->world, painter, projection);
    painter.restore();
    QPainterPath cutOff;
    cutOff.addRect(projection.rectOf(merged_->canvas.grid.bounds()));
    cutOff.addRect(projection.rectOf(merged_->frame));
    painter.fillPath(cutOff, withAlpha(palette().window().color(), 200));

    const Rect visible = projection.visibleCells();
    const MergeConflict* chosen = selected();
    QPainterPath outline;
    outline.setFillRule(Qt::WindingFill);
    int drawn = 0;
    int outlined = 0;
    for (const MergeConflict& conflict : merged_->conflicts)
        for (const Rect place : conflict.places) {
            const Rect part = place.intersected(visible);
            if (part.empty()) continue;
            if (++drawn <= mostPlaces) painter.fillRect(projection.rectOf(part), withAlpha(conflictColour, 90));
            if (&conflict == chosen && ++outlined <= mostOutlined) outline.addRect(projection.rectOf(part));
        }
    for (const QPolygonF& polygon : outline.simplified().toSubpathPolygons())
        drawToolMark(painter, sidesOf(polygon), QPen(QColor(conflictColour), 3));
}

QStringList MergeDialog::describe(Cell cell) {
    constexpr int mostLines = 8;
    QStringList lines{toQt(toString(cell) + ": " + preview_.map().terrainAt(cell).name)};
    const auto holdsCell = [cell](Rect place) { return place.contains(cell); };
    for (const MergeConflict& conflict : merged_->conflicts)
        if (lines.size() < mostLines && std::ranges::any_of(conflict.places, holdsCell))
            lines << toQt(conflict.subject);
    return lines;
}

} // namespace gridwright
