#include "app/editor/workspace_parts.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"

#include <QToolBar>
#include <QToolButton>

namespace gridwright {

QList<QAction*> divided(QObject* parent, const QList<QList<QAction*>>& groups) {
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

QStringList runStatus(Document& document) {
    const LiveRun& run = LiveRun::of(document);
    QStringList parts;
    if (run.isWorldPaused()) parts << tr("the world is paused (Esc)");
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
