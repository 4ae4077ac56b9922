#include "app/files/examples.h"

#include "app/files/formats.h"

#include <QDir>
#include <QRegularExpression>

namespace gridwright {
namespace {

constexpr QLatin1StringView examplesFolder(":/scenarios/");

} // namespace

QStringList exampleNames() {
    QStringList names;
    for (const QFileInfo& file : QDir(examplesFolder).entryInfoList(QDir::Files, QDir::Name))
        names << file.completeBaseName();
    return names;
}

QString examplePath(const QString& name) {
    return examplesFolder + name + '.' + scenarioSuffix;
}

Scenario loadExample(const QString& name) {
    return *openFile(examplePath(name));
}

QString workspaceOfExample(const QString& name) {
    // Each is as Save writes it, so this stands at the top, and a menu need not parse them all.
    static const QRegularExpression workspace(R"("workspace": "(\w+))");
    QFile file(examplePath(name));
    return file.open(QIODevice::ReadOnly) ? workspace.match(file.read(80)).captured(1) : QString();
}

} // namespace gridwright
