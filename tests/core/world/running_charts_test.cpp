// Charts inside the simulation: the examples, stepping in both directions, breakpoints, edits and messages.
#include "support/core/charts.h"
#include "support/core/runs.h"
#include "support/test_main.h"

#include <gridwright/chart/chart_runner.h>
#include <gridwright/chart/editing/chart_edit.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/scenario/edit.h>
#include <gridwright/verify/check.h>
#include <gridwright/world/charts/chart_inspection.h>
#include <gridwright/world/state/world_state.h>
#include <gridwright/world/timeline.h>

namespace running_charts_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

constexpr ChartRef first{{1}};

Scenario withChart(Chart chart, std::string source = {}) {
    Scenario scenario = withScript(std::move(source));
    Edit edit = addChart(scenario, std::move(chart));
    if (!applyEdit(scenario, edit)) qFatal("the chart was refused");
    return scenario;
}

QString active(const Simulation& simulation) {
    return QString::fromStdString(joinWords(viewChart(simulation, first).atomicNames));
}

QString lit(const Simulation& simulation, const Scenario& scenario) {
    QString lamps;
    for (const bool on : litLamps(simulation, first, scenario.charts[0].lamps))
        lamps += on ? '*' : '.';
    return lamps;
}

/// The event "go" takes three microsteps.
Chart relay() {
    return chartOf(R"(<datamodel><data id="keys" expr="0"/></datamodel>
        <state id="A"><transition event="go" target="B"/><transition event="open" cond="keys > 0" target="D"/></state>
        <state id="B"><onentry><raise event="on"/></onentry><transition event="on" target="C"/></state>
        <state id="C"><transition target="D"/></state>
        <state id="D"><transition event="go" target="A"/></state>)");
}

} // namespace

class RunningChartsTest : public QObject {
    Q_OBJECT

private slots:
    void theTrafficLightKeepsItsTimes() {
        const Scenario scenario = example("traffic-light");
        Simulation simulation(scenario);
        QStringList seen;
        for (const double time : {0.0, 1.98, 2.0, 2.2, 2.4, 2.6, 2.98, 3.0, 4.0, 5.0, 504.0}) {
            runUntil(simulation, time);
            seen << active(simulation) + lit(simulation, scenario);
        }
        QCOMPARE(seen.join(' '),
                 "Pass..* Pass..* Dark... Lit..* Dark... Lit..* Dark... Wait.*. Stop*.. Pass..* Stop*..");
    }

    void theLightSwitchGoesRound() {
        const Scenario scenario = example("light-switch");
        Timeline timeline(scenario);
        timeline.advance();
        for (const char* expected : {"Warm*.", "WarmWhite**", "White.*", "Off.."}) {
            QVERIFY(timeline.act(SendEvent{first, "press"}));
            timeline.advance();
            QCOMPARE(active(timeline.current()) + lit(timeline.current(), scenario), expected);
        }
        QVERIFY(!timeline.stepChart(first, ChartStride::Timer));
        QCOMPARE(timeline.current().tick(), 4); // Nothing can come, so no time passes.
    }

    void theCrossroadsIsSafeAndResumes() {
        const Scenario scenario = example("crossroads");
        QCOMPARE(checkScenario(scenario).size(), 0U);
        Timeline timeline(scenario);
        timeline.advance();
        QVERIFY(timeline.act(SendEvent{first, "button"}));
        int walking = 0;
        for (int tick = 0; tick < 1500; ++tick) {
            timeline.advance();
            const QStringList states = active(timeline.current()).split(' ');
            walking += states.contains("Walk");
            QCOMPARE(!states.contains("NsRed") + !states.contains("EwRed") + states.contains("Walk"), 1);
        }
        QCOMPARE(walking, 180);
        timeline.seek(400);
        QVERIFY(timeline.act(SendEvent{first, "fault"}));
        timeline.seek(600);
        QVERIFY(active(timeline.current()).startsWith("Flash"));
        QVERIFY(timeline.act(SendEvent{first, "repair"}));
        timeline.advance();
        QCOMPARE(active(timeline.current()), "NsRed EwGreen Asked");
    }

    void stepsAndGoesBackByEachStride() {
        Timeline timeline(withChart(relay()));
        timeline.advance();
        QVERIFY(timeline.act(SendEvent{first, "go"}));
        QVERIFY(timeline.act(SendEvent{first, "go"}));
        const auto forward = [&](ChartStride stride) {
            return timeline.stepChart(first, stride) ? active(timeline.current()) : "nothing";
        };
        const auto back = [&](ChartStride stride) {
            timeline.stepChartBack(first, stride);
            return active(timeline.current());
        };
        QCOMPARE(forward(ChartStride::Microstep), "B");
        QCOMPARE(viewChart(timeline.current(), first).internalQueue, std::vector<std::string>{"on"});
        QCOMPARE(forward(ChartStride::Microstep), "C");
        QCOMPARE(back(ChartStride::Microstep), "B");
        QCOMPARE(forward(ChartStride::Event), "D");
        QCOMPARE(forward(ChartStride::Event), "A");
        QCOMPARE(back(ChartStride::Event), "D");
        QCOMPARE(back(ChartStride::Event), "A");
        QCOMPARE(back(ChartStride::Microstep), "");

        Timeline light(example("traffic-light"));
        for (const Tick tick : {120, 132, 144}) {
            QVERIFY(light.stepChart(first, ChartStride::Timer));
            QCOMPARE(light.current().tick(), tick);
        }
        light.stepChartBack(first, ChartStride::Timer);
        QCOMPARE(active(light.current()), "Lit");
        QCOMPARE(viewChart(light.current(), first).timers[0].remaining, oneSecond / 5);
    }

    void steppingChangesNothingAndMatchesTheRunner() {
        Random random(7);
        for (int round = 0; round < 30; ++round) {
            const Scenario scenario = withChart(randomChart(random, 20, 0.3));
            Timeline straight(scenario);
            ChartRunner oracle(scenario.charts[0]);
            straight.advance();
            oracle.run();
            for (int i = 0; i < 40; ++i) {
                const std::string event = concat('e', random.below(4));
                QVERIFY(straight.act(SendEvent{first, event}));
                oracle.send(event);
                if (i % 3 == 0) straight.advance();
            }
            QCOMPARE(viewChart(straight.current(), first).active, oracle.view().active);
            Timeline stepped = straight;
            stepped.rewindToStart();
            while (stepped.stepChart(first, static_cast<ChartStride>(random.below(2))))
                if (random.chance(0.3)) stepped.stepChartBack(first, ChartStride::Microstep);
            QCOMPARE(stepped.current().hash(), straight.current().hash());
            QVERIFY(chartHistory(stepped.current(), first) == chartHistory(straight.current(), first));
        }
    }

    void anEndlessLoopHaltsAlikeWhenStepped() {
        const Scenario scenario = withChart(chartOf(R"(<datamodel><data id="n" expr="0"/></datamodel>
            <state id="A"><transition cond="++n" target="A"/></state>)"));
        Timeline straight(scenario);
        straight.advance();
        QVERIFY(loggedErrors(straight.current()).join("").contains("endless loop"));
        Timeline stepped(scenario);
        for (int i = 0; i < 5; ++i)
            QVERIFY(stepped.stepChart(first, ChartStride::Microstep));
        stepped.advance();
        QCOMPARE(stepped.current().hash(), straight.current().hash());
    }

    void saysWhyAnEventDidNothing() {
        const Scenario scenario = withChart(relay());
        Timeline timeline(scenario);
        timeline.advance();
        const auto why = [&](const char* event) {
            (void)timeline.act(SendEvent{first, event});
            timeline.advance();
            const auto notes = lastRefusals(timeline.current(), first);
            return notes.empty() ? "" : QString::fromStdString(describeNote(scenario.charts[0], notes[0]));
        };
        QCOMPARE(why("knock"), "no active state has a transition for knock");
        QCOMPARE(why("open"), "A → D did not fire: keys > 0 is false, with keys = 0");
        QVERIFY(!timeline.act(SetChartVariable{first, "keys", "1 +"}));
        QVERIFY(timeline.act(SetChartVariable{first, "keys", "keys + 1"}));
        QCOMPARE(why("open"), "");
        QCOMPARE(lastTransitions(timeline.current(), first), std::vector{scenario.charts[0].transitions[1].id});
        timeline.seek(2);
        QCOMPARE(lastRefusals(timeline.current(), first).size(), 1U);
        QVERIFY(lastTransitions(timeline.current(), first).empty());
    }

    void spansFollowARewind() {
        const Scenario scenario = example("traffic-light");
        Timeline timeline(scenario);
        timeline.seek(900);
        timeline.seek(270);
        QStringList spans;
        for (const StateSpan& span : stateSpans(timeline.current(), first))
            if (const ChartState* state = findById(scenario.charts[0].states, span.state); state->parent.value == 1)
                spans << concat(state->name, ' ', toSeconds(span.from), '-', toSeconds(span.to)).c_str();
        QCOMPARE(spans.join(", "), "Pass 0-2, PassBlink 2-3, Wait 3-4, Stop 4-4.5");
        timeline.seekMoment(stateSpans(timeline.current(), first).back().entered);
        QCOMPARE(timeline.current().tick(), 240);
        QCOMPARE(active(timeline.current()), "Stop");
    }

    void stopsAtBreakpointsWhoseConditionsHold() {
        const Scenario scenario = withChart(relay(), "let n = 0; every(1, () => post('go', ++n))");
        const Chart& chart = scenario.charts[0];
        Watch watch{.chartBreakpoints = {{first, {chart.stateNamed("B")->id, {}, "_event.data > 2"}}}};
        Timeline timeline(scenario);
        while (timeline.current().tick() < 999 && timeline.advance(Until::TickEnd, watch)) {
        }
        QCOMPARE(timeline.current().tick(), 180);
        QCOMPARE(active(timeline.current()), "B");
        QVERIFY(timeline.current().chartPause()->breakpoint == watch.chartBreakpoints[0]);
        watch.chartBreakpoints = {{first, {{}, chart.transitions[3].id, "nonsense"}}};
        QVERIFY(!timeline.advance(Until::TickEnd, watch));
        QVERIFY(timeline.current().chartPause()->fault.find("nonsense") != std::string::npos);
        QVERIFY(timeline.advance(Until::TickEnd, watch));
        Timeline straight(scenario);
        straight.seek(180);
        QCOMPARE(timeline.current().hash(), straight.current().hash());
    }

    void chartsAndScriptsMessageEachOther() {
        Simulation simulation(withChart(
            chartOf(R"(<state id="A"><transition event="ping" target="B">
                <script>post('pong', twice(_event.data)); start(() => { wait(1); tell('chart', 'back'); })</script>
              </transition></state>
              <state id="B"><transition event="back" target="C"><script>wait(1)</script></transition></state>
              <state id="C"/>)"),
            "function twice(n) { return 2 * n; } on('pong', n => log(n, isIn('chart', 'B'))); post('ping', 21);"
            "after(2, () => In('C'));"));
        runUntil(simulation, 2);
        QCOMPARE(loggedLines(simulation), "42 true");
        QCOMPARE(active(simulation), "C");
        const QStringList errors = loggedErrors(simulation);
        QCOMPARE(errors.size(), 2);
        QVERIFY(errors[0].startsWith("chart 'chart':4:") && errors[0].contains("cannot wait"));
        QVERIFY(errors[1].contains("isIn"));
    }

    void aChartThatPostsToItselfIsStopped() {
        Simulation simulation(withChart(chartOf(R"(<state id="A"><onentry><script>post('again')</script></onentry>
            <transition event="again" target="A"/></state>)")));
        runUntil(simulation, 0.1);
        QVERIFY(loggedErrors(simulation).join("").contains("instructions"));
    }

    void anEditReplaysButAMoveDoesNot() {
        Scenario scenario = example("traffic-light");
        Timeline timeline(scenario);
        timeline.seek(100);
        QVERIFY(timeline.saveSnapshot("before"));
        const PlanPtr plan = stateOf(timeline.current()).plan;
        Chart& chart = scenario.charts[0];
        QVERIFY(placeState(chart, chart.stateNamed("Stop")->id, {0, 500, 200, 80}));
        timeline.revise(scenario);
        QVERIFY(stateOf(timeline.current()).plan == plan);
        chart.transitions[0].after = std::chrono::milliseconds(500);
        timeline.revise(scenario);
        QCOMPARE(timeline.current().tick(), 100);
        QCOMPARE(active(timeline.current()), "Wait");
        // A snapshot has the old chart, which gives way to the new one.
        QVERIFY(timeline.restoreSnapshot("before"));
        timeline.seek(140);
        QCOMPARE(active(timeline.current()), "Dark");
    }

    void chartsAreSavedUndoneAndChecked() {
        Scenario scenario = withChart(chartOf(R"(<state id="A"><transition event="e" target="Nowhere"/></state>)"));
        const Scenario before = scenario;
        Edit add = addChart(scenario, scenario.charts[0]);
        QVERIFY(applyEdit(scenario, add)->touches(Aspect::Charts));
        QCOMPARE(scenario.charts[1].name, "chart2");
        QVERIFY(*readScenario(writeScenario(scenario)) == scenario);
        Chart twin = scenario.charts[1];
        twin.name = "chart";
        Edit rename = putItem(twin);
        QVERIFY(!applyEdit(scenario, rename));
        QVERIFY(applyEdit(scenario, add));
        QVERIFY(scenario == before);
        const Diagnostic problem = checkScenario(scenario).at(0);
        QCOMPARE(problem.title, "chart 'chart'");
        QCOMPARE(problem.transition, scenario.charts[0].transitions[0].id);
    }
};

GRIDWRIGHT_TEST("running_charts_test", RunningChartsTest)

} // namespace running_charts_test

#include "running_charts_test.moc"
