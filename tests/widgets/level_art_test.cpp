// A level's art against Tiled's own tmxrasterizer, and against the cells that it lies under.
#include "support/editor/editor.h"
#include "support/test_main.h"

#include "app/files/disk.h"
#include "app/files/formats.h"
#include "widgets/map/view/art_underlay.h"
#include "widgets/map/view/map_picture.h"

#include <gridwright/base/random.h>
#include <gridwright/io/levels/mapping.h>
#include <gridwright/scenario/edit.h>

#include <QPainter>
#include <QProcess>

namespace level_art_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

struct Layout {
    const char* name;
    const char* attributes;
    QSize tile;
};

const std::array<Layout, 8> layouts{{
    {"orthogonal", "orientation='orthogonal'", {16, 16}},
    {"oblong", "orientation='orthogonal' renderorder='left-up'", {24, 10}},
    {"isometric", "orientation='isometric'", {32, 16}},
    {"staggered rows", "orientation='staggered' staggeraxis='y' staggerindex='odd'", {32, 16}},
    {"staggered columns", "orientation='staggered' staggeraxis='x' staggerindex='even'", {32, 16}},
    {"hex rows", "orientation='hexagonal' staggeraxis='y' staggerindex='odd' hexsidelength='12'", {24, 28}},
    {"even hex rows", "orientation='hexagonal' staggeraxis='y' staggerindex='even' hexsidelength='8'", {20, 20}},
    {"hex columns", "orientation='hexagonal' staggeraxis='x' staggerindex='even' hexsidelength='12'", {28, 24}},
}};

QString mapOf(const Layout& layout, Size size, const QString& content) {
    return QString("<map version='1.8' %1 width='%2' height='%3' tilewidth='%4' tileheight='%5'>%6</map>")
        .arg(layout.attributes)
        .arg(size.width)
        .arg(size.height)
        .arg(layout.tile.width())
        .arg(layout.tile.height())
        .arg(content);
}

QString layerOf(Size size, const QString& attributes, const std::function<unsigned()>& nextTile) {
    QStringList tiles;
    while (tiles.size() < size.area())
        tiles << QString::number(nextTile());
    return QString("<layer width='%1' height='%2' %3><data encoding='csv'>%4</data></layer>")
        .arg(size.width)
        .arg(size.height)
        .arg(attributes, tiles.join(','));
}

/// Blots of colour, with holes. Some are magenta, which a tileset may name as transparent.
QImage blots(Random& random, QSize size) {
    QImage image(size, QImage::Format_ARGB32);
    image.fill(0);
    QPainter painter(&image);
    for (int y = 0; y < size.height(); y += 7)
        for (int x = 0; x < size.width(); x += 9)
            if (random.chance(0.85))
                painter.fillRect(x, y, 9, 7, QColor(random.chance(0.1) ? 0xff00ff : random.below(1 << 24)));
    painter.end();
    return image;
}

/// With `turned`, it also has what is resampled, where two painters may pick different pixels along an edge.
QString randomMap(const Home& home, const Layout& layout, Random& random, bool turned) {
    const Size size{random.between(8, 14), random.between(8, 14)};
    const QSize tile = layout.tile;
    const QSize large(tile.width() * 2, tile.height() * 3);
    blots(random, tile * 4 + QSize(10, 10)).save(home.path("small.png"));
    blots(random, large * 2).save(home.path("large.png"));
    blots(random, {50, 36}).save(home.path("one.png"));
    const auto number = [&](int low, int high) { return QString::number(random.between(low, high)); };
    QString content =
        QString("<tileset firstgid='1' name='s' tilewidth='%1' tileheight='%2' margin='2' spacing='2'>"
                "<image source='small.png'/></tileset>"
                "<tileset firstgid='17' name='l' tilewidth='%3' tileheight='%4'><tileoffset x='%5' y='%6'/>"
                "<image source='large.png' trans='ff00ff'/></tileset>"
                "<tileset firstgid='21' name='c' tilewidth='50' tileheight='36'>"
                "<tile id='0'><image source='one.png' width='50' height='36'/></tile></tileset>")
            .arg(tile.width())
            .arg(tile.height())
            .arg(large.width())
            .arg(large.height())
            .arg(number(-9, 9), number(-9, 9));
    // Among hexagons the third and fourth bits turn a tile by 60 and 120 degrees.
    const bool hexagons = QString(layout.attributes).contains("hexagonal");
    const unsigned flips = !hexagons ? 0xe : turned ? 0xf : 0xc;
    const auto tiles = [&](double share, int last) {
        return [=, &random] {
            return random.chance(share) ? random.between(1, last) | (random.below(16) & flips) << 28 : 0;
        };
    };
    content += layerOf(size, "name='a'", tiles(0.9, 16));
    content += QString("<imagelayer offsetx='%1' offsety='%2' opacity='0.8'><image source='large.png'/></imagelayer>")
                   .arg(number(0, 60), number(0, 30));
    content += layerOf(size, "name='b'", tiles(0.15, 21));
    content += layerOf(size, "name='c' visible='0'", tiles(0.5, 21));
    content += "<group offsetx='20' offsety='11' opacity='0.9'>";
    content += layerOf(size,
                       QString("name='d' opacity='0.6' tintcolor='#80ffc0' offsetx='%1' offsety='%2'")
                           .arg(number(-20, 9), number(-11, 9)),
                       tiles(0.2, 20));
    content += "<objectgroup name='e'>";
    for (int id = 1; id <= 6; ++id)
        content += QString("<object id='%1' gid='%2' x='%3' y='%4' %5/>")
                       .arg(id)
                       .arg(random.between(1, 21) | static_cast<unsigned>(random.below(4)) << 30)
                       .arg(2 * random.between(10, 60))
                       .arg(2 * random.between(10, 40))
                       .arg(turned ? QString("width='%1' height='%2' rotation='%3'")
                                         .arg(number(20, 70), number(20, 70), number(0, 359))
                                   : "");
    return home.put("random.tmx", mapOf(layout, size, content + "</objectgroup></group>").toStdString());
}

std::shared_ptr<const LevelArt> artOf(const QString& path, const ReadPictureFile& read = readFile) {
    auto level = readLevel(path);
    if (!level) qFatal("%s", level.error().message.c_str());
    Progress progress;
    return std::make_shared<const LevelArt>(std::make_shared<const levels::Level>(*std::move(level)), read, progress);
}

QImage drawnByTiled(const Home& home, const QString& path) {
    const QString picture = home.path("tiled.png");
    const int status = QProcess::execute("tmxrasterizer", {"-platform", "offscreen", "--no-smoothing", path, picture});
    return status == 0 ? QImage(picture) : QImage();
}

/// As Tiled lays it out, with `shrink` of the level's pixels to each of the image's.
QImage drawnByUs(const LevelArt& art, QSize size, double shrink = 1) {
    const auto& [xAxis, yAxis, origin] = art.level()->art.toPixels;
    const QTransform toPixels(xAxis.x, xAxis.y, yAxis.x, yAxis.y, origin.x, origin.y);
    LevelArt::Stamps stamps;
    return art.draw(size, QTransform::fromScale(shrink, shrink) * toPixels.inverted(), stamps);
}

int distance(QRgb a, QRgb b) {
    return std::max({std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)), std::abs(qBlue(a) - qBlue(b)),
                     std::abs(qAlpha(a) - qAlpha(b))});
}

/// The share of `a`'s pixels that are no mixture of `b`'s within `slack` pixels.
double shareDiffering(const QImage& a, const QImage& b, int slack) {
    const auto matches = [&](QPoint pixel) {
        const QRect near = QRect(pixel, pixel).adjusted(-slack, -slack, slack, slack) & b.rect();
        return std::ranges::all_of(std::array{0, 8, 16, 24}, [&](int shift) {
            const auto channel = [shift](QRgb colour) { return static_cast<int>(colour >> shift & 255); };
            int least = 255;
            int most = 0;
            for (int y = near.top(); y <= near.bottom(); ++y)
                for (int x = near.left(); x <= near.right(); ++x) {
                    least = std::min(least, channel(qPremultiply(b.pixel(x, y))));
                    most = std::max(most, channel(qPremultiply(b.pixel(x, y))));
                }
            const int own = channel(qPremultiply(a.pixel(pixel)));
            return least - 4 <= own && own <= most + 4;
        });
    };
    int count = 0;
    for (int y = 0; y < a.height(); ++y)
        for (int x = 0; x < a.width(); ++x)
            count += !matches({x, y});
    return 1.0 * count / a.width() / a.height();
}

constexpr QRgb grass = 0xff20c040;
constexpr QRgb brick = 0xffd03010;

/// Grass everywhere, and a brick on each wall. Both are only as large as a cell's own shape.
QString brickMap(const Home& home, const Layout& layout, Size size, const std::function<bool()>& isWall) {
    const double width = layout.tile.width();
    const double height = layout.tile.height();
    QImage tiles(2 * layout.tile.width(), layout.tile.height(), QImage::Format_ARGB32);
    tiles.fill(0);
    QPainter painter(&tiles);
    const QString attributes = layout.attributes;
    const double side = attributes.section("hexsidelength='", 1).section('\'', 0, 0).toInt();
    const QPointF cut = attributes.contains("orthogonal") ? QPointF()
                        : attributes.contains("axis='x'") ? QPointF((width - side) / 2, height / 2)
                                                          : QPointF(width / 2, (height - side) / 2);
    painter.setPen(Qt::NoPen);
    for (const QRgb colour : {grass, brick}) {
        painter.setBrush(QColor(colour));
        painter.drawPolygon(QList<QPointF>{{cut.x(), 0},
                                           {width - cut.x(), 0},
                                           {width, cut.y()},
                                           {width, height - cut.y()},
                                           {width - cut.x(), height},
                                           {cut.x(), height},
                                           {0, height - cut.y()},
                                           {0, cut.y()}});
        painter.translate(width, 0);
    }
    painter.end();
    tiles.save(home.path("bricks.png"));
    const QString content =
        QString("<tileset firstgid='1' name='t' tilewidth='%1' tileheight='%2'><image source='bricks.png'/></tileset>")
            .arg(width)
            .arg(height) +
        layerOf(size, "name='Grass'", [] { return 1; }) +
        layerOf(size, "name='Collision'", [&] { return isWall() ? 2 : 0; });
    return home.put("bricks.tmx", mapOf(layout, size, content).toStdString());
}

Map importOf(const LevelArt& art, const Mapping& mapping = {}) {
    return applyMapping(*art.level(), mapping, art.level()->terrains)->map;
}

/// Draws frames as a view does.
struct Viewer {
    QImage frame(const std::shared_ptr<const LevelArt>& art, const Map& map, const Projection& view, double ratio = 1) {
        Raster raster;
        picture.update(map);
        picture.compose(raster, view, ratio);
        if (!underlay.update({art, art->unitsPerCell(map), 0}, map)) qFatal("The art does not fit the map");
        underlay.remember(raster);
        QImage image((view.viewSize * ratio).toSize(), QImage::Format_RGB32);
        image.setDevicePixelRatio(ratio);
        picture.magnify(raster, view, 0x123456, image, &underlay);
        return image;
    }

    MapPicture picture;
    ArtUnderlay underlay;
};

void addLayoutRows() {
    QTest::addColumn<int>("index");
    for (int index = 0; index < std::ssize(layouts); ++index)
        QTest::newRow(layouts[index].name) << index;
}

} // namespace

class LevelArtTest : public QObject {
    Q_OBJECT

private slots:
    void looksAsInTiled_data() { addLayoutRows(); }
    void looksAsInTiled() {
        QFETCH(int, index);
        const Home home;
        for (int seed = 0; seed < 4; ++seed) {
            Random random(10 * index + seed);
            const bool turned = seed == 3;
            const QString path = randomMap(home, layouts[index], random, turned);
            QImage expected = drawnByTiled(home, path);
            QVERIFY2(!expected.isNull(), "tmxrasterizer did not run. Debian's package is tiled.");
            // Tiled adds room for the layers' offsets, which lies outside the map.
            expected = expected.copy(0, 0, expected.width() - 60, expected.height() - 30);
            const auto art = artOf(path);
            QCOMPARE(art->notes(), QStringList());
            const double share = shareDiffering(drawnByUs(*art, expected.size()), expected, turned ? 1 : 0);
            QVERIFY2(share <= (turned ? 0.003 : 0),
                     qPrintable(QString("Seed %1: %2 of the pixels differ").arg(seed).arg(share)));
        }
    }

    void liesUnderItsCells_data() { addLayoutRows(); }
    void liesUnderItsCells() {
        QFETCH(int, index);
        const Home home;
        Random random(index);
        const auto art = artOf(brickMap(home, layouts[index], {13, 16}, [&] { return random.chance(0.4); }));
        const Scenario imported{.map = importOf(*art)};
        Viewer viewer;
        for (const Rect area : {imported.map.grid.bounds(), Rect{3, 1, 8, 9}, Rect{-1, -3, 12, 14}})
            for (const auto& [zoom, ratio] : {std::pair{3.7, 2.0}, {8.0, 1.0}, {21.3, 1.0}, {60.0, 1.0}}) {
                const Map map = resizeMap(imported, area).map;
                const Projection view{{7, -2}, zoom, QSize(15, 15) * zoom, map.shape};
                const QImage frame = viewer.frame(art, map, view, ratio);
                int bricks = 0;
                int lawns = 0;
                for (int y = 0; y < std::min(area.height, 13); ++y)
                    for (Cell cell{0, y}; cell.x < std::min(area.width, 13); ++cell.x) {
                        const QPointF centre = view.centreOf(cell) * ratio;
                        const QRgb colour = frame.pixel(static_cast<int>(centre.x()), static_cast<int>(centre.y()));
                        const bool plain = distance(colour, 0xff000000 | map.terrainAt(cell).colour) < 40;
                        const bool wall = map.terrainAt(cell).blocked();
                        QVERIFY2(plain || distance(colour, wall ? brick : grass) < 60, toString(cell).c_str());
                        (wall ? bricks : lawns) += !plain;
                    }
                QVERIFY(bricks > 5 && lawns > 5);
            }
    }

    void keepsItsColoursFromAfar_data() { addLayoutRows(); }
    void keepsItsColoursFromAfar() {
        QFETCH(int, index);
        const Home home;
        int count = 0;
        const auto art = artOf(brickMap(home, layouts[index], {300, 300}, [&] { return count++ >= 150 * 300; }));
        const Map map = importOf(*art);
        Viewer viewer;
        for (const double zoom : {0.1, 0.3, 0.7, 1.3, 2.5}) {
            const Projection view{
                {}, zoom, QSize(2, 2) + QSize(map.grid.size().width, map.grid.size().height) * zoom, map.shape};
            const QImage frame = viewer.frame(art, map, view);
            const Cell middle{map.grid.size().width / 2, map.grid.size().height / 2};
            for (const Cell cell : {middle + Cell{-50, -70}, middle + Cell{50, 70}})
                QCOMPARE_LT(
                    distance(frame.pixel(view.centreOf(cell).toPoint()), map.terrainAt(cell).blocked() ? brick : grass),
                    64);
        }
    }

    void panningDrawsWhatAFreshViewWould() {
        const Home home;
        Random random(5);
        const auto art = artOf(randomMap(home, layouts[2], random, true));
        const Map map = importOf(*art, {{{"layer=b"}}});
        Viewer panned;
        for (int step = 0; step < 12; ++step) {
            const Projection view{
                QPoint(random.between(-300, 100), random.between(-300, 100)), step < 6 ? 47.3 : 30, {260, 200}};
            QCOMPARE(panned.frame(art, map, view), Viewer().frame(art, map, view));
        }
    }

    void aPictureLiesUnderItsLargerCells() {
        const Home home;
        QImage image(40, 24, QImage::Format_RGB32);
        image.fill(0xffe080);
        QPainter(&image).fillRect(16, 8, 8, 4, QColor(0x600020));
        QVERIFY(image.save(home.path("plan.png")));
        const auto art = artOf(home.path("plan.png"));
        const Map map = importOf(*art, {.cellSize = 4});
        const Projection view{{}, 20, {200, 120}};
        const QImage frame = Viewer().frame(art, map, view);
        for (int y = 0; y < 6; ++y)
            for (Cell cell{0, y}; cell.x < 10; ++cell.x)
                QCOMPARE_LT(distance(frame.pixel(view.centreOf(cell).toPoint()),
                                     map.terrainAt(cell).blocked() ? 0xff600020 : 0xffffe080),
                            4);
        QCOMPARE(map.blockedCells(), 2);
    }

    void picturesThatCannotBeUsedAreNamed() {
        const Home home;
        Random random(1);
        const QString path = randomMap(home, layouts[0], random, false);
        QVERIFY(QFile::remove(home.path("large.png")));
        home.put("one.png", "<svg/>");
        const auto art = artOf(path);
        QVERIFY(!art->empty());
        QCOMPARE(art->notes().size(), 2);
        QCOMPARE(art->notes().filter("large.png: cannot read").size(), 1);
        QCOMPARE(art->notes().filter("one.png: not a PNG").size(), 1);
        QVERIFY(artOf(path, [](const QString&) { return Error{"gone"}; })->empty());

        const levels::Picture small{home.path("small.png").toStdString()};
        QVERIFY(loadArtPicture(small, readFile, 74 * 74 * 4));
        const auto refused = loadArtPicture(small, readFile, 74 * 74 * 4 - 1);
        QVERIFY(!refused && refused.error().message.ends_with("need more than 512 MiB"));
    }
};

GRIDWRIGHT_TEST("level_art_test", LevelArtTest)

} // namespace level_art_test

#include "level_art_test.moc"
