// The rules of docs/architecture.md about which folder may include which.
#include "support/data.h"
#include "support/test_main.h"

#include <QDir>
#include <QRegularExpression>

namespace layout_test {

using namespace gridwright::testing;

namespace {

QStringList capturesIn(const QString& file, const QString& pattern) {
    QStringList captures;
    const QRegularExpression expression(pattern, QRegularExpression::MultilineOption);
    for (const auto& match : expression.globalMatch(QString::fromStdString(readBytes(sourcePath(file)))))
        captures << match.captured(1);
    return captures;
}

/// Lowest first, from the manual's tables of folders.
const QStringList& folders() {
    static const QStringList listed = [] {
        QStringList paths = capturesIn("docs/architecture.md", "^\\| `([a-z_/]+)/` \\|");
        for (QString& path : paths)
            if (!path.startsWith("widgets") && !path.startsWith("app")) path.prepend("core/gridwright/");
        return paths;
    }();
    return listed;
}

QString folderOf(const QString& path) {
    return path.section('/', 0, -2);
}

/// What each of the product's files includes, apart from the bindings. Its own headers have their paths from the top of
/// the tree.
const QMap<QString, QStringList>& includes() {
    static const auto all = [] {
        QMap<QString, QStringList> found;
        for (const char* top : {"core", "widgets", "app"})
            for (const QString& path : filesUnder(sourcePath(top), {"*.h", "*.cpp"})) {
                const QString file = QDir(sourcePath({})).relativeFilePath(path);
                if (file.startsWith("core/bindings/")) continue;
                found[file] = capturesIn(file, "^#\\s*include [\"<](.*?)[\">]")
                                  .replaceInStrings(QRegularExpression("^gridwright/"), "core/gridwright/");
            }
        return found;
    }();
    return all;
}

/// What is wrong with one #include, or an empty string.
QString faultOf(const QString& file, const QString& included) {
    if (included.contains(QRegularExpression("^(core|widgets|app)/"))) {
        const bool needsDisplay = included.startsWith("widgets/") && !included.startsWith("widgets/platform/");
        if (needsDisplay && (file.startsWith("app/files/") || file.startsWith("app/cli/"))) return "needs no display";
        const bool below = folders().indexOf(folderOf(included)) <= folders().indexOf(folderOf(file));
        return below ? "" : "includes a folder that is not below it";
    }
    if (!file.startsWith("core/")) return {};
    if (included.startsWith('Q') || included == "fstream" || included == "filesystem" || included == "unistd.h" ||
        included.startsWith("sys/"))
        return "knows neither Qt, nor the disk, nor POSIX";
    return included.contains('.') && !file.startsWith("core/gridwright/io/") ? "needs only the standard library" : "";
}

bool reaches(const QString& file, const QString& header, QSet<QString>& seen) {
    if (seen.contains(file)) return false;
    seen << file;
    return file == header || std::ranges::any_of(includes().value(file), [&](const QString& included) {
               return reaches(included, header, seen);
           });
}

} // namespace

class LayoutTest : public QObject {
    Q_OBJECT

private slots:
    void everyLinkInTheManualLeadsToAFile() {
        const QStringList pages = filesUnder(sourcePath("docs"), {"*.md"}) << sourcePath("README.md");
        for (const QString& page : pages)
            for (const QString& target :
                 capturesIn(QDir(sourcePath({})).relativeFilePath(page), "\\]\\(([\\w/.-]+\\.\\w+)[#)]"))
                QVERIFY2(QFileInfo(page).dir().exists(target), qPrintable(page + ": " + target));
    }

    void theManualListsEveryFolderOnce() {
        QStringList present;
        for (const QString& file : includes().keys())
            present << folderOf(file);
        present.removeDuplicates();
        present.sort();
        QStringList listed = folders();
        listed.sort();
        QCOMPARE(listed, present);
    }

    void eachFolderIncludesOnlyThoseBelowIt() {
        QStringList faults;
        for (const auto& [file, headers] : includes().asKeyValueRange())
            for (const QString& header : headers)
                if (const QString fault = faultOf(file, header); !fault.isEmpty())
                    faults << file + ' ' + fault + ": " + header;
        QVERIFY2(faults.empty(), qPrintable(faults.join('\n')));
        QVERIFY(includes().size() > 100);
    }

    void onlyTheCoreSeesTheStateOfARun() {
        const QString state = "core/gridwright/world/state/world_state.h";
        for (const QString& file : includes().keys()) {
            QSet<QString> seen;
            QVERIFY2(file.startsWith("core/") || !reaches(file, state, seen), qPrintable(file));
        }
        QSet<QString> seen;
        QVERIFY(reaches("core/gridwright/world/simulation.cpp", state, seen));
    }

    void theBindingsGoThroughTheCLibrary() {
        const QString face = "gridwright/gridwright.h";
        for (const auto& [file, headers] : includes().asKeyValueRange())
            QVERIFY2(!headers.contains("core/" + face), qPrintable(file));
        const QStringList files = filesUnder(sourcePath("core/bindings"), {"*.h", "*.c", "*.cpp"});
        QVERIFY(!files.empty());
        for (const QString& path : files) {
            const QString file = QDir(sourcePath({})).relativeFilePath(path);
            // A benchmark compares a binding with C++.
            const bool seesTheCore = file.startsWith("core/bindings/c/") || file.contains("/bench/");
            for (const QString& header : capturesIn(file, "^#\\s*include <((gridwright/|Q).*?)>")) {
                QSet<QString> seen;
                const bool allowed = header == face || (seesTheCore && !header.startsWith('Q'));
                QVERIFY2(allowed && !reaches("core/" + header, "core/gridwright/world/state/world_state.h", seen),
                         qPrintable(file + " includes " + header));
            }
        }
    }

    void theRulesCatchWhatTheyShould() {
        QVERIFY(!faultOf("widgets/map/a.cpp", "widgets/paths/b.h").isEmpty());
        QVERIFY(!faultOf("widgets/map/view/a.cpp", "widgets/map/b.h").isEmpty());
        QVERIFY(!faultOf("core/gridwright/grid/a.cpp", "core/gridwright/search/b.h").isEmpty());
        QVERIFY(!faultOf("core/gridwright/world/state/a.cpp", "core/gridwright/world/b.h").isEmpty());
        QVERIFY(!faultOf("core/gridwright/world/brains/chart/a.cpp", "core/gridwright/world/systems/b.h").isEmpty());
        QVERIFY(!faultOf("core/gridwright/io/a.cpp", "QString").isEmpty());
        QVERIFY(!faultOf("core/gridwright/io/a.cpp", "unistd.h").isEmpty());
        QVERIFY(!faultOf("widgets/map/a.cpp", "app/files/disk.h").isEmpty());
    }
};

GRIDWRIGHT_TEST("layout_test", LayoutTest)

} // namespace layout_test

#include "layout_test.moc"
