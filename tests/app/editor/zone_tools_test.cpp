// Drawing and editing zones, routes and objects in the World workspace, with the mouse and the keys.
#include "support/editor/world_editor.h"
#include "support/test_main.h"

#include "widgets/world/stage/ground_layer.h"
#include "widgets/world/stage/object_layer.h"
#include "widgets/world/stage/world_layer.h"

#include <gridwright/scenario/zones.h>

#include <QLabel>
#include <QSignalSpy>

namespace zone_tools_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

const QString sheet = "Properties";

class ZoneEditor : public WorldEditor {
public:
    using WorldEditor::WorldEditor;

    void key(QKeyCombination combination) {
        map()->setFocus();
        pressAndSettle(combination);
    }
    void dragPixels(const QList<QPoint>& points, Qt::MouseButton button = Qt::LeftButton) {
        dragThrough(map(), points, button);
        settle();
    }
    /// The top left corner of a cell.
    QPoint corner(Cell cell) { return map()->projection().rectOf(cell).topLeft().toPoint(); }
    QRgb colourAt(Cell cell) { return map()->grab().toImage().pixel(at(cell)); }
    int steps() { return document().history().index(); }

    void drawZone(Cell from, Cell to) {
        key(Qt::SHIFT | Qt::Key_Z);
        drag({from, to});
    }
    void drawRoute(const QList<Cell>& points) {
        key(Qt::SHIFT | Qt::Key_L);
        for (const Cell point : points)
            drag({point});
        drag({points.back()}, Qt::RightButton);
    }
    void placeObject(Cell cell) {
        key(Qt::Key_I);
        drag({cell});
    }
    bool holds(Cell cell) { return ZoneCells(world().zones.back(), document().map().shape).contains(cell); }
};

} // namespace

class ZoneToolsTest : public QObject {
    Q_OBJECT

private slots:
    void aZoneIsDrawnMovedResizedAndRemoved() {
        const Home home;
        ZoneEditor editor(home);
        editor.drawZone({4, 4}, {11, 9});
        QCOMPARE(editor.value(sheet, "Place"), "4,4 to 11,9");
        editor.key(Qt::SHIFT | Qt::Key_S);
        editor.drag({{7, 7}, {8, 7}, {9, 8}, {10, 8}});
        QCOMPARE(editor.value(sheet, "Place"), "7,5 to 14,10");
        const QPoint handle = editor.corner({15, 11}) + QPoint(5, 5);
        editor.dragPixels({handle, handle + editor.at({3, 2}) - editor.at({0, 0})});
        QCOMPARE(editor.value(sheet, "Place"), "7,5 to 17,12");
        editor.dragPixels({editor.at({10, 8}), QPoint(1, 1)});
        QCOMPARE(editor.value(sheet, "Place"), "0,0 to 10,7");
        QCOMPARE(editor.steps(), 4);
        editor.key(Qt::Key_Delete);
        QVERIFY(editor.world().zones.empty());
        editor.key(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(editor.value(sheet, "Place"), "0,0 to 10,7");
    }

    void escapeCancelsADragAndADraft() {
        const Home home;
        ZoneEditor editor(home);
        editor.drawZone({4, 4}, {11, 9});
        editor.key(Qt::SHIFT | Qt::Key_S);
        QTest::mousePress(editor.map(), Qt::LeftButton, {}, editor.at({7, 7}));
        QTest::mouseMove(editor.map(), editor.at({20, 20}));
        editor.key(Qt::Key_Escape);
        QTest::mouseRelease(editor.map(), Qt::LeftButton, {}, editor.at({20, 20}));
        editor.key(Qt::SHIFT | Qt::Key_L);
        editor.drag({{1, 1}});
        editor.drag({{9, 1}});
        editor.key(Qt::Key_Escape);
        editor.drag({{9, 1}}, Qt::RightButton);
        QCOMPARE(editor.steps(), 1);
        QVERIFY(editor.run().frame().pendingInputs.empty());
    }

    void aPolygonGainsAndLosesCorners() {
        const Home home;
        ZoneEditor editor(home);
        editor.key(Qt::SHIFT | Qt::Key_P);
        for (const Cell cell : {Cell{4, 4}, {20, 4}, {4, 20}, {4, 4}})
            editor.dragPixels({editor.corner(cell)});
        QCOMPARE(editor.value(sheet, "Place"), "4,4 to 19,19");
        QVERIFY(editor.holds({6, 6}) && !editor.holds({17, 17}));

        editor.key(Qt::SHIFT | Qt::Key_S);
        editor.dragPixels({editor.corner({12, 12}), editor.corner({20, 20})});
        QVERIFY(editor.holds({17, 17}));
        editor.dragPixels({editor.corner({20, 4}), editor.corner({30, 2})});
        QCOMPARE(editor.value(sheet, "Place"), "4,2 to 29,19");
        editor.key(Qt::Key_Delete);
        QCOMPARE(editor.value(sheet, "Place"), "4,4 to 19,19");
        QVERIFY(!editor.holds({17, 6}));

        QSignalSpy refusals(&editor.document(), &Document::rejected);
        editor.dragPixels({editor.corner({4, 4})}, Qt::RightButton);
        QVERIFY(refusals.at(0).at(0).toString().contains("a polygon has from 3"));
        editor.set(sheet, "Place", "0,0 to 31,31");
        QVERIFY(editor.holds({27, 30}) && !editor.holds({30, 27}));
        editor.set(sheet, "Shape", "ellipse");
        QVERIFY(editor.holds({20, 10}) && !editor.holds({0, 0}));
        editor.set(sheet, "Shape", "polygon");
        QVERIFY(editor.holds({0, 0}));
    }

    void anAgentWalksARouteThatIsEditedOnTheMap() {
        const Home home;
        ZoneEditor editor(home);
        editor.drawRoute({{4, 4}, {14, 4}, {14, 10}});
        editor.key(Qt::SHIFT | Qt::Key_S);
        editor.drag({{9, 4}, {9, 1}});
        editor.drag({{14, 4}}, Qt::RightButton);
        editor.drag({{14, 10}, {10, 3}});
        QCOMPARE(editor.value(sheet, "Points"), "4,4  9,1  10,3");

        editor.key(Qt::Key_A);
        editor.drag({{2, 4}});
        editor.set(sheet, "Route", "route 1");
        QCOMPARE(editor.row(sheet, "Waypoints"), -1);
        editor.key(Qt::Key_Period);
        editor.drag({{12, 6}});
        QCOMPARE(editor.world().routes[0].points.size(), 4U);
        editor.runTo(600);
        QVERIFY(editor.agent("agent 1").position == Point(12, 6));

        editor.key(Qt::SHIFT | Qt::Key_S);
        editor.drag({{9, 1}});
        QSignalSpy refusals(&editor.document(), &Document::rejected);
        editor.key(Qt::Key_Delete);
        QCOMPARE(refusals.at(0).at(0).toString(), "Route 'route 1' cannot be removed, because agent 'agent 1' uses it. "
                                                  "Give that agent another route, or none, first.");
    }

    void propertiesAreEditedAndFollowARename() {
        const Home home;
        ZoneEditor editor(home);
        editor.placeObject({6, 6});
        editor.set(sheet, "Class", "key");
        editor.set(sheet, "Add property", "opens = [@zone 1; 3,4]");
        editor.set(sheet, "Add property", "worth = a = b");
        QCOMPARE(editor.value(sheet, "worth"), "a = b");
        editor.set(sheet, "worth", "12");
        QVERIFY(editor.world().objects[0].data.properties.at("worth") == Property(PropertyValue(12.0)));
        editor.drawZone({4, 4}, {11, 9});
        editor.set(sheet, "Name", "vault");

        editor.key(Qt::SHIFT | Qt::Key_S);
        editor.drag({{6, 6}});
        QCOMPARE(editor.value(sheet, "opens"), "[@vault; 3,4]");
        editor.clickRow(sheet, "worth", 2);
        hover(editor.map(), editor.at({6, 6}));
        QCOMPARE(editor.map()->hoverText().join('|'), "object 'object 1' (key)|    opens = [@vault; 3,4]|zone 'vault'");
    }

    void theDockPutsThemInSightAndFindsThem() {
        const Home home;
        ZoneEditor editor(home);
        Scenario scenario{.workspace = "world", .map = {Grid({2000, 2000})}};
        scenario.world.objects = {{{1}, "far", {5, 5, 1, 1}, {.sourceId = "7"}}};
        editor.document().replace(std::move(scenario));
        for (int i = 0; i < 12; ++i)
            editor.trigger("Zoom In");
        const auto isInSight = [&](Cell cell) { return editor.map()->projection().visibleCells().contains(cell); };
        QVERIFY(!isInSight({5, 5}));
        for (const char* command : {"Add Zone", "Add Route", "Add Object"})
            editor.trigger(command);
        QVERIFY(isInSight(editor.world().zones[0].area.origin()) && isInSight(editor.world().routes[0].points.at(1)));
        QVERIFY(isInSight(editor.world().objects[1].area.origin()));
        clickCell(editor.table("Items"), 0);
        QVERIFY(isInSight({5, 5}));
        editor.trigger("Duplicate Item");
        QCOMPARE(editor.value(sheet, "Place"), "6,6");
        QVERIFY(editor.world().objects[2].data.sourceId.empty());
    }

    void theyAreInTheLegendAndCanBeHidden() {
        const Home home;
        ZoneEditor editor(home);
        const QRgb floor = editor.colourAt({6, 6});
        editor.placeObject({6, 6});
        editor.key(Qt::Key_V);
        QCOMPARE(editor.colourAt({6, 6}), ObjectLayer::objectColour);
        QVERIFY(editor.part<QLabel>("Legend")->text().contains("object"));
        editor.trigger("Hide Zones and Objects");
        QCOMPARE(editor.colourAt({6, 6}), floor);
        QVERIFY(!editor.part<QLabel>("Legend")->text().contains("object"));
        editor.key(Qt::Key_I);
        QVERIFY(!editor.action("Hide Zones and Objects")->isChecked());
    }

    void aGateOnAZoneIsDrawnOnItsCells() {
        const Home home;
        ZoneEditor editor(home);
        editor.trigger("Add Type");
        editor.drawZone({4, 4}, {11, 11});
        editor.set(sheet, "Shape", "ellipse");
        editor.trigger("Add Gate");
        editor.set(sheet, "Zone", "zone 1");
        QCOMPARE(editor.column(sheet), "Name|Zone|Chart|Door");
        editor.clickRow(sheet, "Door");
        QCOMPARE(editor.column(sheet), "Name|Zone|Chart|Door|Starts open|Starts locked");
        editor.key(Qt::Key_V);
        editor.trigger("Hide Zones and Objects");
        QCOMPARE(editor.colourAt({7, 5}), GroundLayer::closedColour);
        QCOMPARE(editor.colourAt({4, 4}), editor.colourAt({20, 20}));
    }
};

GRIDWRIGHT_TEST("zone_tools_test", ZoneToolsTest)

} // namespace zone_tools_test

#include "zone_tools_test.moc"
