// What the user can do to agents in a run. None of it changes the document.
#pragma once

#include <gridwright/scenario/world.h>
#include <gridwright/world/state/order.h>

namespace gridwright {

/// Those of the agents that are gone are passed over. Other inputs for one that is gone log an error.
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

/// Does nothing unless a prompt is its order.
struct ClosePrompt {
    AgentId agent;
};

struct SetComponent {
    AgentId agent;
    Component component;
    bool present = true;
};

/// Another brain starts from its beginning.
struct SetBrain {
    AgentId agent;
    std::optional<Brain> brain; ///< None for its type's.
};

struct SetStat {
    AgentId agent;
    std::string name;
    double value = 0; ///< Before modifiers.
};

/// Puts one more on, or takes off the last that was put on.
struct SetModifier {
    AgentId agent;
    Id<Modifier> modifier;
    bool worn = true;
};

/// As a script's `use(request)`.
struct UseAbility {
    AgentId agent;
    std::string request;
};

/// On the cell, or else on the nearest free one within 16.
struct SpawnAgent {
    Id<AgentType> type;
    Cell cell;
};

struct RemoveAgent {
    AgentId agent;
};

using AgentInput = std::variant<GiveOrder, PlayerKey, ClosePrompt, SetComponent, SetBrain, SetStat, SetModifier,
                                UseAbility, SpawnAgent, RemoveAgent>;

} // namespace gridwright
