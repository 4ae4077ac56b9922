#include "support/cli/level_files.h"
#include "support/cli/tiled_text.h"
#include "support/test_main.h"

#include <gridwright/io/levels/wall_names.h>

#include <gridwright/base/random.h>

namespace tiled_test {

using namespace gridwright;
using namespace gridwright::testing;
using namespace gridwright::testing::tiled;

namespace {

// The tiles 1,0,0 / 0,2,0, with the second flipped.
constexpr const char* rawTiles = "AQAAAAAAAAAAAAAAAAAAAAIAAKAAAAAA";
constexpr const char* zlibTiles = "eJxjZEAFTAwMC0A0AANgAKQ=";
constexpr const char* gzipTiles = "H4sIAAAAAAACA2NkQAVMDAwLQDQA7DfmEBgAAAA=";
constexpr const char* zstdTiles = "KLUv/QRYhQAAUAEAAgAAoAAAAAABADLAAt4qXio=";

} // namespace

class TiledTest : public QObject {
    Q_OBJECT

    LevelFiles files_;

private slots:
    void everyEncoding_data() {
        QTest::addColumn<QByteArray>("tiles");
        QTest::addColumn<QByteArray>("compression");
        QTest::newRow("plain") << QByteArray(rawTiles) << QByteArray();
        QTest::newRow("zlib") << QByteArray(zlibTiles) << QByteArray("zlib");
        QTest::newRow("gzip") << QByteArray(gzipTiles) << QByteArray("gzip");
        QTest::newRow("zstd") << QByteArray(zstdTiles) << QByteArray("zstd");
    }
    void everyEncoding() {
        QFETCH(QByteArray, tiles);
        QFETCH(QByteArray, compression);
        const QByteArray coding = "encoding='base64' compression='" + compression + "'";
        QCOMPARE(files_.read("a.tmx", tmx(layer("Walls", "\n  " + tiles + "\n", coding))), "#../.#.");
        QCOMPARE(files_.read("a.tmx", tmx(layer("Walls", tiles, coding)), "value=2"), ".../.#.");
        QCOMPARE(files_.read("a.TMJ", json("{'width':3,'height':2,'tilewidth':8,'tileheight':8,'layers':[{'type':"
                                           "'tilelayer','name':'Solid','encoding':'base64','compression':'" +
                                           compression + "','data':'" + tiles + "'}]}")),
                 "#../.#.");
        VERIFY_SAYS(files_.read("a.tmx", tmx(layer("Walls", tiles, coding), "width='3' height='3'")), "too few");
        VERIFY_SAYS(files_.read("a.tmx", tmx(layer("Walls", tiles, coding), "width='2' height='2'")), "more cells");
        VERIFY_SAYS(files_.read("a.tmx", tmx(layer("Walls", tiles.left(12), coding))), "a.tmx:2:");
    }

    void textEncodings() {
        QCOMPARE(files_.read("a.tmx", tmx(layer("Walls"))), "#../.#.");
        const QByteArray elements = "<tile gid='1'/><tile/><tile/><tile/><tile gid='2684354562'/><tile gid='0'/>";
        QCOMPARE(files_.read("a.tmx", tmx(layer("Walls", elements, ""))), "#../.#.");
        VERIFY_SAYS(files_.read("a.tmx", tmx(layer("Walls", "1,0,x,0,0,0"))), "layer \"Walls\": \"x\" is not a tile");
    }

    void aListOfTilesInJson() {
        const auto read = [&](const QByteArray& tiles, const QByteArray& end = "}]}") {
            return files_.read("a.tmj", json("{'width':3,'height':2,'tilewidth':8,'tileheight':8,'layers':[{'name':"
                                             "'Walls','data' :\n" +
                                             tiles + end));
        };
        QCOMPARE(read("[1, 0, 0,\r\n\t0, 2684354562, 0\n]"), "#../.#.");
        QCOMPARE(read("[1.0, 0, 0, 0, 2684354562.0, 0]"), "#../.#.");
        QCOMPARE(read("[1.0, 0, 0, 0, 100000, 0]"), "#../.#.");
        VERIFY_SAYS(read("[1,0,0,0,-2,0]"), "-2");
        VERIFY_SAYS(read("[1,0,0,\n0,2,0\n]", "\n!"), "a.tmj:5:1: not valid JSON");
    }

    void limitsHoldExactly() {
        const auto nested = [&](int depth) {
            return files_.read("a.tmx", tmx(QByteArray("<group>").repeated(depth) + layer("Walls") +
                                            QByteArray("</group>").repeated(depth)));
        };
        QCOMPARE(nested(40), "#../.#.");
        VERIFY_SAYS(nested(41), "groups nest over 40 deep");

        QCOMPARE(files_.read("a.tmx", tmx(layer("Walls").repeated(4096))), "#../.#.");
        VERIFY_SAYS(files_.read("a.tmx", tmx(layer("Walls").repeated(4097))), "over 4096 layers");

        QByteArray tiles;
        for (int tile = 1; tile <= 65'536; ++tile)
            tiles += QByteArray::number(tile) + ',';
        const QByteArray square = "width='256' height='256'";
        QVERIFY(files_.open("a.tmx", tmx(layer("Walls", tiles), square)));
        VERIFY_SAYS(files_.read("a.tmx", tmx(layer("Walls", tiles) + layer("More", "0"), square)), "more than 65536");
    }

    void namesThatMeanWalls() {
        for (const char* name :
             {"Collision", "COLLISIONS", "ge_collide", "isSolid", "walls 2", "Collision Layer", "Collision\u00a0Layer",
              "🧱 Walls", "main–walls", "furniture_blocking", "Muros", "Colisión", "colides"})
            QVERIFY2(levels::namesWalls(name), name);
        for (const char* name : {"ge_collide_left", "collideUp", "one-way collision", "Wall_tops", "no_collision",
                                 "wallpaper", "Ground", "Tile Layer 1", "Wallé", "Wall 影", "player collision",
                                 "furniture_nonblocking", "Trees", "magic wand", ""})
            QVERIFY2(!levels::namesWalls(name), name);
    }

    void propertiesOfExternalTilesets() {
        files_.put("sets/é.tsx", "<tileset name='a'>" + tile(0, "collides") + tile(1, "collides_left") + "</tileset>");
        files_.put("sets/b.tsj", json("{'type':'tileset','name':'b','tiles':[{'id':0,'properties':[{'name':'solid',"
                                      "'value':false}]},{'id':1,'properties':[{'name':'solid','value':true}]}]}"));
        const QByteArray map = tmx("<tileset firstgid='1' source='sets/é.tsx'/><tileset firstgid='9' "
                                   "source='sets\\b.tsj'/>" +
                                   layer("Ground", "2147483649,2,3,9,10,0"));
        const auto opened = files_.open("a.tmx", map);
        QCOMPARE(rowsOf(opened->scenario.map), "#../.#.");
        QCOMPARE(QString::fromStdString(opened->notes.front()),
                 "Walls (from the file): property=collides, sides (the sides by which tiles cannot be entered), "
                 "property=solid.");
        QCOMPARE(opened->scenario.map.source->parts, (std::vector<std::string>{"sets/é.tsx", "sets/b.tsj"}));
        QCOMPARE(files_.read("a.tmx", map, "property=collides_left"), ".#./...");
        QCOMPARE(files_.read("a.tmx", map, "tileset=b"), ".../##.");
        QCOMPARE(files_.read("a.tmx", map, "tile=a:2,b:0"), "..#/#..");
        QCOMPARE(files_.read("a.tmx", map, "value=0"), ".../..#");
    }

    void classesGiveDefaultsThatTemplatesAndObjectsOverride() {
        files_.put("game/g.tiled-project", json("{'propertyTypes':[{'type':'class','name':'Crate','members':[{'name':"
                                                "'solid','type':'bool','value':true}]}]}"));
        files_.put("game/maps/flat.tx", "<template><object type='Crate' width='10' height='10'>" +
                                            flag("solid", "false") + "</object></template>");
        const QByteArray map = tmx("<tileset firstgid='1'><tile id='1' type='Crate'/></tileset>" + layer("a") +
                                   "<objectgroup><object type='Crate' width='10' height='10'/>"
                                   "<object template='flat.tx' x='10'/><object template='flat.tx' x='20'>" +
                                   flag("solid") + "</object></objectgroup>");
        QCOMPARE(files_.read("game/maps/a.tmx", map), "#.#/.#.");
    }

    void whatIsNotWalkableIsWall() {
        const QByteArray tiles = tile(0, "walkable") + tile(1, "walkable", "false");
        QCOMPARE(files_.read("a.tmx", tmx("<tileset firstgid='1'>" + tiles + "</tileset>" + layer("a"))), ".../.#.");
    }

    void aMissingTilesetIsNoted() {
        const auto opened = files_.open("a.tmx", tmx("<tileset firstgid='1' source='gone.tsx'/>" + layer("Walls")));
        QCOMPARE(rowsOf(opened->scenario.map), "#../.#.");
        VERIFY_SAYS(QString::fromStdString(opened->notes.back()), "gone.tsx");
    }

    void wallsAreNeverGuessed() {
        const QByteArray map = tmx(layer("Ground") + layer("Trees", "0,0,5,0,0,0"));
        VERIFY_SAYS(files_.read("a.tmx", map), "--walls");
        VERIFY_SAYS(files_.read("a.tmx", map), "layer=Ground: 2\n  layer=Trees: 1");
        VERIFY_SAYS(files_.read("a.tmx", map, "layer=Tres"), "has no \"layer=Tres\"");
        QCOMPARE(files_.read("a.tmx", map, "layer=trees"), "..#/...");
        QCOMPARE(files_.read("a.tmx", map, "layer=Ground,Trees"), "#.#/.#.");
        QCOMPARE(files_.read("a.tmx", map, "none"), ".../...");
    }

    void higherLayersAndLaterRulesWin() {
        const QByteArray map = tmx(layer("Sea", "1,1,1,1,2,1") + layer("Bridge", "0,3,0,0,0,0"));
        const Mapping mapping{{{"layer=Bridge", roadTerrain}, {"layer=Sea", waterTerrain}, {"value=2", wallTerrain}}};
        QCOMPARE(files_.read("a.tmx", map, {}, mapping), "~=~/~#~");
    }

    void groupsPassOnTheirNameAndOffset() {
        const QByteArray map = tmx("<group name='Collision' offsetx='10'><group name='b'>" + layer("c") +
                                   "</group></group>" + layer("c", "0,0,0,1,0,0"));
        QCOMPARE(files_.read("a.tmx", map), ".#./..#");
        QCOMPARE(files_.read("a.tmx", map, "layer=Collision/b/c"), ".#./..#");
        QCOMPARE(files_.read("a.tmx", map, "layer=c"), ".#./#.#");
    }

    void anInfiniteMapCoversItsTiles() {
        const auto opened = files_.open(
            "a.json", json("{'type':'map','infinite':true,'width':5,'height':5,'tilewidth':10,'tileheight':10,'layers':"
                           "[{'type':'tilelayer','name':'Walls','chunks':[{'x':-2,'y':-1,'width':2,'height':1,'data':"
                           "[0,1]},{'x':4,'y':-9,'width':1,'height':1,'data':[1]},{'x':99,'y':99,'width':1,'height':1,"
                           "'data':[0]}]},{'type':'objectgroup','objects':[{'name':'m','x':-15,'y':-5}]}]}"));
        const Map& map = opened->scenario.map;
        QVERIFY(map.grid.size() == (Size{32, 16}));
        QVERIFY(map.source->origin == (Cell{-16, -16}));
        QCOMPARE(map.blockedCells(), 2);
        QVERIFY(map.terrainAt({15, 15}).blocked() && map.terrainAt({20, 7}).blocked());
        QCOMPARE(markersOf(map), "m@14,15");
    }

    void namedObjectsAreMarkers() {
        files_.put("chest.tx", "<template><object name='chest' gid='1' width='10' height='10'/></template>");
        const auto opened = files_.open(
            "a.tmx", tmx(layer("Walls") + "<objectgroup><object name='Start' x='25' y='5'/><object x='1' y='1'/>"
                                          "<object name='door' x='0' y='10' width='30' height='10'/>"
                                          "<object name='door' x='10' y='0' width='10' height='10' rotation='90'/>"
                                          "<object template='chest.tx' x='20' y='20'/><object name='far' x='-99'/>"
                                          "</objectgroup>"));
        QCOMPARE(markersOf(opened->scenario.map), "Start@2,0 door@1,1 door 2@0,0 chest@2,1");
        QVERIFY(opened->scenario.paths.queries.front().start == (Cell{2, 0}));
        VERIFY_SAYS(QString::fromStdString(opened->notes.back()), "far");
    }

    void isometricObjectsAreMeasuredInTileHeights() {
        const auto opened = files_.open("a.tmx",
                                        "<map orientation='isometric' width='3' height='2' tilewidth='64' "
                                        "tileheight='32'>" +
                                            layer("Walls") +
                                            "<objectgroup><object name='a' x='70' y='40'/><object name='b' "
                                            "gid='1' x='64' y='32' width='64' height='90'/></objectgroup></map>",
                                        "layer=Walls");
        QCOMPARE(markersOf(opened->scenario.map), "a@2,1 b@1,0");
    }

    void objectsOnHexagonsBelongToTheTileThatTheyAreDrawnOn() {
        // Rows are 24 pixels apart, and the second begins 14 to the right. Between their points, the rows interlock.
        const auto opened =
            files_.open("a.tmx", "<map orientation='hexagonal' width='3' height='2' tilewidth='28' tileheight='32' "
                                 "hexsidelength='16' staggeraxis='y' staggerindex='odd'>" +
                                     layer("Walls") +
                                     "<objectgroup><object name='a' x='38' y='40'/><object name='b' x='42' y='29'/>"
                                     "<object name='c' x='56' y='27'/></objectgroup></map>");
        QVERIFY(opened->scenario.map.shape == Shape{Shape::Kind::HexRows});
        QCOMPARE(markersOf(opened->scenario.map), "a@0,1 b@1,0 c@1,1");
    }

    void shapesInAWallLayer() {
        const auto paint = [&](const QByteArray& object) {
            return files_.read("a.tmx",
                               tmx("<objectgroup name='Collision'><object " + object + "</object></objectgroup>",
                                   "width='4' height='3'"));
        };
        QCOMPARE(paint("x='8' y='-50' width='24' height='72'>"), ".##./.##./....");
        QCOMPARE(paint("x='0' y='13' width='30' height='1'>"), "..../###./....");
        QCOMPARE(paint("width='40' height='30'><ellipse/>"), ".##./####/.##.");
        QCOMPARE(paint("><polygon points='0,0 32,0 0,32'/>"), "###./##../#...");
        QCOMPARE(paint("x='5' y='5'><polyline points='0,0 30,0 30,20'/>"), "####/...#/...#");
    }

    void refusals() {
        VERIFY_SAYS(files_.read("a.tmx", tmx("", "width='1' height='1' orientation='round'")), "or staggered");
        VERIFY_SAYS(files_.read("a.tmx", tmx("", "width='1' height='1' orientation='hexagonal' staggeraxis='z'")),
                    "staggeraxis must be y or x");
        VERIFY_SAYS(files_.read("a.tmx", tmx(layer("Walls"), "width='99999' height='99999'")), "too large");
        VERIFY_SAYS(files_.read("a.tmx", tmx("", "width='x' height='1'")), "width is not a number");
        VERIFY_SAYS(files_.read("a.tmx", "<tileset/>"), "not a Tiled map");
        VERIFY_SAYS(files_.read("a.json", "{\"name\": \"package\"}"), "not a Tiled map");
        VERIFY_SAYS(
            files_.read("a.tmx", tmx(QByteArray("<group>").repeated(500) + QByteArray("</group>").repeated(500))),
            "nest");
        const QByteArray swollen = qCompress(QByteArray(8 << 20, '\0')).mid(4).toBase64();
        VERIFY_SAYS(files_.read("a.tmx", tmx(layer("Walls", swollen, "encoding='base64' compression='zlib'"))),
                    "more cells than its size of 3 x 2");
    }

    void anExportReadsBackTheSame() {
        Random random(6);
        for (int round = 0; round < 10; ++round) {
            Map map{Grid({random.between(1, 150), random.between(1, 150)})};
            map.terrains.push_back({'<', "lava & \"fire\"", 0xff4000, round % 2 == 0 ? blockedCost : 1234});
            map.shape = {static_cast<Shape::Kind>(round % 3), static_cast<Shape::Stagger>(round % 2)};
            const Size size = map.grid.size();
            const auto anywhere = [&] { return Cell{random.below(size.width), random.below(size.height)}; };
            for (int i = 0; i < 2000; ++i)
                map.grid.set(anywhere(), map.terrains[random.below(6)].id);
            map.markers = Markers{{"<é>", anywhere()}, {"start", anywhere()}, {"goal", anywhere()}};
            QVERIFY(exportFile(scenarioOn({map}), files_.path("out.tmx"))->empty());
            Scenario back = *openFile(files_.path("out.tmx"));
            back.map.source = {};
            QVERIFY(back == scenarioOn({map}));
        }
    }
};

GRIDWRIGHT_TEST("tiled_test", TiledTest)

} // namespace tiled_test

#include "tiled_test.moc"
