#include "support/cli/command_line.h"
#include "support/cli/level_files.h"
#include "support/data.h"
#include "support/test_main.h"

#include "app/files/trace_file.h"

#include <gridwright/io/scenario_json.h>
#include <gridwright/scenario/merge.h>

#include <QBuffer>
#include <QDir>
#include <QImage>
#include <QJsonArray>
#include <QStringEncoder>

namespace importing_test {

using namespace gridwright;
using namespace gridwright::testing;

#ifndef Q_MOC_RUN // It misreads these raw strings.
namespace {

QByteArray ldtkLevel(const QByteArray& name, const QByteArray& cells) {
    return R"({"identifier": ")" + name + R"(", "pxWid": 48, "pxHei": 32, "layerInstances": [
        {"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": [
            {"__identifier": "Player", "__grid": [2, 1]}]},
        {"__identifier": "Moss", "__type": "IntGrid", "__cWid": 6, "__cHei": 1, "__gridSize": 8,
         "__pxTotalOffsetY": 8, "intGridCsv": [0,7,0,0,0,0]},
        {"__identifier": "Collisions", "__type": "IntGrid", "__cWid": 3, "__cHei": 2, "__gridSize": 16,
         "intGridCsv": [)" +
           cells + "]}]}";
}

QByteArray ldtkProject(const QByteArray& first, const QByteArray& second) {
    return R"({"defs": {"layers": [{"identifier": "Collisions", "intGridValues": [{"value": 2, "identifier": ")" +
           second + R"("}, {"value": 1, "identifier": ")" + first + R"("}]}]}, "levels": [)" +
           ldtkLevel("Cave", "1,2,0,0,0,1") +
           R"(, {"identifier": "Hill", "layerInstances": null, "externalRelPath": "p/Hill.ldtkl"}]})";
}

QByteArray encoded(const QImage& image, const char* format) {
    QBuffer buffer;
    image.save(&buffer, format);
    return buffer.data();
}

} // namespace
#endif

class ImportingTest : public QObject {
    Q_OBJECT

    LevelFiles files_;

private slots:
    void ldtkWalls() {
        QCOMPARE(files_.read("p.ldtk", ldtkProject("water", "walls")), ".#./...");
        QCOMPARE(files_.read("p.ldtk", ldtkProject("dirt", "stone")), "##./..#");
        VERIFY_SAYS(files_.read("p.ldtk", ldtkProject("stone", "walls")), "may be marked by value=Collisions:1");
        QCOMPARE(files_.read("p.json", ldtkProject("dirt", "ladder")), "#../..#");
        QCOMPARE(files_.read("p.ldtk", ldtkProject("dirt", "stone"), "value=2"), ".#./...");
        QCOMPARE(files_.read("p.ldtk", ldtkProject("dirt", "stone"), "value=Collisions:0"), "..#/##.");
        QCOMPARE(files_.read("p.ldtk", ldtkProject("dirt", "stone"), "value=dirt"), "#../..#");
        QCOMPARE(files_.read("p.ldtk", ldtkProject("dirt", "stone"), "layer=Moss"), "....../.#..../....../......");
    }

    void ldtkLevels() {
        const QByteArray project = ldtkProject("walls", "water");
        VERIFY_SAYS(files_.read("p.ldtk", project, {}, {.level = "Hill"}), "Hill.ldtkl: cannot read it");
        files_.put("p/Hill.ldtkl", ldtkLevel("Hill", "0,0,0,1,1,0"));
        const auto opened = files_.open("p.ldtk", project, {}, {.level = "hill"});
        QCOMPARE(rowsOf(opened->scenario.map), ".../##.");
        QCOMPARE(markersOf(opened->scenario.map), "Player@2,1");
        QCOMPARE(opened->levels, (std::vector<std::string>{"Cave", "Hill"}));
        QCOMPARE(opened->scenario.map.source->mapping.level, "Hill");
        VERIFY_SAYS(files_.read("p.ldtk", project, {}, {.level = "Sea"}), "no level \"Sea\", but Cave or Hill");
        VERIFY_SAYS(files_.read("a.ldtkl", ldtkLevel("a", "1,1")), "too few");
    }

    void rosThresholds() {
        files_.put("m.pgm", "P2\n# a comment\n6 1\n255\n0 89 90 205 206 254\n");
        const auto read = [&](const QByteArray& settings) {
            return files_.read("m.yaml", "image: m.pgm\n" + settings);
        };
        const QByteArray usual = "occupied_thresh: 0.65\nfree_thresh: 0.196\n";
        QCOMPARE(read(usual + "negate: 0"), "##?"
                                            "?..");
        QCOMPARE(read(usual + "negate: true"), ".??###");
        QCOMPARE(read(usual + "negate: 0\nmode: scale"), "##pp..");
        QCOMPARE(read(usual + "negate: 0\nmode: raw"), ".pp???");
        QCOMPARE(read("occupied_thresh: 0.65\rfree_thresh: 0.25\rnegate: 0"), "##?...");
        VERIFY_SAYS(read(usual), "\"negate\" is missing");
        VERIFY_SAYS(read("negate: 0\noccupied_thresh: 65\nfree_thresh: 0.2"), "m.yaml:3: occupied_thresh must be");
        const auto opened = files_.open("m.yml", "image: /no/such/robot/m.pgm\nnegate: 0\n" + usual);
        QCOMPARE(opened->scenario.map.blockedCells(), 4);
    }

    void deepYamlIsNoRosMap() { VERIFY_SAYS(files_.read("deep.yaml", QByteArray(10'000, '[')), "nested too deeply"); }

    void pictures() {
        QImage image(4, 1, QImage::Format_ARGB32);
        for (int x = 0; const QRgb pixel : {0xff000000, 0xff7f7f7f, 0xff00ff00, 0xffffffff})
            image.setPixel(x++, 0, pixel);
        for (const char* format : {"png", "bmp", "ppm"})
            QCOMPARE(files_.read(QString("a.") + format, encoded(image, format)), "##..");
        image.setPixel(3, 0, 0x00000000);
        const QByteArray png = encoded(image, "png");
        QCOMPARE(files_.read("a.PNG", png), "##..");
        QCOMPARE(files_.read("a.png", png, "light"), "..##");
        QCOMPARE(files_.read("a.png", png, {}, {.threshold = 127}), "#...");
        QCOMPARE(files_.read("a.png", png, "colour=#00FF00"), "..#.");
        QCOMPARE(files_.read("a.pbm", "P1\n3 1\n1 0 1\n"), "#.#");
        VERIFY_SAYS(files_.read("a.png", png.left(50)), "cut short");
        VERIFY_SAYS(files_.read("a.png", QByteArray(png).replace("IDAT", "IDAt")), "damaged");
        VERIFY_SAYS(files_.read("a.png", "<svg/>"), "not a PNG");
        VERIFY_SAYS(files_.read("a.pgm", "P5\n30000 30000\n255\n"), "too large");
    }

    void aPhotographIsReadByItsGreys() {
        QImage image(400, 400, QImage::Format_RGB32);
        for (int i = 0; i < 400 * 400; ++i)
            image.setPixel(i % 400, i / 400, qRgb(i % 256, i < 400 * 100 ? i / 256 % 50 : 220 + i / 256 % 35, i / 640));
        QCOMPARE(files_.open("a.bmp", encoded(image, "bmp"))->scenario.map.blockedCells(), 400 * 100);
    }

    void pixelsJoinIntoCells() {
        const QByteArray picture = "P1\n5 2\n1 1 0 0 1\n0 0 1 0 1\n";
        QCOMPARE(files_.read("a.pbm", picture, {}, {.cellSize = 2}), "#.#");
        QCOMPARE(files_.read("a.pbm", picture, {}, {.cellSize = 2, .thinWalls = true}), "###");
    }

    void tablesAsPeopleSaveThem_data() {
        QTest::addColumn<QByteArray>("text");
        const QByteArray clean = "1,0,0,1\n0,0,1,0\n1,1,0,0\n";
        const auto row = [](const char* name, const QByteArray& text) { QTest::newRow(name) << text; };
        row("clean", clean);
        row("BOM and CRLF", "\xef\xbb\xbf" + QByteArray(clean).replace('\n', "\r\n"));
        row("UTF-16 with tabs",
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString(clean).replace(',', '\t')));
        row("semicolons and decimal commas", "sep=;\n1,0;0,0;0;1\n0;0;1,00;0\n1;1;0;0");
        row("NumPy", "1.0e+00 0.0e+00 0 1\n 0  0 1 0\n1 1 0 0\n");
        row("no separator", "1001\n0010\n1100\n");
        row("quotes", "\"1\", \"0\",0,1\n0,0,1,0\n1,1,0,0\n");
        row("title and blank rows", "Level 1 of 20,,,\n,,,\n1,0,0,1\n\n0,0,1,0\n,,,\n1,1,0,0\n\nby Ann,,,\n");
        row("headings and units", "A,B,C,D\n(m),(m),(m),(m)\n-,-,-,-\n" + clean);
        row("pandas", ",0,1,2,3\n0,1,0,0,1\n1,0,0,1,0\n2,1,1,0,0\n");
        row("numbered columns", "0,1,2,3\n" + clean);
        row("labels and remarks", "r1,1,0,0,1,\nr2,0,0,1,0,the hall\nr3,1,1,0,0,\n");
        row("margins", ",,,,,\n,1,0,0,1,\n,0,0,1,0,\n,1,1,0,0,\n");
    }
    void tablesAsPeopleSaveThem() {
        QFETCH(QByteArray, text);
        for (const char* name : {"é.CSV", "a.txt"})
            QCOMPARE(files_.read(name, text, "value=1"), "#..#/..#./##..");
    }

    void tablesOfOtherKinds() {
        VERIFY_SAYS(files_.read("a.csv", "0,1\n1,1\n"), "value=1: 3\n  value=0: 1");
        VERIFY_SAYS(files_.read("a.csv", "0,1,1\n1,1\n", "value=1"), "a.csv:2: this row has 2 cells");
        QCOMPARE(files_.read("a.csv", "-1,5\n7,-1\n", "value=5,7"), ".#/#.");
        QCOMPARE(files_.read("a.csv", "x,,X\n,,\n,x\n", "value=x"), "#.#/.../.#.");
        const auto symbols = files_.open("a.csv", "#;S;3\n@;.;G\n");
        QCOMPARE(rowsOf(symbols->scenario.map), "#.3/#..");
        QVERIFY(symbols->scenario.paths.queries.front().goal == (Cell{2, 1}));
        const auto slip = files_.open("a.csv", "1,o,1\n0,0,1\n", "value=1");
        QCOMPARE(rowsOf(slip->scenario.map), "#.#/..#");
        QCOMPARE(slip->notes.back(), "The cell 1,0, on line 1, holds \"o\".");
    }

    void picturesAndTablesKeepTheWallsOfAnExport() {
        Scenario scenario = files_.open("a.txt", "#.9\n2#.\n")->scenario;
        scenario.map.terrains[1].colour = 0xffffff;
        QVERIFY(exportFile(scenario, files_.path("out.png")) && exportFile(scenario, files_.path("out.csv")));
        QCOMPARE(rowsOf(openFile(files_.path("out.png"))->map), "#../.#.");
        QCOMPARE(readBytes(files_.path("out.csv")), "1,0,6\n5,1,0\n");
    }

    void theSourceMovesWithTheScenario() {
        const QString table = files_.put("repo/maps/a.csv", "S,1\n0,G\n");
        const QString saved = files_.put("repo/tests/a.gridwright", {});
        QCOMPARE(runCli({"convert", table, saved, "--walls", "value=1"}).status, 0);
        QCOMPARE(QJsonDocument::fromJson(readBytes(saved).c_str())["map"]["source"]["path"], "../maps/a.csv");
        QVERIFY(QFile::remove(table) && QDir().rename(files_.path("repo"), files_.path("moved")));
        const Scenario scenario = *openFile(files_.path("moved/tests/a.gridwright"));
        QCOMPARE(scenario.map.source->path, files_.path("moved/maps/a.csv").toStdString());
        QCOMPARE(scenario.map.source->mapping.rules, (std::vector<MappingRule>{{"value=1"}}));
        QCOMPARE(markersOf(scenario.map), "start@0,0 goal@1,1");
    }

    void everyPartOfASourceIsSaved() {
        Scenario scenario;
        scenario.map.source = MapSource{"a.ldtk", {"a/b.ldtkl"}, {{{"dark", 'm'}}, "b", 9, 4, true}, {-16, 32}};
        QVERIFY(*readScenario(writeScenario(scenario)) == scenario);
        scenario.map.markers = Markers{{"far", {48, 0}}};
        VERIFY_SAYS(QString::fromStdString(readScenario(writeScenario(scenario)).error().message),
                    "\"far\" is outside");
    }

    void anExportNeverOverwritesTheSource() {
        const QString table = files_.put("own.csv", "5,1\n");
        VERIFY_SAYS(runCli({"convert", table, table, "--walls", "value=1"}).err, "not overwritten");
        QCOMPARE(readBytes(table), "5,1\n");
    }

    void editsCarryMarkersAndTheSource() {
        Scenario scenario = files_.open("a.csv", "S,0,0\n0,1,G\n", {}, {{{"value=1", mudTerrain}}})->scenario;
        QCOMPARE(markersOf(resizeMap(scenario, {1, -1, 9, 9}).map), "goal@1,2");
        QCOMPARE(removeTerrain(scenario, mudTerrain).map.source->mapping.rules[0].terrain, floorTerrain);
        Progress progress;
        const Map generated = generateMap(scenario, {}, progress).map;
        QVERIFY(generated.markers->empty() && generated.source->path.empty());

        scenario.paths.queries[0].via = {{1, 1}};
        ReplaceMap extend = resizeMap(scenario, {-2, 0, 5, 2});
        QVERIFY(exchange(scenario, extend));
        const Map changed = files_.open("a.csv", "S,0,0\nG,1,0\n", "value=1")->scenario.map;
        Edit reimport = mergeImport(scenario, changed, {}, ImportKind::Again)->edit;
        QVERIFY(applyEdit(scenario, reimport));
        const Query query = scenario.paths.queries[0];
        QVERIFY(query.via[0] == (Cell{3, 1}));
        QVERIFY(query.goal == (Cell{2, 1}));
    }

    void tracesAreReadAsYamlOrJson() {
        const auto read = [&](const QString& name, const QByteArray& bytes) {
            const auto trace = openTrace(files_.put(name, bytes), {3, 2}, Trace::defaultByteLimit);
            if (!trace) return QString::fromStdString(trace.error().message);
            QString path = QString::number(trace->trace->lastStep());
            for (const Cell cell : trace->path)
                path += ' ' + QString::fromStdString(toString(cell));
            return path;
        };
        const QByteArray yaml = "views: {events: [{type: expand, id: z, x: 9, y: 9}]}\nevents:\n"
                                "- {type: source, id: a, x: 0, y: 0, pId: null}\n- {type: expand, id: a}\n"
                                "- {type: generate, more: {x: 7, list: [y, 7]}, id: b, pId: a, x: 1.0, y: 1}\n"
                                "- type: end\n  id: b\nafter: [{type: expand, id: c}]\n";
        QCOMPARE(read("t.yaml", yaml), "1 0,0 1,1");
        VERIFY_SAYS(read("t.yaml", QByteArray(yaml).replace("1.0", "3")), "events[2]: 3,1 is not a cell");
        QCOMPARE(
            read("t.yaml",
                 "next: &next {type: generate, id: &b b, pId: a, x: &one 1, y: *one}\nevents:\n"
                 "- {type: source, id: &a a, x: 0, y: 0}\n- {type: expand, id: *a}\n- *next\n- {type: end, id: *b}\n"),
            "1 0,0 1,1");
        QByteArray swelling = "n0: &n0 [1]\n";
        for (int level = 1; level < 40; ++level)
            swelling += QString("n%1: &n%1 [*n%2, *n%2]\n").arg(level).arg(level - 1).toUtf8();
        VERIFY_SAYS(read("t.yaml", swelling), "aliases stand for too much");
        VERIFY_SAYS(read("t.yaml", "events: 3"), "no list of");
        VERIFY_SAYS(read("t.yaml", "events: [\n}"), "t.yaml:2:1: not valid YAML");
        VERIFY_SAYS(read("t.yaml", QByteArray((32 << 20) + 1, ' ')), "over 32 MiB");
        VERIFY_SAYS(read("t.json", "{\"events\": [\n{"), "t.json:2:2: the JSON ends too soon");
        for (const char* name : {"t.yaml", "t.json"}) {
            VERIFY_SAYS(read(name, QByteArray(100, '[') + QByteArray(100, ']')), "no list of");
            VERIFY_SAYS(read(name, QByteArray(101, '[') + QByteArray(101, ']')), "more than 100 deep");
        }
    }

    void aWaypointsNameMayHoldASpace() {
        Scenario scenario{.map = {.grid = Grid({4, 1}), .markers = Markers{{"Door", {1, 0}}, {"Door 2", {3, 0}}}}};
        QVERIFY(exportFile(scenario, files_.path("doors.gridwright")));
        const auto cost = [&](const char* via) {
            return runCli({"path", files_.path("doors.gridwright"), "--from", "0,0", "--to", "0,0", "--via", via,
                           "--json"})
                .json()["cost"];
        };
        QCOMPARE(cost("Door 2"), 6);
        QCOMPARE(cost("Door 2; 0,0; Door"), 8);
        QCOMPARE(cost("Door 2,0"), 4);
    }

    void theCommandLine() {
        const QString project = files_.put("c.ldtk", ldtkProject("walls", "water"));
        const CliRun info = runCli({"info", project, "--json"});
        QCOMPARE(info.json()["markers"][0]["name"], "Player");
        VERIFY_SAYS(info.err, "value=Collisions:1 (walls)");
        const CliRun path = runCli(
            {"path", project, "--level", "Cave", "--walls", "value=2", "--from", "player", "--to", "0,1", "--json"});
        QCOMPARE(path.json()["cost"], 2);
        VERIFY_SAYS(runCli({"path", project, "--from", "Boss", "--to", "0,1"}).err, "a marker such as Player");
        const QString queries = files_.put("c.scen", "version 1\n0 c.ldtk 3.0 2.0 0 0 0 1 1\n");
        QCOMPARE(runCli({"bench", queries, "--walls", "value=2;none", "--json"}).json()[0]["mismatches"], 0);
        QCOMPARE(runCli({"bench", queries, "--json"}).json()[0]["mismatches"], 1);
        QCOMPARE(runCli({"info", files_.put("c.txt", ".#"), "--walls", "dark"}).status, 2);
        QCOMPARE(runCli({"info", project, "--cell-size", "0"}).status, 2);
    }

    void publicMaps() {
        PUBLIC_DATA_OR_SKIP(table, "maps/expected.tsv");
        const QStringList lines = QString::fromStdString(readBytes(table)).split('\n', Qt::SkipEmptyParts);
        QVERIFY(lines.size() > 1);
        for (const QString& line : lines.mid(1)) {
            const QStringList row = line.split('\t');
            Mapping mapping{.level = row[2].toStdString()};
            if (!row[1].isEmpty()) mapping.rules.push_back({row[1].toStdString()});
            const auto opened = openFile(publicDataPath("maps/" + row[0]), mapping);
            QVERIFY2(opened, opened ? "" : opened.error().message.c_str());
            const Map& map = opened->scenario.map;
            const Size size = map.grid.size();
            QCOMPARE(QString("%1 %2 %3 %4").arg(row[0]).arg(size.width).arg(size.height).arg(map.blockedCells()),
                     (row.mid(0, 1) + row.mid(3)).join(' '));
        }
    }

    void aPublicMazeIsSolved() {
        PUBLIC_DATA_OR_SKIP(maze, "maps/png/perfect2k.png");
        for (const char* algorithm : {"recursive", "astar"}) {
            const CliRun run = runCli({"path", maze, "--from", "1009,0", "--to", "1897,2000", "--diagonal", "never",
                                       "--algorithm", algorithm, "--json"});
            QCOMPARE(run.json()["cost"], 24'668);
        }
    }
};

GRIDWRIGHT_TEST("importing_test", ImportingTest)

} // namespace importing_test

#include "importing_test.moc"
