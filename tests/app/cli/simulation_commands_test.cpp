#include "support/cli/command_line.h"
#include "support/data.h"
#include "support/test_main.h"

#include <QJsonArray>
#include <QJsonObject>

namespace simulation_commands_test {

using namespace gridwright::testing;

class SimulationCommandsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    const QString example_ = sourcePath("resources/scenarios/task-scheduler.gridwright");

private slots:
    void scriptPrintsItsLog() {
        const QString file = putFile(folder_, "a.js", "\xef\xbb\xbflog('a', 1);\r\nwait(2.5);\r\nlog(now());\r\n");
        QCOMPARE(runCli({"script", file}).out, "a 1\n2.5\n");
        QCOMPARE(runCli({"script", file, "--for", "2.5s"}).out, "a 1\n2.5\n");
        const CliRun run = runCli({"script", file, "--for", "250ms", "--json"});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.json()["log"].toArray(), QJsonArray{"a 1"});
    }

    void scriptPrintsMoreThanAHistoryHolds() {
        const CliRun run = runCli({"script", putFile(folder_, "b.js", "for (let i = 0; i < 30000; i++) log(i)")});
        QCOMPARE(run.out.count('\n'), 30'000);
    }

    void aScriptWithoutAnEndIsStopped() {
        const CliRun run = runCli({"script", putFile(folder_, "c.js", "every(1800, () => log(now()))")});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.out, "1800\n3600\n");
        QVERIFY(run.err.contains("--for"));
    }

    void aScriptThatMultipliesItselfIsStopped() {
        const CliRun run =
            runCli({"script",
                    putFile(folder_, "f.js",
                            "const a = Array(1e5); function f() { nextTick(); a.fill(0); start(f); start(f) } f()")});
        QCOMPARE(run.status, 2);
        QVERIFY2(run.err.contains("ran out of instructions"), qPrintable(run.err));
    }

    void aFailingScriptNamesItsLine() {
        const QString file = putFile(folder_, "d.js", "after(1, () => log('alive'));\nwhile (true) {}");
        const CliRun run = runCli({"script", file});
        QCOMPARE(run.status, 2);
        QCOMPARE(run.out, "alive\n");
        QVERIFY2(run.err.startsWith(file + ":2:"), qPrintable(run.err));

        const CliRun refused = runCli({"script", putFile(folder_, "e.js", "log(1);\n  import A")});
        QCOMPARE(refused.status, 2);
        QVERIFY2(refused.out.isEmpty() && refused.err.contains("e.js:2:3:"), qPrintable(refused.err));
    }

    void aRepeatedErrorIsShownOnceWithItsCount() {
        const QString source = "for (let i = 1; i <= 5; i++) after(i, () => { log('same'); no() })";
        const CliRun script = runCli({"script", putFile(folder_, "g.js", source.toUtf8())});
        QCOMPARE(script.out, QString("same\n").repeated(5));
        QVERIFY2(script.status == 2 && script.err.count('\n') == 1 && script.err.endsWith(" (5 times)\n"),
                 qPrintable(script.err));

        const QString file =
            putFile(folder_, "g.gridwright",
                    "{\"gridwright\": 1, \"schedule\": {\"scripts\": [{\"name\": \"s\", \"source\": \"" +
                        source.toUtf8() + "\"}]}}");
        const QJsonArray errors =
            runCli({"run", file, "--for", "9s", "--seek", "3.5s", "--json"}).json()["errors"].toArray();
        QVERIFY(errors.size() == 1 && errors[0].toString().endsWith(" (3 times)"));
        QCOMPARE(runCli({"run", file, "--for", "9s", "--seek", "0.5s"}).status, 0);
    }

    void aChartsFloodIsCounted() {
        const QString file = putFile(folder_, "flood.scxml", "<scxml><state><transition cond='no()'/></state></scxml>");
        for (const QString& shown : {runCli({"run", file, "--for", "0.1s"}).err, runCli({"check", file}).out,
                                     runCli({"check", file, "--json"}).out})
            QVERIFY2(shown.count(" is not ") == 1 && shown.contains(" times)") && shown.size() < 1000,
                     qPrintable(shown.left(1000)));
    }

    void seekingEqualsAShorterRun() {
        const QJsonDocument straight = runCli({"run", example_, "--for", "2.5s", "--json"}).json();
        const QJsonDocument sought = runCli({"run", example_, "--for", "10s", "--seek", "2.5s", "--json"}).json();
        QCOMPARE(straight["hash"].toString().size(), 16);
        QCOMPARE(straight["log"].toArray().last(), "boom");
        for (const char* key : {"hash", "log", "tick", "agents", "charts"})
            QCOMPARE(sought[key], straight[key]);
        QVERIFY(straight["mean_tick_us"].toDouble() > 0 && straight["charts"].isObject());
        QVERIFY(runCli({"run", example_, "--for", "2.5s", "--seed", "2", "--json"}).json()["hash"] != straight["hash"]);
        QVERIFY(runCli({"run", example_, "--for", "2.5s"}).out.contains(straight["hash"].toString()));
    }

    void runStopsAtTheEndOfTheGameAndReportsIt() {
        const auto game = [&](const QByteArray& source) {
            return putFile(folder_, "game.gridwright",
                           "{\"gridwright\": 1, \"schedule\": {\"scripts\": [{\"name\": \"s\", \"source\": \"" +
                               source + "\"}]}}");
        };
        const QString lost = game("after(2, () => lose('Caught')); after(3, () => log('late'))");
        const CliRun run = runCli({"run", lost, "--for", "9s", "--json"});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.json()["result"].toObject(),
                 (QJsonObject{{"outcome", "lost"}, {"message", "Caught"}, {"cause", "script 's':1"}}));
        QCOMPARE(run.json()["time"].toDouble(), 2.0);
        QCOMPARE(run.json()["log"].toArray(), QJsonArray());
        QVERIFY(runCli({"run", lost, "--for", "9s"}).out.simplified().startsWith("result lost: Caught hash"));
        QCOMPARE(runCli({"run", lost, "--for", "9s", "--seek", "5s", "--json"}).json()["hash"], run.json()["hash"]);
        QVERIFY(runCli({"run", lost, "--for", "9s", "--seek", "1s", "--json"}).json()["result"].isNull());
        QVERIFY(!runCli({"run", lost, "--for", "1s"}).out.contains("result"));
        QVERIFY(runCli({"run", game("win()"), "--for", "1s"}).out.simplified().startsWith("result won hash"));
    }

    void badOptionsAreNamed() {
        const QList<QStringList> options{
            {"--for", "5"}, {"--for", "1s", "--seek", "2s"}, {"--for", "1s", "--seed", "1.5"}, {}};
        for (const QStringList& given : options) {
            const CliRun run = runCli(QStringList{"run", example_} + given);
            QCOMPARE(run.status, 2);
            QVERIFY2(run.err.contains(given.value(given.size() - 2, "--for")), qPrintable(run.err));
        }
    }

    void checkListsProblems() {
        const CliRun clean = runCli({"check", example_, "--json"});
        QCOMPARE(clean.status, 0);
        QCOMPARE(clean.out, "[]\n");

        const QString file = putFile(folder_, "bad.gridwright", R"({"gridwright": 1, "schedule":
            {"tasks": [{"name": "t", "delay": 1, "source": ["log(1);", "let = ;"]}]}})");
        const CliRun run = runCli({"check", file, "--json"});
        QCOMPARE(run.status, 1);
        QCOMPARE(run.json()[0]["severity"], "error");
        QVERIFY(run.json()[0]["where"].toString().startsWith("task 't':2:"));
        QVERIFY(runCli({"run", file, "--for", "1s"}).err.startsWith(file + ": task 't':2:"));
    }
};

GRIDWRIGHT_TEST("simulation_commands_test", SimulationCommandsTest)

} // namespace simulation_commands_test

#include "simulation_commands_test.moc"
