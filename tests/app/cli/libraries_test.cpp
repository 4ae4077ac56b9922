#include "support/cli/command_line.h"
#include "support/cli/level_files.h"
#include "support/test_main.h"

#include "app/files/library_files.h"

#include <gridwright/io/sharing.h>

#include <QDir>

namespace libraries_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

Scenario greeting(const std::string& words) {
    return {.schedule = {.scripts = {{{1}, "greet", "log('" + words + "')"}}}};
}

Scenario takingGreeting(const Scenario& scenario, const QString& path) {
    return takeFromLibrary(scenario, path.toStdString(), greeting("old words"), {{"script", "greet"}})->scenario;
}

} // namespace

class LibrariesTest : public QObject {
    Q_OBJECT

private slots:
    void aRunHasTheLibrarysFixOrElseItsOwnCopy() {
        const LevelFiles files;
        const QString libraryPath = files.put("game/common.gridwright", {});
        Scenario library{.schedule = {.scripts = {{{1}, "greet", "log('old words')"}}}};
        const auto taken = takeFromLibrary({}, libraryPath.toStdString(), library, {{"script", "greet"}});
        QVERIFY(exportFile(taken->scenario, files.put("game/levels/one.gridwright", {})));
        library.schedule.scripts[0].source = "log('new words')";
        QVERIFY(exportFile(library, libraryPath));

        QVERIFY(QDir(files.path({})).rename("game", "moved"));
        const QStringList command{"run", files.path("moved/levels/one.gridwright"), "--for", "1s"};
        const CliRun fixed = runCli(command);
        VERIFY_SAYS(fixed.out, "new words");
        VERIFY_SAYS(fixed.err, "Updated from common.gridwright: script 'greet'.");

        QVERIFY(QFile::remove(files.path("moved/common.gridwright")));
        const CliRun alone = runCli(command);
        QCOMPARE(alone.status, 0);
        VERIFY_SAYS(alone.out, "old words");
        VERIFY_SAYS(alone.err, "common.gridwright");
    }

    void aFixComesThroughAChainAndStaysIfTheChainBreaks() {
        const LevelFiles files;
        const QString far = files.path("far.gridwright");
        const QString near = files.path("near.gridwright");
        QVERIFY(exportFile(greeting("new words"), far) && exportFile(takingGreeting({}, far), near));
        Scenario level = takingGreeting({}, near);
        QCOMPARE(followLibraries(level, {}).files, (QStringList{far, near}));
        QCOMPARE(level.schedule.scripts.at(0).source, "log('new words')");

        QVERIFY(QFile::remove(far));
        const Scenario before = level;
        VERIFY_SAYS(QString::fromStdString(followLibraries(level, {}).notes.at(0)), "far.gridwright");
        QVERIFY(level == before);
    }

    void librariesMayTakeFromEachOther() {
        const LevelFiles files;
        const QString one = files.path("one.gridwright");
        const QString two = files.path("two.gridwright");
        Scenario changed = takingGreeting({}, one);
        changed.schedule.scripts[0].source = "log('new words')";
        QVERIFY(exportFile(takingGreeting({}, two), one) && exportFile(changed, two));
        QVERIFY(exportFile(takingGreeting({}, one), files.path("level.gridwright")));
        for (const char* name : {"one.gridwright", "two.gridwright", "level.gridwright"})
            VERIFY_SAYS(runCli({"run", files.path(name), "--for", "1s"}).out, "new words");
    }

    void aLibraryIsForgottenWithItsLastItem() {
        Scenario level = takingGreeting({}, "gone.gridwright");
        level.schedule.scripts[0].name = "own";
        QCOMPARE(followLibraries(level, {}).notes,
                 std::vector<std::string>{"Deleted or renamed here, and so no longer shared: script 'greet'."});
        QVERIFY(level.libraries->files.empty());
    }
};

GRIDWRIGHT_TEST("libraries_test", LibrariesTest)

} // namespace libraries_test

#include "libraries_test.moc"
