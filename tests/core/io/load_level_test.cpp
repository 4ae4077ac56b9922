// Loads levels as a game would: from memory, through the one public header.
#include "support/test_main.h"

#include <gridwright/io/levels/load_level.h>

#include <map>

namespace load_level_test {

using namespace gridwright;

namespace {

using Files = std::map<std::string, std::string>;

/// Single quotes in the files stand for double ones, which moc misreads in raw strings.
Result<ImportedMap> load(const std::string& path, const Files& files, const Mapping& mapping = {}) {
    const auto read = [&](const std::string& name) -> Result<std::string> {
        if (!files.contains(name)) return Error{"it is not in the archive"};
        std::string text = files.at(name);
        std::ranges::replace(text, '\'', '"');
        return text;
    };
    return loadLevel(path, read, mapping);
}

/// The rows joined by "/", or else the error.
std::string rowsOf(const Result<ImportedMap>& level) {
    if (!level) return level.error().message;
    const Grid& grid = level->map.grid;
    std::string rows;
    for (int y = 0; y < grid.size().height; ++y)
        for (int x = 0; x < grid.size().width; ++x)
            rows.append(x == 0 && y > 0 ? "/" : "").push_back(static_cast<char>(grid.at({x, y})));
    return rows;
}

std::string tmx(const std::string& content) {
    return "<map width='3' height='2' tilewidth='8' tileheight='8'>" + content + "</map>";
}

} // namespace

class LoadLevelTest : public QObject {
    Q_OBJECT

private slots:
    void aTiledMapAsksForItsTileset() {
        // The tiles are 2,1,1 and 1,2,1, as Python's zlib and base64 pack them.
        Files files{
            {"maps/cave.tmx", tmx("<tileset firstgid='1' source='..\\rock.tsx'/><layer name='Ground'><data "
                                  "encoding='base64' compression='zlib'>\n eJxjYmBgYETCTFAaAACMAAk=\n</data></layer>"
                                  "<objectgroup><object name='exit' x='20' y='12'/></objectgroup>")},
            {"maps/../rock.tsx", "<tileset name='rock'><tile id='1'><properties><property name='solid' "
                                 "value='true'/></properties></tile></tileset>"}};
        const auto level = load("maps/cave.tmx", files);
        QCOMPARE(rowsOf(level), "#../.#.");
        QVERIFY(level->map.locate("exit") == (Cell{2, 1}));
        QCOMPARE(level->map.source->parts, std::vector<std::string>{"../rock.tsx"});

        files.erase("maps/../rock.tsx");
        const auto bare = load("maps/cave.tmx", files, {{{"value=1"}}});
        QCOMPARE(rowsOf(bare), ".##/#.#");
        QVERIFY(bare->notes.back().ends_with("maps/../rock.tsx: it is not in the archive."));
    }

    void aTurnedRectangleCoversWholeCells() {
        for (const std::string placing :
             {"x='8' y='0' width='8' height='16'", "x='16' y='0' width='16' height='8' rotation='90'",
              "x='16' y='16' width='8' height='16' rotation='-180'",
              "x='8' y='16' width='16' height='8' rotation='270'"}) {
            const std::string map = tmx("<objectgroup name='Walls'><object " + placing + "/></objectgroup>");
            QCOMPARE(rowsOf(load("a.tmx", {{"a.tmx", map}})), ".#./.#.");
        }
    }

    void anLdtkProjectAsksForTheChosenLevel() {
        const Files files{{"world.ldtk", "{'levels': [{'identifier': 'Cave', 'externalRelPath': 'world/Cave.ldtkl'},"
                                         "{'identifier': 'Hill', 'externalRelPath': 'world/Hill.ldtkl'}]}"},
                          {"world/Hill.ldtkl",
                           "{'pxWid': 16, 'pxHei': 16, 'layerInstances': [{'__identifier': 'Walls', '__type': "
                           "'IntGrid', '__cWid': 2, '__cHei': 2, '__gridSize': 8, 'intGridCsv': [0,1,1,0]}]}"}};
        QCOMPARE(rowsOf(load("world.ldtk", files, {.level = "Hill"})), ".#/#.");
        QVERIFY(rowsOf(load("world.ldtk", files)).ends_with("world/Cave.ldtkl: it is not in the archive"));
    }

    void aWorldReadsEachFileOnce() {
        Files files{{"a.world", "{'maps': [{'fileName': 'a.tmx'}, {'fileName': './b/../a.tmx', 'x': 24}]}"},
                    {"a.tmx", tmx("<objectgroup name='Walls'><object width='8' height='8'/></objectgroup>")},
                    {"a.ldtkl", "{'pxWid': 16, 'pxHei': 8, 'layerInstances': [{'__identifier': 'Walls', '__type': "
                                "'IntGrid', '__cWid': 2, '__cHei': 1, '__gridSize': 8, 'intGridCsv': [0,1]}]}"}};
        const auto room = [](const std::string& name, const std::string& file) {
            return "{'identifier': '" + name + "', 'pxWid': 16, 'pxHei': 8, 'externalRelPath': '" + file + "'}";
        };
        files["a.ldtk"] = "{'worldLayout': 'LinearHorizontal', 'levels': [" + room("A", "a.ldtkl") + ',' +
                          room("B", "a.ldtkl") + ',' + room("C", ".//b/../a.ldtkl") + "]}";
        const auto level = load("a.ldtk", files, {.level = "all"});
        QCOMPARE(rowsOf(level), ".#");
        QCOMPARE(level->notes.back(), "Left out, as an earlier level has the same file: B, C.");
        QCOMPARE(rowsOf(load("a.world", files)), "#../...");
    }

    void aTableNeedsAMapping() {
        const Files files{{"a.CSV", "\xef\xbb\xbf"
                                    "1;x;0\r\n0;X;1,0\r\n0;x;0\r\n"}};
        QCOMPARE(rowsOf(load("a.CSV", files, {{{"value=1"}, {"value=x", mudTerrain}}})), "#m./.m#/.m.");
        QVERIFY(rowsOf(load("a.CSV", files)).starts_with("a.CSV: the file does not say which cells are walls"));
    }

    void aRuleForAClassThatIsNotThereIsRefused() {
        const Files files{{"a.tmx", tmx("<objectgroup name='Walls'><object width='8' height='8'/></objectgroup>"
                                        "<objectgroup><object type='Guard' x='20' y='12'/></objectgroup>")}};
        QCOMPARE(load("a.tmx", files, {.objects = {{"guard"}}})->world.placements.size(), 1U);
        QVERIFY(rowsOf(load("a.tmx", files, {.objects = {{"Gaurd"}}}))
                    .starts_with("a.tmx: no object has the class \"Gaurd\"; the classes are Guard"));
    }

    void errorsNameTheFile() {
        const Files files{{"a.csv", "0,1,1\n1,1\n"}, {"b.csv", "0,1\n"}, {"a.txt", "#.\n.#\n"}};
        QCOMPARE(rowsOf(load("a.tmx", files)), "a.tmx: it is not in the archive");
        QCOMPARE(rowsOf(load("a.csv", files)), "a.csv:2: this row has 2 cells, but the first has 3");
        QCOMPARE(rowsOf(load("b.csv", files, {.level = "x"})), "b.csv: it holds one map, and no levels to choose from");
        QVERIFY(rowsOf(load("a.txt", files)).starts_with("a.txt: not a level"));
    }
};

GRIDWRIGHT_TEST("load_level_test", LoadLevelTest)

} // namespace load_level_test

#include "load_level_test.moc"
