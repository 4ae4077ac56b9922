#include "support/cli/command_line.h"
#include "support/cli/level_files.h"
#include "support/test_main.h"

#include <gridwright/io/sharing.h>

#include <QDir>

namespace libraries_test {

using namespace gridwright;
using namespace gridwright::testing;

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
};

GRIDWRIGHT_TEST("libraries_test", LibrariesTest)

} // namespace libraries_test

#include "libraries_test.moc"
