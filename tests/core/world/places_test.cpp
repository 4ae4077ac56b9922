// Places that agents cannot use: what `check` says of them, and what a patrol does.
#include "support/core/charts.h"
#include "support/core/runs.h"
#include "support/core/worlds.h"
#include "support/test_main.h"

#include <gridwright/base/text.h>
#include <gridwright/verify/check.h>

namespace places_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// The cell 4,0 is free, but walled in.
Scenario yardWith(const std::string& members) {
    Scenario scenario = worldOf("...#.\n...##\n.....\n",
                                "`types`: [{`name`: `walker`, `speed`: 20}, {`name`: `bird`, `profile`: `fly`},"
                                "{`name`: `chick`, `parent`: `bird`}, {`name`: `cat`, `profile`: `swim`}]," +
                                    members);
    scenario.map.terrains = defaultTerrains();
    scenario.map.grid.set({2, 0}, waterTerrain);
    scenario.paths.profiles[0].costs[waterTerrain] = blockedCost;
    scenario.map.markers = Markers{{"home", {0, 2}}, {"Well", {1, 2}}};
    return scenario;
}

Scenario yardWithDoorAt(const char* cell) {
    return yardWith(concat("`zones`: [{`name`: `way`, `at`: `", cell,
                           "`}], `objects`: [{`name`: `key.red`, `at`: `0,0`}],"
                           "`gates`: [{`name`: `front`, `zone`: `way`, `door`: true}]"));
}

QString problemsOf(const Scenario& scenario) {
    QStringList lines;
    for (const Diagnostic& problem : checkScenario(scenario))
        lines << QString::fromStdString(concat(severityNames[static_cast<std::size_t>(problem.severity)], ' ',
                                               problem.where(), ": ", problem.message));
    return lines.join('|');
}

} // namespace

class PlacesTest : public QObject {
    Q_OBJECT

private slots:
    void theGroundIsChecked_data() {
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("problem");
        const auto row = [](const char* list, const char* item, const char* problem) {
            QTest::newRow(item) << QString("`%1`: [{`name`: `a`, %2}]").arg(list, item) << problem;
        };
        row("agents", "`type`: `walker`, `at`: `0,0`, `waypoints`: [`2,0`, `3,0`]",
            "warning agent 'a': its waypoint 2, at 3,0, is in a wall, so a patrol skips it");
        row("agents", "`type`: `walker`, `at`: `0,0`, `waypoints`: [`5,0`, `3,0`, `3,1`]",
            "warning agent 'a': its waypoint 1, at 5,0, is off the map, so a patrol skips it, and 2 more");
        row("agents", "`type`: `chick`, `at`: `3,0`, `waypoints`: [`3,1`]", "");
        row("agents", "`type`: `cat`, `at`: `0,0`, `waypoints`: [`2,0`]",
            "warning agent 'a': its waypoint 1, at 2,0, is on 'water', which the type 'cat' cannot enter, so a patrol "
            "skips it");
        row("agents", "`type`: `walker`, `at`: `3,0`",
            "warning agent 'a': its cell 3,0 is in a wall, so agents start on a free cell nearby, if there is one");
        row("agents", "`type`: `walker`, `at`: `3,0`, `to`: `4,1`, `count`: 2", "");
        row("agents", "`type`: `walker`, `at`: `9,9`", "error agent 'a': 9,9 is off the map");
        row("spawners", "`type`: `walker`, `at`: `9,8`", "warning spawner 'a': it is off the map");
        row("spawners",
            "`type`: `bird`, `at`: `3,0`, `to`: `3,1`, `variations`: [{}, {`type`: `walker`}, {`type`: `cat`}]",
            "warning spawner 'a': its whole area, from 3,0, is in a wall, so agents start on a free cell nearby, if "
            "there is one");
        row("spawners", "`type`: `walker`, `at`: `3,1`, `variations`: [{`type`: `bird`}]", "");
    }

    void theGroundIsChecked() {
        QFETCH(QString, members);
        QFETCH(QString, problem);
        QCOMPARE(problemsOf(yardWith(members.toStdString())), problem);
    }

    void aGateInAWallIsFound() {
        Scenario scenario = example("traffic");
        QCOMPARE(problemsOf(scenario), "");
        scenario.world.gates[0].terrain = std::ranges::find(scenario.map.terrains, true, &Terrain::blocked)->id;
        QVERIFY(problemsOf(scenario).contains("no agent can pass"));
    }

    void namesOfPlacesAreChecked_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("problem");
        const auto row = [](const char* source, const char* problem) { QTest::newRow(source) << source << problem; };
        row("moveTo('home'); queueMove('well'); distance('a')", "");
        row("\n  moveTo( /* back */ 'hme')",
            "2:22: there is no marker, agent or object named 'hme'; did you mean 'home'?");
        row("(distance => 0); distance(`castle`)", "1:27: there is no marker, agent or object named 'castle'");
        row("shoot('castle', {})", "1:7: there is no marker, agent or object named 'castle'");
        row("spawn(['walker', 'x'].at(0, 1), 'castle', 1)", "1:33: there is no marker, agent or object named 'castle'");
        row("spawn('walker', 1, 1); moveTo('ho' + 'me'); log('moveTo(x)') // moveTo('x')", "");
        row("const pen = {moveTo: log}; pen.moveTo('x')", "");
        row("function distance(word) {} distance('x')", "");
        row("[log].forEach(canSee => canSee('x'))", "");
    }

    void namesOfPlacesAreChecked() {
        QFETCH(QString, source);
        QFETCH(QString, problem);
        Scenario scenario = yardWith("`agents`: [{`name`: `a`, `type`: `walker`, `at`: `0,0`}]");
        scenario.world.scripts = {{{1}, "b", source.toStdString()}};
        QCOMPARE(problemsOf(scenario), problem.isEmpty() ? "" : "warning brain script 'b':" + problem);
    }

    void otherNamesAreChecked_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("problem");
        const auto row = [](const char* source, const char* problem) { QTest::newRow(source) << source << problem; };
        row("openDoor('front'); setTerrain('way', 'mud'); removeObject('key.red'); inZone('way', 'home')", "");
        row("lockDoor('frnt')", "1:10: there is no door named 'frnt'; did you mean 'front'?");
        row("setTerrain(1, 1, 'lava')", "1:18: there is no terrain named 'lava'");
        row("setTerrain('home', 'lava')", "1:20: there is no terrain named 'lava'");
        row("isRemoved('way')", "1:11: there is no object named 'way'");
        row("when('touched.hen', log)", "1:6: there is no event named 'touched.hen'");
        row("spawn('gaot', 1, 1)", "1:7: there is no type named 'gaot'");
        row("follow('Kmi')", "1:8: there is no agent named 'Kmi'");
        row("when('key.up', log)", "1:6: 'key.up' never comes, as the arrow keys steer the player");
        row("when('keyup.Space', log)", "1:6: 'keyup.Space' never comes, as the names of keys are in lower case");
        row("inZone('home')", "1:8: there is no zone named 'home'");
        row("patrol('round')", "1:8: there is no route named 'round'");
        row("when('touched.key', log); when('touched.bird', log); when('left.*', log); on('mine', log)", "");
        row("when('entered.wy', log)", "1:6: there is no event named 'entered.wy'; did you mean 'entered.way'?");
        row("on('touched.elephant', log)", "1:4: there is no event named 'touched.elephant'");
    }

    void otherNamesAreChecked() {
        QFETCH(QString, source);
        QFETCH(QString, problem);
        Scenario scenario = yardWithDoorAt("1,1");
        scenario.world.scripts = {{{1}, "b", source.toStdString()}};
        QCOMPARE(problemsOf(scenario), problem.isEmpty() ? "" : "warning brain script 'b':" + problem);
    }

    void aChartsTriggersAndADoorInAWallAreFound() {
        Scenario scenario = yardWithDoorAt("3,0");
        scenario.world.types.resize(1);
        scenario.charts = {chartOf("<state>\n<transition event='entered.way left.wa heard.x'/></state>")};
        scenario.charts[0].id = {1};
        scenario.charts[0].name = "c";
        QCOMPARE(problemsOf(scenario),
                 "warning gate 'front': its zone is in a wall, so no agent can pass even when it is open|"
                 "warning chart 'c':2: there is no event named 'left.wa'; did you mean 'left.way'?");
    }

    void aMarkerThatIsGoneIsFoundInAllCode() {
        Scenario scenario = yardWith("`programs`: [{`name`: `p`, `blocks`: [{`block`: `go-to`, `operands`: "
                                     "[{`block`: `text`, `text`: `home`}, {`block`: `number`}]}]}]");
        scenario.schedule.scripts = {{{1}, "s", "after(1, () => spawn('walker', 'home'))"}};
        scenario.schedule.tasks = {{{1}, "t", oneSecond, "spawn('walker', 'home')"}};
        scenario.world.abilities = {{{1}, "a", "", 0, "shoot('home')"}};
        scenario.charts = {chartOf("<datamodel><data id='d'/></datamodel><state>\n<transition event='e' "
                                   "cond='canSee(&quot;home&quot;)'>\n<assign location='d' "
                                   "expr='distance(&quot;home&quot;)'/></transition></state>")};
        scenario.charts[0].id = {1};
        scenario.charts[0].name = "c";
        QCOMPARE(problemsOf(scenario), "");
        scenario.map.markers = {};
        QCOMPARE(problemsOf(scenario).remove(": there is no marker, agent or object named 'home'").remove("warning "),
                 "script 's':1:32|task 't':1:17|ability 'a':1:7|block program 'p':1:27|chart 'c':2|chart 'c':3");
    }

    void aPatrolSkipsWhatItCannotReach_data() {
        QTest::addColumn<QString>("waypoints");
        QTest::addColumn<QString>("story");
        QTest::newRow("last in a wall") << "`2,2`, `3,0`"
                                        << "blocked|arrived|true 2";
        QTest::newRow("last walled in") << "`2,2`, `4,0`"
                                        << "blocked|arrived|true 2";
        QTest::newRow("first off the map") << "`9,9`, `1,2`"
                                           << "blocked|arrived|true 1";
        QTest::newRow("all") << "`3,0`, `9,9`"
                             << "blocked|blocked|false 0";
    }

    void aPatrolSkipsWhatItCannotReach() {
        QFETCH(QString, waypoints);
        QFETCH(QString, story);
        Scenario scenario = yardWith("`scripts`: [{`name`: `b`, `source`: ``}], `agents`: [{`name`: `a`, `type`: "
                                     "`walker`, `at`: `0,0`, `brain`: {`script`: `b`}, `waypoints`: [" +
                                     waypoints.toStdString() + "]}]");
        scenario.world.scripts[0].source = "when('*', (data, name) => log(name)); log(arrival(), position().x);"
                                           "patrol(); queueMove(3, 0); log(arrival())";
        Simulation run(scenario);
        runUntil(run, 3);
        QVERIFY2(loggedLines(run).startsWith(story), qPrintable(loggedLines(run)));
        QVERIFY(loggedLines(run).endsWith("blocked|false")); // An order after the round is no part of it.
    }

    void aGuardWithAWaypointInAWallPatrolsOn() {
        Scenario scenario = example("guards");
        scenario.world.placements[1].prototype.waypoints = {{16, 3}, {16, 11}, {8, 7}};
        QCOMPARE(problemsOf(scenario),
                 "warning agent 'north guard': its waypoint 3, at 8,7, is in a wall, so a patrol skips it");
        Simulation run(scenario);
        runUntil(run, 45);
        const QString before = cellOf(run, "north guard");
        runUntil(run, 46.5);
        QVERIFY(cellOf(run, "north guard") != before);
    }
};

GRIDWRIGHT_TEST("places_test", PlacesTest)

} // namespace places_test

#include "places_test.moc"
