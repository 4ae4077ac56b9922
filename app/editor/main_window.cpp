#include "app/editor/main_window.h"

#include "app/editor/patterns_workspace.h"
#include "app/editor/picture_export.h"
#include "app/editor/presentation.h"
#include "app/editor/workspaces.h"
#include "app/files/examples.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/app_log.h"
#include "widgets/kit/banner.h"
#include "widgets/kit/command_palette.h"
#include "widgets/kit/file_dialogs.h"
#include "widgets/kit/form_dialog.h"
#include "widgets/kit/key_guard.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"
#include "widgets/kit/transport_bar.h"
#include "widgets/lessons/lesson_bar.h"
#include "widgets/map/view/art_controls.h"
#include "widgets/map/view/map_view.h"
#include "widgets/verify/keep_run.h"

#include <QActionGroup>
#include <QApplication>
#include <QDockWidget>
#include <QDropEvent>
#include <QLabel>
#include <QMenuBar>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>

namespace gridwright {
namespace {

constexpr QLatin1StringView geometryKey("window/geometry");
constexpr QLatin1StringView darkKey("window/dark");
constexpr QLatin1StringView appLogName("application-log");

QString docksKey(const QString& workspace) {
    return workspace + "-docks";
}

QString droppedFile(const QDropEvent& event) {
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.isEmpty() ? QString() : urls.front().toLocalFile();
}

} // namespace

MainWindow::MainWindow()
    : file_(document_, *this), artLoader_(document_), transport_(new TransportBar), banner_(new Banner),
      lessonBar_(new LessonBar(document_.session())), stack_(new QStackedWidget), status_(makePlainLabel()),
      artControls_(new ArtControls(document_)), switcher_(new QActionGroup(this)) {
    applyTheme(QSettings().value(darkKey).toBool() ? Theme::Dark : Theme::Light);
    setWindowIcon(icon("gridwright"));
    setMinimumSize(640, 400); // Otherwise large text would push the window past the screen's edge.
    setAcceptDrops(true);
    new KeyGuard(this);
    setIconSize({20, 20});
    setContextMenuPolicy(Qt::NoContextMenu);
    setCentralWidget(stacked(Qt::Vertical, {banner_, lessonBar_, stack_}, 2));
    status_->setWordWrap(false);
    status_->setObjectName("status");
    statusBar()->addWidget(status_, 1);
    statusBar()->addPermanentWidget(artControls_);

    QToolBar* bar = addToolBar(tr("Main"));
    bar->setMovable(false);
    transport_->setMovable(false);
    addToolBar(transport_);
    presentation_ = new Presentation(*this, *bar, *transport_);
    buildFileMenu(*bar);
    buildEditMenu(*bar);
    buildViewMenu(*bar);
    runMenu_ = addMenu(tr("&Run"));
    runMenu_->addActions(transport_->commands());
    runMenu_->addSeparator();
    runMenu_->addActions(file_.runFile().commands());
    runMenu_->addAction(
        makeAction(this,
                   {tr("Keep This Run as a Test…"), tr("Add what was just played to the scenario's tests"), "verify",
                    Qt::CTRL | Qt::SHIFT | Qt::Key_T},
                   [this] { keepRun(); }));
    runMenu_->addSeparator();
    buildHelpMenu();

    connect(&document_.history(), &QUndoStack::cleanChanged, this, &MainWindow::refreshTitle);
    connect(&document_, &Document::rejected, this, &MainWindow::showProblem);
    connect(&file_, &DocumentFile::nameChanged, this, &MainWindow::refreshTitle);
    connect(&file_, &DocumentFile::failed, this, &MainWindow::showProblem);
    connect(&file_, &DocumentFile::noted, this, [this](const QString& text) { showNote(text); });
    connect(&file_, &DocumentFile::offered, this, &MainWindow::showNote);
    connect(&file_, &DocumentFile::opened, this, &MainWindow::showOpened);
    connect(&file_.runFile(), &RunFile::reported, this, &MainWindow::showRunReport);
    connect(lessonBar_, &LessonBar::lessonChanged, this, &MainWindow::arrangeWorkspace);
    connect(presentation_, &Presentation::toggled, this, [this](bool on) {
        if (on) banner_->hide();
        lessonBar_->usePageKeys(on);
        arrangeWorkspace();
        workspace_->centralWidget()->setFocus();
    });

    constexpr QSize roomForFrame(4, 32);
    if (!restoreGeometry(QSettings().value(geometryKey).toByteArray()))
        resize(QSize(1366, 860).boundedTo(screen()->availableSize() - roomForFrame));
    showWorkspace(workspaceKinds().front().name);
    refreshTitle();
}

MainWindow::~MainWindow() {
    // The workspaces refer to the document, which as a member would be destroyed before them.
    document_.history().disconnect();
    delete stack_;
    delete artControls_;
}

void MainWindow::start(const QString& path) {
    if (path.isEmpty() || !file_.open(path)) file_.openExample("recursive-vs-astar");
    file_.offerRecovery();
}

void MainWindow::showWorkspace(const QString& name) {
    activate(name);
    document_.session().restore();
}

void MainWindow::activate(const QString& name) {
    const auto& kinds = workspaceKinds();
    auto kind = std::ranges::find(kinds, name, &WorkspaceKind::name);
    if (kind == kinds.end()) kind = kinds.begin();
    switcher_->actions()[kind - kinds.begin()]->setChecked(true);
    if (kind->showsDocument) file_.setWorkspace(kind->name);
    if (workspace_ && workspace_->objectName() == kind->name) return;

    if (workspace_) workspace_->setActive(false);
    workspace_ = stack_->findChild<Workspace*>(kind->name, Qt::FindDirectChildrenOnly);
    if (!workspace_) { // Made when first shown, so that starting is quick.
        workspace_ = kind->make(document_);
        workspace_->setObjectName(kind->name);
        stack_->addWidget(workspace_);
        document_.session().keep(docksKey(kind->name), *workspace_);
        connect(workspace_, &Workspace::statusChanged, status_, [this, sender = workspace_](const QString& text) {
            if (sender == workspace_) status_->setText(text);
        });
        connect(workspace_, &Workspace::noted, this, [this](const QString& text) { showNote(text); });
        connect(workspace_, &Workspace::failed, this, &MainWindow::showProblem);
        connect(workspace_, &Workspace::openRequested, this, [this](const QString& path) { file_.open(path); });
        connect(workspace_, &Workspace::placeChosen, this, &MainWindow::showPlace);
        if (const auto* gallery = qobject_cast<PatternsWorkspace*>(workspace_))
            connect(gallery, &PatternsWorkspace::lessonRequested, this, &MainWindow::startLesson);
    }
    stack_->setCurrentWidget(workspace_);
    workspace_->setActive(true);
    arrangeWorkspace();
    workspace_->showStatus();
    transport_->setPlayback(workspace_->playback());
    addWorkspaceCommands();
    artControls_->setMapInSight(workspace_->centralWidget()->findChild<MapView*>() != nullptr);
}

void MainWindow::startLesson(const QString& name) {
    const Lesson lesson = loadLesson(name);
    const QString place = toQt(lesson.workspace);
    if (!file_.openExample(toQt(lesson.scenario), place)) return;
    banner_->hide(); // The steps take the place of the example's notes.
    if (appLog_ && !place.contains(appLogName)) appLog_->hide();
    lessonBar_->start(lesson);
    workspace_->centralWidget()->setFocus();
}

void MainWindow::arrangeWorkspace() {
    const QString name = workspace_->objectName();
    const Lesson& lesson = lessonBar_->lesson();
    const QString place = toQt(lesson.workspace);
    const bool presenting = presentation_->isOn();
    if (place.section('/', 0, 0) == name)
        workspace_->setSpotlight({{place.section('/', 1).split(','), toQt(lesson.mainView), !presenting}});
    else if (presenting)
        workspace_->setSpotlight(
            {{std::ranges::find(workspaceKinds(), name, &WorkspaceKind::name)->explanation, {}, false}});
    else
        workspace_->setSpotlight({});
}

void MainWindow::showOpened() {
    AppLog::instance().write(tr("Opened %1.").arg(file_.path().isEmpty() ? file_.displayName() : file_.path()));
    const Scenario& scenario = document_.scenario();
    lessonBar_->end();
    banner_->showMessage(toQt(scenario.notes));
    activate(file_.workspace());
    const QString name = workspace_->objectName();
    const QString place = toQt(scenario.workspace);
    const bool asAuthored = place.section('/', 0, 0) == name && !document_.session().remembers(docksKey(name));
    const QStringList docks = asAuthored ? place.section('/', 1).split(',') : QStringList();
    if (!presentation_->isOn()) workspace_->raiseDocks(docks);
    if (docks.contains(appLogName)) showAppLog();
    workspace_->showOpenedFile();
    document_.session().restore();
}

void MainWindow::showPlace(const Diagnostic& place) {
    if (place.title.empty() || workspace_->showPlace(place)) return;
    for (const WorkspaceKind& kind : workspaceKinds())
        if (std::ranges::count(kind.edits, place.item.kind) > 0) showWorkspace(kind.name);
    if (!workspace_->showPlace(place)) showNote(tr("The scenario has no source for %1.").arg(toQt(place.title)));
}

void MainWindow::showAppLog() {
    if (!appLog_) {
        appLog_ = new QDockWidget(tr("Application Log"), this);
        appLog_->setObjectName(appLogName);
        appLog_->setWidget(makeAppLogView());
        addDockWidget(Qt::BottomDockWidgetArea, appLog_);
        resizeDocks({appLog_}, {110}, Qt::Vertical);
    }
    appLog_->show();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!file_.mayDiscard()) return event->ignore();
    presentation_->leave();
    file_.storeSession();
    QSettings().setValue(geometryKey, saveGeometry());
    workspace_->setActive(false);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Later, so that a question does not hold up the program that the file came from.
    QTimer::singleShot(0, this, [this, path = droppedFile(*event)] { file_.open(path); });
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

/// Qt moves a dock that is behind another's tab out of sight, but leaves it in the way of the Tab key.
bool MainWindow::focusNextPrevChild(bool next) {
    const QWidget* start = QApplication::focusWidget();
    // This asks no workspace, since Qt also moves the focus on while one is being destroyed.
    const auto focusIsHidden = [] {
        for (const QWidget* widget = QApplication::focusWidget(); widget; widget = widget->parentWidget())
            if (widget->inherits("QDockWidget") && !widget->isWindow() && widget->geometry().right() < 0) return true;
        return false;
    };
    while (QMainWindow::focusNextPrevChild(next))
        if (QApplication::focusWidget() == start || !focusIsHidden()) return true;
    return false;
}

QMenu* MainWindow::addMenu(const QString& title, QMenu* parent) {
    QMenu* menu = parent ? parent->addMenu(title) : menuBar()->addMenu(title);
    menu->setToolTipsVisible(true);
    return menu;
}

void MainWindow::buildFileMenu(QToolBar& bar) {
    QMenu* menu = addMenu(tr("&File"));
    QAction* create = makeAction(this, {tr("&New…"), tr("Start an empty scenario"), "new", QKeySequence::New},
                                 [this] { file_.create(); });
    QAction* open =
        makeAction(this, {tr("&Open…"), tr("Open a scenario, a map or a recording"), "open", QKeySequence::Open},
                   [this] { file_.open(); });
    QAction* save =
        makeAction(this, {tr("&Save"), tr("Save the scenario"), "save", QKeySequence::Save}, [this] { file_.save(); });
    bar.addActions({create, open, save});
    menu->addActions({create, open});

    QMenu* recent = addMenu(tr("Open &Recent"), menu);
    connect(recent, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : DocumentFile::recentFiles())
            recent->addAction(
                makeAction(recent, {plainLabel(path), tr("Open this file again")}, [this, path] { file_.open(path); }));
        if (recent->isEmpty()) recent->addAction(tr("No files yet"))->setEnabled(false);
    });
    QMenu* examples = addMenu(tr("Open &Example"), menu);
    QHash<QString, QList<QAction*>> byWorkspace;
    for (const QString& name : exampleNames())
        byWorkspace[workspaceOfExample(name)]
            << makeAction(this, {name, tr("Open this example")}, [this, name] { file_.openExample(name); });
    for (const WorkspaceKind& kind : workspaceKinds())
        if (byWorkspace.contains(kind.name)) addMenu('&' + kind.title, examples)->addActions(byWorkspace[kind.name]);

    menu->addActions(
        {makeSeparator(this), save,
         makeAction(this,
                    {tr("Save &As…"), tr("Save the scenario under another name"), "", Qt::CTRL | Qt::SHIFT | Qt::Key_S},
                    [this] { file_.saveAs(); }),
         makeAction(this,
                    {tr("Save Re&cording…"), tr("Save the run with its inputs and snapshots, to replay it later")},
                    [this] { file_.saveRecording(); })});
    menu->addActions(file_.commands());
    exportMenu_ = addMenu(tr("E&xport"), menu);
    exportMenu_->addAction(
        makeAction(this,
                   {tr("&Picture or Animation…"), tr("Save any view as a PNG, an SVG or an animated GIF"), "",
                    Qt::CTRL | Qt::SHIFT | Qt::Key_E},
                   [this] { exportPicture(*workspace_); }));
    exportMenu_->addAction(makeAction(this, {tr("&Map…"), tr("Write the map in another tool's format"), "export"},
                                      [this] { file_.exportMap(); }));
    menu->addActions(
        {makeSeparator(this),
         makeAction(this, {tr("No&tes…"), tr("Edit the text that is shown when this scenario is opened")},
                    [this] { editNotes(); }),
         makeAction(this, {tr("&Quit"), tr("Close Gridwright"), "", Qt::CTRL | Qt::Key_Q}, [this] { close(); })});
}

void MainWindow::buildEditMenu(QToolBar& bar) {
    QUndoStack& history = document_.history();
    QAction* undo = makeAction(this, {tr("&Undo"), tr("Undo the last edit"), "undo", Qt::CTRL | Qt::Key_Z},
                               [&history] { history.undo(); });
    QAction* redo = makeAction(
        this, {tr("&Redo"), tr("Redo what was undone"), "redo", Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y},
        [&history] { history.redo(); });
    const auto refresh = [=, &history] {
        undo->setEnabled(history.canUndo());
        redo->setEnabled(history.canRedo());
        undo->setText(tr("&Undo %1").arg(plainLabel(history.undoText())).trimmed());
        redo->setText(tr("&Redo %1").arg(plainLabel(history.redoText())).trimmed());
    };
    connect(&history, &QUndoStack::indexChanged, this, refresh);
    refresh();
    bar.addActions({makeSeparator(this), undo, redo, makeSeparator(this)});
    editMenu_ = addMenu(tr("&Edit"));
    editMenu_->addActions({undo, redo, makeSeparator(this)});
}

void MainWindow::buildViewMenu(QToolBar& bar) {
    viewMenu_ = addMenu(tr("&View"));
    for (const WorkspaceKind& kind : workspaceKinds()) {
        QAction* action = makeAction(this, {kind.title, kind.tip, kind.name, Qt::CTRL | kind.key},
                                     [this, &kind] { showWorkspace(kind.name); });
        action->setCheckable(true);
        action->setIconVisibleInMenu(false);
        viewMenu_->addAction(switcher_->addAction(action));
    }
    bar.addActions(switcher_->actions());
    showLabels(bar, switcher_->actions());
    bar.addSeparator();
    viewMenu_->addSeparator();
    docksMenu_ = addMenu(tr("&Docks"), viewMenu_);
    QAction* dark =
        makeToggle(this, {tr("Dar&k Theme"), tr("Switch between the light and the dark theme")}, [](bool on) {
            QSettings().setValue(darkKey, on);
            applyTheme(on ? Theme::Dark : Theme::Light);
        });
    dark->setChecked(isDarkTheme());
    const auto paneCommand = [this](const QString& text, const QString& tip, QKeyCombination key, int direction) {
        return makeAction(this, {text, tip, "", key}, [this, direction] { workspace_->focusPane(direction); });
    };
    viewMenu_->addActions(
        {paneCommand(tr("&Next Pane"), tr("Move the keyboard's focus to the next dock"), Qt::CTRL | Qt::Key_Tab, 1),
         paneCommand(tr("Pre&vious Pane"), tr("Move the keyboard's focus to the dock before"),
                     Qt::CTRL | Qt::SHIFT | Qt::Key_Tab, -1),
         makeAction(this, {tr("Reset &Layout"), tr("Put this workspace's docks back where they began")},
                    [this] { workspace_->resetLayout(); }),
         dark});
    viewMenu_->addActions(presentation_->commands());
    viewMenu_->addSeparator();
    viewMenu_->addAction(artControls_->toggleAction());
}

void MainWindow::buildHelpMenu() {
    const QString about =
        tr("Gridwright %1\nA workbench for game logic.\n\nThe editor is free software under the GPL, version 3 "
           "or later, and uses Qt and QCustomPlot. The core library is under the MIT licence.");
    QMenu* menu = addMenu(tr("&Help"));
    QMenu* lessons = addMenu(tr("&Pathfinding Lessons"), menu);
    for (const QString& name : pathfindingLessons())
        lessons->addAction(makeAction(this,
                                      {toQt(loadLesson(name).title), tr("Open this lesson, with its guided steps")},
                                      [this, name] { startLesson(name); }));
    menu->addActions(lessonBar_->commands());
    menu->addSeparator();
    menu->addActions(
        {makeAction(
             this,
             {tr("&Search Commands…"), tr("Find any command by its name"), "search", Qt::CTRL | Qt::SHIFT | Qt::Key_P},
             [this] { runCommandPalette(*menuBar()); }),
         makeAction(this,
                    {tr("Application &Log"), tr("Show what was opened, the notes and the problems, with their times")},
                    [this] { showAppLog(); }),
         makeAction(this, {tr("&About Gridwright"), tr("Show the version and the licences")}, [this, about] {
             ask(this, QMessageBox::Information, about.arg(QApplication::applicationVersion()), {tr("OK")});
         })});
}

void MainWindow::addWorkspaceCommands() {
    for (const auto& [menu, action] : std::exchange(workspaceEntries_, {}))
        menu->removeAction(action);
    const auto add = [this](QWidget* menu, const QList<QAction*>& actions, QAction* before = nullptr) {
        menu->insertActions(before, actions);
        for (QAction* action : actions)
            workspaceEntries_.append({menu, action});
    };
    const Workspace::Commands& commands = workspace_->commands();
    add(exportMenu_, commands.exports);
    add(editMenu_, commands.edit);
    add(viewMenu_, commands.view);
    add(runMenu_, commands.run);
    for (QMenu* menu : commands.menus)
        add(menuBar(), {menu->menuAction()}, runMenu_->menuAction());
    for (const QDockWidget* dock : workspace_->docks())
        add(docksMenu_, {dock->toggleViewAction()});
}

void MainWindow::keepRun() {
    const Result<QString> note = keepRunAsTest(this, document_);
    if (!note) showProblem(sentence(note.error().message));
    if (note && !note->isEmpty()) showNote(*note);
}

void MainWindow::editNotes() {
    FormDialog dialog(this, tr("Notes"));
    auto* text = dialog.add({}, new QPlainTextEdit(toQt(document_.scenario().notes)));
    text->setTabChangesFocus(true);
    if (dialog.exec() != QDialog::Accepted) return;
    document_.submit(tr("Edit the notes"), SetNotes{text->toPlainText().toStdString()});
    banner_->showMessage(text->toPlainText());
}

void MainWindow::showNote(const QString& text, QAction* offer) {
    AppLog::instance().write(text);
    banner_->showMessage(text, Banner::Kind::Note, offer);
}

void MainWindow::showProblem(const QString& text) {
    AppLog::instance().write(tr("Problem: %1").arg(text));
    banner_->showMessage(text, Banner::Kind::Problem);
}

void MainWindow::showRunReport(const QString& text, bool isProblem, QAction* offer) {
    AppLog::instance().write(isProblem ? tr("Problem: %1").arg(text) : text);
    banner_->hide(); // Or it would keep the last report's offer.
    banner_->showMessage(text, isProblem ? Banner::Kind::Problem : Banner::Kind::Note, offer);
}

void MainWindow::refreshTitle() {
    setWindowTitle(file_.displayName().replace("[*]", "[*][*]") + "[*] – Gridwright");
    setWindowModified(document_.isModified());
}

} // namespace gridwright
