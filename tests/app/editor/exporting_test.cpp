// Exporting from the window: file names, pictures and animations.
#include "support/editor/paths_editor.h"
#include "support/test_main.h"

#include "app/files/disk.h"
#include "widgets/kit/picture.h"

#include <QDir>
#include <QSvgRenderer>

namespace exporting_test {

using namespace gridwright;
using namespace gridwright::testing;

class ExportingTest : public QObject {
    Q_OBJECT

private slots:
    void anExportGetsItsSuffixAndAsksBeforeReplacing() {
        const Home home;
        PathsEditor editor(home, "S.G\n");
        home.put("map.v2", "someone else's");
        for (const auto& [command, typed, written] :
             {std::tuple{"Trace of the Selected Search", "map.v2", "map.v2.trace.json"},
              {"Trace of the Selected Search", "a.json", "a.trace.json"},
              {"Trace of the Selected Search", "b.trace", "b.trace.json"},
              {"Trace of the Selected Search", "c.trace.json", "c.trace.json"},
              {"Picture or Animation", "map.v2", "map.v2.png"},
              {"Picture or Animation", "map.v2.svg", "map.v2.svg"},
              {"Map", "map.v2", "map.v2.map"},
              {"Map", "map.v2.TXT", "map.v2.TXT"},
              {"Save As", "map.v2", "map.v2.gridwright"}}) {
            const Answers answers{choose(home.path(typed))};
            editor.trigger(command);
            QVERIFY2(QFile::exists(home.path(written)), written);
        }
        QCOMPARE(*readText(home.path("map.v2")), "someone else's");

        const QString taken = home.put("map.v2.trace.json", "earlier");
        const Answers answers{choose(home.path("map.v2")),
                              click("Choose Another Name", "map.v2.trace.json already"),
                              choose(home.path("map.v2")),
                              click("Cancel"),
                              choose(home.path("map.v2")),
                              click("Replace"),
                              choose(taken)};
        editor.trigger("Trace of the Selected Search");
        QCOMPARE(*readText(taken), "earlier");
        editor.trigger("Trace of the Selected Search");
        editor.trigger("Import Trace");
        QCOMPARE(editor.results().back().name, "map.v2");
    }

    void exportsPicturesAndFrames() {
        const Home home;
        PathsEditor editor(home);
        QTest::qWait(150);
        const Answers answers{choose(home.path("map.svg")), fill({{"Frames", 3}}), choose(home.path("run"))};
        for (const char* command : {"Picture or Animation", "Run as Frames"})
            editor.trigger(command);
        QVERIFY(QSvgRenderer(home.path("map.svg")).isValid());
        QCOMPARE(QDir(home.path({})).entryList({"run-*"}),
                 (QStringList{"run-0001.png", "run-0002.png", "run-0003.png"}));
        QVERIFY(QImage(home.path("run-0001.png")) != QImage(home.path("run-0003.png")));
        QCOMPARE(QImage(home.path("run-0003.png")), pictureOf(*editor.workspace().centralWidget()));
    }
};

GRIDWRIGHT_TEST("exporting_test", ExportingTest)

} // namespace exporting_test

#include "exporting_test.moc"
