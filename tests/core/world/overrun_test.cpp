// Work that does not fit in a tick is put off or is a logged error, and an error that repeats is counted.
#include "support/core/charts.h"
#include "support/core/runs.h"
#include "support/core/worlds.h"
#include "support/test_main.h"

#include <gridwright/script/debug.h>
#include <gridwright/verify/check.h>
#include <gridwright/world/charts/chart_inspection.h>
#include <gridwright/world/state/world_state.h>

namespace overrun_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// `work(n)` spends about n million instructions. Seeding a generator is the quickest way to do so.
constexpr std::string_view workSource = "function work(n) { for (let i = 0; i < n * 970; i++) randomSeries(0, 0) }\n";

/// Agents that all run `brain`, after a script.
Scenario crowdThinking(int count, std::string brain, std::string_view script = {}, std::string_view more = {}) {
    Scenario scenario =
        worldOf(".....\n.....\n", concat("`types`: [{`name`: `w`, `speed`: 1000, `brain`: {`script`: `b`}}],"
                                         "`scripts`: [{`name`: `b`, `source`: ``}],"
                                         "`agents`: [{`name`: `m`, `type`: `w`, `at`: `0,0`, `count`: ",
                                         count, more, "}]"));
    scenario.world.scripts[0].source = std::move(brain);
    scenario.schedule.scripts.push_back({{1}, "main", concat(workSource, script)});
    return scenario;
}

/// Gives in how many ticks work was put off.
int runCountingOverruns(Simulation& run, int ticks) {
    int overruns = 0;
    for (int tick = 0; tick <= ticks; ++tick) {
        run.runTick();
        overruns += stateOf(run).budget.putsOff() ? 1 : 0;
    }
    return overruns;
}

Scenario floodingChart() {
    Scenario scenario;
    scenario.charts = {
        chartOf("<state id='Idle'><transition cond='hungry.now' target='Eat'/></state><state id='Eat'/>")};
    scenario.charts[0].id = {1};
    scenario.charts[0].name = "flood";
    return scenario;
}

} // namespace

class OverrunTest : public QObject {
    Q_OBJECT

private slots:
    void twoThousandBrainsAllStart() {
        Simulation run(crowdThinking(2000, "let s = 0; for (let i = 0; i < 128 * 128; i++) s += i; ok++; wander(3)",
                                     "var ok = 0; after(1, () => log(ok))"));
        runUntil(run, 2);
        QCOMPARE(loggedErrors(run), QStringList());
        QCOMPARE(loggedLines(run), "2000");
    }

    void manyHandlersSideBySideAreNoRunaway() {
        Simulation run(crowdThinking(300, "when('go', () => { work(1); post('done'); ok++ }); tell(self(), 'go')",
                                     "var ok = 0; after(1, () => log(ok))"));
        runUntil(run, 2);
        QCOMPARE(loggedErrors(run), QStringList());
        QCOMPARE(loggedLines(run), "300");
    }

    void chartsThatHaltCostOthersNothing() {
        Scenario scenario = withScript("wait(0.1); wait(0.4); log('alive')");
        for (std::uint32_t id = 1; id <= 12; ++id) {
            Chart& chart = scenario.charts.emplace_back(
                chartOf("<state id='z'><onentry><send event='t' delay='500ms'/></onentry>"
                        "<transition event='t' target='a'/></state><state id='a'><transition target='a'/></state>"));
            chart.id = {id};
            chart.name = concat('c', id);
        }
        Simulation run(scenario);
        runUntil(run, 1);
        QCOMPARE(loggedLines(run), "alive");
    }

    void checkWaitsForBrainsThatArePutOff() {
        const auto problems = checkScenario(crowdThinking(250, "work(1); if (++ran == 250) null.x", "var ran = 0"));
        QCOMPARE(problems.size(), 1U);
        QCOMPARE(problems[0].severity, Severity::Error);
    }

    void whatIsPutOffKeepsItsOrder_data() {
        QTest::addColumn<QString>("source");
        const auto row = [](const char* name, const char* source) { QTest::newRow(name) << source; };
        row("timers", "each(i => after(0, () => job(i)))");
        row("waits", "each(i => start(() => { wait(0.01); job(i) }))");
        row("nextTick", "each(i => start(() => { nextTick(); job(i) }))");
        row("tweens", "each(i => tween(0, 1, 0.001, 'linear', () => job(i)))");
        row("listeners", "each(i => on('m', () => job(i))); post('m')");
        row("queued messages", "on('m', job); each(i => enqueue('m', i))");
        row("cached messages", "on('m', job); each(i => cache('m', i)); deliver('m')");
        row("coroutines of agents", "each(i => actAs('m', () => job(i)))");
        row("handlers", "wait(0); each(i => tell('m', 'job', i))");
        row("chart timers", "tell('chart', 'go')");
        row("the brains of new agents", "var born = 0; each(i => spawn('w', 1, 1))");
    }

    void whatIsPutOffKeepsItsOrder() {
        QFETCH(QString, source);
        Scenario scenario =
            crowdThinking(1, "when('job', job); if (self() !== agent('m')) { job(born++); post('born') }",
                          "var done = []; function job(i) { work(5); done.push(i) }"
                          "function each(fn) { for (let i = 0; i < 100; i++) fn(i) }"
                          "after(0.5, () => log(done.length, done.every((n, i) => n === i)));" +
                              source.toStdString());
        scenario.charts = {chartOf(
            concat("<state><transition event='go'>",
                   numbered("<send event='job' delay='1ms'><content expr='%1'/></send>", 100),
                   "</transition><transition event='job'><script>job(_event.data)</script></transition></state>"))};
        scenario.charts[0].id = {1};
        scenario.charts[0].name = "chart";
        Simulation run(scenario);
        const int overruns = runCountingOverruns(run, 31);
        QCOMPARE(loggedErrors(run), QStringList());
        QCOMPARE(loggedLines(run), "100 true");
        QVERIFY(overruns >= 1);
    }

    void scriptsThatArePutOffRunBeforeTheBrains() {
        Scenario scenario = crowdThinking(1, "log(n)", "var n = 0");
        for (std::uint32_t id = 2; id < 32; ++id)
            scenario.schedule.scripts.push_back({{id}, concat(id), "work(10); n++"});
        Simulation run(scenario);
        QVERIFY(runCountingOverruns(run, 5) > 0);
        QCOMPARE(loggedLines(run), "30");
        QVERIFY(checkScenario(scenario).empty());
    }

    void aBrainThatStartsLateStillHearsOfItsArrival() {
        Simulation run(crowdThinking(100, "work(10); when('arrived', () => n++)", "var n = 0; after(0.5, () => log(n))",
                                     ", `waypoints`: [`1,0`]"));
        QVERIFY(runCountingOverruns(run, 31) > 2);
        QCOMPARE(loggedLines(run), "100");
    }

    void loopsThatNeverAllFitTakeTurns() {
        Simulation run(
            withScript(concat(workSource, "var counts = Array(50).fill(0);"
                                          "counts.forEach((n, i) => every(0, () => { work(10); counts[i]++ }));"
                                          "after(0.2, () => log(Math.min(...counts)))")));
        runCountingOverruns(run, 16);
        QVERIFY2(loggedLines(run).toInt() >= 12 / 3, qPrintable(loggedLines(run))); // Three ticks hold them all.
    }

    void workThatNeverCatchesUpIsAnError() {
        Simulation run(withScript(concat(workSource, "for (let i = 0; i < 30; i++) every(0, () => work(10))")));
        QCOMPARE(runCountingOverruns(run, TickBudget::maxTicksBehind), TickBudget::maxTicksBehind);
        QCOMPARE(loggedErrors(run), QStringList());
        run.runTick();
        QVERIFY(loggedErrors(run).at(0).contains("cannot catch up"));
    }

    void workThatMultipliesIsSoonAnError() {
        for (const char* source : {"function f() { work(5); after(0, f); after(0, f) } f()",
                                   "on('m', () => { work(5); enqueue('m'); enqueue('m') }); post('m')"}) {
            Simulation run(withScript(concat(workSource, source)));
            runCountingOverruns(run, 12);
            QVERIFY(loggedErrors(run).join("").contains("cannot catch up"));
        }
    }

    void aCrowdOfRunawaysIsNotPutOff() {
        Simulation run(crowdThinking(2000, "work(Infinity)"));
        QCOMPARE(runCountingOverruns(run, 3), 0);
        QCOMPARE(run.history().errors.size(), 2U);
        QCOMPARE(run.history().countOf(run.history().errors[0]) + run.history().countOf(run.history().errors[1]), 2000);
    }

    void aCrowdOfEndlessChartsUsesTheTickUp() {
        Scenario scenario = crowdThinking(2000, "");
        scenario.charts = {chartOf("<state id='a'><transition target='a'/></state>")};
        scenario.world.types[0].brain = scenario.charts[0].id = {1};
        Simulation run(scenario);
        QCOMPARE(runCountingOverruns(run, 0), 1);
        QVERIFY(run.history().countOf(run.history().errors[0]) < 20);

        // These halt at once, on the depth of calls, but take as much of the tick.
        scenario.charts = {chartOf("<script>function f() { f() } f()</script><state id='a'/>")};
        scenario.charts[0].id = {1};
        run = Simulation(scenario);
        QCOMPARE(runCountingOverruns(run, TickBudget::maxTicksBehind + 1), TickBudget::maxTicksBehind);
        QVERIFY(loggedErrors(run).back().contains("are dropped"));
    }

    void whatIsPutOffRewindsAndIgnoresBreakpoints() {
        const Scenario scenario = crowdThinking(70, "work(5);\npost('m', random());\nwork(5); wander()",
                                                "var sum = 0; on('m', n => { sum = sum / 2 + n })");
        Timeline straight(scenario);
        std::vector<std::uint64_t> hashes;
        for (int tick = 0; tick < 6; ++tick) {
            QVERIFY(straight.act(RunCode{concat("sum += ", tick)}));
            straight.advance();
            hashes.push_back(straight.current().hash());
        }
        QCOMPARE(loggedErrors(straight.current()), QStringList());
        straight.seek(1);
        QVERIFY(stateOf(straight.current()).budget.putsOff());
        QCOMPARE(straight.current().hash(), hashes[1]);

        const script::Debugger debugger{{{Id<BrainScript>{1}, 2}, {Id<BrainScript>{1}, 3}}};
        int stops = 0;
        for (int tick = 2; tick < 6; ++tick) {
            while (!straight.advance(Until::TickEnd, {&debugger}))
                ++stops;
            QCOMPARE(straight.current().hash(), hashes[tick]);
        }
        QVERIFY(stops > 10);
    }

    void aShortLoopFiresEveryTimeOrIsAnError() {
        Simulation fits(withScript("var n = 0; every(0.00001, () => n++); after(1, () => log(n))"));
        runUntil(fits, 1.1);
        QCOMPARE(loggedErrors(fits), QStringList());
        QCOMPARE(loggedLines(fits), "100000");

        Simulation skips(withScript("addTask('fast', 1e-8, () => {}, {loop: true})"));
        runCountingOverruns(skips, 3);
        QVERIFY(loggedErrors(skips).at(0).startsWith("the loop 'fast' skipped firings"));
        QCOMPARE(skips.history().countOf(skips.history().errors[0]), 3);
    }

    void aSpawnerMakesUpForClonesThatDidNotFit() {
        Simulation run(worldOf(".....\n", "`types`: [{`name`: `w`}], `spawners`: [{`name`: `s`, "
                                          "`type`: `w`, `at`: `0,0`, `interval`: 0.0001, `most_alive`: 100000}]"));
        run.runTick();
        run.beginTick(oneSecond / 2);
        run.runTick();
        QCOMPARE(run.agentCount(), 1000U);
        runUntil(run, 1);
        QCOMPARE(run.agentCount(), 10'000U);
    }

    void anErrorOfManyAgentsIsCounted() {
        const Scenario scenario = crowdThinking(2000, "log('before');\nnull.x");
        Simulation run(scenario);
        run.runTick();
        QCOMPARE(run.history().log.size(), 2001U);
        QCOMPARE(run.history().errors.size(), 1U);
        QCOMPARE(run.history().countOf(run.history().errors[0]), 2000);
        const std::vector<Diagnostic> problems = checkScenario(scenario);
        QCOMPARE(problems.size(), 1U);
        QVERIFY(problems[0].line == 2 && problems[0].message.ends_with(" (2000 times)"));
    }

    void countsRewindAndOutliveTheLog() {
        Timeline timeline(withScript("every(0, () => { for (let i = 0; i < 100; i++) log(i); null.x })"));
        const auto count = [&] {
            const History& history = timeline.current().history();
            return history.countOf(history.errors.back());
        };
        timeline.seek(250);
        QCOMPARE(count(), 250);
        const auto& log = timeline.current().history().log;
        int shown = 0;
        for (std::size_t i = 0; i < log.size(); ++i)
            shown += log[i].kind == LogKind::Error ? 1 : 0;
        QCOMPARE(shown, 1);
        timeline.seek(70);
        QCOMPARE(count(), 70);
    }

    void onlyTheLatestDifferentErrorsAreCounted() {
        Simulation run(withScript("for (let i = 0; i < 3000; i++) after(0, () => { throw Error('e' + (i >> 1)) })"));
        runCountingOverruns(run, 1);
        const History& history = run.history();
        QCOMPARE(history.errors.total(), 1500U);
        for (std::size_t i = 0; i < history.errors.size(); ++i)
            QCOMPARE(history.countOf(history.errors[i]), 2);
    }

    void aChartsFloodOfErrorsIsShownOnce() {
        Simulation run(floodingChart());
        run.runTick();
        QCOMPARE(run.history().log.size(), 2U);
        QVERIFY(run.history().countOf(run.history().errors[0]) > 90'000);
        const std::vector<FoldedEntry> rows = foldedChartHistory(run, {{1}}, 1000);
        QCOMPARE(rows.size(), 4U);
        QCOMPARE(rows.back().entry.note.kind, ChartNote::Kind::Halted);
        QVERIFY(rows[0].count > 10'000 && rows[0].countIsPartial);
        QVERIFY(checkScenario(floodingChart()).size() <= 3);
    }
};

GRIDWRIGHT_TEST("overrun_test", OverrunTest)

} // namespace overrun_test

#include "overrun_test.moc"
