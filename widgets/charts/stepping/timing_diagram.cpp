#include "widgets/charts/stepping/stepping_docks.h"

#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <gridwright/chart/model/chart_text.h>

#include <QActionGroup>
#include <QEvent>
#include <QScrollBar>

namespace gridwright {
namespace {

/// A chart with no more atomic states than this has a row for each from the start, so that the rows stay put.
constexpr std::size_t fixedRows = 8;
constexpr int rowHeight = 12;
constexpr int axisHeight = 30;
/// In seconds. Without timers, time passes only by a tick for each event sent, and a long range would show nothing.
constexpr double shortestTimedRange = 5;
constexpr double shortestRange = 0.2;

std::pair<Tick, std::uint64_t> progressOf(const Simulation& simulation) {
    return {simulation.tick(), simulation.microsteps()};
}

} // namespace

TimingDiagram::TimingDiagram(ChartRun& run)
    : run_(run), plot_(new Plot({}, {}, tr("Step or play a chart to see its states over time."))),
      scroller_(new QScrollBar) {
    plot_->setAccessibleName(tr("Timing"));
    plot_->setToolTip(tr("States over time, in seconds. Click or drag to go there"));
    plot_->setLegendVisible(false);
    scroller_->setFocusPolicy(Qt::TabFocus);
    scroller_->setAccessibleName(tr("Rows of the timing diagram"));
    stackIn(this, Qt::Horizontal, {plot_, scroller_});
    for (QWidget* child : plot_->findChildren<QWidget*>())
        child->installEventFilter(this);
    connect(scroller_, &QScrollBar::valueChanged, this, &TimingDiagram::follow);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    auto* group = new QActionGroup(this);
    for (const auto& [text, seconds] : {std::pair(tr("Time 20 Seconds"), 20.0),
                                        {tr("Time 2 Minutes"), 120.0},
                                        {tr("Time the Whole Run"), toSeconds(maxDuration)}})
        addAction(group->addAction(makeToggle(this, {text, tr("How much of the run the timing diagram shows")},
                                              [this, chosen = seconds](bool on) {
                                                  if (!on) return;
                                                  window_ = chosen;
                                                  redraw();
                                              })));
    actions().front()->setChecked(true);

    redrawTimer_.setParent(this); // So that an export does not miss it.
    redrawTimer_.setSingleShot(true);
    redrawTimer_.setInterval(80);
    connect(&redrawTimer_, &QTimer::timeout, this, &TimingDiagram::redraw);
    connect(plot_, &Plot::xPicked, this, [this](double x) { run_.seekTime(fromSeconds(x).value_or(Duration())); });
    connect(&run, &ChartRun::updated, this, &TimingDiagram::follow);
    // An edit may change what the future holds.
    connect(&run.selection().document(), &Document::changed, this, [this] { furthest_.reset(); });
}

bool TimingDiagram::eventFilter(QObject* /*watched*/, QEvent* event) {
    return event->type() == QEvent::Wheel && scroller_->event(event);
}

void TimingDiagram::resizeEvent(QResizeEvent* /*event*/) {
    follow();
}

void TimingDiagram::showEvent(QShowEvent* /*event*/) {
    furthest_.reset();
    follow();
}

void TimingDiagram::follow() {
    const RunFrame& frame = run_.live().frame();
    const bool acted = !frame.pendingInputs.empty() && !frame.replaying;
    const bool futureDiscarded = furthest_ && (frame.end < furthest_->tick() || acted);
    if (!furthest_ || futureDiscarded || (frame.end == frame.simulation->tick() && frame.simulation->betweenTicks()) ||
        progressOf(*frame.simulation) >= progressOf(*furthest_))
        furthest_ = frame.simulation;
    if (!redrawTimer_.isActive()) redrawTimer_.start();
}

std::vector<const ChartState*> TimingDiagram::rowsFor(const std::vector<StateSpan>& spans) const {
    const Chart& chart = run_.selection().chart();
    const ChartIndex index(chart);
    std::set<int> rows;
    for (int state = 1; state < index.size(); ++state)
        if (index.isAtomic(state) && !isPseudoState(chart.states[state].kind)) rows.insert(state);
    if (rows.size() > fixedRows) rows.clear();
    // A compound state gets no row if it was active throughout.
    for (const StateSpan& span : spans)
        if (const int state = index.find(span.state);
            state > 0 && (index.isAtomic(state) || span.from > Duration() || span.to < furthest_->time()))
            rows.insert(state);
    std::vector<const ChartState*> states;
    states.reserve(rows.size());
    for (const int state : rows)
        states.push_back(&chart.states[state]);
    return states;
}

void TimingDiagram::redraw() {
    if (!isVisible()) return;
    if (!furthest_) furthest_ = run_.live().frame().simulation;
    const double now = toSeconds(run_.live().simulation().time());
    const double end = toSeconds(furthest_->time());
    const bool timed = !viewChart(*furthest_, run_.chart()).timers.empty();
    const double length = std::clamp(end * 1.05, timed ? shortestTimedRange : shortestRange, window_);
    // After a rewind, keep the range while it contains the current time, so that it does not move under a drag.
    const bool keepsRange = now < end && now >= range_.first && now <= range_.first + length;
    const double start =
        keepsRange ? range_.first : std::max(0.0, std::min(now + length / 2, end + length * 0.04) - length);
    range_ = {length < window_ ? 0 : start, (length < window_ ? 0 : start) + length};

    std::vector<StateSpan> spans = stateSpans(*furthest_, run_.chart());
    std::erase_if(spans, [&](const StateSpan& span) {
        return toSeconds(span.to) < range_.first || toSeconds(span.from) > range_.second;
    });
    QStringList labels;
    std::map<StateId, std::size_t> places;
    std::vector<Plot::Series> series;
    const std::vector<const ChartState*> rows = rowsFor(spans);
    const int inSight = std::clamp((height() - axisHeight) / rowHeight, 0, static_cast<int>(rows.size()));
    scroller_->setPageStep(inSight);
    scroller_->setMaximum(static_cast<int>(rows.size()) - inSight);
    scroller_->setVisible(scroller_->maximum() > 0);
    for (const ChartState* state : std::span(rows).subspan(scroller_->value(), inSight)) {
        places.emplace(state->id, series.size());
        labels << fontMetrics().elidedText(toQt(describeState(*state)), Qt::ElideMiddle, 140);
        series.push_back({.colour = seriesColour(2), .style = Plot::Style::Bars});
    }
    for (const StateSpan& span : spans) {
        const auto place = places.find(span.state);
        if (place == places.end()) continue;
        // A span of zero length is widened so that it shows, and spans that then overlap are merged.
        const double minimumWidth = length / 400;
        const QPointF from(toSeconds(span.from), static_cast<double>(place->second));
        const QPointF to(std::max(toSeconds(span.to), from.x() + minimumWidth), from.y());
        QList<QPointF>& points = series[place->second].points;
        if (!points.isEmpty() && points.last().x() >= from.x())
            points.last() = to;
        else
            points << from << to;
    }
    plot_->setRowLabels(labels);
    plot_->setXRange(range_);
    plot_->setSeries(series);
    plot_->setMarker(now);
}

} // namespace gridwright
