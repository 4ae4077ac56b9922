#include <gridwright/world/systems/rerouter.h>

#include <gridwright/world/state/heading.h>
#include <gridwright/world/systems/gate_bars.h>
#include <gridwright/world/systems/route.h>

#include <bitset>

namespace gridwright {
namespace {

/// How often one order may take a long way round, or choose its place in a gathering.
constexpr int mostReroutes = 64;

float patienceOf(const AgentHandle& agent) {
    return static_cast<float>(toSeconds(agent.traits().patience));
}

} // namespace

bool isFrozen(const WorldState& state, AgentSlot slot) {
    return state.agents.currentSteps[slot].speed == 0 ||
           state.scheduler.clocks().step(state.agents.bodies[slot].clock) == Duration{};
}

bool isIdle(const WorldState& state, AgentSlot slot) {
    const Agents& agents = state.agents;
    const OrderKind kind = agents.currentOrders[slot].kind;
    const bool content = kind == OrderKind::None || kind == OrderKind::Wait || kind == OrderKind::Prompt ||
                         (kind == OrderKind::Follow && agents.traffic[slot].resting);
    return (content && agents.currentSteps[slot].progress >= 1) || isFrozen(state, slot);
}

bool isImmovable(const WorldState& state, AgentSlot slot) {
    return traitsOf(state, slot).standsFirm ? isIdle(state, slot) : isFrozen(state, slot);
}

/// One that keeps moving gets a head start, so that several pass a door in a row before the other side has its turn.
Rank rankOf(const Agents& agents, AgentSlot slot) {
    constexpr Tick headStart = 1800;
    constexpr float mostStepsLost = 2;
    const OrderKind kind = agents.currentOrders[slot].kind;
    if (kind == OrderKind::None || kind == OrderKind::Wander) return {INT64_MAX, slot};
    const TrafficState& own = agents.traffic[slot];
    const bool keepsMoving = own.waited * agents.currentSteps[slot].speed < mostStepsLost;
    return {own.since - (keepsMoving ? headStart : 0), slot};
}

std::vector<Rerouter::Stop> Rerouter::ahead(std::size_t count) const {
    std::vector<Stop> stops;
    stops.reserve(count);
    RouteCursor cursor(navigator_, here_, state_.agents.extrasOf(agent_.slot()).route,
                       fieldOf(agent_, navigator_, state_.agents.paths));
    for (Stop last{here_}; stops.size() < count && cursor.advance(); stops.push_back(last))
        last = {cursor.cell(), cursor.left(), last.length + map_.openLength(last.cell, cursor.cell())};
    return stops;
}

bool Rerouter::hasPassingPlace() const {
    constexpr int reach = 64;
    RouteCursor cursor(navigator_, here_, state_.agents.extrasOf(agent_.slot()).route,
                       fieldOf(agent_, navigator_, state_.agents.paths));
    for (int passed = 0; passed < reach; ++passed) {
        if (!cursor.advance()) return false;
        if (std::popcount(map_.moves(map_.indexOf(cursor.cell()))) + navigator_.linksFrom(cursor.cell()).size() > 2)
            break;
    }
    return true;
}

std::optional<AgentSlot> Rerouter::idlerOn(Cell cell) const {
    std::optional<AgentSlot> other;
    const bool found = occupancy_ && anyCellUnder(map_.shape(), cell, map_.mover().size, [&](Cell under) {
                           other = occupancy_->holder(under);
                           return other && other != agent_.slot() && isIdle(state_, *other);
                       });
    return found ? other : std::nullopt;
}

/// A door that the agent can open does not count.
bool Rerouter::isGated(Cell from, Cell to) const {
    if (!hasGates(state_) || gateBarOf(state_, map_, from, to) == GateBar::None) return false;
    const auto gate = gateAt(state_, to);
    return !map_.mover().profile.opensDoors || !gate || state_.ground.gates()[*gate].locked;
}

/// A guess at the time that the agent would lose on the cell, as the cost of the steps that it could take instead.
std::optional<Distance> Rerouter::tollOf(Cell from, Cell to) const {
    constexpr float inTheSameStream = 0.25F;
    constexpr float queueing = 1.5F;
    constexpr float nudging = 3;
    constexpr float most = 6;
    if (isGated(from, to)) return std::nullopt;
    const auto other = holderOf(to);
    if (!other) return 0;
    if (isImmovable(state_, *other)) return std::nullopt;
    const CurrentStep& step = state_.agents.currentSteps[*other];
    const Cell along = step.to - step.from;
    const bool sameWay = along.x * (to.x - from.x) + along.y * (to.y - from.y) > 0;
    const float slower = std::max(agent_.currentStep().speed / step.speed - 1, 0.0F);
    const float lost = isIdle(state_, *other) ? nudging : sameWay ? inTheSameStream : queueing;
    const auto cell = map_.indexOf(to);
    return static_cast<Distance>(std::min(lost + 2 * slower, most) * straightLength) * map_.weight(cell, cell);
}

/// `way` has its last cell first.
std::int64_t Rerouter::lengthOf(std::span<const Cell> way) const {
    std::int64_t length = 0;
    for (std::size_t i = 0; i < way.size(); ++i)
        length += map_.openLength(way[i], i + 1 < way.size() ? way[i + 1] : here_);
    return length;
}

std::optional<Cell> Rerouter::sidestep(const std::function<bool(Cell)>& canEnter) {
    constexpr std::size_t reach = 5;
    constexpr std::size_t mostCells = 64;
    const std::vector<Stop> stops = ahead(reach);
    if (stops.size() < 2) return std::nullopt;
    const SearchMap::Index start = map_.indexOf(here_);
    const Distance oneStep = straightLength * map_.weight(start, start);
    const std::optional<AgentSlot> blocker = holderOf(stops.front().cell);
    Distance staying = blocker ? 0 : oneStep / 2; // Somebody is passing, or has reserved it.
    Cell last = here_;
    const auto tollTo = [&](Cell from, Cell to) -> std::optional<Distance> {
        if (from == here_ && (to == stops.front().cell || holderOf(to) || !canEnter(to))) return std::nullopt;
        if (blocker && to != stops.back().cell && holderOf(to) == blocker) return std::nullopt; // It may be wide.
        return to == stops.back().cell && !isGated(from, to) ? 0 : tollOf(from, to);
    };
    for (const Stop& stop : stops) {
        const auto move = map_.moveBetween(last, stop.cell);
        if (!move) return std::nullopt;
        const bool isLast = &stop == &stops.back();
        staying += move->distance + (isLast ? 0 : tollOf(last, stop.cell).value_or(8 * oneStep));
        last = stop.cell;
    }
    std::int64_t uncounted = 0;
    const std::vector<Cell> way = findDetour(map_, here_, last, tollTo, uncounted, {mostCells, staying - 1});
    if (way.empty()) return std::nullopt;
    TrafficState& traffic = agent_.traffic();
    const std::int64_t setback = traffic.setback + lengthOf(way) - stops.back().length;
    // One that has lost ground, or much time, dodges only if that gets it on. Or it would bounce between two cells, and
    // never insist on its right of way.
    const bool isBehind = traffic.setback > 0 || traffic.waited > patienceOf(agent_) / 4;
    if (isBehind && setback >= map_.openLength(here_, way.back())) return std::nullopt;
    traffic.setback = setback;
    spliceRoute(agent_.extras(), stops.back().left, way);
    return way.back();
}

bool Rerouter::goRound() {
    constexpr std::size_t reach = 32;
    constexpr std::size_t mostCells = 2048;
    if (state_.agents.paths.detourDebt > state_.world().settings.pathBudget ||
        agent_.traffic().reroutes >= mostReroutes || !goRound(reach, mostCells, false))
        return false;
    ++agent_.traffic().reroutes;
    return true;
}

/// Rejoins the route at the last free cell within `reach`, if that is beyond something that it avoids.
bool Rerouter::goRound(std::size_t reach, std::size_t cells, bool avoidsQueues) {
    const auto isBarred = [&](Cell from, Cell to) {
        const auto other = avoidsQueues ? holderOf(to) : std::nullopt;
        return isGated(from, to) || (other && state_.agents.currentSteps[*other].progress >= 1) || idlerOn(to);
    };
    std::vector<Stop> stops = ahead(reach);
    if (stops.empty() || !isBarred(here_, stops.front().cell)) return false;
    // If the route ends on a cell that is taken, the agent can still get next to that.
    const bool mayEndBarred = stops.size() < reach && stops.size() > 1;
    while (!mayEndBarred && !stops.empty() && isBarred(stops.back().cell, stops.back().cell))
        stops.pop_back();
    if (stops.empty()) return false;
    const Cell end = stops.back().cell;
    const auto toll = [&](Cell from, Cell to) {
        return (to == end ? isGated(from, to) : isBarred(from, to)) ? std::nullopt : std::optional<Distance>(0);
    };
    // Most who look are hemmed in, and a small search is enough to tell.
    constexpr std::int64_t few = 64;
    std::int64_t budget = 0;
    std::vector<Cell> way = findDetour(map_, here_, end, toll, budget, {few});
    if (way.empty() && -budget == few) way = findDetour(map_, here_, end, toll, budget, {cells});
    state_.agents.paths.detourDebt -= budget;
    if (way.empty()) return false;
    spliceRoute(agent_.extras(), stops.back().left, way);
    agent_.traffic().setback = 0;
    return true;
}

void Rerouter::rejoinFrom(Cell cell) {
    constexpr std::size_t reach = 4;
    const Routing routing = agent_.currentOrder().routing;
    if (routing != Routing::Own && routing != Routing::Flow) return;
    AgentExtras& own = agent_.extras();
    Stop best{here_, own.route.size()};
    const auto addedBy = [&](const Stop& stop) { return map_.openLength(cell, stop.cell) - stop.length; };
    for (const Stop& stop : ahead(reach))
        if ((stop.cell == cell || (isStep(map_, cell, stop.cell) && !isGated(cell, stop.cell))) &&
            addedBy(stop) <= addedBy(best))
            best = stop;
    agent_.traffic().setback += addedBy(best);
    spliceRoute(own, best.left, std::array{best.cell});
}

bool Rerouter::meetsGathering(AgentSlot other) const {
    constexpr std::size_t longestQueue = 32;
    const CurrentOrder& current = agent_.currentOrder();
    if (current.kind != OrderKind::MoveTo) return false;
    const Agents& agents = state_.agents;
    const bool spreads = agents.traffic[other].gathering && agents.currentOrders[other].cell == current.cell;
    if (agent_.traffic().gathering || spreads) return agents.currentSteps[other].progress >= 1 || isIdle(state_, other);
    if (!isIdle(state_, other) || !idlerOn(current.cell)) return false;
    if (state_.agents.traffic[other].restsFor == current.cell) return true;
    const std::vector<Stop> stops = ahead(longestQueue);
    return !stops.empty() && stops.back().cell == current.cell &&
           std::ranges::all_of(stops, [&](const Stop& stop) { return idlerOn(stop.cell).has_value(); });
}

/// A place has to touch the gathering, or it could be on the wrong side of a wall.
std::vector<Cell> Rerouter::wayToPlace(bool throughQueues) const {
    constexpr int reach = 12;
    constexpr int side = 2 * reach + 1;
    constexpr float stepsForACell = 4; // What it would walk to get one cell nearer. More, and it circles the rim.
    const Agents& agents = state_.agents;
    const Cell goal = agent_.currentOrder().cell;
    const auto holder = idlerOn(goal);
    struct Visit {
        Cell cell;
        std::size_t parent = 0;
        float walked = 0; ///< In steps.
    };
    std::vector<Visit> visits{{here_}};
    const Rect area = Rect::at(here_, {1, 1}).grown(reach);
    const auto placeOf = [&](Cell cell) { return (cell.y - area.y) * side + cell.x - area.x; };
    std::bitset<std::size_t{side} * side> seen;
    seen.set(placeOf(here_));
    const auto costOf = [&](const Visit& visit) {
        return std::sqrt(static_cast<float>(map_.squaredLength(visit.cell, goal))) + visit.walked / stepsForACell;
    };
    std::size_t best = 0;
    for (std::size_t head = 0; head < visits.size(); ++head) {
        const Cell cell = visits[head].cell;
        bool touches = false;
        for (Moves open = map_.moves(map_.indexOf(cell)); open != 0;) {
            const Cell next = cell + steps[takeFirst(open)];
            if (!area.contains(next) || seen[placeOf(next)] || isGated(cell, next)) continue;
            const auto other = holderOf(next);
            if (other && (throughQueues ? isIdle(state_, *other) : agents.currentSteps[*other].progress >= 1)) {
                touches = touches || other == holder || agents.traffic[*other].restsFor == goal;
            } else {
                seen.set(placeOf(next));
                visits.push_back({next, head, visits[head].walked + 1});
            }
        }
        if (touches && costOf(visits[head]) < costOf(visits[best]) && !holderOf(cell)) best = head;
    }
    std::vector<Cell> way;
    for (; best != 0; best = visits[best].parent)
        way.push_back(visits[best].cell);
    return way;
}

/// The agent looks again when it gets to its place, since it sees only the nearby part of the gathering's rim.
bool Rerouter::gather(std::optional<AgentSlot> other) {
    TrafficState& traffic = agent_.traffic();
    const bool mayLook = traffic.reroutes < mostReroutes;
    if (mayLook && !idlerOn(agent_.currentOrder().cell)) {
        ++traffic.reroutes;
        agent_.requestRoute("its goal is free again");
        return true;
    }
    if (std::vector<Cell> way = mayLook ? wayToPlace(false) : std::vector<Cell>(); !way.empty()) {
        agent_.note(AgentEntryKind::Path, "its goal is taken", [&] { return "heads for " + toString(way.front()); });
        agent_.dropRoute();
        agent_.currentOrder().routing = Routing::Own;
        agent_.extras().route = std::move(way);
        ++traffic.reroutes;
        traffic.gathering = true;
        traffic.setback = 0;
        return true;
    }
    // One that is hemmed in lets those behind it go first. Or a whole queue would arrive where it stands.
    traffic.gathering = other && mayLook && traffic.waited < patienceOf(agent_) && !wayToPlace(true).empty();
    if (other && (traffic.gathering || !isIdle(state_, *other))) return false;
    agent_.finishOrder();
    return true;
}

void Rerouter::hearOfProgress(AgentSlot other) {
    const Agents& agents = state_.agents;
    const TrafficState& theirs = agents.traffic[other];
    const bool advances = theirs.advancing && agents.currentSteps[other].progress < 1 && !isFrozen(state_, other);
    const Tick movedAt = advances ? state_.tick : theirs.movedAt;
    TrafficState& own = agent_.traffic();
    if (movedAt <= own.movedAt) return;
    own.movedAt = movedAt;
    own.stalled = 0;
}

void Rerouter::wait(float seconds, std::optional<AgentSlot> other) {
    constexpr int mostOtherWays = 3;
    constexpr std::size_t reach = 64;
    constexpr std::size_t mostCells = 32'768;
    constexpr std::uint32_t ticksBetweenLooks = 8;
    constexpr float mostPatiences = 60; // Whatever progress others make.
    const Agents& agents = state_.agents;
    const OrderKind kind = agent_.currentOrder().kind;
    TrafficState& traffic = agent_.traffic();
    const float patience = patienceOf(agent_);
    ++traffic.ticksHeld;
    traffic.waited += seconds;
    if (kind == OrderKind::None || kind == OrderKind::Wander || traffic.resting) return;
    traffic.stalled += seconds;
    if (other) hearOfProgress(*other);
    // In a throng the one that has the right of way is seldom straight ahead, so news also spreads sideways.
    if (other && traffic.ticksHeld % ticksBetweenLooks == 1 && !isIdle(state_, *other))
        for (const Cell step : steps)
            if (const auto beside = holderOf(here_ + step)) hearOfProgress(*beside);
    if (traffic.stalled <= patience && traffic.waited <= mostPatiences * patience) return;
    const bool mayLook = agents.paths.detourDebt <= state_.world().settings.pathBudget;
    if (!mayLook && traffic.stalled < 2 * patience) return;
    if (mayLook && traffic.otherWays < mostOtherWays && goRound(reach, mostCells, true)) {
        ++traffic.otherWays;
        traffic.waited = traffic.stalled = 0;
        return agent_.note(AgentEntryKind::Path, causeFor(other), [] { return "goes another way"; });
    }
    if (traffic.gathering && other) return agent_.finishOrder();
    if (!agent_.currentOrder().nearest) return agent_.finishOrder(causeFor(other));
    // It is as near as it can get. A follower goes on waiting there.
    traffic.waited = traffic.stalled = 0;
    if (kind != OrderKind::MoveTo) return;
    agent_.finishOrder();
    traffic.restsFor = TrafficState::nowhere;
}

std::string Rerouter::causeFor(std::optional<AgentSlot> other) const {
    if (!other) return "a gate stays closed";
    return (agent_.body().traced ? labelOf(state_, *other) : "one") + " stands in its way";
}

} // namespace gridwright
