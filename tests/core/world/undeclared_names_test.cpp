// What `check` says of names that nothing declares, in charts, brains and scripts.
#include "support/core/charts.h"
#include "support/core/runs.h"
#include "support/core/worlds.h"
#include "support/test_main.h"

#include <gridwright/base/spelling.h>
#include <gridwright/base/text.h>
#include <gridwright/verify/check.h>

namespace undeclared_names_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

QString problemsOf(const Scenario& scenario) {
    QStringList lines;
    for (const Diagnostic& problem : checkScenario(scenario))
        lines << QString::fromStdString(
            concat(severityNames[static_cast<int>(problem.severity)], ' ', problem.where(), ": ", problem.message));
    return lines.join('\n');
}

/// One state with that content, in a chart that has the variable `ready`, beside a script.
Scenario withState(std::string_view content, std::string script = {}) {
    Scenario scenario = withScript(std::move(script));
    Chart chart = chartOf(concat("<datamodel><data id='ready' expr='true'/></datamodel><state id='Idle'>", content,
                                 "<transition event='again' target='Idle'/></state>"));
    chart.id = {1};
    chart.name = "c";
    scenario.charts = {chart};
    return scenario;
}

/// Three agents with that brain, on a map that has the marker "home".
Scenario withBrain(std::string source, std::string script = {}) {
    Scenario scenario =
        worldOf("....\n....", "`scripts`: [{`id`: 1, `name`: `b`, `source`: ``}], `types`: [{`id`: 1, `name`: `t`}]");
    scenario.schedule = withScript(std::move(script)).schedule;
    scenario.map.markers = Markers{{"home", {3, 1}}};
    scenario.world.scripts[0].source = std::move(source);
    scenario.world.placements = {{.id = {1}, .name = "p", .area = {0, 0, 3, 1}, .count = 3}};
    scenario.world.placements[0].prototype.type = {1};
    scenario.world.types[0].brain = Id<BrainScript>{1};
    return scenario;
}

/// The textbook's table, with swaps of neighbours.
std::size_t tableDistance(const std::string& a, const std::string& b) {
    std::vector table(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i)
        for (std::size_t j = 0; j <= b.size(); ++j) {
            std::size_t& best = table[i][j] = i + j;
            if (i == 0 || j == 0) continue;
            best = std::min({table[i - 1][j] + 1, table[i][j - 1] + 1, table[i - 1][j - 1] + (a[i - 1] != b[j - 1])});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = std::min(best, table[i - 2][j - 2] + 1);
        }
    return table.back().back();
}

} // namespace

class UndeclaredNamesTest : public QObject {
    Q_OBJECT

private slots:
    void editDistanceAgreesWithTheTable() {
        Random random(13);
        const auto word = [&] {
            std::string letters(random.next() % 8, ' ');
            for (char& letter : letters)
                letter = "abc"[random.next() % 3];
            return letters;
        };
        for (int trial = 0; trial < 5000; ++trial) {
            const std::string a = word();
            const std::string b = word();
            const std::size_t most = random.next() % 5;
            QCOMPARE(editDistance(a, b, most), std::min(tableDistance(a, b), most + 1));
        }
    }

    void onlyASlipGetsASuggestion() {
        const std::array names{"moveTo", "hp", "health", "x"};
        QCOMPARE(nearestName("moveTOO", names), "moveTo");
        QCOMPARE(nearestName("helath", names), "health");
        QCOMPARE(nearestName("heor", std::array{"Hero", "hero"}), "hero");
        QCOMPARE(nearestName("X", names), "x");
        QCOMPARE(nearestName("y", names), std::nullopt);
        QCOMPARE(nearestName("mana", names), std::nullopt);
    }

    void aChartsCodeIsCheckedWhereverItStands_data() {
        QTest::addColumn<QString>("content");
        for (const char* action :
             {"<assign location='redy' expr='1'/>", "<assign location='ready' expr='redy'/>", "<log expr='redy'/>",
              "<script>redy += 1</script>", "<if cond='redy'/>", "<if cond='ready'><elseif cond='redy'/></if>",
              "<foreach array='redy' item='each'/>", "<send event='e' namelist='redy'/>", "<send eventexpr='redy'/>",
              "<send event='e'><param name='p' location='redy'/></send>", "<send event='e' idlocation='redy'/>",
              "<script>function later() { return redy }</script>"})
            QTest::newRow(action) << QString("<transition event='button'>%1</transition>").arg(action);
        QTest::newRow("guard") << "<transition event='button' cond='redy'/>";
        QTest::newRow("exit") << "<onexit><log expr='redy'/></onexit>";
    }

    void aChartsCodeIsCheckedWhereverItStands() {
        QFETCH(QString, content);
        const QString found = problemsOf(withState(content.toStdString()));
        QVERIFY2(found.startsWith("warning chart 'c':1: in the ") && !found.contains('\n') &&
                     found.endsWith(", 'redy' is not declared; did you mean 'ready'?"),
                 qPrintable(found));
    }

    void aProblemLeadsToItsTransition() {
        const Scenario scenario = withState("<transition event='button' cond='In(Idle)'/>");
        const Diagnostic problem = checkScenario(scenario).at(0);
        QCOMPARE(problem.transition, scenario.charts[0].transitions[0].id);
        QCOMPARE(problem.message, "in the condition, 'Idle' is not declared; did you mean \"Idle\", in quotes?");
    }

    void allThatAChartSeesIsDeclared() {
        QCOMPARE(problemsOf(withState("<transition event='a' cond='helper(own) + i + each + late + shared'/>"
                                      "<transition event='b' cond='In(_name) || _event.data || now() || Date.now()'/>"
                                      "<transition event='c' cond='typeof maybe != 0 ? maybe : new Map()'/>"
                                      "<onexit><script>function helper() {} let own</script>"
                                      "<foreach array='[]' item='each' index='i'/></onexit>",
                                      "var shared; wait(5); const late = 1")),
                 "");
    }

    void aBrainIsCheckedBeforeItGetsThere() {
        QCOMPARE(problemsOf(withBrain("wait(9);\nmoveTOO(home); moveTOO(1, 1)")),
                 "warning brain script 'b':2:1: 'moveTOO' is not declared (used 2 times); did you mean 'moveTo'?\n"
                 "warning brain script 'b':2:9: 'home' is not declared; did you mean \"home\", in quotes?");
        QCOMPARE(problemsOf(withBrain("function f() { let count = 0; coutn++; math.abs(1) }")),
                 "warning brain script 'b':1:31: 'coutn' is not declared; did you mean 'count'?\n"
                 "warning brain script 'b':1:40: 'math' is not declared; did you mean 'Math'?");
        QCOMPARE(problemsOf(withBrain("class A {} let own = new A(); console.log(own, alarm)", "var alarm")), "");
    }

    void aNameThatStopsTheStartIsOneError() {
        QCOMPARE(problemsOf(withBrain("moveTOO('home')")),
                 "error brain script 'b':1:1: 'moveTOO' is not declared; did you mean 'moveTo'? (3 times)");
    }

    void aScriptDoesNotSeeABrainsVariables() {
        QCOMPARE(problemsOf(withBrain("var mine", "function f() { mine = 1 }")),
                 "warning script 'main':1:16: 'mine' is not declared");
    }

    void aSyntaxErrorDoesNotMakeItsNamesMissing() {
        QCOMPARE(checkScenario(withState("<onexit><log expr='alarm'/></onexit>", "var alarm = ;")).size(), 1U);
        QCOMPARE(checkScenario(withState("<onexit><script>var alarm = ;</script><log expr='alarm'/></onexit>")).size(),
                 1U);
    }
};

GRIDWRIGHT_TEST("undeclared_names_test", UndeclaredNamesTest)

} // namespace undeclared_names_test

#include "undeclared_names_test.moc"
