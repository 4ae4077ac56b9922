// The events that a chart takes, for an animation.
#pragma once

#include "widgets/charts/stepping/chart_run.h"
#include "widgets/kit/scrubber.h"

namespace gridwright {

/// Step N is where the run stands after To Start and N presses of Step. Ticks would not do: an event sent by hand takes
/// one, and a timer hundreds.
class ChartScrubber : public Scrubber {
public:
    explicit ChartScrubber(ChartRun& run) : live_(run.live()), chart_(run.chart()) {}

    Range range() const override;
    void seek(int event) override;
    bool isBusy() const override { return live_.isBusy(); }
    void restore() override;

private:
    LiveRun& live_;
    ChartRef chart_;
    std::optional<int> event_; ///< Where the run is, or is going.
};

} // namespace gridwright
