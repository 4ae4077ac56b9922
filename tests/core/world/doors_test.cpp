// Doors, painted terrain and the end of a game.
#include "support/core/runs.h"
#include "support/core/worlds.h"
#include "support/data.h"
#include "support/test_main.h"

#include <gridwright/debug/debugger.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/world/agents/level_inspection.h>

namespace doors_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

constexpr Rect everywhere{0, 0, maxMapSide, maxMapSide};

/// A wall with a door at 5,0, and a gap at its far end. Ada is at 0,0, and Bo at 10,0.
Scenario house(std::string script, Gate door = {}, bool opensDoors = false) {
    Scenario scenario = worldOf("...........\n.....#.....\n.....#.....\n.....#.....\n.....#.....\n...........",
                                "`types`: [{`name`: `u`, `speed`: 4}], `zones`: [{`name`: `way`, `at`: `5,0`}],"
                                "`agents`: [{`name`: `Ada`, `at`: `0,0`, `type`: `u`},"
                                "{`name`: `Bo`, `at`: `10,0`, `type`: `u`}]");
    scenario.schedule.scripts.push_back({{1}, "main", std::move(script)});
    door.id = {1};
    door.name = "front";
    door.door = true;
    door.zone = scenario.world.zones[0].id;
    scenario.world.gates.push_back(door);
    scenario.paths.profiles = {{.id = {1}, .name = "hands", .opensDoors = opensDoors}};
    scenario.world.types[0].profile = Id<Profile>{1};
    return scenario;
}

Scenario shootDoor() {
    return *readScenario(readBytes(sourcePath("tests/core/world/shoot-door.gridwright")));
}

/// The lowest row that Ada comes to, on her way to Bo's neighbour.
int lowestRowOnTheWay(const Scenario& scenario) {
    Simulation run(scenario);
    int lowest = 0;
    while (run.time() < 10 * oneSecond) {
        run.runTick();
        lowest = std::max(lowest, agentCalled(run, "Ada").cell.y);
    }
    return cellOf(run, "Ada") == "9,0" && loggedErrors(run).empty() ? lowest : -1;
}

QString changesIn(const Simulation& run) {
    QStringList changes;
    for (std::size_t i = 0; i < run.history().log.size(); ++i)
        if (const LogEntry& entry = run.history().log[i]; entry.kind == LogKind::World)
            changes << QString::fromStdString(entry.subject + " <- " + entry.text);
    return changes.join('|');
}

Simulation ranFor(const Scenario& scenario, double seconds) {
    Simulation run(scenario);
    runUntil(run, seconds);
    return run;
}

} // namespace

class DoorsTest : public QObject {
    Q_OBJECT

private slots:
    void aShutDoorStopsSightAndShots() {
        Scenario scenario = shootDoor();
        QCOMPARE(loggedLines(ranFor(scenario, 3)), "sees true|health 90");
        scenario.world.gates[0].door = true;
        QCOMPARE(loggedLines(ranFor(scenario, 3)), "sees false|health 100");
        scenario.schedule.scripts[0].source += "after(0.05, () => tell('door', 'open'));";
        const Simulation opened = ranFor(scenario, 3);
        QCOMPARE(loggedLines(opened), "sees true|health 90");
        QCOMPARE(changesIn(opened), "door 'd' opened <- chart 'door'");
    }

    void routesFollowTheDoor() {
        const std::string go = "actAs('Ada', () => moveTo(9, 0));";
        QCOMPARE(lowestRowOnTheWay(house(go)), 5);
        QCOMPARE(lowestRowOnTheWay(house(go, {.startsOpen = true})), 0);
        QCOMPARE(lowestRowOnTheWay(house(go + "after(0.3, () => shutDoor('front'))", {.startsOpen = true})), 5);
        const int turnedBack = lowestRowOnTheWay(house(go + "after(0.1, () => openDoor('front'))"));
        QVERIFY(turnedBack == 0 || turnedBack == 1);
    }

    void aProfileOpensWhatIsNotLocked() {
        const std::string go = "actAs('Ada', () => moveTo(9, 0));";
        QCOMPARE(lowestRowOnTheWay(house(go, {}, true)), 0);
        QCOMPARE(changesIn(ranFor(house(go, {}, true), 5)), "door 'front' opened <- Ada, on its way");
        QCOMPARE(changesIn(ranFor(house(go, {}, true), 0.5)), "");
        QCOMPARE(lowestRowOnTheWay(house(go, {.locked = true}, true)), 5);
        QCOMPARE(lowestRowOnTheWay(house(go + "after(0.3, () => lockDoor('front'))", {}, true)), 5);
        QCOMPARE(lowestRowOnTheWay(house("unlockDoor('front');" + go, {.locked = true}, true)), 0);
    }

    void scriptsOperateADoor() {
        const Simulation run = ranFor(house("actAs('Ada', () => { for (const act of [openDoor, unlockDoor, openDoor, "
                                            "shutDoor, openDoor, lockDoor])\n"
                                            "log(act('front'), doorState('front'), canSee('Bo')); })",
                                            {.locked = true}),
                                      0.1);
        QCOMPARE(loggedLines(run), "false locked false|true shut false|true open true|true shut false|true open true|"
                                   "true locked false");
        QVERIFY(changesIn(run).endsWith("door 'front' shut and locked <- Ada, in script 'main':2"));
        QVERIFY(storyOf(run, agentNamed(run, "Ada")).contains("door 'front' unlocked <- script 'main':2"));
        const std::vector<DoorView> doors = doorsIn(run, everywhere);
        QCOMPARE(doors.size(), 1U);
        QVERIFY(doors[0].status == DoorStatus::Locked);
        QVERIFY(doors[0].cells == std::vector{(Cell{5, 0})});
    }

    void aDoorWaitsForItsDoorwayToClear() {
        const Simulation run = ranFor(house("actAs('Ada', () => { moveTo(5, 0); arrival(); log(lockDoor('front'));"
                                            "wait(1); log(doorState('front'), position().x, canSee('Bo'));"
                                            "moveTo(7, 0); log(arrival(), doorState('front')); })",
                                            {.startsOpen = true}),
                                      5);
        QCOMPARE(loggedLines(run), "false|closing 5 true|true locked");
        QVERIFY(changesIn(run).endsWith("door 'front' shut <- its doorway cleared"));
    }

    void aCrowdInTheDoorwayCountsAgainstTheScript() {
        const auto callsAmong = [](int agents) {
            Scenario scenario = house("var calls = 0; after(0.1, () => { for (;; calls++) shutDoor('front'); });"
                                      "after(0.2, () => log(calls));",
                                      {.startsOpen = true});
            scenario.world.placements[0].area = {5, 0, 1, 1};
            scenario.world.placements[0].count = agents;
            return loggedLines(ranFor(scenario, 0.3)).section('|', -1).toInt();
        };
        const int amongMany = callsAmong(2000);
        QVERIFY(amongMany > 0);
        QCOMPARE_LT(5 * amongMany, callsAmong(1));
    }

    void aChangingGroundCountsByTheMapsSize() {
        const auto roundsOf = [](const std::string& code) {
            Scenario scenario = house("var n = 0; after(0.1, () => actAs('Ada', () => { for (;; n++) { " + code +
                                      " } })); after(0.2, () => log(n));");
            scenario.map.grid = Grid({1024, 1024});
            return loggedLines(ranFor(scenario, 0.3)).section('|', -1).toInt();
        };
        for (const char* code : {"setTerrain(3, 3, n % 2 ? 'wall' : 'floor'); reachable(1, 1)",
                                 "(n % 2 ? shutDoor : openDoor)('front'); pathTo(1, 1)"}) {
            const int onALargeMap = roundsOf(code);
            QVERIFY(onALargeMap > 0);
            QCOMPARE_LT(onALargeMap, 200);
        }
    }

    void aDoorIsNamedByItsZone() {
        Scenario scenario = house("log(openDoor(object('front')))");
        scenario.world.zones[0].name = "front";
        QCOMPARE(loggedLines(ranFor(scenario, 0.1)), "true");
    }

    void aZonesPlaceAvoidsPaintedWalls() {
        Scenario scenario = house("log(object('yard').x); setTerrain('yard', 'wall'); log(object('yard').x != 1);");
        scenario.world.zones.push_back({{2}, "yard", {0, 3, 3, 1}});
        QCOMPARE(loggedLines(ranFor(scenario, 0.1)), "1|true");
    }

    void mistakesAreNamed() {
        const auto errorOf = [](const Scenario& scenario) { return loggedErrors(ranFor(scenario, 0.1)).join('|'); };
        QVERIFY(errorOf(house("openDoor('back')")).contains("expected the name of a door"));
        QVERIFY(errorOf(house("setTerrain(1, 1, 'lava')")).contains("expected the name of a terrain"));
        QVERIFY(errorOf(house("setTerrain(11, 1, 'wall')")).contains("11,1 is off the map"));
        QVERIFY(errorOf(withScript("terrainAt(0, 0)")).contains("has a type of agent"));
        QVERIFY(errorOf(withScript("sound('bang')")).contains("only an agent"));
        Scenario charted = shootDoor();
        charted.world.gates[0].door = true;
        charted.schedule.scripts[0].source = "openDoor('d')";
        QVERIFY(errorOf(charted).contains("follows a chart"));
    }

    void aPaintedCellJoinsItsTerrainsDoor() {
        Scenario scenario = shootDoor();
        scenario.world.gates[0] = {.id = {1}, .name = "d", .terrain = 'D', .door = true};
        scenario.schedule.scripts[0].source = "setTerrain(3, 1, 'floor'); setTerrain(5, 1, 'door');"
                                              "actAs('a', () => { log(canSee(4, 1), canSee('b'));"
                                              "openDoor('d'); log(canSee('b')); })";
        const Simulation run = ranFor(scenario, 0.1);
        QCOMPARE(loggedLines(run), "true false|true");
        QVERIFY(doorsIn(run, everywhere).at(0).cells == std::vector{(Cell{5, 1})});
    }

    void routesGoRoundPaintedWalls() {
        QCOMPARE(lowestRowOnTheWay(house("actAs('Ada', () => moveTo(9, 0)); after(0.3, () => setTerrain(6, 0, 'wall'))",
                                         {.startsOpen = true})),
                 5);
    }

    void theRunsChangesSurviveEditsAndRewind() {
        Scenario scenario = house("after(0.5, () => { setTerrain(2, 3, 'mud'); openDoor('front'); });"
                                  "after(1.5, () => log(terrainAt(2, 3), terrainAt(3, 3), terrainAt(20, 3), "
                                  "doorState('front'))); actAs('Ada', () => moveTo(9, 0));");
        scenario.map.terrains = defaultTerrains();
        Timeline timeline(scenario);
        std::vector<std::uint64_t> hashes;
        for (int tick = 0; tick <= 120; ++tick) {
            if (tick == 60) {
                scenario.map.grid.set({3, 3}, waterTerrain);
                scenario.world.gates.insert(scenario.world.gates.begin(), {.id = {2}, .name = "other", .door = true});
                timeline.revise(scenario);
            }
            timeline.advance();
            hashes.push_back(timeline.current().hash());
        }
        QCOMPARE(loggedLines(timeline.current()), "mud water undefined open");
        for (const int tick : {20, 100, 33, 61, 120}) {
            timeline.seek(tick);
            QCOMPARE(timeline.current().hash(), hashes[tick]);
            QCOMPARE(mapOf(timeline.current())->grid.at({2, 3}), tick < 30 ? floorTerrain : mudTerrain);
            QCOMPARE(doorsIn(timeline.current(), everywhere).at(0).status == DoorStatus::Open, tick > 30);
        }
        scenario.world.gates[1].locked = true;
        std::erase_if(scenario.map.terrains, [](const Terrain& terrain) { return terrain.id == mudTerrain; });
        timeline.revise(scenario);
        timeline.advance();
        QCOMPARE(mapOf(timeline.current())->grid.at({2, 3}), floorTerrain);
        QVERIFY(doorsIn(timeline.current(), everywhere).at(0).status == DoorStatus::Locked);
    }

    void theFirstEndingStopsTheGame() {
        const Scenario scenario = house("actAs('Ada', () => wander()); every(0.4, () => log('beat'));\n"
                                        "after(0.5, () => { lose('Caught'); win(); log('last'); })");
        RunDebugger debugger(scenario);
        while (debugger.playTick(scenario.schedule.loop.step()))
            QVERIFY(debugger.timeline().current().tick() < 30);
        Timeline timeline(scenario);
        timeline.seek(30);
        const Point stopped = agentCalled(timeline.current(), "Ada").position;
        timeline.seek(200);
        const GameResult expected{false, "Caught", "script 'main':2", 30, oneSecond / 2};
        QVERIFY(timeline.current().result() == expected);
        QVERIFY(timeline.current().idle());
        QVERIFY(agentCalled(timeline.current(), "Ada").position == stopped);
        QCOMPARE(loggedLines(timeline.current()), "beat|last");
        QCOMPARE(changesIn(timeline.current()), "game lost: Caught <- script 'main':2");
        timeline.seek(29);
        QVERIFY(!timeline.current().result());
    }

    void scriptsMayDeclareTheNewNames() {
        const Simulation run = ranFor(withScript("function win() { log('mine'); } let lose = 1; var openDoor = 2;"
                                                 "const lastKnown = 3; win(); log(lose + openDoor + lastKnown);"),
                                      0.1);
        QCOMPARE(loggedLines(run), "mine|6");
        QVERIFY(!run.result());
    }
};

GRIDWRIGHT_TEST("doors_test", DoorsTest)

} // namespace doors_test

#include "doors_test.moc"
