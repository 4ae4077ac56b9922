// The state of a run's agents. What every tick reads lies in arrays, with an agent at the same slot in each.
#pragma once

#include <gridwright/base/hash.h>
#include <gridwright/base/pool.h>
#include <gridwright/base/shared.h>
#include <gridwright/base/sparse_array.h>
#include <gridwright/chart/runtime/chart_instance.h>
#include <gridwright/events/message_bus.h>
#include <gridwright/scenario/world.h>
#include <gridwright/script/vm.h>
#include <gridwright/time/scheduler.h>
#include <gridwright/world/state/order.h>
#include <gridwright/world/state/position.h>

#include <deque>
#include <set>
#include <unordered_map>

namespace gridwright {

using AgentSlot = std::uint32_t;

/// The per-agent data that most systems read.
struct Body {
    AgentId id;             ///< Stays in a free slot, so that the next agent gets a higher id.
    std::uint16_t type = 0; ///< A position in the plan's types.
    ClockIndex clock = worldClock;
    std::uint8_t team = 0;
    std::uint8_t footprint = 1; ///< Its type's size in whole cells.
    Components components;
    bool present : 1 = false;    ///< The slot is taken.
    bool alive : 1 = false;      ///< A dead agent keeps its slot until the running script ends or waits.
    bool detectable : 1 = false; ///< Senses and shots find an agent from its first `move` phase on.
    bool solid : 1 = false;
    bool player : 1 = false;
    bool hosted : 1 = false; ///< The game moves it. Its step starts where the last `move` phase found it.
    bool traced : 1 = false; ///< The history records it. Not hashed.
};

/// The step that an agent is taking. At rest both cells are the same.
struct CurrentStep {
    Cell from;
    Cell to;
    float progress = 1;
    float length = 1; ///< Times the terrain's cost.
    float speed = 0;  ///< With modifiers, and 0 without a mover.
    /// Where its middle is at either end of the step. A smoothed path leads past the cells' centres.
    Point start;
    Point end;
};

enum class LinkStage : std::uint8_t {
    None,
    Approaching, ///< The keys are stepping a player onto a link's entrance.
    Waiting,     ///< A gate or a solid agent bars the exit.
    Inside,      ///< Its step is the link, and its position stays at the entrance.
};

/// The link that an agent waits for, or is inside.
struct Crossing {
    Cell exit;
    double paid = 0;      ///< Of the link's cost. A float would drift over a costly link's many ticks.
    bool steered = false; ///< The keys led a player here, so no order remembers the link.
};

/// The order that is under way.
struct CurrentOrder {
    Cell cell; ///< The goal, the centre of a wander, or the direction of a step.
    AgentId target;
    float amount = 0;
    OrderKind kind = OrderKind::None;
    Routing routing = Routing::None;
    std::int8_t facingX = 1;
    std::int8_t facingY = 0;
    LinkStage link = LinkStage::None;
    std::uint8_t pathLane = 0;   ///< From 1, the lane in which its path request waits.
    std::uint8_t replans = 0;    ///< How often a change to the ground has made it ask again.
    bool succeeded : 1 = true;   ///< How the last order ended.
    bool nearest : 1 = false;    ///< As in `Order`.
    bool fallsShort : 1 = false; ///< Its route ends as near as it can get to its goal or its target.
    bool offCentre : 1 = false;  ///< Its step ends beside the centre of the cell.
    Point heading{1, 0};         ///< The way that it looks, as a unit vector in the plane.

    /// The step to the neighbour that it faces, or is turning to face: a heading as in heading.h.
    Cell facing() const { return {facingX, facingY}; }
    void face(Cell way) {
        facingX = static_cast<std::int8_t>(way.x);
        facingY = static_cast<std::int8_t>(way.y);
    }
};

/// How an order is getting on among solid agents and gates.
struct TrafficState {
    static constexpr Cell nowhere{-1, -1};

    Tick since = 0;           ///< When the order began. The agent for which this is earlier has the right of way.
    Tick movedAt = 0;         ///< The latest progress that it knows of: its own, or that of an agent that held it up.
    std::int64_t setback = 0; ///< How much longer its way is than it was at its shortest, as by `openLength`.
    float waited = 0;         ///< Seconds lost since it made progress.
    float stalled = 0;        ///< Seconds lost since `movedAt`.
    Cell restsFor = nowhere;  ///< The goal at which it stands, or round which it has gathered with others.
    std::uint32_t ticksHeld = 0; ///< Since its last step.
    std::uint8_t reroutes = 0;   ///< How often it has gone a long way round, or has chosen a place in a gathering.
    std::uint8_t otherWays = 0;  ///< How often its patience has run out.
    bool advancing = false;      ///< Its step is progress.
    bool gathering = false;      ///< Its route ends at a free cell near its goal.
    bool resting = false;        ///< It is as near as it can be to the one that it follows.
    bool nudged = false;         ///< It did not choose the cell on which it stands.
};

/// The brain that an agent runs. `instance` is for a chart, and `scope` for a script or a block program.
struct BrainState {
    Brain running;
    std::optional<Brain> own; ///< Overrides its type's brain.
    ChartInstance instance;
    script::Scope scope;
};

/// Where an agent came from.
struct Origin {
    std::uint32_t number = 0; ///< In order of birth, from 1.
    Id<Placement> placement;
    Id<Spawner> spawner;
};

/// Whether an agent's orders are a round of its waypoints.
enum class Patrol : std::uint8_t { None, Begun, ReachedOne, Empty };

/// The straight line along which the next cells of a route lie.
struct RouteLine {
    Cell from;
    Cell to;
    int steps = 0; ///< Those that are left. With none, there is no line.
};

/// What only some agents have, and no system reads in every tick.
struct AgentExtras {
    std::vector<Order> orders; ///< The orders after the current one.
    std::vector<Cell> route;   ///< The next waypoint is last. In a flow, only the next stretch.
    RouteLine line;
    Cell slowGoal;       ///< The goal of its request, while that waits in a slow lane.
    Cell givenGoal;      ///< Of a move, whose `cell` becomes the end of its route.
    int flowChanges = 0; ///< How often the ground has changed under a flow field that this order followed.
    std::vector<Cell> waypoints;
    Patrol patrol = Patrol::None;
    Stats stats; ///< The stats that override its type's.
    std::vector<Id<Modifier>> modifiers;
    std::string speech;
    Duration speechEnds{}; ///< Unscaled.
    std::vector<std::pair<std::string, script::Root>> handlers;
    std::vector<TaskHandle> tasks; ///< Some may have ended.
    std::vector<SubscriptionId> subscriptions;
    std::vector<TaskHandle> waiters; ///< The paused alarms of coroutines in `arrival()`.
};

/// A goal, and the movement profile and the footprint by which it is to be reached.
struct Destination {
    Id<Profile> profile;
    int x = 0;
    int y = 0;
    int footprint = 1;

    Cell cell() const { return {x, y}; }
    auto operator<=>(const Destination&) const = default;
};

/// The search for a lane's first request. Its open list is only a cache, which replaying `slices` slices rebuilds.
struct PendingSearch {
    Cell start;
    Destination goal;
    Cell end;             ///< The goal, or the nearest cell to it that can be reached.
    bool hurried = false; ///< It settles for a good path, since so many wait.
    std::int64_t slices = 0;

    bool operator==(const PendingSearch&) const = default;
};

/// A flow field's progress. The field itself is only a cache, which spreading to `reached` cells rebuilds.
struct Flow {
    int followers = 0;
    std::int64_t reached = 0; ///< The cells over which it has spread from its goal.
    bool wanted = true;       ///< Set while a follower stands outside the field, which then spreads.
    bool complete = false;
    int restarts = 0; ///< How often the ground has changed since it last held all of its followers.
};

struct PathLane {
    std::deque<std::pair<AgentId, Destination>> requests;
    PendingSearch search;
    int restarts = 0; ///< How often the ground has changed under this search.
};

struct PathQueue {
    static constexpr std::size_t laneCount = 3;

    /// A request begins in the first lane, and moves to a slower one if its search holds up those behind it.
    std::array<PathLane, laneCount> lanes;
    std::map<Destination, int> asked; ///< The number of requests for each goal.
    std::map<Destination, Flow> flows;
    bool sawUnreachable = false; ///< On this ground, which makes it worth asking the regions before each search.
    std::int64_t detourDebt = 0; ///< The expansions of long detours that later ticks have yet to pay for.

    void add(std::size_t lane, AgentId agent, const Destination& goal) {
        lanes[lane].requests.emplace_back(agent, goal);
        ++asked[goal];
    }
};

struct SpawnerState {
    Duration waited{};
    int alive = 0;
};

struct Projectile {
    Point position;
    Point velocity;
    float life = 0; ///< Seconds.
    float damage = 0;
    AgentId shooter;
    Colour colour = 0;
    ClockIndex clock = worldClock;
    std::uint8_t team = 0;
    std::array<bool, 2> edgeStopped{}; ///< Over hexagons, a shot flies on until both of its edges have met a wall.
    Point origin = position;           ///< A point of its line, from which `position` would drift by rounding.
};

/// A puff of particles. Their positions are computed from its seed and its age.
struct Burst {
    static constexpr float life = 0.6F;
    static constexpr int maxParticles = 256;
    static constexpr std::size_t limit = 4096;

    Point position;
    float age = 0;
    Colour colour = 0;
    std::uint32_t seed = 0;
    std::uint16_t particles = 0;
    ClockIndex clock = worldClock;
};

struct Agents {
    static constexpr int slotBits = 20;
    /// New agents are traced automatically while fewer than this many are. `Timeline::trace` adds others.
    static constexpr std::size_t tracedUnasked = 100;

    Pool<Body> bodies{0, maxAgents};
    std::vector<Point> positions;
    std::vector<Point> earlierPositions; ///< Before the last move, for drawing between ticks.
    std::vector<CurrentStep> currentSteps;
    std::vector<CurrentOrder> currentOrders;
    std::vector<BrainState> brains;
    std::vector<Origin> origins;
    SparseArray<AgentExtras> extras;
    std::unordered_map<AgentSlot, Crossing> crossings; ///< Never iterated where order matters.
    std::unordered_map<AgentSlot, Point> turns;        ///< Nor is this: the headings to which agents are turning.
    std::vector<TrafficState> traffic; ///< Empty until an agent is solid or waits at a gate. See `trafficOf`.

    std::size_t living = 0;
    std::uint32_t births = 0;
    std::vector<AgentId> traced;
    Shared<std::map<std::string, AgentId, std::less<>>> named; ///< By placement name, where the count is 1.
    std::map<Id<Spawner>, SpawnerState> spawners;
    std::uint8_t heldKeys = 0; ///< A bit for each of left, right, up and down.
    std::set<std::string> otherHeldKeys;
    PathQueue paths;
    bool teleported = false; ///< Since `chargeForTeleports`. A cache cannot tell, as a copy starts without it.
    Pool<Projectile> projectiles;
    Pool<Burst> bursts{0, Burst::limit};

    static AgentSlot slotOf(AgentId id) { return (id.value & ((1U << slotBits) - 1)) - 1; }
    /// Also finds an agent that has just died, and still has its slot.
    std::optional<AgentSlot> find(AgentId id) const {
        const AgentSlot slot = slotOf(id);
        return slot < bodies.made() && bodies[slot].id == id && bodies[slot].present ? std::optional(slot)
                                                                                     : std::nullopt;
    }
    std::optional<AgentSlot> findLiving(AgentId id) const {
        const auto slot = find(id);
        return slot && bodies[*slot].alive ? slot : std::nullopt;
    }

    /// The agent may have died since.
    AgentId findNamed(std::string_view name) const {
        const auto found = named->find(name);
        return found == named->end() ? AgentId() : found->second;
    }

    /// Calls `visit(slot)` for each living agent.
    template <typename Visit>
    void forEach(Visit visit) const {
        for (AgentSlot slot = 0, end = bodies.made(); slot < end; ++slot)
            if (bodies[slot].alive) visit(slot);
    }

    /// An empty `AgentExtras` if the agent has none.
    const AgentExtras& extrasOf(AgentSlot slot) const;

    /// The first call after a birth may move the array.
    TrafficState& trafficOf(AgentSlot slot) {
        if (traffic.size() < bodies.made()) traffic.resize(bodies.made());
        return traffic[slot];
    }

    /// Adds a living agent that stands on the cell. Gives nothing if the world is full.
    std::optional<AgentSlot> add(Cell cell, Shape shape);
    /// Reserves the arrays exactly, since doubling them would waste memory on a large crowd.
    void reserve(std::size_t count);
    void free(AgentSlot slot);
    /// Moves the agent to the cell at once, and ends its step.
    void put(AgentSlot slot, Cell cell, Shape shape);
    /// Sets the agent's stage to none, and gives the one that it had.
    LinkStage leaveLink(AgentSlot slot) {
        const LinkStage stage = std::exchange(currentOrders[slot].link, LinkStage::None);
        if (stage != LinkStage::None) crossings.erase(slot);
        return stage;
    }
    /// Has the agent turn to a unit vector: at once, if its turn rate is 0.
    void aim(AgentSlot slot, Point heading, double turnRate) {
        (turnRate > 0 ? turns[slot] : currentOrders[slot].heading) = heading;
    }

    void trace(AgentSlot slot);

    void hash(Hasher& hasher) const;
    std::size_t memoryBytes() const;
};

/// The way that the agent looks, as a unit vector in the plane.
inline Point headingOf(const Agents& agents, AgentSlot slot) {
    return agents.currentOrders[slot].heading;
}

} // namespace gridwright
