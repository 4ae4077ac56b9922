// Finds where the world does not fit the rest of its scenario. No edit refuses these faults.
#include <gridwright/verify/warnings.h>

#include <gridwright/base/text.h>

#include <algorithm>
#include <map>
#include <set>

namespace gridwright {
namespace {

/// Which cells the agents of one type can enter.
class Passability {
public:
    Passability(const Scenario& scenario, const Traits& type) : map_(scenario.map), type_(type.name) {
        const Profile walking;
        const Profile* profile = findById(scenario.paths.profiles, type.profile);
        for (const Terrain& terrain : map_.terrains)
            free_[terrain.id] = (profile ? *profile : walking).costOf(terrain) != blockedCost;
    }

    bool isFree(TerrainId terrain) const { return free_[terrain]; }

    /// Whether any cell of the area is free.
    bool isFree(Rect area) const {
        area = area.intersected(map_.grid.bounds());
        for (int y = area.y; y < area.bottom(); ++y)
            for (int x = area.x; x < area.right(); ++x)
                if (free_[map_.grid.at({x, y})]) return true;
        return false;
    }

    /// Why a cell is not free.
    std::string faultAt(Cell cell) const {
        if (!map_.grid.bounds().contains(cell)) return "off the map";
        const Terrain& terrain = map_.terrainAt(cell);
        return terrain.blocked() ? "in a wall"
                                 : concat("on '", terrain.name, "', which the type '", type_, "' cannot enter");
    }

private:
    const Map& map_;
    std::string_view type_;
    PerTerrain<bool> free_{};
};

class GroundCheck {
public:
    GroundCheck(const Scenario& scenario, const PlannedWorld& plan, std::vector<Diagnostic>& problems)
        : map_(scenario.map), zones_(scenario.world.zones), objects_(plan.objects), problems_(problems) {
        for (const Traits& type : plan.types)
            passabilities_.try_emplace(type.lineage.front(), scenario, type);
    }

    /// A placement that is off the map gets no warning here, because starting the run reports it as an error.
    void check(const Placement& placement) {
        if (isOnMap(placement.area)) checkArea(placement, placement.prototype.type);
        checkWaypoints(placement, placement.prototype.type);
    }

    void check(const Spawner& spawner) {
        if (!isOnMap(spawner.area)) warn(spawner, "it is off the map");
        std::set<Id<AgentType>> types;
        for (const Variation& variation : spawner.variations)
            if (variation.weight > 0) types.insert(variation.type ? variation.type : spawner.prototype.type);
        if (types.empty()) types.insert(spawner.prototype.type);
        // Each fault is reported once, for the first type that has it.
        for (const Id<AgentType> type : types)
            if (!isOnMap(spawner.area) || !checkArea(spawner, type)) break;
        for (const Id<AgentType> type : types)
            if (!checkWaypoints(spawner, type)) break;
    }

    void check(const Gate& gate) {
        if (gate.zone) return checkDoorway(gate, findById(zones_, gate.zone)->area);
        const Terrain* terrain = findTerrain(map_.terrains, gate.terrain);
        const auto passes = [&](const auto& passability) { return passability.second.isFree(gate.terrain); };
        if (terrain && !passabilities_.empty() && std::ranges::none_of(passabilities_, passes))
            warn(gate,
                 concat("its terrain '", terrain->name, "' is a wall, so no agent can pass even when it is open"));
    }

private:
    bool isOnMap(Rect area) const { return !area.intersected(map_.grid.bounds()).empty(); }
    void warn(const auto& item, const std::string& message) { problems_.push_back(warningIn(item, message)); }

    void checkDoorway(const Gate& gate, Rect area) {
        const auto passes = [&](const auto& passability) { return passability.second.isFree(area); };
        if (isOnMap(area) && !passabilities_.empty() && std::ranges::none_of(passabilities_, passes))
            warn(gate, "its zone is in a wall, so no agent can pass even when it is open");
    }

    // These return false if they added a warning.
    bool checkArea(const auto& item, Id<AgentType> type) {
        const Passability& passability = passabilities_.at(type);
        if (passability.isFree(item.area)) return true;
        const Cell corner = item.area.origin();
        warn(item, concat(item.area.size().area() == 1 ? "its cell " : "its whole area, from ", toString(corner),
                          item.area.size().area() == 1 ? " is " : ", is ", passability.faultAt(corner),
                          ", so agents start on a free cell nearby, if there is one"));
        return false;
    }

    bool checkWaypoints(const auto& item, Id<AgentType> type) {
        const Passability& passability = passabilities_.at(type);
        const std::vector<Cell>& waypoints = objects_.waypointsOf(item.prototype);
        const auto isBarred = [&](Cell cell) {
            // A route has its own warning of what bars everyone.
            if (item.prototype.route && (!map_.grid.bounds().contains(cell) || map_.terrainAt(cell).blocked()))
                return false;
            return !passability.isFree(Rect::at(cell, {1, 1}));
        };
        const auto first = std::ranges::find_if(waypoints, isBarred);
        if (first == waypoints.end()) return true;
        const auto others = std::count_if(first + 1, waypoints.end(), isBarred);
        warn(item, concat("its waypoint ", first - waypoints.begin() + 1, ", at ", toString(*first), ", is ",
                          passability.faultAt(*first), ", so a patrol skips it",
                          others > 0 ? concat(", and ", others, " more") : ""));
        return false;
    }

    const Map& map_;
    const std::vector<Zone>& zones_;
    const ObjectIndex& objects_;
    std::vector<Diagnostic>& problems_;
    std::map<Id<AgentType>, Passability> passabilities_;
};

bool waitsFor(const Chart& chart, Interest interest) {
    const auto names = [&](const std::string& event) {
        return !descriptorStem(event).empty() && Interests::of(event).has(interest);
    };
    return std::ranges::any_of(chart.transitions, [&](const ChartTransition& transition) {
        return std::ranges::any_of(transition.events, names);
    });
}

} // namespace

std::vector<Diagnostic> worldWarnings(const Scenario& scenario, const PlannedWorld& plan) {
    const World& world = scenario.world;
    std::vector<Diagnostic> problems;
    const auto require = [&](bool satisfied, const auto& item, const char* message) {
        if (!satisfied) problems.push_back(warningIn(item, message));
    };
    forEachBrainUser(world, [&](const auto& user, const Brain& brain) {
        if (const auto* chart = std::get_if<Id<Chart>>(&brain))
            require(findById(scenario.charts, *chart), user, "its chart is missing, so it has no brain");
    });
    for (const AgentType& type : world.types) {
        require(findById(scenario.schedule.clocks, type.clock.value_or(worldClockId)), type, "its clock is missing");
        require(!type.profile || !*type.profile || findById(scenario.paths.profiles, *type.profile), type,
                "its movement profile is missing, so it walks");
    }
    for (const Gate& gate : world.gates) {
        const Chart* chart = findById(scenario.charts, gate.chart);
        require(gate.zone || findTerrain(scenario.map.terrains, gate.terrain), gate, "its terrain is missing");
        require(chart || (gate.door && !gate.chart), gate, "its chart is missing, so it never opens");
        require(!chart || findById(chart->states, gate.openIn), gate, "its state is missing, so it never opens");
        require(!plan.brainCharts.contains(gate.chart), gate, "its chart runs only in agents, so it never opens");
    }
    // So that each case is checked once, however often it is placed.
    std::set<std::tuple<Id<AgentType>, Id<Chart>, bool>> checked;
    const auto checkSenses = [&](const auto& item) {
        const Prototype& prototype = item.prototype;
        const std::size_t type = positionOf(world.types, prototype.type);
        const Brain brain = prototype.brain.value_or(plan.types[type].brain);
        const auto* id = std::get_if<Id<Chart>>(&brain);
        const bool senses = prototype.components.value_or(plan.types[type].components).has(Component::Senses);
        const bool isNew = id && checked.emplace(prototype.type, *id, senses).second;
        const Chart* chart = isNew ? findById(scenario.charts, *id) : nullptr;
        if (!chart) return;
        const bool listens = waitsFor(*chart, Interest::Sound);
        require(!listens || plan.types[type].senses.hearing > 0, world.types[type],
                "its chart waits for 'heard', but its hearing is 0");
        const bool watches = waitsFor(*chart, Interest::Sight);
        if (senses || (!watches && !listens)) return;
        const std::string message = concat("its chart waits for ", watches ? "'seen' or 'lost'" : "'heard'",
                                           ", but it lacks the senses component");
        problems.push_back(prototype.components ? warningIn(item, message) : warningIn(world.types[type], message));
    };
    std::ranges::for_each(world.placements, checkSenses);
    std::ranges::for_each(world.spawners, checkSenses);

    GroundCheck ground(scenario, plan, problems);
    const auto onGround = [&ground](const auto& item) { ground.check(item); };
    std::ranges::for_each(world.placements, onGround);
    std::ranges::for_each(world.spawners, onGround);
    std::ranges::for_each(world.gates, onGround);
    return problems;
}

} // namespace gridwright
