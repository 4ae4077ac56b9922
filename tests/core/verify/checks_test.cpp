// Checks, parameters and kept runs: in the file, in a timeline, and as tests.
#include "support/core/charts.h"
#include "support/core/runs.h"
#include "support/test_main.h"

#include <gridwright/debug/debugger.h>
#include <gridwright/io/recording_file.h>
#include <gridwright/io/reports.h>
#include <gridwright/io/save_game.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/verify/check.h>
#include <gridwright/verify/kept_runs.h>
#include <gridwright/world/agents/agent_inspection.h>

#include <pugixml.hpp>

namespace checks_test {

using namespace gridwright;
using namespace gridwright::testing;
using enum CheckRule;

namespace {

Scenario counting(std::vector<Check> checks) {
    Scenario scenario = withScript("let n = 0, list = [3, 1]; every(1, () => n++); on('add', by => n += by);");
    scenario.testing.checks = std::move(checks);
    return scenario;
}

QString readFrom(const Simulation& run, const std::string& expression) {
    const auto program = compileCondition(expression);
    const auto value = program ? Probe().read(*program, run) : program.error();
    return QString::fromStdString(value ? toString(*value) : value.error().message);
}

QString verdictsOf(const Timeline& timeline) {
    QStringList all;
    for (const Verdict& verdict : timeline.checks().verdicts())
        all << QString("%1%2@%3").arg(verdict.check.value).arg(verdict.failed ? "!" : "").arg(verdict.tick);
    return all.join(' ');
}

TestReport tested(const Scenario& scenario, const TestOptions& options = {}) {
    Progress progress;
    return testScenario(scenario, playthroughsOf(scenario), options, progress);
}

} // namespace

class ChecksTest : public QObject {
    Q_OBJECT

private slots:
    void theyAreReadAndWrittenInFormat2() {
        const auto scenario = readScenario(
            "{\"gridwright\": 2, \"parameters\": [{\"name\": \"level\", \"value\": 2}], \"checks\": ["
            "{\"name\": \"a\", \"never\": \"x\"}, {\"name\": \"b\", \"eventually\": \"y\", \"within\": \"250ms\"}]}");
        QCOMPARE(scenario->testing.checks,
                 (std::vector<Check>{{{1}, "a", Never, "x"}, {{2}, "b", Eventually, "y", oneSecond / 4}}));
        QVERIFY(*readScenario(writeScenario(*scenario)) == *scenario);
        QVERIFY(writeScenario(*scenario).find("\"gridwright\": 2") != std::string::npos);
        for (const auto& [check, message] :
             std::map<std::string, QString>{{"\"never\": \"x\", \"always\": \"y\"", "exactly one of"},
                                            {"\"nevr\": \"x\"", "nevr"},
                                            {"\"never\": \"x\", \"within\": 3", "only \"eventually\""}})
            QVERIFY(
                QString::fromStdString(
                    readScenario("{\"gridwright\": 2, \"checks\": [{\"name\": \"a\", " + check + "}]}").error().message)
                    .contains(message));
    }

    void anExpressionSeesScriptsChartsAndAgents() {
        Simulation lights(example("crossroads"));
        runUntil(lights, 5.5);
        QCOMPARE(
            readFrom(lights, "turn + In('EwGreen') + isIn('crossroads', 'Walk') + variable('crossroads', 'asked')"),
            "ewtruefalsefalse");
        Simulation heist(example("heist"));
        runUntil(heist, 1);
        QCOMPARE(readFrom(heist, "agents('guard').filter(g => isIn(g, 'Duty')).length"), "3");
        QCOMPARE(readFrom(heist, "variable('Bo', 'home').x"), "14");
        QCOMPARE(
            readFrom(heist,
                     "[actAs('Bo', () => canSee({x: 14, y: 4})), actAs('Bo', () => canSee('thief')), won(), lost()]"),
            "[true, false, false, false]");
        QVERIFY(readFrom(heist, "isIn('Bo', 'Chace')").contains("did you mean 'Chase'"));
        QVERIFY(readFrom(heist, "isIn('guard', 'Chase')").contains("name an agent"));
        QVERIFY(readFrom(heist, "In('Chase')").contains("no chart that runs on its own"));
        QVERIFY(readFrom(heist, "Math.random() > 0.6").contains("random numbers"));
        QVERIFY(readFrom(heist, "won").contains("call that"));
    }

    void noExpressionChangesTheRun() {
        Scenario scenario = example("heist");
        scenario.schedule.scripts = counting({}).schedule.scripts;
        scenario.schedule.scripts[0].source += "function bump() { return ++n; }";
        Simulation run(scenario);
        runUntil(run, 2);
        const auto before = writeSave(HostedRun(run));
        for (const char* expression : {"list.pop()", "list.sort()", "bump()", "n++", "(() => { for (;;); })()"})
            readFrom(run, expression);
        for (const ScriptFunction& function : scriptFunctions())
            for (const char* arguments :
                 {"", "'Ada'", "'key'", "'vault door'", "'exit', 'thief'", "3", "'speed'", "25, 2"}) {
                const QString answer = readFrom(run, concat("actAs('Bo', () => ", function.name, '(', arguments, "))"));
                if (function.name != "actAs")
                    QCOMPARE(answer.contains("would change the run"), function.effect < CallEffect::Reads);
            }
        QCOMPARE(*writeSave(HostedRun(run)), *before);

        Timeline plain(scenario);
        scenario.testing.checks.push_back(
            {{9}, "x", Always, "list.push(bump()) && actAs('Ada', () => pathTo('key') && neighbours())"});
        Timeline checked(scenario);
        plain.seek(200);
        checked.seek(200);
        QCOMPARE(verdictsOf(checked), "");
        QCOMPARE(checked.current().hash(), plain.current().hash());
    }

    void verdictsFollowRewindsInputsAndEdits() {
        Scenario scenario = counting({{{1}, "low", Never, "n >= 3"},
                                      {{2}, "soon", Eventually, "n == 2", 2 * oneSecond},
                                      {{3}, "late", Eventually, "n == 9", 4 * oneSecond}});
        Timeline timeline(scenario);
        timeline.seek(300);
        QCOMPARE(verdictsOf(timeline), "2@120 1!@180 3!@240");
        QVERIFY(timeline.saveSnapshot("end"));
        timeline.seek(130);
        QCOMPARE(verdictsOf(timeline), "2@120 1!@180 3!@240");
        QVERIFY(timeline.act(SendMessage{"add", "7"}));
        timeline.seek(300);
        QCOMPARE(verdictsOf(timeline), "2@120 1!@131 3@131");
        QVERIFY(timeline.restoreSnapshot("end"));
        QCOMPARE(verdictsOf(timeline), "2@120 1!@180 3!@240");

        const std::uint64_t hash = timeline.current().hash();
        scenario.testing.checks = {{{1}, "low", Always, "n < 1"}, {{4}, "typo", Never, "m > 1"}};
        timeline.revise(scenario);
        QCOMPARE(verdictsOf(timeline), "4!@0 1!@60");
        QCOMPARE(timeline.current().hash(), hash);
    }

    void playStopsAtAFailureAndGoesOnAfterIt() {
        RunDebugger debugger(counting({{{1}, "low", Never, "n >= 1"}}));
        while (debugger.playTick(stepAtRate(60))) {
        }
        QCOMPARE(debugger.timeline().current().tick(), 60);
        QVERIFY(debugger.playTick(stepAtRate(60)));
    }

    void aParameterIsAConstantAndAnEditOfItReplaysTheRun() {
        Scenario scenario =
            withScript("let total = 0; every(1, () => total += level); try { level = 5; } catch { log('constant'); }");
        scenario.testing.parameters = {{{1}, "level", 2}};
        Timeline timeline(scenario);
        timeline.seek(180);
        QCOMPARE(readFrom(timeline.current(), "total"), "6");
        QCOMPARE(loggedLines(timeline.current()), "constant");
        QVERIFY(applySettings(scenario, std::array{Setting{"level", 10}}));
        timeline.revise(scenario);
        QCOMPARE(readFrom(timeline.current(), "total"), "30");
        QCOMPARE(readFrom(readSave(*writeSave(HostedRun(timeline.current())))->simulation(), "level"), "10");
    }

    void aTypesNumbersAreSetByName() {
        Scenario scenario = example("heist");
        QVERIFY(applySettings(scenario, std::vector<Setting>{{"guard.senses.radius", 3},
                                                             {"guard.solid", 0},
                                                             {"thief.patience", 0.5},
                                                             {"thief.health", 7}}));
        const Traits guard = traitsOf(scenario.world, scenario.world.types[0].id);
        const Traits thief = traitsOf(scenario.world, scenario.world.types[1].id);
        QVERIFY(guard.senses.radius == 3 && guard.senses.angle == 70 && !guard.solid);
        QVERIFY(thief.patience == oneSecond / 2 && thief.stats.at("health") == 7);
        QVERIFY(
            applySettings(scenario, std::array{Setting{"guard.sped", 1}}).error().message.ends_with("'guard.speed'?"));
        QVERIFY(!applySettings(scenario, std::array{Setting{"thief.patience", -1}}));
    }

    void anOpenedRunHasItsOwnValuesUntilItIsResetOrTheyAreEdited() {
        Scenario scenario = example("heist");
        RunDebugger debugger(scenario);
        Progress progress;
        const Simulation& run = debugger.timeline().current();
        const auto values = [&] {
            return readFrom(run, "`${autopilot} ${stat('speed', 'Bo')}`") + QString(" %1").arg(run.schedule().seed);
        };
        QVERIFY(debugger.execute(command::Act{{AgentInput(PlayerKey{"up"})}, true}, progress));
        QVERIFY(
            debugger.execute(command::OpenPlaythrough{{}, 20, {{{"autopilot", 1}, {"guard.speed", 3}}, 7}}, progress));
        QCOMPARE(values(), "1 3 7");
        QCOMPARE(debugger.timeline().snapshots().at(0).name, "the earlier run");
        QVERIFY(applySettings(scenario, std::array{Setting{"guard.speed", 1}}));
        QVERIFY(debugger.execute(command::FollowEdit{scenario}, progress) &&
                debugger.execute(command::Step{}, progress));
        QCOMPARE(values(), "1 1 7");
        QVERIFY(debugger.execute(command::Reset{}, progress));
        QCOMPARE(values(), "0 1 1");
        QVERIFY(debugger.timeline().document() == scenario);

        QVERIFY(debugger.execute(command::OpenPlaythrough{{}, 20, {{{"autopilot", 1}}}}, progress) &&
                debugger.execute(command::TakeSnapshot{"own"}, progress) &&
                debugger.execute(command::Reset{}, progress) &&
                debugger.execute(command::RestoreSnapshot{"own"}, progress));
        QCOMPARE(describeSettings(debugger.overrides().settings), "autopilot=1");
    }

    void aTestNamesTheLowestSeedThatFailsForAnyNumberOfJobs() {
        Scenario scenario = withScript("let luck = random(), done = false; after(2, () => done = true);");
        scenario.testing.checks = {{{1}, "lucky", Always, "luck < 0.7"}, {{2}, "ends", Eventually, "done"}};
        std::vector<std::uint64_t> unlucky;
        for (std::uint64_t seed = 1; seed <= 40; ++seed)
            if (Random(seed).unit() >= 0.7) unlucky.push_back(seed);
        const std::vector<TestResult> results = tested(scenario, {3 * oneSecond, Seeds{1, 40}, 1}).results;
        QCOMPARE(results.size(), 2U);
        QCOMPARE(results[0].failedSeeds, unlucky);
        QCOMPARE(results[0].seed, unlucky.front());
        QVERIFY(results[1].passed && results[1].time == 2 * oneSecond);
        QVERIFY(tested(scenario, {3 * oneSecond, Seeds{1, 40}, 7}).results == results);
        QVERIFY(!tested(scenario, {oneSecond}).results[1].passed); // It cannot pass without having come true.

        scenario.schedule.scripts[0].source += "after(1, () => nothing());";
        const TestResult error = tested(scenario).results.back();
        QVERIFY(error.name == "no errors" && !error.passed && error.tick == 60);
    }

    void aKeptRunIsReplayedOnTheScenarioAsItIsNow() {
        Scenario scenario = example("crossroads");
        Timeline timeline(scenario);
        timeline.seek(30);
        QVERIFY(timeline.act(SendEvent{{scenario.charts[0].id}, "button"}));
        timeline.advance(Until::TickEnd, {}, oneSecond / 7);
        timeline.seek(650);
        scenario.testing.tests = {{{1},
                                   "crossing",
                                   suggestExpectation(timeline.current()),
                                   1,
                                   {},
                                   {},
                                   writePlaythrough(timeline.recording().playthrough(650))}};
        scenario = *readScenario(writeScenario(scenario));
        TestReport report = tested(scenario);
        QVERIFY(report.results.back().passed && report.results.back().time == timeline.current().time());
        QCOMPARE(nameStates(scenario.charts[0], report.unreached.at(scenario.charts[0].id)),
                 (std::vector<std::string>{"Fault", "FlashOn", "FlashOff"}));

        std::erase_if(scenario.charts[0].transitions,
                      [](const ChartTransition& one) { return one.events == std::vector<std::string>{"button"}; });
        QVERIFY(tested(scenario).results.back().message.ends_with("does not take"));
        scenario.testing.tests[0].inputs += "\n{\"tick\": 3}";
        QVERIFY(QString::fromStdString(tested(scenario).results.back().message).contains("out of order"));
    }

    void aKeptRunKnowsItsValuesAndFollowsItsAgentsByName() {
        Scenario scenario = example("heist");
        Scenario played = scenario;
        QVERIFY(applySettings(played, std::array{Setting{"guard.speed", 1}}));
        Timeline timeline(played);
        timeline.seek(5);
        QVERIFY(timeline.act(AgentInput(RemoveAgent{agentNamed(timeline.current(), "Bo")})));
        timeline.seek(90);
        KeptRun test{{1}, "gone", "!position('Bo') && position('Ada') && position('Cy') && position('thief')"};
        test.inputs = writePlaythrough(timeline.recording().playthrough(90));
        tieKeptRun(test, scenario, timeline.recording().origin(), timeline.recording().playthrough(90));
        QCOMPARE(describeSettings(overridesOf(test).settings), "guard.speed=1");
        scenario.testing.tests = {test};
        scenario = *readScenario(writeScenario(scenario));
        QVERIFY(readSave(*writeSave(HostedRun(scenario)))->simulation().scenario().testing.tests.empty());
        for (int turn = 0; turn < 4; ++turn) {
            std::ranges::rotate(scenario.world.placements, scenario.world.placements.begin() + 1);
            QVERIFY(tested(scenario, {oneSecond}).results.back().passed);
        }
        std::ranges::find(scenario.world.placements, "Bo", &Placement::name)->name = "Bob";
        scenario.testing.tests[0].source.clear();
        QVERIFY(tested(scenario, {oneSecond}).results.back().message.ends_with("no agent has that name"));
    }

    void aMistypedNameFailsEvenIfItIsNeverLookedUp() {
        Scenario scenario = example("heist");
        for (const char* source :
             {"In('Chace')", "isIn('Bo', 'Chace')", "isIn('Bob', 'Chase')", "stat('helth', 'Bo')",
              "stat('health', 'Bob')", "inZone('exti', 'Bo')", "variable('Bob', 'home')", "actAs('Bob', now)"}) {
            scenario.testing.checks = {{{1}, "it", Never, concat("false && ", source)}};
            QVERIFY2(!tested(scenario, {oneSecond}).results[0].passed && checkScenario(scenario).at(0).isError(),
                     source);
        }
    }

    void everyPartOfARecordingIsTested() {
        const Scenario scenario =
            counting({{{1}, "low", Never, "n > 5"}, {{2}, "start", Eventually, "n == 0", oneSecond}});
        std::vector<RecordingEntry> entries;
        const auto record = [&](Timeline timeline, const char* added) {
            timeline.seek(90);
            (void)timeline.act(SendMessage{"add", added});
            timeline.seek(200);
            timeline.record([&](const RecordingEntry& entry) { entries.push_back(entry); });
        };
        record(Timeline(scenario), "9");
        Simulation saved(scenario);
        runUntil(saved, 1.2);
        record(Timeline(startOf(saved)), "0");
        std::vector<Chart> charts;
        Progress progress;
        const std::vector<TestResult> results = testRecording(entries, charts, progress).results;
        QVERIFY(results.at(0).passed && results.at(1).message.starts_with("in part 1 of 2, at 1.5"));
        QVERIFY(results.at(2).passed); // It came true before the save.
    }

    void theOrderOfSettingsDoesNotMatter() {
        Scenario scenario = example("heist");
        scenario.world.types[1].parent = scenario.world.types[0].id;
        scenario.world.types[1].senses.reset();
        QVERIFY(applySettings(scenario, std::vector<Setting>{{"thief.senses.angle", 10}, {"guard.senses.radius", 9}}));
        QCOMPARE(*readSetting(scenario, "thief.senses.radius"), 9.0);
    }

    void junitKeepsOddTextAsText() {
        const std::string odd = "a<b> & \"c\"\x01\uffff]]>";
        pugi::xml_document xml;
        QVERIFY(xml.load_string(writeJUnit(std::array{TestSuite{"f", {{odd, false, odd}, {"ok"}}}}).c_str()));
        QCOMPARE(xml.select_node("/testsuites/testsuite[@tests=2][@failures=1]/testcase/failure/@message")
                     .attribute()
                     .value(),
                 "a<b> & \"c\"  ]]>");
    }

    void problemsListsBrokenChecks() {
        Scenario scenario = example("crossroads");
        QVERIFY(checkScenario(scenario).empty());
        scenario.testing.checks = {
            {{1}, "a", Never, "false && tunr"}, {{2}, "b", Never, "In('Wlak')"}, {{3}, "c", Never, "1 +"}};
        scenario.testing.parameters = {{{1}, "car.speed"}};
        const std::vector<Diagnostic> problems = checkScenario(scenario);
        QCOMPARE(problems.size(), 4U);
        QVERIFY(problems[0].message.ends_with("'turn'?"));
    }
};

GRIDWRIGHT_TEST("checks_test", ChecksTest)

} // namespace checks_test

#include "checks_test.moc"
