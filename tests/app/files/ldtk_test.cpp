// Reads LDtk's tags, entities, worlds and art.
#include "support/cli/command_line.h"
#include "support/cli/level_files.h"
#include "support/cli/tiled_text.h"
#include "support/cli/world_text.h"
#include "support/data.h"
#include "support/test_main.h"

#include <gridwright/io/levels/level.h>

#include <QJsonObject>

namespace ldtk_test {

using namespace gridwright;
using namespace gridwright::testing;
using tiled::json;

namespace {

QString casePath(const QString& name) {
    return sourcePath("tests/app/files/levels/" + name);
}

/// Three cells by two, of ten pixels each.
QByteArray layer(const QByteArray& name, const QByteArray& type, const QByteArray& content) {
    return "{'__identifier': '" + name + "', '__type': '" + type + "', '__cWid': 3, '__cHei': 2, '__gridSize': 10, " +
           content + '}';
}

QByteArray entity(const QByteArray& name, const QByteArray& iid, Cell cell, const QByteArray& more = "'__tags': []") {
    return "{'__identifier': '" + name + "', 'iid': '" + iid + "', '__grid': [" + toString(cell).c_str() + "], " +
           more + '}';
}

QByteArray field(const QByteArray& name, const QByteArray& value) {
    return "{'__identifier': '" + name + "', '__value': " + value + '}';
}

/// Its one wall is at its top left.
QByteArray room(const QByteArray& name, const QByteArray& place, const QByteArray& entities = {}) {
    return "{'identifier': '" + name + "', 'pxWid': 30, 'pxHei': 20, " + place + ", 'layerInstances': [" +
           layer("Things", "Entities", "'entityInstances': [" + entities + ']') + ", " +
           layer("Collisions", "IntGrid", "'intGridCsv': [1,0,0,0,0,0]") + "]}";
}

QByteArray project(const QByteArray& levels, const QByteArray& layout = "Free") {
    return json("{'worldLayout': '" + layout +
                "', 'defs': {'layers': [{'identifier': 'Collisions', 'gridSize': 10}]}, 'levels': [" + levels + "]}");
}

} // namespace

class LdtkTest : public QObject {
    Q_OBJECT

    LevelFiles files_;

private slots:
    void walls_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("selector");
        QTest::addColumn<QString>("rows");
        const auto row = [](const QString& name, const QString& selector, const QString& rows) {
            QTest::newRow(qPrintable((name + ' ' + selector).trimmed())) << name << selector << rows;
        };
        row("entity-walls.ldtk", "", "#.#./#.#./#.#.");
        row("entity-walls.ldtk", "name=Hero", "..../...#/....");
        row("enum-tag-walls.ldtk", "", ".#../.#../....");
        row("enum-tag-walls.ldtk", "!tag=wall", "#.##/#.##/####");
        row("enum-tag-walls.ldtk", "tile=t:1", ".#../.#../....");
    }
    void walls() {
        QFETCH(QString, name);
        QFETCH(QString, selector);
        QFETCH(QString, rows);
        QCOMPARE(files_.read(name, readBytes(casePath(name)).c_str(), selector.toStdString()), rows);
    }

    void twoVersionsOfTheWallsAreAQuestion() {
        const QStringList path{"path", casePath("two-wall-layers.ldtk"), "--from", "0,1", "--to", "Hero", "--json"};
        const CliRun asked = runCli(path);
        QCOMPARE(asked.status, 2);
        VERIFY_SAYS(asked.err, "the layer Collision and the layer Sketch");
        QCOMPARE(runCli(path + QStringList{"--walls", "layer=Collision"}).json()["cost"].toDouble(), 3);
    }

    void convertKeepsAnEntitysSizeAndPoints() {
        const QString saved = files_.path("entity.gridwright");
        QCOMPARE(runCli({"convert", casePath("entity.ldtk"), saved}).status, 0);
        QCOMPARE(linesOfObjects(*openFile(saved)),
                 (QStringList{"route Room patrol (patrol) 3,0 3,2",
                              "zone Room (Room) 0,0 3x3 rectangle:9 patrol=@Room patrol"}));
    }

    void anEntityLiesRoundItsPivot() {
        const QByteArray crate =
            entity("Solid", "a", {2, 1}, "'px': [30, 20], '__pivot': [1, 1], 'width': 20, 'height': 10");
        const QByteArray hero =
            entity("Hero", "b", {1, 0}, "'px': [15, 10], '__pivot': [0.5, 1], 'width': 14, 'height': 19");
        const auto opened = files_.open("a.ldtk", project(room("A", "'worldX': 0", crate + ',' + hero)));
        QCOMPARE(rowsOf(opened->scenario.map), "#../.##");
        QCOMPARE(linesOfObjects(opened->scenario),
                 (QStringList{"object Hero (Hero) 1,0", "zone Solid (Solid) 1,1 2x1 rectangle:2"}));
    }

    void fieldsAndReferencesCrossAWorld() {
        const QByteArray fields =
            field("life", "3") + ',' + field("patrol", "[{'cx': 0, 'cy': 1}, null, {'cx': 2, 'cy': 1}]") + ',' +
            field("loot", "['Gold', 'Key']") + ',' + field("home", "{'cx': 2, 'cy': 0}") + ',' + field("unset", "null");
        const QByteArray toEast = "'fieldInstances': [" + field("destination", "{'entityIid': 'e'}") + ']';
        const QByteArray file = project(
            room("West", "'worldX': -30, 'worldY': -10", entity("Warp", "w", {1, 0}, toEast)) + ',' +
            room("East", "'worldX': 0, 'worldY': 0",
                 entity("Warp", "e", {2, 1}) + ',' + entity("Mob", "m", {1, 0}, "'fieldInstances': [" + fields + ']')));
        const auto whole = files_.open(
            "a.ldtk", file, {}, {.level = "all", .objects = {{"Mob", ObjectRole::Agent}, {"Warp", ObjectRole::Link}}});
        QCOMPARE(rowsOf(whole->scenario.map), "#..###/...#../###...");
        QCOMPARE(linesOfObjects(whole->scenario),
                 (QStringList{("agent Mob (Mob) 4,1 type:Mob health:3 maxHealth:3 walks:4,1 3,2 5,2 home=5,1 life=3 "
                               "loot=[Gold; Key] patrol=@Mob patrol"),
                              "link 1,0 - 5,2 cost:1", "object Warp (Warp) 1,0 destination=@Warp 2",
                              "object Warp 2 (Warp) 5,2", "route Mob patrol (patrol) 4,1 3,2 5,2"}));
        const auto alone = files_.open("a.ldtk", file, {}, {.level = "West"});
        QCOMPARE(linesOfObjects(alone->scenario), QStringList{"object Warp (Warp) 1,0"});
        QCOMPARE(
            std::ranges::count(alone->notes, "Left out, as they lead off the map or to nothing: Warp.destination."), 1);
    }

    void aPatrolStartsAtItsEntity() {
        const auto walks = [this](const QByteArray& points) {
            const QByteArray mob = entity("Mob", "m", {1, 0}, "'fieldInstances': [" + field("patrol", points) + ']');
            const auto opened = files_.open("a.ldtk", project(room("A", "'worldX': 0", mob)), {},
                                            {.objects = {{"Mob", ObjectRole::Agent}}});
            return linesOfObjects(opened->scenario).front().section("walks:", 1).section(" patrol=", 0, 0);
        };
        QCOMPARE(walks("[{'cx': 2, 'cy': 0}]"), "1,0 2,0");
        QCOMPARE(walks("{'cx': 2, 'cy': 0}"), "1,0 2,0");
        QCOMPARE(walks("[{'cx': 2, 'cy': 0}, {'cx': 1, 'cy': 0}]"), "2,0 1,0");
        QCOMPARE(walks("[]"), "");
    }

    void aSolidEntityIsNotItsOwnWall() {
        const QByteArray file = project(room("A", "'worldX': 0", entity("Mob", "m", {1, 0}, "'__tags': ['solid']")));
        QCOMPARE(files_.read("a.ldtk", file), "##./...");
        QCOMPARE(files_.read("a.ldtk", file, {}, {.objects = {{"Mob", ObjectRole::Agent}}}), "#../...");
    }

    void worldsAreLaidOut() {
        const QByteArray unplaced =
            room("A", "'worldX': -1, 'worldY': -1") + ',' + room("B", "'worldX': -1, 'worldY': -1");
        const auto whole = [this](const QByteArray& file, const char* name = "all") {
            return files_.read("a.ldtk", file, {}, {.level = name});
        };
        QCOMPARE(whole(project(unplaced, "LinearHorizontal")), "#..#../......");
        QCOMPARE(whole(project(unplaced, "LinearVertical")), "#../.../#../...");
        QCOMPARE(whole(project(room("Attic", "'worldDepth': 1") + ',' + room("Hall", "'worldDepth': 0"))),
                 "#..#####../...####...");
        const QByteArray two =
            json("{'worlds': [{'identifier': 'Sky', 'worldLayout': 'LinearVertical', 'levels': [" + unplaced +
                 "]}, {'identifier': 'Sea', 'levels': [" + room("A", "'worldX': 0") + "]}]}");
        QCOMPARE(whole(two, "sky"), "#../.../#../...");
        QCOMPARE(whole(two, "Sea/A"), "#../...");
        VERIFY_SAYS(whole(two, "Land"), "as a whole world Sky, Sea or all");
        VERIFY_SAYS(whole(project(room("A", "'worldX': -60000000") + ',' + room("B", "'worldX': 60000000"))),
                    "too far apart");
    }

    void artLiesWhereTheEditorDrawsIt() {
        const QByteArray tiles = layer("Ground", "Tiles",
                                       "'__tilesetDefUid': 1, '__pxTotalOffsetX': 2, 'gridTiles': [{'px': [10, 0], "
                                       "'src': [20, 30], 'f': 1, 't': 5, 'a': 0.5}]");
        const QByteArray hidden =
            layer("Sketch", "AutoLayer",
                  "'__tilesetDefUid': 1, 'visible': false, 'autoLayerTiles': [{'px': [0, 0], 'src': [0, 0]}]");
        const QByteArray things = layer("Things", "Entities",
                                        "'entityInstances': [" +
                                            entity("Chest", "c", {0, 1},
                                                   "'px': [0, 10], 'width': 30, 'height': 10, '__tile': {'tilesetUid': "
                                                   "1, 'x': 40, 'y': 0, 'w': 5, 'h': 5}") +
                                            ']');
        const auto level = readLevel(files_.put(
            "art.ldtk",
            json("{'defs': {'tilesets': [{'uid': 1, 'identifier': 't', 'relPath': 'atlas/t.png', 'tileGridSize': 10}], "
                 "'entities': [{'identifier': 'Chest', 'tileRenderMode': 'FitInside'}]}, 'levels': [{'identifier': "
                 "'A', 'pxWid': 30, "
                 "'pxHei': 20, '__bgColor': '#102030', 'layerInstances': [" +
                 things + ',' + hidden + ',' + tiles + "]}]}")));
        QCOMPARE(level->parts, std::vector<std::string>{"atlas/t.png"});
        QVERIFY(level->art.background == Colour{0x102030});
        QStringList drawn;
        for (const levels::Layer& one : level->layers)
            for (const levels::Sprite& sprite : one.art.sprites) {
                const levels::Vec2 first = sprite.placement({});
                const levels::Vec2 last = sprite.placement(levels::toVec2({sprite.part.width, sprite.part.height}));
                drawn << QString::asprintf("%d,%d from %g,%g to %g,%g at %g", sprite.part.x, sprite.part.y, first.x,
                                           first.y, last.x, last.y, double{sprite.opacity});
                if (sprite.object >= 0)
                    drawn.back() += " for " + QString::fromStdString(level->objects[sprite.object].data.sourceId);
            }
        QCOMPARE(drawn, (QStringList{"20,30 from 22,0 to 12,10 at 0.5", "40,0 from 0,10 to 10,20 at 1 for c"}));
    }

    void aPublicWorldHasItsDoors() {
        PUBLIC_DATA_OR_SKIP(path, "maps/ldtk/Typical_TopDown_example.ldtk");
        const auto opened =
            openFile(path, {.level = "all", .objects = {{"Door", ObjectRole::Door}, {"Player", ObjectRole::Agent}}});
        const World& world = opened->scenario.world;
        QCOMPARE(std::ssize(world.gates), QByteArray(readBytes(path).c_str()).count(json("'__identifier': 'Door'")));
        QCOMPARE(std::ranges::count_if(world.gates, &Gate::locked), 2);
        QVERIFY(world.placements.size() == 1 && world.placements[0].player);
    }
};

GRIDWRIGHT_TEST("ldtk_test", LdtkTest)

} // namespace ldtk_test

#include "ldtk_test.moc"
