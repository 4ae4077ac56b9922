#include <gridwright/scenario/world_check.h>

#include <gridwright/base/overloaded.h>
#include <gridwright/scenario/item_lists.h>

#include <cmath>

namespace gridwright {
namespace {

/// Looks at one item after another, and keeps the first fault.
class WorldChecker {
public:
    explicit WorldChecker(const World& world) : world_(world) {}

    template <typename Item>
    void list(const std::vector<Item>& items) {
        if (!status_) return;
        status_ = checkItems(items, [this](const Item& item) {
            check(item);
            return std::exchange(status_, {});
        });
    }

    void check(const WorldSettings& settings) {
        range("the path budget", settings.pathBudget, 1, WorldSettings::largestPathBudget);
        range("the most projectiles", settings.maxProjectiles, 1, WorldSettings::mostProjectiles);
        range("the pool's initial size", settings.initialProjectiles, 0, settings.maxProjectiles);
    }

    const Status& status() const { return status_; }

private:
    void require(bool satisfied, const auto&... cause) {
        if (!satisfied && status_) status_ = Error{concat(cause...)};
    }
    void range(std::string_view what, double value, auto low, auto high) {
        require(value >= static_cast<double>(low) && value <= static_cast<double>(high), what, " must be from ", low,
                " to ", high);
    }
    void time(std::string_view what, Duration value) {
        require(value >= Duration{} && value <= maxDuration, what, " must be from 0s to ", formatDuration(maxDuration));
    }
    void stat(const std::string& name, double value) {
        require(checkName(name).ok(), "a stat needs a name, of at most ", maxNameBytes, " bytes");
        require(std::isfinite(value), "the stat '", name, "' must be a number");
    }
    template <typename Item>
    void exists(const std::vector<Item>& items, Id<Item> id) {
        require(findById(items, id) != nullptr, "it needs its ", Item::kind);
    }

    void check(const Stats& stats) {
        for (const auto& [name, value] : stats)
            stat(name, value);
    }
    void check(const std::vector<Id<Modifier>>& worn) {
        require(worn.size() <= maxModifiersWorn, "it can wear at most ", maxModifiersWorn, " modifiers");
        for (const Id<Modifier> modifier : worn)
            exists(world_.modifiers, modifier);
    }
    void check(const Brain& brain) {
        std::visit(Overloaded{[this](Id<BrainScript> id) { exists(world_.scripts, id); },
                              [this](Id<BlockProgram> id) { exists(world_.programs, id); }, [](auto) {}},
                   brain);
    }
    void check(Cell cell) {
        range("x", cell.x, 0, maxMapSide - 1);
        range("y", cell.y, 0, maxMapSide - 1);
    }
    void check(Rect area) {
        check(area.origin());
        range("the area's width", area.width, 1, maxMapSide - std::int64_t{area.x});
        range("the area's height", area.height, 1, maxMapSide - std::int64_t{area.y});
    }

    void check(const AgentType& type) {
        if (type.parent) exists(world_.types, type.parent);
        require(lineageOf(world_, type.id).size() <= maxLineage, "it inherits from itself, or through more than ",
                maxLineage, " types");
        range("the size", type.size.value_or(1), 0.1, 32);
        range("the speed", type.speed.value_or(0), 0, maxSpeed);
        range("the maximum health", type.maxHealth.value_or(1), 0.001, 1e15);
        if (type.brain) check(*type.brain);
        if (type.senses) {
            range("the senses' radius", type.senses->radius, 0, maxSenseRadius);
            time("the senses' interval", type.senses->interval);
            if (type.senses->looksFor) exists(world_.types, type.senses->looksFor);
        }
        if (type.abilities)
            for (const Id<Ability> ability : *type.abilities)
                exists(world_.abilities, ability);
        check(type.stats);
        require(!type.stats.contains(speedStat) && !type.stats.contains(maxHealthStat),
                "its speed and maximum health are attributes, and not among its stats");
    }

    void check(const Prototype& prototype) {
        exists(world_.types, prototype.type);
        range("the team", prototype.team, 0, maxTeam);
        if (prototype.brain) check(*prototype.brain);
        check(prototype.stats);
        check(prototype.modifiers);
        require(prototype.waypoints.size() <= maxOrders, "it can have at most ", maxOrders, " waypoints");
        for (const Cell cell : prototype.waypoints)
            check(cell);
    }

    void check(const Placement& placement) {
        check(placement.prototype);
        check(placement.area);
        range("the count", placement.count, 1, maxAgents);
        require((placed_ += placement.count) <= maxAgents, "a world holds at most ", maxAgents, " agents");
    }

    void check(const Spawner& spawner) {
        check(spawner.prototype);
        check(spawner.area);
        time("the interval", spawner.interval);
        range("the most alive", spawner.mostAlive, 0, maxAgents);
        for (const Variation& variation : spawner.variations) {
            range("a variation's weight", variation.weight, 0, 1e9);
            if (variation.type) exists(world_.types, variation.type);
            check(variation.stats);
            check(variation.modifiers);
        }
    }

    void check(const Modifier& modifier) {
        for (const auto& [name, effect] : modifier.effects) {
            stat(name, effect.add);
            stat(name, effect.factor);
        }
    }
    void check(const Ability& ability) { range("the cost", ability.cost, 0, 1e15); }
    void check(const BrainScript& /*script*/) {}
    void check(const BlockProgram& program) { status_ = checkBlocks(program); }
    void check(const Gate& gate) { require(gate.terrain >= ' ' && gate.terrain <= '~', "it needs a terrain"); }

    const World& world_;
    Status status_;
    std::int64_t placed_ = 0;
};

} // namespace

Status checkWorld(const World& world) {
    WorldChecker checker(world);
    checker.check(world.settings);
    checker.list(world.types);
    checker.list(world.modifiers);
    checker.list(world.abilities);
    checker.list(world.scripts);
    checker.list(world.programs);
    checker.list(world.gates);
    checker.list(world.placements);
    checker.list(world.spawners);
    return checker.status();
}

Status checkPlacement(const World& world, const Placement& edited) {
    std::int64_t agents = 0;
    int namesakes = 0;
    for (const Placement& placement : world.placements) {
        agents += placement.count;
        namesakes += placement.name == edited.name;
    }
    WorldChecker checker(world);
    checker.list(std::vector{edited});
    const bool fits = namesakes == 1 && agents <= maxAgents && world.placements.size() <= Placement::limit;
    return fits ? checker.status() : checkWorld(world);
}

} // namespace gridwright
