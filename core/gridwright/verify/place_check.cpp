#include <gridwright/verify/place_check.h>

#include <gridwright/base/spelling.h>
#include <gridwright/base/text.h>
#include <gridwright/script/name_check.h>
#include <gridwright/verify/place_names.h>

namespace gridwright {
namespace {

/// The map, as agents of one type find it.
class Passability {
public:
    Passability(const Scenario& scenario, const Traits& type) : map_(scenario.map), type_(type.name) {
        const Profile walking;
        const Profile* profile = findById(scenario.paths.profiles, type.profile);
        for (const Terrain& terrain : map_.terrains)
            free_[terrain.id] = (profile ? *profile : walking).costOf(terrain) != blockedCost;
    }

    bool isFree(TerrainId terrain) const { return free_[terrain]; }

    /// Whether any cell of the area is.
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
        : map_(scenario.map), problems_(problems) {
        for (const Traits& type : plan.types)
            passabilities_.try_emplace(type.lineage.front(), scenario, type);
    }

    /// One that is off the map is not placed, which is an error of the start.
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
        // Each fault is told once, for the first type that has it.
        for (const Id<AgentType> type : types)
            if (!isOnMap(spawner.area) || !checkArea(spawner, type)) break;
        for (const Id<AgentType> type : types)
            if (!checkWaypoints(spawner, type)) break;
    }

    void check(const Gate& gate) {
        const Terrain* terrain = findTerrain(map_.terrains, gate.terrain);
        const auto passes = [&](const auto& passability) { return passability.second.isFree(gate.terrain); };
        if (terrain && !passabilities_.empty() && std::ranges::none_of(passabilities_, passes))
            warn(gate,
                 concat("its terrain '", terrain->name, "' is a wall, so no agent can pass even when it is open"));
    }

private:
    bool isOnMap(Rect area) const { return !area.intersected(map_.grid.bounds()).empty(); }
    void warn(const auto& item, std::string message) { problems_.push_back(warningIn(item, std::move(message))); }

    // These give whether all is well.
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
        const std::vector<Cell>& waypoints = item.prototype.waypoints;
        const auto isBarred = [&](Cell cell) { return !passability.isFree(Rect::at(cell, {1, 1})); };
        const auto first = std::ranges::find_if(waypoints, isBarred);
        if (first == waypoints.end()) return true;
        const auto others = std::count_if(first + 1, waypoints.end(), isBarred);
        warn(item, concat("its waypoint ", first - waypoints.begin() + 1, ", at ", toString(*first), ", is ",
                          passability.faultAt(*first), ", so a patrol skips it",
                          others > 0 ? concat(", and ", others, " more") : ""));
        return false;
    }

    const Map& map_;
    std::vector<Diagnostic>& problems_;
    std::map<Id<AgentType>, Passability> passabilities_;
};

class MarkerCheck {
public:
    MarkerCheck(const Scenario& scenario, const Plan& plan, std::vector<Diagnostic>& problems)
        : map_(scenario.map), problems_(problems) {
        for (const Marker& marker : *map_.markers)
            names_.push_back(marker.name);
        for (const Placement& placement : scenario.world.placements)
            if (placement.count == 1) names_.push_back(placement.name);
        std::ranges::sort(names_);
        // All code sees the globals of the scripts.
        for (const PlannedCode& code : plan.scripts)
            if (code.program) redefinedForAll_.merge(script::globalsDeclared(*code.program));
    }

    void check(const PlannedCode& code) {
        if (!code.program) return;
        const script::NameSet redefined = script::globalsDeclared(*code.program);
        for (const PlaceName& use : findPlaceNames(*code.program))
            if (!redefined.contains(use.function)) check(use, code.item(), code.error.title, use.line, use.column);
    }

    /// A chart's pieces of code share their variables, and know only the lines of their elements.
    void check(const PlannedChart& chart) {
        script::NameSet redefined;
        for (const chart_tables::Machine& machine : chart.compiled->machines)
            for (const chart_tables::State& state : machine.states)
                for (const chart_tables::Data& data : state.data)
                    redefined.insert(data.name);
        std::map<std::pair<int, std::string>, PlaceName> uses; // An assignment is compiled twice.
        for (const chart_tables::Code& code : chart.compiled->codes) {
            if (!code.program) continue;
            redefined.merge(script::globalsDeclared(*code.program));
            for (const PlaceName& use : findPlaceNames(*code.program))
                uses.try_emplace({code.line, use.name}, use);
        }
        for (const auto& [where, use] : uses)
            if (!redefined.contains(use.function)) check(use, chart.chart.id, titleOf(chart.chart), where.first, 0);
    }

private:
    void check(const PlaceName& use, ItemRef item, const std::string& title, int line, int column) {
        if (redefinedForAll_.contains(use.function) || std::ranges::binary_search(names_, use.name)) return;
        const auto [fault, isNew] = faults_.try_emplace(use.name);
        if (isNew && !map_.findMarker(use.name))
            fault->second = concat("there is no marker or agent named '", use.name, '\'', didYouMean(use.name, names_));
        if (!fault->second.empty())
            problems_.push_back({Severity::Warning, {}, fault->second, item, title, line, column});
    }

    const Map& map_;
    std::vector<Diagnostic>& problems_;
    std::vector<std::string> names_; ///< Sorted.
    script::NameSet redefinedForAll_;
    std::map<std::string, std::string> faults_; ///< By name. Empty for a marker's in another letter case.
};

} // namespace

void checkPlaces(const Scenario& scenario, const Plan& plan, std::vector<Diagnostic>& problems) {
    const World& world = scenario.world;
    GroundCheck ground(scenario, *plan.world, problems);
    const auto onGround = [&ground](const auto& item) { ground.check(item); };
    std::ranges::for_each(world.placements, onGround);
    std::ranges::for_each(world.spawners, onGround);
    std::ranges::for_each(world.gates, onGround);

    MarkerCheck markers(scenario, plan, problems);
    for (const auto* list : {&plan.scripts, &plan.tasks, &plan.world->code})
        for (const PlannedCode& code : *list)
            markers.check(code);
    for (const auto& [id, chart] : plan.charts)
        markers.check(*chart);
}

} // namespace gridwright
