#include "support/cli/command_line.h"
#include "support/data.h"
#include "support/test_main.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonObject>

namespace chart_commands_test {

using namespace gridwright::testing;

class ChartCommandsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    const QString light_ = sourcePath("resources/scenarios/traffic-light.gridwright");

    QString putChart(const QString& name, const QByteArray& body) {
        return putFile(folder_, name,
                       "<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0'>" + body + "</scxml>");
    }

private slots:
    void chartFollowsEventsAndWaits() {
        const QString file = putChart("a.scxml", R"(<state id="A"><transition event="go" target="B"/></state>
            <state id="B"><onentry><send event="t" delay="0.1s"/></onentry><transition event="t" target="C"/></state>
            <final id="C"/>)");
        const CliRun run = runCli({"chart", file, "--send", "go, +99ms,+1ms", "--json"});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.json()["steps"][0]["active"].toArray(), QJsonArray{"A"});
        QCOMPARE(run.json()["steps"][2]["active"].toArray(), QJsonArray{"B"});
        QCOMPARE(run.json()["final"].toString(), "C");
        QCOMPARE(runCli({"chart", file, "--send", "+soon"}).status, 2);
        QCOMPARE(runCli({"run", file, "--for", "1s", "--json"}).json()["charts"]["a"].toArray(), QJsonArray{"A"});
    }

    void anEndlessLoopIsNamed() {
        const QString file = putChart("b.scxml", R"(<state id="A"><transition target="B"/></state>
            <state id="B"><transition target="A"/></state>)");
        const CliRun run = runCli({"chart", file, "--json"});
        QCOMPARE(run.status, 1);
        QVERIFY(run.json()["halted"].toString().contains("A → B"));
        QCOMPARE(runCli({"check", file}).status, 1);
    }

    void sourcesStayInTheChartsFolder() {
        QVERIFY(QDir(folder_.path()).mkpath("in/deep") && QDir(folder_.path()).mkpath("in2"));
        QVERIFY(QFile::link(putFile(folder_, "in2/outside.json", "7"), folder_.filePath("in/out.json")));
        QVERIFY(QFile::link(folder_.filePath("in2"), folder_.filePath("in/door")));
        QVERIFY(QFile::link(putFile(folder_, "in/deep/inside.json", "7"), folder_.filePath("in/near.json")));
        const auto read = [this](const QByteArray& source) {
            return runCli(
                {"chart", putChart("in/c.scxml", R"(<datamodel><data id="n" src=")" + source + R"("/></datamodel>
                <state id="A"><transition cond="n == 7" target="Read"/></state><final id="Read"/>)")});
        };
        for (const char* source : {"deep/inside.json", "near.json"})
            QVERIFY2(read(source).out.contains("Finished in Read"), source);
        for (const char* source : {"out.json", "door/outside.json", "../in2/outside.json", "missing.json"}) {
            const CliRun run = read(source);
            QCOMPARE(run.status, 2);
            QVERIFY2(run.err.contains(source), qPrintable(run.err));
        }
    }

    void anEventCarriesJson() {
        const QString file = putChart(
            "hit.scxml",
            "<state id='A'><transition event='hit' cond='_event.data.n > 5' target='B'/></state>"
            "<state id='B'><transition event='say'><log expr='JSON.stringify(_event.data)'/></transition></state>");
        const auto send = [&](const QString& list) { return runCli({"chart", file, "--send", list, "--json"}); };
        const QJsonDocument hits = send("a,hit={\"n\":1},hit = {\"m\": [1, 2], \"n\": 9} ,+1s").json();
        QCOMPARE(hits["steps"].toArray().size(), 5);
        QCOMPARE(hits["steps"][2]["active"].toArray(), QJsonArray{"A"});
        QCOMPARE(hits["steps"][3]["active"].toArray(), QJsonArray{"B"});
        const QStringList values{"7", "\"a, b=}\"", "\"\\\",\\\\\"", "[{\"]\":null},\"ü\"]", "false"};
        QCOMPARE(send("hit={\"n\":9},say=" + values.join(",say=")).err, values.join('\n') + '\n');
        for (const char* bad : {"hit={n:9}", "hit=", "hit={\"n\":9,go", "hit=\"a", "hit=1 2", "hit=]"}) {
            const CliRun run = send(bad);
            QVERIFY2(run.status == 2 && run.out.isEmpty() && run.err.contains("is not JSON"), bad);
        }
        QVERIFY(send("=1").err.contains("names no event") && send("a b=1").err.contains("has a space"));
    }

    void aRepeatedErrorIsShownOnceWithItsCount() {
        const QString flood =
            putChart("flood.scxml",
                     "<state id='Idle'><transition cond='hungry and awake' target='Eat'/></state><state id='Eat'/>");
        const CliRun flooded = runCli({"chart", flood});
        QCOMPARE(flooded.err.count("'and'"), 1);
        QVERIFY2(flooded.err.count('\n') <= 2 && flooded.err.contains(" times)"), qPrintable(flooded.err.left(999)));

        const QString file =
            putChart("twice.scxml",
                     "<state id='A'><transition event='go'><log expr='1'/><script>no()</script></transition></state>");
        const CliRun run = runCli({"chart", file, "--send", "go,go,go", "--json"});
        QCOMPARE(run.json()["errors"].toArray().size(), 1);
        const QString error = run.json()["errors"][0].toString();
        QVERIFY2(error.endsWith(" (3 times)"), qPrintable(error));
        QCOMPARE(run.err, "1\n1\n1\n" + error + '\n');
    }

    void aChartHasNoMap() {
        const QString file = putChart("no-map.scxml", "<state id='A'/>");
        const QString queries = putFile(folder_, "a.scen", "0 a.map 48 32 0 0 1 0 1\n");
        for (const QStringList& command : QList<QStringList>{{"info", file},
                                                             {"path", file, "--from", "0,0", "--to", "1,1"},
                                                             {"bench", queries, "--map", file},
                                                             {"convert", file, folder_.filePath("a.tmx")}}) {
            const CliRun run = runCli(command);
            QCOMPARE(run.status, 2);
            QCOMPARE(run.err, file + ": a chart has no map\n");
        }
    }

    void convertsBothWays() {
        const QString scxml = folder_.filePath("light.scxml");
        const QString back = folder_.filePath("light.gridwright");
        QCOMPARE(runCli({"convert", light_, scxml}).status, 0);
        QVERIFY(!runCli({"convert", scxml, back}).out.contains("cannot hold"));
        QCOMPARE(runCli({"run", back, "--for", "9s", "--seek", "2.3s", "--json"})
                     .json()["charts"]["traffic-light"]
                     .toArray(),
                 (QJsonArray{"PassBlink", "Lit"}));
        for (const auto& [name, word] : {std::pair("light.dot", "digraph"), {"light.mmd", "stateDiagram-v2"}}) {
            QCOMPARE(runCli({"convert", scxml, folder_.filePath(name)}).status, 0);
            QVERIFY(readBytes(folder_.filePath(name)).find(word) != std::string::npos);
        }
    }
};

GRIDWRIGHT_TEST("chart_commands_test", ChartCommandsTest)

} // namespace chart_commands_test

#include "chart_commands_test.moc"
