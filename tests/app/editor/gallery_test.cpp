// The gallery's list, page and experiments.
#include "support/data.h"
#include "support/editor/gallery_editor.h"
#include "support/test_main.h"

#include "app/files/examples.h"
#include "widgets/kit/text.h"
#include "widgets/kit/text_zoom.h"

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QListWidget>
#include <QScopeGuard>
#include <QScrollArea>
#include <QScrollBar>
#include <QTextEdit>
#include <QToolButton>

namespace gallery_test {

using namespace gridwright;
using namespace gridwright::testing;

class GalleryTest : public QObject {
    Q_OBJECT

private slots:
    void searchingNarrowsTheList() {
        GalleryEditor editor;
        const auto* list = editor.part<QListWidget>("Entries");
        editor.search("UNDO checkpoints");
        QCOMPARE(list->count(), 1);
        QCOMPARE(list->currentItem()->text(), "Memento");
        editor.search("queue");
        QCOMPARE(list->currentItem()->text(), "Command Queue");
        editor.press(Qt::Key_Down);
        QCOMPARE(list->currentItem()->text(), "Event Queue");
        editor.press(Qt::CTRL | Qt::Key_F);
        editor.press(Qt::Key_Backspace);
        QCOMPARE(list->currentItem()->text(), "Event Queue");
        editor.search("xyzzy");
        QCOMPARE(list->count(), 0);
    }

    void eachPageShowsItsPartsInOrderAndFits_data() {
        QTest::addColumn<double>("zoom");
        QTest::newRow("usual text") << 1.0;
        QTest::newRow("double text") << 2.0;
    }

    void eachPageShowsItsPartsInOrderAndFits() {
        QFETCH(double, zoom);
        GalleryEditor editor;
        const auto restore = qScopeGuard([] { setTextZoom(1); });
        setTextZoom(zoom);
        const auto* page = editor.part<QScrollArea>("Entry");
        for (const GalleryEntry& entry : loadGallery()) {
            editor.search(toQt(entry.name));
            QList<QWidget*> parts;
            const auto addText = [&](const std::string& text) {
                for (QLabel* label : page->findChildren<QLabel*>())
                    if (label->text() == toQt(text)) return parts.append(label);
                QFAIL(text.c_str());
            };
            const auto addCode = [&](const char* name, const std::string& text) {
                auto* view = editor.part<QTextEdit>(name);
                parts << view;
                QCOMPARE(view->toPlainText() + '\n', toQt(text));
                QTRY_COMPARE(view->verticalScrollBar()->maximum() + view->horizontalScrollBar()->maximum(), 0);
            };
            addText(entry.summary);
            addText(entry.problem);
            if (entry.isPattern) {
                addCode("Listing", entry.listing.code);
                addCode("Output", entry.listing.output);
            }
            parts << editor.part<QWidget>("Diagram");
            addText(entry.avoid);
            addText(entry.engine);
            addText(entry.excerpt.path);
            addCode("Excerpt", entry.excerpt.code);

            const auto top = [&](const QWidget* part) { return part->mapTo(page, QPoint()).y(); };
            const auto isWhole = [](const QWidget* part) {
                return part->height() >= part->heightForWidth(part->width());
            };
            QTRY_VERIFY2(std::ranges::is_sorted(parts, {}, top) && std::ranges::all_of(parts, isWhole),
                         entry.name.c_str());
            QCOMPARE(page->horizontalScrollBar()->maximum(), 0);
        }
    }

    void theOutputStaysInViewBesideALongListing() {
        GalleryEditor editor;
        editor.resize(1366, 768);
        editor.search("decorator");
        const auto* page = editor.part<QScrollArea>("Entry");
        const auto* listing = editor.part<QTextEdit>("Listing");
        const auto* output = editor.part<QTextEdit>("Output");
        QTRY_VERIFY(output->x() > listing->x());
        page->verticalScrollBar()->setValue(listing->mapTo(page->widget(), listing->rect().center()).y());
        QTRY_COMPARE(output->viewport()->visibleRegion().boundingRect(), output->viewport()->rect());
    }

    void thePageFollowsTheTextZoom() {
        GalleryEditor editor;
        const auto size = [&] { return editor.part<QTextEdit>("Listing")->font().pointSizeF(); };
        const double usual = size();
        const auto restore = qScopeGuard([] { setTextZoom(1); });
        setTextZoom(2);
        QTRY_COMPARE(size(), 2 * usual);
    }

    void theCopyButtonCopiesTheWholeProgram() {
        GalleryEditor editor;
        editor.search("FSM");
        for (QToolButton* button : editor.part<QScrollArea>("Entry")->findChildren<QToolButton*>())
            if (button->defaultAction() == editor.action("Copy Listing")) QTest::mouseClick(button, Qt::LeftButton);
        QCOMPARE(QApplication::clipboard()->text(),
                 toQt(readBytes(sourcePath("resources/patterns/listings/state.cpp"))));
        editor.search("heuristic");
        QVERIFY(!editor.action("Copy Listing")->isEnabled());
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
        editor.search("observer");
        QVERIFY(!editor.isInFront("experiment"));
    }
};

GRIDWRIGHT_TEST("gallery_test", GalleryTest)

} // namespace gallery_test

#include "gallery_test.moc"
