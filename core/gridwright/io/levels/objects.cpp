#include <gridwright/io/levels/objects.h>

#include <gridwright/base/text.h>

#include <set>

namespace gridwright::levels {
namespace {

/// Repeated names are numbered, so that each marker can be asked for.
Markers markersOf(const Level& level, int side, Rect bounds, std::vector<std::string>& notes) {
    std::set<std::string> taken;
    for (const Object& place : level.objects)
        taken.insert(place.name);
    std::unordered_map<std::string, int> uses;
    std::vector<std::string> outside;
    Markers markers;
    for (const Object& place : level.objects) {
        const Vec2 point = (place.anchor - toVec2(level.bounds.origin())) / side;
        if (point.x < 0 || point.y < 0 || point.x > bounds.width || point.y > bounds.height) {
            outside.push_back(place.name);
            continue;
        }
        std::string name = place.name;
        if (int& use = uses[name]; ++use > 1)
            for (--use; !taken.insert(name).second;)
                name = concat(place.name, ' ', ++use);
        markers.push_back({name, bounds.clamp({static_cast<int>(point.x), static_cast<int>(point.y)})});
    }
    if (!outside.empty()) notes.push_back(concat("Off the map, and so left out: ", listSome(outside), '.'));
    return markers;
}

} // namespace

Status bringObjects(const Level& level, const Mapping& /*mapping*/, int side, ImportedMap& imported) {
    imported.map.markers = markersOf(level, side, imported.map.grid.bounds(), imported.notes);
    return {};
}

} // namespace gridwright::levels
