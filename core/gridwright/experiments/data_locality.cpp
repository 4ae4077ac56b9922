// One pass over all agents, with their components laid out in three ways.
#include <gridwright/experiments/trials.h>

#include <gridwright/base/random.h>
#include <gridwright/world/state/agents.h>

namespace gridwright::trials {
namespace {

/// As the move system does between two cells, but round and round. The digest takes in each new position.
void glide(Stride& stride, Point& position, std::uint64_t& digest) {
    stride.progress += stride.speed / 60 / stride.length;
    if (stride.progress >= 1) stride.progress = 0;
    position = centreOf(stride.from) + centreOf(stride.to - stride.from) * stride.progress;
    digest += std::bit_cast<std::uint64_t>(position);
}

struct WholeAgent {
    Body body;
    Point position;
    Point earlierPosition;
    Stride stride;
    CurrentOrder errand;
    Perception perception;
    BrainState mind;
    Origin origin;
};

struct Entity {
    std::unique_ptr<Body> body = std::make_unique<Body>();
    std::unique_ptr<Point> position = std::make_unique<Point>();
    std::unique_ptr<Stride> stride = std::make_unique<Stride>();
    std::unique_ptr<CurrentOrder> errand = std::make_unique<CurrentOrder>();
    std::unique_ptr<Perception> perception = std::make_unique<Perception>();
    std::unique_ptr<BrainState> mind = std::make_unique<BrainState>();
};

} // namespace

std::vector<Trial> dataLocality(int count, const Progress& progress) {
    Agents agents;
    std::vector<WholeAgent> wholes(count);
    std::vector<std::unique_ptr<Entity>> entities(count);
    Random random;
    for (int i = 0; i < count; ++i) {
        const Cell cell{random.below(1024), random.below(1024)};
        const AgentSlot slot = *agents.add(cell);
        agents.strides[slot] = {cell, cell + Cell{1, 0}, 0, 1, 3};
        wholes[i] = {.body = agents.bodies[slot], .stride = agents.strides[slot]};
        entities[i] = std::make_unique<Entity>();
        *entities[i]->body = agents.bodies[slot];
        *entities[i]->stride = agents.strides[slot];
        std::swap(entities[i], entities[random.below(i + 1)]);
    }

    // A run is a whole number of laps, so each ends where it began however often it is repeated.
    Stride lap = agents.strides[0];
    int ticks = 0;
    for (std::uint64_t unused = 0; ticks < 1'000'000 / count || lap.progress > 0; ++ticks)
        glide(lap, agents.positions[0], unused);
    const auto trial = [&](std::string_view variant, auto pass) {
        return timed(variant, 1e9 / ticks / count, progress, [&] {
            std::uint64_t digest = 0;
            for (int tick = 0; tick < ticks && !progress.cancelled(); ++tick)
                digest += pass();
            return digest;
        });
    };
    const auto overArrays = [&] {
        std::uint64_t digest = 0;
        agents.forEach([&](AgentSlot slot) { glide(agents.strides[slot], agents.positions[slot], digest); });
        return digest;
    };
    const auto overWholes = [&] {
        std::uint64_t digest = 0;
        for (WholeAgent& agent : wholes)
            if (agent.body.alive) glide(agent.stride, agent.position, digest);
        return digest;
    };
    const auto overPointers = [&] {
        std::uint64_t digest = 0;
        for (const auto& entity : entities)
            if (entity->body->alive) glide(*entity->stride, *entity->position, digest);
        return digest;
    };
    return {trial("contiguous (engine)", overArrays), trial("whole agents", overWholes),
            trial("pointer chasing", overPointers)};
}

} // namespace gridwright::trials
