#include <gridwright/world/agents/agent_inspection.h>

#include <gridwright/base/portable_math.h>
#include <gridwright/world/brains/brains.h>
#include <gridwright/world/state/gates.h>
#include <gridwright/world/state/heading.h>
#include <gridwright/world/systems/world_systems.h>

#include <numbers>

namespace gridwright {
namespace {

Point blendedPosition(const Agents& agents, AgentSlot slot, float blend) {
    return agents.positions[slot] + (agents.earlierPositions[slot] - agents.positions[slot]) * (1 - blend);
}

inline AgentDot dotOf(const WorldState& state, AgentSlot slot, Point position) {
    const Agents& agents = state.agents;
    const bool inLink = agents.currentOrders[slot].link == LinkStage::Inside;
    const bool hurt = agents.extrasOf(slot).stats.contains(healthStat);
    const double health = hurt ? *statOf(state, slot, healthStat) / *statOf(state, slot, maxHealthStat) : 1;
    return {agents.bodies[slot].id,     position,
            colourOf(state, slot),      static_cast<float>(traitsOf(state, slot).size),
            static_cast<float>(health), headingOf(agents, slot),
            agents.bodies[slot].player, inLink ? std::optional(agents.currentSteps[slot].progress) : std::nullopt};
}

void addParticles(const Burst& burst, std::vector<Particle>& particles) {
    constexpr double topSpeed = 3;
    Random random(burst.seed);
    for (int i = 0; i < burst.particles; ++i) {
        const double angle = 2 * std::numbers::pi * random.unit();
        const double speed = topSpeed * (0.3 + 0.7 * random.unit());
        const Point velocity{static_cast<float>(speed * portable::cos(angle)),
                             static_cast<float>(speed * portable::sin(angle))};
        particles.push_back({burst.position + velocity * burst.age, velocity, burst.colour, burst.age / Burst::life});
    }
}

/// Turns the notes of an agent's chart into entries of its history, and remembers them as causes of what follows.
class Narrator {
public:
    explicit Narrator(const WorldState& state) : state_(state) {}

    const std::string& doing() const { return doing_; }

    std::optional<AgentEntry> narrate(const ChartEntry& entry) {
        using enum ChartNote::Kind;
        const auto running = state_.charts.find(entry.chart.chart);
        if (running == state_.charts.end()) return std::nullopt;
        const Chart& chart = running->second.planned->chart;
        const ChartNote& note = entry.note;
        if (std::exchange(moment_, entry.moment) != entry.moment) event_.clear();
        if (note.kind == Event) event_ = describeNote(chart, note);
        if (note.kind == Entered) doing_ = "in " + note.text;
        if (note.kind == Exited) doing_ = "leaving " + note.text;
        if (note.kind == Event || note.kind == Entered || note.kind == Exited || note.kind == Log) return std::nullopt;
        if (note.kind == Taken && !note.transition) return std::nullopt;
        std::string text = describeNote(chart, note);
        std::string cause = event_;
        if (const ChartTransition* taken =
                note.kind == Taken && !note.invoked ? findById(chart.transitions, note.transition) : nullptr) {
            doing_ = text;
            if (!taken->condition.empty()) cause += concat(cause.empty() ? "" : ", and ", taken->condition);
        }
        return AgentEntry{entry.moment,      entry.time,
                          entry.chart.agent, AgentEntryKind::Transition,
                          std::move(text),   cause.empty() ? "its chart" : cause};
    }

private:
    const WorldState& state_;
    Moment moment_;
    std::string event_;
    std::string doing_ = "starting";
};

} // namespace

const Map* mapOf(const Simulation& simulation) {
    const GroundPtr& ground = stateOf(simulation).ground.current();
    return ground ? &ground->map : nullptr;
}

std::vector<AgentDot> agentDots(const Simulation& simulation, Rect cells, float blend) {
    const WorldState& state = stateOf(simulation);
    const Shape shape = state.shape();
    const bool squares = shape == Shape{};
    std::vector<AgentDot> dots;
    state.agents.forEach([&](AgentSlot slot) {
        const Point position = blendedPosition(state.agents, slot, blend);
        if (cells.contains(squares ? cellAt(position)
                                   : state.plan->ground->map.grid.bounds().clamp(shape.cellAt(position))))
            dots.push_back(dotOf(state, slot, position));
    });
    return dots;
}

std::optional<AgentDot> agentDot(const Simulation& simulation, AgentId agent, float blend) {
    const WorldState& state = stateOf(simulation);
    const auto slot = state.agents.findLiving(agent);
    return slot ? std::optional(dotOf(state, *slot, blendedPosition(state.agents, *slot, blend))) : std::nullopt;
}

std::vector<AgentId> livingAgents(const Simulation& simulation) {
    const Agents& agents = stateOf(simulation).agents;
    std::vector<AgentId> ids;
    agents.forEach([&](AgentSlot slot) { ids.push_back(agents.bodies[slot].id); });
    return ids;
}

AgentId agentAt(const Simulation& simulation, Point position, float radius) {
    const Agents& agents = stateOf(simulation).agents;
    Nearest nearest;
    agents.forEach(
        [&](AgentSlot slot) { nearest.consider(slot, (agents.positions[slot] - position).squaredLength()); });
    return nearest.slot && nearest.squared <= radius * radius ? agents.bodies[*nearest.slot].id : AgentId();
}

AgentId agentNamed(const Simulation& simulation, std::string_view name) {
    return stateOf(simulation).agents.findNamed(name);
}

std::string agentLabel(const Simulation& simulation, AgentId agent) {
    const auto slot = stateOf(simulation).agents.find(agent);
    return slot ? labelOf(stateOf(simulation), *slot) : "";
}

Scenery sceneryOf(const Simulation& simulation, float blend) {
    const WorldState& state = stateOf(simulation);
    const Agents& agents = state.agents;
    const ClockSteps elapsed = clockSteps(state);
    Scenery scenery;
    agents.projectiles.forEach([&](std::uint32_t slot) {
        const Projectile& shot = agents.projectiles[slot];
        scenery.projectiles.push_back(
            {shot.position - shot.velocity * ((1 - blend) * elapsed[shot.clock]), shot.velocity, shot.colour});
    });
    agents.bursts.forEach([&](std::uint32_t slot) { addParticles(agents.bursts[slot], scenery.particles); });
    const auto& sounds = state.history.sounds;
    for (std::size_t i = sounds.size(); i-- > 0 && simulation.time() - sounds[i].time < oneSecond;)
        scenery.ripples.push_back(
            {sounds[i].position, sounds[i].name, static_cast<float>(toSeconds(simulation.time() - sounds[i].time))});
    agents.extras.forEach([&](AgentSlot slot, const AgentExtras& own) {
        if (own.speechEnds > simulation.time())
            scenery.speech.push_back({agents.bodies[slot].id, agents.positions[slot], own.speech,
                                      agents.currentOrders[slot].kind == OrderKind::Prompt});
    });
    std::ranges::sort(scenery.speech, {}, &Speech::agent);
    for (const Gate& gate : state.world().gates) {
        const bool open = gate.door && hasGates(state) ? isOpen(state, scenery.gates.size()) : chartOpens(state, gate);
        scenery.gates.push_back({gate.terrain, open});
    }
    return scenery;
}

std::optional<AgentView> viewAgent(const Simulation& simulation, AgentId agent) {
    const WorldState& state = stateOf(simulation);
    const Agents& agents = state.agents;
    const auto slot = agents.findLiving(agent);
    if (!slot) return std::nullopt;
    const CurrentOrder& current = agents.currentOrders[*slot];
    const AgentExtras& own = agents.extrasOf(*slot);
    AgentView view{.id = agent,
                   .label = labelOf(state, *slot),
                   .description = descriptionOf(state, *slot),
                   .type = traitsOf(state, *slot).lineage.front(),
                   .placement = agents.origins[*slot].placement,
                   .spawner = agents.origins[*slot].spawner,
                   .team = agents.bodies[*slot].team,
                   .position = agents.positions[*slot],
                   .cell = state.plan->ground->map.grid.bounds().clamp(state.shape().cellAt(anchorOf(state, *slot))),
                   .heading = headingOf(agents, *slot),
                   .components = agents.bodies[*slot].components,
                   .brain = agents.brains[*slot].running,

                   .modifiers = own.modifiers,
                   .orders = own.orders,
                   .routing = current.routing,
                   .path = waypointsOf(agents, *slot),
                   .nearestSensed = state.perceptions[*slot].sensed(),
                   .sensed = state.perceptions[*slot].count,
                   .traced = agents.bodies[*slot].traced};
    std::ranges::reverse(view.path);
    if (current.link == LinkStage::Inside) view.linkExit = agents.currentSteps[*slot].to;
    if (!view.path.empty() && view.path.front() != agents.currentSteps[*slot].to)
        view.path.insert(view.path.begin(), agents.currentSteps[*slot].to);
    for (const std::string& name : statNamesOf(state, *slot))
        view.stats[name] = statOf(state, *slot, name).value_or(0);
    if (current.kind != OrderKind::None)
        view.orders.insert(view.orders.begin(), {current.kind, current.cell, current.target, current.amount,
                                                 current.kind == OrderKind::Prompt ? own.speech : "", current.nearest});
    for (const Order& order : view.orders)
        view.orderTexts.push_back(describeOrder(state, order));
    inspectBrain(state, *slot, view);
    return view;
}

std::vector<AgentEntry> agentHistory(const Simulation& simulation, AgentId agent) {
    const History& history = simulation.history();
    const std::size_t dropped = history.brains.total() - history.brains.size();
    std::vector<AgentEntry> entries;
    Narrator narrator(stateOf(simulation));
    std::size_t next = 0;
    const auto narrateUpTo = [&](std::size_t total) {
        for (; dropped + next < total; ++next)
            if (history.brains[next].chart.agent == agent)
                if (auto entry = narrator.narrate(history.brains[next])) entries.push_back(*std::move(entry));
    };
    for (std::size_t i = 0; i < history.agents.size(); ++i) {
        if (history.agents[i].agent != agent) continue;
        narrateUpTo(history.agents[i].brainEntries);
        AgentEntry& entry = entries.emplace_back(history.agents[i]);
        entry.brainEntries = 0; // The count depends on which other agents are traced.
        if (entry.cause.empty()) entry.cause = "its chart, " + narrator.doing();
    }
    narrateUpTo(history.brains.total());
    return entries;
}

std::vector<std::string> readingNames(const Simulation& simulation, AgentId agent) {
    std::vector<std::string> names;
    if (const auto slot = stateOf(simulation).agents.findLiving(agent))
        for (const auto& [name, value] : numbersOf(stateOf(simulation), *slot))
            names.push_back(name);
    return names;
}

std::vector<Reading> readingsOf(const Simulation& simulation, AgentId agent, std::string_view name) {
    const auto& censuses = simulation.history().census;
    const std::uint32_t key = readingName(name);
    std::vector<Reading> readings;
    for (std::size_t i = 0; i < censuses.size(); ++i)
        for (const Census::Reading& reading :
             std::ranges::equal_range(censuses[i].readings, agent, {}, &Census::Reading::agent))
            if (reading.name == key) readings.push_back({censuses[i].tick, censuses[i].time, reading.value});
    return readings;
}

} // namespace gridwright
