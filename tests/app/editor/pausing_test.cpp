// Esc pauses the world, but not when it closes something, and a paused clock is plain to see.
#include "support/editor/world_editor.h"
#include "support/test_main.h"

#include "widgets/document/pause_notice.h"
#include "widgets/document/script_editor.h"
#include "widgets/map/view/map_view.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QMenuBar>
#include <QStatusBar>
#include <QToolButton>
#include <QWindow>

namespace pausing_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// Through the window, as the keyboard's keys come. It repeats as a key does that is held down.
void hold(QWidget& window, Qt::Key key, int repeats) {
    QWindow* handle = window.windowHandle();
    QTest::keyPress(handle, key);
    for (int i = 0; i < repeats; ++i) {
        QCoreApplication::processEvents();
        QTest::simulateEvent(handle, true, key, {}, {}, true);
    }
    QTest::keyRelease(handle, key);
}

QString noticeOf(Editor& editor) {
    const auto* notice = editor.part<PauseNotice>();
    return notice->visibleRegion().isEmpty() ? QString() : notice->findChild<QLabel*>()->text();
}

bool statusSaysPaused(Editor& editor) {
    return std::ranges::any_of(editor.statusBar()->findChildren<QLabel*>(),
                               [](const QLabel* label) { return label->text().contains("is paused"); });
}

} // namespace

class PausingTest : public QObject {
    Q_OBJECT

private slots:
    void escapeOnlyClosesADropdown_data() {
        QTest::addColumn<QString>("workspace");
        QTest::addColumn<int>("repeats");
        for (const char* workspace : {"schedule", "world"})
            for (const int repeats : {0, 3})
                QTest::addRow("%s, %d repeats", workspace, repeats) << workspace << repeats;
    }

    void escapeOnlyClosesADropdown() {
        QFETCH(QString, workspace);
        QFETCH(int, repeats);
        const Home home;
        ScheduleEditor editor(home, "guards");
        editor.showWorkspace(workspace);
        editor.settle();
        int tried = 0;
        for (QComboBox* box : editor.findChildren<QComboBox*>()) {
            if (box->visibleRegion().isEmpty() || box->count() == 0) continue;
            box->setFocus();
            box->showPopup();
            QVERIFY(QApplication::activePopupWidget());
            hold(editor, Qt::Key_Escape, repeats);
            QTRY_VERIFY(!QApplication::activePopupWidget());
            editor.settle();
            QVERIFY2(editor.run().pausedClocks().empty(), qPrintable(box->accessibleName()));
            ++tried;
        }
        QVERIFY(tried >= 2);
        editor.windowHandle()->requestActivate(); // With no window manager, the closed list would stay active.
        QTRY_COMPARE(QGuiApplication::focusWindow(), editor.windowHandle());
        hold(editor, Qt::Key_Escape, 3);
        editor.settle();
        QCOMPARE(editor.run().pausedClocks(), std::vector<std::string>{"world"});
    }

    void escapeOnlyClosesAMenuOrACell() {
        const Home home;
        WorldEditor editor(home, "guards");
        editor.menuBar()->actions().front()->menu()->popup({100, 100});
        hold(editor, Qt::Key_Escape, 3);
        QVERIFY(!QApplication::activePopupWidget());
        for (const char* row : {"Name", "Brain"}) {
            editor.activateWindow();
            QVERIFY(QTest::qWaitForWindowActive(&editor));
            editor.clickRow("Properties", row);
            const QTableView* sheet = editor.table("Properties");
            QVERIFY(sheet->isPersistentEditorOpen(sheet->currentIndex()));
            hold(editor, Qt::Key_Escape, 3);
            editor.settle();
            QVERIFY(!QApplication::activePopupWidget());
        }
        QVERIFY(editor.run().pausedClocks().empty() && !editor.document().isModified());
    }

    void aKeyThatClosesADialogsDropdownLeavesTheDialogOpen() {
        const Home home;
        Editor editor;
        editor.start();
        const Answers answers{[](QDialog& dialog) {
            for (const Qt::Key key : {Qt::Key_Escape, Qt::Key_Return}) {
                auto* box = dialog.findChild<QComboBox*>();
                box->setFocus();
                box->showPopup();
                hold(dialog, key, 2);
                QTRY_VERIFY(!QApplication::activePopupWidget());
                QVERIFY(dialog.isVisible());
            }
            dialog.reject();
        }};
        editor.trigger("Generate");
    }

    void aPausedClockShowsWhereverTheRunDoes() {
        const Home home;
        ScheduleEditor editor(home, "task-scheduler");
        QCOMPARE(noticeOf(editor), "");
        editor.pressAndSettle(Qt::Key_Escape);
        QCOMPARE(noticeOf(editor), "The world clock is paused. Esc resumes it.");
        editor.pressAndSettle(Qt::Key_F10);
        editor.pressAndSettle(Qt::CTRL | Qt::Key_4);
        QCOMPARE(noticeOf(editor), "The world clock is paused. Esc resumes it.");
        editor.pressAndSettle(Qt::Key_Escape);
        QCOMPARE(noticeOf(editor), "");
        editor.pressAndSettle(Qt::Key_Escape);
        editor.pressAndSettle(Qt::CTRL | Qt::Key_2);
        QCOMPARE(noticeOf(editor), "The world clock is paused.");

        QTest::mouseClick(editor.part<PauseNotice>()->findChild<QToolButton*>(), Qt::LeftButton);
        editor.run().seek(60);
        editor.settle();
        QCOMPARE(noticeOf(editor), "");
        QVERIFY(editor.run().simulation().scheduler().clocks().now(worldClock) > oneSecond / 2);
        QVERIFY(!editor.document().isModified());
    }

    void theNoticeNeitherCoversNorMovesTheMap() {
        const Home home;
        WorldEditor editor(home, "guards");
        const auto placeOf = [&](const QWidget* widget) {
            return QRect(widget->mapTo(&editor, QPoint()), widget->size());
        };
        const QRect map = placeOf(editor.part<MapView>());
        editor.pressAndSettle(Qt::Key_Escape);
        QVERIFY(!noticeOf(editor).isEmpty());
        QCOMPARE(placeOf(editor.part<MapView>()), map);
        QVERIFY(!placeOf(editor.part<PauseNotice>()).intersects(map));
    }

    void theStatusBarFollowsResumeAtOnce() {
        const Home home;
        ScheduleEditor editor(home, "guards");
        for (const char* workspace : {"schedule", "world"}) {
            editor.showWorkspace(workspace);
            editor.pressAndSettle(Qt::Key_Escape);
            editor.pressAndSettle(Qt::Key_F10);
            QVERIFY(statusSaysPaused(editor));
            QTest::mouseClick(editor.part<PauseNotice>()->findChild<QToolButton*>(), Qt::LeftButton);
            editor.settle();
            QVERIFY(!statusSaysPaused(editor));
        }
    }

    void aScriptsBreakpointIsNamedWhereThereIsNoDebugger() {
        for (const char* workspace : {"machines", "world"}) {
            const Home home;
            ScheduleEditor editor(
                home, "\"scripts\": [{\"name\": \"main\", \"source\": \"every(0.1, () => {\\nlog(1);\\n});\"}]");
            editor.breakAt({{"script 'main'", 2}});
            editor.showWorkspace(workspace);
            editor.pressAndSettle(Qt::Key_F5);
            QTRY_COMPARE(noticeOf(editor), "Stopped at a breakpoint in script 'main', line 2.");
            const auto buttons = editor.part<PauseNotice>()->findChildren<QToolButton*>();
            QTest::mouseClick(*std::ranges::find(buttons, QString("Show Line"), &QToolButton::text), Qt::LeftButton);
            editor.settle();
            QVERIFY(editor.isInFront("scripts"));
            const auto* source = qobject_cast<ScriptEditor*>(QApplication::focusWidget());
            QVERIFY(source && source->cursorLine() == 2);
        }
    }

    void aClockThatTheScenarioPausesIsNamed() {
        const Home home;
        ScheduleEditor editor(home, "\"clocks\": [{\"name\": \"<b>\", \"paused\": true}]");
        QCOMPARE(noticeOf(editor), "The clock '<b>' is paused.");
    }
};

GRIDWRIGHT_TEST("pausing_test", PausingTest)

} // namespace pausing_test

#include "pausing_test.moc"
