#include <gridwright/world/plan.h>

namespace gridwright {
namespace {

template <typename Definition>
std::vector<Compiled> compileList(const std::vector<Definition>& items, const std::vector<Definition>& oldItems,
                                  const std::vector<Compiled>& oldPrograms) {
    const auto positions = positionsById(oldItems);
    std::vector<Compiled> programs;
    programs.reserve(items.size());
    for (const Definition& item : items) {
        const auto old = positions.find(item.id);
        const bool same = old != positions.end() && oldItems[old->second].name == item.name &&
                          oldItems[old->second].source == item.source;
        programs.push_back(same ? oldPrograms[old->second] : compileItem(item));
    }
    return programs;
}

} // namespace

Compiled compileItem(const TaskDefinition& task) {
    return script::compile(task.source, {titleOf(task), script::SourceKind::Body});
}

Compiled compileItem(const ScriptDefinition& script) {
    return script::compile(script.source, {titleOf(script), script::SourceKind::Script});
}

Compiled compileItem(const EasingDefinition& easing) {
    return script::compile(easing.source, {titleOf(easing), script::SourceKind::Expression, {"u"}});
}

PlanPtr makePlan(Schedule schedule, const Plan* previous) {
    const Plan none;
    const Plan& old = previous ? *previous : none;
    auto plan = std::make_shared<Plan>();
    plan->tasks = compileList(schedule.tasks, old.schedule.tasks, old.tasks);
    plan->scripts = compileList(schedule.scripts, old.schedule.scripts, old.scripts);
    plan->easings = compileList(schedule.easings, old.schedule.easings, old.easings);
    for (const TaskDefinition& task : schedule.tasks)
        plan->taskByName.emplace(task.name, plan->taskByName.size());
    plan->schedule = std::move(schedule);
    return plan;
}

Schedule withCodeOf(Schedule schedule, const Schedule& document) {
    schedule.seed = document.seed;
    schedule.scripts = document.scripts;
    schedule.easings = document.easings;
    const auto positions = positionsById(document.tasks);
    for (TaskDefinition& task : schedule.tasks) {
        // The name must match too, since a new task may take the id of one that was removed.
        const auto found = positions.find(task.id);
        if (found != positions.end() && document.tasks[found->second].name == task.name)
            task.source = document.tasks[found->second].source;
    }
    return schedule;
}

} // namespace gridwright
