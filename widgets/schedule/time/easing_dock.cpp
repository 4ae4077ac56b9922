#include "widgets/schedule/time/time_docks.h"

#include "widgets/document/script_editor.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/plot.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <gridwright/scenario/sources.h>
#include <gridwright/world/state/curve.h>

#include <QBoxLayout>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QToolBar>

namespace gridwright {
namespace {

using namespace std::chrono_literals;

constexpr int builtInCount = easingNames.size();
constexpr int sampleCount = 201;
constexpr int maxPlotted = 24;
/// The marker crosses the plot in this much world time.
constexpr Duration sweepTime = 2 * oneSecond;
constexpr std::array<std::string_view, builtInCount> builtInFormulas{
    "u", "u ** 2", "1 - (1 - u) ** 2", "((u - 1) ** 3 + 1) ** 2", "u + 0.15 * Math.sin(2 * Math.PI * u)"};

/// Draws a cell's value as a dot on its way from p0 to p1.
class Lane : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        const QVariant value = index.data(Qt::EditRole);
        if (!value.isValid()) return;
        const QRectF cell = option.rect;
        const auto at = [&](double share) {
            return QPointF(cell.left() + cell.width() * blend(0.1, 0.85, share), cell.center().y());
        };
        painter->save();
        painter->setClipRect(cell);
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(option.palette.mid().color());
        painter->drawLine(at(0), at(1));
        painter->setBrush(seriesColour(index.row()));
        painter->drawEllipse(at(std::clamp(value.toDouble(), -1.0, 2.0)), 5, 5);
        painter->restore();
    }
};

} // namespace

EasingDock::EasingDock(Document& document)
    : RunView(document, 30ms), plot_(new Plot({}, {}, {})),
      table_(makeTable(
          tr("Easings"), [this] { return builtInCount + definitions().easings.size(); }, columns(), {}, 2)),
      formula_(new ScriptEditor(document)) {
    sampling_.setParent(this); // So that an export waits for it.
    describeField(plot_, tr("Curves"), tr("The shaped u against u. Drag to move the marker."));
    plot_->setLegendVisible(false);
    table_->setItemDelegateForColumn(2, new Lane(this));
    formula_->setAccessibleName(tr("Formula"));
    formula_->setPlaceholderText(tr("Select a curve to see its formula."));
    formula_->setFixedHeight(2 * formula_->fontMetrics().height() + 14);
    formula_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    addCommand({tr("A&dd Easing"), tr("Add a formula of your own"), "add"}, [this] {
        EasingDefinition easing = newItem(scenario(), definitions().easings);
        easing.source = "u * u * u";
        if (submit(tr("Add an easing"), putItem(easing))) showSource(easing.id, 1, INT_MAX);
    });
    remove_ = addCommand({tr("Remove Easin&g"), tr("Remove the selected formula"), "remove"}, [this] {
        submit(tr("Remove an easing"), removeItem(definitionAt(table_->selectedRow())->id));
    });
    QWidget* curves = stacked(Qt::Horizontal, {plot_, table_});
    static_cast<QBoxLayout*>(curves->layout())->setStretch(1, 1);
    stackIn(this, Qt::Vertical, {curves, stacked(Qt::Horizontal, {formula_, makeButtonRow(commands())})});

    connect(plot_, &Plot::xPicked, this, [this](double u) { moveMarker(std::clamp(u, 0.0, 1.0)); });
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &EasingDock::showSelection);
    connect(&document, &Document::changed, this, &EasingDock::followDocument);
    document.session().keep("easing", *table_);
    followDocument();
}

std::vector<TableModel::Column> EasingDock::columns() {
    const auto value = [this](int row) { return valueAtMarker(row); };
    return {{.title = tr("Curve"),
             .tip = tr("Scripts tween by this name. Double-click to rename one of your own."),
             .value = [this](int row) { return toQt(row < builtInCount ? easingNames[row] : definitionAt(row)->name); },
             .edit =
                 [this](int row, const QVariant& name) {
                     if (!definitionAt(row))
                         return emit document().rejected(tr("A built-in easing cannot be renamed."));
                     EasingDefinition easing = *definitionAt(row);
                     easing.name = name.toString().toStdString();
                     submit(tr("Rename an easing"), putItem(std::move(easing)));
                 }},
            {tr("u"), tr("The shaped u at the marker"), value, 2},
            {.title = tr("p"), .tip = tr("p = (1 - u) * p0 + u * p1"), .value = value, .text = [](int) {
                 return QString();
             }}};
}

const EasingDefinition* EasingDock::definitionAt(int row) const {
    const int index = row - builtInCount;
    return index >= 0 && index < std::ssize(definitions().easings) ? &definitions().easings[index] : nullptr;
}

bool EasingDock::showSource(ItemRef item, int line, int column) {
    const auto& easings = definitions().easings;
    const auto found = std::ranges::find(easings, item.as<EasingDefinition>(), &EasingDefinition::id);
    if (found == easings.end()) return false;
    bringForward();
    table_->selectRow(builtInCount + static_cast<int>(found - easings.begin()));
    formula_->goTo(line, column);
    return true;
}

void EasingDock::followDocument() {
    if (sampledFrom_ == definitions().easings) return;
    sampledFrom_ = definitions().easings;
    refreshTables();
    showSelection();
    sampling_.start([this, easings = *sampledFrom_](Progress& progress, const Job::Deliver& deliver) {
        std::vector<Sampled> curves;
        curves.reserve(builtInCount + easings.size());
        for (int builtIn = 0; builtIn < builtInCount; ++builtIn)
            curves.push_back({*sampleCurve(static_cast<Easing>(builtIn), sampleCount)});
        for (const EasingDefinition& easing : easings) {
            if (progress.cancelled()) return;
            const auto program = compileItem(easing);
            const auto values = program ? sampleCurve(*program, sampleCount) : program.error();
            curves.push_back(values ? Sampled{*values} : Sampled{{}, values.error()});
        }
        deliver([this, curves = std::move(curves)] {
            curves_ = curves;
            showCurves();
        });
    });
}

void EasingDock::showSelection() {
    const int row = table_->selectedRow();
    const EasingDefinition* own = definitionAt(row);
    remove_->setEnabled(own != nullptr);
    if (own)
        formula_->setSource(sourceOf(scenario(), own->id));
    else if (row >= 0 && row < builtInCount)
        formula_->setSource({{compileOptionsOf(EasingDefinition()),
                              [row](const Scenario&) { return std::string(builtInFormulas[row]); }}});
    else
        formula_->setSource(std::nullopt);
    showCurves();
}

void EasingDock::showCurves() {
    const int selected = table_->selectedRow();
    std::vector<Plot::Series> series;
    for (int row = 0; row < std::ssize(curves_); ++row) {
        if (row == selected) formula_->setRunError(curves_[row].error);
        if (row >= maxPlotted && row != selected) continue;
        Plot::Series curve{{}, seriesColour(row)};
        if (selected >= 0 && row != selected) curve.colour.setAlpha(80);
        for (const double value : curves_[row].values)
            curve.points << QPointF(static_cast<double>(curve.points.size()) / (sampleCount - 1), value);
        series.push_back(std::move(curve));
    }
    plot_->setSeries(series);
    moveMarker(u_);
}

void EasingDock::refresh() {
    moveMarker(toSeconds(shown().scheduler().clocks().now(worldClock) % sweepTime) / toSeconds(sweepTime));
}

void EasingDock::moveMarker(double u) {
    u_ = u;
    plot_->setMarker(u);
    refreshTables();
}

QVariant EasingDock::valueAtMarker(int row) const {
    if (row >= std::ssize(curves_) || curves_[row].values.empty()) return {};
    const double place = u_ * (sampleCount - 1);
    const int below = std::min(static_cast<int>(place), sampleCount - 2);
    return blend(curves_[row].values[below], curves_[row].values[below + 1], place - below);
}

} // namespace gridwright
