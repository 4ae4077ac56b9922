#include "widgets/verify/reached_charts.h"

#include "widgets/charts/stepping/inspected_agent.h"
#include "widgets/charts/view/chart_canvas.h"
#include "widgets/kit/text.h"

#include <QComboBox>

namespace gridwright {

ReachedCharts::ReachedCharts(Document& document)
    : RunView(document, std::chrono::milliseconds(50)), canvas_(new ChartCanvas) {
    setContentsMargins(0, 1, 0, 0); // Wholly covered by opaque children, it would count as out of sight.
    canvas_->setHint(tr("This scenario has no chart. Draw one in Machines."));
    QComboBox* chooser = makeChooser();
    describeField(chooser, tr("Shown chart"), tr("The chart to show"));
    stackIn(this, Qt::Vertical, {chooser, canvas_}, 1);
    connect(this, &ReachedCharts::listChanged, chooser, [chooser] { chooser->setVisible(chooser->count() > 1); });
    connect(&document, &Document::changed, this, [this](Change change) {
        if (!change.touches(Aspect::Charts)) return;
        unreached_.clear();
        follow();
    });
    connect(&InspectedAgent::of(document), &InspectedAgent::changed, this, &ReachedCharts::refreshSoon);
    follow();
}

QComboBox* ReachedCharts::makeChooser() {
    auto* chooser = new QComboBox;
    chooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    const auto fill = [this, chooser] {
        chooser->clear();
        for (const Chart& chart : scenario().charts) {
            chooser->addItem(toQt(chart.name));
            if (chart.id == shown_) chooser->setCurrentIndex(chooser->count() - 1);
        }
    };
    connect(this, &ReachedCharts::listChanged, chooser, fill);
    connect(chooser, &QComboBox::activated, this, [this](int index) { showChart(scenario().charts[index].id); });
    fill();
    return chooser;
}

void ReachedCharts::showChart(Id<Chart> chart) {
    shown_ = chart;
    follow();
}

void ReachedCharts::setUnreached(Unreached unreached, const QString& meaning) {
    unreached_ = std::move(unreached);
    canvas_->editMarks().unreachedMeaning = meaning;
    follow();
}

void ReachedCharts::follow() {
    const std::vector<Chart>& charts = scenario().charts;
    if (!findById(charts, shown_)) shown_ = charts.empty() ? Id<Chart>() : charts.front().id;
    ChartParts& marked = canvas_->editMarks().unreached = {};
    if (const auto parts = unreached_.find(shown_); parts != unreached_.end()) {
        marked.insert(parts->second.states.begin(), parts->second.states.end());
        marked.insert(parts->second.transitions.begin(), parts->second.transitions.end());
    }
    emit listChanged();
    refreshSoon();
}

void ReachedCharts::refresh() {
    const Chart* chart = findById(scenario().charts, shown_);
    if (chart ? *chart != drawn_ : static_cast<bool>(drawn_.id)) canvas_->setChart(drawn_ = chart ? *chart : Chart());
    const ChartRef agents = InspectedAgent::of(document()).chart();
    canvas_->setActivity(chart ? activityOf(shown(), agents.chart == shown_ ? agents : ChartRef{shown_})
                               : ChartActivity());
}

} // namespace gridwright
