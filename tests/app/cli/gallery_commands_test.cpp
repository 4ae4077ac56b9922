// The commands `patterns` and `experiment`, and the entries that are compiled in.
#include "support/cli/command_line.h"
#include "support/data.h"
#include "support/test_main.h"

#include "app/files/examples.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonObject>

namespace gallery_commands_test {

using namespace gridwright;
using namespace gridwright::testing;

class GalleryCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void patternsListsAll32WithFilesThatExist() {
        const CliRun run = runCli({"patterns", "--json"});
        QCOMPARE(run.status, 0);
        QSet<QString> names;
        int measured = 0;
        for (const QJsonValue entry : run.json().array()) {
            names << entry["name"].toString();
            measured += entry["experiment"].toBool();
            QVERIFY(QFile::exists(sourcePath("resources/scenarios/" + entry["scenario"].toString() + ".gridwright")));
            QVERIFY(!entry["sources"].toArray().isEmpty());
            for (const QJsonValue path : entry["sources"].toArray())
                QVERIFY(QFile::exists(sourcePath(path.toString())));
        }
        QCOMPARE(names.size(), 32);
        QCOMPARE(measured, 6);
        QCOMPARE(runCli({"patterns"}).out.count('\n'), 33);
    }

    void eachEntryIsWholeAndItsSourceIsCurrent() {
        for (const GalleryEntry& entry : loadGallery()) {
            const char* name = entry.name.c_str();
            for (const std::string* text : {&entry.title, &entry.summary, &entry.explanation})
                QVERIFY2(!text->empty(), name);
            QVERIFY2(!entry.isPattern || !entry.avoid.empty(), name);
            QVERIFY2(!entry.diagram.arrows.empty(), name);
            for (const Diagram::Arrow& arrow : entry.diagram.arrows)
                for (const std::string& end : {arrow.from, arrow.to})
                    QVERIFY2(std::ranges::count(entry.diagram.boxes, end, &Diagram::Box::title) == 1, end.c_str());
            for (const SourceFile& source : entry.sources) {
                QVERIFY2(source.text == readBytes(sourcePath(QString::fromStdString(source.path))),
                         source.path.c_str());
                QVERIFY2(QByteArray::fromStdString(source.text).count(source.anchor.c_str()) == 1,
                         (entry.name + ": " + source.path + " should hold this once: " + source.anchor).c_str());
            }
        }
    }

    void anExperimentGivesAFigureForEachVariantAndSize() {
        const CliRun run = runCli({"experiment", "flyweight", "--json"});
        QCOMPARE(run.status, 0);
        const QJsonArray figures = run.json().array();
        QCOMPARE(figures.size(), 14);
        QCOMPARE(figures.last()["variant"].toString(), "copied");
        QCOMPARE(figures.last()["size"].toInt(), 100'000);
        QCOMPARE(figures.last()["unit"].toString(), "bytes");
        QVERIFY(figures.last()["value"].toDouble() > figures[12]["value"].toDouble());
    }

    void anUnknownExperimentIsRefusedWithTheChoices() {
        const CliRun run = runCli({"experiment", "observer"});
        QCOMPARE(run.status, 2);
        QVERIFY(run.err.contains("\"observer\"") && run.err.contains("object-pool"));
    }
};

GRIDWRIGHT_TEST("gallery_commands_test", GalleryCommandsTest)

} // namespace gallery_commands_test

#include "gallery_commands_test.moc"
