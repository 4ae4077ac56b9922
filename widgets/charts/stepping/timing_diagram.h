// Which states were active when. A click or a drag seeks there.
#pragma once

#include "widgets/charts/stepping/chart_run.h"
#include "widgets/kit/plot.h"

class QScrollBar;

namespace gridwright {

class TimingDiagram : public QWidget, public Printable {
    Q_OBJECT

public:
    explicit TimingDiagram(ChartRun& run);

    /// They choose how much time it shows.
    QList<QAction*> commands() const { return actions(); }
    void print(QPaintDevice& device) override { plot_->print(device); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void follow();
    void redraw();
    std::vector<const ChartState*> rowsFor(const std::vector<StateSpan>& spans) const;

    ChartRun& run_;
    Plot* plot_;
    QScrollBar* scroller_; ///< Through the rows, so that the time axis stays in sight.
    /// The furthest that the run has been seen to get, so that going back leaves the future there to click on.
    std::shared_ptr<const Simulation> furthest_;
    double window_ = 20; ///< In seconds.
    std::pair<double, double> range_;
    QTimer settling_;
};

} // namespace gridwright
