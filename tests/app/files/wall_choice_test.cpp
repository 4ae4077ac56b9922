// Which of a level's contents become walls: the selectors, when the user is asked, and what is said of the rest.
#include "support/cli/level_files.h"
#include "support/cli/tiled_text.h"
#include "support/test_main.h"

namespace wall_choice_test {

using namespace gridwright;
using namespace gridwright::testing;
using namespace gridwright::testing::tiled;

namespace {

QByteArray tileset(const QByteArray& tiles, const QByteArray& name = "t", int first = 1) {
    return "<tileset firstgid='" + QByteArray::number(first) + "' name='" + name +
           "' tilewidth='10' tileheight='10'><image source='t.png' width='80' height='10'/>" + tiles + "</tileset>";
}

/// It fills one cell of the top row.
QByteArray box(int column, const QByteArray& attributes = {}, const QByteArray& content = {}) {
    return "<object x='" + QByteArray::number(10 * column) + "' width='10' height='10' " + attributes + ">" + content +
           "</object>";
}

QByteArray objects(const QByteArray& name, const QByteArray& content) {
    return "<objectgroup name='" + name + "'>" + content + "</objectgroup>";
}

/// A tile object that covers the last column.
QByteArray house(const QByteArray& attributes = {}, const QByteArray& content = {}) {
    return "<object gid='1' x='20' y='20' width='10' height='20' " + attributes + ">" + content + "</object>";
}

constexpr const char* everywhere = "1,1,1,1,1,1";

} // namespace

class WallChoiceTest : public QObject {
    Q_OBJECT

    LevelFiles files_;

    QString read(const QByteArray& body, const std::string& walls = {}) {
        return files_.read("a.tmx", tmx(body), walls);
    }

    QString notes(const QByteArray& body, const std::string& walls = {}) {
        const auto opened = files_.open("a.tmx", tmx(body), walls);
        QStringList all;
        for (const std::string& note : opened ? opened->notes : std::vector{opened.error().message})
            all << QString::fromStdString(note);
        return all.join('\n');
    }

private slots:
    void rangesAndLists() {
        const QByteArray body = tileset(tile(0, "cost", "2") + tile(1, "cost", "7.5")) + layer("a", "1,2,3,4,5,0") +
                                layer("b", "0,0,0,0,0,3");
        QCOMPARE(read(body, "value=2-4"), ".##/#.#");
        QCOMPARE(read(body, "value=1,4-99"), "#../##.");
        QCOMPARE(read(body, "value=a:2-4"), ".##/#..");
        QCOMPARE(read(body, "value=a:1,3"), "#.#/...");
        QCOMPARE(read(body, "value=a:1,b:3"), "#../..#");
        QCOMPARE(read(body, "tile=t:0-1,4"), "##./.#.");
        QCOMPARE(read(body, "property=cost=5-10"), ".#./...");
        QCOMPARE(files_.read("a.csv", "-3,-1,0,2\n", "value=-2-0"), ".##.");
    }

    void negationPicksWhatNoneOfThemDoes() {
        const QByteArray body =
            layer("road", "1,0,0,0,0,0") + layer("bridge", "0,2,0,0,0,0") + objects("o", box(2, "name='yard'"));
        QCOMPARE(read(body, "!layer=road"), ".##/###");
        QCOMPARE(read(body, "!layer=road,bridge"), "..#/###");
        QCOMPARE(read(body, "!name=yard"), "##./###");
        QCOMPARE(read(body, "!empty"), "##./...");
        QCOMPARE(files_.read("a.tmx", tmx(body), {}, {{{"!value=1-2"}, {"layer=bridge"}}}), ".##/###");
        QCOMPARE(files_.read("a.csv", "1,2,3\n", "!value=2"), "#.#");
    }

    void aSelectorThatMatchesNothingIsAnError() {
        const QByteArray body =
            layer("a") + layer("bare", "0,0,0,0,0,0") + objects("o", "<object name='spot' x='5' y='5'/>");
        for (const char* selector : {"value=7-9", "value=2-1", "value=bare:1", "value=1,7", "layer=bare", "name=spot",
                                     "tag=Solid", "!layer=b", "!", "shaped", "sides", "dark"})
            VERIFY_SAYS(read(body, selector), "Give --walls one of these");
    }

    void sourcesThatAddAreJoined() {
        QCOMPARE(read(layer("Walls", "1,1,0,0,0,0") + layer("Obstacles", "0,0,0,0,1,1")), "##./.##");
        QCOMPARE(read(layer("Walls", "1,1,0,0,0,0") + layer("Collision", "1,1,0,0,1,0")), "##./.#.");
        QCOMPARE(read(layer("Walls") + layer("Solid")), "#../.#.");
        const auto flagged = [](QByteArray layer) { return layer.replace("<data", flag("collidable") + "<data"); };
        QCOMPARE(read(flagged(layer("Collision", "1,1,0,0,0,0")) + flagged(layer("Collision 2", "0,1,1,0,0,0"))),
                 "###/...");
        QCOMPARE(read(layer("Walls") + layer("Tree tops", "0,0,1,0,0,0")), "#../.#.");
        QCOMPARE(read(layer("Collision") + layer("Trees", "0,0,1,0,0,0")), "#../.#.");
        QCOMPARE(read(tileset(tile(1, "solid")) + layer("Ground", "1,1,1,2,1,1") + objects("Collision", box(2))),
                 "..#/#..");
    }

    void doubtfulWallsAreAskedFor_data() {
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char* name, const QByteArray& body, const QString& reason) {
            QTest::newRow(name) << body << reason;
        };
        row("two versions", layer("Walls", "1,1,1,0,0,0") + layer("Collision", "1,0,1,0,0,0"), "differ in 1 cell");
        row("some tiles of a wall layer are flagged", tileset(tile(0, "collides")) + layer("Walls"),
            "differ in 1 cell");
        row("some objects of a wall layer are flagged", objects("Collision", box(0) + box(1, {}, flag("solid"))),
            "differ in 1 cell");
        row("nameless shapes over art", layer("Walls", "1,1,1,0,0,0") + objects("Object Layer 1", box(0) + box(2)),
            "differ in 1 cell");
        row("a collision layer with another word", layer("Collision") + layer("player collision", "0,0,1,0,0,0"),
            "may be marked by layer=player collision");
        row("obstacles beside a layer of art", layer("Walls") + layer("Trees", "0,0,1,0,0,0"), "marked by layer=Trees");
        row("a wall that does not collide", objects("o", box(0, "type='Wall'", flag("collides", "false"))),
            "class Wall says");
        row("a game's own word", tileset(tile(2, "enter_from", "")) + layer("Collision") + layer("a", "0,3,0,0,0,0"),
            "marked by property=enter_from=");
        row("a flag against walking",
            tileset(tile(2, "canWalk", "false")) + layer("Collision") + layer("a", "0,3,0,0,0,0"),
            "marked by property=canWalk=false");
        row("a ladder among the walls", tileset(tile(1, "ladder")) + layer("Collision"), "property=ladder");
        row("a full layer", layer("Collision", "1,2,2,1,1,2"), "fills the map");
        row("marks",
            tileset({}) + tileset({}, "meta", 9) + layer("Ground", everywhere) + layer("Collision", "9,10,0,0,0,0"),
            "value=Collision:10 (meta:1): 1");
        row("an object that may be anything", objects("Collision", box(0) + box(1, "name='kitchen'")), "kitchen");
        row("large tile objects", tileset({}) + layer("Collision") + objects("Objects", house()),
            "tile objects in layer=Objects may be walls too. They would add 2 to the 2");
        row("an empty layer", layer("Ground") + layer("Walls", "0,0,0,0,0,0"), "othing has layer=Walls");
        row("a bridge",
            tileset(tile(0, "solid") + tile(1, "walkable")) + layer("a", everywhere) + layer("b", "0,2,0,0,0,0"),
            "both a wall and property=walkable");
        row("a lost tileset",
            tileset(tile(0, "solid")) + "<tileset firstgid='9' source='gone.tsx'/>" + layer("a", "1,9,0,0,0,0"),
            "gone.tsx");
    }
    void doubtfulWallsAreAskedFor() {
        QFETCH(QByteArray, body);
        QFETCH(QString, reason);
        VERIFY_SAYS(read(body), "it is not clear which cells are walls");
        VERIFY_SAYS(read(body), reason);
        QCOMPARE(read(body, "none"), ".../...");
    }

    void whatOnlySharesTheWallsLayerIsNoWall() {
        const auto beside = [&](const QByteArray& object) { return read(objects("Collision", box(0) + object)); };
        QCOMPARE(beside("<object name='wall' x='15' y='5'><point/></object>"), "#../...");
        QCOMPARE(beside(box(1, {}, "<text>keep out</text>")), "#../...");
        QCOMPARE(beside(box(1, "type='SpawnZone'")), "#../...");
        QCOMPARE(beside(box(1, {}, flag("sensor"))), "#../...");
        QCOMPARE(beside(box(1, "name='wall'", flag("collides", "false"))), "#../...");
        QCOMPARE(beside(box(1, "name='old tree'")), "##./...");
        QCOMPARE(read(objects("Collision", box(0, {}, flag("solid")) + box(1, "name='door'", flag("solid")))),
                 "##./...");
        QCOMPARE(read(objects("Collision", box(0) + box(1, "name='door'")), "name=door"), ".#./...");
    }

    void collisionShapesAreTheLastResort() {
        const auto shaped = [](int id, const QByteArray& shape) {
            return "<tile id='" + QByteArray::number(id) + "'>" + objects("", shape) + "</tile>";
        };
        // The second is a chip in a corner, and the third a post near the middle.
        const QByteArray body = tileset(shaped(0, box(0)) + shaped(1, "<object x='7' width='3' height='4'/>") +
                                        shaped(2, "<object x='5.5' y='5.5' width='2' height='2'/>")) +
                                layer("a", "1,2,3,4,4,4");
        QCOMPARE(read(body), "#.#/...");
        QCOMPARE(read(body + layer("Collision")), "#../.#.");
        for (const QByteArray& rival : {layer("Rocks", "0,0,0,0,0,4"), objects("o", box(1)),
                                        QByteArray("<tileset firstgid='9' source='gone.tsx'/>")})
            VERIFY_SAYS(read(body + rival), "Give --walls one of these");
    }

    void aLayerMaySayThatItDoesNotCollide() {
        const QByteArray scenery = layer("Walls", everywhere).replace("<data", flag("collides", "false") + "<data");
        QCOMPARE(read(scenery + layer("Collision")), "#../.#.");
    }

    void whatBearsOnMovementIsNamed() {
        const QByteArray body = tileset(tile(2, "moveCost", "3") + tile(3, "sound", "step")) +
                                layer("Ground", "3,4,4,4,4,0") + layer("Water", "0,0,5,0,0,0") + layer("Walls") +
                                layer("Sketch", "0,5,0,0,0,0").replace("name=", "visible='0' name=") +
                                objects("Things", box(1, "type='Ladder'"));
        const QString told = notes(body);
        for (const char* part : {"property=moveCost=3", "layer=Water", "layer=Sketch (hidden)", "class=Ladder",
                                 "no tile in any layer are free: 1"})
            VERIFY_SAYS(told, part);
        QVERIFY2(!told.contains("sound") && !told.contains("Ground"), qPrintable(told));
        QCOMPARE(notes(tileset({}) + layer("Ground", everywhere) + layer("Walls")),
                 "Walls (from the file): layer=Walls.");
    }

    void largeTileObjectsThatAreAccountedForRaiseNoQuestion() {
        const QByteArray walls = tileset({}) + layer("Collision");
        for (const QByteArray& body :
             {walls + objects("Objects", house({}, flag("collides", "false"))),
              walls + objects("Objects", house("type='Enemy'")), walls + objects("Monsters", house()),
              walls + objects("Objects", "<object gid='1' x='20' y='20' width='10' height='10'/>"),
              tileset({}) + layer("Collision", "0,0,0,0,0,1") + objects("Objects", house())}) {
            VERIFY_SAYS(notes(body), "Walls (from the file): layer=Collision.");
            QVERIFY2(!notes(body).contains("large tile objects"), body);
        }
        QCOMPARE(read(walls + objects("Objects", house()), "layer=Collision,Objects"), "#.#/.##");
    }

    void otherLargeTileObjectsAreNamed() {
        const QByteArray walls = tileset({}) + layer("Collision");
        const QString named = "movement: layer=Objects (large tile objects).";
        VERIFY_SAYS(notes(walls + objects("Objects", house()), "layer=Collision"), named);
        VERIFY_SAYS(notes(walls + objects("Foreground", house())), "movement: layer=Foreground (large tile objects).");
        const QByteArray solid = "<object gid='1' y='10' width='10' height='10'>" + flag("solid") + "</object>";
        VERIFY_SAYS(notes(tileset({}) + objects("Objects", solid + house())), named);

        // The house's two cells are a third of six walls, and less of seven.
        const auto beside = [&](const QByteArray& lastRow) {
            const QByteArray body =
                tileset({}) + layer("Collision", "1,1,0,1,1,0," + lastRow) + objects("Objects", house());
            return files_.read("a.tmx", tmx(body, "width='3' height='3'"));
        };
        VERIFY_SAYS(beside("1,1,0"), "it is not clear");
        QCOMPARE(beside("1,1,1"), "##./##./###");
    }

    void largeTileObjectsOnDiamondsAreInDoubtToo() {
        for (const QByteArray orientation : {"isometric", "staggered"}) {
            const auto withTreeOf = [&](const QByteArray& size, const QByteArray& tiles = {}) {
                const QByteArray body = tileset(tiles) + layer("Collision", "1,0,0,0,0,0") +
                                        objects("Objects", "<object gid='1' x='20' y='15' " + size + "/>");
                return files_.read("a.tmx", tmx(body, "width='3' height='2' orientation='" + orientation + "'"));
            };
            VERIFY_SAYS(withTreeOf("width='10' height='20'"), "tile objects in layer=Objects may be walls too");
            // Its collision shapes do not count, since picking its layer blocks only its foot.
            VERIFY_SAYS(withTreeOf("width='10' height='20'", "<tile id='0'>" + objects("", box(0)) + "</tile>"),
                        "They would add 1 to the");
            const QString small = withTreeOf("width='10' height='10'");
            QVERIFY2(!small.contains("may be walls"), qPrintable(small));
        }
    }

    void aValueBearsOnMovementOnlyIfItSaysWhatTheThingIs() {
        const QByteArray things = box(1, {}, flag("target", "water")) + box(1, {}, flag("biome", "ice")) +
                                  box(2, {}, flag("groundType", "mud"));
        VERIFY_SAYS(notes(layer("Collision") + objects("Things", things)), "movement: property=groundType=mud.");
    }

    void aLineOfScriptBearsOnNothing() {
        const QByteArray events =
            objects("Events", box(1, {}, flag("act", "set_speed cat,3")) + box(2, {}, flag("enter", "shop")));
        QCOMPARE(notes(layer("Collision") + events), "Walls (from the file): layer=Collision.\nIt brings 2 zones.");
    }

    void theRestOfALayerIsNamed() {
        VERIFY_SAYS(notes(layer("Collision"), "value=1"), "movement: the rest of layer=Collision.");
    }

    void manyNamedWallsMakeAShortQuestion() {
        QByteArray walls;
        for (int i = 0; i < 500; ++i)
            walls += box(0, "name='wall " + QByteArray::number(i) + "'");
        QCOMPARE(read(objects("o", walls)), "#../...");
        QVERIFY(read(objects("o", walls), "name=x").count('\n') < 40);
    }
};

GRIDWRIGHT_TEST("wall_choice_test", WallChoiceTest)

} // namespace wall_choice_test

#include "wall_choice_test.moc"
