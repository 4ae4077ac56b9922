// Runs the public W3C and SCION cases. SCXML_CASES may name another folder that has a cases.tsv.
#include "support/core/chart_trace.h"
#include "support/test_main.h"

#include <support/core/charts.h>
#include <support/data.h>

#include <gridwright/chart/chart_runner.h>
#include <gridwright/io/scxml.h>

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace chart_conformance_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

QStringList activeNames(ChartRunner& runner) {
    QStringList names;
    for (const std::string& name : runner.view().atomicNames)
        names << QString::fromStdString(name);
    names.sort();
    return names;
}

QStringList expectedNames(const QJsonValue& array) {
    QStringList names = array.toVariant().toStringList();
    names.sort();
    return names;
}

} // namespace

class ChartConformanceTest : public QObject {
    Q_OBJECT

private slots:
    void diningPhilosophersEatButNeverSideBySide() {
        PUBLIC_DATA_OR_SKIP(path, "scxml/real/scxmleditor_philosophers_flat.scxml");
        ChartRunner runner(loadChart(path));
        int meals = 0;
        for (int round = 0; round < 200; ++round) {
            runner.wait(oneSecond / 10);
            const QStringList active = activeNames(runner);
            const auto eats = [&](int seat) { return active.contains(QString("P%1_Eating").arg(seat % 5 + 1)); };
            for (int seat = 0; seat < 5; ++seat) {
                QVERIFY(!eats(seat) || !eats(seat + 1));
                meals += eats(seat) ? 1 : 0;
            }
        }
        QVERIFY(meals > 0);
    }

    void passes_data() {
        PUBLIC_DATA_OR_SKIP(shared, "scxml");
        const QString folder = qEnvironmentVariable("SCXML_CASES", shared);
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("expect");
        const QString table = QString::fromStdString(readBytes(folder + "/cases.tsv"));
        for (const QString& row : table.split('\n', Qt::SkipEmptyParts).mid(1)) {
            const QStringList fields = row.split('\t');
            QTest::newRow(qPrintable(fields[0])) << folder + '/' + fields[0] << fields[1];
        }
    }

    void passes() {
        QFETCH(QString, path);
        QFETCH(QString, expect);
        // What runs is what a scenario would keep: the written text, with no files beside it.
        const Chart chart = loadChart(path);
        const Result<Chart> stored = readScxml(writeScxml(chart));
        QVERIFY(stored && *stored == chart);
        ChartRunner runner(*stored);
        ChartTrace trace;
        runner.run(ChartStep::Idle, &trace);

        if (expect == "final:pass") {
            runner.wait(60 * oneSecond, &trace);
            std::string story;
            for (const ChartNote& note : trace.notes)
                story += describeNote(chart, note) + "; ";
            QVERIFY2(runner.view().finalState == "pass", story.c_str());
            return;
        }
        const QByteArray json = QByteArray::fromStdString(readBytes(path.chopped(5) + "json"));
        QJsonObject script = QJsonDocument::fromJson(json).object();
        if (expect == "legacySemantics") script = script[expect].toObject();
        QCOMPARE(activeNames(runner), expectedNames(script["initialConfiguration"]));
        for (const auto& item : script["events"].toArray()) {
            const QJsonObject step = item.toObject();
            runner.wait(std::chrono::milliseconds(step["after"].toInt()));
            runner.send(step["event"]["name"].toString().toStdString());
            QCOMPARE(activeNames(runner), expectedNames(step["nextConfiguration"]));
        }
    }
};

GRIDWRIGHT_TEST("chart_conformance_test", ChartConformanceTest)

} // namespace chart_conformance_test

#include "chart_conformance_test.moc"
