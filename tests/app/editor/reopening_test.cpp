// A file reopens as it was left, and looking around changes nothing in it.
#include "support/editor/machines_editor.h"
#include "support/editor/world_editor.h"
#include "support/test_main.h"

#include "app/editor/workspaces.h"
#include "app/editor/world_workspace.h"
#include "app/files/disk.h"
#include "app/files/examples.h"
#include "app/files/formats.h"
#include "app/files/session_files.h"
#include "widgets/document/session_json.h"

#include <gridwright/io/scenario_json.h>
#include <gridwright/scenario/references.h>

#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QStandardPaths>

namespace reopening_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

Scenario example(const QString& name) {
    return *openFile(examplePath(name));
}

QString copyOf(const Home& home, const QString& name) {
    return home.put(name + ".gridwright", *readText(examplePath(name)));
}

/// Two charts, with these states before the others in the second.
Scenario twoCharts(const Home& home, const std::string& before = {}) {
    Scenario scenario = example("traffic-light");
    const std::string body = before + "<state id='A'><transition event='x' target='B'/><transition event='y' "
                                      "target='B'/></state><state id='B'/>";
    scenario.charts.push_back(openFile(home.put("second.scxml", scxmlWith(body)))->charts.front());
    scenario.charts.back().id = {7};
    return scenario;
}

/// A window that has just been started with this file.
class Reopened : public ScheduleEditor {
public:
    Reopened(const Home& home, const QString& path) : ScheduleEditor(home, "") {
        file().open(path);
        settle();
    }

    QString shown() { return workspace().objectName(); }
    bool isUntouched() { return !isWindowModified() && document().history().count() == 0; }
    WorldSelection& world() { return static_cast<WorldWorkspace&>(workspace()).selection(); }
};

} // namespace

class ReopeningTest : public QObject {
    Q_OBJECT

private slots:
    void aChartReopensInMachinesOnAnyMachine() {
        const QTemporaryDir shared;
        const QString path = shared.filePath("a.gridwright");
        {
            const Home home;
            Editor editor;
            const Answers answers{fill({}), choose(path)};
            editor.trigger("New");
            editor.press(Qt::CTRL | Qt::Key_2);
            editor.trigger("New Chart");
            editor.press(Qt::CTRL | Qt::Key_5); // The gallery does not show the file.
            editor.press(Qt::CTRL | Qt::Key_S);
            QVERIFY(!editor.isWindowModified() && editor.document().history().count() == 1);
        }
        QCOMPARE(openFile(path)->workspace, "machines");
        {
            const Home elsewhere;
            Reopened editor(elsewhere, path);
            QCOMPARE(editor.shown(), "machines");
            editor.press(Qt::CTRL | Qt::Key_1);
            QVERIFY(editor.isUntouched() && editor.file().save());
        }
        const Home third;
        QCOMPARE(Reopened(third, path).shown(), "paths");
    }

    void savingKeepsTheDocksThatAScenarioNames() {
        const Home home;
        const QString path = copyOf(home, "easing");
        Reopened editor(home, path);
        editor.raiseDock("messages");
        QVERIFY(editor.file().save());
        QCOMPARE(*readText(path), *readText(examplePath("easing")));
    }

    void aFileWithNoWorkspaceOpensOnItsContent() {
        const Query placed{.start = Cell{1, 1}, .goal = Cell{5, 5}};
        const Scenario guards = example("guards");
        QCOMPARE(openingWorkspace({}), "paths");
        QCOMPARE(openingWorkspace({.paths = {{placed}}, .charts = guards.charts}), "machines");
        QCOMPARE(openingWorkspace({.schedule = example("easing").schedule}), "schedule");
        QCOMPARE(openingWorkspace({.map = guards.map, .charts = guards.charts, .world = guards.world}), "world");
        QCOMPARE(openingWorkspace({.map = guards.map, .paths = {{placed}}, .charts = guards.charts}), "paths");
        for (const QString& name : exampleNames()) {
            Scenario scenario = example(name);
            QCOMPARE(openingWorkspace(scenario), workspaceOfExample(name));
            for (const WorkspaceKind& kind : workspaceKinds()) {
                scenario.workspace = workspaceKey(scenario, kind.name);
                QCOMPARE(openingWorkspace(scenario), kind.name);
            }
        }
        const Home home;
        QCOMPARE(Reopened(home, home.put("a.gridwright", writeScenario({.charts = guards.charts}))).shown(),
                 "machines");
    }

    void pathsKeepsItsViewsAndItsQuery() {
        const Home home;
        Scenario scenario = example("best-first");
        scenario.paths.queries.push_back({{9}, "second", Cell{0, 0}, Cell{1, 0}});
        const QString path = home.put("a.gridwright", writeScenario(scenario));
        Projection left;
        {
            Reopened editor(home, path);
            editor.press(Qt::CTRL | Qt::Key_D);
            editor.trigger("Clearance");
            clickCell(editor.table("Queries"), 1);
            clickCell(editor.table("Searches"), 2);
            editor.raiseDock("markers");
            editor.trigger("Zoom In");
            editor.part<MapView>("Map")->panBy({-90, 40});
            editor.settle();
            left = editor.part<MapView>("Map")->projection();
            QVERIFY(editor.isUntouched() && editor.close());
        }
        QVERIFY(QFile::link(path, home.path("link.gridwright")));
        Reopened editor(home, home.path("link.gridwright"));
        QVERIFY(editor.action("Side by Side")->isChecked() && editor.action("Clearance")->isChecked());
        QCOMPARE(editor.document().query().name, "second");
        QCOMPARE(editor.table("Searches")->currentIndex().row(), 2);
        QVERIFY(editor.isInFront("markers") && editor.isUntouched());
        const Projection now = editor.part<MapView>("Map")->projection();
        QCOMPARE(now.zoom, left.zoom);
        const auto centreOf = [](const Projection& view) { return view.toMap(QRectF({}, view.viewSize).center()); };
        QVERIFY((centreOf(now) - centreOf(left)).manhattanLength() * now.zoom <= 2);
        QCOMPARE(*readText(path), writeScenario(scenario));
    }

    void machinesKeepsItsChartSelectionViewAndBreakpoints() {
        const Home home;
        const QString path = home.put("a.gridwright", writeScenario(twoCharts(home)));
        QRect left;
        {
            MachinesEditor editor(path);
            clickCell(editor.part<QTableView>("Charts"), 1);
            editor.selection().select({editor.state("A").id, editor.chart().transitions[1].id});
            editor.press(Qt::Key_F9);
            editor.workspace().raiseDocks({"breakpoints"});
            typeInCell(editor.part<QTableView>("Breakpoints"), 0, 1, "1 < 2");
            editor.selection().select({editor.state("B").id});
            editor.canvas()->setZoom(2);
            editor.canvas()->panBy({30, 20});
            left = editor.box("B");
            QVERIFY(!editor.isWindowModified() && editor.close());
        }
        MachinesEditor editor(path);
        const auto verify = [&] {
            QCOMPARE(editor.chart().name, "test");
            QVERIFY(editor.selection().single() == editor.state("B").id);
            QCOMPARE(editor.canvas()->zoom(), 2);
            const ChartRef chart{editor.chart().id};
            const std::vector<RunBreakpoint> expected{{chart, {{}, editor.chart().transitions[1].id, "1 < 2"}},
                                                      {chart, {editor.state("A").id}}};
            QVERIFY(editor.run().breakpoints() == expected && !editor.isWindowModified());
        };
        verify();
        QCOMPARE(editor.box("B"), left);

        // On a reload, the states have other ids.
        home.put("a.gridwright", writeScenario(twoCharts(home, "<state id='First'/>")));
        QTRY_VERIFY(editor.chart().stateNamed("First"));
        verify();
    }

    void everyPartOfEveryChartIsFoundAgain() {
        int parts = 0;
        for (const QString& name : exampleNames())
            for (const Chart& chart : example(name).charts) {
                std::vector<ChartPart> all;
                for (const ChartState& state : std::span(chart.states).subspan(1))
                    all.emplace_back(state.id);
                for (const ChartTransition& transition : chart.transitions)
                    all.emplace_back(transition.id);
                for (const ChartPart part : all)
                    QVERIFY(partsFromJson(chart, partsToJson(chart, {part})) == ChartParts{part});
                parts += static_cast<int>(all.size());
            }
        QVERIFY(parts > 50);
    }

    void scheduleKeepsItsTaskScriptBreakpointsAndWatches() {
        const Home home;
        Scenario scenario = example("task-scheduler");
        scenario.schedule.scripts = {{{1}, "one", "let a = 1;"}, {{2}, "two", "let b = 2;\nlog(b);\nlog(a);"}};
        const QString path = home.put("a.gridwright", writeScenario(scenario));
        Reopened editor(home, path);
        clickCell(editor.table("Tasks"), 1);
        QTest::keyClick(editor.part<QComboBox>("Script"), Qt::Key_Down);
        editor.breakAt({{"script 'two'", 2}, {"script 'two'", 3}});
        editor.raiseDock("debugger");
        editor.type("Watch", "a + b\n");
        QVERIFY(editor.isUntouched());
        editor.trigger("easing");
        editor.settle();
        QVERIFY(editor.run().breakpoints().lines.empty() && editor.isInFront("timeline"));

        scenario.schedule.scripts[1].source = "// New.\nlet b = 2;\nlog(b);";
        home.put("a.gridwright", writeScenario(scenario));
        editor.trigger(path);
        editor.settle();
        QCOMPARE(editor.part<QLineEdit>("Task name")->text().toStdString(), scenario.schedule.tasks[1].name);
        QCOMPARE(editor.part<QComboBox>("Script")->currentText(), "two");
        QVERIFY(editor.run().breakpoints().lines ==
                (std::set<script::Breakpoint>{{findByTitle(editor.document().scenario(), "script 'two'"), 3}}));
        QVERIFY(editor.isInFront("debugger") && editor.isInFront("scripts") && editor.isUntouched());
        QTRY_COMPARE(cellText(editor.table("Variables"), 0, 1), "3");
    }

    void worldKeepsItsStateWhileAnotherWorkspaceIsUsed() {
        const Home home;
        const QString path = copyOf(home, "guards");
        std::vector<AgentId> agents;
        std::vector<RunBreakpoint> breakpoints;
        WorldItem item;
        double zoom = 0;
        {
            Reopened editor(home, path);
            editor.pressAndSettle(Qt::CTRL | Qt::Key_BracketRight);
            editor.world().choose(item = editor.world().world().types.back().id);
            const Chart& chart = editor.document().scenario().charts.front();
            editor.world().toggleBreakpoint({{chart.id}, {chart.states.back().id}});
            editor.trigger("All Paths");
            editor.trigger("Zoom In");
            editor.raiseDock("log");
            agents = editor.world().agents();
            breakpoints = editor.world().breakpoints();
            zoom = editor.part<MapView>()->projection().zoom;
            editor.press(Qt::CTRL | Qt::Key_2);
            QVERIFY(editor.isUntouched() && editor.close());
        }
        {
            Reopened editor(home, path); // World is never shown.
            QCOMPARE(editor.shown(), "machines");
            const Answers answers{choose(home.path("renamed.gridwright"))};
            editor.trigger("Save As");
        }
        Reopened editor(home, home.path("renamed.gridwright"));
        editor.pressAndSettle(Qt::CTRL | Qt::Key_4);
        QVERIFY(agents.size() == 1 && editor.world().agents() == agents);
        QVERIFY(editor.world().item() == item && editor.world().breakpoints() == breakpoints);
        QCOMPARE(editor.part<MapView>()->projection().zoom, zoom);
        QVERIFY(editor.action("All Paths")->isChecked() && editor.isInFront("log") && editor.isUntouched());
    }

    void aFileThatWasReplacedOpensAsItSays() {
        const Home home;
        const QString path = copyOf(home, "guards");
        Reopened editor(home, path);
        const Chart& chart = editor.document().scenario().charts.front();
        editor.world().toggleBreakpoint({{chart.id}, {chart.states[1].id}});
        editor.trigger("easing");
        QVERIFY(writeFile(path, writeScenario(twoCharts(home))));
        editor.file().open(path);
        QCOMPARE(editor.shown(), "machines");
        editor.pressAndSettle(Qt::CTRL | Qt::Key_4);
        QVERIFY(editor.world().breakpoints().empty() && editor.world().agents().empty() && editor.isUntouched());
    }

    void aDamagedSessionDoesNoHarm() {
        const Home home;
        const QString path = copyOf(home, "guards");
        Reopened editor(home, path);
        for (const WorkspaceKind& kind : workspaceKinds())
            editor.showWorkspace(kind.name);
        const QJsonObject whole = editor.document().session().state();
        QVERIFY(whole.size() > 20);
        const QJsonObject wild{{"x", -1e300}, {"y", 1e300}, {"zoom", 0}, {"line", -5}, {"shown", "nowhere"}};
        for (const QJsonValue& value : QList<QJsonValue>{-7, 1e9, "x", true, QJsonArray{wild, 3, "x"}, wild}) {
            editor.trigger("easing");
            QJsonObject damaged;
            for (const QString& key : whole.keys())
                damaged[key] = value;
            QVERIFY(writeSession(path, damaged));
            editor.file().open(path);
            QCOMPARE(editor.shown(), "world");
            for (const WorkspaceKind& kind : workspaceKinds()) {
                editor.showWorkspace(kind.name);
                editor.settle();
            }
            QVERIFY(editor.isUntouched() && editor.document().scenario() == example("guards"));
        }
    }

    void onlySoManySessionsAreKept() {
        const Home home;
        const QString first = home.put("first", "");
        QVERIFY(writeSession(first, {{"n", 1}}) && readSession(first)["n"] == 1);
        const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/sessions");
        QFile oldest(folder.entryInfoList(QDir::Files).front().filePath());
        QVERIFY(oldest.open(QIODevice::ReadWrite));
        QVERIFY(oldest.setFileTime(QDateTime::currentDateTime().addDays(-1), QFile::FileModificationTime));
        for (int i = 1; i < maxSessions; ++i)
            QVERIFY(QFile(folder.filePath(QString("%1.json").arg(i))).open(QIODevice::WriteOnly));
        const QString last = home.put("last", "");
        QVERIFY(writeSession(last, {{"n", 2}}));
        QCOMPARE(folder.entryList(QDir::Files).size(), maxSessions);
        QVERIFY(readSession(first).isEmpty() && readSession(last)["n"] == 2);
    }
};

GRIDWRIGHT_TEST("reopening_test", ReopeningTest)

} // namespace reopening_test

#include "reopening_test.moc"
