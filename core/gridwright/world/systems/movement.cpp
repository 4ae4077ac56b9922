// Moves agents from cell to cell. Each step is checked as it begins, which is why none goes through a wall or
// a barrier.
#include <gridwright/world/systems/world_systems.h>

#include <gridwright/search/common/line_walk.h>
#include <gridwright/search/detour.h>
#include <gridwright/search/flow_search.h>
#include <gridwright/world/actions/agent_handle.h>
#include <gridwright/world/state/heading.h>
#include <gridwright/world/systems/traffic.h>

namespace gridwright {
namespace {

constexpr int maxStepsInATick = 256;
/// How far along its route an agent looks for a free cell beyond the agents that block it.
constexpr int detourReach = 64;
constexpr int ticksBetweenDetours = 32;
/// The most that `CurrentOrder::queuePlace` rises in a tick, so that agents do not go round someone who stops briefly.
constexpr int impatience = 16;

/// The next cell after `from`: along the route, whose reached waypoints it removes, and then along the field, if any.
std::optional<Cell> onward(const Navigator& navigator, Cell from, std::vector<Cell>& route, const FlowSearch* field) {
    while (!route.empty() && route.back() == from)
        route.pop_back();
    if (!route.empty()) return navigator.toward(from, route.back());
    return field ? field->next(from) : std::nullopt;
}

/// Spends that time inside the agent's link. If it comes out, gives the seconds that are left.
float crossLink(Agents& agents, AgentSlot slot, Shape shape, float seconds) {
    constexpr float nearlyThere = 0.999999F;
    CurrentStep& step = agents.currentSteps[slot];
    const double paid = agents.crossings.at(slot).paid += static_cast<double>(step.speed) * seconds;
    if (paid < step.length) {
        step.progress = std::min(static_cast<float>(paid / step.length), nearlyThere);
        return 0;
    }
    step.progress = 1;
    agents.leaveLink(slot);
    agents.earlierPositions[slot] = shape.centreOf(step.to); // Or it would be drawn between the link's ends.
    return static_cast<float>((paid - step.length) / step.speed);
}

/// Whether the arrow keys are moving the agent.
bool isSteered(const AgentHandle& agent) {
    const CurrentOrder& current = agent.currentOrder();
    return agent.body().player &&
           (current.kind == OrderKind::None || (current.kind == OrderKind::Step && current.cell != Cell{}));
}

/// Whether a barrier that stops sight lies on the line between two cells, whatever the terrain there.
bool isBehindBarrier(const SearchMap& map, Cell from, Cell to) {
    if (!map.hasBarriers()) return false;
    const auto ignore = [](auto... /*step*/) {};
    const auto opaque = [&](SearchMap::Index cell) { return map.opaque(cell); };
    if (map.shape().hasDiagonals()) return !walkSquares<BlockedCells::Pass>(map, from, to, opaque, ignore);
    return !walkHexagons<BlockedCells::Pass>(map, from, to, 1, opaque, ignore) &&
           !walkHexagons<BlockedCells::Pass>(map, from, to, -1, opaque, ignore);
}

/// Chooses the steps of agents that have come to the centre of a cell.
class Walker {
public:
    Walker(TickContext& context, const ClockSteps& elapsed)
        : context_(context), state_(context.state()), agents_(state_.agents), elapsed_(elapsed), shape_(state_.shape()),
          detourBudget_(state_.world().settings.pathBudget / 4 + 1) {
        for (const Gate& gate : state_.world().gates) {
            gated_ = true;
            closed_[gate.terrain] |= !isOpen(state_, gate);
        }
    }

    /// Carries out the agent's orders for that many seconds.
    void walk(AgentSlot slot, float seconds) {
        AgentHandle agent(context_, slot);
        const Navigator& navigator = agent.navigator();
        CurrentStep& step = agent.currentStep();
        CurrentOrder& current = agent.currentOrder();
        for (int taken = 0; taken < maxStepsInATick; ++taken) {
            const bool ledIn = isLedIntoLink(agent);
            agents_.leaveLink(slot);
            const std::optional<Cell> next =
                ledIn ? cheapestExit(navigator, step.to).value_or(step.to) : choose(agent, navigator, seconds);
            if (!next) {
                current.queuePlace = current.routing == Routing::None ? CurrentOrder::standing : 0;
                return;
            }
            if (*next == step.to) continue;
            const auto move = navigator.moveBetween(step.to, *next);
            const bool byLink = move && move->isLink;
            if (!byLink) current.face(headingOf(shape_, step.to, *next));
            current.heading = unitOf(vectorOf(shape_, current.facing()));
            if (!move && current.kind == OrderKind::None) return;
            if (!move) {
                agent.finishOrder("a wall is in the way");
                continue;
            }
            if (byLink) {
                current.link = LinkStage::Waiting;
                agents_.crossings[slot] = {.exit = *next, .steered = isSteered(agent)};
                if (!ledIn && isSteered(agent)) current.amount = 0; // The key is spent, even if the player must wait.
            }
            if (step.speed == 0 || !enter(agent, *next, byLink)) return;
            if (current.kind == OrderKind::Step && !ledIn) --current.amount;
            step = {step.to, *next, 0, move->cost, step.speed};
            if (byLink) {
                current.link = LinkStage::Inside;
                seconds = crossLink(agents_, slot, shape_, seconds);
            } else {
                if (!ledIn && isSteered(agent) && cheapestExit(navigator, *next)) current.link = LinkStage::Approaching;
                step.progress = step.speed * seconds / step.length;
                seconds = (step.progress - 1) * step.length / step.speed;
            }
            if (step.progress < 1) return;
            step.progress = 1;
            step.from = step.to;
        }
    }

private:
    /// A player has no key for a link, and takes it by stepping onto its entrance. If the exit is barred, it waits
    /// there until another key is pressed.
    bool isLedIntoLink(const AgentHandle& agent) const {
        const CurrentOrder& current = agent.currentOrder();
        if (current.link == LinkStage::None || !isSteered(agent)) return false;
        if (current.link != LinkStage::Waiting) return current.link == LinkStage::Approaching;
        const bool keyPressed =
            (current.kind == OrderKind::Step && current.amount >= 1) || !agents_.extrasOf(agent.slot()).orders.empty();
        return agents_.crossings.at(agent.slot()).steered && !keyPressed;
    }

    /// The cell to step to. The agent's own cell means that an order has ended, and nothing means that the agent stays.
    std::optional<Cell> choose(AgentHandle& agent, const Navigator& navigator, float& seconds) {
        CurrentOrder& current = agent.currentOrder();
        const Cell here = agent.currentStep().to;
        const auto finish = [&](std::string_view failure = {}) {
            agent.finishOrder(failure);
            return here;
        };
        switch (current.kind) {
        case OrderKind::None: return agent.body().player ? steer(navigator, here) : std::nullopt;
        case OrderKind::Prompt: return std::nullopt;
        case OrderKind::Wander: return wander(navigator, here, current);
        case OrderKind::Step:
            if (current.amount < 1) return finish();
            return current.cell == Cell{} ? ahead(shape_, here, current.facing()) : sidestep(agent, navigator);
        case OrderKind::Wait:
            current.amount -= seconds;
            seconds = -current.amount;
            return seconds >= 0 ? std::optional(finish()) : std::nullopt;
        case OrderKind::Follow: return follow(agent, navigator);
        case OrderKind::MoveTo:
            if (here == current.cell) return finish();
            return current.routing == Routing::Flow ? withFlow(agent, navigator) : alongRoute(agent, navigator);
        }
        return std::nullopt;
    }

    static std::optional<Cell> cheapestExit(const Navigator& navigator, Cell here) {
        const std::span<const LinkEnd> links = navigator.linksFrom(here);
        if (links.empty()) return std::nullopt;
        return navigator.map().cellOf(std::ranges::min(links, {}, &LinkEnd::distance).other);
    }

    /// The cell in that direction on the screen, if the agent can move to one.
    std::optional<Cell> openToward(const Navigator& navigator, Cell here, Cell way) const {
        if (way == Cell{}) return std::nullopt;
        for (const Cell next : cellsToward(shape_, here, way))
            if (navigator.moveBetween(here, next)) return next;
        return std::nullopt;
    }

    /// A step in the order's own direction. A player that stands on a link's entrance takes it by walking into a wall.
    Cell sidestep(const AgentHandle& agent, const Navigator& navigator) const {
        const Cell here = agent.currentStep().to;
        const Cell way = agent.currentOrder().cell;
        std::optional<Cell> next = openToward(navigator, here, way);
        if (!next && agent.body().player) next = cheapestExit(navigator, here);
        return next.value_or(cellsToward(shape_, here, way)[0]);
    }

    static std::optional<Cell> alongRoute(AgentHandle& agent, const Navigator& navigator) {
        if (agent.currentOrder().routing != Routing::Own) return std::nullopt;
        const auto next = onward(navigator, agent.currentStep().to, agent.extras().route, nullptr);
        if (!next) agent.dropRoute();
        return next;
    }

    const FlowSearch* fieldOf(const AgentHandle& agent) const {
        const bool flows = agent.currentOrder().routing == Routing::Flow;
        return flows ? &agent.navigator().field(agent.destination(), agents_.paths) : nullptr;
    }

    std::optional<Cell> withFlow(AgentHandle& agent, const Navigator& navigator) {
        const Cell here = agent.currentStep().to;
        AgentExtras* own = agents_.findExtras(agent.slot());
        const FlowSearch* field = fieldOf(agent);
        if (const auto next = own ? onward(navigator, here, own->route, field) : field->next(here)) return next;
        Flow& flow = agents_.paths.flows.at(agent.destination());
        flow.wanted = !flow.complete;
        if (flow.wanted) return std::nullopt;
        agent.finishOrder(explain(Outcome::Unreachable));
        return here;
    }

    std::optional<Cell> follow(AgentHandle& agent, const Navigator& navigator) {
        CurrentOrder& current = agent.currentOrder();
        const Cell here = agent.currentStep().to;
        const auto target = agents_.findLiving(current.target);
        if (!target) {
            agent.finishOrder("the one that it follows is gone");
            return here;
        }
        const Cell there = agents_.currentSteps[*target].to;
        const SearchMap& map = navigator.map();
        // It goes round a thin wall, on whose other side it would otherwise be near enough.
        if (here == there || (static_cast<float>(map.squaredLength(here, there)) <= current.amount * current.amount &&
                              (!map.isFree(there) || !isBehindBarrier(map, here, there)))) {
            agent.dropRoute();
            return std::nullopt;
        }
        // Keep the route until the target has moved from its end by a third of the remaining distance.
        if (current.routing == Routing::Own &&
            3 * shape_.sidesBetween(current.cell, there) > shape_.sidesBetween(here, there))
            agent.dropRoute();
        if (current.routing != Routing::None) return alongRoute(agent, navigator);
        const Cell direct = ahead(shape_, here, headingOf(shape_, here, there));
        if (map.uniform() && lineCost(map, here, there) && navigator.moveBetween(here, direct) &&
            lineCost(map, direct, there))
            return direct;
        current.cell = there;
        agent.requestRoute("the one that it follows is out of its direct way");
        return std::nullopt;
    }

    std::optional<Cell> wander(const Navigator& navigator, Cell here, const CurrentOrder& current) {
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
        if ((open & bit(directionOf(straightOn - here))) != 0 && state_.random.below(turnsOnceIn) != 0)
            return straightOn;
        const int choice = state_.random.below(std::popcount(open) + static_cast<int>(exits.size()));
        if (choice >= std::popcount(open)) return exits[choice - std::popcount(open)];
        for (int skipped = choice; skipped > 0; --skipped)
            takeFirst(open);
        return here + steps[takeFirst(open)];
    }

    /// Two keys make a diagonal, which slides along a wall.
    std::optional<Cell> steer(const Navigator& navigator, Cell here) const {
        const Cell way = heldDirection(agents_);
        for (const Cell move : {way, Cell{way.x, 0}, Cell{0, way.y}})
            if (const auto next = openToward(navigator, here, move)) return next;
        return std::nullopt;
    }

    /// Where the agent that holds that cell is about to go.
    Cell aimOf(AgentSlot slot, Cell held) const {
        const CurrentOrder& current = agents_.currentOrders[slot];
        return current.link >= LinkStage::Waiting ? agents_.crossings.at(slot).exit
                                                  : ahead(shape_, held, current.facing());
    }

    /// False if a gate or a solid agent bars the way for now.
    bool enter(AgentHandle& agent, Cell next, bool byLink) {
        CurrentOrder& current = agent.currentOrder();
        const Cell here = agent.currentStep().to;
        const Grid& grid = state_.plan->ground->map.grid;
        const int before = current.queuePlace;
        current.queuePlace = gated_ && closed_[grid.at(next)] && grid.at(next) != grid.at(here) ? 1 : 0;
        if (current.queuePlace != 0 || !agent.body().solid) return current.queuePlace == 0;
        if (!traffic_) traffic_.emplace(agents_, elapsed_);
        const auto other = traffic_->holder(next);
        // Agents that meet head on pass through each other, or they would wait for ever.
        if (!other || *other == agent.slot() ||
            (agents_.currentOrders[*other].kind != OrderKind::None && aimOf(*other, next) == here)) {
            traffic_->claim(agent.slot(), next, byLink);
            return true;
        }
        current.queuePlace =
            static_cast<std::uint8_t>(std::min<int>(traffic_->queuePlaceBehind(*other), before + impatience));
        const bool stood = before == CurrentOrder::standing;
        if (current.queuePlace == CurrentOrder::standing &&
            (!stood || (state_.tick + agent.slot()) % ticksBetweenDetours == 0))
            giveWay(agent, *other, !stood);
        return false;
    }

    /// Reacts to `other`, which stands still on the agent's next cell.
    void giveWay(AgentHandle& agent, AgentSlot other, bool justStopped) {
        CurrentOrder& current = agent.currentOrder();
        const std::string cause = (agent.body().traced ? labelOf(state_, other) : "one") + " stands in its way";
        if (current.kind == OrderKind::Step) return agent.finishOrder(cause);
        if (current.kind == OrderKind::Follow && current.routing == Routing::None) {
            current.cell = agents_.currentSteps[*agents_.findLiving(current.target)].to;
            return agent.requestRoute(cause);
        }
        if (current.routing == Routing::None) return;
        if (detour(agent))
            agent.note(AgentEntryKind::Path, cause, [] { return "goes round"; });
        else if (justStopped)
            agent.note(AgentEntryKind::Path, cause, [] { return "waits"; });
    }

    /// Reroutes the agent round the agents that stand on its route. False if they block it up to its goal, or there is
    /// no way round nearby.
    bool detour(const AgentHandle& agent) {
        if (detourBudget_ <= 0) return false;
        const Navigator& navigator = agent.navigator();
        const FlowSearch* field = fieldOf(agent);
        std::vector<Cell> route = agents_.extrasOf(agent.slot()).route;
        std::optional<Cell> beyond = agent.currentStep().to;
        for (int passed = 0; passed == 0 || traffic_->isBarred(*beyond); ++passed, --detourBudget_) {
            beyond = onward(navigator, *beyond, route, field);
            if (!beyond || passed == detourReach) return false;
        }
        const auto isBarred = [this](Cell cell) { return traffic_->isBarred(cell); };
        const auto way = findDetour(navigator.map(), agent.currentStep().to, *beyond, isBarred, detourBudget_);
        if (way.empty()) return false;
        if (!route.empty() && route.back() == *beyond) route.pop_back();
        route.insert(route.end(), way.begin(), way.end());
        agent.extras().route = std::move(route);
        return true;
    }

    TickContext& context_;
    WorldState& state_;
    Agents& agents_;
    const ClockSteps& elapsed_;
    Shape shape_;
    std::int64_t detourBudget_;
    bool gated_ = false;
    PerTerrain<bool> closed_{};
    std::optional<Traffic> traffic_; ///< Made when the first solid agent sets off.
};

/// `Plain` is for squares without links, where a crowd's pass need not read the shape or the agents' orders.
template <bool Plain>
void moveAll(TickContext& context) {
    Agents& agents = context.state().agents;
    const Shape shape = Plain ? Shape{} : context.state().shape();
    const ClockSteps elapsed = clockSteps(context.state());
    Walker walker(context, elapsed);
    agents.earlierPositions = agents.positions;
    agents.forEach([&](AgentSlot slot) {
        Body& body = agents.bodies[slot];
        CurrentStep& step = agents.currentSteps[slot];
        body.detectable = true;
        float seconds = elapsed[body.clock];
        if (seconds == 0) return;
        const auto inLink = [&] { return !Plain && agents.currentOrders[slot].link == LinkStage::Inside; };
        if (inLink()) {
            seconds = crossLink(agents, slot, shape, seconds);
        } else if (step.progress < 1) {
            step.progress += step.speed * seconds / step.length;
            if (step.progress >= 1) seconds = (step.progress - 1) * step.length / step.speed;
        }
        if (step.progress >= 1) {
            step.progress = 1;
            step.from = step.to;
            if (body.player || agents.currentOrders[slot].kind != OrderKind::None) walker.walk(slot, seconds);
        }
        const Point from = shape.centreOf(step.from);
        agents.positions[slot] = inLink() ? from : from + (shape.centreOf(step.to) - from) * step.progress;
    });
}

} // namespace

void moveAgents(TickContext& context) {
    const Map& map = context.state().plan->ground->map;
    if (map.shape == Shape{} && map.links->empty())
        moveAll<true>(context);
    else
        moveAll<false>(context);
    context.state().cache.agentsMoved();
}

} // namespace gridwright
