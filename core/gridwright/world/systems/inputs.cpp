// Checks and applies what is done to a run from outside.
#include <gridwright/base/overloaded.h>
#include <gridwright/script/text/unicode.h>
#include <gridwright/world/actions/agent_handle.h>
#include <gridwright/world/actions/messages.h>
#include <gridwright/world/brains/chart/running_charts.h>
#include <gridwright/world/brains/script/fibers.h>
#include <gridwright/world/state/heading.h>
#include <gridwright/world/state/host_queries.h>
#include <gridwright/world/state/tasks.h>
#include <gridwright/world/systems/host_inputs.h>
#include <gridwright/world/systems/world_systems.h>

namespace gridwright {
namespace {

script::CompileOptions consoleOptions() {
    return {.name = std::string(RunCode::kind), .item = Id<RunCode>{1}};
}

/// A recording is text, and could not hold other bytes.
Status checkText(const std::string& text) {
    return script::wellFormed(text) == text ? Status() : Error{"the text is not UTF-8"};
}

Status checkNameText(const std::string& name) {
    const Status named = checkName(name);
    return named ? checkText(name) : named;
}

Status checkJson(const std::string& json) {
    if (Status text = checkText(json); !text || trimmed(json).empty()) return text;
    return script::checkJson(json);
}

Status checkMessage(const auto& message) {
    const Status named = checkNameText(message.name);
    return named ? checkJson(message.json) : named;
}

Status checkPoint(Point point) {
    constexpr int farthest = 2 * maxMapSide;
    if (std::abs(point.x) <= farthest && std::abs(point.y) <= farthest) return {};
    return Error{concat("a coordinate must be a number from ", -farthest, " to ", farthest)};
}

Status checkHostInput(const HostInput& input) {
    return std::visit(Overloaded{[](const SetPose& pose) {
                                     const Status placed = checkPoint(pose.position);
                                     return placed ? checkPoint(pose.heading) : placed;
                                 },
                                 [](const MakeSound& sound) {
                                     const Status named = checkNameText(sound.name);
                                     return named ? checkPoint(sound.position) : named;
                                 },
                                 [](const TellAgent& event) { return checkMessage(event); },
                                 [](const SetVariable& change) { return checkMessage(change); },
                                 [](const FinishAction& finish) { return checkJson(finish.json); },
                                 [](const auto&) { return Status(); }},
                      input);
}

Status checkCell(Cell cell) {
    return Rect{}.grown(maxMapSide).contains(cell) ? Status() : Error{"that cell is on no map"};
}

Status checkAgentInput(const AgentInput& input) {
    return std::visit(Overloaded{[](const GiveOrder& give) {
                                     if (Status text = checkText(give.order.text); !text) return text;
                                     return give.order.amount >= 0 ? checkCell(give.order.cell)
                                                                   : Error{"an order's amount cannot be negative"};
                                 },
                                 [](const UseAbility& use) { return checkText(use.request); },
                                 [](const SpawnAgent& spawn) { return checkCell(spawn.cell); },
                                 [](const PlayerKey& key) {
                                     return key.down || !key.key.empty() ? checkNameText(key.key) : Status();
                                 },
                                 [](const SetStat& stat) {
                                     return std::isfinite(stat.value) ? checkNameText(stat.name)
                                                                      : Error{"a stat must be a number"};
                                 },
                                 [](const auto&) { return Status(); }},
                      input);
}

Status applyToAgents(TickContext& context, const GiveOrder& input) {
    Status status;
    for (const AgentId id : input.agents)
        if (const auto slot = context.state().agents.findLiving(id))
            if (Status given = AgentHandle(context, *slot).give(input.order, input.replace); !given) status = given;
    return status;
}

/// Gives a step order, so that a tap between two ticks counts. Taps queue behind each other unless they are held
/// up, and replace any other order.
void tap(const WorldState& state, AgentHandle player, Cell arrow) {
    CurrentOrder& current = player.currentOrder();
    const Shape shape = state.shape();
    const Cell held = heldDirection(state.agents);
    // Two steps do not add up to a hexagon's slanting neighbour, so there two keys that are down together are one tap.
    const bool chord = !shape.hasDiagonals() && held.x != 0 && held.y != 0;
    Cell way = chord ? held : arrow;
    if (chord && current.kind == OrderKind::Step && current.cell == held - arrow &&
        state.agents.extrasOf(player.slot()).orders.empty()) {
        if (current.amount >= 1) {
            current.cell = held;
            return;
        }
        // The first key's step has begun, so go on from its end to where both keys lead.
        const CurrentStep& step = player.currentStep();
        const Point rest = shape.centreOf(cellsToward(shape, step.from, held)[0]) - shape.centreOf(step.to);
        if (rest == Point{}) return;
        way = {(rest.x > 0) - (rest.x < 0), (rest.y > 0) - (rest.y < 0)};
    }
    constexpr float longestWait = 0.25F; // Or a tap towards a closed gate would hold up all later keys.
    const bool heldUp = player.slot() < state.agents.traffic.size() && player.traffic().waited > longestWait;
    (void)player.give({OrderKind::Step, way, {}, 1}, current.kind != OrderKind::Step || heldUp, "a key");
}

void forEachPlayer(TickContext& context, const std::function<void(AgentHandle)>& visit) {
    const Agents& agents = context.state().agents;
    agents.forEach([&](AgentSlot slot) {
        if (agents.bodies[slot].player) visit(AgentHandle(context, slot));
    });
}

Status applyToAgents(TickContext& context, const PlayerKey& input) {
    Agents& agents = context.state().agents;
    const auto tell = [&](const std::string& event) {
        forEachPlayer(context, [&](AgentHandle player) { player.tell(event, {}); });
    };
    if (input.key.empty()) {
        agents.heldKeys = 0;
        for (const std::string& key : std::exchange(agents.otherHeldKeys, {}))
            tell("keyup." + key);
    } else if (const auto arrow = parseEnum<int>(arrowKeys, input.key)) {
        const std::uint8_t bit = 1 << *arrow;
        const bool repeated = (agents.heldKeys & bit) != 0;
        agents.heldKeys = input.down ? agents.heldKeys | bit : agents.heldKeys & ~bit;
        if (input.down && !repeated)
            forEachPlayer(context, [&](AgentHandle player) { tap(context.state(), player, arrowSteps[*arrow]); });
    } else if (input.down) {
        agents.otherHeldKeys.insert(input.key);
        tell("key." + input.key);
    } else if (agents.otherHeldKeys.erase(input.key) > 0) {
        tell("keyup." + input.key);
    }
    return {};
}

Status applyToAgents(TickContext& context, const SpawnAgent& input) {
    const auto agent = AgentHandle::spawn(context, {input.type}, Rect::at(input.cell, {1, 1}), {}, input.tag);
    return agent ? Status() : agent.error();
}

/// The inputs that name one agent.
template <typename OneAgentInput>
Status applyToAgents(TickContext& context, const OneAgentInput& input) {
    const auto slot = context.state().agents.findLiving(input.agent);
    if (!slot) return Error{"that agent is gone"};
    AgentHandle agent(context, *slot);
    Status status;
    Overloaded{
        [&](const ClosePrompt&) {
            if (agent.currentOrder().kind == OrderKind::Prompt) agent.finishOrder();
        },
        [&](const SetComponent& change) { agent.setComponent(change.component, change.present); },
        [&](const SetBrain& change) { agent.setBrain(change.brain); },
        [&](const SetStat& change) { agent.setStat(change.name, change.value); },
        [&](const SetModifier& change) {
            if (const auto changed = agent.setModifier(change.modifier, change.worn); !changed)
                status = changed.error();
        },
        [&](const UseAbility& use) { agent.use(use.request, {}); },
        [&](const RemoveAgent&) { agent.kill(); },
    }(input);
    return status;
}

} // namespace

Status checkInput(const Input& input) {
    return std::visit(Overloaded{
                          [](const RunCode& code) { return statusOf(script::compile(code.source, consoleOptions())); },
                          [](const ControlClock& clock) { return checkClockSettings({clock.scale.value_or(1)}); },
                          [](const SendMessage& message) { return checkMessage(message); },
                          [](const DeliverCached& request) { return checkText(request.name); },
                          [](const SendEvent& event) { return checkMessage(event); },
                          [](const SetChartVariable& change) {
                              return statusOf(
                                  script::compile(change.expression, {.kind = script::SourceKind::Expression}));
                          },
                          [](const AgentInput& act) { return checkAgentInput(act); },
                          [](const HostInput& own) { return checkHostInput(own); },
                          [](const auto&) { return Status(); },
                      },
                      input);
}

void applyInput(TickContext& context, const Input& input) {
    WorldState& state = context.state();
    const Overloaded apply{
        [&](const SendMessage& message) -> Status {
            const auto payload = valueFromHost(state.vm, message.json);
            if (!payload) return payload.error();
            return sendMessage(context, message.delivery, {message.name, state.vm.retain(*payload)});
        },
        [&](const ControlClock& control) { return controlClock(state, control); },
        [&](const DeliverCached& request) {
            deliverCached(state, request.name);
            return Status();
        },
        [&](const ControlTask& control) { return statusOf(controlTask(state, control)); },
        [&](const RunCode& code) {
            runProgram(context, compileCode(code.source, consoleOptions()));
            return Status();
        },
        [&](const SendEvent& event) -> Status {
            const auto data = valueFromHost(state.vm, event.json);
            return data ? postEvent(context, event.chart, event.name, *data) : data.error();
        },
        [&](const SetChartVariable& change) { return setChartVariable(context, change); },
        [&](const AgentInput& act) {
            return std::visit([&](const auto& alternative) { return applyToAgents(context, alternative); }, act);
        },
        [&](const HostInput& own) { return applyHostInput(context, own); },
        [&](const Revise& revision) {
            reportFaultyTasks(context, *revision.plan, *state.plan);
            return applyPlan(context, revision.plan);
        },
    };
    if (const Status status = std::visit(apply, input); !status) context.report(status.error());
}

} // namespace gridwright
