// The debugger's commands, without a window.
#include "support/core/runs.h"
#include "support/test_main.h"

#include <gridwright/debug/debugger.h>
#include <gridwright/debug/run_inspection.h>
#include <gridwright/io/scenario_json.h>

namespace debugger_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

struct DebugSession : RunDebugger {
    using RunDebugger::RunDebugger;

    /// The error, if there is one.
    std::string tell(const DebugCommand& request) {
        Progress progress;
        return execute(request, progress).error().message;
    }
    const Simulation& run() const { return timeline().current(); }
    int line() const { return run().pausedInScript() ? pausedScript(run()).frames.at(0).line : 0; }
    /// False if nothing stopped it.
    bool playUpTo(Tick tick) {
        while (run().tick() < tick)
            if (!playTick(oneSecond / 60)) return true;
        return false;
    }
};

std::uint64_t straightHash(const Scenario& scenario, Tick tick) {
    Timeline timeline(scenario);
    timeline.seek(tick);
    return timeline.current().hash();
}

} // namespace

class DebuggerTest : public QObject {
    Q_OBJECT

private slots:
    void aLineBreakpointFollowsItsScriptThroughARename() {
        Scenario scenario = withScript("function f() {\n  return 1;\n}\nwait(1);\nf();\nlog('done');");
        DebugSession session(scenario);
        session.tell(command::SetBreakpoints{{.lines = {{scenario.schedule.scripts[0].id, 5}}}});
        scenario.schedule.scripts[0].name = "other";
        session.tell(command::FollowEdit{scenario});
        QVERIFY(session.playUpTo(100));
        QCOMPARE(session.line(), 5);
        session.tell(command::StepScript{script::Step::Into});
        QCOMPARE(session.line(), 2);
        QCOMPARE(evaluateWatch(session.run(), "f() + 1"), "2");
        QVERIFY(!session.playUpTo(100));
        QCOMPARE(session.run().hash(), straightHash(scenario, 100));
    }

    void onlyTheArmedChartBreakpointsStopTheRun() {
        const Scenario scenario = example("guards");
        const Chart& chart = scenario.charts[0];
        Breakpoints points;
        for (const ChartTransition& transition : chart.transitions)
            points.agents.push_back({{chart.id}, {{}, transition.id}});
        using enum Breakpoints::Armed;
        for (const auto armed : {None, Charts, Agents}) {
            DebugSession session(scenario);
            points.armed = armed;
            session.tell(command::SetBreakpoints{points});
            QCOMPARE(session.playUpTo(1200), armed == Agents);
            session.tell(command::Seek{1300});
            QCOMPARE(session.run().hash(), straightHash(scenario, 1300));
        }
        Scenario edited = scenario;
        edited.charts[0].transitions.pop_back();
        points.charts = points.agents;
        points.dropMissing(edited);
        QCOMPARE(points.charts.size(), chart.transitions.size() - 1);
    }

    void anItemThatTakesAnothersNameHasItsOwnErrors() {
        Scenario scenario;
        scenario.schedule.tasks = {{{7}, "t", {}, "null.x"}};
        DebugSession session(scenario);
        session.tell(command::Seek{2});
        scenario.schedule.tasks[0].id = {8};
        session.tell(command::FollowEdit{scenario});
        session.tell(command::Seek{4});
        QVERIFY(session.run().history().latestErrorIn(Id<TaskDefinition>{8}));
    }

    void aStepThatFindsNothingSaysSo() {
        DebugSession session{Scenario()};
        QCOMPARE(session.tell(command::StepScript{script::Step::Over}), "no script ran, up to tick 1");
        QVERIFY(session.tell(command::StepToFiring{}).starts_with("no named task fired"));
        QVERIFY(!session.tell(command::Act{{RunCode{"("}}}).empty());
        QVERIFY(session.timeline().pendingInputs().empty());
    }

    void aSnapshotNeverReplacesAnother() {
        DebugSession session(withScript(""));
        for (const char* name : {"", "", "a"})
            session.tell(command::TakeSnapshot{name});
        QCOMPARE(session.timeline().snapshots().at(2).name, "tick 0 (2)");
        session.tell(command::Act{{RunCode{"log(7)"}}, true});
        QCOMPARE(loggedLines(session.run()), "7");
        session.tell(command::RestoreSnapshot{"a"});
        QCOMPARE(loggedLines(session.run()), "");
    }

    void everySystemIsOnePhaseInTheScenariosOrder() {
        Scenario scenario = example("battle");
        std::vector<System>& order = scenario.schedule.systems;
        const std::uint64_t usual = straightHash(scenario, 300);
        QVERIFY(writeScenario(scenario).find("\"gridwright\": 1") != std::string::npos);
        std::rotate(order.begin() + 3, order.begin() + 6, order.end()); // The agents' systems come before `fire`.
        std::reverse(order.begin() + 3, order.begin() + 8);
        QVERIFY(checkSystemOrder(order));

        const std::string saved = writeScenario(scenario);
        QVERIFY(saved.find("\"gridwright\": 2") != std::string::npos);
        QVERIFY(*readScenario(saved) == scenario);

        DebugSession session(scenario);
        while (session.run().tick() < 300)
            for (std::size_t done = 1; done <= order.size(); ++done) {
                session.tell(command::Step{Until::PhaseEnd});
                QVERIFY(done < order.size() ? session.run().phase() == order[done] : session.run().betweenTicks());
            }
        QCOMPARE(session.run().hash(), straightHash(scenario, 300));
        QVERIFY(session.run().hash() != usual && loggedErrors(session.run()).empty());
    }

    void aReleasedFileWithItsOwnOrderStaysInFormatOne() {
        Scenario scenario = example("battle");
        std::swap(scenario.schedule.systems[3], scenario.schedule.systems[4]);
        const std::string saved = writeScenario(scenario);
        QVERIFY(saved.find("\"gridwright\": 1") != std::string::npos &&
                saved.find("\"effects\",") == std::string::npos);
        QVERIFY(*readScenario(saved) == scenario);
    }
};

GRIDWRIGHT_TEST("debugger_test", DebuggerTest)

} // namespace debugger_test

#include "debugger_test.moc"
