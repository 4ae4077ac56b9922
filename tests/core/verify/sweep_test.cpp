#include "support/core/runs.h"
#include "support/test_main.h"

#include <gridwright/io/reports.h>

namespace sweep_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

std::vector<SweepRow> swept(const Scenario& scenario, const SweepOptions& options) {
    Progress progress;
    return *sweep(scenario, options, progress);
}

SweepEstimate estimateOf(const std::vector<Observation>& values) {
    std::vector<SweepRow> rows;
    rows.reserve(values.size());
    for (const Observation& value : values)
        rows.push_back({.measures = {value}});
    return estimatesOf(rows, 0).at(0);
}

} // namespace

class SweepTest : public QObject {
    Q_OBJECT

private slots:
    void eachRowIsThePlainRunForAnyNumberOfJobs() {
        for (const auto& [name, axis] : std::map<QString, SweepAxis>{{"heist", {"guard.senses.radius", {2, 6}}},
                                                                     {"guards", {"guard.speed", {1, 5}}}}) {
            Scenario scenario = example(name);
            (void)applySettings(scenario, std::array{Setting{"autopilot", 1}});
            SweepOptions options{15 * oneSecond, Seeds{3, 8}, {axis}, {"agents().length"}, 1};
            const std::vector<SweepRow> rows = swept(scenario, options);
            QCOMPARE(rows.size(), 12U);
            for (const SweepRow& row : rows) {
                Scenario own = scenario;
                QVERIFY(applyOverrides(own, {settingsAt(options, row.point), row.seed}));
                Simulation run(own);
                while (run.time() < options.length && !run.result())
                    run.runTick();
                QCOMPARE(row.hash, std::optional(run.hash()));
                QVERIFY(row.measures[0] == Observation(static_cast<double>(run.agentCount())));
            }
            options.jobs = 5;
            QVERIFY(swept(scenario, options) == rows);
        }
    }

    void aBadRunIsARowWithItsError() {
        Scenario scenario = withScript("let text = '=1,\"a\"'; after(1, () => level == 2 && nothing());");
        scenario.testing.parameters = {{{1}, "level"}};
        const SweepOptions options{2 * oneSecond, {}, {{"level", {1, 2, 3}}}, {"text", "level == 3 ? null.x : -level"}};
        const std::vector<SweepRow> rows = swept(scenario, options);
        QVERIFY(rows[0].error.empty() && rows[1].error.ends_with("nothing is not defined") &&
                rows[2].error.starts_with("level == 3"));
        QCOMPARE(rows[1].tick, 60);
        QVERIFY(rows[2].measures == std::vector<Observation>(2));
        QCOMPARE(sweepCsvLine(options, rows[0]), "1,1,\"'=1,\"\"a\"\"\",-1," + hashText(*rows[0].hash) + ",\n");
    }

    void aCancelledSweepKeepsItsRows() {
        Progress progress;
        std::vector<SweepRow> streamed;
        const auto rows =
            sweep(withScript(""), {oneSecond, Seeds{1, 1'000'000}, {}, {}, 3}, progress, [&](const SweepRow& row) {
                streamed.push_back(row);
                if (streamed.size() == 10) progress.cancel();
            });
        QVERIFY(rows->size() >= 10 && rows->size() < 1'000'000 && *rows == streamed);
        QVERIFY(std::ranges::is_sorted(*rows, {}, &SweepRow::seed));
    }

    void intervalsAreThoseOfTheTables() {
        // Wilson's interval for 3 of 10, and Student's t for 4, 9 and 29 degrees of freedom.
        std::vector<Observation> flags(10, false);
        std::fill_n(flags.begin(), 3, true);
        QVERIFY(std::abs(estimateOf(flags).low - 0.1078) < 1e-4 && std::abs(estimateOf(flags).high - 0.6032) < 1e-4);
        for (const auto& [count, t] : std::map<int, double>{{5, 2.776}, {10, 2.262}, {30, 2.045}}) {
            std::vector<Observation> numbers{std::monostate(), std::string("no number")};
            for (int i = 1; i <= count; ++i)
                numbers.emplace_back(static_cast<double>(i));
            const SweepEstimate estimate = estimateOf(numbers);
            QCOMPARE(estimate.mean, (count + 1) / 2.0);
            QVERIFY(std::abs((estimate.high - estimate.mean) / std::sqrt((count + 1) / 12.0) - t) < 1e-3);
        }
    }
};

GRIDWRIGHT_TEST("sweep_test", SweepTest)

} // namespace sweep_test

#include "sweep_test.moc"
