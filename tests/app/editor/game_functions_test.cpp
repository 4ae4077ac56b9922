// Declaring the game's functions in the Schedule workspace, and calling them from the code editors.
#include "support/editor/machines_editor.h"
#include "support/editor/schedule_editor.h"
#include "support/test_main.h"

#include "widgets/document/script_editor.h"

#include <QLabel>
#include <QTextBlock>

namespace game_functions_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

QString withStandIn(const QString& source) {
    return QString("`functions`: [{`name`: `first`}, {`name`: `hasItem`, `parameters`: `item`, `source`: `%1`}],"
                   "`scripts`: [{`name`: `main`, `source`: `after(0.1, () => log(hasItem('key')))`}]")
        .arg(source)
        .replace('`', '"');
}

/// Types the start of a name and takes the first completion.
void complete(Editor& editor, QPlainTextEdit* source, const QString& typed) {
    source->setFocus();
    QTest::keyClicks(source, typed);
    editor.press(Qt::CTRL | Qt::Key_Space);
    QVERIFY(QApplication::activePopupWidget());
    QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
}

bool beginsWithColour(const QPlainTextEdit* source) {
    const auto formats = source->document()->firstBlock().layout()->formats();
    return !formats.isEmpty() && formats.front().start == 0;
}

} // namespace

class GameFunctionsTest : public QObject {
    Q_OBJECT

private slots:
    void oneIsAddedEditedCalledAndRemoved() {
        const Home home;
        ScheduleEditor editor(home, "");
        editor.raiseDock("functions");
        QVERIFY(editor.part<QLabel>("About game functions")->isVisible());
        QVERIFY(!editor.action("Remove Game Function")->isEnabled());

        editor.trigger("Add Game Function");
        QTest::keyClicks(QApplication::focusWidget(), "twice");
        editor.press(Qt::Key_Tab);
        QTest::keyClicks(QApplication::focusWidget(), "n");
        editor.press(Qt::Key_Tab);
        editor.press(Qt::Key_Space);
        editor.type("Stand-in", "wait(0.1); return 2 * n");
        const HostFunction expected{{1}, "twice", "n", true, "wait(0.1); return 2 * n"};
        QVERIFY(editor.schedule().functions == std::vector{expected});

        editor.trigger("Add Script");
        editor.type("Source", "log(twice(21))");
        editor.run().seek(10);
        QTRY_COMPARE(editor.column("Log", 2), "42");

        editor.trigger("Remove Game Function");
        QVERIFY(editor.schedule().functions.empty());
        editor.trigger("Undo Remove a game function");
        QVERIFY(editor.schedule().functions == std::vector{expected});
        editor.document().history().setIndex(1);
        QCOMPARE(editor.part<QComboBox>("Game function")->currentText(), "gameFunction1()");
    }

    void aBadNameIsRefusedInPlace() {
        const Home home;
        ScheduleEditor editor(home, withStandIn(""));
        editor.trigger("Rename Game Function");
        const auto* reason = editor.part<QWidget>("Declaration")->parentWidget()->findChild<QLabel*>();
        for (const char* name : {"two words", "hasItem"}) {
            editor.press(Qt::CTRL | Qt::Key_A);
            QTest::keyClicks(QApplication::focusWidget(), name);
            editor.press(Qt::Key_Return);
            QVERIFY2(reason->isVisible() && reason->text().contains(name), qPrintable(reason->text()));
            QVERIFY(!editor.document().isModified());
        }
    }

    void aProblemLeadsToTheStandIn() {
        const Home home;
        ScheduleEditor editor(home, withStandIn("log(item)\\nreturn )"));
        editor.showWorkspace("world");
        editor.raiseDock("problems");
        QTRY_VERIFY(editor.table("Problems")->model()->rowCount() > 0);
        clickCell(editor.table("Problems"), 0);
        QTRY_VERIFY(editor.workspace().objectName() == "schedule" && editor.isInFront("functions"));
        const auto* standIn = editor.part<ScriptEditor>("Stand-in");
        QVERIFY(standIn->hasFocus() && standIn->cursorLine() == 2);
    }

    void aBreakpointStopsInTheStandIn() {
        const Home home;
        ScheduleEditor editor(home, withStandIn("log(item)\\nreturn true"));
        emit editor.workspace().placeChosen({.item = editor.schedule().functions[1].id, .title = "it", .line = 2});
        editor.pressAndSettle(Qt::Key_F9);
        editor.raiseDock("scripts");
        editor.press(Qt::Key_F5);
        QTRY_VERIFY(editor.run().simulation().pausedInScript());
        QTRY_VERIFY(editor.isInFront("functions"));
        QCOMPARE(editor.part<ScriptEditor>("Stand-in")->cursorLine(), 2);
        editor.pressAndSettle(Qt::SHIFT | Qt::Key_F11);
        QTRY_VERIFY(editor.isInFront("scripts"));
    }

    void aScriptCompletesAndColoursTheName() {
        const Home home;
        ScheduleEditor editor(home, withStandIn(""));
        auto* source = editor.part<ScriptEditor>("Source");
        editor.type("Source", "");
        complete(editor, source, "hasI");
        QTest::keyClicks(source, "()");
        QCOMPARE(editor.schedule().scripts[0].source, "hasItem()");
        QTRY_VERIFY(beginsWithColour(source));
        QVERIFY(editor.document().submit("", removeItem(editor.schedule().functions[1].id)));
        QTRY_VERIFY(!beginsWithColour(source));
    }

    void aChartsActionsDoToo() {
        const Home home;
        MachinesEditor editor(home, "<state id='A'/>");
        QVERIFY(editor.document().submit("", putItem(HostFunction{{1}, "hasItem"})));
        editor.click(editor.at("A"));
        editor.workspace().raiseDocks({"properties"});
        auto* actions = editor.part<QWidget>("Properties")->findChild<QPlainTextEdit*>();
        complete(editor, actions, "hasI");
        QTest::keyClicks(actions, "()");
        QCOMPARE(actions->toPlainText(), "hasItem()");
        QTRY_VERIFY(beginsWithColour(actions));
    }
};

GRIDWRIGHT_TEST("game_functions_test", GameFunctionsTest)

} // namespace game_functions_test

#include "game_functions_test.moc"
