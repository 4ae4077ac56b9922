// Where an agent is put, and which way it faces.
#include <gridwright/world/actions/placing.h>

#include <gridwright/grid/nearest_cell.h>
#include <gridwright/world/actions/agent_handle.h>
#include <gridwright/world/state/heading.h>
#include <gridwright/world/state/occupancy.h>

#include <limits>

namespace gridwright {
namespace {

/// How far from a wall's cell a free one is looked for.
constexpr int placingReach = 16;
/// How far from a solid agent's cell room for another is looked for.
constexpr int vacancyReach = 64;

const Navigator& navigatorFor(WorldState& state, const Traits& type) {
    return state.cache.navigator(groundFor(state, type.profile), type.profile, footprintOf(type));
}

Occupancy& occupancyOf(WorldState& state) {
    return state.cache.occupancy(state.agents, state.plan->ground->map);
}

} // namespace

std::optional<Cell> nearestVacant(const SearchMap& map, const Occupancy& occupancy, Cell cell, std::int64_t& work) {
    if (!map.isFree(cell)) return std::nullopt;
    if (occupancy.isVacant(cell, map.mover().size)) return cell;
    const Rect area = Rect::at(cell, {1, 1}).grown(vacancyReach);
    std::vector<bool> seen(area.size().area());
    std::vector<Cell> queue{cell};
    for (std::size_t head = 0; head < queue.size(); ++head)
        for (Moves open = map.moves(map.indexOf(queue[head])) & map.shape().sides(queue[head]); open != 0;) {
            const Cell next = queue[head] + steps[takeFirst(open)];
            if (!area.contains(next)) continue;
            auto mark = seen[(next.y - area.y) * area.width + next.x - area.x];
            if (mark) continue;
            mark = true;
            ++work;
            if (occupancy.isVacant(next, map.mover().size)) return next;
            queue.push_back(next);
        }
    return std::nullopt;
}

std::optional<Cell> vacantBeyondWalls(const SearchMap& map, const Occupancy& occupancy, Cell cell, Rect area) {
    const auto hasRoom = [&](Cell other) { return map.isFree(other) && occupancy.isVacant(other, map.mover().size); };
    return nearestCell(area.intersected(Rect::at(cell, {1, 1}).grown(vacancyReach)), cell, hasRoom, map.shape());
}

Result<Cell> findRoom(WorldState& state, const Traits& type, Rect area) {
    constexpr int tries = 32;
    constexpr std::int64_t costOfALook = 2; // In instructions.
    const Navigator& navigator = navigatorFor(state, type);
    const SearchMap& map = navigator.map();
    const Rect inside = area.intersected(map.bounds());
    if (inside.empty()) return Error{concat(toString(area.origin()), " is off the map")};
    Cell cell = inside.origin();
    for (int i = 0; i < tries && inside.size().area() > 1; ++i) {
        cell = inside.origin() + Cell{state.random.below(inside.width), state.random.below(inside.height)};
        if (map.isFree(cell) && (!type.solid || occupancyOf(state).isVacant(cell, map.mover().size))) break;
    }
    const auto free = navigator.nearestFree(cell, placingReach, cell);
    if (!free) return Error{concat("there is no free cell at or near ", toString(area.origin()))};
    if (!type.solid) return *free;
    std::int64_t work = 0;
    const auto vacant = nearestVacant(map, occupancyOf(state), *free, work);
    state.vm.charge(costOfALook * work);
    if (vacant) return *vacant;
    if (const auto apart = vacantBeyondWalls(map, occupancyOf(state), cell, inside)) return *apart;
    return Error{concat("solid agents fill every cell at or near ", toString(area.origin()))};
}

bool isCrowdedOut(WorldState& state, const Traits& type, Rect area) {
    const Navigator& navigator = navigatorFor(state, type);
    const Rect inside = area.intersected(navigator.map().bounds());
    const Cell middle = inside.origin() + Cell{inside.width / 2, inside.height / 2};
    const auto free = inside.empty() ? std::nullopt : navigator.nearestFree(middle, placingReach, middle);
    std::int64_t uncounted = 0;
    return free && !nearestVacant(navigator.map(), occupancyOf(state), *free, uncounted);
}

Status AgentHandle::teleport(Cell cell, std::string_view cause) {
    if (!body().alive) return {};
    if (body().solid) occupancyOf(state_).remove(slot_); // It is not in its own way.
    const Result<Cell> room = findRoom(state_, traits(), Rect::at(cell, {1, 1}));
    if (room) agents_.put(slot_, *room, state_.shape());
    if (body().solid && occupancyOf(state_).hasOverlaps()) state_.cache.agentsMoved();
    state_.cache.agentAppears(agents_, slot_);
    agents_.teleported = true;
    if (!room) return room.error();
    note(AgentEntryKind::Life, cause, [&] { return "teleported to " + toString(*room); });
    if (body().solid) traffic() = {.since = traffic().since};
    if (currentOrder().kind == OrderKind::Wander) currentOrder().cell = *room;
    if (currentOrder().kind == OrderKind::MoveTo)
        requestRoute("the teleport");
    else
        dropRoute();
    return {};
}

void AgentHandle::setPose(Point position, Point heading) {
    constexpr int reach = 2;
    if (!body().hosted) {
        note(AgentEntryKind::Life, "the game", [] { return "is moved by the game"; });
        body().hosted = true;
        refresh();
        dropRoute();
        agents_.leaveLink(slot_);
        currentStep().start = this->position();
    }
    const Shape shape = state_.shape();
    const Rect bounds = navigator().map().bounds();
    if (const Cell under = shape.cellAt(position); !bounds.contains(under))
        position = shape.centreOf(bounds.clamp(under));
    // A sprite may overlap a wall's cell, and those who chase it need a goal that they can reach.
    Cell cell = bounds.clamp(shape.cellAt(position - middleOffset(shape, body().footprint)));
    if (!navigator().map().isFree(cell)) cell = navigator().nearestFree(cell, reach, currentStep().to).value_or(cell);
    if (cell != currentStep().to) dropRoute();
    currentStep() = {.from = cell, .to = cell, .start = currentStep().start, .end = position};
    currentOrder().offCentre = false;
    agents_.positions[slot_] = position;
    state_.cache.agentsMoved();
    if (heading.squaredLength() < std::numeric_limits<float>::min()) return;
    agents_.turns.erase(slot_);
    currentOrder().heading = unitOf(heading);
    currentOrder().face(nearestHeading(shape, currentOrder().heading));
}

Status AgentHandle::release() {
    if (!body().hosted) return {};
    body().hosted = false;
    refresh();
    agents_.put(slot_, currentStep().to, state_.shape());
    state_.cache.agentsMoved();
    return teleport(currentStep().to, "the game let it go");
}

void AgentHandle::face(Point direction) {
    currentOrder().face(nearestHeading(state_.shape(), direction));
    agents_.aim(slot_, unitOf(direction), traits().turnRate);
}

} // namespace gridwright
