#include "app/editor/workspaces.h"

#include "app/editor/paths_workspace.h"

namespace gridwright {
namespace {

template <typename Kind>
Workspace* make(Document& document) {
    return new Kind(document);
}

} // namespace

const std::vector<WorkspaceKind>& workspaceKinds() {
    static const std::vector<WorkspaceKind> kinds{
        {"paths", QObject::tr("Paths"), QObject::tr("Paint the map and race pathfinders on it"), Qt::Key_1,
         make<PathsWorkspace>},
    };
    return kinds;
}

} // namespace gridwright
