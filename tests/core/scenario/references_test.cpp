// A reference to something that was removed is never taken over by something new.
#include "support/core/charts.h"
#include "support/core/runs.h"
#include "support/test_main.h"

#include <gridwright/base/random.h>
#include <gridwright/base/text.h>
#include <gridwright/chart/editing/chart_edit.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/scenario/edit.h>
#include <gridwright/scenario/references.h>
#include <gridwright/verify/check.h>

#include <set>

namespace references_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// ` stands for a double quote.
Scenario typed(std::string members) {
    std::ranges::replace(members, '`', '"');
    Result<Scenario> scenario = readScenario(concat("{\"gridwright\": 1, ", members, '}'));
    if (!scenario) qFatal("%s", scenario.error().message.c_str());
    return *std::move(scenario);
}

std::string chartsWith(std::string_view id) {
    return concat("`charts`: [{", id,
                  "`scxml`: `<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0' name='lights'>"
                  "<state id='Red'><transition event='go' target='Green'/></state><state id='Green'/></scxml>`}]");
}

Scenario gated() {
    return typed(chartsWith("`id`: 1, ") +
                 ", `world`: {`gates`: [{`name`: `g`, `terrain`: `=`, `chart`: `lights`, `open_in`: `Green`}]}");
}

bool submit(Scenario& scenario, Edit edit) {
    return applyEdit(scenario, edit).ok();
}

Scenario reopened(const Scenario& scenario) {
    return *readScenario(writeScenario(scenario));
}

bool warnsOf(const Scenario& scenario, std::string_view fault) {
    return std::ranges::any_of(checkScenario(scenario),
                               [&](const Diagnostic& problem) { return problem.message.starts_with(fault); });
}

} // namespace

class ReferencesTest : public QObject {
    Q_OBJECT

private slots:
    void aNewChartIsNotTheOneThatWasDeleted() {
        Scenario scenario = gated();
        const Chart chart = scenario.charts[0];
        QVERIFY(submit(scenario, removeItem(chart.id)));
        for (Scenario later : {scenario, reopened(scenario)}) {
            QVERIFY(submit(later, addChart(later, chart)));
            QVERIFY(!findById(later.charts, later.world.gates[0].chart));
            QVERIFY(warnsOf(reopened(later), "its chart is missing"));
        }
    }

    void aNewStateIsNotTheOneThatWasDeleted() {
        Scenario scenario = gated();
        Chart chart = scenario.charts[0];
        removeStates(chart, {scenario.world.gates[0].openIn});
        Edit removal = putItem(chart);
        QVERIFY(applyEdit(scenario, removal));
        scenario = reopened(scenario);
        chart = scenario.charts[0];
        QVERIFY(addState(chart, chart.root().id));
        Edit addition = putItem(chart);
        QVERIFY(applyEdit(scenario, addition));
        QVERIFY(warnsOf(scenario, "its state is missing") && warnsOf(reopened(scenario), "its state is missing"));
        QVERIFY(applyEdit(scenario, addition) && applyEdit(scenario, removal));
        QVERIFY(scenario == gated());
    }

    void noIdReturnsThroughRemovalOrUndo() {
        Scenario scenario = gated();
        Random random(14);
        std::set<std::pair<std::string_view, std::uint32_t>> given;
        std::vector<Edit> undos;
        for (int turn = 0; turn < 400; ++turn) {
            const auto& tasks = scenario.schedule.tasks;
            Chart chart = scenario.charts[0];
            Edit edit;
            const int choice = random.below(5);
            if (choice == 0) {
                const TaskDefinition task{unusedId(scenario, tasks), concat("task ", turn)};
                QVERIFY(given.emplace("task", task.id.value).second);
                edit = putItem(task);
            } else if (choice == 1) {
                QVERIFY(given.emplace("state", addState(chart, chart.root().id)->value).second);
                edit = putItem(chart);
            } else if (choice == 2 && !tasks.empty()) {
                edit = removeItem(tasks.back().id);
            } else if (choice == 3 && chart.states.size() > 3) {
                removeStates(chart, {chart.states.back().id});
                edit = putItem(chart);
            } else if (!undos.empty()) {
                QVERIFY(applyEdit(scenario, undos.back()));
                undos.pop_back();
                continue;
            }
            QVERIFY(applyEdit(scenario, edit));
            undos.push_back(std::move(edit));
        }
        QVERIFY(given.size() > 100);
    }

    void aReferenceSurvivesARename() {
        Scenario scenario = withScript("log(1);\nnull.x");
        const ItemRef item = scenario.schedule.scripts[0].id;
        QVERIFY(checkScenario(scenario).at(0).item == item && !item.as<TaskDefinition>());
        scenario.schedule.scripts[0].name = "task 'odd'";
        QVERIFY(checkScenario(scenario).at(0).item == item);
        QCOMPARE(titleOf(scenario, item), "script 'task 'odd''");
        QVERIFY(findByTitle(scenario, titleOf(scenario, item)) == item && !findByTitle(scenario, "script 'main'"));
    }

    void newClocksProfilesAndTerrainsAvoidWhatIsMissing() {
        const Scenario scenario =
            typed("`world`: {`types`: [{`name`: `t`, `clock`: 3, `profile`: 5, `brain`: {`chart`: 1}}]}");
        QCOMPARE(unusedId(scenario, scenario.schedule.clocks).value, 4U);
        QCOMPARE(unusedId(scenario, scenario.paths.profiles).value, 6U);
        QCOMPARE(addChart(scenario, {}).id.value, 2U);
        Scenario gate = gated();
        gate.world.gates[0].terrain = *unusedTerrainId(gate.map.terrains, gate.world);
        QVERIFY(unusedTerrainId(gate.map.terrains, gate.world) != gate.world.gates[0].terrain);

        const TerrainId missing = gate.world.gates[0].terrain;
        Map piece{Grid({1, 1}, missing)};
        piece.terrains.push_back({missing, "lava"});
        QVERIFY(mergeTerrains(gate.map.terrains, piece, gate.world)->at({0, 0}) != missing);
    }

    void whatIsTypedWithoutAnIdAvoidsWhatIsMissing() {
        for (const char* user : {"`gates`: [{`name`: `g`, `terrain`: `=`, `chart`: 1, `open_in`: 2}]",
                                 "`types`: [{`name`: `t`, `brain`: {`chart`: 1}}]"})
            QVERIFY(warnsOf(typed(concat(chartsWith(""), ", `world`: {", user, '}')), "its chart is missing"));
        QVERIFY(
            warnsOf(typed("`schedule`: {`clocks`: [{`name`: `new`}]}, `world`: {`types`: [{`name`: `t`, `clock`: 3}]}"),
                    "its clock is missing"));
    }

    void theHighestIdLeavesRoomForMore() {
        Scenario scenario = typed(chartsWith("`id`: 4294967295, ") +
                                  ", `world`: {`types`: [{`name`: `a`, `id`: 4294967294}, {`name`: `b`, `id`: 1},"
                                  "{`name`: `c`}, {`name`: `d`}, {`name`: `e`}], "
                                  "`gates`: [{`name`: `g`, `terrain`: `=`, `chart`: 1, `open_in`: 2}]}");
        QCOMPARE(scenario.world.types[2].id.value, UINT32_MAX);
        QCOMPARE(scenario.world.types[3].id.value, 2U);
        QCOMPARE(unusedId(scenario.world.types).value, 4U);
        QVERIFY(submit(scenario, addChart(scenario, scenario.charts[0])));
        QCOMPARE(scenario.charts[1].id.value, 2U);
    }
};

GRIDWRIGHT_TEST("references_test", ReferencesTest)

} // namespace references_test

#include "references_test.moc"
