// The gallery's entries that agents show: each is tried from the window, and held to the effect that it promises.
#include "support/editor/gallery_editor.h"
#include "support/test_main.h"

#include "widgets/map/view/map_view.h"

#include <gridwright/world/state/world_state.h>

#include <numeric>

namespace agent_patterns_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

template <typename Item>
Item named(const std::vector<Item>& items, std::string_view name) {
    return *std::ranges::find(items, name, &Item::name);
}

} // namespace

class AgentPatternsTest : public QObject {
    Q_OBJECT

private slots:
    void builder() {
        GalleryEditor editor("builder");
        editor.runFor(1.5);
        QCOMPARE(editor.speechOf("Grum"), "monster, with an axe");
        QCOMPARE(editor.agent("Grum").stats["damage"], 35);
        QCOMPARE(editor.speechOf("Pip"), "pet, with a bag");
    }

    void prototype() {
        GalleryEditor editor("prototype");
        std::map<std::string, double> health;
        for (int look = 0; look < 3; ++look) {
            editor.runFor(15);
            for (AgentView& agent : editor.agents())
                if (agent.description.starts_with("dragon")) health[agent.description] = agent.stats["maxHealth"];
        }
        QVERIFY(
            (health == decltype(health){{"dragon, young", 200}, {"dragon, fiery", 400}, {"dragon, ancient", 1200}}));
    }

    void typeObject() {
        GalleryEditor editor("type-object");
        editor.runFor(1);
        const Scenario& scenario = editor.scenario();
        AgentType bat{unusedId(scenario.world.types), "bat", named(scenario.world.types, "animal").id};
        for (const bool flies : {true, false}) {
            bat.profile = flies ? named(scenario.paths.profiles, "fly").id : Id<Profile>();
            QVERIFY(editor.document().submit("Add a type", putItem(bat)));
            editor.act(SpawnAgent{bat.id, {4, 2}});
            editor.runFor(4.5);
            QCOMPARE(cellAt(editor.agents().back().position) == Cell(25, 2), flies);
        }
    }

    void component() {
        GalleryEditor editor("component");
        const AgentId ada = editor.id("Ada");
        editor.act(SetComponent{ada, Component::Mover, false});
        const Point rest = editor.agent("Ada").position;
        editor.runFor(2);
        QCOMPARE(editor.agent("Ada").position, rest);
        QCOMPARE(editor.agent("Ada").sensed, 0);
        editor.act(SetComponent{ada, Component::Mover});
        editor.act(SetComponent{ada, Component::Senses});
        editor.runFor(10);
        QVERIFY(editor.agent("Ada").position != rest);
        QVERIFY(editor.agent("Ada").sensed > 0);
    }

    void decorator() {
        GalleryEditor editor("decorator");
        const auto after = [&](std::string_view extra, bool worn) {
            editor.act(SetModifier{editor.id("plain"), named(editor.scenario().world.modifiers, extra).id, worn});
            editor.runFor(0.2);
            return editor.speechOf("plain");
        };
        QCOMPARE(after("a sunroof", true), "car, with a sunroof: 11000");
        QCOMPARE(after("gold paint", true), "car, with a sunroof, with gold paint: 22000");
        QCOMPARE(after("a sunroof", false), "car, with gold paint: 20000");
        QCOMPARE(editor.agent("paint first").stats["price"], 21'000);
    }

    void facade() {
        GalleryEditor editor("facade");
        editor.runFor(5);
        std::array<std::array<int, 14>, 2> heights{};
        for (const AgentView& agent : editor.agents())
            if (const Cell cell = cellAt(agent.position); agent.description == "roll")
                ++heights[cell.x / 14][cell.x % 14];
        QVERIFY(heights[0] != heights[1]);
        for (const auto& sums : heights) {
            QCOMPARE(std::accumulate(sums.begin() + 2, sums.begin() + 13, 0), 144);
            QVERIFY(sums[6] + sums[7] + sums[8] > 2 * (sums[2] + sums[3] + sums[12]));
        }
        editor.run().act(RunCode{"for (const bad of [[-1, 1], [1, 1e6], [1, 1, 'x']])"
                                 "try { randomSeries(...bad) } catch (error) { log('refused') }"});
        editor.runFor(0.01);
        QCOMPARE(editor.logged().count("refused"), 3);
    }

    void serviceLocator() {
        GalleryEditor editor("service-locator");
        editor.runFor(2);
        QCOMPARE(sceneryOf(editor.now()).ripples.size(), 1);
        QVERIFY(editor.document().submit("Silence", SetWorldSettings{{.sound = SoundChoice::Silent}}));
        editor.runFor(1.2);
        QVERIFY(sceneryOf(editor.now()).ripples.empty() && !sceneryOf(editor.now()).particles.empty());
    }

    void chainOfResponsibility() {
        GalleryEditor editor("chain-of-responsibility");
        for (const char* answer :
             {"90 energy: fireball", "40 energy: frost bolt", "20 energy: frost bolt", "0 energy: staff"}) {
            editor.runFor(1.51);
            QCOMPARE(editor.speechOf("mage"), answer);
        }
        QCOMPARE(editor.historyOf("mage", AgentEntryKind::Ability).filter("passes on").size(), 4);
        editor.act(SetStat{editor.id("mage"), "energy", 30});
        editor.act(UseAbility{editor.id("mage"), "attack"});
        QCOMPARE(editor.agent("mage").stats["energy"], 10);
    }

    void commandQueue() {
        GalleryEditor editor("command-queue");
        for (const char* prompt : {"1 of 3", "2 of 3", "3 of 3"}) {
            editor.runFor(5);
            QVERIFY(editor.speechOf("guide").startsWith(prompt));
            QVERIFY(editor.cellOf("guide") == Cell(8, 5));
            editor.act(ClosePrompt{editor.id("guide")});
        }
        editor.runFor(5);
        QVERIFY(editor.cellOf("guide") == Cell(18, 5));
    }

    void coroutine() {
        GalleryEditor editor("coroutine");
        for (const auto& [seconds, says] : {std::pair(10.5, "Hungry"), {15.5, "Zzz"}}) {
            editor.runFor(seconds);
            QCOMPARE(editor.speechOf("with coroutines"), says);
            QCOMPARE(editor.speechOf("with a chart"), says);
        }
        QVERIFY(std::ranges::any_of(editor.agent("with coroutines").timers, &AgentTimer::fiber));
        QVERIFY(editor.agent("with a chart").chart);
    }

    void eventQueue() {
        GalleryEditor editor("event-queue");
        std::vector<Cell> left{{24, 3}, {2, 2}, {12, 12}};
        for (const Cell cell : left)
            editor.act(GiveOrder{{editor.id("courier")}, {OrderKind::MoveTo, cell}});
        for (int look = 0; look < 400 && !left.empty(); ++look) {
            QVERIFY(editor.agent("courier").orders.front().cell == left.front());
            editor.runFor(0.1);
            if (editor.agent("courier").orders.size() == left.size()) continue;
            QVERIFY(editor.cellOf("courier") == left.front());
            left.erase(left.begin());
        }
        QVERIFY(left.empty());
    }

    void strategy() {
        GalleryEditor editor("strategy");
        std::set<std::string> seen;
        for (int look = 0; look < 100; ++look) {
            editor.runFor(0.17);
            for (const AgentView& agent : editor.agents())
                seen.insert(agent.label + " on " + editor.scenario().map.terrainAt(cellAt(agent.position)).name);
            for (const char* name : {"walker", "swimmer", "flier", "jumper"})
                if (editor.cellOf(name).y >= 20) seen.insert(name + std::string(" round the wall"));
        }
        for (const char* expected :
             {"swimmer on water", "flier on water", "straight mover on water", "walker round the wall"})
            QVERIFY2(seen.contains(expected), expected);
        for (const char* never :
             {"walker on water", "jumper on water", "jumper round the wall", "flier round the wall"})
            QVERIFY2(!seen.contains(never), never);
        for (const char* name : {"walker", "swimmer", "flier", "jumper"})
            QCOMPARE(editor.cellOf(name).x, 40);
        QCOMPARE(editor.speechOf("straight mover"), "straight mover: no way");
    }

    void subclassSandbox() {
        GalleryEditor editor("subclass-sandbox");
        editor.runFor(0.3);
        for (const char* sound : {"whoosh", "boom", "poof"}) {
            editor.runFor(1.5);
            QCOMPARE(sceneryOf(editor.now()).ripples.at(0).sound, sound);
            QVERIFY(!sceneryOf(editor.now()).particles.empty());
        }
        QCOMPARE(editor.historyOf("hero", AgentEntryKind::Order).filter("move to").size(), 2);
    }

    void timeDomains() {
        GalleryEditor editor("time-domains");
        editor.runFor(3);
        const auto time = [&] {
            return toSeconds(editor.now().scheduler().clocks().now(*stateOf(editor.now()).findClock("others")));
        };
        const double before = time();
        editor.runFor(2);
        QVERIFY(std::abs(time() - before - 0.1) < 0.01);
        editor.runFor(2.5);
        QCOMPARE(editor.speechOf("hero"), "Made it");
        QCOMPARE(editor.agent("hero").stats["health"], 100);
    }

    void dataLocality() {
        GalleryEditor editor("data-locality");
        editor.runFor(0.1);
        const Agents& agents = stateOf(editor.now()).agents;
        QCOMPARE(agents.positions.size(), 100'000);
        QVERIFY(std::ranges::count_if(agents.currentSteps,
                                      [](const CurrentStep& stride) { return stride.from != stride.to; }) > 50'000);
    }

    void flyweight() {
        GalleryEditor editor("flyweight");
        AgentType recruit = named(editor.scenario().world.types, "recruit");
        recruit.colour = 0x123456;
        QVERIFY(editor.document().submit("Recolour", putItem(recruit)));
        editor.runFor(0.1);
        std::map<Colour, int> ranks;
        for (const AgentDot& dot : agentDots(editor.now(), editor.scenario().map.grid.bounds()))
            ++ranks[dot.colour];
        QCOMPARE(editor.now().agentCount(), 10'000);
        QCOMPARE(ranks.size(), 4);
        QCOMPARE(ranks[0x123456], 7000);
    }

    void objectPool() {
        GalleryEditor editor("object-pool");
        for (const double seconds : {2, 20}) {
            editor.runFor(seconds);
            const auto made = stateOf(editor.now()).agents.projectiles.made();
            QVERIFY(made >= 59 && made <= 62);
        }
    }

    void spatialPartition() {
        GalleryEditor editor("spatial-partition");
        const std::size_t mustered = editor.agents().size();
        editor.runFor(20);
        QVERIFY(editor.agents().size() < mustered);
        const auto picture = [&] { return editor.part<MapView>()->grab().toImage(); };
        QVERIFY(editor.action("Grid Cells")->isChecked());
        const QImage withCells = picture();
        editor.trigger("Grid Cells");
        QVERIFY(picture() != withCells);
    }

    void blockPrograms() {
        GalleryEditor editor("block-programs");
        editor.runFor(120);
        QCOMPARE(editor.scenario().map.terrainAt(cellAt(editor.agents().front().position)).name, "exit");
    }
};

GRIDWRIGHT_TEST("agent_patterns_test", AgentPatternsTest)

} // namespace agent_patterns_test

#include "agent_patterns_test.moc"
