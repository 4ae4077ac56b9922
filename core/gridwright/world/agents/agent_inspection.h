// What an editor draws and lists of a simulation's world. All of it only reads. Positions are in the plane of the
// map's `Shape`. `blend` runs from the tick before (0) to this one (1). Any number of threads may
// read one simulation, while none advances it.
#pragma once

#include <gridwright/world/simulation.h>
#include <gridwright/world/state/agent_view.h>

namespace gridwright {

/// The map as it is at this point of the run, with what scripts have painted. Null if the scenario has no agent types.
const Map* mapOf(const Simulation& simulation);

/// The data for drawing one agent.
struct AgentDot {
    AgentId id;
    Point position;
    Colour colour = 0; ///< Its team's colour, or else its type's.
    float size = 1;    ///< Its width, in cells.
    float health = 1;  ///< As a share of its maximum.
    Point facing;      ///< The way that it looks, as a unit vector.
    bool player = false;
    /// Inside a link, the share of it that is crossed. The agent stays at the entrance until it comes out.
    std::optional<float> linkProgress;
};

/// The living agents whose centres lie on those cells, in the order of their slots.
std::vector<AgentDot> agentDots(const Simulation& simulation, Rect cells, float blend = 1);

/// Nothing unless the agent is alive.
std::optional<AgentDot> agentDot(const Simulation& simulation, AgentId agent, float blend = 1);
/// In the order of `agentDots`.
std::vector<AgentId> livingAgents(const Simulation& simulation);

/// The nearest living agent within the radius, or none.
AgentId agentAt(const Simulation& simulation, Point position, float radius);
/// The agent that the placement of that name created, if its count is 1. Otherwise none. The agent may have died since.
AgentId agentNamed(const Simulation& simulation, std::string_view name);
/// Its placement's name, or else its type and its number, as in "guard 12". Empty once it is gone.
std::string agentLabel(const Simulation& simulation, AgentId agent);

/// A projectile or a particle.
struct Particle {
    Point position;
    Point velocity; ///< In the plane, a second.
    Colour colour = 0;
    float fade = 0; ///< From 0, when new, to 1.
};

/// A sound that played in the last second. Only the logged sound service makes these.
struct Ripple {
    Point position;
    std::string sound;
    float spread = 0; ///< From 0 to 1, over a second.
};

/// What an agent is saying.
struct Speech {
    AgentId agent;
    Point position;
    std::string text;
    bool prompt = false; ///< It stays until a ClosePrompt.
};

/// A gate or a door. `doorsIn` tells more of doors.
struct GateView {
    TerrainId terrain; ///< It means nothing for one that is on a zone.
    bool open;
};

/// Everything besides agents that is drawn on the map.
struct Scenery {
    std::vector<Particle> projectiles;
    std::vector<Particle> particles;
    std::vector<Ripple> ripples;
    std::vector<Speech> speech;
    std::vector<GateView> gates; ///< One for each of the world's gates.
};

Scenery sceneryOf(const Simulation& simulation, float blend = 1);

/// Nothing unless the agent is alive.
std::optional<AgentView> viewAgent(const Simulation& simulation, AgentId agent);

/// The agent's transitions, messages, orders and path requests, oldest first and each with its cause. They remain after
/// the agent dies. `Timeline::seekMoment` goes to an entry's moment.
std::vector<AgentEntry> agentHistory(const Simulation& simulation, AgentId agent);

struct Reading {
    Tick tick = 0;
    Duration time{}; ///< Unscaled.
    double value = 0;
};

/// The stats and variables that `readingsOf` can plot.
std::vector<std::string> readingNames(const Simulation& simulation, AgentId agent);
/// The stat's or variable's value at each census. `history().census` also counts agents by state, and `history().times`
/// has each system's time.
std::vector<Reading> readingsOf(const Simulation& simulation, AgentId agent, std::string_view name);

} // namespace gridwright
