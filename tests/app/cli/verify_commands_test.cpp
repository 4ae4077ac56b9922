// test, explore, sweep and playtest, as a user runs them.
#include "support/cli/command_line.h"
#include "support/data.h"
#include "support/test_main.h"

#include <QCoreApplication>
#include <QFile>
#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>

namespace verify_commands_test {

using namespace gridwright::testing;

class VerifyCommandsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    const QString crossroads_ = sourcePath("resources/scenarios/crossroads.gridwright");
    const QString heist_ = sourcePath("resources/scenarios/heist.gridwright");

    static QString contentOf(const QString& path) {
        QFile file(path);
        return file.open(QFile::ReadOnly) ? file.readAll() : "";
    }

private slots:
    void exploreProvesOrGivesInputsThatChartTakes() {
        const CliRun proof = runCli({"explore", crossroads_, "--json"});
        QCOMPARE(proof.status, 0);
        QCOMPARE(proof.json()["holds"], true);
        const CliRun found = runCli({"explore", crossroads_, "--never", "In('Walk')", "--json"});
        QVERIFY(found.status == 1 && found.json()["holds"] == false);
        const CliRun replay = runCli({"chart", crossroads_, "--send", found.json()["inputs"].toString(), "--json"});
        QVERIFY(replay.json()["steps"].toArray().last()["active"].toArray().contains("Walk"));
        QCOMPARE(runCli({"explore", crossroads_, "--never", "In('Walk')", "--events", "fault,repair"}).status, 0);
        const CliRun limited = runCli({"explore", crossroads_, "--limit", "5", "--json"});
        QVERIFY(limited.status == 1 && limited.json()["holds"].isNull());
        QCOMPARE(runCli({"explore", crossroads_, "--never", "In('Wlak')"}).status, 2);
    }

    void testReportsEachFileAndWritesJUnit() {
        const QString failing = putFile(folder_, "a.gridwright",
                                        contentOf(crossroads_).replace("In('Walk') &&", "!In('Walk') &&").toUtf8());
        const QString junit = folder_.filePath("out.xml");
        const CliRun run =
            runCli({"test", heist_, failing, "--seeds", "1..3", "--for", "5s", "--junit", junit, "--json"});
        QCOMPARE(run.status, 1);
        QCOMPARE(run.json().array().size(), 3);
        QCOMPARE(run.json()[1]["name"], "cars and walkers never go together");
        QCOMPARE(run.json()[1]["failed_seeds"].toArray(), QJsonArray({1, 2, 3}));
        QCOMPARE(contentOf(junit).count("<failure"), 1);
        QVERIFY(runCli({"test", crossroads_}).out.contains("state never entered: Fault"));
        QVERIFY(runCli({"run", failing, "--for", "1s"}).out.contains("failed at 0s"));

        const CliRun partly = runCli({"test", folder_.filePath("none.gridwright"), crossroads_, "--junit",
                                      folder_.filePath("new.xml"), "--json"});
        QVERIFY(partly.status == 2 && partly.json()[0]["passed"] == false && partly.json()[1]["passed"] == true);
        const QString before = contentOf(failing);
        QCOMPARE(runCli({"test", "--junit", failing, crossroads_}).status, 2);
        QCOMPARE(contentOf(failing), before);
    }

    void aTypeInheritsWhatIsSetAfterIt() {
        const QString file = putFile(folder_, "kin.gridwright", R"({"gridwright": 2, "world": {"types": [
            {"id": 1, "name": "guard", "senses": {"radius": 2}}, {"id": 2, "name": "captain", "parent": "guard"}]}})");
        const QString recording = folder_.filePath("kin.gwrun");
        const CliRun run = runCli({"run", file, "--for", "1s", "--set", "captain.senses.angle=10", "--set",
                                   "guard.senses.radius=13.5", "--record", recording});
        QCOMPARE(run.status, 0);
        QCOMPARE(contentOf(recording).count("13.5"), 2);
    }

    void aPlaytestsRecordingReplaysAndIsATest() {
        const QString recording = folder_.filePath("way.gwrun");
        const CliRun run =
            runCli({"playtest", heist_, "--goal", "inZone('exit', 'thief') == false", "--record", recording, "--json"});
        QVERIFY(run.status == 0 && run.json()["found"] == true);
        QCOMPARE(runCli({"run", recording, "--json"}).json()["tick"], run.json()["ticks"]);
        QCOMPARE(runCli({"test", recording}).status, 0);
        putFile(folder_, "way.gwrun", contentOf(recording).replace("4.5", "4.25").toUtf8());
        QVERIFY(runCli({"test", recording}).out.contains("departs"));
        const CliRun none = runCli({"playtest", heist_, "--goal", "false", "--budget", "50ms"});
        QVERIFY(none.status == 1 && none.out.contains("not a proof"));
    }

    void aSweepsRowIsTheRunWithThoseSettings() {
        const QString csv = folder_.filePath("rows.csv");
        const CliRun run = runCli({"sweep", heist_, "--for", "20s", "--seeds", "4..5", "--set", "autopilot=true",
                                   "--set", "guard.speed=1,3", "--measure", "(() => { const t = now(); return t; })()",
                                   "--csv", csv, "--json"});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.json()[3]["settings"].toObject(), QJsonObject({{"autopilot", 1}, {"guard.speed", 3}}));
        QCOMPARE(run.json()[3]["hash"], runCli({"run", heist_, "--for", "20s", "--seed", "5", "--set", "autopilot=1",
                                                "--set", "guard.speed=3", "--json"})
                                            .json()["hash"]);
        QCOMPARE(contentOf(csv).count('\n'), 5);
        QVERIFY(runCli({"sweep", heist_, "--for", "1s", "--set", "gaurd.speed=1"})
                    .err.contains("did you mean 'guard.speed'"));
        QCOMPARE(runCli({"sweep", heist_, "--for", "1s", "--set", "guard.speed=1,-1"}).status, 1);
    }

    void anInterruptedSweepKeepsItsRows() {
        const QString csv = folder_.filePath("part.csv");
        QProcess process;
        process.start(QCoreApplication::applicationDirPath() + "/../bin/gridwright-cli",
                      {"sweep", heist_, "--for", "10s", "--seeds", "1..1000000", "--csv", csv, "--json"});
        QTRY_VERIFY_WITH_TIMEOUT(contentOf(csv).count('\n') > 3, 60'000);
        process.terminate();
        QVERIFY(process.waitForFinished() && process.exitCode() == 1);
        QCOMPARE(QJsonDocument::fromJson(process.readAllStandardOutput()).array().size(),
                 contentOf(csv).count('\n') - 1);
    }
};

GRIDWRIGHT_TEST("verify_commands_test", VerifyCommandsTest)

} // namespace verify_commands_test

#include "verify_commands_test.moc"
