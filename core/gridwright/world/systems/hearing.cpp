#include <gridwright/world/systems/hearing.h>

#include <gridwright/world/actions/agent_handle.h>
#include <gridwright/world/actions/trigger_events.h>
#include <gridwright/world/state/listener_grids.h>
#include <gridwright/world/systems/world_systems.h>

#include <numbers>
#include <queue>

namespace gridwright {
namespace {

constexpr double hearingRounding = 1e-6;

/// Dijkstra's search from a sound, over the steps that sight could take. It goes only as far as it is asked.
class SoundWave {
public:
    SoundWave(const SearchMap& walls, Cell source) : walls_(walls) { reach(source, 0); }

    /// The length of the way to the cell, if that is at most `range`.
    std::optional<double> distanceTo(Cell cell, double range) {
        const auto known = [&] {
            const auto found = distances_.find(walls_.indexOf(cell));
            return found == distances_.end() ? INFINITY : found->second;
        };
        while (!open_.empty() && open_.top().first < std::min(range, known()))
            expand();
        return known() <= range + hearingRounding ? std::optional(known()) : std::nullopt;
    }

    std::int64_t cellsReached() const { return std::ssize(distances_); }

private:
    using Front = std::pair<double, SearchMap::Index>;

    void reach(Cell cell, double distance) {
        const auto [known, isNew] = distances_.try_emplace(walls_.indexOf(cell), distance);
        if (!isNew && known->second <= distance + hearingRounding) return;
        known->second = distance;
        open_.emplace(distance, known->first);
    }

    void expand() {
        const auto [distance, index] = open_.top();
        open_.pop();
        if (distance > distances_.at(index)) return;
        const Cell cell = walls_.cellOf(index);
        const bool squares = walls_.shape().hasDiagonals();
        for (Moves ways = squares ? allMoves : walls_.shape().sides(cell); ways != 0;) {
            const int direction = takeFirst(ways);
            const Cell next = cell + steps[direction];
            if (walls_.isFree(next) && inSight(walls_, cell, next))
                reach(next, distance + (squares && isDiagonal(direction) ? std::numbers::sqrt2 : 1));
        }
    }

    const SearchMap& walls_;
    std::unordered_map<SearchMap::Index, double> distances_;
    std::priority_queue<Front, std::vector<Front>, std::greater<>> open_;
};

/// Those that would hear the sound if there were no walls, in order of slot.
std::vector<AgentSlot> listenersNear(WorldState& state, const SearchMap& map, Cell source, AgentId maker) {
    const Agents& agents = state.agents;
    std::vector<AgentSlot> listeners;
    const auto consider = [&](AgentSlot slot) {
        const Body& body = agents.bodies[slot];
        if (!body.alive || !body.detectable) return;
        state.vm.charge(1);
        if (body.id == maker || !body.components.has(Component::Senses) ||
            !state.perceptions[slot].interests.has(Interest::Sound))
            return;
        const double hearing = traitsOf(state, slot).senses.hearing;
        if (std::sqrt(map.squaredLength(source, cellUnder(map, agents.positions[slot]))) <= hearing + hearingRounding)
            listeners.push_back(slot);
    };
    chargeForTeleports(state);
    state.cache.listeners(agents, state.plan->world->types).forEachNear(map.shape().centreOf(source), consider);
    std::ranges::sort(listeners);
    return listeners;
}

script::Value heardData(WorldState& state, const Sound& sound, double distance) {
    using script::Value;
    script::Vm& vm = state.vm;
    const Point place = toColumnAndRow(state.shape(), sound.position);
    const Value data = vm.object();
    vm.set(data, "name", vm.string(sound.name));
    vm.set(data, "x", Value::number(place.x));
    vm.set(data, "y", Value::number(place.y));
    vm.set(data, "maker", sound.agent ? Value::number(sound.agent.value) : Value());
    vm.set(data, "distance", Value::number(distance));
    return data;
}

} // namespace

void spreadSound(TickContext& context, const Sound& sound) {
    constexpr std::int64_t costOfAReachedCell = 15; // In instructions.
    constexpr std::int64_t costOfAListener = 100;
    WorldState& state = context.state();
    if (!state.perceptions.anyoneWaitsFor(Interest::Sound)) return;
    const SearchMap& map = walls(state);
    const Cell source = cellUnder(map, sound.position);
    if (!map.bounds().contains(source)) return;
    const auto maker = state.agents.find(sound.agent);
    const std::string event = "heard." + sound.name;
    const std::string cause = concat("a sound at ", toString(source), maker ? ", by " + labelOf(state, *maker) : "");
    SoundWave wave(map, source);
    for (const AgentSlot slot : listenersNear(state, map, source, sound.agent)) {
        const auto distance =
            wave.distanceTo(cellUnder(map, state.agents.positions[slot]), traitsOf(state, slot).senses.hearing);
        if (!distance || !hasRoomForEvents(context)) continue;
        state.vm.charge(costOfAListener);
        AgentHandle(context, slot).tell(event, heardData(state, sound, *distance), cause);
    }
    state.vm.charge(costOfAReachedCell * wave.cellsReached());
}

} // namespace gridwright
