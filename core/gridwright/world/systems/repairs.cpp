// Moves agents out of new walls and out of each other, and repairs their routes, when the ground or their bodies
// change.
#include <gridwright/world/systems/world_systems.h>

#include <gridwright/grid/nearest_cell.h>
#include <gridwright/world/actions/agent_handle.h>
#include <gridwright/world/actions/placing.h>
#include <gridwright/world/state/heading.h>
#include <gridwright/world/state/occupancy.h>

#include <ranges>

namespace gridwright {
namespace {

bool touches(Rect area, Cell from, Cell to) {
    return !Rect::spanning(from, to).intersected(area).empty();
}

/// Whether the route can still be walked. Only the parts in the changed area need a look.
bool isClear(const Navigator& navigator, Cell from, const std::vector<Cell>& route, Rect area) {
    for (const Cell waypoint : route | std::views::reverse) {
        if (!touches(area, from, waypoint)) from = waypoint;
        while (from != waypoint) {
            const Cell next = navigator.toward(from, waypoint);
            if (!navigator.moveBetween(std::exchange(from, next), next)) return false;
        }
    }
    return true;
}

/// Finds the nearest free cell. It remembers the squares that have none in reach, as when a whole crowd is walled in.
class FreeCellFinder {
public:
    std::optional<Cell> near(const Navigator& navigator, Cell cell, Cell preferred) {
        constexpr int reach = 64;
        constexpr int side = 16;
        const SearchMap& map = navigator.map();
        const auto isFree = [&](Cell other) { return map.isFree(other); };
        const Cell square{cell.x / side, cell.y / side};
        const Destination key{map.mover().profile.id, square.x, square.y, map.mover().size};
        if (buried_.contains(key)) return std::nullopt;
        const auto found = navigator.nearestFree(cell, reach, preferred);
        if (!found && !nearestCell(Rect::at(square * side, {side, side}).grown(reach), cell, isFree))
            buried_.insert(key);
        return found;
    }

private:
    std::set<Destination> buried_;
};

/// Whether the agent can still stand where it does, or finish the move that it has begun.
bool isLegal(const AgentHandle& agent) {
    const CurrentStep& step = agent.currentStep();
    if (step.from == step.to) return agent.navigator().map().isFree(step.to);
    const auto move = agent.navigator().moveBetween(step.from, step.to);
    return move && (move->isLink || agent.currentOrder().link != LinkStage::Inside);
}

/// Returns whether the agent had to be moved.
bool stepOutOfWalls(Agents& agents, const AgentHandle& agent, FreeCellFinder& refuges) {
    const Navigator& navigator = agent.navigator();
    const SearchMap& map = navigator.map();
    const CurrentStep& step = agent.currentStep();
    if (isLegal(agent) || (agent.body().hosted && map.bounds().contains(step.to))) return false;
    const Cell here =
        map.bounds().clamp(cellUnder(map, agent.position() - middleOffset(map.shape(), agent.body().footprint)));
    // Among barriers, the way back may be barred.
    const bool goesBack = !map.isFree(here) && map.isFree(step.from) && !map.hasBarriers();
    const Cell refuge = goesBack ? step.from : refuges.near(navigator, here, step.from).value_or(here);
    const bool inLink = agent.currentOrder().link == LinkStage::Inside;
    agent.note(AgentEntryKind::Life, inLink ? "its link was cut" : "a wall was painted there",
               [&] { return "pushed to " + toString(refuge); });
    agents.put(agent.slot(), refuge, map.shape());
    return true;
}

/// Finds room for the solid agents that were `pushed`, which is by slot. With `checksAll`, also for any other that
/// overlaps an earlier one. Marks those that it moves.
void separateSolids(TickContext& context, std::vector<bool>& pushed, bool checksAll) {
    WorldState& state = context.state();
    Agents& agents = state.agents;
    Occupancy occupancy;
    occupancy.reset(agents, state.plan->ground->map);
    agents.forEach([&](AgentSlot slot) {
        if (!agents.bodies[slot].solid || pushed[slot]) return;
        pushed[slot] = checksAll && !occupancy.fits(slot);
        if (!pushed[slot]) occupancy.add(slot);
    });
    agents.forEach([&](AgentSlot slot) {
        if (!agents.bodies[slot].solid || !pushed[slot]) return;
        const AgentHandle agent(context, slot);
        const Cell here = agent.currentStep().to;
        std::int64_t uncounted = 0;
        const SearchMap& map = agent.navigator().map();
        std::optional<Cell> vacant = nearestVacant(map, occupancy, here, uncounted);
        if (!vacant && map.isFree(here)) vacant = vacantBeyondWalls(map, occupancy, here, map.bounds());
        const Cell room = vacant.value_or(here);
        if (room != here)
            agent.note(AgentEntryKind::Life, "another agent is there", [&] { return "pushed to " + toString(room); });
        agents.put(slot, room, state.shape());
        occupancy.add(slot);
    });
}

void repairRoute(AgentHandle agent, AgentExtras& own, GroundChange change, bool pushed) {
    CurrentOrder& current = agent.currentOrder();
    if (current.routing != Routing::Own && current.routing != Routing::Flow) return;
    const bool barred =
        pushed || change.rewired || !isClear(agent.navigator(), agent.currentStep().to, own.route, change.area);
    // A smoothed line needs more room than its steps do.
    const bool smoothed = agent.navigator().map().mover().profile.gait != Gait::Straight;
    if (barred || (smoothed && touches(change.area.grown(1), own.line.from, own.line.to))) own.line = {};
    if (current.routing == Routing::Flow) {
        if (barred) own.route.clear();
        ++own.flowChanges;
        if (!agent.mayJoinFlow()) agent.requestRoute("the ground keeps changing");
    } else if (barred) {
        agent.replan(change.rewired ? "the map's links or its shape changed" : "a wall was painted across its path");
    } else if (current.fallsShort && current.kind == OrderKind::Follow) {
        agent.replan("the ground changed");
    }
}

} // namespace

void reactToShape(WorldState& state, Shape before) {
    Agents& agents = state.agents;
    const Shape shape = state.shape();
    agents.turns.clear();
    agents.forEach([&](AgentSlot slot) {
        agents.put(slot, before.cellAt(agents.positions[slot] - middleOffset(before, agents.bodies[slot].footprint)),
                   shape);
        CurrentOrder& current = agents.currentOrders[slot];
        current.face(nearestHeading(shape, current.heading));
    });
    const auto carry = [&](auto& pool) {
        pool.forEach([&](std::uint32_t slot) {
            pool[slot].position = fromColumnAndRow(shape, toColumnAndRow(before, pool[slot].position));
        });
    };
    carry(agents.projectiles);
    carry(agents.bursts);
    agents.projectiles.forEach(
        [&](std::uint32_t slot) { agents.projectiles[slot].origin = agents.projectiles[slot].position; });
}

void reactToGround(TickContext& context, GroundChange change) {
    Agents& agents = context.state().agents;
    // A wide agent is affected from farther away, and a rhombus leans.
    int widest = 1;
    for (const Traits& type : context.state().plan->world->types)
        widest = std::max(widest, footprintOf(type));
    change.area = change.area.grown(2 * (widest - 1));
    FreeCellFinder refuges;
    std::vector<bool> pushed(agents.bodies.made());
    bool solidsMoved = change.bodiesChanged;
    agents.forEach([&](AgentSlot slot) {
        const CurrentStep& step = agents.currentSteps[slot];
        if (!touches(change.area, step.from, step.to) || !stepOutOfWalls(agents, {context, slot}, refuges)) return;
        pushed[slot] = true;
        solidsMoved |= agents.bodies[slot].solid;
    });
    if (solidsMoved) separateSolids(context, pushed, change.bodiesChanged);
    agents.forEach([&](AgentSlot slot) {
        if (agents.currentOrders[slot].routing == Routing::None) return;
        if (AgentExtras* own = agents.extras.find(slot)) repairRoute({context, slot}, *own, change, pushed[slot]);
    });
}

} // namespace gridwright
