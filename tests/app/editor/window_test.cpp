// The window as a whole: files, unsaved work, layouts and commands.
#include "support/editor/paths_editor.h"

#include "app/editor/workspaces.h"
#include "app/files/disk.h"
#include "app/files/formats.h"

#include <gridwright/io/scenario_json.h>

#include <QApplication>
#include <QDirIterator>
#include <QDockWidget>
#include <QLineEdit>
#include <QMenuBar>
#include <QMimeData>
#include <QProcess>
#include <QTableView>
#include <QTest>

#include <csignal>
#include <sys/resource.h>

using namespace gridwright;
using namespace gridwright::testing;

namespace {

std::string scenarioOfWidth(int width) {
    return writeScenario({.map = {Grid({width, 3})}});
}

int widthOf(Editor& editor) {
    return editor.document().map().grid.size().width;
}

int recoveryFiles(const Home& home) {
    int count = 0;
    for (QDirIterator files(home.path("data"), {"*.gridwright"}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext(); files.next())
        ++count;
    return count;
}

void collectCommands(const QList<QAction*>& actions, QList<QAction*>& commands) {
    for (QAction* action : actions)
        if (action->menu())
            collectCommands(action->menu()->actions(), commands);
        else if (!action->isSeparator() && !commands.contains(action))
            commands << action;
}

} // namespace

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void asksBeforeWorkIsDiscarded() {
        const Home home;
        PathsEditor editor(home, "S.G\n");
        editor.drag({{1, 0}});
        const Answers answers{click("Cancel", "grid.txt"),   click("Cancel"),      click("Save"),
                              choose(home.path("kept.txt")), fill({{"Width", 9}}), click("Discard")};
        QVERIFY(!editor.close());
        editor.trigger("random-8x8");
        QCOMPARE(editor.rows(), ".#.\n");

        editor.trigger("random-8x8");
        QCOMPARE(*readText(home.path("grid.txt")), "S.G\n"); // An import is never overwritten.
        QCOMPARE(openFile(home.path("kept.txt.gridwright"))->map.blockedCells(), 1);
        editor.results();
        editor.drag({{0, 0}});
        editor.trigger("New");
        QCOMPARE(widthOf(editor), 9);
        editor.trigger(home.path("kept.txt.gridwright"));
        QCOMPARE(editor.rows(), ".#.\n");
    }

    void aBadFileLeavesTheDocumentAlone_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("says");
        QTest::newRow("damaged") << "{\n\"gridwright\": 1,\n\"map\": {"
                                 << "bad.gridwright:3:9: not valid JSON";
        QTest::newRow("newer") << R"({"gridwright": 99, "future": 1})"
                               << "newer Gridwright";
        QTest::newRow("oversized") << R"({"gridwright": 1, "map": {"width": 16385, "height": 1}})"
                                   << "too large";
    }

    void aBadFileLeavesTheDocumentAlone() {
        QFETCH(QString, text);
        QFETCH(QString, says);
        const Home home;
        PathsEditor editor(home, "S.G\n");
        editor.drag({{1, 0}});
        const Answers answers{click("Discard"), click("OK", says)};
        QVERIFY(!editor.file().open(home.put("bad.gridwright", text.toStdString())));
        QVERIFY(editor.rows() == ".#.\n" && editor.isWindowModified() && editor.windowTitle().startsWith("grid.txt"));
    }

    void saveTakesWhatIsStillBeingTyped() {
        const Home home;
        PathsEditor editor(home);
        editor.file().open(home.put("a.gridwright", scenarioOfWidth(4)));
        auto* table = editor.part<QTableView>("Terrains");
        table->edit(table->model()->index(2, 0));
        QTest::keyClicks(QApplication::focusWidget(), "track");
        editor.press(Qt::CTRL | Qt::Key_S);
        QCOMPARE(openFile(home.path("a.gridwright"))->map.terrains[2].name, "track");
    }

    void aFullDiskLeavesTheOldFileWhole() {
        const Home home;
        PathsEditor editor(home);
        editor.file().open(home.put("a.gridwright", scenarioOfWidth(4)));
        editor.results();
        editor.press(Qt::Key_B);
        editor.drag({{1, 1}});

        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit tight{100, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        const Answers answers{[&](QDialog& dialog) {
            setrlimit(RLIMIT_FSIZE, &usual);
            click("OK", "a.gridwright: cannot write it")(dialog);
        }};
        setrlimit(RLIMIT_FSIZE, &tight);
        const bool saved = editor.file().save();
        setrlimit(RLIMIT_FSIZE, &usual);
        QVERIFY(!saved && editor.isWindowModified());
        QCOMPARE(*readText(home.path("a.gridwright")), scenarioOfWidth(4));
        QCOMPARE(QDir(home.path({})).entryList({"a.*"}), QStringList("a.gridwright"));
    }

    void followsTheFileOnDisk() {
        const Home home;
        PathsEditor editor(home);
        editor.file().open(home.put("a.gridwright", scenarioOfWidth(4)));
        for (const int width : {5, 6}) {
            home.put("a.gridwright", scenarioOfWidth(width));
            QTRY_COMPARE(widthOf(editor), width);
        }
        home.put("a.gridwright", "<<<<<<< ours");
        QTRY_VERIFY(editor.bannerText().startsWith("Not reloaded"));
        QVERIFY(widthOf(editor) == 6 && editor.isWindowModified());
        {
            const Answers answers{click("Keep Mine", "changed on disk")};
            home.put("a.gridwright", scenarioOfWidth(7));
        }
        {
            const Answers answers{click("Cancel", "would replace those changes")};
            QVERIFY(!editor.file().save());
        }
        QCOMPARE(widthOf(editor), 6);
        const Answers answers{click("Reload")};
        home.put("a.gridwright", scenarioOfWidth(8));
        QTRY_COMPARE(widthOf(editor), 8);
        QVERIFY(!editor.isWindowModified());
    }

    void offersTheWorkThatACrashLeft() {
        const Home home;
        const QString original = home.put("a.gridwright", scenarioOfWidth(4));
        Scenario unsaved;
        {
            PathsEditor editor(home);
            editor.file().open(original);
            editor.results();
            editor.press(Qt::Key_B);
            editor.drag({{1, 1}});
            unsaved = editor.document().scenario();
            QTRY_COMPARE(recoveryFiles(home), 1);
            const Answers none{};
            const PathsEditor second(home); // A running editor's work is not abandoned.

            // What a crash leaves is the folder without a living owner of its lock.
            QCOMPARE(QProcess::execute("cp", {"-a", home.path("data"), home.path("crashed")}), 0);
        }
        QCOMPARE(recoveryFiles(home), 0);
        QVERIFY(QDir(home.path("data")).removeRecursively() && QDir().rename(home.path("crashed"), home.path("data")));
        for (QDirIterator locks(home.path("data"), {"*.lock"}, QDir::Files, QDirIterator::Subdirectories);
             locks.hasNext();)
            QVERIFY(QFile::remove(locks.next()));

        const Answers answers{click("Later"), click("Recover", "a.gridwright")};
        QVERIFY(!PathsEditor(home).isWindowModified());
        PathsEditor editor(home);
        QVERIFY(editor.document().scenario() == unsaved && editor.isWindowModified());
        QCOMPARE(*readText(original), scenarioOfWidth(4));
        QVERIFY(editor.file().save() && *openFile(original) == unsaved);
        QTRY_COMPARE(recoveryFiles(home), 0);
    }

    void opensADroppedFileAndSaysWhatAnExportLoses() {
        const Home home;
        PathsEditor editor(home);
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(home.put("é.TXT", "S3G\n"))});
        QDragEnterEvent enter({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&editor, &enter);
        QApplication::sendEvent(&editor, &drop);
        QTRY_COMPARE(editor.rows(), ".3.\n");

        const Answers answers{choose(home.path("out.map"))};
        editor.trigger("Map");
        QVERIFY2(editor.bannerText().contains("cost 3 (3), which becomes floor; the start and the goal"),
                 qPrintable(editor.bannerText()));
    }

    void remembersAndResetsTheLayoutAndTheTheme() {
        const Home home;
        const auto minimap = [](Editor& editor) { return editor.workspace().findChild<QDockWidget*>("minimap"); };
        {
            PathsEditor editor(home);
            editor.trigger("Minimap");
            editor.trigger("Dark Theme");
            QVERIFY(editor.close());
        }
        PathsEditor editor(home);
        QVERIFY(!minimap(editor)->isVisible() && editor.palette().window().color().lightness() < 100);
        editor.trigger("Reset Layout");
        QVERIFY(minimap(editor)->isVisible());
    }

    void thePaletteRunsACommandByItsName() {
        const Home home;
        PathsEditor editor(home);
        const Answers answers{[](QDialog& dialog) {
            QTest::keyClicks(dialog.findChild<QLineEdit*>(), "add bidi");
            QTest::keyClick(dialog.findChild<QLineEdit*>(), Qt::Key_Return);
        }};
        editor.press(Qt::CTRL | Qt::SHIFT | Qt::Key_P);
        QCOMPARE(editor.results().back().name, "bidirectional");
    }

    void everyCommandHasATooltipAndKeysOfItsOwn() {
        const Home home;
        PathsEditor editor(home);
        for (const WorkspaceKind& kind : workspaceKinds()) {
            editor.press(Qt::CTRL | kind.key);
            QCOMPARE(editor.workspace().objectName(), kind.name);
            QVERIFY2(editor.minimumSizeHint().width() <= 1366 && editor.minimumSizeHint().height() <= 740,
                     qPrintable(kind.name));
            QList<QAction*> commands;
            collectCommands(editor.menuBar()->actions(), commands);
            QList<QKeySequence> keys;
            for (const QAction* command : commands) {
                QVERIFY2(command->toolTip() != command->iconText(), qPrintable(command->text()));
                for (const QKeySequence& key : command->shortcuts()) {
                    QVERIFY2(!keys.contains(key), qPrintable(kind.name + ' ' + key.toString()));
                    keys << key;
                }
            }
        }
    }

    void everyExampleOpensInItsWorkspaceAndIsSavedAsItWouldBe() {
        const Home home;
        PathsEditor editor(home);
        for (const QString& name : DocumentFile::exampleNames()) {
            editor.file().openExample(name);
            const Scenario& scenario = editor.document().scenario();
            QCOMPARE(editor.workspace().objectName(), QString::fromStdString(scenario.workspace).section('/', 0, 0));
            QVERIFY2(writeScenario(scenario) == *readText(":/scenarios/" + name + ".gridwright"), qPrintable(name));
            QVERIFY2(!editor.bannerText().isEmpty() && !editor.isWindowModified(), qPrintable(name));
        }
    }
};

QTEST_MAIN(WindowTest)
#include "window_test.moc"
