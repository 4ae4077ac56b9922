// The authored part of the world: what kinds of agent there are, where they start, and what they think with.
#pragma once

#include <gridwright/chart/model/chart.h>
#include <gridwright/grid/geometry.h>
#include <gridwright/grid/profile.h>
#include <gridwright/scenario/blocks.h>
#include <gridwright/scenario/level_objects.h>
#include <gridwright/scenario/schedule.h>

namespace gridwright {

inline constexpr int maxAgents = 1'000'000;
inline constexpr int maxTeam = 7;
/// Okabe and Ito's palette, which colour-blind users can tell apart. An agent in a team has the team's colour.
inline constexpr std::array<Colour, maxTeam> teamColours{0xd55e00, 0x0072b2, 0x009e73, 0xe69f00,
                                                         0xcc79a7, 0x56b4e9, 0xf0e442};
inline constexpr double maxSpeed = 1000;
inline constexpr double maxSenseRadius = 1000;
inline constexpr std::size_t maxOrders = 1000; ///< In one agent's queue.
inline constexpr std::size_t maxModifiersWorn = 100;
inline constexpr std::size_t maxLineage = 32; ///< A type and its ancestors.

enum class Component : std::uint8_t { Mover, Brain, Senses, Stats, Abilities };
inline constexpr std::array<std::string_view, 5> componentNames{"mover", "brain", "senses", "stats", "abilities"};

/// The set of components that an agent has.
struct Components {
    std::uint8_t bits = 0b11011; ///< All but senses, which cost time.

    bool has(Component component) const { return (bits >> static_cast<int>(component) & 1) != 0; }
    void set(Component component, bool present) {
        if (has(component) != present) bits ^= 1 << static_cast<int>(component);
    }
    bool operator==(const Components&) const = default;
};

/// A script as a brain. Each agent that has this brain runs it from the top, with its own globals.
struct BrainScript {
    static constexpr std::string_view kind = "brain script";
    static constexpr std::size_t limit = 1000;

    Id<BrainScript> id;
    std::string name;
    std::string source;

    bool operator==(const BrainScript&) const = default;
};

constexpr void describeFields(Of<BrainScript>, auto field) {
    describeIdAndName<BrainScript>(field);
    field(&BrainScript::source, "source", "Source", Field::Code, Field::Required);
}

/// What an agent thinks with. The first alternative is none.
using Brain = std::variant<std::monostate, Id<Chart>, Id<BrainScript>, Id<BlockProgram>>;
/// The name of each kind of brain in a file.
inline constexpr auto brainKeys = std::to_array<std::string_view>({"none", "chart", "script", "program"});
static_assert(brainKeys.size() == std::variant_size_v<Brain>);

/// One link in a chain of responsibility. It handles a request if the agent has the energy, and otherwise passes the
/// request to the next ability.
struct Ability {
    static constexpr std::string_view kind = "ability";
    static constexpr std::size_t limit = 1000;

    Id<Ability> id;
    std::string name;
    std::string request;
    double cost = 0;
    std::string source; ///< Statements, which see `target`.

    bool operator==(const Ability&) const = default;
};

constexpr void describeFields(Of<Ability>, auto field) {
    describeIdAndName<Ability>(field);
    field(&Ability::request, "request", "Request", "The request that it handles, or none for any");
    field(&Ability::cost, "cost", "Energy cost", "With less energy than this, the request passes on",
          Field::Range{0, 1e15}, Field::AlwaysSaved);
    field(&Ability::source, "source", "Source", Field::Code, Field::AlwaysSaved);
}

/// A stat becomes `value * factor + add`.
struct StatEffect {
    double add = 0;
    double factor = 1;

    bool operator==(const StatEffect&) const = default;
};

constexpr void describeFields(Of<StatEffect>, auto field) {
    field(&StatEffect::add, "add", "Plus", "Then this is added", Field::AlwaysSaved, Field::ShownLast);
    field(&StatEffect::factor, "factor", "Times", "The stat is first multiplied by this", Field::AlwaysSaved);
}

/// By the name of the stat.
using StatEffects = std::map<std::string, StatEffect, std::less<>>;

/// Equipment, an upgrade or a spell. An agent's modifiers apply in order, each to the previous one's result.
struct Modifier {
    static constexpr std::string_view kind = "modifier";
    static constexpr std::size_t limit = 1000;

    Id<Modifier> id;
    std::string name;
    std::string description;
    StatEffects effects;

    bool operator==(const Modifier&) const = default;
};

constexpr void describeFields(Of<Modifier>, auto field) {
    describeIdAndName<Modifier>(field);
    field(&Modifier::description, "description", "Description",
          "Added to the agent's. If it is empty, that is \"with\" and the name");
    field(&Modifier::effects, "effects", "", "Type the name of a stat that it changes, such as speed",
          Field::Adds{"Add effect"});
}

/// Named numbers. The engine itself uses these four.
using Stats = std::map<std::string, double, std::less<>>;
inline constexpr std::string_view speedStat = "speed";
inline constexpr std::string_view maxHealthStat = "maxHealth";
inline constexpr std::string_view healthStat = "health";
inline constexpr std::string_view energyStat = "energy";
inline constexpr const char* statHelp = "A stat, which scripts read with stat(name)";

template <bool Resolved>
struct BasicAgentType;
/// A type as the user wrote it. Each trait is a `std::optional`, and an unset trait is inherited from the parent.
using AgentType = BasicAgentType<false>;
/// The same members with what they inherit filled in, so that each trait is a plain value.
using ResolvedType = BasicAgentType<true>;

struct Senses {
    double radius = 6;
    Duration interval = oneSecond / 5;
    bool needsSight = true;
    bool enemiesOnly = false;
    Id<AgentType> looksFor;
    double angle = 360; ///< The whole width of the cone, in degrees.
    double hearing = 0;

    bool operator==(const Senses&) const = default;
};

constexpr void describeFields(Of<Senses>, auto field) {
    field(&Senses::radius, "radius", "Radius", "How far it senses, in cells", Field::Range{0, maxSenseRadius},
          Field::Called{"the senses' radius"}, Field::AlwaysSaved);
    field(&Senses::interval, "interval", "Looks every", "The time between two looks",
          Field::Called{"the senses' interval"}, Field::AlwaysSaved);
    field(&Senses::needsSight, "needs_sight", "Needs sight", "Walls hide what is behind them");
    field(&Senses::enemiesOnly, "enemies_only", "Enemies only", "It notices only those of another team");
    field(&Senses::looksFor, "looks_for", "Looks for", "That type, and those that inherit from it",
          Field::NoneIs{"any type"});
    field(&Senses::angle, "angle", "Angle", "The width of its vision cone, in degrees. With 360 it sees all round",
          Field::Range{1, 360}, Field::Called{"the senses' angle"}, Field::Format2);
    field(&Senses::hearing, "hearing", "Hearing", "How far it hears a sound, in cells by the way round walls",
          Field::Range{0, maxSenseRadius}, Field::Format2);
}

/// What the agents of one kind share.
template <bool Resolved>
struct BasicAgentType {
    static constexpr std::string_view kind = "type";
    static constexpr std::size_t limit = 1000;

    template <typename T>
    using Trait = std::conditional_t<Resolved, T, std::optional<T>>;
    /// The value of a trait that neither the type nor an ancestor sets.
    template <typename T>
    static constexpr Trait<T> byDefault(T value) {
        return Resolved ? Trait<T>(value) : Trait<T>();
    }

    Id<AgentType> id;
    std::string name;
    Id<AgentType> parent;
    Trait<std::string> description; ///< By default, the name.
    Trait<Colour> colour = byDefault(Colour{0x0072b2});
    Trait<double> size = byDefault(0.8);
    Trait<double> speed = byDefault(3.0);
    Trait<double> maxHealth = byDefault(100.0);
    Trait<Id<Profile>> profile;
    Trait<Id<ClockDefinition>> clock = byDefault(worldClockId);
    Trait<bool> solid = byDefault(false);
    Trait<Components> components;
    Trait<Brain> brain;
    Trait<Senses> senses;
    Trait<std::vector<Id<Ability>>> abilities;
    Stats stats; ///< Resolving adds its ancestors' stats, and `speed` and `maxHealth`.
    Trait<bool> standsFirm = byDefault(false);
    Trait<Duration> patience = byDefault(Duration(10 * oneSecond));
    Trait<double> turnRate = byDefault(0.0);

    bool operator==(const BasicAgentType&) const = default;
};

// GCC 12 crashes if a conversion from braces is the first thing that needs the initialisers above.
static_assert(std::is_class_v<decltype(AgentType{})> && std::is_class_v<decltype(ResolvedType{})>);

template <bool Resolved, typename Type = BasicAgentType<Resolved>>
constexpr void describeFields(Of<BasicAgentType<Resolved>>, auto field) {
    describeIdAndName<Type>(field);
    field(&Type::parent, "parent", "Inherits from", "It takes from that type whatever it does not set itself",
          Field::NoneIs{"no type"});
    field(&Type::description, "description", "Description", "Modifiers add to it");
    field(&Type::colour, "colour", "Colour", "An agent of a team is drawn in its team's");
    field(&Type::size, "size", "Size", "How wide it is, in cells. It needs gaps that wide", Field::Range{0.1, 32});
    field(&Type::speed, "speed", "Speed", "Cells a second, on terrain that costs 1", Field::Range{0, maxSpeed});
    field(&Type::maxHealth, "max_health", "Max. health", "It starts with this much", Field::Range{0.001, 1e15},
          Field::Called{"the maximum health"});
    field(&Type::profile, "profile", "Movement", "Its movement profile. Profiles are edited in the Paths workspace",
          Field::NoneIs{"the map's costs"});
    field(&Type::clock, "clock", "Clock", "The clock domain in which it moves and thinks");
    field(&Type::solid, "solid", "Solid", "Solid agents never overlap, and make way for each other");
    field(&Type::standsFirm, "stands_firm", "Stands firm", "While it is idle, other agents cannot nudge it aside",
          Field::Format2);
    field(&Type::patience, "patience", "Patience",
          "After this long without progress it goes another way, or its order fails as blocked", Field::Format2);
    field(&Type::turnRate, "turn_rate", "Turn rate", "Degrees a second. With 0 it turns at once",
          Field::Range{0, 100'000}, Field::Format2);
    field(&Type::components, "components", "Components", "What an agent of this type starts with");
    field(&Type::brain, "brain", "Brain", "The chart, script or block program that each one runs");
    field(&Type::senses, "senses", "Senses", "These apply to an agent that has the senses component");
    field(&Type::abilities, "abilities", "Abilities", "The first that the agent's energy affords handles a request");
    field(&Type::stats, "stats", "Stats", statHelp);
}

/// A type with all that it inherits. A run holds one for each type, however many agents there are.
struct Traits : ResolvedType {
    std::vector<Id<AgentType>> lineage; ///< The type itself, and then its ancestors.

    bool isA(Id<AgentType> type) const { return std::ranges::find(lineage, type) != lineage.end(); }
};

/// What an agent is cloned from: a type, and the settings that override or add to that type's.
struct Prototype {
    Id<AgentType> type;
    int team = 0;
    std::optional<Components> components;
    std::optional<Brain> brain;
    Stats stats;
    std::vector<Id<Modifier>> modifiers;
    std::vector<Cell> waypoints;
    Id<Route> route;
    double facing = 0;

    bool operator==(const Prototype&) const = default;
};

constexpr void describeFields(Of<Prototype>, auto field) {
    field(&Prototype::type, "type", "Type", "It shares all that it does not set itself");
    field(&Prototype::stats, "stats", "Stats", statHelp, Field::ShownLast);
    field(&Prototype::modifiers, "modifiers", "Modifiers", "Each wraps what the ones before it have made",
          Field::ShownLast);
    field(&Prototype::team, "team", "Team", "A team has a colour, and those of other teams are its enemies",
          Field::Range{0, maxTeam}, Field::NoneIs{"none"});
    field(&Prototype::components, "components", "Components", "In place of its type's");
    field(&Prototype::brain, "brain", "Brain", "In place of its type's");
    field(&Prototype::waypoints, "waypoints", "Waypoints",
          "Its first destinations, which patrol() gives again, such as 4,3  16,3", Field::Range{0, maxMapSide - 1});
    field(&Prototype::route, "route", "Route", "Its points are the waypoints, in place of those above",
          Field::NoneIs{"none"}, Field::Format2);
    field(&Prototype::facing, "facing", "Facing", "The way that it faces at first, in degrees clockwise from the right",
          Field::Range{-360, 360}, Field::Format2);
}

/// One agent, or a crowd that is scattered over the area's free cells.
struct Placement {
    static constexpr std::string_view kind = "agent";
    static constexpr std::size_t limit = 100'000;

    Id<Placement> id;
    std::string name;
    Prototype prototype;
    Rect area{0, 0, 1, 1};
    int count = 1;
    bool player = false;
    ObjectData data;

    bool operator==(const Placement&) const = default;
};

constexpr void describeFields(Of<Placement>, auto field) {
    describeIdAndName<Placement>(field);
    field(&Placement::area, "", "Place", "A cell, or an area such as 2,2 to 9,5");
    field(&Placement::prototype, "", Field::ShownLast);
    field(&Placement::count, "count", "Count",
          "More than one make a crowd, which is scattered over the area's free cells", Field::Range{1, maxAgents});
    field(&Placement::player, "player", "Player", "The arrow keys drive it");
    field(&Placement::data, "", "As an object", Field::ShownLast);
}

/// A row of a spawner's table: what it changes in a clone, and how often it is drawn.
struct Variation {
    double weight = 1;
    Id<AgentType> type;
    Stats stats;
    std::vector<Id<Modifier>> modifiers;

    bool operator==(const Variation&) const = default;
};

constexpr void describeFields(Of<Variation>, auto field) {
    field(&Variation::weight, "weight", "Weight", "How often it is drawn, against the others", Field::Range{0, 1e9},
          Field::Called{"a variation's weight"}, Field::AlwaysSaved);
    field(&Variation::type, "type", "Type", "The clone's type", Field::NoneIs{"the prototype's"});
    field(&Variation::stats, "stats", "", statHelp);
    field(&Variation::modifiers, "modifiers", "", "Worn besides the prototype's");
}

struct Spawner {
    static constexpr std::string_view kind = "spawner";
    static constexpr std::size_t limit = 1000;

    Id<Spawner> id;
    std::string name;
    Prototype prototype;
    Rect area{0, 0, 1, 1};
    Duration interval = oneSecond; ///< On the clock of the prototype's type.
    int mostAlive = 20;
    std::vector<Variation> variations;

    bool operator==(const Spawner&) const = default;
};

constexpr void describeFields(Of<Spawner>, auto field) {
    describeIdAndName<Spawner>(field);
    field(&Spawner::area, "", "Place", "A cell, or an area such as 2,2 to 9,5");
    field(&Spawner::prototype, "", "Prototype");
    field(&Spawner::interval, "interval", "Interval", "The time between two clones", Field::AlwaysSaved);
    field(&Spawner::mostAlive, "most_alive", "Most alive", "It rests while this many of its clones live",
          Field::Range{0, maxAgents}, Field::AlwaysSaved);
    field(&Spawner::variations, "variations", "Variations", "Each clone gets one row of this table, drawn by weight",
          Field::Adds{"Add a variation"}, Field::Called{"Variation"});
}

/// Agents may step onto its cells only while it is open. Agents that are already on them keep moving.
struct Gate {
    static constexpr std::string_view kind = "gate";
    static constexpr std::size_t limit = 1000;

    Id<Gate> id;
    std::string name;
    TerrainId terrain = roadTerrain;
    Id<Chart> chart;
    StateId openIn;
    Id<Zone> zone; ///< Its cells, in place of those of the terrain.
    bool door = false;
    bool startsOpen = false; ///< This and `locked` are for a door that has no chart.
    bool locked = false;

    bool operator==(const Gate&) const = default;
};

constexpr void describeFields(Of<Gate>, auto field) {
    describeIdAndName<Gate>(field);
    field(&Gate::terrain, "terrain", "Terrain", "Agents step onto it only while the gate is open", Field::AlwaysSaved);
    field(&Gate::zone, "zone", "Zone", "The gate is on this zone's cells, and not on the terrain's",
          Field::NoneIs{"none"}, Field::Format2);
    field(&Gate::chart, "chart", "Chart", "The chart that opens and closes it", Field::NoneIs{"none"},
          Field::AlwaysSaved);
    field(&Gate::openIn, "open_in", "Open in", "It is open while this state is active", Field::AlwaysSaved);
    field(&Gate::door, "door", "Door", "While it is shut it is a wall for routes, sight and shots", Field::Format2);
    field(&Gate::startsOpen, "open", "Starts open", "For a door that has no chart", Field::Format2);
    field(&Gate::locked, "locked", "Starts locked", "A locked door does not open until a script unlocks it",
          Field::Format2);
}

enum class SoundChoice : std::uint8_t { Logged, Silent };
inline constexpr std::array<std::string_view, 2> soundChoiceNames{"logged", "silent"};

struct WorldSettings {
    static constexpr int mostProjectiles = 1'000'000;
    static constexpr int largestPathBudget = 1'000'000'000;

    int pathBudget = 20'000;
    int initialProjectiles = 16;
    int maxProjectiles = 4096;
    SoundChoice sound = SoundChoice::Logged;

    bool operator==(const WorldSettings&) const = default;
};

constexpr void describeFields(Of<WorldSettings>, auto field) {
    constexpr Field::Group pool{"projectiles", "Projectile pool"};
    field(&WorldSettings::pathBudget, "path_budget", "Path budget",
          "The cells that agents' searches may expand in one tick", Field::Range{1, WorldSettings::largestPathBudget},
          Field::AlwaysSaved, Field::ShownLast);
    field(&WorldSettings::initialProjectiles, "initial", "Initial size", "The objects that are made at the start", pool,
          Field::AlwaysSaved);
    field(&WorldSettings::maxProjectiles, "most", "Maximum", "While this many are in flight, a shot fails", pool,
          Field::Range{1, WorldSettings::mostProjectiles}, Field::Called{"the most projectiles"}, Field::AlwaysSaved);
    field(&WorldSettings::sound, "sound", "Sound service",
          "The logged one writes each sound to the log, and shows a ripple", Field::Choices{soundChoiceNames},
          Field::AlwaysSaved);
}

/// References between the world's own items are always valid. A chart, state, clock, profile or terrain may be missing,
/// and a cell may be off the map, because those are edited elsewhere. `checkScenario` lists such faults.
struct World {
    WorldSettings settings;
    std::vector<AgentType> types;
    std::vector<Placement> placements;
    std::vector<Spawner> spawners;
    std::vector<Modifier> modifiers;
    std::vector<Ability> abilities;
    std::vector<BrainScript> scripts;
    std::vector<BlockProgram> programs;
    std::vector<Gate> gates;
    std::vector<Zone> zones;
    std::vector<Route> routes;
    std::vector<LevelObject> objects;

    bool operator==(const World&) const = default;
};

constexpr void describeFields(Of<World>, auto field) {
    field(&World::settings, "");
    field(&World::types, "types", "Types", "A type holds what its agents share", Field::Adds{"Add &Type"});
    field(&World::modifiers, "modifiers", "Modifiers", "A modifier changes the stats of whoever wears it",
          Field::Adds{"Add &Modifier"});
    field(&World::abilities, "abilities", "Abilities", "An ability handles a request, for some energy",
          Field::Adds{"Add A&bility"});
    field(&World::scripts, "scripts", "Brain scripts", "Each agent that has the script runs it",
          Field::Adds{"Add Brain S&cript"});
    field(&World::programs, "programs", "Block programs", "A block program is a brain that needs no typing",
          Field::Adds{"Add Block &Program"});
    field(&World::zones, "zones", "Zones", "A zone is a named region of the map", Field::Adds{"Add &Zone"},
          Field::Format2);
    field(&World::routes, "routes", "Routes", "A route is a line of waypoints that agents can share",
          Field::Adds{"Add Ro&ute"}, Field::Format2);
    field(&World::objects, "objects", "Objects", "An object is a thing on the map, such as a key or a spawn point",
          Field::Adds{"Add &Object"}, Field::Format2);
    field(&World::gates, "gates", "Gates and doors", "A gate or a door closes some cells", Field::Adds{"Add &Gate"});
    field(&World::spawners, "spawners", "Spawners", "A spawner clones a prototype at an interval",
          Field::Adds{"Add &Spawner"});
    field(&World::placements, "agents", "Agents and crowds", "An agent, or a crowd, is there from the start",
          Field::Adds{"Add &Agent"});
}

/// An item of any of the world's lists. The first alternative stands for the settings.
using WorldItem = std::variant<std::monostate, Id<AgentType>, Id<Placement>, Id<Spawner>, Id<Modifier>, Id<Ability>,
                               Id<BrainScript>, Id<BlockProgram>, Id<Gate>, Id<Zone>, Id<Route>, Id<LevelObject>>;

/// Calls `visit(list)` for each of the world's lists, in the order of `WorldItem`.
template <typename Visit>
void forEachList(const World& world, Visit visit) {
    [&]<typename... Item>(const std::variant<std::monostate, Id<Item>...>&) {
        (visit(itemsOf<Item>(world)), ...);
    }(WorldItem());
}

/// The type and its ancestors. A cycle makes it longer than `maxLineage`.
std::vector<const AgentType*> lineageOf(const World& world, Id<AgentType> id);

/// Resolves what a type inherits. The world must pass `checkWorld`. An empty id gives the defaults.
Traits traitsOf(const World& world, Id<AgentType> type);

/// Calls `visit(item, brain)` for each type, placement and spawner that names a brain.
template <typename Visit>
void forEachBrainUser(const World& world, Visit visit) {
    for (const AgentType& type : world.types)
        if (type.brain) visit(type, *type.brain);
    for (const Placement& placement : world.placements)
        if (placement.prototype.brain) visit(placement, *placement.prototype.brain);
    for (const Spawner& spawner : world.spawners)
        if (spawner.prototype.brain) visit(spawner, *spawner.prototype.brain);
}

/// Gives the first fault, with its item. Source that does not compile is allowed, so that it can be saved.
Status checkWorld(const World& world);

} // namespace gridwright
