// Brings other tools' maps into the document, and offers to do so again when their source changes.
#pragma once

#include "app/files/file_watch.h"
#include "widgets/document/document.h"

class QAction;

namespace gridwright {

enum class ImportKind : std::uint8_t;

class MapImport : public QObject {
    Q_OBJECT

public:
    MapImport(Document& document, QWidget& window);

    QList<QAction*> commands() const { return {import_, reimport_, settings_, revert_}; }

    /// Reads any file, and shows the import dialog only if the file leaves a choice. Nothing after Cancel or an error,
    /// which has been shown.
    std::optional<Scenario> open(const QString& path);

    /// Call once a file is open: says what an import found, or that a scenario's source is newer than it.
    void announce(const QString& openedPath);

signals:
    void offered(const QString& text, QAction* action);
    void sourceChanged(const QString& text, QAction* reimport);

private:
    enum class Ask : std::uint8_t { IfNeeded, Always };

    struct Import;

    /// `own` has the terrains of the scenario that it is for, if there is one. `earlier` is what the last import of
    /// the mapping's level gave.
    std::optional<Import> read(const QString& path, Mapping mapping, const std::optional<Terrains>& own, Ask ask,
                               const std::shared_ptr<const World>& earlier = {});
    void importAnother();
    void reimport(Ask ask, ImportKind kind);
    /// `path` is the map's source, or where that has moved to.
    void reimportFrom(const QString& path, Ask ask, ImportKind kind);

    /// Merges it into the document as one undo step, once the user has settled any conflicts.
    void merge(Import read, ImportKind kind);

    /// The source is only ever watched. It is read when the user asks.
    void followSource();
    void checkSource();
    void locateSource();
    QString sourceIsMissing() const;

    /// Takes back what the banner said of an import that is undone or redone.
    void followHistory(int index);

    Document& document_;
    QWidget& window_;
    QAction* import_;
    QAction* reimport_;
    QAction* settings_;
    QAction* revert_;
    QAction* locate_;
    int historyIndex_ = 0;
    QString notes_; ///< Of the file that `open` read last, until they are announced.
    QStringList files_;
    FileVersions seen_;
    FileWatch watch_{[this] { checkSource(); }};
};

/// For a file dialog: every format that can be opened, together and then by name.
QStringList openFilters();

} // namespace gridwright
