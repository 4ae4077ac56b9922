#include "widgets/verify/verify_docks.h"

#include "widgets/document/run_view.h"
#include "widgets/kit/text.h"
#include "widgets/verify/reached_charts.h"

#include <gridwright/io/recording_file.h>

namespace gridwright {

TestsDock::TestsDock(Document& document, ReachedCharts& charts)
    : VerifyPanel(document, "tests",
                  {tr("Run &Tests"), tr("Run the checks over the seeds, and replay the kept runs"), "play", Qt::Key_F6},
                  tr("Runs the scenario with no input once for each seed, tests its checks after every tick, and "
                     "replays the runs that you have kept.")),
      charts_(charts),
      length_(addField(tr("For"), tr("60s, or the longest check's time"), tr("How long each run with no input lasts"))),
      seeds_(addField(tr("Seeds"), tr("the scenario's, or as in 1..100"), tr("The seeds of the runs with no input"))),
      table_(makeResultList(
          tr("Test results"), [this] { return results_.size(); }, [this](int row) { return toQt(results_[row].name); },
          [this](int row) { return toQt(results_[row].message); },
          [this](int row) { return verdictIcon(results_[row].passed); })) {
    table_->setToolTip(tr("Click a result to open its run at that tick"));
    onRowChosen(*table_, [this](int row) { openResult(results_[row]); });
    finishLayout(table_);
}

Result<VerifyPanel::Work> TestsDock::prepare() {
    const auto length = read(length_, parseDuration);
    if (!length) return length.error();
    const auto seeds = read(seeds_, parseSeeds);
    if (!seeds) return seeds.error();
    return Work([this, tested = scenario(), options = TestOptions{*length, *seeds}](Progress& progress) {
        return [this, report = testScenario(tested, playthroughsOf(tested), options, progress)] { showReport(report); };
    });
}

void TestsDock::clear() {
    results_.clear();
    table_->refresh();
    charts_.setUnreached({}, {});
}

void TestsDock::showReport(TestReport report) {
    if (report.results.empty()) return say(tr("The tests were stopped."), false);
    results_ = std::move(report.results);
    std::ranges::stable_partition(results_, [](const TestResult& result) { return !result.passed; });
    table_->refresh();
    const auto failed = std::ranges::count(results_, false, &TestResult::passed);
    QStringList coverage;
    for (const auto& [id, parts] : report.unreached)
        if (const Chart* chart = findById(scenario().charts, id))
            coverage << tr("In %1, %2.").arg(toQt(titleOf(*chart)), toQt(describeReached(parts)));
    say(tr("%1 passed, %2 failed.").arg(std::ssize(results_) - failed).arg(failed), failed > 0, coverage.join('\n'));
    charts_.setUnreached(std::move(report.unreached), tr("no test reached"));
}

void TestsDock::openResult(const TestResult& result) {
    command::OpenPlaythrough run{.tick = result.tick, .overrides = {.seed = result.seed}};
    if (const KeptRun* kept = findById(scenario().testing.tests, result.keptRun)) {
        if (!result.played) {
            emit document().rejected(sentence("this run cannot be opened: " + result.message));
            return;
        }
        run.played = *result.played;
        run.overrides = overridesOf(*kept);
    }
    open(std::move(run));
}

} // namespace gridwright
