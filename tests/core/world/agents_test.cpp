// The world's parts one by one: orders, paths, types, stats, spawners, effects, blocks, and their containers.
#include "support/core/runs.h"
#include "support/core/worlds.h"
#include "support/test_main.h"

#include <gridwright/base/pool.h>
#include <gridwright/base/random.h>
#include <gridwright/base/text.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/scenario/edit.h>
#include <gridwright/verify/check.h>
#include <gridwright/world/systems/sound.h>

#include <set>

namespace agents_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

constexpr std::string_view field = "..........\n..........\n..........\n..........\n..........\n";
constexpr AgentId ada{1};

/// Ada stands at 0,0, walks six cells a second, and runs the script.
Scenario withAda(const std::string& source = {}, const std::string& more = {}, std::string_view rows = field) {
    Scenario scenario = worldOf(rows, "`types`: [{`name`: `person`, `speed`: 6, `stats`: {`price`: 10}}],"
                                      "`scripts`: [{`name`: `mind`, `source`: ``}],"
                                      "`agents`: [{`name`: `ada`, `type`: `person`, `at`: `0,0`, `player`: true,"
                                      "`brain`: {`script`: `mind`}}]" +
                                          more);
    scenario.world.scripts[0].source = source;
    return scenario;
}

/// What the run logs, and then its errors.
QString outcomeOf(const Scenario& scenario, double seconds = 5) {
    Simulation run(scenario);
    runUntil(run, seconds);
    return loggedLines(run) + loggedErrors(run).join('|');
}

} // namespace

class AgentsTest : public QObject {
    Q_OBJECT

private slots:
    void thePoolReusesUpToItsMaximum() {
        Pool<int> pool(2, 3);
        QCOMPARE(pool.made(), 2U);
        for (const unsigned slot : {0, 1, 2})
            QCOMPARE(pool.acquire(), slot);
        QVERIFY(!pool.acquire());
        pool.release(1);
        QCOMPARE(pool.size(), 2U);
        QCOMPARE(pool.acquire(), 1U);
    }

    void theGridFindsWhatAllPairsDo() {
        Random random(3);
        const auto any = [&](float scale) { return static_cast<float>(random.unit() - 0.3) * scale; };
        UniformGrid grid;
        for (int round = 0; round < 200; ++round) {
            const float scale = round % 2 == 0 ? 30 : 9000;
            std::vector<Point> points(random.below(300));
            std::ranges::generate(points, [&] { return Point{any(scale), round % 5 == 0 ? 7 : any(scale)}; });
            grid.build(points, 4);
            const Point centre{any(2 * scale), any(scale)};
            const float radius = std::abs(any(scale));
            std::set<std::size_t> found;
            std::set<std::size_t> expected;
            grid.forEachWithin(centre, radius, [&](std::size_t index, float) { found.insert(index); });
            for (std::size_t i = 0; i < points.size(); ++i)
                if ((points[i] - centre).squaredLength() <= radius * radius) expected.insert(i);
            QCOMPARE(found, expected);
        }
    }

    void scriptsAct_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* source, const char* expected) {
            QTest::newRow(name) << source << expected;
        };
        row("queue", "moveTo(3, 0); queueMove(3, 3); log(arrival(), position().y, Math.round(now()))", "true 3 1");
        row("no path", "when('blocked', () => log('blocked')); moveTo(50, 0); log(arrival())", "blocked|false");
        row("interrupted", "after(0.1, halt); moveTo(9, 0); log(arrival())", "false");
        row("steps", "turn('right'); step(9); log(arrival(), position().y, wall(), wall('left'))",
            "false 4 true false");
        row("follow",
            "const b = spawn('person', 9, 4); follow(b); wait(3); log(distance(b) <= 1.5); remove(b);"
            "log(arrival(), distance(b), position(b))",
            "true|false Infinity undefined");
        row("wander",
            "wander(2); let far = 0; while (now() < 4) { nextTick(); far = Math.max(far, distance(0, 0)); } "
            "log(far.toFixed(3))",
            "2.000");
        row("neighbours",
            "const a = spawn('person', 3, 0), b = spawn('person', 1, 0); spawn('person', 9, 0); wait(0.1);"
            "log(neighbours(4).join() == [b, a].join(), agents('person').length)",
            "true 4");
        row("modifiers",
            "equip('gold'); equip('roof'); log(stat('price'), describe()); unequip('gold'); log(stat('price'), "
            "unequip('gold'))",
            "25 person, gilded, with roof|15 false");
        row("health",
            "when('hurt', n => log(n, stat('health'))); hurt(self(), 30); wait(1); changeStat('health', 99); "
            "log(stat('health'))",
            "30 70|100");
        row("death",
            "every(1, () => log('tick')); on('x', () => log('heard')); after(1.5, () => { hurt('ada', 100); "
            "enqueue('x'); });"
            "wait(2); log('awake')",
            "tick");
        row("components",
            "removeComponent('mover'); moveTo(3, 0); wait(1); log(position().x); addComponent('mover'); log(arrival());"
            "removeComponent('stats'); log(stat('health'))",
            "0|true|undefined");
        row("tell",
            "const b = spawn('person', 1, 1); actAs(b, () => when('hi', n => log(self() == b, n))); wait(0.1); tell(b, "
            "'hi', 7)",
            "true 7");
        row("shot",
            "const b = spawn('person', 5, 0); shoot(b, {damage: 40}); wait(1); log(stat('health', b), stat('health'))",
            "60 100");
        row("bad place", "moveTo('nowhere')",
            "brain script 'mind':1:1: Error: moveTo(place, options?): expected a place");
    }

    void scriptsAct() {
        QFETCH(QString, source);
        QFETCH(QString, expected);
        const QString outcome = outcomeOf(withAda(
            source.toStdString(), ", `modifiers`: [{`name`: `roof`, `effects`: {`price`: {`add`: 5}}},"
                                  "{`name`: `gold`, `description`: `gilded`, `effects`: {`price`: {`factor`: 2}}}]"));
        QCOMPARE(expected.startsWith("brain") ? outcome.left(expected.size()) : outcome, expected);
    }

    void wallsStopSightAndShots() {
        QCOMPARE(outcomeOf(withAda("const b = spawn('person', 4, 0); wait(0.1); shoot(b, {speed: 900}); wait(1);"
                                   "log(canSee(b), neighbours(9).length, stat('health', b))",
                                   {}, "..#..\n")),
                 "false 0 100");
    }

    void eachProfileGoesItsOwnWay() {
        QStringList arrived;
        for (const std::uint32_t profile : {0, 2, 3, 4}) { // Walk, fly, jump and straight.
            Scenario scenario =
                withAda("for (const x of [1, 4, 9]) { moveTo(x, 0); log(+arrival()); }", {}, "..#..###..\n");
            scenario.world.types[0].profile = {{profile}};
            arrived << outcomeOf(scenario).remove('|');
        }
        QCOMPARE(arrived.join(' '), "100 111 110 100");
    }

    void theFirstAbilityThatItAffordsActs() {
        Scenario scenario = withAda(
            "setStat('energy', 14); for (let i = 0; i < 4; i++) use('attack', i); log(use('fly'))",
            ", `abilities`: [{`name`: `fire`, `request`: `attack`, `cost`: 10, `source`: `log('fire', target)`},"
            "{`name`: `kick`, `request`: `attack`, `cost`: 2, `source`: `log('kick', target)`}]");
        scenario.world.types[0].abilities = {{{1}, {2}}};
        QCOMPARE(outcomeOf(scenario), "undefined|fire 0|kick 1|kick 2");
    }

    void thePoolOfShotsLevelsOff() {
        Scenario scenario = withAda("every(0, () => shoot(9, 0, {speed: 1, life: 1}))");
        Simulation run(scenario);
        runUntil(run, 5);
        QVERIFY(std::abs(static_cast<int>(run.history().census.back().projectilesMade) - 60) <= 1);
        scenario.world.settings.maxProjectiles = 20;
        Simulation capped(scenario);
        runUntil(capped, 0.9);
        QCOMPARE(sceneryOf(capped).projectiles.size(), 20U);
    }

    void theSoundServiceCanBeSwapped() {
        struct Counter : SoundService {
            void play(const Sound& /*sound*/) override { ++played; }
            int played = 0;
        } counter;
        Scenario scenario = withAda("sound('ping'); particles(5)");
        Simulation logged(scenario);
        Simulation own(scenario);
        logged.runTick();
        own.runTick({.sound = &counter});
        QCOMPARE(loggedLines(logged), "sound 'ping' at 0,0");
        QCOMPARE(sceneryOf(logged).ripples.size() + sceneryOf(logged).particles.size(), 6U);
        QCOMPARE(counter.played, 1);
        QCOMPARE(own.hash(), logged.hash());
        scenario.world.settings.sound = SoundChoice::Silent;
        QCOMPARE(outcomeOf(scenario), "");
    }

    void keysSteerAndRewind() {
        Timeline timeline(withAda("when('key.space', () => log('jump'))"));
        timeline.advance();
        for (const PlayerKey& key : {PlayerKey{"down"}, {"down", false}, {"space"}})
            QVERIFY(timeline.act(key));
        timeline.seek(60);
        QVERIFY(timeline.act(PlayerKey{"right"}));
        timeline.seek(85);
        QVERIFY(timeline.act(PlayerKey{"right", false}));
        timeline.seek(200);
        QCOMPARE(cellOf(timeline.current(), "ada") + loggedLines(timeline.current()), "3,1jump");
        timeline.seek(60);
        QCOMPARE(cellOf(timeline.current(), "ada"), "0,1");
    }

    void promptsWaitForEachOther() {
        Timeline timeline(withAda("prompt('a'); prompt('b'); prompt('c')"));
        for (const char* text : {"a", "b", "c"}) {
            timeline.seek(timeline.current().tick() + 300);
            QCOMPARE(sceneryOf(timeline.current()).speech.at(0).text, text);
            QVERIFY(timeline.act(ClosePrompt{ada}));
        }
        timeline.advance();
        QVERIFY(sceneryOf(timeline.current()).speech.empty());
    }

    void replansRoundAPaintedWall() {
        Scenario scenario = withAda("moveTo(9, 0); log(arrival())");
        Timeline timeline(scenario);
        timeline.seek(20);
        scenario.map.grid.fill({5, 0, 1, 4}, wallTerrain);
        timeline.revise(scenario);
        timeline.seek(300);
        QCOMPARE(loggedLines(timeline.current()), "true");
        QVERIFY(storyOf(timeline.current(), ada).contains("path to 9,0 <- a wall was painted across its path"));
        timeline.seek(10);
        QCOMPARE(mapOf(timeline.current())->blockedCells(), 0);
    }

    void nobodyEntersAWallWhileTheMapIsPainted_data() {
        QTest::addColumn<bool>("solid");
        QTest::newRow("passing through each other") << false;
        QTest::newRow("solid") << true;
    }

    void nobodyEntersAWallWhileTheMapIsPainted() {
        QFETCH(bool, solid);
        Random random(5);
        Scenario scenario = withAda(
            "for (;;) { const r = random(); r < 0.2 ? wander() : r < 0.4 ? follow(1 + Math.floor(40 * random()))"
            ": r < 0.7 ? moveTo(30, 30) : moveTo(40 * random(), 40 * random()); wait(1); }");
        scenario.map.grid = generate({.size = {40, 40}});
        scenario.map.grid.fill({10, 10, 9, 9}, floorTerrain);
        scenario.world.placements[0].area = {0, 0, 40, 40};
        scenario.world.placements[0].count = solid ? 300 : 60;
        scenario.world.types[0].solid = solid;
        scenario.world.settings.pathBudget = solid ? 2000 : 100;
        Timeline timeline(scenario);
        std::vector<std::uint64_t> hashes;
        for (int tick = 0; tick < 900; ++tick) {
            if (tick % 7 == 6) {
                scenario.map.grid.fill({random.below(40), random.below(40), 3, 2},
                                       random.chance(0.4) ? wallTerrain : mudTerrain);
                if (tick % 140 == 6)
                    scenario.world.types[0].profile = {{static_cast<std::uint32_t>(tick % 280 == 6 ? 0 : 1)}};
                timeline.revise(scenario);
            }
            timeline.advance();
            hashes.push_back(timeline.current().hash());
            for (const AgentDot& dot : agentDots(timeline.current(), {-9, -9, 99, 99}))
                QVERIFY(!scenario.map.terrainAt(cellAt(dot.position)).blocked());
        }
        QCOMPARE(loggedErrors(timeline.current()), QStringList());
        for (int i = 0; i < 30; ++i) {
            const int tick = random.below(900);
            timeline.seek(tick);
            QCOMPARE(timeline.current().hash(), hashes[tick]);
        }
    }

    void aLongSearchIsSpreadOverTicksAndSurvivesACopy() {
        Scenario scenario = withAda("moveTo(199, 199)");
        scenario.map.grid = Grid({200, 200}, mudTerrain);
        scenario.map.grid.set({5, 5}, roadTerrain);
        scenario.world.settings.pathBudget = 1000;
        Simulation warm(scenario);
        Simulation cold(scenario);
        do {
            warm.runTick();
            Simulation copy = cold;
            copy.runTick();
            cold = copy;
            QCOMPARE(cold.hash(), warm.hash());
        } while (agentCalled(warm, "ada").routing == Routing::Asked);
        QVERIFY(warm.tick() > 20 && warm.tick() < 50);
    }

    void typesChangeDuringARun() {
        Scenario scenario = withAda(
            "wait(1); const b = spawn('bird', 0, 0); actAs(b, () => { moveTo(4, 0); log(arrival(), stat('price')); })",
            {}, "..#..\n");
        Timeline timeline(scenario);
        timeline.seek(30);
        Edit add = putItem(AgentType{.id = {2}, .name = "bird", .parent = {1}, .profile = {{2}}});
        QVERIFY(applyEdit(scenario, add));
        scenario.world.types[0].stats["price"] = 12;
        timeline.revise(scenario);
        timeline.seek(200);
        QCOMPARE(loggedLines(timeline.current()), "true 12");
        QVERIFY(applyEdit(scenario, add)); // Undoing it takes the bird away.
        scenario.world.types[0].components = {{0}};
        timeline.revise(scenario);
        timeline.advance();
        QCOMPARE(timeline.current().agentCount(), 1U);
        QVERIFY(agentCalled(timeline.current(), "ada").brain == Brain());
        timeline.seek(199);
        QCOMPARE(timeline.current().agentCount(), 2U);
    }

    void spawnersDrawFromTheirTable() {
        Simulation run(withAda(
            {}, ", `spawners`: [{`name`: `nest`, `type`: `person`, `at`: `5,2`, `interval`: 0.01, `most_alive`: 400,"
                "`variations`: [{`weight`: 3}, {`weight`: 1, `stats`: {`price`: 99}}]}]"));
        runUntil(run, 1);
        QCOMPARE(run.agentCount(), 101U);
        runUntil(run, 9);
        int dear = 0;
        for (const AgentDot& dot : agentDots(run, {0, 0, 10, 5}))
            dear += viewAgent(run, dot.id)->stats["price"] == 99;
        QCOMPARE(run.agentCount(), 401U);
        QVERIFY(dear > 70 && dear < 130);
    }

    void blocksRunAnActionATickAndNeverFreeze() {
        using enum BlockKind;
        const CodeBlock count{Set, "wait", {{Calculate, "+", {{Variable, "wait"}, {Number, "1"}}}}};
        const CodeBlock always{Compare, "!=", {{Text, "it's\\\n"}, {Number, "-1"}}};
        Scenario scenario = withAda();
        scenario.world.programs = {
            {{1}, "p", {}, {{Repeat, "", {{Number, "10"}}, {count}}, {While, "", {always}, {{While, "", {always}}}}}}};
        scenario.world.placements[0].prototype.brain = Id<BlockProgram>{1};
        QVERIFY(checkWorld(scenario.world));
        Simulation run(scenario);
        for (int tick = 0; tick < 30; ++tick) {
            run.runTick();
            QCOMPARE(agentCalled(run, "ada").variables.at(0), (ChartVariable{"wait", concat(std::min(tick + 1, 10))}));
        }
        QCOMPARE(agentCalled(run, "ada").runningBlock, (BlockPath{{1}, {0}}));
        QCOMPARE(loggedErrors(run), QStringList());

        for (std::size_t kind = 0; kind < blockNames.size(); ++kind) {
            const CodeBlock block = makeBlock(static_cast<BlockKind>(kind));
            scenario.world.programs[0].blocks = {isOperand(block.kind) ? CodeBlock{Say, "", {block}} : block};
            QVERIFY(*readScenario(writeScenario(scenario)) == scenario);
            QCOMPARE(outcomeOf(scenario, 1), "");
        }
    }

    void runawaysAreStopped() {
        QVERIFY(outcomeOf(withAda("for (;;) moveTo(1, 1)"), 0.1).contains("instructions"));
        QVERIFY(
            outcomeOf(withAda("when('hurt', () => hurt(self(), 0)); hurt(self(), 0)"), 0.1).contains("instructions"));
        QVERIFY(outcomeOf(withAda("for (;;) queueMove(1, 1)"), 0.1).contains("at most 1000 orders"));
        QVERIFY(outcomeOf(withScript("moveTo(1, 1)")).contains("only an agent"));
    }

    void editsAreCheckedAndFaultsListed() {
        Scenario scenario = withAda("1 +");
        const Scenario before = scenario;
        const auto refusal = [&](Edit edit) {
            const auto applied = applyEdit(scenario, edit);
            return applied ? "" : applied.error().message;
        };
        QCOMPARE(refusal(removeItem(Id<AgentType>{1})), "agent 'ada': it needs its type");
        QVERIFY(refusal(putItem(AgentType{{1}, "person", {1}})).find("inherits from itself") != std::string::npos);
        QVERIFY(refusal(putItem(AgentType{.id = {2}, .name = "x", .speed = NAN})).find("speed") != std::string::npos);
        QVERIFY(scenario == before);

        scenario.world.types[0].clock = {{9}};
        scenario.world.placements.push_back({{2}, "far", {{1}}, {500, 500, 1, 1}});
        QVERIFY(*readScenario(writeScenario(scenario)) == scenario);
        QStringList items;
        for (const Diagnostic& problem : checkScenario(scenario))
            items << problem.title.c_str();
        QCOMPARE(items.join(", "), "brain script 'mind', agent 'far', type 'person'");
        const auto unknown = readScenario(R"({"gridwright": 1, "world": {"types": [{"name": "a", "parent": "b"}]}})");
        QVERIFY(unknown.error().message.starts_with("world.types[0].parent"));
    }
};

GRIDWRIGHT_TEST("agents_test", AgentsTest)

} // namespace agents_test

#include "agents_test.moc"
