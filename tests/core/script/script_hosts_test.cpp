// What the language takes from a simulation and from a chart: the time, the log and the limits.
#include "support/core/chart_trace.h"
#include "support/core/charts.h"
#include "support/core/runs.h"
#include "support/data.h"
#include "support/test_main.h"

#include <gridwright/chart/chart_runner.h>
#include <gridwright/chart/check/chart_check.h>
#include <gridwright/chart/runtime/isolated_host.h>
#include <gridwright/scenario/edit.h>

namespace script_hosts_test {

using namespace gridwright;
using namespace gridwright::testing;
using namespace std::chrono_literals;

namespace {

Chart lapTimer() {
    Chart chart = chartOf(R"(<script>class Laps { #start = new Date; times = [];
            add() { this.times.push(new Date - this.#start); return this.times } }
        var laps = new Laps</script>
        <state id="Running">
          <onentry><send event="lap" delay="1500ms"/></onentry>
          <transition event="lap" target="Running"><script>console.log('laps', laps.add())</script></transition>
        </state>)");
    chart.lamps.push_back({.expression = "Date.now() > 3100"});
    return chart;
}

QString logsOf(const ChartTrace& trace) {
    QStringList lines;
    for (const ChartNote& note : trace.notes)
        if (note.kind == ChartNote::Kind::Log || note.kind == ChartNote::Kind::Error)
            lines << QString::fromStdString(note.text);
    return lines.join('|');
}

QString logOf(const Scenario& scenario, double seconds) {
    Simulation simulation(scenario);
    runUntil(simulation, seconds);
    return loggedLines(simulation) + loggedErrors(simulation).join('|');
}

} // namespace

class ScriptHostsTest : public QObject {
    Q_OBJECT

private slots:
    void dateReadsTheCallersClock() {
        QCOMPARE(logOf(withScript("const start = new Date; log(start.toISOString()); wait(1.25);"
                                  "console.log(new Date - start, Date.now() === now() * 1000);"
                                  "scaleClock('world', 0.5); wait(1); console.warn(Date.now())"),
                       4),
                 "1970-01-01T00:00:00.000Z|1250 true|2250");
    }

    void aChartHasTheTimeAndTheConsoleOnItsOwnAndInASimulation() {
        ChartRunner runner(lapTimer());
        ChartTrace trace;
        runner.wait(3s, &trace);
        QCOMPARE(logsOf(trace), "laps [1500]|laps [1500, 3000]");
        const auto lit = [&]() -> bool {
            return testLamps(runner.runtime(), runner.vm(), runner.instance(), lapTimer().lamps, runner.now()).at(0);
        };
        QVERIFY(!lit());
        runner.wait(200ms);
        QVERIFY(lit());

        Scenario scenario = withScript("");
        Edit edit = addChart(scenario, lapTimer());
        QVERIFY(applyEdit(scenario, edit));
        QCOMPARE(logOf(scenario, 3.2), "laps [1500]|laps [1500, 3000]");
    }

    void theRealStopwatchChartKeepsTime() {
        PUBLIC_DATA_OR_SKIP(path, "scxml/real/scxmleditor_stopwatch.scxml");
        const Chart chart = loadChart(path);
        QVERIFY(std::ranges::none_of(checkChart(chart), &Diagnostic::isError));
        ChartRunner runner(chart);
        ChartTrace trace;
        for (const auto duration : {61'250ms, 5000ms, 2000ms}) { // Start, pause, go on.
            runner.send("button.1", &trace);
            runner.wait(duration, &trace);
        }
        QCOMPARE(logsOf(trace), "");
        IsolatedHost host;
        host.time = runner.now();
        const auto shown =
            runner.runtime().evaluate(runner.vm(), host, runner.instance(), "FormatTimeStr(Timer.elapsed())");
        QCOMPARE(runner.vm().toText(*shown), "01:03.250");
    }

    void aDateMethodThatIsLeftOutIsNamed() {
        QVERIFY(logOf(withScript("new Date().toLocaleTimeString()"), 0.1)
                    .contains("'toLocaleTimeString' is not supported"));
    }

    void oneFiberMakesAndSorts200000Objects() {
        QCOMPARE(logOf(withScript("const a = []; for (let i = 0; i < 200000; i++) a.push({x: random(), y: random()});"
                                  "a.sort((p, q) => p.x - q.x); log(a[0].x < a[199999].x)"),
                       0.1),
                 "true");
    }

    void oneFiberMakesAndSortsAndDrainsAndJoins200000Items() {
        QCOMPARE(logOf(withScript("const a = []; let r = 1;"
                                  "for (let i = 0; i < 200000; i++) a.push(r = r * 16807 % 2147483647);"
                                  "a.sort((x, y) => x - y); log(a[0]);"
                                  "let s = ''; while (a.length) s = `${s}${a.shift() > 0},`; log(s.length)"),
                       0.1),
                 "8383|1000000");
    }

    void aRunawayThatPrintsIsStopped() {
        QVERIFY(logOf(withScript("for (;;) console.log('x')"), 0.1).contains("instructions in one tick"));
    }
};

GRIDWRIGHT_TEST("script_hosts_test", ScriptHostsTest)

} // namespace script_hosts_test

#include "script_hosts_test.moc"
