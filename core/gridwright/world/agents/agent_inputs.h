// What the user can do to agents in a run. None of it changes the document.
#pragma once

#include <gridwright/scenario/world.h>
#include <gridwright/world/agents/order.h>

namespace gridwright {

struct GiveOrder {
    std::vector<AgentId> agents;
    Order order;          ///< One of no kind, with `replace`, halts them.
    bool replace = false; ///< Otherwise it waits its turn.
};

/// "left", "right", "up" and "down" steer the player agents for as long as they are held. Any other key, pressed, is
/// the event "key.NAME" for them. Releasing the empty key releases all.
struct PlayerKey {
    std::string key;
    bool down = true;
};

struct ClosePrompt {
    AgentId agent;
};

struct SetComponent {
    AgentId agent;
    Component component;
    bool present = true;
};

struct SetBrain {
    AgentId agent;
    std::optional<Brain> brain; ///< None for its type's.
};

struct SetStat {
    AgentId agent;
    std::string name;
    double value = 0; ///< Before modifiers.
};

struct SetModifier {
    AgentId agent;
    Id<Modifier> modifier;
    bool worn = true;
};

struct UseAbility {
    AgentId agent;
    std::string request;
};

struct SpawnAgent {
    Id<AgentType> type;
    Cell cell;
};

struct RemoveAgent {
    AgentId agent;
};

using AgentInput = std::variant<GiveOrder, PlayerKey, ClosePrompt, SetComponent, SetBrain, SetStat, SetModifier,
                                UseAbility, SpawnAgent, RemoveAgent>;

class ScriptRunner;

Status checkAgentInput(const AgentInput& input);
Status applyAgentInput(ScriptRunner& runner, const AgentInput& input);

/// A few words for a list, such as "key left".
std::string describeInput(const AgentInput& input);

} // namespace gridwright
