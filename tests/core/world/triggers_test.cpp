// Zones, objects and touches, against what polling would find.
#include "support/core/charts.h"
#include "support/core/runs.h"
#include "support/core/search_oracle.h"
#include "support/core/worlds.h"
#include "support/test_main.h"

#include <gridwright/base/text.h>
#include <gridwright/io/scxml.h>
#include <gridwright/scenario/world_builder.h>
#include <gridwright/scenario/zones.h>
#include <gridwright/world/agents/level_inspection.h>

namespace triggers_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

Scenario wanderersOn(Map map, int count, const std::string& brain, std::string script = {}) {
    const Rect area = map.grid.bounds();
    Scenario scenario = withScript(std::move(script));
    scenario.map = std::move(map);
    scenario.world = *WorldBuilder().type("w").speed(8).script(brain + "; wander();").place("all", area, count).build();
    return scenario;
}

void scatterTriggers(Scenario& scenario, Random& random, std::uint32_t count) {
    for (std::uint32_t i = 1; i <= count; ++i) {
        const Rect area = Rect::at(randomCell(random, scenario.map), {1 + random.below(6), 1 + random.below(6)});
        scenario.world.zones.push_back({{i}, concat("z", i), area, i % 2 == 0 ? Outline::Rectangle : Outline::Ellipse});
        scenario.world.objects.push_back(
            {{i}, concat("o", i), Rect::at(randomCell(random, scenario.map), {1 + random.below(2), 1})});
    }
}

/// Ada is at 0,0 of a corridor, the zone `vault` on 3,0 and 4,0, and the object `key` on 6,0.
Scenario corridor(std::string script) {
    Scenario scenario = worldOf(
        "..........", "`types`: [{`name`: `u`, `speed`: 10}], `agents`: [{`name`: `Ada`, `at`: `0,0`, `type`: `u`}],"
                      "`zones`: [{`name`: `vault`, `at`: `3,0`, `to`: `4,0`, `class`: `alarm`}],"
                      "`objects`: [{`name`: `key`, `at`: `6,0`}]");
    scenario.schedule.scripts.push_back({{1}, "main", std::move(script)});
    return scenario;
}

const std::string logZones = "for (const e of ['entered', 'left']) on(e, t => log(e, t.zone, t.type));";

QString logOf(const Scenario& scenario, double seconds) {
    Simulation run(scenario);
    runUntil(run, seconds);
    return loggedLines(run) + loggedErrors(run).join('|');
}

/// Finds events by asking of every agent in every tick.
class Poller {
public:
    explicit Poller(const Scenario& scenario) : scenario_(scenario), oracle_(scenario.map) {}

    std::multiset<std::string> poll(const Simulation& run) {
        std::set<std::string> now;
        const Shape shape = scenario_.map.shape;
        std::vector<AgentView> agents;
        for (const AgentId id : livingAgents(run))
            agents.push_back(*viewAgent(run, id));
        for (const AgentView& agent : agents) {
            for (const Zone& zone : scenario_.world.zones)
                if (ZoneCells(zone, shape).contains(agent.cell))
                    now.insert(concat("entered ", agent.id.value, ' ', zone.name));
            for (const LevelObject& object : scenario_.world.objects)
                if (object.area.contains(agent.cell)) now.insert(concat("touched ", agent.id.value, ' ', object.name));
            for (const AgentView& other : agents)
                if (other.id != agent.id && (other.position - agent.position).squaredLength() <= 0.81F * 0.81F &&
                    oracle_.isInSight(agent.cell, other.cell))
                    now.insert(concat("touched ", agent.id.value, ' ', other.id.value));
        }
        std::multiset<std::string> events;
        std::ranges::set_difference(now, held_, std::inserter(events, events.end()));
        for (const std::string& fact : std::exchange(held_, now))
            if (!now.contains(fact) && fact.starts_with("entered")) events.insert("left" + fact.substr(7));
        return events;
    }

private:
    const Scenario& scenario_;
    SearchOracle oracle_;
    std::set<std::string> held_;
};

std::uint64_t examinedBy(const Scenario& scenario) {
    Simulation run(scenario);
    runUntil(run, 0.5);
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < run.history().times.size(); ++i)
        sum += run.history().times[i].examined;
    return sum;
}

} // namespace

class TriggersTest : public QObject {
    Q_OBJECT

private slots:
    void eventsAreThoseThatPollingFinds() {
        std::size_t total = 0;
        for (int seed = 1; seed <= 16; ++seed) {
            Random random(seed);
            Map map = withFeatures(random, randomMap(random, 14, false));
            map.links = {}; // A link that takes no time leads over cells within a tick, where no poll looks.
            // Zones are reported through the bus for odd seeds, and through the brain for even ones.
            const std::string report = "(t, name) => log(name.split('.')[0], t.agent, t.zone ?? t.object ?? t.other)";
            const std::string zones =
                concat("for (const e of ['entered', 'left']) ", seed % 2 == 0 ? "when" : "on", "(e, ", report, ");");
            Scenario scenario =
                wanderersOn(map, 8, concat("when('touched', ", report, ");", seed % 2 == 0 ? zones : ""),
                            seed % 2 == 0 ? "" : zones);
            scatterTriggers(scenario, random, 6);
            Simulation run(scenario);
            run.runTick();
            Poller poller(scenario);
            for (int tick = 1; tick <= 90; ++tick) {
                std::multiset<std::string> events;
                run.runTick({.onLog = [&](const LogEntry& entry) { events.insert(entry.text); }});
                QVERIFY2(events == poller.poll(run), qPrintable(QString("seed %1, tick %2").arg(seed).arg(tick)));
                total += events.size();
            }
        }
        QVERIFY(total > 1000);
    }

    void birthAndDeathCount() {
        QCOMPARE(logOf(corridor(logZones +
                                "const id = spawn('u', 3, 0); wait(0.1); remove(id); wait(0.1); spawn('u', 4, 0);"),
                       1),
                 "entered vault u|left vault u|entered vault u");
    }

    void aFastAgentSkipsNothing() {
        Scenario scenario =
            corridor(logZones + "on('touched.key', () => log('key')); actAs('Ada', () => moveTo(9, 0));");
        scenario.world.types[0].speed = maxSpeed;
        QCOMPARE(logOf(scenario, 1), "entered vault u|left vault u|key");
    }

    void anObjectStandsForItsName() {
        QCOMPARE(logOf(corridor("const key = object('key'); log(removeObject(key), isRemoved(key));"), 0.1),
                 "true true");
    }

    void anItemIsPickedUpOnce() {
        Timeline timeline(
            corridor("actAs('Ada', () => { when('touched.key', t => log(removeObject(t.object), removeObject('key')));"
                     "moveTo(9, 0); arrival(); moveTo(0, 0); arrival(); log(isRemoved('key')); })"));
        timeline.seek(180);
        const Simulation& run = timeline.current();
        QCOMPARE(loggedLines(run), "true false|true");
        QCOMPARE(removedObjects(run).size(), 1U);
        const QString story = storyOf(run, agentNamed(run, "Ada"));
        QVERIFY2(story.contains("touched.key <- it came to 6,0\nobject 'key' removed <- script 'main':1"),
                 qPrintable(story));
        timeline.seek(10);
        QVERIFY(removedObjects(run).empty());
    }

    void aChartOfItsOwnHearsOfEveryoneAndABrainOnlyOfItself() {
        Scenario scenario = corridor("actAs('Ada', () => moveTo(9, 0));");
        for (const std::uint32_t id : {1U, 2U}) {
            scenario.charts.push_back(chartOf(concat("<state id='A'><transition event='entered.vault'><log expr='", id,
                                                     " + _event.data.class'/></transition></state>")));
            scenario.charts.back().id = {id};
            scenario.charts.back().name = concat("chart", id);
        }
        scenario.world.placements.push_back(
            {{2}, "Bo", {.type = scenario.world.types[0].id, .brain = Id<Chart>{2}}, {9, 0, 1, 1}});
        QCOMPARE(logOf(scenario, 2), "1alarm");
    }

    void solidAgentsTouchSideBySide() {
        Scenario scenario =
            corridor("actAs('Ada', () => { when('touched.u', t => log(distance(t.other) < 1.02, position(t.other).x));"
                     "moveTo(1, 0); }); spawn('u', 2, 0);");
        QCOMPARE(logOf(scenario, 1), "");
        scenario.world.types[0].solid = true;
        QCOMPARE(logOf(scenario, 1), "true 2");
    }

    void solidAgentsTouchByTheirFootprints() {
        const auto touchesAt = [](const std::string& x) {
            Scenario scenario =
                corridor("spawn('u', " + x + ", 0); actAs('Ada', () => when('touched.u', () => log('met')));");
            scenario.world.types[0].solid = true;
            scenario.world.types[0].size = 1.4;
            return logOf(scenario, 0.2);
        };
        QCOMPARE(touchesAt("1"), "met");
        QCOMPARE(touchesAt("2"), "");
    }

    void solidAgentsTouchAtCornersButNotThroughWalls() {
        const auto touchesOn = [](const char* rows) {
            Scenario scenario = worldOf(
                rows, "`types`: [{`name`: `u`, `solid`: true}], `agents`: [{`name`: `Ada`, `at`: `0,0`, `type`: `u`}]");
            scenario.schedule.scripts.push_back({{1},
                                                 "main",
                                                 "spawn('u', 1, 1); spawn('u', 2, 0); actAs('Ada', () => "
                                                 "when('touched', t => log(position(t.other).x)))"});
            return logOf(scenario, 0.2);
        };
        QCOMPARE(touchesOn("...\n..."), "1");
        QCOMPARE(touchesOn(".#.\n#.."), "");
    }

    void everyCellOfAWideAgentCounts() {
        for (const Shape::Kind kind : {Shape::Kind::Square, Shape::Kind::HexRows, Shape::Kind::HexColumns})
            for (const int size : {2, 3}) {
                Scenario scenario = withScript("for (const e of ['entered', 'touched']) on(e, t => log(t.zone || "
                                               "t.object, inZone(t.zone || 'z' + t.object.slice(1), t.agent)))");
                scenario.map = {Grid({8, 8})};
                scenario.map.shape = {kind};
                scenario.world = *WorldBuilder().type("ox").place("Ada", {2, 3}).build();
                scenario.world.types[0].size = size;
                for (std::uint32_t i = 0; i < 64; ++i) {
                    const Cell cell{static_cast<int>(i % 8), static_cast<int>(i / 8)};
                    scenario.world.zones.push_back({{i + 1}, concat('z', i), Rect::at(cell, {1, 1})});
                    scenario.world.objects.push_back({{i + 1}, concat('o', i), Rect::at(cell, {1, 1})});
                }
                scenario.world.zones.push_back({{65}, "all", {0, 0, 8, 8}});
                QStringList expected{"all true"};
                for (const Cell cell : footprintOf(scenario.map.shape, {2, 3}, size))
                    for (const char letter : {'z', 'o'})
                        expected << QString::fromStdString(concat(letter, cell.y * 8 + cell.x, " true"));
                QStringList events = logOf(scenario, 0.1).split('|');
                events.sort();
                expected.sort();
                QCOMPARE(events, expected);
            }
    }

    void aChartMayWaitForAnyZone() {
        Scenario scenario = corridor("actAs('Ada', () => moveTo(9, 0));");
        scenario.world.zones[0].name = "guard room";
        scenario.charts.push_back(
            chartOf("<state id='A'><transition event='left'><log expr='_event.data.zone'/></transition></state>"));
        scenario.charts[0].id = {1};
        scenario.charts[0].name = "c";
        QCOMPARE(logOf(scenario, 2), "guard room");
        scenario.world.types[0].brain = Id<Chart>{1};
        QCOMPARE(logOf(scenario, 2), "guard room");
    }

    void editsMoveZonesUnderAgents() {
        Scenario scenario = corridor(logZones);
        Timeline timeline(scenario);
        const auto edited = [&] {
            timeline.revise(scenario);
            timeline.seek(timeline.current().tick() + 2);
            return loggedLines(timeline.current());
        };
        timeline.seek(5);
        scenario.world.zones[0].area.x = 0;
        QCOMPARE(edited(), "entered vault u");
        scenario.world.zones.insert(scenario.world.zones.begin(), {{9}, "far", {8, 0, 1, 1}});
        QCOMPARE(edited(), "entered vault u");
        scenario.world.zones.clear();
        scenario.world.objects.clear();
        QCOMPARE(edited(), "entered vault u|left vault u");
    }

    void aBusyWorldRewindsAndTracingChangesNothing() {
        Random random(5);
        Scenario scenario = wanderersOn({Grid({24, 24})}, 130,
                                        "var n = 0; if (self() % 3 == 0) when('*', () => n++);"
                                        "every(0.3, () => { if (random() < 0.1) sound('step'); })",
                                        "on('touched', t => { removeObject(t.object); setTerrain(t.agent, 'mud'); });"
                                        "on('entered.z1', () => openDoor('d')); every(0.4, () => shutDoor('d'));");
        scatterTriggers(scenario, random, 12);
        scenario.world.gates.push_back({.id = {1}, .name = "d", .zone = {2}, .door = true});
        scenario.world.types[0].components.emplace().set(Component::Senses, true);
        scenario.world.types[0].senses = Senses{.angle = 100, .hearing = 5};
        Simulation straight(scenario);
        std::vector<std::uint64_t> hashes;
        for (int tick = 0; tick <= 120; ++tick) {
            straight.runTick();
            hashes.push_back(straight.hash());
        }
        QCOMPARE(loggedErrors(straight), QStringList());
        Timeline timeline(scenario);
        timeline.trace(livingAgents(straight).back());
        for (const int tick : {120, 70, 3, 97, 40}) {
            timeline.seek(tick);
            QCOMPARE(timeline.current().hash(), hashes[tick]);
        }
    }

    void workGrowsWithTheWorldAndIsNoneWithoutTriggers() {
        const auto worldWith = [](int agents, std::uint32_t zones) {
            Random random(1);
            const int side = static_cast<int>(std::sqrt(agents * 40));
            Scenario scenario = wanderersOn({Grid({side, side})}, agents, "", "on('entered', () => {});");
            scatterTriggers(scenario, random, zones);
            return scenario;
        };
        QCOMPARE(examinedBy(worldWith(1000, 0)), 0U);
        const std::uint64_t few = examinedBy(worldWith(1000, 2000));
        QVERIFY(few > 0 && examinedBy(worldWith(10'000, 20'000)) < 15 * few);
    }
};

GRIDWRIGHT_TEST("triggers_test", TriggersTest)

} // namespace triggers_test

#include "triggers_test.moc"
