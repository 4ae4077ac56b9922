// An agent's own chart in Machines, the filter of its history, and the profile that lets it open doors.
#include "support/editor/machines_editor.h"
#include "support/editor/world_editor.h"
#include "support/test_main.h"

#include "app/files/examples.h"
#include "widgets/kit/text.h"

#include <gridwright/io/scenario_json.h>

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

namespace agent_charts_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

const QKeyCombination toMachines = Qt::CTRL | Qt::Key_2;
const QKeyCombination toWorld = Qt::CTRL | Qt::Key_4;
const QKeyCombination nextAgent = Qt::CTRL | Qt::Key_BracketRight;

/// The guards example, with a chart that runs on its own listed before the guards' brain.
Scenario guardsAndLight() {
    Scenario scenario = loadExample("guards");
    Chart light = loadExample("traffic-light").charts.front();
    light.id = {2};
    scenario.charts.insert(scenario.charts.begin(), light);
    return scenario;
}

class Watcher : public WorldEditor {
public:
    Watcher(const Home& home, const QString& path) : WorldEditor(home) {
        file().open(path);
        settle();
    }
    explicit Watcher(const Home& home, const Scenario& scenario = guardsAndLight())
        : Watcher(home, home.put("guards.gridwright", writeScenario(scenario))) {}

    ChartRun& chartRun() { return static_cast<MachinesWorkspace&>(workspace()).playback(); }
    QString whose() { return part<QComboBox>("Agent")->currentText(); }
    QString notice() { return part<QLabel>("Agent's state")->text(); }
    QString stateOf(std::string_view name) {
        return toQtList(viewChart(run().simulation(), *agent(name).chart).atomicNames).join(' ');
    }
    /// The names of the states that the canvas lights.
    QString lit() {
        QStringList names;
        for (const ChartState& state : chartRun().selection().chart().states)
            if (!state.name.empty() && part<ChartCanvas>()->marks().activity.active.contains(state.id))
                names << toQt(state.name);
        return names.join(' ');
    }
    void send(const QString& event) {
        type("Event to send", event + '\n');
        settle();
    }
    void breakOn(std::string_view state) {
        chartRun().selection().select({chartRun().selection().chart().stateNamed(state)->id});
        pressAndSettle(Qt::Key_F9);
    }
};

} // namespace

class AgentChartsTest : public QObject {
    Q_OBJECT

private slots:
    void machinesShowsTheSelectedAgentAndSendsItEvents() {
        const Home home;
        Watcher editor(home);
        editor.pressAndSettle(nextAgent);
        editor.runTo(30);
        editor.pressAndSettle(toMachines);
        QTRY_COMPARE(editor.whose(), "east guard");
        QCOMPARE(editor.notice(), "One of 3 agents that run this chart.");
        QCOMPARE(editor.lit(), "Calm Patrol");
        QCOMPARE(editor.column("Variables"), "home|quarry");

        const AgentId thief = editor.agent("thief").id;
        editor.send(QString("seen %1").arg(thief.value));
        QCOMPARE(editor.lit(), "Chase");
        QCOMPARE(editor.stateOf("east guard"), "Chase");
        QCOMPARE(editor.stateOf("north guard"), "Patrol");
        QCOMPARE(editor.part<ChartCanvas>()->marks().activity.taken.size(), 1U);
        QCOMPARE(cellText(editor.table("Variables"), 1, 1), QString::number(thief.value));
        editor.raiseDock("trace");
        QTRY_VERIFY(editor.column("Trace", 2).contains("Calm → Chase"));

        editor.send("lost");
        QCOMPARE(editor.lit(), "Search");
        editor.pressAndSettle(Qt::SHIFT | Qt::Key_F10);
        QCOMPARE(editor.lit(), "Chase");
        editor.runTo(10);
        QCOMPARE(editor.lit(), "Calm Patrol");
    }

    void anotherAgentIsChosenInPlaceAndSelectedInWorld() {
        const Home home;
        Watcher editor(home);
        editor.pressAndSettle(toMachines);
        editor.send("seen 1");
        auto* agents = editor.part<QComboBox>("Agent");
        QTRY_COMPARE(agents->count(), 4); // Not the thief.
        QTest::keyClick(agents, Qt::Key_Down);
        editor.settle();
        QCOMPARE(editor.whose(), "east guard");
        QCOMPARE(editor.lit(), "Calm Patrol");
        editor.pressAndSettle(nextAgent, 2);
        QTRY_COMPARE(editor.whose(), "north guard");
        QCOMPARE(editor.lit(), "Chase");
        editor.pressAndSettle(Qt::CTRL | Qt::Key_BracketLeft);
        editor.pressAndSettle(toWorld);
        QCOMPARE(editor.agent().label, "captain");
    }

    void worldOpensTheChartFromItsMenuAndItsInspector() {
        const Home home;
        Watcher editor(home);
        editor.trigger("Open Chart in Machines");
        editor.settle();
        QTRY_COMPARE(editor.whose(), "north guard");

        // A chart that is nobody's brain steps as ever, and stays while the same agent is selected.
        clickCell(editor.table("Charts"), 0);
        const QString first = editor.lit();
        editor.pressAndSettle(Qt::Key_F12);
        QVERIFY(!editor.part<QComboBox>("Agent")->isVisible());
        QVERIFY(!first.isEmpty() && !editor.lit().isEmpty() && editor.lit() != first);
        editor.pressAndSettle(toWorld);
        editor.pressAndSettle(toMachines);
        QCOMPARE(editor.chartRun().chart(), ChartRef{{2}});

        editor.pressAndSettle(toWorld);
        editor.clickRow("Inspector", "Chart");
        editor.settle();
        QCOMPARE(editor.workspace().objectName(), "machines");
        QCOMPARE(editor.chartRun().chart(), *editor.agent("north guard").chart);

        editor.pressAndSettle(toWorld);
        editor.pressAndSettle(Qt::CTRL | Qt::Key_BracketLeft);
        QCOMPARE(editor.agent().label, "thief");
        QVERIFY(!editor.action("Open Chart in Machines")->isEnabled());
        editor.pressAndSettle(toMachines);
        QTRY_COMPARE(editor.whose(), "no agent");
        QVERIFY(editor.notice().contains("Choose one"));
        QVERIFY(editor.lit().isEmpty() && !editor.part<QLineEdit>("Event to send")->isEnabled());
    }

    void aBreakpointPausesForAnyAgentOrOnlyForTheShownOne() {
        const Home home;
        Watcher editor(home);
        editor.pressAndSettle(toMachines);
        editor.breakOn("Chase");
        const auto alert = [&](std::string_view name) {
            editor.run().send(command::Act{{SendEvent{*editor.agent(name).chart, "seen", "1"}}, true});
            editor.settle();
        };
        alert("captain");
        QVERIFY(editor.run().simulation().chartPause());
        QTRY_COMPARE(editor.whose(), "captain");
        QCOMPARE(editor.part<ChartCanvas>()->marks().breakpoints.size(), 1U);

        editor.trigger("Pause Only for This Agent");
        editor.pressAndSettle(nextAgent);
        alert("east guard");
        QCOMPARE(editor.stateOf("east guard"), "Chase");
        QVERIFY(!editor.run().simulation().chartPause());
        editor.send("seen 1");
        QVERIFY(editor.run().simulation().chartPause());
        QCOMPARE(editor.run().simulation().chartPause()->chart, *editor.agent("north guard").chart);
        editor.breakOn("Chase");
        QVERIFY(editor.chartRun().breakpoints().empty());
    }

    void anEditKeepsTheAgentAndItsState() {
        const Home home;
        Watcher editor(home);
        editor.pressAndSettle(toMachines);
        editor.send("seen 1");
        editor.chartRun().selection().select({editor.chartRun().selection().chart().stateNamed("Chase")->id});
        editor.part<ChartCanvas>()->setFocus();
        editor.press(Qt::Key_F2);
        QTest::keyClicks(editor.focusWidget(), "Hunt");
        editor.pressAndSettle(Qt::Key_Return);
        QTRY_COMPARE(editor.stateOf("north guard"), "Hunt");
        QCOMPARE(editor.lit(), "Hunt");
        QCOMPARE(editor.whose(), "north guard");
    }

    void anAgentThatIsGoneOrNotYetBornSaysSo() {
        const Home home;
        Scenario scenario = guardsAndLight();
        Spawner barracks{.id = {1}, .name = "barracks"};
        barracks.prototype = scenario.world.placements[1].prototype;
        barracks.area = scenario.world.placements[1].area;
        scenario.world.spawners = {barracks};
        Watcher editor(home, scenario);
        editor.runTo(300);
        editor.pressAndSettle(toMachines);
        editor.pressAndSettle(Qt::CTRL | Qt::Key_BracketLeft);
        QTRY_VERIFY(editor.whose().startsWith("guard "));
        const QString label = editor.whose();
        editor.run().send(command::Act{{AgentInput(RemoveAgent{editor.chartRun().chart().agent})}, true});
        editor.runTo(310);
        QTRY_COMPARE(editor.notice(), label + " is gone. Rewind to see it.");
        QVERIFY(editor.lit().isEmpty());
        editor.runTo(0);
        QTRY_COMPARE(editor.notice(), label + " is not born yet.");
        QCOMPARE(editor.whose(), label);
        editor.runTo(300);
        QVERIFY(!editor.lit().isEmpty());
    }

    void theHistoryHidesPathsUntilAsked() {
        const Home home;
        Watcher editor(home);
        editor.runTo(600);
        const auto all = agentHistory(editor.run().simulation(), editor.selection().agent());
        const auto paths = std::ranges::count(all, AgentEntryKind::Path, &AgentEntry::kind);
        const auto rows = [&] { return editor.table("Agent history")->model()->rowCount(); };
        QVERIFY(paths > 0);
        QTRY_COMPARE(rows(), std::ssize(all) - paths);
        QCOMPARE(editor.part<QLabel>("Hidden entries")->text(), QString("Hidden: %1 path").arg(paths));
        clickCell(editor.table("Agent history"), rows() - 1);
        editor.settle();
        const auto isListed = [](const AgentEntry& entry) { return entry.kind != AgentEntryKind::Path; };
        QCOMPARE(editor.run().simulation().tick(), std::find_if(all.rbegin(), all.rend(), isListed)->moment.tick);

        // The later entries stay through a rewind and a change of the filter.
        editor.runTo(5);
        QMenu* menu = editor.part<QToolButton>("Show in Agent History")->menu();
        QCOMPARE(menu->actions().size(), std::ssize(agentEntryKindNames));
        menu->popup({});
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(editor.action("Path Entries")).center());
        QTRY_COMPARE(rows(), std::ssize(all));
        QCOMPARE(editor.part<QLabel>("Hidden entries")->text(), "");
    }

    void theAgentAndTheFilterComeBackWithTheFile() {
        const Home home;
        {
            Watcher editor(home);
            editor.trigger("Path Entries");
            editor.trigger("Order Entries");
            editor.pressAndSettle(toMachines);
            editor.pressAndSettle(nextAgent);
            QVERIFY(editor.close());
        }
        MachinesEditor editor(home.path("guards.gridwright"));
        QTRY_COMPARE(editor.part<QComboBox>("Agent")->currentText(), "east guard");
        editor.press(toWorld);
        QVERIFY(editor.action("Path Entries")->isChecked() && !editor.action("Order Entries")->isChecked());
        editor.file().openExample("guards");
        QVERIFY(!editor.action("Path Entries")->isChecked() && editor.action("Order Entries")->isChecked());
    }

    void aProfileOpensDoors() {
        const Home home;
        Watcher editor(home);
        editor.pressAndSettle(Qt::CTRL | Qt::Key_1);
        const Answers answers{[](QDialog& dialog) {
            auto* box = dialog.findChild<QCheckBox*>();
            auto* list = dialog.findChildren<QTableView*>().front();
            clickCell(list, 1);
            QTest::keyClick(box, Qt::Key_Space);
            clickCell(list, 0);
            const bool ofFirst = box->isChecked();
            clickCell(list, 1);
            const bool ofSecond = box->isChecked();
            dialog.accept();
            QVERIFY(!ofFirst && ofSecond);
        }};
        editor.trigger("Movement Profiles");
        const auto& profiles = editor.document().scenario().paths.profiles;
        QVERIFY(!profiles[0].opensDoors && profiles[1].opensDoors);
        editor.pressAndSettle(Qt::CTRL | Qt::Key_Z);
        QVERIFY(!profiles[1].opensDoors);
    }

    void aVariableIsSetInTheShownAgentOnly() {
        const Home home;
        Watcher editor(home);
        editor.pressAndSettle(toMachines);
        typeInCell(editor.table("Variables"), 1, 1, "quarry + 7");
        editor.settle();
        QTRY_COMPARE(cellText(editor.table("Variables"), 1, 1), "7");
        editor.pressAndSettle(nextAgent);
        QCOMPARE(cellText(editor.table("Variables"), 1, 1), "0");
    }
};

GRIDWRIGHT_TEST("agent_charts_test", AgentChartsTest)

} // namespace agent_charts_test

#include "agent_charts_test.moc"
