// Finds links that nobody can walk, and patrols that a one-way step cuts short.
#include <gridwright/verify/warnings.h>

#include <gridwright/base/text.h>

#include <map>

namespace gridwright {
namespace {

void checkLinkEnds(const Map& map, std::vector<Diagnostic>& problems) {
    constexpr int listed = 20;
    const auto warn = [&](std::string message) {
        problems.push_back({.severity = Severity::Warning, .message = std::move(message), .title = "map"});
    };
    int count = 0;
    for (const Link& link : *map.links) {
        const Cell end = map.terrainAt(link.from).blocked() ? link.from : link.to;
        if (map.terrainAt(end).blocked() && ++count <= listed)
            warn(concat("the link from ", toString(link.from), " to ", toString(link.to), " has its end ",
                        toString(end), " in a wall, so no walker can use it"));
    }
    if (count > listed) warn(concat("more links have an end in a wall: ", count - listed));
}

/// Follows patrols from waypoint to waypoint. All its searches share one budget, since it runs after each edit.
class PatrolCheck {
public:
    PatrolCheck(const Scenario& scenario, const PlannedWorld& plan, std::vector<Diagnostic>& problems)
        : scenario_(scenario), plan_(plan), problems_(problems) {}

    void check(const auto& item) {
        const std::vector<Cell>& waypoints = plan_.objects.waypointsOf(item.prototype);
        if (waypoints.empty() || budget_ <= 0) return;
        const Traits& type = plan_.types[positionOf(scenario_.world.types, item.prototype.type)];
        Searcher& searcher = searcherFor(type.profile);
        const auto isFree = [&](Cell cell) { return searcher.map.isFree(cell); };
        std::optional<Cell> here;
        if (item.area.size().area() == 1 && isFree(item.area.origin())) here = item.area.origin();
        for (std::size_t i = 0; i < waypoints.size() && budget_ > 0; ++i) {
            const Cell next = waypoints[i];
            if (!isFree(next)) continue; // It has a warning of its own.
            if (here && isCutOff(searcher, *here, next)) {
                const bool oneWay = !isCutOff(searcher, next, *here) && budget_ > 0;
                return problems_.push_back(warningIn(
                    item, concat("its waypoint ", i + 1, ", at ", toString(next), ", cannot be reached from ",
                                 toString(*here), oneWay ? ", only the other way" : "", ", so a patrol skips it")));
            }
            here = next;
        }
    }

private:
    struct Searcher {
        Searcher(const Map& level, const Profile& profile)
            : map(level, {profile}), pathfinder(map, {Algorithm::AStar}) {}

        SearchMap map;
        Pathfinder pathfinder;
    };

    Searcher& searcherFor(Id<Profile> id) {
        const Profile* profile = findById(scenario_.paths.profiles, id);
        return searchers_.try_emplace(id, scenario_.map, profile ? *profile : Profile{}).first->second;
    }

    /// False also if the budget ends before that is known.
    bool isCutOff(Searcher& searcher, Cell from, Cell to) {
        searcher.pathfinder.begin({from, to});
        const Outcome outcome = searcher.pathfinder.advance(std::max<std::int64_t>(budget_, 1));
        budget_ -= searcher.pathfinder.result().expanded + 1;
        return outcome == Outcome::Unreachable;
    }

    const Scenario& scenario_;
    const PlannedWorld& plan_;
    std::vector<Diagnostic>& problems_;
    std::map<Id<Profile>, Searcher> searchers_;
    std::int64_t budget_ = 1'000'000; ///< In expansions.
};

} // namespace

void addMapWarnings(const Scenario& scenario, const PlannedWorld& plan, std::vector<Diagnostic>& problems) {
    const Map& map = scenario.map;
    checkLinkEnds(map, problems);
    // Where walls are whole cells, the eye can tell what is cut off, and large maps are spared the searches.
    if (map.barriers.empty() && map.links->empty()) return;
    PatrolCheck patrols(scenario, plan, problems);
    for (const Placement& placement : scenario.world.placements)
        patrols.check(placement);
    for (const Spawner& spawner : scenario.world.spawners)
        patrols.check(spawner);
}

} // namespace gridwright
