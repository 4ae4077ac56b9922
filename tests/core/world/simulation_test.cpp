#include "support/core/runs.h"
#include "support/test_main.h"

#include <gridwright/debug/run_inspection.h>
#include <gridwright/world/planner.h>
#include <gridwright/world/state/curve.h>
#include <gridwright/world/state/tick_context.h>
#include <gridwright/world/state/world_state.h>

namespace simulation_test {

using namespace gridwright;
using namespace gridwright::testing;
using namespace std::chrono_literals;

namespace {

Scenario withClocksAndEasings(const QString& source) {
    Scenario scenario = withScript(source.toStdString());
    scenario.schedule.clocks.push_back({{3}, "slow", {.scale = 0.5}});
    scenario.schedule.clocks.push_back({{4}, "turns", {.interval = 500ms}});
    scenario.schedule.easings = {{{1}, "cubic", "u * u * u"}, {{2}, "hole", "u < 0.5 ? u : undefined"}};
    scenario.schedule.tasks.push_back({{1}, "bell", 1s, "log('bell', now())", worldClockId, false, true});
    return scenario;
}

} // namespace

class SimulationTest : public QObject {
    Q_OBJECT

private slots:
    void scripts_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("lines");
        const auto row = [](const char* name, const char* source, const char* lines) {
            QTest::newRow(name) << source << lines;
        };
        row("log", "log(1, 'a', [1, 2], null); log()", "1 a 1,2 null|");
        row("wait", "wait(0.5); log(now()); wait(0.025); log(now()); wait(-1); log(now() * 60)", "0.5|0.525|32");
        row("short waits leave no debt", "for (let i = 0; i < 60; i++) wait(0); wait(0.5); log(now() > 1.45)", "true");
        row("nextTick", "nextTick(); log(now() * 60); nextTick(); log(now() * 60, deltaTime() * 60)", "1|2 1");
        row("start", "start(() => { log('a'); wait(1); log('c') }); log('b')", "a|b|c");
        row("stop", "const id = start(() => { wait(1); log('no') }); log(stop(id), stop(id))", "true false");
        row("stop itself", "var id = start(() => { wait(1); stop(id); log('no') }); wait(2); log('end')", "end");
        row("order", "after(0.51, () => log('c')); after(0.505, () => log('a')); after(0.505, () => log('b'))",
            "a|b|c");
        row("added in a tick", "after(1, () => { after(0, () => log('later')) }); after(1, () => log('now'))",
            "now|later");
        row("every", "let n = 0; const id = every(0.004, () => { if (++n == 250) { log(now()); cancel(id) } })", "1");
        row("cancel one that is due", "var b; after(1, () => log(cancel(b))); b = after(1, () => log('no'))", "true");
        row("cancel nothing", "log(cancel(undefined), cancel(99), cancel('x'), off(1), stop(99))",
            "false false false false false");
        row("stale id", "const a = after(0, () => {}); wait(1); after(1, () => log('b')); log(cancel(a))", "false|b");
        row("pause",
            "const t = after(1, () => log(now())); wait(0.25); pause(t); wait(1); log(remaining(t)); resume(t)",
            "0.75|2");
        row("reset itself", "let n = 0; after(1, () => { log(now()); if (++n < 2) reset(thisTask()) })", "1|2");
        row("add twice", "log(addTask('t', 1, () => log('a')) === addTask('t', 0.5, () => log('b')))", "true|a");
        row("add with options", "addTask('t', 0.75, () => log(now('world')), {loop: true, clock: 'slow'})", "1.5|3");
        row("authored", "resume('bell'); addTask('bell'); wait(1.5); addTask('bell'); resume('bell')",
            "bell 1|bell 2.5");
        row("clock is inherited", "start(() => { wait(0.5); after(0.5, () => log(now(), now('world'))) }, 'slow')",
            "1 2");
        row("interval", "start(() => { nextTick(); log(now('world'), deltaTime()) }, 'turns')", "0.5 0.5");
        row("paused world",
            "after(1, () => log(now('unscaled'))); pauseClock('world'); wait(1, 'unscaled');"
            "resumeClock('world'); scaleClock('world', 4)",
            "1.25");
        row("post is at once", "on('m', (x, name) => log(name, x.a)); post('m', {a: 1}); log('after')", "m 1|after");
        row("posts nest",
            "on('a', () => { post('b'); log(2) }); on('a', () => log(3)); on('b', () => log(1)); post('a')", "1|2|3");
        row("post in a library's callback",
            "on('m', log); [1, 2].forEach(x => post('m', x)); [2, 1].sort((a, b) => { post('m', 0); return a - b })",
            "1 m|2 m|0 m");
        row("a listener may wait", "on('m', () => { wait(1); log('b') }); post('m'); log('a')", "a|b");
        row("off in a dispatch", "on('m', () => off(b)); const b = on('m', () => log('no')); post('m'); log('end')",
            "end");
        row("enqueue", "on('m', n => { log(n, now() * 60); if (n < 2) enqueue('m', n + 1) }); enqueue('m', 1)",
            "1 1|2 2");
        row("cache", "on('m', n => { log(n); cache('m', 9) }); cache('m', 1); cache('m', 2); log('n', deliver('m'))",
            "1|2|n 2");
        row("tween", "tween(10, 20, 1 / 30, 'in', (p, u) => log(p, u))", "12.5 0.5|20 1");
        row("own formula", "tween(0, 8, 1 / 30, 'cubic', p => log(p)); log(ease('cubic', 2), ease('sine', 0.25, 1))",
            "8 1.25|1|8");
        row("cancel a tween", "const t = tween(0, 60, 1, 'linear', p => { log(Math.round(p)); cancel(t) })", "1");
        row("bad calls can be caught", "try { wait('soon') } catch (e) { log(e.message) }",
            "wait(seconds, clock?): expected a number of seconds, up to a billion, not \"soon\"");
    }

    void scripts() {
        QFETCH(QString, source);
        QFETCH(QString, lines);
        Simulation simulation(withClocksAndEasings(source));
        runUntil(simulation, 3);
        QCOMPARE(loggedErrors(simulation).join('|'), "");
        QCOMPARE(loggedLines(simulation), lines);
    }

    void failuresLeaveTheRestRunning_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* source, const char* cause) { QTest::newRow(source) << source << cause; };
        row("while (true) {}", "instructions");
        row("every(0.01, () => { while (true) {} })", "instructions");
        row("on('m', () => { while (true) {} }); every(0.01, () => post('m'))", "instructions");
        row("while (true) post('m')", "instructions");
        row("while (true) start(() => { while (true) {} })", "instructions");
        row("function f() { start(f) } f()", "nested more than 1000");
        row("on('m', () => post('m')); on('m', () => post('m')); post('m')", "cascade more than 64");
        row("while (true) cache('m')", "already 100000");
        row("while (true) on('m', log)", "already 100000 subscriptions");
        row("function f() { after(0, f); after(0, f) } f()", "already 2097152 tasks");
        row("post('m'.repeat(257))", "at most 256 bytes");
        row("on('m', () => { enqueue('m'); enqueue('m') }); post('m')", "already 100000");
        row("log(...Array(1000).fill('x'.repeat(1e7)))", "at most 16 MiB");
        row("after(1, 'text')", "expected a function");
        row("wait(1, 'nope')", "no clock named 'nope'");
        row("scaleClock('world', -1)", "from 0 to 100");
        row("pauseClock('unscaled')", "cannot be scaled or paused");
        row("addTask('nope')", "expected the name of a task");
        row("addTask('t', 1, log, {loops: true})", "expected loop, paused or clock");
        row("tween(0, 1, 1, 'nope', log)", "no easing named 'nope'");
        row("ease('hole', 1)", "not a finite number");
    }

    void failuresLeaveTheRestRunning() {
        QFETCH(QString, source);
        QFETCH(QString, cause);
        Simulation simulation(withClocksAndEasings("after(1, () => log('alive'));\n" + source));
        runUntil(simulation, 1);
        const QStringList errors = loggedErrors(simulation);
        QVERIFY(!errors.empty());
        QVERIFY2(errors.size() < 200 && errors[0].startsWith("script 'main':2:") && errors[0].contains(cause),
                 qPrintable(errors[0]));
        QCOMPARE(loggedLines(simulation), "alive");
    }

    void aTickIsBoundedHoweverItsWorkIsSetOff_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<int>("copies");
        QTest::newRow("many scripts") << "spin()" << 100;
        QTest::newRow("parked callers") << "function f(n) { if (n) start(() => f(n - 1)); spin() } f(900)" << 1;
        QTest::newRow("easing formulas") << "for (let i = 0; i < 100; i++) tween(0, 1, 1, 'endless', log)" << 1;
        QTest::newRow("listeners") << "for (let i = 0; i < 50000; i++) { on('m', spin); enqueue('m') }" << 1;
    }

    void aTickIsBoundedHoweverItsWorkIsSetOff() {
        QFETCH(QString, source);
        QFETCH(int, copies);
        // Filling is the quickest way to use instructions up.
        Scenario scenario = withScript("const a = Array(1e4); function spin() { for (;;) a.fill(0) }");
        scenario.schedule.easings.push_back({{1}, "endless", "(a => { for (;;) a.fill(0) })(Array(1e4))"});
        for (std::uint32_t id = 2; id < 2U + copies; ++id)
            scenario.schedule.scripts.push_back({{id}, concat(id), source.toStdString()});
        Simulation simulation(scenario);
        runUntil(simulation, 0.01);
        QVERIFY(loggedErrors(simulation).join("").contains("the rest of its callbacks are dropped"));
        QVERIFY(stateOf(simulation).vm.instructionsRun() < TickBudget::maxInstructions + 2 * maxFiberInstructions);
    }

    void loopsThatAddLoopsDieOut() {
        Simulation simulation(withScript("function f() { every(0, f) } f(); every(1, () => log('alive'))"));
        runUntil(simulation, 1);
        QCOMPARE(simulation.scheduler().size(), 1U);
        QCOMPARE(loggedLines(simulation), "alive");
    }

    void aFailingListenerDoesNotStopTheOthers() {
        Simulation simulation(withScript("on('m', () => nope()); on('m', () => log('b')); post('m'); log('c')"));
        simulation.runTick();
        QCOMPARE(loggedLines(simulation), "b|c");
        QCOMPARE(loggedErrors(simulation).size(), 1);
    }

    void aTaskIsSeenInEachBufferByPhase() {
        Simulation simulation(withScript("after(0, () => after(9, log))"));
        simulation.runTick();
        simulation.beginTick(stepAtRate(60));
        QStringList seen;
        while (const auto phase = simulation.phase()) {
            QVERIFY(simulation.advance(Until::PhaseEnd));
            const Scheduler& scheduler = simulation.scheduler();
            seen << QString::fromStdString(concat(systemInfo(*phase).name, ' ', scheduler.size(TaskBuffer::Front),
                                                  scheduler.size(TaskBuffer::Back),
                                                  scheduler.size(TaskBuffer::Garbage)));
        }
        QCOMPARE(seen.join('|'), "inputs 100|clocks 100|merge 010|fire 101|messages 101|sweep 100");
        QCOMPARE(simulation.history().ticks.back(), (TickSample{1, stepAtRate(60), 1, 1, 0, 1}));
        QCOMPARE(stateOf(simulation).taskLabel(simulation.scheduler().list(TaskBuffer::Front).at(0)), "after 2");
    }

    void theOrderOfSystemsMatters() {
        Scenario scenario = withScript("on('m', () => log('message')); enqueue('m'); after(0, () => log('task'))");
        for (const char* expected : {"task|message", "message|task"}) {
            Simulation simulation(scenario);
            runUntil(simulation, 0.1);
            QCOMPARE(loggedLines(simulation), expected);
            std::swap(scenario.schedule.systems[3], scenario.schedule.systems[4]);
        }
    }

    void theSeedDecidesRandomNumbers() {
        Scenario scenario = withScript("log(random(), Math.random())");
        QStringList lines;
        for (const std::uint64_t seed : {1, 1, 2}) {
            scenario.schedule.seed = seed;
            Simulation simulation(scenario);
            simulation.runTick();
            lines << loggedLines(simulation);
        }
        QVERIFY(lines[0] == lines[1] && lines[0] != lines[2]);
    }

    void aBreakpointInAListenerCanBeCopiedAndResumed() {
        const Scenario scenario = withScript("on('m', n => {\nlog('got', n)\n});\n"
                                             "after(0, () => {\npost('m', 7);\nlog('posted')\n});");
        const script::Debugger debugger{{{Id<ScriptDefinition>{1}, 2}}};
        Simulation stopped(scenario);
        stopped.runTick();
        stopped.runTick({&debugger});
        QCOMPARE(stopped.phase(), System::Fire);
        const auto view = pausedScript(stopped);
        QCOMPARE(view.frames.at(0).line, 2);
        QCOMPARE(view.frames.at(0).locals.at(0), (script::Variable{"n", "7"}));

        Simulation copy = stopped;
        QVERIFY(copy.advance(Until::TickEnd, {&debugger}));
        Simulation straight(scenario);
        runUntil(straight, 0.01);
        QCOMPARE(copy.hash(), straight.hash());
        QCOMPARE(loggedLines(copy), "got 7|posted");
        QCOMPARE(loggedLines(stopped), "");
    }

    void steppingOverAPostSkipsItsListeners() {
        Simulation simulation(withScript("on('m', () => {\nlog('got')\n});\npost('m');\nlog('end')"));
        script::Debugger debugger{{{Id<ScriptDefinition>{1}, 4}}};
        QVERIFY(!simulation.advance(Until::TickEnd, {&debugger}));
        debugger = {{}, script::Step::Over};
        QVERIFY(!simulation.advance(Until::TickEnd, {&debugger}));
        QCOMPARE(loggedLines(simulation), "got");
        QVERIFY(pausedScript(simulation).frames.at(0).line >= 4);
    }

    void memoryAndHistoryStayFlat() {
        Simulation simulation(withScript(R"(let n = 0;
            on('m', data => { data.self = data; log(n++) });
            every(0, () => {
                const id = on('x', log);
                enqueue('m', {}); cache('c', [n]); deliver('c'); off(id);
                addTask('t' + n, 0.1, () => wait(0.1));
                stop(start(() => wait(100)));
                tween(0, 1, 0.05, 'out', () => {});
            }))"));
        const auto liveBytes = [&simulation] {
            WorldState state = stateOf(simulation);
            state.vm.collect();
            return state.memoryBytes();
        };
        runUntil(simulation, 200);
        const std::size_t early = liveBytes();
        runUntil(simulation, 800);
        QVERIFY2(liveBytes() < early * 3 / 2, concat(early, " to ", liveBytes()).c_str());
        const History& history = simulation.history();
        QCOMPARE(history.log.size(), history.log.limit);
        QCOMPARE(history.ticks.size(), history.ticks.limit);
        QCOMPARE(history.ticks[0].tick, 48'001 - static_cast<Tick>(history.ticks.limit));
        QCOMPARE(history.log.back().text, "47998");
    }

    void curvesAreSampledForPlots() {
        const PlanPtr plan = makePlan(withClocksAndEasings(""));
        QCOMPARE(*sampleCurve(*findCurve(*plan, "cubic"), 3), (std::vector<double>{0, 0.125, 1}));
        QCOMPARE(*sampleCurve(*findCurve(*plan, "out"), 3), (std::vector<double>{0, 0.75, 1}));
        QVERIFY(!sampleCurve(*findCurve(*plan, "hole"), 3));
    }
};

GRIDWRIGHT_TEST("simulation_test", SimulationTest)

} // namespace simulation_test

#include "simulation_test.moc"
