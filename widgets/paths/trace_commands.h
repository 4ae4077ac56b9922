// Exports a race as a trace, and imports other solvers' traces.
#pragma once

#include "widgets/kit/file_dialogs.h"
#include "widgets/paths/race.h"

#include <gridwright/io/posthoc.h>

namespace gridwright {

class TraceCommands : public QObject {
    Q_OBJECT

public:
    struct Disk {
        std::function<Result<ImportedTrace>(const QString& path, Size mapSize, std::size_t byteLimit)> openTrace;
        WriteFile write;
    };

    /// `view` is the parent of this and of its dialogs.
    TraceCommands(Document& document, Race& race, Disk disk, QWidget& view);

    const QList<QAction*>& exports() const { return exports_; }
    QAction* importAction() const { return import_; }

signals:
    void noted(const QString& text);
    void failed(const QString& text);

private:
    void importTrace();
    void exportTrace();

    Document& document_;
    Race& race_;
    Disk disk_;
    QWidget& view_;
    QAction* import_;
    QList<QAction*> exports_;
};

} // namespace gridwright
