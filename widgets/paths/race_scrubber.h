// The steps of a race, for an animation.
#pragma once

#include "widgets/kit/scrubber.h"
#include "widgets/paths/race.h"

namespace gridwright {

class RaceScrubber : public Scrubber {
public:
    explicit RaceScrubber(Race& race) : race_(race) {}

    Range range() const override {
        const auto length = static_cast<int>(race_.length());
        return {.suggested = length, .limit = length};
    }

    void seek(int step) override {
        if (!origin_) origin_ = race_.position();
        race_.seek(step);
    }
    bool isBusy() const override { return race_.job().isBusy(); }

    void restore() override {
        if (const auto origin = std::exchange(origin_, std::nullopt)) race_.seek(*origin);
    }

private:
    Race& race_;
    std::optional<qint64> origin_;
};

} // namespace gridwright
