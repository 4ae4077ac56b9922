#include <gridwright/world/systems/host_inputs.h>

#include <gridwright/world/actions/agent_handle.h>
#include <gridwright/world/brains/chart/running_charts.h>
#include <gridwright/world/brains/script/fibers.h>
#include <gridwright/world/state/host_queries.h>
#include <gridwright/world/systems/ground.h>
#include <gridwright/world/systems/hearing.h>
#include <gridwright/world/systems/world_systems.h>

namespace gridwright {
namespace {

constexpr std::string_view byTheGame = "the game";

Status applyFromHost(TickContext& context, const SetPose& pose) {
    const auto slot = context.state().agents.findLiving(pose.agent);
    if (slot) AgentHandle(context, *slot).setPose(pose.position, pose.heading);
    return {};
}

Status applyFromHost(TickContext& context, const ReleaseAgent& input) {
    const auto slot = context.state().agents.findLiving(input.agent);
    return slot ? AgentHandle(context, *slot).release() : Status();
}

Status applyFromHost(TickContext& context, const TellAgent& event) {
    const auto slot = context.state().agents.findLiving(event.agent);
    if (!slot) return Error{"that agent is gone"};
    const auto data = valueFromHost(context.state().vm, event.json);
    if (!data) return data.error();
    AgentHandle(context, *slot).tell(event.name, *data, byTheGame);
    return {};
}

Status applyFromHost(TickContext& context, const MakeSound& input) {
    const Sound sound{input.name, input.position, input.agent, context.state().time()};
    playSound(context, sound);
    spreadSound(context, sound);
    return {};
}

Status applyFromHost(TickContext& context, const SetTerrain& input) {
    const GroundPtr& ground = context.state().ground.current();
    const Result<TerrainId> terrain = findTerrainFor(ground ? &ground->map : nullptr, input);
    if (!terrain) return terrain.error();
    paintCell(context, input.cell, *terrain, byTheGame);
    return {};
}

Status applyFromHost(TickContext& context, const SetDoor& input) {
    const Result<std::size_t> door = findDoorFor(context.state().world(), input);
    if (!door) return door.error();
    operateDoor(context, *door, input.status == DoorStatus::Open, input.status == DoorStatus::Locked, byTheGame);
    return {};
}

Status applyFromHost(TickContext& context, const SetVariable& input) {
    WorldState& state = context.state();
    const auto owner = findVariable(state, input.owner, input.name);
    if (!owner) return owner.error();
    const auto value = valueFromHost(state.vm, input.json);
    if (!value) return value.error();
    if (owner->chart.chart) return setChartVariable(context, owner->chart, input.name, *value);
    state.vm.setGlobal(input.name, *value, owner->scope);
    return {};
}

Status applyFromHost(TickContext& context, const FinishAction& input) {
    const auto result = valueFromHost(context.state().vm, input.json);
    finishAction(context, input.action, result ? *result : script::Value(), byTheGame);
    return statusOf(result);
}

Status applyFromHost(TickContext& context, const DetachGame& /*input*/) {
    WorldState& state = context.state();
    state.agents.forEach([&](AgentSlot slot) { (void)AgentHandle(context, slot).release(); }); // It stays if it must.
    for (auto& [id, action] : state.host.actions) {
        if (std::exchange(action.standingIn, true)) continue;
        const auto declared = state.plan->functionByName.find(action.call.function);
        const auto alarm = state.scheduler.find(action.alarm);
        const auto arguments = state.vm.fromJson(action.call.arguments);
        if (declared == state.plan->functionByName.end() || !alarm || !arguments) continue;
        const PlannedCode& code = state.plan->functions[declared->second];
        if (!code.program) {
            context.report(code.error);
            continue;
        }
        const script::FiberId fiber =
            state.vm.spawn(state.vm.function(state.vm.load(code.program)), state.vm.items(*arguments));
        state.defer(work::Resume{fiber, {.clock = alarm->clock, .agent = action.call.agent, .standsInFor = id}});
    }
    return {};
}

} // namespace

void finishAction(TickContext& context, ActionId action, script::Value result, std::string_view cause) {
    WorldState& state = context.state();
    const auto pending = state.host.actions.find(action);
    // The sweep tells the game of one that was cancelled.
    if (pending == state.host.actions.end() || !state.scheduler.cancel(pending->second.alarm)) return;
    TaskJob& job = state.jobs[state.scheduler.find(pending->second.alarm)->payload];
    const HostCall call = std::move(state.host.actions.extract(pending).mapped().call);
    if (const auto slot = state.agents.findLiving(call.agent))
        context.note(*slot, AgentEntryKind::Message, cause,
                     [&] { return concat(describeCall(call), " ended with ", state.vm.display(result)); });
    wakeSleeper(context, job, result);
}

Status applyHostInput(TickContext& context, const HostInput& input) {
    return std::visit([&](const auto& kind) { return applyFromHost(context, kind); }, input);
}

} // namespace gridwright
