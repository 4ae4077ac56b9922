// Cones, hearing and crowds, against oracles that share no code with the senses.
#include "support/core/runs.h"
#include "support/core/search_oracle.h"
#include "support/core/worlds.h"
#include "support/data.h"
#include "support/test_main.h"

#include <gridwright/base/text.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/scenario/world_builder.h>
#include <gridwright/world/agents/vision.h>

#include <numbers>

namespace senses_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

Scenario watchersOn(Map map, int count, const Senses& senses, std::string source) {
    const Rect area = map.grid.bounds();
    Scenario scenario{.map = std::move(map),
                      .world = *WorldBuilder().type("w").script(std::move(source)).place("all", area, count).build()};
    scenario.world.types[0].components.emplace().set(Component::Senses, true);
    scenario.world.types[0].senses = senses;
    return scenario;
}

/// Whether a look would notice someone at the place. Nothing if rounding could decide that.
std::optional<bool> wouldNotice(const SearchOracle& oracle, Shape shape, const Senses& senses, const AgentView& eye,
                                Point place) {
    constexpr double margin = 0.02;
    const std::complex<double> offset(place.x - eye.position.x, place.y - eye.position.y);
    const double outside = std::abs(std::arg(offset / std::complex<double>(eye.heading.x, eye.heading.y))) -
                           senses.angle * std::numbers::pi / 360;
    if (std::abs(std::abs(offset) - senses.radius) < margin) return std::nullopt;
    if (senses.angle < 360 && std::abs(outside) * std::abs(offset) < margin) return std::nullopt;
    return std::abs(offset) < senses.radius && outside <= 0 && oracle.isInSight(eye.cell, shape.cellAt(place));
}

int windingAt(const std::vector<std::vector<Point>>& rings, Point place) {
    int winding = 0;
    for (const std::vector<Point>& ring : rings)
        for (Point from = ring.back(); const Point to : ring) {
            if ((from.y <= place.y) != (to.y <= place.y) &&
                place.x < from.x + (place.y - from.y) / (to.y - from.y) * (to.x - from.x))
                winding += to.y > from.y ? 1 : -1;
            from = to;
        }
    return winding;
}

std::vector<AgentId> noticedBy(const Simulation& run, AgentId watcher) {
    std::vector<AgentId> ids;
    for (const KnownPosition& known : knownPositions(run, watcher))
        if (known.inView) ids.push_back(known.agent);
    return ids;
}

/// Bellman and Ford's relaxation over the neighbours that are in sight of each other.
std::map<std::pair<int, int>, double> soundFrom(const SearchOracle& oracle, Rect bounds, Cell source, double range) {
    std::map<std::pair<int, int>, double> lengths{{{source.x, source.y}, 0}};
    for (auto earlier = decltype(lengths)(); earlier != lengths;) {
        earlier = lengths;
        for (const auto& [place, length] : earlier)
            for (const Cell step : steps) {
                const Cell from{place.first, place.second};
                const Cell to = from + step;
                const double sum = length + oracle.distance(from, to);
                if (!bounds.contains(to) || oracle.distance(from, to) > 1.5 || sum > range + 1e-6 ||
                    oracle.cellCost(to) == 0 || !oracle.isInSight(from, to))
                    continue;
                double& known = lengths.try_emplace({to.x, to.y}, sum).first->second;
                known = std::min(known, sum);
            }
    }
    return lengths;
}

double examinedInASecond(const Scenario& scenario, double from) {
    Simulation run(scenario);
    runUntil(run, from + 1);
    double sum = 0;
    const auto& times = run.history().times;
    for (std::size_t i = times.size() - 60; i < times.size(); ++i)
        sum += static_cast<double>(times[i].examined);
    return sum;
}

} // namespace

class SensesTest : public QObject {
    Q_OBJECT

private slots:
    void conesTheirEventsAndTheirOutlinesAgreeWithGeometry() {
        int noticed = 0;
        for (int seed = 1; seed <= 40; ++seed) {
            Random random(seed);
            const Map map = withFeatures(random, randomMap(random, 20, false));
            const Senses senses{.radius = 2 + 7 * random.unit(),
                                .interval = {},
                                .angle = std::array{20.0, 90.0, 180.0, 250.0, 360.0}[seed % 5]};
            Simulation run(watchersOn(map, 12, senses,
                                      "var balance = 0; when('seen', id => balance += id);"
                                      "when('lost', id => balance -= id); wander();"));
            runUntil(run, 0.3 + random.unit());
            const SearchOracle oracle(map);
            Vision vision;
            for (const AgentId id : livingAgents(run)) {
                const AgentView eye = *viewAgent(run, id);
                const std::vector<AgentId> inView = noticedBy(run, id);
                QVERIFY(inView == vision.agentsInView(run, id));
                std::uint32_t balance = 0;
                for (const AgentId other : livingAgents(run)) {
                    const bool seen = std::ranges::count(inView, other) > 0;
                    const Point place = viewAgent(run, other)->position;
                    if (other != id && map.grid.bounds().contains(map.shape.cellAt(place)))
                        QCOMPARE(seen, wouldNotice(oracle, map.shape, senses, eye, place).value_or(seen));
                    balance += seen ? other.value : 0;
                    noticed += seen;
                }
                QCOMPARE(eye.variables.at(0).value, std::to_string(balance));
                const auto rings = vision.outlineOf(run, id);
                for (int i = 0; i < 40; ++i) {
                    const Point place =
                        map.shape.centreOf(randomCell(random, map)) +
                        Point{static_cast<float>(random.unit() - 0.5), static_cast<float>(random.unit() - 0.5)} * 0.65F;
                    if (const auto expected = wouldNotice(oracle, map.shape, senses, eye, place))
                        QCOMPARE(windingAt(rings, place), *expected ? 1 : 0);
                }
            }
        }
        QVERIFY(noticed > 200);
    }

    void turningLosesOneAndSeesAnother() {
        Scenario scenario =
            worldOf(".........",
                    "`types`: [{`name`: `u`}, {`name`: `guard`, `components`: [`brain`, `senses`],"
                    "`senses`: {`angle`: 90}, `brain`: {`script`: `watch`}}],"
                    "`scripts`: [{`name`: `watch`, `source`: ``}],"
                    "`agents`: [{`name`: `G`, `at`: `4,0`, `type`: `guard`}, {`name`: `A`, `at`: `7,0`, `type`: `u`},"
                    "{`name`: `B`, `at`: `6,0`, `type`: `u`}, {`name`: `C`, `at`: `1,0`, `type`: `u`}]");
        scenario.world.scripts[0].source =
            "for (const e of ['seen', 'lost']) when(e, id => log(e, position(id).x));"
            "log(lastKnown()); wait(1); turn('around'); wait(1);"
            "actAs('A', () => moveTo(8, 0)); wait(1); log(lastKnown('A').x, lastKnown().x);";
        Simulation run(scenario);
        runUntil(run, 4);
        QCOMPARE(loggedLines(run), "undefined|seen 6|seen 7|lost 6|lost 7|seen 1|7 1");
        QVERIFY(storyOf(run, agentNamed(run, "G")).contains("lost <- it no longer notices B"));
    }

    void soundsTravelRoundWalls() {
        int heard = 0;
        for (int seed = 1; seed <= 40; ++seed) {
            Random random(seed);
            const Map map = withFeatures(random, randomMap(random, 20, true));
            const double hearing = 1 + random.below(12);
            const Cell source = randomStop(random, map, {});
            const SearchOracle oracle(map);
            if (oracle.cellCost(source) == 0) continue;
            Scenario scenario = watchersOn(map, 30, {.hearing = hearing},
                                           "var far = -1; when('heard.stone', sound => far = sound.distance)");
            scenario.schedule.scripts.push_back(
                {{1}, "main", concat("after(0.1, () => sound('stone', ", toString(source), "))")});
            Simulation run(scenario);
            runUntil(run, 0.2);
            const auto lengths = soundFrom(oracle, map.grid.bounds(), source, hearing);
            for (const AgentId id : livingAgents(run)) {
                const AgentView view = *viewAgent(run, id);
                const auto length = lengths.find({view.cell.x, view.cell.y});
                const double expected = length == lengths.end() ? -1 : length->second;
                QVERIFY2(std::abs(std::stod(view.variables.at(0).value) - expected) < 1e-5,
                         qPrintable(QString::number(seed)));
                heard += expected >= 0;
            }
        }
        QVERIFY(heard > 200);
    }

    void aSoundNamesItsPlaceAndMakerAndStopsAtAShutDoor() {
        Scenario scenario =
            watchersOn(testing::mapOf("......."), 1, {.hearing = 9},
                       "when('heard', s => log(s.name, s.x, s.y, s.maker == agent('thief'))); sound('own');");
        World& world = scenario.world;
        world.settings.sound = SoundChoice::Silent;
        world.placements[0].area = {0, 0, 1, 1};
        world.placements.push_back({{2}, "thief", {.type = world.types[0].id, .brain = Brain()}, {6, 0, 1, 1}});
        world.zones.push_back({{1}, "way", {3, 0, 1, 1}});
        world.gates.push_back({.id = {1}, .name = "d", .zone = {1}, .door = true});
        scenario.schedule.scripts.push_back({{1},
                                             "main",
                                             "wait(0.1); actAs('thief', () => { sound('cough'); sound('stone', 2, 0); "
                                             "openDoor('d'); sound('step'); })"});
        Simulation run(scenario);
        runUntil(run, 0.2);
        QCOMPARE(loggedLines(run), "stone 2 0 true|step 6 0 true");
        QVERIFY(storyOf(run, agentNamed(run, "all")).contains("heard.stone <- a sound at 2,0, by thief"));
    }

    void keenEarsElsewhereDoNotMakeASoundDearer() {
        const auto soundsUntilStopped = [](double owlsHearing) {
            Scenario scenario =
                watchersOn({Grid({100, 100})}, 2000, {.radius = 1, .hearing = 1}, "when('heard', () => {});");
            World& world = scenario.world;
            world.settings.sound = SoundChoice::Silent;
            world.placements[0].area = {10, 10, 90, 90};
            world.types.push_back({.id = {2}, .name = "owl", .senses = Senses{.hearing = owlsHearing}});
            world.placements.push_back({{2}, "owl", {.type = {2}}, {0, 0, 1, 1}});
            scenario.schedule.scripts.push_back(
                {{1},
                 "main",
                 "var sounds = 0; after(0.05, () => { for (;; sounds++) sound('x', 0, 0); });"
                 "after(0.1, () => log(sounds));"});
            Simulation run(scenario);
            runUntil(run, 0.15);
            return loggedLines(run).section('|', -1).toInt();
        };
        const int withKeenEars = soundsUntilStopped(500);
        QVERIFY(withKeenEars > 0);
        QCOMPARE(withKeenEars, soundsUntilStopped(1));
    }

    void aWatcherInACrowdNoticesTheNearest64() {
        for (int seed = 1; seed <= 6; ++seed) {
            Random random(seed);
            const Map map = withFeatures(random, {Grid({9, 9})});
            const Senses senses{
                .radius = 5, .interval = {}, .enemiesOnly = seed % 2 == 0, .angle = seed % 3 == 0 ? 120.0 : 360.0};
            Scenario scenario = watchersOn(map, 500, senses, "when('seen', () => {}); if (random() < 0.5) wander();");
            scenario.world.placements.push_back(scenario.world.placements[0]);
            scenario.world.placements[1].id = {2};
            scenario.world.placements[1].name = "foes";
            scenario.world.placements[1].prototype.team = 1;
            Simulation run(scenario);
            runUntil(run, 0.06);
            Vision vision; // It scans all that are near, where the run searches its tree.
            std::size_t most = 0;
            for (const AgentId id : livingAgents(run)) {
                const std::vector<AgentId> inView = noticedBy(run, id);
                QVERIFY(inView == vision.agentsInView(run, id));
                most = std::max(most, inView.size());
            }
            QCOMPARE(most, 64U);
        }
    }

    void aClumpCostsInProportionToItsAgents_data() {
        QTest::addColumn<bool>("enemiesOnly");
        QTest::addColumn<double>("from");
        QTest::newRow("gathering") << false << 0.0;
        QTest::newRow("on one cell") << false << 3.0;
        QTest::newRow("among friends") << true << 0.5;
    }

    void aClumpCostsInProportionToItsAgents() {
        QFETCH(const bool, enemiesOnly);
        QFETCH(const double, from);
        Scenario scenario = *readScenario(readBytes(sourcePath("tests/core/world/senses-clump.gridwright")));
        scenario.world.types[0].senses = Senses{.enemiesOnly = enemiesOnly};
        const double many = examinedInASecond(scenario, from);
        scenario.world.placements[0].count /= 10;
        const double few = examinedInASecond(scenario, from);
        QVERIFY2(few > 0 && many < 15 * few, qPrintable(QString::number(many / few)));
    }
};

GRIDWRIGHT_TEST("senses_test", SensesTest)

} // namespace senses_test

#include "senses_test.moc"
