// Agents in each other's way and in great numbers: detours, flow fields, senses, and the world's limits.
#include "support/core/runs.h"
#include "support/core/worlds.h"
#include "support/test_main.h"

#include <gridwright/grid/generators.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/scenario/edit.h>
#include <gridwright/scenario/world_builder.h>
#include <gridwright/search/lines.h>
#include <gridwright/verify/check.h>
#include <gridwright/world/state/world_state.h>

namespace crowds_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

constexpr Rect everywhere{0, 0, maxMapSide, maxMapSide};

/// Solid agents: "ada" runs the script from the A, and one without a brain stands firm on each o.
Scenario solidsOn(std::string rows, const std::string& source) {
    WorldBuilder builder;
    builder.type("post").type("walker").speed(6).script(source);
    World world = *builder.build();
    const int width = static_cast<int>(rows.find('\n')) + 1;
    for (int index = 0; index < std::ssize(rows); ++index) {
        if (rows[index] != 'A' && rows[index] != 'o') continue;
        const bool walks = std::exchange(rows[index], '.') == 'A';
        world.placements.push_back({{static_cast<std::uint32_t>(index + 1)},
                                    walks ? "ada" : concat("post ", world.placements.size()),
                                    {world.types[walks].id},
                                    {index % width, index / width, 1, 1}});
    }
    for (AgentType& type : world.types)
        type.solid = type.standsFirm = true;
    Scenario scenario = worldOf(rows, "");
    scenario.world = world;
    return scenario;
}

Scenario crowdOn(Grid grid, Rect area, int count, const std::string& source) {
    return {.map = {std::move(grid)},
            .world = *WorldBuilder().type("walker").speed(20).script(source).place("all", area, count).build()};
}

Grid cluttered(Size size, Random& random, TerrainId other) {
    Grid grid(size);
    for (std::int64_t i = 0; i < size.area() / 25; ++i)
        grid.fill({random.below(size.width), random.below(size.height), 1 + random.below(3), 1 + random.below(3)},
                  random.chance(0.5) ? wallTerrain : other);
    return grid;
}

bool twoShareACell(const Agents& agents) {
    std::set<std::pair<int, int>> cells;
    agents.forEach(
        [&](AgentSlot slot) { cells.emplace(agents.currentSteps[slot].to.x, agents.currentSteps[slot].to.y); });
    return cells.size() < agents.living;
}

/// Fills a list with that many of its kind.
template <typename Item>
auto filling(std::vector<Item> World::*list, const Item& model = {}) {
    return [=](World& world, std::uint32_t count) {
        auto& items = world.*list;
        for (items.clear(); items.size() < count;) {
            Item& item = items.emplace_back(model);
            item.id = {static_cast<std::uint32_t>(items.size())};
            item.name = concat("item ", items.size());
        }
    };
}

} // namespace

using Stretch = std::function<void(World&, std::uint32_t)>;

class CrowdsTest : public QObject {
    Q_OBJECT

private slots:
    void solidsGoRoundThoseThatStand_data() {
        QTest::addColumn<QString>("rows");
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("outcome");
        const QString walk = "moveTo(6, 1); log(arrival())";
        const auto row = [](const char* name, const char* rows, const QString& source, const char* outcome) {
            QTest::newRow(name) << rows << source << outcome;
        };
        row("one", ".......\nA..o...\n.......\n", walk, "6,1 true");
        row("a pocket", "..ooo..\nA...o..\n..ooo..\n.......\n", walk, "6,1 true");
        row("another corridor", "#######\nA..o...\n.#####.\n.......\n", walk, "6,1 true");
        row("no way", "#######\nA..o...\n#######\n", walk, "2,1 ");
        row("until it goes", "#######\nA..o...\n#######\n", "after(2, () => remove('post 1')); " + walk, "6,1 true");
        row("a queue at the goal", ".......\nA....oo\n.......\n", walk, "6,0 true");
        row("a step", ".......\nA..o...\n.......\n", "step(5); log(arrival())", "2,1 false");
        row("following", ".......\nA.o...o\n.......\n", "follow('post 2', 1)", "5,1 ");
    }

    void solidsGoRoundThoseThatStand() {
        QFETCH(QString, rows);
        QFETCH(QString, source);
        Simulation run(solidsOn(rows.toStdString(), source.toStdString()));
        while (run.tick() < 400) {
            run.runTick();
            QVERIFY(!twoShareACell(stateOf(run).agents));
        }
        QTEST(cellOf(run, "ada") + ' ' + loggedLines(run), "outcome");
        const QString story = storyOf(run, agentNamed(run, "ada"));
        QVERIFY(story.contains(" stands in its way") || story.contains("its goal is taken"));
    }

    void aRingOfSolidsBreaksUp() {
        Scenario scenario = solidsOn("......\n......\n..oo..\n..oo..\n......\n......\n", "");
        for (int index = 0; const Cell goal : {Cell{5, 2}, Cell{3, 5}, Cell{2, 0}, Cell{0, 3}})
            scenario.world.placements[index++].prototype.waypoints = {goal};
        Simulation run(scenario);
        runUntil(run, 10);
        QCOMPARE(cellOf(run, "post 0") + cellOf(run, "post 1") + cellOf(run, "post 2") + cellOf(run, "post 3"),
                 "5,23,52,00,3");
    }

    void aSolidCrowdCrossesAnIdleOneAndRewinds() {
        Scenario scenario = crowdOn(Grid({60, 30}), {0, 0, 10, 30}, 60, "moveTo(59, 15); log(arrival()); remove()");
        scenario.world.types[0].solid = true;
        scenario.world.placements.push_back({{2}, "idle", {.type = {1}, .brain = Brain()}, {25, 5, 10, 20}, 90});
        Timeline timeline(scenario);
        std::vector<std::uint64_t> hashes;
        for (int tick = 0; tick < 900; ++tick) {
            if (tick % 20 == 19 && tick < 200) {
                scenario.map.grid.set({24 + tick / 20, 4 + tick % 3}, wallTerrain);
                timeline.revise(scenario);
            }
            timeline.advance();
            hashes.push_back(timeline.current().hash());
        }
        QCOMPARE(loggedLines(timeline.current()).count("true"), 60);
        for (const int tick : {130, 70, 75, 400, 101}) {
            timeline.seek(tick);
            QCOMPARE(timeline.current().hash(), hashes[tick]);
        }
    }

    void aFlowSpreadsWithinTheBudgetAndOnlyAsFarAsNeeded() {
        Scenario scenario = crowdOn(Grid({300, 300}), {0, 0, 60, 60}, 40, "moveTo(5, 5); log(arrival())");
        scenario.world.settings.pathBudget = 200;
        Timeline timeline(scenario);
        std::vector<std::uint64_t> hashes;
        std::int64_t reached = 0;
        for (int tick = 0; tick < 400; ++tick) {
            if (tick == 30) {
                scenario.map.grid.fill({0, 20, 25, 1}, wallTerrain);
                timeline.revise(scenario);
            }
            timeline.advance();
            hashes.push_back(timeline.current().hash());
            for (const auto& [goal, flow] : stateOf(timeline.current()).agents.paths.flows)
                QVERIFY(flow.reached <= std::exchange(reached, flow.reached) + 200);
        }
        QCOMPARE(loggedLines(timeline.current()).count("true"), 40);
        QVERIFY(reached > 2000 && reached < 6000);
        for (const int tick : {45, 35, 10, 33, 200}) { // The cached field is ahead, behind, or of other ground.
            timeline.seek(tick);
            QCOMPARE(timeline.current().hash(), hashes[tick]);
            Simulation cold = timeline.current();
            cold.runTick();
            QCOMPARE(cold.hash(), hashes[tick + 1]);
        }
    }

    void aFlowTellsThoseThatItCannotReach() {
        Scenario scenario = crowdOn(Grid({40, 40}), {0, 0, 10, 40}, 20, "moveTo(30, 5); log(arrival())");
        scenario.map.grid.fill({20, 0, 1, 40}, wallTerrain);
        Simulation run(scenario);
        runUntil(run, 0.1);
        QCOMPARE(loggedLines(run).count("false"), 20);
        QVERIFY(storyOf(run, {1}).contains("flow field"));
    }

    void thoseWhoAreWalledInLeaveIfAFreeCellIsInReach() {
        Scenario scenario = crowdOn(Grid({200, 20}), {0, 0, 200, 20}, 300, "");
        Timeline timeline(scenario);
        timeline.advance();
        const std::vector<AgentDot> before = agentDots(timeline.current(), everywhere);
        scenario.map.grid.fill({1, 0, 199, 20}, wallTerrain);
        timeline.revise(scenario);
        timeline.advance();
        for (const AgentDot& dot : before)
            QCOMPARE(viewAgent(timeline.current(), dot.id)->position.x, dot.position.x <= 64 ? 0.0F : dot.position.x);
    }

    void sensesAgreeWithAllPairs() {
        Random random(2);
        for (const double radius : {0.9, 3.0, 4.6, 11.0}) {
            Grid grid = cluttered({70, 50}, random, floorTerrain);
            grid.fill({0, 0, 35, 50}, floorTerrain);
            Scenario scenario = crowdOn(grid, grid.bounds(), 500, "wander()");
            scenario.world.types[0].components = {{0b111}};
            scenario.world.types[0].senses = Senses{radius, {}};
            Simulation run(scenario);
            runUntil(run, 0.23);
            const SearchMap ground(scenario.map);
            const std::vector<AgentDot> dots = agentDots(run, everywhere);
            for (const AgentDot& eye : dots) {
                std::set<std::pair<float, AgentId>> seen;
                for (const AgentDot& other : dots)
                    if (const float squared = (other.position - eye.position).squaredLength();
                        other.id != eye.id && squared <= static_cast<float>(radius) * static_cast<float>(radius) &&
                        lineCost(ground, cellAt(eye.position), cellAt(other.position)))
                        seen.emplace(squared, other.id);
                const AgentView view = viewAgent(run, eye.id).value();
                QCOMPARE(view.sensed, static_cast<int>(std::min(seen.size(), maxNoticed)));
                QCOMPARE(view.nearestSensed, seen.empty() ? AgentId() : seen.begin()->second);
            }
        }
    }

    void eachLimitHoldsExactly_data() {
        QTest::addColumn<int>("limit");
        QTest::addColumn<Stretch>("stretch");
        const auto row = [](const char* name, int limit, const Stretch& stretch) {
            QTest::newRow(name) << limit << stretch;
        };
        using Count = std::uint32_t;
        row("agents", 1'000'000, [](World& world, Count count) {
            world.placements.push_back({{2}, "more", {{1}}, {0, 0, 1, 1}, static_cast<int>(count) - 1});
        });
        row("placed items", 100'000, filling(&World::placements, {.prototype = {{1}}}));
        row("types", 1000, filling(&World::types));
        row("spawners", 1000, filling(&World::spawners, {.prototype = {{1}}}));
        row("modifiers", 1000, filling(&World::modifiers));
        row("abilities", 1000, filling(&World::abilities));
        row("scripts", 1000, filling(&World::scripts));
        row("programs", 1000, filling(&World::programs));
        row("gates", 1000, filling(&World::gates));
        row("inheritance", 32, [](World& world, Count count) {
            filling (&World::types)(world, count);
            for (AgentType& type : world.types)
                type.parent = {type.id.value - 1};
        });
        row("waypoints", 1000,
            [](World& world, Count count) { world.placements[0].prototype.waypoints.resize(count); });
        row("worn", 100, [](World& world, Count count) {
            filling (&World::modifiers)(world, 1);
            world.placements[0].prototype.modifiers.assign(count, {1});
        });
        row("speed", 1000, [](World& world, Count count) { world.types[0].speed = count; });
        row("radius", 1000, [](World& world, Count count) { world.types[0].senses = Senses{1.0 * count}; });
        row("teams", 7,
            [](World& world, Count count) { world.placements[0].prototype.team = static_cast<int>(count); });
        row("shots", 1'000'000,
            [](World& world, Count count) { world.settings.maxProjectiles = static_cast<int>(count); });
    }

    void eachLimitHoldsExactly() {
        QFETCH(int, limit);
        QFETCH(Stretch, stretch);
        for (const int count : {limit, limit + 1}) {
            World world = crowdOn(Grid(), {0, 0, 1, 1}, 1, "").world;
            stretch(world, count);
            const Status status = checkWorld(world);
            QCOMPARE(status.ok(), count == limit);
            if (!status)
                QVERIFY2(status.error().message.find(concat(limit)) != std::string::npos,
                         status.error().message.c_str());
        }
    }

    void blocksNestToTheirLimit() {
        using enum BlockKind;
        for (const BlockKind kind : {Repeat, While, If, Not}) {
            CodeBlock inner = makeBlock(kind == Not ? Wall : Turn);
            for (int depth = kind == Not ? 2 : 1; depth < BlockProgram::maxDepth; ++depth)
                inner = kind == Not ? CodeBlock{Not, "", {inner}} : CodeBlock{kind, "", {{Number, "1"}}, {inner}};
            if (kind == Not) inner = {Say, "", {inner}};
            Scenario scenario = crowdOn(Grid({4, 4}), {0, 0, 1, 1}, 1, "");
            scenario.world.programs = {{{1}, "deep", {}, {inner}}};
            scenario.world.types[0].brain = Id<BlockProgram>{1};
            QVERIFY(*readScenario(writeScenario(scenario)) == scenario);
            QCOMPARE(checkScenario(scenario).size(), 0U);
            scenario.world.programs[0].blocks = {{If, "", {{Number, "1"}}, {inner}}};
            QVERIFY(readScenario(writeScenario(scenario)).error().message.ends_with("at most 40 deep"));
        }
    }

    void aCrowdThatWouldFillTheMemoryIsNotPlaced() {
        Scenario scenario = crowdOn(Grid({9, 9}), {0, 0, 9, 9}, maxAgents, "");
        scenario.world.placements[0].prototype.waypoints.resize(maxOrders);
        QVERIFY(checkScenario(scenario).at(0).message.starts_with("placed agents can have at most 10000000 "));
    }

    void clonesStopShortOfFillingTheMemory() {
        Scenario scenario = crowdOn(Grid({9, 9}), {0, 0, 9, 9}, 1, "");
        Variation rare{.weight = 0}; // It counts for each clone, though none draws it.
        for (int i = 0; i < 1000; ++i)
            rare.stats[concat('s', i)] = 1;
        scenario.world.spawners = {{{1}, "nest", {{1}}, {0, 0, 1, 1}, Duration(1), maxAgents, {rare}}};
        Simulation run(scenario);
        runUntil(run, 0.5);
        QCOMPARE(run.agentCount(), 10'001U);
        QVERIFY(loggedErrors(run).at(0).contains("clones can have at most 10000000 "));
    }

    void anEditToOnePlacementIsCheckedAgainstTheOthers() {
        Scenario scenario = crowdOn(Grid(), {0, 0, 1, 1}, 10, "");
        const auto refusal = [&](const Placement& placement) {
            Edit edit = putItem(placement);
            const auto applied = applyEdit(scenario, edit);
            return applied ? "" : applied.error().message;
        };
        QCOMPARE(refusal({{2}, "all", {{1}}}), "agent 'all': another agent has that name");
        QCOMPARE(refusal({{2}, "b", {{7}}}), "agent 'b': it needs its type");
        QCOMPARE(refusal({{2}, "b", {{1}}, {0, 0, 1, 1}, maxAgents - 9}),
                 "agent 'b': a world holds at most 1000000 agents");
        QCOMPARE(refusal({{2}, "b", {{1}}, {0, 0, 1, 1}, maxAgents - 10}), "");
    }

    void causesNameBlocksByTheirNumbers() {
        Simulation run(example("blocks"));
        runUntil(run, 5);
        const AgentView robot = agentCalled(run, "robot");
        const BlockProgram& program = run.world().programs[0];
        std::vector<BlockKind> numbered;
        const std::function<void(const std::vector<CodeBlock>&)> number = [&](const auto& blocks) {
            for (const CodeBlock& block : blocks) {
                numbered.push_back(block.kind);
                number(block.body);
                number(block.otherwise);
            }
        };
        number(program.blocks);
        int moves = 0;
        for (const AgentEntry& entry : agentHistory(run, robot.id)) {
            if (entry.text != "step ahead") continue;
            ++moves;
            const QString cited = QString::fromStdString(entry.cause).section(", block ", 1);
            QCOMPARE(numbered.at(cited.toInt() - 1), BlockKind::Move);
        }
        QVERIFY(moves > 3);
    }

    void aChartThatWaitsForSensesNeedsThem() {
        Scenario scenario = example("guards");
        for (AgentType& type : scenario.world.types)
            type.components.reset();
        const std::vector<Diagnostic> problems = checkScenario(scenario);
        QCOMPARE(problems.size(), 2U);
        QCOMPARE(problems[0].title, "type 'guard'");
        QVERIFY(problems[0].message.ends_with("lacks the senses component"));
    }
};

GRIDWRIGHT_TEST("crowds_test", CrowdsTest)

} // namespace crowds_test

#include "crowds_test.moc"
