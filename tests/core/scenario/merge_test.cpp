// Re-imports random levels after random work on both sides, and then each kind of conflict by example.
#include "support/test_main.h"

#include <gridwright/base/random.h>
#include <gridwright/chart/model/markup.h>
#include <gridwright/grid/pieces.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/scenario/baseline.h>
#include <gridwright/scenario/merge.h>
#include <gridwright/scenario/piece_edits.h>
#include <gridwright/scenario/places.h>
#include <gridwright/scenario/references.h>
#include <gridwright/scenario/zones.h>

namespace merge_test {

using namespace gridwright;

namespace {

constexpr int rounds = 150;

/// What an import gives.
struct Source {
    Map map;
    World world;
};

Source sourceOf(std::initializer_list<std::string_view> rows) {
    std::vector<TerrainId> cells;
    for (const std::string_view row : rows)
        cells.insert(cells.end(), row.begin(), row.end());
    return {{.grid = Grid({static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size())}, cells),
             .source = MapSource{"/level.tmx"}}};
}

std::string rowsIn(const Scenario& scenario) {
    std::string text;
    for (int y = 0; y < scenario.map.grid.size().height; ++y)
        for (int x = 0; x < scenario.map.grid.size().width; ++x)
            text += concat(x == 0 && y > 0 ? "/" : "", static_cast<char>(scenario.map.grid.at({x, y})));
    return text;
}

Scenario opened(const Source& source) {
    return {.map = source.map, .world = source.world, .baseline = baselineOf(source.map, source.world)};
}

void apply(Scenario& scenario, Edit edit) {
    if (const auto applied = applyEdit(scenario, edit); !applied) qFatal("%s", applied.error().message.c_str());
}

MergedImport reimport(Scenario& scenario, const Source& source, const MergeChoices& choices = {},
                      ImportKind kind = ImportKind::Again) {
    auto merged = mergeImport(scenario, source.map, source.world, kind, choices);
    if (!merged) qFatal("%s", merged.error().message.c_str());
    apply(scenario, merged->edit);
    return *std::move(merged);
}

Scenario savedAndOpened(const Scenario& scenario) {
    auto read = readScenario(writeScenario(scenario));
    if (!read) qFatal("%s", read.error().describe().c_str());
    return *std::move(read);
}

std::string conflictsOf(const MergedImport& merged) {
    std::vector<std::string> lines;
    lines.reserve(merged.conflicts.size());
    for (const MergeConflict& conflict : merged.conflicts)
        lines.push_back(concat(conflict.subject, " | ", conflict.mine, " | ", conflict.source));
    return joinWords(lines, "\n");
}

Rect oneCell(Cell cell) {
    return Rect::at(cell, {1, 1});
}

template <typename Thing>
void addTo(Shared<std::vector<Thing>>& list, Thing thing) {
    std::vector<Thing> things = *list;
    things.push_back(std::move(thing));
    list = std::move(things);
}

/// Makes changes of every kind, as the level's author or as the user. What the author adds has a source id.
class Worker {
public:
    Worker(Random& random, Map& map, World& world, bool isAuthor)
        : random_(random), map_(map), world_(world), isAuthor_(isAuthor) {}

    void work(int changes) {
        if (world_.types.empty()) world_.types.push_back({.id = {1}, .name = "guard"});
        for (int i = 0; i < changes; ++i) {
            if (random_.chance(0.5))
                changeMap();
            else
                changeWorld();
        }
    }

private:
    Cell cell() { return {random_.below(map_.grid.size().width), random_.below(map_.grid.size().height)}; }
    Rect area() { return Rect::spanning(cell(), cell()); }
    std::string name() { return concat(isAuthor_ ? "a" : "u", random_.next() % 1'000'000'000); }

    template <typename Thing>
    void change(std::vector<Thing>& things, auto alter) {
        if (things.empty()) return;
        const auto thing = things.begin() + random_.below(static_cast<int>(things.size()));
        if (random_.chance(0.3))
            things.erase(thing);
        else
            alter(*thing);
    }

    template <typename Item>
    Item& add(std::vector<Item>& items) {
        Item item{.id = {(isAuthor_ ? 1U : 2'000'000U) + random_.below(1'000'000)}, .name = name()};
        if constexpr (requires { item.data; }) item.data.sourceId = isAuthor_ ? name() : "";
        return items.emplace_back(std::move(item));
    }

    void changeMap() {
        Markers markers = *map_.markers;
        Links links = *map_.links;
        const Cell from = cell();
        const Cell to = from + (random_.chance(0.5) ? Cell{1, 0} : Cell{0, 1});
        switch (random_.below(8)) {
        case 0: markers.push_back({name(), cell()}); break;
        case 1: change(markers, [&](Marker& marker) { marker.cell = cell(); }); break;
        case 2:
            if (const Cell end = cell(); end != from) links.push_back({from, end});
            break;
        case 3: change(links, [&](Link& link) { link.cost = random_.below(9); }); break;
        case 4:
            if (map_.grid.bounds().contains(to)) map_.barriers.add({from, to, random_.chance(0.3)});
            break;
        case 5:
            if (const auto all = map_.barriers.all(); !all.empty()) map_.barriers.remove(all[0].from, all[0].to);
            break;
        default: map_.grid.fill(Rect::at(from, {random_.between(1, 3), 2}), map_.terrains[random_.below(3)].id);
        }
        map_.markers = std::move(markers);
        map_.links = std::move(links);
    }

    void changeWorld() {
        switch (random_.below(11)) {
        case 0: add(world_.zones).area = area(); break;
        case 1: change(world_.zones, [&](Zone& zone) { zone.area = area(); }); break;
        case 2: add(world_.routes).points = {cell(), cell()}; break;
        case 3: change(world_.routes, [&](Route& route) { route.points.push_back(cell()); }); break;
        case 4: add(world_.objects).area = oneCell(cell()); break;
        case 5:
            change(world_.objects, [&](LevelObject& object) {
                object.data.properties[concat(random_.below(2))] = PropertyValue(cell());
            });
            break;
        case 6: {
            Placement& agent = add(world_.placements);
            agent.area = oneCell(cell());
            agent.prototype.type = world_.types.front().id;
            if (!world_.routes.empty()) agent.prototype.route = world_.routes.back().id;
            break;
        }
        case 7: change(world_.placements, [&](Placement& agent) { agent.area = oneCell(cell()); }); break;
        case 8: change(world_.placements, [&](Placement& agent) { agent.name = name(); }); break;
        case 9:
            if (!world_.zones.empty() && std::ranges::count(world_.gates, world_.zones.back().id, &Gate::zone) == 0)
                add(world_.gates).zone = world_.zones.back().id;
            break;
        default: change(world_.gates, [](Gate& gate) { gate.locked = !gate.locked; });
        }
        std::erase_if(world_.gates, [&](const Gate& gate) { return !findById(world_.zones, gate.zone); });
        for (Placement& agent : world_.placements)
            if (!findById(world_.routes, agent.prototype.route)) agent.prototype.route = {};
    }

    Random& random_;
    Map& map_;
    World& world_;
    bool isAuthor_;
};

Source randomSource(Random& random) {
    Source source{{.grid = Grid({random.between(8, 80), random.between(8, 20)}), .source = MapSource{"/level.tmx"}}};
    Worker(random, source.map, source.world, true).work(60);
    return source;
}

Rect randomFrame(Random& random, const Map& map) {
    const Size size = map.grid.size();
    return Rect::spanning({random.between(-3, 2), random.between(-3, 2)},
                          {size.width + random.between(-3, 2), size.height + random.between(-3, 2)});
}

/// A file with `keepsOrigin` is like an infinite Tiled map. Others renumber their cells.
void resizeSource(Source& source, Rect area, bool keepsOrigin) {
    const auto before = source.map.source;
    source.map = reframed(source.map, area);
    if (!keepsOrigin) source.map.source = before;
    shiftWorld(source.world, area.origin() * -1);
    cropWorld(source.world, source.map.grid.bounds(), source.map.shape);
}

void changeSource(Random& random, Source& source) {
    if (random.chance(0.4)) resizeSource(source, randomFrame(random, source.map), random.chance(0.5));
    Worker(random, source.map, source.world, true).work(random.below(30));
}

void workOn(Random& random, Scenario& scenario) {
    Worker(random, scenario.map, scenario.world, false).work(random.below(30));
    scenario.paths.queries.front().start = Cell{3, 3};
    if (random.chance(0.6)) return;
    const Rect area = randomFrame(random, scenario.map);
    apply(scenario, withWorldInPlace(scenario, resizeMap(scenario, area), area.origin()));
}

/// The level as text in which neither the order of things nor their ids show.
std::string canonical(const Map& map, World world) {
    const auto renumber = [](auto& items, auto update) {
        std::ranges::sort(items, {}, [](const auto& item) { return item.name; });
        for (std::uint32_t number = 10'000'000; auto& item : items)
            update(std::exchange(item.id, {++number}), item.id);
    };
    const auto unused = [](auto, auto) {};
    renumber(world.zones, [&](Id<Zone> old, const Id<Zone>& id) {
        for (Gate& gate : world.gates)
            if (gate.zone == old) gate.zone = id;
    });
    renumber(world.routes, [&](Id<Route> old, const Id<Route>& id) {
        for (Placement& agent : world.placements)
            if (agent.prototype.route == old) agent.prototype.route = id;
    });
    renumber(world.objects, unused);
    renumber(world.gates, unused);
    renumber(world.placements, unused);
    Scenario plain{.map = *baselineOf(map, {}).map, .world = std::move(world)};
    plain.map.source = map.source;
    return writeScenario(plain);
}

std::string guessRow(std::string_view subject, Cell shift) {
    return concat(subject, " seems to have moved by ", toString(shift), " | your work stays | your work moves too");
}

/// Lays maps out as a world does, with walls between them. Each is named by its index.
Source worldOf(const std::vector<Map>& maps, const std::vector<Cell>& places) {
    MapSource source{"/level.world"};
    Rect bounds;
    for (std::size_t i = 0; i < maps.size(); ++i) {
        const Size size = maps[i].grid.size();
        bounds =
            bounds.united(source.maps.emplace_back(WorldMap{concat(i), places[i], size.width, size.height}).area());
    }
    source.origin = bounds.origin();
    Source world{{.grid = Grid(bounds.size(), wallTerrain), .source = source}};
    for (std::size_t i = 0; i < maps.size(); ++i)
        pastePiece(world.map, maps[i], places[i] - source.origin);
    return world;
}

/// A guard at 1,1 on a route, and a door.
Source guardedRoom() {
    Source source = sourceOf({"......", "......", "......"});
    source.world.types = {{.id = {1}, .name = "guard"}};
    source.world.routes = {{{1}, "beat", {{1, 1}, {4, 1}}, {.sourceId = "2"}}};
    source.world.placements = {{{1}, "Bob", {.type = {1}, .route = {1}}, {1, 1, 1, 1}, 1, false, {.sourceId = "1"}}};
    source.world.zones = {{.id = {1}, .name = "door", .area = {5, 0, 1, 1}, .data = {.sourceId = "3"}}};
    source.world.gates = {{.id = {1}, .name = "door", .zone = {1}, .door = true}};
    return source;
}

} // namespace

class MergeTest : public QObject {
    Q_OBJECT

private slots:
    void anUnchangedSourceChangesNothing() {
        for (int seed = 0; seed < rounds; ++seed) {
            Random random(seed);
            const Source source = randomSource(random);
            Scenario scenario = opened(source);
            workOn(random, scenario);
            if (seed % 2 == 0) scenario = savedAndOpened(scenario);
            const std::string before = writeScenario(scenario);
            QCOMPARE(conflictsOf(reimport(scenario, source)), "");
            QVERIFY2(writeScenario(scenario) == before, qPrintable(QString::number(seed)));
        }
    }

    void withNoWorkItIsAFreshImport() {
        for (int seed = 0; seed < rounds; ++seed) {
            Random random(seed);
            Source source = randomSource(random);
            Scenario scenario = opened(source);
            for (int version = 0; version < 3; ++version) {
                changeSource(random, source);
                for (const MergeConflict& conflict : reimport(scenario, source).conflicts)
                    QCOMPARE(conflict.key, "shift");
                QVERIFY2(canonical(scenario.map, scenario.world) == canonical(source.map, source.world),
                         qPrintable(QString::number(seed)));
                QVERIFY(!changedSinceImport(scenario.map, scenario.world, *scenario.baseline));
            }
        }
    }

    void eachCellIsTheOneThatChanged() {
        for (int seed = 0; seed < rounds; ++seed) {
            Random random(seed);
            const Source first = randomSource(random);
            Source second = first;
            Worker(random, second.map, second.world, true).work(20);
            Scenario scenario = opened(first);
            Worker(random, scenario.map, scenario.world, false).work(20);
            const Grid mine = scenario.map.grid;
            const MergeSide side = seed % 2 == 0 ? MergeSide::Mine : MergeSide::Source;
            const MergedImport merged = reimport(scenario, second, {side});
            Grid listed(mine.size(), 0);
            for (const MergeConflict& conflict : merged.conflicts)
                for (const Rect place : conflict.places)
                    if (conflict.key.starts_with("cell")) listed.fill(place, 1);
            for (int y = 0; y < mine.size().height; ++y)
                for (Cell cell{0, y}; cell.x < mine.size().width; ++cell.x) {
                    const TerrainId base = first.map.grid.at(cell);
                    const TerrainId own = mine.at(cell);
                    const TerrainId theirs = second.map.grid.at(cell);
                    const bool conflicts = own != base && theirs != base && own != theirs;
                    QCOMPARE(listed.at(cell) == 1, conflicts);
                    QCOMPARE(scenario.map.grid.at(cell),
                             own == base || (conflicts && side == MergeSide::Source) ? theirs : own);
                }
        }
    }

    void anyMergeSavesUndoesAndSettles() {
        for (int seed = 0; seed < rounds; ++seed) {
            Random random(seed);
            Source source = randomSource(random);
            Scenario scenario = opened(source);
            if (seed % 5 == 0) scenario.baseline = {};
            for (int version = 0; version < 2; ++version) {
                workOn(random, scenario);
                const auto kind = static_cast<ImportKind>(random.chance(0.7) ? 0 : random.between(1, 2));
                if (kind == ImportKind::Another) source = randomSource(random);
                changeSource(random, source);
                MergeChoices choices;
                const auto unsettled = mergeImport(scenario, source.map, source.world, kind);
                for (const MergeConflict& conflict : unsettled->conflicts)
                    choices.byKey[conflict.key] = random.chance(0.5) ? MergeSide::Mine : MergeSide::Source;
                const Scenario before = scenario;
                Edit edit = mergeImport(scenario, source.map, source.world, kind, choices)->edit;
                const auto applied = applyEdit(scenario, edit);
                QVERIFY2(applied, concat(seed, ": ", applied ? "" : applied.error().message).c_str());
                const Scenario after = scenario;
                QVERIFY(applyEdit(scenario, edit) && scenario == before);
                scenario = savedAndOpened(after);
                QVERIFY2(scenario == after, qPrintable(QString::number(seed)));
                QCOMPARE(conflictsOf(reimport(scenario, source)), "");
                QVERIFY2(scenario == after, qPrintable(QString::number(seed)));
            }
        }
    }

    void workStaysInPlaceWhenTheLevelGrows() {
        for (int seed = 0; seed < rounds; ++seed) {
            Random random(seed);
            Source source = randomSource(random);
            Scenario scenario = opened(source);
            Worker(random, scenario.map, scenario.world, false).work(20);
            scenario.paths.queries.front().goal = Cell{5, 5};
            const Cell growth{random.below(70), random.below(9)};
            const Size size = source.map.grid.size();
            const Rect area = Rect::at(growth * -1, {size.width + growth.x + random.below(3), size.height + growth.y});
            Scenario expected = scenario;
            apply(expected, withWorldInPlace(scenario, resizeMap(scenario, area), area.origin()));
            resizeSource(source, area, seed % 2 == 0);
            expected.map.source = source.map.source;
            const MergedImport merged = reimport(scenario, source);
            QVERIFY(merged.shift == (seed % 2 == 0 ? Cell{} : growth));
            QCOMPARE(conflictsOf(merged), merged.shift == Cell{} ? "" : guessRow("the level", growth));
            QVERIFY2(scenario.map == expected.map && scenario.world == expected.world &&
                         scenario.paths == expected.paths,
                     qPrintable(QString::number(seed)));
        }
    }

    void aShiftWithoutAResizeIsAQuestion() {
        Scenario scenario = opened(sourceOf({".......", ".##....", ".#.....", "......."}));
        scenario.map.grid.set({2, 2}, mudTerrain);
        const Source moved = sourceOf({".......", "...##..", "...#...", "......."});
        Scenario other = scenario;
        QCOMPARE(conflictsOf(reimport(scenario, moved)),
                 "the level seems to have moved by 2,0 | your work stays | your work moves too");
        QCOMPARE(rowsIn(scenario), "......./...##../...#m../.......");
        reimport(other, moved, {.byKey = {{"shift", MergeSide::Mine}}});
        QCOMPARE(rowsIn(other), "......./...##../..m#.../.......");
    }

    void aRevertAsksBeforeItMovesWork() {
        Scenario scenario = opened(sourceOf({".....", ".##..", ".#...", "....."}));
        scenario.paths.queries.front().start = Cell{0, 0};
        const Source grown = sourceOf({".......", "...##..", "...#...", "......."});
        const MergeChoices declined{.byKey = {{"shift", MergeSide::Mine}}};
        QCOMPARE(conflictsOf(reimport(scenario, grown, declined, ImportKind::Discarding)),
                 guessRow("the level", {2, 0}));
        QVERIFY(scenario.paths.queries.front().start == (Cell{0, 0}));
    }

    /// The oracle does the same work on a world that had the second layout all along.
    void workFollowsItsOwnMapOfAWorld() {
        for (int seed = 0; seed < rounds; ++seed) {
            Random random(seed);
            std::vector<Map> maps(3, Map{Grid({8, 6})});
            for (Map& map : maps) {
                map.grid.set({random.below(8), 5}, wallTerrain);
                map.barriers.add({{5, 2}, {6, 2}});
            }
            const auto layout = [&] {
                std::vector<Cell> places(3);
                const int first = random.below(3);
                for (int i = 0; i < 3; ++i)
                    places[i] = {(first + i) % 3 * 12 - 9 + random.below(4), random.between(-9, 9)};
                return places;
            };
            const auto workedOn = [&](const std::vector<Cell>& places) {
                Scenario scenario = opened(worldOf(maps, places));
                const auto at = [&](std::uint32_t map, Cell cell) {
                    return places[map % 3] + cell - scenario.map.source->origin;
                };
                World& world = scenario.world;
                world.types = {{.id = {1}, .name = "thief"}};
                for (std::uint32_t i = 1; i <= 3; ++i) {
                    scenario.map.grid.set(at(i, {static_cast<int>(i), 0}), mudTerrain);
                    scenario.map.barriers.add({at(i, {0, 3}), at(i, {1, 3})});
                    addTo(scenario.map.markers, {concat('m', i), at(i, {7, 0})});
                    addTo(scenario.map.links, {at(i, {2, 2}), at(i + 1, {3, 3})});
                    world.zones.push_back({{i}, concat('z', i), Rect::at(at(i, {4, 0}), {4, 3})});
                    world.zones.back().data.properties["exit"] = PropertyValue(at(i + 1, {0, 0}));
                    world.routes.push_back({{i}, concat('r', i), {at(i, {0, 1}), at(i + 2, {7, 4})}});
                    world.placements.push_back({{i}, concat('a', i), {.type = {1}}, oneCell(at(i, {0, 4}))});
                }
                scenario.paths.queries.front().goal = at(1, {6, 4});
                return scenario;
            };
            Scenario scenario = savedAndOpened(workedOn(layout()));
            const std::vector<Cell> places = layout();
            QCOMPARE(conflictsOf(reimport(scenario, worldOf(maps, places))), "");
            QCOMPARE(writeScenario(scenario), writeScenario(workedOn(places)));
        }
    }

    void aMapThatGrowsInAWorldIsAQuestion() {
        const Map house = sourceOf({"....", "....", "....", "...."}).map;
        const Map cave = sourceOf({"....", ".##.", ".#..", "...."}).map;
        const Map grown = sourceOf({".....", "..##.", "..#..", "....."}).map;
        Scenario scenario = opened(worldOf({house, cave}, {{0, 0}, {6, 0}}));
        scenario.map.grid.set({0, 0}, mudTerrain);
        scenario.map.grid.set({6, 0}, mudTerrain);
        const auto firstRowAfter = [&](Cell place, const std::string& conflicts, MergeSide side) {
            Scenario merged = scenario;
            const MergeChoices choices{.byKey = {{"shift of 1", side}}};
            const std::string asked = conflictsOf(reimport(merged, worldOf({house, grown}, {{0, 0}, place}), choices));
            return asked == conflicts ? rowsIn(merged).substr(0, rowsIn(merged).find('/')) : asked;
        };
        QCOMPARE(firstRowAfter({5, 0}, "", MergeSide::Source), "m...#.m...");
        QCOMPARE(firstRowAfter({6, 0}, guessRow("1", {1, 0}), MergeSide::Source), "m...##.m...");
        QCOMPARE(firstRowAfter({6, 0}, guessRow("1", {1, 0}), MergeSide::Mine), "m...##m....");
    }

    void aShrinkNotesAllThatItClampsOrDrops() {
        Scenario scenario = opened(sourceOf({"....", "...."}));
        scenario.world.objects = {{{1}, "lever", {0, 0, 1, 1}, {.properties = {{"opens", PropertyValue(Cell{3, 1})}}}}};
        scenario.world.zones = {{{1}, "far", {9, 9, 1, 1}}};
        const MergedImport merged = reimport(scenario, sourceOf({"..", ".."}));
        QCOMPARE(joinWords(merged.moved), "property 'opens' of object 'lever' to 1,1");
        QCOMPARE(joinWords(merged.lost), "zone 'far', which was off the map");
    }

    void anAgentMergesFieldByField() {
        Source source = guardedRoom();
        Scenario scenario = opened(source);
        scenario.world.types[0].name = "sentry";
        scenario.world.types[0].speed = 5;
        scenario.world.placements[0].prototype.team = 2;
        scenario.world.placements[0].prototype.stats["gold"] = 1;
        source.world.placements[0].area.x = 2;
        source.world.placements[0].prototype.stats["speed"] = 4;
        source.world.routes[0].points[1] = {4, 2};
        QCOMPARE(conflictsOf(reimport(scenario, source)), "");
        const Placement& guard = scenario.world.placements.at(0);
        QVERIFY(guard.area.x == 2 && guard.prototype.team == 2);
        QVERIFY(guard.prototype.stats == (Stats{{"gold", 1}, {"speed", 4}}));
        QVERIFY(scenario.world.routes == source.world.routes);
        QVERIFY(scenario.world.types.size() == 1 && scenario.world.types[0].speed == 5);

        scenario.world.placements[0].area.y = 0;
        source.world.placements[0].area.x = 3;
        QCOMPARE(conflictsOf(reimport(scenario, source)), "agent 'Bob': place | 2,0 | 3,1");
    }

    void whatWasChangedHereAndDeletedThereIsAConflict() {
        Scenario scenario = opened(guardedRoom());
        scenario.world.placements[0].player = true;
        scenario.world.gates[0].locked = true;
        const Source empty{guardedRoom().map};
        Scenario other = scenario;
        QCOMPARE(conflictsOf(reimport(scenario, empty)),
                 "gate 'door' | changed | deleted\nagent 'Bob' | changed | deleted");
        QVERIFY(scenario.world.routes.size() == 1 && scenario.world.zones.size() == 1); // They still need these.
        QCOMPARE(conflictsOf(reimport(scenario, empty)), "");
        reimport(other, empty, {MergeSide::Source});
        QVERIFY(other.world == World{.types = other.world.types});
    }

    void nothingIsBuriedOrCutOffUnasked() {
        Scenario scenario = opened(sourceOf({"....", "...."}));
        scenario.map.markers = Markers{{"shrine", {0, 0}}};
        scenario.map.grid.set({3, 1}, mudTerrain);
        const Source source = sourceOf({"#..", "##."});
        Scenario other = scenario;
        QCOMPARE(conflictsOf(reimport(scenario, source)),
                 "1 cell at 3,1 would be off the map | the map extends to it | cut off\n"
                 "marker 'shrine' is in a wall | stays at 0,0, in a wall | moves to 1,0");
        QCOMPARE(rowsIn(scenario), "#.../##.m");
        QCOMPARE(joinWords(reimport(other, source, {MergeSide::Source}).moved, ""), "marker 'shrine' to 1,0");
        QCOMPARE(rowsIn(other), "#../##.");
    }

    void aGuardThatArrivesInAPaintedWallIsAConflict() {
        Source source = guardedRoom();
        Scenario scenario = opened(source);
        scenario.map.grid.fill({0, 1, 1, 2}, wallTerrain);
        source.world.placements[0].area = {0, 2, 1, 1};
        QCOMPARE(conflictsOf(reimport(scenario, source)),
                 "agent 'Bob' is in a wall | stays at 0,2, in a wall | moves to 1,2");
    }

    void aShapeChosenHereStays() {
        const Source source = sourceOf({"...", "..."});
        Scenario scenario = opened(source);
        scenario.map.shape.kind = Shape::Kind::HexRows;
        scenario = savedAndOpened(scenario);
        QCOMPARE(conflictsOf(reimport(scenario, sourceOf({"#..", "..."}))), "");
        QVERIFY(scenario.map.shape.kind == Shape::Kind::HexRows && rowsIn(scenario) == "#../...");
    }

    void anotherCellSizeKeepsThePlaces() {
        Scenario scenario = opened(sourceOf({"##..", "##..", "....", "...."}));
        scenario.map.grid.set({3, 0}, mudTerrain);
        scenario.map.markers = Markers{{"shrine", {3, 3}}};
        Source coarse = sourceOf({"#.", ".."});
        coarse.map.source = MapSource{.path = "/level.tmx", .mapping = {.cellSize = 2}};
        QCOMPARE(conflictsOf(reimport(scenario, coarse)), "");
        QCOMPARE(rowsIn(scenario), "#m/..");
        QVERIFY(*scenario.map.markers == (Markers{{"shrine", {1, 1}}}));
    }

    void anotherMapKeepsTerrainsAndSaysWhatMoved() {
        Scenario scenario = opened(guardedRoom());
        scenario.map.terrains.push_back({'g', "gate", 0xff0000});
        scenario.map.grid.set({0, 0}, 'g');
        scenario.world.placements.push_back({{2}, "Ann", {.type = {1}}, {5, 2, 1, 1}});
        Source other = sourceOf({"g.#", "###"});
        other.map.terrains.push_back({'g', "grass", 0x00ff00, 2 * unitCost});
        for (const ImportKind kind : {ImportKind::Another, ImportKind::Again}) {
            const MergedImport merged = reimport(scenario, other, {}, kind);
            QCOMPARE(findTerrain(scenario.map.terrains, 'g')->name, "gate");
            QCOMPARE(scenario.map.terrainAt({0, 0}).name, "grass");
            QCOMPARE(scenario.map.terrains.size(), 7U);
            QCOMPARE(scenario.world.placements.size(), 1U);
            QCOMPARE(joinWords(merged.moved, ""), kind == ImportKind::Another ? "agent 'Ann' to 1,0" : "");
            QCOMPARE(joinWords(merged.lost, "; "),
                     kind == ImportKind::Another ? "1 painted cell; the old level's 1 agent, 1 gate, 1 zone, 1 route"
                                                 : "");
        }
    }

    void revertingKeepsOnlyTheUsersOwnItems() {
        const Source source = guardedRoom();
        Scenario scenario = opened(source);
        scenario.map.grid.set({0, 0}, wallTerrain);
        scenario.world.placements[0].area.x = 3;
        const Placement own{{2}, "Ann", {.type = {1}}, {5, 2, 1, 1}};
        scenario.world.placements.push_back(own);
        reimport(scenario, source, {}, ImportKind::Discarding);
        QVERIFY(scenario.map == source.map);
        QVERIFY(scenario.world.placements == (std::vector{source.world.placements[0], own}));
    }

    void revertingKeepsTheUsersDoorOnAnImportedZone() {
        Source source = guardedRoom();
        const std::vector<Gate> doors = std::exchange(source.world.gates, {});
        Scenario scenario = opened(source);
        scenario.world.gates = doors;
        reimport(scenario, source, {}, ImportKind::Discarding);
        QVERIFY(scenario.world.gates == doors);
    }

    void aPolygonKeepsItsRowsInAnotherShape() {
        Source source{{.grid = Grid({40, 40}), .source = MapSource{"/level.tmx"}}};
        source.world.zones = {
            {{1}, "hall", {0, 0, 30, 30}, Outline::Polygon, {{0, 0}, {30, 0}, {0, 30}}, {.sourceId = "1"}}};
        const auto endsAtItsTip = [](const Scenario& scenario, const Zone& zone) {
            const ZoneCells cells(zone, scenario.map.shape);
            return cells.contains({0, 28}) && !cells.contains({3, 28});
        };
        const Shape hexagons{Shape::Kind::HexRows};
        Scenario reshaped = opened(source);
        QVERIFY(endsAtItsTip(reshaped, reshaped.world.zones[0]));
        apply(reshaped, withWorldInPlace(reshaped, reshapeMap(reshaped, hexagons).edit, {}));
        QVERIFY(endsAtItsTip(reshaped, reshaped.world.zones[0]));
        source.world.zones[0].area.x = 5;
        QCOMPARE(conflictsOf(reimport(reshaped, source)), "");
        QCOMPARE(reshaped.world.zones[0].area.x, 5);

        Zone own = std::exchange(source.world.zones, {})[0];
        own.area.x = 0;
        own.data = {};
        Scenario scenario = opened(source);
        scenario.world.zones = {own};
        source.map.shape = hexagons;
        for (const ImportKind kind : {ImportKind::Again, ImportKind::Discarding, ImportKind::Another}) {
            Scenario merged = scenario;
            reimport(merged, source, {}, kind);
            QVERIFY(merged.map.shape == hexagons && endsAtItsTip(merged, merged.world.zones.at(0)));
        }
    }

    void theSavedBaselineHoldsOnlyDifferences() {
        Random random(1);
        Source source{{.grid = Grid({300, 300}), .source = MapSource{"/level.tmx"}}};
        Worker(random, source.map, source.world, true).work(1000);
        Scenario scenario = opened(source);
        scenario.map.grid.fill({7, 7, 5, 1}, waterTerrain);
        Scenario without = scenario;
        without.baseline = {};
        QVERIFY(writeScenario(scenario).size() - writeScenario(without).size() < 130);
    }

    void anEditByHandIsNotTakenForTheSources() {
        const Source source = sourceOf({".....", "#####"});
        std::string text = writeScenario(opened(source));
        text.replace(text.find("\"#####\""), 7, "\"##.##\"");
        Scenario scenario = *readScenario(text);
        QCOMPARE(conflictsOf(reimport(scenario, source)), "1 cell at 2,1 | floor | wall");
        QCOMPARE(rowsIn(scenario), "...../##.##");
    }

    void aFaultInTheBaselineIsPlaced() {
        Scenario scenario = opened(sourceOf({"..", ".."}));
        scenario.map.grid.set({1, 1}, wallTerrain);
        for (const char* run : {"1,1 ..", "2,0 .", "-1,0 .", "1,1", "1,1  "}) {
            std::string text = writeScenario(scenario);
            text.replace(text.find("1,1 ."), 5, run);
            const auto read = readScenario(text);
            QVERIFY2(!read && read.error().describe().find("baseline.was.cells[0]") != std::string::npos, run);
        }
    }
};

GRIDWRIGHT_TEST("merge_test", MergeTest)

} // namespace merge_test

#include "merge_test.moc"
