#include <gridwright/world/agents/agent_inputs.h>

#include <gridwright/base/overloaded.h>
#include <gridwright/world/actions/agent_handle.h>
#include <gridwright/world/systems/world_systems.h>

namespace gridwright {
namespace {

Status apply(ScriptRunner& runner, const GiveOrder& input) {
    Status status;
    for (const AgentId id : input.agents)
        if (const auto slot = runner.state().agents.findLiving(id))
            if (Status given = AgentHandle(runner, *slot).give(input.order, input.replace); !given) status = given;
    return status;
}

Status apply(ScriptRunner& runner, const PlayerKey& input) {
    Agents& agents = runner.state().agents;
    const auto arrow = parseEnum<int>(arrowKeys, input.key);
    const std::uint8_t bit = arrow ? 1 << *arrow : input.key.empty() ? UINT8_MAX : 0;
    const bool repeated = (agents.heldKeys & bit) != 0;
    agents.heldKeys = input.down ? agents.heldKeys | bit : agents.heldKeys & ~bit;
    if (!input.down || repeated) return {};
    agents.forEach([&](AgentSlot slot) {
        if (!agents.bodies[slot].player) return;
        AgentHandle player(runner, slot);
        if (!arrow) return player.tell("key." + input.key, {});
        // So that a tap between two ticks counts. Taps queue up, but take over from any other order.
        (void)player.give({OrderKind::Step, arrowSteps[*arrow], {}, 1}, player.currentOrder().kind != OrderKind::Step,
                          "a key");
    });
    return {};
}

Status apply(ScriptRunner& runner, const SpawnAgent& input) {
    const auto agent = AgentHandle::spawn(runner, {input.type}, Rect::at(input.cell, {1, 1}));
    return agent ? Status() : agent.error();
}

/// The inputs that name one agent.
template <typename Input>
Status apply(ScriptRunner& runner, const Input& input) {
    const auto slot = runner.state().agents.findLiving(input.agent);
    if (!slot) return Error{"that agent is gone"};
    AgentHandle agent(runner, *slot);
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

Status checkCell(Cell cell) {
    return Rect{}.grown(maxMapSide).contains(cell) ? Status() : Error{"that cell is on no map"};
}

} // namespace

Status checkAgentInput(const AgentInput& input) {
    return std::visit(Overloaded{[](const GiveOrder& give) {
                                     return give.order.amount >= 0 ? checkCell(give.order.cell)
                                                                   : Error{"an order's amount cannot be negative"};
                                 },
                                 [](const SpawnAgent& spawn) { return checkCell(spawn.cell); },
                                 [](const PlayerKey& key) { return key.down ? checkName(key.key) : Status(); },
                                 [](const SetStat& stat) {
                                     return std::isfinite(stat.value) ? checkName(stat.name)
                                                                      : Error{"a stat must be a number"};
                                 },
                                 [](const auto&) { return Status(); }},
                      input);
}

Status applyAgentInput(ScriptRunner& runner, const AgentInput& input) {
    return std::visit([&](const auto& alternative) { return gridwright::apply(runner, alternative); }, input);
}

std::string describeInput(const AgentInput& input) {
    if (const auto* key = std::get_if<PlayerKey>(&input)) return concat(key->down ? "press " : "release ", key->key);
    constexpr std::array<std::string_view, std::variant_size_v<AgentInput>> words{
        "give an order",     "",
        "close a prompt",    "change a component",
        "change a brain",    "set a stat",
        "change a modifier", "use an ability",
        "spawn an agent",    "remove an agent"};
    return std::string(words[input.index()]);
}

} // namespace gridwright
