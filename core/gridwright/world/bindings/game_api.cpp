// What a script can do to the level and to the game: doors, terrain, sounds and the ending.
#include <gridwright/world/bindings/object_api.h>

#include <gridwright/world/systems/ground.h>
#include <gridwright/world/systems/hearing.h>
#include <gridwright/world/systems/world_systems.h>

namespace gridwright::api {
namespace {

constexpr std::int64_t costOfAChange = 500; // In instructions.

// Doors.

std::optional<std::size_t> doorArgument(Call& call) {
    const std::vector<Gate>& gates = call.state.world().gates;
    const auto found = std::ranges::find(gates, objectName(call, call.at(0)), &Gate::name);
    call.vm.charge(found - gates.begin());
    if (!call.expect(found != gates.end() && found->door, "the name of a door", call.at(0))) return std::nullopt;
    return found - gates.begin();
}

/// Calls `Operate(context, door, state)` for a door that has a state of its own.
template <bool (*Operate)(TickContext&, std::size_t, GateState)>
Value forDoor(Call& call) {
    const auto door = doorArgument(call);
    if (door && call.state.world().gates[*door].chart)
        call.error =
            Error{concat("the ", titleOf(call.state.world().gates[*door]), " follows a chart, so tell that chart")};
    if (call.error) return {};
    call.vm.charge(costOfAChange);
    return Value::boolean(Operate(call.context, *door, call.state.ground.gates()[*door]));
}

bool openDoor(TickContext& context, std::size_t door, GateState now) {
    if (!now.locked) operateDoor(context, door, true, false);
    return isOpen(context.state(), door);
}

template <bool Lock>
bool shutDoor(TickContext& context, std::size_t door, GateState now) {
    operateDoor(context, door, false, Lock || now.locked);
    return context.state().ground.gates()[door].stage == GateState::Stage::Shut;
}

bool unlockDoor(TickContext& context, std::size_t door, GateState now) {
    operateDoor(context, door, now.stage == GateState::Stage::Open, false);
    return now.locked;
}

Value doorState(Call& call) {
    const auto door = doorArgument(call);
    return door ? call.vm.string(doorStatusNames[static_cast<std::size_t>(doorStatus(call.state, *door))]) : Value();
}

// Terrain.

/// Null, with an error, if the run has no map.
const Map* runMap(Call& call) {
    if (call.state.ground.current()) return &call.state.ground.current()->map;
    call.error = Error{"a run has a map only if the scenario has a type of agent or a zone"};
    return nullptr;
}

Value terrainAt(Call& call) {
    const Map* map = runMap(call);
    std::size_t index = 0;
    const Cell cell = call.state.shape().cellAt(place(call, index));
    return !call.error && map->grid.bounds().contains(cell) ? call.vm.string(map->terrainAt(cell).name) : Value();
}

Value setTerrain(Call& call) {
    const Map* map = runMap(call);
    std::size_t index = 0;
    const Cell cell = call.state.shape().cellAt(place(call, index));
    const std::string name = call.name(call.at(index));
    if (call.error) return {};
    const auto terrain = std::ranges::find(map->terrains, name, &Terrain::name);
    if (!call.expect(terrain != map->terrains.end(), "the name of a terrain", call.at(index))) return {};
    if (!map->grid.bounds().contains(cell)) call.error = Error{concat(toString(cell), " is off the map")};
    if (call.error) return {};
    call.vm.charge(costOfAChange);
    paintCell(call.context, cell, terrain->id);
    return {};
}

// Sounds and the ending.

Value makeSound(Call& call) {
    constexpr std::int64_t cost = 200;
    Sound sound{.name = call.name(call.at(0)), .agent = call.context.caller().agent, .time = call.state.time()};
    const auto maker = call.state.agents.find(sound.agent);
    if (std::size_t index = 1; !call.at(index).isUndefined())
        sound.position = place(call, index);
    else if (maker)
        sound.position = call.state.agents.positions[*maker];
    else if (!sound.agent)
        call.error = Error{"only an agent can leave out the place: give one, or use it in a brain or in actAs()"};
    else
        return {};
    call.vm.charge(cost);
    if (call.error) return {};
    playSound(call.context, sound);
    spreadSound(call.context, sound);
    return {};
}

template <bool Won>
Value endGame(Call& call) {
    WorldState& state = call.state;
    if (state.result) return {};
    std::string message = call.at(0).isUndefined() ? "" : call.vm.toText(call.at(0));
    shortenText(message);
    state.result = {Won, message, call.context.describeRunningCode(), state.tick, state.time()};
    call.context.record(concat("game ", state.result->outcome(), message.empty() ? "" : ": ", message));
    call.context.tellHost([&] {
        return RunEvent{RunEvent::Kind::Ended, {}, std::string(state.result->outcome()), message};
    });
    return {};
}

constexpr auto gameFunctions = std::to_array<Entry>({
    {{"openDoor", "door", "Opens a door unless it is locked, and gives whether it is open"}, forDoor<openDoor>},
    {{"shutDoor", "door", "Shuts a door once its doorway is clear, and gives whether it is shut"},
     forDoor<shutDoor<false>>},
    {{"lockDoor", "door", "Shuts a door and locks it"}, forDoor<shutDoor<true>>},
    {{"unlockDoor", "door", "Unlocks a door, and gives whether it was locked"}, forDoor<unlockDoor>},
    {{"doorState", "door", "Whether a door is open, closing, shut or locked", CallEffect::Reads}, doorState},
    {{"terrainAt", "place", "The name of a cell's terrain", CallEffect::Reads}, terrainAt},
    {{"setTerrain", "place, terrain", "Paints a cell for the rest of the run", CallEffect::Command}, setTerrain},
    {{"sound", "name, place?", "Plays a sound, which agents may hear", CallEffect::Command}, makeSound},
    {{"win", "message?", "Ends the game as won", CallEffect::Command}, endGame<true>},
    {{"lose", "message?", "Ends the game as lost", CallEffect::Command}, endGame<false>},
});

} // namespace

std::span<const Entry> gameEntries() {
    return gameFunctions;
}

} // namespace gridwright::api
