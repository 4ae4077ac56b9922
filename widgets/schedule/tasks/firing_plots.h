// The last seconds of the scheduler: when each named task fired, and how full the buffers were.
#pragma once

#include "widgets/document/run_view.h"

namespace gridwright {

class Plot;

class FiringPlots : public RunView {
    Q_OBJECT

public:
    explicit FiringPlots(Document& document);

protected:
    void refresh() override;

private:
    void plotFirings(Duration from);
    void plotBuffers(Duration from);

    Plot* firings_;
    Plot* buffers_;
    std::vector<Tick> firingTicks_; ///< By point.
};

} // namespace gridwright
