// The explorer, against plain searches over copies of a ChartRunner.
#include "support/core/charts.h"
#include "support/core/runs.h"
#include "support/test_main.h"

#include <gridwright/chart/model/chart_index.h>
#include <gridwright/io/scxml.h>
#include <gridwright/verify/explore.h>
#include <gridwright/verify/exploring/chart_alone.h>
#include <gridwright/world/charts/chart_inspection.h>
#include <gridwright/world/timeline.h>

#include <deque>

namespace explore_test {

using namespace gridwright;
using namespace gridwright::testing;
using namespace std::chrono_literals;

namespace {

Scenario scenarioWith(Chart chart) {
    chart.id = {1};
    chart.name = "it";
    return {.charts = {std::move(chart)}};
}

Result<Exploration> tryExploring(const Scenario& scenario, const ExploreOptions& options = {}) {
    Progress progress;
    return explore(scenario, scenario.charts.front(), options, progress);
}

Exploration explored(const std::string& body, const std::string& never = {}, const std::string& events = {}) {
    ExploreOptions options{.never = never, .limit = 20'000};
    if (!events.empty()) options.events = *parseChartInputs(events);
    const auto found = tryExploring(scenarioWith(chartOf(body)), options);
    if (!found) qFatal("%s", found.error().message.c_str());
    return *found;
}

QString inputsOf(const Exploration& found, std::size_t finding = 0) {
    return QString::fromStdString(writeChartInputs(found.findings.at(finding).inputs));
}

/// A runner, with its own record of what each history state remembers.
struct PlainState final : ChartObserver {
    PlainState(const Chart& own) : chart(&own), runner(own) { runner.run(); }

    void note(const ChartNote& note) override {
        if (note.kind == ChartNote::Kind::Exited) exited.push_back(note.state);
    }

    void take(const ChartInput& input) {
        exited.clear();
        (void)applyChartInput(runner, input, this);
        const auto parentOf = [this](StateId id) { return findById(chart->states, id)->parent; };
        for (const ChartState& history : chart->states) {
            if (!isHistory(history.kind) || std::ranges::count(exited, history.parent) == 0) continue;
            std::string& record = remembered[history.id];
            record.clear();
            for (const StateId state : exited) {
                StateId above = parentOf(state);
                while (history.kind == StateKind::DeepHistory && above && above != history.parent)
                    above = parentOf(above);
                if (above == history.parent) record += concat(state.value, ' ');
            }
        }
    }

    std::string key(bool withTimes) {
        ChartView view = runner.view();
        std::string text = joinWords(view.activeNames);
        for (const auto& [history, record] : remembered)
            text += concat('|', history.value, ':', record);
        for (const auto& [name, value] : view.variables)
            text += '|' + value;
        if (!withTimes) std::ranges::sort(view.timers, {}, &PendingChartTimer::event);
        for (const PendingChartTimer& timer : view.timers)
            text += concat('|', timer.event, withTimes ? timer.remaining.count() : 0);
        return text;
    }

    const Chart* chart;
    ChartRunner runner;
    std::vector<StateId> exited;
    std::map<StateId, std::string> remembered;
};

struct PlainResult {
    std::set<std::string> states;
    std::map<std::string, std::size_t> fewestInputs; ///< To each list of active atomic states.
};

PlainResult searchPlainly(const Chart& chart, const std::string& inputs) {
    const std::vector<ChartInput> steps = *parseChartInputs(inputs);
    PlainResult result;
    std::deque<std::pair<PlainState, std::size_t>> open{{PlainState(chart), 0}};
    std::set seen{open.front().first.key(true)};
    for (; !open.empty(); open.pop_front()) {
        auto& [state, depth] = open.front();
        result.states.insert(state.key(false));
        result.fewestInputs.emplace(joinWords(state.runner.view().atomicNames), depth);
        for (const ChartInput& step : steps) {
            PlainState next = state;
            next.take(step);
            if (seen.insert(next.key(true)).second) open.emplace_back(next, depth + 1);
        }
    }
    return result;
}

/// Parallel regions whose transitions have guards and change variables and, if `timed`, wait for timers.
Chart randomRegions(Random& random, int regions, bool timed) {
    const auto pick = [&](std::initializer_list<const char*> choices) {
        return choices.begin()[random.below(int(choices.size()))];
    };
    std::string body = "<datamodel><data id='n' expr='0'/><data id='bag' expr='({list: [], word: "
                       "\"a\"})'/></datamodel><parallel id='p'>";
    for (int region = 0; region < regions; ++region) {
        body += concat("<state id='r", region, "'>");
        for (int state = 0; state < 3; ++state) {
            const std::string name = concat('s', region, state);
            const bool waits = timed && random.chance(0.7);
            body += concat("<state id='", name, "'>");
            if (waits)
                body += concat("<onentry><send id='", name, "' event='t", name, "' delay='", random.between(1, 2),
                               "s'/></onentry><onexit><cancel sendid='", name, "'/></onexit>");
            for (int i = 0; i < 2; ++i)
                body += concat("<transition event='",
                               waits && i == 0 ? 't' + name : concat('e', random.below(timed ? 2 : 3)), "' cond='",
                               waits && i == 0
                                   ? "true"
                                   : pick({"true", "n != 1", "bag.list.length == 0", "In(\"s01\")", "!In(\"s12\")"}),
                               "' target='s", region, random.below(3), "'><script>",
                               timed ? pick({"", "", "n = 1 - n"})
                                     : pick({"", "n = (n + 1) % 3", "bag.list = [n, ...bag.list].slice(0, 2)",
                                             "bag.list.pop()", "bag.word = bag.word == \"a\" ? \"b\" + n : \"a\""}),
                               "</script></transition>");
            body += "</state>";
        }
        body += "</state>";
    }
    return chartOf(body + "</parallel>");
}

std::string allActive(const std::string& names) {
    return "In('" + joinWords(splitWords(names), "') && In('") + "')";
}

std::string activeInScenario(const Scenario& scenario, std::span<const ChartInput> inputs) {
    Timeline timeline(scenario);
    timeline.reset(playthroughOf(scenario, scenario.charts.front().id, inputs));
    timeline.seek(timeline.recording().end());
    return joinWords(viewChart(timeline.current(), {scenario.charts.front().id}).atomicNames);
}

} // namespace

class ExploreTest : public QObject {
    Q_OBJECT

private slots:
    void countsAgreeOnNestedChartsWithHistory() {
        int compared = 0;
        for (int seed = 0; seed < 150; ++seed) {
            Random random(seed);
            const Chart chart = randomChart(random, 6 + seed % 12, 0.4);
            const auto found = tryExploring(scenarioWith(chart));
            if (!found) continue; // Some have errors, which the explorer refuses.
            QCOMPARE(found->holds, std::optional(true));
            QCOMPARE(found->states, searchPlainly(chart, "e0,e1,e2,e3").states.size());
            ++compared;
        }
        QVERIFY(compared > 75);
    }

    void countsAndShortestWaysAgreeOnChartsWithVariables() {
        for (int seed = 0; seed < 25; ++seed) {
            Random random(seed);
            const Scenario scenario = scenarioWith(randomRegions(random, 2, false));
            const PlainResult plain = searchPlainly(scenario.charts.front(), "e0,e1,e2");
            QCOMPARE(tryExploring(scenario)->states, plain.states.size());
            for (const auto& [active, fewest] : plain.fewestInputs)
                QCOMPARE(tryExploring(scenario, {allActive(active)})->findings.at(0).inputs.size(), fewest);
        }
    }

    void countsAgreeOnTimedChartsAndEachWayReplaysInTheScenario() {
        for (int seed = 0; seed < 24; ++seed) {
            Random random(seed);
            const Scenario scenario = scenarioWith(randomRegions(random, seed % 4 == 0 ? 3 : 2, true));
            // Up to three timers of whole seconds cannot tell finer times apart than quarters.
            const PlainResult plain = searchPlainly(scenario.charts.front(), "e0,e1,+250ms");
            QCOMPARE(tryExploring(scenario)->states, plain.states.size());
            for (const auto& [active, fewest] : plain.fewestInputs) {
                const Exploration found = *tryExploring(scenario, {allActive(active)});
                QCOMPARE(found.holds, std::optional(false));
                QCOMPARE(activeInScenario(scenario, found.findings.front().inputs), active);
            }
        }
    }

    void anEventMayFallInAWindowOfLessThanAMillisecond() {
        // Both timers last 1 ms, so `probe` can come between their ends only if `go` came inside the first.
        const std::string body = R"(<parallel id='p'>
            <state id='A'><state id='a1'><onentry><send event='ta' delay='1ms'/></onentry><transition event='ta' target='a2'/></state><state id='a2'/></state>
            <state id='B'><state id='b0'><transition event='go' cond='In("a1")' target='b1'/></state>
                <state id='b1'><onentry><send event='tb' delay='1ms'/></onentry><transition event='tb' target='b2'/>
                    <transition event='probe' cond='In("a2")' target='bad'/></state><state id='b2'/><state id='bad'/></state></parallel>)";
        QCOMPARE(inputsOf(explored(body, "In('bad')")), "+0.0001s,go,+0.0009s,probe");
    }

    void crossroadsIsProvedAndAPlantedBugIsFound() {
        Scenario scenario = example("crossroads");
        const Exploration proof = *tryExploring(scenario);
        QCOMPARE(proof.holds, std::optional(true));
        QCOMPARE(proof.conditions.size(), 2U);
        QCOMPARE(proof.events, (std::vector<std::string>{"button", "fault", "repair"}));
        QVERIFY(proof.findings.empty() && proof.unreached.states.empty() && proof.unreached.transitions.empty());

        // The cars get their turn back a second before the walkers' light ends.
        const QString text =
            QString::fromStdString(writeScxml(scenario.charts.front()))
                .replace("<state id=\"Walk\">",
                         "<state id='Walk'><onentry><send event='early' delay='2s'/></onentry>"
                         "<transition event='early'><assign location='turn' expr='\"ns\"'/></transition>");
        scenario.charts.front() = *readScxml(text.toStdString());
        scenario.charts.front().id = {1};
        const Exploration found = *tryExploring(scenario);
        QCOMPARE(found.holds, std::optional(false));
        QCOMPARE(inputsOf(found), "button,+12s");
        QCOMPARE(activeInScenario(scenario, found.findings.front().inputs), "NsGreen EwRed Walk");
    }

    void guardsDecideWhatIsUnreachableAndWhatIsADeadEnd() {
        const Chart chart = chartOf(R"(<datamodel><data id='n' expr='0'/></datamodel>
            <state id='A'><transition event='up' cond='n &lt; 2'><assign location='n' expr='n + 1'/></transition>
                <transition event='go' cond='n > 2' target='Never'/><transition event='go' cond='n == 1' target='Trap'/>
                <transition event='end' target='Done'/></state>
            <state id='Trap'><transition event='back' cond='n == 0' target='A'/></state><state id='Never'/><final id='Done'/>)");
        const Exploration found = *tryExploring(scenarioWith(chart));
        QCOMPARE(found.holds, std::optional(true));
        QCOMPARE(nameStates(chart, found.unreached), std::vector<std::string>{"Never"});
        QCOMPARE(nameTransitions(chart, found.unreached).size(), 2U);
        QCOMPARE(found.deadEnds, 1U);
        QCOMPARE(found.findings.at(0).text, "Trap, n = 1");
        QCOMPARE(inputsOf(found), "up,go");
    }

    void whatItCannotCoverIsUndecided_data() {
        QTest::addColumn<QString>("transition");
        QTest::addColumn<QString>("why");
        QTest::newRow("counter") << "<transition event='go'><assign location='n' expr='n + 1'/></transition>"
                                 << "limit of 20000, last at A, n = 20000";
        QTest::newRow("text")
            << "<transition event='go'><assign location='n' expr='n + \"x\".repeat(99)'/></transition>"
            << "memory";
        QTest::newRow("random") << "<transition event='go' cond='Math.random() > 2' target='B'/>"
                                << "random numbers";
        QTest::newRow("clock") << "<transition event='go' cond='Date.now() > 5000' target='B'/>"
                               << "reads the time";
        QTest::newRow("data") << "<transition event='go' cond='_event.data > 5' target='B'/>"
                              << "go=1,go=2";
        QTest::newRow("world") << "<transition event='go' cond='sensed()' target='B'/>"
                               << "uses sensed";
        QTest::newRow("timers") << "<transition event='go'><send event='t' delay='1s'/></transition>"
                                << "32 timers";
        QTest::newRow("name") << "<transition event='key' cond='_event.name == \"key.7\"' target='B'/>"
                              << "names of events";
        QTest::newRow("post") << "<transition event='go'><script>post('go')</script></transition>"
                              << "posts go";
        QTest::newRow("command") << "<transition event='go'><script>say('hi')</script></transition>"
                                 << "calls say";
        QTest::newRow("typeof") << "<transition event='go' cond='typeof sensed == \"function\"' target='B'/>"
                                << "uses sensed";
        QTest::newRow("not yet hidden")
            << "<transition event='go' cond='sensed' target='B'/><onexit><script>var sensed</script></onexit>"
            << "uses sensed";
        QTest::newRow("short timers") << "<onentry><send event='t' delay='5ms'/><send event='u' delay='1s'/></onentry>"
                                      << "shorter than a tick";
        QTest::newRow("loop") << "<transition event='go'><raise event='go'/></transition><transition "
                                 "event='kick'><raise event='go'/></transition>"
                              << "endless loop";
    }

    void whatItCannotCoverIsUndecided() {
        QFETCH(QString, transition);
        QFETCH(QString, why);
        const Exploration found = explored("<datamodel><data id='n' expr='0'/></datamodel><state id='A'>" +
                                               transition.toStdString() + "</state><state id='B'/>",
                                           "In('B')");
        QVERIFY(!found.holds);
        QVERIFY2(QString::fromStdString(found.describeVerdict()).contains(why), found.describeVerdict().c_str());
    }

    void anEndlessLoopComesWithItsInputs() {
        const Exploration found = explored(R"(<datamodel><data id='n' expr='0'/></datamodel>
            <state id='A'><transition event='arm'><assign location='n' expr='1'/></transition><transition event='go' target='B'/></state>
            <state id='B'><transition cond='n' target='C'/></state><state id='C'><transition target='B'/></state>)");
        QVERIFY(found.findings.at(0).kind == Finding::Kind::EndlessLoop);
        QCOMPARE(inputsOf(found), "arm,go");
    }

    void eventsMayBeListedWithTheirData() {
        const std::string body = R"(<datamodel><data id='hp' expr='10'/></datamodel><state id='A'>
            <transition event='hit' cond='hp > 0'><assign location='hp' expr='hp - _event.data.n'/><send event='ow'/></transition>
            <transition event='ow'/></state>)";
        QCOMPARE(explored(body).events, std::vector<std::string>{"hit"});
        QCOMPARE(explored(body, "hp < 0", R"(hit={"n":5})").holds, std::optional(true));
        QCOMPARE(inputsOf(explored(body, "hp == -4", R"(hit={"n":5},hit={"n":9})")), R"(hit={"n":5},hit={"n":9})");
    }

    void closuresClassesAndCollectionsAreState() {
        const std::string body = R"(<script>
            class Lock { #turns = 0; turn() { this.#turns = (this.#turns + 1) % 3; } get open() { return this.#turns == 2; } }
            const lock = new Lock(), seen = new Set(), count = (() => { let n = 0.5; return by => n = (n + by) % 2; })();
            const ring = {}; ring.self = ring;</script>
            <state id='A'><transition event='turn'><script>lock.turn()</script></transition>
                <transition event='flip'><script>seen.has('a' + 1) ? seen.delete('a1') : seen.add('a1')</script></transition>
                <transition event='count'><script>count(1)</script></transition></state>)";
        QCOMPARE(explored(body).states, 12U);
        QCOMPARE(inputsOf(explored(body, "ring.self.self == ring && lock.open && seen.size && count(0) > 1")),
                 "count,flip,turn,turn");
        QCOMPARE(explored(body, "count(1) > 9").states, 12U); // What a condition changes is thrown away.
    }

    void invokedChartsAreState() {
        const std::string body = R"(<state id='Idle'><transition event='start' target='Busy'/></state>
            <state id='Busy'><invoke autoforward='true'><content><scxml version='1.0'><datamodel><data id='n' expr='0'/></datamodel>
                <state id='w'><onentry><send event='late' delay='2s'/></onentry><transition event='late' cond='n == 2' target='f'/>
                    <transition event='poke' cond='n != 2'><assign location='n' expr='n + 1'/></transition></state><final id='f'/></scxml></content></invoke>
                <transition event='done.invoke' target='Done'/><transition event='stop' target='Idle'/></state><state id='Done'/>)";
        QCOMPARE(inputsOf(explored(body, "In('Done')")), "start,poke,poke,+2s");
        QCOMPARE(explored(body).states, 8U); // Idle, Done, and three counts with and without the timer.
    }

    void aMistakeInAConditionIsAnErrorAndNoProof() {
        const Scenario scenario = example("crossroads");
        for (const auto& [never, message] :
             std::map<std::string, QString>{{"In('Wlak')", "did you mean 'Walk'"},
                                            {"tunr == 1", "tunr is not defined"},
                                            {"turn = 'ns'", "write =="},
                                            {"false && In('Wlak')", "did you mean 'Walk'"},
                                            {"isIn('ot' + 'her', 'Walk')", "only the chart"},
                                            {"asked++", "write =="},
                                            {"In", "gives a function"},
                                            {"Math.random() > 2", "random"}})
            QVERIFY2(QString::fromStdString(tryExploring(scenario, {never}).error().message).contains(message),
                     never.c_str());
        QVERIFY(!tryExploring(scenario, {.events = *parseChartInputs("buton")}));
    }

    void anErrorEventOfTheAuthorsIsAnInput() {
        QCOMPARE(inputsOf(explored("<state id='A'><transition event='error.network' target='B'/><transition "
                                   "event='error.execution'/></state><state id='B'/>",
                                   "In('B')")),
                 "error.network");
    }

    void aCheckSeesWhatItWouldInARun() {
        Scenario scenario =
            scenarioWith(chartOf("<datamodel><data id='list' expr='[1]'/></datamodel><script>function last() { return "
                                 "_event?.type; }</script><state id='A'/><state id='B'/>"));
        const auto outcomeOf = [&](std::string first, std::string second = "false") {
            scenario.testing.checks = {{{1}, "a", CheckRule::Never, std::move(first)},
                                       {{2}, "b", CheckRule::Never, std::move(second)}};
            return tryExploring(scenario);
        };
        QCOMPARE(outcomeOf("list.pop() == 9", "list.length > 0")->holds, std::optional(false));
        QVERIFY(!outcomeOf("last()"));
        QVERIFY(!outcomeOf("Math.random() > 0.5")->holds);
        scenario.charts.push_back(chartOf("<datamodel><data id='list'/></datamodel><state id='B'/>"));
        scenario.charts.back().id = {2};
        QVERIFY(!outcomeOf("['B'].some(state => In(state))")->holds);
        QCOMPARE(outcomeOf("!list")->checksLeftOut.size(), 1U);
    }

    void anInvokedChartKeepsItsLastEventAndItsIdDoesNotCount() {
        const Exploration found = explored(R"(<datamodel><data id='player_name'/></datamodel><state id='A'>
            <invoke autoforward='true'><content><scxml version='1.0'><state id='K'><transition event='a' target='L'/></state>
                <state id='L'><onexit><log expr='_event.type + player_name'/></onexit><datamodel><data id='player_name'/></datamodel></state></scxml></content></invoke>
            <transition event='again' target='A'/></state>)");
        QCOMPARE(found.holds, std::optional(true));
        QVERIFY(found.findings.empty());
    }

    void checksThatNeedARunAreLeftOutAndSaidToBe() {
        Scenario scenario = example("crossroads");
        scenario.testing.checks = {{{1}, "world", CheckRule::Never, "lost()"},
                                   {{2}, "soon", CheckRule::Eventually, "In('EwGreen')"}};
        QVERIFY(!tryExploring(scenario)->holds);
        scenario.testing.checks.push_back(
            {{3}, "sane", CheckRule::Always, "isIn('crossroads', 'Fault') || variable('crossroads', 'turn')"});
        const Exploration found = *tryExploring(scenario);
        QCOMPARE(found.holds, std::optional(true));
        QCOMPARE(found.checksLeftOut, (std::vector<std::string>{"check 'world'", "check 'soon'"}));
    }

    void parametersAndCommandsOfTheScenarioAreThere() {
        Scenario scenario =
            scenarioWith(chartOf("<state id='A'><transition event='go' cond='level > 1' target='B'><script>post('x'); "
                                 "log(1)</script></transition></state><state id='B'/>"));
        scenario.testing.parameters = {{{1}, "level", 1}};
        QCOMPARE(tryExploring(scenario, {"In('B')"})->holds, std::optional(true));
        scenario.testing.parameters[0].value = 2;
        QCOMPARE(tryExploring(scenario, {"In('B')"})->holds, std::optional(false));
    }

    void aStateOfTheRingsTakesUnderAHundredBytes() {
        const Exploration found = *tryExploring(scenarioWith(parallelRings(5, 7)));
        QCOMPARE(found.states, 16'807U);
        QVERIFY(found.bytes < 100 * found.states);
    }
};

GRIDWRIGHT_TEST("explore_test", ExploreTest)

} // namespace explore_test

#include "explore_test.moc"
