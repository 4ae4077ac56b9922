// What all lessons share: their steps, their docks, and presenting them.
#include "support/editor/gallery_editor.h"
#include "support/test_main.h"

#include "app/files/examples.h"
#include "support/data.h"
#include "widgets/kit/text.h"
#include "widgets/lessons/lesson_bar.h"

#include <QDir>
#include <QDockWidget>

namespace lessons_test {

using namespace gridwright;
using namespace gridwright::testing;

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
                QCOMPARE(editor.file().displayName(), lesson.scenario);
                QCOMPARE(editor.workspace().objectName(), lesson.workspace.section('/', 0, 0));
                const QStringList docks = lesson.workspace.section('/', 1).split(',');
                for (const QDockWidget* dock : editor.workspace().docks()) {
                    const bool named = docks.contains(dock->objectName()) && dock->objectName() != lesson.mainView;
                    QTRY_VERIFY2(dock->visibleRegion().isEmpty() != named, qPrintable(name + ' ' + dock->objectName()));
                }
                for (const Lesson::Step& step : lesson.steps) {
                    QVERIFY2(!step.action.isEmpty() && !step.effect.isEmpty(), qPrintable(name));
                    QCOMPARE(editor.instructions(), step.action + ' ' + step.effect);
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
};

GRIDWRIGHT_TEST("lessons_test", LessonsTest)

} // namespace lessons_test

#include "lessons_test.moc"
