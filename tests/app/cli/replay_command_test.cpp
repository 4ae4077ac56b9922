// `run` with recordings and save games.
#include "support/cli/command_line.h"
#include "support/data.h"
#include "support/sample_game.h"
#include "support/test_main.h"

#include "app/files/formats.h"

#include <gridwright/io/save_game.h>

#include <QJsonArray>
#include <QJsonObject>
#include <QStringEncoder>

namespace replay_command_test {

using namespace gridwright;
using namespace gridwright::testing;

class ReplayCommandTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    SampleGame game_;
    std::uint64_t hashAfterOneSecond_ = 0;

    QString put(const QString& name, const std::string& bytes) {
        return putFile(folder_, name, QByteArray::fromStdString(bytes));
    }
    static std::uint64_t hashOf(const CliRun& run) { return run.json()["hash"].toString().toULongLong(nullptr, 16); }

private slots:
    void initTestCase() {
        game_.record();
        game_.playTo(50, oneSecond / 50);
        hashAfterOneSecond_ = game_.hash();
        game_.bookmark("creeping");
        game_.playTo(150, oneSecond / 50);
    }

    void aRunReplaysFromItsRecording() {
        const QString out = folder_.filePath("heist.gwrun");
        const QStringList run{
            "run", sourcePath("resources/scenarios/guards.gridwright"), "--for", "5s", "--seed", "4", "--json"};
        QJsonObject played = runCli(run + QStringList{"--record", out}).json().object();
        const CliRun replay = runCli({"run", out, "--json"});
        QCOMPARE(replay.err, "");
        QCOMPARE(replay.status, 0);
        QVERIFY(played["agents"].toInt() > 0);
        played.remove("mean_tick_us");
        for (const QString& key : played.keys())
            QCOMPARE(replay.json()[key], played.value(key));
        const QStringList seek{"--seek", "2s"};
        QCOMPARE(hashOf(runCli(QStringList{"run", out, "--json"} + seek)), hashOf(runCli(run + seek)));
    }

    void aGameReplaysWithItsAnswers() {
        const QString file = put("game.gwrun", game_.recording);
        const CliRun run = runCli({"run", file, "--json"});
        QCOMPARE(run.status, 0);
        QCOMPARE(hashOf(run), game_.hash());
        QCOMPARE(run.json()["log"][0].toString(), "level 7");
        QCOMPARE(run.json()["bookmarks"][0]["tick"].toInt(), 50);
        QVERIFY(run.json()["departure"].isNull() && run.json()["cut_short"].isNull());
        QCOMPARE(hashOf(runCli({"run", file, "--seek", "1s", "--json"})), hashAfterOneSecond_);
    }

    void aDepartureNamesItsTick() {
        const CliRun run = runCli({"run", put("wrong.gwrun", game_.withWrongHash(77)), "--seek", "1s", "--json"});
        QCOMPARE(run.status, 1);
        QVERIFY2(run.err.contains("wrong.gwrun: the replay departs from its recording at tick 77"),
                 qPrintable(run.err));
        QCOMPARE(run.json()["departure"].toInt(), 77);
    }

    void aFileThatWasCutShortReplaysAsFarAsItGoes() {
        const CliRun run =
            runCli({"run", put("cut.gwrun", game_.recording.substr(0, game_.recording.size() - 9)), "--json"});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.json()["tick"].toInt(), 149);
        QVERIFY2(run.err.contains("cut short") && run.err.contains("tick 149"), qPrintable(run.err));
    }

    void aDamagedLineIsNamed() {
        const CliRun run = runCli({"run", put("damaged.gwrun", game_.recording + "{oops\n"), "--json"});
        QCOMPARE(run.status, 2);
        QCOMPARE(hashOf(run), game_.hash());
        const auto line = std::ranges::count(game_.recording, '\n') + 1;
        QVERIFY2(run.err.contains(QString("damaged.gwrun:%1:").arg(line)), qPrintable(run.err));
    }

    void windowsToolsChangeNothing() {
        const QString text = QString::fromStdString(game_.recording).replace("\n", "\r\n\r\n").trimmed();
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE}) {
            const QByteArray bytes = QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text);
            const CliRun run = runCli({"run", putFile(folder_, "WINDOWS.GWRUN", bytes), "--json"});
            QCOMPARE(run.err, "");
            QCOMPARE(hashOf(run), game_.hash());
        }
    }

    void otherCommandsTakeItsScenario() {
        const QString file = put("game.gwrun", game_.recording);
        QCOMPARE(runCli({"check", file}).status, 0);
        QCOMPARE(runCli({"info", file, "--json"}).json()["agents"].toInt(), 2);
        QCOMPARE(runCli({"convert", file, folder_.filePath("game.gridwright")}).status, 0);
        QVERIFY(*openFile(folder_.filePath("game.gridwright")) == SampleGame::scenario());
    }

    void aSaveGameGoesOnAndRecordsFromWhereItWasSaved() {
        SampleGame game;
        game.playTo(30);
        QVERIFY(game.run.act(RunCode{"log('pending')"}));
        const QString save = put("slot.gwsave", *writeSave(game.run));
        const QString out = folder_.filePath("later.gwrun");
        const CliRun run = runCli({"run", save, "--for", "250ms", "--record", out, "--json"});
        QCOMPARE(run.err, "");
        QCOMPARE(run.json()["log"].toArray(), QJsonArray{"pending"});
        QVERIFY(run.json()["time"].toDouble() > 0.74);
        QVERIFY(game.run.act(DetachGame{}));
        while (game.run.simulation().tick() < run.json()["tick"].toInt())
            QVERIFY(game.run.tick());
        QCOMPARE(hashOf(run), game.hash());
        QCOMPARE(hashOf(runCli({"run", out, "--json"})), game.hash());
        QVERIFY(runCli({"run", out, "--seek", "100ms"}).err.contains("must not be earlier"));
    }

    void badInputIsRefusedByName() {
        const QString file = put("game.gwrun", game_.recording);
        const QString scenario = put("a.gridwright", writeScenario(SampleGame::scenario()));
        const QList<std::pair<QStringList, QString>> cases{
            {{put("empty.gwrun", "")}, "empty.gwrun: it is empty"},
            {{put("begun.gwrun", game_.recording.substr(0, 40))}, "begun.gwrun: it was cut short in its first line"},
            {{put("other.gwrun", "hello\n")}, "other.gwrun:1:"},
            {{folder_.filePath("none.gwrun")}, "none.gwrun: cannot read it"},
            {{put("other.gwsave", "hello\n"), "--for", "1s"}, "other.gwsave: "},
            {{file, "--for", "1s"}, "--for does not apply"},
            {{file, "--seed", "2"}, "--seed"},
            {{file, "--seek", "4s"}, "later than 3s"},
            {{file, "--record", file}, "the input itself"},
            {{scenario, "--for", "1s", "--record", scenario}, "must end in .gwrun"},
            {{scenario, "--for", "1s", "--record", folder_.filePath("no/a.gwrun")}, "a.gwrun: cannot write it"}};
        for (const auto& [arguments, says] : cases) {
            const CliRun run = runCli(QStringList{"run"} + arguments);
            QVERIFY2(run.status == 2 && run.out.isEmpty() && run.err.contains(says), qPrintable(says + ": " + run.err));
        }
        QCOMPARE(readBytes(file), game_.recording);
    }
};

GRIDWRIGHT_TEST("replay_command_test", ReplayCommandTest)

} // namespace replay_command_test

#include "replay_command_test.moc"
