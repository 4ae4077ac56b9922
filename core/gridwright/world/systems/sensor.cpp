#include <gridwright/world/systems/sensor.h>

#include <gridwright/base/compiler.h>

#include <cstring>

namespace gridwright {
namespace {

/// It reads eight cells at a time, and so may also heed a wall just to the right of the area.
bool isOpenGround(const SearchMap& map, Rect area) {
    constexpr std::uint64_t blocked = SearchMap::blockedRank * 0x0101010101010101U;
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); x += 8) {
            std::uint64_t ranks = 0;
            std::memcpy(&ranks, map.ranks() + map.indexOf({x, y}), sizeof(ranks));
            if ((ranks & blocked) != 0) return false;
        }
    return true;
}

} // namespace

std::span<Sensor::Sighting> Sensor::around(const Body& watcher, Point eye, const Senses& senses) {
    const Agents& agents = state_.agents;
    const auto radius = static_cast<float>(senses.radius);
    found_.clear();
    grid_.forEachWithin(eye, radius, [&](AgentSlot slot, float squared) {
        GRIDWRIGHT_PREFETCH(&agents.bodies[slot]); // Neighbours on the map are far apart in memory.
        found_.push_back({squared, slot});
    });
    std::erase_if(found_, [&](Sighting other) {
        const Body& body = agents.bodies[other.slot];
        return !body.alive || !body.detectable || body.id == watcher.id ||
               (senses.enemiesOnly && (body.team == 0 || body.team == watcher.team)) ||
               (senses.looksFor && !state_.plan->world->types[body.type].isA(senses.looksFor));
    });
    if (!senses.needsSight) return found_;
    // With many to look at, it is quicker to learn first whether there is any wall in reach.
    const int reach = static_cast<int>(radius) + 1;
    if (4 * std::ssize(found_) > reach &&
        isOpenGround(walls_, Rect::at(cellAt(eye), {1, 1}).grown(reach).intersected(walls_.bounds())))
        return found_;
    std::erase_if(found_, [&](Sighting other) { return !inSight(walls_, eye, agents.positions[other.slot]); });
    return found_;
}

} // namespace gridwright
