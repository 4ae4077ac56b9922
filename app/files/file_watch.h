// Tells when files may have changed, once they have been still for a moment: other programs write in several steps.
#pragma once

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

#include <functional>
#include <optional>

namespace gridwright {

/// Tells one version of a file from the next.
struct FileVersion {
    QDateTime modified;
    qint64 size = 0;

    bool operator==(const FileVersion&) const = default;
};

/// Nothing if there is no such file.
std::optional<FileVersion> versionOf(const QString& path);

using FileVersions = QList<std::optional<FileVersion>>;
FileVersions versionsOf(const QStringList& paths);

class FileWatch {
public:
    /// `settled` is also called for changes to other files in the same folders.
    explicit FileWatch(std::function<void()> settled);

    /// Replaces the files that were watched before.
    void watch(const QStringList& files);

    /// Calls `settled` again in a moment.
    void postpone() { settling_.start(); }

private:
    void renew();

    QStringList files_;
    QFileSystemWatcher watcher_;
    QTimer settling_;
};

} // namespace gridwright
