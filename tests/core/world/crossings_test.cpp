// Agents and their scripts on maps with barriers, links and hexagons.
#include "support/core/runs.h"
#include "support/core/worlds.h"
#include "support/test_main.h"

#include <gridwright/scenario/world_builder.h>
#include <gridwright/world/state/world_state.h>

namespace crossings_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

constexpr double never = std::numeric_limits<double>::infinity();
constexpr double tickSeconds = 1.0 / 60;
constexpr double speed = 12;
constexpr Shape hexRows{Shape::Kind::HexRows};
constexpr std::array<Shape, 5> shapes{{{},
                                       hexRows,
                                       {Shape::Kind::HexRows, Shape::Stagger::Even},
                                       {Shape::Kind::HexColumns},
                                       {Shape::Kind::HexColumns, Shape::Stagger::Even}}};

double lengthOf(Point offset) {
    return std::sqrt(offset.squaredLength());
}

double apart(Shape shape, Cell a, Cell b) {
    return lengthOf(shape.centreOf(a) - shape.centreOf(b));
}

std::vector<Cell> cellsIn(Rect area) {
    std::vector<Cell> cells;
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); ++x)
            cells.push_back({x, y});
    return cells;
}

/// The rules of docs/maps.md, read without the searches' code, and Floyd and Warshall's costs between all cells.
class Oracle {
public:
    explicit Oracle(const Map& map) : map_(map), cells_(cellsIn(map.grid.bounds())) {
        for (const Barrier& barrier : map.barriers.all()) {
            barred_.emplace(indexOf(barrier.from), indexOf(barrier.to));
            if (!barrier.oneWay) barred_.emplace(indexOf(barrier.to), indexOf(barrier.from));
        }
        for (const Cell from : cells_) {
            costs_.emplace_back();
            for (const Cell to : cells_)
                costs_.back().push_back(from == to ? 0 : std::min(step(from, to), link(from, to)));
        }
        for (std::size_t via = 0; via < cells_.size(); ++via)
            for (std::vector<double>& row : costs_)
                for (std::size_t to = 0; to < cells_.size(); ++to)
                    row[to] = std::min(row[to], row[via] + costs_[via][to]);
    }

    bool isFree(Cell cell) const { return !map_.terrainAt(cell).blocked(); }
    double path(Cell from, Cell to) const { return costs_[indexOf(from)][indexOf(to)]; }

    double step(Cell from, Cell to) const {
        const double length = apart(map_.shape, from, to);
        if (length > 1.5 || !isFree(from) || !isFree(to)) return never;
        if (length < 1.1 ? isBarred(from, to) : !allowsDiagonal(from, to)) return never;
        const double paid = map_.terrainAt(map_.rules.stepCost == StepCost::Mean ? from : to).cost;
        return length * (paid + map_.terrainAt(to).cost) / (2 * unitCost);
    }

    double link(Cell from, Cell to) const {
        double cost = never;
        for (const Link& one : *map_.links)
            if ((one.from == from && one.to == to) || (!one.oneWay && one.from == to && one.to == from))
                cost = std::min(cost, one.cost);
        return isFree(from) && isFree(to) ? cost : never;
    }

private:
    int indexOf(Cell cell) const { return cell.y * map_.grid.size().width + cell.x; }
    bool isBarred(Cell from, Cell to) const { return barred_.contains({indexOf(from), indexOf(to)}); }

    bool allowsDiagonal(Cell from, Cell to) const {
        int free = 0;
        int clear = 0;
        for (const Cell side : {Cell{from.x, to.y}, Cell{to.x, from.y}}) {
            free += isFree(side);
            clear += !isBarred(from, side) && !isBarred(side, to);
        }
        switch (map_.rules.diagonal) {
        case Diagonal::NoCornerCutting: return free == 2 && clear == 2;
        case Diagonal::OneCorner: return free >= 1 && clear >= 1;
        default: return map_.rules.diagonal == Diagonal::Always && clear >= 1;
        }
    }

    Map map_;
    std::vector<Cell> cells_;
    std::set<std::pair<int, int>> barred_;
    std::vector<std::vector<double>> costs_;
};

Cell anyCell(const Map& map, Random& random) {
    return {random.below(map.grid.size().width), random.below(map.grid.size().height)};
}

void addAnyBarrier(Map& map, Random& random) {
    const Cell from = anyCell(map, random);
    const Cell to = from + steps[random.below(8)];
    if (map.grid.bounds().contains(to) && apart(map.shape, from, to) < 1.1)
        map.barriers.add({from, to, random.chance(0.5), random.chance(0.3)});
}

void addLink(Map& map, const Link& link) {
    Links links = *map.links;
    if (link.from != link.to) links.push_back(link);
    map.links = std::move(links);
}

void addAnyLink(Map& map, Random& random) {
    constexpr std::array costs{0.0, 0.0, 0.25, 1.0, 3.0, 7.5};
    addLink(map, {anyCell(map, random), anyCell(map, random), costs[random.below(6)], random.chance(0.5)});
}

Map randomMap(Random& random) {
    Map map{Grid({11, 9})};
    map.shape = random.chance(0.4) ? Shape{} : shapes[1 + random.below(4)];
    map.rules = {static_cast<Diagonal>(random.below(4)), static_cast<StepCost>(random.below(2))};
    const bool costly = random.chance(0.5);
    for (int i = 0; i < 25; ++i)
        map.grid.set(anyCell(map, random), costly && random.chance(0.4) ? roadTerrain : wallTerrain);
    for (int left = 45 * random.below(4); left > 0; --left)
        addAnyBarrier(map, random);
    for (int left = 4 * random.below(3); left > 0; --left)
        addAnyLink(map, random);
    return map;
}

Scenario crowdOn(const Map& map, int count, const std::string& source) {
    return {
        .map = map,
        .world =
            *WorldBuilder().type("walker").speed(speed).script(source).place("all", map.grid.bounds(), count).build()};
}

/// "ada" runs the script, and "bob" stands by if he has a cell.
Scenario adaOn(const Map& map, Cell ada, const std::string& source, std::optional<Cell> bob = {}) {
    WorldBuilder builder;
    builder.type("walker").speed(speed).script(source).place("ada", ada);
    if (bob) builder.type("post").speed(speed).place("bob", *bob);
    return {.map = map, .world = *builder.build()};
}

Map openMap(Size size, Shape shape = {}) {
    Map map{Grid(size)};
    map.shape = shape;
    return map;
}

/// Two corridors, on rows 0 and 4, with a link from 3,0 to 3,4.
Map twoFloors(double cost, bool oneWay = false) {
    Map map = openMap({7, 5});
    map.grid.fill({0, 1, 7, 3}, wallTerrain);
    addLink(map, {{3, 0}, {3, 4}, cost, oneWay});
    return map;
}

QString logAfter(const Scenario& scenario, double seconds) {
    Simulation run(scenario);
    runUntil(run, seconds);
    return loggedLines(run) + loggedErrors(run).join('|');
}

void play(Timeline& timeline, int ticks) {
    timeline.seek(timeline.current().tick() + ticks);
}

/// What is wrong with the agents' moves, or nothing. `before` has their steps a tick ago, unless an edit came between.
std::string faultIn(const Simulation& run, const Oracle& oracle, std::span<const CurrentStep> before) {
    const Agents& agents = stateOf(run).agents;
    const Shape shape = mapOf(run)->shape;
    std::string fault;
    agents.forEach([&](AgentSlot slot) {
        const CurrentStep& step = agents.currentSteps[slot];
        const AgentDot dot = agentDot(run, agents.bodies[slot].id).value();
        const auto require = [&](bool holds, const char* what) {
            if (!holds) fault = concat(what, ' ', toString(step.from), " to ", toString(step.to), " in ", run.tick());
        };
        const Point from = shape.centreOf(step.from);
        if (dot.linkProgress) {
            require(oracle.link(step.from, step.to) < never, "no link");
            require(dot.position == from, "not at the entrance");
        } else {
            require(step.from == step.to || oracle.step(step.from, step.to) < never, "an illegal step");
            // A smoothed step passes beside the centres, but begins and ends on its own cells.
            const double corner = lengthOf(shape.corners()[0]);
            require(lengthOf(step.start - from) < corner && lengthOf(step.end - shape.centreOf(step.to)) < corner,
                    "off its cells");
            require(lengthOf(step.start + (step.end - step.start) * step.progress - dot.position) < 1e-3, "astray");
        }
        if (!before.empty() && (before[slot].from != step.from || before[slot].to != step.to))
            require(oracle.path(before[slot].to, step.from) <= speed * tickSeconds + 1e-3, "a jump before");
    });
    return fault;
}

std::string faultInNextTick(Timeline& timeline, const Oracle& oracle) {
    const std::vector<CurrentStep> before = stateOf(timeline.current()).agents.currentSteps;
    timeline.advance();
    return faultIn(timeline.current(), oracle, before);
}

const char* const restless = "while (true) {"
                             "  const any = n => Math.floor(Math.random() * n);"
                             "  const kind = any(6);"
                             "  if (kind < 2) moveTo(any(11), any(9));"
                             "  if (kind == 2) moveTo(5, 4);"
                             "  if (kind == 3) follow(agents()[any(agents().length)], any(3));"
                             "  if (kind == 4) wander(any(4));"
                             "  if (kind == 5) { turn(any(2) ? 'left' : 'right'); step(any(5)); }"
                             "  wait(Math.random());"
                             "}";

void pressAnyKey(Timeline& timeline, Random& random) {
    constexpr std::array keys{"left", "right", "up", "down"};
    if (random.chance(0.1)) (void)timeline.act(PlayerKey{keys[random.below(4)], random.chance(0.5)});
}

Scenario restlessOn(const Map& map, bool solid) {
    Scenario scenario = crowdOn(map, 12, restless);
    scenario.world.types[0].solid = solid;
    scenario.world.placements.push_back({{2}, "player", {.type = {1}, .brain = Brain()}, map.grid.bounds(), 1, true});
    return scenario;
}

Scenario playerOn(const Map& map, Cell cell) {
    Scenario scenario = adaOn(map, cell, "");
    scenario.world.placements[0].player = true;
    return scenario;
}

/// Presses the keys that many ticks apart, lets go, and gives the cell where the player comes to rest.
Cell afterKeys(Timeline& timeline, const std::vector<std::string>& keys, int ticksApart = 0) {
    for (const std::string& key : keys) {
        (void)timeline.act(PlayerKey{key});
        play(timeline, ticksApart);
    }
    (void)timeline.act(PlayerKey{"", false});
    play(timeline, 60);
    return agentCalled(timeline.current(), "ada").cell;
}

} // namespace

class CrossingsTest : public QObject {
    Q_OBJECT

private slots:
    void agentsArriveWhenTheOracleSays_data() {
        QTest::addColumn<bool>("oneGoal");
        QTest::newRow("own routes") << false;
        QTest::newRow("a flow field") << true;
    }

    void agentsArriveWhenTheOracleSays() {
        QFETCH(bool, oneGoal);
        int arrivals = 0;
        int refusals = 0;
        for (int seed = 0; seed < 80; ++seed) {
            Random random(seed);
            const Map map = randomMap(random);
            const Oracle oracle(map);
            Timeline timeline(crowdOn(map, 12, ""));
            play(timeline, 1);
            const Simulation& run = timeline.current();
            std::map<AgentId, std::pair<Cell, double>> trips;
            const Cell shared = anyCell(map, random);
            for (const AgentId id : livingAgents(run)) {
                const Cell goal = oneGoal ? shared : anyCell(map, random);
                trips[id] = {goal, oracle.path(viewAgent(run, id)->cell, goal) / speed};
                QVERIFY(timeline.act(GiveOrder{{id}, {OrderKind::MoveTo, goal}}).ok());
            }
            for (int ticks = 1; !trips.empty(); ++ticks) {
                QVERIFY(ticks < 1000);
                QCOMPARE(faultInNextTick(timeline, oracle), "");
                for (const AgentId id : livingAgents(run)) {
                    const AgentView view = viewAgent(run, id).value();
                    if (!view.orders.empty() || !trips.contains(id)) continue;
                    const auto [goal, seconds] = trips.extract(id).mapped();
                    const std::string trip = concat("seed ", seed, " to ", toString(goal), ": ", ticks, " ticks");
                    QVERIFY2((view.cell == goal) == (seconds < never), trip.c_str());
                    const double late = ticks - seconds / tickSeconds;
                    // A straight line saves at most this share of a path's steps.
                    const bool smoothed = !map.shape.hasDiagonals() || map.rules.diagonal != Diagonal::Never;
                    const double saving = !smoothed ? 0 : map.shape.hasDiagonals() ? 0.077 : 0.134;
                    QVERIFY2(seconds == never || (late > -0.02 - saving * seconds / tickSeconds && late < 1.02),
                             trip.c_str());
                    ++(seconds < never ? arrivals : refusals);
                }
            }
            QCOMPARE(storyOf(run, {1}).contains("flow field"), oneGoal);
        }
        QVERIFY(arrivals > 400 && refusals > 100);
    }

    void everyOrderMakesOnlyLegalMoves() {
        std::size_t inLinks = 0;
        for (int seed = 0; seed < 60; ++seed) {
            Random random(seed);
            const Map map = randomMap(random);
            const Oracle oracle(map);
            Timeline timeline(restlessOn(map, seed % 2 == 0));
            play(timeline, 1);
            for (int tick = 0; tick < 300; ++tick) {
                pressAnyKey(timeline, random);
                QCOMPARE(faultInNextTick(timeline, oracle), "");
                inLinks += stateOf(timeline.current()).agents.crossings.size();
            }
            QCOMPARE(loggedErrors(timeline.current()), QStringList());
        }
        QVERIFY(inLinks > 1000);
    }

    void editsKeepMovesLegalAndRewind() {
        for (int seed = 0; seed < 20; ++seed) {
            Random random(seed);
            Scenario scenario = restlessOn(randomMap(random), seed % 2 == 0);
            Map& map = scenario.map;
            Timeline timeline(scenario);
            std::map<Tick, std::uint64_t> hashes;
            for (int edit = 0; edit < 20; ++edit) {
                const int kind = random.below(6);
                if (kind == 0) map = randomMap(random);
                if (kind == 1) map.links = Links(map.links->begin() + std::ssize(*map.links) / 2, map.links->end());
                if (kind == 2) addAnyLink(map, random);
                for (int i = 0; i < 10; ++i) {
                    if (kind == 3) addAnyBarrier(map, random);
                    if (kind == 4) map.grid.set(anyCell(map, random), i % 2 == 0 ? wallTerrain : floorTerrain);
                }
                if (kind == 5) map.barriers = {};
                const Oracle oracle(map);
                timeline.revise(scenario);
                play(timeline, 1);
                QCOMPARE(faultIn(timeline.current(), oracle, {}), "");
                for (int tick = 0; tick < 12; ++tick) {
                    pressAnyKey(timeline, random);
                    QCOMPARE(faultInNextTick(timeline, oracle), "");
                    hashes[timeline.current().tick()] = timeline.current().hash();
                }
            }
            for (int i = 0; i < 12; ++i) {
                const auto& [tick, hash] = *std::next(hashes.begin(), random.below(static_cast<int>(hashes.size())));
                if (i % 4 == 0) timeline.dropKeyframes();
                timeline.seek(tick);
                QCOMPARE(timeline.current().hash(), hash);
            }
        }
    }

    void aCopyInMidTickGoesOnTheSame() {
        for (int seed = 0; seed < 10; ++seed) {
            Random random(seed);
            Scenario scenario = restlessOn(randomMap(random), true);
            scenario.world.settings.pathBudget = 20;
            Timeline timeline(scenario);
            for (int tick = 0; tick < 100; ++tick) {
                for (int phases = 1 + tick % 7; phases > 0; --phases)
                    timeline.advance(Until::PhaseEnd);
                if (timeline.current().betweenTicks()) continue;
                Simulation copy = timeline.current();
                copy.advance(Until::TickEnd);
                timeline.advance();
                QCOMPARE(copy.hash(), timeline.current().hash());
            }
        }
    }

    void anEditRepairsARoute() {
        const auto outcome = [](const Map& map, int editAt, const std::function<void(Map&)>& edit) {
            Scenario scenario = adaOn(map, {0, 0}, "moveTo(6, 4); log(arrival())");
            Timeline timeline(scenario);
            play(timeline, editAt);
            edit(scenario.map);
            timeline.revise(scenario);
            play(timeline, 300);
            return toString(agentCalled(timeline.current(), "ada").cell) + ' ' +
                   loggedLines(timeline.current()).toStdString();
        };
        Map two = twoFloors(6);
        addLink(two, {{6, 0}, {0, 4}});
        for (const int tick : {2, 30}) { // Before the link, and inside it.
            QCOMPARE(outcome(two, tick, [](Map& map) { map.links = Links{map.links->back()}; }), "6,4 true");
            QCOMPARE(outcome(twoFloors(6), tick, [](Map& map) { map.links = {}; }),
                     tick == 2 ? "1,0 false" : "3,0 false");
        }
        QCOMPARE(outcome(twoFloors(6), 30, [](Map& map) { map.grid.set({3, 4}, wallTerrain); }), "3,0 false");
        QCOMPARE(outcome(two, 2, [](Map& map) { map.barriers.add({{4, 4}, {5, 4}, true}); }), "1,0 false");
        QCOMPARE(outcome(two, 2, [](Map& map) { map.barriers.add({{5, 4}, {4, 4}, true}); }), "6,4 true");
        for (const Shape shape : shapes) {
            QCOMPARE(outcome(openMap({7, 5}), 7, [&](Map& map) { map.shape = shape; }), "6,4 true");
            QCOMPARE(outcome(openMap({7, 5}, hexRows), 7, [&](Map& map) { map.shape = shape; }), "6,4 true");
        }
    }

    void nobodyIsPushedOrSpawnedAcrossABarrier() {
        for (const bool oneWay : {false, true}) {
            Scenario scenario = adaOn(openMap({8, 1}), {2, 0}, "wait(0.5); log(position(spawn('walker', 2, 0)).x)");
            scenario.map.barriers.add({{2, 0}, {1, 0}, oneWay});
            Timeline timeline(scenario);
            play(timeline, 1);
            scenario.map.grid.fill({2, 0, 3, 1}, wallTerrain);
            timeline.revise(scenario);
            play(timeline, 40);
            QCOMPARE(cellOf(timeline.current(), "ada") + ' ' + loggedLines(timeline.current()), "5,0 5");
        }
        // She has just dropped over a ledge when a wall is painted below it.
        Scenario scenario = adaOn(openMap({8, 1}), {1, 0}, "step()");
        scenario.map.barriers.add({{2, 0}, {1, 0}, true});
        Timeline timeline(scenario);
        while (agentCalled(timeline.current(), "ada").cell.x < 2)
            play(timeline, 1);
        scenario.map.grid.fill({2, 0, 3, 1}, wallTerrain);
        timeline.revise(scenario);
        play(timeline, 1);
        QCOMPARE(cellOf(timeline.current(), "ada"), "5,0");
    }

    void anAgentInALinkStaysAtItsEntrance() {
        Timeline timeline(adaOn(twoFloors(6), {3, 0}, "moveTo(6, 4)"));
        int inside = 0;
        for (int tick = 0; tick < 60; ++tick) {
            play(timeline, 1);
            const AgentView ada = agentCalled(timeline.current(), "ada");
            inside += ada.linkExit == Cell{3, 4};
            for (const float blend : {0.0F, 0.5F, 1.0F})
                QCOMPARE(agentDot(timeline.current(), ada.id, blend)->position.y, ada.linkExit ? 0.0F : 4.0F);
        }
        QVERIFY(inside >= 28 && inside <= 30);
    }

    void aCostlyLinkKeepsTime() {
        const QString log = logAfter(adaOn(twoFloors(9000), {3, 0}, "moveTo(3, 4); arrival(); log(now())"), 751);
        QVERIFY2(std::abs(log.toDouble() - 9000 / speed) < 2.5 * tickSeconds, qPrintable(log));
    }

    void freeLinksCannotHoldUpATick() {
        Map map = openMap({3, 1});
        map.grid.set({1, 0}, wallTerrain);
        addLink(map, {{0, 0}, {2, 0}, 0});
        QCOMPARE(logAfter(adaOn(map, {0, 0}, "wander(); wait(0.1); log(position().x % 2)"), 0.2), "0");
    }

    void aGateAtTheExitHoldsAgentsAtTheEntrance() {
        Scenario scenario = adaOn(twoFloors(1), {0, 0}, "moveTo(6, 4)");
        scenario.map.grid.set({3, 4}, roadTerrain);
        scenario.world.gates.push_back({.id = {1}, .name = "shut", .terrain = roadTerrain});
        Timeline timeline(scenario);
        play(timeline, 100);
        QCOMPARE(cellOf(timeline.current(), "ada"), "3,0");
        QVERIFY(!agentCalled(timeline.current(), "ada").linkExit);
        scenario.world.gates.clear();
        timeline.revise(scenario);
        play(timeline, 100);
        QCOMPARE(cellOf(timeline.current(), "ada"), "6,4");
    }

    void solidsQueueForALink() {
        for (const double cost : {0.0, 4.0}) {
            Scenario scenario = adaOn(twoFloors(cost), {0, 0}, "moveTo(6, 4); log(arrival()); remove()");
            scenario.world.types[0].solid = true;
            for (const std::uint32_t x : {1, 2, 3})
                scenario.world.placements.push_back({{x + 1}, concat(x), {{1}}, {static_cast<int>(x), 0, 1, 1}});
            Simulation run(scenario);
            while (run.tick() < 400) {
                run.runTick();
                const std::vector<AgentDot> dots = agentDots(run, {0, 0, 7, 5});
                for (const AgentDot& dot : dots)
                    QCOMPARE(std::ranges::count(dots, dot.position, &AgentDot::position), 1);
            }
            QCOMPARE(loggedLines(run).count("true"), 4);
        }
    }

    void solidsTakeTurnsInALinkOrTakeAnother() {
        const auto outcome = [](const Map& map, std::vector<Cell> bobsWaypoints) {
            Scenario scenario = adaOn(map, {3, 0}, "moveTo(6, 4)", Cell{3, 4});
            scenario.world.types[0].solid = scenario.world.types[1].solid = true;
            scenario.world.types[1].standsFirm = true;
            scenario.world.placements[1].prototype.waypoints = std::move(bobsWaypoints);
            Simulation run(scenario);
            runUntil(run, 4);
            return cellOf(run, "ada") + ' ' + cellOf(run, "bob");
        };
        Map map = twoFloors(2);
        QCOMPARE(outcome(map, {{0, 0}}), "6,4 0,0");
        QCOMPARE(outcome(map, {}), "3,0 3,4");
        addLink(map, {{6, 0}, {5, 4}, 5});
        QCOMPARE(outcome(map, {}), "6,4 3,4");
    }

    void aFollowerUsesLinksAndGoesRoundThinWalls() {
        const std::string source = "follow('bob', 1); wait(2); log(distance('bob'), canSee('bob'))";
        QCOMPARE(logAfter(adaOn(twoFloors(2), {0, 0}, source, Cell{6, 4}), 3), "1 true");
        for (const Shape shape : shapes) {
            Map map = openMap({7, 5}, shape);
            map.barriers.add({{2, 2}, {3, 2}});
            QCOMPARE(logAfter(adaOn(map, {2, 2}, source, Cell{3, 2}), 3), "1 true");
        }
    }

    void arrowKeysReachEveryNeighbour() {
        const std::vector<std::vector<std::string>> presses{
            {"left"},        {"right"},       {"up"},           {"down"},         {"up", "left"},    {"left", "up"},
            {"up", "right"}, {"right", "up"}, {"down", "left"}, {"left", "down"}, {"down", "right"}, {"right", "down"}};
        for (const Shape shape : std::span(shapes).subspan(1))
            for (const int ticksApart : {0, 1}) {
                const Cell start{3, 3};
                std::set<std::string> reached;
                for (const std::vector<std::string>& keys : presses) {
                    Timeline timeline(playerOn(openMap({7, 7}, shape), start));
                    play(timeline, 1);
                    const Cell end = afterKeys(timeline, keys, ticksApart);
                    const Point moved = shape.centreOf(end) - shape.centreOf(start);
                    QVERIFY(std::abs(lengthOf(moved) - 1) < 1e-3);
                    const std::map<std::string, float> along{
                        {"left", -moved.x}, {"right", moved.x}, {"up", -moved.y}, {"down", moved.y}};
                    for (const std::string& key : keys)
                        QVERIFY(along.at(key) > 0.4);
                    reached.insert(toString(end));
                }
                QCOMPARE(reached.size(), 6U);
            }
    }

    void aPlayerTakesALinkBySteppingOntoIt() {
        Timeline timeline(playerOn(twoFloors(2), {2, 0}));
        play(timeline, 1);
        QCOMPARE(toString(afterKeys(timeline, {"right"})), "3,4");
        QCOMPARE(toString(afterKeys(timeline, {"up"})), "3,0");
        QCOMPARE(toString(afterKeys(timeline, {"right"})), "4,0");
        Timeline below(playerOn(twoFloors(2, true), {2, 4}));
        play(below, 1);
        QCOMPARE(toString(afterKeys(below, {"right"})), "3,4");
    }

    void aPlayerWaitsForALink() {
        for (const bool gate : {false, true})
            for (const bool walksOff : {false, true})
                for (const int x : {2, 3}) { // It steps onto the entrance, or stands there and presses towards a wall.
                    Scenario scenario = adaOn(twoFloors(2), {x, 0}, "", Cell{gate ? 0 : 3, 4});
                    scenario.world.placements[0].player = true;
                    scenario.world.types[0].solid = scenario.world.types[1].solid = true;
                    scenario.world.types[1].standsFirm = true;
                    scenario.map.grid.set({3, 4}, roadTerrain);
                    if (gate) scenario.world.gates.push_back({.id = {1}, .name = "shut", .terrain = roadTerrain});
                    Timeline timeline(scenario);
                    play(timeline, 1);
                    QCOMPARE(toString(afterKeys(timeline, {x == 2 ? "right" : "down"})), "3,0");
                    if (walksOff) QCOMPARE(toString(afterKeys(timeline, {"left"})), "2,0");
                    scenario.world.gates.clear();
                    if (gate) timeline.revise(scenario);
                    QVERIFY(timeline.act(RunCode{"actAs('bob', () => moveTo(0, 4))"}).ok());
                    play(timeline, 60);
                    QCOMPARE(cellOf(timeline.current(), "ada"), walksOff ? "2,0" : "3,4");
                }
    }

    void aFollowerMeasuresByTheWayThere() {
        for (const Shape shape : shapes) {
            Map map = openMap({9, 5}, shape);
            map.grid.fill({3, 1, 1, 3}, wallTerrain);
            map.barriers.add({{7, 0}, {8, 0}});
            const std::string source = "follow('bob', 2.1); wait(2); log(distance('bob') <= 2.1, position().x > 2)";
            QCOMPARE(logAfter(adaOn(map, {2, 2}, source, Cell{4, 2}), 3), "true true");
        }
    }

    void aStraightWalkerIsSeenAlongTheEdgeOfHexagons() {
        Scenario scenario =
            adaOn(openMap({3, 8}, hexRows), {2, 1}, "moveTo(2, 7); arrival(); log(position().y)", Cell{0, 4});
        scenario.world.types[0].profile = defaultProfiles()[3].id;
        const std::string look = "actAs('bob', () => { if (!canSee('ada')) log('hidden') })";
        Timeline timeline(scenario);
        for (int tick = 0; tick < 60; ++tick) {
            play(timeline, 1);
            QVERIFY(timeline.act(RunCode{look}).ok());
            QVERIFY(scenario.map.grid.bounds().contains(agentCalled(timeline.current(), "ada").cell));
        }
        QVERIFY(!loggedLines(timeline.current()).contains("hidden"));
        QCOMPARE(cellOf(timeline.current(), "ada"), "2,7");
    }

    void shotsPassHexagonsWhereSightDoes() {
        const auto outcome = [](const Map& map, Cell ada, Cell bob, int shotSpeed = 10) {
            const std::string source =
                concat("wait(0.05); log(canSee('bob')); shoot('bob', {life: 2, speed: ", shotSpeed,
                       "}); wait(1.5); log(stat('health', 'bob'))");
            return logAfter(adaOn(map, ada, source, bob), 1.7);
        };
        Map map = openMap({5, 6}, hexRows);
        QCOMPARE(outcome(map, {0, 0}, {0, 4}), "true|90");
        QCOMPARE(outcome(map, {4, 1}, {4, 5}), "true|90");
        map.grid.set({2, 1}, wallTerrain);
        QCOMPARE(outcome(map, {2, 0}, {2, 2}), "true|90");
        map.grid.set({1, 3}, wallTerrain); // One wall on each side of the line.
        QCOMPARE(outcome(map, {2, 0}, {2, 4}), "false|100");

        std::map<QString, int> counts;
        for (int seed = 0; seed < 600; ++seed) {
            Random random(seed);
            map = openMap({8, 8}, shapes[1 + seed % 4]);
            for (int i = 0; i < 6; ++i) {
                map.grid.set(anyCell(map, random), wallTerrain);
                if (seed % 3 == 0) addAnyBarrier(map, random);
            }
            const Cell ada = anyCell(map, random);
            const Cell bob = anyCell(map, random);
            if (ada == bob || map.terrainAt(ada).blocked() || map.terrainAt(bob).blocked()) continue;
            const QString log = outcome(map, ada, bob, 10 + random.below(80));
            QVERIFY2(log == "true|90" || log == "false|100", concat("seed ", seed, ": ", log.toStdString()).c_str());
            ++counts[log];
        }
        QVERIFY(counts["true|90"] > 100 && counts["false|100"] > 50);
    }

    void turnsGoRoundACellsSides() {
        for (const Shape shape : shapes) {
            const auto sides = static_cast<int>(shape.corners().size());
            for (const std::string side : {"left", "right"}) {
                Timeline timeline(adaOn(openMap({11, 11}, shape), {5, 5}, ""));
                play(timeline, 1);
                for (int turns = 1; turns <= sides; ++turns) {
                    const AgentId ada = agentNamed(timeline.current(), "ada");
                    const AgentDot before = agentDot(timeline.current(), ada).value();
                    QVERIFY(timeline.act(RunCode{"actAs('ada', () => { turn('" + side + "'); step(2) })"}).ok());
                    play(timeline, 20);
                    const AgentDot after = agentDot(timeline.current(), ada).value();
                    QVERIFY(lengthOf(after.position - before.position - after.facing * 2) < 1e-3);
                    const float clockwise = before.facing.x * after.facing.y - before.facing.y * after.facing.x;
                    QCOMPARE(clockwise > 0, side == "right");
                    QCOMPARE(cellOf(timeline.current(), "ada") == "5,5", turns == sides);
                }
            }
        }
    }

    void scriptsSpeakOfColumnsAndRows() {
        Random random(1);
        for (const Shape shape : shapes) {
            for (int i = 0; i < 2000; ++i) {
                const Point point{static_cast<float>(random.unit() * 90), static_cast<float>(random.unit() * 90)};
                const Point place = toColumnAndRow(shape, point);
                QVERIFY(cellAt(place) == shape.cellAt(point));
                QVERIFY(lengthOf(fromColumnAndRow(shape, place) - point) < 0.01);
                QVERIFY(shape.cellAt(fromColumnAndRow(shape, point)) == cellAt(point));
            }
            Map map = openMap({9, 9}, shape);
            map.markers = Markers{{"home", {5, 3}}};
            QCOMPARE(logAfter(adaOn(map, {1, 1},
                                    "const bob = position('bob'); moveTo(bob.x, bob.y); wait(0.12);"
                                    "log(distance(position()) < 0.01); arrival(); log(position().x, position().y);"
                                    "moveTo('home'); arrival(); log(position().x, position().y, distance(5, 3))",
                                    Cell{7, 7}),
                              3),
                     "true|7 7|5 3 0");
        }
    }

    void rangesAreTrueInEveryDirection() {
        for (const Shape shape : std::span(shapes).subspan(1)) {
            const Cell centre{301, 203};
            Scenario scenario = adaOn(openMap({310, 210}, shape), centre,
                                      "wait(0.1); log(neighbours(1).length, neighbours(2).length,"
                                      "neighbours(2).filter(one => distance(one) == 2).length)",
                                      Cell{0, 0});
            std::uint32_t id = 2;
            for (const Cell cell : cellsIn(Rect::at(centre, {1, 1}).grown(3)))
                if (++id; cell != centre)
                    scenario.world.placements.push_back({{id}, concat(id), {{2}}, Rect::at(cell, {1, 1})});
            QCOMPARE(logAfter(scenario, 0.2), "6 18 6");
        }
    }

    void onlyTallBarriersStopSightAndShots() {
        const std::string source = "wait(0.3); log(canSee('bob'), neighbours().length, sensedCount(), wall());"
                                   "shoot('bob'); wait(1); log(stat('health', 'bob'))";
        const auto outcome = [&](Shape shape, const Barrier& barrier) {
            Scenario scenario = adaOn(openMap({30, 9}, shape), {10, 4}, source, Cell{11, 4});
            scenario.map.barriers.add(barrier);
            scenario.world.types[0].components = {{0b11111}};
            scenario.world.types[0].senses = Senses{1.5, {}};
            return logAfter(scenario, 2);
        };
        for (const Shape shape : {Shape{}, shapes[1], shapes[2], shapes[3]}) {
            QCOMPARE(outcome(shape, {{10, 4}, {11, 4}}), "false 0 0 true|100");
            QCOMPARE(outcome(shape, {{10, 4}, {11, 4}, false, true}), "true 1 1 true|90");
            QCOMPARE(outcome(shape, {{10, 4}, {11, 4}, true}), "true 1 1 true|90");
            QCOMPARE(outcome(shape, {{11, 4}, {10, 4}, true}), "true 1 1 false|90");
        }
    }

    void sensesAgreeWithTheScriptsSight() {
        for (int seed = 0; seed < 20; ++seed) {
            Random random(seed);
            Map map = openMap({40, 24}, shapes[seed % shapes.size()]);
            for (int i = 0; i < 8; ++i) {
                map.grid.set(anyCell(map, random), wallTerrain);
                if (seed >= 10) addAnyBarrier(map, random);
            }
            Scenario scenario = crowdOn(map, 200, "wait(0.1); if (sensedCount() != neighbours().length) log(self())");
            scenario.world.types[0].components = {{0b111}};
            scenario.world.types[0].senses = Senses{2 + 5 * random.unit(), {}};
            QCOMPARE(logAfter(scenario, 0.2), "");
        }
    }

    void scriptsGetTheCellsWithinACost() {
        const std::string source = "log(reachable(2).map(cell => `${cell.x},${cell.y}:${cell.cost}`).sort().join(' '))";
        QCOMPARE(logAfter(adaOn(twoFloors(0.5), {2, 0}, source), 0.1), "0,0:2 1,0:1 2,0:0 3,0:1 3,4:1.5 4,0:2");
        QCOMPARE(logAfter(adaOn(openMap({9, 9}, hexRows), {4, 4}, "log(reachable(2).length)"), 0.1), "19");
        Map wide = openMap({600, 600});
        QVERIFY(logAfter(adaOn(wide, {4, 4}, "reachable(101)"), 0.1).contains("a number from 0 to 100"));
        for (const Cell exit : {Cell{150, 150}, Cell{450, 150}, Cell{150, 450}, Cell{450, 450}})
            addLink(wide, {{4, 4}, exit, 0});
        QVERIFY(logAfter(adaOn(wide, {4, 4}, "reachable(100)"), 0.1).contains("at most 100000 cells"));
    }
};

GRIDWRIGHT_TEST("crossings_test", CrossingsTest)

} // namespace crossings_test

#include "crossings_test.moc"
