// A level's art in the window: its slider, what is drawn over it, and how it follows the map's source.
#include "support/editor/paths_editor.h"
#include "support/test_main.h"

#include "app/files/formats.h"
#include "widgets/document/live_run.h"
#include "widgets/map/view/document_art.h"

#include <QLabel>
#include <QSlider>
#include <QStatusBar>

namespace showing_art_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

constexpr QRgb grass = 0x20a040;
constexpr QRgb sand = 0xc09020;
constexpr Cell lawn{1, 4};
constexpr Cell hedge{3, 4};

void putTiles(const Home& home, QRgb colour) {
    QImage tile(8, 8, QImage::Format_RGB32);
    tile.fill(colour);
    QVERIFY(tile.save(home.path("tile.png")));
}

/// Its one wall looks just as its floor does.
QString putLevel(const Home& home, const QString& more = {}) {
    const auto layer = [](const QString& name, const std::function<bool(int)>& holds) {
        QStringList tiles;
        while (tiles.size() < 36)
            tiles << (holds(static_cast<int>(tiles.size())) ? "1" : "0");
        return QString("<layer name='%1' width='6' height='6'><data encoding='csv'>%2</data></layer>")
            .arg(name, tiles.join(','));
    };
    const QString map = "<map orientation='orthogonal' width='6' height='6' tilewidth='8' tileheight='8'>"
                        "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8' columns='1' tilecount='1'>"
                        "<image source='tile.png' width='8' height='8'/></tileset>" +
                        layer("Lawn", [](int) { return true; }) +
                        layer("Collision", [](int cell) { return cell == hedge.y * 6 + hedge.x; }) + more + "</map>";
    return home.put("garden.tmx", map.toStdString());
}

int distance(QRgb a, QRgb b) {
    return std::abs(qRed(a) - qRed(b)) + std::abs(qGreen(a) - qGreen(b)) + std::abs(qBlue(a) - qBlue(b));
}

/// Off the cell's centre, where a path would be.
QRgb colourOf(MapView* view, Cell cell) {
    const Projection projection = view->projection();
    return view->grab().toImage().pixel((projection.centreOf(cell) + QPointF(0.3, 0.1) * projection.zoom).toPoint());
}

class ArtEditor : public PathsEditor {
public:
    ArtEditor(const Home& home, const QString& path) : PathsEditor(home) {
        QVERIFY(file().open(path));
        showWorkspace("paths");
        waitForArt();
    }

    void waitForArt() {
        QTRY_VERIFY(!document().findChild<ArtLoader*>()->findChild<Job*>()->isBusy());
        results();
    }

    QSlider* slider() { return statusBar()->findChild<QSlider*>(); }
    QLabel* note() { return findChild<QLabel*>("art-note"); }
    int from(QRgb colour, Cell cell) { return distance(colourOf(view(), cell), colour); }
    bool isPlain(Cell cell) { return from(document().map().terrainAt(cell).colour, cell) == 0; }
};

} // namespace

class ShowingArtTest : public QObject {
    Q_OBJECT

private slots:
    void theSliderFadesFromArtToTerrain() {
        const Home home;
        putTiles(home, grass);
        ArtEditor editor(home, putLevel(home));
        QSlider* slider = editor.slider();
        QVERIFY(slider->isVisible() && !editor.note()->isVisible());
        QCOMPARE_LT(editor.from(grass, lawn), 50);
        QCOMPARE_GT(editor.from(colourOf(editor.view(), lawn), hedge), 50);

        const auto along = [&](int percent) { return QPoint(slider->width() * percent / 100, slider->height() / 2); };
        dragThrough(slider, {along(32), along(10), along(-20)});
        QCOMPARE_LT(editor.from(grass, lawn) + editor.from(grass, hedge), 10);
        dragThrough(slider, {along(4), along(50), along(120)});
        QVERIFY(editor.isPlain(lawn) && editor.isPlain(hedge) && !editor.action("Level Art")->isChecked());
        QTest::keyClick(slider, Qt::Key_PageDown);
        QCOMPARE(slider->value(), 75);

        editor.press(Qt::CTRL | Qt::SHIFT | Qt::Key_L);
        QVERIFY(editor.isPlain(lawn));
        editor.press(Qt::CTRL | Qt::SHIFT | Qt::Key_L);
        QVERIFY(slider->value() == 75 && !editor.isPlain(lawn) && !editor.document().isModified());
    }

    void everyViewOfTheMapHasIt() {
        const Home home;
        putTiles(home, grass);
        ArtEditor editor(home, putLevel(home));
        editor.trigger("Side by Side");
        editor.results();
        const QList<MapView*> views = editor.workspace().findChildren<MapView*>();
        QCOMPARE_GE(views.size(), 3);
        for (MapView* view : views) {
            view->grab(); // The minimap has no size until then.
            QCOMPARE_LT(distance(colourOf(view, lawn), grass), 50);
        }
        editor.showWorkspace("machines");
        QVERIFY(!editor.slider()->isVisible());
        editor.showWorkspace("world");
        QVERIFY(editor.slider()->isVisible());
        QTRY_VERIFY(distance(colourOf(editor.part<MapView>(), lawn), grass) < 50);
    }

    void worldHasNoGhosts() {
        const Home home;
        putTiles(home, sand);
        QVERIFY(QFile::rename(home.path("tile.png"), home.path("thing.png")));
        putTiles(home, grass);
        const QStringList names{"guard", "door", "key", "vase"};
        QString things = "<tileset firstgid='2' name='u' tilewidth='8' tileheight='8' columns='1' tilecount='1'>"
                         "<image source='thing.png' width='8' height='8'/></tileset><objectgroup name='Things'>";
        for (int x = 0; x < names.size(); ++x)
            things += QString("<object id='%1' name='%2' gid='2' x='%3' y='8' width='8' height='8'/>")
                          .arg(x + 1)
                          .arg(names[x])
                          .arg(8 * x);
        Scenario scenario = *openFile(putLevel(home, things + "</objectgroup>"));
        World& world = scenario.world;
        QCOMPARE(world.objects.size(), 4U);
        world.types.push_back({.id = {1}, .name = "u"});
        world.placements.push_back({.id = {1},
                                    .name = "Ada",
                                    .prototype = {.type = {1}},
                                    .area = {5, 5, 1, 1},
                                    .data = world.objects[0].data});
        world.zones.push_back({.id = {1}, .name = "way", .area = {5, 3, 1, 1}, .data = world.objects[1].data});
        world.gates.push_back({.id = {1}, .name = "way", .zone = {1}, .door = true});
        world.objects.erase(world.objects.begin(), world.objects.begin() + 2);
        scenario.schedule.scripts.push_back({{1}, "main", "after(0.1, () => removeObject('key'))"});
        QVERIFY(exportFile(scenario, home.path("garden.gridwright")));

        ArtEditor editor(home, home.path("garden.gridwright"));
        const auto shownIn = [&](MapView* view) {
            QStringList shown;
            for (int x = 0; x < names.size(); ++x)
                if (distance(colourOf(view, {x, 0}), sand) < 50) shown << names[x];
            return shown.join(' ');
        };
        QCOMPARE(shownIn(editor.view()), "guard door key vase");
        editor.showWorkspace("world");
        editor.trigger("Hide Zones and Objects");
        auto* view = editor.part<MapView>();
        QTRY_COMPARE(shownIn(view), "key vase");
        LiveRun& run = LiveRun::of(editor.document());
        run.setPlaying(true);
        QTRY_COMPARE(shownIn(view), "vase");
        editor.trigger("Level Art");
        QCOMPARE(shownIn(view), "");
        editor.trigger("Level Art");
        QCOMPARE(shownIn(view), "vase");
        run.setPlaying(false);
        run.seek(0);
        QTRY_COMPARE(shownIn(view), "key vase");
    }

    void paintAndSearchesStandOut() {
        const Home home;
        putTiles(home, grass);
        ArtEditor editor(home, putLevel(home));
        editor.trigger("Eraser");
        editor.drag({hedge});
        hover(editor.view(), editor.at({0, 0}));
        QCOMPARE_LT(editor.from(editor.document().map().terrains.front().colour, hedge), 80);

        editor.document().submit("Ends", SetQuery{{.start = Cell{1, 5}, .goal = Cell{1, 0}}});
        editor.raceOnly({{Algorithm::AStar}});
        editor.race().seek(editor.race().length());
        const QRgb closed = colourOf(editor.view(), lawn);
        editor.trigger("Level Art");
        QCOMPARE_LT(editor.from(closed, lawn), distance(closed, grass));
    }

    void itFollowsTheSourceAndItsPictures() {
        const Home home;
        ArtEditor editor(home, putLevel(home));
        QVERIFY(editor.isPlain(lawn) && !editor.slider()->isVisible() && editor.note()->isVisible());
        QVERIFY(editor.note()->toolTip().contains("tile.png"));
        putTiles(home, sand);
        QTRY_VERIFY(editor.from(sand, lawn) < 50);
        QVERIFY(editor.slider()->isVisible() && !editor.note()->isVisible());

        const Scenario& scenario = editor.document().scenario();
        QVERIFY(editor.document().submit("Resize", resizeMap(scenario, {-2, 0, 8, 6})));
        editor.results();
        QVERIFY(editor.isPlain(lawn) && editor.from(sand, {2, 4}) < 50);
        QVERIFY(editor.document().submit("Blank", ReplaceMap{{Grid({8, 6})}, scenario.paths}));
        QVERIFY(editor.isPlain({2, 4}) && !editor.slider()->isVisible());
        editor.trigger("Undo Blank");
        QTRY_VERIFY(editor.from(sand, {2, 4}) < 50);
    }

    void aScenarioKeepsItsBlendAndNeedsNoSource() {
        const Home home;
        putTiles(home, grass);
        const QString saved = home.path("garden.gridwright");
        QVERIFY(exportFile(*openFile(putLevel(home)), saved));
        {
            ArtEditor editor(home, saved);
            QTest::keyClick(editor.slider(), Qt::Key_Home);
            QVERIFY(editor.close());
        }
        {
            ArtEditor editor(home, saved);
            QCOMPARE_LT(editor.from(grass, hedge), 5);
        }
        QVERIFY(QFile::remove(home.path("garden.tmx")));
        ArtEditor editor(home, saved);
        QVERIFY(editor.isPlain(lawn) && !editor.slider()->isVisible() && !editor.note()->isVisible());
        QVERIFY(editor.bannerText().contains("garden.tmx, is missing, so it has no art"));
    }
};

GRIDWRIGHT_TEST("showing_art_test", ShowingArtTest)

} // namespace showing_art_test

#include "showing_art_test.moc"
