#include "support/data.h"
#include "support/editor/paths_editor.h"
#include "support/test_main.h"

#include "app/files/formats.h"
#include "widgets/kit/file_dialogs.h"

#include <gridwright/base/text.h>

#include <QAbstractButton>
#include <QApplication>
#include <QDialog>
#include <QLabel>
#include <QSemaphore>
#include <QTabWidget>
#include <QTableView>
#include <QTimer>

namespace map_import_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

std::string tmx(std::string_view layer, std::string_view tiles, int doorX = 5) {
    return concat("<map width='3' height='2' tilewidth='10' tileheight='10'><layer name='", layer,
                  "'><data encoding='csv'>", tiles, "</data></layer><objectgroup name='Things'><object name='door' x='",
                  doorX, "' y='15'/><object name='chest' x='25' y='5'/></objectgroup></map>");
}

void clickRow(QDialog& dialog, const QString& title) {
    auto* table = dialog.findChild<QTabWidget*>()->currentWidget()->findChild<QTableView*>();
    for (int row = 0; row < table->model()->rowCount(); ++row)
        if (cellText(table, row, 0) == title) return clickCell(table, row);
    QFAIL(qPrintable("No row says " + title));
}

void clickButton(QDialog& dialog, const QString& text) {
    for (auto* button : dialog.findChildren<QAbstractButton*>())
        if (button->text().remove('&') == text) return QTest::mouseClick(button, Qt::LeftButton);
    QFAIL(qPrintable("No button says " + text));
}

QString labelText(QDialog& dialog, const char* name) {
    return dialog.findChild<QLabel*>(name)->text();
}

/// Gives one row a terrain, and imports.
Answers::Answer assign(const QString& title, const QString& terrain) {
    return [=](QDialog& dialog) {
        clickRow(dialog, title);
        clickButton(dialog, terrain);
        clickButton(dialog, "Import");
    };
}

void open(Editor& editor, const QString& path) {
    const Answers answers{choose(path)};
    editor.trigger("Open");
}

} // namespace

class MapImportTest : public QObject {
    Q_OBJECT

private slots:
    void statedWallsNeedNoDialog() {
        const Home home;
        PathsEditor editor(home, "S.G");
        open(editor, home.put("a.tmx", tmx("Collision", "0,1,0,0,0,0")));
        QCOMPARE(editor.rows(), ".#.\n...\n");
        QVERIFY(editor.bannerText().contains("layer=Collision"));
        hover(editor.view(), editor.at({2, 0}));
        QVERIFY(editor.view()->hoverText().contains("marker: chest"));
    }

    void theDialogPreviewsAMapping() {
        const Home home;
        PathsEditor editor(home, "S.G");
        const QString table = home.put("a.csv", "0,1,1\n7,0,1\n");
        {
            const Answers answers{choose(table), [](QDialog& dialog) { clickButton(dialog, "Cancel"); }};
            editor.trigger("Open");
        }
        QCOMPARE(editor.rows(), "...\n");

        const auto middle = [](QDialog& dialog) {
            const QImage picture = dialog.findChild<QWidget*>("preview")->grab().toImage();
            return picture.pixelColor(picture.rect().center() - QPoint(9, 9)).lightness();
        };
        const Answers answers{choose(table), [&](QDialog& dialog) {
                                  QTRY_VERIFY(labelText(dialog, "summary").contains("0 blocked"));
                                  QVERIFY(middle(dialog) > 200);
                                  clickRow(dialog, "value=1");
                                  clickButton(dialog, "wall");
                                  QTRY_VERIFY(labelText(dialog, "summary").contains("3 blocked"));
                                  QVERIFY(middle(dialog) < 128);
                                  assign("value=7", "water")(dialog);
                              }};
        editor.trigger("Open");
        QCOMPARE(editor.rows(), ".##\n~.#\n");
    }

    void aLevelIsChosen() {
        const Home home;
        PathsEditor editor(home, "S.G");
        const auto level = [](const char* name, const char* cells) {
            return concat(R"({"identifier": ")", name, R"(", "pxWid": 2, "pxHei": 1, "layerInstances": [{"__identifier":
                "Walls", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 1, "intGridCsv": )",
                          cells, "}]}");
        };
        const QString project =
            home.put("a.ldtk", concat("{\"levels\": [", level("A", "[1,0]"), ',', level("B", "[0,1]"), "]}"));
        {
            const Answers answers{choose(project), fill({{"Level", 1}})};
            editor.trigger("Open");
        }
        QCOMPARE(editor.rows(), ".#\n");
        editor.trigger("Re-import");
        QCOMPARE(editor.rows(), ".#\n");
    }

    void aReimportIsOfferedAndUndone() {
        const Home home;
        PathsEditor editor(home, "S.G");
        const QString source = home.put("a.tmx", tmx("Trees", "0,1,0,0,0,0"));
        {
            const Answers answers{choose(source), assign("layer=Trees", "mud"), fill({{"Start", 1}})};
            editor.trigger("Open");
            editor.trigger("Between Markers");
        }
        typeInCell(editor.part<QTableView>("Queries"), 0, 2, "Chest");
        QVERIFY(editor.document().query().request()->goal == (Cell{2, 0}));
        {
            const Answers answers{choose(home.path("a.gridwright"))};
            editor.trigger("Save");
        }
        QCOMPARE(readBytes(source), tmx("Trees", "0,1,0,0,0,0"));
        const Scenario before = editor.document().scenario();

        home.put("a.tmx", tmx("Trees", "1,1,0,0,0,1", 15));
        QTRY_VERIFY(editor.bannerText().contains("a.tmx, has changed"));
        QVERIFY(editor.document().scenario() == before);
        editor.trigger("Re-import");
        QCOMPARE(editor.rows(), "mm.\n..m\n");
        QVERIFY(editor.document().query().start == (Cell{1, 1}));
        editor.trigger("Re-import"); // Nothing has changed, so this is no further step.
        editor.document().history().undo();
        QVERIFY(editor.document().scenario() == before);

        home.put("a.tmx", "<map");
        {
            const Answers answers{click("OK", "not valid XML")};
            editor.trigger("Re-import");
        }
        QVERIFY(editor.document().scenario() == before);
        home.put("a.tmx", tmx("Forest", "1,0,0,0,0,0"));
        const Answers answers{assign("layer=Forest", "wall")};
        editor.trigger("Re-import");
        QCOMPARE(editor.rows(), "#..\n...\n");
    }

    void aNewerSourceIsOfferedButNotRead() {
        const Home home;
        const QString source = home.put("a.tmx", tmx("Walls", "0,1,0,0,0,0"));
        const QString saved = home.path("a.gridwright");
        QVERIFY(exportFile(*openFile(source), saved));
        QFile file(saved);
        QVERIFY(file.open(QIODevice::ReadWrite) &&
                file.setFileTime(QDateTime::currentDateTime().addDays(-1), QFile::FileModificationTime));
        home.put("a.tmx", "No longer a map.");
        PathsEditor editor(home, "S.G");
        open(editor, saved);
        QCOMPARE(editor.rows(), ".#.\n...\n");
        QVERIFY(editor.bannerText().contains("is newer"));
    }

    void cancelDoesNotWaitForTheRead() {
        QWidget window;
        const auto release = std::make_shared<QSemaphore>();
        QTimer canceller;
        canceller.callOnTimeout([] {
            if (QWidget* dialog = QApplication::activeModalWidget()) dialog->findChild<QAbstractButton*>()->click();
        });
        canceller.start(10);
        const auto read =
            waitForRead(&window, "slow.tmx", [release] { return Result(release->tryAcquire(1, 20'000)); });
        QVERIFY(!read && release.use_count() > 1);
        release->release();
        QTRY_COMPARE(release->available(), 0);
    }

    void importingKeepsTheQueries() {
        const Home home;
        PathsEditor editor(home, "S.G");
        {
            const Answers answers{choose(home.put("a.pgm", "P2\n3 1\n255\n255 150 255\n")), fill({{"Threshold", 200}})};
            editor.trigger("Import Map");
        }
        QCOMPARE(editor.rows(), ".#.\n");
        QVERIFY(editor.document().query().goal == (Cell{2, 0}));
        const Answers answers{choose(home.put("b.txt", "..\n#."))};
        editor.trigger("Import Map");
        home.put("b.txt", ".3\n#.\n");
        editor.trigger("Re-import");
        QCOMPARE(editor.rows(), ".3\n#.\n");
    }

    void aChartIsNotImportedAsABlankMap() {
        const Home home;
        PathsEditor editor(home, "S#G");
        const Answers answers{choose(home.put("a.scxml", "<scxml><final/></scxml>")), click("OK", "has no map")};
        editor.trigger("Import Map");
        QCOMPARE(editor.rows(), ".#.\n");
    }
};

GRIDWRIGHT_TEST("map_import_test", MapImportTest)

} // namespace map_import_test

#include "map_import_test.moc"
