#include <gridwright/io/levels/tiled_properties.h>

#include <gridwright/base/text.h>
#include <gridwright/io/levels/objects_fields.h>
#include <gridwright/io/levels/wall_names.h>

#include <cmath>

namespace gridwright::levels {
namespace {

/// Classes that hold each other many times over would otherwise multiply without bound.
constexpr std::size_t maxTiledProperties = 10'000;
constexpr int maxMemberDepth = 16;
constexpr int maxFoldersAbove = 6;

PropertyValue typedValueOf(pugi::xml_node property) {
    const std::string_view type = trimmed(property.attribute("type").value());
    const std::string_view text = property.attribute("value").as_string(property.text().get());
    if (type == "object") return ObjectReference{std::string(trimmed(text))};
    if (const auto flag = type == "bool" ? flagOf(PropertyValue(std::string(text))) : std::nullopt) return *flag;
    const auto number = type == "int" || type == "float" ? parseNumber<double>(trimmed(text)) : std::nullopt;
    if (number && std::isfinite(*number)) return *number;
    return std::string(text);
}

/// As a selector spells it. A reference or a list selects nothing.
std::optional<std::string> selectorTextOf(const Property& property) {
    const auto* value = std::get_if<PropertyValue>(&property);
    if (const auto* text = std::get_if<std::string>(value)) return std::string(trimmed(*text));
    if (const auto* number = std::get_if<double>(value)) return concat(*number);
    if (const auto* flag = std::get_if<bool>(value)) return *flag ? "true" : "false";
    return std::nullopt;
}

/// JSON gives a member no type, so only its class tells a reference from a number.
void setMember(Property& member, PropertyValue value) {
    const auto* number = std::get_if<double>(&value);
    if (number && std::get_if<ObjectReference>(std::get_if<PropertyValue>(&member)))
        member = PropertyValue(ObjectReference{concat(static_cast<int>(std::clamp(*number, 0.0, 1e9)))});
    else
        member = std::move(value);
}

std::size_t bytesOf(const std::string& name, const Property& property) {
    std::size_t bytes = sizeof(Properties::value_type) + name.size();
    for (const PropertyValue& value : valuesOf(property)) {
        const auto* reference = std::get_if<ObjectReference>(&value);
        const auto* text = reference ? &reference->name : std::get_if<std::string>(&value);
        bytes += sizeof(value) + (text ? text->size() : 0);
    }
    return bytes;
}

} // namespace

Properties PropertyReader::own(pugi::xml_node node) {
    Properties properties;
    read(node, {}, properties, 0);
    return properties;
}

Properties PropertyReader::inheriting(Properties properties, const Properties& inherited) {
    for (const auto& [name, property] : inherited)
        copies_.spend(bytesOf(name, property));
    properties.insert(inherited.begin(), inherited.end());
    return properties;
}

Properties PropertyReader::withDefaults(Properties properties, std::string_view className) {
    return inheriting(std::move(properties), membersOf(className, 0));
}

void PropertyReader::read(pugi::xml_node node, const std::string& prefix, Properties& properties, int depth) {
    if (depth > maxMemberDepth) throw TiledError{{}, concat("classes nest over ", maxMemberDepth, " deep")};
    const auto readOne = [&](const auto& self, pugi::xml_node property, const std::string& name, int level) -> void {
        const std::string_view type = trimmed(property.attribute("type").value());
        if (level > maxMemberDepth) throw TiledError{{}, concat("lists nest over ", maxMemberDepth, " deep")};
        if (type == "class") {
            for (const auto& [member, value] : membersOf(trimmed(property.attribute("propertytype").value()), level)) {
                copies_.spend(name.size() + bytesOf(member, value));
                properties.try_emplace(concat(name, '.', member), value);
            }
            read(property, name + '.', properties, level + 1);
        } else if (type == "list") {
            // An item that is a class or a list has no place among plain values, so it is named as "loot.2.count".
            std::vector<PropertyValue> items;
            for (int index = 0; const pugi::xml_node item : property.children("item")) {
                if (const std::string_view kind = item.attribute("type").value(); kind == "class" || kind == "list")
                    self(self, item, concat(name, '.', index), level + 1);
                else
                    items.push_back(typedValueOf(item));
                ++index;
            }
            properties[name] = std::move(items);
        } else {
            setMember(properties[name], typedValueOf(property));
        }
        if (properties.size() > maxTiledProperties)
            throw TiledError{{}, concat("something has over ", maxTiledProperties, " properties")};
    };
    for (const pugi::xml_node list : node.children("properties"))
        for (const pugi::xml_node property : list.children("property"))
            readOne(readOne, property, concat(prefix, trimmed(property.attribute("name").value())), depth);
}

const Properties& PropertyReader::membersOf(std::string_view className, int depth) {
    // It is entered before it is read, so a class that holds itself finds it empty.
    const auto [entry, added] = members_.try_emplace(std::string(className));
    if (!added || className.empty()) return entry->second;
    if (!std::exchange(searched_, true)) findProject();
    Properties members;
    read(project_.root().find_child_by_attribute("class", "name", entry->first.c_str()), {}, members, depth + 1);
    if (!members.empty()) level_.addPart(projectPath_);
    return entry->second = std::move(members);
}

void PropertyReader::findProject() {
    if (!folder_.find) return;
    std::string above;
    for (int i = 0; i <= maxFoldersAbove; ++i, above += "../") {
        const auto found = folder_.find(folderOf(level_.path) + above, "\\.tiled-project$");
        if (!found || found->empty()) continue;
        if (found->size() > 1) {
            level_.notes.push_back(concat("No class has its default properties, as there are several projects: ", above,
                                          (*found)[0].name, " and ", above, (*found)[1].name, '.'));
            return;
        }
        projectPath_ = above + found->front().name;
        const auto text = folder_.read(folderOf(level_.path) + projectPath_);
        if (const Status loaded = text ? project_.load(*text, "project") : text.error(); !loaded)
            level_.notes.push_back(
                concat("No class has its default properties: ", loaded.error().describe(projectPath_), '.'));
        return;
    }
}

std::optional<bool> flagOf(const Property& property) {
    return flagNamedBy(selectorTextOf(property).value_or(""));
}

std::optional<bool> solidityFlagOf(const Properties& properties) {
    std::optional<bool> solid;
    for (const auto& [name, property] : properties) {
        const auto flag = flagOf(property);
        if (flag == true && namesSensor(name)) return false;
        if (flag && solid != true && (namesWalls(name) || namesFloor(name))) solid = *flag == namesWalls(name);
    }
    return solid;
}

FeatureIds featuresFor(std::string_view className, const Properties& properties, Level& level) {
    FeatureIds features;
    if (!className.empty()) features.push_back(level.feature(concat("class=", className)));
    if (namesWalls(className)) {
        level.addFileRule(concat("class=", className));
        if (level.doubts.empty() && solidityFlagOf(properties) == false)
            level.doubts.push_back(concat("Something of the class ", className, " says that it does not collide."));
    }
    for (const auto& [name, property] : properties) {
        const auto value = selectorTextOf(property);
        if (!value || name.starts_with("gridwright.")) continue;
        const std::optional<bool> flag = flagOf(property);
        const std::string plain = concat("property=", name);
        const std::string exact = concat(plain, '=', *value);
        features.push_back(level.feature(exact, flag != true && value->size() <= 40));
        if (flag == true) features.push_back(level.feature(plain));
        const std::string_view member = std::string_view(name).substr(name.rfind('.') + 1);
        if (flag == true && namesWalls(member)) level.addFileRule(plain);
        if (flag == false && namesFloor(member)) level.addFileRule(exact);
    }
    return features;
}

} // namespace gridwright::levels
