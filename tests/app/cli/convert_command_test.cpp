#include "app/files/conversion.h"
#include "app/files/stamp.h"
#include "support/cli/command_line.h"
#include "support/cli/level_files.h"
#include "support/data.h"
#include "support/test_main.h"

#include <QFileInfo>
#include <QImage>

#include <filesystem>

namespace convert_command_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

const QByteArray oneState = "<scxml><state id='a'/></scxml>";
const QByteArray tiledMap = "<map width='2' height='1' tilewidth='8' tileheight='8'><layer name='Walls'>"
                            "<data encoding='csv'>1,0</data></layer></map>";

QByteArray bytesIn(const QString& path) {
    return QByteArray::fromStdString(readBytes(path));
}

int convert(const QString& in, const QString& out) {
    return runCli({"convert", in, out}).status;
}

/// The message, if the command fails and leaves `out` as it was.
QString refusal(const QString& in, const QString& out) {
    const QByteArray before = bytesIn(out);
    const CliRun run = runCli({"convert", in, out});
    return run.status == 2 && bytesIn(out) == before ? run.err : "it was replaced";
}

bool keepsStamps(const QString& path) {
    return checkStamp(path, {}) != FileStamp::Unsupported;
}

} // namespace

class ConvertCommandTest : public QObject {
    Q_OBJECT

    std::optional<LevelFiles> files_;
    const QString light_ = sourcePath("resources/scenarios/traffic-light.gridwright");

    QString put(const QString& name, const QByteArray& bytes) { return files_->put(name, bytes); }

private slots:
    void init() { files_.emplace(); }

    void aChartDoesNotWipeAScenario() {
        const QString chart = put("v.scxml", oneState);
        const QString scenario =
            put("v.gridwright", "{\"gridwright\": 1, \"world\": {\"types\": [{\"name\": \"guard\"}]},"
                                "\"map\": {\"width\": 1, \"height\": 1, \"rows\": [\"#\"]}}");
        VERIFY_SAYS(refusal(chart, scenario), "the result lacks: a map, a world, agent types. ");
        VERIFY_SAYS(refusal(chart, scenario), "--force");
        QCOMPARE(runCli({"convert", chart, scenario, "--force"}).status, 0);
        QVERIFY(openFile(scenario)->world == World{});
    }

    void noExampleIsReplacedByABareMap() {
        const QString grid = put("a.txt", "#.\n");
        for (const QString& example : filesUnder(sourcePath("resources/scenarios"), {"*.gridwright"}))
            VERIFY_SAYS(refusal(grid, put("a.gridwright", bytesIn(example))), "the result lacks");
    }

    void aScenarioWithTheSameKindsIsReplaced() {
        const QString out = files_->path("out.gridwright");
        QCOMPARE(convert(put("a.txt", "#.\n"), out), 0);
        QCOMPARE(convert(put("b.txt", "S#G\n"), out), 0);
        VERIFY_SAYS(refusal(files_->path("a.txt"), out), "a start or a goal");
        VERIFY_SAYS(refusal(put("c.scxml", oneState), out), "a map");
    }

    void workOnAnImportedLevelIsNotReplaced() {
        const QString out = files_->path("out.gridwright");
        const QString level = put("a.tmx", "<map width='2' height='1' tilewidth='8' tileheight='8'><layer name='Walls'>"
                                           "<data encoding='csv'>1,0</data></layer></map>");
        Scenario scenario = *openFile(level);
        scenario.map.grid.set({1, 0}, mudTerrain);
        QVERIFY(exportFile(scenario, out));
        VERIFY_SAYS(refusal(level, out), "changed since it was imported");
    }

    void theInputIsKeptUnderAnyName() {
        const QString in = put("in.txt", "A title\n#.\n");
        std::filesystem::create_symlink("in.txt", files_->path("soft.map").toStdString());
        std::filesystem::create_hard_link(in.toStdString(), files_->path("hard.csv").toStdString());
        std::filesystem::create_directory_symlink(".", files_->path("here").toStdString());
        for (const char* name : {"in.txt", "./in.txt", "soft.map", "hard.csv", "here/in.txt"})
            VERIFY_SAYS(refusal(in, files_->path(name)), "the input itself");
        QCOMPARE(runCli({"convert", in, in, "--force"}).status, 0);
        QCOMPARE(bytesIn(in), "#.\n");
    }

    void whatTheInputReadsIsKept() {
        const QString grid = put("a.txt", "..\n");
        const QString map = files_->path("a.map");
        const QString picture = files_->path("a.png");
        const QString inner = files_->path("inner.scxml");
        QVERIFY(convert(grid, map) == 0 && convert(grid, picture) == 0 && convert(light_, inner) == 0);
        const QString robot = put("a.yaml", "image: a.png\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n");
        QCOMPARE(convert(robot, files_->path("robot.gridwright")), 0);
        VERIFY_SAYS(refusal(put("a.scen", "0 a.map 2 1 0 0 1 0 1\n"), map), "made from it");
        VERIFY_SAYS(refusal(robot, picture), "made from it");
        VERIFY_SAYS(refusal(files_->path("robot.gridwright"), picture), "made from it");
        VERIFY_SAYS(refusal(put("outer.scxml", "<scxml><state><invoke src='inner.scxml'/></state></scxml>"), inner),
                    "made from it");
    }

    void otherToolsFilesAreKept() {
        const QString grid = put("a.txt", "#.#\n");
        QImage picture(2, 2, QImage::Format_RGB32);
        picture.fill(Qt::white);
        QVERIFY(picture.save(files_->path("b.png")));
        QStringList levels{files_->path("b.png"), put("b.tmx", tiledMap), put("b.csv", "a;b\n1;0\n"),
                           put("b.txt", "Shopping\n"), put("b.map", "height 1\nwidth 1\nmap\nO\n")};
        for (const QString& level : levels)
            QVERIFY2(!hasExportedForm(level, readBytes(level)), qPrintable(level));
        if (keepsStamps(grid))
            levels << put("c.csv", "1,0\n") << put("c.txt", "#.\n")
                   << put("c.map", "type octile\nheight 1\nwidth 1\nmap\n@\n");
        for (const QString& level : levels)
            VERIFY_SAYS(refusal(grid, level), "did not write it");
        for (const QString& chart : {put("b.scxml", oneState), put("b.dot", "digraph {}"), put("b.mmd", "pie")})
            VERIFY_SAYS(refusal(light_, chart), "did not write it");
    }

    void anExportThatWasWorkedOnIsKept() {
        const QString grid = put("a.txt", "#.#\n");
        const QString out = files_->path("a.tmx");
        QCOMPARE(convert(grid, out), 0);
        put("a.tmx", bytesIn(out).replace("</map>", "<imagelayer name='Sky'/></map>"));
        VERIFY_SAYS(refusal(grid, out), "changed since");
    }

    void aChartMayGoBackUnchanged() {
        const QString chart = put("a.scxml", oneState);
        QCOMPARE(convert(chart, files_->path("a.gridwright")), 0);
        QCOMPARE(convert(files_->path("a.gridwright"), chart), 0);
    }

    void whatDoesNotOpenIsKept() {
        const QString grid = put("a.txt", "#.#\n");
        VERIFY_SAYS(refusal(grid, put("a.gridwright", "{\"gridwright\": 999}")), "a newer Gridwright");
        VERIFY_SAYS(refusal(grid, put("a.gridwright", "<<<<<<< HEAD\n")), "does not open");
        VERIFY_SAYS(runCli({"convert", grid, QFileInfo(put("b.csv/c", "")).path()}).err, "not a regular file");
        QCOMPARE(convert(grid, put("empty.gridwright", "")), 0);
    }

    void noEmptyChartIsWritten() {
        for (const char* name : {"out.scxml", "out.dot", "out.mmd"})
            for (const QString& in : {put("a.txt", "#.\n"), put("a.scxml", "<scxml/>")}) {
                const CliRun run = runCli({"convert", in, files_->path(name), "--force"});
                QCOMPARE(run.status, 2);
                VERIFY_SAYS(run.err, "not written");
                QVERIFY(!QFile::exists(files_->path(name)));
            }
    }

    void aConversionCanBeRepeated_data() {
        QTest::addColumn<QString>("suffix");
        for (const FileFormat& format : fileFormats())
            if (format.write) QTest::newRow(qPrintable(format.suffix)) << format.suffix;
    }

    void aConversionCanBeRepeated() {
        QFETCH(QString, suffix);
        const QString out = files_->path("out." + suffix);
        const bool chart = findFormat(out)->holds == Holds::Chart;
        const QString in = chart ? put("in.scxml", oneState) : put("in.txt", "S#3\n..G\n");
        QVERIFY(convert(in, out) == 0 && convert(in, out) == 0);
        const QByteArray first = bytesIn(out);
        QVERIFY(hasExportedForm(out, first.toStdString())); // All that there is to go by where stamps cannot be kept.
        if (isScenarioFile(out) && !keepsStamps(out)) QSKIP("Without a stamp, the start and the goal look like work.");
        put(QFileInfo(in).fileName(), chart ? "<scxml><final id='b'/></scxml>" : "##\n");
        QCOMPARE(convert(in, out), 0);
        QVERIFY(bytesIn(out) != first);
    }

    void aCopyOfAnExportIsKnownByItsForm() {
        QCOMPARE(convert(put("a.txt", "S#3\n..G\n"), files_->path("a.tmx")), 0);
        QCOMPARE(convert(put("b.txt", "#.\n"), put("copy.tmx", bytesIn(files_->path("a.tmx")))), 0);
    }

    void aHandEditThatKeepsTheFormIsKept() {
        const QString chart = put("in.scxml", "<scxml><state id='idle'/></scxml>");
        if (!keepsStamps(chart)) QSKIP("Without a stamp, only the form can be judged.");
        for (const QString name : {"a.scxml", "a.dot", "a.mmd"}) {
            QCOMPARE(convert(chart, files_->path(name)), 0);
            const QByteArray edited = bytesIn(files_->path(name)).replace("idle", "mine");
            VERIFY_SAYS(refusal(chart, put(name, edited)), "changed since");
            VERIFY_SAYS(refusal(chart, put("copy-of-" + name, edited)), "changed since");
        }
    }
};

GRIDWRIGHT_TEST("convert_command_test", ConvertCommandTest)

} // namespace convert_command_test

#include "convert_command_test.moc"
