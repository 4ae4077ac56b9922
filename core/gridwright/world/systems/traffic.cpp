#include <gridwright/world/systems/traffic.h>

#include <gridwright/world/state/heading.h>
#include <gridwright/world/systems/route.h>

namespace gridwright {
namespace {

constexpr std::uint32_t ticksBetweenSidesteps = 12;
constexpr std::uint32_t ticksBetweenDetours = 32;

bool footprintsOverlap(Shape shape, Cell one, int oneSide, Cell other, int otherSide) {
    const Cell offset = shape.toAxial(other) - shape.toAxial(one);
    return offset.x < oneSide && offset.y < oneSide && -offset.x < otherSide && -offset.y < otherSide;
}

} // namespace

Traffic::Traffic(TickContext& context, Walker& walker)
    : context_(context), state_(context.state()), agents_(state_.agents), walker_(walker), shape_(state_.shape()),
      occupancy_(state_.cache.occupancy(agents_, state_.plan->ground->map)), turns_(agents_.bodies.made()) {
    agents_.traffic.resize(agents_.bodies.made());
}

void Traffic::run(std::vector<Ready> ready) {
    std::vector<Rank> order;
    for (int round = 0; round < Walker::maxMovesInATick && !ready.empty(); ++round) {
        order.clear();
        for (std::size_t place = 0; place < ready.size(); ++place) {
            walker_.prefetch(ready, place);
            const Ready one = ready[place];
            plan(one);
            if (turns_[one.slot].stage == Stage::Pending) order.push_back(rankOf(agents_, one.slot));
        }
        std::ranges::sort(order);
        for (std::size_t place = 0; place < order.size(); ++place) {
            occupancy_.prefetch(turns_[order[std::min(place + 2, order.size() - 1)].second].move.to, 3);
            if (const AgentSlot slot = order[place].second; turns_[slot].stage == Stage::Pending) takeTurn(slot);
        }
        ready = std::exchange(landed_, {});
    }
    for (const AgentSlot slot : heldUp_) {
        const Turn& turn = turns_[slot];
        if (!turn.planned) continue;
        if (!isMoving(slot)) walker_.hold(slot, turn.move);
        rerouter(slot).wait(turn.seconds, turn.blocker);
    }
}

/// Where it is going, or wants to go.
Point Traffic::wayOf(AgentSlot slot) const {
    const CurrentStep& step = agents_.currentSteps[slot];
    return shape_.centreOf(isMoving(slot) || !turns_[slot].planned ? step.to : turns_[slot].move.to) -
           shape_.centreOf(step.from);
}

std::optional<AgentSlot> Traffic::holderOn(AgentSlot slot, const NextMove& move) const {
    const int footprint = agents_.bodies[slot].footprint;
    const Cell here = agents_.currentSteps[slot].to;
    std::optional<AgentSlot> holder = occupancy_.holderUnder(move.to, footprint, slot);
    if (move.isLink || (std::abs(move.to.x - here.x) <= 1 && std::abs(move.to.y - here.y) <= 1)) return holder;
    forEachCellOfMove(shape_, here, move.to, [&](Cell cell) {
        if (!holder) holder = occupancy_.holderUnder(cell, footprint, slot);
    });
    return holder;
}

/// Another agent that has reserved a cell that this one would newly cover.
std::optional<AgentSlot> Traffic::reserverOn(AgentSlot slot, Cell cell) const {
    std::optional<AgentSlot> reserver;
    const bool found = anyCellUnder(shape_, cell, agents_.bodies[slot].footprint, [&](Cell under) {
        reserver = occupancy_.reserver(under);
        return reserver && reserver != slot && occupancy_.holder(under) != slot;
    });
    return found ? reserver : std::nullopt;
}

std::optional<AgentSlot> Traffic::obstacleTo(AgentSlot slot, const NextMove& move) const {
    const int footprint = agents_.bodies[slot].footprint;
    const CurrentStep& step = agents_.currentSteps[slot];
    if (move.isLink) return occupancy_.obstacle({move.to, move.to, footprint}, slot);
    return occupancy_.obstacle(
        {step.to, move.to, footprint, step.end - middleOf(shape_, step.to, footprint), move.offset}, slot);
}

bool Traffic::isClear(AgentSlot slot, const NextMove& move) {
    return !move.gated && !holderOn(slot, move) && !reserverOn(slot, move.to) && walker_.canStartHere(slot, move) &&
           !obstacleTo(slot, move);
}

void Traffic::reserve(AgentSlot slot, Cell cell) {
    forEachCellUnder(shape_, cell, agents_.bodies[slot].footprint, [&](Cell under) {
        if (occupancy_.holder(under) != slot) occupancy_.reserve(under, slot);
    });
}

void Traffic::plan(Ready ready) {
    const std::optional<NextMove> move = walker_.plan(ready.slot, ready.seconds, &occupancy_);
    Turn& turn = turns_[ready.slot];
    turn.seconds = ready.seconds;
    turn.planned = move.has_value();
    turn.stage = move ? Stage::Pending : Stage::Idle;
    if (!move) return;
    turn.move = *move;
    if (move->to == agents_.currentSteps[ready.slot].to)
        go(ready.slot, *move); // The way to its centre is always clear.
}

void Traffic::takeTurn(AgentSlot slot) {
    for (chain_ = {slot}; !chain_.empty();) {
        const AgentSlot last = chain_.back();
        Turn& turn = turns_[last];
        turn.stage = Stage::Deciding;
        const auto holder = turn.move.gated ? std::nullopt : holderOn(last, turn.move);
        if (holder && turns_[*holder].stage == Stage::Pending && !reserverOn(last, turn.move.to)) {
            reserve(last, turn.move.to);
            chain_.push_back(*holder);
        } else {
            turn.stage = decide(last);
            chain_.pop_back();
        }
    }
}

Traffic::Stage Traffic::decide(AgentSlot slot) {
    Turn& turn = turns_[slot];
    NextMove& move = turn.move;
    if (move.gated) {
        holdUp(slot, std::nullopt);
        return Stage::AtSignal;
    }
    const auto holder = holderOn(slot, move);
    const auto reserver = reserverOn(slot, move.to);
    std::optional<AgentSlot> other = holder ? holder : reserver ? reserver : obstacleTo(slot, move);
    if (other && !holder && !reserver && std::exchange(move.offset, {}) != Point{}) other = obstacleTo(slot, move);
    if (!other) {
        go(slot, move);
        return Stage::Going;
    }
    if (agents_.currentOrders[slot].kind == OrderKind::Wander) return Stage::Idle;
    holdUp(slot, other);
    if (const auto stage = holder ? settleBehind(slot, *holder) : std::nullopt) return *stage;
    if (sidestep(slot, *other)) return Stage::Going;
    if (turns_[*other].stage == Stage::Deciding) return Stage::Stuck; // That one has lent its turn, and now pushes.
    if (isImmovable(state_, *other)) return giveUpOn(slot, *other);
    if (reserver) {
        turn.blocker = reserver;
        return Stage::Queued;
    }
    reserve(slot, move.to);
    return !holder || isMoving(*holder) || turns_[*holder].stage == Stage::Going ? Stage::Going : insist(slot, *holder);
}

/// The cases in which an agent neither passes the one in front nor pushes it.
std::optional<Traffic::Stage> Traffic::settleBehind(AgentSlot slot, AgentSlot other) {
    if (turns_[other].stage == Stage::AtSignal && dot(wayOf(slot), wayOf(other)) > 0) return Stage::AtSignal;
    const CurrentOrder& own = agents_.currentOrders[slot];
    const CurrentOrder& theirs = agents_.currentOrders[other];
    const bool amongFollowers =
        theirs.kind == OrderKind::Follow && theirs.target == own.target && agents_.traffic[other].resting;
    if (own.kind == OrderKind::Follow && (own.target == agents_.bodies[other].id || amongFollowers)) {
        if (sidestep(slot, other) || closeIn(slot)) return Stage::Going;
        agents_.traffic[slot].resting = true;
        return Stage::Idle;
    }
    // One that was nudged onto the goal has no claim to it.
    const bool byChance = agents_.traffic[other].nudged && agents_.traffic[other].restsFor != own.cell;
    if (byChance || !rerouter(slot).meetsGathering(other)) return std::nullopt;
    if (own.offCentre) return Stage::Going; // It may arrive here, and so steps to the centre first.
    const TrafficState& traffic = agents_.traffic[slot];
    const bool looks = traffic.ticksHeld % ticksBetweenSidesteps == 0;
    if (!looks || !rerouter(slot).gather(other))
        return traffic.gathering || isIdle(state_, other) ? std::optional(Stage::Queued) : std::nullopt;
    turns_[slot].planned = false;
    return Stage::Idle;
}

bool Traffic::sidestep(AgentSlot slot, AgentSlot other) {
    if (agents_.currentOrders[slot].routing == Routing::None ||
        agents_.traffic[slot].ticksHeld % ticksBetweenSidesteps != 0)
        return false;
    const bool keepsPace = isMoving(other) && !isFrozen(state_, other) && dot(wayOf(slot), wayOf(other)) > 0 &&
                           agents_.currentSteps[other].speed >= agents_.currentSteps[slot].speed;
    if (keepsPace) return false;
    Rerouter router = rerouter(slot);
    const auto next = router.sidestep([&](Cell cell) {
        const auto move = walker_.moveTo(slot, cell);
        return move && isClear(slot, *move);
    });
    if (!next) return false;
    if (agents_.bodies[slot].traced)
        context_.note(slot, AgentEntryKind::Path, router.causeFor(other), [] { return "goes round"; });
    go(slot, *walker_.moveTo(slot, *next));
    return true;
}

/// Steps to a free neighbour that is nearer to the one that the agent follows.
bool Traffic::closeIn(AgentSlot slot) {
    if (agents_.traffic[slot].ticksHeld % ticksBetweenSidesteps != 0) return false;
    const SearchMap& map = walker_.navigatorOf(slot).map();
    const Cell here = agents_.currentSteps[slot].to;
    const Cell target = agents_.currentOrders[slot].cell;
    for (Moves open = map.moves(map.indexOf(here)); open != 0;) {
        const Cell next = here + steps[takeFirst(open)];
        if (map.squaredLength(next, target) >= map.squaredLength(here, target)) continue;
        const auto move = walker_.moveTo(slot, next);
        if (!move || !isClear(slot, *move) || !isStep(map, next, turns_[slot].move.to)) continue;
        rerouter(slot).rejoinFrom(next);
        go(slot, *move);
        return true;
    }
    return false;
}

/// `holder` stands on the cell that the agent wants, and has no move of its own that would take it away.
Traffic::Stage Traffic::insist(AgentSlot slot, AgentSlot holder) {
    const Turn& theirs = turns_[holder];
    if (theirs.stage == Stage::Queued && dot(wayOf(slot), wayOf(holder)) >= 0) return Stage::Queued;
    const bool headOn = theirs.stage == Stage::Stuck && theirs.planned && theirs.blocker == slot;
    const bool backsOut = headOn && !rerouter(slot).hasPassingPlace() && rerouter(holder).hasPassingPlace();
    const Push result = backsOut ? Push::Impossible : push(slot, holder);
    if (result != Push::Impossible) return result == Push::Done ? Stage::Going : Stage::Queued;
    if (!headOn) return giveUpOn(slot, holder);
    agents_.traffic[holder].since = std::min(rankOf(agents_, chain_.front()).first, state_.tick) - 1;
    return Stage::Going;
}

Traffic::Stage Traffic::giveUpOn(AgentSlot slot, AgentSlot holder) {
    AgentHandle agent(context_, slot);
    Rerouter router = rerouter(slot);
    const std::uint32_t ticksHeld = agent.traffic().ticksHeld;
    if (agent.currentOrder().kind == OrderKind::Step) {
        agent.finishOrder(router.causeFor(holder));
    } else if (router.meetsGathering(holder)) {
        if (ticksHeld % ticksBetweenSidesteps != 0 || !router.gather(holder)) return Stage::Stuck;
    } else if (ticksHeld % ticksBetweenDetours == 0 && router.goRound()) {
        agent.note(AgentEntryKind::Path, router.causeFor(holder), [] { return "goes round"; });
    } else {
        if (ticksHeld == 0) agent.note(AgentEntryKind::Path, router.causeFor(holder), [] { return "waits"; });
        return Stage::Stuck;
    }
    turns_[slot].planned = false;
    return Stage::Idle;
}

void Traffic::go(AgentSlot slot, NextMove move) {
    Turn& turn = turns_[slot];
    turn.stage = Stage::Going;
    turn.planned = false;
    occupancy_.remove(slot);
    walker_.take(slot, move);
    const float left = walker_.advance(slot, turn.seconds);
    occupancy_.add(slot);
    if (!isMoving(slot)) landed_.push_back({slot, left});
}

void Traffic::holdUp(AgentSlot slot, std::optional<AgentSlot> other) {
    turns_[slot].blocker = other;
    if (!std::exchange(turns_[slot].heldUp, true)) heldUp_.push_back(slot);
}

/// A breadth-first search through agents. Each push that goes on makes the way to a free cell shorter, so that
/// deciding anew in each tick still gets somewhere.
Traffic::Push Traffic::push(AgentSlot slot, AgentSlot holder) {
    constexpr std::size_t mostPushed = 512;
    if (!canBePushed(holder)) return Push::NotNow;
    pushed_ = {{slot}, {holder, 0, turns_[slot].move.to}};
    turns_[holder].cornered = true;
    bool mayClear = false;
    for (std::size_t index = 1; index < pushed_.size(); ++index) {
        if (index > mostPushed) return Push::NotNow;
        const std::optional<NextMove> room = findRoom(index, mayClear);
        if (!room) continue;
        for (const Pushed& one : std::span(pushed_).subspan(1))
            turns_[one.slot].cornered = false;
        const AgentSlot last = pushed_[index].slot;
        if (isClear(last, *room))
            yield(last, *room, pushed_[pushed_[index].pusher].slot);
        else
            reserve(last, room->to);
        for (; index != 0; index = pushed_[index].pusher) {
            const Pushed& one = pushed_[index];
            reserve(pushed_[one.pusher].slot, one.wanted);
            turns_[one.slot].stage = Stage::Going;
            holdUp(one.slot, slot);
        }
        return Push::Done;
    }
    return mayClear ? Push::NotNow : Push::Impossible;
}

bool Traffic::canBePushed(AgentSlot slot) const {
    const Turn& turn = turns_[slot];
    if (turn.cornered || turn.stage == Stage::Deciding || turn.stage == Stage::Going || isMoving(slot)) return false;
    if (turn.stage == Stage::Queued && rankOf(agents_, slot) < rankOf(agents_, chain_.front())) return false;
    return !isImmovable(state_, slot);
}

/// The best free cell next to an agent of the push. Adds the agents on the other cells to the push, and sets `mayClear`
/// if a cell is taken only for now.
std::optional<NextMove> Traffic::findRoom(std::size_t index, bool& mayClear) {
    constexpr std::size_t lookahead = 6;
    const Pushed pushed = pushed_[index];
    const AgentSlot slot = pushed.slot;
    const Navigator& navigator = walker_.navigatorOf(slot);
    const SearchMap& map = navigator.map();
    const Cell here = agents_.currentSteps[slot].to;
    const int footprint = agents_.bodies[slot].footprint;
    const int pushersFootprint = agents_.bodies[pushed_[pushed.pusher].slot].footprint;
    if (!map.isFree(here)) return std::nullopt;
    std::optional<NextMove> best;
    float leastCost = 0;
    std::vector<Rerouter::Stop> pushersWay;
    map.forEachMove(map.indexOf(here), [&](SearchMap::Index /*next*/, Cell offset, Distance /*distance*/) {
        const Cell to = here + offset;
        if (footprint == 1 && footprintsOverlap(shape_, to, 1, pushed.wanted, pushersFootprint)) return;
        const auto reserver = reserverOn(slot, to);
        const auto holder = occupancy_.holderUnder(to, footprint, slot);
        if (reserver || (holder && !canBePushed(*holder))) {
            const AgentSlot other = holder ? *holder : *reserver;
            const bool inThisPush = turns_[other].stage == Stage::Deciding || (holder && turns_[other].cornered);
            mayClear = mayClear || !(inThisPush || isImmovable(state_, other));
            return;
        }
        // Nobody is pushed over a ledge, from which there may be no way back.
        const auto move = walker_.moveTo(slot, to);
        if (!move || move->gated || ((map.hasOneWayBarriers() || move->isLink) && !navigator.moveBetween(to, here)))
            return;
        if (holder) {
            turns_[*holder].cornered = true;
            pushed_.push_back({*holder, index, to});
            return;
        }
        const auto obstacle = obstacleTo(slot, *move);
        if (obstacle && isImmovable(state_, *obstacle)) return;
        if (!best) pushersWay = rerouter(pushed_.front().slot).ahead(lookahead);
        const float cost = costOfYielding(pushed, *move, pushersWay) + (obstacle ? 1.0F : 0.0F);
        if (!best || cost < leastCost) {
            best = move;
            leastCost = cost;
        }
    });
    return best;
}

/// An agent would rather get out of its pusher's way than ahead of it, and rather go its own way than any other.
float Traffic::costOfYielding(const Pushed& pushed, const NextMove& move, std::span<const Rerouter::Stop> pushersWay) {
    constexpr float byLink = 40;
    constexpr float stillInTheWay = 20;
    constexpr float onThePushersWay = 4;
    const int footprint = agents_.bodies[pushed.slot].footprint;
    const AgentSlot first = pushed_.front().slot;
    const auto distance = [&](Cell from, Cell to) {
        return std::sqrt(static_cast<float>(squaredDistance(from, to, shape_)));
    };
    float cost = move.isLink ? byLink : 0;
    const AgentSlot pusher = pushed_[pushed.pusher].slot;
    if (footprintsOverlap(shape_, move.to, footprint, pushed.wanted, agents_.bodies[pusher].footprint))
        return cost + stillInTheWay -
               std::sqrt((middleOf(shape_, move.to, footprint) - agents_.positions[pusher]).squaredLength());
    const auto isCovered = [&](const Rerouter::Stop& stop) {
        return footprintsOverlap(shape_, move.to, footprint, stop.cell, agents_.bodies[first].footprint);
    };
    // One without a route is taken to go straight on.
    const Cell from = agents_.currentSteps[first].to;
    const Cell straightOn = shape_.translated(turns_[first].move.to, from, turns_[first].move.to);
    if (pushersWay.empty() ? isCovered({straightOn}) : std::ranges::any_of(pushersWay, isCovered))
        cost += onThePushersWay;
    const Turn& turn = turns_[pushed.slot];
    const Cell here = agents_.currentSteps[pushed.slot].to;
    return cost + distance(here, move.to) / 2 + (turn.planned ? distance(move.to, turn.move.to) : 0);
}

void Traffic::yield(AgentSlot slot, const NextMove& move, AgentSlot pusher) {
    constexpr float mostSecondsLost = 1; // Or a slow agent would lose its patience in one step.
    const AgentHandle agent(context_, slot);
    if (agent.body().traced)
        agent.note(AgentEntryKind::Path, labelOf(state_, pusher) + " has the right of way",
                   [&] { return "makes way to " + toString(move.to); });
    rerouter(slot).rejoinFrom(move.to);
    TrafficState& traffic = agent.traffic();
    traffic.advancing = false;
    traffic.nudged = true;
    if (traffic.restsFor != agents_.currentOrders[pushed_.front().slot].cell) traffic.restsFor = TrafficState::nowhere;
    if (agent.currentOrder().kind == OrderKind::Step) traffic.setback += straightLength;
    occupancy_.remove(slot);
    walker_.begin(slot, move);
    occupancy_.add(slot);
    turns_[slot].seconds += std::min(move.cost / agent.currentStep().speed, mostSecondsLost);
}

} // namespace gridwright
