#include "app/editor/workspace.h"

#include "app/editor/file_dialogs.h"
#include "app/files/disk.h"
#include "widgets/common/job.h"
#include "widgets/common/text.h"
#include "widgets/common/theme.h"

#include <QDockWidget>
#include <QMenu>
#include <QSettings>
#include <QUndoView>

namespace gridwright {

Workspace::Workspace() {
    setWindowFlags(Qt::Widget);
    setIconSize({20, 20});
    setDockNestingEnabled(true);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::South);
}

void Workspace::setActive(bool active) {
    if (active) {
        for (QDockWidget* each : std::exchange(parked_, {}))
            each->show();
        return;
    }
    if (!firstLayout_.isEmpty()) QSettings().setValue(layoutKey(), saveState());
    for (QDockWidget* each : docks_)
        if (each->isFloating() && each->isVisible()) {
            parked_ << each;
            each->hide();
        }
}

/// Sizes mean nothing until the window has its own, so the layout is restored when it is first shown.
void Workspace::showEvent(QShowEvent* /*event*/) {
    if (!firstLayout_.isEmpty()) return;
    firstLayout_ = saveState();
    if (!restoreState(QSettings().value(layoutKey()).toByteArray())) sizeDocks();
}

void Workspace::raiseDocks(const QStringList& names) {
    for (QDockWidget* each : docks_)
        if (names.contains(each->objectName())) {
            each->show();
            each->raise();
        }
}

void Workspace::resetLayout() {
    restoreState(firstLayout_);
    sizeDocks();
}

QDockWidget* Workspace::addDock(const QString& name, const QString& title, QWidget* content, Qt::DockWidgetArea area) {
    auto* added = new QDockWidget(title, this);
    added->setObjectName(name);
    added->setWidget(content);
    added->toggleViewAction()->setToolTip(tr("Show or hide the %1 dock").arg(title));
    addDockWidget(area, added);
    docks_ << added;
    return added;
}

QDockWidget* Workspace::addHistoryDock(QUndoStack& history, Qt::DockWidgetArea area) {
    auto* view = new QUndoView(&history);
    view->setEmptyLabel(tr("As opened"));
    view->setCleanIcon(icon("save"));
    view->setToolTip(tr("Click an edit to go back or forward to it"));
    return addDock("history", tr("History"), view, area);
}

QDockWidget* Workspace::dock(const QString& name) const {
    return *std::ranges::find(docks_, name, &QObject::objectName);
}

void Workspace::deleteViews() {
    qDeleteAll(std::exchange(docks_, {}));
    delete takeCentralWidget();
}

QMenu* Workspace::addMenu(const QString& title, const QList<QAction*>& actions) {
    auto* menu = new QMenu(title, this);
    menu->setToolTipsVisible(true);
    menu->addActions(actions);
    commands_.menus << menu;
    return menu;
}

bool Workspace::exportBytes(const QString& title, const QString& filter, const std::function<QByteArray()>& bytes) {
    const QString path = askSavePath(this, title, {filter});
    if (path.isEmpty()) return false;
    const auto written = waitForResult(
        this, tr("Writing %1…").arg(path), [&](Progress&) { return writeFile(path, bytes().toStdString()); }, false);
    if (!*written) emit failed(toQt(written->error().message));
    return written->ok();
}

} // namespace gridwright
