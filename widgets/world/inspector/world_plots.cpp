#include "widgets/world/inspector/agent_docks.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <gridwright/world/agents/agent_inspection.h>

#include <QAbstractItemView>
#include <QComboBox>

namespace gridwright {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t maxSeries = 10;

Plot* makePlot(WorldPlot::Kind kind) {
    const QString tick = tr("tick");
    if (kind == WorldPlot::Kind::States)
        return new Plot(tick, tr("agents"), tr("Play, to count the agents in each state of their charts."));
    if (kind == WorldPlot::Kind::Variable)
        return new Plot(tick, {}, tr("Select an agent and play, to plot its stats and variables."));
    return new Plot(tick, tr("ms a tick"), tr("Play, to see how long each system takes."));
}

QPointF pointAt(Tick tick, double value) {
    return {static_cast<double>(tick), value};
}

} // namespace

WorldPlot::WorldPlot(WorldSelection& selection, Kind kind)
    : AgentDock(selection, 250ms), kind_(kind), plot_(makePlot(kind)) {
    QList<QWidget*> parts{plot_};
    if (kind == Kind::Variable) {
        parts << (variables_ = new QComboBox);
        describeField(variables_, tr("Variable"),
                      tr("A stat or a variable of the selected agent, or a count of the world's"));
        connect(variables_, &QComboBox::textActivated, this, [this](const QString& name) {
            chosen_ = name;
            refreshSoon();
        });
        document().session().keep(
            "plotted-variable", this, [this] { return chosen_; },
            [this](const QJsonValue& name) { chosen_ = name.toString(chosen_); });
    }
    stackIn(this, Qt::Vertical, parts);
    connect(plot_, &Plot::xPicked, this,
            [this](double tick) { run().pauseAt(std::clamp<qint64>(std::llround(tick), 0, run().length())); });
}

void WorldPlot::refresh() {
    series_.clear();
    if (kind_ == Kind::States) readStates();
    if (kind_ == Kind::Variable) readVariable();
    if (kind_ == Kind::Times) readTimes();
    series_.resize(std::min(series_.size(), maxSeries));
    double first = static_cast<double>(shown().tick());
    for (std::size_t index = 0; index < series_.size(); ++index) {
        Plot::Series& one = series_[index];
        if (!one.colour.isValid()) one.colour = seriesColour(static_cast<int>(index));
        if (!one.points.isEmpty()) first = std::min(first, one.points.front().x());
    }
    // The axis covers the whole recording, so that a drag does not move it, and a quarter more for the legend.
    const auto last = static_cast<double>(std::max<Tick>(frame().end, 60));
    plot_->setXRange(std::pair(first, last + (last - first) / 4));
    plot_->setSeries(series_);
    plot_->setMarker(shown().tick() < frame().end ? std::optional<double>(shown().tick()) : std::nullopt);
}

void WorldPlot::readStates() {
    const auto& censuses = shown().history().census;
    std::map<std::pair<Id<Chart>, StateId>, QList<QPointF>> counts;
    for (std::size_t i = 0; i < censuses.size(); ++i)
        for (const Census::StateCount& count : censuses[i].states)
            counts.try_emplace({count.chart, count.state});
    for (std::size_t i = 0; i < censuses.size(); ++i) {
        for (auto& [state, points] : counts)
            points << pointAt(censuses[i].tick, 0);
        for (const Census::StateCount& count : censuses[i].states)
            counts[{count.chart, count.state}].back().setY(count.agents);
    }
    const bool severalCharts = !counts.empty() && counts.begin()->first.first != counts.rbegin()->first.first;
    for (const auto& [key, points] : counts)
        if (const Chart* chart = findById(scenario().charts, key.first))
            if (const ChartState* state = findById(chart->states, key.second))
                series_.push_back({toQt(severalCharts ? chart->name + ": " + state->name : state->name), {}, points});
    if (!series_.empty()) return;
    series_.push_back({tr("all agents")});
    for (std::size_t i = 0; i < censuses.size(); ++i)
        series_.back().points << pointAt(censuses[i].tick, censuses[i].agents);
}

void WorldPlot::listVariables() {
    QStringList names{tr("(all that have changed)"), tr("(projectile pool)"), tr("(number of agents)")};
    names << toQtList(readingNames(shown(), selection().agent()));
    QStringList listed;
    for (int index = 0; index < variables_->count(); ++index)
        listed << variables_->itemText(index);
    if (listed == names || variables_->view()->isVisible()) return;
    variables_->clear();
    variables_->addItems(names);
    variables_->setCurrentIndex(std::max(0, variables_->findText(chosen_)));
}

void WorldPlot::readVariable() {
    enum Choice : std::uint8_t { Changed, Projectiles, Population };
    listVariables();
    const auto& censuses = shown().history().census;
    const auto addCount = [&](const QString& name, std::uint32_t Census::*count) {
        Plot::Series& added = series_.emplace_back(Plot::Series{name});
        for (std::size_t i = 0; i < censuses.size(); ++i)
            added.points << pointAt(censuses[i].tick, censuses[i].*count);
    };
    const auto addReadings = [&](const std::string& name) {
        Plot::Series& added = series_.emplace_back(Plot::Series{toQt(name)});
        for (const Reading& reading : readingsOf(shown(), selection().agent(), name))
            added.points << pointAt(reading.tick, reading.value);
    };
    const int choice = variables_->currentIndex();
    if (choice > Population) return addReadings(variables_->currentText().toStdString());
    if (choice == Population) return addCount(tr("agents"), &Census::agents);
    if (choice == Changed) {
        for (const std::string& name : readingNames(shown(), selection().agent()))
            addReadings(name);
        std::erase_if(series_, [](const Plot::Series& one) {
            return std::ranges::all_of(one.points, [&](QPointF point) { return point.y() == one.points.front().y(); });
        });
        // If none of the agent's values has changed, plot the projectiles instead.
        if (!series_.empty() || censuses.empty() || censuses.back().projectiles == 0) return;
    }
    addCount(tr("projectiles in flight"), &Census::projectiles);
    addCount(tr("objects in the pool"), &Census::projectilesMade);
}

/// Each point is the mean of several ticks, and systems that take next to no time are left out.
void WorldPlot::readTimes() {
    const auto& times = shown().history().times;
    const QStringList names = toQtList(systemNames);
    const std::size_t span = std::max<std::size_t>(1, times.size() / 120);
    std::vector<double> totals(names.size());
    for (int system = 0; system < names.size(); ++system) {
        // The world's systems come last, and take the most time, so they get the clearest colours.
        const QColor colour = seriesColour(static_cast<int>(names.size()) - 1 - system);
        Plot::Series& added = series_.emplace_back(Plot::Series{names[system], colour});
        double sum = 0;
        for (std::size_t i = 0; i < times.size(); ++i) {
            sum += times[i].microseconds[system];
            totals[system] += times[i].microseconds[system];
            if ((i + 1) % span == 0)
                added.points << pointAt(times[i].tick, std::exchange(sum, 0) / static_cast<double>(span) / 1000);
        }
    }
    const double least = *std::ranges::max_element(totals) / 50;
    std::erase_if(series_, [&](const Plot::Series& one) { return totals[names.indexOf(one.name)] < least; });
}

} // namespace gridwright
