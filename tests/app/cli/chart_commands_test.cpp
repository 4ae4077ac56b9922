#include "support/cli/command_line.h"
#include "support/data.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonObject>
#include <QTest>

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

QTEST_GUILESS_MAIN(ChartCommandsTest)
#include "chart_commands_test.moc"
