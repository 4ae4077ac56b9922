#include "support/editor/editor.h"
#include "support/test_main.h"

#include "app/files/formats.h"

#include <gridwright/io/sharing.h>

#include <QAbstractButton>
#include <QTableView>

namespace shared_items_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

void push(QDialog& dialog, const QString& text) {
    for (auto* button : dialog.findChildren<QAbstractButton*>())
        if (button->text().remove('&').startsWith(text)) return QTest::mouseClick(button, Qt::LeftButton);
    QFAIL(qPrintable("No button says " + text));
}

/// Gives the row's state.
QString selectType(QDialog& dialog, const QString& name) {
    auto* table = dialog.findChild<QTableView*>();
    for (int row = 0; row < table->model()->rowCount(); ++row) {
        if (cellText(table, row, 0) != name || cellText(table, row, 1) != "type") continue;
        clickCell(table, row);
        return cellText(table, row, 2);
    }
    return {};
}

/// In the Shared Items dialog, chooses a library with the first button, and presses the second for the guard.
void shareGuard(Editor& editor, const QString& chooses, const QString& library, const QString& copies) {
    const auto share = [&](QDialog& dialog) {
        push(dialog, chooses);
        QVERIFY(selectType(dialog, "guard").startsWith("Only"));
        push(dialog, copies);
        QCOMPARE(selectType(dialog, "guard"), "Shared");
        push(dialog, "Close");
    };
    const Answers answers{share, choose(library)};
    editor.trigger("Shared Items");
}

const AgentType& guardIn(const Scenario& scenario) {
    return *std::ranges::find(scenario.world.types, "guard", &AgentType::name);
}

} // namespace

class SharedItemsTest : public QObject {
    Q_OBJECT

private slots:
    void oneFixReachesAnotherLevel() {
        const Home home;
        const QString libraryPath = home.path("library.gridwright");
        const QString levelPath = home.put("level.gridwright", "{\"gridwright\": 1}");
        Editor editor;
        editor.start(home.put("first.gridwright", "{\"gridwright\": 1, \"world\": {\"types\": [{\"name\": \"guard\", "
                                                  "\"speed\": 2}]}}"));
        shareGuard(editor, "New Library", libraryPath, "Save to Library");
        editor.trigger("Save");
        {
            const Answers answers{choose(levelPath)};
            editor.trigger("Open");
        }
        shareGuard(editor, "Open Library", libraryPath, "Take from Library");
        editor.trigger("Save");
        const Scenario& scenario = editor.document().scenario();
        QCOMPARE(guardIn(scenario).speed, 2.0);

        Scenario library = *openFile(libraryPath);
        library.world.types[0].speed = 12.5;
        QVERIFY(exportFile(library, libraryPath));
        QTRY_COMPARE(editor.bannerText(), "Updated from library.gridwright: type 'guard'.");
        QCOMPARE(guardIn(scenario).speed, 12.5);
        editor.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(guardIn(scenario).speed, 2.0);
        {
            const Answers answers{choose(home.path("first.gridwright"))};
            editor.trigger("Open");
        }
        QCOMPARE(guardIn(scenario).speed, 12.5);

        AgentType slower = guardIn(scenario);
        slower.speed = 1;
        QVERIFY(editor.document().submit("Slow it", putItem(slower)));
        editor.trigger("Save");
        QCOMPARE(editor.bannerText(), "Changed here, and not yet saved to the library: type 'guard'.");
    }

    void aLibrarysLibraryIsWatchedAndANewerSourceIsStillOffered() {
        const Home home;
        const auto write = [&](const Scenario& scenario, const QString& name) {
            QVERIFY(exportFile(scenario, home.path(name)));
        };
        const auto taking = [&](const Scenario& scenario, const QString& name, const Scenario& library) {
            return takeFromLibrary(scenario, home.path(name).toStdString(), library, {{"type", "guard"}})->scenario;
        };
        Scenario far{.world = {.types = {{.id = {1}, .name = "guard"}}}};
        const Scenario near = taking({}, "far.gridwright", far);
        write(near, "near.gridwright");
        write(taking(*openWithSource(home.put("a.txt", "S.G\n")), "near.gridwright", near), "level.gridwright");
        far.world.types[0].speed = 7;
        write(far, "far.gridwright");
        QFile level(home.path("level.gridwright"));
        QVERIFY(level.open(QFile::Append) &&
                level.setFileTime(QDateTime::currentDateTime().addDays(-1), QFile::FileModificationTime));

        Editor editor;
        editor.start(level.fileName());
        QVERIFY2(editor.bannerText().contains("Updated from near.gridwright") &&
                     editor.bannerText().contains("is newer than this scenario"),
                 qPrintable(editor.bannerText()));
        far.world.types[0].speed = 12.5;
        write(far, "far.gridwright");
        QTRY_COMPARE(guardIn(editor.document().scenario()).speed, 12.5);
        QCOMPARE(editor.bannerText().count("Updated from"), 1);
        editor.trigger("Re-import");
        QVERIFY(!editor.bannerText().contains("is newer"));
    }
};

GRIDWRIGHT_TEST("shared_items_test", SharedItemsTest)

} // namespace shared_items_test

#include "shared_items_test.moc"
