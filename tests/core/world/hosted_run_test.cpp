// A run inside a game: poses, the game's functions, events, changes and rollback.
#include "support/core/runs.h"
#include "support/core/worlds.h"
#include "support/test_main.h"

#include <gridwright/io/scenario_json.h>
#include <gridwright/io/scxml.h>
#include <gridwright/verify/check.h>
#include <gridwright/world/agents/level_inspection.h>
#include <gridwright/world/hosted_run.h>

namespace hosted_run_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

using Kind = RunEvent::Kind;

/// Gives "name text" of each event of that kind.
QStringList play(HostedRun& run, int ticks, Kind kind = Kind::Log) {
    QStringList found;
    for (int tick = 0; tick < ticks; ++tick) {
        (void)run.tick();
        for (const RunEvent& event : run.events())
            if (event.kind == kind) found << QString::fromStdString(event.name + ' ' + event.text).trimmed();
    }
    return found;
}

Scenario withFunctions(std::string script) {
    Scenario scenario = withScript(std::move(script));
    scenario.schedule.functions = {{{1}, "price", "item, count", false, "return item.length * count;"},
                                   {{2}, "walk", "to", true, "wait(0.1); return 'stood in';"}};
    return scenario;
}

Scenario withChart(Scenario scenario, const std::string& states) {
    scenario.charts = {*readScxml("<scxml name='c' datamodel='ecmascript'>" + states + "</scxml>")};
    scenario.charts[0].id = {1};
    return scenario;
}

AgentState stateOfAgent(const HostedRun& run, std::string_view name) {
    std::vector<AgentState> agents;
    run.readAgents(agents);
    return *std::ranges::find(agents, agentNamed(run.simulation(), name), &AgentState::id);
}

Status pose(HostedRun& run, std::string_view name, Point position, Point heading = {}) {
    return run.act(HostInput(SetPose{agentNamed(run.simulation(), name), position, heading}));
}

Result<std::string> nothing(const HostCall& /*call*/) {
    return std::string();
}

} // namespace

class HostedRunTest : public QObject {
    Q_OBJECT

private slots:
    void hostingChangesNoResult() {
        for (const char* name : {"heist", "battle", "villager", "crossroads", "task-scheduler"}) {
            Simulation plain(example(name));
            HostedRun hosted(example(name));
            play(hosted, 600);
            while (plain.tick() < 600)
                plain.runTick();
            QCOMPARE(hosted.simulation().hash(), plain.hash());
        }
    }

    void aGuardSeesChasesAndCatchesThePlayerThatTheGameMoves() {
        HostedRun run(example("heist"));
        QVERIFY(pose(run, "thief", {14.25F, 5.4F}, {0, -3}));
        QVERIFY(play(run, 10, Kind::Entered).contains("Chase guard"));
        QCOMPARE(stateOfAgent(run, "Bo").state, "Chase");
        QVERIFY(stateOfAgent(run, "thief").position == Point({14.25F, 5.4F}));
        QVERIFY(stateOfAgent(run, "thief").heading == Point({0, -1}));
        QCOMPARE(play(run, 120, Kind::Ended), {"lost Caught"});
    }

    void aPlayerWhoOverlapsAWallCanStillBeFollowed() {
        HostedRun run(worldOf("......\n.....#",
                              "`types`: [{`name`: `t`}], `agents`: [{`name`: `a`, `type`: `t`, `at`: `0,0`},"
                              "{`name`: `p`, `type`: `t`, `at`: `1,1`}]"));
        QVERIFY(pose(run, "p", {4.6F, 1}) && run.act(RunCode{"actAs('a', () => follow('p', 1))"}));
        play(run, 180);
        QVERIFY(stateOfAgent(run, "a").position.x >= 3);
    }

    void aGuardHearsTheGame() {
        HostedRun run(example("heist"));
        QVERIFY(run.act(HostInput(MakeSound{"stone", {17, 2}})));
        QCOMPARE(play(run, 2, Kind::Agent).filter("heard.stone").filter("\"x\":17,\"y\":2").size(), 1);
        QCOMPARE(stateOfAgent(run, "Bo").state, "Search");
    }

    void solidAgentsGoRoundIt() {
        HostedRun run(
            worldOf(".......\n.......\n.......",
                    "`types`: [{`name`: `t`, `solid`: true}], `agents`: [{`name`: `p`, `type`: `t`, `at`: `3,0`},"
                    "{`name`: `a`, `type`: `t`, `at`: `0,1`, `waypoints`: [`6,1`]}]"));
        const Point post{3.2F, 1.1F};
        QVERIFY(pose(run, "p", post));
        for (int tick = 0; tick < 300; ++tick) {
            play(run, 1);
            QVERIFY((stateOfAgent(run, "a").position - post).squaredLength() >= 0.49F);
            QVERIFY(stateOfAgent(run, "p").position == post);
        }
        QCOMPARE(cellOf(run.simulation(), "a"), "6,1");
    }

    void aReleasedAgentGoesOnWithItsOrders() {
        HostedRun run(worldOf(".#.....", "`types`: [{`name`: `t`}],"
                                         "`agents`: [{`name`: `a`, `type`: `t`, `at`: `3,0`, `waypoints`: [`6,0`]}]"));
        QVERIFY(pose(run, "a", {-50, 20}));
        play(run, 200);
        QCOMPARE(cellOf(run.simulation(), "a"), "0,0");
        QVERIFY(pose(run, "a", {2, 0}) && run.act(HostInput(ReleaseAgent{agentNamed(run.simulation(), "a")})));
        QCOMPARE(play(run, 200, Kind::Agent), {"arrived"});
    }

    void aFunctionIsTheGamesOrItsStandIn() {
        const Scenario scenario =
            withFunctions("log(price('axe', 2)); try { price('', 0) } catch (e) { log(e.message) }");
        HostedRun alone(scenario);
        QCOMPARE(play(alone, 1), {"6"});
        HostedRun run(scenario);
        QVERIFY(run.define("price", [](const HostCall& call) -> Result<std::string> {
            if (call.arguments != "[\"axe\",2]") throw std::runtime_error("not for sale");
            return std::string("[7, 8]");
        }));
        QCOMPARE(play(run, 1), QStringList({"7,8", "price(): not for sale"}));
        QCOMPARE(run.define("prize", nothing).error().message,
                 "the scenario declares no function named 'prize'; did you mean 'price'?");
    }

    void anAnswerThatIsNotJsonIsAnErrorAtTheCall() {
        HostedRun run(withFunctions("\nprice()"));
        QVERIFY(run.define("price", [](const HostCall&) { return std::string("dear"); }));
        QVERIFY(play(run, 1, Kind::Error)
                    .at(0)
                    .startsWith("script 'main':2:1: Error: price(): the game's answer is not JSON"));
    }

    void aScriptWaitsForAnAction() {
        const Scenario scenario = withFunctions("log(walk('home').steps ?? 'no steps')");
        HostedRun alone(scenario);
        QCOMPARE(play(alone, 10), {"no steps"});
        HostedRun run(scenario);
        QVERIFY(run.define("walk", nothing));
        QCOMPARE(play(run, 100), QStringList());
        const HostCall call = run.pendingActions().at(0);
        QCOMPARE(call.arguments, "[\"home\"]");
        QVERIFY(run.act(HostInput(FinishAction{call.action, "{\"steps\": 4}"})));
        QVERIFY(run.pendingActions().empty());
        QCOMPARE(play(run, 1), {"4"});
        QVERIFY(run.act(HostInput(FinishAction{call.action})) && !run.act(HostInput(FinishAction{{2}})));
        QCOMPARE(play(run, 2, Kind::Error), QStringList());
    }

    void anActionMayFinishInItsOwnCallback() {
        HostedRun run(withFunctions("log(walk(1), walk(2))"));
        QVERIFY(run.define("walk", [&run](const HostCall& call) {
            (void)run.act(HostInput(FinishAction{call.action, call.arguments}));
            return std::string();
        }));
        QCOMPARE(play(run, 2), {"1 2"});
    }

    void aChartIsToldWhenItsActionEnds() {
        const Scenario scenario = withChart(
            withFunctions(""), "<state id='A'><onentry><script>walk(price('ab', 2))</script></onentry>"
                               "<transition event='done.walk' target='B'><log expr='_event.data'/></transition>"
                               "<transition event='error.walk' target='C'/></state><state id='B'/><state id='C'/>");
        HostedRun alone(scenario);
        QCOMPARE(play(alone, 10), {"stood in"});
        HostedRun run(scenario);
        QVERIFY(run.define("walk", nothing));
        QCOMPARE(play(run, 10, Kind::Entered), {"A c"});
        QCOMPARE(run.pendingActions().at(0).arguments, "[4]");
        QVERIFY(run.act(HostInput(FinishAction{{1}, "\"there\""})));
        QCOMPARE(play(run, 1), {"there"});
        HostedRun failing(scenario);
        QVERIFY(failing.define("walk", [](const HostCall&) -> Result<std::string> { return Error{"no legs"}; }));
        QCOMPARE(play(failing, 1, Kind::Entered), QStringList({"A c", "C c"}));
    }

    void theGameIsToldOfAnActionThatNobodyWaitsFor() {
        HostedRun run(withFunctions("const id = start(() => log(walk())); wait(0.1); stop(id);"));
        QVERIFY(run.define("walk", nothing));
        QCOMPARE(play(run, 10, Kind::ActionCancelled), {"walk"});
        QVERIFY(run.pendingActions().empty() && run.act(HostInput(FinishAction{{1}})));
        QCOMPARE(play(run, 2), QStringList());
    }

    void functionsAreSavedAndChecked() {
        Scenario scenario = withFunctions("function walk() {} price('a', 1);");
        QVERIFY(*readScenario(writeScenario(scenario)) == scenario);
        QVERIFY(writeScenario(scenario).find("\"gridwright\": 2") != std::string::npos);
        scenario.schedule.functions.push_back({{3}, "shoot", "", false, "return nothing;"});
        QStringList problems;
        for (const Diagnostic& problem : checkScenario(scenario))
            problems << QString::fromStdString(problem.describe());
        QCOMPARE(
            problems,
            QStringList({"game function 'shoot':1:8: 'nothing' is not declared",
                         "game function 'shoot': it hides the built-in function of that name",
                         "game function 'walk': the script 'main' declares the same name, so nothing calls the game"}));
        scenario.schedule.functions[0].parameters = "a b";
        QVERIFY(!checkSchedule(scenario.schedule));
    }

    void aWaitForAnActionThatIsNoneIsFound() {
        const auto problems = checkScenario(
            withChart(withFunctions(""),
                      "<state id='A'><transition event='done.walk done.wallk done.price done.state.A'/></state>"));
        QStringList messages;
        for (const Diagnostic& problem : problems)
            messages << QString::fromStdString(problem.message);
        QCOMPARE(messages.filter("done."),
                 QStringList({"there is no event named 'done.wallk'; did you mean 'done.walk'?",
                              "'done.price' never comes, as that function is not an action: tick Finishes later"}));
    }

    void anAgentsHistoryHasTheGamesAnswers() {
        Scenario scenario = example("heist");
        scenario.schedule.functions = withFunctions("").schedule.functions;
        HostedRun run(scenario);
        QVERIFY(run.define("price", [](const HostCall&) { return std::string("12"); }) && run.define("walk", nothing));
        QVERIFY(run.act(RunCode{"actAs('Bo', () => walk(price('axe')))"}) && run.tick());
        QVERIFY(run.act(FinishAction{{1}, "true"}) && run.tick());
        QCOMPARE(storyOf(run.simulation(), agentNamed(run.simulation(), "Bo")).split('\n').filter("the game"),
                 QStringList({"price(\"axe\") gave 12 <- the game", "walk(12) began <- the game",
                              "walk(12) ended with true <- the game"}));
    }

    void theGameChangesTheLevel() {
        HostedRun run(example("heist"));
        QVERIFY(run.act(HostInput(SetDoor{"vault door", DoorStatus::Open})));
        QCOMPARE(play(run, 1, Kind::Door), {"vault door open"});
        QVERIFY(run.act(HostInput(SetTerrain{{3, 3}, "water"})));
        QCOMPARE(play(run, 1, Kind::Terrain), {"water"});
        QCOMPARE(mapOf(run.simulation())->terrainAt({3, 3}).name, "water");
        QVERIFY(run.act(AgentInput(SpawnAgent{*run.findType("guard"), {12, 8}, 77})) && run.tick());
        const RunEvent born = run.events()[0];
        QVERIFY(born.kind == Kind::Spawned && born.number == 77 && born.position == Point({12, 8}));
        QVERIFY(run.act(AgentInput(RemoveAgent{born.agent})));
        QCOMPARE(play(run, 1, Kind::Removed), {"guard"});
    }

    void mistakesAreRefusedAtOnce() {
        HostedRun run(example("heist"));
        run.start();
        const auto refusal = [&](HostInput input) { return run.act(std::move(input)).error().message; };
        QCOMPARE(refusal(SetDoor{"vault dor"}), "there is no door named 'vault dor'; did you mean 'vault door'?");
        QCOMPARE(refusal(SetTerrain{{30, 0}, "mud"}), "30,0 is off the map");
        QCOMPARE(refusal(SetPose{{99}}), "there is no agent 99");
        QCOMPARE(refusal(SetPose{{1}, {NAN, 0}}), "a coordinate must be a number from -32768 to 32768");
        QCOMPARE(refusal(SetVariable{{{}, {1}}, "hom", "1"}), "Ada has no variable 'hom'; did you mean 'home'?");
        QCOMPARE(refusal(TellAgent{{1}, "\xff"}), "the text is not UTF-8");
        QVERIFY(!run.act(HostInput(TellAgent{{1}, "hit", "{n"})) && !run.tick(2 * oneSecond) && !run.bookmark("a"));
        QVERIFY(run.pendingInputs().empty());
    }

    void variablesAreReadAndSet() {
        HostedRun run(withChart(withScript("var gold = {coins: 1}; every(0, () => post('gold', gold));"),
                                "<datamodel><data id='open' expr='false'/></datamodel>"
                                "<state id='A'><transition cond='open' target='B'/></state><state id='B'/>"));
        run.start();
        QCOMPARE(*run.variable({}, "gold"), "{\"coins\":1}");
        QVERIFY(run.act(HostInput(SetVariable{{}, "gold", "[2]"})));
        QCOMPARE(play(run, 1, Kind::Message), {"gold [2]"});
        QVERIFY(run.act(HostInput(SetVariable{*run.findChart("c"), "open", "true"})));
        QCOMPARE(play(run, 1, Kind::Exited), {"A c"});
        QCOMPARE(*run.variable(*run.findChart("c"), "open"), "true");
        QVERIFY(!run.variable({}, "open") && !run.variable({}, "wait"));
    }

    void aCopyRollsBack() {
        HostedRun run(example("heist"));
        play(run, 30);
        QVERIFY(pose(run, "thief", {14, 5}));
        const HostedRun checkpoint = run;
        play(run, 60);
        const std::uint64_t hash = run.simulation().hash();
        QVERIFY(run.restore(checkpoint));
        QCOMPARE(run.simulation().tick(), 30);
        play(run, 60);
        QCOMPARE(run.simulation().hash(), hash);
    }
};

GRIDWRIGHT_TEST("hosted_run_test", HostedRunTest)

} // namespace hosted_run_test

#include "hosted_run_test.moc"
