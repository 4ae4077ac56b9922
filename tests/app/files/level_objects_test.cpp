// Brings Tiled's objects as zones, routes and objects, and maps them to agents, doors and links.
#include "support/cli/command_line.h"
#include "support/cli/level_files.h"
#include "support/cli/tiled_text.h"
#include "support/cli/world_text.h"
#include "support/data.h"
#include "support/test_main.h"

#include <gridwright/base/text.h>
#include <gridwright/io/levels/objects.h>
#include <gridwright/scenario/baseline.h>

namespace level_objects_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// Each is "name=value", "name:type=value", and they are joined by spaces.
QByteArray properties(const QByteArray& list) {
    QByteArray text;
    for (const QByteArray& one : list.split(' ')) {
        const QList<QByteArray> key = one.left(one.indexOf('=')).split(':');
        text += "<property name='" + key[0] + "' type='" + key.value(1, "string") + "' value='" +
                one.mid(one.indexOf('=') + 1) + "'/>";
    }
    return "<properties>" + text + "</properties>";
}

QByteArray object(int id, const QByteArray& attributes, const QByteArray& content = {}) {
    return "<object id='" + QByteArray::number(id) + "' " + attributes + '>' + content + "</object>";
}

/// Eight tiles by six, of ten pixels each, with walls at 7,4 and 7,5.
QByteArray level(const QByteArray& objects) {
    return tiled::tmx(tiled::layer("Collision", QByteArray("0,").repeated(39) + "1,0,0,0,0,0,0,0,1") +
                          "<objectgroup name='Things'>" + objects + "</objectgroup>",
                      "width='8' height='6'");
}

} // namespace

class LevelObjectsTest : public QObject {
    Q_OBJECT

    LevelFiles files_;
    QString notes_;
    std::string rows_;

    /// Gives the error if there is one.
    QStringList bring(const QByteArray& objects, std::vector<ObjectRule> rules = {}, int cellSize = 1) {
        const auto opened =
            files_.open("a.tmx", level(objects), {}, {.cellSize = cellSize, .objects = std::move(rules)});
        if (!opened) return {QString::fromStdString(opened.error().message)};
        notes_.clear();
        for (const std::string& note : opened->notes)
            notes_ += QString::fromStdString(note) + '\n';
        rows_ = rowsOf(opened->scenario.map);
        return linesOfObjects(opened->scenario);
    }

private slots:
    void aScenFileGetsItsLevelsObjects() {
        const QString map = files_.put("a.tmx", level(object(1, "name='hall' x='10' y='10' width='30' height='20'")));
        const auto opened = openScen(files_.put("a.scen", "version 1\n0\ta.tmx\t8\t6\t0\t0\t3\t0\t3\n"), map);
        QVERIFY2(opened, opened.error().message.c_str());
        const Scenario& scenario = opened->scenario;
        QVERIFY(scenario.world.zones.size() == 1 && scenario.world.zones[0].area == (Rect{1, 1, 3, 2}));
        QVERIFY(*scenario.baseline == baselineOf(scenario.map, scenario.world));
    }

    void convertKeepsRoutesPropertiesAndUnnamedObjects() {
        const QString source = sourcePath("tests/app/files/levels/patrol-line.tmx");
        const QString saved = files_.path("patrol.gridwright");
        VERIFY_SAYS(runCli({"convert", source, saved}).err, "It brings 1 zone, 1 route.");
        const QString door = "zone door #2 (door) 4,1 rectangle:1 to=cellar.tmx";
        QCOMPARE(linesOfObjects(*openFile(saved)), (QStringList{"route guard () 0,0 4,0 4,2 0,2 speed=2", door}));

        QCOMPARE(runCli({"convert", source, saved, "--objects", "guard=agent:sentry;Door=door"}).status, 0);
        QCOMPARE(linesOfObjects(*openFile(saved)),
                 (QStringList{"agent guard () 0,0 type:sentry speed:2 walks:0,0 4,0 4,2 0,2 speed=2",
                              "door door #2 on door #2", "route guard route (route) 0,0 4,0 4,2 0,2", door}));
        VERIFY_SAYS(runCli({"info", source, "--objects", "ghost=agent"}).err, "the classes are door, guard");
        QCOMPARE(runCli({"info", source, "--objects", "guard=ghost"}).status, 2);
    }

    void aShapeDecidesTheKind() {
        QCOMPARE(bring(object(1, "name='hall' type='Room' x='10' y='10' width='30' height='20'") +
                       object(2, "x='0' y='0' width='50' height='50'", "<ellipse/>") +
                       object(3, "name='wedge' x='0' y='0'", "<polygon points='0,0 41,0 0,41'/>") +
                       object(4, "name='key' x='25' y='35'", properties("opens:object=1 gold:bool=true") + "<point/>") +
                       object(5, "name='turned' x='30' y='0' width='40' height='10' rotation='90'")),
                 (QStringList{"object key () 2,3 gold=true opens=@hall", "zone hall (Room) 1,1 3x2 rectangle:6",
                              "zone turned () 2,0 1x4 rectangle:4", "zone wedge () 0,0 4x4 polygon:10",
                              "zone zone #2 () 0,0 5x5 ellipse:21"}));
    }

    void oddShapesDoNotRefuseTheLevel() {
        QCOMPARE(bring(object(1, "name='flat' x='0' y='5'", "<polygon points='0,0 30,0'/>") +
                       object(2, "name='dot' x='5' y='15'", "<polyline points='0,0'/>") +
                       object(3, "name='far' x='500' y='0' width='10' height='10'") +
                       object(4, "name='long' x='5' y='25'",
                              properties("next:object=3") + "<polyline points='0,0 900,0'/>")),
                 (QStringList{"object dot () 0,1", "route long () 0,2 7,2", "zone flat () 0,0 3x1 polygon:3"}));
        VERIFY_SAYS(notes_, "Off the map, and so left out: far.");
        VERIFY_SAYS(notes_, "Moved to the map's edge: some points of long.");
        VERIFY_SAYS(notes_, "lead off the map or to nothing: long.next.");
    }

    void aReferenceFollowsANumberedName() {
        QCOMPARE(bring(object(1, "name='a' x='5' y='5'", properties("pair:object=2")) +
                       object(2, "name='a' x='15' y='5'") + object(3, "name='a 2' x='25' y='5'")),
                 (QStringList{"object a () 0,0 pair=@a 3", "object a 2 () 2,0", "object a 3 () 1,0"}));
    }

    void objectsShrinkWithTheCells() {
        QCOMPARE(bring(object(1, "name='hall' x='20' y='20' width='40' height='20'") +
                           object(2, "name='way' x='5' y='5'", "<polyline points='0,0 70,50'/>"),
                       {}, 2),
                 (QStringList{"route way () 0,0 3,2", "zone hall () 1,1 2x1 rectangle:2"}));
    }

    void anAgentTakesItsProperties_data() {
        QTest::addColumn<QByteArray>("given");
        QTest::addColumn<QString>("taken");
        const auto row = [](const char* given, const QString& taken) {
            QTest::newRow(given) << QByteArray(given) << taken;
        };
        row("move_speed=2.5", "speed:2.5");
        row("HP:int=30", "health:30 maxHealth:30");
        row("hp:int=30 maxHp:int=50", "health:30 maxHealth:50");
        row("team:int=2 direction=Left", "team:2 facing:180");
        row("isPlayer:bool=true loot:int=7", "player loot:7");
        row("patrol:object=2", "walks:1,1 4,1");
        row("path=beat", "walks:1,1 4,1");
        row("likes:object=2", "walks:1,1 4,1");
        row("route:object=3", "walks:0,3 2,3 2,5");
    }
    void anAgentTakesItsProperties() {
        QFETCH(QByteArray, given);
        QFETCH(QString, taken);
        const QStringList lines = bring(object(1, "name='Ann' type='Guard' x='15' y='25'", properties(given)) +
                                            object(2, "name='beat' x='15' y='15'", "<polyline points='0,0 30,0'/>") +
                                            object(3, "name='yard' x='5' y='35'", "<polygon points='0,0 20,0 20,20'/>"),
                                        {{"guard", ObjectRole::Agent}});
        // Its properties follow, each with "=".
        QCOMPARE(lines.front().section('=', 0, 0).section(' ', 0, -2), "agent Ann (Guard) 1,2 type:Guard " + taken);
    }

    void aValueThatDoesNotFitIsNamed() {
        const QStringList lines =
            bring(object(1, "name='Ann' type='Guard' x='5' y='5'", properties("speed=fast team:int=99")),
                  {{"Guard", ObjectRole::Agent}});
        QCOMPARE(lines, QStringList{"agent Ann (Guard) 0,0 type:Guard speed=fast team=99"});
        VERIFY_SAYS(notes_, "do not fit: Ann.speed, Ann.team.");
    }

    void aDoorThatIsDrawnIntoAWallIsCleared() {
        const QStringList lines = bring(
            object(1, "name='in' type='Door' x='70' y='40' width='10' height='10'", properties("lockedWith=key")) +
                object(2, "name='out' type='Door' x='0' y='0' width='20' height='10'", properties("open:bool=true")),
            {{"Door", ObjectRole::Door}});
        QCOMPARE(lines.mid(0, 2), (QStringList{"door in on in locked", "door out on out open"}));
        QVERIFY(rows_.ends_with("/......../.......#"));
        VERIFY_SAYS(notes_, "which were cleared: in.");
    }

    void aSolidAgentOrDoorIsNotItsOwnWall() {
        const QByteArray solid = properties("collides:bool=true");
        const QByteArray file = level(object(1, "type='Npc' x='0' y='0' width='10' height='10'", solid) +
                                      object(2, "type='Door' x='20' y='19' width='10' height='2'", solid));
        const Map drawn = files_.open("a.tmx", file)->scenario.map;
        QCOMPARE(drawn.blockedCells(), 3);
        QCOMPARE(drawn.barriers.count(), 1);
        const Mapping roles{.objects = {{"Npc", ObjectRole::Agent}, {"Door", ObjectRole::Door}}};
        const Map mapped = files_.open("a.tmx", file, {}, roles)->scenario.map;
        QCOMPARE(mapped.blockedCells(), 2);
        QCOMPARE(mapped.barriers.count(), 0);
    }

    void links() {
        const QStringList lines =
            bring(object(1, "name='a' type='Warp' x='5' y='5'", properties("target:object=2")) +
                      object(2, "name='b' type='Warp' x='35' y='5'", properties("target=a")) +
                      object(3, "type='Warp' x='5' y='25'",
                             properties("cost:int=4 one_way:bool=true") + "<polyline points='0,0 10,10 50,0'/>") +
                      object(4, "name='away' type='Warp' x='5' y='55'", properties("to=cellar.tmx")),
                  {{"Warp", ObjectRole::Link}});
        QCOMPARE(lines.filter("link "), (QStringList{"link 0,0 - 3,0 cost:1", "link 0,2 > 5,2 cost:4"}));
        VERIFY_SAYS(notes_, "so they are no links: away.");
    }

    void aSmallFileCannotMultiplyWithoutBound_data() {
        QTest::addColumn<QByteArray>("body");
        const QByteArray text = properties("text=" + QByteArray(900'000, 'x'));
        const auto objects = [](const QByteArray& content) { return "<objectgroup>" + content + "</objectgroup>"; };
        const auto heirs = [&](const QByteArray& of) { return objects(("<object " + of + "/>").repeated(600)); };
        files_.put("text.tx", "<template><object>" + text + "</object></template>");
        files_.put("name.tx", "<template><object name='" + QByteArray(900'000, 'x') + "'/></template>");
        files_.put("line.tx", "<template><object><polyline points='0,0 1,1" + QByteArray(900'000, ' ') +
                                  "'/></object></template>");
        files_.put("a.tiled-project",
                   tiled::json("{'propertyTypes': [{'name': 'Sign', 'type': 'class', 'members': [{'name': 'text', "
                               "'type': 'string', 'value': '" +
                               QByteArray(900'000, 'x') + "'}]}]}"));
        QTest::newRow("a template's properties") << heirs("template='text.tx'");
        QTest::newRow("a template's name") << heirs("template='name.tx'");
        QTest::newRow("a template's points") << heirs("template='line.tx'");
        QTest::newRow("a class") << heirs("type='Sign'");
        QTest::newRow("a tile") << "<tileset><tile id='0'>" + text + "</tile></tileset>" + heirs("gid='1'");
        QTest::newRow("repeated pictures")
            << QByteArray(
                   "<imagelayer repeatx='1' repeaty='1'><image source='a.png' width='1' height='1'/></imagelayer>")
                   .repeated(500);
        QTest::newRow("a tile's outline")
            << "<tileset tilewidth='30' tileheight='30'><tile id='0'>" +
                   objects("<object><polygon points='" + QByteArray("-3000,-3000 3000,3000 ").repeated(3000) +
                           "'/></object>") +
                   "</tile></tileset>" + tiled::layer("Walls", "1" + QByteArray(",0").repeated(399));
        QTest::newRow("barriers") << objects(object(1, "x='0' y='10'",
                                                    properties("gridwright.role=barrier") + "<polyline points='" +
                                                        QByteArray("0,0 900000,0 ").repeated(100) + "'/>"));
    }
    void aSmallFileCannotMultiplyWithoutBound() {
        QFETCH(QByteArray, body);
        const char* walls = body.contains("Walls") ? "layer=Walls" : "none";
        VERIFY_SAYS(files_.read("a.tmx", tiled::tmx(body, "width='20' height='20'"), walls), "too large: ");
    }

    void anObjectWithNoNameOrClassGoesByItsLayer() {
        const QByteArray objects = object(1, "x='10' y='10' width='10' height='10'") +
                                   object(2, "name='well' x='35' y='5'") + object(3, "type='Key' x='45' y='5'");
        const auto read = readLevel(files_.put("a.tmx", level(objects)));
        QStringList classes;
        for (const levels::ObjectClass& one : levels::listClasses(*read))
            classes << QString::fromStdString(concat(one.name, ' ', one.objects.size()));
        QCOMPARE(classes, (QStringList{"Key 1", "Things 1", "well 1"}));

        bring(objects, {{"things", ObjectRole::Door}});
        VERIFY_SAYS(notes_, "It brings 1 door, 2 objects.");
        VERIFY_SAYS(bring(objects, {{"Things", ObjectRole::Agent}}).front(), "1,1 type:Things");
    }

    void anOutsizeObjectIsTrimmedToWhatAScenarioHolds() {
        QByteArray many = "text=" + QByteArray("\xc3\xa9").repeated(500'001) + ' ' + QByteArray(1001, 'a') + "=1";
        for (int i = 0; i < 1000; ++i)
            many += " z" + QByteArray::number(i) + "=1";
        const QByteArray line = "<polyline points='" + QByteArray("0,0 10,0 ").repeated(5000) + "20,20'/>";
        const auto opened = files_.open(
            "a.tmx",
            level(object(1, "name='sign' x='5' y='5' type='" + QByteArray(1001, 'c') + "'", properties(many)) +
                  object(2, "name='road' x='5' y='5'", line) + object(3, "name='Bob' x='5' y='5'", line)),
            {}, {.objects = {{"Bob", ObjectRole::Agent}}});
        QVERIFY2(opened, opened.error().message.c_str());
        const QString told = QString::fromStdString(levels::listSome(opened->notes));
        VERIFY_SAYS(told, "some were skipped in road, Bob route.");
        VERIFY_SAYS(told, "were cut short: sign.");

        const World& world = opened->scenario.world;
        for (const Route& route : world.routes)
            QVERIFY(route.points.front() == Cell{} && route.points.back() == (Cell{2, 2}));
        // No more was cut than had to be.
        const auto refuses = [&](const auto& grow) {
            World grown = world;
            grow(grown.objects.front().data, grown.routes);
            return !checkWorld(grown);
        };
        QVERIFY(refuses([](auto& data, auto&) { data.className += 'c'; }));
        QVERIFY(refuses([](auto& data, auto&) { data.properties["more"]; }));
        QVERIFY(refuses([](auto& data, auto&) {
            std::get<std::string>(std::get<PropertyValue>(data.properties.at("text"))) += 'x';
        }));
        QVERIFY(refuses([](auto&, auto& routes) { routes.front().points.emplace_back(); }));
        QVERIFY(refuses([](auto&, auto& routes) { routes.back().points.emplace_back(); }));
    }

    void theMapsOfAWorldKeepTheirOwnReferences() {
        files_.put("west.tmx", level(object(1, "name='lever' x='5' y='5'", properties("opens:object=2")) +
                                     object(2, "name='hatch' x='15' y='5'")));
        files_.put("east.tmx", level(object(1, "name='wheel' x='5' y='5'", properties("opens:object=2")) +
                                     object(2, "name='sluice' x='15' y='5'")));
        const auto opened = files_.open(
            "a.world",
            tiled::json(
                "{'maps': [{'fileName': 'west.tmx', 'x': -80, 'y': 0}, {'fileName': 'east.tmx', 'x': 0, 'y': 10}]}"));
        QCOMPARE(linesOfObjects(opened->scenario),
                 (QStringList{"object hatch () 1,0", "object lever () 0,0 opens=@hatch", "object sluice () 9,1",
                              "object wheel () 8,1 opens=@sluice"}));
    }
};

GRIDWRIGHT_TEST("level_objects_test", LevelObjectsTest)

} // namespace level_objects_test

#include "level_objects_test.moc"
