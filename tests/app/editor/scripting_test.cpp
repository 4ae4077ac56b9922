// The script editor, the Problems list and the debugger, driven as a user would.
#include "support/editor/schedule_editor.h"
#include "support/test_main.h"

#include "app/files/formats.h"
#include "widgets/document/script_editor.h"
#include "widgets/schedule/scripts/stack_picture.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QGuiApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLabel>
#include <QLineEdit>
#include <QScrollBar>
#include <QTableView>
#include <QTextBlock>
#include <QToolButton>

#include <gridwright/io/scxml.h>
#include <gridwright/scenario/references.h>

namespace scripting_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

QString withScript(const QString& source) {
    const QJsonArray scripts{QJsonObject{{"name", "main"}, {"source", source}}};
    return R"("scripts": )" + QJsonDocument(scripts).toJson();
}

void clickGutter(ScriptEditor* source, int line) {
    const QTextCursor cursor(source->document()->findBlockByNumber(line - 1));
    QTest::mouseClick(source->gutter(), Qt::LeftButton, {}, {5, source->cursorRect(cursor).center().y()});
}

QColor colourAt(const ScriptEditor* source, int line, int column) {
    for (const auto& range : source->document()->findBlockByNumber(line - 1).layout()->formats())
        if (column > range.start && column <= range.start + range.length) return range.format.foreground().color();
    return {};
}

QString placeOf(const QTableView* problems, int row) {
    return problems->model()->index(row, 0).data(Qt::AccessibleDescriptionRole).toString();
}

/// The height that a cell's text needs at its column's width.
int heightNeeded(const QTableView* table, int row, int column) {
    const QRect room(0, 0, table->columnWidth(column), 0);
    return table->fontMetrics().boundingRect(room, Qt::TextWordWrap, cellText(table, row, column)).height();
}

} // namespace

class ScriptingTest : public QObject {
    Q_OBJECT

private slots:
    void typingIsSavedAtOnceAndUndoneByTheLine() {
        const Home home;
        ScheduleEditor editor(home, withScript(""));
        auto* source = editor.part<ScriptEditor>("Source");
        editor.type("Source", "if (1) {\nlog('a')}");
        editor.press(Qt::CTRL | Qt::Key_S);
        QCOMPARE(openFile(home.path("schedule.gridwright"))->schedule.scripts[0].source, "if (1) {\n    log('a')}");
        QCOMPARE(editor.column("Log", 2), "a");

        QTest::keyClicks(source, ";;");
        QVERIFY(editor.document().isModified());
        editor.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(!editor.document().isModified());
        editor.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(source->toPlainText(), "if (1) {\n    ");
        editor.press(Qt::CTRL | Qt::Key_Y);
        QCOMPARE(source->toPlainText(), "if (1) {\n    log('a')}");
        QVERIFY(source->textCursor().atEnd());
    }

    void functionsAndQuotedNamesAreCompleted() {
        const Home home;
        ScheduleEditor editor(home, withScript(""));
        auto* source = editor.part<ScriptEditor>("Source");
        const auto complete = [&](const QString& before, const QString& meanwhile, Qt::Key last) {
            QVERIFY(QTest::qWaitFor([&] { return source->hasFocus(); }));
            QTest::keyClicks(source, before);
            editor.press(Qt::CTRL | Qt::Key_Space);
            QWidget* list = QApplication::activePopupWidget();
            QVERIFY(list);
            QTest::keyClicks(list, meanwhile);
            QTest::keyClick(list, last);
            QVERIFY(!QApplication::activePopupWidget());
        };
        editor.type("Source", "");
        complete("1 + set", "t", Qt::Key_Return);
        complete("(1, 1, 'wa", "l", Qt::Key_Tab);
        complete("'); wi", "", Qt::Key_Escape);
        QCOMPARE(editor.schedule().scripts[0].source, "1 + setTerrain(1, 1, 'wall'); wi");
    }

    void showingASourceDoesNotChangeIt() {
        const Home home;
        for (const QString text : {"log(1)\r\nlog(2)", "log(1)\rlog('\u00a0\u2029')"}) {
            ScheduleEditor editor(home, withScript(text));
            editor.trigger("Dark Theme");
            editor.settle();
            QVERIFY(!editor.document().isModified());
        }
    }

    void tabIndentsTheSelectedLines() {
        const Home home;
        ScheduleEditor editor(home, withScript("a\n  b"));
        editor.type("Source", "");
        editor.press(Qt::Key_Tab);
        QCOMPARE(editor.schedule().scripts[0].source, "    a\n      b");
        editor.pressAndSettle(Qt::Key_Backtab, 2);
        QCOMPARE(editor.schedule().scripts[0].source, "a\nb");
    }

    void tabPassesThroughTheEditorUntilItIsTypedIn() {
        const Home home;
        ScheduleEditor editor(home, withScript("a"));
        editor.part<QLineEdit>("Console")->setFocus();
        editor.press(Qt::Key_Backtab);
        QVERIFY(editor.part<ScriptEditor>("Source")->hasFocus());
        editor.press(Qt::Key_Tab);
        QVERIFY(editor.part<QLineEdit>("Console")->hasFocus());
        for (const Qt::Key key : {Qt::Key_Backtab, Qt::Key_Home, Qt::Key_Tab})
            editor.press(key);
        QCOMPARE(editor.schedule().scripts[0].source, "    a");
        editor.press(Qt::CTRL | Qt::Key_Tab);
        QVERIFY(!editor.part<ScriptEditor>("Source")->hasFocus());
    }

    void aTaskIsMadeAndDebuggedByKeyboardAlone() {
        const Home home;
        ScheduleEditor editor(home, withScript(QString("log(0);\n").repeated(50) + "function ring() {\nlog(1) }"));
        editor.breakAt({{"script 'main'", 52}});
        editor.press(Qt::CTRL | Qt::Key_T);
        editor.pressAndSettle(Qt::Key_Tab, 3);
        QVERIFY(editor.part<ScriptEditor>("Callback")->hasFocus());
        editor.type("Callback", "if (1) {\nring()\n}");
        editor.press(Qt::CTRL | Qt::Key_Return);
        for (const Qt::Key key : {Qt::Key_Space, Qt::Key_Tab, Qt::Key_Tab, Qt::Key_Return})
            editor.press(key);
        QCOMPARE(editor.column("Tasks", 1), "every 1s");
        QCOMPARE(editor.schedule().tasks[0].source, "if (1) {\n    ring()\n}");
        editor.press(Qt::Key_F5);
        QTRY_VERIFY(editor.table("Bytecode")->rowAt(0) > 200);
    }

    void aStepIntoAChartsCodeShowsThatCode() {
        const Home home;
        ScheduleEditor editor(home, "");
        const auto chart =
            readScxml("<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0'><state id='A'><onentry>"
                      "<script>after(0.1, () => log('late'))</script></onentry></state></scxml>");
        QVERIFY(editor.document().submit("", addChart(editor.document().scenario(), *chart)));
        editor.raiseDock("scripts");
        editor.pressAndSettle(Qt::Key_F7);
        QVERIFY(editor.run().simulation().pausedInScript());
        QVERIFY(editor.part<ScriptEditor>("Source")->toPlainText().contains("log('late')"));
    }

    void aCommentOpenedFarAboveColoursTheLinesInSight() {
        const Home home;
        constexpr int lines = 30'000;
        ScheduleEditor editor(home, withScript(QString("'a string';\n").repeated(lines) + "// */"));
        auto* source = editor.part<ScriptEditor>("Source");
        source->goTo(lines);
        QTRY_VERIFY(colourAt(source, lines, 1).isValid() &&
                    colourAt(source, lines, 1) != colourAt(source, lines + 1, 1));
        source->goTo(1);
        QTest::keyClicks(source, "/*");
        source->goTo(lines);
        QTRY_COMPARE(colourAt(source, lines, 1), colourAt(source, lines + 1, 1));
    }

    void aLongPasteIsWholeWhateverComesBeforeItIsShown() {
        const Home home;
        ScheduleEditor editor(home, withScript("first\nlast"));
        auto* source = editor.part<ScriptEditor>("Source");
        editor.breakAt({{"script 'main'", 2}});
        const QString pasted = QString("var a = 1;\n").repeated(30'000);
        QGuiApplication::clipboard()->setText(pasted);
        source->goTo(2);
        source->paste();
        QVERIFY(source->isLoading());
        QCOMPARE(editor.run().breakpoints().lines.begin()->line, 30'002);
        QTest::keyClick(source, '_');
        QVERIFY(editor.schedule().scripts[0].source == "first\n" + pasted.toStdString() + "_last");
        editor.pressAndSettle(Qt::CTRL | Qt::Key_Z, 2);
        QCOMPARE(source->toPlainText(), "first\nlast");
        editor.press(Qt::CTRL | Qt::Key_Y);
        QTRY_VERIFY(!source->isLoading());
        QVERIFY(source->toPlainText() == "first\n" + pasted + "last");
    }

    void breakpointsFollowARename() {
        const Home home;
        ScheduleEditor editor(home,
                              withScript("log(1)") + R"(, "tasks": [{"name": "t", "delay": 1, "source": "n++"}])");
        editor.breakAt({{"script 'main'", 1}, {"task 't'", 1}});
        clickCell(editor.table("Tasks"), 0);
        editor.type("Task name", "ring");
        editor.document().submit("Rename",
                                 putItem(ScriptDefinition{editor.schedule().scripts[0].id, "start", "log(1)"}));
        QVERIFY((editor.run().breakpoints().lines ==
                 std::set<script::Breakpoint>{{findByTitle(editor.document().scenario(), "script 'start'"), 1},
                                              {findByTitle(editor.document().scenario(), "task 'ring'"), 1}}));
    }

    void enterOnAnErrorInTheLogLeadsToItsLine() {
        const Home home;
        ScheduleEditor editor(home, withScript("\n\nnope()"));
        editor.table("Log")->setFocus();
        editor.press(Qt::Key_Return);
        QVERIFY(editor.part<ScriptEditor>("Source")->hasFocus());
        QCOMPARE(editor.part<ScriptEditor>("Source")->cursorLine(), 3);
    }

    void commentsAndTemplatesAreColouredAcrossLines() {
        const Home home;
        ScheduleEditor editor(home, withScript("/* a\nvar */ var s = `\nvar` + 'x' // y"));
        const auto* source = editor.part<ScriptEditor>("Source");
        QCOMPARE(colourAt(source, 2, 1), colourAt(source, 3, 12));
        QCOMPARE(colourAt(source, 3, 1), colourAt(source, 3, 8));
        QVERIFY(colourAt(source, 2, 8).isValid() && colourAt(source, 2, 8) != colourAt(source, 2, 1));
    }

    void problemsAreWrappedAndOnlyThoseInSightAreMeasured() {
        const Home home;
        QString source = "function never() {\n";
        for (int i = 0; i < 300; ++i)
            source += QString("aNameThatIsLongEnoughToNeedASecondLine%1;\n").arg(i);
        ScheduleEditor editor(home, withScript(source + '}'));
        editor.raiseDock("problems");
        QTableView* problems = editor.table("Problems");
        QTRY_COMPARE(problems->model()->rowCount(), 300);
        const int line = problems->fontMetrics().height();
        QVERIFY(heightNeeded(problems, 0, 0) > line);
        QTRY_VERIFY(problems->rowHeight(0) >= heightNeeded(problems, 0, 0) + line);
        QCOMPARE(problems->horizontalScrollBar()->maximum(), 0);
        QVERIFY(problems->rowHeight(150) < 2 * line);
        problems->scrollTo(problems->model()->index(150, 0), QTableView::PositionAtTop);
        QTRY_VERIFY(problems->rowHeight(150) >= heightNeeded(problems, 150, 0) + line);
    }

    void theLogWrapsAndPutsTheCountFirst() {
        const Home home;
        ScheduleEditor editor(home, withScript("log('a'); every(0, () => aNameThatIsLongEnoughToNeedASecondLine)"));
        editor.pressAndSettle(Qt::Key_F10, 3);
        const QTableView* log = editor.table("Log");
        QVERIFY2(cellText(log, 1, 2).startsWith("(3 times) script 'main'"), qPrintable(editor.column("Log", 2)));
        QVERIFY(heightNeeded(log, 1, 2) > log->fontMetrics().height());
        QTRY_VERIFY(log->rowHeight(1) >= heightNeeded(log, 1, 2));
    }

    void theHighlightStaysWithItsProblem() {
        const Home home;
        ScheduleEditor editor(home, withScript("function f() { second; }"));
        editor.raiseDock("problems");
        QTableView* problems = editor.table("Problems");
        QTRY_COMPARE(problems->model()->rowCount(), 1);
        clickCell(problems, 0);
        editor.type("Source", "function g() { first; }\nfunction f() { second; }");
        QTRY_COMPARE(problems->model()->rowCount(), 2);
        QVERIFY(cellText(problems, 1, 0).contains("second"));
        QCOMPARE(problems->selectionModel()->selectedRows(), {problems->model()->index(1, 0)});
        editor.type("Source", "function g() { first; }");
        QTRY_COMPARE(problems->model()->rowCount(), 1);
        QVERIFY(!problems->selectionModel()->hasSelection());
    }

    void aWarningIsMarkedInItsSource() {
        const Home home;
        ScheduleEditor editor(home, withScript("\nfunction f() { return missing; }"));
        const auto* source = editor.part<ScriptEditor>("Source");
        QTRY_COMPARE(source->warnings().size(), 1U);
        QCOMPARE(source->extraSelections().back().cursor.selectedText(), "missing");
        QVERIFY(editor.part<ScriptEditor>("Callback")->warnings().empty());
        editor.type("Source", "log(1)");
        QTRY_VERIFY(source->extraSelections().empty());
    }

    void aProblemOpensItsSourceWhileAnotherIsStopped() {
        const Home home;
        ScheduleEditor editor(home, withScript("every(0, () => {\nconst had = 1;\nlog(had);\n});") +
                                        R"(, "tasks": [{"name": "t", "delay": 9, "source": "missing"}])");
        editor.breakAt({{"script 'main'", 3}});
        editor.pressAndSettle(Qt::Key_F10);
        QVERIFY(editor.run().simulation().pausedInScript());
        editor.type("Watch", "had + 1\n");
        QTRY_COMPARE(cellText(editor.table("Variables"), 0, 1), "Watches see only globals, and had is not one");

        editor.pressAndSettle(Qt::CTRL | Qt::Key_2);
        editor.raiseDock("problems");
        QTRY_COMPARE(placeOf(editor.table("Problems"), 0), "warning in task 't':1:1");
        clickCell(editor.table("Problems"), 0);
        editor.settle();
        QCOMPARE(editor.part<ScriptEditor>("Source")->toPlainText(), "missing");
        editor.pressAndSettle(Qt::Key_F7);
        QCOMPARE(editor.part<ScriptEditor>("Source")->cursorLine(), 3);
    }

    void aTaskThatIsTypedButNotAddedIsSaved() {
        const Home home;
        ScheduleEditor editor(home, "");
        editor.pressAndSettle(Qt::CTRL | Qt::Key_S);
        QVERIFY(editor.schedule().tasks.empty());
        editor.type("Callback", "log(");
        editor.pressAndSettle(Qt::CTRL | Qt::Key_S);
        const auto saved = openFile(home.path("schedule.gridwright"))->schedule.tasks;
        QCOMPARE(saved.size(), 1U);
        QCOMPARE(saved[0].source, "log(");
        QTest::keyClicks(editor.part<ScriptEditor>("Callback"), "1)");
        editor.pressAndSettle(Qt::CTRL | Qt::Key_S);
        QCOMPARE(editor.schedule().tasks.size(), 1U);
        QCOMPARE(editor.schedule().tasks[0].source, "log(1)");
    }

    void aTaskThatIsTypedButNotAddedIsAskedAbout() {
        const Home home;
        ScheduleEditor editor(home, "");
        editor.type("Task name", "ring");
        editor.pressAndSettle(Qt::CTRL | Qt::Key_2);
        const Answers answers{click("Cancel", "Save the changes")};
        editor.trigger("guards");
        QCOMPARE(editor.schedule().tasks.size(), 1U);
        QCOMPARE(editor.schedule().tasks[0].name, "ring");
    }

    void aProblemIsShownInPlaceAndLeadsThere() {
        const Home home;
        ScheduleEditor editor(home, withScript("log(1)") +
                                        R"(, "tasks": [{"name": "t", "delay": 1, "source": "\nimport A"}])");
        editor.raiseDock("problems");
        QTRY_COMPARE(placeOf(editor.table("Problems"), 0), "error in task 't':2:1");
        clickCell(editor.table("Problems"), 0);
        auto* source = editor.part<ScriptEditor>("Source");
        QVERIFY(source->hasFocus());
        QCOMPARE(source->cursorLine(), 2);
        QTRY_VERIFY(source->error() && source->error()->message.find("import") != std::string::npos);
        editor.type("Source", "log(2)");
        QTRY_COMPARE(editor.column("Problems"), "");
        QTRY_VERIFY(!source->error());
    }

    void aRunawayIsStoppedAtItsLineAndTheRestGoesOn() {
        const Home home;
        ScheduleEditor editor(home, withScript("after(0.5, () => log('on'));\nwhile (true) {}"));
        editor.run().seek(30);
        editor.settle();
        QVERIFY(editor.column("Log", 2).endsWith("instructions in one tick|on"));
        QCOMPARE(editor.part<ScriptEditor>("Source")->error()->line, 2);
    }

    void theSpellIsSteppedByInstructionAndByLine() {
        const Home home;
        ScheduleEditor editor(home, "wizard-spell");
        const auto* source = editor.part<ScriptEditor>("Source");
        QCOMPARE(editor.run().describePosition(), "tick 0, in a script");
        for (int i = 0; i < 10 && source->cursorLine() != 6; ++i)
            editor.pressAndSettle(Qt::Key_F8);
        editor.pressAndSettle(Qt::Key_F7, 3);
        QCOMPARE(editor.part<StackPicture>()->now().join('|'), "function setHealth|0|45");
        QVERIFY(editor.column("Bytecode", 2).contains("get_global setHealth|push 0|push 45|call 2"));
        editor.pressAndSettle(Qt::Key_F11);
        QCOMPARE(source->cursorLine(), 25);
        QVERIFY(editor.column("Variables").startsWith("wizard|amount|"));
        editor.pressAndSettle(Qt::SHIFT | Qt::Key_F11);
        QVERIFY(editor.column("Variables", 1).contains("{health: 45, wisdom: 0, agility: 0}"));

        editor.type("Watch", "++wizards[0].health\n");
        QTRY_COMPARE(cellText(editor.table("Variables"), 0, 1), "46");
        editor.pressAndSettle(Qt::Key_F10);
        QVERIFY(editor.column("Log", 2).startsWith("Aldra health 54 "));
    }

    void stepsAreTakenBackOneByOne_data() {
        QTest::addColumn<int>("phases");
        QTest::newRow("between ticks") << 0;
        QTest::newRow("in a tick") << 2;
    }

    void stepsAreTakenBackOneByOne() {
        QFETCH(int, phases);
        const Home home;
        ScheduleEditor editor(home, "task-scheduler");
        editor.raiseDock("bytecode");
        editor.pressAndSettle(Qt::Key_F6, phases);
        const auto seen = [&] {
            return editor.run().describePosition() + editor.part<QLabel>("Next instruction")->text() +
                   editor.part<StackPicture>()->now().join('|') + editor.column("Log", 2);
        };
        auto* back = editor.part<QToolButton>("Take Step Back");
        QStringList stops;
        for (const Qt::Key key :
             {Qt::Key_F7, Qt::Key_F7, Qt::Key_F8, Qt::Key_F7, Qt::Key_F8, Qt::Key_F8, Qt::Key_F11}) {
            stops << seen();
            editor.pressAndSettle(key);
        }
        QVERIFY(editor.run().position() > 30); // They have passed from one callback to another.
        while (!stops.empty()) {
            QTest::mouseClick(back, Qt::LeftButton);
            editor.settle();
            QCOMPARE(seen(), stops.takeLast());
        }
        QVERIFY(!back->isEnabled());
        editor.pressAndSettle(Qt::Key_F7);
        QVERIFY(back->isEnabled());
        editor.pressAndSettle(Qt::Key_F10);
        QVERIFY(!back->isEnabled());
    }

    void theBytecodeFollowsTheChosenCall() {
        const Home home;
        ScheduleEditor editor(home, withScript("function f() {\n  return '<b>';\n}\nlog(1, f());"));
        editor.breakAt({{"script 'main'", 2}});
        editor.pressAndSettle(Qt::CTRL | Qt::Key_R);
        const auto* line = editor.part<QLabel>("Source line");
        QTRY_COMPARE(line->text(), "Line 2:  return '<b>';");
        QTest::keyClick(editor.part<QComboBox>("Calls"), Qt::Key_Down);
        QCOMPARE(line->text(), "Line 4:  log(1, f());");
        QCOMPARE(editor.part<QLabel>("Next instruction")->text(), "This call waits for f to return.");
        QCOMPARE(editor.part<StackPicture>()->now().join('|'), "function log|1");
    }

    void playStopsAtABreakpointWhichStaysWithItsLine() {
        const Home home;
        ScheduleEditor editor(home, withScript("var n = 0;\nevery(0.05, () => {\n    // count\n    n++;\n});"));
        auto* source = editor.part<ScriptEditor>("Source");
        QTest::qWait(50);
        clickGutter(source, 4);
        source->goTo(1);
        editor.press(Qt::Key_Return);
        QVERIFY((editor.run().breakpoints().lines ==
                 std::set<script::Breakpoint>{{findByTitle(editor.document().scenario(), "script 'main'"), 5}}));
        editor.press(Qt::Key_F5);
        QTRY_VERIFY(!editor.run().isPlaying());
        QTRY_VERIFY(editor.isInFront("debugger") && editor.isInFront("bytecode"));
        QCOMPARE(editor.run().describePosition(), "tick 3, in a script");
        QCOMPARE(source->cursorLine(), 5);
        editor.press(Qt::Key_F9);
        QVERIFY(editor.run().breakpoints().lines.empty());
    }

    void steppingLeadsIntoATasksCallback() {
        const Home home;
        ScheduleEditor editor(home, "task-scheduler");
        editor.pressAndSettle(Qt::Key_F7);
        QCOMPARE(editor.run().position(), 30);
        QCOMPARE(editor.part<QComboBox>("Script")->currentText(), "task 'countdown'");
    }

    void scriptsAreAddedRenamedAndRemoved() {
        const Home home;
        ScheduleEditor editor(home, "");
        editor.trigger("Add Script");
        editor.type("Source", "var gold = 3");
        {
            const Answers answers{[](QDialog& dialog) {
                QTest::keyClicks(dialog.findChild<QLineEdit*>(), "purse");
                dialog.accept();
            }};
            editor.trigger("Rename Script");
        }
        QCOMPARE(editor.part<QComboBox>("Script")->currentText(), "purse");
        editor.type("Console", "log(gold * 2)\n");
        editor.pressAndSettle(Qt::Key_F10);
        QCOMPARE(editor.column("Log", 2), "6");
        editor.part<ScriptEditor>("Source")->setFocus();
        editor.trigger("Remove Script");
        QVERIFY(editor.part<ScriptEditor>("Source")->isReadOnly());
        editor.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(editor.part<ScriptEditor>("Source")->toPlainText(), "var gold = 3");
    }
};

GRIDWRIGHT_TEST("scripting_test", ScriptingTest)

} // namespace scripting_test

#include "scripting_test.moc"
