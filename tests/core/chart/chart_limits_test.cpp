// Each limit of a chart refuses clearly, and what is just under it works.
#include "support/core/chart_trace.h"
#include "support/test_main.h"

#include <support/core/charts.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/chart_runner.h>
#include <gridwright/chart/check/chart_check.h>
#include <gridwright/chart/editing/chart_edit.h>
#include <gridwright/chart/layout/chart_drawing.h>
#include <gridwright/chart/model/chart_markup.h>
#include <gridwright/chart/runtime/isolated_host.h>
#include <gridwright/io/scxml.h>
#include <gridwright/scenario/edit.h>

namespace chart_limits_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// Reads, checks and runs a chart. Gives the first complaint, or else the state in which it rests.
QString outcomeOf(const std::string& body) {
    const Result<Chart> chart = readScxml(scxmlOf(body));
    if (!chart) return QString::fromStdString(chart.error().message);
    ChartRunner runner(*chart);
    runner.run();
    const ChartView view = runner.view();
    if (view.status == ChartStatus::Halted) return QString::fromStdString(view.haltReason);
    const std::vector<Diagnostic> faults = checkChart(*chart);
    return QString::fromStdString(!faults.empty() && faults[0].isError() ? faults[0].message : view.atomicNames.back());
}

/// It ends in "fine" if the actions raise "done".
std::string onEntry(std::string_view actions) {
    return concat("<state><onentry>", actions,
                  "</onentry><transition event='done' target='fine'/></state><state id='fine'/>");
}

std::string countingTo(int count, std::string_view actions) {
    return concat("<datamodel><data id='n' expr='0'/></datamodel><state><transition cond='n++ &lt; ", count, "'>",
                  actions, "</transition><transition target='fine'/></state><state id='fine'/>");
}

} // namespace

class ChartLimitsTest : public QObject {
    Q_OBJECT

private slots:
    void justUnderWorksAndPastRefuses_data() {
        QTest::addColumn<QByteArray>("under");
        QTest::addColumn<QByteArray>("past");
        QTest::addColumn<QString>("complaint");
        const auto row = [](const char* name, int under, int past, const char* complaint,
                            const std::function<std::string(int)>& body) {
            QTest::newRow(name) << QByteArray::fromStdString(body(under)) << QByteArray::fromStdString(body(past))
                                << complaint;
        };
        const std::string fine = "<state id='fine'/>";
        const std::string done = "<raise event='done'/>";
        row("states", 50'000, 50'001, "more than 50000 states",
            [&](int n) { return fine + numbered("<state/>", n - 1); });
        row("nested states", 100, 101, "nested more than 100",
            [&](int n) { return wrapped("<parallel>", fine, "</parallel>", n - 1); });
        row("nested if", 197, 198, "nested more than 200",
            [&](int n) { return onEntry(wrapped("<if cond='true'>", done, "</if>", n)); });
        row("nested foreach", 197, 198, "nested more than 200",
            [&](int n) { return onEntry(wrapped("<foreach array='[1]' item='i'>", done, "</foreach>", n)); });
        row("nested invoke", 49, 50, "nested more than 200", [&](int n) {
            return wrapped("<state id='fine'><invoke><content><scxml>", fine, "</scxml></content></invoke></state>", n);
        });
        row("nested XML value", 198, 199, "nested more than 200", [&](int n) {
            return concat("<datamodel><data id='x'>", wrapped("<a>", "", "</a>", n), "</data></datamodel>", fine);
        });
        row("attributes", 1000, 1001, "more than 1000 attributes",
            [&](int n) { return concat(fine, "<state", numbered(" a:b%1=''", n), "/>"); });
        row("nodes", maxMarkupNodes, maxMarkupNodes + 1, "more than 1000000 elements",
            [&](int n) { return wrapped("<!---->", fine, "", n - 2); });
        row("microsteps", 99'990, 100'000, "after 100000 microsteps", [&](int n) { return countingTo(n, ""); });
        row("turns", 3100, 3200, "more than 10000000 times", [&](int n) {
            return onEntry(concat(
                "<script>var all = []; while (all.length &lt; ", n, ") all.push(0);</script>",
                wrapped("<foreach array='all' item='i'>", "<assign location='i' expr='i + 1'/>", "</foreach>", 2),
                done));
        });
        row("timers", 10'000, 10'001, "too many delayed events",
            [&](int n) { return onEntry(numbered("<send event='e' delay='1s'/>", n) + done); });
    }

    void justUnderWorksAndPastRefuses() {
        QFETCH(QByteArray, under);
        QFETCH(QByteArray, past);
        QFETCH(QString, complaint);
        QCOMPARE(outcomeOf(under.toStdString()), "fine");
        const QString outcome = outcomeOf(past.toStdString());
        QVERIFY2(outcome.contains(complaint), qPrintable(outcome));
    }

    void loopsWithCostlyMicrostepsHaltEarly() {
        const std::string busy = "<script>for (let i = 0; i &lt; 100000; ++i);</script>";
        QCOMPARE(outcomeOf(countingTo(20, busy)), "fine");
        for (const std::string& body :
             {countingTo(90'000, busy),
              concat("<parallel id='p'><transition target='p'/>", numbered("<state/>", 5000), "</parallel>"),
              onEntry(wrapped("<foreach array='[1, 2]' item='i'>", busy, "</foreach>", 20))}) {
            const QString outcome = outcomeOf(body);
            QVERIFY2(outcome.contains("was stopped after") && !outcome.contains("100000"), qPrintable(outcome));
        }
    }

    void aFloodOfEventsHalts() {
        ChartRunner runner(chartOf("<state/>"));
        for (int i = 0; i < ChartRuntime::maxQueuedEvents; ++i)
            runner.post("e");
        QCOMPARE(runner.view().status, ChartStatus::Created);
        runner.post("e");
        QCOMPARE(runner.view().haltReason, "more than 100000 events are queued; the last is e");
    }

    void textFilesAndEntitiesAreRefused() {
        QCOMPARE(readScxml(std::string((64 << 20) + 1, ' ')).error().message, "the chart is larger than 64 MB");
        const auto withFiles = [](int count) {
            return readScxml(scxmlOf(numbered("<script src='%1.js'/>", count)),
                             [](const std::string&) { return std::optional("1"); });
        };
        QVERIFY(withFiles(1000) && !withFiles(1001));
        QVERIFY(readScxml("<!DOCTYPE scxml SYSTEM 'scxml.dtd'>" + scxmlOf("<state/>")));
        const auto declared = readScxml("\n<!DOCTYPE scxml [<!ENTITY name 'a'>]>" + scxmlOf("<state id='&name;'/>"));
        QVERIFY(declared.error().message.starts_with("entities") && declared.error().line == 2);
    }

    void noEditMakesAChartThatCannotBeReadAgain() {
        for (const int depth : {99, 100, 101}) {
            Chart chart = chartOf(wrapped("<state>", "", "</state>", 100));
            chart.states.back().content = *readMarkup(wrapped("<a:b>", "", "</a:b>", depth));
            Scenario scenario;
            Edit edit = addChart(scenario, chart);
            QCOMPARE(applyEdit(scenario, edit).ok(), readScxml(writeScxml(chart)).ok());
            QCOMPARE(scenario.charts.empty(), depth > 100);
        }
    }

    void aWideParallelStateIsCheckedRunAndExplained() {
        constexpr int regions = 10'000;
        const Chart chart = chartOf(concat("<parallel>",
                                           numbered("<state><transition event='stay'/><state id='a%1'><transition "
                                                    "event='cross' target='b%2'/></state><state id='b%1'/></state>",
                                                    regions),
                                           "</parallel>"));
        QVERIFY(checkChart(chart).empty());
        ChartRunner runner(chart);
        runner.run();
        ChartTrace trace;
        runner.send("stay", &trace);
        QCOMPARE(std::ranges::count(trace.notes, ChartNote::Kind::Taken, &ChartNote::kind), regions);
        runner.send("cross", &trace);
        QVERIFY(runner.runtime().isActive(runner.instance(), "b1"));
        QCOMPARE(std::ssize(runner.view().atomicNames), regions);
    }

    void aTimerInOneOfManyRegionsCostsWhatItDoesInOneOfFew() {
        const auto workOfATimer = [](int regions) {
            script::Vm vm;
            IsolatedHost host;
            VirtualClock clock;
            const ChartContext context{vm, host, clock};
            ChartRuntime runtime(compileChart(timedRegions(regions)), vm);
            const ChartInstance instance = runtime.create();
            runtime.run(context, instance);
            ChartEffort effort;
            int fired = 0;
            for (; const auto token = clock.fireNext(oneSecond); ++fired)
                runtime.run(context, runtime.fire(context, *token), ChartStep::Event, &effort);
            return fired == regions && runtime.isActive(instance, "b0") ? effort.work / regions : -1;
        };
        const std::int64_t few = workOfATimer(300);
        const std::int64_t many = workOfATimer(3000);
        QVERIFY2(few > 0 && many > 0 && many < 2 * few, concat(few, " and ", many).c_str());
    }

    void aChartMayHaveATimerInEachOfItsStates() {
        QCOMPARE(outcomeOf(concat("<parallel>",
                                  numbered("<state><onentry><send event='e' delay='1s'/></onentry></state>", 30'000),
                                  "<state id='fine'/></parallel>")),
                 "fine");
    }

    void everyRegionOfAWideParallelStateStartsFromItsHistoryAndFinishes() {
        QCOMPARE(outcomeOf(concat("<parallel id='p'><transition event='done.state.p' target='fine'/>",
                                  numbered("<state initial='h%1'><history id='h%1'><transition "
                                           "target='f%1'/></history><state/><final id='f%1'/></state>",
                                           6000),
                                  "</parallel><state id='fine'/>")),
                 "fine");
    }

    void aChartWithNoCodeKeepsNoGarbage() {
        ChartRunner runner(chartOf("<state id='a'><transition event='e' target='a'/></state>"), 0,
                           {.bindsEvent = true});
        for (int i = 0; i < 100'000; ++i)
            runner.send("e.unknown");
        QVERIFY2(runner.vm().memoryBytes() < 8'000'000, qPrintable(QString::number(runner.vm().memoryBytes())));
    }

    void manyStatesArePastedAndNestedAtOnce() {
        constexpr int count = 10'000;
        Chart chart = chartOf(numbered("<state id='s%1'><transition event='e' target='s%2'/></state>", count));
        layOutChart(chart);
        const StateId holder = *addState(chart, chart.root().id, StateKind::State, "holder", ChartRect{0, 0, 100, 100});
        QVERIFY(pasteStates(chart, chart, holder, {}));
        QCOMPARE(chart.stateNamed("s19999")->parent, holder);
        QCOMPARE(chart.transitions.back().targets, std::vector<std::string>{"s10000"});
        std::vector<NestedState> nested;
        for (int i = 1; i <= count; ++i)
            nested.push_back({chart.states[i].id, chart.states[i].bounds});
        QVERIFY(nestStates(chart, nested, holder));
        const std::vector<ChartRect> scene = sceneBounds(chart);
        QVERIFY(std::all_of(scene.begin() + 1, scene.end(), [&](ChartRect box) { return scene[1].contains(box); }));
    }
};

GRIDWRIGHT_TEST("chart_limits_test", ChartLimitsTest)

} // namespace chart_limits_test

#include "chart_limits_test.moc"
