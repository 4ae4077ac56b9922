// The docks that test a scenario, explore a chart, sweep values and playtest.
#pragma once

#include "widgets/verify/heat_layer.h"
#include "widgets/verify/result_list.h"
#include "widgets/verify/verify_panel.h"

#include <gridwright/verify/explore.h>
#include <gridwright/verify/run_tests.h>

namespace gridwright {

class ReachedCharts;
class SweepView;

class TestsDock : public VerifyPanel {
    Q_OBJECT

public:
    TestsDock(Document& document, ReachedCharts& charts);

    /// Empty until the tests have run.
    const std::vector<TestResult>& results() const { return results_; }

private:
    Result<Work> prepare() override;
    void clear() override;
    void showReport(TestReport report);
    void openResult(const TestResult& result);

    ReachedCharts& charts_;
    QLineEdit* length_;
    QLineEdit* seeds_;
    std::vector<TestResult> results_;
    DataTable* table_;
};

class ExploreDock : public VerifyPanel {
    Q_OBJECT

public:
    ExploreDock(Document& document, ReachedCharts& charts);

private:
    Result<Work> prepare() override;
    void clear() override;
    void showExploration(Id<Chart> chart, const Result<Exploration>& found);
    void openFinding(const Finding& finding);

    ReachedCharts& charts_;
    QLineEdit* never_ = nullptr;
    QLineEdit* events_ = nullptr;
    QLineEdit* limit_ = nullptr;
    Id<Chart> explored_;
    std::vector<Finding> findings_;
    DataTable* table_;
};

class SweepDock : public VerifyPanel {
    Q_OBJECT

public:
    SweepDock(Document& document, SweepView& view);

private:
    struct Inbox;

    Result<Work> prepare() override;
    void clear() override;
    void suggest() override;
    void poll() override;
    void showOutcome(bool stopped);

    SweepView& view_;
    QPlainTextEdit* values_;
    QPlainTextEdit* measures_;
    QLineEdit* seeds_;
    QLineEdit* length_;
    std::shared_ptr<Inbox> inbox_; ///< The rows that the view has yet to get.
};

class PlaytestDock : public VerifyPanel {
    Q_OBJECT

public:
    explicit PlaytestDock(Document& document);

    HeatLayer& heat() { return heat_; }

signals:
    void heatChanged();

private:
    /// A way to the goal, or to a cell where players are caught or stuck.
    struct Row {
        QString title;
        QString detail;
        const Playthrough* way;
    };

    Result<Work> prepare() override;
    void clear() override;
    void suggest() override;
    void showPlaytest(Result<Playtest> test);
    void openWay(const Playthrough& way);

    QLineEdit* goal_;
    QLineEdit* never_;
    QLineEdit* budget_;
    Playtest test_;
    std::vector<Row> rows_;
    DataTable* table_;
    HeatLayer heat_;
};

} // namespace gridwright
