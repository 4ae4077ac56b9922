// The bar above a brain's chart: it says whose instance is shown, and chooses another agent's.
#pragma once

#include "widgets/charts/stepping/chart_run.h"
#include "widgets/document/run_view.h"

class QComboBox;

namespace gridwright {

/// It hides itself while a chart that runs on its own is shown.
class AgentBar : public RunView {
    Q_OBJECT

public:
    explicit AgentBar(ChartRun& run);

protected:
    void refresh() override;

private:
    void follow();
    void chooseNext(int direction);
    void list(const std::vector<AgentId>& agents);

    ChartRun& chartRun_;
    QComboBox* choices_;
    QLabel* state_;
};

} // namespace gridwright
