#include <gridwright/world/bindings/object_api.h>

#include <gridwright/base/overloaded.h>
#include <gridwright/scenario/object_edits.h>
#include <gridwright/scenario/zones.h>

namespace gridwright::api {
namespace {

/// In instructions, for each value that a script is given. Text also costs one for each byte.
constexpr std::int64_t costOfAValue = 10;

const ObjectIndex& objectsOf(const Call& call) {
    return call.state.plan->world->objects;
}

template <typename Item>
const Item* objectArgument(Call& call) {
    const Item* item = objectsOf(call).find<Item>(objectName(call, call.at(0)));
    if (!item)
        call.expect(false, concat("the name of ", std::same_as<Item, LevelObject> ? "an " : "a ", Item::kind),
                    call.at(0));
    return item;
}

ZoneCells chargedCellsOf(Call& call, const Zone& zone) {
    ZoneCells cells(zone, call.state.shape());
    call.vm.charge(costOfAValue * static_cast<std::int64_t>(1 + cells.sides()));
    return cells;
}

Cell middleOf(Rect area) {
    return {area.x + (area.width - 1) / 2, area.y + (area.height - 1) / 2};
}

/// The cell of the zone that is nearest to its middle and no wall. In a large zone only some are tried.
Cell placeOf(Call& call, const Zone& zone) {
    constexpr int mostRows = 64;
    const Map& map = call.state.ground.current()->map;
    const auto isWall = [&](Cell cell) { return !map.grid.bounds().contains(cell) || map.terrainAt(cell).blocked(); };
    const ZoneCells cells = chargedCellsOf(call, zone);
    const Cell middle = middleOf(zone.area);
    if (cells.contains(middle) && !isWall(middle)) return middle;
    const Cell stride{1 + zone.area.width / mostRows, 1 + zone.area.height / mostRows};
    const std::vector<Cell> tried = cells.cellsIn(zone.area, stride);
    call.vm.charge(std::min(zone.area.height, mostRows) * static_cast<std::int64_t>(mostRows + cells.sides()));
    const auto rank = [&](Cell cell) { return std::pair(isWall(cell), map.shape.sidesBetween(middle, cell)); };
    return tried.empty() ? middle : std::ranges::min(tried, {}, rank);
}

Cell placeOf(Call& /*call*/, const Route& route) {
    return route.points.empty() ? Cell() : route.points.front();
}

Cell placeOf(Call& /*call*/, const auto& item) {
    return middleOf(item.area);
}

/// Makes the plain values that scripts are given, and charges for them.
class ObjectValues {
public:
    explicit ObjectValues(Call& call) : call_(call), vm_(call.vm) {}

    Value of(MapItem item) {
        return std::visit([this](const auto* one) { return ofItem(*one); }, item);
    }

    Value of(const Properties& properties) {
        const Value result = record({});
        for (const auto& [name, property] : properties) {
            vm_.charge(costOfAValue + std::ssize(name));
            vm_.set(result, name, of(property));
        }
        return result;
    }

    Value of(const Property& property) {
        if (const auto* single = std::get_if<PropertyValue>(&property)) return of(*single);
        return list(std::get<std::vector<PropertyValue>>(property));
    }

    Value list(const auto& elements) {
        std::vector<Value> values;
        values.reserve(elements.size());
        for (const auto& element : elements)
            values.push_back(of(element));
        vm_.charge(costOfAValue * (1 + std::ssize(values)));
        return vm_.array(values);
    }

private:
    Value of(Cell cell) { return record({{"x", Value::number(cell.x)}, {"y", Value::number(cell.y)}}); }

    Value of(const PropertyValue& value) {
        return std::visit(Overloaded{[this](const std::string& words) { return text(words); },
                                     [this](const ObjectReference& to) { return text(to.name); },
                                     [this](Cell cell) { return of(cell); },
                                     [](double number) { return Value::number(number); },
                                     [](bool truth) { return Value::boolean(truth); }},
                          value);
    }

    template <typename Item>
    Value ofItem(const Item& item) {
        const Cell place = placeOf(call_, item);
        Rect area;
        std::span<const Cell> points;
        if constexpr (std::same_as<Item, Route>) {
            area = boundsOf(item);
            points = item.points;
        } else {
            area = item.area;
        }
        if constexpr (std::same_as<Item, Placement>) points = objectsOf(call_).waypointsOf(item.prototype);
        return record({{"name", text(item.name)},
                       {"kind", text(Item::kind)},
                       {"class", text(item.data.className)},
                       {"x", Value::number(place.x)},
                       {"y", Value::number(place.y)},
                       {"cell", of(area.origin())},
                       {"size", record({{"width", Value::number(area.width)}, {"height", Value::number(area.height)}})},
                       {"points", list(points)},
                       {"properties", of(item.data.properties)}});
    }

    Value text(std::string_view words) {
        vm_.charge(std::ssize(words));
        return vm_.string(words);
    }

    Value record(std::initializer_list<std::pair<std::string_view, Value>> members) {
        vm_.charge(costOfAValue * (1 + std::ssize(members)));
        const Value result = vm_.object();
        for (const auto& [key, value] : members)
            vm_.set(result, key, value);
        return result;
    }

    Call& call_;
    script::Vm& vm_;
};

Value findObject(Call& call) {
    // So that object(property("target")) needs no test for a reference that is missing or empty.
    if (call.at(0).isNullish() || !call.expect(call.at(0).isString(), "a name", call.at(0))) return {};
    const auto item = objectsOf(call).find(call.vm.toText(call.at(0)));
    return item ? ObjectValues(call).of(*item) : Value();
}

Value listObjects(Call& call) {
    if (call.at(0).isUndefined()) return ObjectValues(call).list(objectsOf(call).all());
    if (!call.expect(call.at(0).isString(), "a class", call.at(0))) return {};
    return ObjectValues(call).list(objectsOf(call).ofClass(call.vm.toText(call.at(0))));
}

/// The agent at that argument, or without one the calling agent. Nothing if it is gone.
std::optional<AgentSlot> agentOrCaller(Call& call, std::size_t index) {
    if (call.arguments.size() > index) return call.state.agents.findLiving(call.agent(index));
    if (!call.context.caller().agent && !call.error) call.error = Error{"outside a brain, say which one is meant"};
    return call.state.agents.find(call.context.caller().agent);
}

/// Those of the name or the agent at that argument, or of the calling agent. Null if there is no such thing.
const Properties* propertiesArgument(Call& call, std::size_t index) {
    static const Properties none;
    if (call.at(index).isString()) {
        const auto item = objectsOf(call).find(call.vm.toText(call.at(index)));
        return item ? std::visit([](const auto* one) { return &one->data.properties; }, *item) : nullptr;
    }
    const auto slot = agentOrCaller(call, index);
    if (!slot) return nullptr;
    const Placement* placement = call.state.plan->world->findPlacement(call.state.agents.origins[*slot].placement);
    return placement ? &placement->data.properties : &none;
}

Value allProperties(Call& call) {
    const Properties* properties = propertiesArgument(call, 0);
    return properties ? ObjectValues(call).of(*properties) : Value();
}

Value oneProperty(Call& call) {
    const std::string name = call.name(call.at(0));
    const Properties* properties = propertiesArgument(call, 1);
    if (!properties) return {};
    const auto found = properties->find(name);
    return found == properties->end() ? Value() : ObjectValues(call).of(found->second);
}

/// The place after the zone's name, or else the calling agent's. Nothing for an agent that is gone.
std::optional<Footing> placeInQuestion(Call& call) {
    std::size_t index = 1;
    const Value given = call.at(index);
    const auto named = given.isString() ? objectsOf(call).find(call.vm.toText(given)) : std::nullopt;
    const bool isAgent = given.isString() ? named && std::holds_alternative<const Placement*>(*named)
                                          : !given.isObject() && call.arguments.size() <= 2;
    const Shape shape = call.state.shape();
    if (!isAgent) return Footing{shape.cellAt(place(call, index))};
    const auto slot = agentOrCaller(call, index);
    if (!slot) return std::nullopt;
    return Footing{shape.cellAt(anchorOf(call.state, *slot)), call.state.agents.bodies[*slot].footprint};
}

Value inZone(Call& call) {
    const Zone* zone = objectArgument<Zone>(call);
    const std::optional<Footing> place = placeInQuestion(call);
    if (call.error || !place) return Value::boolean(false);
    const auto inArea = [&](Cell cell) { return zone->area.contains(cell); };
    if (!anyCellUnder(call.state.shape(), place->cell, place->footprint, inArea)) return Value::boolean(false);
    const ZoneCells cells = chargedCellsOf(call, *zone);
    const auto inside = [&](Cell cell) { return inArea(cell) && cells.contains(cell); };
    return Value::boolean(anyCellUnder(call.state.shape(), place->cell, place->footprint, inside));
}

Value removeObject(Call& call) {
    const LevelObject* object = objectArgument<LevelObject>(call);
    const bool removed = object && call.state.triggers.removed.insert(object->id).second;
    if (!removed) return Value::boolean(false);
    call.context.record(titleOf(*object) + " removed");
    call.context.tellHost([&] {
        return RunEvent{RunEvent::Kind::ObjectRemoved, call.context.caller().agent, object->name};
    });
    return Value::boolean(true);
}

Value isRemoved(Call& call) {
    const LevelObject* object = objectArgument<LevelObject>(call);
    return Value::boolean(object && call.state.triggers.removed.contains(object->id));
}

constexpr auto objectFunctions = std::to_array<Entry>({
    {{"object", "name", "An object, zone, route or placed agent, as plain values", CallEffect::Reads}, findObject},
    {{"objects", "class?", "All objects, zones and routes, or those of a class", CallEffect::Reads}, listObjects},
    {{"property", "name, owner?", "A property of this agent, of another, or of an object, zone or route",
      CallEffect::Reads},
     oneProperty},
    {{"properties", "owner?", "All of its properties, by name", CallEffect::Reads}, allProperties},
    {{"inZone", "zone, place?", "Whether this agent, another, or a place is in the zone", CallEffect::Reads}, inZone},
    {{"removeObject", "object", "Takes an object out of the run, and gives whether it was there"}, removeObject},
    {{"isRemoved", "object", "Whether an object was taken out of the run", CallEffect::Reads}, isRemoved},
});

} // namespace

std::span<const Entry> objectEntries() {
    return objectFunctions;
}

std::string objectName(Call& call, Value value) {
    return call.name(value.isObject() ? call.vm.get(value, "name") : value);
}

std::optional<Cell> placeOfObject(Call& call, Value name) {
    const auto item = name.isString() ? objectsOf(call).find(call.vm.toText(name)) : std::nullopt;
    if (!item || std::holds_alternative<const Placement*>(*item)) return std::nullopt;
    if (const auto* route = std::get_if<const Route*>(&*item); route && (*route)->points.empty()) return std::nullopt;
    return std::visit([&call](const auto* one) { return placeOf(call, *one); }, *item);
}

void takeRouteArgument(Call& call, AgentSlot slot) {
    // As a handler, as in when("arrived", patrol), it is given an event's data and name.
    if (call.arguments.size() != 1 || !(call.at(0).isString() || call.at(0).isObject())) return;
    const Route* route = objectArgument<Route>(call);
    if (!route) return;
    if (route->points.size() > maxOrders)
        call.error = Error{concat("an agent can have at most ", maxOrders, " waypoints")};
    else
        call.state.agents.extras[slot].waypoints = route->points;
}

} // namespace gridwright::api
