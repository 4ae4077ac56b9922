// Keeps the document's shared types, brains and scripts in step with their libraries.
#pragma once

#include "app/files/file_watch.h"
#include "widgets/document/document.h"

class QAction;

namespace gridwright {

class SharedItems : public QObject {
    Q_OBJECT

public:
    /// `path` is the document's own file, as it changes.
    SharedItems(Document& document, QWidget& window, const QString& path);

    QAction* command() const { return show_; }

    /// Call once a file is open. Takes what has changed in its libraries, as an undo step.
    void follow();

    /// Call once it is saved. Points out the shared items whose changes other scenarios do not have yet.
    void remind();

signals:
    void offered(const QString& text, QAction* action);

private:
    void show();
    void watchLibraries();
    void checkLibraries();
    void watch(const QStringList& files);

    Document& document_;
    QWidget& window_;
    const QString& path_;
    QAction* show_;
    QStringList libraries_;
    QStringList files_; ///< The libraries, and theirs.
    FileVersions seen_;
    FileWatch watch_{[this] { checkLibraries(); }};
};

} // namespace gridwright
