// The gallery's list, page and experiments.
#include "support/editor/gallery_editor.h"
#include "support/test_main.h"

#include <QLabel>
#include <QListWidget>

namespace gallery_test {

using namespace gridwright;
using namespace gridwright::testing;

class GalleryTest : public QObject {
    Q_OBJECT

private slots:
    void searchingNarrowsTheList() {
        GalleryEditor editor;
        const auto* list = editor.part<QListWidget>("Entries");
        editor.search("DRAGONS weighted");
        QCOMPARE(list->count(), 2);
        QCOMPARE(list->currentItem()->text(), "Prototype");
        editor.search("queue");
        editor.press(Qt::Key_Down);
        QCOMPARE(list->currentItem()->text(), "Event Queue");
        editor.press(Qt::CTRL | Qt::Key_F);
        editor.press(Qt::Key_Backspace);
        QCOMPARE(list->currentItem()->text(), "Event Queue");
        editor.search("xyzzy");
        QCOMPARE(list->count(), 0);
    }

    void anExperimentRunsInTheBackgroundAndCanBeCancelled() {
        GalleryEditor editor;
        const auto* verdict = editor.part<QLabel>("Verdict");
        QVERIFY(!editor.action("Run Experiment")->isEnabled());
        editor.search("game-loop");
        editor.press(Qt::Key_F6);
        QCOMPARE(verdict->text(), "Measuring…");
        editor.press(Qt::SHIFT | Qt::Key_F6);
        QCOMPARE(verdict->text(), "Cancelled.");
        editor.search("object-pool");
        editor.press(Qt::Key_F6);
        QTRY_VERIFY_WITH_TIMEOUT(verdict->text().contains("same result"), 120'000);
        QCOMPARE(editor.column("Figures"), "free list (engine)|no pool|scan|std::pmr");
        QVERIFY(editor.isInFront("experiment"));
    }
};

GRIDWRIGHT_TEST("gallery_test", GalleryTest)

} // namespace gallery_test

#include "gallery_test.moc"
