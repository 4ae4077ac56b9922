#include <gridwright/base/random.h>
#include <gridwright/scenario/edit.h>
#include <gridwright/script/debug.h>
#include <gridwright/world/timeline.h>

#include "support/core/runs.h"
#include "support/test_main.h"

namespace timeline_test {

using namespace gridwright;
using namespace gridwright::testing;
using namespace std::chrono_literals;

namespace {

/// Uses every kind of state, at random.
Scenario busyScenario(std::uint64_t seed) {
    Scenario scenario = withScript(R"(
        var sum = 0, timers = [];
        const pick = list => list[Math.floor(random() * list.length)];
        on('add', n => { sum += n; if (random() < 0.2) { wait(random()); log('sum', sum) } });
        function worker() {
            const own = {steps: []};
            while (own.steps.length < 20) {
                own.steps.push(now());
                pick([() => wait(random() / 4), nextTick])();
                pick([post, enqueue, cache, deliver])('add', own.steps.length);
                timers = timers.slice(-8);
                timers.push(after(random() * 30, () => sum++, pick(['world', 'slow', 'unscaled'])));
                pick([pause, resume, reset, cancel])(pick(timers));
            }
            tween(0, sum, random(), 'cubic', p => { sum += p / 1000 });
        })");
    scenario.schedule.seed = seed;
    scenario.schedule.clocks.push_back({{3}, "slow", {.scale = 0.3}});
    scenario.schedule.easings.push_back({{1}, "cubic", "u * u * u"});
    scenario.schedule.tasks.push_back({{1}, "spawn", 300ms, "start(worker)", worldClockId, true});
    return scenario;
}

Input randomInput(Random& random) {
    switch (random.below(5)) {
    case 0: return SendMessage{"add", concat(random.below(9)), static_cast<Delivery>(random.below(3))};
    case 1: return DeliverCached{"add"};
    case 2: return ControlTask{static_cast<TaskAction>(random.below(5)), "spawn"};
    case 3: return ControlClock{random.chance(0.5) ? "slow" : "world", random.unit() * 3, random.chance(0.1)};
    default: return RunCode{"sum = 0"};
    }
}

void edit(Scenario& scenario, Timeline& timeline, Edit change) {
    QVERIFY(applyEdit(scenario, change));
    timeline.revise(scenario);
}

} // namespace

class TimelineTest : public QObject {
    Q_OBJECT

private slots:
    void seekingEqualsAStraightRun() {
        for (std::uint64_t seed = 0; seed < 8; ++seed) {
            Random random(seed);
            Scenario scenario = busyScenario(seed);
            Timeline timeline(scenario, seed % 2 == 0 ? Timeline::defaultBudget : 1'000'000);
            std::vector<std::pair<std::uint64_t, QString>> straight;
            constexpr int ticks = 400;
            for (std::uint32_t tick = 0; tick < ticks; ++tick) {
                timeline.advance(Until::TickEnd, {}, stepAtRate(random.between(10, 100)));
                straight.emplace_back(timeline.current().hash(), loggedLines(timeline.current()));
                if (random.chance(0.1)) QVERIFY(timeline.act(randomInput(random)));
                if (random.chance(0.02))
                    edit(scenario, timeline, putItem(TaskDefinition{{tick + 2}, concat('t', tick), 1s, "sum *= 2"}));
            }
            QCOMPARE(loggedErrors(timeline.current()).join('|'), "");
            QVERIFY(!straight.back().second.isEmpty());
            for (int i = 0; i < 20; ++i) {
                if (random.chance(0.3)) timeline.dropKeyframes();
                const int tick = random.below(ticks - 1);
                timeline.seek(tick);
                QCOMPARE(timeline.current().hash(), straight[tick].first);
                QCOMPARE(loggedLines(timeline.current()), straight[tick].second);
                QCOMPARE(timeline.recording().timeAt(tick), timeline.current().time());
                QCOMPARE(timeline.recording().tickAt(timeline.current().time()), tick);
                for (int phases = random.below(6); phases > 0; --phases)
                    timeline.advance(Until::PhaseEnd);
            }
        }
    }

    void steppingByInstructionChangesNothing() {
        Timeline stepped(busyScenario(1));
        const script::Debugger debugger{{}, script::Step::Instruction};
        int stops = 0;
        while (stepped.current().tick() < 200 || !stepped.current().betweenTicks())
            stops += stepped.advance(Until::PhaseEnd, {&debugger}) ? 0 : 1;
        QVERIFY(stops > 1000);
        Timeline straight(busyScenario(1));
        straight.seek(200);
        QCOMPARE(stepped.current().hash(), straight.current().hash());
    }

    void theHashSeesEachKindOfState() {
        std::set<std::uint64_t> hashes;
        const std::array sources{"",
                                 "var a = 1",
                                 "var a = 2",
                                 "wait(1)",
                                 "wait(2)",
                                 "random()",
                                 "cache('a', 1)",
                                 "cache('a', 2)",
                                 "cache('b', 1)",
                                 "enqueue('a', 1)",
                                 "on('a', log)",
                                 "on('b', log)",
                                 "after(1, log)",
                                 "every(1, log)",
                                 "pauseClock('world')"};
        for (const char* source : sources) {
            Simulation simulation(withScript(source));
            simulation.runTick();
            hashes.insert(simulation.hash());
        }
        QCOMPARE(hashes.size(), sources.size());
    }

    void keyframesThinOutWithinTheirBudget() {
        constexpr std::size_t budget = 2'000'000;
        Timeline timeline(busyScenario(2), budget);
        for (int tick = 0; tick < 3000; ++tick) {
            timeline.advance();
            QVERIFY(timeline.keyframeBytes() <= budget);
        }
        QVERIFY(timeline.keyframeSpacing() > 32 && timeline.keyframeBytes() > budget / 4);
    }

    void actingInThePastCutsOffTheFuture() {
        Timeline timeline(withScript("on('say', text => log(text))"));
        timeline.seek(50);
        QVERIFY(timeline.act(SendMessage{"say", R"("old")"}));
        timeline.seek(100);
        timeline.seek(10);
        timeline.advance();
        QCOMPARE(timeline.recording().end(), 100);
        QVERIFY(!timeline.act(SendMessage{"say", "{bad"}) && !timeline.act(RunCode{"1 +"}));
        QCOMPARE(timeline.recording().end(), 100);

        QVERIFY(timeline.act(SendMessage{"say", "1"}) && timeline.act(SendMessage{"say", "2"}));
        QCOMPARE(timeline.recording().end(), 11);
        QCOMPARE(timeline.pendingInputs().size(), 2U);
        timeline.seek(100);
        QCOMPARE(loggedLines(timeline.current()), "1|2");
    }

    void snapshotsOutliveACut() {
        Timeline timeline(busyScenario(3));
        timeline.seek(40);
        QVERIFY(timeline.act(RunCode{"sum = 1000"}));
        timeline.seek(100);
        const std::uint64_t hash = timeline.current().hash();
        QVERIFY(timeline.saveSnapshot("boss"));
        timeline.seek(150);
        QVERIFY(timeline.restoreSnapshot("boss"));
        QCOMPARE(timeline.recording().end(), 150);

        timeline.seek(20);
        QVERIFY(timeline.act(RunCode{"sum = -5"}));
        timeline.seek(100);
        QVERIFY(timeline.current().hash() != hash);
        QVERIFY(timeline.restoreSnapshot("boss"));
        QCOMPARE(timeline.current().hash(), hash);
        timeline.stepBack();
        timeline.advance();
        QCOMPARE(timeline.current().hash(), hash);
        QCOMPARE(timeline.snapshots().at(0).tick, 100);
        QVERIFY(!timeline.restoreSnapshot("other") && !timeline.saveSnapshot(" "));
        for (std::size_t count = 2; count <= Timeline::maxSnapshots; ++count)
            QVERIFY(timeline.saveSnapshot(concat(count)));
        QVERIFY(!timeline.saveSnapshot("one more") && timeline.saveSnapshot("boss"));
    }

    void anEditedScriptReplaysToTheSameTick() {
        Scenario scenario = withScript("on('say', text => log('old', text, now()))");
        Timeline timeline(scenario);
        timeline.seek(60);
        QVERIFY(timeline.act(SendMessage{"say", "1"}));
        TaskDefinition task{{1}, "late", 500ms, "log('late', now())"};
        edit(scenario, timeline, putItem(task));
        timeline.seek(120);
        QCOMPARE(loggedLines(timeline.current()), "old 1 1|late 1.5");

        edit(scenario, timeline, putItem(ScriptDefinition{{1}, "main", "on('say', text => log('new', text, now()))"}));
        task.source = "log('edited', now())";
        edit(scenario, timeline, putItem(task));
        QCOMPARE(timeline.current().tick(), 120);
        timeline.seek(240);
        QCOMPARE(loggedLines(timeline.current()), "new 1 1|edited 1.5");
    }

    void anEditedScriptReplaysToTheSamePhase() {
        Scenario scenario = withScript("every(0, () => {\nlog(1) })");
        Timeline timeline(scenario);
        timeline.seek(1);
        const script::Debugger debugger{{{Id<ScriptDefinition>{1}, 2}}};
        QVERIFY(!timeline.advance(Until::TickEnd, {&debugger}));
        edit(scenario, timeline, putItem(ScriptDefinition{{1}, "main", "every(0, () => log(2))"}));
        QCOMPARE(timeline.current().tick(), 2);
        QCOMPARE(timeline.current().phase(), System::Fire);
        QCOMPARE(loggedLines(timeline.current()), "2");
        timeline.advance(Until::PhaseEnd);
        edit(scenario, timeline, putItem(ScriptDefinition{{1}, "main", "every(0, () => log(3))"}));
        QCOMPARE(timeline.current().phase(), System::Messages);
        QCOMPARE(loggedLines(timeline.current()), "3|3");
    }

    void anEditedScriptReplaysToTheSameMicrostep() {
        Scenario scenario = example("traffic-light");
        Timeline timeline(scenario);
        for (int step = 0; step < 2; ++step)
            QVERIFY(timeline.stepChart({scenario.charts.at(0).id}, ChartStride::Timer));
        const Moment before{timeline.current().tick(), timeline.current().microsteps()};
        edit(scenario, timeline, putItem(ScriptDefinition{{99}, "added", "log('new')"}));
        QVERIFY(timeline.current().chartPause() && loggedLines(timeline.current()).startsWith("new"));
        QCOMPARE((Moment{timeline.current().tick(), timeline.current().microsteps()}), before);
    }

    void theNextEditFinishesACancelledReplay() {
        Scenario scenario = withScript("on('say', text => log('old', text))");
        Timeline timeline(scenario);
        timeline.seek(50);
        QVERIFY(timeline.act(SendMessage{"say", "1"}));
        timeline.seek(100);
        Progress cancelled;
        cancelled.cancel();
        scenario.schedule.scripts[0].source = "on('say', text => log('new', text))";
        timeline.revise(scenario, &cancelled);
        QCOMPARE(timeline.current().tick(), 0);
        edit(scenario, timeline, putItem(TaskDefinition{{1}, "cuts the future"}));
        QCOMPARE(timeline.current().tick(), 100);
        QCOMPARE(loggedLines(timeline.current()), "new 1");

        scenario.schedule.seed = 2;
        timeline.revise(scenario, &cancelled);
        timeline.seek(7);
        edit(scenario, timeline, SetSeed{3});
        QCOMPARE(timeline.current().tick(), 7);
    }

    void otherEditsApplyInTheNextTick() {
        Scenario scenario;
        TaskDefinition task{{1}, "beat", 1s, "log(now('unscaled'))", worldClockId, true};
        scenario.schedule.tasks = {task};
        Timeline timeline(scenario);
        timeline.seek(90);
        task.paused = true;
        edit(scenario, timeline, putItem(task));
        timeline.seek(150);
        task.paused = false;
        edit(scenario, timeline, putItem(task));
        timeline.seek(180);
        edit(scenario, timeline, putItem(ClockDefinition{{3}, "fast", {.scale = 4}}));
        task.clock = {3};
        edit(scenario, timeline, putItem(task));
        timeline.seek(210);
        edit(scenario, timeline, removeItem(task.id));
        timeline.seek(400);
        QCOMPARE(loggedLines(timeline.current()), "1|3|3.25|3.5");
        QVERIFY(timeline.current().idle());
    }

    void aCutRunCatchesUpWithTheDocument() {
        Scenario scenario;
        Timeline timeline(scenario);
        timeline.seek(120);
        edit(scenario, timeline, putItem(TaskDefinition{{1}, "new", 1s, "log(now())"}));
        timeline.seek(200);
        QCOMPARE(loggedLines(timeline.current()), "3");
        timeline.seek(30);
        QVERIFY(timeline.act(RunCode{""}));
        timeline.seek(200);
        QCOMPARE(loggedLines(timeline.current()), "1.5");
    }

    void steppingBackReachesTheStartAndASeekCanBeCancelled() {
        Timeline timeline(withScript("log('hello')"));
        timeline.seek(0);
        timeline.stepBack();
        QVERIFY(!timeline.current().betweenTicks());
        QCOMPARE(loggedLines(timeline.current()), "");
        Progress progress;
        progress.cancel();
        timeline.seek(1'000'000'000, &progress);
        QCOMPARE(timeline.current().tick(), 0);
    }
};

GRIDWRIGHT_TEST("timeline_test", TimelineTest)

} // namespace timeline_test

#include "timeline_test.moc"
