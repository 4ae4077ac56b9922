// gridwright: the editor.
#include "app/editor/main_window.h"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char** argv) {
    QCoreApplication::setOrganizationName("Gridwright");
    QCoreApplication::setApplicationName("Gridwright");
    QCoreApplication::setApplicationVersion(GRIDWRIGHT_VERSION);
    QCommandLineParser parser;
    parser.setApplicationDescription("A workbench for game logic");
    parser.addPositionalArgument("FILE", "A scenario, a map, a recording or a save game to open", "[FILE]");
    const QCommandLineOption help = parser.addHelpOption();
    const QCommandLineOption version = parser.addVersionOption();

    // These two are answered without a display.
    if (parser.parse(QStringList(argv, argv + argc)) && (parser.isSet(help) || parser.isSet(version))) {
        const QCoreApplication console(argc, argv);
        parser.process(console);
    }
    const QApplication application(argc, argv);
    parser.process(application);

    gridwright::MainWindow window;
    window.show();
    window.start(parser.positionalArguments().value(0));
    return QApplication::exec();
}
