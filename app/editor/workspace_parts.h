// Commands and arrangements that are not particular to one workspace.
#pragma once

#include "widgets/document/live_run.h"
#include "widgets/map/view/camera.h"

class QAction;
class QToolBar;

namespace gridwright {

/// The groups in one list, with a separator between each two. `parent` owns the separators.
QList<QAction*> divided(QObject* parent, const QList<QList<QAction*>>& groups);

/// In, out, 100% and, last, the whole map.
QList<QAction*> zoomCommands(QObject* parent, Camera& camera);
QAction* resetCommand(QObject* parent, LiveRun& run);

/// For the status bar: the map's size, the zoom, and the cell under the pointer.
QStringList mapStatus(const Map& map, const Camera& camera, std::optional<Cell> hovered);

/// For the status bar: whether the world clock is paused, or will be in the next tick, and the count of errors.
QStringList runStatus(Document& document);

/// Shows the text of these actions beside their icons.
void showLabels(QToolBar& bar, const QList<QAction*>& actions);

} // namespace gridwright
