// The sandbox in which agents act: all that a brain or an ability can do to the world.
#include <gridwright/world/bindings/call.h>

#include <gridwright/search/range.h>
#include <gridwright/world/actions/agent_handle.h>
#include <gridwright/world/actions/fleeing.h>
#include <gridwright/world/bindings/object_api.h>
#include <gridwright/world/state/heading.h>
#include <gridwright/world/systems/ground.h>
#include <gridwright/world/systems/sensor.h>

namespace gridwright::api {
namespace {

Value valueOf(AgentId id) {
    return id ? Value::number(id.value) : Value();
}

/// A call for one agent. Reading its arguments works as in `Call`.
struct Act {
    Call& call;
    AgentHandle agent;
    WorldState& state = call.state;
};

/// Calls `Run` for the agent at argument `Index`, or for the calling agent if that argument is missing. If the agent is
/// gone the result is undefined and no error, because an agent can die between two lines of another agent's script.
template <Value (*Run)(Act), std::size_t Index = SIZE_MAX>
Value forAgent(Call& call) {
    const bool own = Index == SIZE_MAX || call.arguments.size() <= Index;
    if (own && !call.context.caller().agent)
        call.error = Error{"only an agent can do that: use it in a brain, or in actAs()"};
    const AgentId id = own ? call.context.caller().agent : call.agent(Index);
    const auto slot = own ? call.state.agents.find(id) : call.state.agents.findLiving(id);
    return slot && !call.error ? Run({call, {call.context, *slot}}) : Value();
}

template <typename Item>
const Item* named(Call& call, const std::vector<Item>& items, Value value) {
    const auto found = std::ranges::find(items, call.name(value), &Item::name);
    if (found != items.end()) return &*found;
    call.expect(false, concat("the name of a ", Item::kind), value);
    return nullptr;
}

Id<AgentType> typeOrAny(Call& call, Value value) {
    const AgentType* type = value.isUndefined() ? nullptr : named(call, call.state.world().types, value);
    return type ? type->id : Id<AgentType>();
}

double within(Call& call, Value value, double fallback, double high) {
    if (value.isUndefined()) return fallback;
    if (value.asNumber() >= 0 && value.asNumber() <= high) return value.asNumber();
    call.expect(false, concat("a number from 0 to ", high), value);
    return fallback;
}

} // namespace

Point place(Call& call, std::size_t& index) {
    const Value first = call.at(index++);
    const auto point = [&](Value x, Value y) {
        const bool sound = std::abs(x.asNumber()) <= 2 * maxMapSide && std::abs(y.asNumber()) <= 2 * maxMapSide;
        return call.expect(sound, "a place", first)
                   ? fromColumnAndRow(call.state.shape(),
                                      {static_cast<float>(x.asNumber()), static_cast<float>(y.asNumber())})
                   : Point();
    };
    if (first.isObject()) return point(call.vm.get(first, "x"), call.vm.get(first, "y"));
    if (first.isNumber() && call.at(index).isNumber()) return point(first, call.at(index++));
    if (const auto slot = call.state.agents.findLiving(call.agent(index - 1)))
        return call.state.agents.positions[*slot];
    if (const auto cell = placeOfObject(call, first)) return call.state.shape().centreOf(*cell);
    const GroundPtr& ground = call.state.plan->ground;
    const Marker* marker = first.isString() && ground ? ground->map.findMarker(call.name(first)) : nullptr;
    return call.expect(marker != nullptr, "a place: x and y, {x, y}, a living agent, an object or a marker", first)
               ? call.state.shape().centreOf(marker->cell)
               : Point();
}

namespace {

Point place(Call& call) {
    std::size_t index = 0;
    return place(call, index);
}

Cell turned(Call& call, Cell facing) {
    const std::string side = call.at(0).isUndefined() ? "ahead" : call.name(call.at(0));
    if (side == "left") return turnedBy(call.state.shape(), facing, -1);
    if (side == "right") return turnedBy(call.state.shape(), facing, 1);
    if (side == "around" || side == "behind") return facing * -1;
    call.expect(side == "ahead", "left, right, ahead or behind", call.at(0));
    return facing;
}

Value give(Act act, const Order& order, bool replace = true) {
    if (!act.call.error) act.call.take(act.agent.give(order, replace));
    return {};
}

// Agents.

Value self(Call& call) {
    return valueOf(call.context.caller().agent);
}

Value findAgent(Call& call) {
    const AgentId id = call.agent(0);
    return valueOf(call.state.agents.findLiving(id) ? id : AgentId());
}

Value listAgents(Call& call) {
    const Id<AgentType> type = typeOrAny(call, call.at(0));
    const Agents& agents = call.state.agents;
    std::vector<Value> ids;
    agents.forEach([&](AgentSlot slot) {
        if (!type || traitsOf(call.state, slot).isA(type)) ids.push_back(valueOf(agents.bodies[slot].id));
    });
    call.vm.charge(agents.bodies.made());
    return call.vm.array(ids);
}

Value spawn(Call& call) {
    const AgentType* type = named(call, call.state.world().types, call.at(0));
    std::size_t index = 1;
    const Cell cell = call.state.shape().cellAt(place(call, index));
    const auto team = static_cast<int>(within(call, call.at(index), 0, maxTeam));
    if (call.error || !allowWork(call.context)) return {};
    const auto agent = AgentHandle::spawn(call.context, {type->id, team}, Rect::at(cell, {1, 1}));
    if (!agent) call.error = agent.error();
    return agent ? valueOf(agent->id()) : Value();
}

Value remove(Act act) {
    act.agent.kill();
    return {};
}

Value actAs(Act act) {
    const Value function = act.call.function(1);
    if (act.call.error || !allowWork(act.call.context)) return {};
    return Value::number(static_cast<double>(startCoroutine(act.state, act.agent.slot(), function)));
}

Value when(Act act) {
    constexpr std::size_t most = 1000;
    std::string name = act.call.name(act.call.at(0));
    const Value function = act.call.function(1);
    auto& handlers = act.agent.extras().handlers;
    if (handlers.size() >= most) act.call.error = Error{concat("an agent has at most ", most, " handlers")};
    if (act.call.error) return {};
    act.state.perceptions.listen(act.agent.slot(), Interests::of(name));
    handlers.emplace_back(std::move(name), act.call.vm.retain(function));
    return {};
}

Value placeValue(Call& call, Point position) {
    const Point where = toColumnAndRow(call.state.shape(), position);
    const Value point = call.vm.object();
    call.vm.set(point, "x", Value::number(where.x));
    call.vm.set(point, "y", Value::number(where.y));
    return point;
}

Value position(Act act) {
    return placeValue(act.call, act.agent.position());
}

Value typeOf(Act act) {
    return act.call.vm.string(act.agent.traits().name);
}

Value teamOf(Act act) {
    return Value::number(act.agent.body().team);
}

template <bool Present>
Value setComponent(Act act) {
    const auto component = parseEnum<Component>(componentNames, act.call.name(act.call.at(0)));
    if (act.call.expect(component.has_value(), listChoices(componentNames), act.call.at(0)) &&
        allowWork(act.call.context))
        act.agent.setComponent(*component, Present);
    return {};
}

// Orders.

/// Reads `{nearest: true}`.
bool wantsNearest(Call& call, Value options) {
    if (options.isUndefined() || !call.expect(options.isObject(), "options, such as {nearest: true}", options))
        return false;
    for (const std::string& key : call.vm.keys(options))
        call.expect(key == "nearest", "the option nearest", call.vm.string(key));
    return call.vm.toNumber(call.vm.get(options, "nearest")) > 0;
}

template <bool Replace>
Value moveTo(Act act) {
    std::size_t index = 0;
    const Cell goal = act.state.shape().cellAt(place(act.call, index));
    // Anything else is left alone, since `cells.forEach(queueMove)` passes more.
    const bool nearest = act.call.at(index).isObject() && wantsNearest(act.call, act.call.at(index));
    return give(act, {.kind = OrderKind::MoveTo, .cell = goal, .nearest = nearest}, Replace);
}

Value follow(Act act) {
    Call& call = act.call;
    const bool hasDistance = !call.at(1).isObject();
    return give(act, {.kind = OrderKind::Follow,
                      .target = call.agent(0),
                      .amount = static_cast<float>(within(call, hasDistance ? call.at(1) : Value(), 1.5, maxMapSide)),
                      .nearest = wantsNearest(call, call.at(hasDistance ? 2 : 1))});
}

/// What a script pays for each cell that a search expands, in instructions.
constexpr std::int64_t costOfACell = 50;

double cheapestCostOn(const SearchMap& map) {
    return static_cast<double>(map.lowestWeight()) / (2 * unitCost);
}

Value flee(Act act) {
    constexpr double usualDistance = 8;
    constexpr double mostSteps = 60;
    constexpr int wallsDepth = 16;
    Call& call = act.call;
    const Navigator& navigator = act.agent.navigator();
    const SearchMap& map = navigator.map();
    std::size_t index = 0;
    const Cell threat = map.bounds().clamp(map.shape().cellAt(place(call, index)));
    const double most = mostSteps * cheapestCostOn(map);
    const double distance = within(call, call.at(index), std::min(usualDistance, most), most);
    if (call.error) return {};
    const Cell here = act.agent.currentStep().to;
    std::int64_t work = 0;
    const Cell refuge =
        refugeFrom(map, here, navigator.nearestFree(threat, wallsDepth, here).value_or(threat), distance, work);
    call.vm.charge(costOfACell * work);
    // A move ends once the footprint covers its goal, so that has to be on the refuge's far side.
    give(act, {OrderKind::MoveTo, std::ranges::max(footprintOf(map.shape(), refuge, map.mover().size), {},
                                                   [&](Cell cell) { return map.squaredLength(here, cell); })});
    return Value::boolean(refuge != here);
}

Value teleport(Call& call) {
    std::size_t index = 0;
    const Cell cell = call.state.shape().cellAt(place(call, index));
    const bool own = call.arguments.size() <= index;
    if (own && !call.context.caller().agent && !call.error)
        call.error = Error{"only an agent can leave out the agent: give one, or use it in a brain or in actAs()"};
    const auto slot = call.state.agents.findLiving(own ? call.context.caller().agent : call.agent(index));
    if (slot && !call.error && allowWork(call.context)) call.take(AgentHandle(call.context, *slot).teleport(cell));
    return {};
}

Value wander(Act act) {
    return give(act, {OrderKind::Wander, {}, {}, static_cast<float>(within(act.call, act.call.at(0), 0, maxMapSide))});
}

Value step(Act act) {
    return give(act, {OrderKind::Step, {}, {}, static_cast<float>(within(act.call, act.call.at(0), 1, maxMapSide))});
}

Value halt(Act act) {
    return give(act, {});
}

Value patrol(Act act) {
    takeRouteArgument(act.call, act.agent.slot());
    if (act.call.error) return {};
    act.call.vm.charge(std::ssize(act.state.agents.extrasOf(act.agent.slot()).waypoints));
    act.call.take(act.agent.patrol());
    return {};
}

Value prompt(Act act) {
    std::string text = act.call.vm.toText(act.call.at(0));
    shortenText(text);
    return give(act, {.kind = OrderKind::Prompt, .text = std::move(text)}, false);
}

Value arrival(Act act) {
    if (act.agent.currentOrder().kind == OrderKind::None) return Value::boolean(act.agent.currentOrder().succeeded);
    const TaskHandle alarm = act.call.park(JobKind::Wait, {.clock = act.agent.body().clock, .paused = true});
    if (!act.call.error) act.agent.extras().waiters.push_back(alarm);
    return {};
}

Value pace(Act act) {
    const auto* id = std::get_if<Id<BlockProgram>>(&act.state.agents.brains[act.agent.slot()].running);
    act.call.park(JobKind::Wait,
                  {id ? findById(act.state.world().programs, *id)->delay : Duration{}, act.agent.body().clock});
    return {};
}

Value turn(Act act) {
    act.agent.face(vectorOf(act.state.shape(), turned(act.call, act.agent.currentOrder().facing())));
    return {};
}

Value facing(Act act) {
    return Value::number(degreesOf(act.agent.currentOrder().heading));
}

Value face(Act act) {
    Call& call = act.call;
    const Value angle = call.at(0).isObject() && call.vm.get(call.at(0), "x").isUndefined()
                            ? call.vm.get(call.at(0), "angle")
                            : Value();
    Point way;
    if (angle.isUndefined())
        way = place(call) - act.agent.position();
    else if (call.expect(std::isfinite(angle.asNumber()), "an angle in degrees", angle))
        way = directionAt(std::fmod(angle.asNumber(), 360));
    if (call.error || way.squaredLength() < 1e-6F) return {};
    act.agent.note(AgentEntryKind::Order, {}, [&] { return concat("face ", std::round(degreesOf(way)), " degrees"); });
    act.agent.face(way);
    return {};
}

Value say(Act act) {
    const Duration length = act.call.at(1).isUndefined() ? 2 * oneSecond : act.call.seconds(1);
    if (act.agent.currentOrder().kind != OrderKind::Prompt) act.agent.say(act.call.vm.toText(act.call.at(0)), length);
    return {};
}

// Senses.

Value distance(Act act) {
    const bool gone = act.call.arguments.size() == 1 && !act.call.at(0).isObject() && !act.call.at(0).isString() &&
                      !act.state.agents.findLiving(act.call.agent(0));
    if (gone) return Value::number(INFINITY);
    const float length = std::sqrt((place(act.call) - act.agent.position()).squaredLength());
    // A neighbouring hexagon is exactly 1 away, in every direction.
    const float whole = std::round(length);
    return Value::number(std::abs(length - whole) <= roundingOf(act.state.shape()) ? whole : length);
}

Value canSee(Act act) {
    const Point there = place(act.call);
    const SearchMap& map = walls(act.state);
    act.call.vm.charge(manhattan(cellAt(there - act.agent.position())));
    return Value::boolean(map.bounds().contains(cellUnder(map, there)) && inSight(map, act.agent.position(), there));
}

Value neighbours(Act act) {
    const Senses senses{.radius = within(act.call, act.call.at(0), act.agent.traits().senses.radius, maxSenseRadius),
                        .needsSight = false,
                        .looksFor = typeOrAny(act.call, act.call.at(1))};
    const Agents& agents = act.state.agents;
    const SearchMap& map = walls(act.state);
    Sensor sensor(act.state);
    const auto found = sensor.around(act.agent.body(), act.agent.position(), senses);
    act.call.vm.charge(std::ssize(found) * (10 + static_cast<int>(senses.radius)));
    std::ranges::sort(found);
    std::vector<Value> ids;
    for (const auto& [squared, slot] : found)
        if (inSight(map, act.agent.position(), agents.positions[slot])) ids.push_back(valueOf(agents.bodies[slot].id));
    return act.call.vm.array(ids);
}

Value sensed(Act act) {
    const AgentId nearest = act.state.perceptions[act.agent.slot()].sensed();
    return valueOf(act.state.agents.findLiving(nearest) ? nearest : AgentId());
}

Value sensedCount(Act act) {
    return Value::number(act.state.perceptions[act.agent.slot()].count);
}

Value lastKnown(Act act) {
    const Perceptions& perceptions = act.state.perceptions;
    const AgentId id = act.call.arguments.empty() ? perceptions[act.agent.slot()].nearest.agent : act.call.agent(0);
    const auto known = perceptions.lastKnown(act.agent.slot(), id);
    return known ? placeValue(act.call, *known) : Value();
}

Value wall(Act act) {
    const Cell here = act.agent.currentStep().to;
    const Cell beside = ahead(act.state.shape(), here, turned(act.call, act.agent.currentOrder().facing()));
    return Value::boolean(!act.agent.navigator().moveBetween(here, beside));
}

Value cellsInRange(Act act) {
    constexpr std::int64_t mostSteps = 100;
    constexpr std::size_t mostCells = 100'000; // Links can multiply the cells within that many steps.
    Call& call = act.call;
    const SearchMap& map = act.agent.navigator().map();
    const double cheapest = cheapestCostOn(map);
    const double cost = within(call, Value::number(call.number(0)), 0, mostSteps * cheapest);
    if (call.error) return {};
    Progress progress;
    const std::vector<CellInRange> range = rangeFrom(map, act.agent.currentStep().to, cost, progress);
    // One that goes straight tests a line to every cell in the radius, however few of them it reaches.
    const double radius = map.mover().profile.gait == Gait::Straight ? cost / cheapest : 0;
    call.vm.charge(costOfACell * (std::ssize(range) + static_cast<std::int64_t>(radius * radius)));
    if (range.size() > mostCells) call.error = Error{concat("a range holds at most ", mostCells, " cells")};
    if (call.error) return {};
    std::vector<Value> cells;
    for (const CellInRange& one : range) {
        const Value cell = cells.emplace_back(call.vm.object());
        call.vm.set(cell, "x", Value::number(one.cell.x));
        call.vm.set(cell, "y", Value::number(one.cell.y));
        call.vm.set(cell, "cost", Value::number(one.cost));
    }
    return call.vm.array(cells);
}

Value reachable(Act act) {
    if (act.call.arguments.size() < 2 && !act.call.at(0).isObject() && !act.call.at(0).isString())
        return cellsInRange(act);
    const Cell goal = act.state.shape().cellAt(place(act.call));
    act.call.vm.charge(costOfACell);
    chargeForRegions(act.state);
    const Navigator& navigator = act.agent.navigator();
    const Cell here = act.agent.currentStep().to;
    return Value::boolean(!act.call.error && navigator.reaches(here, navigator.placingOver(here, goal)));
}

Value pathTo(Act act) {
    Call& call = act.call;
    Navigator& navigator = act.agent.navigator();
    const Cell start = act.agent.currentStep().to;
    std::size_t index = 0;
    const Cell given = act.state.shape().cellAt(place(call, index));
    const bool nearest = wantsNearest(call, call.at(index));
    if (call.error) return {};
    chargeForRegions(act.state);
    Cell goal = navigator.placingOver(start, given);
    if (nearest) {
        const Cell wanted = navigator.map().bounds().clamp(goal);
        goal = navigator.nearestReachable(start, goal);
        call.vm.charge(navigator.map().squaredLength(wanted, navigator.map().bounds().clamp(goal)));
    }
    if (!navigator.reaches(start, goal)) return {};
    constexpr std::int64_t costOfAnExpansion = 10;
    const PathResult& path = navigator.pathfinder().find(start, goal);
    if (!path.found()) return {};
    std::vector<Value> cells;
    for (const Cell cell : cellsOf(path, navigator.map())) {
        if (cell != start) cells.push_back(placeValue(call, act.state.shape().centreOf(cell)));
        if (covers(act.state.shape(), cell, act.agent.body().footprint, given)) break;
    }
    call.vm.charge(costOfAnExpansion * path.expanded + costOfACell * std::ssize(cells));
    return call.vm.array(cells);
}

Value terrain(Act act) {
    const Map& map = act.state.ground.current()->map;
    // A straight line along the edge of a map of hexagons may pass just outside it.
    return act.call.vm.string(map.terrainAt(map.grid.bounds().clamp(map.shape.cellAt(act.agent.position()))).name);
}

// Effects.

Value shoot(Act act) {
    Call& call = act.call;
    std::size_t index = 0;
    Point way = place(call, index) - act.agent.position();
    const Value options = call.at(index);
    if (!options.isUndefined() && call.expect(options.isObject(), "options", options))
        for (const std::string& key : call.vm.keys(options))
            call.expect(key == "speed" || key == "damage" || key == "life", "speed, damage or life",
                        call.vm.string(key));
    const auto option = [&](std::string_view key, double fallback, double high) {
        return static_cast<float>(
            within(call, options.isObject() ? call.vm.get(options, key) : Value(), fallback, high));
    };
    if (way.squaredLength() < 1e-6F) way = act.agent.currentOrder().heading;
    const Body& body = act.agent.body();
    const Projectile shot{act.agent.position(),
                          way * (option("speed", 10, maxSpeed) / std::sqrt(way.squaredLength())),
                          option("life", 1, 3600),
                          option("damage", 10, 1e15),
                          body.id,
                          colourOf(act.state, act.agent.slot()),
                          body.clock,
                          body.team};
    const auto slot = call.error ? std::nullopt : act.state.agents.projectiles.acquire();
    if (slot) act.state.agents.projectiles[*slot] = shot;
    return Value::boolean(slot.has_value());
}

Value particles(Act act) {
    const auto count = static_cast<std::uint16_t>(within(act.call, act.call.at(0), 12, Burst::maxParticles));
    const auto colour = act.call.at(1).isUndefined() ? colourOf(act.state, act.agent.slot())
                                                     : parseColour(act.call.name(act.call.at(1)));
    if (!act.call.expect(colour.has_value(), "a colour such as '#e69f00'", act.call.at(1))) return {};
    // The seed does not come from the run's generator, so adding particles changes no other random number.
    const auto slot = act.state.agents.bursts.acquire();
    if (slot)
        act.state.agents.bursts[*slot] = {
            act.agent.position(),  0, *colour, static_cast<std::uint32_t>(act.state.tick) * 31 + *slot, count,
            act.agent.body().clock};
    return Value::boolean(slot.has_value());
}

// Stats.

Value stat(Act act) {
    const auto value = statOf(act.state, act.agent.slot(), act.call.name(act.call.at(0)));
    return value && act.agent.body().components.has(Component::Stats) ? Value::number(*value) : Value();
}

template <void (AgentHandle::*Change)(std::string_view, double, std::string_view)>
Value changeStat(Act act) {
    constexpr std::size_t most = 1000;
    const std::string name = act.call.name(act.call.at(0));
    const double value = act.call.number(1);
    const Stats& stats = act.state.agents.extrasOf(act.agent.slot()).stats;
    if (stats.size() >= most && !stats.contains(name))
        act.call.error = Error{concat("an agent has at most ", most, " stats")};
    if (!act.call.error) (act.agent.*Change)(name, value, {});
    return {};
}

Value hurt(Act act) {
    const double amount = act.call.number(1);
    if (!act.call.error && allowWork(act.call.context)) act.agent.hurt(amount);
    return {};
}

template <bool Worn>
Value equip(Act act) {
    const Modifier* modifier = named(act.call, act.state.world().modifiers, act.call.at(0));
    return Value::boolean(modifier && act.call.take(act.agent.setModifier(modifier->id, Worn)));
}

Value describe(Act act) {
    return act.call.vm.string(descriptionOf(act.state, act.agent.slot()));
}

Value use(Act act) {
    const std::string request = act.call.name(act.call.at(0));
    const Ability* ability =
        act.call.error || !allowWork(act.call.context) ? nullptr : act.agent.use(request, act.call.at(1));
    return ability ? act.call.vm.string(ability->name) : Value();
}

constexpr auto agentFunctions = std::to_array<Entry>({
    {{"self", "", "The id of the agent for which this code runs", CallEffect::Reads}, self},
    {{"agent", "name", "The id of a living agent, by its name or its id", CallEffect::Reads}, findAgent},
    {{"agents", "type?", "The ids of all agents, or of a type and those that inherit from it", CallEffect::Reads},
     listAgents},
    {{"spawn", "type, place, team?", "Makes an agent, and gives its id"}, spawn},
    {{"remove", "agent?", "Ends an agent", CallEffect::Command}, forAgent<remove, 0>},
    {{"actAs", "agent, fn", "Starts a coroutine on an agent's behalf"}, forAgent<actAs, 0>},
    {{"when", "event, fn", "Calls fn(data, name) for each such event of this agent"}, forAgent<when>},
    {{"position", "agent?", "Where an agent is, as {x, y}", CallEffect::Reads}, forAgent<position, 0>},
    {{"typeOf", "agent?", "The name of an agent's type", CallEffect::Reads}, forAgent<typeOf, 0>},
    {{"teamOf", "agent?", "An agent's team, or 0", CallEffect::Reads}, forAgent<teamOf, 0>},
    {{"addComponent", "name, agent?", "Gives an agent a component", CallEffect::Command},
     forAgent<setComponent<true>, 1>},
    {{"removeComponent", "name, agent?", "Takes a component away", CallEffect::Command},
     forAgent<setComponent<false>, 1>},
    {{"moveTo", "place, options?", "Drops all orders, and walks to the place", CallEffect::Command},
     forAgent<moveTo<true>>},
    {{"queueMove", "place, options?", "Walks to the place after the other orders", CallEffect::Command},
     forAgent<moveTo<false>>},
    {{"follow", "agent, distance?, options?", "Drops all orders, and stays near the agent", CallEffect::Command},
     forAgent<follow>},
    {{"flee", "place, distance?", "Drops all orders, and runs until it is that far from the place"}, forAgent<flee>},
    {{"teleport", "place, agent?", "Puts an agent on the place, or on the nearest cell that has room",
      CallEffect::Command},
     teleport},
    {{"wander", "radius?", "Drops all orders, and walks at random", CallEffect::Command}, forAgent<wander>},
    {{"step", "cells?", "Drops all orders, and walks straight ahead", CallEffect::Command}, forAgent<step>},
    {{"patrol", "route?", "Drops all orders, and walks the agent's waypoints, or a route, once", CallEffect::Command},
     forAgent<patrol>},
    {{"halt", "", "Drops all orders", CallEffect::Command}, forAgent<halt>},
    {{"prompt", "text", "Queues a prompt, which holds the queue until it is closed", CallEffect::Command},
     forAgent<prompt>},
    {{"arrival", "", "Waits until the orders are done, and gives whether the last succeeded"}, forAgent<arrival>},
    {{"pace", "", "Waits for the delay of the agent's block program"}, forAgent<pace>},
    {{"turn", "side", "Turns left, right or around", CallEffect::Command}, forAgent<turn>},
    {{"face", "place", "Turns towards a place, or to {angle: degrees}", CallEffect::Command}, forAgent<face>},
    {{"facing", "agent?", "An agent's heading, in degrees clockwise from the right", CallEffect::Reads},
     forAgent<facing, 0>},
    {{"say", "text, seconds?", "Shows a speech bubble", CallEffect::Command}, forAgent<say>},
    {{"distance", "place", "How far a place is, as the crow flies", CallEffect::Reads}, forAgent<distance>},
    {{"canSee", "place", "Whether no wall or barrier hides the place", CallEffect::Senses}, forAgent<canSee>},
    {{"neighbours", "radius?, type?", "The agents in sight, nearest first", CallEffect::Senses}, forAgent<neighbours>},
    {{"sensed", "", "The nearest agent that the senses last noticed", CallEffect::Reads}, forAgent<sensed>},
    {{"sensedCount", "", "How many agents the senses last noticed", CallEffect::Reads}, forAgent<sensedCount>},
    {{"lastKnown", "agent?", "Where the senses last noticed an agent, as {x, y}", CallEffect::Reads},
     forAgent<lastKnown>},
    {{"wall", "side?", "Whether a step ahead, left, right or behind is barred", CallEffect::Senses}, forAgent<wall>},
    {{"terrain", "", "The name of the terrain under the agent", CallEffect::Reads}, forAgent<terrain>},
    {{"shoot", "place, options?", "Fires a projectile, unless the pool is used up"}, forAgent<shoot>},
    {{"particles", "count?, colour?", "Throws particles, unless the pool is used up"}, forAgent<particles>},
    {{"stat", "name, agent?", "A stat, with modifiers", CallEffect::Reads}, forAgent<stat, 1>},
    {{"setStat", "name, value, agent?", "Sets a stat, before modifiers", CallEffect::Command},
     forAgent<changeStat<&AgentHandle::setStat>, 2>},
    {{"changeStat", "name, by, agent?", "Adds to a stat", CallEffect::Command},
     forAgent<changeStat<&AgentHandle::changeStat>, 2>},
    {{"hurt", "agent, amount", "Takes health, and tells the agent so", CallEffect::Command}, forAgent<hurt, 0>},
    {{"equip", "modifier, agent?", "Puts a modifier on"}, forAgent<equip<true>, 1>},
    {{"unequip", "modifier, agent?", "Takes a modifier off"}, forAgent<equip<false>, 1>},
    {{"describe", "agent?", "An agent's description, with its modifiers'", CallEffect::Reads}, forAgent<describe, 0>},
    {{"use", "request, target?", "Passes a request down the abilities, and names the one that takes it"},
     forAgent<use>},
    {{"reachable", "place or cost", "Whether a path leads to the place, or the cells within that cost as {x, y, cost}",
      CallEffect::Senses},
     forAgent<reachable>},
    {{"pathTo", "place, options?", "The cells of the cheapest path, as {x, y}, or undefined", CallEffect::Senses},
     forAgent<pathTo>},
});

} // namespace

std::span<const Entry> agentEntries() {
    return agentFunctions;
}

} // namespace gridwright::api
