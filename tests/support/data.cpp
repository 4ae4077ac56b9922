#include "support/data.h"

#include <QDirIterator>
#include <QFile>

namespace gridwright::testing {

QString sourcePath(const QString& relative) {
    return QDir(GRIDWRIGHT_SOURCE_DIR).filePath(relative);
}

QString publicDataPath(const QString& relative) {
    return QFileInfo(sourcePath("../shared/data/" + relative)).canonicalFilePath();
}

QStringList filesUnder(const QString& folder, const QStringList& wildcards) {
    QStringList files;
    for (QDirIterator entries(folder, wildcards, QDir::Files, QDirIterator::Subdirectories); entries.hasNext();)
        files << entries.next();
    files.sort();
    return files;
}

std::string readBytes(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) qFatal("Cannot read %s", qPrintable(path));
    return file.readAll().toStdString();
}

} // namespace gridwright::testing
