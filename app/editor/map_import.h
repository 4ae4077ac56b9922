// Brings other tools' maps into the document, and offers to do so again when their source changes.
#pragma once

#include "app/editor/file_watch.h"
#include "widgets/document/document.h"

#include <QDateTime>

class QAction;

namespace gridwright {

struct ImportedMap;

class MapImport : public QObject {
    Q_OBJECT

public:
    MapImport(Document& document, QWidget& window);

    QList<QAction*> commands() const { return {import_, reimport_, settings_}; }

    /// Reads any file, and asks only what an import leaves open. Nothing after Cancel or an error, which has been
    /// shown.
    std::optional<Scenario> open(const QString& path);

    /// Call once a file is open: says what an import found, or that a scenario's source is newer than it.
    void announce(const QString& openedPath);

    /// As `openFile`, but a text grid or a Moving AI map also becomes its map's source.
    static Result<Scenario> openWithSource(const QString& path);

signals:
    void offered(const QString& text, QAction* action);
    void sourceChanged(const QString& text, QAction* reimport);

private:
    enum class Ask : std::uint8_t { IfNeeded, Always };
    using Stamps = QList<std::pair<QDateTime, qint64>>;

    /// With no `terrains`, the file's own are used.
    std::optional<ImportedMap> read(const QString& path, Mapping mapping, const Terrains* terrains, Ask ask);
    std::optional<ImportedMap> readFixed(const QString& path, const Terrains* terrains);
    void importAnother();
    void reimport(Ask ask);
    void submit(const QString& name, const QString& news, ImportedMap imported);

    /// The source is only ever watched. It is read when the user asks.
    void followSource();
    void checkSource();
    Stamps stamps() const;

    Document& document_;
    QWidget& window_;
    QAction* import_;
    QAction* reimport_;
    QAction* settings_;
    QString notes_; ///< Of the file that `open` read last, until they are announced.
    QStringList files_;
    Stamps seen_;
    FileWatch watch_{[this] { checkSource(); }};
};

/// For a file dialog: every format that can be opened, together and then by name.
QStringList openFilters();

} // namespace gridwright
