// The editor's window: the menus, the transport bar and the workspaces, round one document.
#pragma once

#include "app/editor/art_loader.h"
#include "app/editor/document_file.h"
#include "app/editor/workspace.h"

class QActionGroup;
class QLabel;
class QStackedWidget;

namespace gridwright {

class ArtControls;
class Banner;
class LessonBar;
class Presentation;
class TransportBar;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// Opens `path` or, if that is empty, the first example. Then offers any unsaved work that a crash left.
    void start(const QString& path = {});

    Document& document() { return document_; }
    DocumentFile& file() { return file_; }
    Workspace& workspace() { return *workspace_; }
    void showWorkspace(const QString& name);

    /// Opens its example, after asking about unsaved work.
    void startLesson(const QString& name);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    bool focusNextPrevChild(bool next) override;

private:
    QMenu* addMenu(const QString& title, QMenu* parent = nullptr);
    void buildFileMenu(QToolBar& bar);
    void buildEditMenu(QToolBar& bar);
    void buildViewMenu(QToolBar& bar);
    void buildHelpMenu();
    /// As `showWorkspace`, but a new one does not get its part of the session yet.
    void activate(const QString& name);
    void addWorkspaceCommands();
    void arrangeWorkspace();
    void showOpened();
    void showPlace(const Diagnostic& place);
    void showAppLog();
    void keepRun();
    void editNotes();
    void showNote(const QString& text, QAction* offer = nullptr);
    void showProblem(const QString& text);
    void showRunReport(const QString& text, bool isProblem, QAction* offer);
    void refreshTitle();

    Document document_;
    DocumentFile file_;
    ArtLoader artLoader_;
    TransportBar* transport_;
    Banner* banner_;
    LessonBar* lessonBar_;
    QStackedWidget* stack_;
    QLabel* status_;
    ArtControls* artControls_;
    QActionGroup* switcher_;
    Workspace* workspace_ = nullptr;
    QDockWidget* appLog_ = nullptr;
    Presentation* presentation_ = nullptr;

    QMenu* exportMenu_ = nullptr;
    QMenu* editMenu_ = nullptr;
    QMenu* viewMenu_ = nullptr;
    QMenu* docksMenu_ = nullptr;
    QMenu* runMenu_ = nullptr;
    QList<std::pair<QWidget*, QAction*>> workspaceEntries_; ///< Each with the menu that it is in.
};

} // namespace gridwright
