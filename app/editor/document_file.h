// Ties the document to a file: opening, saving, exporting, following the disk, and never losing work.
#pragma once

#include "app/editor/map_import.h"
#include "app/editor/recovery.h"
#include "app/editor/run_file.h"
#include "app/editor/shared_items.h"

class QAction;

namespace gridwright {

class DocumentFile : public QObject {
    Q_OBJECT

public:
    DocumentFile(Document& document, QWidget& window);

    /// The file that was opened or last saved, or an empty path.
    const QString& path() const { return path_; }
    QString displayName() const;

    static QStringList recentFiles();

    /// The last workspace that the document was shown in or, once `opened`, the one to show it in. Save writes it.
    const QString& workspace() const { return workspace_; }
    void setWorkspace(const QString& name);
    /// Writes the file's session. Saving, and opening another file, do so too.
    void storeSession();

    /// Each of these first asks about unsaved work, and changes nothing if it fails.
    void create();
    void open();
    bool open(const QString& path);
    /// `place` is as a scenario's "workspace", or empty for the example's own.
    bool openExample(const QString& name, const QString& place = {});

    bool save();
    bool saveAs();
    void saveRecording() { runFile_.save(displayName()); }
    void exportMap();

    const RunFile& runFile() const { return runFile_; }

    /// More entries for the File menu.
    QList<QAction*> commands() const { return import_.commands() << shared_.command(); }

    /// Asks about unsaved changes, and then about a played run. True unless the user cancelled, or saving failed.
    bool mayDiscard();

    /// Offers the work that a crash left behind.
    void offerRecovery();

signals:
    void nameChanged();

    /// After another file or example is opened, but not after a reload.
    void opened();
    void noted(const QString& text);
    void offered(const QString& text, QAction* action);
    void failed(const QString& text);

private:
    using Version = std::optional<FileVersion>; ///< Nothing if there is no file.

    std::optional<Result<Scenario>> read(const QString& path);
    bool saveTo(const QString& path);
    void replaceDocument(Scenario scenario, const QString& path, const QString& untitledName, const Version& version,
                         const std::optional<QJsonObject>& recovered = {});
    void setFile(const QString& path, const Version& version);
    void followDisk();

    /// Whether the open file is the map's source, so that one change to it is noticed twice.
    bool isOwnSource() const;

    Document& document_;
    QWidget& window_;
    MapImport import_;
    RunFile runFile_{document_, window_};
    QString path_;
    SharedItems shared_{document_, window_, path_};
    QString untitledName_;
    QString workspace_;
    QString workspaceOnDisk_; ///< The file's "workspace", as it was last read or written.
    Version version_;         ///< The one that the document came from.
    Version noticedVersion_;  ///< The latest one that the user has been told about.
    FileWatch watch_{[this] { followDisk(); }};
    Recovery recovery_;
};

} // namespace gridwright
