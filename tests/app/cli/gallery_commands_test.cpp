// The commands `patterns` and `experiment`, and the entries that are compiled in.
#include "support/cli/command_line.h"
#include "support/data.h"
#include "support/test_main.h"

#include "app/files/examples.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>
#include <QRegularExpression>

namespace gallery_commands_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

const Gallery& gallery() {
    static const Gallery entries = loadGallery();
    return entries;
}

QStringList linesOf(const std::string& text) {
    return QString::fromStdString(text).chopped(1).split('\n');
}

QStringList namesFound(const QString& query) {
    QStringList names;
    for (const GalleryEntry* entry : searchGallery(gallery(), query.toStdString()))
        names << QString::fromStdString(entry->name);
    return names;
}

} // namespace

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
            QVERIFY(entry["listing"].toString().endsWith('/' + entry["name"].toString() + ".cpp"));
            QVERIFY(QFile::exists(sourcePath(entry["listing"].toString())));
            QVERIFY(!entry["sources"].toArray().isEmpty());
            for (const QJsonValue path : entry["sources"].toArray())
                QVERIFY(QFile::exists(sourcePath(path.toString())));
        }
        QCOMPARE(names.size(), 32);
        QCOMPARE(measured, 6);
        QCOMPARE(runCli({"patterns"}).out.count('\n'), 33);
    }

    void eachEntryIsWhole() {
        for (const GalleryEntry& entry : gallery()) {
            const char* name = entry.name.c_str();
            for (const std::string* text :
                 {&entry.title, &entry.summary, &entry.problem, &entry.explanation, &entry.avoid, &entry.engine})
                QVERIFY2(!text->empty(), name);
            QVERIFY2(!entry.keywords.empty() && !entry.lessons.empty() && !entry.diagram.arrows.empty(), name);
            for (const Diagram::Arrow& arrow : entry.diagram.arrows)
                for (const std::string& end : {arrow.from, arrow.to})
                    QVERIFY2(std::ranges::count(entry.diagram.boxes, end, &Diagram::Box::title) == 1, end.c_str());
        }
    }

    void eachListingIsShortAndPrintsItsOutput() {
        for (const GalleryEntry& entry : gallery()) {
            if (!entry.isPattern) continue;
            QProcess program;
            program.start(QCoreApplication::applicationDirPath() + "/listings", {QString::fromStdString(entry.name)});
            QVERIFY2(program.waitForFinished(-1), entry.name.c_str());
            QCOMPARE(program.readAllStandardError(), "");
            QVERIFY2(program.exitStatus() == QProcess::NormalExit && program.exitCode() == 0, entry.name.c_str());
            QCOMPARE(program.readAllStandardOutput(), QByteArray::fromStdString(entry.listing.output));
            QVERIFY2(linesOf(entry.listing.code).size() <= (entry.name == "factory" ? 80 : 60), entry.name.c_str());
        }
    }

    void eachDiagramAgreesWithItsListing() {
        for (const GalleryEntry& entry : gallery()) {
            if (!entry.isPattern) continue;
            const auto has = [&](const std::string& pattern) {
                const QRegularExpression words(QString::fromStdString("\\b" + pattern + "\\b"));
                return QString::fromStdString(entry.listing.code).contains(words);
            };
            for (const Diagram::Box& box : entry.diagram.boxes)
                QVERIFY2(has(box.title), box.title.c_str());
            for (const Diagram::Arrow& arrow : entry.diagram.arrows)
                QVERIFY2(!arrow.inherits || has(arrow.from + " : (public )?" + arrow.to), arrow.from.c_str());
        }
    }

    void eachExcerptIsAFewLinesOfTheProductWithTheirNumbers() {
        for (const GalleryEntry& entry : gallery()) {
            const Excerpt& excerpt = entry.excerpt;
            const std::string place = entry.name + ": its anchors in " + excerpt.path;
            QVERIFY2(!excerpt.code.empty() && !excerpt.path.starts_with("tests/"), place.c_str());
            const QStringList shown = linesOf(excerpt.code);
            const QStringList file = linesOf(readBytes(sourcePath(QString::fromStdString(excerpt.path))));
            QVERIFY2(shown.size() >= 8 && shown.size() <= 25, place.c_str());
            for (int i = 0; i < shown.size(); ++i)
                QCOMPARE(shown[i].trimmed(), file.value(excerpt.firstLine - 1 + i).trimmed());
        }
    }

    void anExcerptFollowsItsAnchors() {
        const std::string source = "struct A {\n  // Why.\n  void f() {\n    if (x) {\n    }\n  }\n  int y;\n};";
        const auto code = [&](const char* from, const char* to) {
            return QString::fromStdString(findExcerpt("a.h", source, from, to).code);
        };
        QCOMPARE(code("void f", ""), "// Why.\nvoid f() {\n  if (x) {\n  }\n}\n");
        QCOMPARE(code("void f", "int y"), code("void f", "") + "int y;\n");
        QCOMPARE(findExcerpt("a.h", "\n\n" + source, "void f", "").firstLine, 4);
        QCOMPARE(code("void g", ""), "");
        QCOMPARE(code(") {", ""), ""); // It occurs twice.
        QCOMPARE(code("int y", "void f"), "");
    }

    void aStudentsWordFindsItsEntryFirst_data() {
        QTest::addColumn<QString>("best");
        const std::pair<const char*, const char*> searches[] = {{"heuristic", "overestimating"},
                                                                {"Heuristics", "overestimating"},
                                                                {"admiss", "overestimating"},
                                                                {"A*", "breadth-first-to-astar"},
                                                                {"dijkstra", "breadth-first-to-astar"},
                                                                {"JPS", "jump-points"},
                                                                {"DFS", "recursive-vs-astar"},
                                                                {"FSM", "state"},
                                                                {"fsms", "state"},
                                                                {"state machines", "state"},
                                                                {"undo", "command"},
                                                                {"pub/sub", "observer"},
                                                                {"Pub-Sub", "observer"},
                                                                {"listeners", "observer"},
                                                                {"ECS", "component"},
                                                                {"entities", "component"},
                                                                {"wrapper", "decorator"},
                                                                {"WRAPPERS", "decorator"},
                                                                {"global", "singleton"},
                                                                {"singleton pattern", "singleton"},
                                                                {"cache", "data-locality"},
                                                                {"cache misses", "data-locality"},
                                                                {"delta time", "game-loop"},
                                                                {"deltaTime", "game-loop"},
                                                                {"quadtree", "spatial-partition"},
                                                                {"quadtrees", "spatial-partition"},
                                                                {"pool", "object-pool"},
                                                                {"pools", "object-pool"},
                                                                {"factories", "factory"},
                                                                {"abstract factory", "factory"},
                                                                {"proxies", "proxy"},
                                                                {"save game", "memento"},
                                                                {"slow motion", "time-domains"},
                                                                {"lerp", "easing"},
                                                                {"VM", "bytecode"},
                                                                {"façade", "facade"}};
        for (const auto& [query, best] : searches)
            QTest::newRow(query) << best;
    }

    void aStudentsWordFindsItsEntryFirst() {
        QFETCH(QString, best);
        QCOMPARE(namesFound(QTest::currentDataTag()).value(0), best);
    }

    void aSearchFindsEachEntryByItsNameAndNeedsEveryWord() {
        for (const GalleryEntry& entry : gallery())
            for (const std::string& query : {entry.name, entry.title})
                QCOMPARE(namesFound(QString::fromStdString(query)).value(0), QString::fromStdString(entry.name));
        QCOMPARE(namesFound("undo").mid(0, 2), QStringList({"command", "memento"}));
        QCOMPARE(namesFound("undo checkpoint"), QStringList{"memento"});
        QCOMPARE(namesFound("undo xyzzy"), QStringList());
        QCOMPARE(namesFound("日本語"), QStringList());
        QCOMPARE(namesFound(" ").size(), std::ssize(gallery()));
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
