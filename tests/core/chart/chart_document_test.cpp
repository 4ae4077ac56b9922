// A chart as a document: files, edits, checks and drawings.
#include "support/core/chart_trace.h"
#include "support/test_main.h"

#include <support/core/charts.h>
#include <support/data.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/chart_runner.h>
#include <gridwright/chart/check/chart_check.h>
#include <gridwright/chart/editing/chart_edit.h>
#include <gridwright/chart/layout/chart_drawing.h>
#include <gridwright/chart/model/chart.h>
#include <gridwright/chart/model/chart_content.h>
#include <gridwright/chart/model/chart_index.h>
#include <gridwright/io/chart_diagrams.h>
#include <gridwright/io/scxml.h>

#include <QBuffer>
#include <QScxmlStateMachine>
#include <QSignalSpy>
#include <QXmlStreamReader>

namespace chart_document_test {

using namespace gridwright;
using namespace gridwright::testing;
using namespace std::chrono_literals;
using Fault = Diagnostic::Kind;

namespace {

bool survivesRoundTrip(const Chart& chart) {
    const std::string text = writeScxml(chart);
    const Result<Chart> again = readScxml(text);
    return again && *again == chart && writeScxml(*again) == text;
}

bool has(const std::string& text, std::string_view part) {
    return text.find(part) != std::string::npos;
}

/// The comments, elements, texts and attributes that another XML reader finds, without those that are rewritten.
QStringList inventory(const std::string& text) {
    const QStringList rewritten{"geometry", "scenegeometry", "delay"};
    const QStringList defaults{"external", "shallow", ""};
    QStringList items;
    for (QXmlStreamReader reader(QByteArray::fromStdString(text)); !reader.atEnd(); reader.readNext()) {
        if (reader.isComment() || (reader.isCharacters() && !reader.isWhitespace()))
            items << reader.text().toString().simplified();
        if (!reader.isStartElement()) continue;
        items << reader.namespaceUri().toString() + reader.name().toString();
        for (const QXmlStreamAttribute& attribute : reader.attributes())
            if (!rewritten.contains(attribute.name()) && !defaults.contains(attribute.value()))
                items << attribute.qualifiedName().toString() + '=' + attribute.value().toString().simplified();
    }
    items.sort();
    return items;
}

bool onBorder(ChartPoint point, ChartRect box) {
    const ChartRect dot{point.x, point.y, 0, 0};
    return box.contains(dot) && !box.grown(-1).contains(dot);
}

/// The first thing that makes a drawing hard to read, or nothing.
std::string blemish(const Chart& chart, bool labelsToo) {
    const ChartIndex index(chart);
    const std::vector<ChartRect> scene = sceneBounds(chart);
    for (int a = 1; a < index.size(); ++a)
        for (int b = a + 1; b < index.size(); ++b)
            if (index.isInside(b, a) ? !scene[a].contains(scene[b]) : scene[a].overlaps(scene[b]))
                return concat(chart.states[a].name, " collides with ", chart.states[b].name);
    const ChartDrawing drawing = drawChart(chart);
    for (const DrawnArrow& arrow : drawing.arrows) {
        if (!arrow.transition) continue;
        const ChartTransition& transition = *findById(chart.transitions, arrow.transition);
        const auto endsOn = [&](int target) { return onBorder(arrow.points.back(), scene[target]); };
        if (!onBorder(arrow.points[0], scene[index.find(transition.source)]) ||
            std::ranges::none_of(index.find(transition.targets), endsOn))
            return concat("the arrow to ", transition.targets[0], " is loose");
        for (const DrawnState& state : drawing.states) {
            if (labelsToo && !arrow.label.empty() && state.atomic && arrow.labelBox.overlaps(state.box.grown(-2)))
                return concat(arrow.label[0], " covers ", state.title);
            for (std::size_t i = 1; i < arrow.points.size() && state.atomic; ++i)
                if (ChartRect{arrow.points[i].x, arrow.points[i].y}
                        .united({arrow.points[i - 1].x, arrow.points[i - 1].y})
                        .overlaps(state.box.grown(-1)))
                    return concat("the arrow to ", transition.targets[0], " crosses ", state.title);
        }
    }
    return {};
}

} // namespace

class ChartDocumentTest : public QObject {
    Q_OBJECT

private slots:
    void realFilesLoseNothingAndReadWell() {
        PUBLIC_DATA_OR_SKIP(folder, "scxml/real");
        for (const QString& path : filesUnder(folder, {"*.scxml"})) {
            Chart chart = loadChart(path);
            QVERIFY2(survivesRoundTrip(chart), qPrintable(path));
            QCOMPARE(inventory(writeScxml(chart)), inventory(readBytes(path)));
            const std::vector<Diagnostic> faults = checkChart(chart);
            QCOMPARE(std::ranges::count(faults, Fault::RepeatedName, &Diagnostic::kind) > 0, path.contains("_ipa_"));
            QCOMPARE(std::ranges::count(faults, Fault::UnknownAttribute, &Diagnostic::kind) > 0,
                     path.contains("robot"));
            layOutChart(chart);
            QVERIFY2(survivesRoundTrip(chart), qPrintable(path));
            QCOMPARE(blemish(chart, true), "");
        }
    }

    void readsQtCreatorsGeometry() {
        const Chart chart =
            chartOf("<state id=\"a\"><qt:editorinfo geometry=\"100;50;-60;-40;400;300\" stateColor=\"#f00\"/>"
                    R"(<state id="b"><qt:editorinfo geometry="10.4;20;-30;-25;120;100"/></state></state>)");
        QCOMPARE(sceneBounds(chart)[1], (ChartRect{40, 10, 400, 300}));
        QCOMPARE(sceneBounds(chart)[2], (ChartRect{80, 45, 120, 100}));
        QVERIFY(has(writeScxml(chart), R"(geometry="-100;-65;-60;-50;120;100" scenegeometry="140;95;80;45;120;100")"));
        QVERIFY(has(writeScxml(chart), "stateColor"));
    }

    void readsFilesAsPeopleSaveThem() {
        const Chart clean = chartOf("<script>a\nb</script><state id='a'/>");
        QVERIFY(*readScxml("\xef\xbb\xbf\r\n" + scxmlOf("<script><![CDATA[a\r\nb]]></script>\r\n<state id='a'/>")) ==
                clean);
        const auto prefixed = readScxml(concat("<s:scxml xmlns:s='", scxmlNamespace, "'><s:state id='a'/></s:scxml>"));
        QVERIFY(prefixed->stateNamed("a"));
        QCOMPARE(readScxml("<scxml>\r\n<state>\r\n</scxml>").error().line, 3);
        QCOMPARE(readScxml("<map/>").error().message, "the root element is <map>, not <scxml>");
        QCOMPARE(readScxml("").error().message, "there is no <scxml> element");
        QVERIFY(has(readScxml("<scxml a='1' a='2'/>").error().message, "twice"));
        const std::string deep =
            (QString("<state>").repeated(50000) + QString("</state>").repeated(50000)).toStdString();
        QVERIFY(has(readScxml(scxmlOf(deep)).error().message, "nested more than"));
    }

    void spacesBetweenCdataSectionsAreText() {
        const Chart chart = chartOf("<script><![CDATA[a // one]]>\n<![CDATA[b]]> <![CDATA[ ]]>c</script>\n<final/>");
        QCOMPARE(chart.root().content.size(), 1);
        QCOMPARE(chart.root().content[0].innerText(), "a // one\nb  c");
        QVERIFY(survivesRoundTrip(chart));
    }

    void anIncludeIsAWarningWhereverItStands() {
        const std::string space = "'http://www.w3.org/2001/XInclude'";
        for (const std::string& body :
             {std::string("<final>\n<x:include href='p.xml'/></final>"),
              std::string("<final/><script>\n<x:include href='p.xml' parse='text'/></script>"),
              std::string("<state><transition event='e'>\n<x:include href='p.xml'/></transition></state>"),
              std::string(
                  "<state><invoke><content><scxml>\n<x:include href='p.xml'/></scxml></content></invoke></state>"),
              "<final/>\n<include href='p.xml' xmlns=" + space + "/>",
              "<final xmlns:y=" + space + "><onentry>\n<y:include href='p.xml'/></onentry></final>"}) {
            std::vector<Diagnostic> faults = checkChart(chartOf(body + "<qt:include/>", "xmlns:x=" + space));
            std::erase_if(faults, [](const Diagnostic& fault) { return fault.kind != Fault::NotIncluded; });
            QCOMPARE(faults.size(), 1);
            QVERIFY(!faults[0].isError() && faults[0].line == 2 && has(faults[0].message, "p.xml"));
        }
    }

    void aHistoryWithNoDefaultLeadsToTheInitialState() {
        for (const char* start : {"initial='Play'>", "><initial><transition target='Play'/></initial>"}) {
            const Chart chart = chartOf(concat(
                "<state id='Menu'><transition event='resume' target='H'/></state><state id='Game' ", start,
                "<history id='H'/><state id='Shop'/><state id='Play'><transition event='shop' target='Shop'/></state>"
                "<transition event='pause' target='Menu'/></state>"));
            const std::vector<Diagnostic> faults = checkChart(chart);
            QVERIFY(faults.size() == 1 && faults[0].kind == Fault::NoHistoryDefault && !faults[0].isError());
            ChartRunner runner(chart);
            ChartTrace trace;
            runner.send("resume", &trace);
            QCOMPARE(joinWords(runner.view().atomicNames), "Play");
            QCOMPARE(std::ranges::count(trace.notes, ChartNote::Kind::Taken, &ChartNote::kind), 1);
            for (const char* event : {"shop", "pause", "resume"})
                runner.send(event);
            QCOMPARE(joinWords(runner.view().atomicNames), "Shop");
        }
        for (const auto& [body, active] :
             {std::pair{"<state initial='H'><history id='H'/><state id='a'/><state id='b'/></state>", "a"},
              {"<state initial='H'><parallel><history id='H'/><state id='a'/><state id='b'/></parallel></state>",
               "a b"},
              {"<state initial='H'><state id='a'><history id='H'/></state></state>", "a"}}) {
            ChartRunner runner(chartOf(body));
            runner.run();
            QCOMPARE(joinWords(runner.view().atomicNames), active);
        }
    }

    void mermaidTakesNoLabelForSyntax() {
        const std::initializer_list<std::pair<const char*, const char*>> labels{
            {"direction TB", "#100;irection TB"},
            {"reDIRECTION\u00a0lr", "re#68;IRECTION\u00a0lr"},
            {"directions", "directions"},
            {"_a_ is_on __b__", "#95;a#95; is_on #95;#95;b#95;#95;"},
            {"~~a~~", "#126;#126;a#126;#126;"},
            {"- a-b", "#45; a-b"},
            {"1. a.b", "1#46; a.b"},
            {"ﬂ°lt¶ß", "ﬂ#176;lt#182;ß"}};
        for (const auto& [label, written] : labels) {
            const std::string text = writeMermaid(chartOf(
                concat("<state id='a'><transition target='a' event='", label, "'/></state><state id='", label, "'/>")));
            QVERIFY2(has(text, concat("s1 --> s1 : ", written, '\n')) && has(text, concat('"', written, "\" as s2")),
                     text.c_str());
        }
    }

    void anyTextSurvives() {
        const std::string text = " <a b='c'> & \"d\" ]]>\n\té ";
        Chart chart =
            chartOf("<!--one--><state id='a'><!--two--><transition><!--three--></transition><!--four--></state>");
        chart.name = chart.transitions[0].condition = text + '\r';
        chart.transitions[0].actions.push_back(Markup::element("script", {}, {Markup::textNode(text)}));
        chart.files.push_back({"a b.js", "//" + text});
        QVERIFY(survivesRoundTrip(chart));
    }

    void embedsOnlyFilesUnderItsFolder() {
        std::vector<std::string> asked;
        const auto resolver = [&](const std::string& path) {
            asked.push_back(path);
            return std::optional(path.ends_with(".js") ? "1"
                                                       : scxmlOf("<script src='../b.js'/><script src='../../c.js'/>"));
        };
        const Chart chart =
            *readScxml(scxmlOf("<script src=\"../a.js\"/><script src=\"/a.js\"/><script src=\"C:\\a.js\"/>"
                               "<script src='file:///a.js'/><script src='x\\..\\..\\a.js'/>"
                               R"(<state><invoke src="file:./sub/k.scxml"/></state>)"),
                       resolver);
        QCOMPARE(asked, (std::vector<std::string>{"sub/k.scxml", "b.js"}));
        QVERIFY(survivesRoundTrip(chart));
        QCOMPARE(std::ranges::count(checkChart(chart), Fault::MissingFile, &Diagnostic::kind), 5);
    }

    void qtScxmlRunsWhatWeExport() {
        Chart chart = chartOf(R"(<state id="a"/><state id="b"><onentry><send event="go" delay="0.01s"/></onentry>)"
                              R"(<transition event="go" target="c"/></state><final id="c"/>)");
        QVERIFY(addTransition(chart, {.source = chart.states[1].id, .after = 20ms}, chart.states[2].id));
        chart.lamps.push_back({"<red> & \"hot\"", "In('a')", "#ff0000", "main"});
        layOutChart(chart);
        QVERIFY(survivesRoundTrip(chart));
        QVERIFY(has(writeScxml(chart), R"(delay="10ms")"));

        QBuffer buffer;
        buffer.setData(QByteArray::fromStdString(writeScxml(chart)));
        QVERIFY(buffer.open(QIODevice::ReadOnly));
        const std::unique_ptr<QScxmlStateMachine> machine(QScxmlStateMachine::fromData(&buffer));
        QVERIFY2(machine->parseErrors().isEmpty(), qPrintable(machine->parseErrors().value(0).toString()));
        QSignalSpy finished(machine.get(), &QScxmlStateMachine::finished);
        machine->start();
        QVERIFY(finished.wait(20'000));
    }

    void renamesEverywhere() {
        const auto named = [](const std::string& state, const std::string& event) {
            return chartOf(concat("<state id='", state, "'><onentry><raise event='", event,
                                  ".open'/><raise event='doors'/>", "<script>x = In(\"", state,
                                  "\") + LogIn('a')</script></onentry><transition event='", event, " done.state.",
                                  state, "' cond=\"In( '", state, "') || In('ab')\" target='", state, "'/></state>"),
                           concat("initial='", state, "'"));
        };
        Chart chart = named("a", "door");
        QVERIFY(renameState(chart, chart.states[1].id, "Zed"));
        QVERIFY(renameEvent(chart, "door", "gate"));
        QVERIFY(!renameState(chart, chart.states[1].id, "two words"));
        QVERIFY(!renameEvent(chart, "gate", "a b"));
        QCOMPARE(writeScxml(chart), writeScxml(named("Zed", "gate")));
    }

    void pastesACopyThatPointsAtItself() {
        Chart chart =
            chartOf(R"x(<state id="p" initial="b"><state id="a"><transition event="in" cond="In('b')" target="b"/>)x"
                    R"x(<transition event="out" target="q"/></state><state id="b"/></state><state id="q"/>)x");
        layOutChart(chart);
        const Chart clipboard = *readScxml(writeScxml(copyStates(chart, {chart.stateNamed("p")->id})));
        const auto pasted = pasteStates(chart, clipboard, chart.stateNamed("q")->id, {20, 40});
        const ChartState& top = *findById(chart.states, pasted->at(0));
        QCOMPARE(top.name, "p1");
        QCOMPARE(top.initial.at(0), "b1");
        QCOMPARE(top.bounds->x, 20);
        QCOMPARE(chart.transitions.size(), 3U);
        QCOMPARE(chart.transitions[2].targets.at(0), "b1");
        QCOMPARE(chart.transitions[2].condition, "In('b1')");
        QVERIFY(chart.stateNamed("q")->bounds->width > top.bounds->width);
    }

    void editsHandlersAndVariables() {
        Chart chart =
            chartOf("<state id='a'><onentry><raise event='x'/></onentry><onentry><raise event='y'/></onentry></state>");
        QCOMPARE(writeMarkup(stateActions(chart.states[1], StateHandler::Entry)),
                 "<raise event=\"x\" />\n<raise event=\"y\" />\n");
        setStateActions(chart.states[1], StateHandler::Entry, *readMarkup("<raise event='z'/>"));
        for (const char* name : {"n", "m", "n"})
            setChartVariable(chart, name, "2");
        removeChartVariable(chart, "m");
        QVERIFY(chart == chartOf("<datamodel><data id='n' expr='2'/></datamodel><state id='a'><onentry><raise "
                                 "event='z'/></onentry></state>"));
        QCOMPARE(eventNames(chart), std::vector<std::string>{"z"});
    }

    void anyEditsLeaveASoundDocument() {
        Random random(4);
        Chart chart = randomChart(random, 12, 0.3);
        layOutChart(chart);
        for (int round = 0; round < 500; ++round) {
            const auto state = [&] { return chart.states[random.below(std::ssize(chart.states))].id; };
            const TransitionId transition{static_cast<std::uint32_t>(random.between(1, 30))};
            const ChartRect box{random.between(-99, 99), random.between(-99, 99), random.between(1, 99), 41};
            const auto kind = static_cast<StateKind>(random.below(7));
            const Chart before = chart;
            bool done = true;
            switch (random.below(12)) {
            case 0: done = addState(chart, state(), kind, {}, box).ok(); break;
            case 1: done = nestStates(chart, {{state(), box}, {state(), box}}, state()).ok(); break;
            case 2: done = placeState(chart, state(), box).ok(); break;
            case 3: done = setStateKind(chart, state(), kind).ok(); break;
            case 4: done = makeInitial(chart, state()).ok(); break;
            case 5: done = addTransition(chart, {.source = state(), .after = 1500ms}, state()).ok(); break;
            case 6: done = reconnectTransition(chart, transition, state(), state()).ok(); break;
            case 7: done = setTransitionPriority(chart, transition, random.below(3)).ok(); break;
            case 8: done = renameState(chart, state(), concat('n', random.below(20))).ok(); break;
            case 9: done = pasteStates(chart, copyStates(chart, {state()}), state(), {5, 5}).ok(); break;
            case 10:
                std::erase_if(chart.transitions, [&](const ChartTransition& one) { return one.id == transition; });
                break;
            default: removeStates(chart, {chart.states.size() > 10 ? state() : StateId{}});
            }
            QVERIFY(done || chart == before);
            QVERIFY(survivesRoundTrip(chart));
            for (const Diagnostic& fault : checkChart(chart))
                QVERIFY2(fault.kind != Fault::MissingTarget && fault.kind != Fault::RepeatedName,
                         fault.message.c_str());
        }
    }

    void findsEachFault_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* message, const char* body) { QTest::newRow(message) << body << message; };
        row("b can never be entered", "<final id='a'/>\n<state id='b'><state id='c'/></state>");
        row("a is not final, but nothing leads out", "\n<state id='a'/>");
        row("\"x.y\" from a is never taken",
            "<state id='a'><transition event='x.*'/>\n<transition event='x.y'/></state>");
        row("\"z\", does not exist", "<state id='a'>\n<transition event='x' target='z'/></state>");
        row("already called \"a\"", "<final id='a'/>\n<final id='a'/>");
        row("<final> has no attribute \"colour\"", "\n<final id='a' colour='red' x:y='z'/>");
        row("a → c → a", "<state id='a'>\n<transition target='b'/></state><state id='b'><state id='c'/><transition "
                         "target='a'/></state>");
        row("does not compile", "<state id='a'>\n<transition event='x' cond='1 +'/></state>");
        row("must be a time", "<final><onentry>\n<send event='x' delay='2'/></onentry></final>");
        row("<rise> cannot stand in <onentry>", "<final><onentry>\n<rise event='x'/></onentry></final>");
        row("cannot be active together", "<state id='a'>\n<transition event='x' target='a b'/></state><final id='b'/>");
        row("needs exactly one transition",
            "<state id='a'><final id='b'/>\n<history id='h'><transition/></history></state>");
        row("has no default transition", "<state id='a'><final id='b'/>\n<history id='h'/></state>");
    }

    void findsEachFault() {
        QFETCH(QString, body);
        QFETCH(QString, message);
        const std::vector<Diagnostic> faults = checkChart(chartOf(body.toStdString()));
        QVERIFY(!faults.empty());
        QVERIFY2(has(faults[0].message, message.toStdString()), faults[0].message.c_str());
        QCOMPARE(faults[0].line, 2);
    }

    void findsNoFaultInASoundChart() {
        QVERIFY(
            checkChart(
                chartOf(
                    R"(<parallel id="p"><state id="l"><state id="a"><transition event="x" cond="1"/>)"
                    R"(<transition event="x" target="h"/></state></state><state id="r"><initial><transition target="c"/></initial>)"
                    R"(<history id="h"><transition target="b"/></history><state id="b"/><state id="c"/></state>)"
                    R"(<transition event="end" target="f"/></parallel><final id="f"/>)"))
                .empty());
    }

    void laysOutAnyChartWithoutCollisions() {
        Random random(9);
        for (int round = 0; round < 25; ++round) {
            Chart chart = randomChart(random, random.between(1, 40), 0.1);
            layOutChart(chart);
            QCOMPARE(blemish(chart, false), "");
        }
    }

    void completesALayoutAndRoutesRoundStates() {
        Chart chart = chartOf(
            "<state id='a'><transition event='go' target='c'/></state><state id='b'/><state id='c'/><state id='d'/>");
        for (int i = 1; i <= 3; ++i)
            QVERIFY(placeState(chart, chart.states[i].id, {133 * i - 500, -7, 81, 43}));
        const Chart placed = chart;
        completeLayout(chart);
        QVERIFY(std::equal(placed.states.begin(), placed.states.end() - 1, chart.states.begin()));
        QCOMPARE(blemish(chart, true), "");
        QCOMPARE(drawChart(chart, {}, ArrowStyle::Straight).arrows.back().points.size(), 2U);
    }

    void aBentArrowPassesThroughItsPointAndIsSaved() {
        Chart chart = chartOf("<state id='a'><transition event='e' target='b'/><transition event='f' "
                              "target='a'/></state><state id='b'/>");
        chart.states[1].bounds = {0, 0, 100, 40};
        chart.states[2].bounds = {300, 100, 100, 40};
        Random random(2);
        for (int round = 0; round < 60; ++round) {
            ChartTransition& transition = chart.transitions[round % 2];
            const ChartPoint bend{10 * random.between(-20, 60),
                                  10 * (random.chance(0.5) ? random.between(-20, -3) : random.between(17, 30))};
            setBend(transition, bend);
            for (const ArrowStyle style : {ArrowStyle::Routed, ArrowStyle::Straight}) {
                const ChartDrawing drawing = drawChart(chart, {}, style);
                QCOMPARE(std::ranges::count(
                             std::ranges::find(drawing.arrows, transition.id, &DrawnArrow::transition)->points, bend),
                         1);
            }
            QCOMPARE(blemish(chart, false), "");
        }
        QVERIFY(survivesRoundTrip(chart) && has(writeScxml(chart), "xmlns:gridwright"));
        layOutChart(chart);
        QVERIFY(!bendOf(chart.transitions[0]));
    }

    void diagramsKeepTextAsText() {
        const Chart chart = chartOf(
            "<state id=\"p\"><state id=\"end\"><transition event=\"x\" cond='a[\"\\\"] &lt; 1; b' target=\"q\"/>"
            R"(</state></state><final id="q"/>)");
        QVERIFY(has(writeDot(chart), "s2 -> s3 [label=\"x\\n[a[\\\"\\\\\\\"] < 1; b]\"];"));
        QVERIFY(has(writeDot(chart), "subgraph cluster_s1 {"));
        QCOMPARE(writeMermaid(chart), "stateDiagram-v2\n"
                                      "    state \"p\" as s1 {\n"
                                      "        state \"end\" as s2\n"
                                      "        [*] --> s2\n"
                                      "    }\n"
                                      "    state \"q\" as s3\n"
                                      "    s3 --> [*]\n"
                                      "    [*] --> s1\n"
                                      "    s2 --> s3 : x #91;a#91;#34;#92;#34;#93; #60; 1#59; b#93;\n");
    }
};

GRIDWRIGHT_TEST("chart_document_test", ChartDocumentTest)

} // namespace chart_document_test

#include "chart_document_test.moc"
