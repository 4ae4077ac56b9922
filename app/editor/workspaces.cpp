#include "app/editor/workspaces.h"

#include "app/editor/machines_workspace.h"
#include "app/editor/paths_workspace.h"
#include "app/editor/patterns_workspace.h"
#include "app/editor/schedule_workspace.h"
#include "app/editor/verify_workspace.h"
#include "app/editor/world_workspace.h"
#include "widgets/kit/text.h"

namespace gridwright {
namespace {

template <typename Kind>
Workspace* make(Document& document) {
    return new Kind(document);
}

QString workspaceOfContent(const Scenario& scenario) {
    const bool hasAgents = !scenario.world.placements.empty() || !scenario.world.spawners.empty();
    QString other = hasAgents                         ? "world"
                    : !scenario.charts.empty()        ? "machines"
                    : scenario.schedule != Schedule{} ? "schedule"
                    : scenario.world != World{}       ? "world"
                                                      : "";
    const std::vector<Query>& queries = scenario.paths.queries;
    if (other.isEmpty() || queries.size() > 1) return "paths";
    // File > New places a query, so on a blank grid one query is not yet content.
    const Map& map = scenario.map;
    const bool blank =
        map.markers->empty() && map.barriers.empty() && map.links->empty() && map.grid == Grid(map.grid.size());
    if (blank || (hasAgents && !queries.front().request())) return other;
    return "paths";
}

} // namespace

const std::vector<WorkspaceKind>& workspaceKinds() {
    static const std::vector<WorkspaceKind> kinds{
        {"paths",
         tr("Paths"),
         tr("Paint the map and race pathfinders on it"),
         Qt::Key_1,
         make<PathsWorkspace>,
         {"explanation"}},
        {"machines",
         tr("Machines"),
         tr("Draw state machines, step them and rewind them"),
         Qt::Key_2,
         make<MachinesWorkspace>,
         {"output", "events"},
         {Chart::kind}},
        {"schedule",
         tr("Schedule"),
         tr("Look inside the task scheduler, scripts and messages"),
         Qt::Key_3,
         make<ScheduleWorkspace>,
         {"log"},
         {TaskDefinition::kind, ScriptDefinition::kind, EasingDefinition::kind, HostFunction::kind}},
        {"world",
         tr("World"),
         tr("Let agents loose on the map, inspect them and rewind them"),
         Qt::Key_4,
         make<WorldWorkspace>,
         {"inspector"},
         {AgentType::kind, Placement::kind, Spawner::kind, Modifier::kind, Ability::kind, BrainScript::kind,
          BlockProgram::kind, Gate::kind, Zone::kind, Route::kind, LevelObject::kind}},
        {"patterns",
         tr("Patterns"),
         tr("See game programming patterns at work in this program"),
         Qt::Key_5,
         make<PatternsWorkspace>,
         {},
         {},
         false},
        {"verify",
         tr("Verify"),
         tr("Test the scenario, prove its charts, sweep its values and playtest it"),
         Qt::Key_6,
         make<VerifyWorkspace>,
         {"checks"},
         {Check::kind, KeptRun::kind, Parameter::kind}},
    };
    return kinds;
}

QString openingWorkspace(const Scenario& scenario) {
    if (scenario.workspace == "paths" || scenario.workspace.empty()) return workspaceOfContent(scenario);
    return toQt(scenario.workspace).section('/', 0, 0);
}

QString workspaceForRun(const Scenario& scenario) {
    if (!scenario.world.types.empty()) return "world";
    QString own = openingWorkspace(scenario);
    if (own == "machines" || own == "schedule") return own;
    return scenario.charts.empty() ? "schedule" : "machines";
}

std::string workspaceKey(const Scenario& scenario, const QString& name) {
    if (scenario.workspace.starts_with(name.toStdString() + '/')) return scenario.workspace;
    const bool contentWouldOverride = name == "paths" && workspaceOfContent(scenario) != name;
    return contentWouldOverride ? "paths/" : name.toStdString();
}

} // namespace gridwright
