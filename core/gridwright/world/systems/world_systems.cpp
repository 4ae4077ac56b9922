// What the systems share, and the census.
#include <gridwright/world/systems/world_systems.h>

#include <gridwright/world/brains/brains.h>
#include <gridwright/world/state/gates.h>

namespace gridwright {

ClockSteps clockSteps(const WorldState& state) {
    ClockSteps seconds{};
    const Clocks& clocks = state.scheduler.clocks();
    for (int clock = 0; clock < clocks.count(); ++clock)
        seconds[clock] = static_cast<float>(toSeconds(clocks.step(static_cast<ClockIndex>(clock))));
    return seconds;
}

Cell heldDirection(const Agents& agents) {
    Cell way;
    for (std::size_t key = 0; key < arrowSteps.size(); ++key)
        if ((agents.heldKeys >> key & 1) != 0) way = way + arrowSteps[key];
    return way;
}

Cell hexagonUnder(const SearchMap& map, Point position) {
    const Shape shape = map.shape();
    const Cell cell = shape.cellAt(position);
    const Cell inside = map.bounds().clamp(cell);
    const auto squaredTo = [&](Cell other) { return (shape.centreOf(other) - position).squaredLength(); };
    return cell == inside || squaredTo(inside) <= squaredTo(cell) + roundingOf(shape) ? inside : cell;
}

const SearchMap& walls(WorldState& state) {
    return state.cache.navigator(state.ground.walking(), {}).map();
}

bool isOpen(const WorldState& state, const Gate& gate) {
    return isOpen(state, static_cast<std::size_t>(&gate - state.world().gates.data()));
}

std::uint32_t readingName(std::string_view name) {
    Hasher hasher;
    hasher.add(name);
    return static_cast<std::uint32_t>(hasher.digest());
}

Stats numbersOf(const WorldState& state, AgentSlot slot) {
    Stats numbers;
    for (const auto& [name, value] : brainVariables(state, slot))
        if (value.isNumber() || value.isBoolean()) numbers[name] = state.vm.toNumber(value);
    for (const std::string& name : statNamesOf(state, slot))
        numbers[name] = statOf(state, slot, name).value_or(0);
    constexpr std::size_t most = 64;
    while (numbers.size() > most)
        numbers.erase(std::prev(numbers.end()));
    return numbers;
}

void takeCensus(WorldState& state) {
    const Agents& agents = state.agents;
    Census census{state.tick, state.time(), static_cast<std::uint32_t>(agents.living),
                  static_cast<std::uint32_t>(agents.projectiles.size()), agents.projectiles.made()};
    std::map<Id<Chart>, std::vector<std::uint32_t>> counts;
    agents.forEach([&](AgentSlot slot) {
        const auto* id = std::get_if<Id<Chart>>(&agents.brains[slot].running);
        if (!id) return;
        const RunningChart& chart = state.charts.at(*id);
        auto& byState = counts.try_emplace(*id, chart.planned->chart.states.size()).first->second;
        ++byState[chart.runtime.firstAtomicState(agents.brains[slot].instance)];
    });
    for (const auto& [id, byState] : counts)
        for (std::size_t position = 1; position < byState.size(); ++position)
            if (byState[position] > 0)
                census.states.push_back(
                    {id, state.charts.at(id).planned->chart.states[position].id, byState[position]});
    for (const AgentId id : std::set(agents.traced.begin(), agents.traced.end())) // In order, for `readingsOf`.
        for (const auto& [name, value] : numbersOf(state, Agents::slotOf(id)))
            census.readings.push_back({id, readingName(name), static_cast<float>(value)});
    state.history.addCensus(std::move(census));
}

} // namespace gridwright
