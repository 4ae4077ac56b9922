// Follows each pathfinding lesson in the window, and holds what its steps say to what the searches do.
#include "support/editor/paths_editor.h"
#include "support/test_main.h"

#include "widgets/kit/text.h"
#include "widgets/lessons/lesson_bar.h"
#include "widgets/paths/explanation_dock.h"

#include <gridwright/search/fields.h>

namespace pathfinding_lessons_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

class Student : private Home, public PathsEditor {
public:
    explicit Student(const QString& lesson) : PathsEditor(*this, {}) {
        trigger(lesson);
        results();
    }

    void next() {
        press(Qt::ALT | Qt::Key_Right);
        results();
    }

    const Runner& search() { return *race().focused(); }
    double cost() { return search().route->cost; }
    qint64 expanded() { return search().route->expanded; }
    const Trace& trace() { return *search().trace; }
    Trace::Node taken() { return *race().explanationOf(search())->node; }
    QString explanation() { return part<ExplanationDock>()->text(); }
    qsizetype views() { return std::ranges::count_if(workspace().findChildren<MapView*>(), &QWidget::isVisible); }

    /// Whether the step's text has this phrase, with the figures in place of %1 and so on.
    template <typename... Figures>
    bool reads(QString phrase, Figures... figures) {
        ((phrase = phrase.arg(figures)), ...);
        const Lesson::Step& step = *findChild<LessonBar*>()->step();
        return toQt(step.action + ' ' + step.effect).contains(phrase);
    }
};

} // namespace

class PathfindingLessonsTest : public QObject {
    Q_OBJECT

private slots:
    void breadthFirstToAstar() {
        Student student("From Breadth-first to A*");
        QCOMPARE(student.race().position(), 25);
        QVERIFY(student.explanation().contains("the fewest steps"));
        QVERIFY(student.reads("has %1 steps, and costs %2.", student.search().route->steps, student.cost()));
        QVERIFY(student.legend().contains("Breadth-first") && !student.legend().contains("Dijkstra"));
        student.press(Qt::Key_F10);
        QCOMPARE(student.race().position(), 26);
        student.next();
        QVERIFY(student.explanation().contains("the lowest g"));
        QVERIFY(student.reads("path, %1, but expands %2 cells", student.cost(), student.expanded()));
        QVERIFY(student.legend().contains("Dijkstra") && !student.legend().contains("Breadth-first"));
        const double cheapest = student.cost();
        student.next();
        QVERIFY(student.explanation().contains("the lowest h"));
        QVERIFY(student.reads("only %1 cells, and pays %2.", student.expanded(), student.cost()));
        student.next();
        QVERIFY(student.explanation().contains("the lowest f"));
        QVERIFY(student.reads("pays %1, and expands %2 cells", cheapest, student.expanded()));
        QCOMPARE(student.cost(), cheapest);
        student.next();
        QTRY_COMPARE(student.views(), 4);
        QCOMPARE(student.race().position(), student.race().length());

        student.press(Qt::ALT | Qt::Key_Left);
        QTRY_COMPARE(student.views(), 1);
        QCOMPARE(student.race().position(), 8);
    }

    void overestimating() {
        Student student("A Heuristic That Overestimates");
        QVERIFY(student.reads("pays %1, and expands %2 cells", student.cost(), student.expanded()));
        const double cheapest = student.cost();
        const std::vector<Trace::Node> best = student.trace().ancestry({10, 3}, student.trace().lastStep(), false, 100);
        const auto missed = std::ranges::find(best, Cell{4, 2}, &Trace::Node::cell);
        QVERIFY(missed != best.end());
        student.next();
        const double before = student.taken().key;
        student.press(Qt::Key_F10);
        QCOMPARE(student.document().map().terrainAt(student.taken().cell).name, "mud");
        QCOMPARE(student.taken().key, before);
        student.next();
        QTRY_VERIFY(student.explanation().contains("4,2 from 4,3, but it was still waiting"));
        QVERIFY(student.reads("estimate is %1, though the goal is really %2 away", student.trace().node({4, 2}, 3)->h,
                              cheapest - missed->g));
        student.next();
        QVERIFY(student.reads("%1 cells expanded, for a path that costs %2 and not %3.", student.expanded(),
                              student.cost(), cheapest));
    }

    void ties() {
        Student student("Ties");
        const Rect between = Rect::spanning(*student.document().query().start, *student.document().query().goal);
        QVERIFY(student.reads("All %1 cells between S and G have the same f, %2,", between.size().area(),
                              student.taken().key));
        for (const Trace::Node& open : student.trace().openList(student.race().stepOf(student.search()), 100))
            QCOMPARE(qFuzzyCompare(open.key, student.cost()), between.contains(open.cell));
        student.next();
        QVERIFY(student.explanation().contains("the newest wins"));
        QVERIFY(student.reads("expands %1 cells", student.expanded()));
        student.next();
        QVERIFY(student.reads("expands all %1.", student.expanded()));
        student.next();
        const std::vector<Runner>& both = student.results();
        QCOMPARE(both[1].route->cost, both[0].route->cost);
        QVERIFY(student.reads("Both pay %1.", student.cost()));
        QCOMPARE(both[1].route->expanded / both[0].route->expanded, 4);
    }

    void jumpPoints() {
        Student student("Jump Points");
        QVERIFY(student.reads("expands %1.", student.expanded()));
        const PathSummary astar = *student.search().route;
        student.next();
        QVERIFY(student.explanation().contains("Opened 7,1 and 7,8") && student.reads("7,1 and 7,8"));
        student.next();
        QVERIFY(student.explanation().contains("Took 7,8") && student.explanation().contains("forces it to try 7,7"));
        student.next();
        QTRY_VERIFY(student.explanation().contains("scanned over 3,5"));
        student.next();
        QCOMPARE(student.cost(), astar.cost);
        QVERIFY(student.reads("same, %1, from %2 cells expanded in place of %3.", QString::number(astar.cost, 'f', 1),
                              student.expanded(), astar.expanded));
    }

    void flowFields() {
        Student student("Flow Fields");
        QVERIFY(student.reads("expands %1 cells", student.expanded()));
        student.next();
        QCOMPARE(student.document().query().name, "west");
        QVERIFY(student.reads("ground: %1 cells", student.expanded()));
        student.next();
        QVERIFY(student.action("Distance and Flow")->isChecked());
        student.next();
        const Query& query = student.document().query();
        Progress progress;
        const FlowField field(SearchMap(student.document().map()), std::array{*query.goal}, progress);
        QCOMPARE(*field.distance(*query.start), student.cost());
        QVERIFY(student.reads("goal for %1,", student.cost()));
        student.next();
        hover(student.view(), student.at({1, 4}));
        QTRY_VERIFY(student.view()->hoverText().join(' ').contains("18"));
        student.drag({{7, 5}});
        hover(student.view(), student.at({1, 4}));
        QTRY_VERIFY(student.view()->hoverText().join(' ').contains("24"));
    }
};

GRIDWRIGHT_TEST("pathfinding_lessons_test", PathfindingLessonsTest)

} // namespace pathfinding_lessons_test

#include "pathfinding_lessons_test.moc"
