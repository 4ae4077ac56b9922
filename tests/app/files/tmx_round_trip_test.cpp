// Exports all that stands on a map to Tiled, and reads it back.
#include "support/cli/level_files.h"
#include "support/cli/tiled_text.h"
#include "support/cli/world_text.h"
#include "support/data.h"
#include "support/test_main.h"

#include <gridwright/base/random.h>
#include <gridwright/base/text.h>
#include <gridwright/scenario/zones.h>

#include <QProcess>
#include <QStandardPaths>

namespace tmx_round_trip_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// Its names, classes and properties include those that would mean walls in any other Tiled map.
class RandomLevel {
public:
    explicit RandomLevel(int seed) : random_(seed) {
        Map& map = scenario.map;
        map.grid = Grid({random_.between(4, 30), random_.between(4, 30)});
        map.shape = {static_cast<Shape::Kind>(seed % 3), static_cast<Shape::Stagger>(seed % 3 == 0 ? 0 : seed % 2)};
        for (int i = 0; i < 60; ++i)
            map.grid.set(anywhere(), wallTerrain);
        addBarriersAndLinks();
        world_.types = {{{1}, "guard"}, {{2}, "player"}};
        for (std::uint32_t id = 1; id <= 5; ++id) {
            addZone(id);
            std::vector<Cell> points(random_.between(1, 4));
            std::ranges::generate(points, [this] { return anywhere(); });
            world_.routes.push_back({{id}, concat("route ", id), points, data()});
            world_.objects.push_back({{id}, concat("<é> ", id), area(), data()});
        }
        for (std::uint32_t id = 1; id <= 5; ++id)
            addAgent(id);
        map.markers =
            Markers{{"<é> 1", world_.objects[0].area.origin()}, {"route 1", anywhere()}, {"zone 2", anywhere()}};
    }

    Scenario scenario;

private:
    Cell anywhere() {
        return {random_.below(scenario.map.grid.size().width), random_.below(scenario.map.grid.size().height)};
    }

    Rect area() {
        const Rect first = Rect::at(anywhere(), {1, 1});
        return random_.chance(0.3) ? first : first.united(Rect::at(anywhere(), {1, 1}));
    }

    PropertyValue value() {
        const std::array<PropertyValue, 7> values{
            std::string(" a\n\"b\" & c"), std::string("12"), true, -3.0, 0.1, anywhere(), ObjectReference{"route 3"}};
        return values[random_.below(values.size())];
    }

    ObjectData data() {
        ObjectData data{std::array{"wall", "Room", "floor", "water"}[random_.below(4)]};
        for (const char* name : {"solid", "loot", "a.b"})
            if (random_.chance(0.4)) data.properties[name] = value();
        if (random_.chance(0.3)) data.properties["list"] = std::vector(random_.below(12), value());
        return data;
    }

    void addBarriersAndLinks() {
        Map& map = scenario.map;
        Links links;
        for (int i = 0; i < 150; ++i) {
            const Cell from = anywhere();
            const Barrier barrier{from, from + steps[random_.below(8)], i % 3 == 1, i % 3 == 2};
            if (checkBarrier(barrier, map.shape, map.grid.bounds())) map.barriers.add(barrier);
            if (const Cell to = anywhere(); i < 5 && to != from) links.push_back({from, to, i / 2.0, i % 2 == 0});
        }
        map.links = links;
    }

    void addZone(std::uint32_t id) {
        Zone zone{{id},  id == 1 ? "wall" : concat("zone ", id), area(), static_cast<Outline>(random_.below(3)), {},
                  data()};
        if (id == 5) {
            zone.area = {1, 1, 3, 3};
            zone.outline = Outline::Polygon;
            zone.corners = {{0.25F, 0.25F}, {3, 0.25F}, {0.25F, 2.625F}};
            if (!scenario.map.shape.hasDiagonals()) zone.corners = edgeOf({.area = zone.area}, scenario.map.shape);
        }
        world_.zones.push_back(zone);
        if (random_.chance(0.4))
            world_.gates.push_back({.id = {id},
                                    .name = concat("door ", id),
                                    .zone = {id},
                                    .door = true,
                                    .startsOpen = random_.chance(0.5),
                                    .locked = random_.chance(0.5)});
    }

    void addAgent(std::uint32_t id) {
        Placement agent{.id = {id},
                        .name = concat("agent ", id),
                        .area = area(),
                        .count = random_.between(1, 2),
                        .player = id == 1,
                        .data = data()};
        Prototype& prototype = agent.prototype;
        prototype = {
            .type = {id % 2 + 1}, .team = random_.below(3), .route = {id % 3}, .facing = 22.5 * random_.between(-2, 2)};
        for (const char* name : {"speed", "maxHealth", "team", "loot", "hp"})
            if (random_.chance(0.4)) prototype.stats[name] = random_.between(1, 9) / 2.0;
        // A number among an agent's properties is also a stat.
        for (const auto& [name, property] : agent.data.properties)
            if (const auto* number = std::get_if<double>(std::get_if<PropertyValue>(&property)))
                prototype.stats[name] = *number;
        world_.placements.push_back(agent);
    }

    Random random_;
    World& world_ = scenario.world;
};

QStringList sortedMarkers(const Map& map) {
    QStringList markers;
    for (const auto& [name, cell] : *map.markers)
        markers << QString::fromStdString(name + toString(cell));
    markers.sort();
    return markers;
}

} // namespace

class TmxRoundTripTest : public QObject {
    Q_OBJECT

    LevelFiles files_;

    QString lossesOf(const Scenario& scenario) {
        QStringList losses;
        const auto exported = exportFile(scenario, files_.path("out.tmx"));
        for (const std::string& loss : *exported)
            losses << QString::fromStdString(loss);
        return losses.join("; ");
    }

    static void compare(const Scenario& scenario, const QString& path) {
        const auto back = openFile(path);
        QVERIFY2(back, back.error().message.c_str());
        QCOMPARE(rowsOf(back->map), rowsOf(scenario.map));
        QCOMPARE(back->map.barriers.count(), scenario.map.barriers.count());
        QVERIFY(back->map.barriers == scenario.map.barriers);
        QCOMPARE(sortedMarkers(back->map), sortedMarkers(scenario.map));
        const QStringList expected = linesOfObjects(scenario);
        const QStringList actual = linesOfObjects(*back);
        for (const QString& line : expected)
            QVERIFY2(actual.contains(line),
                     qPrintable(line + "\nis none of\n" + actual.filter(line.left(8)).join('\n')));
        QCOMPARE(actual, expected);
    }

private slots:
    void allComesBack_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < 60; ++seed)
            QTest::addRow("%d", seed) << seed;
    }
    void allComesBack() {
        QFETCH(int, seed);
        const Scenario scenario = RandomLevel(seed).scenario;
        QVERIFY(checkWorld(scenario.world));
        QCOMPARE(lossesOf(scenario), "");
        compare(scenario, files_.path("out.tmx"));
    }

    void itSurvivesBeingSavedByTiled() {
        const QString tiled = QStandardPaths::findExecutable("tiled");
        if (tiled.isEmpty()) QSKIP("Tiled is not installed.");
        for (const auto& [seed, format] : {std::pair{0, "tmx"}, {1, "json"}}) {
            Scenario scenario = RandomLevel(seed).scenario;
            for (Zone& zone : scenario.world.zones)
                if (zone.outline == Outline::Capsule) zone.outline = Outline::Ellipse; // They came with Tiled 1.12.
            QCOMPARE(lossesOf(scenario), "");
            const QString saved = files_.path(QString("saved.") + format);
            QProcess process;
            QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
            for (const char* folder : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
                environment.insert(folder, files_.path({}));
            environment.insert("QT_QPA_PLATFORM", "offscreen");
            process.setProcessEnvironment(environment);
            process.start(tiled, {"--export-map", format, files_.path("out.tmx"), saved});
            QVERIFY(process.waitForFinished(120'000));
            compare(scenario, saved);
        }
    }

    void waypointsAreSaidToBeLostOnlyIfAQueryHasThem() {
        Scenario scenario;
        scenario.paths.queries.front().via = {{1, 1}};
        QCOMPARE(lossesOf(scenario), "the query's waypoints and options");
        scenario.paths.queries.front().via.clear();
        ++scenario.schedule.seed;
        QCOMPARE(lossesOf(scenario), "the rest of the scenario, such as searches, scripts and charts");
    }

    void ownWaypointsComeBackAsARoute() {
        Scenario scenario;
        scenario.world.types = {{{1}, "guard"}};
        scenario.world.routes = {{{1}, "old", {{1, 1}, {2, 2}}}};
        scenario.world.placements = {{{1}, "Ann", {.type = {1}, .waypoints = {{3, 4}, {5, 6}}}},
                                     {{2}, "Bob", {.type = {1}}}};
        scenario.world.placements[1].data.properties["patrol"] = PropertyValue(ObjectReference{"old"});
        QCOMPARE(lossesOf(scenario), "");
        QCOMPARE(linesOfObjects(*openFile(files_.path("out.tmx"))),
                 (QStringList{"agent Ann (guard) 0,0 type:guard walks:3,4 5,6",
                              "agent Bob (guard) 0,0 type:guard patrol=", "route Ann route (route) 3,4 5,6",
                              "route old () 1,1 2,2"}));
    }

    void importedTypesDifferInColourAndKeepIt() {
        const auto opened =
            files_.open("a.tmx",
                        tiled::tmx(tiled::layer("Walls") + "<objectgroup><object type='Cat' x='15' y='5'/>"
                                                           "<object type='Dog' x='25' y='5'/></objectgroup>"),
                        {}, {.objects = {{"Cat", ObjectRole::Agent}, {"Dog", ObjectRole::Agent}}});
        const World& world = opened->scenario.world;
        QVERIFY(traitsOf(world, world.types[0].id).colour != traitsOf(world, world.types[1].id).colour);
        QCOMPARE(lossesOf(opened->scenario), "");
        QVERIFY(openFile(files_.path("out.tmx"))->world.types == world.types);
    }

    void theArtIsNamedAsLost() {
        const QByteArray tileset = "<tileset tilewidth='10' tileheight='10'><image source='town.PNG'/></tileset>";
        QCOMPARE(lossesOf(files_.open("a.tmx", tiled::tmx(tileset + tiled::layer("Walls")))->scenario),
                 "the level's art");
    }

    void whatIsLostIsNamed_data() {
        using Change = std::function<void(World&)>;
        QTest::addColumn<Change>("change");
        const auto row = [](const char* loss, const Change& change) { QTest::newRow(loss) << change; };
        row("what the agent types define (guard)", [](World& world) { world.types[0].speed = 9; });
        row("what the agent types define (player)", [](World& world) { world.types[1].colour = 0x123456; });
        row("the agents' own brains, components and modifiers",
            [](World& world) { world.placements[0].prototype.components = Components{}; });
        row("the spawners (1)", [](World& world) { world.spawners = {{{1}, "nest", {.type = {1}}}}; });
        row("the gates and doors (1)", [](World& world) { world.gates.push_back({{9}, "lights"}); });
        row("the charts that open doors",
            [](World& world) { world.gates = {{.id = {1}, .name = "d", .chart = {1}, .zone = {1}, .door = true}}; });
        row("one name for several things, which come back numbered (wall)",
            [](World& world) { world.objects[1].name = "wall"; });
        row("the references to what is no zone, route, object or agent (gone)",
            [](World& world) { world.objects[0].data.properties["next"] = PropertyValue(ObjectReference{"gone"}); });
    }
    void whatIsLostIsNamed() {
        QFETCH(std::function<void(World&)>, change);
        Scenario scenario = RandomLevel(0).scenario;
        change(scenario.world);
        QCOMPARE(lossesOf(scenario), QTest::currentDataTag());
    }
};

GRIDWRIGHT_TEST("tmx_round_trip_test", TmxRoundTripTest)

} // namespace tmx_round_trip_test

#include "tmx_round_trip_test.moc"
