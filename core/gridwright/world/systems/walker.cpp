#include <gridwright/world/systems/walker.h>

#include <gridwright/world/actions/trigger_events.h>
#include <gridwright/world/state/heading.h>
#include <gridwright/world/systems/gate_bars.h>
#include <gridwright/world/systems/rerouter.h>
#include <gridwright/world/systems/route.h>

namespace gridwright {
namespace {

/// Whether the arrow keys are moving the agent.
bool isSteered(const AgentHandle& agent) {
    const CurrentOrder& current = agent.currentOrder();
    return agent.body().player &&
           (current.kind == OrderKind::None || (current.kind == OrderKind::Step && current.cell != Cell{}));
}

std::optional<Cell> cheapestExit(const Navigator& navigator, Cell here) {
    const std::span<const LinkEnd> links = navigator.linksFrom(here);
    if (links.empty()) return std::nullopt;
    return navigator.map().cellOf(std::ranges::min(links, {}, &LinkEnd::distance).other);
}

} // namespace

Walker::Walker(TickContext& context)
    : context_(context), state_(context.state()), agents_(state_.agents), shape_(state_.shape()),
      navigators_(state_.plan->world->types.size()) {}

void Walker::walk(AgentSlot slot, float seconds) {
    for (int taken = 0; taken < maxMovesInATick && agents_.currentSteps[slot].progress >= 1; ++taken) {
        const std::optional<NextMove> move = plan(slot, seconds, nullptr);
        if (!move) return;
        if (move->gated) {
            hold(slot, *move);
            return Rerouter(context_, slot, navigatorOf(slot), nullptr).wait(seconds, std::nullopt);
        }
        take(slot, *move);
        seconds = advance(slot, seconds);
    }
}

std::optional<NextMove> Walker::plan(AgentSlot slot, float& seconds, const Occupancy* occupancy) {
    AgentHandle agent(context_, slot);
    const CurrentOrder& current = agent.currentOrder();
    if (!current.offCentre) return planOrder(agent, seconds, occupancy);
    const NextMove toCentre{agent.currentStep().to};
    const bool routed = current.kind == OrderKind::MoveTo || current.kind == OrderKind::Follow;
    if (!routed || agent.isAtGoal()) return toCentre;
    const std::optional<NextMove> move = planOrder(agent, seconds, occupancy);
    if (!move && current.routing == Routing::Asked && !occupancy) return std::nullopt; // It is about to go on.
    return move && canStartHere(slot, *move) ? move : toCentre;
}

std::optional<NextMove> Walker::planOrder(AgentHandle& agent, float& seconds, const Occupancy* occupancy) {
    const AgentSlot slot = agent.slot();
    const Navigator& navigator = navigatorOf(slot);
    const Cell here = agent.currentStep().to;
    CurrentOrder& current = agent.currentOrder();
    for (int tries = 0; tries < maxMovesInATick; ++tries) {
        const bool ledIn = isLedIntoLink(agent);
        agents_.leaveLink(slot);
        const std::optional<Cell> next =
            ledIn ? cheapestExit(navigator, here).value_or(here) : choose(agent, seconds, occupancy);
        if (!next) break;
        if (*next == here) continue;
        std::optional<NextMove> move = moveTo(slot, *next);
        if (!move) {
            face(slot, *next, shape_.centreOf(*next) - shape_.centreOf(here));
            if (current.kind == OrderKind::None) break;
            agent.finishOrder("a wall is in the way");
            continue;
        }
        move->ledIn = ledIn;
        if (move->isLink) {
            current.link = LinkStage::Waiting;
            agents_.crossings[slot] = {.exit = *next, .steered = isSteered(agent)};
            if (!ledIn && isSteered(agent)) current.amount = 0; // The key is spent, even if the player must wait.
        }
        if (agent.currentStep().speed == 0) break;
        if (move->gated && goesRoundCorner(agent, *next)) continue;
        if (move->gated) {
            openDoorsOnTheWay(context_, slot, navigator.map(), here, *next);
            move->gated = gateBarOf(state_, navigator.map(), here, *next) != GateBar::None;
        }
        if (current.routing != Routing::None)
            if (const RouteLine& line = agents_.extrasOf(slot).line; line.steps > 0)
                move->offset = offsetToLine(shape_, line, *next);
        return move;
    }
    return std::nullopt;
}

std::optional<NextMove> Walker::moveTo(AgentSlot slot, Cell to) {
    const Navigator& navigator = navigatorOf(slot);
    const Cell here = agents_.currentSteps[slot].to;
    const auto move = navigator.moveBetween(here, to);
    if (!move) return std::nullopt;
    return NextMove{.to = to,
                    .cost = move->cost,
                    .isLink = move->isLink,
                    .gated = hasGates(state_) && gateBarOf(state_, navigator.map(), here, to) != GateBar::None};
}

/// Routes ignore gates, so a diagonal step may cut the corner of one. This makes two straight steps of it.
bool Walker::goesRoundCorner(const AgentHandle& agent, Cell next) {
    const SearchMap& map = navigatorOf(agent.slot()).map();
    const Cell here = agent.currentStep().to;
    if (agent.currentOrder().routing == Routing::None || gateBarOf(state_, map, here, next) != GateBar::Corner)
        return false;
    for (const Cell side : cornersOf(here, next)) {
        if (!isStep(map, here, side) || !isStep(map, side, next) || gateBarOf(state_, map, here, side) != GateBar::None)
            continue;
        spliceRoute(agent.extras(), agent.extras().route.size(), std::array{next, side});
        return true;
    }
    return false;
}

bool Walker::canStartHere(AgentSlot slot, const NextMove& move) {
    if (!agents_.currentOrders[slot].offCentre) return true;
    const Navigator& navigator = navigatorOf(slot);
    const AgentExtras& own = agents_.extrasOf(slot);
    const bool keepsToLine = own.line.steps > 0 && own.route.back() == move.to && !move.isLink;
    return keepsToLine ||
           RouteSmoother(state_, navigator, slot, nullptr).isOpen(agents_.currentSteps[slot].to, move.to);
}

void Walker::take(AgentSlot slot, const NextMove& move) {
    const AgentHandle agent(context_, slot);
    const CurrentStep& step = agent.currentStep();
    CurrentOrder& current = agent.currentOrder();
    begin(slot, move);
    if (step.from == step.to) return;
    if (current.kind == OrderKind::Step && !move.ledIn) --current.amount;
    if (!move.isLink) {
        face(slot, move.to, step.end - step.start);
        if (!move.ledIn && isSteered(agent) && cheapestExit(navigatorOf(slot), move.to))
            current.link = LinkStage::Approaching;
    }
    if (slot >= agents_.traffic.size()) return;
    TrafficState& traffic = agents_.traffic[slot];
    traffic.ticksHeld = 0;
    traffic.setback -= navigatorOf(slot).map().openLength(step.from, step.to);
    traffic.advancing = traffic.setback < 0;
    if (!traffic.advancing) return;
    traffic.setback = 0;
    traffic.waited = traffic.stalled = 0;
    traffic.movedAt = state_.tick;
}

void Walker::begin(AgentSlot slot, const NextMove& move) {
    constexpr float shortest = 1e-4F;
    CurrentStep& step = agents_.currentSteps[slot];
    CurrentOrder& current = agents_.currentOrders[slot];
    const Cell here = step.to;
    const bool wasOffCentre = current.offCentre;
    current.offCentre = move.offset != Point{};
    step.from = here;
    step.to = move.to;
    step.progress = 0;
    step.length = move.cost;
    if (move.isLink) {
        current.link = LinkStage::Inside;
        agents_.crossings[slot] = {.exit = move.to};
        return;
    }
    agents_.leaveLink(slot);
    step.end = middleOf(shape_, move.to, agents_.bodies[slot].footprint) + move.offset;
    if (!wasOffCentre && !current.offCentre) return;
    const SearchMap& map = navigatorOf(slot).map();
    const float terrainCost = here == move.to
                                  ? static_cast<float>(map.costAt(map.indexOf(here))) / unitCost
                                  : move.cost / std::sqrt(static_cast<float>(map.squaredLength(here, move.to)));
    step.length = std::max(terrainCost * std::sqrt((step.end - step.start).squaredLength()), shortest);
}

void Walker::hold(AgentSlot slot, const NextMove& move) {
    const CurrentStep& step = agents_.currentSteps[slot];
    if (agents_.currentOrders[slot].offCentre)
        begin(slot, {step.to});
    else if (!move.isLink)
        face(slot, move.to, shape_.centreOf(move.to) - shape_.centreOf(step.to));
}

void Walker::face(AgentSlot slot, Cell to, Point way) {
    agents_.currentOrders[slot].face(headingOf(shape_, agents_.currentSteps[slot].from, to));
    if (way != Point{}) agents_.aim(slot, unitOf(way), traitsOf(state_, slot).turnRate);
}

void Walker::land(AgentSlot slot) {
    CurrentStep& step = agents_.currentSteps[slot];
    step.progress = 1;
    step.from = step.to;
    agents_.positions[slot] = step.start = step.end;
}

float Walker::advance(AgentSlot slot, float seconds) {
    CurrentStep& step = agents_.currentSteps[slot];
    if (glide(step, agents_.positions[slot], seconds)) return 0;
    if (step.start == step.end && agents_.currentOrders[slot].link == LinkStage::Inside)
        return crossLink(slot, seconds);
    const float beyond = step.progress + step.speed * seconds / step.length - 1;
    visitCellsAlong(context_, slot, agents_.positions[slot], step.end);
    land(slot);
    return beyond > 0 ? beyond * step.length / step.speed : 0;
}

float Walker::crossLink(AgentSlot slot, float seconds) {
    constexpr float nearlyThere = 0.999999F;
    CurrentStep& step = agents_.currentSteps[slot];
    const double paid = agents_.crossings.at(slot).paid += static_cast<double>(step.speed) * seconds;
    if (paid < step.length || step.speed == 0) {
        if (paid < step.length) step.progress = std::min(static_cast<float>(paid / step.length), nearlyThere);
        return 0;
    }
    agents_.leaveLink(slot);
    step.end = middleOf(shape_, step.to, agents_.bodies[slot].footprint);
    agents_.earlierPositions[slot] = step.end; // Or it would be drawn between the link's ends.
    land(slot);
    return static_cast<float>((paid - step.length) / step.speed);
}

/// A player has no key for a link, and takes it by stepping onto its entrance. If the exit is barred, it waits
/// there until another key is pressed.
bool Walker::isLedIntoLink(const AgentHandle& agent) const {
    const CurrentOrder& current = agent.currentOrder();
    if (current.link == LinkStage::None || !isSteered(agent)) return false;
    if (current.link != LinkStage::Waiting) return current.link == LinkStage::Approaching;
    const bool keyPressed =
        (current.kind == OrderKind::Step && current.amount >= 1) || !agents_.extrasOf(agent.slot()).orders.empty();
    return agents_.crossings.at(agent.slot()).steered && !keyPressed;
}

/// The cell to move to. The agent's own cell means that an order has ended, and nothing means that the agent stays.
std::optional<Cell> Walker::choose(AgentHandle& agent, float& seconds, const Occupancy* occupancy) {
    CurrentOrder& current = agent.currentOrder();
    const Navigator& navigator = navigatorOf(agent.slot());
    const Cell here = agent.currentStep().to;
    const auto finish = [&] {
        agent.finishOrder();
        return here;
    };
    switch (current.kind) {
    case OrderKind::None: return agent.body().player ? steer(navigator, here) : std::nullopt;
    case OrderKind::Prompt: return std::nullopt;
    case OrderKind::Wander: return wander(navigator, here, current);
    case OrderKind::Step:
        if (current.amount < 1) return finish();
        return current.cell == Cell{} ? ahead(shape_, here, current.facing()) : stepAside(agent);
    case OrderKind::Wait:
        current.amount -= seconds;
        seconds = std::max(-current.amount, 0.0F);
        return current.amount <= 0 ? std::optional(finish()) : std::nullopt;
    case OrderKind::Follow: return follow(agent, occupancy);
    case OrderKind::MoveTo: return agent.isAtGoal() ? finish() : alongRoute(agent, occupancy);
    }
    return std::nullopt;
}

std::optional<Cell> Walker::alongRoute(AgentHandle& agent, const Occupancy* occupancy) {
    constexpr int shortLine = 24; // Followers and crowds often have to leave their lines.
    const Routing routing = agent.currentOrder().routing;
    if (routing != Routing::Own && routing != Routing::Flow) return std::nullopt;
    Navigator& navigator = navigatorOf(agent.slot());
    const Cell here = agent.currentStep().to;
    AgentExtras& own = agent.extras();
    for (; !own.route.empty() && own.route.back() == here; own.route.pop_back())
        own.line.steps -= own.line.steps > 0;
    if (own.line.steps > 0) return own.route.back();
    const FlowSearch* field = fieldOf(agent, navigator, agents_.paths);
    TrafficState* traffic = occupancy ? &agent.traffic() : nullptr;
    if (!traffic || traffic->ticksHeld == 0) {
        const bool soonLeft = field || agent.currentOrder().kind == OrderKind::Follow ||
                              (occupancy && occupancy->hasCompany(here, agent.slot()));
        const int saved = RouteSmoother(state_, navigator, agent.slot(), occupancy)
                              .straighten(own, field, soonLeft ? shortLine : RouteSmoother::longestLine);
        if (traffic) traffic->setback -= saved;
    }
    if (RouteCursor cursor(navigator, here, own.route, field); cursor.advance()) return cursor.cell();
    if (field) {
        Flow& flow = agents_.paths.flows.at(agent.destination());
        flow.wanted = !flow.complete;
        if (flow.wanted) return std::nullopt;
        agent.finishOrder(explain(Outcome::Unreachable));
    } else if (traffic && traffic->gathering) {
        Rerouter(context_, agent.slot(), navigator, occupancy).gather(std::nullopt);
    } else if (agent.currentOrder().kind == OrderKind::MoveTo) {
        agent.replan("its route ended early");
    } else {
        agent.dropRoute();
    }
    return here;
}

std::optional<Cell> Walker::follow(AgentHandle& agent, const Occupancy* occupancy) {
    CurrentOrder& current = agent.currentOrder();
    const Cell here = agent.currentStep().to;
    const auto target = agents_.findLiving(current.target);
    if (!target) {
        agent.finishOrder("the one that it follows is gone");
        return here;
    }
    const Cell there = cellBeside(agent, *target);
    const SearchMap& map = navigatorOf(agent.slot()).map();
    const bool atRoutesEnd = current.fallsShort && agent.extras().route.size() <= 1 &&
                             (agent.extras().route.empty() || agent.extras().route.back() == here);
    if ((atRoutesEnd && current.cell == there) || isNearEnough(agent, there)) {
        if (current.routing == Routing::Asked || current.cell != there) agent.dropRoute();
        if (occupancy) agent.traffic() = {.since = state_.tick, .resting = true};
        return std::nullopt;
    }
    if (occupancy) agent.traffic().resting = false;
    // Keep the route until the target has moved from its end by a third of the remaining distance.
    if (current.routing == Routing::Own &&
        (atRoutesEnd || 3 * shape_.sidesBetween(current.cell, there) > shape_.sidesBetween(here, there)))
        agent.dropRoute();
    if (current.routing != Routing::None) return alongRoute(agent, occupancy);
    current.cell = there;
    if (map.uniform() && map.isFree(here) && map.isFree(there) && lineCost(map, here, there) &&
        headStraightFor(agent.extras(), map, here, there)) {
        current.routing = Routing::Own;
        return alongRoute(agent, occupancy);
    }
    agent.requestRoute("the one that it follows is out of its direct way");
    return std::nullopt;
}

/// The target's cell. If either is wide, it is the nearest cell on which the agent would overlap the target.
Cell Walker::cellBeside(const AgentHandle& agent, AgentSlot target) {
    const int own = agent.body().footprint;
    const int other = agents_.bodies[target].footprint;
    if (own == 1 && other == 1) return agents_.currentSteps[target].to;
    const Cell corner = shape_.toAxial(agents_.currentSteps[target].to) - Cell{own - 1, own - 1};
    const Rect overlapping = Rect::at(corner, {own + other - 1, own + other - 1});
    const Cell nearest = shape_.fromAxial(overlapping.clamp(shape_.toAxial(agent.currentStep().to)));
    const Navigator& navigator = navigatorOf(agent.slot());
    return navigator.nearestFree(navigator.map().bounds().clamp(nearest), own, agent.currentStep().to)
        .value_or(nearest);
}

/// By the way there: a clear line, or else its route. Nothing leads to one that flies over a wall, so that counts as
/// the crow flies.
bool Walker::isNearEnough(const AgentHandle& agent, Cell there) {
    const CurrentOrder& current = agent.currentOrder();
    const Navigator& navigator = navigatorOf(agent.slot());
    const SearchMap& map = navigator.map();
    const Cell here = agent.currentStep().to;
    if (static_cast<float>(map.squaredLength(here, there)) > current.amount * current.amount) return false;
    if (here == there || !map.isFree(here) || !map.isFree(there) || lineCost(map, here, there)) return true;
    if (current.routing != Routing::Own || current.cell != there) return false;
    float left = current.amount * straightLength;
    RouteCursor cursor(navigator, here, agent.extras().route, nullptr);
    for (Cell from = here; left >= 0 && cursor.advance(); from = cursor.cell())
        left -= static_cast<float>(map.openLength(from, cursor.cell()));
    return left >= 0 && cursor.cell() == there;
}

std::optional<Cell> Walker::wander(const Navigator& navigator, Cell here, const CurrentOrder& current) {
    constexpr int turnsOnceIn = 4;
    const SearchMap& map = navigator.map();
    Moves open = map.moves(map.indexOf(here));
    std::vector<Cell> exits;
    for (const LinkEnd& link : navigator.linksFrom(here))
        exits.push_back(map.cellOf(link.other));
    if (current.amount > 0) {
        const auto strayed = [&](Cell cell) { return static_cast<float>(map.squaredLength(current.cell, cell)); };
        const float leash = std::max(current.amount * current.amount, strayed(here));
        const auto strays = [&](Cell cell) { return strayed(cell) > leash; };
        for (Moves left = open; left != 0;)
            if (const int direction = takeFirst(left); strays(here + steps[direction])) open &= ~bit(direction);
        std::erase_if(exits, strays);
    }
    if (open == 0 && exits.empty()) return std::nullopt;
    const Cell straightOn = ahead(shape_, here, current.facing());
    if ((open & bit(directionOf(straightOn - here))) != 0 && state_.random.below(turnsOnceIn) != 0) return straightOn;
    const int choice = state_.random.below(std::popcount(open) + static_cast<int>(exits.size()));
    if (choice >= std::popcount(open)) return exits[choice - std::popcount(open)];
    for (int skipped = choice; skipped > 0; --skipped)
        takeFirst(open);
    return here + steps[takeFirst(open)];
}

/// The cell in that direction on the screen, if the agent can move to one.
std::optional<Cell> Walker::openToward(const Navigator& navigator, Cell here, Cell way) const {
    if (way == Cell{}) return std::nullopt;
    for (const Cell next : cellsToward(shape_, here, way))
        if (navigator.moveBetween(here, next)) return next;
    return std::nullopt;
}

/// A step in the order's own direction. A player that stands on a link's entrance takes it by walking into a wall.
Cell Walker::stepAside(const AgentHandle& agent) {
    const Navigator& navigator = navigatorOf(agent.slot());
    const Cell here = agent.currentStep().to;
    const Cell way = agent.currentOrder().cell;
    std::optional<Cell> next = openToward(navigator, here, way);
    if (!next && agent.body().player) next = cheapestExit(navigator, here);
    return next.value_or(cellsToward(shape_, here, way)[0]);
}

/// Two keys make a diagonal, which slides along a wall.
std::optional<Cell> Walker::steer(const Navigator& navigator, Cell here) const {
    const Cell way = heldDirection(agents_);
    for (const Cell move : {way, Cell{way.x, 0}, Cell{0, way.y}})
        if (const auto next = openToward(navigator, here, move)) return next;
    return std::nullopt;
}

} // namespace gridwright
