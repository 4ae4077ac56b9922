#include "support/core/chart_trace.h"
#include "support/test_main.h"

#include <support/core/charts.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/chart_runner.h>
#include <gridwright/chart/check/chart_check.h>
#include <gridwright/chart/editing/chart_edit.h>
#include <gridwright/chart/model/chart_index.h>
#include <gridwright/chart/runtime/isolated_host.h>
#include <gridwright/io/scxml.h>

#include <ranges>
#include <set>

namespace chart_runtime_test {

using namespace gridwright;
using namespace gridwright::testing;
using namespace std::chrono_literals;
using Names = std::vector<std::string>;

namespace {

/// Appendix D on plain sets, for charts with only events and single targets. It logs exits and entries.
class Reference {
public:
    explicit Reference(const Chart& chart) : chart_(chart), index_(chart) { take({}, {{index_.initial(0)[0], 0}}); }

    void send(const std::string& event) {
        std::vector<int> chosen;
        for (const int atomic : active_) {
            const int pick = index_.isAtomic(atomic) ? firstMatch(atomic, event) : -1;
            if (pick < 0 || std::ranges::count(chosen, pick) > 0) continue;
            const auto conflicts = [&](int other) {
                return std::ranges::any_of(exits(other), [&](int state) { return exits(pick).contains(state); });
            };
            const auto beats = [&](int other) {
                return conflicts(other) && !index_.isInside(source(pick), source(other));
            };
            if (std::ranges::any_of(chosen, beats)) continue;
            std::erase_if(chosen, conflicts);
            chosen.push_back(pick);
        }
        std::set<int> leaving;
        std::vector<std::pair<int, int>> targets;
        for (const int transition : chosen) {
            leaving.merge(exits(transition));
            targets.emplace_back(target(transition), domain(transition));
        }
        take(leaving, targets);
    }

    Names log;

private:
    StateKind kind(int state) const { return chart_.states[state].kind; }
    int source(int transition) const { return index_.find(chart_.transitions[transition].source); }
    int target(int transition) const { return index_.find(chart_.transitions[transition].targets[0]); }

    int firstMatch(int state, const std::string& event) const {
        for (; state > 0; state = index_.parent(state))
            for (const int transition : index_.transitionsFrom(state))
                if (chart_.transitions[transition].events[0] == event) return transition;
        return -1;
    }

    std::vector<int> effective(int state) const {
        if (!isHistory(kind(state))) return {state};
        return history_.contains(state) ? history_.at(state) : std::vector{target(index_.transitionsFrom(state)[0])};
    }

    int domain(int transition) const {
        int state = chart_.transitions[transition].internal ? source(transition) : index_.parent(source(transition));
        const auto inside = [&](int other) { return index_.isInside(other, state); };
        while (kind(state) == StateKind::Parallel || !std::ranges::all_of(effective(target(transition)), inside))
            state = index_.parent(state);
        return state;
    }

    std::set<int> exits(int transition) const {
        std::set<int> states = active_;
        std::erase_if(states, [&, top = domain(transition)](int state) { return !index_.isInside(state, top); });
        return states;
    }

    void take(const std::set<int>& leaving, const std::vector<std::pair<int, int>>& targets) {
        for (const int state : leaving)
            for (const int child : index_.children(state)) {
                if (!isHistory(kind(child))) continue;
                history_[child].clear();
                std::ranges::copy_if(active_, std::back_inserter(history_[child]), [&](int other) {
                    return kind(child) == StateKind::DeepHistory
                               ? index_.isAtomic(other) && index_.isInside(other, state)
                               : index_.parent(other) == state;
                });
            }
        for (const int state : leaving | std::views::reverse) {
            log.push_back("exited " + chart_.states[state].name);
            active_.erase(state);
        }
        std::set<int> entering;
        for (const auto& [goal, top] : targets)
            for (int state : effective(goal))
                for (; state != top; state = index_.parent(state))
                    entering.insert(state);
        for (const int state : entering) { // It also reaches those that it adds, which come later in the document.
            log.push_back("entered " + chart_.states[state].name);
            active_.insert(state);
            const std::vector<int>& children = index_.children(state);
            if (kind(state) == StateKind::Parallel)
                entering.insert(children.begin(), children.end());
            else if (!children.empty() &&
                     std::ranges::none_of(children, [&](int child) { return entering.contains(child); }))
                entering.insert(children[0]);
        }
    }

    const Chart& chart_;
    ChartIndex index_;
    std::set<int> active_;
    std::map<int, std::vector<int>> history_;
};

Names story(const Chart& chart, ChartTrace& trace) {
    Names lines;
    for (const ChartNote& note : std::exchange(trace.notes, {}))
        lines.push_back(describeNote(chart, note));
    return lines;
}

/// Counts the times that it has lit up, and stays 300 ms in each state.
Chart blinker() {
    Chart chart = chartOf(
        R"(<datamodel><data id="n" expr="0"/></datamodel><state id="off"/>)"
        R"(<state id="on"><onentry><assign location="n" expr="n + 1"/></onentry><transition event="cut" target="off"/></state>)");
    for (const int from : {1, 2})
        std::ignore =
            addTransition(chart, {.source = chart.states[from].id, .after = 300ms}, chart.states[3 - from].id);
    chart.lamps = {{"lit", "In('on')"}, {"used", "n"}, {"broken", "no.such"}};
    return chart;
}

} // namespace

class ChartRuntimeTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithThePlainAlgorithm() {
        Random random(1);
        for (int round = 0; round < 150; ++round) {
            const Chart chart = randomChart(random, round % 10 == 0 ? 200 + 5 * round : random.between(2, 30), 0.4);
            Reference reference(chart);
            ChartRunner runner(chart);
            ChartTrace trace;
            for (int i = 0; i < 40; ++i) {
                const std::string event = concat('e', random.below(4));
                reference.send(event);
                runner.send(event, &trace);
            }
            Names moves = story(chart, trace);
            std::erase_if(moves, [](const std::string& line) {
                return !line.starts_with("exited") && !line.starts_with("entered");
            });
            QCOMPARE(moves, reference.log);
        }
    }

    /// A large chart looks its triggers and timers up, so states that are never entered must change nothing.
    void aLargeChartRunsAsASmallOneDoes() {
        const Names descriptors{"a", "a.b", "a.b.c", "a.c", "a-b", "b", "b.*", "*", "a b.a", "t0", "t1", "t2"};
        const Names events{"a", "a.b", "a.b.c.d", "a.c", "a.z", "a-b", "b", "b.a", "z"};
        Random random(2);
        const auto any = [&](const Names& names) { return names[random.below(std::ssize(names))]; };
        for (int round = 0; round < 40; ++round) {
            std::string regions;
            for (int region = 0; region < 8; ++region) {
                regions += concat("<state><transition event='", any(descriptors), "'/>");
                for (int i = 0; i < 2; ++i)
                    regions += concat("<state id='s", region, i, "'><onentry><send event='t", random.below(3),
                                      "' id='i", random.below(9), "' delay='", random.between(300, 900),
                                      "ms'/></onentry><onexit><cancel sendid='i", random.below(9),
                                      "'/></onexit><transition event='", any(descriptors), "' target='s", region, 1 - i,
                                      "'/></state>");
                regions += "%1</state>";
            }
            const auto padded = [&](int states) {
                return chartOf(QString::fromStdString("<parallel>" + regions + "</parallel>")
                                   .arg(QString::fromStdString(numbered("<state/>", states)))
                                   .toStdString());
            };
            ChartRunner small(padded(0));
            ChartRunner large(padded(70));
            for (int i = 0; i < 20; ++i) {
                const std::string event = any(events);
                for (ChartRunner* runner : {&small, &large}) {
                    runner->send(event);
                    runner->wait(100ms);
                }
                QCOMPARE(large.view().atomicNames, small.view().atomicNames);
                QCOMPARE(large.view().timers.size(), small.view().timers.size());
            }
        }
    }

    void stepsAndShowsItsQueues() {
        ChartRunner runner(chartOf(
            R"(<state id="a"><transition event="go" target="b"><raise event="in"/></transition></state>)"
            R"(<state id="b"><transition event="in" target="c"/></state><state id="c"><transition event="go" target="d"/>)"
            R"(<transition event="try" cond="false"/><transition event="error"/></state><final id="d"/>)"));
        QCOMPARE(runner.run(ChartStep::Event), ChartProgress::Ran);
        runner.post("go");
        runner.post("go.on");
        runner.run(ChartStep::Microstep);
        QCOMPARE(runner.view().atomicNames, Names{"b"});
        QCOMPARE(runner.view().internalQueue, Names{"in"});
        runner.run(ChartStep::Event);
        const ChartView view = runner.view();
        QCOMPARE(view.atomicNames, Names{"c"});
        QCOMPARE(view.externalQueue, Names{"go.on"});
        QCOMPARE(view.events.size(), 2U);
        QVERIFY(view.events[0].name == "go" && !view.events[0].guarded && view.events[1].guarded);
        runner.run(ChartStep::Event);
        QCOMPARE(runner.view().finalState, "d");
        QCOMPARE(runner.send("go"), ChartProgress::Nothing);
    }

    void saysWhyAnEventDidNothing() {
        const Chart chart = chartOf(
            R"(<datamodel><data id="keys" expr="0"/></datamodel><parallel id="p">)"
            R"(<state id="a"><transition event="open" cond="keys > 0" target="x"/><transition event="go" target="x"/></state>)"
            R"(<state id="b"><transition event="go" target="y"/></state></parallel><state id="x"/><state id="y"/>)");
        ChartRunner runner(chart);
        runner.run();
        ChartTrace trace;
        for (const char* event : {"knock", "open", "go"})
            runner.send(event, &trace);
        QCOMPARE(story(chart, trace), (Names{"event knock", "no active state has a transition for knock", "event open",
                                             "a → x did not fire: keys > 0 is false, with keys = 0", "event go",
                                             "b → y did not fire: a → x won", "exited b", "exited a", "exited p",
                                             "took a → x", "entered x"}));
    }

    void timersCountDownAndCancel() {
        const Chart chart = blinker();
        ChartRunner runner(chart);
        const auto lamps = [&] {
            return testLamps(runner.runtime(), runner.vm(), runner.instance(), chart.lamps, runner.now());
        };
        runner.wait(100ms);
        QCOMPARE(runner.view().timers.at(0).remaining, Duration(200ms));
        QCOMPARE(runner.view().timers.at(0).transitions, std::vector{chart.transitions[0].id});
        QCOMPARE(lamps(), (std::vector{false, false, false}));
        runner.wait(300ms);
        QCOMPARE(lamps(), (std::vector{true, true, false}));
        runner.send("cut");
        QCOMPARE(runner.view().timers.size(), 1U);
        QCOMPARE(runner.now() + runner.view().timers[0].remaining, Duration(700ms));
    }

    void aCopyGoesOnAlikeWhoeverWatches() {
        const Chart chart = blinker();
        ChartRunner watched(chart);
        watched.wait(450ms);
        ChartRunner copy = watched;
        const std::uint64_t earlier = copy.hash();
        ChartTrace trace;
        trace.breakpoints = {{.state = chart.states[2].id, .condition = "(n *= 2) == 6"}};
        QCOMPARE(watched.wait(5s, &trace), ChartProgress::Paused);
        QCOMPARE(watched.now(), Duration(1500ms));
        QCOMPARE(watched.view().variables, (std::vector<ChartVariable>{{"n", "3"}}));
        QCOMPARE(watched.wait(3950ms, &trace), ChartProgress::Ran);
        QCOMPARE(copy.hash(), earlier);
        copy.wait(5s);
        QCOMPARE(copy.hash(), watched.hash());
        QVERIFY(copy.hash() != earlier);
    }

    void settingAVariableWakesEventlessTransitions() {
        ChartRunner runner(chartOf(R"(<datamodel><data id="n" expr="1"/></datamodel>)"
                                   R"(<state id="a"><transition cond="n > 2" target="b"/></state><state id="b"/>)"));
        runner.run();
        QVERIFY(!runner.setVariable("m", "1") && !runner.setVariable("n", "1 +"));
        QVERIFY(runner.setVariable("n", "n + 2"));
        runner.run();
        QCOMPARE(runner.view().atomicNames, Names{"b"});
    }

    void haltsWhatRunsAway_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char* reason, const char* body) { QTest::newRow(reason) << body << reason; };
        row("a → b", "<state id='a'><transition target='b'/></state><state id='b'><transition target='a'/></state>");
        row("(x) → a", "<state id='a'><onentry><send event='x'/></onentry><transition event='x' target='a'/></state>");
        row("(error.execution)", "<state id='a'><transition cond='1 +'/></state>");
        row("<script>", "<state id='a'><onentry><script>for (;;);</script></onentry></state>");
        row("events are queued", "<state><transition><raise event='x'/><raise event='x'/></transition></state>");
    }

    void haltsWhatRunsAway() {
        QFETCH(QString, body);
        QFETCH(QString, reason);
        ChartRunner runner(chartOf(body.toStdString()));
        runner.run();
        QCOMPARE(runner.view().status, ChartStatus::Halted);
        QVERIFY2(QString::fromStdString(runner.view().haltReason).contains(reason), runner.view().haltReason.c_str());
        QCOMPARE(runner.send("x"), ChartProgress::Nothing);
    }

    void invokesAndCancelsAnotherChart() {
        ChartRunner runner(chartOf(
            R"(<datamodel><data id="n" expr="20"/></datamodel><state id="a">)"
            R"(<invoke id="kid" namelist="n"><finalize/><content><scxml><datamodel><data id="n"/></datamodel>)"
            R"(<state id="k"><onentry><send target="#_parent" event="up" delay="1s"><param name="n" expr="n + 1"/></send>)"
            R"(</onentry></state></scxml></content></invoke><transition event="up" target="b"/></state><state id="b"/>)"));
        runner.run();
        const ChartInstance child = runner.view().invoked.at(0).second;
        QVERIFY(runner.runtime().isActive(child, "k"));
        runner.wait(1s);
        QCOMPARE(runner.view().variables.at(0).value, "21");
        QCOMPARE(runner.runtime().status(child), ChartStatus::Gone);
    }

    void aChartThatInvokesItselfIsRefusedAtTheLimit() {
        const std::string text = scxmlOf("<state id='a'><invoke src='self.scxml'/></state>");
        ChartRunner runner(*readScxml(text, [&](const std::string&) { return std::optional(text); }));
        ChartTrace trace;
        runner.run(ChartStep::Idle, &trace);
        QCOMPARE(std::ranges::count(trace.notes, ChartNote::Kind::Entered, &ChartNote::kind),
                 ChartRuntime::maxFamilySize);
        QCOMPARE(std::ranges::count(trace.notes, ChartNote::Kind::Error, &ChartNote::kind), 1);
    }

    void faultyChartsStillRun() {
        Random random(2);
        for (int round = 0; round < 200; ++round) {
            Chart chart = randomChart(random, random.between(1, 25), 0.5);
            const auto anyState = [&]() -> ChartState& {
                return chart.states[random.between(1, std::ssize(chart.states) - 1)];
            };
            for (int i = 0; i < 4; ++i) {
                anyState().kind = static_cast<StateKind>(random.between(1, 6));
                anyState().initial = {anyState().name, anyState().name};
                chart.transitions[random.below(std::ssize(chart.transitions))].targets.push_back(anyState().name);
            }
            anyState().name = "s2";
            ChartRunner runner(chart);
            const ChartIndex index(chart);
            for (int i = 0; i < 20; ++i) {
                runner.post(concat('e', random.below(4)));
                runner.run(ChartStep::Microstep);
                const std::vector<StateId> active = runner.view().active;
                for (std::size_t k = 1; k < active.size(); ++k)
                    QVERIFY(!index.areExclusive(chart, index.find(active[k - 1]), index.find(active[k])));
            }
            const std::vector<Diagnostic> faults = checkChart(chart);
            QVERIFY(std::ranges::is_partitioned(faults, &Diagnostic::isError));
        }
    }

    void aHostFunctionMayPostToAndDestroyTheChartThatCallsIt() {
        struct Owner : script::Host {
            std::function<void()> act;

            script::Value call(script::Vm&, int, std::span<const script::Value>) override {
                act();
                return {};
            }
            double random() override { return 0; }
        } owner;
        script::Vm vm;
        vm.declareFunction("act", 0);
        VirtualClock clock;
        const ChartContext context{vm, owner, clock};
        ChartRuntime runtime(
            compileChart(
                chartOf("<state id='a'><transition event='go' target='b'><script>act()</script></transition></state>"
                        "<state id='b'><transition event='back' target='a'/></state>")),
            vm);
        const ChartInstance instance = runtime.create();
        const auto send = [&](const char* event) { runtime.send(context, instance, runtime.chart().findEvent(event)); };
        runtime.run(context, instance);
        owner.act = [&] { send("back"); };
        send("go");
        QVERIFY(runtime.isActive(instance, "a"));
        owner.act = [&] { runtime.destroy(context, instance); };
        send("go");
        QCOMPARE(runtime.status(instance), ChartStatus::Gone);
    }

    void manyInstancesShareAVmAndAScheduler() {
        script::Vm vm;
        IsolatedHost host;
        Scheduler scheduler;
        ScheduledTimers timers(scheduler);
        const ChartContext context{vm, host, timers};
        ChartRuntime runtime(compileChart(blinker()), vm);
        std::vector<ChartInstance> instances;
        for (int i = 0; i < 50; ++i)
            runtime.run(context, instances.emplace_back(runtime.create()));
        const auto tick = [&](int count) {
            while (count-- > 0)
                scheduler.tick(
                    70ms, [&](const Firing& firing) { runtime.run(context, runtime.fire(context, firing.payload)); });
        };
        tick(5);
        runtime.send(context, instances[0], runtime.chart().findEvent("cut"));
        runtime.destroy(context, instances[1]);
        QVERIFY(runtime.create() != instances[1]);
        tick(95);
        QCOMPARE(runtime.status(instances[1]), ChartStatus::Gone);
        QCOMPARE(scheduler.size(), 49U);
        // Seven seconds hold 23 whole delays: no tick's lateness adds up.
        QCOMPARE(runtime.view(context, instances[2]).timers.at(0).remaining, Duration(200ms));
        QCOMPARE(runtime.view(context, instances[2]).variables.at(0).value, "12");
        QCOMPARE(runtime.view(context, instances[0]).timers.at(0).remaining, Duration(250ms));
    }
};

GRIDWRIGHT_TEST("chart_runtime_test", ChartRuntimeTest)

} // namespace chart_runtime_test

#include "chart_runtime_test.moc"
