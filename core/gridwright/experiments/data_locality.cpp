// One pass over all agents, with their components laid out in three ways.
#include <gridwright/experiments/experiment.h>

#include <gridwright/base/random.h>
#include <gridwright/world/state/perceptions.h>

namespace gridwright::trials {
namespace {

/// Moves an agent along its step as the move system does, but starts again at the end. Adds the position to `digest`.
void advanceStep(CurrentStep& step, Point& position, std::uint64_t& digest) {
    step.progress += step.speed / 60 / step.length;
    if (step.progress >= 1) step.progress = 0;
    position = centreOf(step.from) + centreOf(step.to - step.from) * step.progress;
    digest += std::bit_cast<std::uint64_t>(position);
}

struct WholeAgent {
    Body body;
    Point position;
    Point earlierPosition;
    CurrentStep step;
    CurrentOrder order;
    Awareness awareness;
    BrainState brain;
    Origin origin;
};

struct Entity {
    std::unique_ptr<Body> body = std::make_unique<Body>();
    std::unique_ptr<Point> position = std::make_unique<Point>();
    std::unique_ptr<CurrentStep> step = std::make_unique<CurrentStep>();
    std::unique_ptr<CurrentOrder> order = std::make_unique<CurrentOrder>();
    std::unique_ptr<Awareness> awareness = std::make_unique<Awareness>();
    std::unique_ptr<BrainState> brain = std::make_unique<BrainState>();
};

} // namespace

std::vector<Trial> dataLocality(int count, const TrialTimer& timer) {
    Agents agents;
    std::vector<WholeAgent> wholes(count);
    std::vector<std::unique_ptr<Entity>> entities(count);
    Random random;
    for (int i = 0; i < count; ++i) {
        const Cell cell{random.below(1024), random.below(1024)};
        const AgentSlot slot = *agents.add(cell, Shape{});
        agents.currentSteps[slot] = {cell, cell + Cell{1, 0}, 0, 1, 3};
        wholes[i] = {.body = agents.bodies[slot], .step = agents.currentSteps[slot]};
        entities[i] = std::make_unique<Entity>();
        *entities[i]->body = agents.bodies[slot];
        *entities[i]->step = agents.currentSteps[slot];
        std::swap(entities[i], entities[random.below(i + 1)]);
    }

    // A run is a whole number of laps, so each ends where it began however often it is repeated.
    CurrentStep lap = agents.currentSteps[0];
    int ticks = 0;
    for (std::uint64_t unused = 0; ticks < 1'000'000 / count || lap.progress > 0; ++ticks)
        advanceStep(lap, agents.positions[0], unused);
    const auto trial = [&](std::string_view variant, auto pass) {
        return timer.time(variant, 1e9 / ticks / count, [&] {
            std::uint64_t digest = 0;
            for (int tick = 0; tick < ticks && !timer.progress.cancelled(); ++tick)
                digest += pass();
            return digest;
        });
    };
    const auto overArrays = [&] {
        std::uint64_t digest = 0;
        agents.forEach([&](AgentSlot slot) { advanceStep(agents.currentSteps[slot], agents.positions[slot], digest); });
        return digest;
    };
    const auto overWholes = [&] {
        std::uint64_t digest = 0;
        for (WholeAgent& agent : wholes)
            if (agent.body.alive) advanceStep(agent.step, agent.position, digest);
        return digest;
    };
    const auto overPointers = [&] {
        std::uint64_t digest = 0;
        for (const auto& entity : entities)
            if (entity->body->alive) advanceStep(*entity->step, *entity->position, digest);
        return digest;
    };
    return {trial("contiguous (engine)", overArrays), trial("whole agents", overWholes),
            trial("pointer chasing", overPointers)};
}

} // namespace gridwright::trials
