// The authored part of the world: what kinds of agent there are, where they start, and what they think with.
#pragma once

#include <gridwright/chart/model/chart.h>
#include <gridwright/grid/geometry.h>
#include <gridwright/grid/profile.h>
#include <gridwright/scenario/blocks.h>
#include <gridwright/scenario/schedule.h>

namespace gridwright {

inline constexpr int maxAgents = 1'000'000;
inline constexpr int maxTeam = 7;
/// Okabe and Ito's, which colour-blind users can tell apart. An agent of a team is drawn in its team's.
inline constexpr std::array<Colour, maxTeam> teamColours{0xd55e00, 0x0072b2, 0x009e73, 0xe69f00,
                                                         0xcc79a7, 0x56b4e9, 0xf0e442};
inline constexpr double maxSpeed = 1000;
inline constexpr double maxSenseRadius = 1000;
inline constexpr std::size_t maxOrders = 1000; ///< In one agent's queue.
inline constexpr std::size_t maxModifiersWorn = 100;

enum class Component : std::uint8_t { Mover, Brain, Senses, Stats, Abilities };
inline constexpr std::array<std::string_view, 5> componentNames{"mover", "brain", "senses", "stats", "abilities"};

/// The set of them that an agent has.
struct Components {
    std::uint8_t bits = 0b11011; ///< All but senses, which cost time.

    bool has(Component component) const { return (bits >> static_cast<int>(component) & 1) != 0; }
    void set(Component component, bool present) {
        if (has(component) != present) bits ^= 1 << static_cast<int>(component);
    }
    bool operator==(const Components&) const = default;
};

/// Each agent that has it runs it from the top, with globals of its own.
struct BrainScript {
    static constexpr std::string_view kind = "brain script";
    static constexpr std::size_t limit = 1000;

    Id<BrainScript> id;
    std::string name;
    std::string source;

    bool operator==(const BrainScript&) const = default;
};

/// What an agent thinks with. The first alternative is none.
using Brain = std::variant<std::monostate, Id<Chart>, Id<BrainScript>, Id<BlockProgram>>;

/// One link of a chain. It handles a request if the agent's energy affords it, and else passes it on.
struct Ability {
    static constexpr std::string_view kind = "ability";
    static constexpr std::size_t limit = 1000;

    Id<Ability> id;
    std::string name;
    std::string request; ///< Empty for any.
    double cost = 0;     ///< In energy.
    std::string source;  ///< Statements, which see `target`.

    bool operator==(const Ability&) const = default;
};

/// A stat becomes `value * factor + add`.
struct StatEffect {
    double add = 0;
    double factor = 1;

    bool operator==(const StatEffect&) const = default;
};

/// Equipment, an extra or a spell. Each wraps what the ones before it have made of an agent.
struct Modifier {
    static constexpr std::string_view kind = "modifier";
    static constexpr std::size_t limit = 1000;

    Id<Modifier> id;
    std::string name;
    std::string description; ///< Added to the agent's. Empty for "with" and the name.
    std::map<std::string, StatEffect, std::less<>> effects;

    bool operator==(const Modifier&) const = default;
};

/// Named numbers. The engine itself uses these four.
using Stats = std::map<std::string, double, std::less<>>;
inline constexpr std::string_view speedStat = "speed";
inline constexpr std::string_view maxHealthStat = "maxHealth";
inline constexpr std::string_view healthStat = "health";
inline constexpr std::string_view energyStat = "energy";

struct AgentType;

/// These count only for an agent that has the senses component.
struct Senses {
    double radius = 6;                 ///< In cells.
    Duration interval = oneSecond / 5; ///< Between two looks.
    bool needsSight = true;            ///< Walls hide what is behind them.
    bool enemiesOnly = false;          ///< It notices only those of another team.
    Id<AgentType> looksFor;            ///< That type and those that inherit from it. None for all.

    bool operator==(const Senses&) const = default;
};

/// What it leaves unset comes from its parent, or else is as in `Traits`.
struct AgentType {
    static constexpr std::string_view kind = "type";
    static constexpr std::size_t limit = 1000;

    Id<AgentType> id;
    std::string name;
    Id<AgentType> parent;
    std::optional<std::string> description;
    std::optional<Colour> colour;
    std::optional<double> size;
    std::optional<double> speed;
    std::optional<double> maxHealth;
    std::optional<Id<Profile>> profile;
    std::optional<Id<ClockDefinition>> clock;
    std::optional<bool> solid;
    std::optional<Components> components;
    std::optional<Brain> brain;
    std::optional<Senses> senses;
    std::optional<std::vector<Id<Ability>>> abilities;
    Stats stats; ///< Besides speed and maximum health. Those of its ancestors count too.

    bool operator==(const AgentType&) const = default;
};

/// A type with all that it inherits. A run holds one for each type, however many agents there are.
struct Traits {
    std::vector<Id<AgentType>> lineage; ///< The type itself, and then its ancestors.
    std::string name;
    std::string description; ///< The name, unless one is given.
    Colour colour = 0x0072b2;
    double size = 0.8; ///< How wide it is drawn, in cells.
    double speed = 3;  ///< Cells a second, on terrain that costs 1.
    double maxHealth = 100;
    Id<Profile> profile; ///< With none it walks, at the map's costs.
    Id<ClockDefinition> clock = worldClockId;
    bool solid = false; ///< Solid agents queue behind each other, and go round those that stand.
    Components components;
    Brain brain;
    Senses senses;
    std::vector<Id<Ability>> abilities;
    Stats stats; ///< With speed and maximum health.

    bool isA(Id<AgentType> type) const { return std::ranges::find(lineage, type) != lineage.end(); }
};

/// What an agent is cloned from: a type, and all in which it differs from the others of that type.
struct Prototype {
    Id<AgentType> type;
    int team = 0; ///< 0 for none.
    std::optional<Components> components;
    std::optional<Brain> brain;
    Stats stats;
    std::vector<Id<Modifier>> modifiers;
    std::vector<Cell> waypoints; ///< Its first orders, which `patrol()` gives again.

    bool operator==(const Prototype&) const = default;
};

/// One agent, or a crowd that is scattered over the area's free cells.
struct Placement {
    static constexpr std::string_view kind = "agent";
    static constexpr std::size_t limit = 100'000;

    Id<Placement> id;
    std::string name;
    Prototype prototype;
    Rect area{0, 0, 1, 1};
    int count = 1;
    bool player = false; ///< The keys drive it.

    bool operator==(const Placement&) const = default;
};

/// A row of a spawner's table: what it changes in a clone, and how often it is drawn.
struct Variation {
    double weight = 1;
    Id<AgentType> type; ///< None for the prototype's.
    Stats stats;
    std::vector<Id<Modifier>> modifiers;

    bool operator==(const Variation&) const = default;
};

struct Spawner {
    static constexpr std::string_view kind = "spawner";
    static constexpr std::size_t limit = 1000;

    Id<Spawner> id;
    std::string name;
    Prototype prototype;
    Rect area{0, 0, 1, 1};
    Duration interval = oneSecond; ///< On the clock of the prototype's type.
    int mostAlive = 20;            ///< It rests while this many of its clones live.
    std::vector<Variation> variations;

    bool operator==(const Spawner&) const = default;
};

/// Agents may step onto the terrain only while a chart's state is active. Those that are on it go on.
struct Gate {
    static constexpr std::string_view kind = "gate";
    static constexpr std::size_t limit = 1000;

    Id<Gate> id;
    std::string name;
    TerrainId terrain = roadTerrain;
    Id<Chart> chart;
    StateId openIn;

    bool operator==(const Gate&) const = default;
};

enum class SoundChoice : std::uint8_t { Logged, Silent };
inline constexpr std::array<std::string_view, 2> soundChoiceNames{"logged", "silent"};

struct WorldSettings {
    static constexpr int mostProjectiles = 1'000'000;
    static constexpr int largestPathBudget = 1'000'000'000;

    int pathBudget = 20'000; ///< The cells that agents' searches and flow fields may expand in a tick.
    int initialProjectiles = 16;
    int maxProjectiles = 4096;
    SoundChoice sound = SoundChoice::Logged;

    bool operator==(const WorldSettings&) const = default;
};

/// What it refers to within itself exists. A chart, state, clock, profile or terrain may be missing, and a cell may be
/// off the map, since those are edited elsewhere: `checkScenario` lists such faults.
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

    bool operator==(const World&) const = default;
};

/// Of a type in a world that passes `checkWorld`. For no type, the defaults.
Traits traitsOf(const World& world, Id<AgentType> type);

/// The title of each type, agent and spawner that names a brain, with that brain.
std::vector<std::pair<std::string, Brain>> brainUsers(const World& world);

/// Gives the first fault, with its item. Source that does not compile is allowed, so that it can be saved.
Status checkWorld(const World& world);

} // namespace gridwright
