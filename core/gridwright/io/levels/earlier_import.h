// What a re-import takes from the last import of the same level, whose objects it knows by their ids.
#pragma once

#include <gridwright/io/levels/level.h>
#include <gridwright/scenario/world.h>

namespace gridwright::levels {

/// A zone, route, object or agent. It points into its world.
struct EarlierItem {
    std::string_view name;
    std::string_view className;
};

std::map<std::string_view, EarlierItem> itemsBySourceId(const World& earlier);

/// Whether `name` is `stem`, or what a repeated `stem` is numbered as.
bool isNumberedFrom(std::string_view name, std::string_view stem);

/// Gives the classes that have a rule and had objects, and that the level no longer has. If those objects now have a
/// class without a rule, the rule passes to that.
std::vector<std::string> followRenamedClasses(const Level& level, const World& earlier, std::vector<ObjectRule>& rules);

} // namespace gridwright::levels
