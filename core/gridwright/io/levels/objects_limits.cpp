#include <gridwright/io/levels/objects_limits.h>

#include <gridwright/base/text.h>
#include <gridwright/io/levels/level.h>
#include <gridwright/scenario/object_limits.h>

namespace gridwright::levels {
namespace {

/// These return whether anything was lost.
bool trimText(std::string& text, std::size_t bytes) {
    if (text.size() <= bytes) return false;
    shortenTo(bytes, text);
    return true;
}

bool trimProperty(Property& property) {
    const auto trimValue = [](PropertyValue& value) {
        auto* text = std::get_if<std::string>(&value);
        return text && trimText(*text, maxPropertyTextBytes);
    };
    auto* list = std::get_if<std::vector<PropertyValue>>(&property);
    if (!list) return trimValue(std::get<PropertyValue>(property));
    bool lost = list->size() > maxPropertyListSize;
    if (lost) list->resize(maxPropertyListSize);
    for (PropertyValue& value : *list)
        lost = trimValue(value) || lost;
    return lost;
}

bool trimData(ObjectData& data) {
    bool lost = trimText(data.className, maxObjectLabelBytes);
    lost = trimText(data.sourceId, maxObjectLabelBytes) || lost;
    std::size_t kept = 0;
    const auto dropped = std::erase_if(data.properties, [&](const auto& entry) {
        return entry.first.size() > maxObjectLabelBytes || ++kept > maxProperties;
    });
    for (auto& entry : data.properties)
        lost = trimProperty(entry.second) || lost;
    return lost || dropped > 0;
}

/// It skips points evenly, and keeps both ends.
bool thinRoute(Route& route, std::size_t most) {
    const std::size_t count = route.points.size();
    if (count <= most) return false;
    for (std::size_t i = 0; i < most; ++i)
        route.points[i] = route.points[i * (count - 1) / (most - 1)];
    route.points.resize(most);
    return true;
}

} // namespace

void shortenTo(std::size_t bytes, std::string& text) {
    if (text.size() <= bytes) return;
    while (bytes > 0 && (text[bytes] & 0xc0) == 0x80)
        --bytes;
    text.resize(bytes);
}

void trimToLimits(World& world, std::vector<std::string>& notes) {
    std::vector<bool> walked(world.routes.size() + 1);
    for (const Placement& agent : world.placements)
        walked[agent.prototype.route.value] = true;
    std::vector<std::string> thinned;
    for (Route& route : world.routes)
        if (thinRoute(route, walked[route.id.value] ? maxOrders : maxRoutePoints)) thinned.push_back(route.name);
    if (!thinned.empty())
        notes.push_back(concat("A route has at most ", maxRoutePoints, " points, or ", maxOrders,
                               " if an agent walks it, so some were skipped in ", listSome(thinned), '.'));

    std::vector<std::string> cut;
    const auto trimAll = [&](auto& items) {
        for (auto& item : items)
            if (trimData(item.data)) cut.push_back(item.name);
    };
    trimAll(world.zones);
    trimAll(world.routes);
    trimAll(world.objects);
    trimAll(world.placements);
    if (!cut.empty())
        notes.push_back(
            concat("These have over ", maxProperties,
                   " properties, or a name, text or list that is too long, and were cut short: ", listSome(cut), '.'));
}

} // namespace gridwright::levels
