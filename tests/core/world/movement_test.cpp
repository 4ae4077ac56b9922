// How one agent moves and turns, what scripts can ask about its way, and how path requests share the budget.
#include "support/core/runs.h"
#include "support/core/worlds.h"
#include "support/test_main.h"

#include <gridwright/base/random.h>
#include <gridwright/base/text.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/scenario/world_builder.h>
#include <gridwright/world/state/world_state.h>

#include <QRegularExpression>

namespace movement_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// Ada starts at 0,0 and runs the script. Bo stands at 4,0. The cell 9,2 is walled in.
Scenario yard(const std::string& source) {
    Scenario scenario = worldOf("..#.......\n..#.....##\n........#.\n", "");
    scenario.world = *WorldBuilder()
                          .type("walker")
                          .speed(4)
                          .script(source)
                          .place("Ada", {0, 0})
                          .type("post")
                          .place("Bo", {4, 0})
                          .build();
    return scenario;
}

Scenario walkerOn(Grid grid, Cell start, const std::string& source) {
    return {.map = {std::move(grid)},
            .world = *WorldBuilder().type("walker").speed(4).script(source).place("Ada", start).build()};
}

/// Two rooms, with the shut doors `north` and `south` between them. The agents start in the western one.
Scenario twoDoors(int agents, const std::string& brain, const std::string& script) {
    Scenario scenario = worldOf("...\n", "`zones`: [{`name`: `n`, `at`: `1,0`}, {`name`: `s`, `at`: `1,1`}],"
                                         "`gates`: [{`name`: `north`, `zone`: `n`, `door`: true},"
                                         "{`name`: `south`, `zone`: `s`, `door`: true}]");
    World world = *WorldBuilder().type("walker").speed(4).script(brain).place("all", {0, 10, 1, 1}, agents).build();
    world.zones = scenario.world.zones;
    world.gates = scenario.world.gates;
    world.zones[0].area = {4, 0, 1, 1};
    world.zones[1].area = {4, 20, 1, 1};
    scenario.world = world;
    scenario.map.grid = Grid({9, 21});
    scenario.map.grid.fill({4, 1, 1, 19}, wallTerrain);
    scenario.schedule.scripts.push_back({{1}, "main", script});
    return scenario;
}

QString reportOf(const Scenario& scenario, double seconds = 6) {
    Simulation run(scenario);
    runUntil(run, seconds);
    return loggedLines(run) + loggedErrors(run).join('|');
}

Grid patchedWithMud(int side) {
    Grid grid({side, side});
    Random random;
    for (int patches = side * side / 60; patches > 0; --patches)
        grid.fill({random.below(side), random.below(side), 4, 4}, random.chance(0.8) ? mudTerrain : roadTerrain);
    return grid;
}

} // namespace

class MovementTest : public QObject {
    Q_OBJECT

private slots:
    void scriptsAskAndAct_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* source, const char* expected) {
            QTest::newRow(name) << source << expected;
        };
        row("face",
            "log(facing()); face(0, 2); log(facing()); face({angle: -30}); log(facing(), facing('Bo'));"
            "face('Bo'); face(0, 0); log(facing())",
            "0|90|330 0|0");
        row("face and step", "face({angle: 80}); step(2); arrival(); log(position().x, position().y)", "0 2");
        row("teleport",
            "teleport(5, 2); teleport({x: 2, y: 0}, 'Bo'); log(position().x, distance('Bo') > 2,"
            "position('Bo').x != 2)",
            "5 true true");
        row("teleport on the way", "moveTo(7, 0); wait(0.1); teleport(6, 0); log(arrival(), now() < 0.5)", "true true");
        row("pathTo",
            "log(pathTo(3, 2).map(c => c.x + ',' + c.y).slice(1).join(' '), pathTo(0, 0).length, pathTo(9, 2),"
            "pathTo(2, 0), pathTo(9, 2, {nearest: true}).pop().x)",
            "1,2 2,2 3,2 0 undefined undefined 9");
        row("reachable",
            "log(reachable('Bo'), reachable(9, 2), reachable({x: 2, y: 0}), reachable(-1, 0), reachable(1).length)",
            "true false false false 3");
        row("nearest", "moveTo(9, 2); log(arrival()); moveTo(9, 2, {nearest: true}); log(arrival(), distance(9, 2))",
            "false|true 2");
        row("flee", "teleport(5, 0); log(flee('Bo', 4), arrival(), position().x)", "true true 8");
        row("cornered", "teleport(9, 0); log(flee(8, 0), arrival(), position().x)", "false true 9");
        row("a wrong option", "moveTo(1, 1, {near: true})", "expected the option nearest");
        row("off the map", "teleport(20, 0)", "20,0 is off the map");
    }

    void scriptsAskAndAct() {
        QFETCH(QString, source);
        QFETCH(QString, expected);
        const QString report = reportOf(yard(source.toStdString()));
        QCOMPARE(report.contains("Error") && report.contains(expected) ? expected : report, expected);
    }

    void whatScriptsDoRewindsAndHasItsCause() {
        Scenario scenario = yard("wait(0.2); teleport(5, 1);\nface(5, 2); wait(0.3);\nflee('Bo', 3)");
        scenario.world.types[0].turnRate = 200;
        Timeline timeline(scenario);
        std::vector<std::uint64_t> hashes;
        for (int tick = 0; tick < 90; ++tick) {
            timeline.advance();
            hashes.push_back(timeline.current().hash());
        }
        const QString story = storyOf(timeline.current(), agentNamed(timeline.current(), "Ada"));
        for (const char* entry : {"teleported to 5,1 <- .*:1\n", "face 90 degrees <- .*:2\n", "move to .* <- .*:3\n"})
            QVERIFY2(story.contains(QRegularExpression(entry)), qPrintable(story));
        for (const int tick : {20, 5, 40, 13}) {
            timeline.seek(tick);
            QCOMPARE(timeline.current().hash(), hashes[tick]);
        }
    }

    void itTurnsAtItsRateByTheShorterWay() {
        Scenario scenario =
            yard("face({angle: 240}); wait(0.5); log(Math.abs(facing() - 315) < 2); wait(1); log(facing())");
        scenario.world.types[0].turnRate = 90;
        QCOMPARE(reportOf(scenario), "true|240");
    }

    void itWalksStraightOverOpenGround() {
        for (const bool solid : {false, true}) {
            Scenario scenario = walkerOn(Grid({50, 20}), {0, 0}, "moveTo(40, 9); arrival(); log(now())");
            scenario.world.types[0].solid = solid;
            Simulation run(scenario);
            runUntil(run, 0.1);
            while (run.tick() < 610) {
                run.runTick();
                const AgentView ada = agentCalled(run, "Ada");
                QVERIFY(std::abs(ada.position.x * 9 - ada.position.y * 40) < 0.01);
                QVERIFY(std::abs(ada.heading.x * 9 - ada.heading.y * 40) < 0.01);
            }
            runUntil(run, 11);
            QVERIFY(std::abs(loggedLines(run).toDouble() - 41.0 / 4) < 0.04);
        }
    }

    void itStopsOnACellsCentre() {
        QCOMPARE(
            reportOf(walkerOn(Grid({50, 20}), {0, 0},
                              "moveTo(40, 9); wait(1.3); halt(); wait(1); log(position().x % 1, position().y % 1)")),
            "0 0");
    }

    void aLineKeepsOffCostlyGround() {
        Grid grid({30, 12});
        grid.fill({8, 0, 12, 8}, mudTerrain);
        Simulation run(walkerOn(grid, {0, 5}, "moveTo(29, 4); log(arrival())"));
        while (run.tick() < 600) {
            run.runTick();
            QCOMPARE(grid.at(agentCalled(run, "Ada").cell), floorTerrain);
        }
        QCOMPARE(loggedLines(run), "true");
    }

    void theTypesFieldsAreSaved() {
        Scenario scenario = yard("");
        AgentType& type = scenario.world.types[0];
        type.standsFirm = true;
        type.patience = 3 * oneSecond;
        type.turnRate = 270;
        QVERIFY(readScenario(writeScenario(scenario))->world == scenario.world);
    }

    void doorsThatTakeTurnsDoNotLureACrowdForEver() {
        const Scenario scenario = twoDoors(10, "wait(0.1); moveTo(8, 10); log(arrival())",
                                           "for (;;) { shutDoor('south'); openDoor('north'); wait(0.2);"
                                           "shutDoor('north'); openDoor('south'); wait(0.2); }");
        QCOMPARE(reportOf(scenario, 45).count("false"), 10);
    }

    void oneThatGetsAsNearAsItCanTakesADoorThatOpens() {
        QCOMPARE(reportOf(twoDoors(1, "moveTo(8, 10, {nearest: true}); log(arrival(), distance(8, 10))",
                                   "wait(0.2); openDoor('north')"),
                          8),
                 "true 0");
    }

    void scriptsPayForWhatTheyMakeTheRunRedo_data() {
        QTest::addColumn<QString>("call");
        QTest::addColumn<int>("cost");
        QTest::newRow("room in a throng") << "teleport(100, 100)" << 1000;
        QTest::newRow("the grid of agents") << "teleport(0, 0); neighbours(1)" << 1000;
    }

    void scriptsPayForWhatTheyMakeTheRunRedo() {
        QFETCH(QString, call);
        QFETCH(int, cost);
        const auto instructionsFor = [&](int calls) {
            Scenario scenario{
                .map = {Grid({200, 200})},
                .world = *WorldBuilder()
                              .type("post")
                              .place("all", {100, 100, 1, 1}, 600)
                              .type("walker")
                              .script(concat("for (let i = 0; i < ", calls, "; i++) {", call.toStdString(), "}"))
                              .place("Ada", {0, 0})
                              .build()};
            for (AgentType& type : scenario.world.types)
                type.solid = true;
            Simulation run(scenario);
            runUntil(run, 0.05);
            return stateOf(run).vm.instructionsRun();
        };
        QVERIFY(instructionsFor(1) - instructionsFor(0) > cost);
    }

    void hopelessRequestsDoNotHoldUpAShortWalk() {
        Grid grid = patchedWithMud(1024);
        grid.fill({1000, 1000, 3, 3}, wallTerrain);
        grid.fill({1001, 900, 1, 124}, wallTerrain);
        grid.fill({1001, 900, 23, 1}, wallTerrain);
        grid.fill({0, 0, 9, 9}, floorTerrain);
        const World world = *WorldBuilder()
                                 .type("dreamer")
                                 .script("moveTo(1010, 950 + self()); log(arrival())")
                                 .place("all", {0, 0, 9, 9}, 20)
                                 .type("walker")
                                 .script("moveTo(3, 0); arrival(); log('there')")
                                 .place("Ada", {0, 0})
                                 .build();
        const QString report = reportOf({.map = {grid}, .world = world}, 1.1);
        QCOMPARE(report.count("false"), 20);
        QVERIFY(report.endsWith("there"));
    }

    void aLongSearchDoesNotHoldUpAShortWalk() {
        Grid grid = patchedWithMud(512);
        grid.fill({0, 0, 9, 9}, floorTerrain);
        const World world = *WorldBuilder()
                                 .type("traveller")
                                 .script("moveTo(500, 450 + self())")
                                 .place("all", {0, 0, 9, 9}, 10)
                                 .type("walker")
                                 .script("moveTo(3, 0); log(arrival())")
                                 .place("Ada", {0, 0})
                                 .build();
        QCOMPARE(reportOf({.map = {grid}, .world = world}, 1.1), "true");
    }

    void tenThousandWithTheirOwnGoalsSoonStart() {
        Simulation run(Scenario{.map = {patchedWithMud(400)},
                                .world = *WorldBuilder()
                                              .type("walker")
                                              .speed(0)
                                              .script("moveTo(random() * 399, random() * 399)")
                                              .place("all", {0, 0, 400, 400}, 10'000)
                                              .build()});
        runUntil(run, 6);
        QCOMPARE(std::ranges::count_if(livingAgents(run),
                                       [&](AgentId id) { return viewAgent(run, id)->routing == Routing::Asked; }),
                 0);
    }
};

GRIDWRIGHT_TEST("movement_test", MovementTest)

} // namespace movement_test

#include "movement_test.moc"
