// Zones, routes and objects in a run: what scripts read of them, and what `check` says.
#include "support/core/charts.h"
#include "support/core/runs.h"
#include "support/core/worlds.h"
#include "support/test_main.h"

#include <gridwright/io/scenario_json.h>
#include <gridwright/scenario/object_edits.h>
#include <gridwright/verify/check.h>

namespace zones_in_runs_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// It has no agent types unless `more` adds some. The middle of the hall, 5,1, is a wall.
Scenario level(std::string script, const std::string& more = {}) {
    Scenario scenario =
        worldOf("........\n.....#..\n........\n........\n",
                "`zones`: [{`name`: `hall`, `at`: `4,0`, `to`: `6,2`, `class`: `room`}, {`name`: `wedge`, `at`: `0,0`, "
                "`to`: `3,3`, `shape`: `polygon`, `corners`: [`0,0`, `3.5,0`, `0,3.5`], `class`: `room`}],"
                "`routes`: [{`name`: `round`, `points`: [`2,3`, `7,3`]}, {`name`: `back`, `points`: [`0,2`]}],"
                "`objects`: [{`name`: `key`, `at`: `6,0`, `class`: `loot`, `properties`: {`opens`: {`object`: `hall`},"
                "`drop`: {`cell`: `1,2`}, `tags`: [`old`, 2, true]}}]" +
                    more);
    scenario.schedule = withScript(std::move(script)).schedule;
    return scenario;
}

Scenario guarded(std::string script) {
    return level(std::move(script), ",`types`: [{`name`: `guard`, `speed`: 20}], `agents`: [{`name`: `ada`, `type`: "
                                    "`guard`, `at`: `0,0`, `route`: `round`, `properties`: {`rank`: 3}}]");
}

QString outputOf(const Scenario& scenario, double seconds = 0.1) {
    Simulation simulation(scenario);
    runUntil(simulation, seconds);
    return loggedLines(simulation) + loggedErrors(simulation).join('|');
}

QString problemsOf(const Scenario& scenario) {
    QStringList lines;
    for (const Diagnostic& problem : checkScenario(scenario))
        lines << QString::fromStdString(problem.describe());
    return lines.join('|');
}

} // namespace

class ZonesInRunsTest : public QObject {
    Q_OBJECT

private slots:
    void scriptsReadThemWithoutAgentTypes_data() {
        QTest::addColumn<QString>("expression");
        QTest::addColumn<QString>("json");
        const auto row = [](const char* expression, const char* json) {
            QTest::newRow(expression) << expression << QString(json).replace('`', '"');
        };
        row("object('key')",
            "{`name`:`key`,`kind`:`object`,`class`:`loot`,`x`:6,`y`:0,`cell`:{`x`:6,`y`:0},`size`:{`width`:1,`height`:"
            "1},`points`:[],`properties`:{`drop`:{`x`:1,`y`:2},`opens`:`hall`,`tags`:[`old`,2,true]}}");
        row("object('round').points", "[{`x`:2,`y`:3},{`x`:7,`y`:3}]");
        row("object(property('opens', 'key')).size", "{`width`:3,`height`:3}");
        row("[object('hall').x, object('hall').y]", "[5,0]");
        row("objects().map(o => o.name)", "[`key`,`hall`,`wedge`,`round`,`back`]");
        row("[objects('room').length, objects('none').length]", "[2,0]");
        row("[object('none'), object(property('none', 'key')), properties('none')]", "[null,null,null]");
        row("[inZone('wedge', 1, 1), inZone('wedge', {x: 3, y: 3}), inZone('hall', 'key')]", "[true,false,true]");
        row("[inZone(object('hall'), object('key')), inZone('hall', 'round'), inZone('hall', 7)]",
            "[true,false,false]");
        row("(object('key').properties.tags.pop(), property('tags', 'key').length)", "3");
    }

    void scriptsReadThemWithoutAgentTypes() {
        QFETCH(QString, expression);
        QFETCH(QString, json);
        QCOMPARE(outputOf(level("log(JSON.stringify(" + expression.toStdString() + "))")), json);
    }

    void mistakesAreNamed() {
        QVERIFY(outputOf(level("inZone('key', 0, 0)")).contains("expected the name of a zone"));
        QVERIFY(outputOf(level("inZone('hall')")).contains("outside a brain"));
        QVERIFY(outputOf(guarded("actAs('ada', () => patrol('hall'))")).contains("expected the name of a route"));
    }

    void zonesOnHexagonsNeedNoAgentTypes() {
        // The centre of 0,1 is shifted to the right of the wedge's tip.
        Scenario scenario = level("log(inZone('wedge', 0, 0), inZone('wedge', 0, 1))");
        scenario.world.zones[1].corners = {{0, 0}, {0.9F, 0}, {0.9F, 4}, {0, 4}};
        QCOMPARE(outputOf(scenario), "true true");
        scenario.map.shape.kind = Shape::Kind::HexRows;
        QCOMPARE(outputOf(scenario), "true false");
    }

    void agentsUseThem() {
        QCOMPARE(outputOf(guarded("actAs('ada', () => { const at = () => log(position().x, position().y);"
                                  "log(property('rank'), inZone('wedge')); arrival(); at();"
                                  "moveTo('hall'); arrival(); log(inZone('hall'), inZone('hall', 'ada'));"
                                  "moveTo('key'); arrival(); at(); patrol('back'); arrival(); at(); })"),
                          5),
                 "3 true|7 3|true true|6 0|0 2");
        QCOMPARE(outputOf(guarded("remove('ada'); log(inZone('wedge', 'ada'), object('ada').points.length)")),
                 "false 2");
    }

    void clonesWalkTheirSpawnersRoute() {
        QCOMPARE(outputOf(level("wait(3); log(position(agents()[0]).x)",
                                ",`types`: [{`name`: `rat`, `speed`: 20}], `spawners`: [{`name`: `nest`, `type`: "
                                "`rat`, `at`: `0,0`, `route`: `round`}]"),
                          4),
                 "7");
    }

    void anAgentFollowsAnEditToItsRouteAndRewinds() {
        Scenario scenario = guarded("");
        Timeline timeline(scenario);
        timeline.seek(60);
        QCOMPARE(cellOf(timeline.current(), "ada"), "7,3");
        const auto hash = timeline.current().hash();
        scenario.world.routes[0].points.back() = {3, 0};
        timeline.revise(scenario);
        timeline.seek(120);
        QCOMPARE(cellOf(timeline.current(), "ada"), "3,0");
        timeline.seek(60);
        QCOMPARE(timeline.current().hash(), hash);
    }

    void scriptsMayDeclareTheSameNames() {
        Scenario scenario = guarded("var objects = objects || [1]; let object = 2; const properties = 3;"
                                    "function inZone() { return 4; } log(objects, object, properties, inZone());");
        scenario.world.scripts = {{{1}, "brain", "let property = 5; log(object, property)"}};
        scenario.world.types[0].brain = Id<BrainScript>{1};
        Chart chart = chartOf("<datamodel><data id='object' expr='6'/></datamodel><state id='A'><onentry><foreach "
                              "array='[7]' item='property'><script>log(object, property)</script></foreach></onentry>"
                              "</state>");
        chart.id = {1};
        chart.name = "c";
        scenario.charts = {chart};
        QStringList lines = outputOf(scenario).split('|');
        lines.sort();
        QCOMPARE(lines.join('|'), "1 2 3 4|2 5|6 7");
    }

    void aScriptPaysForWhatItIsGiven() {
        Scenario scenario = level("for (let i = 0; i < 2000; ++i) objects('loot'); log('cheap');"
                                  "for (let i = 0; i < 2000; ++i) objects('coin'); log('dear');");
        for (std::uint32_t id = 2; id < 500; ++id)
            scenario.world.objects.push_back({{id}, concat("coin ", id), {0, 0, 1, 1}, {"coin"}});
        const QString output = outputOf(scenario);
        QVERIFY2(output.startsWith("cheap") && !output.contains("dear"), qPrintable(output));
    }

    void checkWarns() {
        Scenario scenario = guarded("actAs('ada', () => moveTo('key'))");
        World& world = scenario.world;
        world.gates = {{.id = {1}, .name = "door", .terrain = '?', .zone = world.zones[0].id, .door = true}};
        QCOMPARE(problemsOf(scenario), "");
        world.objects[0].data.properties["opens"] = std::vector<PropertyValue>{ObjectReference{"cellar"}};
        world.zones[1].area.x = 8;
        world.routes[0].points = {{0, 0}, {5, 1}, {9, 9}};
        world.routes[1].points.clear();
        QCOMPARE(problemsOf(scenario),
                 "object 'key': its property 'opens' refers to 'cellar', but no object, zone, route or agent has that "
                 "name|zone 'wedge': it is off the map|route 'round': its point 2, at 5,1, is in a wall, and 1 more "
                 "cannot be walked to|route 'back': it has no points");
    }

    void badItemsAreRefused() {
        const auto refusal = [](auto change) {
            World world = guarded("").world;
            change(world);
            return QString::fromStdString(checkWorld(world).error().message);
        };
        QCOMPARE(refusal([](World& world) { world.zones[1].corners.pop_back(); }),
                 "zone 'wedge': a polygon has from 3 to 10000 corners");
        QVERIFY(refusal([](World& world) { world.zones[1].corners[0].x = NAN; }).contains("a corner must lie"));
        QVERIFY(refusal([](World& world) { world.zones[0].corners.resize(3); }).contains("four corners or none"));
        QCOMPARE(refusal([](World& world) { world.routes[0].points.resize(1001); }),
                 "agent 'ada': its route can have at most 1000 points");
        QCOMPARE(refusal([](World& world) { world.routes[1].points.resize(10'001); }),
                 "route 'back': it can have at most 10000 points");
        QCOMPARE(refusal([](World& world) { world.objects[0].data.properties["n"] = PropertyValue(HUGE_VAL); }),
                 "object 'key': the property 'n' must be a finite number");
    }

    void filesReferToRoutesAndZonesByName() {
        Scenario scenario = guarded("");
        scenario.world.gates = {{.id = {1}, .name = "door", .zone = scenario.world.zones[1].id, .door = true}};
        QString text = QString::fromStdString(writeScenario(scenario));
        QVERIFY(text.contains("\"route\": \"round\"") && text.contains("\"zone\": \"wedge\""));
        QVERIFY(readScenario(text.toStdString())->world == scenario.world);
        const auto misspelt = readScenario(text.replace("\"route\": \"round\"", "\"route\": \"r\"").toStdString());
        QCOMPARE(misspelt.error().message, "world.agents[0].route: there is no route named \"r\"");
    }

    void aRenameKeepsReferences() {
        Scenario scenario = level("log(property('opens', 'key'))");
        Zone hall = scenario.world.zones[0];
        hall.name = "key";
        QVERIFY(!putKeepingReferences(scenario.world, hall));
        hall.name = "vault";
        Edit edit = *putKeepingReferences(scenario.world, hall);
        QVERIFY(applyEdit(scenario, edit));
        QCOMPARE(outputOf(scenario), "vault");
        QVERIFY(applyEdit(scenario, edit));
        QCOMPARE(outputOf(scenario), "hall");
    }
};

GRIDWRIGHT_TEST("zones_in_runs_test", ZonesInRunsTest)

} // namespace zones_in_runs_test

#include "zones_in_runs_test.moc"
