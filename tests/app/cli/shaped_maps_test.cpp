// The commands and the files, on maps with hexagons, barriers and links.
#include "support/cli/command_line.h"
#include "support/cli/level_files.h"
#include "support/data.h"
#include "support/test_main.h"

#include <gridwright/io/posthoc.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/search/lines.h>

#include <QJsonArray>
#include <QJsonObject>

namespace shaped_maps_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// A scenario on a map of 4 x 2. The JSON is written with single quotes.
QByteArray scenarioWith(const QByteArray& mapKeys, const QByteArray& otherKeys = {}) {
    QByteArray text = "{'gridwright': 2, " + otherKeys + "'map': {" + mapKeys +
                      ", 'width': 4, 'height': 2, 'rows': ['....', 'm###']}}";
    return text.replace('\'', '"');
}

QString example(const QString& name) {
    return sourcePath("resources/scenarios/" + name + ".gridwright");
}

QByteArray compact(const QJsonValue& list) {
    return QJsonDocument(list.toArray()).toJson(QJsonDocument::Compact);
}

} // namespace

class ShapedMapsTest : public QObject {
    Q_OBJECT

private slots:
    void rangeListsTheCellsWithinACost() {
        const QString file = put("'barriers': [{'from': '1,0', 'to': '2,0', 'one_way': true}], "
                                 "'links': [{'from': '0,0', 'to': '3,0', 'cost': 2.5}], "
                                 "'markers': [{'name': 'camp', 'cell': '1,0'}]");
        const auto cells = [&](const QStringList& options) {
            return compact(runCli(QStringList{"range", file, "--json"} + options).json()["cells"]);
        };
        QCOMPARE(cells({"--from", "camp", "--cost", "0"}), "[[1,0,0]]");
        QCOMPARE(cells({"--from", "camp", "--cost", "3.5"}), "[[1,0,0],[0,0,1],[0,1,3],[3,0,3.5]]");
        QCOMPARE(cells({"--from", "camp", "--cost", "3.5", "--step-cost", "enter"}), "[[1,0,0],[0,0,1],[3,0,3.5]]");
        QCOMPARE(runCli({"range", file, "--from", "2,0", "--cost", "1", "--json"}).json()["cells"].toArray().size(), 3);
        QVERIFY(cells({"--from", "3,1", "--cost", "1", "--profile", "fly"}).contains("[2,1,1]"));
        QCOMPARE(runCli({"range", file, "--from", "camp", "--cost", "1"}).out,
                 "cost    cells (2)\n0.0000  1,0\n1.0000  0,0\n");

        const CliRun walled = runCli({"range", file, "--from", "1,1", "--cost", "9", "--json"});
        QVERIFY(walled.status == 1 && walled.json()["cells"] == QJsonArray());
        for (const auto& [options, says] : {std::pair<QStringList, QString>{{"--from", "0,0"}, "--cost is required"},
                                            {{"--cost", "1"}, "give --from"},
                                            {{"--from", "4,0", "--cost", "1"}, "4,0 is outside the 4 x 2 map"},
                                            {{"--from", "cmp", "--cost", "1"}, "a marker such as camp"},
                                            {{"--from", "0,0", "--cost", "-1"}, "--cost: expected a number"},
                                            {{"--from", "0,0", "--cost", "nan"}, "--cost: expected a number"}}) {
            const CliRun refused = runCli(QStringList{"range", file} + options);
            QCOMPARE(refused.status, 2);
            VERIFY_SAYS(refused.err, says);
        }
    }

    void aBadKeyIsRefusedWithItsFileAndPlace_data() {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("says");
        QTest::newRow("apart")
            << "'barriers': [{'from': '0,0', 'to': '1,0'}, {'from': '0,0', 'to': '1,1'}]"
            << "map.barriers[1]: the barrier from 0,0 to 1,1 is between cells that are not neighbours";
        QTest::newRow("stagger decides") << "'shape': 'hex-rows', 'barriers': [{'from': '0,0', 'to': '1,1'}]"
                                         << "not neighbours";
        QTest::newRow("barrier outside") << "'barriers': [{'from': '3,0', 'to': '4,0'}]"
                                         << "outside the 4 x 2 map";
        QTest::newRow("link outside") << "'links': [{'from': '0,0', 'to': '0,-1'}]"
                                      << "map.links[0]: the link from 0,0 to 0,-1 has an end outside";
        QTest::newRow("loop") << "'links': [{'from': '0,0', 'to': '0,0'}]"
                              << "joins a cell to itself";
        QTest::newRow("negative") << "'links': [{'from': '0,0', 'to': '2,0', 'cost': -1}]"
                                  << "must cost from 0 to 1000000";
        QTest::newRow("word") << "'links': [{'from': '0,0', 'to': '2,0', 'cost': 'low'}]"
                              << "map.links[0].cost: expected a number";
        QTest::newRow("misspelt") << "'links': [{'from': '0,0', 'to': '2,0', 'oneway': true}]"
                                  << "oneway";
        QTest::newRow("shape") << "'shape': 'hex'"
                               << "map.shape: expected square, hex-rows or hex-columns";
        QTest::newRow("stagger") << "'stagger': 'both'"
                                 << "map.stagger: expected odd or even";
    }
    void aBadKeyIsRefusedWithItsFileAndPlace() {
        QFETCH(QString, keys);
        QFETCH(QString, says);
        const CliRun refused = runCli({"info", put(keys.toUtf8())});
        QCOMPARE(refused.status, 2);
        VERIFY_SAYS(refused.err, "a.gridwright");
        VERIFY_SAYS(refused.err, says);
    }

    void onlyAFileThatUsesANewKeySaysTwo() {
        const auto saved = [](const QByteArray& keys) {
            return QString::fromStdString(writeScenario(*readScenario(scenarioWith(keys).toStdString())));
        };
        VERIFY_SAYS(saved("'shape': 'square', 'barriers': [], 'links': []"), "\"gridwright\": 1");
        for (const char* keys : {"'shape': 'hex-columns'", "'barriers': [{'from': '0,0', 'to': '1,0'}]",
                                 "'links': [{'from': '0,0', 'to': '2,0'}]"})
            VERIFY_SAYS(saved(keys), "\"gridwright\": 2");
        VERIFY_SAYS(saved("'barriers': [{'from': '1,0', 'to': '0,0', 'low': true}]"),
                    QString("\n      {'from': '0,0', 'to': '1,0', 'low': true}\n").replace('\'', '"'));
    }

    void anExportCarriesEachOrSaysThatItCannot() {
        const QString file = put("'shape': 'hex-columns', 'stagger': 'even', 'barriers': [{'from': '0,0', 'to': "
                                 "'1,0'}], 'links': [{'from': '0,0', 'to': '2,0'}]");
        for (const QString suffix : {"tmx", "png", "txt", "map", "csv"}) {
            const QString out = files_.path("out." + suffix);
            const QString report = runCli({"convert", file, out}).out;
            QCOMPARE(report.contains("the barriers (1)"), suffix != "tmx");
            QCOMPARE(report.contains("the links (1)"), suffix != "tmx");
            const bool carried = suffix == "tmx" || suffix == "png";
            QCOMPARE(report.contains("the shape (hex-columns)"), !carried);
            if (!carried) continue;
            const QJsonDocument info = runCli({"info", out, "--json"}).json();
            QVERIFY(info["shape"] == "hex-columns" && info["stagger"] == "even" && info["blocked"] == 3);
            QCOMPARE(info["barriers"].toInt() + info["links"].toInt(), suffix == "tmx" ? 2 : 0);
            VERIFY_SAYS(runCli({"info", out, "--cell-size", "2"}).err, "hexagons");
        }
        VERIFY_SAYS(runCli({"convert", files_.put("b.txt", "#.\n"), file}).err, "hexagonal cells, barriers, links");
    }

    void checkWarnsOfUselessLinksAndOfPatrolsThatCannotReturn() {
        VERIFY_SAYS(runCli({"check", put("'links': [{'from': '0,0', 'to': '2,1'}]")}).out, "its end 2,1 in a wall");
        const QByteArray world = "'world': {'types': [{'name': 't'}], 'agents': [{'name': 'a', 'type': 't', 'at': "
                                 "'3,0', 'waypoints': ['0,0', '2,0']}]}, ";
        const QByteArray ledge = "'barriers': [{'from': '1,0', 'to': '2,0', 'one_way': true}]";
        VERIFY_SAYS(runCli({"check", put(ledge, world)}).out,
                    "its waypoint 2, at 2,0, cannot be reached from 0,0, only the other way");
        const QString withLadder = put(ledge + ", 'links': [{'from': '0,1', 'to': '3,0', 'one_way': true}]", world);
        QVERIFY(runCli({"check", withLadder, "--json"}).json().array().isEmpty());
    }

    void benchTakesAMapWithLinks() {
        const QString map = put("'links': [{'from': '0,0', 'to': '3,0', 'cost': 0.5}]");
        const QString scen = files_.put("a.scen", "version 1\n0\ta.map\t4\t2\t0\t0\t2\t0\t1.5\n");
        QCOMPARE(runCli({"bench", scen, "--map", map, "--algorithm", "auto,astar,dijkstra"}).status, 0);
    }

    void inTheExamplesTheWayDownIsNotTheWayUp() {
        const auto path = [](const QString& name, const QString& query) {
            return runCli({"path", example(name), "--query", query, "--json"}).json();
        };
        const auto linkTaken = [](const QJsonDocument& found) {
            const int at = found["links"][0].toInt();
            return compact(QJsonArray{found["path"][at], found["path"][at + 1]});
        };
        QCOMPARE(linkTaken(path("two-storey-house", "way up")), "[[9,2],[25,2]]");
        QCOMPARE(linkTaken(path("two-storey-house", "way down")), "[[21,11],[5,12]]");
        QVERIFY(path("hex-tactics", "up the hill")["cost"].toDouble() >
                path("hex-tactics", "down the cliff")["cost"].toDouble() + 2);
        for (const QString name : {"two-storey-house", "hex-tactics"}) {
            const std::string text = readBytes(example(name));
            QVERIFY(writeScenario(*readScenario(text)) == text);
            QVERIFY(runCli({"check", example(name), "--json"}).json().array().isEmpty());
        }
    }

    void aTraceThroughALinkReadsBackAsALegalPath() {
        for (const QString name : {"two-storey-house", "hex-tactics"}) {
            const Scenario scenario = *openFile(example(name));
            const SearchMap map(scenario.map);
            for (const Query& query : scenario.paths.queries) {
                Trace trace(map.bounds().size(), maxPosthocBytes);
                Pathfinder pathfinder(map, {Algorithm::AStar});
                const PathResult& found = pathfinder.find(*query.request(), &trace);
                const std::string text = writePosthoc(trace, *query.start, *query.goal, turnsOf(found.waypoints, map),
                                                      maxPosthocBytes, scenario.map.shape)
                                             .text;
                QCOMPARE(text.find("$.x + ($.y) % 2 / 2") != std::string::npos, name == "hex-tactics");
                const auto read = readPosthocJson(text, map.bounds().size(), maxPosthocBytes);
                const auto cost = judgePath(map, read->path, *query.start, *query.goal);
                QVERIFY(cost && std::abs(*cost - found.cost) < 1e-6);
            }
        }
    }

private:
    QString put(const QByteArray& mapKeys, const QByteArray& otherKeys = {}) const {
        return files_.put("a.gridwright", scenarioWith(mapKeys, otherKeys));
    }

    LevelFiles files_;
};

GRIDWRIGHT_TEST("shaped_maps_test", ShapedMapsTest)

} // namespace shaped_maps_test

#include "shaped_maps_test.moc"
