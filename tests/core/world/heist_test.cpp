// Plays the heist example as a player would.
#include "support/core/runs.h"
#include "support/test_main.h"

#include <gridwright/world/agents/agent_inspection.h>
#include <gridwright/world/agents/level_inspection.h>
#include <gridwright/world/charts/chart_inspection.h>
#include <gridwright/world/timeline.h>

namespace heist_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

constexpr Cell keyCell{9, 2};
constexpr Cell goldCell{25, 2};
constexpr Cell exitCell{2, 15};

/// Each move does nothing once the game is over.
class Heist {
public:
    explicit Heist(const Scenario& scenario = example("heist")) : timeline(scenario) { timeline.advance(); }

    const Simulation& run() const { return timeline.current(); }
    AgentView agent(std::string_view name) const { return *viewAgent(run(), agentNamed(run(), name)); }
    std::string stateOf(std::string_view name) const { return viewChart(run(), *agent(name).chart).atomicNames.at(0); }
    std::string ending() const { return run().result() ? run().result()->message : ""; }
    DoorStatus door() const { return doorsIn(run(), {0, 0, 30, 18}).at(0).status; }

    void wait(double seconds) {
        for (int tick = 0; tick < seconds * 60 && !run().result(); ++tick)
            timeline.advance();
    }
    void walk(std::initializer_list<Cell> cells) {
        for (const Cell cell : cells) {
            (void)timeline.act(AgentInput(GiveOrder{{agent("thief").id}, {OrderKind::MoveTo, cell}, true}));
            do
                wait(0.05);
            while (!agent("thief").orders.empty() && !run().result());
        }
    }
    void throwStone() { (void)timeline.act(AgentInput(PlayerKey{"space"})); }

    Timeline timeline;
};

/// Up to the vault's door, with the gold.
Heist robbed(int delay, bool withStone) {
    Heist heist;
    heist.wait(delay);
    heist.walk({{6, 14}, {8, 14}, {8, 7}, {11, 7}});
    if (withStone) heist.throwStone();
    heist.wait(3.5);
    heist.walk({keyCell, {14, 11}, {28, 11}, {28, 5}, goldCell, {28, 5}, {28, 11}, {22, 12}});
    return heist;
}

Scenario withoutGuardsBut(std::string_view kept) {
    Scenario scenario = example("heist");
    std::erase_if(scenario.world.placements, [&](const Placement& one) { return !one.player && one.name != kept; });
    return scenario;
}

} // namespace

class HeistTest : public QObject {
    Q_OBJECT

private slots:
    void aStoneAndGoodTimingWinIt() {
        // Ada's round takes 16 seconds.
        for (int delay = 0; delay < 16; ++delay) {
            Heist heist = robbed(delay, true);
            for (const Tick inVault = heist.run().tick(); const int pause : {0, 4, 8, 12}) {
                heist.timeline.seek(inVault);
                heist.wait(pause);
                heist.walk({{7, 14}, exitCell});
                if (!heist.run().result()->won) continue;
                QCOMPARE(heist.ending(), "You got away with the gold");
                return;
            }
        }
        QFAIL("No timing wins");
    }

    void withNoStoneTheGuardInTheOfficeCatchesTheThief() {
        for (const int delay : {0, 5, 10})
            QCOMPARE(robbed(delay, false).ending(), "Caught");
    }

    void theDoorNeedsTheKeyAndTheExitNeedsTheGold() {
        Heist heist(withoutGuardsBut({}));
        heist.walk({goldCell, {20, 11}, exitCell});
        QVERIFY(heist.door() == DoorStatus::Locked && !heist.run().result());
        heist.walk({keyCell});
        QVERIFY(heist.door() == DoorStatus::Shut);
        heist.walk({goldCell, exitCell});
        QVERIFY(heist.door() == DoorStatus::Open && heist.run().result()->won);
    }

    void theAlarmCallsAGuardFromAfar() {
        Heist heist(withoutGuardsBut("Cy"));
        heist.walk({{8, 14}, keyCell, {24, 10}});
        QCOMPARE(heist.stateOf("Cy"), "Duty");
        heist.walk({{24, 9}});
        QCOMPARE(heist.stateOf("Cy"), "Search");
        heist.wait(20);
        QCOMPARE(heist.ending(), "Caught");
    }

    void aGuardGoesBackToItsPost() {
        Heist heist(withoutGuardsBut("Bo"));
        const AgentView atPost = heist.agent("Bo");
        heist.walk({{8, 14}, {8, 7}, {11, 7}});
        heist.throwStone();
        heist.walk({{8, 7}, exitCell});
        for (int i = 0; i < 20 && !heist.agent("Bo").orders.empty(); ++i) // He may still be on his way to the stone.
            heist.wait(0.05);
        QCOMPARE(QString::fromStdString(gridwright::toString(heist.agent("Bo").cell)), "17,7");
        heist.wait(12);
        QCOMPARE(heist.agent("Bo").position, atPost.position);
        QVERIFY((heist.agent("Bo").heading - atPost.heading).squaredLength() < 1e-6);
    }

    void nothingPolls() {
        Heist heist;
        heist.wait(40);
        QVERIFY(!heist.run().result());
        for (const AgentId id : livingAgents(heist.run()))
            QCOMPARE(viewAgent(heist.run(), id)->timers.size(), 0U);
        QVERIFY(example("heist").schedule.tasks.empty() && example("heist").schedule.scripts.empty());
    }
};

GRIDWRIGHT_TEST("heist_test", HeistTest)

} // namespace heist_test

#include "heist_test.moc"
