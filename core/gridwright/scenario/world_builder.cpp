#include <gridwright/scenario/world_builder.h>

#include <gridwright/base/text.h>

namespace gridwright {
namespace {

template <typename Item>
Item& append(std::vector<Item>& items, std::string name) {
    return items.emplace_back(Item{{static_cast<std::uint32_t>(items.size() + 1)}, std::move(name)});
}

} // namespace

template <typename Item>
Item& WorldBuilder::latest(std::vector<Item>& items, Item& spare) {
    if (!items.empty()) return items.back();
    if (!fault_) fault_ = Error{concat("a step comes before the ", Item::kind, " that it describes")};
    return spare;
}

WorldBuilder& WorldBuilder::type(std::string name) {
    append(world_.types, std::move(name));
    return *this;
}

WorldBuilder& WorldBuilder::inherits(std::string_view parent) {
    const auto found = std::ranges::find(world_.types, parent, &AgentType::name);
    if (found != world_.types.end())
        latestType().parent = found->id;
    else if (!fault_)
        fault_ = Error{concat("there is no type named \"", parent, '"')};
    return *this;
}

WorldBuilder& WorldBuilder::colour(Colour colour) {
    latestType().colour = colour;
    return *this;
}

WorldBuilder& WorldBuilder::speed(double cellsASecond) {
    latestType().speed = cellsASecond;
    return *this;
}

WorldBuilder& WorldBuilder::maxHealth(double health) {
    latestType().maxHealth = health;
    return *this;
}

WorldBuilder& WorldBuilder::stat(const std::string& name, double value) {
    latestType().stats[name] = value;
    return *this;
}

WorldBuilder& WorldBuilder::script(std::string source) {
    BrainScript& brain = append(world_.scripts, latestType().name);
    brain.source = std::move(source);
    latestType().brain = brain.id;
    return *this;
}

WorldBuilder& WorldBuilder::place(std::string name, Rect area, int count) {
    Placement& placement = append(world_.placements, std::move(name));
    placement.prototype.type = latestType().id;
    placement.area = area;
    placement.count = count;
    return *this;
}

WorldBuilder& WorldBuilder::carrying(std::string item, const std::string& stat, StatEffect effect) {
    Modifier& modifier = append(world_.modifiers, std::move(item));
    modifier.effects[stat] = effect;
    Placement spare;
    latest(world_.placements, spare).prototype.modifiers.push_back(modifier.id);
    return *this;
}

Result<World> WorldBuilder::build() const {
    if (fault_) return *fault_;
    if (const Status checked = checkWorld(world_); !checked) return checked.error();
    return world_;
}

} // namespace gridwright
