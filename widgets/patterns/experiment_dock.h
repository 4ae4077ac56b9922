// Runs an entry's experiment in the background, and plots and lists the figures as they come.
#pragma once

#include "widgets/kit/job.h"

#include <gridwright/experiments/experiment.h>

#include <QWidget>

#include <map>

class QLabel;
class QProgressBar;
class QStandardItemModel;

namespace gridwright {

class Plot;
class TableView;

class ExperimentDock : public QWidget {
    Q_OBJECT

public:
    ExperimentDock();

    /// Pass null for an entry with no experiment. A running experiment goes on, and each keeps its last results.
    void showExperiment(const Experiment* experiment);

    QAction* runAction() const { return run_; }
    QAction* cancelAction() const { return cancel_; }

private:
    struct Results {
        std::vector<Measurement> measurements;
        QString verdict;
    };

    void start();
    void cancel();
    void refresh();
    void showMeasurements(const std::vector<Measurement>& measurements);

    const Experiment* shown_ = nullptr;
    const Experiment* running_ = nullptr;
    std::map<const Experiment*, Results> results_;
    QAction* run_;
    QAction* cancel_;
    QLabel* method_;
    QLabel* verdict_;
    QProgressBar* progress_;
    QWidget* plotArea_;
    std::vector<Plot*> plots_;
    QStandardItemModel* tableModel_;
    TableView* table_;
    Job job_;
};

} // namespace gridwright
