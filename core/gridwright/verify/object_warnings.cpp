// Finds zones, routes and objects that do not fit the map, and properties that refer to nothing.
#include <gridwright/verify/warnings.h>

#include <gridwright/scenario/object_edits.h>

namespace gridwright {
namespace {

class ObjectCheck {
public:
    ObjectCheck(const Map& map, const ObjectIndex& objects, std::vector<Diagnostic>& problems)
        : map_(map), objects_(objects), problems_(problems) {}

    void check(const auto& item) {
        checkPlace(item);
        for (const auto& entry : item.data.properties) {
            const ObjectReference* missing = nullptr;
            forEachObjectReference(entry.second, [&](const ObjectReference& reference) {
                if (!missing && !reference.name.empty() && !objects_.find(reference.name)) missing = &reference;
            });
            if (missing)
                warn(item, concat("its property '", entry.first, "' refers to '", missing->name,
                                  "', but no object, zone, route or agent has that name"));
        }
    }

private:
    void warn(const auto& item, const std::string& message) { problems_.push_back(warningIn(item, message)); }

    void checkPlace(const auto& item) {
        if (item.area.intersected(map_.grid.bounds()).empty()) warn(item, "it is off the map");
    }

    /// It has warnings of its own.
    static void checkPlace(const Placement& /*placement*/) {}

    void checkPlace(const Route& route) {
        if (route.points.empty()) return warn(route, "it has no points");
        const auto isOff = [this](Cell cell) { return !map_.grid.bounds().contains(cell); };
        const auto isBarred = [&](Cell cell) { return isOff(cell) || map_.terrainAt(cell).blocked(); };
        const auto first = std::ranges::find_if(route.points, isBarred);
        if (first == route.points.end()) return;
        const auto others = std::count_if(first + 1, route.points.end(), isBarred);
        warn(route, concat("its point ", first - route.points.begin() + 1, ", at ", toString(*first), ", is ",
                           isOff(*first) ? "off the map" : "in a wall",
                           others > 0 ? concat(", and ", others, " more cannot be walked to") : ""));
    }

    const Map& map_;
    const ObjectIndex& objects_;
    std::vector<Diagnostic>& problems_;
};

} // namespace

void addObjectWarnings(const Scenario& scenario, const PlannedWorld& plan, std::vector<Diagnostic>& problems) {
    ObjectCheck objects(scenario.map, plan.objects, problems);
    forEachMapItem(scenario.world, [&objects](const auto& item) { objects.check(item); });
}

} // namespace gridwright
