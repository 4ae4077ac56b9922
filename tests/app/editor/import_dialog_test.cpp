// Uses the import dialog with the mouse and the keyboard.
#include "support/data.h"
#include "support/editor/paths_editor.h"
#include "support/test_main.h"

#include "widgets/kit/banner.h"

#include <gridwright/base/text.h>

#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSlider>
#include <QTabBar>
#include <QTableView>

namespace import_dialog_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// Six tiles by three, of ten pixels each.
std::string tmx(std::string_view content) {
    return concat("<map width='6' height='3' tilewidth='10' tileheight='10'>", content, "</map>");
}

std::string layer(std::string_view name, std::string_view tiles) {
    return concat("<layer name='", name, "'><data encoding='csv'>", tiles, "</data></layer>");
}

/// A guard with a route, a locked door in a wall, and two stairs.
std::string keep() {
    return tmx(layer("Collision", "0,0,0,1,0,0, 0,0,0,0,0,0, 0,0,0,1,0,0") +
               "<objectgroup name='Things'><object id='1' name='Ann' type='Guard' x='5' y='5'><properties>"
               "<property name='speed' type='float' value='1.5'/><property name='patrol' type='object' value='2'/>"
               "</properties><point/></object>"
               "<object id='2' name='round' type='Path' x='5' y='5'><polyline points='0,0 20,0 20,20'/></object>"
               "<object id='3' name='gate' type='Door' x='30' y='10' width='10' height='10'><properties>"
               "<property name='locked' type='bool' value='true'/></properties></object>"
               "<object id='4' name='up' type='Stairs' x='5' y='25'><properties>"
               "<property name='to' type='object' value='5'/></properties><point/></object>"
               "<object id='5' name='down' type='Stairs' x='55' y='25'><point/></object></objectgroup>");
}

class Driver {
public:
    explicit Driver(QDialog& dialog) : dialog_(dialog) {}

    template <typename Widget>
    Widget* part(const QString& name) const {
        for (Widget* widget : dialog_.findChildren<Widget*>())
            if (widget->accessibleName() == name || widget->objectName() == name) return widget;
        qFatal("The dialog has no %s", qPrintable(name));
    }

    QAbstractButton* button(const QString& text) const {
        for (auto* button : dialog_.findChildren<QAbstractButton*>())
            if (button->text().remove('&') == text && button->isVisible()) return button;
        qFatal("No button says %s", qPrintable(text));
    }

    void click(const QString& text) const { QTest::mouseClick(button(text), Qt::LeftButton); }

    void showObjects() const {
        auto* tabs = dialog_.findChild<QTabBar*>();
        QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(1).center());
    }

    int rowOf(const QString& table, const QString& title) const {
        const auto* view = part<QTableView>(table);
        for (int row = 0; row < view->model()->rowCount(); ++row)
            if (cellText(view, row, 0) == title) return row;
        return -1;
    }

    void select(const QString& table, const QString& title) const {
        QVERIFY2(rowOf(table, title) >= 0, qPrintable(title));
        clickCell(part<QTableView>(table), rowOf(table, title));
    }

    /// The last cell of the row.
    QString outcome(const QString& table, const QString& title) const {
        return cellText(part<QTableView>(table), rowOf(table, title), 2);
    }

    void make(const QString& className, const QString& role) const {
        select("Classes", className);
        click(role);
    }

    void addSelector(const QString& text) const {
        auto* field = part<QLineEdit>("Selector");
        field->setFocus();
        field->selectAll();
        QTest::keyClicks(field, text);
        QTest::keyClick(field, Qt::Key_Return);
    }

    QString summary() const { return part<QLabel>("summary")->text(); }

    QColor colourAt(Cell cell) const {
        auto* view = part<MapView>("Preview");
        return view->grab().toImage().pixelColor(view->projection().centreOf(cell).toPoint());
    }

private:
    QDialog& dialog_;
};

Answers::Answer drive(std::function<void(const Driver&)> steps) {
    return [steps = std::move(steps)](QDialog& dialog) { steps(Driver(dialog)); };
}

void open(Editor& editor, const QString& path, const Answers::Answer& answer) {
    const Answers answers{choose(path), answer};
    editor.trigger("Open");
}

void openAndChangeMapping(Editor& editor, const QString& path, const Answers::Answer& answer) {
    const Answers answers{choose(path), answer};
    editor.trigger("Open");
    editor.trigger("Change Mapping");
}

} // namespace

class ImportDialogTest : public QObject {
    Q_OBJECT

private slots:
    void classesBecomeAgentsDoorsAndLinks() {
        const Home home;
        PathsEditor editor(home, "S.G");
        const QString rivals = home.put("a.tmx", keep().replace(keep().find("Collision"), 9, "Hedges"));
        open(editor, rivals, drive([](const Driver& dialog) {
                 dialog.select("Mapping", "layer=Hedges");
                 dialog.click("wall");
                 dialog.showObjects();
                 QTRY_COMPARE(dialog.outcome("Classes", "Door"), "zones");
                 QVERIFY(!dialog.button("agents")->isEnabled());

                 dialog.make("Guard", "agents");
                 QTRY_COMPARE(dialog.outcome("Objects", "Ann"), "3 waypoints, speed 1.5");
                 QLineEdit* type = dialog.part<QComboBox>("Agent type")->lineEdit();
                 type->setFocus();
                 QTest::keyClicks(type, "sentry");
                 QTest::keyClick(type, Qt::Key_Return);
                 QVERIFY(type->isVisible());
                 QCOMPARE(dialog.outcome("Classes", "Guard"), "agents: sentry");

                 dialog.make("Door", "doors");
                 QTRY_COMPARE(dialog.outcome("Objects", "gate"), "shut, locked");
                 QVERIFY(!type->isEnabled());
                 dialog.make("Stairs", "links");
                 QTRY_COMPARE(dialog.outcome("Objects", "up"), "to 5,2, cost 1");
                 dialog.make("Path", "doors");
                 dialog.click("Leave as drawn");
                 QTRY_COMPARE(dialog.summary(),
                              "6 x 3 cells, 2 blocked. It brings 1 agent, 1 door, 1 link, 1 route, 2 objects.");
                 dialog.click("Import");
             }));
        const Scenario& scenario = editor.document().scenario();
        const World& world = scenario.world;
        QCOMPARE(world.placements.size(), 1U);
        const Prototype& guard = world.placements[0].prototype;
        QCOMPARE(findById(world.types, guard.type)->name, "sentry");
        QCOMPARE(guard.stats.at("speed"), 1.5);
        QVERIFY(findById(world.routes, guard.route)->points == (std::vector<Cell>{{0, 0}, {2, 0}, {2, 2}}));
        QVERIFY(world.gates.size() == 1 && world.gates[0].door && world.gates[0].locked);
        QVERIFY(*scenario.map.links == (Links{{{0, 2}, {5, 2}}}));

        const Answers answers{drive([](const Driver& dialog) {
            dialog.showObjects();
            dialog.select("Classes", "Guard");
            QCOMPARE(dialog.part<QComboBox>("Agent type")->currentText(), "sentry");
            QCOMPARE(dialog.part<QComboBox>("Agent type")->itemText(0), "sentry");
            QCOMPARE(dialog.outcome("Classes", "Stairs"), "links");
            dialog.click("Cancel");
        })};
        editor.trigger("Change Mapping");
    }

    void aGuardAndItsRouteFollowTheFile() {
        const Home home;
        PathsEditor editor(home, "S.G");
        openAndChangeMapping(editor, home.put("a.tmx", keep()), drive([](const Driver& dialog) {
                                 dialog.showObjects();
                                 dialog.make("Guard", "agents");
                                 dialog.click("Import");
                             }));
        const auto world = [&]() -> const World& { return editor.document().scenario().world; };
        QVERIFY(world().placements.size() == 1 && world().objects.size() == 2);

        std::string moved = keep();
        moved.replace(moved.find("x='5' y='5'"), 11, "x='15' y='25'");
        moved.replace(moved.find("20,20"), 5, "20,10");
        home.put("a.tmx", moved);
        editor.trigger("Re-import");
        const Placement guard = world().placements.at(0);
        QVERIFY(guard.area.origin() == (Cell{1, 2}));
        QVERIFY(findById(world().routes, guard.prototype.route)->points.back() == (Cell{2, 1}));

        editor.document().history().undo();
        editor.document().history().undo();
        QVERIFY(world().placements.empty() && world().objects.size() == 3);
    }

    void aMappingThatFailsCannotBeImported() {
        const Home home;
        PathsEditor editor(home, "S.G");
        std::string level = keep();
        level.insert(level.find("<property name='to'"), "<property name='cost' value='dear'/>");
        openAndChangeMapping(editor, home.put("a.tmx", level), drive([](const Driver& dialog) {
                                 dialog.showObjects();
                                 dialog.make("Stairs", "links");
                                 QTRY_VERIFY(dialog.summary().contains("a link's cost must be"));
                                 QVERIFY(!dialog.button("Import")->isEnabled());
                                 dialog.click("Leave as drawn");
                                 QTRY_VERIFY(dialog.summary().contains("2 blocked"));
                                 dialog.click("Import");
                             }));
        QVERIFY(editor.document().map().links->empty());
    }

    void competingWallsAreAQuestion_data() {
        QTest::addColumn<bool>("both");
        QTest::newRow("one") << false;
        QTest::newRow("both") << true;
    }
    void competingWallsAreAQuestion() {
        QFETCH(bool, both);
        const Home home;
        PathsEditor editor(home, "S.G");
        open(editor, sourcePath("tests/app/files/levels/two-wall-layers.ldtk"), drive([both](const Driver& dialog) {
                 const QString question = dialog.part<Banner>("question")->text();
                 QVERIFY2(question.contains("Collision") && question.contains("Sketch"), qPrintable(question));
                 QCOMPARE(dialog.outcome("Mapping", "layer=Collision"), "wall?");
                 QVERIFY(!dialog.button("Import")->isEnabled());
                 dialog.select("Mapping", "layer=Collision");
                 dialog.click("wall");
                 if (both) dialog.click("Use Bold Rows");
                 dialog.click("Import");
             }));
        QCOMPARE(editor.rows(), both ? ".#..\n.#..\n.#..\n" : ".#..\n....\n.#..\n");
    }

    void selectorsAreTypedAndInverted() {
        const Home home;
        PathsEditor editor(home, "S.G");
        open(editor, home.put("a.csv", "0,16,17\n23,24,0\n"), drive([](const Driver& dialog) {
                 QVERIFY(!dialog.part<QTableView>("Classes")->isVisible());
                 dialog.addSelector("value=90-99");
                 QCOMPARE(dialog.part<QLabel>("fault")->text(), "The file has no \"value=90-99\".");
                 dialog.addSelector("value=16-23");
                 QVERIFY(!dialog.part<QLabel>("fault")->isVisible());
                 QTRY_VERIFY(dialog.colourAt({1, 0}).red() > dialog.colourAt({1, 0}).blue() + 80);
                 QVERIFY(dialog.colourAt({1, 1}).blue() > 200);
                 dialog.click("water");
                 dialog.click("Invert");
                 dialog.click("wall");
                 QCOMPARE(dialog.outcome("Mapping", "!value=16-23"), "wall");
                 QTRY_VERIFY(dialog.part<QPlainTextEdit>("Notes")->toPlainText().contains("Walls: !value=16-23"));
                 dialog.click("Import");
             }));
        QCOMPARE(editor.rows(), "#~~\n~##\n");
    }

    void aWorldIsChosenAsOneMap() {
        const Home home;
        PathsEditor editor(home, "S.G");
        const auto level = [](int x, const char* cells) {
            return concat("{'identifier': 'L", x, "', 'worldX': ", x, ", 'pxWid': 2, 'pxHei': 1, 'layerInstances': [",
                          "{'__identifier': 'Walls', '__type': 'IntGrid', '__cWid': 2, '__cHei': 1, '__gridSize': 1,",
                          "'intGridCsv': ", cells, "}]}");
        };
        std::string project = concat("{'levels': [", level(0, "[1,0]"), ',', level(2, "[0,1]"), "]}");
        std::ranges::replace(project, '\'', '"');
        open(editor, home.put("a.ldtk", project), drive([](const Driver& dialog) {
                 QTest::keyClick(dialog.part<QComboBox>("Level"), Qt::Key_End);
                 QTRY_VERIFY(dialog.summary().startsWith("4 x 1 cells"));
                 dialog.click("Import");
             }));
        QCOMPARE(editor.rows(), "#..#\n");
    }

    void thePreviewShowsTheArt() {
        const Home home;
        PathsEditor editor(home, "S.G");
        QImage tile(10, 10, QImage::Format_RGB32);
        tile.fill(Qt::green);
        QVERIFY(tile.save(home.path("grass.png")));
        const std::string level = tmx("<tileset firstgid='1' name='grass' tilewidth='10' tileheight='10' tilecount='1' "
                                      "columns='1'><image source='grass.png' width='10' height='10'/></tileset>" +
                                      layer("Ground", "1,1,1,1,1,1, 1,1,1,1,1,1, 1,1,1,1,1,1"));
        open(editor, home.put("a.tmx", level), drive([](const Driver& dialog) {
                 auto* slider = dialog.part<MapView>("Preview")->parentWidget()->findChild<QSlider*>();
                 QTRY_VERIFY(slider->isVisible());
                 QTest::keyClick(slider, Qt::Key_Home);
                 QTRY_COMPARE(dialog.colourAt({2, 1}), QColor(Qt::green));
                 QTest::keyClick(slider, Qt::Key_End);
                 QTRY_VERIFY(dialog.colourAt({2, 1}).red() > 200);
                 dialog.click("Cancel");
             }));
    }
};

GRIDWRIGHT_TEST("import_dialog_test", ImportDialogTest)

} // namespace import_dialog_test

#include "import_dialog_test.moc"
