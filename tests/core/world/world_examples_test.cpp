// What each example of the world does, and that it does so alike in every run.
#include "support/core/runs.h"
#include "support/core/worlds.h"
#include "support/test_main.h"

#include <gridwright/io/scenario_json.h>
#include <gridwright/verify/check.h>
#include <gridwright/world/charts/chart_inspection.h>
#include <gridwright/world/state/world_state.h>

namespace world_examples_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

constexpr Rect everywhere{0, 0, maxMapSide, maxMapSide};

/// The crowd keeps its map, with a twentieth of its agents.
Scenario manageable(const QString& name) {
    Scenario scenario = example(name);
    if (name == "crowd")
        for (Placement& placement : scenario.world.placements)
            placement.count /= 20;
    return scenario;
}

void addIfNew(QStringList& list, const QString& item) {
    if (list.empty() || list.back() != item) list << item;
}

} // namespace

class WorldExamplesTest : public QObject {
    Q_OBJECT

private slots:
    void runsAlike_data() {
        QTest::addColumn<int>("ticks");
        for (const char* name : {"guards", "villager", "time-key", "traffic", "battle", "blocks", "heist"})
            QTest::newRow(name) << 900;
        QTest::newRow("crowd") << 100;
    }

    void runsAlike() {
        QFETCH(int, ticks);
        const Scenario scenario = manageable(QTest::currentDataTag());
        QVERIFY(scenario.workspace.starts_with("world/"));
        QCOMPARE(checkScenario(scenario).size(), 0U);
        QVERIFY(*readScenario(writeScenario(scenario)) == scenario);

        // One run goes by phases, one seeks, and one goes on from a copy, which has no caches.
        Simulation straight(scenario);
        std::vector<std::uint64_t> hashes;
        for (int tick = 0; tick <= ticks; ++tick) {
            if (tick > 0) straight.beginTick(scenario.schedule.loop.step());
            while (!straight.betweenTicks())
                straight.advance(Until::PhaseEnd);
            hashes.push_back(tick % 10 == 0 ? straight.hash() : 0);
        }
        QCOMPARE(loggedErrors(straight), QStringList());
        Timeline timeline(scenario);
        timeline.trace({150});
        for (const int tenths : {10, 3, 7, 0, 9}) {
            timeline.seek(ticks * tenths / 10);
            QCOMPARE(timeline.current().hash(), hashes[ticks * tenths / 10]);
        }
        Simulation cold = timeline.current();
        while (cold.tick() < ticks)
            cold.runTick();
        QCOMPARE(cold.hash(), hashes.back());
        QVERIFY(agentHistory(cold, {1}) == agentHistory(straight, {1}));
    }

    void guardsPatrolChaseSearchAndReturn() {
        const Scenario scenario = example("guards");
        Timeline timeline(scenario);
        const Simulation& run = timeline.current();
        timeline.seek(3600);
        const AgentId guard = agentNamed(run, "north guard");
        QVERIFY(!storyOf(run, guard).contains("Chase"));
        QVERIFY(storyOf(run, guard).count("move to 16,3") >= 4);

        timeline.seek(0);
        QVERIFY(timeline.act(GiveOrder{{agentNamed(run, "thief")}, {OrderKind::MoveTo, {2, 11}}}));
        const Chart& chart = scenario.charts[0];
        const Watch watch{.chartBreakpoints = {{{chart.id}, {chart.stateNamed("Chase")->id}}}};
        while (run.tick() < 3600 && timeline.advance(Until::TickEnd, watch)) {
        }
        QCOMPARE(run.chartPause().value().chart.agent, guard);
        QVERIFY(timeline.act(GiveOrder{{agentNamed(run, "thief")}, {OrderKind::MoveTo, {2, 24}}}));
        QVERIFY(timeline.act(SetStat{agentNamed(run, "thief"), "speed", 30}));
        QVERIFY(timeline.act(GiveOrder{{agentNamed(run, "thief")}, {OrderKind::MoveTo, {38, 24}}}));
        QStringList states;
        for (int tick = 0; tick < 1500; ++tick) {
            addIfNew(states, stateOf(run, "north guard"));
            timeline.advance();
        }
        QCOMPARE(states.join(' '), "Chase Search Return Patrol");
        const QString story = storyOf(run, guard);
        QVERIFY2(story.contains(
                     "seen <- it noticed thief\ntook Calm → Chase <- event seen\nfollow thief <- its chart, in Chase"),
                 qPrintable(story));
    }

    void bothVillagersEatAndSleepAlike() {
        Simulation run(example("villager"));
        QStringList scripted;
        QStringList charted;
        for (int tick = 0; tick < 60 * 60; ++tick) {
            run.runTick();
            const AgentView first = agentCalled(run, "with coroutines");
            addIfNew(scripted, QString::fromStdString(first.variables[0].value).remove('"'));
            const qsizetype before = charted.size();
            addIfNew(charted, stateOf(run, "with a chart").toLower());
            if (charted.size() == before || before == 0) continue;
            Stats stats = agentCalled(run, "with a chart").stats;
            if (charted.back() == "walking") QVERIFY(stats["satiety"] < 0.2);
            if (charted.back() == "sleeping") QVERIFY(stats["energy"] < 0.2);
            if (charted.back() == "idle") QVERIFY(stats["satiety"] == 10 || stats["energy"] == 10);
            if (charted.back() == "eating") QCOMPARE(cellOf(run, "with a chart"), "19,10");
        }
        QCOMPARE(charted.count("sleeping"), 2);
        QCOMPARE(scripted.count("sleeping"), 2);
        QCOMPARE(charted.mid(0, 5).join(' '), "idle walking eating idle sleeping");
        QCOMPARE(scripted.mid(0, 5), charted.mid(0, 5));
        QCOMPARE(readingsOf(run, agentNamed(run, "with a chart"), "energy").at(4).value, 9.6F);
    }

    void theHeroNeedsTheTimeKey() {
        Scenario scenario = example("time-key");
        Simulation slowed(scenario);
        runUntil(slowed, 10);
        QCOMPARE(cellOf(slowed, "hero"), "32,7");
        QCOMPARE(agentCalled(slowed, "hero").stats["health"], 100);
        QVERIFY(slowed.scheduler().now(*stateOf(slowed).findClock("others")) < 7 * oneSecond);

        std::string& source = scenario.world.scripts[0].source;
        source.replace(source.find("true"), 4, "false");
        Simulation plain(scenario);
        runUntil(plain, 10);
        QVERIFY(storyOf(plain, agentNamed(plain, "hero")).contains("a shot from laser"));
    }

    void carsQueueAtRedLights() {
        const Scenario scenario = example("traffic");
        Simulation run(scenario);
        std::map<AgentId, Cell> heading;
        int longestQueue = 0;
        for (int tick = 0; tick < 60 * 60; ++tick) {
            run.runTick();
            const Agents& agents = stateOf(run).agents;
            const std::string light = viewChart(run, {scenario.charts[0].id}).atomicNames[0];
            int queue = 0;
            int faults = 0;
            agents.forEach([&](AgentSlot slot) {
                const CurrentStep& stride = agents.currentSteps[slot];
                const TerrainId ahead = scenario.map.grid.at(stride.to);
                const bool entered = std::exchange(heading[agents.bodies[slot].id], stride.to) != stride.to;
                faults +=
                    entered && ((ahead == 'e' && light != "EastWestGo") || (ahead == 'n' && light != "NorthSouthGo"));
                faults += ahead == 'g' || (stride.from.x != stride.to.x && stride.from.y != stride.to.y); // Overtaking.
                queue += stride.from == stride.to && stride.to.y == 13 && stride.to.x == 14 - queue;
            });
            QCOMPARE(faults, 0);
            longestQueue = std::max(longestQueue, queue);
        }
        QVERIFY(longestQueue >= 3);
        QVERIFY(stateOf(run).agents.births - run.agentCount() > 80); // So many have crossed.
    }

    void oneArmyWinsTheBattle() {
        Simulation run(example("battle"));
        run.runTick();
        std::map<double, double> speedByHealth;
        for (const AgentDot& dot : agentDots(run, everywhere)) {
            Stats stats = viewAgent(run, dot.id)->stats;
            speedByHealth[stats["health"]] = stats["speed"];
        }
        QCOMPARE(speedByHealth, (std::map<double, double>{{100, 1}, {200, 2}, {500, 3}, {1000, 4}}));
        runUntil(run, 90);
        std::set<Colour> teams;
        for (const AgentDot& dot : agentDots(run, everywhere))
            teams.insert(dot.colour);
        QCOMPARE(teams.size(), 1U);
    }

    void theRobotLeavesTheMaze() {
        const Scenario scenario = example("blocks");
        Simulation run(scenario);
        std::set<QString> lit;
        std::string said;
        for (int tick = 0; tick < 60 * 60; ++tick) {
            run.runTick();
            QString path;
            for (const CodeBlock* block :
                 blocksAlong(scenario.world.programs[0], agentCalled(run, "robot").runningBlock))
                path += QString(" ") + blockNames[static_cast<std::size_t>(block->kind)].data();
            lit.insert(path);
            for (const Speech& speech : sceneryOf(run).speech)
                said = speech.text;
        }
        QCOMPARE(cellOf(run, "robot"), "16,11");
        QVERIFY(said.starts_with("Out! Steps: "));
        QCOMPARE(lit,
                 (std::set<QString>{"", " while if move", " while if set", " while if turn", " say", " repeat turn"}));
    }

    void theCrowdMovesSensesAndChangesState() {
        QCOMPARE(Simulation(example("crowd")).agentCount(), 100'000U);
        const Scenario scenario = manageable("crowd");
        Simulation run(scenario);
        runUntil(run, 1.1);
        const std::uint64_t microsteps = run.microsteps();
        runUntil(run, 2.1);
        QCOMPARE(run.microsteps() - microsteps, 5000U);
        const Agents& agents = stateOf(run).agents;
        int still = 0;
        int walled = 0;
        int sensing = 0;
        agents.forEach([&](AgentSlot slot) {
            still += agents.positions[slot] == agents.earlierPositions[slot];
            walled += scenario.map.terrainAt(cellAt(agents.positions[slot])).blocked();
            sensing += stateOf(run).perceptions[slot].count > 0;
        });
        QCOMPARE(still, 0);
        QCOMPARE(walled, 0);
        QVERIFY(sensing > 800 && sensing < 1400); // Scattered evenly, 1 - exp(-0.25) of them have a neighbour.
        QCOMPARE(agents.paths.flows.size(), 1U);
        QCOMPARE(agents.paths.flows.begin()->second.followers, 250);
        std::uint32_t counted = 0;
        for (const Census::StateCount& count : run.history().census.back().states)
            counted += count.agents;
        QCOMPARE(counted, 5000U);
    }
};

GRIDWRIGHT_TEST("world_examples_test", WorldExamplesTest)

} // namespace world_examples_test

#include "world_examples_test.moc"
