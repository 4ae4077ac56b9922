#include "widgets/paths/search_docks.h"

namespace gridwright {

FrontierPlot::FrontierPlot(Race& race)
    : Plot(tr("step"), tr("stack or open"), tr("Place a start and a goal to see each search's frontier grow.")),
      race_(race) {
    setLegendVisible(false); // The map's legend and the table beside it have the same colours.
    replotTimer_.setSingleShot(true);
    connect(&replotTimer_, &QTimer::timeout, this, &FrontierPlot::replot);
    connect(&race, &Race::runnersChanged, this, [this] {
        if (!replotTimer_.isActive()) replotTimer_.start(100); // Not at every move of the brush.
    });
    connect(&race, &Race::moved, this, [this] {
        setMarker(race_.position() < race_.length() ? std::optional<double>(race_.position()) : std::nullopt);
    });
    connect(this, &Plot::xPicked, &race, [&race](double step) { race.pauseAt(qRound64(step)); });
}

void FrontierPlot::replot() {
    constexpr std::int64_t maxPoints = 500;
    std::vector<Series> series;
    for (const Runner& runner : race_.runners()) {
        if (!runner.trace || runner.trace->lastStep() == 0) continue;
        const std::int64_t last = runner.trace->lastStep();
        const std::int64_t intervals = std::min(last, maxPoints);
        QList<QPointF>& points = series.emplace_back(Series{runner.name, runner.colour}).points;
        for (std::int64_t i = 0; i <= intervals; ++i) {
            const auto step = static_cast<int>(last * i / intervals);
            points.append(QPointF(step, runner.trace->openCount(step)));
        }
    }
    setSeries(series);
}

} // namespace gridwright
