// Solid agents never overlap, make way for each other, and end every order.
#include "support/core/runs.h"
#include "support/core/worlds.h"
#include "support/data.h"
#include "support/test_main.h"

#include <gridwright/base/random.h>
#include <gridwright/base/text.h>
#include <gridwright/grid/generators.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/scenario/world_builder.h>

#include <QRegularExpression>

namespace traffic_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

constexpr Rect wholeMap{-9, -9, maxMapSide, maxMapSide};

Scenario trafficCase(const QString& name) {
    return *readScenario(readBytes(sourcePath("tests/core/world/traffic/" + name + ".gridwright")));
}

/// Names two agents that are too close, if there are any. A wide one counts with the centre of each of its cells.
std::string overlapIn(const Simulation& run) {
    const Shape shape = mapOf(run)->shape;
    const Point across = shape.centreOf(shape.fromAxial({1, 0})) - shape.centreOf({});
    const Point down = shape.centreOf(shape.fromAxial({0, 1})) - shape.centreOf({});
    std::vector<std::pair<AgentId, Point>> points;
    for (const AgentDot& dot : agentDots(run, wholeMap)) {
        const int side = std::max(static_cast<int>(std::round(dot.size)), 1);
        const Point first = dot.position - (across + down) * (static_cast<float>(side - 1) / 2);
        for (int y = 0; y < side; ++y)
            for (int x = 0; x < side; ++x)
                points.emplace_back(dot.id, first + across * static_cast<float>(x) + down * static_cast<float>(y));
    }
    for (std::size_t i = 0; i < points.size(); ++i)
        for (std::size_t j = 0; j < i; ++j)
            if ((points[i].second - points[j].second).squaredLength() < 0.7F * 0.7F)
                return concat(points[i].first.value, " and ", points[j].first.value, " overlap in tick ", run.tick());
    return {};
}

/// The log, and then any errors and the first overlap.
QString trafficLog(Simulation& run, double seconds) {
    std::string overlap;
    while (overlap.empty() && toSeconds(run.time()) < seconds) {
        run.runTick();
        overlap = overlapIn(run);
    }
    return loggedLines(run) + loggedErrors(run).join('|') + QString::fromStdString(overlap);
}

QString trafficLog(const Scenario& scenario, double seconds) {
    Simulation run(scenario);
    return trafficLog(run, seconds);
}

/// A solid agent stands on each letter, which is its name. Each has a type of its own, in the order of the letters.
/// `go(name, x, y)` logs how the move ends.
Scenario lettersOn(std::string rows, const std::string& script) {
    const int width = static_cast<int>(rows.find('\n')) + 1;
    WorldBuilder builder;
    for (char letter = 'a'; letter <= 'z'; ++letter) {
        const auto index = static_cast<int>(rows.find(letter));
        if (index < 0) continue;
        rows[index] = '.';
        builder.type(concat("type ", letter)).speed(4).place({letter}, {index % width, index / width});
    }
    Scenario scenario = worldOf(rows, "");
    scenario.world = *builder.build();
    for (AgentType& type : scenario.world.types)
        type.solid = true;
    scenario.schedule.scripts.push_back(
        {{1},
         "main",
         "const go = (name, x, y) => actAs(name, () => { moveTo(x, y); log(name, arrival()); });" + script});
    return scenario;
}

/// Patrollers between the two rooms of the case of the gridlock. Each counts its trips and its failures.
Scenario patrollersAtADoor(int count, std::uint64_t seed) {
    Scenario scenario = trafficCase("solid-door-gridlock");
    scenario.world.scripts[0].source = "when('blocked', () => changeStat('failures', 1));"
                                       "for (;;) { patrol(); if (arrival()) changeStat('trips', 1); wait(0); }";
    scenario.world.types[0].stats = {{"trips", 0}, {"failures", 0}};
    Placement model = scenario.world.placements[0];
    scenario.world.placements.clear();
    Random random(seed);
    for (std::uint32_t id = 1; std::cmp_less_equal(id, count); ++id) {
        std::array ends{Cell{random.below(6), random.below(9)}, Cell{9 + random.below(6), random.below(9)}};
        if (id % 2 == 0) std::swap(ends[0], ends[1]);
        model.id = {id};
        model.name = concat('a', id);
        model.area = Rect::at(ends[1], {1, 1});
        model.prototype.waypoints = {ends[0], ends[1]};
        scenario.world.placements.push_back(model);
    }
    return scenario;
}

/// Agents of several sizes, speeds and gaits on a random map with doors. Each makes three moves, and logs its end.
Scenario randomTraffic(std::uint64_t seed) {
    Random random(seed);
    const Size size{9 + random.below(12), 7 + random.below(10)};
    const auto anyCell = [&] { return Cell{random.below(size.width), random.below(size.height)}; };
    const auto generator = static_cast<Generator>(random.below(5));
    Scenario scenario;
    Map& map = scenario.map =
        generateMap({.generator = generator,
                     .size = size,
                     .seed = seed,
                     .density = 0.2,
                     .scale = generator == Generator::Rooms ? 5 : 1 + random.below(2),
                     .shape = {static_cast<Shape::Kind>(random.chance(0.7) ? 0 : 1 + random.below(2))}});
    map.rules.diagonal = static_cast<Diagonal>(random.below(4));
    for (int patches = random.below(3); patches > 0; --patches)
        map.grid.fill(Rect::at(anyCell(), {5, 4}), random.chance(0.7) ? floorTerrain : roadTerrain);
    if (const Link link{anyCell(), anyCell(), 1.0 * random.below(3)}; link.from != link.to && random.chance(0.3))
        map.links = Links{link};
    scenario.paths.profiles = defaultProfiles();
    scenario.paths.profiles[0] = {.id = {1}, .name = "hands", .opensDoors = true};

    WorldBuilder builder;
    const std::string brain =
        concat("for (let i = 0; i < 3; i++) { const kind = random();"
               "const place = {x: random() * ",
               size.width - 1, ", y: random() * ", size.height - 1,
               "};"
               "if (kind < 0.05) { try { teleport(place); } catch (full) {} } else if (kind < 0.1) step(3);"
               "else if (kind < 0.15) flee(place);"
               "else if (kind < 0.2) { follow(agents()[0]); wait(2); wander(); wait(1); halt(); }"
               "else if (kind < 0.4) moveTo(4, 4, {nearest: true}); else moveTo(place); arrival(); }"
               "log('done')");
    constexpr std::array speeds{1.0, 2.5, 4.0, 4.0, 9.0, 150.0};
    for (int type = 0; type < 4; ++type)
        builder.type(concat('t', type))
            .speed(speeds[random.below(6)])
            .script(brain)
            .place(concat('p', type), map.grid.bounds(), type == 0 ? 2 : 1 + random.below(8));
    World& world = scenario.world = *builder.build();
    for (AgentType& type : world.types) {
        type.solid = true;
        type.standsFirm = random.chance(0.15);
        type.patience = 2 * oneSecond;
        type.turnRate = 360 * random.below(2);
        type.profile = {{random.chance(0.6) ? 0U : 1U + random.below(4)}};
    }
    world.types[0].size = 1 + random.below(3);
    for (std::uint32_t id = 1; id <= 3; ++id) {
        world.zones.push_back({{id}, concat("zone ", id), Rect::at(anyCell(), {1, 1})});
        world.gates.push_back(
            {.id = {id}, .name = concat("door ", id), .zone = {id}, .door = id < 3, .startsOpen = id == 1});
    }
    scenario.schedule.scripts.push_back(
        {{1},
         "doors",
         "every(1.3, () => (random() < 0.5 ? openDoor : shutDoor)(random() < 0.5 ? 'door 1' : 'door 2'))"});
    return scenario;
}

int seedsToTry(int usual) {
    return usual * std::max(qEnvironmentVariableIntValue("GRIDWRIGHT_THOROUGH"), 1);
}

} // namespace

class TrafficTest : public QObject {
    Q_OBJECT

private slots:
    void theCasesEndRightly_data() {
        QTest::addColumn<QString>("pattern");
        const auto row = [](const char* name, const char* pattern) { QTest::newRow(name) << pattern; };
        row("solid-ring-of-three", "(arrived true [0-9.]+;?){3}");
        row("same-goal", "([12]\\.\\d+ arrived [abc]@(7.0,[123]|6.0,2).0;){3}end .*7.0,2.0.*");
        row("patrol-stuck", "([0-9.]+ true;){15,}.*");
        row("idle-in-door", "[12]\\.\\d+ arrived a@6.0,1.0;end .*");
        row("slow-ahead", "3\\.\\d+ arrived a@28.0,2.0;5\\d\\.\\d+ arrived n@29.0,2.0;end .*");
        row("diag-cross", ".*;end a@1.0,1.0 b@0.0,1.0");
        row("solid-crowd-stacked", "50 solid agents on 50 cells");
        row("wide-gap", "0\\.\\d+ failed ogre@1.0,2.0;end ogre@1.0,2.0");
        row("shut-door", "1\\d\\.\\d+ arrived a@6.0,1.0;end .*");
        row("gate-straight-profile", "arrived false ..x.:2,.y.:1. gate open: false");
        row("gate-diagonal", "blocked");
        row("follow-through-wall", "end a@2.0,2.0 p@0.0,2.0");
        row("follow-unreachable", "0 false a@0.0,1.0;end a@0.0,1.0");
    }

    void theCasesEndRightly() {
        QFETCH(QString, pattern);
        const QString log = trafficLog(trafficCase(QTest::currentDataTag()), 60).replace('|', ';');
        QVERIFY2(QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(log).hasMatch() &&
                     !log.contains("overlap"),
                 qPrintable(log));
    }

    void aShutDoorIsAvoidedAtOnce() {
        Scenario scenario = trafficCase("shut-door");
        scenario.world.gates[0].door = true;
        QVERIFY(trafficLog(scenario, 3).endsWith(" arrived a@6.0,1.0"));
    }

    void aFollowerGetsAsNearAsItCan() {
        Scenario scenario = trafficCase("follow-unreachable");
        std::string& source = scenario.schedule.scripts[0].source;
        source.insert(source.find("),1)") + 3, ", {nearest: true}");
        QCOMPARE(trafficLog(scenario, 10), "end a@5.0,1.0");
    }

    void aGateStopsEveryGaitUntilItOpens() {
        for (const std::uint32_t profile : {0, 2, 3, 4}) {
            Scenario scenario = trafficCase("gate-straight-profile");
            scenario.map.grid.fill({3, 0, 1, 3}, 'g');
            scenario.world.types[0].profile = {{profile}};
            scenario.schedule.scripts.push_back({{1}, "main", "after(5, () => tell('lights', 'open'))"});
            Simulation run(scenario);
            runUntil(run, 4.9);
            QCOMPARE(cellOf(run, "a0"), "2,1");
            QVERIFY(trafficLog(run, 7).startsWith("arrived true"));
        }
    }

    void aDiagonalStepGoesRoundAGatesCorner() {
        Scenario scenario = trafficCase("gate-diagonal");
        scenario.map.grid = Grid({6, 6});
        scenario.map.grid.set({3, 2}, 'g');
        Simulation run(scenario);
        bool passedBeside = false;
        while (run.tick() < 130) {
            run.runTick();
            passedBeside |= cellOf(run, "a0") == "2,3";
        }
        QVERIFY(passedBeside && loggedLines(run).startsWith("arrived"));
    }

    void theyMakeWay_data() {
        QTest::addColumn<QString>("rows");
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("cells");
        const auto row = [](const char* name, const char* rows, const char* script, const char* cells) {
            QTest::newRow(name) << rows << script << cells;
        };
        row("head on", ".......\na.....b\n.......\n", "go('a', 6, 1); go('b', 0, 1)", "6,1 0,1");
        row("a door", "...#...\na.....b\n...#...\n", "go('a', 6, 1); go('b', 0, 1)", "6,1 0,1");
        row("a pocket ahead", "######.##\na.......b\n", "go('a', 8, 1); go('b', 0, 1)", "8,1 0,1");
        row("a pocket behind", "#.#######\n..a.....b\n", "go('a', 8, 1); go('b', 0, 1)", "8,1 0,1");
        row("a goal in a dead end", "..#######\n.a....b..\n", "go('a', 6, 1); go('b', 0, 0)", "6,1 0,0");
        row("a file", "...#####...\n.ca.....bd.\n...#####...\n",
            "go('a', 10, 0); go('b', 0, 0); go('c', 10, 2); go('d', 0, 2)", "10,0 0,0");
        row("idlers in a corridor", "#####...\na.bcd...\n#####...\n", "go('a', 7, 1); go('b', 2, 1)", "7,1 ");
    }

    void theyMakeWay() {
        QFETCH(QString, rows);
        QFETCH(QString, script);
        QFETCH(QString, cells);
        for (const Diagonal rule : {Diagonal::Never, Diagonal::NoCornerCutting, Diagonal::Always})
            for (const double speed : {1.5, 4.0, 90.0}) {
                Scenario scenario = lettersOn(rows.toStdString(), script.toStdString());
                scenario.map.rules.diagonal = rule;
                scenario.world.types[1].speed = speed;
                Simulation run(scenario);
                const QString log = trafficLog(run, 25);
                const QString ends = cellOf(run, "a") + ' ' + cellOf(run, "b");
                QVERIFY2(
                    log.count("true") == script.count("go(") && !log.contains("overlap") && ends.startsWith(cells),
                    qPrintable(log + ends + QString::fromStdString(concat(" rule ", int(rule), " speed ", speed))));
            }
    }

    void oneThatStandsFirmIsNotNudged() {
        Scenario scenario = lettersOn("...#...\na..b...\n...#...\n", "go('a', 6, 1)");
        Simulation nudging(scenario);
        QCOMPARE(trafficLog(nudging, 3), "a true");
        QVERIFY(storyOf(nudging, agentNamed(nudging, "b")).contains("<- a has the right of way"));
        scenario.world.types[1].standsFirm = true;
        scenario.world.types[0].patience = 4 * oneSecond;
        Simulation run(scenario);
        QCOMPARE(trafficLog(run, 4.4), "");
        QCOMPARE(trafficLog(run, 4.7), "a false");
        QCOMPARE(cellOf(run, "b"), "3,1");
        QVERIFY(storyOf(run, agentNamed(run, "a")).contains("blocked <- b stands in its way"));
    }

    void aPatrolSkipsWhatItCannotReach() {
        Scenario scenario =
            lettersOn("...#...\na..b...\n...#...\n",
                      "actAs('a', () => { when('blocked', () => log('skip')); log(arrival(), position().y) })");
        scenario.world.types[1].standsFirm = true;
        scenario.world.placements[0].prototype.waypoints = {{6, 1}, {3, 0}, {0, 2}};
        QCOMPARE(trafficLog(scenario, 12), "skip|skip|true 2");
    }

    void aWideAgentNudgesAndIsNudged() {
        Scenario scenario = lettersOn("....##......\na...b.......\n....c.......\n....##......\n", "go('a', 9, 1)");
        scenario.world.types[0].size = 2;
        QCOMPARE(trafficLog(scenario, 8), "a true");
        scenario = lettersOn("....##......\na...b.......\n............\n....##......\n", "go('a', 11, 1)");
        scenario.world.types[1].size = 2;
        QCOMPARE(trafficLog(scenario, 8), "a true");
    }

    void aWideAgentReachesWhatItCanCover() {
        Scenario scenario = lettersOn(
            "a....\n.....\n.....\n.....\n",
            "actAs('a', () => { for (let i = 0; i < 20; i++) { const x = i * 7 % 5, y = i * 3 % 4;"
            "const steps = reachable(x, y) && pathTo(x, y).length; moveTo(x, y); const ok = arrival(), p = position();"
            "moveTo(p); log(ok && steps !== false && arrival() && distance(p) == 0 && pathTo(x, y).length == 0 &&"
            "Math.max(Math.abs(p.x - x), Math.abs(p.y - y)) <= 1); } })");
        for (const double size : {2, 3}) {
            scenario.world.types[0].size = size;
            const QString log = trafficLog(scenario, 30);
            QVERIFY2(log.count("true") == 20, qPrintable(log));
        }
        // Of the two placings over 2,2, only one is on its side of the neck.
        scenario = lettersOn("a..##\n...##\n.....\n##...\n##...\n", "go('a', 2, 2)");
        scenario.world.types[0].size = 2;
        QCOMPARE(trafficLog(scenario, 3), "a true");
    }

    void aWideAgentFleesByOneCell() {
        Scenario scenario = lettersOn("a..\n...\n", "actAs('a', () => log(flee(0, 0), arrival(), position().x))");
        scenario.world.types[0].size = 2;
        QCOMPARE(trafficLog(scenario, 2), "true true 1.5");
    }

    void anEmptyPatrolFailsWithoutSpinning() {
        QCOMPARE(trafficLog(lettersOn("a.\n", "actAs('a', () => { when('blocked', () => { log('blocked'); patrol(); });"
                                              "when('arrived', patrol); patrol(); log(arrival()); })"),
                            3.5)
                     .remove("false|")
                     .remove("|false"),
                 "blocked|blocked|blocked");
    }

    void ordersBehindAFirmAgentEndAsDescribed_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("log");
        const auto row = [](const char* name, const char* script, const char* log) {
            QTest::newRow(name) << script << log;
        };
        row("a repeated move", "every(1, () => moveTo(6, 1))", "blocked 2");
        row("a repeated follow", "every(1, () => follow('c'))", "blocked 2");
        row("a follower", "follow('c'); wait(12); teleport(0, 0, 'b'); wait(2); log(position().x)", "blocked 2|2");
        row("a near move", "moveTo(6, 1, {nearest: true})", "arrived 2");
        row("a near follower",
            "follow('c', {nearest: true}); wait(12); teleport(0, 0, 'b'); wait(2); log(position().x)", "5");
    }

    void ordersBehindAFirmAgentEndAsDescribed() {
        QFETCH(QString, script);
        QFETCH(QString, log);
        Scenario scenario =
            lettersOn("...#...\na..b..c\n...#...\n", "actAs('a', () => { for (const e of ['arrived', 'blocked'])"
                                                     "when(e, () => log(e, position().x));" +
                                                         script.toStdString() + "})");
        scenario.world.types[1].standsFirm = true;
        QCOMPARE(trafficLog(scenario, 15), log);
    }

    void onlyANearFollowerWaitsForADoor() {
        const auto logWith = [](const std::string& options) {
            Scenario scenario = lettersOn("...#...\na.....b\n...#...\n",
                                          "actAs('a', () => { when('blocked', () => log('blocked')); follow('b', " +
                                              options + "); wait(12); openDoor('d'); wait(2); log(position().x); })");
            scenario.world.zones.push_back({{1}, "z", {3, 1, 1, 1}});
            scenario.world.gates.push_back({.id = {1}, .name = "d", .zone = {1}, .door = true});
            return trafficLog(scenario, 15);
        };
        QCOMPARE(logWith("{}"), "blocked|0");
        QCOMPARE(logWith("{nearest: true}"), "5");
    }

    void lateArrivalsDoNotCircleTheGroup() {
        for (std::uint64_t seed = 0; seed < 4; ++seed) {
            WorldBuilder builder;
            builder.type("u").speed(3).script("moveTo(11, 3); log(arrival())").place("all", {0, 0, 4, 7}, 25);
            Scenario scenario{.map = {Grid({14, 7})}, .world = *builder.build()};
            scenario.world.types[0].solid = true;
            scenario.schedule.seed = seed;
            QCOMPARE(trafficLog(scenario, 11).count("true"), 25);
        }
    }

    void agentsDoNotBounceBesideWideOnes() {
        const std::string brain =
            "actAs(self(), () => { for (;;) for (const x of [25, 3]) { moveTo(x, 2); arrival(); } }); "
            "let cells = [], since = 0;"
            "every(0.05, () => { const cell = Math.round(position().x) + 100 * Math.round(position().y);"
            "if (cell == cells[0]) return; if (now() - since > 0.4) cells = [];"
            "since = now(); cells = [cell, ...cells.slice(0, 5)];"
            "if (cells.length == 6 && cells.every((c, i) => c == cells[i % 2])) log('bounces'); })";
        WorldBuilder builder;
        builder.type("ox").speed(1.2).script(brain).place("oxen", {21, 0, 6, 5}, 2);
        builder.type("hen").speed(5).script(brain).place("hens", {0, 0, 9, 6}, 16);
        Scenario scenario{.map = {Grid({28, 6})}, .world = *builder.build()};
        scenario.world.types[0].size = 2;
        for (AgentType& type : scenario.world.types)
            type.solid = true;
        for (const Cell wall : {Cell{9, 0}, Cell{9, 4}, Cell{19, 0}, Cell{19, 4}})
            scenario.map.grid.fill(Rect::at(wall, {1, 2}), wallTerrain);
        for (scenario.schedule.seed = 0; scenario.schedule.seed < 4; ++scenario.schedule.seed)
            QCOMPARE(trafficLog(scenario, 120), "");
    }

    void aGroupGathersRoundItsGoal() {
        Scenario scenario{.map = {Grid({60, 31})},
                          .world = *WorldBuilder()
                                        .type("u")
                                        .speed(6)
                                        .script("moveTo(45, 15); log(arrival())")
                                        .place("all", {0, 10, 10, 10}, 50)
                                        .build()};
        scenario.world.types[0].solid = true;
        Simulation run(scenario);
        QCOMPARE(trafficLog(run, 25).count("true"), 50);
        for (const AgentDot& dot : agentDots(run, wholeMap)) // A full disc of 50 cells has a radius of 4.
            QVERIFY2((dot.position - Point{45, 15}).squaredLength() <= 6 * 6, toString(cellAt(dot.position)).c_str());
    }

    void aWiderGapLetsMoreThrough() {
        const auto secondsThrough = [](int width) {
            Scenario scenario{.map = {Grid({40, 21})},
                              .world = *WorldBuilder()
                                            .type("u")
                                            .speed(4)
                                            .script("moveTo(39, 10); when('arrived', () => remove());")
                                            .place("all", {0, 0, 12, 21}, 100)
                                            .build()};
            scenario.world.scripts[0].source += "every(0.1, () => position().x > 24 && remove())";
            scenario.world.types[0].solid = true;
            scenario.map.grid.fill({18, 0, 3, 21}, wallTerrain);
            scenario.map.grid.fill({18, 10 - width / 2, 3, width}, floorTerrain);
            Simulation run(scenario);
            do
                run.runTick();
            while (run.agentCount() > 0 && run.tick() < 6000);
            return toSeconds(run.time());
        };
        const double narrow = secondsThrough(1);
        const double wide = secondsThrough(5);
        // The queue at the narrow gap lasts many times their patience, and none of them gives up.
        QVERIFY2(narrow > 30 && narrow < 90 && wide < narrow / 2, concat(narrow, " and ", wide).c_str());
    }

    void solidsAreNeverPutOnEachOther() {
        QCOMPARE(
            trafficLog(lettersOn("a.b\n...\n", "go('a', 1, 1); wait(0.1); teleport(1, 1, 'b'); spawn('type a', 1, 1);"
                                               "spawn('type a', 0, 0); log(agents().length)"),
                       1),
            "4|a true");
        QVERIFY(trafficLog(lettersOn("ab\n", "spawn('type a', 0, 0)"), 1).contains("solid agents fill every cell"));
    }

    void aWallPushesOneOutOfAFullRoom() {
        QCOMPARE(
            trafficLog(lettersOn("ab#..\n", "wait(0.1); setTerrain(0, 0, 'wall'); wait(0.1); log(position('a').x)"), 1),
            "3");
    }

    void aCrowdFillsEachRoomOfItsArea() {
        Scenario scenario = lettersOn("a#" + std::string(30, '#') + ".#.#.#.#.#.#.#.\n", "log(agents().length)");
        scenario.world.placements[0].area = scenario.map.grid.bounds();
        scenario.world.placements[0].count = 9;
        QCOMPARE(trafficLog(scenario, 0.1), "9");
    }

    void aTapTowardsAClosedGateDoesNotHoldUpTheNext() {
        Scenario scenario = trafficCase("shut-door");
        scenario.schedule.scripts.clear();
        scenario.world.placements[0].area = {2, 1, 1, 1};
        scenario.world.placements[0].player = true;
        Timeline timeline(scenario);
        for (const char* key : {"right", "left"}) {
            QVERIFY(timeline.act(PlayerKey{key}) && timeline.act(PlayerKey{key, false}));
            timeline.seek(timeline.current().tick() + 30);
        }
        QCOMPARE(cellOf(timeline.current(), "a"), "1,1");
    }

    void editsKeepSolidsApart() {
        for (int seed = 0; seed < seedsToTry(6); ++seed) {
            Random random(seed);
            WorldBuilder builder;
            builder.type("u").speed(6).script("for (;;) { moveTo(random() * 29, random() * 29); arrival(); }");
            Scenario scenario{.map = {Grid({30, 30})}, .world = *builder.place("all", {10, 10, 4, 4}, 25).build()};
            Timeline timeline(scenario);
            timeline.seek(5);
            AgentType& type = scenario.world.types[0];
            type.solid = true;
            for (int edit = 0; edit < 12; ++edit) {
                if (edit % 3 == 1) type.size = 1 + random.below(2);
                if (edit == 8) scenario.map.shape = {Shape::Kind::HexRows};
                scenario.map.grid.fill({random.below(30), random.below(30), 3, 2}, wallTerrain);
                timeline.revise(scenario);
                for (int tick = 0; tick < 23; ++tick) {
                    timeline.advance();
                    QCOMPARE(overlapIn(timeline.current()), "");
                }
            }
        }
    }

    void twelvePatrollersKeepUsingTheDoor() {
        Simulation run(trafficCase("solid-door-gridlock"));
        runUntil(run, 600);
        QCOMPARE(loggedLines(run), "");
    }

    void thirtyTwoShareADoorForAnHour() {
        for (int seed = 0; seed < seedsToTry(1); ++seed) {
            Simulation run(patrollersAtADoor(32, seed));
            std::map<AgentId, double> trips;
            QCOMPARE(trafficLog(run, 30), "");
            for (int minute = 5; minute <= 60; minute += 5) {
                runUntil(run, minute * 60);
                for (const AgentId id : livingAgents(run)) {
                    Stats stats = viewAgent(run, id)->stats;
                    QVERIFY2(std::exchange(trips[id], stats["trips"]) < stats["trips"] && stats["failures"] == 0,
                             concat("seed ", seed, ", agent ", id.value, " in minute ", minute, ": ", stats["trips"],
                                    " trips, ", stats["failures"], " failures")
                                 .c_str());
                }
            }
            QCOMPARE(trips.size(), 32U);
        }
    }

    void noneOverlapAndEveryOrderEnds() {
        qsizetype agents = 0;
        for (int seed = 0; seed < seedsToTry(40); ++seed) {
            Simulation run(randomTraffic(seed));
            run.runTick();
            while (std::cmp_less(loggedLines(run).count("done"), run.agentCount())) {
                QVERIFY2(run.time() < 600 * oneSecond, concat("an order does not end with seed ", seed).c_str());
                Simulation cold = run;
                for (int tick = 0; tick < 60; ++tick) {
                    run.runTick();
                    QVERIFY2(overlapIn(run).empty(), concat("seed ", seed, ": ", overlapIn(run)).c_str());
                    if (tick > 0) continue;
                    cold.runTick();
                    QCOMPARE(cold.hash(), run.hash());
                }
            }
            agents += loggedLines(run).count("done");
        }
        QVERIFY(agents > 400);
    }
};

GRIDWRIGHT_TEST("traffic_test", TrafficTest)

} // namespace traffic_test

#include "traffic_test.moc"
