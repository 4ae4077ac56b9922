// Moves agents from cell to cell. Each step is checked as it begins, which is why none goes through a wall.
#include <gridwright/world/systems/world_systems.h>

#include <gridwright/world/agents/agent_handle.h>

namespace gridwright {
namespace {

constexpr int maxStepsInATick = 256;

/// Chooses the steps of agents that have come to the centre of a cell.
class Walker {
public:
    explicit Walker(ScriptRunner& runner) : runner_(runner), state_(runner.state()), agents_(state_.agents) {
        for (const Gate& gate : state_.world().gates) {
            gated_ = true;
            closed_[gate.terrain] |= !isOpen(state_, gate);
        }
        if (std::ranges::any_of(state_.plan->world->types, &Traits::solid))
            agents_.forEach([this](AgentSlot slot) {
                if (agents_.bodies[slot].solid) claims_.emplace(keyOf(agents_.strides[slot].to), slot);
            });
    }

    /// Spends the seconds on its orders.
    void walk(AgentSlot slot, float seconds) {
        AgentHandle agent(runner_, slot);
        const Navigator& navigator = agent.navigator();
        Stride& stride = agent.stride();
        for (int taken = 0; taken < maxStepsInATick; ++taken) {
            const std::optional<Cell> next = choose(agent, navigator, seconds);
            if (!next) return;
            if (*next == stride.to) continue;
            agent.errand().face(*next - stride.to);
            const auto length = navigator.lengthOf(stride.to, *next);
            if (!length && agent.errand().kind == OrderKind::None) return;
            if (!length) {
                agent.finishOrder("a wall is in the way");
                continue;
            }
            if (stride.speed == 0 || !enter(agent, *next)) return;
            if (agent.errand().kind == OrderKind::Step) --agent.errand().amount;
            stride = {stride.to, *next, stride.speed * seconds / *length, *length, stride.speed};
            if (stride.progress < 1) return;
            seconds = (stride.progress - 1) * *length / stride.speed;
            stride.progress = 1;
            stride.from = stride.to;
        }
    }

private:
    static int keyOf(Cell cell) { return cell.y * maxMapSide + cell.x; }

    /// The cell to step to. Its own cell means that an order has ended, and nothing that it stays.
    std::optional<Cell> choose(AgentHandle& agent, const Navigator& navigator, float& seconds) {
        Errand& errand = agent.errand();
        const Cell here = agent.stride().to;
        const auto finish = [&](std::string_view failure = {}) {
            agent.finishOrder(failure);
            return here;
        };
        switch (errand.kind) {
        case OrderKind::None: return agent.body().player ? steer(navigator, here) : std::nullopt;
        case OrderKind::Prompt: return std::nullopt;
        case OrderKind::Wander: return wander(navigator.map(), here, errand);
        case OrderKind::Step:
            if (errand.amount < 1) return finish();
            return here + (errand.cell == Cell{} ? errand.facing() : errand.cell);
        case OrderKind::Wait:
            errand.amount -= seconds;
            seconds = -errand.amount;
            return seconds >= 0 ? std::optional(finish()) : std::nullopt;
        case OrderKind::Follow: return follow(agent, navigator);
        case OrderKind::MoveTo:
            if (here == errand.cell) return finish();
            if (errand.routing != Routing::Flow) return alongRoute(agent, navigator);
            const Cell next = agent.navigator().field(agent.destination(), agents_.paths).next(here);
            return next == here ? finish(explain(Outcome::Unreachable)) : next;
        }
        return std::nullopt;
    }

    static std::optional<Cell> alongRoute(AgentHandle& agent, const Navigator& navigator) {
        if (agent.errand().routing != Routing::Own) return std::nullopt;
        std::vector<Cell>& route = agent.belongings().route;
        const Cell here = agent.stride().to;
        while (!route.empty() && route.back() == here)
            route.pop_back();
        if (!route.empty()) return navigator.toward(here, route.back());
        agent.dropRoute();
        return std::nullopt;
    }

    std::optional<Cell> follow(AgentHandle& agent, const Navigator& navigator) {
        Errand& errand = agent.errand();
        const Cell here = agent.stride().to;
        const auto target = agents_.findLiving(errand.target);
        if (!target) {
            agent.finishOrder("the one that it follows is gone");
            return here;
        }
        const Cell there = agents_.strides[*target].to;
        if (here == there || centreOf(there - here).squaredLength() <= errand.amount * errand.amount) {
            agent.dropRoute();
            return std::nullopt;
        }
        // A route will do until the target has left its end by a fair part of the way that remains.
        if (errand.routing == Routing::Own && 3 * manhattan(there - errand.cell) > manhattan(there - here))
            agent.dropRoute();
        if (errand.routing != Routing::None) return alongRoute(agent, navigator);
        const SearchMap& map = navigator.map();
        const Cell direct = here + steps[directionOf(there - here)];
        if (map.uniform() && lineCost(map, here, there) && navigator.lengthOf(here, direct) &&
            lineCost(map, direct, there))
            return direct;
        errand.cell = there;
        agent.requestRoute("the one that it follows is out of its direct way");
        return std::nullopt;
    }

    std::optional<Cell> wander(const SearchMap& map, Cell here, const Errand& errand) {
        constexpr int turnsOnceIn = 4;
        Moves open = map.moves(map.indexOf(here));
        const auto strayed = [&](Cell cell) { return centreOf(cell - errand.cell).squaredLength(); };
        if (errand.amount > 0)
            for (int direction = 0; direction < std::ssize(steps); ++direction)
                if (strayed(here + steps[direction]) > std::max(errand.amount * errand.amount, strayed(here)))
                    open &= ~bit(direction);
        if (open == 0) return std::nullopt;
        if ((open & bit(directionOf(errand.facing()))) != 0 && state_.random.below(turnsOnceIn) != 0)
            return here + errand.facing();
        for (int skipped = state_.random.below(std::popcount(open)); skipped > 0; --skipped)
            takeFirst(open);
        return here + steps[takeFirst(open)];
    }

    /// Two keys make a diagonal, which slides along a wall.
    std::optional<Cell> steer(const Navigator& navigator, Cell here) const {
        Cell way;
        for (std::size_t key = 0; key < arrowSteps.size(); ++key)
            if ((agents_.heldKeys >> key & 1) != 0) way = way + arrowSteps[key];
        for (const Cell step : {way, Cell{way.x, 0}, Cell{0, way.y}})
            if (navigator.lengthOf(here, here + step)) return here + step;
        return std::nullopt;
    }

    /// False if a gate or a solid agent bars the way for now.
    bool enter(const AgentHandle& agent, Cell next) {
        const Cell here = agent.stride().to;
        const Grid& grid = state_.plan->ground->map.grid;
        if (gated_ && closed_[grid.at(next)] && grid.at(next) != grid.at(here)) return false;
        if (!agent.body().solid) return true;
        if (const auto claim = claims_.find(keyOf(next)); claim != claims_.end()) {
            // Those that meet head on squeeze past, or they would wait for ever.
            const Errand& other = agents_.errands[claim->second];
            if (other.kind == OrderKind::None || next + other.facing() != here) return false;
        }
        if (const auto own = claims_.find(keyOf(here)); own != claims_.end() && own->second == agent.slot())
            claims_.erase(own);
        claims_[keyOf(next)] = agent.slot();
        return true;
    }

    ScriptRunner& runner_;
    WorldState& state_;
    Agents& agents_;
    bool gated_ = false;
    PerTerrain<bool> closed_{};
    std::unordered_map<int, AgentSlot> claims_; ///< The cell that each solid agent is on or is stepping to.
};

} // namespace

void moveAgents(ScriptRunner& runner) {
    Agents& agents = runner.state().agents;
    const ClockSteps elapsed = clockSteps(runner.state());
    Walker walker(runner);
    agents.earlierPositions = agents.positions;
    agents.forEach([&](AgentSlot slot) {
        Body& body = agents.bodies[slot];
        Stride& stride = agents.strides[slot];
        body.settled = true;
        float seconds = elapsed[body.clock];
        if (seconds == 0) return;
        if (stride.progress < 1) {
            stride.progress += stride.speed * seconds / stride.length;
            if (stride.progress >= 1) seconds = (stride.progress - 1) * stride.length / stride.speed;
        }
        if (stride.progress >= 1) {
            stride.progress = 1;
            stride.from = stride.to;
            if (body.player || agents.errands[slot].kind != OrderKind::None) walker.walk(slot, seconds);
        }
        agents.positions[slot] = centreOf(stride.from) + centreOf(stride.to - stride.from) * stride.progress;
    });
    runner.state().cache.agentsMoved();
}

} // namespace gridwright
