// The rules of docs/architecture.md about which folder may include which.
#include "support/data.h"
#include "support/test_main.h"

#include <QDir>
#include <QRegularExpression>

namespace layout_test {

using namespace gridwright::testing;

namespace {

/// Lowest first. Every other folder in widgets/ is a dock.
const QStringList layers{"core/gridwright/base",
                         "core/gridwright/grid",
                         "core/gridwright/search",
                         "core/gridwright/time",
                         "core/gridwright/events",
                         "core/gridwright/script",
                         "core/gridwright/chart",
                         "core/gridwright/scenario",
                         "core/gridwright/world",
                         "core/gridwright/io",
                         "core/gridwright/experiments",
                         "widgets/common",
                         "widgets/document",
                         "widgets/views",
                         "a dock",
                         "app/files",
                         "app/editor",
                         "app/cli"};

QString folderOf(const QString& path) {
    return path.section('/', 0, path.startsWith("core/") ? 2 : 1);
}

qsizetype layerOf(const QString& folder) {
    return layers.indexOf(!layers.contains(folder) && folder.startsWith("widgets/") ? "a dock" : folder);
}

/// What is wrong with one #include, or an empty string.
QString faultOf(const QString& file, const QString& included) {
    const QString folder = folderOf(file);
    const bool own = included.contains(QRegularExpression("^(gridwright|widgets|app)/"));
    if (own) {
        const QString target = folderOf(included.startsWith("gridwright/") ? "core/" + included : included);
        if (target.startsWith("widgets/") && (folder == "app/files" || folder == "app/cli")) return "needs no display";
        return target == folder || layerOf(target) < layerOf(folder) ? "" : "includes a folder that is not below it";
    }
    if (file.startsWith("core/")) {
        if (included.startsWith('Q') || included == "fstream" || included == "filesystem")
            return "knows neither Qt nor the disk";
        if (included.contains('.') && folder != "core/gridwright/io") return "needs only the standard library";
    }
    return {};
}

} // namespace

class LayoutTest : public QObject {
    Q_OBJECT

private slots:
    void eachFolderIncludesOnlyThoseBelowIt() {
        const QRegularExpression include("^#include [\"<](.*)[\">]", QRegularExpression::MultilineOption);
        int includes = 0;
        for (const char* top : {"core", "widgets", "app"})
            for (const QString& path : filesUnder(sourcePath(top), {"*.h", "*.cpp"})) {
                const QString file = QDir(sourcePath({})).relativeFilePath(path);
                QVERIFY2(layerOf(folderOf(file)) >= 0, qPrintable(file));
                for (const auto& match : include.globalMatch(QString::fromStdString(readBytes(path)))) {
                    const QString fault = faultOf(file, match.captured(1));
                    QVERIFY2(fault.isEmpty(), qPrintable(file + ' ' + fault + ": " + match.captured(1)));
                    ++includes;
                }
            }
        QVERIFY(includes > 100);
    }

    void theRulesCatchWhatTheyShould() {
        QVERIFY(!faultOf("widgets/map/a.cpp", "widgets/search/b.h").isEmpty());
        QVERIFY(!faultOf("core/gridwright/grid/a.cpp", "gridwright/search/b.h").isEmpty());
        QVERIFY(!faultOf("core/gridwright/io/a.cpp", "QString").isEmpty());
        QVERIFY(!faultOf("widgets/map/a.cpp", "app/files/disk.h").isEmpty());
    }
};

GRIDWRIGHT_TEST("layout_test", LayoutTest)

} // namespace layout_test

#include "layout_test.moc"
