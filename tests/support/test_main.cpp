// Runs the test that the first argument names, as in `core_tests grid_test`. The other arguments go to Qt Test.
#include "support/test_main.h"

#ifdef QT_WIDGETS_LIB
#include <QApplication>
#endif

#include <cstdio>

namespace gridwright::testing {
namespace {

QMap<QString, EntryPoint>& entryPoints() {
    static QMap<QString, EntryPoint> entries;
    return entries;
}

} // namespace

bool addEntryPoint(const char* name, EntryPoint entry) {
    entryPoints().insert(name, entry);
    return true;
}

} // namespace gridwright::testing

int main(int argc, char** argv) {
#ifdef QT_WIDGETS_LIB
    const QApplication application(argc, argv);
#else
    const QCoreApplication application(argc, argv);
#endif
    QCoreApplication::setAttribute(Qt::AA_Use96Dpi);
    const auto& entries = gridwright::testing::entryPoints();
    QStringList arguments = QCoreApplication::arguments();
    if (!entries.contains(arguments.value(1))) {
        std::fprintf(stderr, "Name one of these tests:\n%s\n", qPrintable(entries.keys().join('\n')));
        return 2;
    }
    // Tests run side by side, and their settings are kept by this name.
    QCoreApplication::setApplicationName(arguments.takeAt(1));
    return entries[QCoreApplication::applicationName()](arguments);
}
