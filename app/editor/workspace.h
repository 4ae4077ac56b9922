// A layout of docks and views over the one document, and the commands that several such layouts share.
#pragma once

#include "widgets/document/live_run.h"
#include "widgets/kit/playback.h"
#include "widgets/map/view/camera.h"

#include <gridwright/verify/check.h>

#include <QJsonValue>
#include <QMainWindow>

class QAction;
class QToolBar;

namespace gridwright {

class Document;

/// The main window shows one at a time, with its menus, and saves and restores its layout.
class Workspace : public QMainWindow {
    Q_OBJECT

public:
    /// Raise `layoutVersion` when the docks change. A layout that was saved under another gives way to the default.
    explicit Workspace(Document& document, int layoutVersion = 0);

    virtual Playback& playback() = 0;

    /// What it adds to the main window while it is shown.
    struct Commands {
        QList<QAction*> exports; ///< To File > Export.
        QList<QAction*> edit;
        QList<QAction*> view;
        QList<QAction*> run;
        QList<QMenu*> menus;
    };
    const Commands& commands() const { return commands_; }

    const QList<QDockWidget*>& docks() const { return docks_; }

    /// Floating docks are windows of their own, so this hides and shows them with the workspace.
    virtual void setActive(bool active);

    /// Shows these docks, in front of any that share their place. Unknown names are passed over.
    void raiseDocks(const QStringList& names);

    /// Emits `statusChanged`.
    virtual void showStatus() = 0;

    /// Called after another file is opened, to fit the view to it.
    virtual void showOpenedFile() {}

    /// Shows the item that a problem or a line of the log is about. False if it is not edited here.
    virtual bool showPlace(const Diagnostic& /*place*/) { return false; }

    /// The docks that are in front. Which docks are open, and where, is the same for every file.
    QJsonValue sessionState() const;
    void restoreSession(const QJsonValue& state);

    void resetLayout();

    /// The few panes that a lesson or a presentation shows.
    struct Spotlight {
        QStringList docks;
        QString mainView; ///< A dock whose content takes the middle, or empty.
        bool toolBars = true;

        bool operator==(const Spotlight&) const = default;
    };

    /// Puts the user's own layout aside, or with no spotlight brings it back. Only that layout is ever saved.
    void setSpotlight(const std::optional<Spotlight>& spotlight);
    bool hasSpotlight() const { return spotlight_.has_value(); }

    /// Gives the focus to the next pane (1) or the one before (-1). The panes are the main view and the open docks.
    void focusPane(int direction);

signals:
    void statusChanged(const QString& text);

    /// For the banner.
    void noted(const QString& text);
    void failed(const QString& text);

    void openRequested(const QString& path);

    /// The main window shows it in whichever workspace edits it.
    void placeChosen(const gridwright::Diagnostic& place);

protected:
    Document& document() const { return document_; }
    /// `name` is its key in the saved layout.
    QDockWidget* addDock(const QString& name, const QString& title, QWidget* content, Qt::DockWidgetArea area);
    QDockWidget* addHistoryDock(Qt::DockWidgetArea area);
    QDockWidget* addProblemsDock(Qt::DockWidgetArea area);
    /// Makes the docks tabs of one place.
    void tabify(const QList<QDockWidget*>& tabs);
    QDockWidget* dock(const QString& name) const;
    void addMenu(const QString& title, const QList<QAction*>& actions);
    Commands& editableCommands() { return commands_; }

    /// Writes what `bytes` makes, off the GUI thread.
    void write(const QString& path, const std::function<QByteArray()>& bytes);

    /// For a destructor to call: the views refer to members, which would otherwise be destroyed before them.
    void deleteViews();

    void showEvent(QShowEvent* event) override;

    /// Gives the docks their first sizes, with `resizeDocks`.
    virtual void sizeDocks() = 0;

private:
    QString layoutKey() const { return "layout/" + objectName(); }
    QStringList docksInFront() const;
    void raiseFront();
    void enterSpotlight();
    void leaveSpotlight();

    Document& document_;
    int layoutVersion_;
    Commands commands_;
    QList<QDockWidget*> docks_;
    QList<QDockWidget*> hiddenFloating_; ///< The floating docks to show again when it is next active.
    QByteArray firstLayout_;
    std::optional<Spotlight> spotlight_;
    QByteArray ownLayout_;       ///< While there is a spotlight.
    QStringList ownFront_;       ///< The docks that are in front in that layout.
    QWidget* ownView_ = nullptr; ///< While a dock's content has the middle.
    bool active_ = false;
    QStringList front_; ///< The docks that will be in front when it is next active.
};

/// The groups in one list, with a separator between each two. `parent` owns the separators.
QList<QAction*> withSeparators(QObject* parent, const QList<QList<QAction*>>& groups);

/// In, out, 100% and, last, the whole map.
QList<QAction*> zoomCommands(QObject* parent, Camera& camera);
QAction* resetCommand(QObject* parent, LiveRun& run);

/// For the status bar: the map's size, the zoom, and the cell under the pointer.
QStringList mapStatus(const Map& map, const Camera& camera, std::optional<Cell> hovered);

/// For the status bar: whether the world clock is paused, or will be in the next tick, and the count of errors.
QStringList runStatus(Document& document);
/// A part of that: the seed and the values that the run has in place of the document's.
QStringList overrideStatus(Document& document);

/// Shows the text of these actions beside their icons.
void showLabels(QToolBar& bar, const QList<QAction*>& actions);

} // namespace gridwright
