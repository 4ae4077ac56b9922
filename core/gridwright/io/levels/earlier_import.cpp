#include <gridwright/io/levels/earlier_import.h>

#include <gridwright/base/text.h>
#include <gridwright/io/levels/objects.h>
#include <gridwright/io/levels/objects_items.h>

namespace gridwright::levels {

std::map<std::string_view, EarlierItem> itemsBySourceId(const World& earlier) {
    std::map<std::string_view, EarlierItem> items;
    const auto add = [&](const auto& list) {
        for (const auto& item : list)
            if (!item.data.sourceId.empty()) items[item.data.sourceId] = {item.name, item.data.className};
    };
    add(earlier.zones);
    add(earlier.routes);
    add(earlier.objects);
    add(earlier.placements);
    return items;
}

bool isNumberedFrom(std::string_view name, std::string_view stem) {
    if (!name.starts_with(stem)) return false;
    name.remove_prefix(stem.size());
    return name.empty() || (name.front() == ' ' && parseNumber<int>(name.substr(1)).value_or(0) > 1);
}

std::vector<std::string> followRenamedClasses(const Level& level, const World& earlier,
                                              std::vector<ObjectRule>& rules) {
    const auto items = itemsBySourceId(earlier);
    const std::vector<ObjectClass> classes = listClasses(level);
    std::vector<std::string> gone;
    for (ObjectRule& rule : rules) {
        const auto isRuled = [&](std::string_view name) { return equalIgnoringCase(name, rule.className); };
        const auto wasRuled = [&](const auto& entry) {
            const auto [name, className] = entry.second;
            const std::string_view stem = name.substr(0, rule.className.size());
            return className.empty() ? isRuled(stem) && isNumberedFrom(name, stem) : isRuled(className);
        };
        if (std::ranges::any_of(classes, isRuled, &ObjectClass::name) || std::ranges::none_of(items, wasRuled))
            continue;
        gone.push_back(rule.className);
        const auto heir = std::ranges::find_if(level.objects, [&](const Object& object) {
            const auto before = items.find(object.data.sourceId);
            return before != items.end() && wasRuled(*before) && !ruleClassOf(object).empty() &&
                   !findObjectRule(rules, ruleClassOf(object));
        });
        if (heir == level.objects.end()) continue;
        // The type has the user's brain and stats.
        const std::string_view oldClass = items.at(heir->data.sourceId).className;
        if (rule.role == ObjectRole::Agent && rule.type.empty())
            rule.type = oldClass.empty() ? std::string_view(rule.className) : oldClass;
        rule.className = ruleClassOf(*heir);
    }
    return gone;
}

} // namespace gridwright::levels
