#include "widgets/charts/stepping/chart_scrubber.h"

namespace gridwright {

Scrubber::Range ChartScrubber::range() const {
    constexpr int eventsOfUnplayedRun = 12;
    constexpr int limit = 10'000;
    const auto taken =
        static_cast<int>(std::ranges::count_if(chartHistory(live_.simulation(), chart_), [](const ChartEntry& entry) {
            return entry.note.external && entry.moment.tick > 0;
        }));
    // After a rewind, the history does not say how many more there are.
    const bool isAll = taken > 0 && live_.position() == live_.length();
    return {tr("event"), tr("Events"), std::min(isAll ? taken : std::max(taken, eventsOfUnplayedRun), limit), limit};
}

void ChartScrubber::seek(int event) {
    live_.beginDetour();
    if (!event_ || event < *event_) {
        live_.interrupt();
        live_.seek(0);
        event_ = 0;
    }
    // A chart that has run out of events refuses the step, and stays as it is.
    for (; *event_ < event; ++*event_)
        live_.send(command::StepChart{chart_, ChartStride::Event}, nullptr, {});
}

void ChartScrubber::restore() {
    event_.reset();
    live_.endDetour();
}

} // namespace gridwright
