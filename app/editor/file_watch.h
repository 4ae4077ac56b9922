// Tells when files may have changed, once they have been still for a moment: other programs write in several steps.
#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include <functional>

namespace gridwright {

class FileWatch {
public:
    /// `settled` is also called for changes to other files in the same folders.
    explicit FileWatch(std::function<void()> settled);

    /// Takes the place of the files that were watched before.
    void watch(const QStringList& files);

    /// Has `settled` called again in a moment.
    void postpone() { settling_.start(); }

private:
    void renew();

    QStringList files_;
    QFileSystemWatcher watcher_;
    QTimer settling_;
};

} // namespace gridwright
