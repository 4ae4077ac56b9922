// Checks the sections of a scenario: what the descriptions of their fields say, and the rules that those cannot state.
#include <gridwright/scenario/field_walk.h>
#include <gridwright/scenario/item_edits.h>
#include <gridwright/scenario/item_lists.h>
#include <gridwright/scenario/object_limits.h>
#include <gridwright/script/program.h>
#include <gridwright/time/easing.h>

#include <cmath>
#include <unordered_map>

namespace gridwright {
namespace {

static_assert(std::variant_size_v<WorldItem> == fieldCount<World>, "each of the world's lists needs its WorldItem");

/// Visits every value in an item, and keeps the first fault. Only references that lead into `Section` must exist.
template <typename Section>
class FieldChecker {
public:
    explicit FieldChecker(const Section& section) : section_(section) {}

    Status check(const Described auto& whole) {
        forEachValue(whole, noField, *this);
        return std::exchange(status_, {});
    }

    template <typename T>
    void operator()(const T& value, const Field& field) {
        if constexpr (std::is_arithmetic_v<T>) {
            using Printed = std::conditional_t<std::is_integral_v<T>, std::int64_t, double>;
            if (!field.allows(value)) outOfRange(nounOf(field), Printed(field.range->low), Printed(field.range->high));
        }
    }

    void operator()(Duration time, const Field& field) {
        if (time < Duration{} || time > maxDuration) outOfRange(nounOf(field), "0s", formatDuration(maxDuration));
        (*this)(toSeconds(time), field);
    }

    template <typename Item>
    void operator()(const Id<Item>& id, const Field& field) {
        if constexpr (HasListOf<Section, Item>)
            if (!field.has(Field::OwnId) && (id || field.none.empty()))
                require(find(id) != nullptr, "it needs its ", Item::kind);
    }

    void operator()(const WorldSettings& settings, const Field& /*field*/) {
        requireWithin("the pool's initial size", settings.initialProjectiles, 0, settings.maxProjectiles);
    }
    void operator()(const Stats& stats, const Field& /*field*/) {
        for (const auto& [name, value] : stats)
            checkStat(name, value);
    }
    void operator()(const StatEffects& effects, const Field& /*field*/) {
        for (const auto& [name, effect] : effects) {
            checkStat(name, effect.add);
            checkStat(name, effect.factor);
        }
    }
    void operator()(const std::vector<Id<Modifier>>& worn, const Field& /*field*/) {
        require(worn.size() <= maxModifiersWorn, "it can wear at most ", maxModifiersWorn, " modifiers");
    }
    void operator()(Cell cell, const Field& /*field*/) {
        requireWithin("x", cell.x, 0, maxMapSide - 1);
        requireWithin("y", cell.y, 0, maxMapSide - 1);
    }
    void operator()(Rect area, const Field& field) {
        (*this)(area.origin(), field);
        requireWithin("the area's width", area.width, 1, maxMapSide - std::int64_t{area.x});
        requireWithin("the area's height", area.height, 1, maxMapSide - std::int64_t{area.y});
    }
    void operator()(const AgentType& type, const Field& /*field*/) {
        require(lineageOf(section_, type.id).size() <= maxLineage, "it inherits from itself, or through more than ",
                maxLineage, " types");
        require(!type.stats.contains(speedStat) && !type.stats.contains(maxHealthStat),
                "its speed and maximum health are attributes, and not among its stats");
    }
    void operator()(const Prototype& prototype, const Field& /*field*/) {
        require(prototype.waypoints.size() <= maxOrders, "it can have at most ", maxOrders, " waypoints");
        const Route* route = prototype.route ? find(prototype.route) : nullptr;
        require(!route || route->points.size() <= maxOrders, "its route can have at most ", maxOrders, " points");
    }
    void operator()(const Zone& zone, const Field& /*field*/) {
        const std::size_t corners = zone.corners.size();
        if (zone.outline == Outline::Polygon)
            require(corners >= 3 && corners <= maxZoneCorners, "a polygon has from 3 to ", maxZoneCorners, " corners");
        else
            require(corners == 0 || corners == 4, "unless it is a polygon, it has four corners or none");
    }
    void operator()(Point corner, const Field& /*field*/) {
        require(std::abs(double{corner.x}) + std::abs(double{corner.y}) <= maxSourceCoordinate,
                "a corner must lie within ", maxSourceCoordinate, " cells of it");
    }
    void operator()(const Route& route, const Field& /*field*/) {
        require(route.points.size() <= maxRoutePoints, "it can have at most ", maxRoutePoints, " points");
    }
    void operator()(const ObjectData& data, const Field& /*field*/) {
        require(data.className.size() <= maxObjectLabelBytes && data.sourceId.size() <= maxObjectLabelBytes,
                "its class and its source's id may each have at most ", maxObjectLabelBytes, " bytes");
        require(data.properties.size() <= maxProperties, "it can have at most ", maxProperties, " properties");
        for (const auto& [name, property] : data.properties)
            checkProperty(name, property);
    }
    void operator()(const Placement& placement, const Field& /*field*/) {
        require((placed_ += placement.count) <= maxAgents, "a world holds at most ", maxAgents, " agents");
    }
    void operator()(const BlockProgram& program, const Field& /*field*/) {
        const Status blocks = checkBlocks(program);
        require(blocks.ok(), blocks.error().message);
    }
    void operator()(const Gate& gate, const Field& /*field*/) {
        require(gate.terrain >= ' ' && gate.terrain <= '~', "it needs a terrain");
    }
    void operator()(const EasingDefinition& easing, const Field& /*field*/) {
        require(!parseEnum<Easing>(easingNames, easing.name), "a built-in easing has that name");
    }
    void operator()(const HostFunction& function, const Field& /*field*/) {
        constexpr std::size_t maxParameters = 32;
        require(script::isVariableName(function.name), "a script could not call a function of that name");
        const std::vector<std::string> names = function.parameterNames();
        require(names.size() <= maxParameters, "it can have at most ", maxParameters, " parameters");
        for (const std::string& name : std::span(names).first(std::min(names.size(), maxParameters))) {
            require(script::isVariableName(name), '\'', name, "' cannot be the name of a parameter");
            require(std::ranges::count(names, name) == 1, "two parameters are named '", name, '\'');
        }
    }

    void operator()(const Parameter& parameter, const Field& /*field*/) {
        require(parameter.isOfType() || script::isVariableName(parameter.name),
                "its name must be one that a script could use, or a type's number such as guard.speed");
        require(!parameter.isOfType() || parameter.value == 0, "it has no value of its own, since the type holds that");
        require(parameter.low < parameter.high, "its minimum must be below its maximum");
    }

private:
    void require(bool satisfied, const auto&... cause) {
        if (!satisfied && status_) status_ = Error{concat(cause...)};
    }
    void requireWithin(std::string_view noun, std::int64_t value, std::int64_t low, std::int64_t high) {
        if (value < low || value > high) outOfRange(noun, low, high);
    }
    void outOfRange(std::string_view noun, const auto& low, const auto& high) {
        require(false, noun, " must be from ", low, " to ", high);
    }
    static std::string nounOf(const Field& field) {
        std::string noun = field.noun.empty() ? concat("the ", field.key) : std::string(field.noun);
        std::ranges::replace(noun, '_', ' ');
        return noun;
    }
    void checkStat(const std::string& name, double value) {
        require(checkName(name).ok(), "a stat needs a name, of at most ", maxNameBytes, " bytes");
        require(std::isfinite(value), "the stat '", name, "' must be a number");
    }
    void checkProperty(const std::string& name, const Property& property) {
        require(name.size() <= maxObjectLabelBytes, "a property's name may have at most ", maxObjectLabelBytes,
                " bytes");
        const auto* single = std::get_if<PropertyValue>(&property);
        const auto values = single ? std::span(single, 1) : std::span(std::get<std::vector<PropertyValue>>(property));
        require(values.size() <= maxPropertyListSize, "the property '", name, "' can list at most ",
                maxPropertyListSize, " values");
        for (const PropertyValue& value : values) {
            const auto* number = std::get_if<double>(&value);
            require(!number || std::isfinite(*number), "the property '", name, "' must be a finite number");
            const auto* reference = std::get_if<ObjectReference>(&value);
            const std::string* text = reference ? &reference->name : std::get_if<std::string>(&value);
            require(!text || text->size() <= maxPropertyTextBytes, "the property '", name, "' may have at most ",
                    maxPropertyTextBytes, " bytes of text");
        }
    }

    /// As `findById`, but it reads each list only once, since every agent may have a route of its own.
    template <typename Item>
    const Item* find(Id<Item> id) {
        const std::vector<Item>& items = itemsOf<Item>(section_);
        auto& positions = positions_[Item::kind];
        if (positions.empty())
            for (std::size_t position = 0; position < items.size(); ++position)
                positions.emplace(items[position].id.value, position);
        const auto found = positions.find(id.value);
        return found == positions.end() ? nullptr : &items[found->second];
    }

    const Section& section_;
    std::map<std::string_view, std::unordered_map<std::uint32_t, std::size_t>> positions_; ///< By kind, then by id.
    Status status_;
    std::int64_t placed_ = 0;
};

template <typename Item>
Status checkList(const std::vector<Item>& items, const auto& section) {
    FieldChecker checker(section);
    return checkItems(items, [&checker](const Item& item) { return checker.check(item); });
}

Status checkLoop(const LoopSettings& loop) {
    const Error badRate{concat("a rate must be from 1 to ", maxTickRate, " a second")};
    if (loop.tickRate < 1 || loop.tickRate > maxTickRate) return badRate;
    for (const LoopPace& pace : loop.paces) {
        if (pace.rate < 0 || pace.rate > maxTickRate) return badRate;
        if (pace.maxSkips < 1 || pace.maxSkips > maxSkipsLimit)
            return Error{concat("the cap on skipped frames must be from 1 to ", maxSkipsLimit)};
    }
    return {};
}

Status checkBuiltInClocks(const std::vector<ClockDefinition>& clocks) {
    const auto builtIn = Schedule{}.clocks;
    if (clocks.size() < builtIn.size() || clocks[worldClock].id != worldClockId ||
        clocks[worldClock].name != builtIn[worldClock].name || clocks[unscaledClock] != builtIn[unscaledClock])
        return Error{"the clocks 'unscaled' and 'world' cannot be renamed or removed, and 'unscaled' has no settings"};
    return {};
}

} // namespace

Status checkName(std::string_view name) {
    if (trimmed(name).empty()) return Error{"the name is empty"};
    if (name.size() > maxNameBytes) return Error{concat("a name may have at most ", maxNameBytes, " bytes")};
    return {};
}

Status checkClockSettings(const ClockSettings& settings) {
    return FieldChecker(settings).check(settings);
}

Status checkSchedule(const Schedule& schedule) {
    if (schedule.seed > maxSeed) return Error{concat("the seed must be from 0 to ", maxSeed)};
    for (const Status& status : {checkLoop(schedule.loop), checkSystemOrder(schedule.systems),
                                 checkBuiltInClocks(schedule.clocks), checkList(schedule.clocks, schedule),
                                 checkList(schedule.tasks, schedule), checkList(schedule.scripts, schedule),
                                 checkList(schedule.easings, schedule), checkList(schedule.functions, schedule)})
        if (!status) return status;
    return {};
}

/// An edit to a task can make only that task invalid, so this checks it alone, with any tasks of the same name.
Status checkAfterEdit(const Schedule& schedule, Id<TaskDefinition> edited) {
    const TaskDefinition* task = findById(schedule.tasks, edited);
    if (!task) return {};
    if (schedule.tasks.size() > TaskDefinition::limit) return checkSchedule(schedule);
    Schedule part{.clocks = schedule.clocks};
    for (const TaskDefinition& other : schedule.tasks)
        if (other.name == task->name) part.tasks.push_back(other);
    return checkSchedule(part);
}

Status checkTesting(const Testing& testing) {
    const auto checkTime = [](const Check& check) -> Status {
        const Duration longest = check.rule == CheckRule::Eventually ? maxDuration : Duration{};
        if (check.within >= Duration{} && check.within <= longest) return {};
        return Error{concat("its time must be from 0s to ", formatDuration(longest))};
    };
    for (const Status& status : {checkList(testing.parameters, testing), checkItems(testing.checks, checkTime),
                                 checkList(testing.tests, testing)})
        if (!status) return status;
    return {};
}

Status checkWorld(const World& world) {
    Status status = FieldChecker(world).check(world.settings);
    forEachList(world, [&](const auto& items) {
        if (status) status = checkList(items, world);
    });
    return status;
}

Status checkAfterEdit(const World& world, Id<Placement> edited) {
    const Placement* placement = findById(world.placements, edited);
    if (!placement) return {}; // Nothing refers to a placement.
    std::int64_t agents = 0;
    int namesakes = 0;
    for (const Placement& other : world.placements) {
        agents += other.count;
        namesakes += other.name == placement->name;
    }
    const bool fits = namesakes == 1 && agents <= maxAgents && world.placements.size() <= Placement::limit;
    return fits ? checkList(std::vector{*placement}, world) : checkWorld(world);
}

} // namespace gridwright
