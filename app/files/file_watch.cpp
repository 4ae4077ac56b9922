#include "app/files/file_watch.h"

#include <QFileInfo>

namespace gridwright {

std::optional<FileVersion> versionOf(const QString& path) {
    const QFileInfo file(path);
    return file.exists() ? std::optional(FileVersion{file.lastModified(), file.size()}) : std::nullopt;
}

FileVersions versionsOf(const QStringList& paths) {
    FileVersions versions;
    for (const QString& path : paths)
        versions << versionOf(path);
    return versions;
}

FileWatch::FileWatch(std::function<void()> settled) {
    settling_.setSingleShot(true);
    settling_.setInterval(150);
    QObject::connect(&watcher_, &QFileSystemWatcher::fileChanged, &settling_, [this] { postpone(); });
    QObject::connect(&watcher_, &QFileSystemWatcher::directoryChanged, &settling_, [this] {
        if (!settling_.isActive()) postpone();
    });
    QObject::connect(&settling_, &QTimer::timeout, &settling_, [this, settled = std::move(settled)] {
        renew();
        settled();
    });
}

void FileWatch::watch(const QStringList& files) {
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty())
        watcher_.removePaths(watched);
    files_ = files;
    renew();
}

/// A save that replaces a file ends the watch on it, which the watch on its folder then renews.
void FileWatch::renew() {
    for (const QString& file : files_)
        for (const QString& path : {file, QFileInfo(file).absolutePath()})
            if (QFileInfo::exists(path)) watcher_.addPath(path);
}

} // namespace gridwright
