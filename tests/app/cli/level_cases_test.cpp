// Small levels, each of which stands for a way to get a real level's walls wrong.
#include "support/cli/command_line.h"
#include "support/cli/level_files.h"
#include "support/data.h"
#include "support/test_main.h"

#include <QJsonArray>
#include <QJsonObject>

namespace level_cases_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

QString casePath(const QString& name) {
    return sourcePath("tests/app/files/levels/" + name);
}

CliRun pathIn(const QString& name, const QString& from, const QString& to, const QStringList& more = {}) {
    return runCli(QStringList{"path", casePath(name), "--from", from, "--to", to, "--json"} + more);
}

} // namespace

class LevelCasesTest : public QObject {
    Q_OBJECT

    LevelFiles files_;

private slots:
    void walls_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("selector");
        QTest::addColumn<QString>("rows");
        const auto row = [](const QString& name, const QString& rows, const QString& selector = {}) {
            QTest::newRow(qPrintable((name + ' ' + selector).trimmed())) << name << selector << rows;
        };
        row("spawn-in-walls.tmx", "..#../..#../.....");
        row("named-blockers.tmx", "..#../..#../.....");
        row("named-blockers.tmx", "..#../..#../.....", "name=blocker");
        row("edge-corridor.tmx", "...../...../.....");
        row("one-way.tmx", "#####/...../#####");
        row("quad-short-side.tmx", ".......#/......##/.....###/....####/...#####/..######/.#######/########");
        row("object-property.tmx", "#...../..##../..##../....../......");
        row("tile-object-inherits.tmx", "#...../....../...#../....../......");
        row("tile-object-inherits.tmx", "#...../....../...#../....../......", "class=Rock");
        row("big-tile.tmx", "....../.###../.###../.###../......");
        row("trunk.tmx", "....../....../....../..#.../......", "shaped");
        row("template-gid.tmx", "....../....../....../.###../.###../.###../......");
        row("tile-offset.tmx", "....../....../...#../....../......");
        row("capsule.tmx", ".########./##########/##########/##########/##########/.########.");
        row("layer-class.tmx", "....../.#..../....../....../......");
        row("tileset-property.tmx", "....../.#..../....../....../......");
        row("walkable-only.tmx", "..#../..#../.....");
        row("road-only.tmx", ".###./.###./.....", "!layer=road");
        row("road-only.tmx", "#...#/#...#/#####", "value=road:2");
        row("l.tmx", ".##./..#./....");
        row("grey.yaml", "...../..#../#####");
    }
    void walls() {
        QFETCH(QString, name);
        QFETCH(QString, selector);
        QFETCH(QString, rows);
        Mapping mapping;
        if (!selector.isEmpty()) mapping.rules.push_back({selector.toStdString()});
        const auto opened = openFile(casePath(name), mapping);
        QCOMPARE(QString::fromStdString(opened ? rowsOf(opened->scenario.map) : opened.error().message), rows);
    }

    void anIsometricObjectTurnsOnTheScreen() {
        const Map map = openFile(casePath("iso-rotated.tmx"))->map;
        QCOMPARE(map.blockedCells(), 5);
        for (const Cell cell : {Cell{5, 6}, {6, 7}, {7, 8}, {7, 9}, {8, 10}})
            QVERIFY2(map.terrainAt(cell).blocked(), toString(cell).c_str());
    }

    void aSpawnAmongWallsIsFree() {
        const CliRun run = pathIn("spawn-in-walls.tmx", "player", "exit");
        QCOMPARE(run.status, 0);
        VERIFY_SAYS(run.err, "exit, player");
    }

    void linesOnEdgesAreBarriers() {
        QCOMPARE(pathIn("edge-corridor.tmx", "0,1", "4,1").json()["cost"], 4);
        QCOMPARE(pathIn("edge-corridor.tmx", "0,1", "4,0").status, 1);
        QCOMPARE(runCli({"info", casePath("edge-corridor.tmx"), "--json"}).json()["barriers"], 10);
    }

    void aFlagForOneSideIsAOneWayBarrier() {
        QCOMPARE(pathIn("one-way.tmx", "0,1", "4,1").status, 1);
        QCOMPARE(pathIn("one-way.tmx", "4,1", "0,1").json()["cost"], 4);
    }

    void aThinPolygonIsWalkedRound() {
        // The way leads round the polygon's end, at the left of column 1.
        const QJsonArray path = pathIn("thin-L.tmx", "3,0", "3,4", {"--diagonal", "never"}).json()["path"].toArray();
        QVERIFY(path.contains(QJsonArray{0, 0}) && path.contains(QJsonArray{0, 1}));
    }

    void hexagonsHaveSixNeighbours() { QCOMPARE(pathIn("hex.tmx", "0,0", "2,0").json()["cost"], 5); }

    void aFreeUnmappedGreyIsNoted() {
        const QString told = runCli({"info", casePath("grey.yaml")}).err;
        VERIFY_SAYS(told, "the grey of unmapped cells (205) is free");
        QVERIFY2(!told.contains("cells=unknown"), qPrintable(told));
    }

    void cutPicturesAreRefused() {
        for (const char* name : {"cut.bmp", "cut.jpg"}) {
            const CliRun run = runCli({"info", casePath(name)});
            QCOMPARE(run.status, 2);
            VERIFY_SAYS(run.err, "cut short");
        }
    }

    void competingWallsAreListedWithStatus2() {
        const QString map = files_.put("two.tmx", "<map width='4' height='1' tilewidth='8' tileheight='8'>"
                                                  "<layer name='Walls'><data encoding='csv'>1,1,1,0</data></layer>"
                                                  "<layer name='Collision'><data encoding='csv'>1,0,1,0</data></layer>"
                                                  "</map>");
        const CliRun asked = runCli({"info", map});
        QCOMPARE(asked.status, 2);
        VERIFY_SAYS(asked.err, "differ in 1 cell");
        VERIFY_SAYS(asked.err, "\n  layer=Walls: 3\n  layer=Collision: 2\n");
        const CliRun told = runCli({"info", map, "--walls", "layer=Collision", "--json"});
        QCOMPARE(told.json()["blocked"], 2);
        VERIFY_SAYS(told.err, "Not used, though it may bear on movement: layer=Walls.");
        QCOMPARE(
            runCli({"info", map, "--walls", "layer=Collision", "--walls", "layer=Walls", "--json"}).json()["blocked"],
            3);
        QCOMPARE(runCli({"info", map, "--walls", "layer=Collision;name=nothing"}).status, 2);
    }

    void otherEnginesAreRefusedByName_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("tool");
        const auto row = [](const char* name, QByteArray bytes, const QString& tool) {
            QTest::newRow(name) << QString(name) << bytes.replace('\'', '"') << tool;
        };
        row("Map001.json", "{'autoplayBgm':false,'width':1,'height':1,'tilesetId':1,'data':[0,0,0,0,0,0]}",
            "RPG Maker");
        row("Tilesets.json", "[null,{'id':1,'flags':[16],'tilesetNames':['a']}]", "RPG Maker");
        row("Map001.rvdata2", "\x04\x08o", "RPG Maker");
        row("Map0001.LMU", "\nLcfMapUnit", "RPG Maker");
        row("cave.json", "{'ogmoVersion':'3.4.0','width':8,'height':8,'layers':[{'name':'solid','grid':['1']}]}",
            "Ogmo");
        row("cave.oel", "<level width='8' height='8'/>", "Ogmo");
        row("cave.tscn", "[gd_scene format=3]", "Godot");
        row("rock.tsx", "<tileset/>", "a Tiled tileset");
    }
    void otherEnginesAreRefusedByName() {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        QFETCH(QString, tool);
        const CliRun run = runCli({"info", files_.put(name, bytes)});
        QCOMPARE(run.status, 2);
        VERIFY_SAYS(run.err, name);
        VERIFY_SAYS(run.err, tool);
    }

    void objectsAreCountedAndMapped() {
        const QString map = files_.put(
            "objects.tmx", "<map width='4' height='2' tilewidth='8' tileheight='8'><layer name='Walls'><data "
                           "encoding='csv'>0,1,0,0,0,0,0,0</data></layer><objectgroup>"
                           "<object id='1' name='vault' x='16' y='0' width='16' height='16'/>"
                           "<object id='2' name='beat' x='4' y='12'><polyline points='0,0 24,0'/></object>"
                           "<object id='3' type='Guard' x='4' y='4'><point/></object>"
                           "<object id='4' type='Door' x='8' y='8' width='8' height='8'/></objectgroup></map>");
        const auto counts = [&](const QStringList& options) {
            const QJsonDocument info = runCli(QStringList{"info", map, "--json"} + options).json();
            QStringList numbers;
            for (const char* key : {"zones", "routes", "objects", "agents", "gates"})
                numbers << QString::number(info[key].toInt(-1));
            return numbers.join(' ');
        };
        QCOMPARE(counts({}), "2 1 1 0 0");
        QCOMPARE(counts({"--objects", "Guard=agent:sentry;Door=door"}), "2 1 0 1 1"); // A door has a zone.
        QCOMPARE(counts({"--objects", "Guard=agent", "--objects", "Door=door"}), "2 1 0 1 1");
        for (const char* rules : {"Guard", "Guard=wall", "Door=door:oak", "=agent"})
            QVERIFY2(runCli({"info", map, "--objects", rules}).status == 2, rules);
    }
};

GRIDWRIGHT_TEST("level_cases_test", LevelCasesTest)

} // namespace level_cases_test

#include "level_cases_test.moc"
