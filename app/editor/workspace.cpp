#include "app/editor/workspace.h"

#include "app/files/disk.h"
#include "widgets/document/problems_list.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/file_dialogs.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <QApplication>
#include <QDockWidget>
#include <QJsonArray>
#include <QLayout>
#include <QMenu>
#include <QSettings>
#include <QToolBar>
#include <QToolButton>
#include <QUndoView>

namespace gridwright {

namespace {

/// Where the focus goes when it enters a pane: back to where it was, or else to the first control that takes it.
QWidget* focusTargetOf(QWidget* pane) {
    const auto takesFocus = [pane](const QWidget* widget) {
        return widget->isVisibleTo(pane) && widget->isEnabled() && (widget->focusPolicy() & Qt::TabFocus) != 0;
    };
    if (QWidget* last = pane->focusWidget(); last && takesFocus(last)) return last;
    if (pane->focusProxy() || takesFocus(pane)) return pane;
    for (QWidget* widget = pane->nextInFocusChain(); widget != pane; widget = widget->nextInFocusChain())
        if (pane->isAncestorOf(widget) && takesFocus(widget)) return widget;
    return pane;
}

} // namespace

Workspace::Workspace(Document& document, int layoutVersion) : document_(document), layoutVersion_(layoutVersion) {
    setWindowFlags(Qt::Widget);
    setIconSize({20, 20});
    setDockNestingEnabled(true);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::South);
}

void Workspace::setActive(bool active) {
    active_ = active;
    // A workspace that is out of sight must not hold the window open.
    const QSizePolicy::Policy policy = active ? QSizePolicy::Preferred : QSizePolicy::Ignored;
    setSizePolicy(policy, policy);
    if (active) {
        for (QDockWidget* each : std::exchange(hiddenFloating_, {}))
            each->show();
        return raiseFront();
    }
    front_ = docksInFront();
    if (!firstLayout_.isEmpty()) QSettings().setValue(layoutKey(), spotlight_ ? ownLayout_ : saveState(layoutVersion_));
    for (QDockWidget* each : docks_)
        if (each->isFloating() && each->isVisible()) {
            hiddenFloating_ << each;
            each->hide();
        }
}

/// Sizes mean nothing until the window has its own, so the layout is restored when it is first shown.
void Workspace::showEvent(QShowEvent* /*event*/) {
    if (!firstLayout_.isEmpty()) return;
    firstLayout_ = saveState();
    if (!restoreState(QSettings().value(layoutKey()).toByteArray(), layoutVersion_)) sizeDocks();
}

void Workspace::raiseDocks(const QStringList& names) {
    for (QDockWidget* each : docks_)
        if (names.contains(each->objectName()) && each->widget()) {
            each->show();
            each->raise();
        }
}

QJsonValue Workspace::sessionState() const {
    return QJsonArray::fromStringList(spotlight_ ? ownFront_ : active_ ? docksInFront() : front_);
}

void Workspace::restoreSession(const QJsonValue& state) {
    front_ = state.toVariant().toStringList();
    if (active_) raiseFront();
}

/// Qt moves a dock that is behind another's tab out of sight, to the left.
QStringList Workspace::docksInFront() const {
    QStringList names;
    for (const QDockWidget* each : docks_)
        if (!each->isHidden() && each->geometry().right() >= 0) names << each->objectName();
    return names;
}

void Workspace::raiseFront() {
    for (QDockWidget* each : docks_)
        if (front_.contains(each->objectName()) && !each->isHidden() && !each->isFloating()) each->raise();
}

void Workspace::resetLayout() {
    if (spotlight_) {
        leaveSpotlight();
        return enterSpotlight();
    }
    restoreState(firstLayout_);
    sizeDocks();
}

void Workspace::setSpotlight(const std::optional<Spotlight>& spotlight) {
    if (spotlight == spotlight_) return;
    if (spotlight_) leaveSpotlight();
    spotlight_ = spotlight;
    if (spotlight_) enterSpotlight();
}

void Workspace::enterSpotlight() {
    layout()->activate();
    ownLayout_ = saveState(layoutVersion_);
    ownFront_ = docksInFront();
    for (QDockWidget* each : docks_)
        each->hide();
    for (QToolBar* bar : findChildren<QToolBar*>(Qt::FindDirectChildrenOnly))
        if (!spotlight_->toolBars) bar->hide();
    if (!spotlight_->mainView.isEmpty()) {
        QDockWidget* emptied = dock(spotlight_->mainView);
        emptied->toggleViewAction()->setEnabled(false);
        ownView_ = takeCentralWidget();
        ownView_->setParent(this);
        ownView_->hide();
        setCentralWidget(emptied->widget());
        centralWidget()->show();
    }
    raiseDocks(spotlight_->docks);

    // The docks' sizes were chosen for text of the usual size.
    for (QDockWidget* each : docks_) {
        if (each->isHidden() || each->isFloating()) continue;
        const Qt::DockWidgetArea area = dockWidgetArea(each);
        const bool beside = area == Qt::LeftDockWidgetArea || area == Qt::RightDockWidgetArea;
        const int line = fontMetrics().height();
        resizeDocks({each}, {beside ? std::min(30 * line, width() * 2 / 5) : std::min(12 * line, height() / 3)},
                    beside ? Qt::Horizontal : Qt::Vertical);
    }
}

void Workspace::leaveSpotlight() {
    if (ownView_) {
        QDockWidget* emptied = dock(spotlight_->mainView);
        emptied->setWidget(takeCentralWidget());
        emptied->widget()->show();
        emptied->toggleViewAction()->setEnabled(true);
        setCentralWidget(std::exchange(ownView_, nullptr));
        centralWidget()->show();
    }
    restoreState(ownLayout_, layoutVersion_);
}

void Workspace::focusPane(int direction) {
    QList<QWidget*> panes{centralWidget()};
    for (QDockWidget* each : docks_)
        if (!each->isHidden()) panes << each;
    const QWidget* focused = QApplication::focusWidget();
    const auto current = std::ranges::find_if(panes, [&](const QWidget* pane) { return pane->isAncestorOf(focused); });
    const qsizetype next =
        current == panes.end() ? 0 : (current - panes.begin() + direction + panes.size()) % panes.size();
    QWidget* pane = panes[next];
    pane->raise();
    pane->activateWindow();
    const auto* asDock = qobject_cast<QDockWidget*>(pane);
    focusTargetOf(asDock ? asDock->widget() : pane)->setFocus(Qt::TabFocusReason);
}

QDockWidget* Workspace::addDock(const QString& name, const QString& title, QWidget* content, Qt::DockWidgetArea area) {
    auto* added = new QDockWidget(title, this);
    added->setObjectName(name);
    // Unless a dock's font differs from the program's, Qt draws its title at the size that it began with.
    QFont distinct;
    distinct.setStyleStrategy(QFont::PreferOutline);
    added->setFont(distinct);
    added->setWidget(content);
    added->toggleViewAction()->setToolTip(tr("Show or hide the %1 dock").arg(title));
    addDockWidget(area, added);
    docks_ << added;
    return added;
}

QDockWidget* Workspace::addHistoryDock(Qt::DockWidgetArea area) {
    auto* view = new QUndoView(&document_.history());
    view->setEmptyLabel(tr("As opened"));
    view->setCleanIcon(icon("save"));
    view->setToolTip(tr("Click an edit to go back or forward to it"));
    return addDock("history", tr("History"), view, area);
}

QDockWidget* Workspace::addProblemsDock(Qt::DockWidgetArea area) {
    auto* problems = new ProblemsList(document_);
    QDockWidget* added = addDock("problems", tr("Problems"), problems, area);
    added->setWindowTitle(problems->title());
    connect(problems, &ProblemsList::titleChanged, added, &QWidget::setWindowTitle);
    connect(problems, &ProblemsList::chosen, this, &Workspace::placeChosen);
    return added;
}

void Workspace::tabify(const QList<QDockWidget*>& tabs) {
    for (QDockWidget* tab : tabs.sliced(1))
        tabifyDockWidget(tabs.front(), tab);
}

QDockWidget* Workspace::dock(const QString& name) const {
    return *std::ranges::find(docks_, name, &QObject::objectName);
}

void Workspace::deleteViews() {
    qDeleteAll(std::exchange(docks_, {}));
    delete takeCentralWidget();
    delete ownView_;
}

void Workspace::addMenu(const QString& title, const QList<QAction*>& actions) {
    auto* menu = new QMenu(title, this);
    menu->setToolTipsVisible(true);
    menu->addActions(actions);
    commands_.menus << menu;
}

void Workspace::write(const QString& path, const std::function<QByteArray()>& bytes) {
    const Status written = waitForWrite(this, path, [&] { return writeFile(path, bytes().toStdString()); });
    if (!written) emit failed(toQt(written.error().message));
}

QList<QAction*> withSeparators(QObject* parent, const QList<QList<QAction*>>& groups) {
    QList<QAction*> actions;
    for (const QList<QAction*>& group : groups) {
        if (!actions.empty()) actions << makeSeparator(parent);
        actions << group;
    }
    return actions;
}

QList<QAction*> zoomCommands(QObject* parent, Camera& camera) {
    const auto zoomBy = [&camera](double factor) {
        return [&camera, factor] { camera.setZoom(camera.zoom() * factor); };
    };
    return {makeAction(parent,
                       {tr("Zoom &In"), tr("Enlarge the cells"), "", QKeySequence::ZoomIn, Qt::CTRL | Qt::Key_Equal},
                       zoomBy(1.5)),
            makeAction(parent, {tr("Zoom O&ut"), tr("Shrink the cells"), "", QKeySequence::ZoomOut}, zoomBy(1 / 1.5)),
            makeAction(parent, {tr("Reset &Zoom"), tr("Go back to 100%"), "", Qt::CTRL | Qt::Key_0},
                       [&camera] { camera.setZoom(Camera::naturalZoom); }),
            makeAction(parent, {tr("&Fit the Map"), tr("Show the whole map"), "fit", Qt::CTRL | Qt::Key_Slash},
                       [&camera] { camera.fit(); })};
}

QAction* resetCommand(QObject* parent, LiveRun& run) {
    const QString tip = tr("Start anew from the scenario, and forget what was done by hand");
    return makeAction(parent, {tr("&Reset Run"), tip, "restart", Qt::CTRL | Qt::Key_R}, [&run] { run.reset(); });
}

QStringList overrideStatus(Document& document) {
    const auto& [settings, seed] = LiveRun::of(document).frame().overrides;
    QStringList own;
    if (seed) own << tr("seed %1").arg(*seed);
    if (!settings.empty()) own << toQt(describeSettings(settings));
    return own.empty() ? own : QStringList(tr("this run has %1, until it is reset (Ctrl+R)").arg(own.join(", ")));
}

QStringList runStatus(Document& document) {
    const LiveRun& run = LiveRun::of(document);
    QStringList parts;
    if (run.isWorldPaused()) parts << (run.isReplaying() ? tr("the world is paused") : tr("the world is paused (Esc)"));
    if (run.isReplaying()) parts << tr("replaying a recording");
    parts << overrideStatus(document);
    if (const auto& departure = run.frame().departure) parts << tr("it departs at tick %1").arg(departure->tick);
    if (const auto& errors = run.simulation().history().errors; !errors.empty())
        parts << tr("errors in the log: %L1").arg(errors.total());
    return parts;
}

void showLabels(QToolBar& bar, const QList<QAction*>& actions) {
    for (QAction* action : actions)
        static_cast<QToolButton*>(bar.widgetForAction(action))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

QStringList mapStatus(const Map& map, const Camera& camera, std::optional<Cell> hovered) {
    const double percent = 100 * camera.zoom() / Camera::naturalZoom;
    QStringList parts{toQt(toString(map.grid.size())), tr("zoom %1%").arg(percent, 0, 'f', percent < 10 ? 1 : 0)};
    if (!hovered) return parts;
    const Terrain& terrain = map.terrainAt(*hovered);
    return parts << QString("%1, %2").arg(hovered->x).arg(hovered->y)
                 << QString("%1 (%2)").arg(toQt(terrain.name), toQt(costToString(terrain.cost)));
}

} // namespace gridwright
