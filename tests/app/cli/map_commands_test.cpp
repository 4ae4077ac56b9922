// info, convert, path and bench, and through them the files that they read.
#include "support/cli/command_line.h"
#include "support/data.h"
#include "support/test_main.h"

#include "app/files/trace_file.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QStringEncoder>

namespace map_commands_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

const QByteArray grid = "S.#.\n.3#.\n...G\n";
const QByteArray movingAiMap = "type octile\nheight 2\nwidth 4\nmap\n.GT@\n.S.W\n";

} // namespace

class MapCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void pathAnswersWithItsStatus() {
        const QString file = putFile(folder_, "a.txt", grid);
        const CliRun found = runCli({"path", file, "--json"});
        QCOMPARE(found.status, 0);
        QCOMPARE(found.json()["cost"].toDouble(), 3 + std::sqrt(2.0));
        QCOMPARE(QJsonDocument(found.json()["path"].toArray()).toJson(QJsonDocument::Compact),
                 "[[0,0],[0,1],[1,2],[2,2],[3,2]]");
        QCOMPARE(runCli({"path", file, "--json", "--diagonal", "never"}).json()["cost"].toDouble(), 5.0);
        QCOMPARE(runCli({"path", file, "--json", "--from", "0,1", "--to", "1,1", "--step-cost", "enter"})
                     .json()["cost"]
                     .toDouble(),
                 3.0);
        QCOMPARE(runCli({"path", file, "--json", "--to", "3,0", "--profile", "fly"}).json()["cost"].toDouble(), 3.0);
        QCOMPARE(runCli({"path", file, "--json", "--to", "0,0", "--via", "0,2 0,1"}).json()["cost"].toDouble(), 4.0);

        const CliRun walled = runCli({"path", file, "--to", "2,0", "--json"});
        QVERIFY(walled.status == 1 && walled.json()["found"] == false && walled.json()["cost"].isNull());
        QCOMPARE(walled.json()["reason"], "the goal is in a wall");
        QVERIFY(runCli({"path", file, "--size", "2"}).out.contains("no: the goal is in a wall"));
        QVERIFY(runCli({"path", file, "--algorithm", "ida", "--budget", "1"}).out.contains("budget ran out"));
    }

    void jpsListsEveryCellAndThetaItsCorners() {
        const QString file = putFile(folder_, "open.txt", "S....\n....G\n");
        QCOMPARE(runCli({"path", file, "--json", "--algorithm", "jps"}).json()["path"].toArray().size(), 5);
        QCOMPARE(runCli({"path", file, "--json", "--algorithm", "theta"}).json()["path"].toArray().size(), 2);
    }

    void badUsageIsNamed_data() {
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QString>("says");
        QTest::newRow("outside") << QStringList{"--to", "4,0"} << "4,0 outside the 4 x 3 map";
        QTest::newRow("cell") << QStringList{"--from", "1;2"} << "--from: expected X,Y";
        QTest::newRow("algorithm") << QStringList{"--algorithm", "a*"} << "expected auto, recursive, astar";
        QTest::newRow("weight") << QStringList{"--weight", "nan"} << "--weight: expected a number";
        QTest::newRow("refused") << QStringList{"--algorithm", "jps"} << "weighted terrain";
        QTest::newRow("unknown") << QStringList{"--fast"} << "--fast";
    }

    void badUsageIsNamed() {
        QFETCH(QStringList, options);
        QFETCH(QString, says);
        const CliRun run = runCli(QStringList{"path", putFile(folder_, "a.txt", grid)} + options);
        QVERIFY2(run.status == 2 && run.err.contains(says) && run.out.isEmpty(), qPrintable(run.err));
    }

    void badFilesNameThePlaceAndTheCause_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("says");
        const auto row = [](const char* name, const QByteArray& bytes, const char* says) {
            QTest::newRow(name) << name << bytes << says;
        };
        const auto map = [](const char* members) {
            return "{\"gridwright\": 1, \"map\": {\"width\": 2, \"height\": 1, " + QByteArray(members) + "}}";
        };
        row("typo.txt", "..x..\n.....\n", "typo.txt:1:3: expected .");
        row("ragged.txt", "....\n...\n", "ragged.txt:2: this row has 3 cells");
        row("twice.txt", "S.\n.S\n", "twice.txt:2:2: a second start");
        row("empty.txt", "", "has no cells");
        row("short.map", movingAiMap.chopped(5), "short.map:5: the file ends after 1 of 2 rows");
        row("huge.map", "height 99999\nwidth 99999\nmap\n", "huge.map:3: a map of 99999 x 99999 is too large");
        row("lost.scen", "version 1\n0 gone.map 1 1 0 0 0 0 0\n", "its map, gone.map, is not in the same folder");
        row("cell.gridwright", map("\"rows\": [\".?\"]"), "map.rows[0]: the cell at x = 1");
        row("key.gridwright", map("\"rows\": [\"..\"], \"diagonals\": \"never\""), "map: unknown key \"diagonals\"");
        row("cost.gridwright",
            map("\"terrains\": [{\"symbol\": \".\", \"name\": \"a\", \"colour\": \"#000000\", \"cost\": 0}]"),
            "map.terrains[0].cost");
        row("deep.gridwright", QByteArray(1'000'000, '['), "nested more than 100 deep");
        row("what.doc", "", "cannot open this kind of file");
    }

    void badFilesNameThePlaceAndTheCause() {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        QFETCH(QString, says);
        const CliRun run = runCli({"info", putFile(folder_, name, bytes)});
        QVERIFY2(run.status == 2 && run.err.contains(name) && run.err.contains(says), qPrintable(run.err));
    }

    void filesAsPeopleSaveThemReadAsCleanOnes_data() {
        QTest::addColumn<QString>("suffix");
        QTest::addColumn<QByteArray>("clean");
        QTest::addColumn<QByteArray>("saved");
        for (const auto& [suffix, clean] : {std::pair{"txt", grid}, {"map", movingAiMap}}) {
            const auto row = [&, kind = suffix, text = clean](const char* name, const QByteArray& saved) {
                QTest::addRow("%s, %s", kind, name) << kind << text << saved;
            };
            row("CRLF and a BOM", "\xef\xbb\xbf" + QByteArray(clean).replace("\n", "\r\n"));
            row("UTF-16",
                QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(QString::fromUtf8(clean)));
            row("a title and empty rows", "Level 2, the cellar\n\n" + QByteArray(clean).replace("\n", "\n\n"));
            row("trailing spaces and no last line end", QByteArray(clean).replace("\n", "  \n").trimmed());
            row("lower case", clean.toLower());
        }
        QTest::newRow("txt, stripped spaces") << "txt" << QByteArray("#S..\n#.#G\n") << QByteArray("#S\n# #G\n");
    }

    void filesAsPeopleSaveThemReadAsCleanOnes() {
        QFETCH(QString, suffix);
        QFETCH(QByteArray, clean);
        QFETCH(QByteArray, saved);
        QCOMPARE(convert(putFile(folder_, "clean." + suffix, clean), "1.gridwright"),
                 convert(putFile(folder_, "gespeichert ä." + suffix.toUpper(), saved), "2.gridwright"));
    }

    void convertKeepsWhatItCanAndSaysWhatItCannot() {
        for (const auto& [name, bytes] :
             {std::pair{"same.txt", grid}, {"same.map", QByteArray(movingAiMap).replace('G', '.')}}) {
            const QString between = QString(name) + ".gridwright";
            convert(putFile(folder_, name, bytes), between);
            QCOMPARE(convert(folder_.filePath(between), QString("back-") + name), bytes);
        }
        const CliRun lossy = runCli({"convert", sourcePath("resources/scenarios/recursive-vs-astar.gridwright"),
                                     folder_.filePath("lossy.txt")});
        QVERIFY2(lossy.status == 0 && lossy.out.contains("cannot hold the terrain road (0.5), which becomes floor"),
                 qPrintable(lossy.out));
        QCOMPARE(runCli({"convert", folder_.filePath("same.txt"), folder_.filePath("missing/out.txt")}).status, 2);
    }

    void benchCountsMismatches() {
        putFile(folder_, "b.map", movingAiMap);
        const QString scen =
            putFile(folder_, "b.scen",
                    "version 1.0\r\n\r\n0 C:\\maps\\b.map 4 2 0 0 2 1 2.41\r\n0 C:\\maps\\b.map 4 2 0 0 3 0 0");
        const CliRun good = runCli({"bench", scen, "--algorithm", "astar,jps", "--repeat", "2", "--json"});
        QCOMPARE(good.status, 0);
        QVERIFY(good.json()[1]["algorithm"] == "jps" && good.json()[1]["queries"] == 2 &&
                good.json()[1]["mean_us"].toDouble() > 0);
        QCOMPARE(runCli({"info", scen, "--json"}).json()["blocked"], 3);

        const CliRun bad = runCli(
            {"bench", putFile(folder_, "c.scen", "0;other;4;2;0;0;2;1;2,2\n"), "--map", folder_.filePath("b.map")});
        QVERIFY2(bad.status == 1 && bad.out.contains("line 1: 0,0 to 2,1 should cost 2.2, but costs 2.4142"),
                 qPrintable(bad.out + bad.err));
    }

    void readsATraceInYaml() {
        const QByteArray yaml =
            "version: 1.4.0\nevents:\n- {type: source, id: a, x: 0, y: 0}\n- {type: destination, id: b, x: 1, y: 1}\n"
            "- {type: expand, id: a, pId: null}\n- {type: generate, id: b, pId: a, g: 1.5, f: 2}\n- {type: note, id: "
            "9}\n";
        const QString file = putFile(folder_, "t.trace.yaml", yaml);
        const auto imported = openTrace(file, {2, 2}, Trace::defaultByteLimit);
        QVERIFY(imported && imported->path == (std::vector<Cell>{{0, 0}, {1, 1}}));
        QCOMPARE(imported->trace->node({1, 1}, 1)->h, 0.5);
        QVERIFY(openTrace(file, {2, 1}, 1)
                    .error()
                    .message.ends_with("events[1]: 1,1 is not a cell of the open map, which is 2 x 1"));
        QVERIFY(!openTrace(putFile(folder_, "deep.yaml", QByteArray(100'000, '[')), {2, 2}, 1));
    }

private:
    QByteArray convert(const QString& from, const QString& name) {
        QFile::remove(folder_.filePath(name));
        const CliRun run = runCli({"convert", from, folder_.filePath(name)});
        return run.status == 0 ? QByteArray::fromStdString(readBytes(folder_.filePath(name))) : run.err.toUtf8();
    }

    QTemporaryDir folder_;
};

GRIDWRIGHT_TEST("map_commands_test", MapCommandsTest)

} // namespace map_commands_test

#include "map_commands_test.moc"
