// Files of each released format keep opening whole. Those in format-1 were checked against that release: never edit
// them.
#include "support/data.h"
#include "support/test_main.h"

#include <gridwright/chart/model/chart_markup.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/io/scxml.h>
#include <gridwright/scenario/edit.h>

#include <QJsonDocument>

namespace released_format_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

std::string formatOne(const QString& name) {
    return readBytes(sourcePath("tests/core/io/format-1/" + name + ".gridwright"));
}

} // namespace

class ReleasedFormatTest : public QObject {
    Q_OBJECT

private slots:
    void everyKeyIsKept() {
        const std::string saved = formatOne("every-key");
        const auto scenario = readScenario(saved);
        QVERIFY(scenario);
        QCOMPARE(QJsonDocument::fromJson(writeScenario(*scenario).c_str()), QJsonDocument::fromJson(saved.c_str()));
    }

    void theDefaultsStay() {
        const auto sparse = readScenario(formatOne("defaults-left-out"));
        const auto spelledOut = readScenario(formatOne("defaults-spelled-out"));
        QVERIFY(sparse && spelledOut && *sparse == *spelledOut);
    }

    void aSavedChartHasNoLimitOnItsSize() {
        const QByteArray chart =
            "<scxml name='c'>" + QByteArray("<!---->").repeated(maxMarkupNodes) + "<state/></scxml>";
        QVERIFY(!readScxml(chart.toStdString()));
        auto scenario = readScenario("{\"gridwright\": 1, \"charts\": [{\"scxml\": \"" + chart.toStdString() + "\"}]}");
        QVERIFY(scenario);
        Edit removal = SetItem<Chart>{scenario->charts[0].id};
        QVERIFY(applyEdit(*scenario, removal) && applyEdit(*scenario, removal));
        QCOMPARE(scenario->charts.size(), 1U);
    }

    void aSavedChartMayEmbedAFileThatDeclaresEntities() {
        const char* child = "<!DOCTYPE scxml [<!ENTITY unused 'x'>]><scxml><final/></scxml>";
        QVERIFY(!readScxml(child));
        Scenario scenario{.charts = {*readScxml("<scxml name='c'><state><invoke src='a.scxml'/></state></scxml>",
                                                [&](const std::string&) { return child; })}};
        scenario.charts[0].id = {1};
        QVERIFY(readScenario(writeScenario(scenario))->charts[0].files.at(0).document);
    }

    void anIdThatIsGivenOutReadsBack() {
        const auto scenario = readScenario("{\"gridwright\": 1, \"schedule\": {\"clocks\": "
                                           "[{\"id\": 1000000000, \"name\": \"typed\"}, {\"name\": \"next\"}]}}");
        QVERIFY(scenario);
        const auto reopened = readScenario(writeScenario(*scenario));
        QVERIFY(reopened && *reopened == *scenario);
    }
};

GRIDWRIGHT_TEST("released_format_test", ReleasedFormatTest)

} // namespace released_format_test

#include "released_format_test.moc"
