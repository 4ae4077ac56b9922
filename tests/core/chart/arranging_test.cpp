// The edits that a canvas makes to a chart, judged by where the states end up in the scene.
#include "support/test_main.h"

#include <support/core/charts.h>

#include <gridwright/chart/editing/arranging.h>
#include <gridwright/chart/model/chart.h>

namespace arranging_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// "outer" holds "inner", which has arrows to both "left" and "right".
struct Sample {
    Chart chart = chartOf("<state id='outer'><state id='inner'><transition event='go' target='left right'/></state>"
                          "</state><state id='left'/><state id='right'/>");
    TransitionId arrow = chart.transitions[0].id;

    Sample() {
        chart.states[1].bounds = {100, 100, 300, 200};
        chart.states[2].bounds = {50, 60, 100, 40};
        chart.states[3].bounds = {0, 500, 100, 40};
        chart.states[4].bounds = {500, 500, 100, 40};
    }

    StateId id(std::string_view name) const { return chart.stateNamed(name)->id; }
    ChartRect box(std::string_view name) const { return sceneBounds(chart, id(name)); }
};

} // namespace

class ArrangingTest : public QObject {
    Q_OBJECT

private slots:
    void newStatesAreOnTheGridAndCoverNothing() {
        QCOMPARE(snapToGrid(14.9, -15), (ChartPoint{10, -20}));
        Sample s;
        const StateId parent = s.id("outer");
        std::vector<StateId> children{s.id("inner")};
        for (int round = 0; round < 20; ++round) {
            const ChartPoint spot = findFreeSpot(s.chart, parent, children[round / 2]);
            const StateId added = *addStateAt(s.chart, parent, StateKind::State, spot);
            const ChartRect box = sceneBounds(s.chart, added);
            QCOMPARE(box.centre(), spot);
            QVERIFY(s.box("outer").contains(box));
            for (const StateId other : children)
                QVERIFY(!sceneBounds(s.chart, other).overlaps(box));
            children.push_back(added);
        }
    }

    void aChildMovesOnceWithItsParent() {
        Sample s;
        QVERIFY(moveStates(s.chart, {s.id("outer"), s.id("inner")}, {10, -20}));
        QCOMPARE(s.box("inner"), (ChartRect{160, 140, 100, 40}));
        QVERIFY(!moveStates(s.chart, {s.id("left")}, {maxChartCoordinate, 0}));
    }

    void nestingKeepsThePlaceInTheScene() {
        Sample s;
        QVERIFY(moveStates(s.chart, {s.id("left")}, {0, -10}, s.id("outer")));
        QCOMPARE(s.chart.stateNamed("left")->parent, s.id("outer"));
        QCOMPARE(s.box("left"), (ChartRect{0, 490, 100, 40}));
        QCOMPARE(s.box("inner"), (ChartRect{150, 160, 100, 40}));
        QVERIFY(moveStatesInto(s.chart, {s.id("right")}, s.id("outer")));
        QVERIFY(s.box("outer").contains(s.box("right").united(s.box("left"))));
        QVERIFY(!s.box("right").overlaps(s.box("left")) && !s.box("right").overlaps(s.box("inner")));
    }

    void resizingStopsAtTheChildren() {
        Sample s;
        QVERIFY(resizeState(s.chart, s.id("outer"), {}, {900, 900}));
        QCOMPARE(s.box("outer"), (ChartRect{140, 130, 260, 170}));
        QCOMPARE(s.box("inner"), (ChartRect{150, 160, 100, 40}));
        QVERIFY(resizeState(s.chart, s.id("inner"), {.right = true}, {0, 150}));
        QCOMPARE(s.box("inner"), (ChartRect{150, 150, 40, 50}));
    }

    void aStateGrowsToFitItsName() {
        Sample s;
        fitText(s.chart, s.id("left"), {.textWidth = [](std::string_view) { return 170; }});
        QCOMPARE(s.box("left"), (ChartRect{0, 500, 200, 40}));
    }

    void aBendOnATargetIsRemoved() {
        Sample s;
        bendArrow(s.chart, s.arrow, {300, 400});
        QCOMPARE(bendInScene(s.chart.transitions[0], s.box("inner")), (ChartPoint{300, 400}));
        bendArrow(s.chart, s.arrow, s.box("right").centre());
        QVERIFY(!bendOf(s.chart.transitions[0]));
    }

    void movingOneEndKeepsTheOthers() {
        Sample s;
        QVERIFY(moveArrowHead(s.chart, s.arrow, s.box("right").topLeft(), s.id("outer")));
        QVERIFY(moveArrowTail(s.chart, s.arrow, s.id("right")));
        QCOMPARE(s.chart.transitions[0].source, s.id("right"));
        QCOMPARE(joinWords(s.chart.transitions[0].targets), "outer left");
    }

    void newArrowsWaitForUnusedEvents() {
        Sample s;
        QVERIFY(connectStates(s.chart, s.id("left"), s.id("right")));
        QVERIFY(connectStates(s.chart, s.id("right"), s.id("left")));
        QCOMPARE(joinWords(eventNames(s.chart)), "event1 event2 go");
    }
};

GRIDWRIGHT_TEST("arranging_test", ArrangingTest)

} // namespace arranging_test

#include "arranging_test.moc"
