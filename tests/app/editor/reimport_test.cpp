// Re-import, Revert to Source and Import Map in the window, on Tiled files that change between the steps.
#include "support/data.h"
#include "support/editor/paths_editor.h"
#include "support/test_main.h"

#include "app/files/formats.h"
#include "widgets/kit/banner.h"
#include "widgets/map/view/document_art.h"
#include "widgets/map/view/map_view.h"
#include "widgets/world/stage/object_layer.h"

#include <gridwright/scenario/baseline.h>

#include <QDir>
#include <QLabel>
#include <QPushButton>
#include <QTableView>
#include <QToolButton>

namespace reimport_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// A level of 10 px tiles whose walls are the # of the rows. Its tileset is "t.png".
std::string levelOf(std::initializer_list<std::string_view> rows, std::string_view objects = {}) {
    std::string tiles;
    for (const std::string_view row : rows)
        for (const char cell : row)
            tiles += concat(tiles.empty() ? "" : ",", cell == '#' ? 1 : 0);
    return concat("<map width='", rows.begin()->size(), "' height='", rows.size(), "' tilewidth='10' tileheight='10'>",
                  "<tileset firstgid='1' tilewidth='10' tileheight='10' tilecount='1' columns='1'>",
                  "<image source='t.png' width='10' height='10'/></tileset><layer name='Walls'><data encoding='csv'>",
                  tiles, "</data></layer><objectgroup name='Things'>", objects, "</objectgroup></map>");
}

/// A guard in row 0, whose route starts at 0,2.
std::string guardAt(int column, int routeLength) {
    return concat("<object id='1' name='Bob' type='guard' x='", column * 10 + 5, "' y='5'><properties>",
                  "<property name='route' type='object' value='2'/></properties><point/></object>",
                  "<object id='2' name='beat' x='5' y='25'><polyline points='0,0 ", routeLength * 10, ",0'/></object>");
}

void openPath(Editor& editor, const QString& path) {
    const Answers answers{choose(path)};
    editor.trigger("Open");
}

/// Saves the level as a scenario in which its guards are agents, and opens that.
void openWithGuards(const Home& home, Editor& editor, const std::string& level) {
    const auto imported = openFile(home.put("a.tmx", level), {.objects = {{"guard", ObjectRole::Agent}}});
    QVERIFY(imported && exportFile(imported->scenario, home.path("a.gridwright")));
    openPath(editor, home.path("a.gridwright"));
}

void pressButton(QDialog& dialog, const QString& text) {
    for (auto* button : dialog.findChildren<QPushButton*>())
        if (button->text().remove('&') == text) {
            QTRY_VERIFY(button->isEnabled());
            return QTest::mouseClick(button, Qt::LeftButton);
        }
    QFAIL(qPrintable("No button says " + text));
}

Answers::Answer pressing(const QStringList& buttons) {
    return [=](QDialog& dialog) {
        for (const QString& button : buttons)
            pressButton(dialog, button);
    };
}

QString conflictsIn(QDialog& dialog) {
    auto* table = dialog.findChild<QTableView*>();
    QStringList rows;
    for (int row = 0; row < table->model()->rowCount(); ++row)
        rows << cellText(table, row, 0) + " | " + cellText(table, row, 1) + " | " + cellText(table, row, 2);
    return rows.join('\n');
}

void change(Editor& editor, Edit edit) {
    QVERIFY(editor.document().submit("Change", std::move(edit)));
}

void paintCell(Editor& editor, Cell cell, TerrainId terrain) {
    Grid grid = editor.document().map().grid;
    grid.set(cell, terrain);
    change(editor, PaintCells{grid.patchSince(editor.document().map().grid)});
}

std::string doubleQuoted(std::string json) {
    std::ranges::replace(json, '\'', '"');
    return json;
}

void putRedTileset(const Home& home) {
    QImage tile(10, 10, QImage::Format_RGB32);
    tile.fill(Qt::red);
    QVERIFY(tile.save(home.path("t.png")));
}

void takeOffer(Editor& editor, const QString& text) {
    QCoreApplication::processEvents(); // The layout shows a new button.
    for (auto* button : editor.findChild<Banner*>()->findChildren<QToolButton*>())
        if (button->isVisible() && button->text().remove('&') == text) return QTest::mouseClick(button, Qt::LeftButton);
    QFAIL(qPrintable("The banner does not offer " + text));
}

/// The object with this id stands in that column.
std::string namesakes(std::initializer_list<int> ids, std::string_view className = "guard") {
    std::string objects;
    for (const int id : ids)
        objects += concat("<object id='", id, "' name='Bob' type='", className, "' x='", id * 10 + 5,
                          "' y='5'><point/></object>");
    return levelOf({"......", "#....."}, objects);
}

} // namespace

class ReimportTest : public QObject {
    Q_OBJECT

private slots:
    void aScenarioWithNoBaselineKeepsItsWork() {
        const Home home;
        PathsEditor editor(home, "S.G");
        for (const QString name : {"l.tmx", "reimport.gridwright"})
            home.put(name, readBytes(sourcePath("tests/app/editor/reimport/" + name)));
        openPath(editor, home.path("reimport.gridwright"));
        {
            const Answers answers{[](QDialog& dialog) {
                QCOMPARE(conflictsIn(dialog), "1 cell at 1,2 | gate | floor\n1 cell at 3,2 | wall | floor\n"
                                              "marker 'shrine' | there | not there");
                QTest::keyClick(&dialog, Qt::Key_Return);
            }};
            editor.trigger("Re-import");
        }
        QCOMPARE(editor.rows(), ".##.\n..#.\n.g.#\n");
        QVERIFY(editor.document().map().locate("shrine") == (Cell{3, 1}));
        QVERIFY2(editor.bannerText().contains("2 cells, 1 marker"), qPrintable(editor.bannerText()));
        editor.trigger("Re-import"); // It asks no more.
        QCOMPARE(editor.document().history().count(), 1);
    }

    void aGuardAndItsRouteMoveAndTheWorkStays() {
        const Home home;
        PathsEditor editor(home, "S.G");
        openWithGuards(home, editor, levelOf({".....", ".#...", "....."}, guardAt(0, 2)));
        paintCell(editor, {3, 1}, wallTerrain);
        Placement guard = editor.document().scenario().world.placements.at(0);
        guard.prototype.team = 3;
        change(editor, putItem(guard));
        editor.trigger("Save");
        openPath(editor, home.path("a.gridwright"));
        const Scenario before = editor.document().scenario();

        home.put("a.tmx", levelOf({".....", "##...", "....."}, guardAt(4, 3)));
        editor.press(Qt::CTRL | Qt::SHIFT | Qt::Key_I);
        QCOMPARE(editor.rows(), ".....\n##.#.\n.....\n");
        const World& world = editor.document().scenario().world;
        guard.area.x = 4;
        QVERIFY(world.placements == std::vector{guard});
        QVERIFY(findById(world.routes, guard.prototype.route)->points.back() == (Cell{3, 2}));
        editor.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(editor.document().scenario() == before);

        editor.trigger("Revert to Source");
        QCOMPARE(editor.rows(), ".....\n##...\n.....\n");
        QCOMPARE(world.placements.at(0).prototype.team, 0);
    }

    void eachConflictIsChosen() {
        const Home home;
        PathsEditor editor(home, "S.G");
        openWithGuards(home, editor, levelOf({".....", "#....", "....."}, guardAt(0, 2)));
        paintCell(editor, {2, 1}, mudTerrain);
        paintCell(editor, {4, 1}, waterTerrain);
        Placement guard = editor.document().scenario().world.placements.at(0);
        guard.area.x = 1;
        change(editor, putItem(guard));
        const Scenario before = editor.document().scenario();
        home.put("a.tmx", levelOf({".....", "#.#.#", "....."}, guardAt(3, 2)));
        const auto reimport = [&](const Answers::Answer& answer) {
            const Answers answers{answer};
            editor.trigger("Re-import");
        };
        const auto guardColumn = [&] { return editor.document().scenario().world.placements.at(0).area.x; };

        reimport(pressing({"All the Source's", "Cancel"}));
        QVERIFY(editor.document().scenario() == before);

        reimport([](QDialog& dialog) {
            QCOMPARE(conflictsIn(dialog),
                     "1 cell at 2,1 | mud | wall\n1 cell at 4,1 | water | wall\nagent 'Bob': place | 1,0 | 3,0");
            auto* table = dialog.findChild<QTableView*>();
            clickCell(table, 1, 2);
            QTRY_VERIFY(dialog.findChild<QLabel*>("summary")->text().contains("Changed: 1 cell"));
            QTest::keyClick(table, Qt::Key_Down);
            pressing({"Take the Source's", "Re-import"})(dialog);
        });
        QCOMPARE(editor.rows(), ".....\n#.m.#\n.....\n");
        QCOMPARE(guardColumn(), 3);
        editor.document().history().undo();
        QVERIFY(editor.document().scenario() == before);

        reimport(pressing({"All the Source's", "Keep Mine", "Re-import"}));
        QCOMPARE(editor.rows(), ".....\n#.m.#\n.....\n");
        editor.document().history().undo();
        reimport(pressing({"All the Source's", "All Mine", "Re-import"}));
        QCOMPARE(editor.rows(), ".....\n#.m.~\n.....\n");
        QCOMPARE(guardColumn(), 1);
    }

    void aLevelResizedInTiledKeepsTheWorkInPlace() {
        const Home home;
        PathsEditor editor(home, "S.G");
        openPath(editor, home.put("a.tmx", levelOf({"....", ".##.", "...."})));
        editor.results();
        editor.drag({{3, 2}}); // The start.
        editor.trigger("Brush");
        editor.drag({{0, 0}});
        home.put("a.tmx", levelOf({"#.....", "......", "...##.", "......"}));
        const Answers answers{pressing({"Re-import"})};
        editor.trigger("Re-import");
        QCOMPARE(editor.rows(), "#.....\n..#...\n...##.\n......\n");
        QVERIFY(editor.document().query().start == (Cell{5, 3}));
        QVERIFY(editor.bannerText().contains("moved by 2,1"));
    }

    void importMapBringsObjectsAndArtAndKeepsTerrains() {
        const Home home;
        PathsEditor editor(home, "S.G\n...\n");
        putRedTileset(home);
        Terrains terrains = editor.document().map().terrains;
        terrains.push_back({'g', "gate", 0xff0000});
        change(editor, Batch{{SetTerrains{terrains}, putItem(AgentType{.id = {1}, .name = "thief"}),
                              putItem(Placement{{1}, "Ann", {.type = {1}}, {0, 1, 1, 1}})}});
        {
            const Answers answers{choose(home.put("a.tmx", levelOf({"#..", "#.#", "#.."}, guardAt(1, 2)))),
                                  pressing({"Import"})};
            editor.trigger("Import Map");
        }
        const Scenario& scenario = editor.document().scenario();
        QVERIFY(scenario.map.terrains == terrains);
        QVERIFY(scenario.world.routes.size() == 1 && scenario.world.objects.size() == 1);
        QVERIFY2(editor.bannerText().contains("agent 'Ann' to 1,1"), qPrintable(editor.bannerText()));
        QTRY_VERIFY(DocumentArt::of(editor.document()).shown().art);
    }

    void importMapFindsALevelThatHasMoved() {
        const Home home;
        PathsEditor editor(home, "S.G");
        openWithGuards(home, editor, levelOf({".....", ".#...", "....."}, guardAt(0, 2)));
        paintCell(editor, {3, 1}, wallTerrain);
        QVERIFY(QFile::remove(home.path("a.tmx")) && QDir().mkpath(home.path("levels")));
        const QString moved = home.put("levels/a.tmx", levelOf({".....", "##...", "....."}, guardAt(0, 2)));
        const Answers answers{choose(moved), pressing({"Import"})};
        editor.trigger("Import Map");
        QCOMPARE(editor.rows(), ".....\n##.#.\n.....\n");
        QCOMPARE(editor.document().map().source->path, moved.toStdString());
        QCOMPARE(editor.document().scenario().world.placements.size(), 1U);
    }

    void workFollowsItsMapInTiledAndLdtkWorlds() {
        const Home home;
        home.put("a.tmx", levelOf({"#.", ".."}));
        home.put("b.tmx", levelOf({"#.", ".."}));
        const auto tiled = [&](int y) {
            return home.put("w.world", doubleQuoted(concat("{'maps':[{'fileName':'a.tmx','x':0,'y':0},",
                                                           "{'fileName':'b.tmx','x':30,'y':", y, "}]}")));
        };
        const auto ldtk = [&](int y) {
            const auto level = [](char name, Cell place) {
                return concat("{'identifier':'", name, "','pxWid':20,'pxHei':20,'worldX':", place.x,
                              ",'worldY':", place.y, ",'layerInstances':[{'__identifier':'Walls','__type':'IntGrid',",
                              "'__cWid':2,'__cHei':2,'__gridSize':10,'intGridCsv':[1,0,0,0]}]}");
            };
            return home.put("w.ldtk", doubleQuoted(concat("{'worldLayout':'Free','levels':[", level('a', {}), ',',
                                                          level('b', {30, y}), "]}")));
        };
        PathsEditor editor(home, "S.G");
        for (const bool isTiled : {true, false}) {
            const auto imported = openFile(isTiled ? tiled(0) : ldtk(0), {.level = isTiled ? "" : "all"});
            QVERIFY2(imported, imported ? "" : imported.error().message.c_str());
            QVERIFY(exportFile(imported->scenario, home.path(isTiled ? "t.gridwright" : "l.gridwright")));
            openPath(editor, home.path(isTiled ? "t.gridwright" : "l.gridwright"));
            paintCell(editor, {1, 1}, mudTerrain);
            paintCell(editor, {4, 1}, waterTerrain);
            std::ignore = isTiled ? tiled(-10) : ldtk(-10);
            editor.trigger("Re-import");
            QCOMPARE(editor.rows(), "####.\n#.#.~\n.m###\n");
            QVERIFY2(editor.bannerText().contains(" by 0,-1"), qPrintable(editor.bannerText()));
            editor.trigger("Save");
        }
    }

    void aNumberedNameStaysWithItsObject() {
        const Home home;
        PathsEditor editor(home, "S.G");
        openWithGuards(home, editor, namesakes({1, 2, 3}));
        const auto namesAfter = [&](std::initializer_list<int> ids) {
            home.put("a.tmx", namesakes(ids));
            editor.trigger("Re-import");
            std::string names;
            for (const Placement& agent : editor.document().scenario().world.placements)
                names += concat(agent.name, '@', agent.area.x,
                                editor.document().map().locate(agent.name) == agent.area.origin() ? ' ' : '?');
            return names;
        };
        QCOMPARE(namesAfter({4, 1, 3}), "Bob@1 Bob 3@3 Bob 4@4 ");
        QCOMPARE(namesAfter({3, 4}), "Bob 3@3 Bob 4@4 ");
        QCOMPARE(namesAfter({4}), "Bob 4@4 ");
        QCOMPARE(editor.document().map().markers->size(), 1U);
    }

    void aRenamedClassIsAskedAboutAndKeepsItsAgents() {
        const Home home;
        PathsEditor editor(home, "S.G");
        openWithGuards(home, editor, namesakes({1}));
        Placement guard = editor.document().scenario().world.placements.at(0);
        guard.prototype.team = 3;
        change(editor, putItem(guard));
        home.put("a.tmx", namesakes({1}, "Sentry"));
        {
            const Answers answers{[](QDialog& dialog) {
                const auto* note = dialog.findChild<QLabel*>("gone classes");
                QVERIFY(note && note->isVisible() && note->text().contains("guard"));
                pressButton(dialog, "Import");
            }};
            editor.trigger("Re-import");
        }
        guard.data.className = "Sentry";
        QVERIFY(editor.document().scenario().world.placements == std::vector{guard});
        editor.trigger("Re-import"); // It asks no more.
    }

    void aRenamedSourceIsLocated() {
        const Home home;
        PathsEditor editor(home, "S.G");
        openWithGuards(home, editor, namesakes({1}));
        paintCell(editor, {3, 1}, wallTerrain);
        editor.trigger("Save");
        QVERIFY(QFile::rename(home.path("a.tmx"), home.path("b.tmx")));
        QTRY_VERIFY(editor.bannerText().contains("is missing"));
        openPath(editor, home.path("a.gridwright"));
        QVERIFY(editor.bannerText().contains("is missing"));
        const auto keptAll = [&] {
            const bool kept = editor.rows() == "......\n#..#..\n" &&
                              editor.document().scenario().world.placements.size() == 1 &&
                              editor.document().map().source->path == home.path("b.tmx").toStdString();
            editor.document().history().undo();
            return kept;
        };
        {
            const Answers answers{choose(home.path("b.tmx")), click("The Same Level", "is missing")};
            editor.trigger("Import Map");
        }
        QVERIFY(keptAll());
        editor.trigger("Re-import");
        {
            const Answers answers{choose(home.path("b.tmx"))};
            takeOffer(editor, "Locate…");
        }
        QVERIFY(keptAll());
        const Answers answers{choose(home.path("b.tmx")), click("Another Level"), pressing({"Import"})};
        editor.trigger("Import Map");
        QVERIFY2(editor.bannerText().contains(
                     "Not kept: 1 painted cell; the mapping of guard as agents; the old level's 1 agent."),
                 qPrintable(editor.bannerText()));
    }

    void theArtAndTheBannerFollowAnUndo() {
        const Home home;
        PathsEditor editor(home, "S.G");
        putRedTileset(home);
        openPath(editor, home.put("a.tmx", levelOf({"....", ".##.", "...."})));
        const auto artWidth = [&] {
            const auto& art = DocumentArt::of(editor.document()).shown().art;
            return art ? art->level()->bounds.width : 0;
        };
        QTRY_COMPARE(artWidth(), 4);
        home.put("a.tmx", levelOf({"......", "...##.", "......"}));
        const auto reimport = [&](const auto& start) {
            const Answers answers{pressing({"Re-import"})};
            start();
        };
        reimport([&] { editor.trigger("Re-import"); });
        QTRY_COMPARE(artWidth(), 6);
        editor.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(artWidth(), 4);
        QVERIFY2(!editor.bannerText().contains("Re-imported"), qPrintable(editor.bannerText()));
        reimport([&] { takeOffer(editor, "Re-import"); });
        QCOMPARE(artWidth(), 6);
    }

    void theConflictPreviewHasArtAndRoutes() {
        const Home home;
        PathsEditor editor(home, "S.G");
        putRedTileset(home);
        openWithGuards(home, editor, levelOf({".....", "#....", "....."}, guardAt(0, 4)));
        paintCell(editor, {2, 1}, mudTerrain);
        home.put("a.tmx", levelOf({".....", "#.#..", "....."}, guardAt(0, 4)));
        const Answers answers{[](QDialog& dialog) {
            const auto shows = [&](auto isWanted) {
                const QImage picture = dialog.findChild<MapView*>()->grab().toImage();
                for (int y = 0; y < picture.height(); ++y)
                    for (int x = 0; x < picture.width(); ++x)
                        if (isWanted(picture.pixel(x, y))) return true;
                return false;
            };
            const auto isRoute = [](QRgb pixel) { return QColor(pixel) == QColor(ObjectLayer::routeColour); };
            const auto isRedTile = [](QRgb pixel) { return qRed(pixel) > 120 && qGreen(pixel) + qBlue(pixel) < 80; };
            QTRY_VERIFY(shows(isRedTile));
            QVERIFY(shows(isRoute));
            pressButton(dialog, "Cancel");
        }};
        editor.trigger("Re-import");
    }

    void resizingSaysWhatItCutOff() {
        const Home home;
        PathsEditor editor(home, "S.G..\n.....\n");
        World world;
        world.zones = {{{1}, "cut", {2, 0, 3, 1}}, {{2}, "gone", {4, 1, 1, 1}}};
        world.gates = {{.id = {1}, .name = "door", .zone = {2}, .door = true}};
        world.objects = {{{1}, "key", {4, 0, 1, 1}}, {{2}, "coin", {3, 1, 1, 1}}};
        world.routes = {{{1}, "beat", {{0, 1}, {4, 1}}}};
        change(editor, SetWorld{world});
        const Answers answers{fill({{"Width", 3}})};
        editor.trigger("Resize");
        QCOMPARE(editor.bannerText(), "That edit removed 1 zone, 1 gate, 2 objects.");
        const World& left = editor.document().scenario().world;
        QVERIFY(left.zones.at(0).area == (Rect{2, 0, 1, 1}) && left.routes.at(0).points.back() == (Cell{2, 1}));
        editor.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(left == world);
    }

    void aGeneratedMapHasNoBaseline() {
        const Home home;
        PathsEditor editor(home, "S.G");
        openPath(editor, home.put("a.tmx", levelOf({"#."})));
        QVERIFY(editor.document().scenario().baseline->map);
        const Answers answers{fill({{"Width", 9}, {"Height", 9}})};
        editor.trigger("Generate");
        QVERIFY(!editor.document().scenario().baseline->map);
    }
};

GRIDWRIGHT_TEST("reimport_test", ReimportTest)

} // namespace reimport_test

#include "reimport_test.moc"
