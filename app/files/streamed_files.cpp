#include "app/files/streamed_files.h"

#include "app/files/disk.h"

#include <QFileInfo>
#include <QSaveFile>
#include <QTemporaryDir>

#include <filesystem>

namespace gridwright {
namespace {

Error cannotWrite(const QString& reason) {
    return {"cannot write it: " + reason.toStdString()};
}

Status streamFile(const QString& path, const std::function<Status(QIODevice&)>& fill) {
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly)) return cannotWrite(file.errorString());
    if (Status filled = fill(file); !filled) return filled;
    // Qt 6.4's commit() misses an error in the last buffered write, so that is flushed and checked first.
    return file.flush() && file.commit() ? Status() : cannotWrite(file.errorString());
}

} // namespace

Status writeFiles(const QStringList& paths, const std::function<Status(QIODevice&)>& fill) {
    if (paths.size() == 1) return inFile(paths.front(), streamFile(paths.front(), fill));

    // They wait in a folder beside their places, from which moving them takes no more room on the disk.
    const QTemporaryDir waiting(QFileInfo(paths.front()).absolutePath() + "/.gridwright-XXXXXX");
    if (!waiting.isValid()) return inFile(paths.front(), cannotWrite(waiting.errorString()));
    const auto staged = [&](const QString& path) { return waiting.filePath(QFileInfo(path).fileName()); };
    for (const QString& path : paths) {
        if (QFileInfo(path).isDir()) return inFile(path, cannotWrite("it is a folder"));
        if (const Status written = streamFile(staged(path), fill); !written) return inFile(path, written.error());
    }
    for (const QString& path : paths) {
        std::error_code error;
        std::filesystem::rename(QFileInfo(staged(path)).filesystemFilePath(), QFileInfo(path).filesystemFilePath(),
                                error);
        if (error) return inFile(path, cannotWrite(QString::fromStdString(error.message())));
    }
    return {};
}

} // namespace gridwright
