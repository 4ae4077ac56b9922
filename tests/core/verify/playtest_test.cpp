#include "support/core/runs.h"
#include "support/core/worlds.h"
#include "support/test_main.h"

#include <gridwright/verify/playtest.h>
#include <gridwright/world/timeline.h>

namespace playtest_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// It is limited by its tries, so that a slow machine gives the same result.
Playtest played(const Scenario& scenario, std::string goal, std::string never = {}, std::size_t tries = 20'000) {
    Progress progress;
    return *playtest(scenario,
                     {.goal = std::move(goal), .never = std::move(never), .budget = maxDuration, .maxTries = tries},
                     progress);
}

/// Whether the goal holds after any tick, by the checks of an ordinary timeline.
bool reaches(Scenario scenario, const Playthrough& way, const std::string& goal) {
    scenario.testing.checks = {{{1}, "goal", CheckRule::Eventually, goal}};
    Timeline timeline(scenario, 0);
    timeline.reset(way);
    timeline.seek(timeline.recording().end());
    return !timeline.checks().verdicts().empty() && !timeline.checks().verdicts().front().failed;
}

/// A lever at the left opens the way out at the right. Below lie a trap, and a pit that a one-way link leads into.
Scenario cellar() {
    Scenario scenario =
        worldOf(".......\n.......\n#######\n..#####",
                "`types`: [{`name`: `hero`, `speed`: 10, `brain`: {`script`: `b`}}], `agents`: [{`name`: `me`, `type`: "
                "`hero`, `at`: `3,0`, `player`: true}],"
                "`zones`: [{`name`: `lever`, `at`: `0,0`}, {`name`: `out`, `at`: `6,0`}, {`name`: `trap`, `at`: "
                "`3,1`}, {`name`: `hole`, `at`: `5,1`}],"
                "`scripts`: [{`name`: `b`, `source`: `let pulled = false; when('key.e', () => pulled ||= "
                "inZone('lever')); when('entered.trap', () => lose());"
                " when('entered.hole', () => teleport(0, 3)); when('entered.out', () => pulled && win());`}]");
    return scenario;
}

} // namespace

class PlaytestTest : public QObject {
    Q_OBJECT

private slots:
    void itFindsAWayThatHasNoSpareInput() {
        const Playtest test = played(cellar(), "won()");
        QVERIFY(test.found && reaches(cellar(), test.way, "won()"));
        QCOMPARE(test.controls.back(), "e");
        std::size_t inputs = 0;
        for (std::size_t line = 0; line < test.way.size(); ++line)
            for (std::ptrdiff_t i = 0; i < std::ssize(test.way[line].inputs); ++i, ++inputs) {
                Playthrough fewer = test.way;
                fewer[line].inputs.erase(fewer[line].inputs.begin() + i);
                QVERIFY(!reaches(cellar(), fewer, "won()"));
            }
        QCOMPARE(inputs, test.inputs);
        QCOMPARE(played(cellar(), "won()").ticks(), test.ticks());
    }

    void itReportsWherePlayersAreCaughtOrStuck() {
        const Playtest test = played(cellar(), "won()", "inZone('lever', 'me')", 600);
        QVERIFY(!test.found && test.describe(oneSecond).ends_with("not a proof that there is none."));
        std::set<std::string> caught;
        std::set<std::string> stuck;
        for (const CellReport& report : test.cells) {
            if (report.caught > 0) caught.insert(toString(report.cell));
            if (report.stuck) stuck.insert(toString(report.cell));
            if (report.cell == Cell{3, 1}) QVERIFY(reaches(cellar(), report.example, "lost()"));
        }
        QCOMPARE(caught, (std::set<std::string>{"0,0", "3,1"}));
        QCOMPARE(stuck, (std::set<std::string>{"0,3", "1,3"}));
    }

    void itWinsTheHeistUnlessTheKeyIsWalledIn() {
        Scenario heist = example("heist");
        const Playtest test = played(heist, "won()");
        QVERIFY(test.found && reaches(heist, test.way, "won()"));
        for (const Cell wall :
             {Cell{8, 2}, Cell{10, 2}, Cell{8, 3}, Cell{9, 3}, Cell{10, 3}, Cell{8, 1}, Cell{9, 1}, Cell{10, 1}})
            heist.map.grid.set(wall, '#');
        QVERIFY(!played(heist, "won()", {}, test.tries).found);
    }

    void withNoPlayerItSendsTheChartsEvents() {
        const Playtest test = played(example("crossroads"), "In('Walk')");
        QVERIFY(test.found && reaches(example("crossroads"), test.way, "In('Walk')"));
        QCOMPARE(test.inputs, 1U);
    }

    void aMistakeInTheGoalIsAnError() {
        Progress progress;
        QVERIFY(playtest(cellar(), {"wno()"}, progress).error().message.ends_with("wno is not defined"));
        QVERIFY(played(cellar(), "won()", "true").endsAtStart);
        QVERIFY(played(withScript("let a; after(3, () => a = 1)"), "a").ticks() == 180);
    }
};

GRIDWRIGHT_TEST("playtest_test", PlaytestTest)

} // namespace playtest_test

#include "playtest_test.moc"
