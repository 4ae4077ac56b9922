// The size of each search's stack or open list, step by step. A click goes to that step.
#pragma once

#include "widgets/kit/plot.h"
#include "widgets/paths/race.h"

namespace gridwright {

class FrontierPlot : public Plot {
    Q_OBJECT

public:
    explicit FrontierPlot(Race& race);

private:
    void replot();

    const Race& race_;
    QTimer replotTimer_;
};

} // namespace gridwright
