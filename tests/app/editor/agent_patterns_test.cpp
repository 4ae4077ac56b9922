// The lessons that the engine's own agents show, each followed step by step.
#include "support/editor/gallery_editor.h"
#include "support/test_main.h"

#include "widgets/kit/text.h"

#include <gridwright/world/state/world_state.h>

#include <QComboBox>
#include <QPlainTextEdit>
#include <QTextBlock>

#include <numeric>

namespace agent_patterns_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

const QString inspector = "Inspector";
const QString properties = "Properties";

/// The orders under Queue in the Inspector.
qsizetype queued(GalleryEditor& editor) {
    const QStringList names = editor.column(inspector).split('|');
    return names.count("now") + names.count("then");
}

} // namespace

class AgentPatternsTest : public QObject {
    Q_OBJECT

private slots:
    void theWorldBuildersMonsterRuns() {
        GalleryEditor editor;
        editor.openExample("monster");
        editor.runFor(1.5);
        QCOMPARE(editor.speechOf("Grum"), "monster, with an axe");
        QCOMPARE(editor.agent("Grum").stats["damage"], 35);
        QCOMPARE(editor.speechOf("Pip"), "pet, with a bag");
    }

    void prototype() {
        GalleryEditor editor("prototype");
        QCOMPARE(editor.value(properties, "Name"), "nest");
        editor.verifySays("every " + editor.value(properties, "Interval").chopped(1) + " seconds");
        editor.runFor(10);
        QCOMPARE(editor.spawned().count("dragon"), 6);

        editor.nextStep();
        editor.drag({cellAt(
            std::ranges::min(editor.agents(), {}, [](const AgentView& one) { return one.position.x; }).position)});
        QTRY_COMPARE(editor.value(inspector, "Spawned by"), "nest");
        editor.verifySays(editor.value(inspector, "maxHealth"));
        std::map<std::string, double> health;
        for (int look = 0; look < 3; ++look) {
            editor.runFor(12);
            for (AgentView& agent : editor.agents())
                if (agent.description.starts_with("dragon")) health[agent.description] = agent.stats["maxHealth"];
        }
        editor.verifySays(QString("%1, %2 or %3.")
                              .arg(health["dragon, young"])
                              .arg(health["dragon, fiery"])
                              .arg(health["dragon, ancient"]));

        editor.nextStep();
        QTableView* sheet = editor.table(properties);
        clickCell(sheet, editor.row(properties, "Prototype") + 1, 1);
        auto* types = sheet->findChild<QComboBox*>();
        QVERIFY(types);
        types->view()->setCurrentIndex(types->model()->index(types->findText("ghost"), 0));
        QTest::keyClick(types->view(), Qt::Key_Return);
        editor.runFor(4);
        QVERIFY2(editor.spawned().contains("ghost, ") && editor.spawned().contains("dragon, "),
                 qPrintable(editor.spawned()));
    }

    void typeObject() {
        GalleryEditor editor("type-object");
        editor.runFor(2.5);
        QVERIFY(editor.cellOf("Rex").y > 12);
        QVERIFY(editor.cellOf("Corax").y == 4 && editor.cellOf("Corax").x > 15);

        editor.nextStep();
        editor.trigger("Add Type");
        QCOMPARE(editor.table("Items")->model()->rowCount(), 4);

        editor.nextStep();
        editor.set(properties, "Inherits from", "animal");
        editor.set(properties, "Movement", "fly");
        editor.verifySays("Speed becomes " + editor.value(properties, "Speed") + ',');

        editor.nextStep();
        editor.trigger("Place Agents");
        editor.drag({{4, 2}});
        editor.runFor(4.5);
        QVERIFY(cellAt(editor.agents().back().position) == Cell(25, 2));
        QVERIFY(editor.agents().back().type == editor.world().types.back().id);
    }

    void component() {
        GalleryEditor editor("component");
        editor.runFor(1);
        editor.verifySays("The ringed one is " + toQt(editor.agent().label));
        const auto sparks = [&] {
            const Point at = editor.agent().position;
            return std::ranges::any_of(sceneryOf(editor.now()).particles, [&](const Particle& spark) {
                return (spark.position - at).squaredLength() < 0.5F;
            });
        };

        editor.nextStep();
        editor.clickRow(inspector, "mover");
        const Point rest = editor.agent().position;
        editor.runFor(2);
        QCOMPARE(editor.agent().position, rest);
        QVERIFY(sparks());

        editor.nextStep();
        editor.clickRow(inspector, "senses");
        editor.runFor(0.5);
        editor.verifyQuotes(editor.speechOf("Ada"));
        QCOMPARE(editor.speechOf("Bolt") + editor.speechOf("Cog"), "");

        editor.nextStep();
        editor.clickRow(inspector, "brain");
        editor.runFor(2.45);
        QVERIFY(!sparks());
        editor.verifySays(QString("the other %1 robots").arg(editor.agent().sensed));
    }

    void decorator() {
        GalleryEditor editor("decorator");
        const auto priceTag = [&] {
            editor.runFor(0.2);
            return editor.speechOf("plain");
        };
        editor.verifyQuotes(priceTag());

        editor.nextStep();
        editor.set(inspector, "Put on", "a sunroof");
        editor.verifyQuotes(priceTag());

        editor.nextStep();
        editor.set(inspector, "Put on", "gold paint");
        editor.verifySays("to " + priceTag().section(' ', -1) + '.');
        editor.verifySays("costs " + editor.speechOf("paint first").section(' ', -1) + '.');

        editor.nextStep();
        QTRY_COMPARE(editor.value(inspector, "wears"), "gold paint");
        clickCell(editor.table(inspector), editor.row(inspector, "wears") - 1, 2);
        editor.verifyQuotes(priceTag());
    }

    void twoGeneratorsRollDiceBehindOneInterface() {
        GalleryEditor editor;
        editor.openExample("dice");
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
        const RunCode code{"for (const bad of [[-1, 1], [1, 1e6], [1, 1, 'x']])"
                           "try { randomSeries(...bad) } catch (error) { log('refused') }"};
        editor.run().act(code);
        editor.runFor(0.01);
        QCOMPARE(editor.logged().count("refused"), 3);
    }

    void theSoundServiceCanBeSwapped() {
        GalleryEditor editor;
        editor.openExample("superpowers");
        editor.runFor(2);
        QCOMPARE(sceneryOf(editor.now()).ripples.size(), 1);
        QVERIFY(editor.document().submit("Silence", SetWorldSettings{{.sound = SoundChoice::Silent}}));
        editor.runFor(1.2);
        QVERIFY(sceneryOf(editor.now()).ripples.empty() && !sceneryOf(editor.now()).particles.empty());
    }

    void chainOfResponsibility() {
        GalleryEditor editor("chain-of-responsibility");
        const auto passes = [&] { return editor.historyOf("mage", AgentEntryKind::Ability).filter("passes on"); };
        editor.runFor(1.6);
        editor.verifyQuotes(editor.speechOf("mage"));
        QVERIFY(passes().isEmpty());

        editor.nextStep();
        editor.runFor(1.5);
        editor.verifyQuotes(editor.speechOf("mage"));
        QCOMPARE(passes().join('|'), "fireball passes on attack: it costs 50 of 40 energy");

        editor.nextStep();
        editor.runFor(3);
        editor.verifyQuotes(editor.speechOf("mage"));
        QCOMPARE(passes().filter("of 0 energy").size(), 2);

        editor.nextStep();
        editor.retype("attack", "heal");
        QTRY_VERIFY(editor.historyOf("mage", AgentEntryKind::Ability).filter("handles attack").isEmpty());
        editor.verifyQuotes(editor.speechOf("mage"));
    }

    void command() {
        GalleryEditor editor("command");
        const Cell home = editor.cellOf("courier");
        for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Down, Qt::Key_Left})
            editor.tap(key, 1);
        const QStringList steps = editor.historyOf("courier", AgentEntryKind::Order);
        QCOMPARE(steps.join('|'), "step 1,0|step 0,1|step -1,0");
        editor.verifyQuotes(steps.front());
        const Cell end = editor.cellOf("courier");
        QVERIFY(end != home);
        QTRY_VERIFY(editor.column("Agent history", 1).contains(steps.back()));

        editor.nextStep();
        clickCell(editor.table("Agent history"), 0);
        editor.settle();
        QVERIFY(editor.cellOf("courier") == home);
        QVERIFY(editor.column("Agent history", 1).contains(steps.back()));

        editor.nextStep();
        editor.runTo(editor.run().length());
        QCOMPARE(editor.historyOf("courier", AgentEntryKind::Order), steps);
        QVERIFY(editor.cellOf("courier") == end);

        editor.nextStep();
        editor.press(Qt::Key_B);
        editor.drag({{2, 2}});
        QCOMPARE(editor.scenario().map.grid.at({2, 2}), wallTerrain);
        QCOMPARE(editor.document().history().index(), 1);

        editor.nextStep();
        editor.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(editor.scenario().map.grid.at({2, 2}), floorTerrain);
        QCOMPARE(editor.document().history().index(), 0);
    }

    void commandQueue() {
        GalleryEditor editor("command-queue");
        const Cell home = editor.cellOf("guide");
        const auto clickBubble = [&] {
            QVERIFY(editor.cellOf("guide") == home);
            editor.map()->repaint();
            const int rise = qRound(editor.map()->projection().zoom / 2) + editor.fontMetrics().height();
            dragThrough(editor.map(), {editor.at(home) - QPoint(0, rise)});
            editor.runFor(5);
        };
        editor.runFor(5);
        editor.verifyQuotes(editor.speechOf("guide"));
        QTRY_COMPARE(queued(editor), 4);

        editor.nextStep();
        clickBubble();
        editor.verifyQuotes(editor.speechOf("guide"));
        QTRY_COMPARE(queued(editor), 3);

        editor.nextStep();
        clickBubble();
        clickBubble();
        QVERIFY(editor.cellOf("guide") == Cell(18, 5));
        QTRY_COMPARE(queued(editor), 0);
    }

    void coroutine() {
        GalleryEditor editor("coroutine");
        const auto* code = editor.part<QPlainTextEdit>("Agent source");
        const auto verifyWaitsIn = [&](const QString& call) {
            QTRY_VERIFY(code->textCursor().block().text().contains(call));
            editor.verifySays(QString("line %1").arg(code->textCursor().blockNumber() + 1));
        };
        editor.runFor(1);
        verifyWaitsIn("wait(");

        editor.nextStep();
        editor.runFor(9.5);
        editor.verifyQuotes(editor.speechOf("with coroutines"));
        verifyWaitsIn("arrival(");

        editor.nextStep();
        editor.clickAgent("with a chart");
        QCOMPARE(editor.speechOf("with a chart"), "Hungry");
        QTRY_VERIFY(editor.value(inspector, "State").startsWith("Walking"));
        editor.runFor(15.5);
        QCOMPARE(editor.speechOf("with coroutines") + editor.speechOf("with a chart"), "ZzzZzz");
    }

    void eventQueue() {
        GalleryEditor editor("event-queue");
        std::vector<Cell> left{{24, 3}, {2, 2}, {12, 12}};
        for (const Cell cell : left)
            editor.drag({cell});
        QTRY_COMPARE(queued(editor), 3);

        const auto verifyVisitsTheOldest = [&] {
            for (int look = 0; look < 200 && editor.agent().orders.size() == left.size(); ++look) {
                QVERIFY(editor.agent().orders.front().cell == left.front());
                editor.runFor(0.1);
            }
            QVERIFY(editor.cellOf("courier") == left.front());
            left.erase(left.begin());
        };
        editor.nextStep();
        verifyVisitsTheOldest();

        editor.nextStep();
        editor.drag({left.emplace_back(Cell{15, 14})});
        QTRY_COMPARE(queued(editor), 3);
        for (int visit = 0; visit < 3; ++visit)
            verifyVisitsTheOldest();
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
        editor.nextStep();
        editor.verifyQuotes(editor.speechOf("straight mover"));

        editor.nextStep();
        QCOMPARE(editor.value(properties, "Name"), "straight mover");
        editor.set(properties, "Movement", "fly");

        editor.nextStep();
        editor.pressAndSettle(Qt::CTRL | Qt::Key_R);
        editor.runFor(5);
        QCOMPARE(editor.cellOf("straight mover").x, 40);
    }

    void subclassSandbox() {
        GalleryEditor editor("subclass-sandbox");
        QCOMPARE(editor.shownCode(), "ability 'dash'");
        editor.runFor(0.3);
        for (const char* sound : {"whoosh", "boom", "poof"}) {
            editor.runFor(1.5);
            QCOMPARE(sceneryOf(editor.now()).ripples.at(0).sound, sound);
            QVERIFY(!sceneryOf(editor.now()).particles.empty());
        }
        QCOMPARE(editor.historyOf("hero", AgentEntryKind::Order).filter("move to").size(), 2);

        editor.nextStep();
        QCOMPARE(editor.shownCode(), "ability 'ground slam'");

        editor.nextStep();
        editor.retype("sound(", "say('Smash!'); sound(");
        editor.runFor(3);
        editor.verifyQuotes(editor.speechOf("hero"));
    }

    void timeDomains() {
        GalleryEditor editor("time-domains");
        editor.runFor(3);
        const auto time = [&] {
            return toSeconds(editor.now().scheduler().clocks().now(*stateOf(editor.now()).findClock("others")));
        };
        const double before = time();
        editor.runFor(2);
        editor.verifySays(QString("slowed to %1.").arg((time() - before) / 2, 0, 'f', 2));

        editor.nextStep();
        editor.runFor(2.5);
        editor.verifyQuotes(editor.speechOf("hero"));
        QCOMPARE(editor.agent("hero").stats["health"], 100);

        editor.nextStep();
        editor.retype("true", "false");
        editor.pressAndSettle(Qt::CTRL | Qt::Key_R);
        editor.runFor(7.5);
        QVERIFY(std::abs(time() - 7.5) < 0.05);
        QVERIFY(editor.agent("hero").stats["health"] < 100);
    }

    void dataLocality() {
        GalleryEditor editor("data-locality");
        editor.runFor(0.1);
        const Agents& agents = stateOf(editor.now()).agents;
        editor.verifySays(QLocale(QLocale::English).toString(qulonglong{agents.positions.size()}) + " agents");
        QVERIFY(std::ranges::count_if(agents.currentSteps,
                                      [](const CurrentStep& stride) { return stride.from != stride.to; }) > 50'000);

        editor.nextStep();
        const auto move = std::ranges::find(systemNames, "move") - systemNames.begin();
        QVERIFY(editor.isInFront("times") && editor.now().history().times.back().microseconds[move] > 0);

        editor.nextStep();
        editor.pressAndSettle(Qt::CTRL | Qt::Key_Equal, 8);
        QVERIFY(editor.map()->projection().zoom > 5);
    }

    void flyweight() {
        GalleryEditor editor("flyweight");
        const QLocale english(QLocale::English);
        editor.runFor(0.1);
        editor.verifySays(english.toString(qulonglong{editor.living()}) + " soldiers");
        std::set<Id<AgentType>> ranks;
        for (const AgentView& soldier : editor.agents())
            ranks.insert(soldier.type);
        QCOMPARE(ranks.size(), 4);

        editor.nextStep();
        editor.pressAndSettle(Qt::CTRL | Qt::Key_BracketRight);
        const AgentView first = editor.agent();
        editor.pressAndSettle(Qt::CTRL | Qt::Key_BracketRight);
        QVERIFY(editor.agent().position != first.position && editor.agent().type == first.type);

        editor.nextStep();
        editor.set(properties, "Speed", "20");
        editor.runFor(0.1);
        const auto racing =
            std::ranges::count(editor.agents(), 20, [](const AgentView& one) { return one.stats.at("speed"); });
        editor.verifySays("All " + english.toString(qlonglong{racing}) + " recruits");
    }

    void objectPool() {
        GalleryEditor editor("object-pool");
        const auto madeAfter = [&](double seconds) {
            editor.runFor(seconds);
            return 10 * qRound(static_cast<double>(stateOf(editor.now()).agents.projectiles.made()) / 10);
        };
        editor.verifySays(QString("%1 shots a second").arg(2 * madeAfter(0.5)));

        editor.nextStep();
        for (const double seconds : {2, 20})
            editor.verifySays(QString("near %1,").arg(madeAfter(seconds)));

        editor.nextStep();
        editor.retype("1", "2");
        editor.verifySays(QString("near %1.").arg(madeAfter(1)));
    }

    void spatialPartition() {
        GalleryEditor editor("spatial-partition");
        const std::size_t mustered = editor.living();
        editor.runFor(20);
        QVERIFY(editor.living() < mustered);
        const QImage withCells = editor.map()->grab().toImage();
        editor.trigger("Grid Cells");
        QVERIFY(!editor.action("Grid Cells")->isChecked() && editor.map()->grab().toImage() != withCells);
        editor.trigger("Grid Cells");

        editor.nextStep();
        editor.drag({cellAt(std::ranges::max(editor.agents(), {}, &AgentView::sensed).position)});
        QTRY_VERIFY(editor.value(inspector, "Senses").contains("nearest"));
        editor.verifySays(QString("sees %1 squares").arg(editor.world().types.front().senses->radius));

        editor.nextStep();
        editor.pressAndSettle(Qt::CTRL | Qt::Key_R);
        editor.drag({cellAt(
            std::ranges::min(editor.agents(), {}, [](const AgentView& one) { return one.position.x; }).position)});
        editor.runFor(0.5);
        QTRY_VERIFY(!editor.value(inspector, "Senses").contains("nearest"));
        editor.verifyQuotes(editor.value(inspector, "Senses"));
    }

    void blockPrograms() {
        GalleryEditor editor("block-programs");
        editor.runFor(1);
        QVERIFY(editor.cellOf("robot") != Cell(1, 1));

        editor.nextStep();
        QVERIFY(editor.agent().runningBlock.size() > 1);

        editor.nextStep();
        for (int second = 0; second < 120 && editor.speechOf("robot").isEmpty(); ++second)
            editor.runFor(1);
        QCOMPARE(editor.scenario().map.terrainAt(editor.cellOf("robot")).name, "exit");
        editor.verifyQuotes(editor.speechOf("robot"));
        QTRY_COMPARE(editor.value(inspector, "steps"), editor.speechOf("robot").section(' ', -1));
    }
};

GRIDWRIGHT_TEST("agent_patterns_test", AgentPatternsTest)

} // namespace agent_patterns_test

#include "agent_patterns_test.moc"
