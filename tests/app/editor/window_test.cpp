// The window as a whole: layouts, commands, examples and the keyboard.
#include "support/editor/paths_editor.h"
#include "support/test_main.h"

#include "app/editor/workspaces.h"
#include "app/files/disk.h"
#include "app/files/examples.h"
#include "widgets/kit/text.h"

#include <gridwright/io/scenario_json.h>

#include <QApplication>
#include <QDockWidget>
#include <QLineEdit>
#include <QMenuBar>
#include <QTableView>

namespace window_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

void collectCommands(const QList<QAction*>& actions, QList<QAction*>& commands) {
    for (QAction* action : actions)
        if (action->menu())
            collectCommands(action->menu()->actions(), commands);
        else if (!action->isSeparator() && !commands.contains(action))
            commands << action;
}

} // namespace

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void remembersAndResetsTheLayoutAndTheTheme() {
        const Home home;
        const auto minimap = [](Editor& editor) { return editor.workspace().findChild<QDockWidget*>("minimap"); };
        {
            PathsEditor editor(home);
            editor.trigger("Minimap");
            editor.trigger("Dark Theme");
            QVERIFY(editor.close());
        }
        PathsEditor editor(home);
        QVERIFY(!minimap(editor)->isVisible() && editor.palette().window().color().lightness() < 100);
        editor.trigger("Reset Layout");
        QVERIFY(minimap(editor)->isVisible());
    }

    void thePaletteRunsACommandByItsName() {
        const Home home;
        PathsEditor editor(home);
        const Answers answers{[](QDialog& dialog) {
            QTest::keyClicks(dialog.findChild<QLineEdit*>(), "add bidi");
            QTest::keyClick(dialog.findChild<QLineEdit*>(), Qt::Key_Return);
        }};
        editor.press(Qt::CTRL | Qt::SHIFT | Qt::Key_P);
        QCOMPARE(editor.results().back().name, "Bidirectional A*");
    }

    void repeatingACommandInThePaletteDoesNotUndoIt() {
        const Home home;
        Editor editor;
        editor.file().openExample("light-switch");
        const auto states = [&] { return editor.document().scenario().charts.front().states.size(); };
        const std::size_t before = states();
        for (int round = 0; round < 2; ++round) {
            const Answers answers{[](QDialog& dialog) {
                QTest::keyClicks(dialog.findChild<QLineEdit*>(), "add state");
                QTest::keyClick(dialog.findChild<QLineEdit*>(), Qt::Key_Return);
            }};
            editor.press(Qt::CTRL | Qt::SHIFT | Qt::Key_P);
        }
        QCOMPARE(states(), before + 2);
    }

    void everyCommandHasATooltipAndKeysOfItsOwn() {
        const Home home;
        PathsEditor editor(home);
        for (const WorkspaceKind& kind : workspaceKinds()) {
            editor.press(Qt::CTRL | kind.key);
            QCOMPARE(editor.workspace().objectName(), kind.name);
            QVERIFY2(editor.minimumSizeHint().width() <= 1366 && editor.minimumSizeHint().height() <= 740,
                     qPrintable(kind.name));
            QList<QAction*> commands;
            collectCommands(editor.menuBar()->actions(), commands);
            QList<QKeySequence> keys;
            for (const QAction* command : commands) {
                QVERIFY2(command->toolTip() != command->iconText(), qPrintable(command->text()));
                for (const QKeySequence& key : command->shortcuts()) {
                    QVERIFY2(!keys.contains(key), qPrintable(kind.name + ' ' + key.toString()));
                    keys << key;
                }
            }
        }
    }

    void theKeyboardReachesEveryPane() {
        const Home home;
        PathsEditor editor(home);
        for (const WorkspaceKind& kind : workspaceKinds()) {
            editor.press(Qt::CTRL | kind.key);
            QSet<const QWidget*> panes{editor.workspace().centralWidget()};
            for (const QDockWidget* dock : editor.workspace().docks())
                if (!dock->isHidden()) panes << dock;
            for (qsizetype presses = panes.size(); presses > 0; --presses) {
                editor.press(Qt::CTRL | Qt::Key_Tab);
                QCoreApplication::processEvents();
                const QWidget* focused = QApplication::focusWidget();
                QVERIFY2(focused && editor.rect().contains(focused->mapTo(&editor, QPoint())), qPrintable(kind.name));
                if (focused->inherits("QAbstractScrollArea")) QVERIFY(focused->findChild<QWidget*>("focus ring"));
                panes.removeIf([&](const QWidget* pane) { return pane->isAncestorOf(focused); });
            }
            QVERIFY2(panes.empty(), qPrintable(kind.name));
            const QWidget* before = QApplication::focusWidget();
            editor.press(Qt::CTRL | Qt::Key_Tab);
            editor.press(Qt::CTRL | Qt::SHIFT | Qt::Key_Backtab);
            QCOMPARE(QApplication::focusWidget(), before);
        }
    }

    void tabNeverStopsOutOfSight() {
        const Home home;
        PathsEditor editor(home);
        for (const WorkspaceKind& kind : workspaceKinds()) {
            editor.press(Qt::CTRL | kind.key);
            QCoreApplication::processEvents();
            for (int presses = 0; presses < 60; ++presses) {
                editor.press(Qt::Key_Tab);
                const QWidget* focused = QApplication::focusWidget();
                QVERIFY2(focused && focused->mapTo(&editor, QPoint()).x() >= 0, qPrintable(kind.name));
            }
        }
    }

    void aProblemOpensInTheWorkspaceThatEditsIt_data() {
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("workspace");
        QTest::newRow("chart") << "'charts': [{'scxml': '<scxml name=~c~ initial=~nowhere~><state id=~a~/></scxml>'}]"
                               << "machines";
        QTest::newRow("task") << "'schedule': {'tasks': [{'name': 't', 'delay': 1, 'source': '('}]}"
                              << "schedule";
        QTest::newRow("easing") << "'schedule': {'easings': [{'name': 'e', 'source': '('}]}"
                                << "schedule";
        QTest::newRow("brain") << "'world': {'scripts': [{'name': 'b', 'source': '('}]}"
                               << "world";
    }

    void aProblemOpensInTheWorkspaceThatEditsIt() {
        QFETCH(QString, members);
        QFETCH(QString, workspace);
        const QString json = QString("{'gridwright': 1, " + members + '}').replace('\'', '"').replace('~', '\'');
        const Home home;
        Editor editor;
        editor.start(home.put("a.gridwright", json.toStdString()));
        editor.showWorkspace(workspace == "machines" ? "schedule" : "machines");
        editor.workspace().raiseDocks({"problems"});
        auto* problems = editor.part<QTableView>("Problems");
        QTRY_VERIFY(problems->model()->rowCount() > 0);
        clickCell(problems, 0);
        QCOMPARE(editor.workspace().objectName(), workspace);
        QCOMPARE(editor.bannerText(), "");
    }

    void everyExampleOpensInItsWorkspaceAndIsSavedAsItWouldBe() {
        const Home home;
        PathsEditor editor(home);
        for (const QString& name : exampleNames()) {
            editor.trigger(name);
            const Scenario& scenario = editor.document().scenario();
            QCOMPARE(editor.workspace().objectName(), QString::fromStdString(scenario.workspace).section('/', 0, 0));
            // A level's path is saved from the scenario's folder.
            QCOMPARE(toQt(writeScenario(scenario)).remove(":/scenarios/"), toQt(*readText(examplePath(name))));
            QVERIFY2(!editor.bannerText().isEmpty() && !editor.isWindowModified(), qPrintable(name));
        }
    }
};

GRIDWRIGHT_TEST("window_test", WindowTest)

} // namespace window_test

#include "window_test.moc"
