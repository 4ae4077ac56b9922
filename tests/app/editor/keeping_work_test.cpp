// Opening and saving, and all that must not lose work: bad files, a full disk, a second editor and a kill.
#include "support/editor/paths_editor.h"
#include "support/test_main.h"

#include "app/files/disk.h"
#include "app/files/formats.h"

#include <gridwright/base/random.h>
#include <gridwright/grid/generators.h>
#include <gridwright/io/scenario_json.h>

#include <QApplication>
#include <QDirIterator>
#include <QMimeData>
#include <QProcess>
#include <QTableView>

#include <csignal>
#include <iostream>
#include <sys/resource.h>

namespace keeping_work_test {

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

/// An editor in a process of its own, which numbers its edits in the scenario's notes and prints each number once the
/// edit is made, or saved.
class Victim : public QProcess {
public:
    static constexpr const char* name = "keeping_work_victim";

    Victim(const Home& home, const QString& path, bool saving) {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("XDG_CONFIG_HOME", home.path("config"));
        setProcessEnvironment(environment);
        start(QCoreApplication::applicationFilePath(), {name, path, saving ? "save" : "wait"});
    }

    static int live(const QString& path, bool saving) {
        QCoreApplication::setOrganizationName("Gridwright");
        QCoreApplication::setApplicationName("keeping_work_test"); // To share the test's settings.
        Editor editor;
        editor.start(path);
        if (!saving) editor.showWorkspace("machines");
        for (int edit = 1;; ++edit) {
            editor.document().submit("number", SetNotes{std::to_string(edit)});
            if (saving && !editor.file().save()) return 1;
            std::cout << edit << '\n' << std::flush;
            if (!saving) return QApplication::exec();
        }
    }

    /// Gives the last number that it printed.
    int killOutright() {
        kill();
        waitForFinished();
        return readAll().trimmed().split('\n').back().toInt();
    }
};

} // namespace

class KeepingWorkTest : public QObject {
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
        QTest::newRow("merged") << "{\"gridwright\": 1, \"notes\": \"a\\\"\",\n \"notes\": \"b\"}"
                                << "bad.gridwright:2:2: the key \"notes\" is given twice";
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

    void twoEditorsOfOneFileKeepBothVersions() {
        const Home home;
        const QString path = home.put("a.gridwright", scenarioOfWidth(4));
        Editor first;
        Editor second;
        const auto notesOf = [](Editor& editor) { return editor.document().scenario().notes; };
        for (Editor* editor : {&first, &second}) {
            editor->start(path);
            editor->document().submit("notes", SetNotes{editor == &first ? "first" : "second"});
        }
        {
            const Answers answers{click("Keep Mine")};
            QVERIFY(first.file().save());
        }
        const Answers answers{click("Replace", "would replace those changes")};
        QVERIFY(second.file().save());
        QTRY_COMPARE(notesOf(first), "second");
        second.document().submit("notes", SetNotes{"second again"});
        QVERIFY(second.file().save());
        QTRY_COMPARE(notesOf(first), "second again");
        QVERIFY(!first.isWindowModified());

        first.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(notesOf(first) == "first" && first.isWindowModified());
        first.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(writeScenario(first.document().scenario()), scenarioOfWidth(4));
        first.document().history().setIndex(first.document().history().count());
        QVERIFY(notesOf(first) == "second again" && !first.isWindowModified());
    }

    void aKillDuringASaveLeavesTheLastOneWhole() {
        const Scenario original{.map = {generate({.size = {1024, 1024}})}};
        Random random;
        for (int round = 0; round < 4; ++round) {
            const Home home;
            const QString path = home.put("a.gridwright", writeScenario(original));
            Victim victim(home, path, true);
            QVERIFY(victim.waitForReadyRead());
            QTest::qSleep(random.below(50));
            const int lastSaved = victim.killOutright();
            const auto left = openFile(path);
            QVERIFY(left && left->map == original.map);
            QVERIFY(lastSaved > 0 && std::stoi(left->notes) >= lastSaved);
        }
    }

    void offersTheWorkThatAKillLeft() {
        const Home home;
        const QString path = home.put("a.gridwright", scenarioOfWidth(4));
        Victim victim(home, path, false);
        QTRY_COMPARE_WITH_TIMEOUT(recoveryFiles(home), 1, 30'000);
        {
            const Answers none{};
            const PathsEditor second(home); // A running editor's work is not abandoned.
        }
        QCOMPARE(victim.killOutright(), 1);

        const Answers answers{click("Later"), click("Recover", "a.gridwright")};
        QVERIFY(!PathsEditor(home).isWindowModified());
        Editor editor;
        editor.start();
        QCOMPARE(editor.workspace().objectName(), "machines");
        QVERIFY(editor.document().scenario().notes == "1" && editor.isWindowModified());
        QCOMPARE(*readText(path), scenarioOfWidth(4));
        QVERIFY(editor.file().save() && openFile(path)->notes == "1");
        QTRY_COMPARE(recoveryFiles(home), 0);
    }

    void anOrderlyEndLeavesNothingToRecover() {
        const Home home;
        {
            PathsEditor editor(home, "S.G\n");
            editor.drag({{1, 0}});
            QTRY_COMPARE(recoveryFiles(home), 1);
        }
        QCOMPARE(recoveryFiles(home), 0);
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
};

const bool victimAdded = addEntryPoint(
    Victim::name, [](const QStringList& arguments) { return Victim::live(arguments[1], arguments[2] == "save"); });
GRIDWRIGHT_TEST("keeping_work_test", KeepingWorkTest)

} // namespace keeping_work_test

#include "keeping_work_test.moc"
