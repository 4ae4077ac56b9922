// Moves agents from cell to cell. Each step is checked as it begins, which is why none goes through a wall.
#include <gridwright/world/systems/world_systems.h>

#include <gridwright/search/detour.h>
#include <gridwright/search/flow_search.h>
#include <gridwright/world/actions/agent_handle.h>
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

/// Chooses the steps of agents that have come to the centre of a cell.
class Walker {
public:
    Walker(TickContext& context, const ClockSteps& elapsed)
        : context_(context), state_(context.state()), agents_(state_.agents), elapsed_(elapsed),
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
        for (int taken = 0; taken < maxStepsInATick; ++taken) {
            const std::optional<Cell> next = choose(agent, navigator, seconds);
            if (!next) {
                agent.currentOrder().queuePlace =
                    agent.currentOrder().routing == Routing::None ? CurrentOrder::standing : 0;
                return;
            }
            if (*next == step.to) continue;
            agent.currentOrder().face(*next - step.to);
            const auto length = navigator.lengthOf(step.to, *next);
            if (!length && agent.currentOrder().kind == OrderKind::None) return;
            if (!length) {
                agent.finishOrder("a wall is in the way");
                continue;
            }
            if (step.speed == 0 || !enter(agent, *next)) return;
            if (agent.currentOrder().kind == OrderKind::Step) --agent.currentOrder().amount;
            step = {step.to, *next, step.speed * seconds / *length, *length, step.speed};
            if (step.progress < 1) return;
            seconds = (step.progress - 1) * *length / step.speed;
            step.progress = 1;
            step.from = step.to;
        }
    }

private:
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
        case OrderKind::Wander: return wander(navigator.map(), here, current);
        case OrderKind::Step:
            if (current.amount < 1) return finish();
            return here + (current.cell == Cell{} ? current.facing() : current.cell);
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
        if (here == there || centreOf(there - here).squaredLength() <= current.amount * current.amount) {
            agent.dropRoute();
            return std::nullopt;
        }
        // Keep the route until the target has moved from its end by a third of the remaining distance.
        if (current.routing == Routing::Own && 3 * manhattan(there - current.cell) > manhattan(there - here))
            agent.dropRoute();
        if (current.routing != Routing::None) return alongRoute(agent, navigator);
        const SearchMap& map = navigator.map();
        const Cell direct = here + steps[directionOf(there - here)];
        if (map.uniform() && lineCost(map, here, there) && navigator.lengthOf(here, direct) &&
            lineCost(map, direct, there))
            return direct;
        current.cell = there;
        agent.requestRoute("the one that it follows is out of its direct way");
        return std::nullopt;
    }

    std::optional<Cell> wander(const SearchMap& map, Cell here, const CurrentOrder& current) {
        constexpr int turnsOnceIn = 4;
        Moves open = map.moves(map.indexOf(here));
        const auto strayed = [&](Cell cell) { return centreOf(cell - current.cell).squaredLength(); };
        if (current.amount > 0)
            for (int direction = 0; direction < std::ssize(steps); ++direction)
                if (strayed(here + steps[direction]) > std::max(current.amount * current.amount, strayed(here)))
                    open &= ~bit(direction);
        if (open == 0) return std::nullopt;
        if ((open & bit(directionOf(current.facing()))) != 0 && state_.random.below(turnsOnceIn) != 0)
            return here + current.facing();
        for (int skipped = state_.random.below(std::popcount(open)); skipped > 0; --skipped)
            takeFirst(open);
        return here + steps[takeFirst(open)];
    }

    /// Two keys make a diagonal, which slides along a wall.
    std::optional<Cell> steer(const Navigator& navigator, Cell here) const {
        Cell way;
        for (std::size_t key = 0; key < arrowSteps.size(); ++key)
            if ((agents_.heldKeys >> key & 1) != 0) way = way + arrowSteps[key];
        for (const Cell move : {way, Cell{way.x, 0}, Cell{0, way.y}})
            if (navigator.lengthOf(here, here + move)) return here + move;
        return std::nullopt;
    }

    /// False if a gate or a solid agent bars the way for now.
    bool enter(AgentHandle& agent, Cell next) {
        CurrentOrder& current = agent.currentOrder();
        const Cell here = agent.currentStep().to;
        const Grid& grid = state_.plan->ground->map.grid;
        const int before = current.queuePlace;
        current.queuePlace = gated_ && closed_[grid.at(next)] && grid.at(next) != grid.at(here) ? 1 : 0;
        if (current.queuePlace != 0 || !agent.body().solid) return current.queuePlace == 0;
        if (!traffic_) traffic_.emplace(agents_, elapsed_);
        const auto other = traffic_->holder(next);
        // Agents that meet head on pass through each other, or they would wait for ever.
        if (!other || (agents_.currentOrders[*other].kind != OrderKind::None &&
                       next + agents_.currentOrders[*other].facing() == here)) {
            traffic_->claim(agent.slot(), next);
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
    std::int64_t detourBudget_;
    bool gated_ = false;
    PerTerrain<bool> closed_{};
    std::optional<Traffic> traffic_; ///< Made when the first solid agent sets off.
};

} // namespace

void moveAgents(TickContext& context) {
    Agents& agents = context.state().agents;
    const ClockSteps elapsed = clockSteps(context.state());
    Walker walker(context, elapsed);
    agents.earlierPositions = agents.positions;
    agents.forEach([&](AgentSlot slot) {
        Body& body = agents.bodies[slot];
        CurrentStep& step = agents.currentSteps[slot];
        body.detectable = true;
        float seconds = elapsed[body.clock];
        if (seconds == 0) return;
        if (step.progress < 1) {
            step.progress += step.speed * seconds / step.length;
            if (step.progress >= 1) seconds = (step.progress - 1) * step.length / step.speed;
        }
        if (step.progress >= 1) {
            step.progress = 1;
            step.from = step.to;
            if (body.player || agents.currentOrders[slot].kind != OrderKind::None) walker.walk(slot, seconds);
        }
        agents.positions[slot] = centreOf(step.from) + centreOf(step.to - step.from) * step.progress;
    });
    context.state().cache.agentsMoved();
}

} // namespace gridwright
