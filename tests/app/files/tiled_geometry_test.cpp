// Where a Tiled map's shapes, staggered tiles and neighbouring maps end up, against plain geometry in pixels.
#include "support/cli/level_files.h"
#include "support/cli/tiled_text.h"
#include "support/test_main.h"

#include <gridwright/base/random.h>

#include <QLineF>
#include <QPolygonF>

namespace tiled_geometry_test {

using namespace gridwright;
using namespace gridwright::testing;
using namespace gridwright::testing::tiled;

namespace {

constexpr int side = 8;

/// A map of 8 x 8 tiles of 32 pixels, and where Tiled's manual puts the middle of each.
struct Layout {
    QByteArray orientation = "orthogonal";
    bool rows = true;
    bool odd = true;

    QByteArray map(const QByteArray& body) const {
        return "<map width='8' height='8' tilewidth='32' tileheight='32' hexsidelength='16' orientation='" +
               orientation + "' staggeraxis='" + (rows ? "y" : "x") + "' staggerindex='" + (odd ? "odd" : "even") +
               "'>" + body + "</map>";
    }

    QPointF centreOf(Cell cell) const {
        if (orientation == "orthogonal") return {32.0 * cell.x + 16, 32.0 * cell.y + 16};
        const auto [along, line] = rows ? cell : Cell{cell.y, cell.x};
        const QPointF centre(32 * along + 16 + ((line % 2 == 1) == odd ? 16 : 0),
                             (orientation == "hexagonal" ? 24 : 16) * line + 16);
        return rows ? centre : centre.transposed();
    }
};

std::vector<Layout> layoutsOf(const QByteArray& orientation) {
    return {
        {orientation, true, true}, {orientation, true, false}, {orientation, false, true}, {orientation, false, false}};
}

std::vector<Cell> allCells() {
    std::vector<Cell> cells;
    cells.reserve(std::size_t{side} * side);
    for (int i = 0; i < side * side; ++i)
        cells.push_back({i % side, i / side});
    return cells;
}

bool crosses(const QLineF& step, const QPolygonF& outline) {
    for (int i = 1; i < outline.size(); ++i)
        if (step.intersects({outline[i - 1], outline[i]}) == QLineF::BoundedIntersection) return true;
    return false;
}

} // namespace

class TiledGeometryTest : public QObject {
    Q_OBJECT

    LevelFiles files_;

private slots:
    void noStepCrossesAShapeAndNothingFarFromOneIsBlocked() {
        Random random(17);
        std::vector<Layout> layouts = layoutsOf("hexagonal");
        layouts.resize(8);
        for (int round = 0; round < 160; ++round) {
            const Layout& layout = layouts[round % layouts.size()];
            const bool filled = random.below(2) == 0;
            QPolygonF outline;
            QByteArray points;
            for (int i = random.between(3, 5); i > 0; --i) {
                outline << QPointF(random.below(2000) / 8.0 + 0.01, random.below(2000) / 8.0 + 0.03);
                points += QByteArray::number(outline.back().x()) + ',' + QByteArray::number(outline.back().y()) + ' ';
            }
            if (filled) outline << outline.front();
            const QByteArray text =
                layout.map("<objectgroup name='Collision'><object><poly" + QByteArray(filled ? "gon" : "line") +
                           " points='" + points + "'/></object></objectgroup>");
            const Map map = files_.open("a.tmx", text)->scenario.map;
            for (const Cell cell : allCells()) {
                const QPointF centre = layout.centreOf(cell);
                const bool inside = filled && outline.containsPoint(centre, Qt::OddEvenFill);
                const bool blocked = map.terrainAt(cell).blocked();
                QVERIFY2(blocked || !inside, text);
                const QRectF near(centre - QPointF(32, 32), QSizeF(64, 64));
                const QPolygonF rim(near);
                const bool touched =
                    near.contains(outline.front()) || std::ranges::any_of(std::array{0, 1, 2, 3}, [&](int i) {
                        return crosses({rim[i], rim[i + 1]}, outline);
                    });
                QVERIFY2(!blocked || inside || touched, text);
                for (const Cell other : allCells()) {
                    const QLineF step(centre, layout.centreOf(other));
                    if (blocked || other == cell || step.length() > 33 || map.terrainAt(other).blocked()) continue;
                    QVERIFY2(map.barriers.between(cell, other).has_value() == crosses(step, outline), text);
                }
            }
        }
    }

    void staggeredDiamondsKeepTheirNeighbours() {
        Random random(4);
        for (const Layout& layout : layoutsOf("staggered")) {
            QByteArray tiles;
            QByteArray markers;
            for (const Cell cell : allCells()) {
                tiles += random.below(3) == 0 ? "1," : "0,";
                const QPointF centre = layout.centreOf(cell);
                markers += QString("<object name='m%1' x='%2' y='%3'/>")
                               .arg(cell.y * side + cell.x)
                               .arg(centre.x())
                               .arg(centre.y())
                               .toUtf8();
            }
            const Map map =
                files_.open("a.tmx", layout.map(layer("Walls", tiles) + "<objectgroup>" + markers + "</objectgroup>"))
                    ->scenario.map;
            const auto placeOf = [&](Cell cell) {
                return map.locate("m" + std::to_string(cell.y * side + cell.x)).value();
            };
            QCOMPARE(map.grid.size().area() - map.blockedCells(), tiles.count('0'));
            for (const Cell cell : allCells()) {
                QCOMPARE(map.terrainAt(placeOf(cell)).blocked(), tiles[2 * (cell.y * side + cell.x)] == '1');
                for (const Cell other : allCells()) {
                    const Cell apart = placeOf(other) - placeOf(cell);
                    const QPointF pixels = layout.centreOf(other) - layout.centreOf(cell);
                    QCOMPARE(std::abs(apart.x) + std::abs(apart.y) == 1,
                             std::abs(pixels.x()) == 16 && std::abs(pixels.y()) == 16);
                }
            }
        }
    }

    void aThinBoxIsABarrierOnAnEdgeAndAWallInTheMiddle() {
        const auto paint = [&](const QByteArray& y) {
            const Map map = files_
                                .open("a.tmx", tmx("<objectgroup name='Walls'><object y='" + y +
                                                   "' width='30' height='2'/></objectgroup>"))
                                ->scenario.map;
            return rowsOf(map) + ' ' + std::to_string(map.barriers.count());
        };
        QCOMPARE(paint("9"), ".../... 3");
        QCOMPARE(paint("10"), ".../... 3");
        QCOMPARE(paint("12.2"), ".../### 0");
    }

    void aThinBoxThatOverlapsAWallTakesUpNoMore() {
        const QByteArray thin = "<object y='7.6' width='30' height='6'/>";
        const QByteArray thick = "<object width='20' height='10'/>";
        for (const QByteArray& boxes : std::array<QByteArray, 2>{thin + thick, thick + thin})
            QCOMPARE(files_.read("a.tmx", tmx("<objectgroup name='Walls'>" + boxes + "</objectgroup>")), "##./..#");
    }

    void eachSideHasItsFlag() {
        for (const auto& [name, from] : {std::pair{"ge_collide_left", Cell{0, 1}},
                                         {"collideRight", {2, 1}},
                                         {"ge_collide_up", {1, 0}},
                                         {"solid_bottom", {1, 2}}}) {
            const QByteArray body =
                "<tileset firstgid='1'>" + tile(0, name) + "</tileset>" + layer("a", "0,0,0,0,1,0,0,0,0");
            const Map map = files_.open("a.tmx", tmx(body, "width='3' height='3'"))->scenario.map;
            QVERIFY2(map.barriers.all() == (std::vector{Barrier{from, {1, 1}, true}}), name);
        }
    }

    void aWorldIsOneMap() {
        files_.put("w/m_0_0.tmx",
                   tmx(layer("Walls") + "<objectgroup><object id='1' name='a' x='25' y='5'/></objectgroup>"));
        files_.put("w/m_1_-1.tmx", tmx(layer("Walls", "0,0,0,0,0,1") +
                                       "<objectgroup><object id='1' name='b' x='5' y='5'/></objectgroup>"));
        for (const char* world :
             {"{'maps':[{'fileName':'m_0_0.tmx','x':0,'y':0},{'fileName':'m_1_-1.tmx','x':30,'y':-10}]}",
              "{'patterns':[{'regexp':'m_(-?[0-9]+)_(-?[0-9]+)','multiplierX':30,'multiplierY':10}]}"}) {
            const auto opened = files_.open("w/all.world", json(world));
            QVERIFY2(opened, opened ? "" : opened.error().message.c_str());
            QCOMPARE(rowsOf(opened->scenario.map), "###.../#....#/.#.###");
            QCOMPARE(markersOf(opened->scenario.map), "a@2,1 b@3,0");
            QCOMPARE(opened->scenario.map.source->parts, (std::vector<std::string>{"m_0_0.tmx", "m_1_-1.tmx"}));
        }
    }

    void aWorldsFaultsNameTheMap() {
        files_.put("w/small.tmx", tmx(layer("Walls")));
        files_.put("w/large.tmx", Layout().map({}));
        const auto read = [&](const QByteArray& second) {
            return files_.read("w/bad.world",
                               json("{'maps':[{'fileName':'small.tmx'},{'fileName':'" + second + "','x':30}]}"));
        };
        VERIFY_SAYS(read("gone.tmx"), "gone.tmx");
        VERIFY_SAYS(read("large.tmx"), "large.tmx:1:");
        VERIFY_SAYS(read("bad.world"), "not a Tiled map");
        VERIFY_SAYS(files_.read("w/bad.world", "{}"), "lists no maps");
    }
};

GRIDWRIGHT_TEST("tiled_geometry_test", TiledGeometryTest)

} // namespace tiled_geometry_test

#include "tiled_geometry_test.moc"
