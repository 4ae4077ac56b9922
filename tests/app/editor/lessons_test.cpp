// What all lessons share: their steps, their docks, and presenting them.
#include "support/data.h"
#include "support/editor/gallery_editor.h"
#include "support/test_main.h"

#include "app/editor/workspaces.h"
#include "app/files/examples.h"
#include "widgets/kit/table_model.h"
#include "widgets/kit/text.h"
#include "widgets/lessons/lesson_bar.h"

#include <QApplication>
#include <QDir>
#include <QDockWidget>
#include <QHeaderView>

namespace lessons_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// The workspace's docks and tool bars that are open.
QStringList panesOf(Editor& editor) {
    QStringList names;
    for (const QWidget* pane : editor.workspace().findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        if ((pane->inherits("QDockWidget") || pane->inherits("QToolBar")) && !pane->isHidden())
            names << pane->objectName();
    names.sort();
    return names;
}

} // namespace

class LessonsTest : public QObject {
    Q_OBJECT

private slots:
    /// An entry named "a-b" is followed by a test `aB`, in one of the files of lessons or patterns.
    void everyEntryHasATestThatFollowsIt() {
        QString tests;
        for (const QFileInfo& file : QDir(sourcePath("tests/app/editor")).entryInfoList({"*patterns*", "*_lessons*"}))
            tests += toQt(readBytes(file.filePath()));
        for (const GalleryEntry& entry : loadGallery()) {
            QString slot;
            for (const QString& word : toQt(entry.name).split('-'))
                slot += slot.isEmpty() ? word : word.front().toUpper() + word.mid(1);
            QVERIFY2(tests.contains("void " + slot + "()"), entry.name.c_str());
        }
    }

    void everyLessonOpensWithItsDocksAndTurnsThroughItsSteps() {
        GalleryEditor editor;
        for (const GalleryEntry& entry : loadGallery())
            for (const QString& name : toQtList(entry.lessons)) {
                const Lesson lesson = loadLesson(name);
                editor.press(Qt::CTRL | Qt::Key_5);
                editor.search(toQt(entry.name));
                editor.trigger(name == toQt(entry.lessons.front()) ? "Try It" : "Try the Second Example");
                editor.settle();
                QCOMPARE(editor.file().displayName(), toQt(lesson.scenario));
                QCOMPARE(editor.workspace().objectName(), toQt(lesson.workspace).section('/', 0, 0));
                const QStringList docks = toQt(lesson.workspace).section('/', 1).split(',');
                for (const QDockWidget* dock : editor.workspace().docks()) {
                    const bool named =
                        docks.contains(dock->objectName()) && dock->objectName() != toQt(lesson.mainView);
                    QTRY_VERIFY2(dock->visibleRegion().isEmpty() != named, qPrintable(name + ' ' + dock->objectName()));
                }
                for (const Lesson::Step& step : lesson.steps) {
                    QVERIFY2(!step.action.empty() && !step.effect.empty(), qPrintable(name));
                    QCOMPARE(editor.instructions(), toQt(step.action + ' ' + step.effect));
                    editor.nextStep();
                }
                QVERIFY2(!editor.action("Next Step of the Lesson")->isEnabled(), qPrintable(name));
                QVERIFY2(!editor.isWindowModified(), qPrintable(name));
            }
    }

    void aLessonOutlastsMessagesButNotItsExample() {
        GalleryEditor editor("observer");
        const QString first = editor.instructions();
        QVERIFY(!first.isEmpty());
        emit editor.document().rejected("No.");
        editor.press(Qt::CTRL | Qt::Key_1);
        QCOMPARE(editor.bannerText(), "No.");
        QCOMPARE(editor.instructions(), first);

        QVERIFY(editor.document().submit("Notes", SetNotes{"mine"}));
        editor.press(Qt::CTRL | Qt::Key_5);
        editor.search("memento");
        const Answers answers{click("Cancel"), click("Discard")};
        editor.trigger("Try It");
        QCOMPARE(editor.instructions(), first);
        editor.trigger("easing");
        QCOMPARE(editor.instructions(), "");
        QCOMPARE(editor.bannerText(), toQt(editor.scenario().notes));
    }

    void endingALessonBringsBackTheUsersLayout() {
        GalleryEditor editor;
        editor.press(Qt::CTRL | Qt::Key_3);
        editor.workspace().findChild<QDockWidget*>("tasks")->close();
        editor.settle();
        const QStringList own = panesOf(editor);
        const QWidget* ownView = editor.workspace().centralWidget();
        for (const char* way : {"End the Lesson", "easing"}) {
            editor.startLesson("game-loop");
            editor.settle();
            QVERIFY(panesOf(editor) != own);
            QVERIFY(editor.workspace().centralWidget() != ownView && !ownView->isVisible());
            editor.trigger("Reset Layout");
            editor.trigger(way);
            editor.settle();
            QVERIFY(editor.workspace().centralWidget() == ownView && ownView->isVisible());
            editor.raiseDock("loop");
            QCOMPARE(panesOf(editor), own);
        }
    }

    void aLessonsLayoutIsNeverSaved() {
        const Home home;
        QStringList own;
        {
            Editor editor;
            editor.showWorkspace("world");
            own = panesOf(editor);
            editor.startLesson("decorator");
            editor.press(Qt::CTRL | Qt::Key_F5);
            editor.close();
        }
        Editor editor;
        editor.showWorkspace("world");
        QCOMPARE(panesOf(editor), own);
        QVERIFY(!editor.isFullScreen());
    }

    void aPresentationShowsTheCanvasAndItsExplanationInLargeText() {
        GalleryEditor editor;
        editor.trigger("recursive-vs-astar");
        const QStringList own = panesOf(editor);
        const double usual = editor.workspace().font().pointSizeF();
        editor.press(Qt::CTRL | Qt::Key_F5);
        QVERIFY(editor.isFullScreen());
        QCOMPARE(panesOf(editor), QStringList{"explanation"});
        QTRY_COMPARE(editor.workspace().font().pointSizeF(), 1.6 * usual);
        editor.press(Qt::CTRL | Qt::Key_4);
        QCOMPARE(panesOf(editor), QStringList{"inspector"});

        editor.trigger("From Breadth-first to A*");
        const QString first = editor.instructions();
        editor.press(Qt::Key_PageDown);
        QVERIFY(editor.instructions() != first);
        editor.press(Qt::Key_PageUp);
        QCOMPARE(editor.instructions(), first);
        editor.trigger("End the Lesson");

        editor.press(Qt::CTRL | Qt::Key_F5);
        QVERIFY(!editor.isFullScreen());
        QCOMPARE(panesOf(editor), own);
        QTRY_COMPARE(editor.workspace().font().pointSizeF(), usual);
    }

    void aPresentationLeavesTheWindowItsSize() {
        GalleryEditor editor("bytecode");
        editor.resize(1366, 700);
        editor.pressAndSettle(Qt::CTRL | Qt::Key_F5);
        editor.pressAndSettle(Qt::CTRL | Qt::Key_F5);
        QTRY_COMPARE(editor.size(), QSize(1366, 700));
    }

    void textZoomReachesEveryWidgetAndIsRemembered() {
        const Home home;
        double usual = 0;
        {
            Editor editor;
            usual = editor.font().pointSizeF();
            for (const WorkspaceKind& kind : workspaceKinds())
                editor.showWorkspace(kind.name);
            for (int presses = 0; presses < 5; ++presses)
                editor.press(Qt::CTRL | Qt::ALT | Qt::Key_Equal);
            QTRY_COMPARE(editor.font().pointSizeF(), 2 * usual);
            QTest::qWait(1);
            for (const QWidget* widget : editor.findChildren<QWidget*>())
                QVERIFY2(widget->font().pointSizeF() >= 1.7 * usual, widget->metaObject()->className());
            for (const TableView* table : editor.findChildren<TableView*>())
                QVERIFY(table->verticalHeader()->defaultSectionSize() > table->fontMetrics().height());
        }
        Editor editor;
        QCOMPARE(QApplication::font().pointSizeF(), 2 * usual);
        editor.press(Qt::CTRL | Qt::ALT | Qt::Key_0);
        QCOMPARE(QApplication::font().pointSizeF(), usual);
    }
};

GRIDWRIGHT_TEST("lessons_test", LessonsTest)

} // namespace lessons_test

#include "lessons_test.moc"
