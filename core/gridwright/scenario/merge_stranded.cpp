// Finds what the user placed that the import has put in a wall or off the map, and moves it if that is chosen.
#include <gridwright/scenario/merge_steps.h>

#include <gridwright/grid/nearest_cell.h>
#include <gridwright/scenario/places.h>

#include <set>

namespace gridwright::merging {
namespace {

using CellKey = std::pair<int, int>;

/// Which terrains a mover can stand on.
using Footing = PerTerrain<bool>;

class Rescue {
public:
    explicit Rescue(Merge& merge) : merge_(merge) {}

    void markers() {
        std::set<std::pair<std::string_view, CellKey>> imported;
        for (const Marker& marker : *merge_.source.map.markers)
            imported.emplace(marker.name, keyOf(marker.cell));
        Markers markers = *merge_.map.markers;
        for (Marker& marker : markers)
            if (!imported.contains({marker.name, keyOf(marker.cell)}))
                check(marker.cell, footingOf({}), [&] { return concat("marker '", marker.name, '\''); });
        merge_.map.markers = std::move(markers);
    }

    /// A stop on a marker has gone with it.
    void stops() {
        std::set<CellKey> marked;
        for (const Marker& marker : *merge_.map.markers)
            marked.insert(keyOf(marker.cell));
        for (Query& query : merge_.paths.queries) {
            const auto checkStop = [&](Cell& stop, const auto&... role) {
                if (!marked.contains(keyOf(stop)))
                    check(stop, footingOf(query.profile),
                          [&] { return concat(role..., " of query '", query.name, '\''); });
            };
            if (query.start) checkStop(*query.start, "the start");
            for (std::size_t i = 0; i < query.via.size(); ++i)
                checkStop(query.via[i], "waypoint ", i + 1);
            if (query.goal) checkStop(*query.goal, "the goal");
        }
    }

    void links() {
        Links links = *merge_.map.links;
        std::erase_if(links, [&](const Link& link) {
            if (link.from == link.to) return true; // Each side moved an end.
            if (merge_.frame.contains(link.from) && merge_.frame.contains(link.to)) return false;
            return isCutOff(concat("link from ", toString(link.from), " to ", toString(link.to)),
                            {cellRect(link.from), cellRect(link.to)});
        });
        merge_.map.links = std::move(links);
    }

    void world() {
        World& world = merge_.world;
        for (const Placement& placement : world.placements)
            if (placement.area.size() == Size{1, 1}) occupied_.insert(keyOf(placement.area.origin()));
        const auto checkAgent = [&](auto& item, const auto* imported) {
            const Footing& footing = footingOfType(item.prototype.type);
            if (!imported || imported->area != item.area) checkArea(item, footing);
            if (!imported || imported->prototype.waypoints != item.prototype.waypoints)
                checkPoints(item, item.prototype.waypoints, "waypoint ", footing);
        };
        withImported(world.placements, merge_.source.world.placements, checkAgent);
        withImported(world.spawners, {}, checkAgent);
        arrivals();
        withImported(world.routes, merge_.source.world.routes, [&](Route& route, const Route* imported) {
            if (!imported || imported->points != route.points)
                checkPoints(route, route.points, "point ", footingOf({}));
        });
        // These may well lie in a wall.
        const auto checkOnMap = [&](auto& item, const auto* imported) {
            if ((!imported || imported->area != item.area) && isCut(item.area)) checkArea(item, anywhere_);
        };
        withImported(world.zones, merge_.source.world.zones, checkOnMap);
        withImported(world.objects, merge_.source.world.objects, checkOnMap);
    }

private:
    static CellKey keyOf(Cell cell) { return {cell.x, cell.y}; }

    template <typename Item>
    static void withImported(std::vector<Item>& items, const std::vector<Item>& imported, auto visit) {
        std::map<Id<Item>, const Item*> byId;
        for (const Item& item : imported)
            byId[item.id] = &item;
        for (Item& item : items)
            visit(item, byId[item.id]);
    }

    /// The source may have put an agent where the user has painted a wall.
    void arrivals() {
        std::map<Id<Placement>, Rect> before;
        for (const Placement& placement : merge_.mine.world.placements)
            before[placement.id] = placement.area;
        placedOn_ = &merge_.source.map.grid;
        withImported(merge_.world.placements, merge_.source.world.placements,
                     [&](Placement& agent, const Placement* imported) {
                         if (imported && imported->area == agent.area && before[agent.id] != agent.area &&
                             hasFreeCell(*placedOn_, agent.area, footingOfType(agent.prototype.type)))
                             checkArea(agent, footingOfType(agent.prototype.type));
                     });
        placedOn_ = &merge_.mine.map.grid;
    }

    const Footing& footingOf(Id<Profile> id) {
        const auto [entry, isNew] = footings_.try_emplace(id);
        if (!isNew) return entry->second;
        const Profile* profile = findById(merge_.paths.profiles, id);
        for (const Terrain& terrain : merge_.map.terrains)
            entry->second[terrain.id] = (profile ? profile->costOf(terrain) : terrain.cost) != blockedCost;
        return entry->second;
    }

    const Footing& footingOfType(Id<AgentType> type) {
        const auto [entry, isNew] = profiles_.try_emplace(type);
        if (isNew) entry->second = traitsOf(merge_.world, type).profile;
        return footingOf(entry->second);
    }

    static bool hasFreeCell(const Grid& grid, Rect area, const Footing& footing) {
        area = area.intersected(grid.bounds());
        for (int y = area.y; y < area.bottom(); ++y)
            for (Cell cell{area.x, y}; cell.x < area.right(); ++cell.x)
                if (footing[grid.at(cell)]) return true;
        return false;
    }

    /// Whether a part that was on the map no longer is.
    bool isCut(Rect area) const {
        if (!merge_.newGround) area = area.intersected(merge_.mine.bounds);
        return !area.empty() && !encloses(merge_.frame, area);
    }

    bool isBuried(Rect area, const Footing& footing) const {
        return !hasFreeCell(merge_.map.grid, area, footing) &&
               (merge_.newGround || hasFreeCell(*placedOn_, area, footing));
    }

    bool isCutOff(const std::string& title, std::vector<Rect> places) {
        const bool cut = merge_.cutsOff({title, title, {}, "cut off", std::move(places)});
        if (cut) merge_.lost.push_back(title);
        return cut;
    }

    /// Agents get a cell each if there is one near. A search of the whole map serves a block of cells, so that
    /// thousands of things deep in rock do not each pay for one.
    Cell freeCellNear(Cell cell, const Footing& footing, bool alone) {
        constexpr int reach = 16;
        const Cell target = merge_.frame.clamp(cell);
        const Shape shape = merge_.map.shape;
        const Rect near = cellRect(target).grown(reach).intersected(merge_.frame);
        const auto isFree = [&](Cell other) { return footing[merge_.map.grid.at(other)]; };
        const auto isVacant = [&](Cell other) { return isFree(other) && !occupied_.contains(keyOf(other)); };
        if (const auto vacant = alone ? nearestCell(near, target, isVacant, shape) : std::nullopt) return *vacant;
        if (const auto free = nearestCell(near, target, isFree, shape)) return *free;
        const auto [entry, isNew] = far_.try_emplace({&footing, {target.x / reach, target.y / reach}});
        if (isNew) entry->second = nearestCell(merge_.frame, target, isFree, shape).value_or(target);
        return entry->second;
    }

    /// Gives the cell to move to, if the area is stranded and the source's side is chosen.
    std::optional<Cell> refugeFor(Rect area, const Footing& footing, bool alone, auto titleOfIt) {
        const bool cut = isCut(area);
        if (!cut && !isBuried(area, footing)) return std::nullopt;
        const std::string title = titleOfIt();
        const Cell refuge = freeCellNear(area.origin(), footing, alone);
        MergeConflict conflict{concat(title, " at ", placeText(area)),
                               title,
                               concat("stays at ", placeText(area), ", in a wall"),
                               "moves to " + toString(refuge),
                               {area}};
        if (!cut) conflict.subject += " is in a wall";
        if (!(cut ? merge_.cutsOff(std::move(conflict)) : merge_.takesSource(std::move(conflict)))) return std::nullopt;
        merge_.moved.emplace_back(title, refuge);
        return refuge;
    }

    void check(Cell& cell, const Footing& footing, auto titleOfIt) {
        cell = refugeFor(cellRect(cell), footing, false, titleOfIt).value_or(cell);
    }

    void checkPoints(const auto& item, std::vector<Cell>& points, const char* role, const Footing& footing) {
        for (std::size_t i = 0; i < points.size(); ++i)
            check(points[i], footing, [&] { return concat(role, i + 1, " of ", titleOf(item)); });
    }

    template <typename Item>
    void checkArea(Item& item, const Footing& footing) {
        // What still has room on the map is only trimmed, which `cropWorld` does.
        if (isCut(item.area) && hasFreeCell(merge_.map.grid, item.area.intersected(merge_.frame), footing)) {
            isCutOff("part of " + titleOf(item), {item.area});
            return;
        }
        constexpr bool isAgent = std::same_as<Item, Placement>;
        const auto refuge = refugeFor(item.area, footing, isAgent, [&] { return titleOf(item); });
        if (!refuge) return;
        // The area keeps its size if it can, and holds the refuge.
        const Rect frame = merge_.frame;
        item.area.x = std::max(frame.x, std::min(refuge->x, frame.right() - item.area.width));
        item.area.y = std::max(frame.y, std::min(refuge->y, frame.bottom() - item.area.height));
        if (isAgent) occupied_.insert(keyOf(*refuge));
    }

    Merge& merge_;
    const Grid* placedOn_ = &merge_.mine.map.grid; ///< What was put in a wall there is meant to be in one.
    const Footing anywhere_ = [] {
        Footing all{};
        all.fill(true);
        return all;
    }();
    std::map<Id<Profile>, Footing> footings_;
    std::map<Id<AgentType>, Id<Profile>> profiles_;
    std::set<CellKey> occupied_;
    std::map<std::pair<const Footing*, CellKey>, Cell> far_;
};

} // namespace

void rescueStranded(Merge& merge, const Markers& markers) {
    Rescue rescue(merge);
    rescue.markers();
    followMarkers(merge.paths, markers, *merge.map.markers);
    rescue.stops();
    rescue.links();
    rescue.world();
}

} // namespace gridwright::merging
