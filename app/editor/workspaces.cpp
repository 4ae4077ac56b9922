#include "app/editor/workspaces.h"

#include "app/editor/machines_workspace.h"
#include "app/editor/paths_workspace.h"
#include "app/editor/patterns_workspace.h"
#include "app/editor/schedule_workspace.h"
#include "app/editor/world_workspace.h"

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
        {"machines",
         QObject::tr("Machines"),
         QObject::tr("Draw state machines, step them and rewind them"),
         Qt::Key_2,
         make<MachinesWorkspace>,
         {Chart::kind}},
        {"schedule",
         QObject::tr("Schedule"),
         QObject::tr("Look inside the task scheduler, scripts and messages"),
         Qt::Key_3,
         make<ScheduleWorkspace>,
         {TaskDefinition::kind, ScriptDefinition::kind, EasingDefinition::kind}},
        {"world",
         QObject::tr("World"),
         QObject::tr("Let agents loose on the map, inspect them and rewind them"),
         Qt::Key_4,
         make<WorldWorkspace>,
         {AgentType::kind, Placement::kind, Spawner::kind, Modifier::kind, Ability::kind, BrainScript::kind,
          BlockProgram::kind, Gate::kind}},
        {"patterns",
         QObject::tr("Patterns"),
         QObject::tr("See game programming patterns at work in this program"),
         Qt::Key_5,
         make<PatternsWorkspace>,
         {},
         false},
    };
    return kinds;
}

} // namespace gridwright
