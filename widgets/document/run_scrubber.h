// The ticks of the live run, for an animation. They may go on past the end of its recording.
#pragma once

#include "widgets/document/live_run.h"
#include "widgets/kit/scrubber.h"

namespace gridwright {

class RunScrubber : public Scrubber {
public:
    explicit RunScrubber(LiveRun& run) : run_(run) {}

    Range range() const override {
        constexpr Tick ticksOfUnplayedRun = 300;
        constexpr Tick limit = 100'000'000;
        const Tick last = run_.length() > 0 ? std::min<Tick>(run_.length(), limit) : ticksOfUnplayedRun;
        return {tr("tick"), tr("Ticks"), static_cast<int>(last), limit};
    }

    void seek(int tick) override {
        run_.beginDetour();
        run_.seek(tick);
    }
    bool isBusy() const override { return run_.isBusy(); }
    void restore() override { run_.endDetour(); }

private:
    LiveRun& run_;
};

} // namespace gridwright
